//! A stroll that runs into one wall of a room, and slides along it or stops.

use super::{Stand, Stroll, indoors, is_cluttered};
use crate::crowd::{Crowd, Disc};
use crate::geometry::Plane;
use crate::map::Site;
use crate::space::{EPSILON, Quat, Vec3};
use crate::sweep::Mover;
use crate::sweep::slide::along_crease;

/// For a step `from` a place `to` one in a wall, with the rotations before it and after it.
#[inline(never)]
pub(super) fn meet(
    (site, crowd): (Site, &Crowd),
    mover: &Mover,
    (from, to): (Stand, Vec3),
    [before, after]: [Quat; 2],
) -> Option<Stroll> {
    let room = site.cell.room()?;
    let ((old_foot, old_head), (foot, head)) =
        (mover.spheres_at(from.origin), mover.spheres_at(to));
    let (step, axes) = (foot.center - old_foot.center, &room.axes);
    let facing = room.walls.sole_touch(axes.sphere_in(foot))?.plane().normal;
    // There is nothing to step up on: not this, nor a static, nor another room's floor.
    let is_a_wall = facing.dot(axes.point_in(foot.center) - axes.point_in(old_foot.center)) < 0.0
        && facing.dot(axes.up()) <= Plane::WALKABLE_Z
        && !is_cluttered(site, mover, to)
        && site.confines(foot, head)
        && site.cell.holds(foot.center);
    let wall = is_a_wall.then(|| axes.direction_out(facing))?;

    let ground = from.contact.plane;
    let kept = along_crease(step, wall, ground.normal)?;
    let sliding = wall.with_z(0.0).try_normalize();
    let trail = |wider_by: f32| Disc::new(site.block.id, to, mover.width() + wider_by);
    if kept.length_squared() < EPSILON {
        let stays = ground.distance(old_foot.center).abs() < old_foot.radius + EPSILON
            && site.confines(old_foot, old_head);
        let rotation = if mover.turns_freely { after } else { before };
        return stays.then(|| Stroll {
            stand: from,
            rotation,
            sliding,
            is_stopped: true,
            trail: trail(0.0),
        });
    }
    let trail =
        Some(trail((kept - step).length())).filter(|&t| crowd.is_clear(t, &mover.traits))?;
    let stand = indoors::settle(site, room, mover, to + (kept - step))?;
    let stroll = Stroll { stand, rotation: after, sliding, is_stopped: false, trail };
    (!stand.origin.is_near(from.origin)).then_some(stroll)
}
