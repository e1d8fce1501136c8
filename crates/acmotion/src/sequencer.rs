//! Animation with no world.

use std::sync::Arc;

use acmotion_dat::{Source, records};
use rustc_hash::FxHashMap;

use crate::anim::{Animation, Clip, Hook, MotionTable, rest_pose};
use crate::error::within;
use crate::motion::{BodyFlags, MAX_SPEED, MotionInterpreter, checked_speed};
use crate::{
    AnimationId, Assets, Error, Frame, Hold, Motion, MotionState, MotionTableId, Result, SetupId,
    Skills, Vec3,
};

/// Gives a [`Sequencer`] its animations. A slice of records is one, and so is a `&dyn` [`Source`].
pub trait Animations {
    /// The animation with this id, or `None` if there is none. Its clips are then left out.
    fn animation(&self, id: AnimationId) -> Result<Option<records::Animation>>;
}

impl Animations for [records::Animation] {
    fn animation(&self, id: AnimationId) -> Result<Option<records::Animation>> {
        Ok(self.iter().find(|animation| animation.id == id.0).cloned())
    }
}

impl Animations for dyn Source + '_ {
    fn animation(&self, id: AnimationId) -> Result<Option<records::Animation>> {
        Ok(self.get(id.0)?)
    }
}

/// Animates one figure, with no world: motions in, and poses, hooks and root motion out.
///
/// It plays what a body in a world would, through the same code. A clone shares the baked clips,
/// so it is the cheap way to make another figure of the same kind.
///
/// ```
/// use acmotion::{Motion, Sequencer};
/// # use acmotion_dat::records::*;
/// # let frame = KeyFrame { parts: vec![Frame::IDENTITY], hooks: vec![] };
/// # let animations = [Animation { id: 3, frames: vec![frame; 4], ..Default::default() }];
/// # let clip = ClipRef { animation: 3, low_frame: 0, high_frame: -1, frame_rate: 10.0 };
/// # let cycle = |motion: Motion| (
/// #     MotionTable::key(Motion::NON_COMBAT.0, motion.0),
/// #     MotionData { clips: vec![clip], ..Default::default() },
/// # );
/// # let table = MotionTable {
/// #     default_style: Motion::NON_COMBAT.0,
/// #     style_defaults: vec![(Motion::NON_COMBAT.0, Motion::READY.0)],
/// #     cycles: vec![cycle(Motion::READY), cycle(Motion::RUN_FORWARD)],
/// #     ..Default::default()
/// # };
/// # let setup = Setup { parts: vec![1], ..Default::default() };
///
/// let mut figure = Sequencer::new(&setup, &table, &animations[..])?;
/// figure.set_cycle(Motion::NON_COMBAT, Motion::RUN_FORWARD, 1.0)?;
/// let parts = figure.advance(0.15)?;
/// assert_eq!(parts.len(), setup.parts.len());
///
/// // A change of speed keeps the stride.
/// let before = figure.playing();
/// figure.set_cycle(Motion::NON_COMBAT, Motion::RUN_FORWARD, 2.0)?;
/// assert_eq!(figure.playing(), before);
/// # Ok::<(), acmotion::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Sequencer {
    interpreter: MotionInterpreter,
    rest: Arc<[Frame]>,
    pose: Box<[Frame]>,
    hooks: Vec<Hook>,
    root_motion: Frame,
}

impl Sequencer {
    /// A figure at rest in its table's default stance. Every animation that the table names is read
    /// now; one that is missing is left out, and one that is bad is an error.
    pub fn new(
        setup: &records::Setup,
        table: &records::MotionTable,
        animations: &(impl Animations + ?Sized),
    ) -> Result<Self> {
        let mut baked = FxHashMap::<_, Option<Arc<Animation>>>::default();
        let table = MotionTable::bake(table, |id| {
            if let Some(known) = baked.get(&id) {
                return Ok(known.clone());
            }
            let record = animations.animation(id)?;
            let animation = record.map_or(Ok(None), |record| Animation::bake(id, &record))?;
            Ok(baked.entry(id).or_insert(animation.map(Arc::new)).clone())
        })?;
        Ok(Self::from_baked(rest_pose(setup)?, Arc::new(table)))
    }

    /// A figure from the game's files, at rest in its table's default stance. It shares its clips
    /// with every other figure and body of these assets. An animation that is bad is left out, and
    /// listed in [`Assets::faults`].
    pub fn from_assets(assets: &Assets, setup: SetupId, table: MotionTableId) -> Result<Self> {
        let setup = assets.required("setup", setup.0)?;
        Ok(Self::from_baked(rest_pose(&setup)?, assets.motion_table(table)?))
    }

    fn from_baked(rest: Arc<[Frame]>, table: Arc<MotionTable>) -> Self {
        let body_flags = BodyFlags { is_creature: false, has_gravity: false };
        let mut sequencer = Self {
            interpreter: MotionInterpreter::new(table, body_flags, Skills::default()),
            pose: rest[..].into(),
            rest,
            hooks: Vec::new(),
            root_motion: Frame::IDENTITY,
        };
        sequencer.interpreter.drop_links();
        sequencer.blend();
        sequencer
    }

    /// Goes back to how it was made.
    pub fn reset(&mut self) {
        *self = Self::from_baked(self.rest.clone(), self.interpreter.animator().table().clone());
    }

    /// Makes `motion` the one cycle, by way of the table's links. Returns whether the table has it
    /// in `stance`; if not, nothing changes.
    ///
    /// If only the speed changes, and not its sign, the cycle goes on from where it is. A speed of
    /// 0 means 1. Left and backwards play right and forwards in reverse, backwards at 0.65 times
    /// the speed. To turn or sidestep while running, use [`Self::apply_state`].
    pub fn set_cycle(&mut self, stance: Motion, motion: Motion, speed: f32) -> Result<bool> {
        let speed = if checked_speed("speed", speed)? == 0.0 { 1.0 } else { speed };
        let (motion, speed) = motion.mirrored(speed);
        let table = self.interpreter.animator().table();
        let Some(rest) = table.playable_rest(stance) else { return Ok(false) };
        let (is_found, needs_rest) =
            (table.can_hold(stance, motion), table.needs_rest(stance, motion));
        if is_found {
            // A turn or sidestep does not give way by itself.
            for other in [Motion::SIDE_STEP_RIGHT, Motion::TURN_RIGHT] {
                if other != motion {
                    self.interpreter.stop(other, Hold::Default);
                }
            }
            if needs_rest && motion != self.cycle() {
                self.interpreter.stop_all();
            }
            let state = MotionState::default().with_stance(stance).with_forward(rest, 1.0);
            self.play_state(&match motion {
                Motion::TURN_RIGHT => state.with_turn(speed),
                Motion::SIDE_STEP_RIGHT => state.with_sidestep(speed),
                _ => state.with_forward(motion, speed),
            });
        }
        Ok(is_found)
    }

    /// Plays what a server says: the stance, every channel, and the actions that are new.
    /// Whatever the table lacks is passed over.
    pub fn apply_state(&mut self, state: &MotionState) -> Result<()> {
        state.validate()?;
        self.play_state(state);
        Ok(())
    }

    fn play_state(&mut self, state: &MotionState) {
        self.interpreter.apply_state(state);
        self.interpreter.check_completed();
    }

    /// Queues an action, after which the cycle starts again. Returns whether the table has it from
    /// the present stance and cycle.
    pub fn play_action(&mut self, action: Motion, speed: f32) -> Result<bool> {
        checked_speed("speed", speed)?;
        let taken = action.is_action() && self.interpreter.start(action, Hold::Default, speed);
        self.interpreter.check_completed();
        Ok(taken)
    }

    /// Multiplies the cycle's speed: the loop's frame rate, and its share of the velocity and spin.
    /// The cursor stays where it is. `factor` must be above 0, and leave a speed of at most a
    /// million.
    pub fn multiply_cyclic_framerate(&mut self, factor: f32) -> Result<()> {
        if !(factor > 0.0 && factor <= MAX_SPEED) {
            let cause = format!("must be above 0 and at most a million, not {factor:?}");
            return Err(Error::invalid("factor", cause));
        }
        checked_speed("the multiplied speed", self.speed() * factor)?;
        self.interpreter.animator_mut().scale_cycle(factor);
        Ok(())
    }

    /// Plays `dt` seconds, up to a million, and returns [`Self::pose`].
    pub fn advance(&mut self, dt: f32) -> Result<&[Frame]> {
        within("dt", dt, 0.0..=1e6)?;
        self.hooks.clear();
        let moved = self.interpreter.advance(dt, |hook| self.hooks.push(*hook)).unwrap_or_default();
        self.root_motion = Frame::new(moved.origin, moved.rotation.normalize());
        self.interpreter.check_completed();
        self.blend();
        Ok(&self.pose)
    }

    fn blend(&mut self) {
        self.interpreter.animator().pose(&self.rest, 1.0, &mut self.pose);
    }

    /// Each of the setup's parts as of the last advance, blended between key frames for drawing.
    /// They are in the figure's axes (x right, y ahead, z up), in metres.
    pub fn pose(&self) -> &[Frame] {
        &self.pose
    }

    /// Each part in the key frame under the cursor, unblended, as retail shows it.
    pub fn key_pose(&self) -> impl ExactSizeIterator<Item = Frame> {
        let animator = self.interpreter.animator();
        self.rest.iter().enumerate().map(|(part, &rest)| animator.key_part(part).unwrap_or(rest))
    }

    /// The hooks that the last advance fired, in order.
    pub fn hooks(&self) -> &[Hook] {
        &self.hooks
    }

    /// How the last advance moved and turned the figure, in the axes that it had before, with the
    /// velocity and spin. It comes in whole frames. [`Frame::compose`] adds it to a place.
    pub fn root_motion(&self) -> Frame {
        self.root_motion
    }

    /// The stance.
    pub fn stance(&self) -> Motion {
        self.interpreter.animator().stance()
    }

    /// The cycle that is playing, or that will once the one-shot clips have.
    pub fn cycle(&self) -> Motion {
        self.interpreter.animator().cycle().0
    }

    /// The cycle's speed, which is negative in reverse.
    pub fn speed(&self) -> f32 {
        self.interpreter.animator().cycle().1
    }

    /// The velocity that the table gives the cycle and modifiers, in m/s in the figure's axes. It
    /// leaves out what the clips' own frames cover, so it is zero for many a walk.
    pub fn velocity(&self) -> Vec3 {
        self.interpreter.animator().drift().0
    }

    /// The spin that the table gives them, in radians a second about the figure's axes.
    pub fn spin(&self) -> Vec3 {
        self.interpreter.animator().drift().1
    }

    /// The animation that is playing and the cursor in it, in frames.
    pub fn playing(&self) -> Option<(AnimationId, f64)> {
        self.interpreter.animator().playing()
    }

    /// The queue: the clip that is playing, any other one-shot clips, and last the loop.
    pub fn clips(&self) -> impl ExactSizeIterator<Item = Clip> {
        self.interpreter.animator().clips()
    }

    /// Whether an action, or a change of stance or cycle, has clips left to play.
    pub fn is_busy(&self) -> bool {
        self.interpreter.is_busy()
    }

    /// The seconds that `motion` takes at speed 1, when given in `stance` while `from` is the cycle:
    /// an action with its way there and back, or the links into a cycle or a stance. `None` if the
    /// table lacks any of the three. [`Assets::time_motion`] takes a speed, and gives the hooks too.
    pub fn motion_length(&self, stance: Motion, from: Motion, motion: Motion) -> Option<f32> {
        self.interpreter.animator().table().time_motion((stance, from), (motion, 1.0), |_, _| {})
    }

    /// The seconds that one lap of a cycle's loop takes at speed 1: infinite for one that holds a
    /// pose. `None` if the table lacks the stance or the cycle.
    pub fn cycle_length(&self, stance: Motion, cycle: Motion) -> Option<f32> {
        self.interpreter.animator().table().cycle_length(stance, cycle)
    }
}
