//! A stroll on the floor of a room.

use super::{Stand, is_cluttered};
use crate::geometry::{Plane, Sphere};
use crate::map::{Reach, Room, Site};
use crate::space::Vec3;
use crate::sweep::{Contact, Edges, Mover};

#[inline(never)]
pub(super) fn settle(site: Site, room: &Room, mover: &Mover, origin: Vec3) -> Option<Stand> {
    if !fits(room, mover, origin) || is_cluttered(site, mover, origin) {
        return None;
    }
    let (foot, head) = mover.spheres_at(origin);
    let neighbours = match site.confines(foot, head) {
        true => site.cell.holds(foot.center).then_some([0; 3])?,
        false => neighbours(site, mover, origin)?,
    };

    let Room { walls, axes, .. } = room;
    let (drop, up) = (mover.drops(mover.step_down).0, axes.up());
    let lowered = origin.with_z(origin.z - drop);
    let sunk = axes.sphere_in(mover.spheres_at(lowered).0);
    let (mut landed, facing) = (sunk, (up, Plane::WALKABLE_Z));
    let floor = walls.land(&mut landed, up * -drop * axes.shrink, &mut 1.0, facing)?;
    let rest = lowered + axes.direction_out(landed.center - sunk.center) * axes.scale;
    if rest != origin
        && !(neighbours == [0; 3] && may_rise_or_sink(site, room, mover, origin, rest))
    {
        return None;
    }

    let plane = axes.plane_out(floor.plane());
    let sole = Sphere::new(landed.center, landed.radius * 0.5);
    let stands = plane.is_walkable()
        && (mover.edges != Edges::Hold || floor.collision_time(sole, up).is_some());
    stands.then_some(Stand { origin: rest, contact: Contact { plane, is_firm: true }, neighbours })
}

/// Whether the mover is sure to touch none of the room's polygons, and to be in none of its solids.
#[inline(always)]
fn fits(Room { walls, axes, .. }: &Room, mover: &Mover, origin: Vec3) -> bool {
    let (foot, head) = mover.spheres_at(origin);
    let foot = axes.sphere_in(foot);
    walls.is_clear_of(foot) && {
        let head = head.map(|head| axes.sphere_in(head));
        head.is_none_or(|head| walls.is_clear_of(head)) && !walls.holds_either(foot, head)
    }
}

#[inline(never)]
fn may_rise_or_sink(site: Site, room: &Room, mover: &Mover, origin: Vec3, rest: Vec3) -> bool {
    let (foot, head) = mover.spheres_at(rest);
    rest == origin.with_z(rest.z)
        && fits(room, mover, rest)
        && site.confines(foot, head)
        && site.cell.holds(foot.center)
}

/// The other cells that the mover reaches, if they are rooms in which it fits.
#[inline(never)]
fn neighbours(site: Site, mover: &Mover, origin: Vec3) -> Option<[u16; 3]> {
    let (foot, head) = mover.spheres_at(origin);
    let (mut reach, mut neighbours) = (Reach::default(), [0; 3]);
    if !site.cell.holds(foot.center) || reach.find_rooms(site, foot, head) {
        return None;
    }
    for (place, &other) in reach.sites[1..].iter().enumerate() {
        if is_cluttered(other, mover, origin) || !fits(other.cell.room()?, mover, origin) {
            return None;
        }
        *neighbours.get_mut(place)? = other.cell.id.index();
    }
    Some(neighbours)
}
