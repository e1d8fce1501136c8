//! The house, about its own middle. Its door faces south, and two flights of stairs, one above the
//! other, run along its north wall.

use super::textures::{PLANKS, PLASTER, STONE, TILES};
use crate::building::Building;
use crate::mesh::{Mesh, Paint, Point, Side};
use crate::model::Model;
use crate::room::{Leads, Room};
use crate::shapes::turned;

const TIMBER: Paint = Paint::Colour([88, 60, 40]);
const GLASS: Paint = Paint::Colour([136, 176, 208]);

/// The height of each floor.
const CELLAR: f32 = -3.2;
const GROUND: f32 = 0.1;
const UPPER: f32 = 3.4;
const HEADROOM: f32 = 3.0;
const DOOR_HEIGHT: f32 = 2.5;
/// Half the house's length and width, inside and outside.
const INNER: [f32; 2] = [6.0, 4.5];
const OUTER: [f32; 2] = [6.3, 4.8];
const EAVES: f32 = 6.7;
/// The stairs lie north of this y, and within this of x = 0.
const STAIRS_Y: f32 = 2.2;
const STAIRS_X: f32 = 3.5;

pub fn house() -> Building {
    let [x, y] = INNER;
    let storey = |floor| Room::cuboid([-x, -y, floor], [x, STAIRS_Y, floor + HEADROOM]);
    let landing = |side: f32, floor| {
        Room::cuboid([side * STAIRS_X, STAIRS_Y, floor], [side * x, y, floor + HEADROOM])
    };
    let doorway = |from: Point, [x, y]: [f32; 2], side| {
        let room = Room::cuboid(from, [x, y, from[2] + DOOR_HEIGHT]).painted(STONE, TIMBER, TIMBER);
        room.with_door(side, 2.0, DOOR_HEIGHT, Leads::Outside)
    };
    let lived_in = |room: Room| room.painted(PLANKS, PLASTER, PLANKS);
    let dug = |room: Room| room.painted(STONE, STONE, PLANKS);
    let rooms = [
        doorway([-1.0, -OUTER[1], GROUND], [1.0, -y], Side::South),
        lived_in(storey(GROUND))
            .with_trim(windows(INNER, GROUND))
            .with_static(table(), [3.6, -2.2, GROUND]),
        lived_in(landing(-1.0, GROUND)),
        lived_in(flight(GROUND, UPPER, PLANKS)),
        lived_in(landing(1.0, UPPER)),
        lived_in(storey(UPPER))
            .with_trim(windows(INNER, UPPER))
            .with_static(bed(), [-4.8, -3.0, UPPER]),
        doorway([x, -2.0, UPPER], [OUTER[0], 0.0], Side::East),
        lived_in(landing(1.0, GROUND)),
        dug(flight(CELLAR, GROUND, STONE)),
        dug(landing(-1.0, CELLAR)),
        dug(storey(CELLAR))
            .with_static(barrel(), [5.2, -3.7, CELLAR])
            .with_static(barrel(), [4.1, -3.8, CELLAR])
            .with_static(barrel(), [5.3, -2.6, CELLAR]),
    ];
    let walls =
        Mesh::cuboid([-OUTER[0], -OUTER[1], 0.0], [OUTER[0], OUTER[1], EAVES]).painted(PLASTER);
    let trim = windows(OUTER, GROUND).and(windows(OUTER, UPPER)).and(timbers());
    Building::new(rooms.map(Room::open))
        .with_shell(walls.and(roof()).and(balcony()))
        .with_trim(trim)
}

/// Bodies climb a ramp, as on the game's own stairs. The steps are only drawn.
fn flight(low: f32, high: f32, paint: Paint) -> Room {
    const STEPS: u8 = 18;
    let (south, north) = (STAIRS_Y, INNER[1]);
    let at = |step: u8| {
        let share = f32::from(step) / f32::from(STEPS);
        (STAIRS_X * (2.0 * share - 1.0), low + (high - low) * share)
    };
    let steps = (0..STEPS).fold(Mesh::default(), |steps, step| {
        let ((west, foot), (east, top)) = (at(step), at(step + 1));
        let tread = Mesh::new([[
            [west, south, top],
            [east, south, top],
            [east, north, top],
            [west, north, top],
        ]]);
        let riser =
            [[west, north, foot], [west, south, foot], [west, south, top], [west, north, top]];
        let end = [[west, south, foot], [east, south, top], [west, south, top]];
        steps.and(tread.painted(paint)).and(Mesh::new([&riser[..], &end]).painted(TIMBER))
    });
    Room::ramp([-STAIRS_X, south, low], [STAIRS_X, north, high], Side::East, HEADROOM)
        .with_trim(steps)
}

fn roof() -> Mesh {
    let ring = |x: f32, y: f32, z| vec![[-x, -y, z], [x, -y, z], [x, y, z], [-x, y, z]];
    let roof = Mesh::loft(&[ring(7.0, 5.5, EAVES), ring(3.5, 0.0, EAVES + 3.6)])
        .painted_by_slope(TILES, TILES, TIMBER);
    roof.and(Mesh::cuboid([-3.4, 0.8, EAVES + 1.0], [-2.4, 1.8, EAVES + 4.2]).painted(STONE))
}

/// It has rails at its sides and none toward the lake.
fn balcony() -> Mesh {
    let (wall, edge) = (OUTER[0], 9.3);
    let side = |y: f32| {
        let post = Mesh::cuboid([edge - 0.2, y, 0.0], [edge, y + 0.2, UPPER - 0.2]);
        post.and(Mesh::cuboid([wall, y, UPPER], [edge, y + 0.2, UPPER + 1.0])).painted(TIMBER)
    };
    Mesh::cuboid([wall, -3.0, UPPER - 0.2], [edge, 1.0, UPPER])
        .painted(PLANKS)
        .and(side(-3.0))
        .and(side(0.8))
}

/// Panes on the south and west walls of a storey, which are `x` and `y` from the middle.
fn windows([x, y]: [f32; 2], floor: f32) -> Mesh {
    let window = |centre: [f32; 2], across: usize| {
        let slab = |half_width: f32, half_height: f32, half_depth: f32| {
            let half = |axis| if axis == across { half_depth } else { half_width };
            let corner = |sign: f32| {
                [
                    centre[0] + sign * half(0),
                    centre[1] + sign * half(1),
                    floor + 1.6 + sign * half_height,
                ]
            };
            Mesh::cuboid(corner(-1.0), corner(1.0))
        };
        let pane = slab(0.6, 0.55, 0.04).painted(GLASS);
        slab(0.72, 0.67, 0.02)
            .and(slab(0.03, 0.55, 0.06))
            .and(slab(0.6, 0.03, 0.06))
            .painted(TIMBER)
            .and(pane)
    };
    window([-3.8, -y], 1).and(window([3.8, -y], 1)).and(window([-x, -1.0], 0))
}

/// Corner posts, and a beam between the storeys.
fn timbers() -> Mesh {
    let [x, y] = OUTER;
    let post = |east: f32, north: f32| {
        Mesh::cuboid(
            [east * (x - 0.25), north * (y - 0.25), 0.0],
            [east * (x + 0.05), north * (y + 0.05), EAVES],
        )
    };
    let beam = |from: [f32; 2], to: [f32; 2]| {
        Mesh::cuboid([from[0], from[1], UPPER - 0.35], [to[0], to[1], UPPER - 0.05])
    };
    let side = |sign: f32| {
        let beams = beam([-x, sign * y], [x, sign * (y + 0.04)])
            .and(beam([sign * x, -y], [sign * (x + 0.04), y]));
        beams.and(post(sign, -1.0)).and(post(sign, 1.0))
    };
    side(-1.0).and(side(1.0)).painted(TIMBER)
}

fn table() -> Model {
    let leg = |x: f32, y: f32| Mesh::cuboid([x - 0.05, y - 0.05, 0.0], [x + 0.05, y + 0.05, 0.87]);
    let legs = leg(-0.9, -0.45).and(leg(0.9, -0.45)).and(leg(0.9, 0.45)).and(leg(-0.9, 0.45));
    let top = Mesh::cuboid([-1.0, -0.55, 0.87], [1.0, 0.55, 0.95]);
    Model::decoration(top.and(legs).painted(TIMBER))
        .colliding_as(Mesh::cuboid([-1.0, -0.55, 0.0], [1.0, 0.55, 0.95]))
}

fn bed() -> Model {
    let frame = Mesh::cuboid([-0.8, -1.1, 0.0], [0.8, 1.1, 0.45]);
    let blanket =
        Mesh::cuboid([-0.83, -0.5, 0.25], [0.83, 1.13, 0.5]).painted(Paint::Colour([64, 104, 152]));
    let pillow =
        Mesh::cuboid([-0.5, -1.0, 0.45], [0.5, -0.6, 0.56]).painted(Paint::Colour([240, 240, 232]));
    Model::decoration(frame.clone().painted(TIMBER).and(blanket).and(pillow)).colliding_as(frame)
}

pub fn barrel() -> Model {
    Model::cylinder(0.45, 1.1).drawn_as(
        turned(10, &[[0.37, 0.0], [0.46, 0.35], [0.46, 0.75], [0.37, 1.1]]).painted(PLANKS),
    )
}
