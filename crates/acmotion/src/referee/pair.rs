//! Whether one move could have happened, with nothing known of those before it.

use super::MoveCheck;
use super::course::{Course, Obstacles, level};
use super::limits::Limits;
use super::way::Request;
use crate::body::Material;
use crate::error::within;
use crate::motion::Skills;
use crate::space::Position;
use crate::sweep::Mover;
use crate::{Result, World};

/// Metres that are granted beyond the run, since root motion comes in whole frames.
const SLACK: f32 = 0.5;

impl World {
    /// Whether a body with these `skills` could have gone `from` one position `to` another in
    /// `seconds` (up to an hour), and if not, why.
    ///
    /// `to` must have room for the body in the cell that it names, and a way of walks, jumps and
    /// falls must lead there. `from` is taken on trust.
    ///
    /// **It is no guard against cheats: use a [`Referee`](crate::Referee).** Each call grants afresh
    /// half a metre, up to a third of a second's run for the skid after a landing, and a jump from
    /// `from` even if that is in the air. So frequent reports can go too fast, hover and climb.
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
        let map = self.map.for_query();
        map.try_cell(to.cell)?;
        map.try_cell(from.cell)?;
        let (distance, seconds) = (level(&from, &to), within("seconds", seconds, 0.0..=3600.0)?);
        let allowed = skills.top_speed() * (seconds + skid(seconds)) + SLACK;
        if distance > allowed {
            return Ok(MoveCheck::TooFast { distance, allowed });
        }

        let limits = Limits::of(skills);
        let course = Course::new((&map, &self.broad_phase), mover, limits, Obstacles::Usual);
        let from = course.settle(from)?;
        let to = match course.examine(to)? {
            Ok(to) => to,
            Err(verdict) => return Ok(course.why_not_at(&from, &to, verdict)),
        };
        let ceiling = (!from.is_standing()).then(|| limits.jump_from(from.z()));
        let request = Request { from, to, ceiling, metres: allowed, least_ground: None };
        Ok(course
            .find_way(&request)
            .map_or_else(|| course.why_no_way(&request), |_| MoveCheck::Possible))
    }
}

/// A body that lands keeps its velocity on top of its run, until friction has taken it. In `seconds`
/// that is worth this many more.
fn skid(seconds: f32) -> f32 {
    let kept = 1.0 - Material::USUAL.friction;
    (libm::powf(kept, seconds) - 1.0) / libm::logf(kept)
}
