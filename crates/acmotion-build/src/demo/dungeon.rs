//! The dungeon. Like the game's own it lies south of its landblock, under ground of height 0.

use super::house::barrel;
use super::textures::{FLAME, STONE};
use crate::landblock::Landblock;
use crate::mesh::{Mesh, Paint, Side};
use crate::model::Model;
use crate::room::Room;
use crate::shapes::{egg, turned};

const FLAGSTONES: Paint = Paint::Colour([120, 112, 104]);
const VAULT: Paint = Paint::Colour([80, 76, 76]);
const MARBLE: Paint = Paint::Colour([200, 196, 184]);

const FIRE: [u8; 3] = [255, 176, 96];
const GHOSTLY: [u8; 3] = [110, 220, 190];

/// Where each room's lamps hang from its ceiling, and their colours.
const LAMPS: [&[([f32; 3], [u8; 3])]; 11] = [
    &[([13.0, -7.0, 4.0], FIRE)],
    &[([22.0, -9.0, 3.0], FIRE)],
    &[],
    &[([44.0, -10.0, 2.0], FIRE), ([52.0, -10.0, 2.0], FIRE)],
    &[],
    &[([45.0, -32.0, -5.0], FIRE)],
    &[([32.0, -45.0, -5.0], FIRE)],
    &[([11.0, -27.0, 3.0], FIRE)],
    &[],
    &[([49.0, -36.0, -5.0], FIRE)],
    &[([7.0, -46.0, -3.5], GHOSTLY), ([16.0, -46.0, -3.5], GHOSTLY)],
];

pub fn landblock() -> Landblock {
    let pillars = [[40.0, -6.0], [48.0, -6.0], [40.0, -14.0], [48.0, -14.0]];
    let hall = Room::cuboid([36.0, -18.0, -4.0], [54.0, -2.0, 2.0]).with_solid(
        Mesh::stairs([50.0, -13.0, -4.0], [54.0, -7.0, -3.4], Side::East, 2).painted(MARBLE),
    );
    let tomb = Mesh::cuboid([-1.2, -0.6, 0.0], [1.2, 0.6, 1.0]).painted(MARBLE);
    let rooms = [
        Room::cuboid([5.0, -15.0, 0.0], [15.0, -5.0, 4.0]).with_static(barrel(), [6.0, -6.0, 0.0]),
        Room::cuboid([15.0, -11.5, 0.0], [24.0, -8.5, 3.0]),
        Room::ramp([24.0, -11.5, -4.0], [36.0, -8.5, 0.0], Side::West, 3.0),
        pillars.into_iter().fold(hall, |hall, [x, y]| hall.with_static(pillar(), [x, y, -4.0])),
        Room::ramp([42.5, -30.0, -8.0], [45.5, -18.0, -4.0], Side::North, 3.0),
        Room::cuboid([42.5, -45.5, -8.0], [45.5, -30.0, -5.0]),
        Room::cuboid([20.0, -45.5, -8.0], [42.5, -42.5, -5.0]),
        // A short cut from the first room ends at a shaft that drops into the crypt.
        Room::cuboid([8.5, -36.0, 0.0], [11.5, -15.0, 3.0]),
        Room::cuboid([8.5, -39.0, -3.5], [11.5, -36.0, 3.0]),
        Room::cuboid([45.5, -38.0, -8.0], [51.0, -33.0, -5.0])
            .with_static(barrel(), [50.0, -34.0, -8.0]),
        Room::cuboid([4.0, -50.0, -8.0], [20.0, -34.0, -3.5])
            .with_static(tomb.clone(), [7.0, -47.5, -8.0])
            .with_static(tomb, [14.0, -47.5, -8.0]),
    ];
    let rooms = rooms.into_iter().zip(LAMPS).map(|(room, lamps)| {
        let lit = lamps.iter().fold(room, |room, &(at, colour)| room.with_static(lamp(colour), at));
        lit.painted(FLAGSTONES, STONE, VAULT).open()
    });
    Landblock::flat(0x01D9, 0.0).with_rooms(rooms)
}

fn pillar() -> Model {
    let outline = [[0.8, 0.0], [0.8, 0.3], [0.6, 0.5], [0.55, 5.5], [0.85, 6.0]];
    Model::cylinder(0.7, 6.0).drawn_as(turned(10, &outline).painted(MARBLE))
}

/// It hangs from its origin, and stops nothing.
fn lamp(colour: [u8; 3]) -> Model {
    let shade = turned(6, &[[0.2, -0.5], [0.02, -0.35], [0.02, 0.0]]).painted(VAULT);
    let flame = egg([0.0, 0.0, -0.58], [0.12, 0.12, 0.16], 6).painted(FLAME);
    Model::decoration(shade.and(flame)).with_light([0.0, 0.0, -0.8], colour, 9.0)
}
