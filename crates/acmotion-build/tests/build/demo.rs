//! The demo world and the stand-ins.

use acmotion::{MotionTableId, SetupId};
use acmotion_build::{census, demo};
use acmotion_dat::records::{Animation, LandBlock, MotionTable, Region, Setup};
use acmotion_dat::{AnyRecord, Dats, FileKind, RecordKind, RecordSet, Source};

#[test]
fn the_world_survives_its_files() {
    let world = demo::world();
    let [portal, cell] = [FileKind::Portal, FileKind::Cell].map(|file| world.to_dat(file).unwrap());
    let dats = Dats::from_bytes(portal, cell).unwrap();
    for file in [FileKind::Portal, FileKind::Cell] {
        for (id, bytes) in world.iter(file) {
            assert_eq!(dats.bytes(file, id).unwrap().as_deref(), Some(bytes));
            AnyRecord::decode(RecordKind::of(file, id).unwrap(), id, bytes).unwrap();
        }
    }
}

fn cycle(figure: &RecordSet, command: u32) -> Animation {
    let table: MotionTable = figure.get(MotionTableId::HUMAN.0).unwrap().unwrap();
    let key = MotionTable::key(table.default_style, command);
    let (_, motion) = table.cycles.iter().find(|cycle| cycle.0 == key).unwrap();
    figure.get(motion.clips[0].animation).unwrap().unwrap()
}

#[test]
fn a_foot_that_is_flat_on_the_ground_does_not_skate() {
    const LEFT_FOOT: usize = 5;
    let figure = demo::figure();
    for (command, axis) in [(0x4500_0005, 1), (0x4400_0007, 1), (0x6500_000F, 0)] {
        let clip = cycle(&figure, command);
        let step = clip.root_motion.unwrap()[0].origin[axis];
        let ankles: Vec<_> =
            clip.frames.iter().map(|frame| frame.parts[LEFT_FOOT].origin).collect();
        let planted = ankles
            .windows(2)
            .filter(|pair| pair.iter().all(|ankle| (ankle[2] - 0.085).abs() < 0.001));
        let slips: Vec<f32> = planted.map(|pair| pair[1][axis] - pair[0][axis] + step).collect();
        assert!(
            !slips.is_empty() && slips.iter().all(|slip| slip.abs() < 0.005),
            "{command:X}: {slips:?}"
        );
        assert!(ankles.iter().all(|ankle| ankle[2] > 0.084), "{command:X} sinks: {ankles:?}");
    }
}

#[test]
fn the_benchmark_figure_has_34_parts() {
    let figure = census::figure();
    assert_eq!(figure.get::<Setup>(SetupId::HUMAN.0).unwrap().unwrap().parts.len(), 34);
    assert_eq!(cycle(&figure, 0x4400_0007).frames[0].parts.len(), 34);
}

#[test]
fn the_benchmark_world_overwrites_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let precious = folder.path().join("client_cell_1.dat");
    std::fs::write(&precious, "mine").unwrap();

    let error = census::write(folder.path()).unwrap_err();

    assert!(error.to_string().contains("client_cell_1.dat"), "{error}");
    assert_eq!(std::fs::read(precious).unwrap(), b"mine");
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[test]
fn level_ground_is_everywhere_on_the_map() {
    let ground: &dyn Source = &demo::LevelGround::new(-12.345).unwrap();
    let region: Region = ground.get(Region::ID).unwrap().unwrap();
    for id in [0x0000_FFFF, 0xA9B4_FFFF, 0xFEFE_FFFF] {
        let land: LandBlock = ground.get(id).unwrap().unwrap();
        assert_eq!(
            land.heights.map(|index| region.land.heights[usize::from(index)]),
            [-12.345; 81]
        );
    }
    assert!(!ground.contains(FileKind::Cell, 0xFF00_FFFF).unwrap());
    assert_eq!(ground.ids(FileKind::Cell).unwrap().len(), census::LANDBLOCKS + 1);
    assert!(demo::LevelGround::new(f32::NAN).is_err());
}

/// Saved scenarios repeat only in the very same world, so it must not vary between platforms.
#[test]
fn the_world_is_the_same_bytes_everywhere() {
    let world = demo::world();
    let bytes =
        world.iter(FileKind::Portal).chain(world.iter(FileKind::Cell)).flat_map(|(_, bytes)| bytes);
    let fnv = bytes.fold(0xCBF2_9CE4_8422_2325, |hash: u64, &byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3)
    });
    assert_eq!(fnv, 0x980D_EC27_8405_F41A, "{fnv:#X}");
}
