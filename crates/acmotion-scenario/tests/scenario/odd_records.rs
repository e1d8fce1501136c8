//! What retail files hold and the conformance world does not, as the engine must take it. Most
//! tests give that world an oddity which must change nothing, and play recorded cases in it.

use std::path::PathBuf;

use acmotion::{Assets, CellId, Landblock, LandblockId, Position, SetupId, Skills, Vec3, World};
use acmotion_build::{Building, Leads, Room, Side};
use acmotion_dat::records::{self, *};
use acmotion_dat::{Dats, FileKind, Record, RecordKind, RecordSet, Source};
use acmotion_scenario::{Runner, Scenario};

use crate::conformance::check;

const ROUNDS: usize = 200;
const FILLER: f32 = f32::from_bits(0xCDCD_CDCD);
const HOUSE: &str = "indoor/039-sweep-route-house-rotated-to-cellar";
const OUT_OF_DOORS: &str = "indoor/010-sweep-out-at-a-door";
const DUNGEON: &str = "indoor/042-sweep-route-dungeon-to-crypt";
const TWO_MESHES: &str = "statics/057-sweep-setup-of-two-meshes";
const WALL: &str = "statics/001-sweep-wall-head-on";
const FOREST: &str = "terrain/058-wander-forest";

fn path_of(case: &str) -> PathBuf {
    crate::corpus().join(format!("cases/{case}.json"))
}

fn world() -> RecordSet {
    let (dats, mut set) = (Dats::open(crate::corpus().join("world")).unwrap(), RecordSet::new());
    for file in [FileKind::Portal, FileKind::Cell] {
        for id in dats.ids(file).unwrap() {
            set.insert_bytes(file, id, dats.bytes(file, id).unwrap().unwrap());
        }
    }
    set
}

/// The conformance world, with every record of one type changed.
#[track_caller]
fn world_with<R: Record>(change: impl Fn(&mut R)) -> Assets {
    let (set, has_changed) = records_with(change);
    assert!(has_changed, "the change leaves every record as it was");
    Assets::new(set)
}

fn records_with<R: Record>(change: impl Fn(&mut R)) -> (RecordSet, bool) {
    let (mut set, file, mut has_changed) = (world(), R::KIND.file(), false);
    for id in set.ids(file).unwrap() {
        if RecordKind::of(file, id) == Some(R::KIND) {
            let mut record: R = set.get(id).unwrap().unwrap();
            let mut store = |record: &R| {
                set.insert(record).unwrap();
                set.bytes(file, id).unwrap().unwrap().to_vec()
            };
            let before = store(&record);
            change(&mut record);
            has_changed |= store(&record) != before;
        }
    }
    (set, has_changed)
}

#[track_caller]
fn changes_nothing(assets: Assets, cases: &[&str]) {
    for case in cases {
        assert_eq!(check(&path_of(case), assets.clone()), Ok(()), "{case}");
    }
    assert!(assets.faults().is_empty(), "{:?}", assets.faults());
}

fn landblock(assets: Assets, id: u16) -> Landblock {
    World::new(assets).landblock(LandblockId(id)).unwrap().unwrap()
}

#[test]
fn a_setups_physics_hint_and_parents_are_not_believed() {
    let assets = world_with(|setup: &mut Setup| {
        setup.flags ^= Setup::PHYSICS_HINT;
        setup.parents = Some(vec![0; setup.parts.len()]);
    });
    changes_nothing(assets, &[TWO_MESHES, "statics/047-sweep-cylinder-glancing"]);
}

#[test]
fn parts_that_a_clip_lacks_stay_put() {
    let assets = world_with(|clip: &mut Animation| {
        clip.part_count = clip.part_count.min(3);
        clip.frames.iter_mut().for_each(|frame| frame.parts.truncate(3));
    });
    let mut scenario = Scenario::load(&path_of(FOREST)).unwrap();
    scenario.ticks = 40;
    let mut runner = Runner::new(&scenario, World::new(assets)).unwrap();
    let pose = |runner: &Runner| {
        let mut parts = [acmotion::Frame::IDENTITY; 15];
        runner.body(0).key_pose(&mut parts);
        parts
    };
    let before = pose(&runner);
    runner.summarize().unwrap();
    assert_ne!(pose(&runner)[..3], before[..3]);
    assert_eq!(pose(&runner)[3..], before[3..]);
}

#[test]
fn the_sphere_of_a_leaf_that_is_not_solid_means_nothing() {
    let assets = world_with(|environment: &mut Environment| {
        let nodes = environment.shapes.iter_mut().flat_map(|shape| &mut shape.physics.tree.nodes);
        for leaf in nodes.filter(|node| node.is_leaf() && !node.solid) {
            leaf.sphere = Sphere { center: [FILLER; 3], radius: FILLER };
        }
    });
    changes_nothing(assets, &[HOUSE, DUNGEON]);
}

#[test]
fn a_very_deep_tree_collides_on_a_small_stack() {
    const DEPTH: u32 = 20_000;
    let assets = world_with(|model: &mut GfxObj| {
        let Some(mesh) = model.physics.as_mut().filter(|_| model.id == 0x0100_001B) else { return };
        let (nodes, below) = (&mut mesh.tree.nodes, Plane { normal: [0.0, 0.0, 1.0], d: 500.0 });
        let children = nodes.iter_mut().flat_map(|node| [&mut node.positive, &mut node.negative]);
        children.flatten().for_each(|child| *child += DEPTH);
        let sphere = nodes[0].sphere;
        let link = |next| BspNode { sphere, ..BspNode::split(below, Some(next), None) };
        nodes.splice(..0, (1..=DEPTH).map(link));
    });
    let small_stack = std::thread::Builder::new().stack_size(256 << 10);
    small_stack.spawn(|| changes_nothing(assets, &[WALL])).unwrap().join().unwrap();
}

#[test]
fn rooms_need_no_drawing_tree_and_their_portals_are_drawn_polygons() {
    let assets = world_with(|environment: &mut Environment| {
        for shape in &mut environment.shapes {
            shape.drawing_tree = None;
            // No physics polygon shares its id with a drawn one any more.
            let records::Mesh { polygons, tree } = &mut shape.physics;
            polygons.iter_mut().for_each(|polygon| polygon.id += 1000);
            tree.nodes.iter_mut().flat_map(|node| &mut node.polygons).for_each(|id| *id += 1000);
        }
    });
    changes_nothing(assets, &[HOUSE, DUNGEON]);
}

#[test]
fn flag_4_leads_outdoors_whatever_the_neighbour() {
    let assets = world_with(|room: &mut EnvCell| {
        let doors = room.portals.iter_mut().filter(|portal| portal.leads_outdoors());
        doors.for_each(|door| door.other_cell = 0x101);
    });
    changes_nothing(assets, &[OUT_OF_DOORS]);
}

#[test]
fn rooms_that_their_info_does_not_declare_are_there() {
    changes_nothing(world_with(|info: &mut LandBlockInfo| info.cell_count = 0), &[HOUSE, DUNGEON]);
}

#[test]
fn what_has_a_bad_rotation_keeps_its_origin_and_is_not_turned() {
    for rotation in [[f32::NAN; 4], [0.0, 0.0, 0.0, 2.0]] {
        let turn_things = world_with(|info: &mut LandBlockInfo| {
            info.objects.iter_mut().for_each(|object| object.frame.rotation = rotation);
            info.buildings.iter_mut().for_each(|building| building.frame.rotation = rotation);
        });
        let turn_rooms = world_with(|room: &mut EnvCell| room.frame.rotation = rotation);
        let things = |assets: &Assets| -> Vec<_> {
            let blocks = [0xA9B4, 0xAAB4].map(|id| landblock(assets.clone(), id));
            let all = blocks.iter().flat_map(Landblock::things);
            let placed = [acmotion::ThingKind::Building, acmotion::ThingKind::Static];
            all.filter(|thing| placed.contains(&thing.kind)).map(|thing| thing.frame).collect()
        };
        let rooms = |assets: &Assets| -> Vec<_> {
            landblock(assets.clone(), 0xA9B4).rooms().map(|room| room.frame()).collect()
        };
        let sound = crate::assets();
        for (sound, odd) in
            [(things(&sound), things(&turn_things)), (rooms(&sound), rooms(&turn_rooms))]
        {
            let unturned = |frame: &acmotion::Frame| {
                acmotion::Frame::new(frame.origin, acmotion::Quat::IDENTITY)
            };
            assert_ne!(odd, sound);
            assert_eq!(odd, sound.iter().map(unturned).collect::<Vec<_>>());
        }
    }
}

#[test]
fn heights_come_from_the_regions_table_and_its_grid_constants_are_ignored() {
    let assets = world_with(|region: &mut Region| {
        let land = &mut region.land;
        (land.blocks, land.square_length, land.squares_per_block) = ([1, 1], 7.0, 3);
        land.vertices_per_square = 9;
    });
    changes_nothing(assets, &[FOREST, "terrain/060-wander-far-block"]);
    let raised = World::new(world_with(|region: &mut Region| region.land.heights[50] = 123.0));
    assert_eq!(raised.terrain_at(LandblockId(0xA8B4), 50.0, 50.0).unwrap().unwrap().z, 123.0);
}

/// How much scenery grows on a landblock of level ground, with every object of every scene changed.
fn scenery_with(change: impl Fn(&mut SceneObject)) -> usize {
    let assets = world_with(|scene: &mut Scene| scene.objects.iter_mut().for_each(&change));
    let mut set = RecordSet::new();
    let mut forest: LandBlock = assets.source().get(0xF0F0_FFFF).unwrap().unwrap();
    forest.heights = [50; 81];
    set.insert(&forest).unwrap();
    let mut world = World::new(assets);
    world.add_landblock(LandblockId(0xF0F0), set).unwrap();
    world.landblock(LandblockId(0xF0F0)).unwrap().unwrap().things().len()
}

#[test]
fn scenery_has_inclusive_slope_bounds_and_leaves_the_servers_objects_out() {
    let between =
        |min, max| scenery_with(|object| (object.min_slope, object.max_slope) = (min, max));
    assert!(between(0.0, 2.0) > 10);
    assert_eq!(between(1.0, 1.0), between(0.0, 2.0));
    assert_eq!(between(0.0, 0.999), 0);
    assert_eq!(scenery_with(|object| object.weenie = 1), 0);
    assert!(scenery_with(|object| object.model = 0x0100_0001) > 10, "a GfxObj grows too");
}

/// Walks a human by a move that must be possible, and gives where it ends.
fn walk(
    landblocks: &[acmotion_build::Landblock],
    cell: u32,
    from: [f32; 3],
    by: [f32; 3],
) -> Position {
    let world = World::new(Assets::new(acmotion_build::world(landblocks).unwrap()));
    let mover = world.mover(SetupId(0x0200_0001), 1.0).unwrap();
    let from = Position::new(CellId(cell), from.into());
    let end = world.resolve(&mover, from, by.into()).unwrap();
    assert!(
        end.on_ground && (from.offset_to(&end.position) - Vec3::from(by)).length() < 0.05,
        "{end:?}"
    );
    assert!(
        world.check_move(&mover, Skills::default(), from, end.position, 5.0).unwrap().is_possible()
    );
    end.position
}

#[test]
fn rooms_may_adjoin_across_landblocks() {
    let hut = |id, door, x| {
        let room = Room::cuboid([-4.0, -4.0, 0.0], [4.0, 4.0, 3.0]);
        let building = Building::new([room.with_door(door, 2.0, 2.5, Leads::Outside)]);
        acmotion_build::Landblock::flat(id, 0.0).with_building(building, [x, 84.0, 0.0])
    };
    let huts = [hut(0xD599, Side::East, 188.0), hut(0xD699, Side::West, 4.0)];
    assert_eq!(walk(&huts, 0xD599_0100, [190.0, 84.0, 0.005], [4.0, 0.0, 0.0]).cell.0, 0xD699_0100);
    assert_eq!(walk(&huts, 0xD699_0100, [2.0, 84.0, 0.005], [-4.0, 0.0, 0.0]).cell.0, 0xD599_0100);
}

#[test]
fn flat_land_with_rooms_and_no_buildings_still_has_an_outdoors() {
    let cellar = |x: f32| Room::cuboid([x, 80.0, -9.0], [x + 10.0, 90.0, -6.0]).open();
    let island =
        acmotion_build::Landblock::flat(0x07F8, 0.0).with_rooms([cellar(80.0), cellar(90.0)]);
    assert_eq!(
        walk(&[island], 0x07F8_001C, [94.0, 84.0, 0.005], [4.0, 0.0, 0.0]).cell.0,
        0x07F8_0024
    );
}

#[test]
fn absurd_numbers_in_any_record_give_an_error_or_a_finite_run() {
    let (mut random, sound) = (fastrand::Rng::with_seed(5), world());
    let cases = [HOUSE, DUNGEON, TWO_MESHES, FOREST, "bodies/042-door-closes-and-blocks"]
        .map(|case| Scenario::load(&path_of(case)).unwrap());
    let mut played = 0;
    for scenario in cases.iter().cycle().take(ROUNDS) {
        let mut set = RecordSet::new();
        for file in [FileKind::Portal, FileKind::Cell] {
            for (id, bytes) in sound.iter(file) {
                let mut bytes = bytes.to_vec();
                if random.u8(..4) == 0 {
                    let at = random.usize(..bytes.len() / 4) * 4;
                    let word = random.choice([f32::NAN, f32::INFINITY, 1e30, -1e30, 1e-30, 0.0]);
                    bytes[at..at + 4].copy_from_slice(&word.unwrap().to_le_bytes());
                }
                set.insert_bytes(file, id, bytes);
            }
        }
        if let Ok(mut runner) = Runner::new(scenario, World::new(Assets::new(set)))
            && let Ok(summary) = runner.summarize()
        {
            assert!(summary.distance.is_finite());
            played += 1;
        }
    }
    assert!(played > ROUNDS / 4, "only {played} runs finished");
}

#[test]
fn a_body_with_a_missing_or_broken_part_moves_as_before_and_the_part_is_named_once() {
    let mut missing = world();
    let part = missing.get::<Setup>(SetupId::HUMAN.0).unwrap().unwrap().parts[0];
    let mut broken = missing.clone();
    let bytes = missing.remove(FileKind::Portal, part).unwrap();
    broken.insert_bytes(FileKind::Portal, part, bytes[..5].into());
    for assets in [missing, broken].map(Assets::new) {
        assert_eq!(check(&path_of(FOREST), assets.clone()), Ok(()));
        let [fault] = &assets.faults()[..] else { panic!("{:?}", assets.faults()) };
        assert!(fault.to_string().contains(&format!("0x{part:08X}")), "{fault}");
    }
}
