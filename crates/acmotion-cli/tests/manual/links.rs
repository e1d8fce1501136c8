//! Links lead somewhere, and every page can be reached.

use std::path::PathBuf;

use crate::assert_none;
use crate::pages::{self, Page, Quote, root};

/// The file that a link leads to, and the anchor in it. `None` for an address on the web.
fn target<'a>(page: &Page, link: &'a Quote) -> Option<(PathBuf, Option<&'a str>)> {
    if link.text.contains("://") {
        return None;
    }
    let mut parts = link.text.splitn(2, '#');
    let file = match parts.next()? {
        "" => page.path.clone(),
        file => page.path.parent()?.join(file),
    };
    Some((file, parts.next()))
}

#[test]
fn links_lead_to_files_and_headings() {
    let mut faults = Vec::new();
    for page in pages::all() {
        for link in &page.links {
            let Some((file, anchor)) = target(&page, link) else { continue };
            let has_heading =
                |anchor: &str| Page::read(file.clone()).anchors.contains(&anchor.into());
            if !file.exists() || !anchor.is_none_or(has_heading) {
                faults.push(format!("{}: {} leads nowhere", link.place, link.text));
            }
        }
    }
    assert_none(&faults);
}

#[test]
fn paths_that_are_named_exist() {
    const FOLDERS: [&str; 8] =
        [".ci/", ".github/", "bindings/", "crates/", "docs/", "examples/", "include/", "tests/"];
    // A star or `RID` stands for any name. A folder may be named from within its crate.
    let is_path = |word: &&str| {
        let is_pattern = word.contains('*') || word.contains("RID");
        FOLDERS.iter().any(|it| word.starts_with(it)) && !is_pattern && !word.ends_with('/')
    };
    let mut faults = Vec::new();
    for page in pages::all() {
        for quote in page.spans.iter().chain(page.blocks_in("sh")) {
            let missing = quote
                .text
                .split_whitespace()
                .filter(is_path)
                .filter(|it| !root().join(it).exists());
            faults.extend(missing.map(|path| format!("{}: there is no {path}", quote.place)));
        }
    }
    assert_none(&faults);
}

#[test]
fn the_readme_links_to_every_page() {
    let readme = Page::read(root().join("README.md"));
    let linked: Vec<_> = readme.links.iter().filter_map(|link| target(&readme, link)).collect();
    let unlinked: Vec<_> = pages::files_in("docs")
        .filter(|path| path.extension().is_some_and(|it| it == "md"))
        .filter(|path| linked.iter().all(|(file, _)| file != path))
        .map(|path| format!("the README lacks a link to {}", path.display()))
        .collect();
    assert_none(&unlinked);
}
