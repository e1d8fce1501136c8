//! Spreading out round a goal: finding a free side, and making room for those behind.

use acmotion::{BodyId, Hold, Motion, Vec3, World};
use smallvec::SmallVec;

use super::avoid::{Circle, is_creature, is_moving};
use super::driver::{Keys, Walking};
use super::level;
use crate::Result;

/// The sides of a goal that are compared are this angle apart, as a cosine and a sine: 22.5°.
const SIDE_STEP: (f32, f32) = (0.923_88, 0.382_68);
const SIDES_EACH_WAY: u32 = 8;
/// Another side is worth going round to if it is nearer the goal by this many of the walker's radii.
const WORTH_IT: f32 = 1.2;

/// A goal that bodies stand round.
#[derive(Clone, Copy)]
pub(super) struct Ring {
    /// From the follower.
    pub offset: Vec3,
    /// The metres from the goal at which the follower has arrived.
    pub reach: f32,
    pub target: Option<BodyId>,
}

/// Where to join a [`Ring`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Place {
    /// Straight ahead, up to so many metres from the goal.
    Ahead(f32),
    Round {
        is_left: bool,
    },
}

impl Ring {
    /// The nearest side from which the body gets about as close to the goal as from any.
    pub fn find_place(&self, me: &Walking, world: &World) -> Result<Place> {
        let (goal, mut standing) = (self.offset.with_z(0.0), SmallVec::<[Circle; 32]>::new());
        world.blockers_near(me.body.id(), 2.0 * goal.length() + 2.0 * me.radius, |other| {
            if Some(other.id()) != self.target && is_creature(other) && !is_moving(other, world) {
                let circle =
                    Circle::of(other, me).map(|it| Circle { middle: it.middle - goal, ..it });
                standing.extend(circle.filter(|it| it.middle.length() < goal.length() + me.radius));
            }
        })?;
        // How near the goal a body gets that comes in along a spoke.
        let nearest = |spoke: Vec3| {
            let touches = standing.iter().filter_map(|&Circle { middle, radius, .. }| {
                let depth = radius * radius - middle.cross(spoke).length_squared();
                (depth > 0.0).then(|| middle.dot(spoke) + depth.sqrt())
            });
            touches.fold(self.reach, f32::max)
        };
        let own = level(-goal);
        let (ahead, (cos, sin)) = (nearest(own), SIDE_STEP);
        let (mut spokes, mover) = ([own; 2], me.body.mover().meeting_bodies(false));
        for _ in 0..if ahead > self.reach { SIDES_EACH_WAY } else { 0 } {
            for (spoke, is_left) in spokes.iter_mut().zip([false, true]) {
                *spoke = *spoke * cos + spoke.cross(Vec3::Z) * if is_left { sin } else { -sin };
                let metres = nearest(*spoke);
                if metres == self.reach || metres < ahead - WORTH_IT * me.radius {
                    let middle = acmotion::Position {
                        origin: me.position.origin + self.offset,
                        ..me.position
                    };
                    let walk = world.resolve(&mover, middle, *spoke * (metres + me.radius))?;
                    if walk.on_ground && walk.obstacle.is_none() {
                        return Ok(Place::Round { is_left });
                    }
                }
            }
        }
        Ok(Place::Ahead(ahead))
    }
}

/// The keys for a step round a target that is `target` away, if someone behind has no place yet.
pub(super) fn make_room(
    me: &Walking,
    target: Vec3,
    reach: f32,
    world: &World,
) -> Result<Option<Keys>> {
    let mut waiting: Option<Circle> = None;
    world.blockers_near(me.body.id(), 4.0 * me.radius, |other| {
        if let Some(circle) = Circle::of(other, me).filter(|_| is_creature(other))
            && circle.middle.length() < circle.radius + 2.0 * me.radius
            && (circle.middle - target.with_z(0.0)).length() > reach + 0.5 * me.radius
            && waiting.is_none_or(|first| circle.rank() < first.rank())
        {
            waiting = Some(circle);
        }
    })?;
    let Some(waiting) = waiting else { return Ok(None) };
    let (right, still) = (me.facing.cross(Vec3::Z), Keys::default());
    let steps = [
        (me.facing, Keys::forward(Hold::Walk)),
        (right, Keys { sidestep: Some(Motion::SIDE_STEP_RIGHT), ..still }),
        (-right, Keys { sidestep: Some(Motion::SIDE_STEP_LEFT), ..still }),
    ];
    for (way, keys) in steps {
        let moved = world.resolve(&me.body.mover(), me.position, level(way) * me.radius)?;
        let offset = me.position.offset_to(&moved.position);
        // Each step must gain ground, or the body would shuffle to and fro.
        let gain = (waiting.middle - offset.with_z(0.0)).length() - waiting.middle.length();
        if gain > 0.15 * me.radius
            && (target - offset).z.abs() < (1.5 * me.radius).max(target.z.abs())
        {
            return Ok(Some(keys));
        }
    }
    Ok(None)
}
