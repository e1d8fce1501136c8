use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use acmotion::{MotionTableId, Position, SetupId};

use crate::database::Source;

/// One thing that the content puts at one place.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Placement {
    /// The file that holds it.
    pub file: Arc<Path>,
    /// The line of its cell's id, or of the `UPDATE` that moved it, counted from 1.
    pub line: usize,
    /// A spawn, a portal's drop or an encounter.
    pub kind: PlacementKind,
    /// A spawn's id. `None` for the other kinds, and for a row that leaves it to the database.
    pub guid: Option<u32>,
    /// The weenie that is spawned, or the portal.
    pub wcid: u32,
    /// The weenie's name, if the weenie is in the files.
    pub name: Option<Arc<str>>,
    /// As written, and finite. The cell may be wrong or end in `0000`, and the rotation may have
    /// any length, zero too. An encounter stands on the terrain, and has a z of 0 here.
    pub position: Position,
    /// What stands there. `None` if the weenie is not in the files, has no Setup, or is one that
    /// players cannot see, such as a generator.
    pub body: Option<Figure>,
    /// Whether its weenie says that players cannot see it, so that no body is missing.
    pub is_unseen: bool,
    pub(crate) written: Written,
}

/// What it takes to correct a placement in its file.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Written {
    pub source: Source,
    /// Of the file's text.
    pub fingerprint: u64,
    /// The bytes of that text which hold the cell, x, y and z, if they give the place.
    pub spans: Option<[Range<u32>; 4]>,
    pub is_doubled: bool,
}

/// How a thing comes to be at its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PlacementKind {
    /// The server creates it there.
    Spawn,
    /// A portal or a gem sets a player down there.
    Drop,
    /// The server creates it on the terrain there, from a row of `encounter`.
    Encounter,
}

impl PlacementKind {
    /// `spawn`, `drop` or `encounter`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Spawn => "spawn",
            Self::Drop => "drop",
            Self::Encounter => "encounter",
        }
    }
}

/// The body that a weenie describes.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Figure {
    /// Data id 1.
    pub setup: SetupId,
    /// Data id 2.
    pub motion_table: Option<MotionTableId>,
    /// Float 39, or 1.
    pub scale: f32,
    /// Bool 14; failing that, flag 0x400 of int 93; failing that, true.
    pub gravity: bool,
    /// Whether others walk through it. Bool 13; failing that, flag 0x4 of int 93.
    pub ethereal: bool,
    /// Whether ACE puts it exactly where it is written, and makes no room for it: storage, corpses
    /// and link spots.
    pub stays_as_written: bool,
    /// From the weenie's type.
    pub class: Class,
}

impl Figure {
    /// What a portal sets down.
    pub const PLAYER: Self = Self {
        setup: SetupId::HUMAN,
        motion_table: Some(MotionTableId::HUMAN),
        scale: 1.0,
        gravity: true,
        ethereal: false,
        stays_as_written: false,
        class: Class::Creature,
    };
}

/// What a thing is to someone who walks into it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Class {
    /// It can be opened.
    Door,
    /// A monster, a person or a pet. It may have walked away.
    Creature,
    /// It sends them elsewhere.
    Portal,
    /// Anything else: a chest, a lifestone, a statue.
    Object,
}
