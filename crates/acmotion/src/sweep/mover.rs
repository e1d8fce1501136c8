use std::hint::select_unpredictable;

use crate::assets::Model;
use crate::broad_phase::{CollisionFilter, Extent, Pk};
use crate::error::within;
use crate::geometry::Sphere;
use crate::saving::{Reader, Saved, Writer};
use crate::space::{Quat, Vec3};
use crate::{Result, saved_enums, saved_structs};

/// The shape and the habits of something that a query moves or places. It needs no body.
///
/// Take [`Mover::HUMAN`], make one from a [sphere](Mover::sphere) or from
/// [a setup](crate::World::mover), or ask [a body](crate::Body::mover) for its own.
#[derive(Clone, Copy, Debug, PartialEq)]
// What a body at rest reads comes first.
#[repr(C)]
pub struct Mover {
    pub(crate) has_gravity: bool,
    pub(crate) turns_freely: bool,
    pub(crate) meets_bodies: bool,
    pub(crate) edges: Edges,
    pub(crate) filter: CollisionFilter,
    pub(crate) foot: Sphere,
    pub(crate) head: Option<Sphere>,
    pub(crate) step_up: f32,
    pub(crate) step_down: f32,
    /// Whether both centres are on its own z axis, so that a change of heading leaves them be.
    pub(super) is_straight: bool,
    pub(super) extent: Extent,
    /// Its [`Self::sphere_offsets`] in its own axes.
    offsets: [Vec3; 3],
}

/// What a walker does where it cannot step down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Edges {
    /// It slides along the edge, or along the foot of the steep slope.
    Hold,
    /// It goes on, and falls.
    Fall,
    /// It falls, but does not walk into a slope that it cannot climb.
    HoldUphill,
}

impl Mover {
    /// The player: spheres of radius 0.48 m at heights of 0.475 and 1.35 m. It steps up 0.6 m and
    /// down 1.5 m.
    pub const HUMAN: Self = Self {
        foot: Sphere::new(Vec3::new(0.0, 0.0, 0.475), 0.48),
        head: Some(Sphere::new(Vec3::new(0.0, 0.0, 1.35), 0.48)),
        step_up: 0.6,
        step_down: 1.5,
        edges: Edges::HoldUphill,
        turns_freely: true,
        has_gravity: true,
        meets_bodies: false,
        filter: CollisionFilter {
            id: None,
            pk: Some(Pk::Peaceful),
            is_creature: true,
            is_ethereal: false,
            is_held: false,
            is_missile: false,
            aimed_at: None,
        },
        is_straight: true,
        extent: Extent { upright: 0.48, tilted: 1.35 + 0.48 },
        offsets: [
            Vec3::new(0.0, 0.0, 0.475),
            Vec3::new(0.0, 0.0, 1.35),
            Vec3::new(0.0, 0.0, 0.475 - 0.48),
        ],
    };

    /// One sphere that rests on the mover's origin, with a human's step heights. A query refuses a
    /// `radius` outside 0.001 to 1,000 m.
    pub fn sphere(radius: f32) -> Self {
        let foot = Sphere::new(Vec3::Z * radius, radius);
        Self { filter: CollisionFilter::default(), ..Self::HUMAN.with_spheres(foot, None) }
    }

    /// A sphere around the mover's origin, which stops at the first thing that it hits. For
    /// [`World::arc`](crate::World::arc).
    pub fn missile(radius: f32, has_gravity: bool) -> Self {
        let filter = CollisionFilter { is_missile: true, ..CollisionFilter::default() };
        Self {
            has_gravity,
            filter,
            ..Self::HUMAN.with_spheres(Sphere::new(Vec3::ZERO, radius), None)
        }
    }

    /// Sets how high a step it climbs and how deep a one it follows down, from 0 to 1,000 m.
    #[must_use]
    pub fn with_steps(self, up: f32, down: f32) -> Self {
        Self { step_up: up, step_down: down, ..self }
    }

    /// With `true` it stops at the edge of a drop, as a walking body does. Otherwise it goes over.
    #[must_use]
    pub fn holding_edges(self, holds: bool) -> Self {
        Self { edges: if holds { Edges::Hold } else { Edges::HoldUphill }, ..self }
    }

    /// With `true` the world's bodies block it too, such as doors and creatures. Otherwise only the
    /// map does.
    #[must_use]
    pub fn meeting_bodies(self, meets: bool) -> Self {
        Self { meets_bodies: meets, ..self }
    }

    /// The radius of its lower sphere, in metres.
    pub fn radius(&self) -> f32 {
        self.foot.radius
    }

    /// From its origin to the top of its spheres, in metres.
    pub fn height(&self) -> f32 {
        let top = |sphere: Sphere| sphere.center.z + sphere.radius;
        self.head.map(top).into_iter().fold(top(self.foot), f32::max)
    }

    /// The highest step that it always climbs, in metres.
    pub fn step_up(&self) -> f32 {
        self.step_up
    }

    /// The deepest step that it follows down, in metres.
    pub fn step_down(&self) -> f32 {
        self.step_down
    }

    /// With a setup's spheres and steps.
    pub(crate) fn shaped_as(self, model: &Model, scale: f32) -> Self {
        let (foot, head) = model.foot_and_head(scale);
        Self {
            step_up: model.step_up * scale,
            step_down: model.step_down * scale,
            turns_freely: model.turns_freely,
            ..self.with_spheres(foot, head)
        }
    }

    pub(super) fn with_spheres(self, foot: Sphere, head: Option<Sphere>) -> Self {
        let on_axis = |sphere: Sphere| sphere.center.x == 0.0 && sphere.center.y == 0.0;
        let is_straight = on_axis(foot) && head.is_none_or(on_axis);
        let underside = foot.center.with_z(foot.center.z - foot.radius);
        let offsets = [foot.center, head.unwrap_or(foot).center, underside];
        Self { foot, head, is_straight, offsets, extent: Extent::of_mover(foot, head), ..self }
    }

    /// Fails if its radius or a step is out of range, as every query with it would.
    pub fn check(&self) -> Result<()> {
        within("the mover's radius", self.foot.radius, 0.001..=1000.0)?;
        within("the mover's step up", self.step_up, 0.0..=1000.0)?;
        within("the mover's step down", self.step_down, 0.0..=1000.0)?;
        Ok(())
    }

    /// By how much and how often it is lowered to step down by `height`. A sphere that is lowered
    /// by more than its diameter could pass through a floor.
    #[inline]
    pub(super) fn drops(&self, height: f32) -> (f32, u32) {
        let radius = self.foot.radius;
        let (at_once, with_head, without) = ((height, 1), (height * 0.5, 2), (radius * 0.5, 1));
        let in_parts = select_unpredictable(self.head.is_some(), with_head, without);
        select_unpredictable(height <= 2.0 * radius, at_once, in_parts)
    }

    /// How much higher the centre of its head is than that of its foot, if it is upright.
    #[inline]
    pub(super) fn head_over_foot(&self) -> f32 {
        self.offsets[1].z - self.offsets[0].z
    }

    /// The centres of its foot and its head, if it is straight and upright.
    #[inline]
    pub(super) fn centers_at(&self, origin: Vec3) -> [Vec3; 2] {
        [origin.with_z(origin.z + self.offsets[0].z), origin.with_z(origin.z + self.offsets[1].z)]
    }

    /// From its origin to the centres of its foot and its head, and to the foot's underside.
    #[inline]
    pub(super) fn sphere_offsets(&self, rotation: Quat) -> [Vec3; 3] {
        let mut offsets = self.offsets;
        if !(self.is_straight && rotation.is_upright()) {
            turn_all(&mut offsets, rotation);
        }
        offsets
    }
}

#[cold]
fn turn_all(offsets: &mut [Vec3; 3], rotation: Quat) {
    *offsets = offsets.map(|offset| rotation * offset);
}

impl Saved for Mover {
    fn save(&self, to: &mut Writer) {
        let Self {
            foot,
            head,
            step_up,
            step_down,
            edges,
            turns_freely,
            has_gravity,
            meets_bodies,
            filter,
            // From the spheres.
            is_straight: _,
            extent: _,
            offsets: _,
        } = self;
        to.put(foot).put(head).put(step_up).put(step_down).put(edges).put(turns_freely);
        to.put(has_gravity).put(meets_bodies).put(filter);
    }

    fn load(from: &mut Reader) -> Result<Self> {
        let mut mover = Self::HUMAN.with_spheres(from.get()?, from.get()?);
        (mover.step_up, mover.step_down) = from.get()?;
        (mover.edges, mover.turns_freely) = from.get()?;
        (mover.has_gravity, mover.meets_bodies, mover.filter) = from.get()?;
        Ok(mover)
    }
}

saved_structs! {
    Sphere { center, radius } if |it| it.center.length() <= 2e6 && it.radius.abs() <= 2e6;
    CollisionFilter { id, pk, is_creature, is_ethereal, is_missile, is_held, aimed_at };
}

saved_enums! {
    Edges { 0 => Hold, 1 => Fall, 2 => HoldUphill };
}
