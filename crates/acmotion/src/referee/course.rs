//! The world as the referee asks about it: places, and short moves between them.

use arrayvec::ArrayVec;

use super::MoveCheck;
use super::limits::Limits;
use crate::body::{Material, Physics};
use crate::broad_phase::{BroadPhase, Disc, Proxy};
use crate::geometry::Plane;
use crate::map::Map;
use crate::space::{BodyId, Position, Quat, Vec3};
use crate::sweep::{ContactState, Glide, GroundState, Mover, Obstacle, Sweep};
use crate::{Error, Result};

/// Room is tested with this share of the body's radius, which forgives a human 3 cm.
const SLIM: f32 = 0.94;
/// A player stands on ground that is within so many metres below the feet.
pub(super) const FOOTING: f32 = 0.13;
/// How many metres a body bounces on steep ground.
pub(super) const BOUNCE: f32 = 0.5;
/// How many metres a place may be outside the cell that it names.
const CELL_SLACK: f32 = 0.03;

/// The bodies that a move passes through.
pub(super) type Ignored = ArrayVec<BodyId, { super::MOST_DOORS + 2 }>;

/// Which bodies are obstacles.
#[derive(Clone)]
pub(super) enum Obstacles {
    /// Those that the mover meets.
    Usual,
    /// All but creatures and these.
    ObjectsBut(Ignored),
}

pub(super) struct Course<'a> {
    pub(super) map: &'a Map,
    pub(super) bodies: &'a BroadPhase,
    pub(super) obstacles: Obstacles,
    pub(super) limits: Limits,
    /// The player's own shape.
    pub(super) mover: Mover,
    slim: Mover,
}

/// A place with room for the player.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Spot {
    pub(super) position: Position,
    /// What is under it, within a jump's height.
    pub(super) ground: Option<Ground>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Ground {
    /// The height of a body that rests on it.
    pub(super) z: f32,
    /// The z of its normal.
    pub(super) up: f32,
}

/// The end of a [walk](Course::walk).
#[derive(Clone, Copy)]
pub(super) struct Walked {
    pub(super) position: Position,
    pub(super) state: ContactState,
    pub(super) obstacle: Option<Obstacle>,
}

impl Spot {
    /// A spot that is taken to be on level ground.
    pub(super) fn standing(position: Position) -> Self {
        Self { position, ground: Some(Ground { z: position.origin.z, up: 1.0 }) }
    }

    pub(super) fn z(&self) -> f32 {
        self.position.origin.z
    }

    /// The height of the ground below, if it can be stood on.
    pub(super) fn floor(&self) -> Option<f32> {
        self.ground.filter(|ground| ground.up >= Plane::WALKABLE_Z).map(|ground| ground.z)
    }

    pub(super) fn is_standing(&self) -> bool {
        self.floor().is_some_and(|floor| self.z() - floor <= FOOTING)
    }

    /// The `up` of steep ground that the player may just have touched.
    pub(super) fn slope(&self) -> Option<f32> {
        let is_near = |ground: &Ground| (self.z() - ground.z) * ground.up <= BOUNCE;
        self.ground.filter(|it| it.up < Plane::WALKABLE_Z && is_near(it)).map(|ground| ground.up)
    }
}

impl<'a> Course<'a> {
    pub(super) fn new(
        (map, bodies): (&'a Map, &'a BroadPhase),
        mover: &Mover,
        limits: Limits,
        obstacles: Obstacles,
    ) -> Self {
        let mover = mover.holding_edges(false);
        Self { map, bodies, obstacles, limits, mover, slim: mover.slimmed(SLIM) }
    }

    /// The same with creatures as obstacles, if any is about `metres` from `position` or nearer.
    pub(super) fn with_creatures(&self, position: &Position, metres: f32) -> Option<Self> {
        let disc = Disc::new(position.cell.landblock(), position.origin, metres + self.stride());
        let is_monster = |it: &Proxy| it.filter.is_creature && it.filter.pk.is_none();
        let mover = self.mover.meeting_bodies(true);
        (self.bodies.any_in(disc, &mover.filter, is_monster))
            .then(|| Self::new((self.map, self.bodies), &mover, self.limits, Obstacles::Usual))
    }

    /// What is at a reported place, or why the player cannot be there.
    pub(super) fn examine(&self, position: Position) -> Result<Result<Spot, MoveCheck>> {
        let named = match self.map.try_cell(position.cell) {
            Err(Error::NoSuchCell(_)) => return Ok(Err(MoveCheck::WrongCell { found: None })),
            cell => cell?,
        };
        let foot = upright(position).frame().to_outer(self.mover.foot.center);
        let mut sweep = self.sweep_of(&self.slim, &position);
        let has_room = sweep.as_mut().is_some_and(Sweep::has_room);
        let is_inside =
            has_room && named.holds(foot) && sweep.as_ref().is_some_and(|it| it.is_in(named.id));
        if !is_inside {
            let cell_at = |point| Ok(self.map.true_cell(named.id, point)?.map(|cell| cell.id));
            let found: Result<_> = cell_at(foot);
            let nudges = [Vec3::X, Vec3::Y, Vec3::Z, Vec3::X + Vec3::Y, Vec3::X - Vec3::Y];
            let mut near = nudges.into_iter().flat_map(|it| [it * CELL_SLACK, it * -CELL_SLACK]);
            if !near.any(|by| cell_at(foot + by).is_ok_and(|cell| cell == Some(named.id))) {
                let found = found?;
                let is_in_rock = found.is_none() && named.id.is_indoors();
                return Ok(Err(if is_in_rock {
                    MoveCheck::NoRoom
                } else {
                    MoveCheck::WrongCell { found }
                }));
            }
        }
        let Some(sweep) = sweep.as_mut().filter(|_| has_room) else {
            return Ok(Err(MoveCheck::NoRoom));
        };
        let below = sweep.descend(self.limits.reach());
        Ok(Ok(Spot { position, ground: ground_of(&below) }))
    }

    /// What is at a place that is taken on trust. A client that is put where it has no room finds
    /// the nearest place that has.
    pub(super) fn settle(&self, position: Position) -> Result<Spot> {
        let start = upright(position);
        let given = Sweep::exactly(self.map, &self.mover, &start).map(|mut it| it.stay().position);
        let Ok(given) = given else { return Ok(Spot { position, ground: None }) };
        let unknown = Spot { position: given, ground: None };
        if let Ok(spot) = self.examine(given)? {
            return Ok(spot);
        }
        let placed = self.sweep_of(&self.mover, &given).and_then(|mut sweep| sweep.place());
        placed.map_or(Ok(unknown), |placed| Ok(self.examine(placed.position)?.unwrap_or(unknown)))
    }

    /// Lets the player out of the bodies that have appeared, or shut, on top of `position`.
    /// Returns whether there are any.
    pub(super) fn ignore_bodies_at(&mut self, position: &Position) -> bool {
        let mut has_found = false;
        loop {
            let body = self.sweep(position).and_then(|mut sweep| match sweep.has_room() {
                true => None,
                false => sweep.crowding_body(),
            });
            match (body, &mut self.obstacles) {
                (Some(body), Obstacles::ObjectsBut(ignored)) if !ignored.is_full() => {
                    ignored.push(body);
                    has_found = true;
                }
                _ => return has_found,
            }
        }
    }

    /// The height at which a body that is let go at `position` soon rests, if it does. Between two
    /// slopes that is a bounce that never ends.
    pub(super) fn resting_height(&self, position: &Position) -> Option<f32> {
        const DT: f32 = 1.0 / 30.0;
        let mut physics = Physics::new(upright(*position));
        let mut height_after = |steps: u32| {
            for _ in 0..steps {
                let mut sweep = self.sweep_of(&self.mover, &physics.position)?;
                physics.fly(&mut sweep, DT, &self.mover, &Material::USUAL);
            }
            Some(physics.position.origin.z)
        };
        let (first, last) = (height_after(50)?, height_after(15)?);
        (first - last < BOUNCE).then_some(last)
    }

    /// A sweep of the slimmed body. `None` if its cell is gone.
    pub(super) fn sweep(&self, from: &Position) -> Option<Sweep<'_>> {
        self.sweep_of(&self.slim, from)
    }

    /// A sweep of a body that is upright, whatever was reported: a tilted one fits in more places.
    pub(super) fn sweep_of<'s>(&'s self, mover: &'s Mover, from: &Position) -> Option<Sweep<'s>> {
        let mut sweep = Sweep::new(self.map, mover, &upright(*from), self.map.cell(from.cell)?);
        match &self.obstacles {
            Obstacles::Usual => sweep.meet(self.bodies),
            Obstacles::ObjectsBut(ignored) => sweep.meet_objects(self.bodies, ignored),
        }
        Some(sweep)
    }

    /// One step of a walk, from ground that is known by its `state` or is just below.
    pub(super) fn walk(&self, from: Position, state: Option<&ContactState>, by: Vec3) -> Walked {
        self.walk_of(&self.slim, from, state, by)
    }

    fn walk_of(
        &self,
        mover: &Mover,
        from: Position,
        state: Option<&ContactState>,
        by: Vec3,
    ) -> Walked {
        let stuck = Walked { position: from, state: ContactState::default(), obstacle: None };
        let Some(mut sweep) = self.sweep_of(mover, &from) else { return stuck };
        match state {
            Some(state) => sweep.resume(state, Vec3::ZERO),
            None => sweep.feel_for_ground(),
        }
        if sweep.advance(by, Quat::IDENTITY).is_err() {
            sweep.keep_last_substep();
        }
        let result = sweep.result();
        Walked {
            position: Position { rotation: from.rotation, ..result.position },
            state: result.contact_state,
            obstacle: sweep.obstacle(),
        }
    }

    /// Where the player's own walk straight toward `to` ends, and what first stops it.
    pub(super) fn walk_toward(
        &self,
        from: Position,
        to: &Position,
    ) -> (Position, Option<Obstacle>) {
        const MOST_STEPS: usize = 200;
        let (mut at, mut state) = (from, None);
        for _ in 0..MOST_STEPS {
            let left = at.offset_to(to).with_z(0.0);
            let Some(direction) = left.try_normalize().filter(|_| left.length() > 0.01) else {
                break;
            };
            let step = self.walk_of(
                &self.mover,
                at,
                state.as_ref(),
                direction * left.length().min(self.stride()),
            );
            if step.obstacle.is_some() {
                return (step.position, step.obstacle);
            }
            if state.is_some() && !step.is_standing() {
                break;
            }
            (at, state) = (step.position, Some(step.state).filter(|_| step.is_standing()));
        }
        (at, None)
    }

    /// The length of one step of a search, in metres.
    pub(super) fn stride(&self) -> f32 {
        2.0 * self.slim.radius()
    }
}

impl Walked {
    pub(super) fn is_standing(&self) -> bool {
        self.state.ground == GroundState::Standing
    }
}

pub(super) fn ground_of(below: &Glide) -> Option<Ground> {
    below.ground_up.map(|up| Ground { z: below.position.origin.z, up })
}

fn upright(position: Position) -> Position {
    Position { rotation: Quat::IDENTITY, ..position }
}

/// The distance as seen from above, in metres.
pub(super) fn level(from: &Position, to: &Position) -> f32 {
    from.offset_to(to).with_z(0.0).length()
}
