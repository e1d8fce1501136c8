//! metaf's format: one node a line.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::edit::{Layout, Style};
use super::value::{self, Values, quoted};
use super::{Contents, Line, check_count, check_following, nav, spells};
use crate::{Action, Error, Known, MapPoint, Mode, Node, Result, Route, Sought};

const NODE_KINDS: [&str; 11] =
    ["pnt", "chk", "prt", "rcl", "pau", "cht", "vnd", "ptl", "tlk", "jmp", "flw"];

/// The part of a file that a line is in.
#[derive(Clone, Copy, PartialEq)]
enum Section {
    Outside,
    /// Outside, after text that is listed as skipped already.
    Skipping,
    State,
    Route,
}

pub(super) fn read<'a>(mut lines: impl Iterator<Item = Line<'a>>) -> Result<Contents> {
    let (mut contents, mut section, mut nodes) = (Contents::default(), Section::Outside, 0);
    let (mut headings, mut embedded, mut names) = (Vec::new(), Vec::new(), FxHashSet::default());
    while let Some(line) = lines.next() {
        let mut words = Words { line, rest: line.text };
        if words.label("NAV:") {
            names.insert(words.clone().next());
            headings.push((line.number, contents.routes.len()));
            contents.push(words.heading()?);
            section = Section::Route;
        } else if words.label("NAVDATA:") {
            names.insert(words.clone().next());
            nodes += words.nav_data(&mut lines, &mut contents)?;
            section = Section::Outside;
        } else if words.label("STATE:") {
            (section, contents.is_meta) = (Section::State, true);
        } else if let Some(first) = words.clone().next() {
            match (section, contents.routes.last_mut().zip(contents.layouts.last_mut())) {
                (Section::Route, Some((route, layout))) => {
                    words.next();
                    route.nodes.push(words.node(first)?);
                    layout.nodes.push(line.start..line.end);
                    nodes += 1;
                }
                (Section::State, _) => embedded.extend(words.rule(&mut contents)),
                (Section::Skipping, _) => {}
                _ => {
                    let cause = format!("text from {} on is in no route or state", quoted(first));
                    contents.skip(line.number, cause);
                    section = Section::Skipping;
                }
            }
        }
        check_count(contents.routes.len(), nodes).map_err(|cause| words.error(cause))?;
    }
    if names.is_empty() && !contents.is_meta && section == Section::Skipping {
        return Err(Error::in_whole_file(
            "this is no route file: a .nav starts with `uTank2 NAV 1.2`, and an .af has a line \
             such as `NAV: nav0 once`",
        ));
    }
    for (line, index) in headings {
        check_following(&contents.routes[index]).map_err(|cause| Error::at_line(line, cause))?;
    }
    for (line, name) in embedded.into_iter().filter(|&(_, name)| !names.contains(&Some(name))) {
        contents.skip(line, format!("EmbedNav names {}, which the file lacks", quoted(name)));
    }
    contents.skipped.sort_by_key(|skipped| skipped.line);
    Ok(contents)
}

/// What is left of a line.
#[derive(Clone)]
struct Words<'a> {
    line: Line<'a>,
    rest: &'a str,
}

impl<'a> Words<'a> {
    fn heading(&mut self) -> Result<(Route, Layout)> {
        let name = self.value("the route's name", "a word", |word| Some(word.to_owned()))?;
        let head = self.next_span();
        let mode = self.value("the mode", "circular, linear, follow or once", |word| {
            Mode::ALL.into_iter().find(|mode| mode.name().eq_ignore_ascii_case(word))
        })?;
        let layout = Layout { style: Style::Af, head, body: self.line.end, nodes: Vec::new() };
        self.end((Route { name: Some(name), mode, nodes: Vec::new() }, layout))
    }

    /// `NAVDATA: name lines` is followed by a whole `.nav` file. Gives its number of nodes.
    fn nav_data(
        &mut self,
        lines: &mut impl Iterator<Item = Line<'a>>,
        contents: &mut Contents,
    ) -> Result<usize> {
        let name = self.value("the route's name", "a word", |word| Some(word.to_owned()))?;
        let style = Style::NavData { line_count: self.next_span() };
        let count: u32 =
            self.value("the number of lines", "a whole number", |it| it.parse().ok())?;
        if self.end(count)? == 0 {
            return Ok(0);
        }
        let header = lines.find(Line::is_filled);
        let header = header.ok_or_else(|| self.error("the file ends before the route".into()))?;
        nav::read_embedded(header, lines, (&name, style), contents)
    }

    /// Lists a line of a state as skipped if it may hold or alter a route. Gives the line and the
    /// name of a route that it embeds.
    fn rule(&mut self, contents: &mut Contents) -> Option<(usize, &'a str)> {
        let line = self.line.number;
        let _ = self.label("IF:") || self.label("DO:");
        let first = self.next()?;
        if first.eq_ignore_ascii_case("EmbedNav") {
            let name = self.next()?;
            if self.text("").is_ok() && self.next().is_some() {
                let name = quoted(name);
                contents
                    .skip(line, format!("EmbedNav moves or turns {name}, which is not applied"));
            }
            return Some((line, name));
        }
        let is_node = NODE_KINDS.iter().any(|kind| kind.eq_ignore_ascii_case(first));
        if is_node || first.ends_with(':') || nav::is_header(self.line.text) {
            contents.skip(line, format!("{} is not part of a state's rules", quoted(first)));
        }
        None
    }

    /// Where the next word is in the file.
    fn next_span(&self) -> Range<usize> {
        let mut words = self.clone();
        let length = words.next().map_or(0, str::len);
        let end = self.line.span().end - words.rest.len();
        end - length..end
    }

    fn node(&mut self, kind: &str) -> Result<Node> {
        let further: fn(&mut Self) -> Result<Action> = match kind.to_ascii_lowercase().as_str() {
            "pnt" => |_| Ok(Action::Point),
            "chk" => |_| Ok(Action::Checkpoint),
            "prt" => |words| words.id().map(Action::Portal),
            "rcl" => |words| words.text("the spell's name").map(Action::Recall),
            "pau" => |words| words.number("the pause").map(Action::Pause),
            "cht" => |words| words.text("the chat text").map(Action::Chat),
            "vnd" => |words| words.known().map(Action::Vendor),
            "ptl" => |words| words.sought().map(Action::Use),
            "tlk" => |words| words.sought().map(Action::Talk),
            "jmp" => Self::jump,
            "flw" => {
                let action = Action::Follow(self.known()?);
                return self.end(Node::new(MapPoint::default(), action));
            }
            _ => {
                let [others @ .., last] = NODE_KINDS;
                let kinds = format!("{} or {last}", others.join(", "));
                return Err(self.error(format!("a node starts with {kinds}, not {}", quoted(kind))));
            }
        };
        let node = Node::new(self.point()?, further(self)?);
        self.end(node)
    }

    fn jump(&mut self) -> Result<Action> {
        Ok(Action::Jump {
            heading: self.number("the heading")?,
            shift: self.truth("the shift key")?,
            ms: self.number("the charge")?,
        })
    }

    fn known(&mut self) -> Result<Known> {
        Ok(Known { id: self.id()?, name: self.text("the name")? })
    }

    fn sought(&mut self) -> Result<Sought> {
        Ok(Sought { at: self.point()?, class: self.class()?, name: self.text("the name")? })
    }

    fn id(&mut self) -> Result<u32> {
        self.value("the object's id", "up to 8 hexadecimal digits", |word| {
            u32::from_str_radix(word.to_ascii_lowercase().trim_start_matches("0x"), 16).ok()
        })
    }

    /// Text in braces, within which a doubled brace is a brace and `~~` starts no comment.
    fn text(&mut self, what: &str) -> Result<String> {
        let opened = self.rest.trim_start().strip_prefix('{');
        let mut rest = opened.ok_or_else(|| self.error(format!("{what} must follow in braces")))?;
        let mut text = String::new();
        while let Some(at) = rest.find(['{', '}']) {
            let (brace, after) = rest[at..].split_at(1);
            text.push_str(&rest[..at]);
            if brace == "}" && !after.starts_with('}') {
                self.rest = after;
                return Ok(text);
            }
            text.push_str(brace);
            rest = after.strip_prefix(brace).unwrap_or(after);
        }
        Err(self.error(format!("{what} has no closing brace")))
    }

    /// Takes `label` if it comes next.
    fn label(&mut self, label: &str) -> bool {
        let split = self.rest.trim_start().split_at_checked(label.len());
        let found = split.filter(|(start, _)| start.eq_ignore_ascii_case(label));
        found.inspect(|(_, rest)| self.rest = rest).is_some()
    }

    fn next(&mut self) -> Option<&'a str> {
        let rest = self.rest.trim_start();
        let word = rest.split(char::is_whitespace).next()?.split("~~").next()?;
        self.rest = &rest[word.len()..];
        Some(word).filter(|word| !word.is_empty())
    }

    fn end<T>(&mut self, read: T) -> Result<T> {
        let Some(extra) = self.next() else { return Ok(read) };
        Err(self.error(format!("{} is one word too many; a comment starts with ~~", quoted(extra))))
    }

    fn error(&self, cause: String) -> Error {
        Error::at_line(self.line.number, cause)
    }
}

impl Values for Words<'_> {
    fn value<T>(&mut self, what: &str, kind: &str, read: fn(&str) -> Option<T>) -> Result<T> {
        let word = self.next().ok_or_else(|| self.error(format!("the line ends before {what}")))?;
        read(word).ok_or_else(|| self.error(format!("{what} must be {kind}, not {}", quoted(word))))
    }
}

/// The lines of the routes from the index `first` on.
pub(super) fn write(routes: &[Route], first: usize) -> Result<Vec<String>, String> {
    let mut lines = Vec::new();
    for (index, route) in routes.iter().enumerate().skip(first) {
        let name = route.name.clone().unwrap_or_else(|| format!("nav{index}"));
        let is_word = name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        if !is_word || !name.starts_with(|c: char| !c.is_ascii_digit()) {
            let rule = "a name in an .af file is a letter or _, then letters, digits and _";
            return Err(format!("{rule}, unlike {}", quoted(&name)));
        }
        lines.push(format!("NAV: {name} {}", route.mode.name()));
        for node in &route.nodes {
            lines.push(node_line(node)?);
        }
    }
    Ok(lines)
}

pub(super) fn node_line(node: &Node) -> Result<String, String> {
    Ok(format!("\t{}", node_words(node)?.join(" ")))
}

fn node_words(node: &Node) -> Result<Vec<String>, String> {
    let braced = |text: &str| -> Result<_, String> {
        Ok(format!("{{{}}}", value::text(text)?.replace('{', "{{").replace('}', "}}")))
    };
    let known = |it: &Known| braced(&it.name).map(|name| vec![format!("{:08X}", it.id), name]);
    let sought = |object: &Sought| -> Result<_, String> {
        let last = vec![object.class.to_string(), braced(&object.name)?];
        Ok([value::point(object.at)?.into(), last].concat())
    };
    let (kind, further) = match &node.action {
        Action::Point => ("pnt", vec![]),
        Action::Checkpoint => ("chk", vec![]),
        Action::Portal(id) => ("prt", vec![format!("{id:08X}")]),
        Action::Recall(spell) => ("rcl", vec![braced(spells::name(spell)?)?]),
        Action::Pause(ms) => ("pau", vec![value::number(*ms)?]),
        Action::Chat(text) => ("cht", vec![braced(text)?]),
        Action::Vendor(vendor) => ("vnd", known(vendor)?),
        Action::Use(object) => ("ptl", sought(object)?),
        Action::Talk(object) => ("tlk", sought(object)?),
        &Action::Jump { heading, shift, ms } => (
            "jmp",
            vec![value::number(heading)?, braced(&value::truth(shift))?, value::number(ms)?],
        ),
        Action::Follow(leader) => return Ok([vec!["flw".into()], known(leader)?].concat()),
    };
    Ok([vec![kind.into()], value::point(node.at)?.into(), further].concat())
}
