//! VTank's format: one value a line.

use super::value::{self, Values, quoted};
use super::{Line, check_count, spells};
use crate::{Action, Error, Known, MapPoint, Mode, Node, Result, Route, Sought};

const HEADER: &str = "uTank2 NAV 1.2";

/// Whether the line starts a route of any version.
pub(super) fn is_header(line: &str) -> bool {
    line.trim_start().get(..10).is_some_and(|start| start.eq_ignore_ascii_case(&HEADER[..10]))
}

pub(super) fn read<'a>(lines: impl Iterator<Item = Line<'a>> + Clone) -> Result<Route> {
    let read =
        |blank_is_text| Reader { lines: lines.clone(), line: 0, nodes: 0, blank_is_text }.file();
    // A blank line in the place of a name is an empty name, unless the file then makes no sense.
    read(true).or_else(|first| {
        read(false).map_err(|second| if second.line() > first.line() { second } else { first })
    })
}

/// A meta holds each route as a `.nav` file, after a line with its name and one with its length.
pub(super) fn read_embedded<'a>(
    lines: impl Iterator<Item = Line<'a>> + Clone,
) -> Result<Vec<Route>> {
    let mut reader = Reader { lines, line: 0, nodes: 0, blank_is_text: true };
    let (mut routes, mut before) = (Vec::new(), ["", ""]);
    while let Some(line) = reader.lines.next() {
        if is_header(line.text) {
            reader.line = line.number;
            routes.push(Route { name: Some(before[0].into()), ..reader.route(line.text)? });
            check_count(routes.len(), reader.nodes).map_err(|cause| reader.error(cause))?;
        }
        before = [before[1], line.text];
    }
    Ok(routes)
}

struct Reader<L> {
    lines: L,
    /// The number of the last line that was read.
    line: usize,
    /// How many the routes so far have announced.
    nodes: usize,
    blank_is_text: bool,
}

impl<'a, L: Iterator<Item = Line<'a>>> Reader<L> {
    fn file(&mut self) -> Result<Route> {
        let header = self.next("the header", false)?;
        let route = self.route(header)?;
        let Ok(extra) = self.next("", false) else { return Ok(route) };
        let (extra, count) = (quoted(extra), route.nodes.len());
        Err(self
            .error(format!("{extra} comes after the last node, of {count} by the file's count")))
    }

    fn route(&mut self, header: &str) -> Result<Route> {
        if !header.trim().eq_ignore_ascii_case(HEADER) {
            return Err(
                self.error(format!("the header must be `{HEADER}`, not {}", quoted(header)))
            );
        }
        let mode = self.value("the mode", "from 1 to 4", |word| {
            Mode::ALL.get(word.parse::<usize>().ok()?.checked_sub(1)?).copied()
        })?;
        if mode == Mode::Follow {
            let followed = Known { name: self.text("the name")?, id: self.id()? };
            return Ok(Route::new(
                mode,
                [Node::new(MapPoint::default(), Action::Follow(followed))],
            ));
        }
        let count: usize =
            self.value("the number of nodes", "a whole number", |word| word.parse().ok())?;
        self.nodes = self.nodes.saturating_add(count);
        check_count(1, self.nodes).map_err(|cause| self.error(cause))?;
        let nodes = (1..=count).map(|number| {
            self.node().map_err(|error| match error {
                Error::File { cause, .. } => {
                    self.error(format!("node {number} of {count}: {cause}"))
                }
                other => other,
            })
        });
        Ok(Route::new(mode, nodes.collect::<Result<Vec<_>>>()?))
    }

    fn node(&mut self) -> Result<Node> {
        let kind = self.value("the type", "from 0 to 9", |word| {
            word.parse().ok().filter(|&kind: &u8| kind <= 9)
        })?;
        let at = self.point()?;
        self.value("the line after the height", "0", |word| (word == "0").then_some(()))?;
        let action = match kind {
            0 => Action::Point,
            1 => Action::Portal(self.id()?),
            2 => Action::Recall(self.value("the spell's id", "a whole number", |word| {
                word.parse::<u32>().ok().map(|_| word.to_owned())
            })?),
            3 => Action::Pause(self.number("the pause")?),
            4 => Action::Chat(self.text("the chat text")?),
            5 => Action::Vendor(Known { id: self.id()?, name: self.text("the name")? }),
            6 => Action::Use(self.sought()?),
            7 => Action::Talk(self.sought()?),
            8 => Action::Checkpoint,
            _ => Action::Jump {
                heading: self.number("the heading")?,
                shift: self.truth("the shift key")?,
                ms: self.number("the charge")?,
            },
        };
        Ok(Node::new(at, action))
    }

    fn sought(&mut self) -> Result<Sought> {
        let (name, class) = (self.text("the name")?, self.class()?);
        self.truth("the line after the class")?;
        Ok(Sought { at: self.point()?, class, name })
    }

    /// VTank writes ids with a sign.
    fn id(&mut self) -> Result<u32> {
        self.value("the object's id", "a whole number of 32 bits", |word| {
            word.parse().or_else(|_| word.parse().map(i32::cast_unsigned)).ok()
        })
    }

    fn text(&mut self, what: &str) -> Result<String> {
        self.next(what, self.blank_is_text).map(String::from)
    }

    fn next(&mut self, what: &str, may_be_blank: bool) -> Result<&'a str> {
        let line = self.lines.find(|line| may_be_blank || !line.text.trim().is_empty());
        let line = line.ok_or_else(|| self.error(format!("the file ends before {what}")))?;
        self.line = line.number;
        Ok(line.text)
    }

    fn error(&self, cause: String) -> Error {
        Error::at_line(self.line, cause)
    }
}

impl<'a, L: Iterator<Item = Line<'a>>> Values for Reader<L> {
    fn value<T>(&mut self, what: &str, kind: &str, read: fn(&str) -> Option<T>) -> Result<T> {
        let word = self.next(what, false)?.trim();
        read(word).ok_or_else(|| self.error(format!("{what} must be {kind}, not {}", quoted(word))))
    }
}

pub(super) fn write(route: &Route) -> Result<Vec<String>, String> {
    let mode = 1 + Mode::ALL.iter().take_while(|&&mode| mode != route.mode).count();
    let mut lines = vec![HEADER.into(), mode.to_string()];
    if route.mode != Mode::Follow {
        lines.push(route.nodes.len().to_string());
    }
    for node in &route.nodes {
        lines.extend(node_lines(node)?);
    }
    Ok(lines)
}

fn node_lines(node: &Node) -> Result<Vec<String>, String> {
    let id = |id: u32| id.cast_signed().to_string();
    let sought = |object: &Sought| -> Result<_, String> {
        let first = [value::text(&object.name)?, object.class.to_string(), value::truth(true)];
        Ok([first, value::point(object.at)?].concat())
    };
    let (kind, further) = match &node.action {
        Action::Point => (0, vec![]),
        Action::Portal(portal) => (1, vec![id(*portal)]),
        Action::Recall(spell) => (2, vec![spells::id(spell)?.to_string()]),
        Action::Pause(ms) => (3, vec![value::number(*ms)?]),
        Action::Chat(text) => (4, vec![value::text(text)?]),
        Action::Vendor(vendor) => (5, vec![id(vendor.id), value::text(&vendor.name)?]),
        Action::Use(object) => (6, sought(object)?),
        Action::Talk(object) => (7, sought(object)?),
        Action::Checkpoint => (8, vec![]),
        &Action::Jump { heading, shift, ms } => {
            (9, vec![value::number(heading)?, value::truth(shift), value::number(ms)?])
        }
        Action::Follow(leader) => return Ok(vec![value::text(&leader.name)?, id(leader.id)]),
    };
    Ok([vec![kind.to_string()], value::point(node.at)?.into(), vec!["0".into()], further].concat())
}
