//! The outdoors. Here x and y count from the south-west corner of the middle landblock.

use libm::{expf, sinf};

use super::gait::ease;
use super::textures::STONE;
use super::{house, scenery};
use crate::landblock::{BLOCK_SIZE, Landblock, at_corners};
use crate::mesh::Mesh;
use crate::terrain::Ground;

const MIDDLE: [i16; 2] = [0xA9, 0xB4];
const VALLEY_FLOOR: f32 = 50.0;
const LAKE_LEVEL: f32 = 49.5;
/// One road runs east at this y, and another runs north from it at this x.
const HIGH_ROAD: f32 = 48.0;
const NORTH_ROAD: f32 = 72.0;
/// Each hill's x, y, radius and height.
const HILLS: [[f32; 4]; 8] = [
    [-20.0, 150.0, 75.0, 30.0],
    [-60.0, -30.0, 90.0, 20.0],
    [120.0, -70.0, 70.0, 22.0],
    [170.0, 260.0, 85.0, 34.0],
    [340.0, 90.0, 80.0, 26.0],
    [-240.0, 330.0, 130.0, 52.0],
    [430.0, 420.0, 130.0, 58.0],
    [380.0, -230.0, 120.0, 40.0],
];

pub fn landblocks() -> Vec<Landblock> {
    let offsets = (-2..=2).flat_map(|east| (-2..=2).map(move |north| [east, north]));
    offsets
        .map(
            |offset| {
                if offset == [0, 0] { homestead(landblock(offset)) } else { landblock(offset) }
            },
        )
        .collect()
}

fn landblock([east, north]: [i16; 2]) -> Landblock {
    let id = u16::from_be_bytes([(MIDDLE[0] + east) as u8, (MIDDLE[1] + north) as u8]);
    let (west, south) = (f32::from(east) * BLOCK_SIZE, f32::from(north) * BLOCK_SIZE);
    let mut landblock = Landblock::shaped(id, |x, y| height(west + x, south + y));
    landblock.terrain = at_corners(|x, y| terrain_word(west + x, south + y));
    landblock
}

/// The house, the garden wall that leads to its door, and two oaks.
fn homestead(landblock: Landblock) -> Landblock {
    let z = VALLEY_FLOOR;
    landblock
        .with_building(house::house(), [108.0, 108.0, z])
        .with_solid(Mesh::cuboid([109.0, 78.0, z], [109.6, 99.5, z + 1.5]).painted(STONE))
        .with_static(scenery::oak(), [91.0, 100.0, z])
        .with_static(scenery::oak(), [117.0, 86.0, z])
}

/// Under 1 within the lake.
fn from_lake(x: f32, y: f32) -> f32 {
    let (east, north) = ((x - 184.0) / 52.0, (y - 116.0) / 46.0);
    (east * east + north * north).sqrt()
}

/// Metres from the level ground around the house.
fn from_yard(x: f32, y: f32) -> f32 {
    let (east, north) = (((x - 96.0).abs() - 24.0).max(0.0), ((y - 84.0).abs() - 36.0).max(0.0));
    (east * east + north * north).sqrt()
}

/// In half metres, so that the region's table holds them all.
fn height(x: f32, y: f32) -> f32 {
    if from_lake(x, y) < 1.0 {
        return LAKE_LEVEL;
    }
    let hill = |&[east, north, radius, height]: &[f32; 4]| {
        height * expf(-((x - east) * (x - east) + (y - north) * (y - north)) / (radius * radius))
    };
    let swell =
        5.0 + 3.0 * sinf(x / 47.0 + 1.0) * sinf(y / 39.0) + 2.0 * sinf((x + 2.0 * y) / 83.0);
    let from_valley = (from_yard(x, y) / 70.0).min(from_lake(x, y) - 1.1);
    let rise = (HILLS.iter().map(hill).sum::<f32>() + swell) * ease(from_valley.into()) as f32;
    VALLEY_FLOOR + (2.0 * rise).round() / 2.0
}

fn terrain_word(x: f32, y: f32) -> u16 {
    let is_wooded = sinf(x / 61.0 + 2.2) + sinf(y / 53.0 - 1.3) + 0.6 * sinf((x - y) / 37.0) > 0.1;
    match height(x, y) - VALLEY_FLOOR {
        _ if from_lake(x, y) < 1.0 => Ground::Water.word(),
        _ if y == HIGH_ROAD || (x == NORTH_ROAD && y > HIGH_ROAD) => Ground::Road.word(),
        _ if from_yard(x, y) == 0.0 => Ground::Grass.word(),
        _ if from_lake(x, y) < 1.3 => Ground::Sand.word(),
        52.0.. => Ground::Snow.word(),
        33.0.. => Ground::Rock.word() | scenery::HEIGHTS,
        _ if is_wooded => Ground::Forest.word() | scenery::WOODS,
        _ => Ground::Grass.word() | scenery::MEADOW,
    }
}
