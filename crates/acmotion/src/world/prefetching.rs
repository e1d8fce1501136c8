//! Which memory a tick asks for ahead of each step.

use super::arena::Bodies;
use crate::broad_phase::BroadPhase;

/// Fewer bodies than these stay in a core's own cache.
const CACHED_WALKERS: usize = 400;
const CACHED_AT_REST: usize = 2000;
/// A step at rest is so short that memory must be asked for this many bodies ahead.
const REST_DISTANCE: usize = 8;

#[derive(Clone, Copy)]
pub(super) enum Prefetching {
    None,
    ForRest,
    ForMoves,
}

impl Prefetching {
    /// For so many `bodies`, many of which move if the world `is_busy`.
    pub(super) fn of(bodies: usize, is_busy: bool) -> Self {
        match is_busy {
            true if bodies >= CACHED_WALKERS => Self::ForMoves,
            false if bodies >= CACHED_AT_REST => Self::ForRest,
            _ => Self::None,
        }
    }

    /// `coming` has the slots that step after this one.
    #[inline]
    pub(super) fn start(self, coming: &[u32], bodies: &Bodies, broad_phase: &BroadPhase) {
        match (self, coming) {
            (Self::ForMoves, &[next, after_next, ..]) => {
                bodies.prefetch([next, after_next], broad_phase)
            }
            (Self::ForRest, _) if coming.len() >= REST_DISTANCE => {
                bodies.at(coming[REST_DISTANCE - 1]).inspect(|body| body.prefetch(false));
            }
            _ => {}
        }
    }
}
