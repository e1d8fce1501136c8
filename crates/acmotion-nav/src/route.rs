//! Routes as bots keep them.

use acmotion::{CellId, LandblockId, Location, Position, Vec3};

/// Metres in one unit of the game's map.
pub(crate) const MAP_UNIT: f64 = 240.0;
/// Metres from the world's south-west corner to the map's 0N 0E.
const MAP_CENTRE: f64 = 24_468.0;

/// Places to go to and things to do, in order.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Route {
    /// Its name within a meta or an `.af` file. A `.nav` file has none.
    pub name: Option<String>,
    /// What the bot does at the end.
    pub mode: Mode,
    /// Messages and the command count these from 1.
    pub nodes: Vec<Node>,
}

/// How a [`Route`] is followed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mode {
    /// From the last node on to the first.
    Circular,
    /// Back and forth.
    Linear,
    /// Behind someone. Its one node is an [`Action::Follow`].
    Follow,
    /// To the last node, and no further.
    Once,
}

/// One step of a [`Route`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Node {
    /// Where the player stood when it was recorded. A bot goes there only for a point or a
    /// checkpoint.
    pub at: MapPoint,
    /// What the bot does.
    pub action: Action,
}

/// What a bot does at a [`Node`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Action {
    /// Goes there.
    Point,
    /// Goes there, and waits until the server agrees.
    Checkpoint,
    /// Uses the portal with this object id.
    Portal(u32),
    /// Casts the spell with this id or name, which is kept as written.
    Recall(String),
    /// Waits so many milliseconds.
    Pause(f64),
    /// Types this into the chat box.
    Chat(String),
    /// Opens a vendor's window.
    Vendor(Known),
    /// Uses a portal or another object.
    Use(Sought),
    /// Talks to someone.
    Talk(Sought),
    /// Turns and jumps. [`Action::jump`] gives its direction and its true charge.
    Jump {
        /// Degrees clockwise from north.
        heading: f64,
        /// Whether the shift key is held, so that it jumps at a walk.
        shift: bool,
        /// How long the jump key is held, in milliseconds, as the file has it: VTank keeps the
        /// direction in the fifth decimal.
        ms: f64,
    },
    /// Follows someone.
    Follow(Known),
}

/// An object that a bot knows by its id.
#[derive(Clone, Debug, PartialEq)]
pub struct Known {
    /// Its object id.
    pub id: u32,
    /// Its name.
    pub name: String,
}

/// An object that a bot looks for near a place.
#[derive(Clone, Debug, PartialEq)]
pub struct Sought {
    /// Where it is.
    pub at: MapPoint,
    /// Decal's object class, such as 14 for a portal.
    pub class: i32,
    /// Its name.
    pub name: String,
}

/// A place as route files hold it: without a cell, and all in map units of 240 m.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct MapPoint {
    /// Negative in the west.
    pub east: f64,
    /// Negative in the south.
    pub north: f64,
    /// [`Self::z`] gives it in metres.
    pub height: f64,
}

impl Route {
    /// A route without a name.
    pub fn new(mode: Mode, nodes: impl IntoIterator<Item = Node>) -> Self {
        Self { name: None, mode, nodes: nodes.into_iter().collect() }
    }

    /// A route that goes once through `positions`.
    pub fn through(positions: &[Position]) -> Self {
        Self::new(Mode::Once, positions.iter().map(|&at| Node::new(at.into(), Action::Point)))
    }
}

impl Mode {
    pub(crate) const ALL: [Self; 4] = [Self::Circular, Self::Linear, Self::Follow, Self::Once];

    /// `circular`, `linear`, `follow` or `once`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Circular => "circular",
            Self::Linear => "linear",
            Self::Follow => "follow",
            Self::Once => "once",
        }
    }
}

impl Node {
    /// A node that was recorded `at` a place.
    pub fn new(at: MapPoint, action: Action) -> Self {
        Self { at, action }
    }

    /// The place that it is about: the object's if it seeks one, and none if it follows someone.
    pub fn place(&self) -> Option<MapPoint> {
        match &self.action {
            Action::Use(object) | Action::Talk(object) => Some(object.at),
            Action::Follow(_) => None,
            _ => Some(self.at),
        }
    }

    pub(crate) fn is_point(&self) -> bool {
        matches!(self.action, Action::Point | Action::Checkpoint)
    }
}

impl Action {
    /// Its kind in one lower-case word, such as `point`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Point => "point",
            Self::Checkpoint => "checkpoint",
            Self::Portal(_) => "portal",
            Self::Recall(_) => "recall",
            Self::Pause(_) => "pause",
            Self::Chat(_) => "chat",
            Self::Vendor(_) => "vendor",
            Self::Use(_) => "use",
            Self::Talk(_) => "talk",
            Self::Jump { .. } => "jump",
            Self::Follow(_) => "follow",
        }
    }

    /// Its spell, its chat line or its object's name.
    pub fn text(&self) -> Option<&str> {
        match self {
            Self::Recall(text) | Self::Chat(text) => Some(text),
            Self::Vendor(object) | Self::Follow(object) => Some(&object.name),
            Self::Use(object) | Self::Talk(object) => Some(&object.name),
            _ => None,
        }
    }
}

impl MapPoint {
    /// The height in metres.
    pub fn z(&self) -> f64 {
        self.height * MAP_UNIT
    }

    /// The place as if it were outdoors, in the nearest cell of the map.
    /// [`Navigator::locate`](crate::Navigator::locate) finds rooms too.
    pub fn outdoors(&self) -> Position {
        let [column, row] = [self.east, self.north].map(|units| {
            ((units * MAP_UNIT + MAP_CENTRE) / f64::from(CellId::SIZE)).clamp(0.0, 2039.0) as u16
        });
        let landblock = LandblockId::new((column / 8) as u8, (row / 8) as u8);
        Position::new(landblock.cell(column % 8 * 8 + row % 8 + 1), self.origin_in(landblock))
    }

    /// Metres from the south-west corner of `landblock`.
    pub(crate) fn origin_in(&self, landblock: LandblockId) -> Vec3 {
        let metres = |units: f64, line: u8| {
            (units * MAP_UNIT + MAP_CENTRE - f64::from(line) * f64::from(LandblockId::SIZE)) as f32
        };
        let (x, y) = (metres(self.east, landblock.x()), metres(self.north, landblock.y()));
        Vec3::new(x, y, self.z() as f32)
    }
}

impl From<Position> for MapPoint {
    fn from(position: Position) -> Self {
        let location = Location::from(position);
        let height = f64::from(position.origin.z) / MAP_UNIT;
        Self { east: location.east(), north: location.north(), height }
    }
}
