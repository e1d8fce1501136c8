//! Reads the pages.

use std::fs;
use std::path::{Path, PathBuf};

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};
use walkdir::WalkDir;

/// Some text of a page, with its file and line.
pub struct Quote {
    pub place: String,
    pub text: String,
}

#[derive(Default)]
pub struct Page {
    pub path: PathBuf,
    /// Each fenced block, with its language.
    pub blocks: Vec<(String, Quote)>,
    pub spans: Vec<Quote>,
    /// The targets of links and pictures.
    pub links: Vec<Quote>,
    /// The headings, as GitHub spells them in an address.
    pub anchors: Vec<String>,
}

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap()
}

/// The files under a folder of the repository, without what builds leave there.
pub fn files_in(folder: &str) -> impl Iterator<Item = PathBuf> + use<> {
    WalkDir::new(root().join(folder))
        .sort_by_file_name()
        .into_iter()
        .filter_entry(|it| !matches!(it.file_name().to_str(), Some("target" | "node_modules")))
        .map(Result::unwrap)
        .filter(|entry| entry.file_type().is_file())
        .map(walkdir::DirEntry::into_path)
}

pub fn all() -> Vec<Page> {
    let files = ["README.md", "docs", "tests"].into_iter().flat_map(files_in);
    files.filter(|path| path.extension().is_some_and(|it| it == "md")).map(Page::read).collect()
}

impl Page {
    pub fn read(path: PathBuf) -> Self {
        let source = fs::read_to_string(&path).unwrap().replace('\r', "");
        let name = path.strip_prefix(root()).unwrap_or(&path).display().to_string();
        let mut page = Self { path, ..Self::default() };
        // The text since the start of the last block or heading.
        let (mut language, mut text) = (String::new(), String::new());
        for (event, range) in Parser::new_ext(&source, Options::ENABLE_TABLES).into_offset_iter() {
            let quote = |text: &str| {
                let line = source[..range.start].matches('\n').count() + 1;
                Quote { place: format!("{name}:{line}"), text: text.into() }
            };
            match event {
                Event::Start(Tag::CodeBlock(kind)) => {
                    text.clear();
                    language = match kind {
                        CodeBlockKind::Fenced(language) => language.into_string(),
                        CodeBlockKind::Indented => String::new(),
                    };
                }
                Event::Start(Tag::Heading { .. }) => text.clear(),
                Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                    page.links.push(quote(&dest_url));
                }
                Event::Text(more) => text += &more,
                Event::Code(span) => {
                    text += &span;
                    page.spans.push(quote(&span));
                }
                Event::End(TagEnd::CodeBlock) => page.blocks.push((language.clone(), quote(&text))),
                Event::End(TagEnd::Heading(_)) => page.anchors.push(anchor(&text)),
                _ => {}
            }
        }
        page
    }

    pub fn blocks_in(&self, language: &str) -> impl Iterator<Item = &Quote> {
        self.blocks.iter().filter(move |(it, _)| it == language).map(|(_, block)| block)
    }
}

fn anchor(heading: &str) -> String {
    let is_kept = |c: &char| c.is_alphanumeric() || matches!(c, '-' | '_');
    heading.to_lowercase().replace(' ', "-").chars().filter(is_kept).collect()
}
