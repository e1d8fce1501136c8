//! How long a table's motions take and when their hooks fire, found on a selector of their own.

use super::animation::Direction;
use super::selector::Selector;
use super::{Hook, Motion, MotionTable};

impl MotionTable {
    /// The seconds of the one-shot clips that `motion` queues at `speed`, in `stance` while `from` is
    /// the cycle. `fire` gets each hook that they pass, with its time.
    pub(crate) fn time_motion(
        &self,
        (stance, from): (Motion, Motion),
        (motion, speed): (Motion, f32),
        mut fire: impl FnMut(f32, Hook),
    ) -> Option<f32> {
        let mut selector = self.in_loop(stance, from)?;
        let (motion, speed) = motion.mirrored(speed);
        let count = selector.play(self, motion, speed)?;
        let mut start = 0.0;
        for (segment, rate) in selector.queue.clips(&self.segments).take(count as usize) {
            if rate == 0.0 {
                return Some(f32::INFINITY);
            }
            // A hook fires as the cursor leaves its frame, which it never does the clip's last.
            for passed in 1..segment.frame_count() {
                let (frame, direction) = match rate > 0.0 {
                    true => (segment.low + passed - 1, Direction::Forward),
                    false => (segment.high + 1 - passed, Direction::Reverse),
                };
                let seconds = start + f64::from(passed) / f64::from(rate.abs());
                let frame = &segment.animation.frames[frame as usize];
                segment.animation.hooks(frame, direction).for_each(|&it| fire(seconds as f32, it));
            }
            start += segment.seconds(rate);
            fire(start as f32, Hook::DONE);
        }
        Some(start as f32)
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
