//! The tables of ACE's world database that we read, and what their rows mean.

use crate::error::Flaw;
use crate::placement::PlacementKind;
use crate::sheet::{DESTINATION, Sheet, Value};
use crate::weenie::{Stats, Weenie};

const PLACE: [&str; 8] = [
    "obj_Cell_Id",
    "origin_X",
    "origin_Y",
    "origin_Z",
    "angles_W",
    "angles_X",
    "angles_Y",
    "angles_Z",
];

#[derive(Clone, Copy, PartialEq)]
enum Table {
    Instance,
    Position,
    Weenie,
    Properties(Stats),
}

const TABLES: [(&str, Table); 8] = [
    ("landblock_instance", Table::Instance),
    ("weenie", Table::Weenie),
    ("weenie_properties_position", Table::Position),
    ("weenie_properties_int", Table::Properties(Stats::Int)),
    ("weenie_properties_bool", Table::Properties(Stats::Bool)),
    ("weenie_properties_float", Table::Properties(Stats::Float)),
    ("weenie_properties_string", Table::Properties(Stats::String)),
    ("weenie_properties_d_i_d", Table::Properties(Stats::DataId)),
];

/// A table that we read.
#[derive(Clone, Copy)]
pub(super) struct Known {
    pub name: &'static str,
    table: Table,
}

impl Known {
    pub fn named(name: &str) -> Option<Self> {
        let found = TABLES.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
        found.map(|&(name, table)| Self { name, table })
    }

    /// Finds the columns that we need among those of the statement at byte `at`.
    pub fn layout(self, columns: &[impl AsRef<str>], at: usize) -> Result<Layout, Flaw> {
        let find = |name: &str| columns.iter().position(|c| c.as_ref().eq_ignore_ascii_case(name));
        let need = |name: &str| {
            let lacks = || format!("the columns of `{}` lack `{name}`", self.name);
            find(name).ok_or_else(|| Flaw::new(at, lacks()))
        };
        let place = || {
            let mut indices = [0; 8];
            for (index, name) in indices.iter_mut().zip(PLACE) {
                *index = need(name)?;
            }
            Ok(indices)
        };
        Ok(match self.table {
            Table::Instance => Layout::Spawn {
                guid: find("guid"),
                wcid: need("weenie_Class_Id")?,
                place: place()?,
            },
            Table::Position => Layout::Position {
                wcid: need("object_Id")?,
                key: need("position_Type")?,
                place: place()?,
            },
            Table::Weenie => Layout::Weenie { wcid: need("class_Id")?, weenie_type: find("type") },
            Table::Properties(stats) => Layout::Property {
                stats,
                wcid: need("object_Id")?,
                key: need("type")?,
                value: need("value")?,
            },
        })
    }
}

/// Where in each row of a statement its values are.
pub(super) enum Layout {
    Spawn { guid: Option<usize>, wcid: usize, place: [usize; 8] },
    Position { wcid: usize, key: usize, place: [usize; 8] },
    Weenie { wcid: usize, weenie_type: Option<usize> },
    Property { stats: Stats, wcid: usize, key: usize, value: usize },
}

impl Layout {
    /// `row` has a value for each of the statement's columns.
    pub fn add(&self, row: &[Value], sheet: &mut Sheet) -> Result<(), Flaw> {
        let optional = |index: Option<usize>, what| {
            let value = index.map(|index| &row[index]).filter(|value| !value.is_null());
            value.map(|value| value.id(what)).transpose()
        };
        match *self {
            Self::Spawn { guid, wcid, place } => {
                let (guid, wcid) = (optional(guid, "guid")?, row[wcid].id("weenie_Class_Id")?);
                sheet.add_row(PlacementKind::Spawn, guid, wcid, place.map(|i| &row[i]), &PLACE)
            }
            Self::Position { wcid, key, place } => {
                if row[key].id("position_Type")? != DESTINATION {
                    return Ok(());
                }
                let wcid = row[wcid].id("object_Id")?;
                sheet.add_row(PlacementKind::Drop, None, wcid, place.map(|i| &row[i]), &PLACE)
            }
            Self::Weenie { wcid, weenie_type } => {
                let weenie = sheet.weenies.entry(row[wcid].id("class_Id")?).or_default();
                if weenie.weenie_type.is_some() {
                    *weenie = Weenie::default();
                }
                weenie.weenie_type = Some(optional(weenie_type, "type")?.unwrap_or(0));
                Ok(())
            }
            Self::Property { stats, wcid, key, value } => {
                let weenie = sheet.weenies.entry(row[wcid].id("object_Id")?).or_default();
                weenie.set(stats, row[key].id("type")?, &row[value])
            }
        }
    }
}
