//! What one file says, whatever its format.

use std::borrow::Cow;
use std::ops::Range;
use std::path::Path;

use acmotion::{CellId, Position, Quat, Vec3};
use rustc_hash::FxHashMap;

use crate::error::{Error, Flaw, Result, excerpt};
use crate::placement::PlacementKind;
use crate::weenie::Weenie;
use crate::{json, sql};

/// The position property that says where a portal leads.
pub(crate) const DESTINATION: u32 = 2;

/// The most placements and warnings in one file, together.
pub(crate) const MOST_ENTRIES: usize = 1_000_000;
const MOST_WEENIES: usize = 250_000;

#[derive(Debug, Default)]
pub(crate) struct Sheet {
    pub rows: Vec<Row>,
    pub weenies: FxHashMap<u32, Weenie>,
    /// What is valid, but may hold content that we do not see.
    pub skipped: Vec<Flaw>,
}

/// A placement, before its weenie is known.
#[derive(Debug)]
pub(crate) struct Row {
    pub kind: PlacementKind,
    pub guid: Option<u32>,
    pub wcid: u32,
    pub position: Position,
    /// The bytes of the text that hold the cell, x, y and z.
    pub spans: [Range<usize>; 4],
}

impl Sheet {
    pub fn parse(path: &Path, text: &str) -> Result<Self> {
        let is_json = text.trim_start().starts_with(['{', '['])
            || path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json"));
        let sheet = if is_json { json::read(text) } else { sql::read(text) };
        sheet.map_err(|flaw| Error::new(path, Some(Lines::new(text).at(flaw.at)), flaw.cause))
    }

    /// For a reader to call after whatever it has added from byte `at`.
    pub fn check_size(&self, at: usize) -> Result<(), Flaw> {
        let excess = if self.rows.len() + self.skipped.len() > MOST_ENTRIES {
            format!("{MOST_ENTRIES} placements and warnings")
        } else if self.weenies.len() > MOST_WEENIES {
            format!("{MOST_WEENIES} weenies")
        } else {
            return Ok(());
        };
        Err(Flaw::new(at, format!("over {excess}: split the file")))
    }

    /// `place` is the cell, x, y, z and the rotation's w, x, y, z, which `names` name for messages.
    pub fn add_row(
        &mut self,
        kind: PlacementKind,
        guid: Option<u32>,
        wcid: u32,
        place: [&Value; 8],
        names: &[&str; 8],
    ) -> Result<(), Flaw> {
        let float = |index: usize| place[index].float(names[index]);
        let position = Position {
            cell: CellId(place[0].id(names[0])?),
            origin: Vec3::new(float(1)?, float(2)?, float(3)?),
            rotation: Quat::new(float(4)?, float(5)?, float(6)?, float(7)?),
        };
        let spans = std::array::from_fn(|index| place[index].span.clone());
        self.rows.push(Row { kind, guid, wcid, position, spans });
        self.check_size(place[0].span.start)
    }
}

/// One value of a row or an object.
#[derive(Clone, Debug)]
pub(crate) struct Value<'a> {
    /// A string's contents, or anything else as written.
    pub text: Cow<'a, str>,
    pub quoted: bool,
    /// Where it is written, quotes included.
    pub span: Range<usize>,
}

impl Value<'_> {
    pub fn is_null(&self) -> bool {
        !self.quoted && ["null", "default"].iter().any(|word| self.text.eq_ignore_ascii_case(word))
    }

    pub fn string(&self, what: &str) -> Result<&str, Flaw> {
        if self.quoted || self.text.parse::<f64>().is_ok() {
            return Ok(&self.text);
        }
        Err(self.is_not(what, "a string"))
    }

    /// Hex or decimal. Tools that hold ids in signed integers write the upper half as negative.
    pub fn id(&self, what: &str) -> Result<u32, Flaw> {
        let text = self.text.trim();
        let id = match text.strip_prefix("0x").or(text.strip_prefix("0X")) {
            Some(hex) => u32::from_str_radix(hex, 16).ok(),
            None => {
                let whole = text.strip_suffix(".0").unwrap_or(text);
                whole.parse().or_else(|_| whole.parse().map(i32::cast_unsigned)).ok()
            }
        };
        id.ok_or_else(|| self.is_not(what, "a whole number of 32 bits"))
    }

    pub fn float(&self, what: &str) -> Result<f32, Flaw> {
        let text = self.text.trim();
        // SQL lets a sign stand apart from its number.
        let (sign, size) = text.strip_prefix('-').map_or((1.0, text), |rest| (-1.0, rest));
        let number = size.trim_start().parse::<f32>().ok().filter(|number| number.is_finite());
        number.map(|size| sign * size).ok_or_else(|| self.is_not(what, "a finite 32-bit number"))
    }

    pub fn flag(&self, what: &str) -> Result<bool, Flaw> {
        match self.text.to_ascii_lowercase().as_str() {
            "true" | "b'1'" | "\x01" => Ok(true),
            "false" | "b'0'" | "\0" => Ok(false),
            _ => self.id(what).map(|id| id != 0).map_err(|_| self.is_not(what, "true or false")),
        }
    }

    fn is_not(&self, what: &str, wanted: &str) -> Flaw {
        Flaw::new(self.span.start, format!("{what} must be {wanted}, not {}", excerpt(&self.text)))
    }
}

/// Turns places in a text into line numbers, in one pass if they come in order.
pub(crate) struct Lines<'a> {
    text: &'a [u8],
    line_end: u8,
    counted_to: usize,
    line: usize,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str) -> Self {
        let line_end = if text.contains('\n') { b'\n' } else { b'\r' };
        Self { text: text.as_bytes(), line_end, counted_to: 0, line: 1 }
    }

    pub fn at(&mut self, byte: usize) -> usize {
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
