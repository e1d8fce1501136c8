//! The table's logic: which clips a motion queues, given what is playing.

use arrayvec::ArrayVec;

use super::SPEEDS;
use super::queue::Queue;
use super::table::{MotionData, MotionTable};
use crate::saving::{Reader, Writer, within};
use crate::space::EPSILON;
use crate::{Motion, Vec3};

/// A modifier that is applied again may become the cycle, which applies the others again. Retail
/// never ends that if two of them may replace each other; beyond this depth they stay modifiers.
const MAX_DEPTH: u8 = 3;

/// A stance, a cycle with its speed, modifiers, and the clips that they have queued.
///
/// A method that takes a motion returns how many one-shot clips must end before that motion is
/// complete, or `None` if the table lacks it, and then nothing has changed.
#[derive(Clone, Debug)]
#[repr(C)] // For `Animator::prefetch`.
pub(super) struct Selector {
    pub queue: Queue,
    pub stance: Motion,
    pub cycle: Motion,
    pub speed: f32,
    /// The stance's default cycle.
    rest: Motion,
    /// Oldest first. The game has five motions that can be one.
    modifiers: ArrayVec<(Motion, f32), 6>,
    /// How many calls of `reapply_modifiers` are under way.
    depth: u8,
}

/// The stance of a selector whose table has no cycle to start in, and which takes no motion.
const NONE: Motion = Motion(0);

impl Selector {
    /// At rest in the table's default stance.
    pub fn new(table: &MotionTable) -> Self {
        Self::resting(table, table.default_stance())
    }

    /// At the start of a stance's default cycle.
    pub fn resting(table: &MotionTable, stance: Motion) -> Self {
        let mut selector = Self {
            queue: Queue::default(),
            stance: NONE,
            cycle: NONE,
            speed: 1.0,
            rest: NONE,
            modifiers: ArrayVec::new(),
            depth: 0,
        };
        if let Some(rest) = table.rest(stance)
            && let Some(cycle) = table.cycle(stance, rest)
        {
            (selector.stance, selector.cycle, selector.rest) = (stance, rest, rest);
            selector.switch(table, &[], cycle, 1.0);
        } else if table.id().is_none() && !table.segments.is_empty() {
            // A setup's default animation.
            selector.queue.push(&table.segments, 0, 1.0);
        }
        selector
    }

    pub fn play(&mut self, table: &MotionTable, motion: Motion, speed: f32) -> Option<u32> {
        // A turn or a sidestep that is the cycle ends only by being stopped.
        if motion == self.rest && self.cycle.is_modifier() {
            return Some(0);
        }
        self.play_any(table, motion, speed)
    }

    /// Tries each kind that the motion has.
    fn play_any(&mut self, table: &MotionTable, motion: Motion, speed: f32) -> Option<u32> {
        if self.stance == NONE {
            return None;
        }
        let mut clips = None;
        if motion.is_stance() {
            clips = self.play_stance(table, motion, speed);
        }
        if clips.is_none() && motion.is_cycle() && self.depth < MAX_DEPTH {
            clips = self.play_cycle(table, motion, speed);
        }
        if clips.is_none() && motion.is_action() && self.depth < MAX_DEPTH {
            clips = self.play_action(table, motion, speed);
        }
        if clips.is_none() && motion.is_modifier() {
            clips = self.play_modifier(table, motion, speed);
        }
        clips
    }

    fn play_stance(&mut self, table: &MotionTable, stance: Motion, speed: f32) -> Option<u32> {
        if stance == self.stance {
            return Some(0);
        }
        let new_rest = table.rest(stance)?;
        let cycle = table.cycle(stance, new_rest)?;

        let to_rest = (self.cycle != self.rest)
            .then(|| table.link(self.stance, (self.cycle, self.speed), (self.rest, speed)));
        let (out, onward) = match table.link(self.stance, (self.rest, self.speed), (stance, speed))
        {
            Some(direct) => (Some(direct), None),
            None => {
                let hub = table.default_stance();
                let onward = |rest| table.link(hub, (rest, 1.0), (stance, 1.0));
                (
                    table.link(self.stance, (self.rest, 1.0), (hub, 1.0)),
                    table.rest(hub).and_then(onward),
                )
            }
        };
        let links = [(to_rest.flatten(), speed), (out, speed), (onward, speed)];
        if cycle.bars_modifiers {
            self.modifiers.clear();
        }
        let added = self.switch(table, &links, cycle, speed);
        (self.stance, self.cycle, self.rest, self.speed) = (stance, new_rest, new_rest, speed);
        self.reapply_modifiers(table);
        Some(added.saturating_sub(1))
    }

    fn play_cycle(&mut self, table: &MotionTable, motion: Motion, speed: f32) -> Option<u32> {
        let cycle = table.cycle_or_default(self.stance, motion)?;
        if cycle.only_from_rest && motion != self.cycle && self.cycle != self.rest {
            return None;
        }
        let same_sign = (speed < 0.0) == (self.speed < 0.0);
        if motion == self.cycle && same_sign && self.queue.len() > 0 {
            self.change_speed(cycle, speed);
            return Some(0);
        }

        let (old, new, rest) = ((self.cycle, self.speed), (motion, speed), (self.rest, 1.0));
        let (first, second) = match table.link(self.stance, old, new) {
            Some(direct) if same_sign => (Some(direct), None),
            _ => (table.link(self.stance, old, rest), table.link(self.stance, rest, new)),
        };
        let first_speed = match second {
            Some(_) => self.speed,
            None if self.speed < 0.0 && speed > 0.0 => -speed,
            None => speed,
        };
        if cycle.bars_modifiers {
            self.modifiers.clear();
        }
        let added = self.switch(table, &[(first, first_speed), (second, speed)], cycle, speed);
        if self.cycle.is_modifier() && motion != self.cycle && motion != self.rest {
            // With no room the turn or sidestep just ends.
            let _ = self.modifiers.try_push(old);
        }
        (self.cycle, self.speed) = new;
        self.reapply_modifiers(table);
        Some(added.saturating_sub(1))
    }

    /// Keeps the stride: only the loop's rate and the cycle's share of the drift change.
    fn change_speed(&mut self, cycle: &MotionData, speed: f32) {
        if self.speed.abs() > EPSILON {
            self.queue.scale_loop(speed / self.speed);
        } else if speed.abs() < EPSILON {
            self.queue.scale_loop(0.0);
        }
        self.rescale_drift(cycle, speed);
    }

    /// Multiplies the cycle's speed by a factor above 0, however slow it is.
    pub fn scale_cycle(&mut self, table: &MotionTable, factor: f32) {
        if let Some(cycle) = table.cycle_or_default(self.stance, self.cycle) {
            self.queue.scale_loop(factor);
            self.rescale_drift(cycle, self.speed * factor);
        }
    }

    fn rescale_drift(&mut self, cycle: &MotionData, speed: f32) {
        if speed != self.speed {
            self.add_drift(cycle, -self.speed);
            self.add_drift(cycle, speed);
            self.speed = speed;
        }
    }

    fn play_action(&mut self, table: &MotionTable, action: Motion, speed: f32) -> Option<u32> {
        let cycle = table.cycle(self.stance, self.cycle)?;
        let (current, rest) = ((self.cycle, self.speed), (self.rest, 1.0));
        let link = |from, to| table.link(self.stance, from, to);
        let links = match link(current, (action, speed)) {
            Some(direct) => [(None, 1.0), (Some(direct), speed), (None, 1.0)],
            None => [
                (Some(link(current, rest)?), 1.0),
                (Some(link(rest, (action, speed))?), speed),
                (link(rest, current), 1.0),
            ],
        };
        let added = self.switch(table, &links, cycle, self.speed);
        self.reapply_modifiers(table);
        Some(added - cycle.segments.len() as u32)
    }

    fn play_modifier(&mut self, table: &MotionTable, motion: Motion, speed: f32) -> Option<u32> {
        if table.cycle(self.stance, self.cycle)?.bars_modifiers {
            return None;
        }
        let modifier = table.modifier(self.stance, motion)?;
        let clips = if self.is_playing(motion) { self.stop(table, motion) } else { None };
        if self.is_playing(motion) {
            return None;
        }
        self.modifiers.try_push((motion, speed)).ok()?;
        self.add_drift(modifier, speed);
        Some(clips.unwrap_or(0))
    }

    fn is_playing(&self, motion: Motion) -> bool {
        self.cycle == motion || self.modifiers.iter().any(|&(other, _)| other == motion)
    }

    /// Takes the cycle to rest, or takes a modifier off.
    pub fn stop(&mut self, table: &MotionTable, motion: Motion) -> Option<u32> {
        if motion.is_cycle() && motion == self.cycle {
            return Some(self.play_any(table, self.rest, 1.0).unwrap_or(0));
        }
        let index = self.modifiers.iter().rposition(|&(other, _)| other == motion)?;
        let modifier = table.modifier(self.stance, motion)?;
        let (_, speed) = self.modifiers.remove(index);
        self.add_drift(modifier, -speed);
        Some(0)
    }

    pub fn stop_all(&mut self, table: &MotionTable) -> u32 {
        while let Some((motion, speed)) = self.modifiers.pop() {
            if let Some(modifier) = table.modifier(self.stance, motion) {
                self.add_drift(modifier, -speed);
            }
        }
        self.stop(table, self.cycle).unwrap_or(0)
    }

    /// Cuts the loop and queues the links, each at its speed, and then the cycle, whose velocity
    /// and spin replace all others. Returns how many clips it queued.
    fn switch(
        &mut self,
        table: &MotionTable,
        links: &[(Option<&MotionData>, f32)],
        cycle: &MotionData,
        speed: f32,
    ) -> u32 {
        self.queue.drop_loop();
        let before = self.queue.len();
        for &(data, speed) in links.iter().chain([&(Some(cycle), speed)]) {
            for segment in data.map_or(0..0, |data| data.segments.clone()) {
                self.queue.push(&table.segments, segment, speed);
            }
        }
        self.queue.set_drift(cycle.velocity * speed, cycle.spin * speed);
        (self.queue.len() - before) as u32
    }

    /// Plays the modifiers again after a switch. Once for each of them, retail takes off the newest
    /// and plays it, which makes it the newest again: so of two, one counts twice and the other not
    /// at all. Known from ACE's `re_modify`.
    fn reapply_modifiers(&mut self, table: &MotionTable) {
        if self.depth == MAX_DEPTH {
            return;
        }
        self.depth += 1;
        for _ in 0..self.modifiers.len() {
            if let Some((motion, speed)) = self.modifiers.pop() {
                self.play(table, motion, speed);
            }
        }
        self.depth -= 1;
    }

    fn add_drift(&mut self, data: &MotionData, speed: f32) {
        if data.velocity != Vec3::ZERO || data.spin != Vec3::ZERO {
            let velocity = self.queue.velocity() + data.velocity * speed;
            self.queue.set_drift(velocity, self.queue.spin() + data.spin * speed);
        }
    }

    pub fn save(&self, to: &mut Writer) {
        // The table gives the stance's rest, and the depth is 0 between calls.
        let Self { stance, cycle, speed, modifiers, queue, rest: _, depth: _ } = self;
        to.put(stance).put(cycle).put(speed).put(modifiers);
        queue.save(to);
    }

    pub fn load(table: &MotionTable, from: &mut Reader) -> crate::Result<Self> {
        let (stance, cycle, speed) = (from.get()?, from.get()?, within(SPEEDS)(from)?);
        let modifiers: ArrayVec<(Motion, f32), _> = from.get()?;
        let is_sound = modifiers.iter().all(|(_, speed)| SPEEDS.contains(speed));
        from.require(is_sound, "a modifier is too fast")?;
        let (queue, rest) = (Queue::load(&table.segments, from)?, table.rest(stance));
        Ok(Self { queue, stance, cycle, speed, rest: rest.unwrap_or(NONE), modifiers, depth: 0 })
    }

    pub fn hash(&self, feed: &mut impl FnMut(u32)) {
        self.queue.hash(feed);
        feed(self.stance.0);
        for (motion, speed) in self.modifiers.iter().chain([&(self.cycle, self.speed)]) {
            feed(motion.0);
            feed(speed.to_bits());
        }
    }
}
