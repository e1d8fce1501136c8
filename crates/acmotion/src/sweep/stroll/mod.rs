//! The short cut for a walker that has nothing around it but its ground, as most steps have.
//!
//! It does the sums of the whole sweep in the same order, and gives up as soon as anything else
//! could have a say.

mod indoors;
mod outdoors;
mod wall;

use super::advance::{bend, lift_clear_of, strides};
use super::{Contact, Grip, Mover, Stance, Surface, Sweep};
use crate::crowd::{Crowd, Disc};
use crate::geometry::{Bounds, Plane, Sphere};
use crate::map::{CellKind, Site};
use crate::shortcuts;
use crate::space::{EPSILON, Position, Quat, Vec3};

/// Where a walker ends, which is in the cell that it began in.
#[derive(Clone, Copy)]
pub(crate) struct Stroll {
    pub(crate) stand: Stand,
    pub(crate) rotation: Quat,
    /// As [`Grip::sliding`].
    pub(crate) sliding: Option<Vec3>,
    /// Whether it was blocked, which takes its velocity.
    pub(crate) is_stopped: bool,
    /// As [`Sweep::trail`].
    pub(crate) trail: Disc,
}

/// Where a step comes to rest.
#[derive(Clone, Copy)]
pub(crate) struct Stand {
    pub(crate) origin: Vec3,
    pub(crate) contact: Contact,
    /// The low 16 bits of the other cells that it reaches, or 0.
    pub(crate) neighbours: [u16; 3],
}

impl Stroll {
    const MOST_STEPS: u32 = 4;

    /// What [`Sweep::advance`] gives for a body in `site` whose velocity keeps to its ground.
    #[inline(always)]
    pub(crate) fn of(
        (site, crowd): (Site, &Crowd),
        mover: &Mover,
        (position, grip): (&Position, &Grip),
        (by, rotation): (Vec3, Quat),
    ) -> Option<Self> {
        let Grip { stance: Stance::Standing, contact: Some(contact), sliding, stalls: 0 } = *grip
        else {
            return None;
        };
        let (steps, stride) = strides(by, mover)?;
        if !(strolls(mover, position.rotation) && rotation.is_upright()) {
            return None;
        }
        let bent = bend(stride, Some(contact), sliding);
        let from = Stand { origin: position.origin, contact, neighbours: [0; 3] };
        let to = from.aim(mover, bent)?;
        // No bend lengthens a step, as seen from above.
        let beyond_first = if steps > 1 { by.length() } else { 0.0 };
        let trail = Disc::new(site.block.id, to, mover.width() + beyond_first);
        if steps > Self::MOST_STEPS || !crowd.is_clear(trail, &mover.traits) {
            return None;
        }

        let Some(mut stand) = from.step(site, mover, to) else {
            if steps > 1 || !site.cell.id.is_indoors() {
                return None;
            }
            let turn = [position.rotation, rotation];
            let Self { stand, rotation: q, sliding, is_stopped, trail } =
                wall::meet((site, crowd), mover, (from.unpacked(), to), turn)?;
            let rotation = Quat::new(q.w, q.x, q.y, q.z);
            return Some(Self { stand: stand.unpacked(), rotation, sliding, is_stopped, trail });
        };
        if steps > 1 {
            stand = stand.unpacked().go_on(site, mover, steps - 1, stride)?.unpacked();
        }
        Some(Self { stand, rotation, sliding: None, is_stopped: false, trail })
    }
}

impl Stand {
    /// Where a step from here is first tried. `None` if too little is left of it.
    #[inline(always)]
    fn aim(self, mover: &Mover, bent: Vec3) -> Option<Vec3> {
        let (foot, _) = mover.spheres_at(self.origin);
        let lift = lift_clear_of(self.contact, foot.center, foot.radius);
        (bent.length_squared() >= EPSILON * EPSILON)
            .then(|| self.origin.with_z(self.origin.z + lift) + bent)
    }

    #[inline(always)]
    fn step(self, site: Site, mover: &Mover, to: Vec3) -> Option<Self> {
        let next = settle(site, mover, to)?;
        (!next.origin.is_near(self.origin)).then_some(next)
    }

    /// The same. Without this copy by parts, one that is passed to or from a call keeps those
    /// that are worked out in line from staying in registers.
    #[inline(always)]
    fn unpacked(self) -> Self {
        let Self { origin, contact: Contact { plane: Plane { normal, d }, is_firm }, neighbours } =
            self;
        let [origin, normal] = [origin, normal].map(|v| Vec3::new(v.x, v.y, v.z));
        Self { origin, contact: Contact { plane: Plane { normal, d }, is_firm }, neighbours }
    }

    #[inline(never)]
    fn go_on(self, site: Site, mover: &Mover, steps: u32, stride: Vec3) -> Option<Self> {
        (0..steps).try_fold(self, |so_far, _| {
            so_far.step(site, mover, so_far.aim(mover, bend(stride, Some(so_far.contact), None))?)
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
        let Some(Stand { origin, contact, neighbours }) =
            settle_apart(site, self.mover, self.at.origin)
        else {
            return false;
        };
        let surface = if site.cell.id.is_indoors() { Surface::Room } else { Surface::Terrain };
        (self.at.origin, self.contact, self.ground) =
            (origin, Some(contact), (site.cell.id, surface));
        self.reach.keep_to(site);
        neighbours
            .into_iter()
            .filter_map(|index| site.block.site(index))
            .for_each(|other| self.reach.add(other));
        true
    }
}

#[inline(always)]
fn strolls(mover: &Mover, rotation: Quat) -> bool {
    shortcuts::are_open() && mover.is_straight && rotation.is_upright() && !mover.traits.is_missile
}

#[inline(never)]
fn settle_apart(site: Site, mover: &Mover, origin: Vec3) -> Option<Stand> {
    settle(site, mover, origin)
}

/// Where a step to `origin` comes to rest, straight above or below it.
#[inline(always)]
fn settle(site: Site, mover: &Mover, origin: Vec3) -> Option<Stand> {
    match &site.cell.kind {
        CellKind::Room(room) => indoors::settle(site, room, mover, origin).map(Stand::unpacked),
        CellKind::Outdoors(square, _) => outdoors::settle(site, square, mover, origin),
    }
}

/// Whether the box around any static of the cell is above, below or at the mover.
#[inline(always)]
fn is_cluttered(site: Site, mover: &Mover, origin: Vec3) -> bool {
    let own = Bounds::of_sphere(Sphere::new(origin, mover.width()));
    site.cell.bounds.iter().any(|solid| solid.overlaps_in_plan(&own))
}
