//! Route files: VTank's `.nav` and `.met`, and metaf's `.af`.

mod af;
mod edit;
mod nav;
mod spells;
mod value;

use std::ops::Range;
use std::path::Path;

use self::edit::{Editor, Layout};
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
    Ok(RouteFile::read(path)?.contents.routes)
}

/// Reads the routes in a `.nav`, an `.af` or a `.met` file, which it tells apart by their text.
///
/// The text may be UTF-8, marked UTF-16 or Windows-1252, with any line ends, blank lines, letter case and
/// decimal mark. A meta may hold no route.
pub fn parse(bytes: &[u8]) -> Result<Vec<Route>> {
    Ok(RouteFile::parse(bytes)?.contents.routes)
}

/// A route file with all that it holds, so that its routes can be changed and the rest kept.
#[derive(Clone, Debug)]
pub struct RouteFile {
    bytes: Vec<u8>,
    text: String,
    format: Option<Format>,
    contents: Contents,
}

/// A part of a [`RouteFile`] that is not understood, and that may hold or alter a route.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Skipped {
    /// Where it starts, counted from 1.
    pub line: usize,
    /// What is there, in words.
    pub cause: String,
}

#[derive(Clone, Debug, Default)]
struct Contents {
    routes: Vec<Route>,
    layouts: Vec<Layout>,
    skipped: Vec<Skipped>,
    is_meta: bool,
}

impl Contents {
    fn push(&mut self, (route, layout): (Route, Layout)) {
        self.routes.push(route);
        self.layouts.push(layout);
    }

    fn skip(&mut self, line: usize, cause: String) {
        if self.skipped.len() < MOST_NODES {
            self.skipped.push(Skipped { line, cause });
        }
    }
}

impl RouteFile {
    /// Reads a file as [`read`] does.
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let bytes = acmotion_text::read_bytes(path, MOST_MEBIBYTES).map_err(Error::in_whole_file);
        bytes.and_then(Self::parse).map_err(|error| match error {
            Error::File { line, cause, .. } => Error::File { path: Some(path.into()), line, cause },
            other => other,
        })
    }

    /// Reads a file's bytes as [`parse`] does.
    pub fn parse(bytes: impl Into<Vec<u8>>) -> Result<Self> {
        let bytes = bytes.into();
        let mut text = acmotion_text::decode(bytes.clone()).map_err(Error::in_whole_file)?.text;
        // DOS tools end a file with control-Z.
        text.truncate(text.trim_end_matches('\u{1A}').len());
        let start: Vec<_> =
            lines(&text).filter(Line::is_filled).take(2).map(|it| it.text.trim()).collect();
        let (format, contents) = match start[..] {
            [] => return Err(Error::in_whole_file("the file is empty")),
            [first, ..] if nav::is_header(first) => (Some(Format::Nav), nav::read(lines(&text))?),
            ["1", second] if second.eq_ignore_ascii_case("CondAct") => {
                (None, nav::read_meta(lines(&text))?)
            }
            _ => (Some(Format::Af), af::read(lines(&text))?),
        };
        Ok(Self { bytes, text, format, contents })
    }

    /// Its routes, in order.
    pub fn routes(&self) -> &[Route] {
        &self.contents.routes
    }

    /// The parts that are not understood, in order. A meta's rules are not among them.
    pub fn skipped(&self) -> &[Skipped] {
        &self.contents.skipped
    }

    /// Its format, by its text. `None` for a `.met`.
    pub fn format(&self) -> Option<Format> {
        self.format
    }

    /// Whether it has states and rules besides its routes.
    pub fn is_meta(&self) -> bool {
        self.contents.is_meta
    }

    /// The bytes of the file with `routes` in place of its own, which keep their names. Only an `.af`
    /// can take more routes than it has, and none can take fewer.
    ///
    /// All else stays byte for byte: states, comments, the encoding, and the nodes that are kept.
    pub fn with_routes(&self, routes: &[Route]) -> Result<Vec<u8>> {
        let Contents { routes: own, layouts, .. } = &self.contents;
        let edit = || {
            check_routes(routes)?;
            if routes.len() < own.len()
                || routes.len() > own.len() && self.format != Some(Format::Af)
            {
                return Err(format!(
                    "the file has a place for {} routes, not {}",
                    own.len(),
                    routes.len()
                ));
            }
            let mut editor = Editor::new(&self.text);
            for ((layout, old), new) in layouts.iter().zip(own).zip(routes) {
                if (old.mode, &old.nodes) != (new.mode, &new.nodes) {
                    editor.replace(layout, old, new)?;
                }
            }
            editor.insert(self.text.len(), &af::write(routes, own.len())?);
            acmotion_text::splice(&self.bytes, &editor.edits)
                .ok_or_else(|| "the file's encoding lacks a letter of the new route".into())
        };
        edit().map_err(Error::Unwritable)
    }
}

#[derive(Clone, Copy, Default)]
struct Line<'a> {
    number: usize,
    text: &'a str,
    /// The bytes at which it and the next line start.
    start: usize,
    end: usize,
}

impl Line<'_> {
    fn is_filled(&self) -> bool {
        !self.text.trim().is_empty()
    }

    /// Where its text is, without the line end.
    fn span(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }
}

/// Splits at LF, CRLF, CR CR LF and CR.
fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    let offset = move |part: &str| part.as_ptr().addr() - text.as_ptr().addr();
    let parts = text.split_inclusive('\n').flat_map(move |whole| {
        let trimmed = whole.trim_end_matches(['\n', '\r']);
        trimmed.split('\r').map(move |part| {
            let stop = offset(part) + part.len();
            let is_last = stop == offset(trimmed) + trimmed.len();
            (part, if is_last { offset(whole) + whole.len() } else { stop + 1 })
        })
    });
    parts.zip(1..).map(move |((text, end), number)| Line { number, text, start: offset(text), end })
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
            check_routes(routes)?;
            match (self, routes) {
                (Self::Nav, [route]) => nav::write(route),
                (Self::Nav, _) => Err(format!("a .nav file holds one route, not {}", routes.len())),
                (Self::Af, []) => Err("there is no route to write".into()),
                (Self::Af, _) => af::write(routes, 0),
            }
        };
        // Both are files of Windows programs.
        write().map(|lines| lines.join("\r\n") + "\r\n").map_err(Error::Unwritable)
    }
}

fn check_routes(routes: &[Route]) -> Result<(), String> {
    routes.iter().try_for_each(check_following)?;
    check_count(routes.len(), routes.iter().map(|route| route.nodes.len()).sum())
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
