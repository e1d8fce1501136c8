//! What a job finds, as the page shows it. Every string is plain text, never markup.

use std::fmt::Display;
use std::io::{self, Write};

use acmotion::Position;
use acmotion_net::{Ground, Replay};
use acmotion_scenario::Runner;
use acmotion_text::printable;
use serde::{Serialize, Serializer};

use super::{Download, Spawn};

/// A page with more would be slow to lay out and no easier to read.
const MOST_ROWS: usize = 1000;
const MOST_NOTES: usize = 50;

/// The result of a job. It serialises without `show` and the downloads' bytes.
#[derive(Default, Serialize)]
pub struct Report {
    /// What it is about.
    pub title: String,
    /// How it came out as a whole.
    pub tone: Tone,
    /// The result in a line or a few. For a failure, what went wrong.
    pub summary: Vec<String>,
    /// Errors, warnings and assumptions.
    pub notes: Vec<Note>,
    /// The table's heads.
    pub columns: Vec<Column>,
    /// The table, which may be empty. Each row has a cell for each column.
    pub rows: Vec<Row>,
    /// The report as the command prints it, to copy. It may be empty.
    pub text: String,
    /// Files to offer.
    pub downloads: Vec<Download>,
    /// What the viewer must show for the rows' places to make sense. With `None`, live play will do.
    #[serde(skip)]
    pub show: Option<Show>,
    /// How many rows and notes there was no room for.
    #[serde(skip)]
    omitted: [usize; 2],
}

/// How good the news is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Tone {
    /// No verdict is given.
    #[default]
    Plain,
    /// It was checked, and nothing is wrong.
    Good,
    /// Something is doubtful, or was not checked.
    Warning,
    /// A fault was found.
    Fault,
    /// The work, or a part of it, could not be done.
    Error,
}

/// A line beside the table.
#[derive(Clone, Debug, Serialize)]
pub struct Note {
    /// Plain, a warning or an error.
    pub tone: Tone,
    /// The words.
    pub text: String,
}

/// The head of a column.
#[derive(Clone, Debug, Serialize)]
pub struct Column {
    /// The words.
    pub name: String,
    /// Whether its cells align right.
    pub is_number: bool,
}

/// A row of the table.
#[derive(Clone, Debug, Serialize)]
pub struct Row {
    /// One for each column.
    pub cells: Vec<String>,
    /// How good its news is.
    pub tone: Tone,
    /// Where a click goes. It serialises as `has_place`, true or false.
    #[serde(rename = "has_place", serialize_with = "is_some")]
    pub place: Option<Place>,
}

/// Where a row is in the world.
#[derive(Clone, Debug, PartialEq)]
pub enum Place {
    /// A point to look at in live play. There may be no room to stand on it.
    Near(Position),
    /// A tick of the report's scenario or capture.
    Moment {
        /// Counted from the start of the run.
        tick: u32,
        /// The name or the object id of the body to follow.
        body: String,
    },
}

/// What the viewer shows of a report.
pub enum Show {
    /// Live play, among these.
    Live {
        /// Things to stand or to mark.
        spawns: Vec<Spawn>,
        /// Lines to draw.
        routes: Vec<Vec<Position>>,
        /// What to look at first.
        start: Option<Position>,
    },
    /// A scenario, at its tick 0.
    Scenario(Box<Runner>),
    /// A capture, at its start.
    Capture(Box<Replay>, Ground),
}

fn is_some<S: Serializer>(place: &Option<Place>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_bool(place.is_some())
}

impl Column {
    pub(super) fn text(name: impl Into<String>) -> Self {
        Self { name: name.into(), is_number: false }
    }

    pub(super) fn number(name: impl Into<String>) -> Self {
        Self { name: name.into(), is_number: true }
    }
}

impl Report {
    pub(super) fn new(title: impl Display, columns: impl IntoIterator<Item = Column>) -> Self {
        let title = printable(title).to_string();
        Self { title, columns: columns.into_iter().collect(), ..Self::default() }
    }

    /// A report that says only what went wrong.
    pub fn failure(title: impl Display, message: impl Display) -> Self {
        let summary = vec![printable(message).to_string()];
        Self { tone: Tone::Error, summary, ..Self::new(title, []) }
    }

    /// Completes the outcome of some work. Every report passes through here.
    pub(super) fn or_failure(title: impl Display, outcome: anyhow::Result<Self>) -> Self {
        let mut report = match outcome {
            Ok(report) => report,
            Err(error) => return Self::failure(title, format_args!("{error:#}")),
        };
        let [rows, notes] = report.omitted;
        let rest = [
            (notes > 0).then(|| format!("{notes} more notes are left out.")),
            (rows > 0).then(|| {
                format!("The table leaves out {rows} more rows. A copy of the report has them.")
            }),
        ];
        report
            .notes
            .extend(rest.into_iter().flatten().map(|text| Note { tone: Tone::Plain, text }));
        report
    }

    /// Adds a row, which makes the report's tone at least as grave as its own.
    pub(super) fn push(
        &mut self,
        tone: Tone,
        cells: impl IntoIterator<Item = String>,
        place: Option<Place>,
    ) {
        self.tone = self.tone.max(tone);
        if self.rows.len() == MOST_ROWS {
            self.omitted[0] += 1;
            return;
        }
        let cells: Vec<_> = cells.into_iter().map(|cell| printable(cell).to_string()).collect();
        debug_assert_eq!(cells.len(), self.columns.len());
        self.rows.push(Row { cells, tone, place });
    }

    /// How many more rows the table takes.
    pub(super) fn room(&self) -> usize {
        MOST_ROWS - self.rows.len()
    }

    /// The first point that a row goes to.
    pub(super) fn first_place(&self) -> Option<Position> {
        self.rows.iter().find_map(|row| match row.place {
            Some(Place::Near(position)) => Some(position),
            _ => None,
        })
    }

    /// Adds a note, which makes the report's tone at least as grave as its own.
    pub(super) fn note(&mut self, tone: Tone, text: impl Display) {
        self.tone = self.tone.max(tone);
        match self.notes.len() {
            ..MOST_NOTES => self.notes.push(Note { tone, text: printable(text).to_string() }),
            _ => self.omitted[1] += 1,
        }
    }

    pub(super) fn warn_of(&mut self, warnings: impl IntoIterator<Item: Display>) {
        warnings.into_iter().for_each(|warning| self.note(Tone::Warning, warning));
    }
}

/// What one of the command's printers writes.
pub(super) fn written(print: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<String> {
    let mut bytes = Vec::new();
    print(&mut bytes)?;
    String::from_utf8(bytes).map_err(io::Error::other)
}

/// One of the command's notes, which follow `note:`, as a sentence. It must not start with a name.
pub(super) fn sentence(mut note: String) -> String {
    note.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
    note + "."
}
