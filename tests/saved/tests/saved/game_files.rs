//! A state is for the records that its bodies use, and for the landblocks that its world was given.

use acmotion::{Assets, BodyDef, Error, LandblockId, LoadError, World};
use acmotion_build::Landblock;
use acmotion_dat::records::{Animation, EnvCell, Setup};
use acmotion_dat::{FileKind, RecordSet};
use acmotion_saved::ASSETS;

const HALL: u32 = 0xA9B4_0101;

fn with_a_player_in_the_hall() -> World {
    let mut world = World::new(ASSETS.clone());
    let hall = "0xA9B40101 [60.7 60.5 100.025]".parse().unwrap();
    world.spawn(BodyDef::human().at(hall)).unwrap();
    world
}

fn patched(patch: impl FnOnce(&mut RecordSet)) -> World {
    let (source, mut records) = (ASSETS.source(), RecordSet::new());
    for file in [FileKind::Portal, FileKind::Cell] {
        for id in source.ids(file).unwrap() {
            records.insert_bytes(file, id, source.bytes(file, id).unwrap().unwrap());
        }
    }
    patch(&mut records);
    World::new(Assets::new(records))
}

fn change<R: acmotion_dat::Record>(id: u32, change: impl FnOnce(&mut R)) -> World {
    patched(|records| {
        let mut record = records.get(id).unwrap().unwrap();
        change(&mut record);
        records.insert(&record).unwrap();
    })
}

#[track_caller]
fn assert_refused(mut world: World, state: &[u8], words: &str) {
    let error = world.load(state).unwrap_err();
    assert!(matches!(error, Error::Load(LoadError::OtherGameFiles { .. })), "{error}");
    assert!(error.to_string().contains(words), "{error}");
    assert_eq!(world.bodies().count(), 0);
}

#[test]
fn a_record_that_is_used_and_differs_is_named() {
    let world = with_a_player_in_the_hall();
    let (state, playing) = (world.save(), world.bodies().next().unwrap().playing().unwrap().0);
    let room: EnvCell = ASSETS.source().get(HALL).unwrap().unwrap();
    for (other, words) in [
        (change(0x0200_0001, |it: &mut Setup| it.step_up += 0.1), "setup 0x02000001"),
        (change(playing.0, |it: &mut Animation| it.frames.reverse()), "motion table 0x09000001"),
        (change(HALL + 1, |it: &mut EnvCell| it.frame.origin[2] += 0.1), "landblock 0xA9B4"),
        (patched(|it| drop(it.remove(FileKind::Portal, room.environment))), "landblock 0xA9B4"),
        (patched(|it| drop(it.remove(FileKind::Cell, 0xA9B4_FFFF))), "landblock 0xA9B4"),
    ] {
        assert_refused(other, &state, words);
    }
}

#[test]
fn a_patch_to_what_no_body_uses_keeps_the_state_good() {
    let world = with_a_player_in_the_hall();
    let mut later = patched(|records| {
        records.remove(FileKind::Cell, 0x01D9_0100).unwrap();
        records.remove(FileKind::Portal, 0x0200_0003).unwrap();
    });
    later.load(&world.save()).unwrap();
    assert_eq!(later.hash(), world.hash());
}

#[test]
fn the_map_is_put_back_as_it_was_saved() {
    let [added, removed, later] = [0x1010, 0xA8B4, 0xAAB4].map(LandblockId);
    let with_ground_at = |height| {
        let mut world = World::new(ASSETS.clone());
        let records = acmotion_build::world(&[Landblock::flat(added.0, height)]).unwrap();
        world.add_landblock(added, records).unwrap();
        world
    };
    let mut world = with_ground_at(10.0);
    world.remove_landblock(removed);
    let state = world.save();

    assert_refused(World::new(ASSETS.clone()), &state, "0x1010 had been added");
    assert_refused(with_ground_at(20.0), &state, "landblock 0x1010");
    let mut world = with_ground_at(10.0);
    world.remove_landblock(later);
    world.load(&state).unwrap();
    let has = [added, removed, later].map(|id| world.landblock(id).unwrap().is_some());
    assert_eq!(has, [true, false, true]);
}
