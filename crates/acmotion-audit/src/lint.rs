//! Finds the slips that show without game files.

use acmotion::{LandblockId, Position, Vec3};
use acmotion_text::printable;
use rustc_hash::FxHashSet;

use crate::database::schema::{IS_LINK_CHILD, LANDBLOCK, LINK_MAP, SPAWN_MAP};
use crate::database::{Database, Doubled, Source, Stored, Table};
use crate::files::ContentFile;
use crate::placement::{Class, Placement, PlacementKind};
use crate::warning::{Warning, WarningKind};

/// How far a rotation's length may be from 1. Two decimals, as in `0.71 0 0 0.71`, stay within it.
const LENGTH_TOLERANCE: f32 = 0.01;
/// The most that a creature may lean, in degrees.
const STEEPEST_LEAN: f32 = 45.0;

type Slip = (WarningKind, String);

/// All of a world's, in the order of the files. It marks the placements whose guid is doubled.
pub(crate) fn warnings(
    database: &Database,
    files: &[ContentFile],
    placements: &mut [Placement],
) -> Vec<Warning> {
    let mut found: Vec<(Source, Option<usize>, Slip)> = Vec::new();
    for (index, placement) in placements.iter().enumerate() {
        let slips = slips_at(placement, placement.position);
        found.extend(slips.map(|slip| (placement.written.source, Some(index), slip)));
    }
    let doubled = database
        .doubled
        .iter()
        .map(|it| (it.source, (it.table == Table::Instance).then_some(it.id), doubled(it, files)));
    for (source, guid, slip) in doubled.chain(links(database)) {
        let start = placements.partition_point(|it| it.written.source < source);
        let mut there = placements[start..].iter().take_while(|it| it.written.source == source);
        let index = there.position(|it| it.guid == guid).map(|offset| start + offset);
        if let Some(index) = index.filter(|_| slip.0 == WarningKind::DoubledGuid) {
            placements[index].written.is_doubled = true;
        }
        found.push((source, index, slip));
    }
    found.sort_by_key(|(source, index, (kind, _))| (*source, *index, *kind));
    let warnings = found.into_iter().map(|(source, placement, (kind, cause))| {
        let file = files[source.file as usize].path.clone();
        Warning { kind, file, line: source.line as usize, placement, cause }
    });
    warnings.collect()
}

/// What would be wrong with `placement`'s own row if it were at `place`.
pub(crate) fn slips_at(placement: &Placement, place: Position) -> impl Iterator<Item = Slip> {
    let stands = placement.body.is_some_and(|body| body.class == Class::Creature);
    let guid = placement.guid.and_then(|guid| foreign_guid(guid, place.cell.landblock()));
    let cell = cell(place).filter(|_| placement.kind != PlacementKind::Encounter);
    [cell, length(place), stands.then(|| lean(place)).flatten(), guid].into_iter().flatten()
}

fn cell(Position { cell, origin: Vec3 { x, y, .. }, .. }: Position) -> Option<Slip> {
    let cause = match cell.index() {
        0 | 0x100..=0xFFFD => return None,
        1..=0x40 => match cell.landblock().outdoor_cell(x, y) {
            Some(found) if found == cell => return None,
            Some(found) => format!("x {x} and y {y} are in {found}, not {cell}"),
            None => format!("x {x} and y {y} are off the map"),
        },
        _ => format!("{cell} is neither an outdoor cell nor a room"),
    };
    Some((WarningKind::CellMismatch, cause))
}

fn length(place: Position) -> Option<Slip> {
    let length = <[f32; 4]>::from(place.rotation).iter().map(|it| it * it).sum::<f32>().sqrt();
    if length == 0.0 {
        return Some((
            WarningKind::ZeroRotation,
            "its rotation is 0 0 0 0; north is 1 0 0 0".into(),
        ));
    }
    let cause = || format!("its rotation has length {length:.3}, not 1");
    ((length - 1.0).abs() > LENGTH_TOLERANCE).then(|| (WarningKind::NonUnitRotation, cause()))
}

fn lean(place: Position) -> Option<Slip> {
    let up = place.rotation.try_normalize()? * Vec3::Z;
    let degrees = up.z.clamp(-1.0, 1.0).acos().to_degrees();
    let cause = || format!("its rotation tips it over by {degrees:.0}°; the order is w, x, y, z");
    (degrees > STEEPEST_LEAN).then(|| (WarningKind::TippedOver, cause()))
}

/// A static guid is 7, its landblock and three more hex digits. Other ids name no landblock.
fn foreign_guid(guid: u32, landblock: LandblockId) -> Option<Slip> {
    let own = LandblockId((guid >> 12) as u16);
    let cause = || format!("guid 0x{guid:08X} belongs to landblock {own}, not {landblock}");
    (guid >> 28 == 7 && own != landblock).then(|| (WarningKind::ForeignGuid, cause()))
}

fn doubled(&Doubled { table, id, first, .. }: &Doubled, files: &[ContentFile]) -> Slip {
    let first = format!("{}:{}", printable(files[first.file as usize].path.display()), first.line);
    match table {
        Table::Instance => {
            (WarningKind::DoubledGuid, format!("{first} has guid 0x{id:08X} already"))
        }
        _ => {
            let cause = format!("{first} has this row of `{}` already", table.name());
            (WarningKind::DoubledRow, format!("{cause}, so MySQL stops here"))
        }
    }
}

/// Each slip comes with the guid of the spawn that it is about, if it is about one.
fn links(database: &Database) -> Vec<(Source, Option<u32>, Slip)> {
    let (mut slips, mut children) = (Vec::new(), FxHashSet::default());
    for Stored { row, source } in database.rows(Table::Link) {
        let (Some(parent), Some(child), map) = (row.id(0), row.id(1), row.id(LINK_MAP)) else {
            continue;
        };
        children.insert((child, map));
        let landblock = |guid| database.spawn(guid, map).and_then(|it| it.row.id(LANDBLOCK));
        let cause = match (landblock(parent), landblock(child)) {
            (None, _) => format!("the link's parent 0x{parent:08X} is no spawn"),
            (_, None) => format!("the link's child 0x{child:08X} is no spawn"),
            // ACE looks for a child only among its parent's landblock's spawns.
            (own, other) if own != other && map.is_none() => {
                format!("the link's child 0x{child:08X} is in another landblock than its parent")
            }
            _ => continue,
        };
        slips.push((*source, None, (WarningKind::DanglingLink, cause)));
    }
    for Stored { row, source } in database.rows(Table::Instance) {
        let is_child = row.id(IS_LINK_CHILD) == Some(1);
        if is_child && row.id(0).is_some_and(|it| !children.contains(&(it, row.id(SPAWN_MAP)))) {
            let cause = "is_Link_Child is set and no link names it, so it never appears";
            slips.push((*source, row.id(0), (WarningKind::UnlinkedChild, cause.into())));
        }
    }
    slips
}
