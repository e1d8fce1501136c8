//! Changes the routes in a file's text, and nothing else in it.

use std::ops::Range;

use super::{af, lines, nav};
use crate::{Node, Route};

/// A range of a file's text, and what replaces it.
pub(super) type Edit = (Range<usize>, String);

/// Where the parts of one route are in a file's text, in bytes.
#[derive(Clone, Debug)]
pub(super) struct Layout {
    pub style: Style,
    /// The mode, and in VTank's format the number of nodes too.
    pub head: Range<usize>,
    /// The start of the line after the head.
    pub body: usize,
    /// Each node's whole lines.
    pub nodes: Vec<Range<usize>>,
}

/// How a route is written, with the numbers outside it that give its size.
#[derive(Clone, Debug)]
pub(super) enum Style {
    Af,
    Nav,
    /// A `.nav` within an `.af`.
    NavData {
        line_count: Range<usize>,
    },
    /// A `.nav` within a `.met`, whose length counts UTF-16 units with CRLF line ends.
    Met {
        length: Range<usize>,
        node_count: Range<usize>,
    },
}

/// A file's text, and the edits to it so far, in order.
pub(super) struct Editor<'a> {
    text: &'a str,
    newline: &'a str,
    pub edits: Vec<Edit>,
}

impl<'a> Editor<'a> {
    pub fn new(text: &'a str) -> Self {
        let first = lines(text).next().map(|line| &text[line.span().end..line.end]);
        Self { text, newline: first.filter(|it| !it.is_empty()).unwrap_or("\r\n"), edits: vec![] }
    }

    /// Nodes of `old` that `new` has in the same order keep their lines, with their comments.
    pub fn replace(&mut self, layout: &Layout, old: &Route, new: &Route) -> Result<(), String> {
        type Writers = (fn(&Route) -> Vec<String>, fn(&Node) -> Result<Vec<String>, String>);
        let (head_lines, node_lines): Writers = match layout.style {
            Style::Af => {
                (|route| vec![route.mode.name().into()], |it| Ok(vec![af::node_line(it)?]))
            }
            _ => (nav::head_lines, nav::node_lines),
        };
        let first = self.edits.len();
        if head_lines(old) != head_lines(new) {
            self.edits.push((layout.head.clone(), head_lines(new).join(self.newline)));
        }
        let mut unmatched = old.nodes.iter().zip(&layout.nodes).peekable();
        let (mut cursor, mut added) = (layout.body, Vec::new());
        for node in &new.nodes {
            match unmatched.next_if(|(old, _)| *old == node) {
                Some((_, kept)) => {
                    self.insert(cursor, &std::mem::take(&mut added));
                    cursor = kept.end;
                }
                None => added.extend(node_lines(node)?),
            }
        }
        self.insert(cursor, &added);
        self.edits.extend(unmatched.map(|(_, range)| (range.clone(), String::new())));

        match &layout.style {
            Style::Af | Style::Nav => {}
            Style::NavData { line_count } => self.resize(line_count, first, |_| 1),
            Style::Met { length, node_count } => {
                self.edits.insert(first, (node_count.clone(), new.nodes.len().to_string()));
                self.resize(length, first, |line| line.encode_utf16().count() + 2);
            }
        }
        Ok(())
    }

    /// Puts whole lines at the start of a line, or at the end of the text.
    pub fn insert(&mut self, at: usize, lines: &[String]) {
        if !lines.is_empty() {
            let is_line_start = at == 0 || self.text[..at].ends_with(['\n', '\r']);
            let before = if is_line_start { "" } else { self.newline };
            self.edits.push((at..at, [before, &lines.join(self.newline), self.newline].concat()));
        }
    }

    /// Changes the number at `range` by what the edits from `first` on add and take away.
    fn resize(&mut self, range: &Range<usize>, first: usize, size_of_line: fn(&str) -> usize) {
        let size = |text: &str| lines(text).map(|line| size_of_line(line.text) as i64).sum::<i64>();
        let changes = self.edits[first..].iter().map(|(old, new)| {
            size(new.trim_start_matches(['\r', '\n'])) - size(&self.text[old.clone()])
        });
        let former = self.text[range.clone()].trim().parse::<u32>().unwrap_or(0);
        let number = i64::from(former) + changes.sum::<i64>();
        self.edits.insert(first, (range.clone(), number.to_string()));
    }
}
