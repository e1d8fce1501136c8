//! The code and the files that a page shows are taken from ones that are built and run.

use std::fs;

use crate::assert_none;
use crate::pages::{self, Page};

/// Each language of a block, with the extension of its files.
const SOURCES: [(&str, &str); 6] =
    [("rust", "rs"), ("c", "c"), ("csharp", "cs"), ("json", "json"), ("sql", "sql"), ("af", "af")];
/// The other languages: commands that are run, commands that are not, and plain text.
const OTHERS: [&str; 3] = ["console", "sh", "text"];

/// Code without its layout, which a formatter decides.
fn squeezed(code: &str) -> String {
    code.split_whitespace().collect()
}

/// Whether the block's parts are in the source, in order. A line `// ...` separates them.
fn is_excerpt(block: &str, source: &str) -> bool {
    let find = |rest: String, part| Some(rest.split_once(part)?.1.to_owned());
    squeezed(block).split("//...").try_fold(squeezed(source), find).is_some()
}

#[test]
fn code_is_taken_from_the_examples() {
    let pages = pages::all();
    let mut faults = Vec::new();
    for (language, extension) in SOURCES {
        let sources: Vec<_> = ["bindings", "crates", "examples"]
            .into_iter()
            .flat_map(pages::files_in)
            .filter(|path| path.extension().is_some_and(|it| it == extension))
            .filter(|path| language != "rust" || is_run(path))
            .map(|path| String::from_utf8_lossy(&fs::read(path).unwrap()).into_owned())
            .collect();
        for block in pages.iter().flat_map(|page| page.blocks_in(language)) {
            if !sources.iter().any(|source| is_excerpt(&block.text, source)) {
                faults.push(format!("{}: no example has this code:\n{}", block.place, block.text));
            }
        }
    }
    assert_none(&faults);
}

fn is_run(path: &std::path::Path) -> bool {
    let path = path.strip_prefix(pages::root()).unwrap();
    path.iter().any(|folder| folder == "examples") || path.ends_with("manual/snippets.rs")
}

#[test]
fn no_block_escapes_by_its_language() {
    let is_known = |it: &str| OTHERS.contains(&it) || SOURCES.iter().any(|(known, _)| *known == it);
    let blocks = pages::all().into_iter().flat_map(|Page { blocks, .. }| blocks);
    let faults: Vec<_> = blocks
        .filter(|(language, _)| !is_known(language))
        .map(|(language, block)| format!("{}: nothing checks a block of {language:?}", block.place))
        .collect();
    assert_none(&faults);
}

#[test]
fn an_excerpt_may_differ_in_layout_and_leave_marked_gaps() {
    let source = "let a = 1;\n    let b =\n        2;\nlet c = 3;";
    assert!(is_excerpt("let a = 1;\nlet b = 2;", source));
    assert!(is_excerpt("let a = 1;\n// ...\nlet c = 3;", source));
    assert!(!is_excerpt("let a = 1;\nlet c = 3;", source));
    assert!(!is_excerpt("let c = 3;\n// ...\nlet a = 1;", source));
}
