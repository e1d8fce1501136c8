//! Whether a reported move could have happened.

use std::fmt;

use crate::body::Material;
use crate::error::within;
use crate::motion::Skills;
use crate::space::{Position, Vec3};
use crate::sweep::{Mover, Obstacle, Sweep};
use crate::{Result, World};

/// How near a way must come to the reported position, in metres. A walker stops up to a step short
/// of a wall, and root motion comes in whole frames.
const SLACK: f32 = 0.5;
/// How often a mover that has slid aims again.
const AIMS: usize = 6;

/// The verdict of [`World::check_move`]. It prints in plain words.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum MoveCheck {
    /// It can be walked, or jumped.
    Possible,
    /// It is too far for the time.
    #[non_exhaustive]
    TooFast {
        /// The level distance, in metres.
        distance: f32,
        /// The most that the skills allow.
        allowed: f32,
    },
    /// It ends higher than any walk or jump from the start.
    #[non_exhaustive]
    TooHigh {
        /// Metres above the highest that the mover gets there.
        excess: f32,
    },
    /// Something is in the way.
    #[non_exhaustive]
    Blocked {
        /// Where a walk toward the reported position ends.
        reached: Position,
        /// What stops it. `None` if it ends above the reported position, on a floor.
        obstacle: Option<Obstacle>,
    },
}

impl World {
    /// Whether a body with these `skills` could have gone `from` one reported position `to` the next
    /// in `seconds` (up to an hour), and if not, why.
    ///
    /// It tries a walk straight there, sliding round what it meets, then a jump or a fall, and then
    /// both by ways that bend once. That suits reports which are up to a second apart. It allows
    /// half a metre, and up to a third of a second's run for the skid after a landing. Add your own
    /// allowance for a clock that is coarse.
    pub fn check_move(
        &self,
        mover: &Mover,
        skills: Skills,
        from: Position,
        to: Position,
        seconds: f32,
    ) -> Result<MoveCheck> {
        let (from, to) = (from.checked()?, to.checked()?);
        skills.validate()?;
        mover.check()?;
        self.map.for_query().try_cell(to.cell)?;
        self.map.for_query().try_cell(from.cell)?;
        let distance = from.offset_to(&to).with_z(0.0).length();
        let seconds = within("seconds", seconds, 0.0..=3600.0)?;
        let allowed = skills.top_speed() * (seconds + skid(seconds)) + SLACK;
        if distance > allowed {
            return Ok(MoveCheck::TooFast { distance, allowed });
        }

        let mover = &mover.holding_edges(false);
        let (walked, obstacle) = self.head_for(mover, from, &to, allowed)?;
        let highest = if skills.can_jump() { skills.jump_height(1.0) } else { 0.0 };
        let arrives = |at: Position, left: f32| {
            at.distance_to(&to) <= SLACK || self.leaps(mover, at, &to, left, highest)
        };
        let level = |a: &Position, b: &Position| a.offset_to(b).with_z(0.0).length();
        if arrives(walked, allowed - level(&from, &walked)) || arrives(from, allowed) {
            return Ok(MoveCheck::Possible);
        }
        for via in detours(from, &to).filter(|via| level(&from, via) + level(via, &to) <= allowed) {
            let (corner, _) = self.head_for(mover, from, &via, allowed)?;
            let left = allowed - level(&from, &corner);
            let (end, _) = self.head_for(mover, corner, &to, left)?;
            if arrives(end, left - level(&corner, &end)) || arrives(corner, left) {
                return Ok(MoveCheck::Possible);
            }
        }
        let excess = to.origin.z - (walked.origin.z.max(from.origin.z) + highest);
        Ok(match excess > SLACK {
            true => MoveCheck::TooHigh { excess },
            false => MoveCheck::Blocked { reached: walked, obstacle },
        })
    }

    /// Whether a way through the air ends at `to`: up by as much as `highest`, across by as much as
    /// `metres`, and down.
    fn leaps(
        &self,
        mover: &Mover,
        from: Position,
        to: &Position,
        metres: f32,
        highest: f32,
    ) -> bool {
        [0.0, 0.25, 0.5, 1.0].into_iter().any(|share| {
            let top = self.fly(mover, from, Vec3::Z * (highest * share));
            let across = top.offset_to(to).with_z(0.0);
            let over = self.fly(mover, top, across);
            let end = self.fly(mover, over, Vec3::Z * over.offset_to(to).z.min(0.0));
            // Down a stairwell there is no room to go across first.
            let slanting =
                || self.fly(mover, top, top.offset_to(to).with_z(top.offset_to(to).z.min(0.0)));
            across.length() <= metres + SLACK
                && (end.distance_to(to) <= SLACK || slanting().distance_to(to) <= SLACK)
        })
    }

    /// Walks toward `to` for at most `metres`.
    fn head_for(
        &self,
        mover: &Mover,
        mut at: Position,
        to: &Position,
        mut metres: f32,
    ) -> Result<(Position, Option<Obstacle>)> {
        let (longest, mut obstacle, mut aims) =
            (Sweep::LONGEST_QUERY / 2.0 * mover.radius(), None, 0);
        while aims < AIMS {
            let left = at.offset_to(to).with_z(0.0);
            let stride = left.length().min(metres).min(longest);
            let Some(direction) = left.try_normalize().filter(|_| stride > 0.01) else { break };
            let resolved = self.resolve(mover, at, direction * stride)?;
            let moved = at.offset_to(&resolved.position).with_z(0.0).length();
            aims += usize::from(moved < 0.9 * longest);
            (at, metres, obstacle) =
                (resolved.position, metres - moved, resolved.obstacle.or(obstacle));
        }
        Ok((at, obstacle))
    }

    /// Sweeps through the air, as far as that goes.
    fn fly(&self, mover: &Mover, from: Position, by: Vec3) -> Position {
        let map = self.map.for_query();
        let Some(cell) = map.cell(from.cell) else { return from };
        let mut sweep = Sweep::new(&map, mover, &from, cell);
        sweep.meet(&self.broad_phase);
        sweep.advance(by, from.rotation).map_or(from, |()| sweep.result().position)
    }
}

/// Corners for a way that bends once, beside the straight one. The nearest come first.
fn detours(from: Position, to: &Position) -> impl Iterator<Item = Position> + use<> {
    let straight = from.offset_to(to).with_z(0.0);
    let side = straight.cross(Vec3::Z).try_normalize().unwrap_or(Vec3::X);
    [0.5, -0.5, 1.0, -1.0, 2.0, -2.0, 4.0, -4.0].into_iter().flat_map(move |aside| {
        [0.5, 0.0, 1.0]
            .map(|along| Position { origin: from.origin + straight * along + side * aside, ..from })
    })
}

/// A body that lands keeps its velocity on top of its run, until friction has taken it. In `seconds`
/// that is worth this many more.
fn skid(seconds: f32) -> f32 {
    let kept = 1.0 - Material::USUAL.friction;
    (libm::powf(kept, seconds) - 1.0) / libm::logf(kept)
}

impl MoveCheck {
    /// Whether it is [`Self::Possible`].
    pub fn is_possible(&self) -> bool {
        *self == Self::Possible
    }
}

impl fmt::Display for MoveCheck {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Possible => f.write_str("possible"),
            Self::TooFast { distance, allowed } => {
                write!(f, "too fast: {distance:.1} m where {allowed:.1} m can be run")
            }
            Self::TooHigh { excess } => write!(f, "too high: {excess:.1} m above the best jump"),
            Self::Blocked { obstacle: Some(obstacle), .. } => write!(f, "blocked by {obstacle}"),
            Self::Blocked { reached, .. } => write!(f, "no way there: a walk ends at {reached:.2}"),
        }
    }
}
