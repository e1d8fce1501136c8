//! How long a table's motions take, found by playing them on a sequence of their own.

use super::sequence::Sequence;
use super::{Motion, MotionTable};

impl MotionTable {
    /// The seconds of the one-shot clips that `motion` queues in `stance` while `from` is the cycle.
    pub(crate) fn motion_length(
        &self,
        stance: Motion,
        from: Motion,
        motion: Motion,
    ) -> Option<f32> {
        let mut sequence = self.in_loop(stance, from)?;
        let (motion, speed) = motion.mirrored(1.0);
        let count = sequence.play(self, motion, speed)?;
        let clips = sequence.queue.clips(&self.segments).take(count as usize);
        Some(clips.fold(0.0, |sum, (segment, rate)| sum + segment.seconds(rate)) as f32)
    }

    /// The seconds of one lap of a cycle's loop.
    pub(crate) fn cycle_length(&self, stance: Motion, cycle: Motion) -> Option<f32> {
        let sequence = self.in_loop(stance, cycle)?;
        let mut clips = sequence.queue.clips(&self.segments);
        Some(clips.next().map_or(0.0, |(segment, rate)| segment.seconds(rate) as f32))
    }

    /// A sequence that has reached the loop of `cycle`.
    fn in_loop(&self, stance: Motion, cycle: Motion) -> Option<Sequence> {
        let mut sequence = Sequence::resting(self, stance);
        let (cycle, speed) = cycle.mirrored(1.0);
        cycle.is_cycle().then(|| sequence.play(self, cycle, speed))??;
        sequence.queue.drop_one_shots(&self.segments, usize::MAX);
        Some(sequence)
    }
}
