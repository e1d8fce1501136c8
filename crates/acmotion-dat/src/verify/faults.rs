//! Counts faults that differ only in their numbers as one kind.

use std::collections::BTreeMap;

use crate::Error;

/// Faults whose messages differ only in their numbers.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct FaultKind {
    /// The first that the directory leads to, or that of the record with the lowest id.
    pub first: Error,
    /// How many there are, the first included.
    pub count: u64,
}

/// Each kind by its words. The messages have few forms, so a ruined file costs little memory.
#[derive(Default)]
pub(super) struct FaultKinds(BTreeMap<String, FaultKind>);

impl FaultKinds {
    pub fn add(&mut self, fault: Error) {
        let text = fault.without_file();
        let words = text.split(' ').filter(|word| !word.contains(|it: char| it.is_ascii_digit()));
        self.join(words.collect(), FaultKind { first: fault, count: 1 });
    }

    pub fn merge(&mut self, other: Self) {
        other.0.into_iter().for_each(|(words, kind)| self.join(words, kind));
    }

    fn join(&mut self, words: String, more: FaultKind) {
        let Some(kind) = self.0.get_mut(&words) else { return drop(self.0.insert(words, more)) };
        kind.count += more.count;
        if record_id(&more) < record_id(kind) {
            kind.first = more.first;
        }
    }

    /// The directory's first, then by id.
    pub fn into_list(self) -> Vec<FaultKind> {
        let mut kinds: Vec<_> = self.0.into_values().collect();
        kinds.sort_by_key(record_id);
        kinds
    }
}

fn record_id(kind: &FaultKind) -> Option<u32> {
    match kind.first {
        Error::BadRecord { id, .. } => Some(id),
        _ => None,
    }
}
