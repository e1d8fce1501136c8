//! The audit gives a place the cell that the engine gives it.

use acmotion::{Assets, World};
use acmotion_audit::{Finding, Site, Verdict, judge};
use acmotion_build::{Building, Landblock, Leads, Mesh, Room, Side, demo};

use crate::{INSERT, read};

/// A hut from (8, 8) to (16, 16), 3 m high. Its south wall, which is all door, leans in by 45°.
fn hut() -> World {
    let lean = |[x, y, z]: [f32; 3]| [x, if y < 0.0 { y + z } else { y }, z];
    let walls = Mesh::cuboid([-4.0, -4.0, 0.0], [4.0, 4.0, 3.0]).mapped(lean).inside_out();
    let door = [[-4.0, -4.0, 0.0], [4.0, -4.0, 0.0], [4.0, -4.0, 3.0], [-4.0, -4.0, 3.0]];
    let room = Room::new(walls).with_portal(&door.map(lean), Leads::Outside);
    let room = room.with_door(Side::North, 2.0, 2.5, Leads::Outside);
    let town = Landblock::flat(0xA9B4, 0.0).with_building(Building::new([room]), [12.0, 12.0, 0.0]);
    World::new(Assets::new(acmotion_build::world(&[town]).unwrap()))
}

/// A human of this scale, or with `None` a weenie that is not given, at a cell, x, y and z.
fn finding(world: &World, scale: Option<f32>, place: &str) -> Finding {
    let weenie = scale.map_or(String::new(), |scale| {
        format!(
            "INSERT INTO weenie_properties_d_i_d (object_Id, type, value) VALUES (1, 1, 0x02000001);
             INSERT INTO weenie_properties_float (object_Id, type, value) VALUES (1, 39, {scale});"
        )
    });
    let content = read(&[("a.sql", format!("{weenie}{INSERT}(1, 1, {place}, 1, 0, 0, 0);"))]);
    judge(world, &content.unwrap().placements()[0]).unwrap()
}

fn true_cell(world: &World, place: &str) -> u16 {
    Site::of(world, place.parse().unwrap()).unwrap().unwrap().position.cell.index()
}

#[test]
fn under_a_leaning_portal_the_foot_decides() {
    let world = hut();
    // Here a point 0.2 m up is indoors, and a player's foot is not.
    assert_eq!(true_cell(&world, "0xA9B40001 [12 8.35 0.005]"), 1);
    assert_eq!(true_cell(&world, "0xA9B40100 [12 8.35 0.005]"), 1);
    assert_eq!(true_cell(&world, "0xA9B40001 [12 8.5 0.005]"), 0x100);
    for (scale, cell, verdict) in [
        (1.0, "0xA9B40001", Verdict::Ok),
        (1.0, "0xA9B40100", Verdict::WrongCell),
        // Its foot is indoors, and from outdoors the engine finds no room for it.
        (0.5, "0xA9B40001", Verdict::WrongCell),
        (0.5, "0xA9B40100", Verdict::Ok),
    ] {
        let place = format!("{cell}, 12, 8.35, 0.005");
        assert_eq!(finding(&world, Some(scale), &place).verdict, verdict, "{scale} {cell}");
    }
}

#[test]
fn a_place_just_under_a_ceiling_is_in_the_room() {
    assert_eq!(true_cell(&hut(), "0xA9B40001 [12 14 2.7]"), 0x100);
    assert_ne!(finding(&hut(), None, "0xA9B40100, 12, 14, 2.7").verdict, Verdict::WrongCell);
}

#[test]
fn a_body_that_is_a_little_sunk_stands_on_the_floor() {
    let world = World::new(Assets::new(demo::world()));
    let sunk = finding(&world, Some(1.0), "0x01D90100, 10, -10, -0.25");
    assert_eq!(sunk.verdict, Verdict::Ok);
    assert!(sunk.placed.unwrap().origin.z.abs() < 0.01);
    assert!((sunk.site.unwrap().height().unwrap() + 0.25).abs() < 0.001);
}

#[test]
fn scales_of_0_and_400_are_judged() {
    let world = hut();
    for scale in [0.0, 400.0] {
        let found = finding(&world, Some(scale), "0xA9B4002E, 140, 140, 5");
        assert_eq!((found.verdict, found.body_left_out), (Verdict::InAir, None), "{scale}");
    }
}
