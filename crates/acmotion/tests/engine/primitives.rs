//! The collision primitives and the terrain, against values that were worked out separately.

use acmotion::geometry::{Plane, Polygon, Sphere, Terrain, Touch, floor_height};
use acmotion::{CellId, LandblockId, Mover, Vec3};
use acmotion_build::Landblock;

use crate::ground::{assert_about, assert_near, at, plain, world_of};

const DOWN: Vec3 = Vec3::new(0.0, 0.0, -1.0);
const LEVEL: Plane = Plane { normal: Vec3::Z, d: 0.0 };

fn v(x: f32, y: f32, z: f32) -> Vec3 {
    Vec3::new(x, y, z)
}

fn ball(x: f32, y: f32, z: f32, radius: f32) -> Sphere {
    Sphere::new(v(x, y, z), radius)
}

fn unit_square() -> Polygon {
    Polygon::new(&[Vec3::ZERO, Vec3::X, v(1.0, 1.0, 0.0), Vec3::Y]).unwrap()
}

#[test]
fn a_ray_meets_a_sphere_head_on_and_at_a_tangent() {
    let unit = ball(0.0, 0.0, 0.0, 1.0);
    assert_about(unit.ray_time(v(0.0, 0.0, 5.0), DOWN).unwrap(), 4.0);
    assert_about(unit.ray_time(v(1.0, 5.0, 0.0), -Vec3::Y).unwrap(), 5.0);
}

#[test]
fn a_ray_misses_a_sphere_beside_it_or_around_its_start() {
    assert_eq!(ball(0.0, 10.0, 0.0, 1.0).ray_time(Vec3::ZERO, Vec3::X), None);
    assert_eq!(ball(0.0, 0.0, 0.0, 5.0).ray_time(Vec3::X, Vec3::X), None);
}

#[test]
fn a_sphere_behind_a_ray_gives_a_negative_time() {
    assert!(ball(0.0, 0.0, 0.0, 1.0).ray_time(v(0.0, 0.0, 5.0), Vec3::Z).unwrap() < 0.0);
}

#[test]
fn a_ray_meets_only_a_plane_that_it_heads_for() {
    assert_about(LEVEL.ray_time(v(0.0, 0.0, 5.0), DOWN).unwrap(), 5.0);
    assert_eq!(LEVEL.ray_time(Vec3::ZERO, Vec3::X), None);
    assert_eq!(Plane::new(Vec3::Z, v(0.0, 0.0, -5.0)).ray_time(Vec3::ZERO, Vec3::Z), None);
}

#[test]
fn a_face_has_a_plane_unless_it_has_no_area() {
    assert_eq!(unit_square().plane(), LEVEL);
    assert_eq!(Plane::of_face(&[Vec3::ZERO, Vec3::X, v(2.0, 0.0, 0.0)]), None);
}

#[test]
fn a_sphere_touches_a_polygon_within_its_radius() {
    assert_near(unit_square().contact(ball(0.5, 0.5, 0.5, 0.6)).unwrap(), [0.5, 0.5, 0.0]);
    assert_eq!(unit_square().contact(ball(0.5, 0.5, 5.0, 0.5)), None);
    assert_eq!(unit_square().contact(ball(5.0, 0.5, 0.0, 0.3)), None);
}

#[test]
fn a_touch_is_a_hit_only_against_the_front() {
    assert_eq!(unit_square().touch(ball(0.5, 0.5, 0.3, 0.5), DOWN), Some(Touch::Hit));
    assert_eq!(unit_square().touch(ball(0.5, 0.5, -0.3, 0.5), Vec3::Z), Some(Touch::Graze));
}

#[test]
fn the_time_of_collision_is_negative_toward_the_plane() {
    assert_about(unit_square().collision_time(ball(0.5, 0.5, 3.0, 1.0), DOWN).unwrap(), -3.0);
    assert_eq!(unit_square().collision_time(ball(0.5, 0.5, 0.5, 0.2), Vec3::X), None);
}

#[test]
fn the_footing_test_reaches_every_corner() {
    for (x, y) in [(-0.1, -0.1), (1.1, -0.1), (1.1, 1.1), (-0.1, 1.1)] {
        assert!(unit_square().collision_time(ball(x, y, 1.0, 0.15), Vec3::Z).is_some());
        assert!(unit_square().collision_time(ball(x, y, 1.0, 0.14), Vec3::Z).is_none());
    }
}

#[test]
fn a_crossed_edge_gives_its_inward_normal() {
    assert_eq!(unit_square().crossed_edge(v(0.5, 0.5, 1.0), DOWN), None);
    let slant = v(-1.0, 0.0, -1.0) / 2.0_f32.sqrt();
    assert_near(unit_square().crossed_edge(v(2.5, 0.5, 1.0), slant).unwrap(), -Vec3::X);
}

#[test]
fn the_slide_fraction_is_where_a_sphere_meets_a_plane() {
    assert_about(LEVEL.slide_fraction(ball(0.0, 0.0, 3.0, 0.5), DOWN), 2.5);
    assert_about(LEVEL.slide_fraction(ball(0.0, 0.0, 3.0, 0.5), Vec3::X), 0.0);
    assert_about(LEVEL.slide_fraction(ball(0.0, 0.0, 0.3, 0.5), DOWN), 1.0);
}

#[test]
fn a_landing_backs_out_only_a_sunk_sphere() {
    let landing = LEVEL.land(ball(0.0, 0.0, 0.3, 0.5), DOWN, 1.0).unwrap();
    assert_near(landing.center, [0.0, 0.0, 0.5]);
    assert_about(landing.share, 0.8);
    assert_eq!(LEVEL.land(ball(0.0, 0.0, 100.0, 0.5), DOWN, 0.0001), None);
}

#[test]
fn a_portal_is_crossed_strictly() {
    let portal = Plane::through(Vec3::ZERO, Vec3::X, Vec3::Y).unwrap();
    assert_near(portal.normal, Vec3::Z);
    let moves = [(1.0, -1.0), (-1.0, 1.0), (1.0, 2.0), (0.0, 1.0)];
    let crossed = moves.map(|(from, to)| portal.is_crossed(Vec3::Z * from, Vec3::Z * to));
    assert_eq!(crossed, [true, true, false, false]);
}

fn storey(z: f32) -> [Vec3; 4] {
    [v(40.0, 40.0, z), v(60.0, 40.0, z), v(60.0, 60.0, z), v(40.0, 60.0, z)]
}

#[test]
fn a_floor_includes_its_edges() {
    let floor = [Polygon::new(&storey(10.0)).unwrap()];
    assert_about(floor_height(&floor, v(50.0, 50.0, 0.0)).unwrap(), 10.0);
    assert_about(floor_height(&floor, v(60.0, 50.0, 0.0)).unwrap(), 10.0);
    assert_eq!(floor_height(&floor, v(100.0, 100.0, 0.0)), None);
}

#[test]
fn a_sloping_floor_mixes_its_corners() {
    let ramp = Polygon::new(&[Vec3::ZERO, v(20.0, 0.0, 0.0), v(10.0, 20.0, 20.0)]).unwrap();
    assert_about(floor_height(&[ramp], v(10.0, 6.67, 0.0)).unwrap(), 6.67);
}

#[test]
fn the_nearest_floor_wins_and_a_ceiling_is_none() {
    let mut ceiling = storey(13.0);
    ceiling.reverse();
    let faces = [storey(10.0), ceiling, storey(20.0)].map(|face| Polygon::new(&face).unwrap());
    assert_about(floor_height(&faces, v(50.0, 50.0, 13.0)).unwrap(), 10.0);
    assert_about(floor_height(&faces, v(50.0, 50.0, 16.0)).unwrap(), 20.0);
}

fn terrain(height: impl Fn(usize, usize) -> f32) -> Terrain {
    Terrain::new(LandblockId(0xA9B4), std::array::from_fn(|at| height(at / 9, at % 9)))
}

#[test]
fn terrain_rises_evenly_between_its_corners() {
    let slope = terrain(|column, _| 10.0 + 10.0 * column as f32);
    for (x, z) in [(0.0, 10.0), (60.0, 35.0), (96.0, 50.0), (192.0, 90.0)] {
        assert_about(slope.height_at(x, 96.0).unwrap(), z);
    }
    assert_eq!(slope.height_at(192.1, 96.0), None);
}

#[test]
fn outdoor_cells_count_north_and_then_east() {
    let flat = terrain(|_, _| 0.0);
    let cells = [(0.0, 0.0), (24.0, 0.0), (191.0, 191.0)].map(|(x, y)| flat.cell_at(x, y).unwrap());
    assert_eq!(cells, [0xA9B4_0001, 0xA9B4_0009, 0xA9B4_0040].map(CellId));
}

#[test]
fn the_hash_cuts_neighbouring_cells_along_different_diagonals() {
    let raised =
        |corner| terrain(move |column, row| if (column, row) == corner { 24.0 } else { 0.0 });
    let (rising, falling) = (raised((1, 1)), raised((2, 1)));
    assert_about(rising.height_at(12.0, 12.0).unwrap(), 12.0);
    assert_about(falling.height_at(36.0, 12.0).unwrap(), 0.0);
    assert_about(rising.bilinear_height_at(12.0, 12.0).unwrap(), 6.0);
}

#[test]
fn resolve_gives_the_cell_that_a_move_ends_in() {
    let world = world_of(&[plain(), Landblock::flat(0xAAB4, 50.0)]);
    let mover = Mover::sphere(0.5).with_steps(0.4, 0.4);
    for (from, to) in [
        ("0xA9B40001 [23 10 50]", "0xA9B40009 [25 10 50]"),
        ("0xA9B40039 [191 10 50]", "0xAAB40001 [1 10 50]"),
        // On an edge that two cells share, it is the south one's.
        ("0xA9B40025 [96 96 50]", "0xA9B40024 [98 96 50]"),
    ] {
        let end = world.resolve(&mover, at(from), v(2.0, 0.0, 0.0)).unwrap();
        assert_eq!((end.position.cell, end.on_ground), (at(to).cell, true), "from {from}");
        assert_near(end.position.origin, at(to).origin);
    }
}
