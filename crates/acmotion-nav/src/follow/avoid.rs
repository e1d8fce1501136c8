//! Other bodies: going round them, queueing behind them, and making room for them.

use acmotion::saving::such_that;
use acmotion::{
    Body, BodyId, BodyKind, Motion, Obstacle, Surface, Vec3, World, saved_enums, saved_structs,
};

use super::driver::Walking;
use super::spread::{Place, Ring};
use crate::{Navigator, Result};

/// Lengths in the walker's radii: how far ahead it looks for bodies,
const LOOKOUT: f32 = 4.0;
/// the gap that it leaves as it passes one,
const BERTH: f32 = 0.15;
/// and how much free floor a way round must have.
const WAY_ROUND: f32 = 1.5;
/// The cosine and sine of the ways round that are tried: 20°, 40° and so on to each side.
const SWERVES: [(f32, f32); 7] = [
    (0.94, 0.342),
    (0.766, 0.643),
    (0.5, 0.866),
    (0.174, 0.985),
    (-0.174, 0.985),
    (-0.5, 0.866),
    (-0.766, 0.643),
];
/// Seconds without progress: until bodies that go the same way count as in the way,
pub(super) const HELD_UP: f32 = 0.3;
/// and until it stops queueing in a tight place and looks for a way round.
const QUEUEING: f32 = 1.5;
/// A body that moves looks at least so many seconds ahead.
const FORESIGHT: f32 = 0.5;

/// What the bodies ahead ask of a follower.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Detour {
    #[default]
    None,
    /// Go this way instead.
    Swerve(Vec3),
    /// Let the one in front go first.
    Wait,
    /// There is no way round, and the other should give way.
    Push,
    /// Others stand round the goal. Go straight on, up to so many metres from it.
    Join(f32),
    Door {
        fixture: usize,
        body: BodyId,
    },
}

/// Where a follower means to go.
pub(super) struct Approach {
    /// Level, and of length 1.
    pub way: Vec3,
    /// The offset of the corner that it heads for.
    pub corner: Vec3,
    /// The metres that it has left to go.
    pub remaining: f32,
    pub is_tight: bool,
    /// The seconds for which it has got no nearer.
    pub idle: f32,
    pub target: Option<BodyId>,
    /// The goal, once it is near and straight ahead.
    pub ring: Option<Ring>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Avoidance {
    pub detour: Detour,
    /// When a creature was last in the way.
    pub last_blocked: Option<f64>,
    /// It keeps to the side that it took, so that it gets right round a cluster.
    pub keeps_left: bool,
}

/// A body as a circle, from the follower's origin.
#[derive(Clone, Copy)]
pub(super) struct Circle {
    pub id: BodyId,
    pub middle: Vec3,
    /// With the follower's own.
    pub radius: f32,
}

impl Circle {
    pub fn of(other: &Body, me: &Walking) -> Option<Self> {
        let offset = me.position.offset_to(&other.position());
        let radius = if is_creature(other) { other.mover().radius() } else { other.radius() };
        let radius = radius + (1.0 + BERTH) * me.radius;
        let is_level = offset.z < me.body.height() && -offset.z < other.height();
        is_level.then_some(Self { id: other.id(), middle: offset.with_z(0.0), radius })
    }

    /// Orders circles from the nearest.
    pub fn rank(&self) -> (u32, BodyId) {
        (self.middle.length_squared().to_bits(), self.id)
    }

    fn blocks(&self, way: Vec3, metres: f32) -> bool {
        let along = self.middle.dot(way);
        let nearest = self.middle - way * along.min(metres);
        along > 0.15 * self.radius && nearest.length_squared() < self.radius * self.radius
    }
}

impl Avoidance {
    /// Decides on a detour. No choice depends on the order in which the world lists its bodies.
    pub fn scan(
        &mut self,
        me: &Walking,
        approach: &Approach,
        navigator: &mut Navigator,
        world: &World,
    ) -> Result<()> {
        let (&Approach { way, corner, .. }, is_held_up) = (approach, approach.idle > HELD_UP);
        // Those who stand round the goal are to be joined, and not given a wide berth.
        let foresight =
            (FORESIGHT * me.pace().speed).min(approach.remaining - 2.0 * LOOKOUT * me.radius);
        let lookout = (LOOKOUT * me.radius).max(foresight).min(approach.remaining);
        let straight = lookout.min(corner.length() + me.radius);
        let (mut circles, mut has_door) = (smallvec::SmallVec::<[Circle; 16]>::new(), false);
        let mut first: Option<Circle> = None;
        world.blockers_near(me.body.id(), lookout + 2.0 * me.radius, |other| {
            if !is_creature(other) {
                let is_door = navigator.scene.door_at(&other.position()).is_some();
                has_door |= is_door;
                // The course goes round the objects that the navigator knows.
                if is_door || !is_held_up {
                    return;
                }
            }
            let Some(circle) = Circle::of(other, me) else { return };
            if Some(circle.id) != approach.target && circle.blocks(way, straight) {
                let is_leading = ahead_of(other).dot(way) > 0.5 && is_moving(other, world);
                let is_close = circle.middle.length() < circle.radius + me.radius;
                if is_leading && !is_held_up && !(approach.is_tight && is_close) {
                    return;
                }

                if first.is_none_or(|first| circle.rank() < first.rank()) {
                    first = Some(circle);
                }
            }
            circles.push(circle);
        })?;

        if has_door
            && let Some(Surface::Body(body)) =
                obstacle(me, way * straight, world)?.map(|it| it.surface)
            && let Some(fixture) = navigator.scene.door_at(&world.position(body)?)
        {
            self.detour = Detour::Door { fixture, body };
            return Ok(());
        }
        let Some(first) = first else {
            self.detour = Detour::None;
            return Ok(());
        };
        let blocker = world.body(first.id)?;
        let is_new = self.last_blocked.is_none_or(|when| me.now - when > 1.0);
        if is_creature(blocker) {
            self.last_blocked = Some(me.now);
        }
        if ahead_of(blocker).dot(way) < -0.5 && approach.ring.is_none() && is_moving(blocker, world)
        {
            // Those that meet all keep right, so that two files form lanes.
            self.keeps_left = false;
        } else if is_new {
            self.keeps_left = first.middle.cross(way).z > 0.1 * me.radius;
        }
        match approach.ring.map(|ring| ring.find_place(me, world)).transpose()? {
            Some(Place::Ahead(metres)) if first.middle.length() > approach.remaining - metres => {
                self.detour = Detour::Join(metres);
                return Ok(());
            }
            Some(Place::Round { is_left }) if approach.idle < QUEUEING => self.keeps_left = is_left,
            _ => {}
        }
        let gives_way = (corner - first.middle).length_squared() < corner.length_squared();
        let is_waited_for = ahead_of(blocker).dot(way) > 0.0;
        let queues = approach.is_tight && gives_way && is_waited_for && approach.idle < QUEUEING;
        let past = first.middle.length() + me.radius;
        let swerve = if queues { None } else { self.way_round(me, way, past, &circles, world)? };
        let is_close = first.middle.length() < first.radius + me.radius;
        self.detour = match swerve {
            Some(way) => Detour::Swerve(way),
            None if gives_way && is_close => Detour::Wait,
            None => Detour::Push,
        };
        Ok(())
    }

    /// The least swerve that has a floor and is clear of bodies for so many metres, on the kept side
    /// if there is one.
    fn way_round(
        &mut self,
        me: &Walking,
        way: Vec3,
        metres: f32,
        circles: &[Circle],
        world: &World,
    ) -> Result<Option<Vec3>> {
        let mover = me.body.mover().meeting_bodies(false);
        for is_left in [self.keeps_left, !self.keeps_left] {
            let aside = way.cross(Vec3::Z) * if is_left { -1.0 } else { 1.0 };
            let mut swerves = SWERVES.into_iter().map(|(cos, sin)| way * cos + aside * sin);
            let is_free = |way: &Vec3| circles.iter().all(|it| !it.blocks(*way, metres));
            let Some(swerve) = swerves.find(is_free) else { continue };
            let by = swerve * (WAY_ROUND * me.radius);
            let moved = me.position.offset_to(&world.resolve(&mover, me.position, by)?.position);
            if moved.dot(by) > 0.75 * by.length_squared() && moved.z > -mover.step_up() {
                self.keeps_left = is_left;
                return Ok(Some(swerve));
            }
        }
        Ok(None)
    }
}

/// What would hold the body back from a move.
pub(super) fn obstacle(me: &Walking, by: Vec3, world: &World) -> Result<Option<Obstacle>> {
    Ok(world.resolve(&me.body.mover(), me.position, by)?.obstacle)
}

pub(super) fn is_creature(body: &Body) -> bool {
    matches!(body.kind(), BodyKind::Creature | BodyKind::Player)
}

pub(super) fn is_moving(body: &Body, world: &World) -> bool {
    matches!(body.motion_state().forward, Motion::WALK_FORWARD | Motion::RUN_FORWARD)
        && !world.sleeps(body)
}

fn ahead_of(body: &Body) -> Vec3 {
    body.position().rotation * Vec3::Y
}

saved_structs! {
    Avoidance { detour, last_blocked, keeps_left };
}

saved_enums! {
    Detour {
        0 => None,
        1 => Swerve(way: such_that(|way: &Vec3| way.length() <= 2.0)),
        2 => Wait,
        3 => Push,
        4 => Join(metres),
        5 => Door { fixture, body },
    };
}
