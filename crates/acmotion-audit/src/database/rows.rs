//! One table's rows, and the indexes that find them.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::{Expr, Row, Source, Table};

/// A row's key, with null and negative numbers as 0. So an index only narrows a search.
type Key = [u32; 3];

#[derive(Debug)]
pub(crate) struct Stored {
    pub row: Row,
    pub source: Source,
}

#[derive(Debug)]
pub(super) struct Rows {
    table: Table,
    /// In the order of their inserts. A deleted row leaves a gap.
    slots: Vec<Option<Stored>>,
    by_key: BTreeSet<(Key, u32)>,
    /// The column, its value and the slot, for each of the table's indexed columns.
    by_column: BTreeSet<(u8, u32, u32)>,
}

impl Rows {
    pub fn new(table: Table) -> Self {
        Self { table, slots: Vec::new(), by_key: BTreeSet::new(), by_column: BTreeSet::new() }
    }

    pub fn iter(&self) -> impl Iterator<Item = &Stored> {
        self.slots.iter().flatten()
    }

    pub fn get(&self, slot: u32) -> Option<&Stored> {
        self.slots[slot as usize].as_ref()
    }

    pub fn push(&mut self, stored: Stored) {
        self.slots.push(None);
        self.put(self.slots.len() as u32 - 1, stored);
    }

    /// Fills a gap.
    pub fn put(&mut self, slot: u32, stored: Stored) {
        self.by_key.extend(self.key(&stored.row).map(|key| (key, slot)));
        self.by_column.extend(column_entries(self.table, &stored.row, slot));
        self.slots[slot as usize] = Some(stored);
    }

    pub fn take(&mut self, slot: u32) -> Option<Stored> {
        let stored = self.slots[slot as usize].take()?;
        if let Some(key) = self.key(&stored.row) {
            self.by_key.remove(&(key, slot));
        }
        for entry in column_entries(self.table, &stored.row, slot) {
            self.by_column.remove(&entry);
        }
        Some(stored)
    }

    /// The slot of the first row with the same key as `row`.
    pub fn twin(&self, row: &Row) -> Option<u32> {
        let key = self.key(row)?;
        let is_same = |other: &Stored| {
            self.table.key().iter().all(|&column| row.number(column) == other.row.number(column))
        };
        let slots = self.by_key.range((key, 0)..=(key, u32::MAX)).map(|&(_, slot)| slot);
        slots.into_iter().find(|&slot| self.get(slot).is_some_and(is_same))
    }

    /// The slots whose first column is in `range`.
    pub fn starting_in(&self, range: RangeInclusive<u32>) -> impl Iterator<Item = u32> {
        let keys = ([*range.start(), 0, 0], 0)..=([*range.end(), !0, !0], !0);
        self.by_key.range(keys).map(|&(_, slot)| slot)
    }

    /// The slots of the rows for which `filter` may be true, in order.
    pub fn candidates(&self, filter: &Expr) -> Vec<u32> {
        let width = |ranges: &[RangeInclusive<u32>]| -> u64 {
            ranges.iter().map(|it| u64::from(it.end().saturating_sub(*it.start()))).sum()
        };
        let columns = [0].iter().chain(self.table.indexed_columns());
        let searches = columns.filter_map(|&column| Some((column, filter.ranges_of(column)?)));
        // A row that left its first column to the database is in no index of it.
        let narrow = searches.filter(|(_, ranges)| width(ranges) < 1 << 30);
        let Some((column, ranges)) = narrow.min_by_key(|(_, ranges)| width(ranges)) else {
            return (0..self.slots.len() as u32).collect();
        };
        let mut slots = BTreeSet::new();
        for range in ranges.into_iter().filter(|range| !range.is_empty()) {
            if column == 0 {
                slots.extend(self.starting_in(range));
            } else {
                let entries = (column as u8, *range.start(), 0)..=(column as u8, *range.end(), !0);
                slots.extend(self.by_column.range(entries).map(|&(.., slot)| slot));
            }
        }
        slots.into_iter().collect()
    }

    /// `None` for a row that leaves its id to the database.
    fn key(&self, row: &Row) -> Option<Key> {
        row.number(0)?;
        let columns = self.table.key();
        let part = |n: usize| columns.get(n).and_then(|&column| row.number(column));
        Some(std::array::from_fn(|n| part(n).unwrap_or(0.0) as u32))
    }
}

fn column_entries(table: Table, row: &Row, slot: u32) -> impl Iterator<Item = (u8, u32, u32)> {
    let columns = table.indexed_columns().iter();
    columns.filter_map(move |&column| Some((column as u8, row.number(column)? as u32, slot)))
}
