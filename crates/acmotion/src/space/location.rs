use std::fmt;
use std::str::FromStr;

use super::{CellId, LandblockId, Position, Quat, Vec3, spelling};

/// Metres in one unit of the game's map.
pub(super) const MAP_UNIT: f64 = 240.0;
/// Metres from the world's south-west corner to the map's 0N 0E, which is 101.95 map units.
const MAP_CENTRE: f64 = 24_468.0;
/// The side of the whole map, in metres.
const MAP_SIDE: f32 = 255.0 * LandblockId::SIZE;

/// A place as people write it. Unlike a [`Position`], it may lack a height.
///
/// [`str::parse`] finds one of these spellings in a text, and ignores the words around it:
///
/// | Spelling | Example | Note |
/// | --- | --- | --- |
/// | `/loc`, `@teleloc`, logs | `0xA9B40019 [84 12 94] 1 0 0 0` | always hex; `0x`, brackets, commas and rotation are optional |
/// | `@telexyz` | `@telexyz 2847146009 84 12 94 0 0 0 1` | decimal cell; w comes last |
/// | `@gps` | `[Cell: 0xA9B4 \| Offset: 84, 12, 94 \| Facing: 0, 0, 0, 1]` | landblock only; w comes last |
/// | map | `42.1N 33.6E` | either order; no height |
/// | map with a height | `42.1N 33.6E 94.005`, `42.1N, 33.6E, 0.392Z` | metres, or with a `Z` UtilityBelt's units of 240 m |
/// | the command's JSON | `{"cell":"0xA9B40019","pos":[84,12,94]}` | or `east`, `north` and `z` |
/// | VLOC row | `Name,37,-114359889,97.1407,-63.9375` | class, signed decimal cell, east, north; no height |
///
/// Where the text gives no cell, or one that ends in `0000`, the cell is the outdoor one under the
/// point; for map coordinates with a height, [`World::locate`](crate::World::locate) then finds the
/// room. The rotation is normalised. The instance or variation that some servers append is passed
/// over. What a [`Position`] prints reads back to the same numbers.
///
/// ```
/// use acmotion::{CellId, Location};
///
/// let town: Location = "Meet me at 42.1N, 33.6E.".parse()?;
/// assert_eq!((town.cell(), town.z()), (CellId(0xA9B4_0019), None));
/// assert_eq!(town.at_height(94.0).to_string(), "0xA9B40019 [84 12 94] 1 0 0 0");
/// # Ok::<(), acmotion::LocationError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Location {
    cell: CellId,
    /// From the corner of the cell's landblock. Wide, to keep every digit of map coordinates.
    x: f64,
    y: f64,
    z: Option<f32>,
    rotation: Quat,
    /// Map coordinates with a height may mean a room, which only a world can tell.
    may_be_indoors: bool,
}

/// Why a text or some numbers are not a [`Location`].
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum LocationError {
    /// The text holds none of the spellings.
    #[error("no location found; write one like `0xA9B40019 [84 12 94]` or `42.1N 33.6E`")]
    NotFound,
    /// The text has over 4,096 bytes.
    #[error("the text is over the limit of {} bytes for a location", spelling::MOST_BYTES)]
    TooLong,
    /// The text holds more than one location.
    #[error("the text holds more than one location")]
    Several,
    /// What stands in the place of the cell's id is not one.
    #[error("{0:?} is not a cell id")]
    BadCell(String),
    /// The cell's low 16 bits are from 0x41 to 0xFF.
    #[error("{0} is not a cell: outdoor cells end in 0001 to 0040, and rooms start at 0100")]
    BadCellIndex(CellId),
    /// So many numbers follow the cell, where there must be three or seven.
    #[error("a cell takes 3 numbers (x y z), or 7 with a rotation, not {0}")]
    WrongCount(usize),
    /// This is not a finite 32-bit number.
    #[error("{0:?} is not a finite 32-bit number")]
    BadNumber(String),
    /// The rotation has no length.
    #[error("the rotation is zero; `1 0 0 0` faces north")]
    ZeroRotation,
    /// The place is outside the 255 × 255 landblocks.
    #[error("the place is off the map, which runs from 101.95S 101.95W to 102.05N 102.05E")]
    OffTheMap,
    /// Map coordinates lack a north or south, or an east or west.
    #[error("map coordinates take one N or S and one E or W, as in `42.1N 33.6E`")]
    Hemispheres,
    /// A map coordinate has a sign as well as its letter.
    #[error("map coordinates take no sign: write S or W instead")]
    Signed,
    /// A map coordinate such as `42,1N` could be one number or two.
    #[error("map coordinates take a decimal point, not a comma")]
    DecimalComma,
    /// A [`Position`] was asked for, and the text gives no height.
    #[error("the location has no height; write one like `0xA9B40019 [84 12 94]`")]
    NoHeight,
}

impl Location {
    /// Reads what a user typed: the name of one of `places`, in any letter case, or else any
    /// spelling. Each place is a name and a spelling, as in `acmotion_build::demo::PLACES`.
    pub fn parse_with(text: &str, places: &[(&str, &str)]) -> Result<Self, LocationError> {
        let named = places.iter().find(|(name, _)| name.eq_ignore_ascii_case(text.trim()));
        spelling::find(named.map_or(text, |&(_, spelling)| spelling))
    }

    /// Map coordinates as they are typed, where a height may pick a storey or a dungeon.
    pub(super) fn typed_map(east: f64, north: f64, z: Option<f32>) -> Result<Self, LocationError> {
        Ok(Self { may_be_indoors: z.is_some(), ..Self::from_map(east, north, z)? })
    }

    pub(crate) fn may_be_indoors(&self) -> bool {
        self.may_be_indoors
    }

    /// Checks a cell, a point in metres from the south-west corner of its landblock, and a
    /// rotation, as if they had been read from a `/loc` line.
    pub fn new(cell: CellId, origin: Vec3, rotation: Quat) -> Result<Self, LocationError> {
        let z = Some(finite(origin.z)?);
        Self::checked(cell, finite(origin.x)?.into(), finite(origin.y)?.into(), z, unit(rotation)?)
    }

    /// The outdoor place at map coordinates, where west and south are negative. `z` is in metres.
    pub fn from_map(east: f64, north: f64, z: Option<f32>) -> Result<Self, LocationError> {
        Self::from_map_in(CellId(0), east, north, z)
    }

    /// As [`from_map`](Self::from_map), for a place whose cell is known. A dungeon's rooms can lie
    /// beyond their landblock, so the coordinates alone do not give it.
    pub fn from_map_in(
        cell: CellId,
        east: f64,
        north: f64,
        z: Option<f32>,
    ) -> Result<Self, LocationError> {
        // Rounded to a micrometre, so that 42.05N is on its cell's border and not just short of it.
        let metres = |units: f64, block: u8| {
            finite(units as f32)?;
            Ok(libm::round((units * MAP_UNIT + MAP_CENTRE - corner(block)) * 1e6) / 1e6)
        };
        let block = cell.landblock();
        let (x, y) = (metres(east, block.x())?, metres(north, block.y())?);
        Self::checked(cell, x, y, z.map(finite).transpose()?, Quat::IDENTITY)
    }

    fn checked(
        cell: CellId,
        x: f64,
        y: f64,
        z: Option<f32>,
        rotation: Quat,
    ) -> Result<Self, LocationError> {
        let written = Self { cell, x, y, z, rotation, may_be_indoors: false };
        let block = cell.landblock();
        if block.neighbour(0, 0).is_none() {
            return Err(LocationError::OffTheMap);
        }
        let checked = match cell.index() {
            0 => written.outdoors(),
            1..=0x40 => written.outdoors().and(Some(written)),
            0x41..=0xFF => return Err(LocationError::BadCellIndex(cell)),
            // Dungeons at the edge of the map reach beyond it.
            _ => (x.abs().max(y.abs()) < f64::from(MAP_SIDE)).then_some(written),
        };
        checked.ok_or(LocationError::OffTheMap)
    }

    /// The same point, in the outdoor cell under it.
    fn outdoors(self) -> Option<Self> {
        let from = self.cell.landblock();
        let under =
            |metres: f64| libm::floor(metres / f64::from(CellId::SIZE)) as f32 * CellId::SIZE;
        let near = from.outdoor_cell(under(self.x), under(self.y))?.landblock();
        let shift = from.offset_to(near);
        let (x, y) = (self.x - f64::from(shift.x), self.y - f64::from(shift.y));
        // Narrowing to 32 bits can carry the point onto the next border.
        let cell = near.outdoor_cell(x as f32, y as f32)?;
        let shift = near.offset_to(cell.landblock());
        let rebase = |metres: f64, by: f32| (metres - f64::from(by)).max(0.0);
        Some(Self { cell, x: rebase(x, shift.x), y: rebase(y, shift.y), ..self })
    }

    /// The cell as written, or the outdoor cell under the point if none was.
    pub fn cell(&self) -> CellId {
        self.cell
    }

    /// Metres east of the south-west corner of the cell's landblock.
    pub fn x(&self) -> f32 {
        self.x as f32
    }

    /// Metres north of the south-west corner of the cell's landblock.
    pub fn y(&self) -> f32 {
        self.y as f32
    }

    /// The height in metres, if one was given.
    pub fn z(&self) -> Option<f32> {
        self.z
    }

    /// The rotation, of length 1. It faces north if none was given.
    pub fn rotation(&self) -> Quat {
        self.rotation
    }

    /// The map coordinate, in units of 240 m: 33.6 for `33.6E`, and negative in the west.
    pub fn east(&self) -> f64 {
        (corner(self.cell.landblock().x()) + self.x - MAP_CENTRE) / MAP_UNIT
    }

    /// The map coordinate, in units of 240 m: 42.1 for `42.1N`, and negative in the south.
    pub fn north(&self) -> f64 {
        (corner(self.cell.landblock().y()) + self.y - MAP_CENTRE) / MAP_UNIT
    }

    /// The position, if a height was given.
    pub fn position(&self) -> Option<Position> {
        self.z.map(|z| self.at_height(z))
    }

    /// The position at a height of `z` metres, whatever height was given.
    pub fn at_height(&self, z: f32) -> Position {
        let origin = Vec3::new(self.x(), self.y(), z);
        Position { cell: self.cell, origin, rotation: self.rotation }
    }
}

/// Metres from the world's edge to a landblock's column or row.
fn corner(block: u8) -> f64 {
    f64::from(block) * f64::from(LandblockId::SIZE)
}

fn finite(number: f32) -> Result<f32, LocationError> {
    if number.is_finite() { Ok(number) } else { Err(LocationError::BadNumber(number.to_string())) }
}

/// Normalises a rotation. One that is already as near as rounding allows keeps its bits.
fn unit(rotation: Quat) -> Result<Quat, LocationError> {
    let parts = <[f32; 4]>::from(rotation);
    let mut squares = 0.0;
    for part in parts {
        squares += f64::from(finite(part)?) * f64::from(part);
    }
    if squares == 0.0 {
        return Err(LocationError::ZeroRotation);
    }
    if (squares - 1.0).abs() < 1e-6 {
        return Ok(rotation);
    }
    Ok(parts.map(|part| (f64::from(part) / squares.sqrt()) as f32).into())
}

impl From<Position> for Location {
    fn from(Position { cell, origin, rotation }: Position) -> Self {
        let (x, y) = (origin.x.into(), origin.y.into());
        Self { cell, x, y, z: Some(origin.z), rotation, may_be_indoors: false }
    }
}

impl FromStr for Location {
    type Err = LocationError;

    fn from_str(text: &str) -> Result<Self, LocationError> {
        spelling::find(text)
    }
}

impl FromStr for Position {
    type Err = LocationError;

    /// Reads any spelling of a [`Location`] that has a height.
    fn from_str(text: &str) -> Result<Self, LocationError> {
        spelling::find(text)?.position().ok_or(LocationError::NoHeight)
    }
}

impl fmt::Display for Location {
    /// Prints as `/loc` does. One that was read from map coordinates, or has no height, prints as
    /// those, to a quarter of a millimetre. They cannot name a room, so one in a room prints as a
    /// VLOC row.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(position) = self.position().filter(|_| !self.may_be_indoors) {
            return position.fmt(f);
        }
        let (north, east) = (self.north(), self.east());
        let rounded = |units: f64| libm::round(units * 1e6) / 1e6;
        if self.cell.is_indoors() {
            let cell = self.cell.0.cast_signed();
            return write!(f, "Room,0,{cell:05},{},{}", rounded(east), rounded(north));
        }
        // Rounding must not carry a point over the map's north or east edge.
        let size = |units: f64| rounded(units).min(102.049_999).abs();
        size(north).fmt(f)?;
        f.write_str(if north < 0.0 { "S " } else { "N " })?;
        size(east).fmt(f)?;
        f.write_str(if east < 0.0 { "W" } else { "E" })?;
        self.z.map_or(Ok(()), |z| write!(f, " {z} m"))
    }
}
