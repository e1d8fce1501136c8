//! metaf's format: one node a line.

use super::value::{self, Values, quoted};
use super::{Line, check_count, check_following, spells};
use crate::{Action, Error, Known, MapPoint, Mode, Node, Result, Route, Sought};

pub(super) fn read<'a>(lines: impl Iterator<Item = Line<'a>>) -> Result<Vec<Route>> {
    let mut routes: Vec<(usize, Route)> = Vec::new();
    let (mut is_in_route, mut is_meta, mut has_words) = (false, false, false);
    let mut nodes = 0;
    for line in lines {
        let mut words = Words { line: line.number, rest: line.text };
        if words.label("NAV:") {
            routes.push((line.number, words.heading()?));
            is_in_route = true;
        } else if words.label("STATE:") {
            (is_in_route, is_meta) = (false, true);
        } else if let Some(kind) = words.next() {
            has_words = true;
            if let Some((_, route)) = routes.last_mut().filter(|_| is_in_route) {
                route.nodes.push(words.node(kind)?);
                nodes += 1;
            }
        }
        check_count(routes.len(), nodes).map_err(|cause| words.error(cause))?;
    }
    if routes.is_empty() && has_words && !is_meta {
        return Err(Error::in_whole_file(
            "this is no route file: a .nav starts with `uTank2 NAV 1.2`, and an .af has a line \
             such as `NAV: nav0 once`",
        ));
    }
    let checked = routes.into_iter().map(|(line, route)| {
        check_following(&route).map_err(|cause| Error::at_line(line, cause))?;
        Ok(route)
    });
    checked.collect()
}

/// What is left of a line.
struct Words<'a> {
    line: usize,
    rest: &'a str,
}

impl<'a> Words<'a> {
    fn heading(&mut self) -> Result<Route> {
        let name = self.value("the route's name", "a word", |word| Some(word.to_owned()))?;
        let mode = self.value("the mode", "circular, linear, follow or once", |word| {
            Mode::ALL.into_iter().find(|mode| mode.name().eq_ignore_ascii_case(word))
        })?;
        self.end(Route { name: Some(name), mode, nodes: Vec::new() })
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
                let kinds = "pnt, chk, prt, rcl, pau, cht, vnd, ptl, tlk, jmp or flw";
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
        Error::at_line(self.line, cause)
    }
}

impl Values for Words<'_> {
    fn value<T>(&mut self, what: &str, kind: &str, read: fn(&str) -> Option<T>) -> Result<T> {
        let word = self.next().ok_or_else(|| self.error(format!("the line ends before {what}")))?;
        read(word).ok_or_else(|| self.error(format!("{what} must be {kind}, not {}", quoted(word))))
    }
}

pub(super) fn write(routes: &[Route]) -> Result<Vec<String>, String> {
    let mut lines = Vec::new();
    for (index, route) in routes.iter().enumerate() {
        let name = route.name.clone().unwrap_or_else(|| format!("nav{index}"));
        let is_word = name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        if !is_word || !name.starts_with(|c: char| !c.is_ascii_digit()) {
            let rule = "a name in an .af file is a letter or _, then letters, digits and _";
            return Err(format!("{rule}, unlike {}", quoted(&name)));
        }
        lines.push(format!("NAV: {name} {}", route.mode.name()));
        for node in &route.nodes {
            lines.push(format!("\t{}", node_words(node)?.join(" ")));
        }
    }
    Ok(lines)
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
