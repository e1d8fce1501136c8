//! A setup's motions, each played once through the sequencer and kept key by key.

use std::collections::BTreeSet;

use acmotion::{Clip, Frame, Hook, HookKind, Motion, MotionTableId, Sequencer, SetupId, Vec3};
use acmotion_dat::FileKind;
use acmotion_dat::records::{Animation, ClipRef, MotionData, MotionTable, Setup};

use crate::Library;

/// A motion with more keys than this is cut short. It is over five minutes at the usual rate.
const MAX_KEYS: usize = 10_000;

/// Each step goes this share of a frame past a key frame, so that no rounding leaves it short.
const OVERSHOOT: f64 = 1e-3;

/// A cycle that holds one pose is given a second, in steps short enough for any turn that it has.
const HELD_STEPS: usize = 8;

/// One motion of one setup: a lap of a cycle, an action, or the way from one cycle or stance to
/// another.
#[derive(Clone, Debug)]
pub struct Track {
    name: String,
    stance: Motion,
    /// The cycle that it starts in.
    from: Motion,
    /// `None` for a lap of that cycle.
    to: Option<Target>,
    at_rest: Sequencer,
}

#[derive(Clone, Copy, Debug)]
enum Target {
    Action(Motion),
    Cycle(Motion),
    /// With the cycle that it rests in.
    Stance(Motion, Motion),
}

/// A [`Track`], played at speed 1.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Keys {
    /// One for each key frame, and one for where it ends. The first is at 0 s.
    pub keys: Vec<Key>,
    /// The clips that it plays, in order.
    pub clips: Vec<Clip>,
    /// Each hook, with the seconds at which it fires.
    pub hooks: Vec<(f32, Hook)>,
}

/// A figure at one moment.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Key {
    /// Since the start.
    pub seconds: f32,
    /// Where root motion has taken the figure since the start.
    pub root: Frame,
    /// Each part, in the figure's axes.
    pub parts: Vec<Frame>,
}

impl Track {
    /// Such as `NonCombat_RunForward` for a cycle, `NonCombat_Wave` for an action from rest, and
    /// `NonCombat_Ready_to_RunForward` for any other link. A default animation is `Default`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The stance that it starts in.
    pub fn stance(&self) -> Motion {
        self.stance
    }

    /// The cycle that it starts in.
    pub fn start(&self) -> Motion {
        self.from
    }

    /// The cycle, action or stance that it is or leads to.
    pub fn motion(&self) -> Motion {
        match self.to {
            Some(Target::Action(to) | Target::Cycle(to) | Target::Stance(to, _)) => to,
            None => self.from,
        }
    }

    /// Whether it is a lap of a cycle, and so ends in the pose that it starts in.
    pub fn loops(&self) -> bool {
        self.to.is_none()
    }

    /// Whether `text` is its name or that of its [motion](Self::motion), in any letter case.
    pub fn answers_to(&self, text: &str) -> bool {
        self.name.eq_ignore_ascii_case(text.trim())
            || text.parse::<Motion>().is_ok_and(|motion| motion == self.motion())
    }

    /// Plays it. `None` if the game cannot: the table has no way to it, or none of its animations.
    pub fn keys(&self) -> Option<Keys> {
        let mut sequencer = self.at_rest.clone();
        sequencer.set_cycle(self.stance, self.from, 1.0).ok().filter(|&found| found)?;
        for _ in 0..MAX_KEYS {
            let Some(seconds) = to_next_key(&sequencer).filter(|_| is_linking(&sequencer)) else {
                break;
            };
            sequencer.advance(seconds).ok()?;
        }
        let is_found = match self.to {
            Some(Target::Action(action)) => sequencer.play_action(action, 1.0),
            Some(Target::Cycle(cycle)) => sequencer.set_cycle(self.stance, cycle, 1.0),
            Some(Target::Stance(stance, rest)) => sequencer.set_cycle(stance, rest, 1.0),
            None => Ok(true),
        };
        is_found.ok().filter(|&found| found)?;

        let parts = sequencer.advance(0.0).ok()?.to_vec();
        let mut key = Key { seconds: 0.0, root: Frame::IDENTITY, parts };
        let count = if self.loops() { 1 } else { sequencer.clips().len().saturating_sub(1) };
        let clips = sequencer.clips().take(count).collect();
        let mut played = Keys { keys: vec![key.clone()], clips, hooks: Vec::new() };
        let lap = sequencer.clips().next().filter(|clip| clip.rate != 0.0);
        let lap = lap.map_or(HELD_STEPS, |clip| (clip.high - clip.low + 1) as usize);
        for step in 0..MAX_KEYS {
            let seconds = match (self.loops(), to_next_key(&sequencer)) {
                (true, next) if step < lap => next.unwrap_or(1.0 / HELD_STEPS as f32),
                (false, Some(next)) if is_linking(&sequencer) => next,
                _ => break,
            };
            key.parts = sequencer.advance(seconds).ok()?.to_vec();
            key.seconds = (key.seconds + seconds).max(key.seconds.next_up());
            key.root = key.root.compose(&sequencer.root_motion());
            let hooks = sequencer.hooks().iter().filter(|it| it.kind != HookKind::AnimationDone);
            played.hooks.extend(hooks.map(|&hook| (key.seconds, hook)));
            played.keys.push(key.clone());
        }
        (played.keys.len() > 1).then_some(played)
    }
}

/// Whether one-shot clips are left to play before the loop.
fn is_linking(sequencer: &Sequencer) -> bool {
    sequencer.clips().len() > 1
}

/// `None` while it holds a pose.
fn to_next_key(sequencer: &Sequencer) -> Option<f32> {
    let (rate, (_, cursor)) = (sequencer.clips().next()?.rate, sequencer.playing()?);
    let frames = if rate > 0.0 { 1.0 - cursor.fract() } else { cursor.fract() };
    Some(((frames + OVERSHOOT) / f64::from(rate.abs())) as f32).filter(|&seconds| seconds < 1e6)
}

impl Keys {
    /// How long it lasts.
    pub fn seconds(&self) -> f32 {
        self.keys.last().map_or(0.0, |last| last.seconds)
    }

    /// The mean of its root motion, in m/s and in the axes that the figure starts with.
    pub fn velocity(&self) -> Vec3 {
        self.keys.last().map_or(Vec3::ZERO, |last| last.root.origin / last.seconds)
    }

    /// The figure at any moment, blended between keys as a glTF player blends them.
    pub fn at(&self, seconds: f32) -> Option<Key> {
        let next = self.keys.partition_point(|key| key.seconds <= seconds);
        let from = self.keys.get(next.saturating_sub(1))?;
        let Some(to) = self.keys.get(next).filter(|_| next > 0) else { return Some(from.clone()) };
        let share = (seconds - from.seconds) / (to.seconds - from.seconds);
        let blend = |(a, b): (&Frame, &Frame)| {
            Frame::new(
                a.origin + (b.origin - a.origin) * share,
                a.rotation.slerp(b.rotation, share),
            )
        };
        let parts = from.parts.iter().zip(&to.parts).map(blend).collect();
        Some(Key { seconds, root: blend((&from.root, &to.root)), parts })
    }
}

impl Library {
    /// A setup's default animation if it has one, and every motion of `table`, or else of the
    /// setup's own table. The default stance comes first, and in each stance its rest, then other
    /// cycles, then actions, then other links. What cannot be read is left out, with a warning.
    pub fn tracks(&mut self, setup: SetupId, table: Option<MotionTableId>) -> Vec<Track> {
        let Ok(record) = self.read::<Setup>(setup.0) else {
            if let Some(MotionTableId(id)) = table {
                self.warn("motion table", id, "is left out", &format!("{setup} is no setup"));
            }
            return Vec::new();
        };
        let mut tracks = Vec::new();
        if record.default_animation != 0 {
            match self.default_track(&record) {
                Ok(track) => tracks.push(track),
                Err(cause) => {
                    self.warn("animation", record.default_animation, "is left out", &cause)
                }
            }
        }
        let own = (record.default_motion_table != 0).then_some(record.default_motion_table);
        if let Some(id) = table.or(own.map(MotionTableId)) {
            match self.table_tracks(setup, id) {
                Ok(more) => tracks.extend(more),
                Err(cause) => self.warn("motion table", id.0, "is left out", &cause),
            }
        }
        tracks
    }

    /// The default animation, as the one cycle of a table of its own.
    fn default_track(&self, setup: &Setup) -> Result<Track, String> {
        let animation: Animation = self.read(setup.default_animation)?;
        let (stance, from) = (Motion::NON_COMBAT, Motion::READY);
        let clip =
            ClipRef { animation: animation.id, low_frame: 0, high_frame: -1, frame_rate: 30.0 };
        let cycle = MotionData { clips: vec![clip], ..MotionData::default() };
        let table = MotionTable {
            default_style: stance.0,
            style_defaults: vec![(stance.0, from.0)],
            cycles: vec![(MotionTable::key(stance.0, from.0), cycle)],
            ..MotionTable::default()
        };
        let at_rest = Sequencer::new(setup, &table, &[animation][..]).map_err(|e| e.to_string())?;
        Ok(Track { name: "Default".into(), stance, from, to: None, at_rest })
    }

    fn table_tracks(&mut self, setup: SetupId, id: MotionTableId) -> Result<Vec<Track>, String> {
        let table: MotionTable = self.read(id.0)?;
        let at_rest = Sequencer::from_assets(&self.assets, setup, id).map_err(|e| e.to_string())?;
        Ok(self.tracks_of(&table, &at_rest))
    }

    /// As [`Self::tracks`], for a table with no figure: the keys have root motion, and no parts.
    pub fn tracks_of_table(&mut self, table: &MotionTable) -> acmotion::Result<Vec<Track>> {
        let at_rest = Sequencer::new(&Setup::default(), table, self.assets.source())?;
        Ok(self.tracks_of(table, &at_rest))
    }

    fn tracks_of(&mut self, table: &MotionTable, at_rest: &Sequencer) -> Vec<Track> {
        self.warn_of_missing_animations(table);
        let rest_of = |stance: Motion| {
            let found = table.style_defaults.iter().rfind(|(other, _)| *other == stance.0);
            found.map(|&(_, rest)| Motion(rest))
        };
        // A key holds the low halves of a stance and a cycle. A cycle of 0 stands for any.
        let split = |key: u32| {
            let is_it = |(stance, _): &&(u32, u32)| stance & 0xFFFF == key >> 16;
            let &(stance, rest) = table.style_defaults.iter().rfind(is_it)?;
            let cycle = match key as u16 {
                0 => Motion(rest),
                index => Motion::from_index(index).unwrap_or(Motion(0x4000_0000 | key & 0xFFFF)),
            };
            Some((Motion(stance), cycle))
        };
        let cycles = table.cycles.iter().filter_map(|(key, _)| Some((split(*key)?, None)));
        let links = table.links.iter().flat_map(|(key, links)| {
            links.iter().filter(|(_, link)| !link.clips.is_empty()).filter_map(|&(to, _)| {
                let to = match Motion(to) {
                    to if to.is_stance() => Target::Stance(to, rest_of(to)?),
                    to if to.is_action() => Target::Action(to),
                    to => Target::Cycle(to),
                };
                Some((split(*key)?, Some(to)))
            })
        });
        let ranked = cycles.chain(links).map(|((stance, from), to)| {
            let (rank, name) = match to {
                None => (0, format!("{stance}_{from}")),
                Some(Target::Action(to)) if rest_of(stance) == Some(from) => {
                    (1, format!("{stance}_{to}"))
                }
                Some(Target::Action(to) | Target::Cycle(to) | Target::Stance(to, _)) => {
                    (2, format!("{stance}_{from}_to_{to}"))
                }
            };
            let order = (
                stance.0 != table.default_style,
                stance,
                rank,
                rest_of(stance) != Some(from),
                from,
            );
            (order, Track { name, stance, from, to, at_rest: at_rest.clone() })
        });
        let mut ranked: Vec<_> = ranked.collect();
        ranked.sort_by(|a, b| (a.0, &a.1.name).cmp(&(b.0, &b.1.name)));
        ranked.dedup_by(|a, b| a.1.name == b.1.name);
        ranked.into_iter().map(|(_, track)| track).collect()
    }

    /// The sequencer passes over these, as the game does.
    fn warn_of_missing_animations(&mut self, table: &MotionTable) {
        let links = table.links.iter().flat_map(|(_, links)| links);
        let clips = table.cycles.iter().chain(links).flat_map(|(_, motion)| &motion.clips);
        for id in clips.map(|clip| clip.animation).collect::<BTreeSet<_>>() {
            if matches!(self.assets.source().contains(FileKind::Portal, id), Ok(false)) {
                self.warn("animation", id, "is left out", "the files do not have it");
            }
        }
    }
}
