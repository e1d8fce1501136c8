//! What a server's database holds after some files are loaded, as far as verdicts need it.

mod expr;
mod row;
mod rows;
pub(crate) mod schema;

use std::sync::Arc;

pub(crate) use expr::{Expr, Operator, Scalar};
pub(crate) use row::Row;
use rows::Rows;
pub(crate) use rows::Stored;
pub(crate) use schema::Table;
use schema::{CELL, LINK_MAP, Layouts, SPAWN_MAP};

/// The most steps spent on the conditions of all statements, so that a short file cannot search a
/// whole world for hours.
const MOST_STEPS: usize = 1_000_000_000;

/// Where something is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Source {
    /// Among the files that were read.
    pub file: u32,
    /// The byte of its text.
    pub at: u32,
    pub line: u32,
}

/// What a file does to one table.
#[derive(Debug)]
pub(crate) struct Change {
    pub table: Table,
    pub action: Action,
    pub source: Source,
    /// Whether the rows that refer to a deleted row go with it, as they do under foreign key checks.
    pub cascades: bool,
}

/// Columns, each with its new value.
pub(crate) type Assignments = Arc<[(usize, Expr)]>;

#[derive(Debug)]
pub(crate) enum Action {
    Insert(Row, OnDuplicate),
    Delete(Box<Filter>),
    Update(Box<Filter>, Assignments),
    /// Gives the table these columns.
    Create(Arc<[String]>),
}

/// What an insert does when its key is taken.
#[derive(Clone, Debug)]
pub(crate) enum OnDuplicate {
    Fail,
    Ignore,
    Replace,
    Update(Assignments),
}

#[derive(Debug)]
pub(crate) struct Filter {
    pub condition: Expr,
    pub limit: Option<f64>,
}

/// A row whose key was taken, which stops MySQL's load.
pub(crate) struct Doubled {
    pub table: Table,
    pub id: u32,
    pub source: Source,
    pub first: Source,
}

pub(crate) struct Database {
    tables: [Rows; Table::ALL.len()],
    /// Whether placements stay as they are written, whatever later statements do.
    keeps_every_placement: bool,
    steps: usize,
    pub layouts: Layouts,
    pub doubled: Vec<Doubled>,
}

impl Action {
    pub fn delete(condition: Expr) -> Self {
        Self::Delete(Box::new(Filter { condition, limit: None }))
    }
}

impl Database {
    pub fn new(keeps_every_placement: bool) -> Self {
        let (tables, layouts) = (Table::ALL.map(Rows::new), Layouts::default());
        Self { tables, keeps_every_placement, steps: 0, layouts, doubled: Vec::new() }
    }

    pub fn rows(&self, table: Table) -> impl Iterator<Item = &Stored> {
        self.tables[table as usize].iter()
    }

    /// The rows whose first column is `id`.
    pub fn rows_of(&self, table: Table, id: u32) -> impl Iterator<Item = &Stored> {
        let rows = &self.tables[table as usize];
        rows.starting_in(id..=id).filter_map(|slot| rows.get(slot))
    }

    /// The spawn with this guid, in one of GDLE's maps or else among those of SQL.
    pub fn spawn(&self, guid: u32, map: Option<u32>) -> Option<&Stored> {
        let (rows, mut key) = (&self.tables[Table::Instance as usize], Row::nulls(Table::Instance));
        key.set_number(Table::Instance, 0, guid.into());
        key.set_number(Table::Instance, SPAWN_MAP, map.map_or(f64::NAN, f64::from));
        rows.get(rows.twin(&key)?)
    }

    /// The error says why the change was not made.
    pub fn apply(&mut self, change: Change) -> Result<(), String> {
        let Change { table, action, source, cascades } = change;
        match action {
            Action::Create(columns) => self.layouts.set(table, columns),
            Action::Insert(row, _) if self.keeps(table) => {
                self.tables[table as usize].push(Stored { row, source });
            }
            _ if self.keeps(table) => {}
            Action::Insert(row, on_duplicate) => {
                self.insert(table, Stored { row, source }, on_duplicate, cascades)?;
            }
            Action::Delete(filter) => {
                for slot in self.select(table, &filter, 0)? {
                    self.delete(table, slot, cascades);
                }
            }
            Action::Update(filter, assignments) => {
                let cost = assignments.iter().map(|(_, value)| value.cost()).sum();
                let slots = self.select(table, &filter, cost)?;
                self.update(table, &slots, &assignments, &Row::nulls(table), source)?;
            }
        }
        Ok(())
    }

    fn keeps(&self, table: Table) -> bool {
        self.keeps_every_placement && (table.has_places() || table == Table::Encounter)
    }

    fn insert(
        &mut self,
        table: Table,
        new: Stored,
        on_duplicate: OnDuplicate,
        cascades: bool,
    ) -> Result<(), String> {
        match (self.tables[table as usize].twin(&new.row), on_duplicate) {
            (None, _) => {}
            (Some(_), OnDuplicate::Ignore) => return Ok(()),
            (Some(slot), OnDuplicate::Update(assignments)) => {
                return self.update(table, &[slot], &assignments, &new.row, new.source);
            }
            (Some(slot), OnDuplicate::Replace) => self.delete(table, slot, cascades),
            // Which row its maker wants is unknown. Both spawns are judged, and of other rows the later.
            (Some(slot), OnDuplicate::Fail) => {
                self.note_doubled(table, slot, new.source);
                if table != Table::Instance {
                    self.delete(table, slot, true);
                }
            }
        }
        self.tables[table as usize].push(new);
        Ok(())
    }

    fn note_doubled(&mut self, table: Table, slot: u32, source: Source) {
        let first = self.tables[table as usize].get(slot);
        self.doubled.extend(first.and_then(|first| {
            Some(Doubled { table, id: first.row.id(0)?, source, first: first.source })
        }));
    }

    fn delete(&mut self, table: Table, slot: u32, cascades: bool) {
        let Some(Stored { row, .. }) = self.tables[table as usize].take(slot) else { return };
        let Some(id) = row.id(0).filter(|_| cascades) else { return };
        let dependents: &[_] = match table {
            Table::Weenie => &Table::PROPERTIES,
            // GDLE's links go with their whole map.
            Table::Instance if row.id(SPAWN_MAP).is_none() => &[Table::Link],
            _ => &[],
        };
        for &dependent in dependents {
            if self.keeps(dependent) {
                continue;
            }
            let rows = &mut self.tables[dependent as usize];
            let is_sql = |it: &Stored| dependent != Table::Link || it.row.id(LINK_MAP).is_none();
            let slots = rows.starting_in(id..=id).filter(|&it| rows.get(it).is_some_and(is_sql));
            for slot in slots.collect::<Vec<_>>() {
                rows.take(slot);
            }
        }
    }

    /// The slots that `filter` picks. `cost` is that of the work on each, besides the filter's.
    fn select(&mut self, table: Table, filter: &Filter, cost: usize) -> Result<Vec<u32>, String> {
        let too_slow = || "too many statements search whole tables; pick rows by their key".into();
        if self.steps > MOST_STEPS && filter.condition.ranges_of(0).is_none() {
            return Err(too_slow());
        }
        let rows = &self.tables[table as usize];
        let mut slots = rows.candidates(&filter.condition);
        let steps = slots.len().saturating_mul(filter.condition.cost() + cost);
        self.steps = self.steps.saturating_add(steps);
        if self.steps > MOST_STEPS && steps > 1000 {
            return Err(too_slow());
        }
        slots.retain(|&slot| {
            rows.get(slot).is_some_and(|Stored { row, .. }| {
                let column = |column| row.get(table, column);
                filter.condition.value(&column, &column).truth() == Some(true)
            })
        });
        if filter.limit.is_some_and(|limit| slots.len() as f64 > limit) {
            return Err("its LIMIT leaves the choice of rows to the database".into());
        }
        Ok(slots)
    }

    /// Changes all of the rows or none.
    fn update(
        &mut self,
        table: Table,
        slots: &[u32],
        assignments: &[(usize, Expr)],
        offered: &Row,
        source: Source,
    ) -> Result<(), String> {
        let mut updates = Vec::with_capacity(slots.len());
        for &slot in slots {
            let Some(old) = self.tables[table as usize].get(slot) else { continue };
            let mut new = Stored { row: old.row.clone(), source: old.source };
            // Each assignment sees those before it, as in MySQL.
            for (column, value) in assignments {
                let value = value.value(&|it| new.row.get(table, it), &|it| offered.get(table, it));
                if !new.row.set(table, *column, &value) {
                    let column = table.columns()[*column];
                    return Err(format!("{} must be {}", column.name, column.kind.description()));
                }
            }
            // Whoever mends the place must mend this statement, and not the insert.
            let is_place = |column: usize| (CELL..CELL + 8).contains(&column);
            if table.has_places() && assignments.iter().any(|(column, _)| is_place(*column)) {
                (new.source, new.row.spans) = (source, None);
            }
            updates.push((slot, new));
        }
        for (slot, _) in &updates {
            self.tables[table as usize].take(*slot);
        }
        let changes_key = assignments.iter().any(|(column, _)| table.key().contains(column));
        for (slot, new) in updates {
            if let Some(twin) = self.tables[table as usize].twin(&new.row).filter(|_| changes_key) {
                self.note_doubled(table, twin, source);
            }
            self.tables[table as usize].put(slot, new);
        }
        Ok(())
    }
}
