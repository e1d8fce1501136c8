//! Files from before June 2005, and files that DatReaderWriter wrote.

use std::fs;

use acmotion_dat::records::*;
use acmotion_dat::{
    AnyRecord, DatFile, Dats, Era, Error, FileKind, MotionNumbering, RecordKind, Source,
};

use crate::old_file::old_file;
use crate::{FORMS, FRAME, WORLD, assert_fails};

fn old_world() -> Dats {
    Dats::open(format!("{FORMS}/before-2005")).unwrap()
}

fn old_dats(portal: &[(u32, Vec<u8>)]) -> Dats {
    Dats::from_bytes(old_file(1024, 2112, portal), old_file(256, 1593, &[])).unwrap()
}

#[test]
fn the_old_files_give_the_bytes_of_the_later_ones() {
    let (old, last) = (old_world(), Dats::open(WORLD).unwrap());
    assert_eq!((old.era(), old.numbering()), (Era::Before2005, MotionNumbering::Before2014));
    assert_eq!((last.era(), last.numbering()), (Era::Since2005, MotionNumbering::Last));
    let mut compared = 0;
    for file in [FileKind::Portal, FileKind::Cell] {
        for id in last.ids(file).unwrap() {
            use RecordKind::*;
            let kind = RecordKind::of(file, id).unwrap();
            // The old human has five more motions.
            if ![Palette, SurfaceTexture, Texture, Region, Iterations].contains(&kind)
                && id != 0x0900_0001
            {
                assert!(old.bytes(file, id) == last.bytes(file, id), "{kind} 0x{id:08X}");
                compared += 1;
            }
        }
    }
    assert!(compared > 300);
    let region = |dats: &Dats| dats.get::<Region>(Region::ID).unwrap().unwrap();
    let (then, now) = (region(&old), region(&last));
    assert_eq!((then.id, &then.name, &then.land), (now.id, &now.name, &now.land));
    assert_eq!(then.land_textures.terrain, now.land_textures.terrain);
    assert!(
        old.get::<MotionTable>(0x0900_0001)
            .unwrap()
            .unwrap()
            .link(0x003D_0003, 0x1000_011E)
            .is_some()
    );
}

#[test]
fn every_listed_id_of_the_old_files_reads_as_a_later_record() {
    let old = old_world();
    for id in old.ids(FileKind::Portal).unwrap() {
        assert_eq!(old.contains(FileKind::Portal, id), Ok(true));
        let bytes = old.bytes(FileKind::Portal, id).unwrap().unwrap();
        AnyRecord::decode(RecordKind::of(FileKind::Portal, id).unwrap(), id, &bytes).unwrap();
    }
}

#[test]
fn verify_names_the_era_and_compares_with_its_census() {
    let text = old_world().verify(1, |_, _, _| {}).to_string();
    let words = text.split_whitespace().collect::<Vec<_>>().join(" ");
    for expected in [
        "era: before June 2005; motions numbered as before 2014",
        "GfxObj 71 10065",
        "Region 2 same",
        "not the retail file of February 2005",
        "346 records in 2 files: no faults",
    ] {
        assert!(words.contains(expected), "{expected} is not in {text}");
    }
}

#[test]
fn an_old_picture_is_a_surface_texture_with_one_texture() {
    let pixels = |kind: u32, data: Vec<u8>| {
        let dats = old_dats(&[(0x0500_0009, bytes![0x0500_0009, kind, 2, 1, data])]);
        let sizes: SurfaceTexture = dats.get(0x0500_0009).unwrap().unwrap();
        let texture: Texture = dats.get(sizes.textures[0]).unwrap().unwrap();
        (texture.format, texture.data, texture.palette)
    };
    let indexed = pixels(2, bytes![[0_u8, 33], 0x0400_0001, 0_u16]);
    assert_eq!(indexed, (Texture::INDEX16, bytes![0_u16, 264_u16], Some(0x0400_0001)));
    assert_eq!(pixels(7, vec![1, 2, 3, 4]), (23, vec![1, 2, 3, 4], None));
    assert_eq!(pixels(10, vec![1, 2, 3, 4, 5, 6, 0, 0]), (243, vec![1, 3, 5, 2, 4, 6], None));
    assert_eq!(pixels(11, vec![1, 2, 0, 0]), (244, vec![1, 2], None));

    let dats = old_dats(&[
        (0x0400_0001, bytes![0x0400_0001, 2, 5, 6]),
        (0x0500_0001, bytes![0x0500_0001, 10, u32::MAX, u32::MAX]),
        (0x0600_0001, bytes![0x0600_0001, 1, 1, [1_u8, 2, 3]]),
    ]);
    assert_eq!(
        dats.get::<Palette>(0x0400_0001).unwrap().unwrap().colors,
        [[5; 8], [6; 8]].concat()
    );
    assert_eq!(dats.get::<Texture>(0x0600_0001).unwrap().unwrap().data, [3, 2, 1]);
    assert_fails(dats.get::<Texture>(0x0700_0001), "record 0x05000001: Texture is cut short");
}

#[test]
fn an_old_model_has_the_degrade_table_with_its_own_number_and_no_strips() {
    let model = |id: u32, flags: u32| (id, bytes![id, flags, 0, 1, 0, [0_f32; 3]]);
    let table = (0x1100_0002, bytes![0x1100_0002, 0]);
    let dats =
        old_dats(&[model(0x0100_0001, 0), model(0x0100_0002, 0), model(0x0100_0003, 4), table]);
    let degrade = |id| dats.get::<GfxObj>(id).map(|model| model.unwrap().degrade);
    assert_eq!((degrade(0x0100_0001), degrade(0x0100_0002)), (Ok(None), Ok(Some(0x1100_0002))));
    assert_fails(degrade(0x0100_0003), "triangle strips");
}

#[test]
fn an_old_room_starts_with_its_flags_and_pads_only_lists_of_odd_length() {
    let id = 0xA9B4_0100_u32;
    let room =
        bytes![8, id, [2_u8, 0], 1_u16, [1_u16, 2], [3_u16, 4], FRAME, [0x101_u16, 0xCDCD], 77];
    let decode = |id| AnyRecord::decode_in(Era::Before2005, RecordKind::EnvCell, id, &room);
    let Ok(AnyRecord::EnvCell(cell)) = decode(id) else { panic!("{:?}", decode(id)) };
    assert_eq!((cell.environment, cell.restriction), (0x0D00_0003, Some(77)));
    assert_fails(decode(id + 1), "cell.dat: record 0xA9B40101: EnvCell holds the id 0xA9B40100");
}

#[test]
fn a_damaged_old_record_is_refused_or_becomes_a_sound_later_one() {
    let (old, mut random) = (old_world(), fastrand::Rng::with_seed(3));
    for kind in [FileKind::Portal, FileKind::Cell] {
        let file = old.file(kind).unwrap().unwrap();
        for entry in file.entries().unwrap().iter().filter(|entry| entry.size < 10_000) {
            let (kind, sound) =
                (RecordKind::of(kind, entry.id).unwrap(), file.bytes(entry.id).unwrap().unwrap());
            let decode =
                |bytes: &[u8]| AnyRecord::decode_in(Era::Before2005, kind, entry.id, bytes);
            assert_fails(decode(&sound[..sound.len() - 1]), &format!("0x{:08X}: {kind}", entry.id));
            for _ in 0..5 {
                let (mut bytes, at) = (sound.clone(), random.usize(..sound.len() - 3));
                let word = random.choice([0, 1, 0x7FFF_FFFF, u32::MAX]).unwrap();
                bytes[at..at + 4].copy_from_slice(&word.to_le_bytes());
                if let Ok(record) = decode(&bytes) {
                    AnyRecord::decode(kind, entry.id, &record.encode().unwrap()).unwrap();
                }
            }
        }
    }
}

#[test]
fn a_beta_file_a_mixed_pair_and_a_bad_old_header_are_named() {
    let beta = DatFile::from_bytes("portal.dat", old_file(1024, 8, &[]));
    assert!(matches!(beta, Err(Error::OldEra { .. })));
    assert_fails(beta, "portal.dat is from the beta test");
    assert_fails(
        DatFile::from_bytes("x.dat", old_file(512, 9, &[])),
        "x.dat: the header's block size is 512",
    );

    let folder = tempfile::tempdir().unwrap();
    let copy = |from: &str, name: &str| {
        fs::copy(format!("{from}/{name}"), folder.path().join(name)).unwrap()
    };
    copy(&format!("{FORMS}/before-2005"), "portal.dat");
    assert_fails(Dats::open(&folder), "there is no cell.dat in");
    copy(WORLD, "client_cell_1.dat");
    assert_fails(Dats::open(&folder), "portal.dat is from before June 2005 and ");
    assert_fails(Dats::open(&folder), "client_cell_1.dat is from later");

    copy(&format!("{FORMS}/before-2005"), "cell.dat");
    copy(WORLD, "client_portal.dat");
    assert_eq!(Dats::open(&folder).unwrap().era(), Era::Since2005);
    assert_eq!(Dats::open(folder.path().join("portal.dat")).unwrap().era(), Era::Before2005);
}

#[test]
fn a_file_from_dat_reader_writer_reads_whole() {
    let rewritten = DatFile::open(format!("{FORMS}/rewritten/client_cell_1.dat")).unwrap();
    assert_eq!(rewritten.verify(1, |_, _| {}).faults, []);
    let last = DatFile::open(format!("{WORLD}/client_cell_1.dat")).unwrap();
    for entry in last.entries().unwrap().iter().filter(|entry| entry.id != Iterations::ID) {
        assert_eq!(rewritten.bytes(entry.id), last.bytes(entry.id));
    }
    assert_eq!(rewritten.entry(0xA9B4_0FFF), Ok(None));
}
