//! Headers, directories and chains, sound and damaged.

use std::io::Cursor;

use acmotion_dat::records::{Iterations, Palette};
use acmotion_dat::{DatFile, DatWriter, Dats, FileKind, RecordKind, RecordSet, Report, Source};

use crate::assert_fails;

/// Ids of a type that is not decoded.
const LONG: u32 = 0x0A00_0001;
const SHORT: u32 = 0x0A00_0002;
/// `LONG` fills the five blocks from here on.
const FIRST: u32 = 0x400;
const BLOCK: u32 = 1024;

fn long_record() -> Vec<u8> {
    (0..5000_u32).map(|index| (index % 251) as u8).collect()
}

/// A portal file to tamper with.
struct Image(Vec<u8>);

impl Image {
    fn new() -> Self {
        Self::with(|writer| {
            writer.insert_bytes(LONG, &long_record()).unwrap();
            writer.insert_bytes(SHORT, b"short").unwrap();
        })
    }

    /// Two levels, with ids from 0x0A000000 up.
    fn with_many(count: u32) -> Self {
        Self::with(|writer| {
            (0..count).for_each(|n| writer.insert_bytes(0x0A00_0000 + n, b"x").unwrap())
        })
    }

    fn with(fill: impl FnOnce(&mut DatWriter<Cursor<Vec<u8>>>)) -> Self {
        let mut writer = DatWriter::new(Cursor::new(Vec::new()), FileKind::Portal).unwrap();
        fill(&mut writer);
        Self(writer.finish().unwrap().into_inner())
    }

    fn word(&self, at: u32) -> u32 {
        u32::from_le_bytes(self.0[at as usize..][..4].try_into().unwrap())
    }

    fn set(mut self, at: u32, word: u32) -> Self {
        self.0[at as usize..][..4].copy_from_slice(&word.to_le_bytes());
        self
    }

    fn root(&self) -> u32 {
        self.word(0x160)
    }

    /// Sets a word of the root node: children are 0 to 61, the count is 62, and entries follow.
    fn set_in_root(self, index: u32, word: u32) -> Self {
        let at = self.root() + 4 + 4 * index;
        self.set(at, word)
    }

    fn open(self) -> acmotion_dat::Result<DatFile> {
        DatFile::from_bytes("test.dat", self.0)
    }

    /// Checks that only `LONG` is lost, in memory and on disk, for a look-up and for `verify`.
    #[track_caller]
    fn loses_the_long_record(self, cause: &str) {
        let saved = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&saved, &self.0).unwrap();
        for file in [self.open().unwrap(), DatFile::open(&saved).unwrap()] {
            assert_fails(file.bytes(LONG), &format!("{}: record 0x0A000001: ", file.name()));
            assert_fails(file.bytes(LONG), cause);
            assert_eq!(file.bytes(SHORT).unwrap().unwrap(), b"short");
            assert_eq!(file.verify(1, |_, _| {}).faults, [file.bytes(LONG).unwrap_err()]);
        }
    }
}

const LONG_FLAGS: u32 = 63;
const LONG_OFFSET: u32 = 65;
const LONG_SIZE: u32 = 66;

#[test]
fn the_journal_and_the_lru_filler_are_not_checked() {
    let mut image = Image::new().set(0x16C, 0xCDCD_CD01);
    image.0[0x100..0x140].fill(0xAB);
    // Stale bytes may even look like the old era's mark.
    assert_eq!(image.set(0x12C, 0x5442).open().unwrap().bytes(LONG), Ok(Some(long_record())));
}

#[test]
fn a_bad_header_says_what_is_wrong() {
    assert_fails(Image::new().set(0x140, 7).open(), "test.dat: not a DAT file");
    assert_fails(Image::new().set(0x144, 4).open(), "block size is 4");
    assert_fails(Image::new().set(0x144, 65_537).open(), "block size is 65537");
    assert_fails(Image::new().set(0x14C, 9).open(), "data set is 9");
    for length in [0, 0x143, 0x3FF, 5000] {
        assert_fails(Image(Image::new().0[..length].to_vec()).open(), "cut short");
    }
}

#[test]
fn verify_says_a_repeated_fault_once_with_its_count() {
    let image =
        (0..9).fold(Image::with_many(500), |image, child| image.set_in_root(child, 0x7000_0000));
    let dats = Dats::from_bytes(image.0, RecordSet::new().to_dat(FileKind::Cell).unwrap()).unwrap();
    let report = dats.file(FileKind::Portal).unwrap().unwrap().verify(1, |_, _| {});
    let counts: Vec<_> = report.fault_kinds.iter().map(|kind| kind.count).collect();
    assert_eq!((report.fault_count, report.faults.len(), counts), (9, 2, vec![1, 8]));
    let text = dats.verify(1, |_, _, _| {}).to_string();
    assert!(
        text.matches("fault: ").count() == 2 && text.contains("(the first of 8 like it)"),
        "{text}"
    );
}

#[test]
fn a_directory_node_spans_two_portal_blocks_or_seven_cell_blocks() {
    let length = |file| RecordSet::new().to_dat(file).unwrap().len();
    assert_eq!(length(FileKind::Portal), 0x400 + 2 * 1024);
    assert_eq!(length(FileKind::Cell), 0x400 + 7 * 256);
}

#[test]
fn only_child_zero_marks_a_leaf_and_slots_past_the_count_are_ignored() {
    let leaf = Image::new().set_in_root(1, 0xCDCD_CDCD).open().unwrap();
    assert_eq!((leaf.entries().unwrap().len(), leaf.entry(SHORT + 1)), (2, Ok(None)));
    let branch = Image::with_many(100).set_in_root(2, 0xCDCD_CDCD).open().unwrap();
    assert_eq!(branch.entries().unwrap().len(), 100);
}

#[test]
fn a_damaged_node_is_an_error_not_a_missing_record() {
    assert_fails(Image::new().set_in_root(62, 62).open().unwrap().entry(LONG), "claims 62 entries");
    assert_fails(
        Image::new().set_in_root(64, SHORT + 1).open().unwrap().entry(LONG),
        "out of order",
    );
    assert_fails(Image::new().set(0x160, 1 << 30).open().unwrap().entry(LONG), "outside the file");
}

#[test]
fn a_cycle_in_the_directory_hides_only_its_own_branch() {
    let image = Image::with_many(100);
    let root = image.root();
    let file = image.set_in_root(0, root).open().unwrap();
    assert_fails(file.entry(0x0A00_0000), "has a cycle");
    assert_fails(file.entries(), "has a cycle");
    assert!(file.entry(0x0A00_0063).unwrap().is_some());
    let report = file.verify(1, |_, _| {});
    assert_eq!((report.records(), report.fault_count), (50, 1));
}

#[test]
fn a_directory_may_be_32_levels_deep_and_no_more() {
    let with_levels = |levels| {
        let mut image = Image::new();
        for _ in 1..levels {
            let (node, child) = (image.0.len() as u32, image.root());
            image.0.extend([0; 2048]);
            image = image.set(node, node + BLOCK).set(node + 4, child).set(0x160, node);
        }
        image.open().unwrap()
    };
    assert!(with_levels(32).entry(LONG).is_ok() && with_levels(32).entries().is_ok());
    assert_fails(with_levels(33).entry(LONG), "over 32 levels");
    assert_fails(with_levels(33).entries(), "over 32 levels");
}

#[test]
fn a_link_into_the_free_list_is_an_error() {
    Image::new().set(FIRST, 1 << 31 | (FIRST + BLOCK)).loses_the_long_record("free list");
    Image::new().set(FIRST + 4 * BLOCK, 1 << 31).loses_the_long_record("free list");
}

#[test]
fn a_chain_shorter_than_its_record_is_an_error_and_a_longer_one_is_not() {
    Image::new().set(FIRST + BLOCK, 0).loses_the_long_record("ends after 2040 of 5000 bytes");
    let shrunk = Image::new().set_in_root(LONG_SIZE, 1500).open().unwrap();
    assert_eq!(shrunk.bytes(LONG).unwrap().unwrap(), long_record()[..1500]);
}

#[test]
fn every_cycle_in_a_chain_is_found() {
    for from in 0..5 {
        for to in 0..=from {
            Image::new()
                .set(FIRST + from * BLOCK, FIRST + to * BLOCK)
                .loses_the_long_record("cycle");
        }
    }
}

#[test]
fn absurd_offsets_and_sizes_are_refused() {
    Image::new().set(FIRST, 0x140).loses_the_long_record("outside the file");
    Image::new().set_in_root(LONG_OFFSET, u32::MAX).loses_the_long_record("outside the file");
    Image::new().set_in_root(LONG_SIZE, 1 << 20).loses_the_long_record("more than the whole file");
    Image::new().set_in_root(LONG_SIZE, (64 << 20) + 1).loses_the_long_record("limit of 64 MiB");
}

#[test]
fn chains_may_jump_backwards() {
    let mut image = Image::new();
    let (second, fourth) = (FIRST + BLOCK, FIRST + 3 * BLOCK);
    let (low, high) = image.0.split_at_mut(fourth as usize);
    low[second as usize..][..1024].swap_with_slice(&mut high[..1024]);
    let saved = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&saved, image.set(FIRST, fourth).set(FIRST + 2 * BLOCK, second).0).unwrap();
    assert_eq!(DatFile::open(&saved).unwrap().bytes(LONG), Ok(Some(long_record())));
}

#[test]
fn bit_zero_of_an_entry_marks_a_size_and_a_zlib_stream() {
    // "hello", as zlib's own library packs it.
    let stream = [0x78_u8, 0x9C, 0xCB, 0x48, 0xCD, 0xC9, 0xC9, 0x07, 0x00, 0x06, 0x2C, 0x02, 0x15];
    let claiming = |size: u32| {
        let image = Image::with(|writer| writer.insert_bytes(LONG, &bytes![size, stream]).unwrap());
        image.set_in_root(LONG_FLAGS, 0x3_0001).open().unwrap()
    };
    assert_eq!(claiming(5).bytes(LONG).unwrap().unwrap(), b"hello");
    assert_eq!(claiming(5).entry(LONG).unwrap().unwrap().version(), 3);
    assert_eq!(claiming(5).verify(1, |_, _| {}).compressed, 1);
    assert_fails(claiming(4).bytes(LONG), "does not hold the 4 bytes");
    assert_fails(claiming(6).bytes(LONG), "does not hold the 6 bytes");
    assert_fails(claiming(u32::MAX).bytes(LONG), "limit of 64 MiB");

    let packed = Image::with(|writer| writer.insert_compressed(LONG, &long_record()).unwrap());
    assert_eq!(packed.open().unwrap().bytes(LONG), Ok(Some(long_record())));
}

#[test]
fn the_iteration_list_is_not_a_cell() {
    let list: Iterations = crate::both_ways(Iterations::ID, &bytes![7, -5, 1, 9, 11]);
    assert_eq!((list.total, list.values), (7, vec![-5, 1, 9, 11]));
    assert_eq!(Iterations::up_to(982).values, [-982, 1]);
    assert_eq!(RecordKind::of(FileKind::Cell, 0xFFFF_0001), Some(RecordKind::Iterations));
}

#[test]
fn a_decoding_error_names_the_file_the_record_and_the_byte() {
    let mut set = RecordSet::new();
    set.insert_bytes(FileKind::Portal, 0x0400_0001, bytes![0x0400_0001, u32::MAX, 0]);
    set.insert_bytes(FileKind::Portal, 0x0400_0002, bytes![0x0400_0009, 0]);
    let [portal, cell] = [FileKind::Portal, FileKind::Cell].map(|file| set.to_dat(file).unwrap());
    let dats = Dats::from_bytes(portal, cell).unwrap();
    assert_eq!(
        dats.get::<Palette>(0x0400_0001).unwrap_err().to_string(),
        "client_portal.dat: record 0x04000001: Palette counts 4294967295 items where 4 bytes are left (at byte 8)"
    );
    assert_fails(dats.get::<Palette>(0x0400_0002), "holds the id 0x04000009");
    assert_eq!(dats.contains(FileKind::Portal, 0x0400_0001), Ok(true));
    assert_eq!(dats.get::<acmotion_dat::records::Setup>(0x0400_0001), Ok(None));
}

#[test]
fn verify_counts_every_fault_and_describes_the_first() {
    let image = Image::with(|w| {
        (0..1500).rev().for_each(|n| w.insert_bytes(0x0400_0000 + n, b"x").unwrap())
    });
    let file = image.open().unwrap();
    let report = file.verify(3, |done, total| assert!(done <= total && total == 1500));
    assert_eq!((report.fault_count, report.tallies[0].damaged), (1500, 1500));
    assert_eq!(report.faults.len(), Report::MAX_FAULTS);
    assert_eq!(
        (&report.fault_kinds[0].first, report.fault_kinds[0].count),
        (&report.faults[0], 1500)
    );
    assert_fails::<()>(Err(report.faults[0].clone()), "0x04000000");
    assert_eq!(report, file.verify(1, |_, _| {}));
}

#[test]
fn verify_refuses_a_directory_that_claims_the_same_bytes_again_and_again() {
    let mut image = Image::with_many(3000);
    let length = image.0.len() as u32;
    for at in (0..length - 12).step_by(4) {
        if image.word(at) >> 16 == 0x0A00 && (at + 8) % BLOCK > 8 {
            image = image.set(at + 8, length);
        }
    }
    let report = image.open().unwrap().verify(1, |_, _| {});
    assert_fails::<()>(Err(report.faults[0].clone()), "far more bytes than the file has");
}
