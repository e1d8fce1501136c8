//! The oddities of retail meshes, trees, Setups and Environments.

use acmotion_dat::Record;
use acmotion_dat::records::*;

use crate::{FRAME, both_ways};

const MODEL: u32 = 0x0100_0001;
const PLANE: [f32; 4] = [0.0, 0.0, 1.0, -2.0];
const SPHERE: [f32; 4] = [0.0, 0.0, 1.0, 5.0];

/// Tags are stored backwards.
fn tag(letters: &[u8; 4]) -> u32 {
    u32::from_be_bytes(*letters)
}

fn physics_tree(tree: Vec<u8>) -> Vec<BspNode> {
    let model: GfxObj = both_ways(MODEL, &bytes![MODEL, 1, 0_u8, 1, 0, 0_u8, tree, [0_f32; 3]]);
    model.physics.unwrap().tree.nodes
}

fn drawing_tree(tree: Vec<u8>) -> Vec<BspNode> {
    let model: GfxObj = both_ways(MODEL, &bytes![MODEL, 2, 0_u8, 1, 0, [0_f32; 3], 0_u8, tree]);
    model.drawing.unwrap().tree.nodes
}

fn empty_leaf() -> Vec<u8> {
    bytes![tag(b"LEAF"), 0, 0, [0xCD_u8; 16], 0]
}

#[test]
fn surface_ids_start_unaligned_after_a_count_of_one_two_or_four_bytes() {
    for (count, packed) in [
        (1, bytes![1_u8]),
        (0x123, bytes![[0x81_u8, 0x23]]),
        (0x4001, bytes![[0xC0_u8, 0], 0x4001_u16]),
    ] {
        let surfaces = bytes![0x0800_0007].repeat(count);
        let model: GfxObj = both_ways(MODEL, &bytes![MODEL, 0, packed, surfaces, 1, 0, [0_f32; 3]]);
        assert_eq!(model.surfaces, vec![0x0800_0007; count]);
        assert_eq!((model.physics, model.drawing), (None, None));
    }
}

#[test]
fn vertices_have_0_to_57_uvs_and_polygons_up_to_12_corners_and_two_surfaces() {
    let vertices = bytes![1, 2, [4_u16, 0], [1_f32; 6], [9_u16, 57], [2_f32; 6], [0.5_f32; 114]];
    let two_surfaces =
        bytes![7_u16, [12_u8, 0], 2, [0_i16, 1], [9_u16; 12], [3_u8; 12], [56_u8; 12]];
    let no_uvs = bytes![8_u16, [3_u8, 4 | 8], 2, [0_i16, -1], [4_u16; 3]];
    let drawing = bytes![2_u8, two_surfaces, no_uvs, tag(b"LEAF"), 0];
    let model: GfxObj =
        both_ways(MODEL, &bytes![MODEL, 2 | 8, 0_u8, vertices, [0_f32; 3], drawing, 0x1100_0001]);
    let uv_counts: Vec<_> =
        model.vertices.iter().map(|vertex| (vertex.id, vertex.uvs.len())).collect();
    assert_eq!(uv_counts, [(4, 0), (9, 57)]);
    let polygons = model.drawing.unwrap().polygons;
    assert_eq!((polygons[0].back_surface, &polygons[0].back_uvs[..]), (1, &[56; 12][..]));
    assert!(polygons[1].front_uvs.is_empty() && polygons[1].back_uvs.is_empty());
    assert_eq!(model.degrade, Some(0x1100_0001));
}

#[test]
fn each_tag_has_its_children() {
    for (letters, positive, negative) in [
        (b"BPnn", Some(1), None),
        (b"BPIn", Some(1), None),
        (b"BpIN", None, Some(1)),
        (b"BpnN", None, Some(1)),
        (b"BPIN", Some(1), Some(2)),
        (b"BPnN", Some(1), Some(2)),
        (b"BPFL", None, None),
        (b"what", None, None),
    ] {
        let leaves = empty_leaf().repeat(positive.iter().chain(&negative).count());
        let root = &physics_tree(bytes![tag(letters), PLANE, leaves, SPHERE])[0];
        assert_eq!((root.positive, root.negative, root.sphere.radius), (positive, negative, 5.0));
    }
}

#[test]
fn a_bpol_has_filler_for_a_plane_and_a_leaf_may_list_nothing() {
    let nodes = drawing_tree(bytes![tag(b"BPOL"), [0xCD_u8; 16], SPHERE, 1, 6_u16]);
    assert_eq!((nodes.len(), &nodes[0].polygons[..]), (1, &[6][..]));
    let leaf = &physics_tree(empty_leaf())[0];
    assert!(leaf.is_leaf() && !leaf.solid && leaf.polygons.is_empty());
}

#[test]
fn a_port_nodes_pairs_are_polygon_then_portal() {
    let leaf = bytes![tag(b"LEAF"), 0];
    let nodes =
        drawing_tree(bytes![tag(b"PORT"), PLANE, leaf, leaf, SPHERE, 1, 1, 3_u16, [40_i16, 2]]);
    assert_eq!(nodes[0].portals, [PortalPolygon { polygon: 40, portal: 2 }]);
}

#[test]
fn a_very_deep_tree_needs_little_stack() {
    const DEPTH: usize = 20_000;
    let tree = bytes![
        bytes![tag(b"BPnn"), PLANE].repeat(DEPTH),
        empty_leaf(),
        bytes![SPHERE].repeat(DEPTH)
    ];
    let small_stack = std::thread::Builder::new().stack_size(64 << 10);
    assert_eq!(small_stack.spawn(|| physics_tree(tree).len()).unwrap().join().unwrap(), DEPTH + 1);
}

fn setup(flags: u32, hooks: Vec<u8>) -> Setup {
    const ID: u32 = 0x0200_0001;
    let placements = bytes![1, 0, FRAME, hooks];
    let cylinders = bytes![1, [0_f32; 3], 0.4_f32, 1.8_f32];
    let lights = bytes![1, 0, FRAME, u32::MAX, 1_f32, 2_f32, [0xCD_u8; 4]];
    let sizes = [1.835_f32, 0.679, 0.6, 1.5];
    both_ways(
        ID,
        &bytes![
            ID,
            flags | 1,
            1,
            MODEL,
            u32::MAX,
            0,
            0,
            placements,
            cylinders,
            0,
            sizes,
            SPHERE,
            SPHERE,
            lights,
            [0; 5]
        ],
    )
}

#[test]
fn a_setup_keeps_its_stored_order_its_filler_and_its_hint() {
    let setup = setup(8, bytes![0]);
    assert_eq!((setup.cylinders[0].radius, setup.cylinders[0].height), (0.4, 1.8));
    assert_eq!((setup.step_up, setup.step_down, setup.default_motion_table), (0.6, 1.5, 0));
    assert_eq!(setup.lights[0].cone_angle.to_bits(), 0xCDCD_CDCD);
    assert_eq!((setup.flags, setup.parents), (Setup::PHYSICS_HINT, Some(vec![u32::MAX])));
}

#[test]
fn a_missing_placement_falls_back_to_zero() {
    assert_eq!(setup(0, bytes![0]).placement(101).unwrap().parts, [Frame::at([1.0, 2.0, 3.0])]);
}

#[test]
fn a_setup_with_a_part_swap_still_pads_to_four() {
    let setup = setup(0, bytes![1, 5, 0, 0_u8, 0x12_u16, 0_u8]);
    assert_eq!((setup.height, setup.encode().unwrap().len() % 4), (1.835, 0));
}

#[test]
fn a_shape_pads_twice_and_may_have_no_drawing_tree() {
    const ID: u32 = 0x0D00_0001;
    let polygon = |id: u16| bytes![id, [3_u8, 4], 0, [0_i16; 2], [0_u16; 3]];
    let shape = |key: u32| {
        let drawn = bytes![polygon(5), polygon(6), 6_u16, [0_u8; 2]];
        let physics = bytes![polygon(0), empty_leaf()];
        bytes![key, 2, 1, 1, 1, 0, drawn, tag(b"BPFL"), PLANE, physics, 0, [0_u8; 2]]
    };
    let environment: Environment = both_ways(ID, &bytes![ID, 2, shape(0), shape(7)]);
    let shape = environment.shape(7).unwrap();
    assert_eq!((shape.portals[0], shape.cell_tree.nodes.len()), (shape.polygons[1].id, 1));
    assert_eq!(shape.drawing_tree, None);
}
