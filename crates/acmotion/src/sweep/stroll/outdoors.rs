//! A stroll on terrain.

use super::{Stand, is_cluttered};
use crate::geometry::{Bounds, Sphere, Square};
use crate::map::{Site, Solid};
use crate::space::{CellId, EPSILON, Vec3};
use crate::sweep::{Contact, Mover, Sweep};

/// How far inside its cell a walker must be for no other to hold it, whatever the rounding.
const MARGIN: f32 = 0.01;

#[inline(always)]
pub(super) fn settle(site: Site, square: &Square, mover: &Mover, origin: Vec3) -> Option<Stand> {
    let (z, contact, has_probed) = on_terrain(square, mover, origin)?;
    let is_bare =
        square.is_surely_bare(origin, mover.width()) || !is_cluttered(site, mover, origin);
    let is_open = is_bare && site.cell.building().is_none();
    if site.block.is_open_sea || !is_open && (has_probed || touches_things(site, mover, origin)) {
        return None;
    }
    let is_alone = square.holds_all_within(origin, mover.width().abs() + MARGIN);
    let neighbours = if is_alone { [0; 3] } else { neighbours(site, square, mover, origin)? };
    Some(Stand { origin: origin.with_z(z), contact, neighbours })
}

/// The height, the contact, and whether any other height had to be tried.
#[inline(always)]
fn on_terrain(square: &Square, mover: &Mover, origin: Vec3) -> Option<(f32, Contact, bool)> {
    let (plane, depth) = (square.plane_at(origin.x, origin.y), square.depth_at(origin.x, origin.y));
    let Sphere { center, radius } = mover.foot;
    let clearance = |z: f32| plane.distance(origin.with_z(z + center.z - radius)) + depth;
    let (mut z, mut gap, mut drop) = (origin.z, clearance(origin.z), None);
    let has_probed = gap.abs() > EPSILON;
    if gap > EPSILON {
        z -= *drop.insert(mover.drops(mover.step_down).0);
        gap = clearance(z);
    }
    if gap < -EPSILON {
        let lift = -gap / plane.normal.z;
        if drop.is_some_and(|drop| !Sweep::BACKING.contains(&(1.0 - lift / drop))) {
            return None;
        }
        z += lift;
        gap = clearance(z);
    }
    let contact = Contact { plane, is_firm: depth == 0.0 };
    (gap.abs() <= EPSILON && plane.is_walkable()).then_some((z, contact, has_probed))
}

/// Whether the mover may touch the cell's building or its statics, or reaches through a door.
#[inline(never)]
fn touches_things(site: Site, mover: &Mover, origin: Vec3) -> bool {
    let (foot, head) = mover.spheres_at(origin);
    let own = Bounds::of_sphere(Sphere::new(origin, mover.width()));
    let touches = |solid: &Solid| {
        !solid.shape.is_clear_of(foot) || head.is_some_and(|head| !solid.shape.is_clear_of(head))
    };
    let mut statics = site.cell.bounds.iter().zip(&site.cell.solids);
    statics.any(|(bounds, solid)| bounds.overlaps_in_plan(&own) && touches(solid))
        || site.cell.building().is_some_and(|building| {
            building.shell.as_ref().is_some_and(touches)
                || site.is_at_door(building, foot)
                || head.is_some_and(|head| site.is_at_door(building, head))
        })
}

/// The other cells that the mover reaches, if they are of its landblock and have nothing near it.
#[inline(never)]
fn neighbours(site: Site, square: &Square, mover: &Mover, origin: Vec3) -> Option<[u16; 3]> {
    let radius = mover.width();
    if !(square.holds_all_within(origin, MARGIN) && radius < CellId::SIZE / 4.0) {
        return None;
    }
    let at = site.cell.id.index() - 1;
    let next_line = |line: u16, metres: f32| match metres - f32::from(line) * CellId::SIZE {
        within if within > CellId::SIZE - radius => line + 1,
        within if within < radius => line.wrapping_sub(1),
        _ => line,
    };
    let (column, row) = (at / 8, at % 8);
    let (next_column, next_row) = (next_line(column, origin.x), next_line(row, origin.y));
    if next_column.max(next_row) >= 8 {
        return None;
    }
    let (across, along) = (next_column != column, next_row != row);
    let index = |is_reached, column, row| if is_reached { column * 8 + row + 1 } else { 0 };
    let neighbours = [
        index(across, next_column, row),
        index(along, column, next_row),
        index(across && along, next_column, next_row),
    ];
    let mut sites = neighbours.into_iter().filter_map(|index| site.block.site(index));
    sites
        .all(|other| other.cell.building().is_none() && !is_cluttered(other, mover, origin))
        .then_some(neighbours)
}
