//! Agreement with the retail client, to 0.1 mm.
//!
//! The runs and the single updates are figures from the recordings in dereth-network/dereth (MIT
//! licence). The flights are positions that the client reported in captures of January 2017.

#![allow(clippy::excessive_precision, clippy::unreadable_literal, reason = "figures as recorded")]

use acmotion::{BodyDef, BodyId, CellId, LandblockId, Position, Quat, Vec3, World};
use acmotion_build::Landblock;

use crate::ground::{DT, assert_near, at, human, on_plain, plain, world_of};

/// The metres that one frame of the human's run covers.
const FRAME: f32 = 0.133333;

/// The start, the w and z of the rotation, the frames that were run, and the reported cell and end.
type Run = ([f32; 3], (f32, f32), u32, u16, [f32; 3]);

#[rustfmt::skip]
const RUNS: [Run; 14] = [
    ([53.737965, 163.02365, 94.48316], (-0.72042185, -0.69353616), 45, 0x0F, [47.742348, 163.25162, 94.005005]),
    ([47.8968, 163.2487, 94.005005], (-0.72042185, -0.69353616), 43, 0x0F, [42.167656, 163.46654, 94.005005]),
    ([36.721313, 163.67757, 94.005005], (-0.72042185, -0.69353616), 44, 0x0F, [30.858927, 163.90047, 94.005005]),
    ([29.345057, 164.1527, 94.005005], (-0.8460921, 0.5330367), 44, 0x0F, [34.636757, 166.68561, 94.005005]),
    ([34.636757, 166.68561, 94.005005], (-0.8460921, 0.5330367), 23, 0x10, [37.402874, 168.00963, 94.003395]),
    ([37.402874, 168.00963, 94.003395], (-0.8460921, 0.5330367), 6, 0x10, [38.12447, 168.35503, 93.94583]),
    ([38.881466, 168.60408, 93.90432], (-0.7541278, 0.65672773), 29, 0x10, [42.711456, 169.13553, 93.81574]),
    ([48.11732, 166.07826, 94.01478], (-0.6569943, 0.7538955), 44, 0x17, [53.88873, 165.27618, 94.49573]),
    ([53.88873, 165.27618, 94.49573], (-0.6569943, 0.7538955), 43, 0x17, [59.52897, 164.49232, 94.965744]),
    ([59.52897, 164.49232, 94.965744], (-0.6569943, 0.7538955), 44, 0x17, [65.30039, 163.69025, 95.44669]),
    ([65.30039, 163.69025, 95.44669], (-0.6569943, 0.7538955), 16, 0x17, [67.39911, 163.39857, 95.62164]),
    ([67.39911, 163.39857, 95.62164], (-0.6569943, 0.7538955), 36, 0x1F, [72.01749, 162.81044, 96.440384]),
    ([72.01749, 162.81044, 96.440384], (-0.6569943, 0.7538955), 20, 0x1F, [74.58325, 162.4837, 96.89524]),
    ([75.74031, 164.31293, 96.93565], (-0.72974503, -0.68371934), 30, 0x17, [71.74884, 164.57309, 96.248726]),
];

fn sweep_ahead(world: &mut World, id: BodyId, metres: f32) -> Position {
    let mut body = world.body_mut(id).unwrap();
    assert!(body.sweep(body.position().rotation * Vec3::Y * metres).unwrap());
    body.position()
}

/// Exactly where retail was, which a placement could change by its rounding.
fn stand(world: &mut World, position: Position) -> BodyId {
    world.spawn(BodyDef::human().at(position.into()).fixed()).unwrap()
}

/// A landblock in which one cell has these heights at its corners: SW, SE, NW and NE.
fn one_slope(cell: CellId, [sw, se, nw, _]: [f32; 4]) -> World {
    let index = cell.index() - 1;
    let (west, south) = (f32::from(index / 8) * 24.0, f32::from(index % 8) * 24.0);
    let height =
        |x: f32, y: f32| sw + (se - sw) * (x - west) / 24.0 + (nw - sw) * (y - south) / 24.0;
    world_of(&[Landblock::shaped(cell.landblock().0, height)])
}

#[test]
fn runs_over_real_terrain_end_where_retail_reported() {
    const HILLSIDE: LandblockId = LandblockId(0xA9B3);
    let empty = world_of(&[Landblock::shaped(HILLSIDE.0, |x, y| match (x as u32, y as u32) {
        (24 | 48, 192) => 90.0,
        (72, 144) => 98.0,
        (72, 168) => 96.0,
        (96, 168) => 100.0,
        _ => 94.0,
    })]);
    for (from, (w, z), frames, cell, to) in RUNS {
        let start = Position {
            cell: HILLSIDE.outdoor_cell(from[0], from[1]).unwrap(),
            origin: from.into(),
            rotation: Quat::new(w, 0.0, 0.0, z),
        };
        // Retail ran about 44 frames in 30 updates a second. How they fell is not known.
        let mut world = empty.clone();
        let runner = stand(&mut world, start);
        let pairs = [1.0, 2.0].into_iter().cycle().take(2 * (frames as usize / 3));
        let updates = pairs.chain(std::iter::repeat_n(1.0, frames as usize % 3));
        let end = updates.fold(start, |_, count| sweep_ahead(&mut world, runner, FRAME * count));
        assert_eq!(end.cell, HILLSIDE.cell(cell));
        assert_near(end.origin, to);
    }
}

#[test]
fn each_update_up_a_48_degree_slope_is_retails() {
    let first: &[_] = &[
        (0.088028096, [3.038356, 176.00887, 121.298775]),
        (0.1655699, [3.1104996, 176.02553, 121.381096]),
        (0.1630003, [3.1815238, 176.04193, 121.462135]),
        (0.0859532, [3.2189765, 176.05058, 121.504875]),
        (0.1758645, [3.2956054, 176.06828, 121.592316]),
        (0.2212653, [3.3920174, 176.09056, 121.70233]),
    ];
    let second: &[_] = &[
        (0.399999, [8.272134, 177.21838, 127.27108]),
        (0.266666, [8.388327, 177.24524, 127.40367]),
        (0.266666, [8.504519, 177.2721, 127.53626]),
    ];
    for (start, updates) in [("3 176 121.255005", first), ("8.097842 177.17812 127.0722", second)] {
        let start = at(&format!("0xBF1A0008 [{start}] 0.78261214 0 0 -0.62250966"));
        let mut world = one_slope(start.cell, [116.0, 142.0, 122.0, 148.0]);
        let climber = stand(&mut world, start);
        for &(ahead, after) in updates {
            assert_near(sweep_ahead(&mut world, climber, ahead).origin, after);
        }
    }
}

/// The seconds of an update, and the position and the velocity after it.
type Update = (f32, [f32; 3], [f32; 3]);

const FLIGHT: [Update; 10] = [
    (0.06666666, [89.769554, 14.24956, 59.95598], [0.0, 4.323349, 1.9658269]),
    (0.06666666, [89.769554, 14.537784, 60.065254], [0.0, 4.323349, 1.3124936]),
    (0.06666666, [89.769554, 14.826007, 60.130978], [0.0, 4.323349, 0.65916026]),
    (0.03333336, [89.769554, 14.9701185, 60.147507], [0.0, 4.323349, 0.3324933]),
    (0.06666666, [89.769554, 15.258342, 60.147896], [0.0, 4.323349, -0.32084]),
    (0.06666666, [89.769554, 15.546565, 60.10473], [0.0, 4.323349, -0.9741733]),
    (0.06666666, [89.769554, 15.834788, 60.018005], [0.0, 4.323349, -1.6275066]),
    (0.06666666, [89.769554, 16.12301, 59.887726], [0.0, 4.323349, -2.28084]),
    (0.06666666, [89.769554, 16.411234, 59.713894], [0.0, 4.323349, -2.934173]),
    (0.06666666, [89.769554, 16.699457, 59.57497], [-0.54581296, 4.5962553, -0.31262875]),
];

const SLEDDING: [Update; 4] = [
    (0.06666666, [89.7319, 17.00225, 59.54346], [-0.5121461, 4.5155826, -1.1149895]),
    (0.03333336, [89.7106, 17.153835, 59.52728], [-0.6128059, 4.5343475, -0.8066635]),
    (0.06666666, [89.66338, 17.455143, 59.4943], [-0.6555977, 4.493313, -1.1370423]),
    (0.06666666, [89.6099, 17.755486, 59.460358], [-0.749598, 4.4788046, -1.1515]),
];

fn fly_down_the_slope(is_sledding: bool, updates: &[Update]) -> Position {
    let start = at("0x7DF50019 [89.769554 13.961337 59.803146]");
    let mut world = one_slope(start.cell, [58.0, 62.0, 56.0, 60.0]);
    let id = world.spawn(BodyDef::human().at(start.into()).fixed().sledding(is_sledding)).unwrap();
    world.body_mut(id).unwrap().launch(Vec3::new(0.0, 4.323349, 2.6191602)).unwrap();
    for &(dt, origin, velocity) in updates {
        world.tick(dt).unwrap();
        assert_near(world.body(id).unwrap().position().origin, origin);
        assert_near(world.body(id).unwrap().velocity(), velocity);
    }
    world.body(id).unwrap().position()
}

#[test]
fn each_update_of_a_flight_and_its_landing_is_retails() {
    fly_down_the_slope(false, &FLIGHT);
}

#[test]
fn each_update_of_a_sled_is_retails() {
    let end = fly_down_the_slope(true, &[&FLIGHT[..], &SLEDDING].concat());
    let level = Vec3::from(SLEDDING[3].2).with_z(0.0);
    assert!((end.heading() - level.heading()).abs() < 1.0, "it faces {}", end.heading());
    assert_eq!((end.rotation * Vec3::Y).z, 0.0);
}

#[test]
fn a_jump_passes_through_the_points_that_retail_reported() {
    const AHEAD: f32 = 3.12;
    for (up, distance, height) in
        [(10.71002, 4.6419, 5.0880), (11.12454, 3.5881, 6.3130), (11.12454, 4.3340, 5.9981)]
    {
        // Near the origin, where an `f32` has the digits for 40 steps.
        let mut world = world_of(&[Landblock::flat(0xA9B4, 0.0)]);
        let jumper = human(&mut world, at("0xA9B40001 [1 1 0.005]"));
        world.body_mut(jumper).unwrap().launch(Vec3::new(0.0, AHEAD, up)).unwrap();
        let steps = (distance / AHEAD / DT).ceil();
        (0..steps as u32).for_each(|_| world.tick(distance / AHEAD / steps).unwrap());
        let origin = world.body(jumper).unwrap().position().origin;
        assert_near(origin, [1.0, 1.0 + distance, 0.005 + height]);
    }
}

#[test]
fn a_body_rests_five_millimetres_above_the_ground() {
    let mut world = world_of(&[plain()]);
    let dropped = Position { origin: Vec3::new(10.0, 10.0, 50.7), ..on_plain(10.0, 10.0) };
    let id = human(&mut world, dropped);
    assert_near(world.body(id).unwrap().position().origin, [10.0, 10.0, 50.005]);
}
