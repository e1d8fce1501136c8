//! The leash: how far the local player may get from the server's last position for it.

use crate::hash::{Hashed, hash_all};
use crate::saving::within;
use crate::{Position, Vec3, saved_structs};

#[derive(Clone, Copy, Debug)]
pub(super) struct Leash {
    /// The body's distance from that position when it came, plus the metres moved since.
    moved: f32,
    /// Movement fades to nothing as `moved` goes from `slack` to `length`.
    slack: f32,
    length: f32,
}

impl Leash {
    pub fn new(anchor: &Position, body: &Position) -> Self {
        let (slack, length) = if body.cell.is_indoors() { (5.0, 20.0) } else { (10.0, 50.0) };
        Self { moved: anchor.distance_to(body), slack, length }
    }

    /// What is left of a step's movement.
    pub fn shorten(&mut self, step: Vec3, in_contact: bool) -> Vec3 {
        let left = (self.length - self.moved) / (self.length - self.slack);
        let step = if in_contact { step * left.clamp(0.0, 1.0) } else { step };
        self.moved += step.length();
        step
    }

    /// Whether the leash has so nearly run out that it forbids a jump.
    pub fn is_taut(&self) -> bool {
        self.moved > 0.9 * self.length
    }
}

impl Hashed for Leash {
    fn hash(&self, feed: &mut impl FnMut(u32)) {
        let Self { moved, slack, length } = self;
        hash_all!(feed; moved, slack, length);
    }
}

saved_structs! {
    Leash { moved, slack: within(0.0..=1e3), length: within(0.0..=1e3) }
        if |leash| leash.slack < leash.length;
}
