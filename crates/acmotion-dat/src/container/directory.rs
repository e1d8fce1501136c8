//! The B-tree that maps ids to chains.

use std::ops::Range;
use std::sync::{Arc, PoisonError, RwLock};

use rustc_hash::{FxHashMap, FxHashSet};

use super::{ChainReader, DatFile, word};
use crate::{Era, Error, Result};

pub(super) const MAX_ENTRIES: usize = 61;
const CHILD_SLOTS: usize = MAX_ENTRIES + 1;
const ENTRY_BYTES: usize = 24;
const OLD_ENTRY_BYTES: usize = 12;
const ENTRIES_AT: usize = 4 * CHILD_SLOTS + 4;
const NODE_BYTES: usize = ENTRIES_AT + MAX_ENTRIES * ENTRY_BYTES;
/// The first child of a leaf: zero from the game, and filler from DatReaderWriter.
const NO_CHILD: [u32; 2] = [0, 0xCDCD_CDCD];

/// Retail trees have four levels at most, and no balanced tree of 32-bit ids has more than this.
const MAX_DEPTH: usize = 32;
/// About 3 MB for each file.
const CACHED_NODES: usize = 2048;

/// What the directory says of one record.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The record's id.
    pub id: u32,
    /// Where its first block is, in bytes from the start of the file.
    pub offset: u32,
    /// Its length in bytes as stored, which may be compressed.
    pub size: u32,
    /// When it was written, in seconds since 1970. 0 before June 2005.
    pub date: u32,
    /// The patch that last changed it. 0 before June 2005.
    pub iteration: u32,
    pub(super) flags: u32,
}

impl Entry {
    pub(super) const COMPRESSED: u32 = 1;

    /// Whether it is stored as a zlib stream.
    pub fn is_compressed(&self) -> bool {
        self.flags & Self::COMPRESSED != 0
    }

    /// The version of the record's layout, 1 to 3 in retail files. 0 before June 2005.
    pub fn version(&self) -> u16 {
        (self.flags >> 16) as u16
    }
}

/// `children` is empty in a leaf, and otherwise one longer than `entries`.
pub(super) struct Node {
    pub entries: Vec<Entry>,
    pub children: Vec<u32>,
}

impl Node {
    fn read(file: &DatFile, reader: &mut ChainReader, offset: u32) -> Result<Self> {
        let mut bytes = Vec::new();
        let is_old = file.era() == Era::Before2005;
        let entry_bytes = if is_old { OLD_ENTRY_BYTES } else { ENTRY_BYTES };
        reader
            .read(offset, (ENTRIES_AT + MAX_ENTRIES * entry_bytes) as u32, &mut bytes)
            .map_err(|cause| damaged(file, offset, &cause))?;
        let count = word(&bytes, CHILD_SLOTS) as usize;
        if count > MAX_ENTRIES {
            let cause = format!("it claims {count} entries, and {MAX_ENTRIES} is the most");
            return Err(damaged(file, offset, &cause));
        }
        let entry = |bytes: &[u8]| {
            if is_old {
                let [id, offset, size] = std::array::from_fn(|i| word(bytes, i));
                return Entry { id, offset, size, date: 0, iteration: 0, flags: 0 };
            }
            let [flags, id, offset, size, date, iteration] =
                std::array::from_fn(|i| word(bytes, i));
            Entry { id, offset, size, date, iteration, flags }
        };
        let entries: Vec<_> =
            bytes[ENTRIES_AT..].chunks_exact(entry_bytes).take(count).map(entry).collect();
        if !entries.is_sorted_by(|a, b| a.id < b.id) {
            return Err(damaged(file, offset, "its ids are out of order"));
        }
        let child_count = if NO_CHILD.contains(&word(&bytes, 0)) { 0 } else { count + 1 };
        Ok(Self { entries, children: (0..child_count).map(|slot| word(&bytes, slot)).collect() })
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut words = self.children.clone();
        words.resize(CHILD_SLOTS, 0);
        words.push(self.entries.len() as u32);
        for e in &self.entries {
            words.extend([e.flags, e.id, e.offset, e.size, e.date, e.iteration]);
        }
        words.resize(NODE_BYTES / 4, 0);
        words.into_iter().flat_map(u32::to_le_bytes).collect()
    }
}

fn damaged(file: &DatFile, offset: u32, cause: &str) -> Error {
    Error::bad_file(file.name(), format!("the directory node at 0x{offset:X} is damaged: {cause}"))
}

/// The nodes that look-ups have read, by offset.
#[derive(Default)]
pub(super) struct NodeCache(RwLock<FxHashMap<u32, Arc<Node>>>);

impl NodeCache {
    fn node(&self, file: &DatFile, offset: u32) -> Result<Arc<Node>> {
        if let Some(node) = self.0.read().unwrap_or_else(PoisonError::into_inner).get(&offset) {
            return Ok(node.clone());
        }
        let node = Arc::new(Node::read(file, &mut ChainReader::new(file), offset)?);
        let mut nodes = self.0.write().unwrap_or_else(PoisonError::into_inner);
        if nodes.len() >= CACHED_NODES {
            // The few nodes that matter are back after one look-up.
            nodes.clear();
        }
        nodes.insert(offset, node.clone());
        Ok(node)
    }

    pub fn find(&self, file: &DatFile, id: u32) -> Result<Option<Entry>> {
        let mut offset = file.header.root;
        for _ in 0..MAX_DEPTH {
            let node = self.node(file, offset)?;
            match node.entries.binary_search_by_key(&id, |entry| entry.id) {
                Ok(index) => return Ok(Some(node.entries[index])),
                Err(_) if node.children.is_empty() => return Ok(None),
                Err(index) => offset = node.children[index],
            }
        }
        Err(damaged(file, offset, "the tree has a cycle, or is over 32 levels deep"))
    }
}

/// Every entry that a look-up can find, by ascending id, and what hides the others.
pub(crate) struct Walk {
    pub entries: Vec<Entry>,
    pub faults: Vec<Error>,
    seen: FxHashSet<u32>,
    /// The next is last.
    pending: Vec<Subtree>,
}

/// A node that is yet to be read.
struct Subtree {
    /// The entry that comes just before all of its own.
    after: Option<Entry>,
    offset: u32,
    /// Where its ids must lie.
    ids: Range<u64>,
    depth: usize,
}

impl Walk {
    pub(super) fn of(file: &DatFile) -> Self {
        let (mut walk, mut reader) = (Self::start(file), ChainReader::new(file));
        while walk.step(file, &mut reader) {}
        walk
    }

    pub fn start(file: &DatFile) -> Self {
        let root = Subtree { after: None, offset: file.header.root, ids: 0..1 << 32, depth: 1 };
        let (entries, faults, seen) = Default::default();
        Self { entries, faults, seen, pending: vec![root] }
    }

    /// Reads one node. False if none was left.
    pub fn step(&mut self, file: &DatFile, reader: &mut ChainReader) -> bool {
        let Some(subtree) = self.pending.pop() else { return false };
        self.entries.extend(subtree.after);
        if let Err(fault) = self.visit(file, reader, subtree) {
            self.faults.push(fault);
        }
        true
    }

    fn visit(&mut self, file: &DatFile, reader: &mut ChainReader, subtree: Subtree) -> Result<()> {
        let Subtree { offset, ids, depth, .. } = subtree;
        if !self.seen.insert(offset) {
            return Err(damaged(file, offset, "the tree has a cycle, or reaches it twice"));
        }
        if depth > MAX_DEPTH {
            return Err(damaged(file, offset, "the tree is over 32 levels deep"));
        }
        let Node { entries, children } = Node::read(file, reader, offset)?;
        if !entries.iter().all(|entry| ids.contains(&entry.id.into())) {
            return Err(damaged(file, offset, "its ids do not fit its parent's"));
        }
        for (index, &offset) in children.iter().enumerate().rev() {
            let after = index.checked_sub(1).map(|before| entries[before]);
            let low = after.map_or(ids.start, |entry| u64::from(entry.id) + 1);
            let high = entries.get(index).map_or(ids.end, |entry| entry.id.into());
            self.pending.push(Subtree { after, offset, ids: low..high, depth: depth + 1 });
        }
        if children.is_empty() {
            self.entries.extend(entries);
        }
        Ok(())
    }
}
