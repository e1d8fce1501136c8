//! VTank's format: one value a line.

use super::edit::{Layout, Style};
use super::value::{self, Values, quoted};
use super::{Contents, Line, check_count, spells};
use crate::{Action, Error, Known, MapPoint, Mode, Node, Result, Route, Sought};

const HEADER: &str = "uTank2 NAV 1.2";

/// Whether the line starts a route of any version.
pub(super) fn is_header(line: &str) -> bool {
    line.trim_start().get(..10).is_some_and(|start| start.eq_ignore_ascii_case(&HEADER[..10]))
}

pub(super) fn read<'a>(lines: impl Iterator<Item = Line<'a>> + Clone) -> Result<Contents> {
    let read = |blank_is_text| {
        let mut contents = Contents::default();
        Reader::new(lines.clone(), &mut contents, blank_is_text).file()?;
        Ok(contents)
    };
    // A blank line in the place of a name is an empty name, unless the file then makes no sense.
    read(true).or_else(|first: Error| {
        read(false).map_err(|second| if second.line() > first.line() { second } else { first })
    })
}

/// Reads a `.nav` within another file into `contents`, and gives its number of nodes.
pub(super) fn read_embedded<'a>(
    header: Line<'a>,
    lines: &mut impl Iterator<Item = Line<'a>>,
    (name, style): (&str, Style),
    contents: &mut Contents,
) -> Result<usize> {
    let mut reader = Reader::new(std::iter::once(header).chain(lines), contents, true);
    let (route, layout) = reader.route(style)?;
    let count = route.nodes.len();
    contents.push((Route { name: Some(name.into()), ..route }, layout));
    Ok(count)
}

/// A `.met` holds each route as the lines `ba`, its length, its name and its number of nodes, and
/// then a `.nav` file.
pub(super) fn read_meta<'a>(lines: impl Iterator<Item = Line<'a>>) -> Result<Contents> {
    let mut contents = Contents { is_meta: true, ..Contents::default() };
    let (mut lines, mut before, mut nodes) = (lines, [Line::default(); 4], 0);
    let is_tag = |line: Line| line.text.trim() == "ba";
    let number = |line: Line| line.text.trim().parse::<u32>().ok();
    while let Some(line) = lines.find(Line::is_filled) {
        let [tag, length, name, count] = before;
        if is_header(line.text) {
            // A blank name is not among the lines before.
            let (length, name) =
                if is_tag(length) { (name, "") } else { (length, name.text.trim()) };
            let style = Style::Met { length: length.span(), node_count: count.span() };
            nodes += read_embedded(line, &mut lines, (name, style), &mut contents)?;
            check_count(contents.routes.len(), nodes)
                .map_err(|it| Error::at_line(line.number, it))?;
        } else if is_tag(tag)
            && number(length).is_some()
            && number(count) > Some(0)
            // A view is held in the same way.
            && !name.text.starts_with('<')
        {
            let name = quoted(name.text);
            contents.skip(line.number, format!("the route {name} does not start with `{HEADER}`"));
        }
        before = [length, name, count, line];
    }
    Ok(contents)
}

struct Reader<'a, 'c, L> {
    lines: L,
    last: Line<'a>,
    contents: &'c mut Contents,
    blank_is_text: bool,
}

impl<'a, 'c, L: Iterator<Item = Line<'a>>> Reader<'a, 'c, L> {
    fn new(lines: L, contents: &'c mut Contents, blank_is_text: bool) -> Self {
        Self { lines, last: Line::default(), contents, blank_is_text }
    }

    fn file(&mut self) -> Result<()> {
        let (route, layout) = self.route(Style::Nav)?;
        let count = route.nodes.len();
        self.contents.push((route, layout));
        let Ok(extra) = self.next("", false).map(quoted) else { return Ok(()) };
        Err(self
            .error(format!("{extra} comes after the last node, of {count} by the file's count")))
    }

    fn route(&mut self, style: Style) -> Result<(Route, Layout)> {
        let header = self.next("the header", false)?;
        if !header.trim().eq_ignore_ascii_case(HEADER) {
            return Err(
                self.error(format!("the header must be `{HEADER}`, not {}", quoted(header)))
            );
        }
        let mode = self.value("the mode", "from 1 to 4", |word| {
            Mode::ALL.get(word.parse::<usize>().ok()?.checked_sub(1)?).copied()
        })?;
        let head_start = self.last.start;
        let count: usize = match mode {
            Mode::Follow => 1,
            _ => self.value("the number of nodes", "a whole number", |word| word.parse().ok())?,
        };
        check_count(1, count).map_err(|cause| self.error(cause))?;
        let (head, body) = (head_start..self.last.span().end, self.last.end);
        let (mut route, mut layout) =
            (Route::new(mode, []), Layout { style, head, body, nodes: vec![] });
        for number in 1..=count {
            let start = self.last.end;
            route.nodes.push(match mode {
                Mode::Follow => self.follow()?,
                _ => self.node().map_err(|error| match error {
                    Error::File { cause, .. } => {
                        self.error(format!("node {number} of {count}: {cause}"))
                    }
                    other => other,
                })?,
            });
            layout.nodes.push(start..self.last.end);
        }
        Ok((route, layout))
    }

    fn follow(&mut self) -> Result<Node> {
        let followed = Known { name: self.text("the name")?, id: self.id()? };
        Ok(Node::new(MapPoint::default(), Action::Follow(followed)))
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
        if !self.truth("the line after the class")? {
            let cause =
                "`False` after an object's class is not understood, and is taken for `True`";
            self.contents.skip(self.last.number, cause.into());
        }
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
        let line = self.lines.find(|line| may_be_blank || line.is_filled());
        let line = line.ok_or_else(|| self.error(format!("the file ends before {what}")))?;
        self.last = line;
        Ok(line.text)
    }

    fn error(&self, cause: String) -> Error {
        Error::at_line(self.last.number, cause)
    }
}

impl<'a, L: Iterator<Item = Line<'a>>> Values for Reader<'a, '_, L> {
    fn value<T>(&mut self, what: &str, kind: &str, read: fn(&str) -> Option<T>) -> Result<T> {
        let word = self.next(what, false)?.trim();
        read(word).ok_or_else(|| self.error(format!("{what} must be {kind}, not {}", quoted(word))))
    }
}

pub(super) fn write(route: &Route) -> Result<Vec<String>, String> {
    let mut lines = [vec![HEADER.into()], head_lines(route)].concat();
    for node in &route.nodes {
        lines.extend(node_lines(node)?);
    }
    Ok(lines)
}

/// The mode, and the number of nodes unless the route follows someone.
pub(super) fn head_lines(route: &Route) -> Vec<String> {
    let mode = 1 + Mode::ALL.iter().take_while(|&&mode| mode != route.mode).count();
    let count = (route.mode != Mode::Follow).then_some(route.nodes.len());
    [mode].into_iter().chain(count).map(|number| number.to_string()).collect()
}

pub(super) fn node_lines(node: &Node) -> Result<Vec<String>, String> {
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
