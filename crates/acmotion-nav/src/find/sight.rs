//! Whether a straight way is open, read from the graph. It is far cheaper than a sweep, and less
//! exact: it is for bodies that correct their course as they go.

use acmotion::{Position, Vec3};

use super::Hazard;
use super::graph::{Graph, SpotId, compass_point};
use crate::Result;
use crate::scene::Scene;

/// A line may pass a spot on a blocked side by this share of the walker's radius.
const GRAZE: f32 = 0.1;
/// How far past the side of a square the next one is looked for, in metres.
const NUDGE: f32 = 0.002;

/// How much room a straight way has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sight {
    Blocked,
    /// Between its ends it passes close to an obstacle or an edge.
    Tight,
    Roomy,
}

/// A position with the spot of its square and floor.
#[derive(Clone, Copy)]
pub(super) struct Located {
    pub position: Position,
    pub spot: SpotId,
}

/// How far a line got.
pub(super) struct Ray {
    pub metres: f32,
    /// The spot of the square that it ended in, if it went all the way.
    end: Option<SpotId>,
    is_tight: bool,
}

impl Graph {
    pub(super) fn sight(
        &mut self,
        scene: &mut Scene,
        from: Located,
        to: Located,
        hazards: &[Hazard],
    ) -> Result<Sight> {
        if hazards.iter().any(|hazard| hazard.lies_between(&from.position, &to.position)) {
            return Ok(Sight::Blocked);
        }
        let ray = self.cast(scene, from, from.position.offset_to(&to.position))?;
        let (goal, radius) = (self.spot(to.spot), scene.mover.radius());
        let is_there = |end| {
            let left = self.position(end).offset_to(&goal.position);
            left.z.abs() < radius && left.with_z(0.0).length() < radius.max(goal.half)
        };
        Ok(match ray.end.is_some_and(is_there) {
            false => Sight::Blocked,
            true if ray.is_tight => Sight::Tight,
            true => Sight::Roomy,
        })
    }

    /// Follows a level line from square to square, for as long as clear links lead that way.
    pub(super) fn cast(&mut self, scene: &mut Scene, from: Located, by: Vec3) -> Result<Ray> {
        let (home, start) = (from.position.cell.landblock(), from.position.origin);
        let (length, radius) = (by.with_z(0.0).length(), scene.mover.radius());
        let way = by.with_z(0.0).try_normalize().unwrap_or(Vec3::Y);
        let (right, per_metre) = (way.cross(Vec3::Z), [1.0 / way.x.abs(), 1.0 / way.y.abs()]);
        let (mut id, mut ray) = (from.spot, Ray { metres: 0.0, end: None, is_tight: false });
        loop {
            self.explore(scene, id)?;
            let spot = self.spot(id);
            let origin = start + spot.position.cell.landblock().offset_to(home);
            let middle = spot.middle - origin;
            let leaves = |middle: f32, way: f32, per_metre: f32| match way == 0.0 {
                true => f32::MAX,
                false => (if way > 0.0 { middle } else { -middle } + spot.half) * per_metre,
            };
            let exit =
                leaves(middle.x, way.x, per_metre[0]).min(leaves(middle.y, way.y, per_metre[1]));
            if exit >= length {
                return Ok(Ray { metres: length, end: Some(id), ..ray });
            }
            if spot.surroundings.blocked != 0 && id != from.spot {
                let aside = (origin - spot.position.origin).dot(right);
                let is_blocked = spot.surroundings.blocked >> compass_point(right * aside) & 1 == 1;
                if is_blocked && aside.abs() > GRAZE * radius {
                    return Ok(ray);
                }
                ray.is_tight |= ray.metres > radius && exit < length - radius;
            }
            // Rounding must never hold the line in one place.
            ray.metres = exit.max(ray.metres) + NUDGE;
            let point = start + way * ray.metres;
            let holds_point = |next: SpotId| {
                let next = self.spot(next);
                let off = point + next.position.cell.landblock().offset_to(home) - next.middle;
                off.x.abs() <= next.half && off.y.abs() <= next.half
            };
            match self.links(id).iter().find(|link| link.is_clear && holds_point(link.to)) {
                Some(link) => id = link.to,
                None => return Ok(ray),
            }
        }
    }
}
