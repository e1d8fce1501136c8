//! One figure's animation: its table, what it is playing, and the commands that are pending.

use std::mem::offset_of;
use std::sync::Arc;

use acmotion_dat::records::HookKind;

use super::pending::{Command, Pending};
use super::playhead::Span;
use super::queue::Queue;
use super::selector::Selector;
use super::table::{MotionTable, Segment};
use super::{Clip, Hook};
use crate::prefetch::prefetch;
use crate::saving::{Reader, Writer};
use crate::{AnimationId, Frame, Motion, Vec3};

/// With more clips or commands than this waiting, they are all dropped before the next is taken.
/// Only a body whose clip is frozen, or that is flooded with actions, gathers so many.
const MAX_WAITING: usize = 1024;

#[derive(Clone, Debug)]
// The end of `pending`, `table` and the selector's queue share three cache lines.
#[repr(C, align(64))]
pub(crate) struct Animator {
    pending: Pending,
    table: Arc<MotionTable>,
    selector: Selector,
}

impl Animator {
    /// At rest in the table's default stance.
    pub fn new(table: Arc<MotionTable>) -> Self {
        let mut animator =
            Self { selector: Selector::new(&table), pending: Pending::default(), table };
        animator.add_pending(stop(false), animator.selector.queue.len().saturating_sub(1) as u32);
        animator
    }

    pub fn table(&self) -> &Arc<MotionTable> {
        &self.table
    }

    /// Of what an advance reads within a clip.
    #[inline]
    pub fn prefetch(&self) {
        const { assert!(offset_of!(Self, selector.queue) <= offset_of!(Self, table) + 8) };
        prefetch(&self.table, size_of::<Queue>());
    }

    /// Whether the table took the command.
    pub fn play(&mut self, command: Command) -> bool {
        self.limit_backlog();
        let clips = self.selector.play(&self.table, command.motion, command.speed);
        clips.map(|clips| self.add_pending(command, clips)).is_some()
    }

    /// Whether the motion was playing.
    pub fn stop(&mut self, motion: Motion) -> bool {
        let clips = self.selector.stop(&self.table, motion);
        clips.map(|clips| self.add_pending(stop(false), clips)).is_some()
    }

    pub fn stop_all(&mut self, bans_jump: bool) {
        let clips = self.selector.stop_all(&self.table);
        self.add_pending(stop(bans_jump), clips);
    }

    fn add_pending(&mut self, command: Command, clips: u32) {
        let needless = self.pending.push(command, clips);
        self.selector.queue.drop_one_shots(&self.table.segments, needless as usize);
    }

    fn limit_backlog(&mut self) {
        if self.selector.queue.len().max(self.pending().len()) > MAX_WAITING {
            self.drop_links();
        }
    }

    /// Drops the one-shot clips and completes every pending command.
    pub fn drop_links(&mut self) {
        self.selector.queue.drop_one_shots(&self.table.segments, usize::MAX);
        self.pending.complete_all();
    }

    /// Completes the oldest commands while they have no clips.
    #[inline]
    pub fn check_completed(&mut self) {
        self.pending.check_completed();
    }

    /// Oldest first. Some of those without clips are left out, but never the oldest or an action.
    #[inline]
    pub fn pending(&self) -> impl ExactSizeIterator<Item = &Command> {
        self.pending.commands()
    }

    /// Whether an action was completed since the last call.
    pub fn take_action_completed(&mut self) -> bool {
        std::mem::take(&mut self.pending.action_completed)
    }

    /// Plays `dt` seconds, and returns the root motion if there was any.
    #[inline(always)]
    pub fn advance(&mut self, dt: f32, mut fire: impl FnMut(&Hook)) -> Option<Frame> {
        self.selector.queue.advance(&self.table.segments, dt, |hook| {
            if matches!(hook.kind, HookKind::AnimationDone) {
                self.pending.clip_ended();
            }
            fire(hook);
        })
    }

    pub fn scale_cycle(&mut self, factor: f32) {
        self.selector.scale_cycle(&self.table, factor);
    }

    pub fn stance(&self) -> Motion {
        self.selector.stance
    }

    /// The cycle that is playing, or that will once the one-shot clips have, and its speed.
    pub fn cycle(&self) -> (Motion, f32) {
        (self.selector.cycle, self.selector.speed)
    }

    /// The velocity and the spin that the table gives the cycle and the modifiers, in body axes.
    pub fn drift(&self) -> (Vec3, Vec3) {
        (self.selector.queue.velocity(), self.selector.queue.spin())
    }

    /// The queue, from the clip that is playing to the loop.
    pub fn clips(&self) -> impl ExactSizeIterator<Item = Clip> {
        self.selector.queue.clips(&self.table.segments).map(|(segment, rate)| Clip {
            animation: segment.animation.id,
            low: segment.low,
            high: segment.high,
            rate,
        })
    }

    /// The animation that is playing and the cursor in it, in frames.
    #[inline]
    pub fn playing(&self) -> Option<(AnimationId, f64)> {
        self.head().map(|(segment, cursor)| (segment.animation.id, cursor))
    }

    #[inline]
    pub(super) fn head(&self) -> Option<(&Segment, f64)> {
        let (segment, _) = self.selector.queue.clips(&self.table.segments).next()?;
        Some((segment, self.selector.queue.cursor()))
    }

    /// One part in the key frame under the cursor, unscaled, if a clip is playing that has it.
    #[inline]
    pub fn key_part(&self, part: usize) -> Option<Frame> {
        let (Segment { animation, .. }, cursor) = self.head()?;
        animation.key_part(cursor as u32, part)
    }

    /// Writes the key frame under the cursor, in body axes with origins times `scale`. Parts that
    /// no clip poses are as in `rest`. Whatever `out` has beyond `rest`'s length is left alone.
    pub fn key_pose(&self, rest: &[Frame], scale: f32, out: &mut [Frame]) {
        for (part, (out, &rest)) in out.iter_mut().zip(rest).enumerate() {
            *out = scaled(self.key_part(part).unwrap_or(rest), scale);
        }
    }

    /// As [`Self::key_pose`], but blended with the next frame for drawing.
    pub fn pose(&self, rest: &[Frame], scale: f32, out: &mut [Frame]) {
        let count = rest.len().min(out.len());
        let posed = self.head().map_or(0, |(segment, cursor)| {
            let span = Span::new(segment, self.selector.queue.len() == 1);
            span.pose(&segment.animation, cursor, scale, &mut out[..count])
        });
        for part in posed..count {
            out[part] = scaled(rest[part], scale);
        }
    }

    /// The body saves which table it has.
    pub fn save(&self, to: &mut Writer) {
        let Self { selector, pending, table: _ } = self;
        selector.save(to);
        to.put(pending);
    }

    /// Takes what was saved with the same table.
    pub fn load(&mut self, from: &mut Reader) -> crate::Result<()> {
        (self.selector, self.pending) = (Selector::load(&self.table, from)?, from.get()?);
        Ok(())
    }

    /// Feeds the animator's state to the world's hash.
    pub fn hash(&self, feed: &mut impl FnMut(u32)) {
        feed(self.table.id().map_or(0, |id| id.0));
        self.selector.hash(feed);
        self.pending.hash(feed);
    }
}

/// The pending command for a stop. Retail records every stop as `Ready`.
fn stop(bans_jump: bool) -> Command {
    Command { motion: Motion::READY, speed: 1.0, bans_jump }
}

pub(crate) fn scaled(frame: Frame, scale: f32) -> Frame {
    Frame::new(frame.origin * scale, frame.rotation)
}
