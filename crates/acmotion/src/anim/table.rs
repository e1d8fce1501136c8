//! A motion table, baked: which clips each motion plays.

use std::ops::Range;
use std::sync::Arc;

use acmotion_dat::records;

use super::animation::Animation;
use crate::space::EPSILON;
use crate::{AnimationId, Error, Motion, MotionTableId, Quat, Result, Vec3};

/// No frame rate, velocity or spin of a sound record is above this.
const MAX_RATE: f32 = 1e6;

/// A table with its animations. The default has no motions, for a body without one.
#[derive(Debug, Default)]
pub(crate) struct MotionTable {
    id: Option<MotionTableId>,
    default_stance: u32,
    rests: SortedMap<u32, Motion>,
    cycles: SortedMap<u32, MotionData>,
    modifiers: SortedMap<u32, MotionData>,
    /// By the key that they leave, in the high half, and the motion that they lead to.
    links: SortedMap<u64, MotionData>,
    /// Saved states name a clip by its index here, so the order of baking is kept for good.
    pub(super) segments: Box<[Segment]>,
}

/// A cycle, a link or a modifier.
#[derive(Debug)]
pub(super) struct MotionData {
    /// Indices into [`MotionTable::segments`].
    pub segments: Range<u32>,
    pub velocity: Vec3,
    pub spin: Vec3,
    pub bars_modifiers: bool,
    pub only_from_rest: bool,
}

/// The frames `low..=high` of an animation, at their own rate.
#[derive(Debug)]
pub(super) struct Segment {
    pub animation: Arc<Animation>,
    pub low: u32,
    pub high: u32,
    /// Frames a second at speed 1; below zero it plays in reverse.
    pub rate: f32,
    /// Whether any of its frames moves the body, turns it, or has a hook.
    pub shifts: bool,
    pub turns: bool,
    pub has_hooks: bool,
}

impl Segment {
    fn new(animation: Arc<Animation>, clip: &records::ClipRef) -> Self {
        let last = animation.frames.len() as u32 - 1;
        let low = (clip.low_frame.max(0) as u32).min(last);
        let high = u32::try_from(clip.high_frame).unwrap_or(last).clamp(low, last);
        let frames = &animation.frames[low as usize..=high as usize];
        Self {
            low,
            high,
            rate: clip.frame_rate,
            shifts: frames.iter().any(|frame| frame.root.origin != Vec3::ZERO),
            turns: frames.iter().any(|frame| frame.root.rotation != Quat::IDENTITY),
            has_hooks: frames.iter().any(|frame| frame.has_hooks()),
            animation,
        }
    }

    /// Where the cursor starts when this plays at `rate`.
    #[inline]
    pub fn start(&self, rate: f32) -> f64 {
        if rate >= 0.0 { f64::from(self.low) } else { self.end() - f64::from(EPSILON) }
    }

    /// The first cursor beyond it.
    #[inline]
    pub fn end(&self) -> f64 {
        f64::from(self.high) + 1.0
    }

    #[inline]
    pub fn frame_count(&self) -> u32 {
        self.high - self.low + 1
    }

    /// How long it lasts at `rate`: for ever, at 0.
    pub fn seconds(&self, rate: f32) -> f64 {
        f64::from(self.frame_count()) / f64::from(rate.abs())
    }
}

impl MotionTable {
    /// Bakes a record. A clip is left out if `animation` has none for it.
    pub(crate) fn bake(
        record: &records::MotionTable,
        mut animation: impl FnMut(AnimationId) -> Result<Option<Arc<Animation>>>,
    ) -> Result<Self> {
        let mut segments = Vec::new();
        let mut bake_motion = |data: &records::MotionData| {
            let velocity = Vec3::from(data.velocity.unwrap_or_default());
            let spin = Vec3::from(data.omega.unwrap_or_default());
            let rates = data.clips.iter().map(|clip| clip.frame_rate.abs());
            if !rates.chain([velocity.length(), spin.length()]).all(|rate| rate <= MAX_RATE) {
                let cause =
                    "a motion's frame rate, velocity or spin is not a number under a million";
                return Err(Error::bad_record(record.id, cause));
            }
            let first = segments.len() as u32;
            for clip in &data.clips {
                let found = animation(AnimationId(clip.animation))?;
                segments.extend(found.map(|found| Segment::new(found, clip)));
            }
            Ok(MotionData {
                segments: first..segments.len() as u32,
                velocity,
                spin,
                bars_modifiers: data.bits & 1 != 0,
                only_from_rest: data.bits & 2 != 0,
            })
        };

        let mut keyed = |list: &[(u32, records::MotionData)]| {
            list.iter()
                .map(|(key, data)| Ok((*key, bake_motion(data)?)))
                .collect::<Result<Vec<_>>>()
        };
        let cycles = SortedMap::new(keyed(&record.cycles)?);
        let modifiers = SortedMap::new(keyed(&record.modifiers)?);
        let groups =
            SortedMap::new(record.links.iter().map(|(from, group)| (*from, group)).collect());
        let mut links = Vec::new();
        for (&from, group) in groups.keys.iter().zip(&groups.values) {
            links.extend(keyed(group)?.into_iter().map(|(to, link)| (link_key(from, to), link)));
        }
        let rests = record.style_defaults.iter().map(|&(stance, rest)| (stance, Motion(rest)));
        Ok(Self {
            id: Some(MotionTableId(record.id)),
            default_stance: record.default_style,
            rests: SortedMap::new(rests.collect()),
            cycles,
            modifiers,
            links: SortedMap::new(links),
            segments: segments.into(),
        })
    }

    /// A table with no id and no motions, whose figure loops a setup's default animation.
    pub(crate) fn looping(animation: Arc<Animation>) -> Self {
        let (low_frame, high_frame, frame_rate) = (0, -1, super::rig::DEFAULT_RATE);
        let clip =
            records::ClipRef { animation: animation.id.0, low_frame, high_frame, frame_rate };
        Self { segments: [Segment::new(animation, &clip)].into(), ..Self::default() }
    }

    pub(crate) fn id(&self) -> Option<MotionTableId> {
        self.id
    }

    pub(super) fn default_stance(&self) -> Motion {
        Motion(self.default_stance)
    }

    /// The cycle that a stance rests in.
    pub(super) fn rest(&self, stance: Motion) -> Option<Motion> {
        self.rests.get(stance.0).copied()
    }

    /// The cycle that a stance rests in, if the table can play it.
    pub(crate) fn playable_rest(&self, stance: Motion) -> Option<Motion> {
        self.rest(stance).filter(|&rest| self.cycle(stance, rest).is_some())
    }

    /// Whether `motion` can be the cycle or a modifier in `stance`.
    pub(crate) fn can_hold(&self, stance: Motion, motion: Motion) -> bool {
        motion.is_cycle() && self.cycle_or_default(stance, motion).is_some()
            || motion.is_modifier() && self.modifier(stance, motion).is_some()
    }

    /// Whether `motion` is a cycle that can start only from the stance's rest.
    pub(crate) fn needs_rest(&self, stance: Motion, motion: Motion) -> bool {
        motion.is_cycle()
            && self.cycle_or_default(stance, motion).is_some_and(|cycle| cycle.only_from_rest)
    }

    /// A stance's own cycle.
    pub(super) fn cycle(&self, stance: Motion, motion: Motion) -> Option<&MotionData> {
        self.cycles.get(key(stance, motion))
    }

    /// A stance's own cycle, or else the default stance's.
    pub(super) fn cycle_or_default(&self, stance: Motion, motion: Motion) -> Option<&MotionData> {
        self.cycle(stance, motion).or_else(|| self.cycle(self.default_stance(), motion))
    }

    /// A stance's own modifier, or else the one for every stance.
    pub(super) fn modifier(&self, stance: Motion, motion: Motion) -> Option<&MotionData> {
        let of = |stance| self.modifiers.get(key(stance, motion));
        of(stance).or_else(|| of(ANY))
    }

    /// The link from one motion to another, each at its speed. If either plays in reverse it is the
    /// link the other way.
    pub(super) fn link(
        &self,
        stance: Motion,
        (from, from_speed): (Motion, f32),
        (to, to_speed): (Motion, f32),
    ) -> Option<&MotionData> {
        let between = |from, to: Motion| self.links.get(link_key(key(stance, from), to.0));
        if from_speed < 0.0 || to_speed < 0.0 {
            between(to, from).or_else(|| between(from, self.rest(stance)?))
        } else {
            between(from, to).or_else(|| between(ANY, to))
        }
    }
}

/// In a key, stands for every stance or for every motion.
const ANY: Motion = Motion(0);

fn key(stance: Motion, motion: Motion) -> u32 {
    records::MotionTable::key(stance.0, motion.0)
}

fn link_key(from: u32, to: u32) -> u64 {
    u64::from(from) << 32 | u64::from(to)
}

/// An immutable map with binary search.
#[derive(Debug)]
struct SortedMap<K, V> {
    keys: Vec<K>,
    values: Vec<V>,
}

impl<K, V> Default for SortedMap<K, V> {
    fn default() -> Self {
        Self { keys: Vec::new(), values: Vec::new() }
    }
}

impl<K: Copy + Ord, V> SortedMap<K, V> {
    /// Of two entries with one key, the later counts.
    fn new(mut entries: Vec<(K, V)>) -> Self {
        entries.reverse();
        entries.sort_by_key(|entry| entry.0);
        entries.dedup_by_key(|entry| entry.0);
        let (keys, values) = entries.into_iter().unzip();
        Self { keys, values }
    }

    fn get(&self, key: K) -> Option<&V> {
        self.values.get(self.keys.binary_search(&key).ok()?)
    }
}
