//! The manual's short pieces of Rust, each with enough round it to run.

use acmotion::{
    Assets, BodyDef, BodyId, BodyKind, Frame, HoldingLocation, Motion, MotionState, MotionTableId,
    MoveParams, Poses, Position, SetupId, World,
};
use acmotion_build::demo;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

fn place(name: &str) -> Position {
    demo::place(name).unwrap().parse().unwrap()
}

/// The demo world, with a player at its start and a creature at the door of its house.
fn scene() -> Result<(World, BodyId, BodyId)> {
    let mut world = World::new(Assets::new(demo::world()));
    let player = world.spawn(BodyDef::human().at(place("start").into()))?;
    let drudge =
        BodyDef::new(BodyKind::Creature, SetupId::HUMAN).motion_table(MotionTableId::HUMAN);
    let drudge = world.spawn(drudge.at(place("door").into()))?;
    Ok((world, player, drudge))
}

#[test]
fn steering() -> Result {
    let (mut world, player, drudge) = scene()?;

    let chase = MoveParams::default().with_distance(1.5).charging().sticking();
    world.body_mut(drudge)?.move_to(player, chase)?;

    (0..450).try_for_each(|_| world.tick(1.0 / 30.0))?;
    assert!(world.position(drudge)?.distance_to(&place("start")) < 3.0);
    Ok(())
}

#[test]
fn finding_the_way() -> Result {
    use acmotion_nav::{Follower, Followers, Navigator, Walker};
    let (mut world, player, drudge) = scene()?;
    let cellar = place("cellar");

    let mut navigator = Navigator::new(&world, Walker::HUMAN)?; // one for all followers
    let mut followers = Followers::default();
    followers.insert(Follower::new(player, cellar)); // to a place
    followers.insert(Follower::new(drudge, player)); // after a body
    while world.time() < 40.0 {
        followers.update(&mut navigator, &mut world)?; // or mirror.world_mut()
        for (body, event) in followers.events() {
            println!("{body} {event}");
        }
        world.tick(1.0 / 30.0)?;
    }

    assert!(world.position(player)?.distance_to(&cellar) < 1.0);
    assert!(world.position(drudge)?.distance_to(&cellar) < 3.0);
    Ok(())
}

#[test]
fn drawing() -> Result {
    let (mut world, ..) = scene()?;
    let (frames, mut drawn) = ([0.01; 3], 0);
    let mut draw = |mesh: Option<_>, _: Frame, _| drawn += usize::from(mesh.is_some());

    let mut library = acmotion_mesh::Library::new(world.assets().clone());
    let mut poses = Poses::new();
    for seconds in frames {
        world.advance(seconds)?; // or mirror.advance(seconds), and then mirror.world()
        poses.update(&world, Poses::ADVANCE_DELAY)?;
        for pose in poses.iter().filter(|pose| !pose.is_hidden) {
            let model = library.model(pose.setup.0); // keep it: the library holds nothing alive
            for (part, frame) in model.parts.iter().zip(pose.parts) {
                let frame = pose.position.frame().compose(frame);
                draw(part.mesh().cloned(), frame, part.scale * pose.scale);
            }
        }
    }

    assert_eq!(drawn, 3 * 2 * 15);
    Ok(())
}

#[test]
fn held_things() -> Result {
    let (mut world, player, _) = scene()?;
    let sword = BodyDef::new(BodyKind::Object, SetupId(demo::SWORD));
    let (sword, placement) = (world.spawn(sword.at(place("road").into()))?, 1);

    world.body_mut(sword)?.attach(player, HoldingLocation::RIGHT_HAND, placement)?;
    world.body_mut(sword)?.detach()?;

    assert!(world.position(sword)?.distance_to(&place("start")) < 4.0);
    Ok(())
}

#[test]
fn loading_ahead() -> Result {
    let mut world = World::new(Assets::new(demo::world()));
    let (position, camera) = (place("start"), place("dungeon"));

    // About once a second.
    world.load_around(position, 200.0)?;
    world.unload_beyond(400.0, &[camera]); // keeps what is near any body, or near these positions

    assert_eq!(world.loaded_landblocks().count(), 0);
    Ok(())
}

#[test]
fn building_a_world() -> Result {
    use acmotion::{Assets, World};
    use acmotion_build::{Building, Landblock, Leads, Mesh, Room, Side};

    let room = Room::cuboid([-4.0, -4.0, 0.0], [4.0, 4.0, 3.0]);
    let hut = Building::new([room.with_door(Side::South, 2.0, 2.5, Leads::Outside)]);
    let yard = Landblock::flat(0xA9B4, 50.0)
        .with_block([20.0, 30.0, 50.0], [40.0, 31.0, 53.0])
        .with_solid(Mesh::ramp([50.0, 20.0, 50.0], [54.0, 30.0, 52.0], Side::North))
        .with_building(hut, [84.0, 84.0, 50.0]);

    let mut world = World::new(Assets::new(acmotion_build::world(&[yard])?));

    let walker = world.spawn(BodyDef::human().at("0xA9B4001C [84 78 50]".parse()?))?;
    let run = MotionState::default().with_forward(Motion::RUN_FORWARD, 1.0);
    world.body_mut(walker)?.apply_state(&run)?;
    (0..60).try_for_each(|_| world.tick(1.0 / 30.0))?;
    assert!(world.position(walker)?.cell.is_indoors());
    Ok(())
}

#[test]
fn reading_and_writing_records() -> Result {
    let (folder, out) =
        (crate::pages::root().join("tests/conformance/world"), tempfile::tempdir()?);
    let path = out.path().join("tall.dat");

    use acmotion_dat::records::Setup;
    use acmotion_dat::{DatWriter, Dats, FileKind};

    let dats = Dats::open(folder)?;
    let mut human: Setup = dats.get(0x0200_0001)?.ok_or("no such Setup")?;
    human.step_up = 1.0;

    let mut writer = DatWriter::new(std::fs::File::create_new(&path)?, FileKind::Portal)?;
    writer.insert(&human)?;
    writer.finish()?;

    assert!(acmotion_dat::DatFile::open(&path)?.entry(0x0200_0001)?.is_some());
    Ok(())
}

#[test]
fn saving() -> Result {
    let (world, player, _) = scene()?;
    let assets = Assets::new(demo::world());

    let bytes = world.save();

    // Later, in any process:
    let mut world = World::new(assets);
    world.load(&bytes)?;

    assert!(world.position(player)?.distance_to(&place("start")) < 0.1);
    Ok(())
}
