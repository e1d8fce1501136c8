//! Commands that the table has accepted and whose clips have not all ended.

use smallvec::SmallVec;

use crate::{Motion, saved_structs};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Command {
    pub motion: Motion,
    pub speed: f32,
    /// Whether the body cannot jump while this is the oldest.
    pub bans_jump: bool,
}

#[derive(Clone, Debug, Default)]
#[repr(C)] // For `Animator::prefetch`.
pub(super) struct Pending {
    /// Oldest first, each with its number of one-shot clips.
    commands: SmallVec<[(Command, u32); 8]>,
    /// How many of the oldest command's clips have ended.
    ended: u32,
    /// Whether an action was completed since this was last cleared.
    pub action_completed: bool,
}

impl Pending {
    pub fn commands(&self) -> impl ExactSizeIterator<Item = &Command> {
        self.commands.iter().map(|(command, _)| command)
    }

    /// Adds a command, and returns how many of the newest one-shot clips it makes needless.
    pub fn push(&mut self, command: Command, clips: u32) -> u32 {
        if clips == 0 {
            if self.must_keep(command.motion) {
                self.commands.push((command, 0));
            }
            return 0;
        }
        let Some(earlier) = self.repeated(command.motion) else {
            self.commands.push((command, clips));
            return 0;
        };
        let needless: u32 = self.commands[earlier + 1..].iter().map(|(_, clips)| clips).sum();
        self.commands[earlier + 1..].iter_mut().for_each(|(_, clips)| *clips = 0);
        self.commands.push((command, 0));
        self.forget_idle_after(earlier);
        needless + clips
    }

    /// A command without clips is completed along with the one before it. So unless it is the
    /// first, only an action (which is counted) or a stance (which can be repeated) need be kept.
    fn must_keep(&self, motion: Motion) -> bool {
        self.commands.is_empty() || Self::must_keep_after(&self.commands, motion)
    }

    fn must_keep_after(before: &[(Command, u32)], motion: Motion) -> bool {
        let mut idle = before.iter().rev().take_while(|(_, clips)| *clips == 0);
        motion.is_action() || motion.is_stance() && idle.all(|(other, _)| other.motion != motion)
    }

    fn forget_idle_after(&mut self, index: usize) {
        for index in (index + 1..self.commands.len()).rev() {
            if !Self::must_keep_after(&self.commands[..index], self.commands[index].0.motion) {
                self.commands.remove(index);
            }
        }
    }

    /// The pending stance, or cycle with clips, that `motion` repeats, unless a command of another
    /// kind with clips lies between.
    fn repeated(&self, motion: Motion) -> Option<usize> {
        let is_plain_cycle = |motion: Motion| motion.is_cycle() && !motion.is_modifier();
        let is_alike = if is_plain_cycle(motion) {
            is_plain_cycle
        } else if motion.is_stance() {
            Motion::is_stance
        } else {
            return None;
        };
        for (index, &(command, clips)) in self.commands.iter().enumerate().rev() {
            if command.motion == motion && (clips > 0 || motion.is_stance()) {
                return Some(index);
            }
            if clips > 0 && !is_alike(command.motion) {
                break;
            }
        }
        None
    }

    /// Counts the end of one clip.
    pub fn clip_ended(&mut self) {
        self.ended += 1;
        while let Some(&(_, clips)) = self.commands.first()
            && clips <= self.ended
        {
            self.ended -= clips;
            self.complete_oldest();
        }
        if self.commands.is_empty() {
            self.ended = 0;
        }
    }

    /// Completes the oldest commands while they have no clips.
    #[inline]
    pub fn check_completed(&mut self) {
        while let Some((_, 0)) = self.commands.first() {
            self.complete_oldest();
        }
    }

    fn complete_oldest(&mut self) {
        self.action_completed |= self.commands.remove(0).0.motion.is_action();
    }

    pub fn complete_all(&mut self) {
        self.action_completed |= self.commands.iter().any(|(one, _)| one.motion.is_action());
        self.commands.clear();
        self.ended = 0;
    }

    pub fn hash(&self, feed: &mut impl FnMut(u32)) {
        feed(self.ended << 1 | u32::from(self.action_completed));
        for (command, clips) in &self.commands {
            feed(command.motion.0);
            feed(command.speed.to_bits());
            feed(clips << 1 | u32::from(command.bans_jump));
        }
    }
}

saved_structs! {
    Command { motion, speed, bans_jump };
    // The bounds keep sums within 32 bits, and are far above the animator's own.
    Pending { commands, ended, action_completed } if |Self { commands, ended, .. }| {
        let clips = commands.iter().map(|&(_, clips)| u64::from(clips));
        commands.len() <= 1 << 14 && clips.sum::<u64>() + u64::from(*ended) <= 1 << 30
    };
}
