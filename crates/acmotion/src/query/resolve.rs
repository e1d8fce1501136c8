//! One move, with no state before or after it.

use crate::error::modest;
use crate::space::{Position, Vec3};
use crate::sweep::{Failure, GroundState, Mover, Obstacle, Sweep, SweepStep};
use crate::{Error, Result, World};

/// Where a move really ends.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Resolved {
    /// With the cell that holds it, which may be in another landblock.
    pub position: Position,
    /// Whether the mover stands on walkable ground there. If not, the caller applies gravity.
    pub on_ground: bool,
    /// What last held the move back, if anything did.
    pub obstacle: Option<Obstacle>,
}

impl World {
    /// Walks `mover` from a position `by` metres in world axes, as one step of a body would.
    ///
    /// It follows slopes, stairs and doorways, and slides along walls. A step under the mover's
    /// step-up height never blocks, and one over 1.5 times that always does; terrain blocks by its
    /// slope. A mover that starts on the ground keeps to it, whatever `by.z` is, until a drop that
    /// is deeper than its step down. Over a landblock that the world lacks, the move is taken as
    /// asked and is not on the ground. A move can be 1,000 of the mover's radii long.
    pub fn resolve(&self, mover: &Mover, from: Position, by: Vec3) -> Result<Resolved> {
        self.resolve_logging(mover, from, by, None)
    }

    /// As [`Self::resolve`], with all that happened on the way.
    pub fn explain(
        &self,
        mover: &Mover,
        from: Position,
        by: Vec3,
    ) -> Result<(Resolved, Vec<SweepStep>)> {
        let mut steps = Vec::new();
        Ok((self.resolve_logging(mover, from, by, Some(&mut steps))?, steps))
    }

    fn resolve_logging(
        &self,
        mover: &Mover,
        from: Position,
        by: Vec3,
        log: Option<&mut Vec<SweepStep>>,
    ) -> Result<Resolved> {
        let (from, by) = (from.checked()?, modest("the move", by)?);
        mover.check()?;
        let in_the_void = || {
            let position = Position { origin: from.origin + by, ..from }.outdoors()?;
            Some(Resolved { position, on_ground: false, obstacle: None })
        };
        let map = self.map.for_query();
        let mut sweep = match Sweep::exactly(&map, mover, &from) {
            Err(error @ Error::NoSuchCell(_)) if !from.cell.is_indoors() => {
                return in_the_void().ok_or(error);
            }
            sweep => sweep?,
        };
        let most = Sweep::LONGEST_QUERY * mover.radius();
        if by.length() > most {
            return Err(Error::invalid("the move", format!("must be at most {most} m long")));
        }
        sweep.meet(&self.broad_phase);
        sweep.feel_for_ground();
        sweep.explain(log);
        if let Err(failure) = sweep.advance(by, from.rotation) {
            sweep.keep_last_substep();
            let is_outdoors =
                failure == Failure::Void && !sweep.result().position.cell.is_indoors();
            if let Some(resolved) = in_the_void().filter(|_| is_outdoors) {
                return Ok(resolved);
            }
        }
        let result = sweep.result();
        let on_ground = result.contact_state.ground == GroundState::Standing;
        Ok(Resolved { position: result.position, on_ground, obstacle: sweep.obstacle() })
    }
}
