//! Checks a whole file.

mod census;
mod faults;
mod folder;
mod steps;

use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use rustc_hash::FxHashSet;

pub use self::faults::FaultKind;
use self::faults::FaultKinds;
pub use self::folder::Verification;
pub use self::steps::{Verifier, VerifyProgress};
use crate::container::{ChainReader, MAX_RECORD_BYTES, Walk};
use crate::{AnyRecord, DatFile, Entry, Error, RecordKind};

/// Records that a thread takes at a time.
const BATCH: usize = 512;

/// How many records of one type a file holds.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// The type, or `None` for all types that are not decoded.
    pub kind: Option<RecordKind>,
    /// Sound and damaged records together.
    pub records: u64,
    /// Damaged records.
    pub damaged: u64,
    /// Their stored sizes, summed.
    pub bytes: u64,
}

/// Sums over the sound records of a file. They show whether records were understood, not only read.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Contents {
    /// The parts of all Setups.
    pub parts: u64,
    /// Their placements.
    pub placements: u64,
    /// Their lights.
    pub lights: u64,
    /// The outdoor statics of all landblocks.
    pub objects: u64,
    /// Their buildings.
    pub buildings: u64,
    /// The portals of those buildings.
    pub building_portals: u64,
    /// The indoor cells that landblocks declare. More may be stored.
    pub declared_cells: u64,
}

/// What [`DatFile::verify`] found. It does not depend on the number of threads.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// One for each type that the file holds.
    pub tallies: Vec<Tally>,
    /// What the sound records hold.
    pub contents: Contents,
    /// Records stored as zlib streams.
    pub compressed: u64,
    /// The file's iteration, from its header or a sound list of them.
    pub iteration: Option<u32>,
    /// Damaged directory nodes and records.
    pub fault_count: u64,
    /// The first [`Report::MAX_FAULTS`] of them: the directory's, then records by id. One that
    /// recurs word for word is here once.
    pub faults: Vec<Error>,
    /// All of them, counted by kind, in the same order.
    pub fault_kinds: Vec<FaultKind>,
}

impl Report {
    /// The most faults that a report describes.
    pub const MAX_FAULTS: usize = 1000;

    /// The records in the directory.
    pub fn records(&self) -> u64 {
        self.tallies.iter().map(|tally| tally.records).sum()
    }
}

/// A file's entries, in the order of their offsets, and the faults of its directory.
struct Directory {
    entries: Vec<Entry>,
    faults: Vec<Error>,
    is_readable: bool,
}

impl Directory {
    fn to_read(&self) -> &[Entry] {
        if self.is_readable { &self.entries } else { &[] }
    }
}

/// What one thread found.
#[derive(Default)]
struct Findings {
    damaged: Vec<u32>,
    kinds: FaultKinds,
    iteration: Option<u32>,
    contents: Contents,
}

impl Findings {
    fn note(&mut self, record: &AnyRecord) {
        let sums = &mut self.contents;
        match record {
            AnyRecord::Iterations(list) => self.iteration = Some(list.total),
            AnyRecord::Setup(setup) => {
                sums.parts += setup.parts.len() as u64;
                sums.placements += setup.placements.len() as u64;
                sums.lights += setup.lights.len() as u64;
            }
            AnyRecord::LandBlockInfo(info) => {
                sums.objects += info.objects.len() as u64;
                sums.buildings += info.buildings.len() as u64;
                sums.building_portals +=
                    info.buildings.iter().map(|b| b.portals.len() as u64).sum::<u64>();
                sums.declared_cells += u64::from(info.cell_count);
            }
            _ => {}
        }
    }

    fn merge(&mut self, other: Self) {
        self.damaged.extend(other.damaged);
        self.kinds.merge(other.kinds);
        self.iteration = self.iteration.or(other.iteration);
        let (sums, more) = (&mut self.contents, other.contents);
        sums.parts += more.parts;
        sums.placements += more.placements;
        sums.lights += more.lights;
        sums.objects += more.objects;
        sums.buildings += more.buildings;
        sums.building_portals += more.building_portals;
        sums.declared_cells += more.declared_cells;
    }
}

impl DatFile {
    /// Follows every record's chain, and decodes each record of a known type to its last byte.
    ///
    /// It runs on `threads` threads, or on every core if that is 0. They call `progress` with the
    /// records done and the total.
    pub fn verify(&self, threads: usize, progress: impl Fn(u64, u64) + Sync) -> Report {
        let directory = self.directory_to_check(self.walk());
        let findings = self.check_all(directory.to_read(), threads, &progress);
        self.report(directory, findings)
    }

    fn directory_to_check(&self, Walk { mut entries, mut faults, .. }: Walk) -> Directory {
        entries.sort_unstable_by_key(|entry| entry.offset);
        let is_readable = self.has_room_for(&entries);
        if !is_readable {
            let cause =
                "the directory lists far more bytes than the file has, so no record was read";
            faults.push(Error::bad_file(self.name(), cause));
        }
        Directory { entries, faults, is_readable }
    }

    fn report(&self, directory: Directory, mut findings: Findings) -> Report {
        let Directory { entries, mut faults, .. } = directory;
        findings.damaged.sort_unstable();

        let fault_count = (faults.len() + findings.damaged.len()) as u64;
        faults.iter().for_each(|fault| findings.kinds.add(fault.clone()));
        let mut said = FxHashSet::default();
        faults.retain(|fault| said.insert(fault.to_string()));
        faults.truncate(Report::MAX_FAULTS);
        // Threads keep only ids, so that a ruined file costs little memory.
        let described = findings.damaged.iter().filter_map(|&id| self.fault_of(id));
        faults.extend(described.take(Report::MAX_FAULTS - faults.len()));
        Report {
            tallies: self.tally(&entries, &findings.damaged),
            compressed: entries.iter().filter(|entry| entry.is_compressed()).count() as u64,
            contents: findings.contents,
            iteration: self.header_iteration().or(findings.iteration),
            fault_count,
            faults,
            fault_kinds: findings.kinds.into_list(),
        }
    }

    /// Entries that all claim one long chain would take hours to read, or to unpack. A few wrong
    /// sizes pass.
    fn has_room_for(&self, entries: &[Entry]) -> bool {
        let readable = self.size().min(MAX_RECORD_BYTES.into());
        let sizes = entries.iter().map(|entry| u64::from(entry.size));
        let stored: u64 = sizes.filter(|&size| size <= readable).sum();
        let mut reader = ChainReader::new(self);
        let sizes = entries.iter().filter_map(|entry| reader.unpacked_size(entry));
        let unpacked: u64 = sizes.filter(|&size| size <= MAX_RECORD_BYTES).map(u64::from).sum();
        stored <= 2 * self.size() + (1 << 30) && unpacked <= 16 * self.size() + (1 << 30)
    }

    fn check_all(
        &self,
        entries: &[Entry],
        threads: usize,
        progress: &(dyn Fn(u64, u64) + Sync),
    ) -> Findings {
        let (next, done) = (AtomicUsize::new(0), AtomicUsize::new(0));
        let work = || {
            let mut findings = Findings::default();
            let (mut reader, mut bytes) = (ChainReader::new(self), Vec::new());
            while let Some(batch) = entries.chunks(BATCH).nth(next.fetch_add(1, Ordering::Relaxed))
            {
                self.check_batch(batch, &mut reader, &mut bytes, &mut findings);
                let before = done.fetch_add(batch.len(), Ordering::Relaxed);
                progress((before + batch.len()) as u64, entries.len() as u64);
            }
            findings
        };
        let cores = || thread::available_parallelism().map_or(1, usize::from);
        let threads = if threads == 0 { cores() } else { threads };
        thread::scope(|scope| {
            // A thread that cannot be started leaves its share to the others.
            let helpers: Vec<_> = (1..threads.min(entries.len().div_ceil(BATCH)))
                .filter_map(|_| thread::Builder::new().spawn_scoped(scope, work).ok())
                .collect();
            let mut all = work();
            for helper in helpers {
                all.merge(helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            }
            all
        })
    }

    fn check_batch(
        &self,
        batch: &[Entry],
        reader: &mut ChainReader,
        bytes: &mut Vec<u8>,
        findings: &mut Findings,
    ) {
        for entry in batch {
            reader.read_ahead(entry.offset);
            match self.check(reader, entry, bytes) {
                Ok(Some(record)) => findings.note(&record),
                Ok(None) => {}
                Err(fault) => {
                    findings.damaged.push(entry.id);
                    findings.kinds.add(fault);
                }
            }
        }
    }

    fn check(
        &self,
        reader: &mut ChainReader,
        entry: &Entry,
        bytes: &mut Vec<u8>,
    ) -> Result<Option<AnyRecord>, Error> {
        let id = entry.id;
        reader.record(entry, bytes).map_err(|cause| Error::bad_record(self.name(), id, cause))?;
        let record = RecordKind::of(self.kind(), id)
            .map(|kind| AnyRecord::decode_in(self.era(), kind, id, bytes));
        record.transpose().map_err(|error| error.in_record(self.name(), id))
    }

    fn fault_of(&self, id: u32) -> Option<Error> {
        let check = |entry| self.check(&mut ChainReader::new(self), &entry, &mut Vec::new());
        self.entry(id).transpose()?.and_then(check).err()
    }

    fn tally(&self, entries: &[Entry], damaged: &[u32]) -> Vec<Tally> {
        let kinds = RecordKind::ALL.iter().copied().map(Some).chain([None]);
        let mut tallies: Vec<_> = kinds.map(|kind| Tally { kind, ..Tally::default() }).collect();
        let slot = |id| {
            RecordKind::of(self.kind(), id).map_or(RecordKind::ALL.len(), |kind| kind as usize)
        };
        for entry in entries {
            let tally = &mut tallies[slot(entry.id)];
            tally.records += 1;
            tally.bytes += u64::from(entry.size);
        }
        for &id in damaged {
            tallies[slot(id)].damaged += 1;
        }
        tallies.retain(|tally| tally.records > 0);
        tallies
    }
}
