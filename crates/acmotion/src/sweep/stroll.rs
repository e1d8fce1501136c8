//! The short cut for a walker that has nothing around it but its ground, as most steps have.
//!
//! It does the sums of the whole sweep in the same order, and gives up as soon as anything else
//! could have a say.

use super::advance::{bend, lift_clear_of, strides};
use super::{Contact, Edges, Grip, Mover, Stance, Surface, Sweep};
use crate::crowd::Disc;
use crate::geometry::{Bounds, Plane, Sphere, Square};
use crate::map::{CellKind, Map, Room, Site, Solid};
use crate::shortcuts;
use crate::space::{EPSILON, Position, Quat, Vec3};

/// Where a walker ends, which is in the cell that it began in and in no other.
#[derive(Clone, Copy)]
pub(crate) struct Stroll {
    pub(crate) origin: Vec3,
    pub(crate) contact: Contact,
}

impl Stroll {
    const MOST_STEPS: u32 = 4;

    /// What [`Sweep::advance`] gives for a body that has no velocity. `is_clear` is asked once
    /// whether a disc is free of the bodies that the mover meets.
    #[inline(always)]
    pub(crate) fn of(
        map: &Map,
        mover: &Mover,
        (position, grip): (&Position, &Grip),
        (by, rotation): (Vec3, Quat),
        is_clear: impl FnOnce(Disc) -> bool,
    ) -> Option<Self> {
        let Grip { stance: Stance::Standing, contact: Some(contact), sliding, stalls: 0 } = *grip
        else {
            return None;
        };
        let (steps, stride) = strides(by, mover)?;
        if !(strolls(mover, position.rotation) && rotation.is_upright()) {
            return None;
        }
        let (site, bent) = (map.site(position.cell)?, bend(stride, Some(contact), sliding));
        // No bend lengthens a step, as seen from above.
        let beyond_first = if steps > 1 { by.length() } else { 0.0 };
        let reach = mover.girth(rotation) + beyond_first;
        if steps > Self::MOST_STEPS
            || !is_clear(Disc::new(site.block.id, position.origin + bent, reach))
        {
            return None;
        }
        let first = Self { origin: position.origin, contact }.step(site, mover, bent)?;
        if steps == 1 { Some(first) } else { first.go_on(site, mover, steps - 1, stride) }
    }

    #[inline(always)]
    fn step(self, site: Site, mover: &Mover, bent: Vec3) -> Option<Self> {
        let (from, (foot, _)) = (self.origin, mover.spheres_at(self.origin));
        let lifted = from.with_z(from.z + lift_clear_of(self.contact, foot.center, foot.radius));
        let (origin, contact) = settle(site, mover, lifted + bent)?;
        let has_moved = bent.length_squared() >= EPSILON * EPSILON && !origin.is_near(from);
        has_moved.then_some(Self { origin, contact })
    }

    #[inline(never)]
    fn go_on(self, site: Site, mover: &Mover, steps: u32, stride: Vec3) -> Option<Self> {
        (0..steps).try_fold(self, |so_far, _| {
            so_far.step(site, mover, bend(stride, Some(so_far.contact), None))
        })
    }
}

impl Sweep<'_> {
    /// Ends the step by the short cut, if that serves.
    #[inline]
    pub(super) fn stroll(&mut self) -> bool {
        let is_plain = self.stance == Stance::Standing
            && (self.contact.is_none() && self.rest.is_none() && self.graze.is_none())
            && strolls(self.mover, self.at.rotation);
        let Some(site) = self.at.site.filter(|site| is_plain && site.block.id == self.home) else {
            return false;
        };
        if self.is_beside_a_body() {
            return false;
        }
        let Some((origin, contact)) = settle_apart(site, self.mover, self.at.origin) else {
            return false;
        };
        let surface = if site.cell.id.is_indoors() { Surface::Room } else { Surface::Terrain };
        (self.at.origin, self.contact, self.ground) =
            (origin, Some(contact), (site.cell.id, surface));
        self.reach.keep_to(site);
        true
    }
}

#[inline(always)]
fn strolls(mover: &Mover, rotation: Quat) -> bool {
    shortcuts::are_open() && mover.is_straight && rotation.is_upright() && !mover.traits.is_missile
}

#[inline(never)]
fn settle_apart(site: Site, mover: &Mover, origin: Vec3) -> Option<(Vec3, Contact)> {
    settle(site, mover, origin)
}

/// Where a step to `origin` comes to rest, straight above or below it.
#[inline(always)]
fn settle(site: Site, mover: &Mover, origin: Vec3) -> Option<(Vec3, Contact)> {
    let girth = mover.girth(Quat::IDENTITY);
    let own = Bounds::of_sphere(Sphere::new(origin, girth));
    let is_cluttered = site.cell.bounds.iter().any(|solid| solid.overlaps_in_plan(&own));
    match &site.cell.kind {
        CellKind::Room(_) if is_cluttered => None,
        CellKind::Room(room) => on_floor(site, room, mover, origin),
        CellKind::Outdoors(square, building) => {
            if site.block.is_open_sea || !square.holds_all_within(origin, girth.abs() + 0.01) {
                return None;
            }
            let (z, contact, has_probed) = on_terrain(square, mover, origin)?;
            let is_open = !is_cluttered && building.is_none();
            (is_open || !has_probed && is_clear_of_things(site, mover, origin))
                .then_some((origin.with_z(z), contact))
        }
    }
}

/// The height, the contact, and whether any other height had to be tried.
#[inline(always)]
fn on_terrain(square: &Square, mover: &Mover, origin: Vec3) -> Option<(f32, Contact, bool)> {
    let (plane, depth) = (square.plane_at(origin.x, origin.y), square.depth_at(origin.x, origin.y));
    let Sphere { center, radius } = mover.foot;
    let clearance = |z: f32| plane.distance(origin.with_z(z + center.z - radius)) + depth;
    let (mut z, drop) = (origin.z, mover.drops(mover.step_down).0);
    let mut gap = clearance(z);
    let (steps_down, has_probed) = (gap > EPSILON, gap.abs() > EPSILON);
    if steps_down {
        z -= drop;
        gap = clearance(z);
    }
    if gap < -EPSILON {
        let lift = -gap / plane.normal.z;
        if steps_down && !Sweep::BACKING.contains(&(1.0 - lift / drop)) {
            return None;
        }
        z += lift;
        gap = clearance(z);
    }
    let contact = Contact { plane, is_firm: depth == 0.0 };
    (gap.abs() <= EPSILON && plane.is_walkable()).then_some((z, contact, has_probed))
}

/// Whether the mover touches neither the cell's building nor its statics, and enters no door.
#[inline(never)]
fn is_clear_of_things(site: Site, mover: &Mover, origin: Vec3) -> bool {
    let (foot, head) = mover.spheres_at(origin);
    let own = Bounds::of_sphere(Sphere::new(origin, mover.girth(Quat::IDENTITY)));
    let is_clear = |solid: &Solid| {
        solid.shape.is_clear_of(foot) && head.is_none_or(|head| solid.shape.is_clear_of(head))
    };
    let mut statics = site.cell.bounds.iter().zip(&site.cell.solids);
    statics.all(|(bounds, solid)| !bounds.overlaps_in_plan(&own) || is_clear(solid))
        && site.cell.building().is_none_or(|building| {
            site.confines(foot, head) && building.shell.as_ref().is_none_or(is_clear)
        })
}

#[inline(never)]
fn on_floor(site: Site, room: &Room, mover: &Mover, origin: Vec3) -> Option<(Vec3, Contact)> {
    let Room { walls, axes, .. } = room;
    // The spheres in the walls' axes, if they touch nothing and keep to the room.
    let vacancy = |origin: Vec3| {
        let (foot, head) = mover.spheres_at(origin);
        let local_foot = Some(axes.sphere_in(foot)).filter(|&foot| walls.is_clear_of(foot))?;
        let local_head = head.map(|head| axes.sphere_in(head));
        let is_vacant = site.confines(foot, head)
            && local_head.is_none_or(|head| walls.is_clear_of(head))
            && site.cell.holds(foot.center);
        is_vacant.then_some((local_foot, local_head))
    };
    let mut spheres = vacancy(origin)?;

    let (drop, up) = (mover.drops(mover.step_down).0, axes.up());
    let lowered = origin.with_z(origin.z - drop);
    let sunk = axes.sphere_in(mover.spheres_at(lowered).0);
    let (mut foot, facing) = (sunk, (up, Plane::WALKABLE_Z));
    let floor = walls.land(&mut foot, up * -drop * axes.shrink, &mut 1.0, facing)?;
    let rest = lowered + axes.direction_out(foot.center - sunk.center) * axes.scale;
    if rest != origin {
        spheres = vacancy(rest).filter(|_| rest.x == origin.x && rest.y == origin.y)?;
    }

    let plane = axes.plane_out(floor.plane());
    let sole = Sphere::new(foot.center, foot.radius * 0.5);
    let stands = plane.is_walkable()
        && (mover.edges != Edges::Hold || floor.collision_time(sole, up).is_some())
        && !walls.holds(spheres.0)
        && spheres.1.is_none_or(|head| !walls.holds(head));
    stands.then_some((rest, Contact { plane, is_firm: true }))
}
