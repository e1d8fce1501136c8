//! Plays a conformance case in a world whose records have been changed.
//!
//! Two bytes choose the case. Each eleven after them change one of the records that the case reads.

#![no_main]

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, LazyLock, Mutex, OnceLock};

use acmotion::{Assets, Body, Vec3, World};
use acmotion_dat::{FileKind, Result, Source};
use acmotion_fuzz::conformance::{CASES, RECORDS};
use acmotion_scenario::{Runner, Scenario};

const MOST_TICKS: u32 = 60;
const MOST_CHANGES: usize = 24;
const ODD_NUMBERS: [f32; 12] =
    [0.0, -1.0, 1e-30, 1e-4, 192.0, 999.0, -999.0, 9e4, 1e18, f32::MAX, f32::INFINITY, f32::NAN];

type Key = (FileKind, u32);

/// Each case, and once it has been chosen the records that it reads.
static PLAYS: LazyLock<Vec<(Scenario, OnceLock<Vec<Key>>)>> =
    LazyLock::new(|| CASES.iter().map(|text| (text.parse().unwrap(), OnceLock::new())).collect());

libfuzzer_sys::fuzz_target!(init: acmotion_fuzz::sow("world", seeds()), |input: &[u8]| {
    let Some((case, changes)) = input.split_first_chunk() else { return };
    let (scenario, read) = &PLAYS[usize::from(u16::from_le_bytes(*case)) % PLAYS.len()];
    let read = read.get_or_init(|| walk(scenario, Changed::default()));
    let mut source = Changed::default();
    for &[record, how, place, ref rest @ ..] in changes.as_chunks::<11>().0.iter().take(MOST_CHANGES) {
        let key @ (file, id) = read[usize::from(record) % read.len()];
        let original = || RECORDS.bytes(file, id).unwrap().unwrap();
        let &[offset, value] = rest.as_chunks().0 else { unreachable!() };
        let bytes = source.records.entry(key).or_insert_with(original);
        // Headers and trailers decide the most, so they get more than their share.
        let (offset, places) = (u32::from_le_bytes(offset) as usize, bytes.len() - 3);
        let at = match place % 4 {
            0 => offset % places.min(64),
            1 => places - 1 - offset % places.min(128),
            _ => offset % places,
        };
        let at = if place < 160 { at & !3 } else { at };
        change(bytes[at..].first_chunk_mut().unwrap(), how, value);
    }
    walk(scenario, source);
});

fn change(word: &mut [u8; 4], how: u8, value: [u8; 4]) {
    let small = value[0].cast_signed();
    *word = match how % 6 {
        0 => value,
        1 => [value[0], word[1], word[2], word[3]],
        2 => u32::from_le_bytes(*word).wrapping_add_signed((small % 4).into()).to_le_bytes(),
        3 => (f32::from_le_bytes(*word) * f32::from(small) / 8.0).to_le_bytes(),
        _ => ODD_NUMBERS[usize::from(value[0]) % ODD_NUMBERS.len()].to_le_bytes(),
    };
}

/// Plays the case and asks about where each body ends. Gives the records that were read.
fn walk(scenario: &Scenario, source: Changed) -> Vec<Key> {
    let source = Arc::new(source);
    if let Ok(mut runner) = Runner::new(scenario, World::new(Assets::new(Arc::clone(&source)))) {
        acmotion_fuzz::play(&mut runner, MOST_TICKS);
        runner.bodies().take(2).for_each(|body| ask(runner.world(), body));
    }
    source.read.lock().unwrap().iter().copied().collect()
}

/// Any answer or error will do.
fn ask(world: &World, body: &Body) {
    let (at, mover, by) = (body.position(), body.mover(), Vec3::new(3.0, 4.0, 1.0));
    let _ = world.floor_below(at.cell, at.origin);
    let _ = world.free_place(&mover, at);
    let _ = world.resolve(&mover, at, by);
    let _ = world.cast(at, by, 0.2);
    let _ = world.arc(&mover, at, by, 0.1, 1.0);
    if let Ok(Some(landblock)) = world.landblock(at.cell.landblock()) {
        landblock.things().iter().take(8).for_each(|thing| drop(thing.outlines()));
        landblock.room(at.cell).map(|room| room.faces().count() + room.openings().count());
    }
}

/// The conformance world, with some records replaced.
#[derive(Debug, Default)]
struct Changed {
    records: BTreeMap<Key, Vec<u8>>,
    read: Mutex<BTreeSet<Key>>,
}

impl Source for Changed {
    fn bytes(&self, file: FileKind, id: u32) -> Result<Option<Vec<u8>>> {
        let Some(original) = RECORDS.bytes(file, id)? else { return Ok(None) };
        self.read.lock().unwrap().insert((file, id));
        Ok(Some(self.records.get(&(file, id)).cloned().unwrap_or(original)))
    }

    fn ids(&self, file: FileKind) -> Result<Vec<u32>> {
        RECORDS.ids(file)
    }
}

fn seeds() -> impl Iterator<Item = Vec<u8>> {
    let mut random = fastrand::Rng::with_seed(1);
    (0..CASES.len() as u16).map(move |case| {
        case.to_le_bytes().into_iter().chain((0..66).map(|_| random.u8(..))).collect()
    })
}
