//! How long a table's motions take, found by playing them on a selector of their own.

use super::selector::Selector;
use super::{Motion, MotionTable};

impl MotionTable {
    /// The seconds of the one-shot clips that `motion` queues in `stance` while `from` is the cycle.
    pub(crate) fn motion_length(
        &self,
        stance: Motion,
        from: Motion,
        motion: Motion,
    ) -> Option<f32> {
        let mut selector = self.in_loop(stance, from)?;
        let (motion, speed) = motion.mirrored(1.0);
        let count = selector.play(self, motion, speed)?;
        let clips = selector.queue.clips(&self.segments).take(count as usize);
        Some(clips.fold(0.0, |sum, (segment, rate)| sum + segment.seconds(rate)) as f32)
    }

    /// The seconds of one lap of a cycle's loop.
    pub(crate) fn cycle_length(&self, stance: Motion, cycle: Motion) -> Option<f32> {
        let selector = self.in_loop(stance, cycle)?;
        let mut clips = selector.queue.clips(&self.segments);
        Some(clips.next().map_or(0.0, |(segment, rate)| segment.seconds(rate) as f32))
    }

    /// A selector that has reached the loop of `cycle`.
    fn in_loop(&self, stance: Motion, cycle: Motion) -> Option<Selector> {
        let mut selector = Selector::resting(self, stance);
        let (cycle, speed) = cycle.mirrored(1.0);
        cycle.is_cycle().then(|| selector.play(self, cycle, speed))??;
        selector.queue.drop_one_shots(&self.segments, usize::MAX);
        Some(selector)
    }
}
