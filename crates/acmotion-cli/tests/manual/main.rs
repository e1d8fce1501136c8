//! Holds the README and the manual to the product. `docs/contributing/testing.md` has the rules for a page.

mod excerpts;
mod flags;
mod links;
mod pages;
mod sessions;
mod snippets;

/// Fails with every fault at once, since one change often outdates several pages.
#[track_caller]
fn assert_none(faults: &[String]) {
    assert!(faults.is_empty(), "\n{}\n", faults.join("\n\n"));
}
