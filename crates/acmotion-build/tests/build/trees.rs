//! Physics trees against brute force, walked by the game's rules.

use acmotion_build::{Landblock, Mesh, Point, Room};
use acmotion_dat::records::{Bsp, BspNode, EnvCell, Environment, GfxObj, LandBlockInfo, Vertex};

fn dot(a: Point, b: Point) -> f32 {
    (0..3).map(|axis| a[axis] * b[axis]).sum()
}

/// The leaves that a sphere comes to, and whose bounds it meets.
fn leaves(tree: &Bsp, centre: Point, radius: f32) -> Vec<&BspNode> {
    let (mut found, mut waiting) = (Vec::new(), vec![0]);
    while let Some(index) = waiting.pop() {
        let node = &tree.nodes[index as usize];
        let apart = std::array::from_fn(|axis| centre[axis] - node.sphere.center[axis]);
        let distance = dot(node.plane.normal, centre) + node.plane.d;
        if dot(apart, apart).sqrt() > node.sphere.radius + radius {
            continue;
        }
        found.extend(node.is_leaf().then_some(node));
        waiting.extend(node.positive.filter(|_| distance > -radius));
        waiting.extend(node.negative.filter(|_| distance <= radius));
    }
    found
}

fn is_solid(tree: &Bsp, point: Point) -> bool {
    leaves(tree, point, 0.0).iter().any(|leaf| leaf.solid && !leaf.polygons.is_empty())
}

fn baked(mesh: Mesh) -> GfxObj {
    let records = Landblock::flat(0, 0.0).with_static(mesh, [0.0; 3]).build().unwrap();
    let info: LandBlockInfo = records.get(0xFFFE).unwrap().unwrap();
    records.get(info.objects[0].model).unwrap().unwrap()
}

fn assert_finds_every_polygon(
    mesh: &acmotion_dat::records::Mesh,
    vertices: &[Vertex],
    rng: &mut fastrand::Rng,
) {
    for polygon in mesh.polygons.iter().cycle().take(4 * mesh.polygons.len()) {
        let corners = polygon
            .vertices
            .iter()
            .map(|&id| (vertices[usize::from(id)].position, rng.f32() * rng.f32()));
        let (sum, total) = corners.fold(([0.0; 3], 0.0), |(sum, total), (corner, weight)| {
            (std::array::from_fn(|axis| sum[axis] + corner[axis] * weight), total + weight)
        });
        let point = sum.map(|value| value / total);
        assert!(
            leaves(&mesh.tree, point, 0.001).iter().any(|leaf| leaf.polygons.contains(&polygon.id)),
            "{point:?}"
        );
    }
}

#[test]
fn a_heap_of_overlapping_slanted_boxes_is_solid_just_where_a_box_is() {
    let mut rng = fastrand::Rng::with_seed(3);
    for count in [1, 2, 3, 5, 8, 14] {
        let mut point = |size: f32| [(); 3].map(|()| rng.f32() * size);
        let boxes: Vec<_> = (0..count)
            .map(|_| (point(4.0), point(4.0).map(|size| size + 0.5), point(1.0)))
            .collect();
        let mesh = boxes.iter().fold(Mesh::default(), |mesh, &(at, size, slant)| {
            let place =
                |[x, y, z]: Point| [at[0] + x + slant[0] * y, at[1] + y + slant[1] * z, at[2] + z];
            mesh.and(Mesh::cuboid([0.0; 3], size).mapped(place))
        });
        let model = baked(mesh);
        let physics = model.physics.unwrap();
        for _ in 0..600 {
            let probe = point(9.0);
            let is_in_a_box = boxes.iter().any(|&(at, size, slant)| {
                let z = probe[2] - at[2];
                let y = probe[1] - at[1] - slant[1] * z;
                [probe[0] - at[0] - slant[0] * y, y, z]
                    .iter()
                    .zip(size)
                    .all(|(value, size)| (0.0..size).contains(value))
            });
            assert_eq!(is_solid(&physics.tree, probe), is_in_a_box, "{count} boxes, {probe:?}");
        }
        assert_finds_every_polygon(&physics, &model.vertices, &mut rng);
    }
}

#[test]
fn a_lone_sheet_collides_and_encloses_nothing() {
    let model = baked(Mesh::new([[[0.0; 3], [4.0, 0.0, 2.0], [0.0, 4.0, 2.0]]]));
    let physics = model.physics.unwrap();
    assert!(physics.tree.nodes.iter().all(|node| !node.solid));
    assert_finds_every_polygon(&physics, &model.vertices, &mut fastrand::Rng::with_seed(4));
}

#[test]
fn in_a_room_a_pillar_is_solid_and_the_space_beyond_a_wall_is_not() {
    let [west, east] = crate::scenes::two_rooms().map(Room::open);
    let rooms = [west.with_solid(Mesh::cuboid([2.0, 2.0, 0.0], [4.0, 4.0, 3.0])), east];
    let records = Landblock::flat(0, 0.0).with_rooms(rooms).build().unwrap();
    let cell: EnvCell = records.get(0x100).unwrap().unwrap();
    let shape = &records.get::<Environment>(cell.environment).unwrap().unwrap().shapes[0];

    assert!(is_solid(&shape.physics.tree, [3.0, 3.0, 1.0]));
    for free in [[6.0, 3.0, 1.0], [1.0, 3.0, 1.0], [8.2, 3.0, 1.0], [3.0, -0.2, 1.0]] {
        assert!(!is_solid(&shape.physics.tree, free), "{free:?}");
    }
    assert_finds_every_polygon(&shape.physics, &shape.vertices, &mut fastrand::Rng::with_seed(5));
}

#[test]
fn every_polygon_of_the_demo_rooms_can_be_found() {
    let (world, mut rng) = (acmotion_build::demo::world(), fastrand::Rng::with_seed(6));
    for id in [0xA9B4_0100, 0x01D9_0100] {
        let cell: EnvCell = world.get(id).unwrap().unwrap();
        for shape in world.get::<Environment>(cell.environment).unwrap().unwrap().shapes {
            assert_finds_every_polygon(&shape.physics, &shape.vertices, &mut rng);
        }
    }
}
