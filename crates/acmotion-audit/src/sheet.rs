//! What one file says, whatever its format.

use std::hash::BuildHasher;
use std::ops::Range;
use std::path::Path;

use crate::database::schema::{CELL, Layouts, Need};
use crate::database::{Action, Change, Row, Scalar, Source, Table};
use crate::error::{Error, Flaw, Result, excerpt};
use crate::{json, sql};

/// The most changes and notes in one file, together. A dump of ACE's world has a third as many.
const MOST_ENTRIES: usize = 3_000_000;

#[derive(Debug, Default)]
pub(crate) struct Sheet {
    pub changes: Vec<Change>,
    pub notes: Vec<Note>,
    /// Whether it was read by the columns that earlier files gave a table.
    pub uses_layouts: bool,
    /// Of its text.
    pub fingerprint: u64,
    /// Whether `FOREIGN_KEY_CHECKS` is off where the reader now is.
    pub skips_cascades: bool,
}

/// What is valid, may change an answer, and is not understood.
#[derive(Debug)]
pub(crate) struct Note {
    pub source: Source,
    pub cause: String,
    /// If it is about a table or a column, how many rows have it.
    pub rows: Option<usize>,
}

/// One value of a row or an object.
pub(crate) struct Value {
    /// `None` if only a database could work it out.
    pub scalar: Option<Scalar>,
    /// Where it is written, quotes included.
    pub span: Range<usize>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Format {
    Sql,
    Json,
}

/// Tells whether a file is still the one that was read.
pub(crate) fn fingerprint(text: &str) -> u64 {
    rustc_hash::FxBuildHasher.hash_one(text)
}

impl Sheet {
    pub fn parse(path: &Path, text: &str, layouts: &Layouts) -> Result<Self> {
        let is_json = text.trim_start().starts_with(['{', '['])
            || path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json"));
        let sheet = if is_json { json::read(text) } else { sql::read(text, layouts) };
        let mut lines = Lines::new(text);
        let mut sheet =
            sheet.map_err(|flaw| Error::new(path, Some(lines.at(flaw.at)), flaw.cause))?;
        let changes = sheet.changes.iter_mut().map(|change| &mut change.source);
        for source in changes.chain(sheet.notes.iter_mut().map(|note| &mut note.source)) {
            source.line = lines.at(source.at as usize) as u32;
        }
        sheet.fingerprint = fingerprint(text);
        Ok(sheet)
    }

    pub fn change(&mut self, at: usize, table: Table, action: Action) -> Result<(), Flaw> {
        let source = Source { at: at as u32, ..Source::default() };
        self.changes.push(Change { table, action, source, cascades: !self.skips_cascades });
        self.check_size(at)
    }

    pub fn note(&mut self, at: usize, cause: String, rows: Option<usize>) -> Result<(), Flaw> {
        let source = Source { at: at as u32, ..Source::default() };
        self.notes.push(Note { source, cause, rows });
        self.check_size(at)
    }

    fn check_size(&self, at: usize) -> Result<(), Flaw> {
        if self.changes.len() + self.notes.len() > MOST_ENTRIES {
            return Err(Flaw::new(at, format!("over {MOST_ENTRIES} rows: split the file")));
        }
        Ok(())
    }

    /// Makes a row from the `value` of each column, and gives the byte of `text` that stands for it.
    /// `None` if the row changes no verdict, or cannot be used, which is noted. A value that the
    /// row does not need is never asked for.
    pub fn row(
        &mut self,
        (text, format): (&str, Format),
        table: Table,
        value: impl Fn(usize) -> Option<Value>,
    ) -> Result<Option<(usize, Row)>, Flaw> {
        // Most rows are properties that do not matter, and this spares them an allocation.
        if let Some(types) = table.property_types()
            && let Some(Scalar::Number(key)) = value(1).and_then(|it| it.scalar)
            && !types.iter().any(|&kept| f64::from(kept) == key.round())
        {
            return Ok(None);
        }
        let (mut row, mut spans, mut at) = (Row::nulls(table), [const { 0..0 }; 4], None);
        for (index, column) in table.columns().iter().enumerate() {
            let value = if column.need == Need::Derived { None } else { value(index) };
            let Some(Value { scalar, span }) = value else { continue };
            let (name, written) = (column.name, || excerpt(&text[span.clone()]));
            if table.has_places() && (CELL..CELL + 4).contains(&index) {
                spans[index - CELL] = span.start as u32..span.end as u32;
            }
            at = at.or(Some(span.start));
            let flaw = match &scalar {
                Some(Scalar::Null) if column.need == Need::Optional => None,
                Some(scalar) if row.set(table, index, scalar) => None,
                Some(scalar) => match column.kind.loose_number(scalar) {
                    Some(number) => {
                        row.set_number(table, index, number);
                        if format == Format::Sql {
                            let cause = format!("MySQL refuses {} for {name}", written());
                            self.note(span.start, format!("{cause}; read as {number}"), None)?;
                        }
                        None
                    }
                    None => {
                        let wanted = column.kind.description();
                        Some(format!("{name} must be {wanted}, not {}", written()))
                    }
                },
                None => Some(format!("only a database can work out {} for {name}", written())),
            };
            match (flaw, column.need) {
                (None, _) => {}
                (Some(cause), Need::Optional) => self.note(span.start, cause, None)?,
                (Some(cause), Need::Vital) if scalar.is_some() => {
                    return Err(Flaw::new(span.start, cause));
                }
                (Some(cause), _) => {
                    self.note(span.start, format!("the row is left out: {cause}"), None)?;
                    return Ok(None);
                }
            }
            let is_kept = |types: &[u32]| row.id(1).is_some_and(|key| types.contains(&key));
            if index == 1 && !table.property_types().is_none_or(is_kept) {
                return Ok(None);
            }
        }
        if table.has_places() {
            (at, row.spans) = (Some(spans[0].start as usize), Some(spans));
        }
        Ok(Some((at.unwrap_or(0), row)))
    }
}

/// Turns places in a text into line numbers, in one pass if they come in order.
struct Lines<'a> {
    text: &'a [u8],
    line_end: u8,
    counted_to: usize,
    line: usize,
}

impl<'a> Lines<'a> {
    fn new(text: &'a str) -> Self {
        let line_end = if text.contains('\n') { b'\n' } else { b'\r' };
        Self { text: text.as_bytes(), line_end, counted_to: 0, line: 1 }
    }

    fn at(&mut self, byte: usize) -> usize {
        let byte = byte.min(self.text.len());
        let count = |bytes: &[u8]| memchr::memchr_iter(self.line_end, bytes).count();
        if byte < self.counted_to {
            self.line -= count(&self.text[byte..self.counted_to]);
        } else {
            self.line += count(&self.text[self.counted_to..byte]);
        }
        self.counted_to = byte;
        self.line
    }
}
