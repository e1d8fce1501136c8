//! Sorts a plot's lines and marks into areas, each of which one map can show.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ops::Range;

use acmotion::{CellId, LandblockId, Position, World};

use crate::{Line, Mark, Plot};

/// A longer step outdoors is a portal.
const LONGEST_STEP: f32 = 2000.0;
pub const EVERY_STOREY: Range<f32> = f32::MIN..f32::MAX;
const FARTHEST_FROM_LANDBLOCK: f32 = 100_000.0;

#[derive(Clone)]
pub struct Area<'a> {
    /// The landblock in whose axes the area is drawn.
    pub anchor: LandblockId,
    pub is_dungeon: bool,
    /// The heights that are shown. Lines at other heights are faint.
    pub storey: Range<f32>,
    /// Unbroken stretches of lines.
    pub lines: Vec<(&'a Line, &'a [Position])>,
    pub marks: Vec<&'a Mark>,
}

impl Area<'_> {
    pub fn shows(&self, position: &Position) -> bool {
        self.storey.contains(&position.origin.z)
    }

    pub fn shown_positions(&self) -> impl Iterator<Item = &Position> {
        self.positions().filter(|position| self.shows(position))
    }

    pub fn positions(&self) -> impl Iterator<Item = &Position> {
        self.lines
            .iter()
            .flat_map(|(_, stretch)| *stretch)
            .chain(self.marks.iter().map(|mark| &mark.position))
    }
}

/// A landblock's column and row, and whether it is the dungeon there that is meant.
type Zone = (u8, u8, bool);

/// The areas, in the order in which they are first visited.
pub fn divide<'a>(plot: &'a Plot, world: Option<&World>) -> Vec<Area<'a>> {
    let all = plot
        .lines
        .iter()
        .flat_map(|line| &line.positions)
        .chain(plot.marks.iter().map(|mark| &mark.position));
    let mut zones: HashMap<CellId, Zone> = HashMap::new();
    for position in all.filter(|position| is_drawable(position)) {
        let landblock = position.cell.landblock();
        zones
            .entry(position.cell)
            .or_insert_with(|| (landblock.x(), landblock.y(), is_in_dungeon(position, world)));
    }
    let is_unbroken = |from: &Position, to: &Position| {
        is_drawable(from) && is_drawable(to) && {
            let (here, there) = (zones[&from.cell], zones[&to.cell]);
            if here.2 || there.2 { here == there } else { from.distance_to(to) <= LONGEST_STEP }
        }
    };
    let stretches = plot
        .lines
        .iter()
        .flat_map(|line| line.positions.chunk_by(is_unbroken).map(move |stretch| (line, stretch)));
    let stretches: Vec<_> = stretches.filter(|(_, stretch)| is_drawable(&stretch[0])).collect();

    let mut groups = Groups(zones.values().map(|&zone| (zone, zone)).collect());
    for pair in stretches.iter().flat_map(|(_, stretch)| stretch.windows(2)) {
        groups.join(zones[&pair[0].cell], zones[&pair[1].cell]);
    }
    let outdoors: BTreeSet<Zone> = zones.values().copied().filter(|zone| !zone.2).collect();
    for &(x, y, _) in &outdoors {
        for (east, north) in [(0, 1), (1, -1), (1, 0), (1, 1)] {
            let next = (x.saturating_add_signed(east), y.saturating_add_signed(north), false);
            if outdoors.contains(&next) {
                groups.join((x, y, false), next);
            }
        }
    }

    let mut areas = Vec::new();
    let mut indices = BTreeMap::new();
    let mut index_of = |position: &Position, areas: &mut Vec<Area<'a>>| {
        let zone = zones[&position.cell];
        *indices.entry(groups.leader(zone)).or_insert_with(|| {
            areas.push(Area {
                anchor: position.cell.landblock(),
                is_dungeon: zone.2,
                storey: EVERY_STOREY,
                lines: Vec::new(),
                marks: Vec::new(),
            });
            areas.len() - 1
        })
    };
    for (line, stretch) in stretches {
        let index = index_of(&stretch[0], &mut areas);
        areas[index].lines.push((line, stretch));
    }
    for mark in plot.marks.iter().filter(|mark| is_drawable(&mark.position)) {
        let index = index_of(&mark.position, &mut areas);
        areas[index].marks.push(mark);
    }
    areas
}

/// Keeps the `count` areas with the most positions, in their order. Returns how many are dropped.
pub fn keep_busiest(areas: &mut Vec<Area>, count: usize) -> usize {
    let mut ranks: Vec<usize> = (0..areas.len()).collect();
    ranks.sort_by_cached_key(|&index| std::cmp::Reverse(areas[index].shown_positions().count()));
    let kept = &ranks[..count.min(ranks.len())];
    let mut indices = 0..;
    areas.retain(|_| indices.next().is_some_and(|index| kept.contains(&index)));
    ranks.len() - kept.len()
}

fn is_drawable(position: &Position) -> bool {
    position.origin.length() <= FARTHEST_FROM_LANDBLOCK
}

pub fn is_in_dungeon(position: &Position, world: Option<&World>) -> bool {
    position.cell.is_indoors() && {
        let landblock = world.and_then(|world| world.landblock(position.cell.landblock()).ok()?);
        match landblock.filter(|landblock| landblock.room(position.cell).is_some()) {
            // A building's cellars need not be marked as seen from outside, but its porch is.
            Some(landblock) => !landblock.rooms().any(|room| room.is_seen_outside()),
            // The game's dungeons lie south of their landblocks.
            None => position.origin.y < 0.0,
        }
    }
}

/// Disjoint sets: each zone points toward the leader of its group.
struct Groups(BTreeMap<Zone, Zone>);

impl Groups {
    fn leader(&mut self, mut zone: Zone) -> Zone {
        while self.0[&zone] != zone {
            let above = self.0[&self.0[&zone]];
            self.0.insert(zone, above);
            zone = above;
        }
        zone
    }

    fn join(&mut self, one: Zone, other: Zone) {
        if one != other {
            let (one, other) = (self.leader(one), self.leader(other));
            self.0.insert(one.max(other), one.min(other));
        }
    }
}
