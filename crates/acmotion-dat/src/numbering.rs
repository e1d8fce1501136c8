//! The numbers that clients of different years gave to motions.

use std::fmt;
use std::ops::RangeInclusive;

use crate::Era;
use crate::records::MotionTable;

/// The table whose commands tell a file's numbering: the human's.
pub(crate) const HUMAN_TABLE: u32 = 0x0900_0001;

/// No motion below this index ever moved.
const FIRST_MOVED: u16 = 0x10F;
/// The last client has this many motions. A higher index is a server's own, and is left alone.
const LAST_COUNT: u16 = 412;

/// The last client's commands from [`FIRST_MOVED`] on: each starts a run with the same top byte.
#[rustfmt::skip]
const KIND_RUNS: [u32; 18] = [
    0x1000_010F, 0x0900_0112, 0x4300_0118, 0x1300_0119, 0x4300_011A, 0x0900_011D, 0x1000_011E,
    0x1300_0135, 0x4000_0136, 0x1000_013A, 0x8000_013B, 0x4300_013D, 0x1300_014A, 0x1000_0153,
    0x0900_0154, 0x1000_0165, 0x0900_0168, 0x1000_0171,
];

/// How a client, its files and its server number the motions.
///
/// A command keeps its top byte, and only its index moves. [`Dats`](crate::Dats) gives motion tables
/// in the last numbering, whatever its files use.
///
/// ```
/// use acmotion_dat::MotionNumbering::{Before2014, Last};
///
/// let log_out = 0x1000_011B;
/// assert_eq!(Before2014.translate(log_out, Last), Some(0x1000_011E));
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub enum MotionNumbering {
    /// The 412 motions of the last client, from 2014 on.
    #[default]
    #[cfg_attr(feature = "serde", serde(rename = "last"))]
    Last,
    /// The 408 motions of clients up to 2013, those before June 2005 included.
    #[cfg_attr(feature = "serde", serde(rename = "before_2014"))]
    Before2014,
    /// The 352 motions of January 2002, whose emotes were in another order.
    #[cfg_attr(feature = "serde", serde(rename = "january_2002"))]
    January2002,
}

impl MotionNumbering {
    /// The number that `to` gives a command, or a bare 16-bit index, of this numbering. `None` if
    /// either lacks the motion.
    pub fn translate(self, command: u32, to: Self) -> Option<u32> {
        let index = command as u16;
        if self == to || index >= LAST_COUNT {
            return Some(command);
        }
        let last = self.last_index(index)?;
        let index = to.runs().iter().find_map(|(run, shift)| {
            last.checked_add_signed(-shift).filter(|index| run.contains(index))
        })?;
        Some(command & !0xFFFF | u32::from(index))
    }

    /// Runs of indices, and what to add for the last client's. Those in no run were dropped.
    fn runs(self) -> &'static [(RangeInclusive<u16>, i16)] {
        match self {
            Self::Last => &[(0..=0x19B, 0)],
            Self::Before2014 => &[(0..=0x10E, 0), (0x10F..=0x15D, 3), (0x15F..=0x197, 3)],
            Self::January2002 => &[
                (0..=0xD9, 0),
                (0xDB..=0x10E, 0),
                (0x10F..=0x13F, 3),
                (0x141..=0x145, 2),
                (0x148..=0x148, 0),
                (0x14C..=0x14C, -3),
                (0x14E..=0x151, -4),
                (0x153..=0x154, -5),
                (0x15A..=0x15C, -10),
            ],
        }
    }

    fn count(self) -> u16 {
        match self {
            Self::Last => LAST_COUNT,
            Self::Before2014 => 408,
            Self::January2002 => 352,
        }
    }

    fn last_index(self, index: u16) -> Option<u16> {
        let (_, shift) = self.runs().iter().find(|(run, _)| run.contains(&index))?;
        index.checked_add_signed(*shift)
    }

    /// Whether a command from [`FIRST_MOVED`] on is one of this numbering's, top byte and all.
    fn holds(self, command: u32) -> bool {
        let index = command as u16;
        // The top byte of a motion that was dropped is not known.
        let Some(last) = self.last_index(index) else { return index < self.count() };
        KIND_RUNS
            .iter()
            .rfind(|&&run| run as u16 <= last)
            .is_some_and(|run| run >> 16 == command >> 16)
    }

    /// The numbering that holds most of the whole commands in a file's [`HUMAN_TABLE`], so that a
    /// server's own motions do not upset it. A tie goes to what is usual in the era.
    pub(crate) fn of(human: Option<&MotionTable>, era: Era) -> Self {
        let candidates = match era {
            Era::Since2005 => [Self::Last, Self::Before2014, Self::January2002],
            Era::Before2005 => [Self::Before2014, Self::January2002, Self::Last],
        };
        let misses = |numbering: &Self| {
            let moved = human.into_iter().flat_map(commands).filter(|&it| it as u16 >= FIRST_MOVED);
            moved.filter(|&command| !numbering.holds(command)).count()
        };
        candidates.into_iter().min_by_key(misses).unwrap_or_default()
    }

    /// Gives a table of this numbering the last one. Motions that the last client lacks are left out.
    pub(crate) fn update(self, table: &mut MotionTable) {
        let command = |command| self.translate(command, Self::Last);
        let key = |key: u32| Some(command(key >> 16)? << 16 | command(key & 0xFFFF)?);
        table.default_style = command(table.default_style).unwrap_or(table.default_style);
        rekey(&mut table.style_defaults, command);
        table.style_defaults.retain_mut(|(_, rest)| command(*rest).map(|it| *rest = it).is_some());
        rekey(&mut table.cycles, key);
        rekey(&mut table.modifiers, key);
        rekey(&mut table.links, key);
        table.links.iter_mut().for_each(|(_, targets)| rekey(targets, command));
    }
}

/// The commands that a table stores with their top bytes.
fn commands(table: &MotionTable) -> impl Iterator<Item = u32> {
    let defaults = table.style_defaults.iter().flat_map(|&(style, rest)| [style, rest]);
    let targets = table.links.iter().flat_map(|(_, targets)| targets).map(|&(to, _)| to);
    defaults.chain(targets).chain([table.default_style])
}

fn rekey<T>(entries: &mut Vec<(u32, T)>, new_key: impl Fn(u32) -> Option<u32>) {
    entries.retain_mut(|(key, _)| new_key(*key).map(|new| *key = new).is_some());
}

impl fmt::Display for MotionNumbering {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Last => "as in the last client",
            Self::Before2014 => "as before 2014",
            Self::January2002 => "as in January 2002",
        })
    }
}
