//! The clip queue: one-shot clips, then a loop, and a cursor in the first of them.

use smallvec::SmallVec;

use super::Hook;
use super::animation::{Direction, KeyFrame};
use super::table::Segment;
use crate::saving::{Reader, Writer, such_that, within};
use crate::shortcuts::Shortcut;
use crate::space::EPSILON;
use crate::{AnimationId, Frame, Quat, Vec3, saved_structs};

/// Once an advance has passed this many frames it skips whole laps of the loop, with their motion
/// and hooks, so that it returns promptly at any speed.
const MAX_FRAMES: u32 = 1024;

/// No frame rate, velocity or spin is above this, whatever the table and the speed.
const FASTEST: f32 = 3e15;

/// A clip in a queue: a range of an animation's frames, and how fast it plays.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Clip {
    /// The animation.
    pub animation: AnimationId,
    /// Its lowest frame.
    pub low: u32,
    /// Its highest frame, which is part of it.
    pub high: u32,
    /// Frames a second, with the motion's speed. Below zero it plays from `high` down to `low`.
    pub rate: f32,
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    /// An index into [`MotionTable::segments`](super::MotionTable).
    segment: u32,
    rate: f32,
}

saved_structs! {
    Entry { segment, rate: within(-FASTEST..=FASTEST) };
}

#[derive(Clone, Debug, Default)]
#[repr(C)] // For `Animator::prefetch`.
pub(super) struct Queue {
    /// In frames. Always within the first clip, or 0 without one.
    cursor: f64,
    /// The last entry is the loop.
    entries: SmallVec<[Entry; 12]>,
    drift: Drift,
}

/// A velocity and a spin in body axes, on top of the clips' own root motion.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)] // For `Animator::prefetch`.
struct Drift {
    shifts: bool,
    turns: bool,
    /// A frame rate, and the drift over one frame at that rate. Caching this saves a sine each step.
    per_frame: (Option<f32>, Frame),
    velocity: Vec3,
    spin: Vec3,
}

impl Drift {
    fn new(velocity: Vec3, spin: Vec3) -> Self {
        let (shifts, turns) = (velocity != Vec3::ZERO, spin != Vec3::ZERO);
        Self { velocity, spin, shifts, turns, ..Self::default() }
    }

    fn over(&self, seconds: f32) -> Frame {
        Frame::new(self.velocity * seconds, Quat::from_spin(self.spin * seconds))
    }

    #[inline]
    fn per_frame(&mut self, rate: f32) -> &Frame {
        if self.per_frame.0 != Some(rate) {
            self.update_per_frame(rate);
        }
        &self.per_frame.1
    }

    #[inline(never)]
    fn update_per_frame(&mut self, rate: f32) {
        let seconds = if rate.abs() > EPSILON { 1.0 / rate.abs() } else { 0.0 };
        self.per_frame = (Some(rate), self.over(seconds));
    }
}

/// The root motion that an advance has gathered.
#[derive(Default)]
struct RootMotion {
    frame: Frame,
    shifted: bool,
    turned: bool,
}

impl RootMotion {
    #[inline]
    fn turn(&mut self, by: Quat) {
        self.frame.rotation = if self.turned { self.frame.rotation * by } else { by };
        self.turned = true;
    }

    #[inline]
    fn shift(&mut self, by: Vec3) {
        self.frame.origin += by;
        self.shifted = true;
    }

    /// Moves by a vector in the axes that the offset has turned to so far.
    #[inline]
    fn step(&mut self, by: Vec3) {
        self.shift(if self.turned { self.frame.rotation * by } else { by });
    }

    /// Composes one frame's root offset onto this, or in reverse undoes it.
    #[inline(always)]
    fn add_root(&mut self, segment: &Segment, root: &Frame, direction: Direction) {
        let forward = direction == Direction::Forward;
        if segment.turns && !forward {
            self.turn(root.rotation.inverse());
        }
        if segment.shifts {
            self.step(if forward { root.origin } else { -root.origin });
        }
        if segment.turns && forward {
            self.turn(root.rotation);
        }
    }

    /// Retail adds the velocity unturned, but spins in the offset's own axes.
    #[inline]
    fn add_drift(&mut self, drift: &Drift, by: Frame) {
        if drift.shifts {
            self.shift(by.origin);
        }
        if drift.turns {
            self.turn(by.rotation);
        }
    }

    #[inline]
    fn finish(self) -> Option<Frame> {
        (self.shifted || self.turned).then_some(self.frame)
    }
}

impl Queue {
    #[inline]
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn cursor(&self) -> f64 {
        self.cursor
    }

    pub fn velocity(&self) -> Vec3 {
        self.drift.velocity
    }

    pub fn spin(&self) -> Vec3 {
        self.drift.spin
    }

    pub fn set_drift(&mut self, velocity: Vec3, spin: Vec3) {
        self.drift = Drift::new(velocity, spin);
    }

    /// Each clip with its rate, from the one that is playing to the loop.
    pub fn clips<'a>(
        &'a self,
        segments: &'a [Segment],
    ) -> impl ExactSizeIterator<Item = (&'a Segment, f32)> {
        self.entries.iter().map(|entry| (&segments[entry.segment as usize], entry.rate))
    }

    /// Appends a clip, which becomes the loop.
    pub fn push(&mut self, segments: &[Segment], segment: u32, speed: f32) {
        let rate = segments[segment as usize].rate * speed;
        self.entries.push(Entry { segment, rate });
        if self.entries.len() == 1 {
            self.restart(segments);
        }
    }

    /// Cuts the loop. One-shot clips stay, and the last of them loops until another is appended.
    pub fn drop_loop(&mut self) {
        self.entries.pop();
        if self.entries.is_empty() {
            self.cursor = 0.0;
        }
    }

    /// Drops the newest `count` one-shot clips.
    pub fn drop_one_shots(&mut self, segments: &[Segment], count: usize) {
        let one_shots = self.entries.len().saturating_sub(1);
        let first = one_shots.saturating_sub(count);
        if first < one_shots {
            self.entries.drain(first..one_shots);
            if first == 0 {
                self.restart(segments);
            }
        }
    }

    /// Multiplies the loop's rate by a factor that is not negative. The cursor stays where it is.
    pub fn scale_loop(&mut self, factor: f32) {
        if let Some(entry) = self.entries.last_mut() {
            entry.rate *= factor;
        }
    }

    fn restart(&mut self, segments: &[Segment]) {
        let Entry { segment, rate } = self.entries[0];
        self.cursor = segments[segment as usize].start(rate);
    }

    /// Plays `dt` seconds, and returns the root motion if there was any. Its rotation has length 1
    /// but for rounding.
    #[inline(always)]
    pub fn advance(
        &mut self,
        segments: &[Segment],
        dt: f32,
        mut fire: impl FnMut(&Hook),
    ) -> Option<Frame> {
        // Most advances go forward and stay within their clip.
        if let Some(&Entry { segment, rate }) = self.entries.first() {
            let (segment, travel) = (&segments[segment as usize], f64::from(rate) * f64::from(dt));
            let to = self.cursor + travel;
            if Shortcut::WithinClip.is_taken_if(travel > 0.0 && to < segment.end()) {
                let from = std::mem::replace(&mut self.cursor, to);
                let drifts = self.drift.shifts | self.drift.turns;
                if !(segment.shifts | segment.turns | segment.has_hooks | drifts) {
                    return None;
                }
                let clip = ActiveClip { segment, rate, direction: Direction::Forward };
                let mut offset = RootMotion::default();
                for frame in &segment.animation.frames[from as u32 as usize..to as u32 as usize] {
                    clip.move_by(frame, &mut self.drift, &mut offset);
                    clip.fire_hooks(frame, &mut fire);
                }
                return offset.finish();
            }
        }
        // Rebuilding the frame field by field keeps it out of the return slot of the call. Otherwise
        // the fast path above would write its own result through memory too.
        let Frame { origin: Vec3 { x, y, z }, rotation: q } =
            self.advance_by_frames(segments, dt, fire)?;
        Some(Frame::new(Vec3::new(x, y, z), Quat::new(q.w, q.x, q.y, q.z)))
    }

    #[inline(never)]
    fn advance_by_frames(
        &mut self,
        segments: &[Segment],
        dt: f32,
        mut fire: impl FnMut(&Hook),
    ) -> Option<Frame> {
        let (entries, drift) = (self.entries.as_slice(), &mut self.drift);
        let mut offset = RootMotion::default();
        if entries.is_empty() {
            offset.add_drift(drift, drift.over(dt));
            return offset.finish();
        }
        let (mut seconds, mut playing, mut passed) = (f64::from(dt), 0, 0u32);
        let mut clip = ActiveClip::new(segments, entries[0]);
        loop {
            let travel = f64::from(clip.rate) * seconds;
            if travel == 0.0 {
                if seconds > f64::from(EPSILON) {
                    offset.add_drift(drift, drift.over(seconds as f32));
                }
                break;
            }
            let from = self.cursor as u32;
            let beyond;
            (self.cursor, beyond) = clip.limit(self.cursor + travel);
            for passing in 0..from.abs_diff(self.cursor as u32) {
                let frame =
                    clip.frame(if clip.rate > 0.0 { from + passing } else { from - passing });
                clip.move_by(frame, drift, &mut offset);
                clip.fire_hooks(frame, &mut fire);
            }
            let Some(beyond) = beyond else { break };

            seconds = if clip.rate.abs() > EPSILON { beyond / f64::from(clip.rate) } else { 0.0 };
            passed = passed.saturating_add(clip.segment.frame_count());
            if entries.len() > 1 {
                fire(&Hook::DONE);
            }
            // A forward clip's lowest frame moves the body twice, and its highest never does.
            if clip.rate < 0.0 {
                clip.move_by(clip.frame(clip.segment.low), drift, &mut offset);
            }
            playing = (playing + 1).min(entries.len() - 1);
            clip = ActiveClip::new(segments, entries[playing]);
            self.cursor = clip.segment.start(clip.rate);
            if clip.rate > 0.0 {
                clip.move_by(clip.frame(clip.segment.low), drift, &mut offset);
            }
            if offset.turned {
                offset.frame.rotation = offset.frame.rotation.normalize();
            }
            if passed > MAX_FRAMES && playing == entries.len() - 1 {
                seconds = libm::fmod(seconds, clip.segment.seconds(clip.rate));
            }
        }
        if playing > 0 {
            self.entries.drain(..playing);
        }
        offset.finish()
    }

    pub fn save(&self, to: &mut Writer) {
        let Self { entries, cursor, drift } = self;
        let Drift { velocity, spin, shifts: _, turns: _, per_frame: _ } = drift;
        to.put(entries).put(cursor).put(velocity).put(spin);
    }

    pub fn load(segments: &[Segment], from: &mut Reader) -> crate::Result<Self> {
        let drift = such_that(|drift: &Vec3| drift.length() <= FASTEST);
        let (entries, cursor) = from.get()?;
        let queue = Self { entries, cursor, drift: Drift::new(drift(from)?, drift(from)?) };
        let are_known = queue.entries.iter().all(|it| (it.segment as usize) < segments.len());
        from.require(are_known, "a clip is not in its motion table")?;
        let frames = queue.clips(segments).next().map(|(it, _)| f64::from(it.low)..it.end());
        let is_within = frames.map_or(cursor == 0.0, |frames| frames.contains(&cursor));
        from.require(is_within, "a cursor is outside its clip")?;
        Ok(queue)
    }

    pub fn hash(&self, feed: &mut impl FnMut(u32)) {
        let cursor = self.cursor.to_bits();
        [cursor as u32, (cursor >> 32) as u32, self.len() as u32].into_iter().for_each(&mut *feed);
        for vector in [self.drift.velocity, self.drift.spin] {
            <[f32; 3]>::from(vector).into_iter().for_each(|value| feed(value.to_bits()));
        }
        for entry in &self.entries {
            feed(entry.segment);
            feed(entry.rate.to_bits());
        }
    }
}

/// The clip that an advance is in.
struct ActiveClip<'a> {
    segment: &'a Segment,
    rate: f32,
    direction: Direction,
}

impl<'a> ActiveClip<'a> {
    #[inline]
    fn new(segments: &'a [Segment], Entry { segment, rate }: Entry) -> Self {
        let direction = if rate < 0.0 { Direction::Reverse } else { Direction::Forward };
        Self { segment: &segments[segment as usize], rate, direction }
    }

    /// Where a cursor bound for `to` stops, and by how many frames it overran the clip, if it did.
    #[inline]
    fn limit(&self, to: f64) -> (f64, Option<f64>) {
        let (low, end) = (f64::from(self.segment.low), self.segment.end());
        if to >= end {
            (f64::from(self.segment.high), Some(to - end))
        } else if to < low {
            (low, Some(to - low))
        } else {
            (to, None)
        }
    }

    #[inline]
    fn frame(&self, number: u32) -> &'a KeyFrame {
        &self.segment.animation.frames[number as usize]
    }

    #[inline(always)]
    fn move_by(&self, frame: &KeyFrame, drift: &mut Drift, offset: &mut RootMotion) {
        offset.add_root(self.segment, &frame.root, self.direction);
        if drift.shifts | drift.turns {
            let per_frame = *drift.per_frame(self.rate);
            offset.add_drift(drift, per_frame);
        }
    }

    #[inline]
    fn fire_hooks(&self, frame: &KeyFrame, fire: &mut impl FnMut(&Hook)) {
        if frame.has_hooks() {
            self.segment.animation.hooks(frame, self.direction).for_each(fire);
        }
    }
}
