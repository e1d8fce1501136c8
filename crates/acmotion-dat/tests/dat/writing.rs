//! Making files, and refusing records that would not read back.

use std::io::Cursor;

use acmotion_dat::records::*;
use acmotion_dat::{DatFile, DatWriter, FileKind, Record};

use crate::assert_fails;

fn writer() -> DatWriter<Cursor<Vec<u8>>> {
    DatWriter::new(Cursor::new(Vec::new()), FileKind::Cell).unwrap()
}

fn open(writer: DatWriter<Cursor<Vec<u8>>>) -> DatFile {
    DatFile::from_bytes("made", writer.finish().unwrap().into_inner()).unwrap()
}

#[test]
fn every_record_is_found_whatever_the_shape_of_the_tree() {
    let mut random = fastrand::Rng::with_seed(1);
    for count in [0, 1, 61, 62, 63, 123, 124, 3843, 3844] {
        let mut ids: Vec<u32> = (0..count).map(|n| n * 2).collect();
        random.shuffle(&mut ids);
        let content = |id: u32| vec![id as u8; id as usize % 600];
        let mut writer = writer();
        ids.iter().for_each(|&id| writer.insert_bytes(id, &content(id)).unwrap());
        let file = open(writer);
        assert_eq!(file.entries().unwrap().len(), ids.len());
        for id in ids {
            assert_eq!((file.bytes(id), file.bytes(id + 1)), (Ok(Some(content(id))), Ok(None)));
        }
    }
}

#[test]
fn look_ups_go_on_when_the_directory_outgrows_its_cache() {
    let mut writer = writer();
    (0..140_000).for_each(|id| writer.insert_bytes(id, &[]).unwrap());
    let file = open(writer);
    assert!((0..140_000).step_by(50).all(|id| file.entry(id).unwrap().is_some()));
}

#[test]
fn of_two_records_with_one_id_the_later_counts() {
    let mut writer = writer();
    writer.insert_bytes(7, b"first").unwrap();
    writer.insert_bytes(7, b"second").unwrap();
    assert_eq!(open(writer).bytes(7).unwrap().unwrap(), b"second");
}

#[test]
fn a_writer_refuses_what_does_not_belong_or_fit() {
    assert_fails(writer().insert(&Setup { id: 0x0200_0001, ..Setup::default() }), "holds no Setup");
    assert_fails(writer().insert_bytes(1, &vec![0; (64 << 20) + 1]), "limit of 64 MiB");
    let mut full = [0; 0x500];
    let mut writer = DatWriter::new(Cursor::new(&mut full[..]), FileKind::Cell).unwrap();
    writer.insert(&Iterations::up_to(3)).unwrap();
    assert_fails(writer.finish(), "client_cell_1.dat: ");
}

#[test]
fn a_record_that_contradicts_itself_is_not_written() {
    assert_fails(Setup::default().encode(), "no Setup has such an id");
    let frames = vec![KeyFrame::default()];
    let clip = Animation { id: 0x0300_0001, part_count: 2, frames, ..Animation::default() };
    assert_fails(clip.encode(), "needs 2 parts in each pose, not 0");
    let room = EnvCell { id: 0x100, environment: 0x0D00_0001, ..EnvCell::default() };
    assert_fails(
        EnvCell { surfaces: vec![0x0800_0001; 256], ..room.clone() }.encode(),
        "256 surfaces",
    );
    assert_fails(EnvCell { environment: 1, ..room }.encode(), "must be an id from 0x0D000000");
    assert_fails(
        Region { id: Region::ID, name: "日".into(), ..Region::default() }.encode(),
        "Windows-1252",
    );
    assert_fails(
        Surface { id: 0x0800_0001, flags: 2, ..Surface::default() }.encode(),
        "has a texture if",
    );
    assert_fails(
        Texture { id: 0x0600_0001, format: 41, ..Texture::default() }.encode(),
        "has a palette if",
    );
}

#[test]
fn nodes_that_are_no_tree_are_not_written() {
    let encode = |nodes| {
        let physics = Some(Mesh { polygons: Vec::new(), tree: Bsp { nodes } });
        GfxObj { id: 0x0100_0001, physics, ..GfxObj::default() }.encode()
    };
    let branch = |child| BspNode::split(Plane::default(), Some(child), None);
    assert_fails(encode(vec![]), "at least one node");
    assert_fails(encode(vec![branch(1), branch(1)]), "reached twice");
    assert_fails(encode(vec![branch(5)]), "that is not there");
    assert_fails(
        encode(vec![BspNode { tag: BspTag::BOTH, ..branch(1) }]),
        "does not fit its children",
    );
}
