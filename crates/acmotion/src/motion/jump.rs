//! Charging a jump, and what forbids one.

use super::Motion;
use crate::saved_structs;
use crate::saving::within;

/// A jump let go in the instant that it was charged still leaves the ground.
const MIN_EXTENT: f64 = 0.001;

/// Whether a body cannot jump from this motion: a posture, handling or aiming something, or a spell.
pub(super) fn bans_jump(motion: Motion) -> bool {
    matches!(
        motion,
        Motion::FALLEN
            | Motion::CROUCH
            | Motion::SITTING
            | Motion::SLEEPING
            | Motion(0x4000_0016..=0x4000_0018) // Reload to Pickup
            | Motion(0x4000_001E..=0x4000_0039) // AimLevel to MagicPray
            | Motion(0x1000_006F..=0x1000_0078) // MagicPowerUp01 to 10
            | Motion(0x1000_012B..=0x1000_0134) // and their purple forms
    )
}

/// A jump, from its charge to its take-off.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Jump {
    /// When the charge began.
    charged_since: Option<f64>,
    /// The extent of a jump that was accepted and has yet to leave the ground.
    extent: f32,
    /// A standing long jump: forward and sidestep keys are remembered, but not played.
    pub is_standing: bool,
}

impl Jump {
    /// A charge that is under way goes on, as it does while a key repeats.
    pub fn begin_charge(&mut self, now: f64, at_rest: bool) {
        if self.charged_since.is_none() {
            (self.charged_since, self.is_standing) = (Some(now), at_rest);
        }
    }

    pub fn charge(&self, now: f64) -> Option<f32> {
        self.charged_since.map(|since| (now - since).clamp(MIN_EXTENT, 1.0) as f32)
    }

    pub fn accept(&mut self, extent: f32) {
        (self.charged_since, self.extent) = (None, extent);
    }

    /// The extent to leave the ground with: 0 for a fall, which a charge outlasts.
    pub fn leave_ground(&mut self) -> f32 {
        self.is_standing = false;
        std::mem::take(&mut self.extent)
    }

    pub fn hash(&self, feed: &mut impl FnMut(u32)) {
        let since = self.charged_since.map_or(u64::MAX, f64::to_bits);
        feed(since as u32);
        feed((since >> 32) as u32);
        feed(self.is_standing.into());
    }
}

saved_structs! {
    Jump { charged_since, extent: within(0.0..=1.0), is_standing };
}
