//! Gives each storey a map of its own where a path passes over itself indoors.

use std::collections::BTreeMap;

use acmotion::{CellId, World};

use crate::area::Area;
use crate::structures::{Plan, STOREY};

/// The area once for each storey, from the lowest up.
pub fn split<'a>(area: Area<'a>, world: Option<&World>) -> Vec<Area<'a>> {
    let mut lowest = BTreeMap::<CellId, f32>::new();
    for position in area.positions().filter(|position| position.cell.is_indoors()) {
        let z = lowest.entry(position.cell).or_insert(position.origin.z);
        *z = z.min(position.origin.z);
    }
    let room = |(cell, z): (CellId, f32)| {
        let landblock = world?.landblock(cell.landblock()).ok()??;
        Some((z, Plan::new(landblock.room(cell)?, area.anchor.offset_to(landblock.id()))?))
    };
    let mut rooms: Vec<_> = lowest.into_iter().filter_map(room).collect();
    rooms.sort_by(|a, b| a.0.total_cmp(&b.0));

    let mut floors = vec![f32::MIN];
    for (index, (z, plan)) in rooms.iter().enumerate() {
        let base = floors[floors.len() - 1];
        let mut storey = rooms[..index].iter().rev().take_while(|(below, _)| *below >= base);
        if storey.any(|(below, other)| below + STOREY < *z && plan.overlaps(other)) {
            floors.push(z - STOREY / 2.0);
        }
    }
    floors.push(f32::MAX);
    floors.windows(2).map(|it| Area { storey: it[0]..it[1], ..area.clone() }).collect()
}
