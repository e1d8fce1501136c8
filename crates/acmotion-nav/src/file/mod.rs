//! Route files: VTank's `.nav` and `.met`, and metaf's `.af`.

mod af;
mod nav;
mod spells;
mod value;

use std::path::Path;

use crate::{Action, Error, Mode, Result, Route};

/// The largest metas are under 1 MiB.
const MOST_MEBIBYTES: u64 = 64;
/// The most nodes in a file, and the most routes.
const MOST_NODES: usize = 100_000;

/// A format that routes are saved in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// VTank's `.nav`: one route, without a name.
    Nav,
    /// metaf's `.af`: any number of named routes.
    Af,
}

/// Reads the routes in a file of up to 64 MiB, as [`parse`] does.
pub fn read(path: impl AsRef<Path>) -> Result<Vec<Route>> {
    let path = path.as_ref();
    let file = acmotion_text::read(path, MOST_MEBIBYTES).map_err(Error::in_whole_file);
    file.and_then(|file| routes_in(&file.text)).map_err(|error| match error {
        Error::File { line, cause, .. } => Error::File { path: Some(path.into()), line, cause },
        other => other,
    })
}

/// Reads the routes in a `.nav`, an `.af` or a `.met` file, which it tells apart by their text.
///
/// The text may be UTF-8, marked UTF-16 or Windows-1252, with any line ends, blank lines, letter case and
/// decimal mark. A meta may hold no route.
pub fn parse(bytes: &[u8]) -> Result<Vec<Route>> {
    routes_in(&acmotion_text::decode(bytes.to_vec()).map_err(Error::in_whole_file)?.text)
}

fn routes_in(text: &str) -> Result<Vec<Route>> {
    // DOS tools end a file with control-Z.
    let text = text.trim_end_matches('\u{1A}');
    let mut filled = lines(text).map(|line| line.text.trim()).filter(|line| !line.is_empty());
    match (filled.next(), filled.next()) {
        (None, _) => Err(Error::in_whole_file("the file is empty")),
        (Some(first), _) if nav::is_header(first) => Ok(vec![nav::read(lines(text))?]),
        (Some("1"), Some(second)) if second.eq_ignore_ascii_case("CondAct") => {
            nav::read_embedded(lines(text))
        }
        _ => af::read(lines(text)),
    }
}

#[derive(Clone, Copy)]
struct Line<'a> {
    number: usize,
    text: &'a str,
}

/// Splits at LF, CRLF, CR CR LF and CR.
fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    let texts =
        text.split_terminator('\n').flat_map(|line| line.trim_end_matches('\r').split('\r'));
    texts.zip(1..).map(|(text, number)| Line { number, text })
}

impl Format {
    /// The format that a file's extension names, in any letter case.
    pub fn of(path: impl AsRef<Path>) -> Option<Self> {
        match path.as_ref().extension()?.to_ascii_lowercase().to_str()? {
            "nav" => Some(Self::Nav),
            "af" => Some(Self::Af),
            _ => None,
        }
    }

    /// The text of a file that holds `routes`, and that reads back to the very same numbers.
    ///
    /// A `.nav` drops the route's name and gives a recall's spell by id. An `.af` gives it by name,
    /// and calls unnamed routes `nav0`, `nav1` and so on. What a format cannot hold, such as a line
    /// break in a name, is an [`Error::Unwritable`].
    pub fn write(self, routes: &[Route]) -> Result<String> {
        let write = || {
            routes.iter().try_for_each(check_following)?;
            check_count(routes.len(), routes.iter().map(|route| route.nodes.len()).sum())?;
            match (self, routes) {
                (Self::Nav, [route]) => nav::write(route),
                (Self::Nav, _) => Err(format!("a .nav file holds one route, not {}", routes.len())),
                (Self::Af, []) => Err("there is no route to write".into()),
                (Self::Af, _) => af::write(routes),
            }
        };
        // Both are files of Windows programs.
        write().map(|lines| lines.join("\r\n") + "\r\n").map_err(Error::Unwritable)
    }
}

fn check_count(routes: usize, nodes: usize) -> Result<(), String> {
    match routes.max(nodes) > MOST_NODES {
        true => Err(format!("a file can hold at most {MOST_NODES} nodes, and as many routes")),
        false => Ok(()),
    }
}

fn check_following(route: &Route) -> Result<(), String> {
    let follows = route.nodes.iter().any(|node| matches!(node.action, Action::Follow(_)));
    match (route.mode, follows, route.nodes.len()) {
        (Mode::Follow, true, 1) => Ok(()),
        (Mode::Follow, ..) => Err("a follow route must have one node, whom it follows".into()),
        (mode, true, _) => Err(format!("a {} route cannot have a follow node", mode.name())),
        _ => Ok(()),
    }
}
