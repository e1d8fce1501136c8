//! DAT files, their records, and what is baked from them.

use acmotion_dat::records::{
    Animation, EnvCell, Frame, GfxObj, LandBlockInfo, MotionTable, Region, Scene, Setup, Sphere,
    StaticObject,
};
use acmotion_dat::{Dats, FileKind, Record, RecordSet, Source};

use super::Desk;
use crate::support::WORLD;

const BLOCK: u32 = 2048;
const COMPRESSED: u32 = 1;

/// Where the block with this index starts.
const fn block(index: u32) -> u32 {
    1024 + index * BLOCK
}

/// A portal file whose first block is the root of its directory. Each block ends its chain.
fn portal_file(block_size: u32, blocks: &[Vec<u32>]) -> Vec<u8> {
    let mut words = vec![0; 256];
    words[80..89].copy_from_slice(&[0x5442, block_size, 0, 1, 0, 0, 0, 0, block(0)]);
    for (index, contents) in (1..).zip(blocks) {
        words.push(0);
        words.extend(contents);
        words.resize(block(index) as usize / 4, 0);
    }
    words.into_iter().flat_map(u32::to_le_bytes).collect()
}

/// A leaf of the directory, whose entries all start at the second block.
fn leaf(count: u32, flags: u32, size: u32) -> Vec<u32> {
    let entries = (0..count).flat_map(|index| [flags, 0x0600_0001 + index, block(1), size, 0, 0]);
    [0; 62].into_iter().chain([count]).chain(entries).collect()
}

fn with_portal_file(bytes: Vec<u8>) -> Desk {
    let cells = RecordSet::new().to_dat(FileKind::Cell).unwrap();
    Desk::new().with("client_portal.dat", bytes).with("client_cell_1.dat", cells)
}

#[test]
fn the_size_of_a_block() {
    for size in [15, 65_537] {
        let desk = with_portal_file(portal_file(size, &[]));
        desk.gives(&["verify", "--dat", "."], 2, "not from 16 to 65536");
    }
}

#[test]
fn the_container() {
    let most = 64 << 20;
    let levels: Vec<_> = (1..=33).map(|next| vec![block(next)]).collect();
    let mut overlapping = portal_file(BLOCK, &[leaf(61, 0, 20 << 20)]);
    overlapping.resize(20 << 20, 0);
    for (file, words) in [
        (portal_file(BLOCK, &levels), "over 32 levels deep"),
        (portal_file(BLOCK, &[leaf(62, 0, 0)]), "61 is the most"),
        (portal_file(BLOCK, &[leaf(1, 0, most + 1)]), "over the limit of 64 MiB"),
        (portal_file(BLOCK, &[leaf(1, COMPRESSED, 8), vec![most + 1]]), "over the limit of 64 MiB"),
        (overlapping, "far more bytes than the file has"),
        (
            portal_file(BLOCK, &[leaf(17, COMPRESSED, 8), vec![most]]),
            "far more bytes than the file",
        ),
    ] {
        with_portal_file(file).gives(&["verify", "--dat", "."], 1, words);
    }
}

#[test]
fn a_record_that_is_not_a_texture() {
    let mut records = RecordSet::new();
    records.insert_bytes(FileKind::Portal, 0x0100_0001, vec![0; (16 << 20) + 1]);
    let desk = with_portal_file(records.to_dat(FileKind::Portal).unwrap());
    desk.gives(&["verify", "--dat", "."], 1, "over the limit of 16 MiB");
}

/// The conformance world, with changes.
struct Changed(RecordSet);

const HUMAN: u32 = 0x0200_0001;
const TOWN: u32 = 0xA9B4_FFFE;

impl Changed {
    fn world() -> Self {
        let (dats, mut records) = (Dats::open(WORLD).unwrap(), RecordSet::new());
        for file in [FileKind::Portal, FileKind::Cell] {
            for id in dats.ids(file).unwrap() {
                records.insert_bytes(file, id, dats.bytes(file, id).unwrap().unwrap());
            }
        }
        Self(records)
    }

    fn one<R: Record>(mut self, id: u32, change: impl FnOnce(&mut R)) -> Self {
        let mut record = self.0.get(id).unwrap().unwrap();
        change(&mut record);
        self.0.insert(&record).unwrap();
        self
    }

    fn all<R: Record>(self, change: impl Fn(&mut R)) -> Self {
        let mut ids = self.0.ids(R::KIND.file()).unwrap();
        ids.retain(|&id| self.0.get::<R>(id).unwrap().is_some());
        ids.into_iter().fold(self, |world, id| world.one(id, &change))
    }

    /// Puts a human in the town. The status is 1 if something is left out, and 2 if it cannot enter.
    #[track_caller]
    fn gives(self, status: i32, words: &str) {
        self.gives_at("42.1N 33.6E", status, words);
    }

    #[track_caller]
    fn gives_at(self, place: &str, status: i32, words: &str) {
        let body = r#""name": "me", "setup": "0x02000001", "motion_table": "0x09000001""#;
        let scenario =
            format!(r#"{{"dt": 1, "ticks": 1, "bodies": [{{{body}, "at": "{place}"}}]}}"#);
        let desk = with_portal_file(self.0.to_dat(FileKind::Portal).unwrap())
            .with("client_cell_1.dat", self.0.to_dat(FileKind::Cell).unwrap())
            .with("a.json", scenario);
        desk.gives(&["sim", "a.json", "--dat", "."], status, words);
    }
}

#[test]
fn the_pieces_and_measures_of_a_setup() {
    let human = |change: fn(&mut Setup)| Changed::world().one(HUMAN, change);
    human(|it| it.spheres.resize(1025, Sphere::default())).gives(2, "over 1024 parts, spheres");
    human(|it| it.cylinders.resize(1025, Default::default())).gives(2, "over 1024 parts, spheres");
    human(|it| *it = Setup { id: HUMAN, parts: vec![it.parts[0]; 1025], ..Setup::default() })
        .gives(2, "over 1024 parts, spheres");
    human(|it| it.height = 1001.0).gives(2, "1001.0 is out of range for its size");
}

#[test]
fn distances_and_speeds() {
    let (world, far) = (Changed::world, [0.0, 0.0, 100_001.0]);
    world().all(|it: &mut Region| it.land.heights.fill(far[2])).gives(2, "a height of 100001");
    world().all(|it: &mut EnvCell| it.frame.origin = far).gives(1, "it places something at");
    world()
        .all(|it: &mut GfxObj| it.vertices.iter_mut().for_each(|vertex| vertex.position = far))
        .gives(1, "100001");
    world()
        .all(|it: &mut Animation| it.frames[0].parts[0].origin = [10_001.0, 0.0, 0.0])
        .gives(1, "has a part out of range");
    world()
        .all(|it: &mut MotionTable| it.cycles[0].1.clips[0].frame_rate = 1_000_001.0)
        .gives(2, "not a number under a million");
}

#[test]
fn a_landblock_of_small_records_that_multiply() {
    let (model, ball) = (0x0200_0007, Sphere { center: [0.0; 3], radius: 1.0 });
    let many = vec![StaticObject { model, frame: Frame::at([24.0, 24.0, 100.0]) }; 20_000];
    Changed::world()
        .one(model, |it: &mut Setup| it.spheres = vec![ball; 1024])
        .one(TOWN, |it: &mut LandBlockInfo| it.objects = many)
        .gives(2, "over 2000000 elements");
}

#[test]
fn a_landblock_whose_every_corner_grows_a_large_scene() {
    Changed::world().all(|it: &mut Scene| it.objects = vec![Default::default(); 50_000]).gives_at(
        "0xA9B50001 [12 12 200]",
        2,
        "over 2000000 elements",
    );
}
