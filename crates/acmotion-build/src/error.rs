//! What can be wrong with a world, and the limits.

/// The largest coordinate, size or height, in metres.
pub(crate) const MAX_COORDINATE: f32 = 10_000.0;
/// The most points in one polygon. The game's own have at most 12.
pub(crate) const MAX_POLYGON_POINTS: usize = 64;
/// The most polygons in one room or one model.
pub(crate) const MAX_POLYGONS: usize = 4096;

/// The result of building.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a world cannot be built.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Something given is unusable.
    #[error("{place}: {flaw}")]
    #[non_exhaustive]
    Invalid {
        /// Where, such as `landblock 0xA9B4, room 2, polygon 5`. Counts start at 0.
        place: String,
        /// What is wrong there.
        flaw: Flaw,
    },
    /// A file cannot be made.
    #[error("cannot write {path}: {cause}")]
    #[non_exhaustive]
    Io {
        /// The file or its folder.
        path: String,
        /// What the system said.
        cause: String,
    },
    /// A record cannot be encoded or written.
    #[error(transparent)]
    Dat(#[from] acmotion_dat::Error),
}

/// What is wrong with one thing given.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Flaw {
    /// A number is not finite, or is beyond ±10,000.
    #[error("{0} is not a number within ±{MAX_COORDINATE}")]
    OutOfRange(f32),
    /// A radius or a height is zero or less.
    #[error("a size must be above 0, not {0}")]
    NotPositive(f32),
    /// A polygon has this many points: under 3, or over 64.
    #[error("a polygon needs 3 to {MAX_POLYGON_POINTS} points, not {0}")]
    PointCount(usize),
    /// A polygon's points lie on one line.
    #[error("the polygon has no area")]
    NoArea,
    /// A polygon's points are over a millimetre from one plane.
    #[error("the polygon is not flat; cut it into triangles")]
    NotFlat,
    /// A polygon has a dent, or crosses itself.
    #[error("the polygon is not convex; cut it into convex pieces")]
    NotConvex,
    /// A room's polygons and portals all lie in one plane.
    #[error("the room encloses no space; give it walls or a portal above its floor")]
    NoVolume,
    /// A room's polygons face away from its middle.
    #[error("the room's polygons face out; list their points anticlockwise as seen from inside")]
    InsideOut,
    /// A portal has parts of its room on both sides.
    #[error("the portal is not on the room's boundary; rooms must be convex at their portals")]
    PortalInsideRoom,
    /// A portal leads to this room, which is its own or does not exist.
    #[error("there is no other room {0} to lead to")]
    NoSuchRoom(usize),
    /// A portal leads to this room, which does not adjoin it.
    #[error("room {0} does not adjoin it")]
    RoomsApart(usize),
    /// A room that belongs to no building has a door to the outdoors.
    #[error("only the rooms of a building can lead outside")]
    DoorWithoutBuilding,
    /// A room has no portal. The game finds no point in such a room.
    #[error("a room needs at least one portal, or no body can be in it")]
    NoPortal,
    /// An object or a building stands outside its landblock.
    #[error("x and y must be at least 0 and under 192")]
    OutsideLandblock,
    /// None of a building's doors is in the outdoor cell of its origin, where alone the game looks
    /// for them.
    #[error("nobody could enter it: a door must be in the 24 m outdoor cell that holds its origin")]
    BuildingLeavesCell,
    /// Two buildings stand in one outdoor cell.
    #[error("its outdoor cell already holds a building")]
    CellTaken,
    /// A landblock's column or row is 255.
    #[error("a landblock's column and row are at most 0xFE")]
    OffTheMap,
    /// The same landblock is given twice.
    #[error("it is given twice")]
    Repeated,
    /// A count is over its limit.
    #[error("more than {limit} {what}")]
    #[non_exhaustive]
    TooMany {
        /// What was counted.
        what: &'static str,
        /// The most that is allowed.
        limit: usize,
    },
}

impl Flaw {
    pub(crate) fn at(self, place: impl ToString) -> Error {
        Error::Invalid { place: place.to_string(), flaw: self }
    }
}

impl Error {
    /// Names the thing that holds the place of this error.
    pub(crate) fn within(self, outer: impl std::fmt::Display) -> Self {
        match self {
            Self::Invalid { place, flaw } => flaw.at(format_args!("{outer}, {place}")),
            other => other,
        }
    }
}

/// Refuses a count over its limit.
pub(crate) fn check_count(count: usize, limit: usize, what: &'static str) -> Result<()> {
    if count > limit { Err(Flaw::TooMany { what, limit }.at(what)) } else { Ok(()) }
}
