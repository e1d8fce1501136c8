//! Turns the rows of a database into placements.

use acmotion::{LandblockId, Position, Vec3};
use rustc_hash::FxHashMap;

use crate::database::{Database, Row, Stored, Table};
use crate::files::ContentFile;
use crate::placement::{Figure, Placement, PlacementKind, Written};
use crate::weenie::Weenie;

/// In the order of the files, each of which is told its range.
pub(crate) fn placements(
    database: &Database,
    files: &mut [ContentFile],
    fingerprints: &[u64],
) -> Vec<Placement> {
    let tables = [
        (Table::Instance, PlacementKind::Spawn),
        (Table::Position, PlacementKind::Drop),
        (Table::Encounter, PlacementKind::Encounter),
    ];
    let of_kind = |(table, kind)| database.rows(table).map(move |stored| (stored, kind));
    let mut rows: Vec<_> = tables.into_iter().flat_map(of_kind).collect();
    rows.sort_by_key(|(stored, _)| stored.source);

    let mut weenies = FxHashMap::default();
    let placements = rows.iter().map(|&(Stored { row, source }, kind)| {
        let is_drop = kind == PlacementKind::Drop;
        let wcid = row.id(if is_drop { 0 } else { 1 }).unwrap_or(0);
        let weenie = weenies.entry(wcid).or_insert_with(|| Weenie::of(database, wcid));
        let file = source.file as usize;
        Placement {
            file: files[file].path.clone(),
            line: source.line as usize,
            kind,
            guid: row.id(0).filter(|_| kind == PlacementKind::Spawn),
            wcid,
            name: weenie.name.clone(),
            position: if kind == PlacementKind::Encounter {
                encounter(row)
            } else {
                row.position()
            },
            body: if is_drop { Some(Figure::PLAYER) } else { weenie.body },
            is_unseen: !is_drop && weenie.is_unseen,
            written: Written {
                source: *source,
                fingerprint: fingerprints[file],
                spans: row.spans.clone(),
                is_doubled: false,
            },
        }
    });
    let placements = placements.collect();
    for (index, file) in (0..).zip(files) {
        let before = |index: u32| rows.partition_point(|(stored, _)| stored.source.file < index);
        file.placements = before(index)..before(index + 1);
    }
    placements
}

/// ACE puts an encounter on a corner of the terrain's grid, and keeps it half a metre inside its landblock.
fn encounter(row: &Row) -> Position {
    let [x, y] = [2, 3].map(|it| (row.number(it).unwrap_or(0.0) as f32 * 24.0).clamp(0.5, 191.5));
    let landblock = LandblockId(row.id(0).unwrap_or(0) as u16);
    let cell = landblock.outdoor_cell(x, y).unwrap_or(landblock.cell(1));
    Position::new(cell, Vec3::new(x, y, 0.0))
}
