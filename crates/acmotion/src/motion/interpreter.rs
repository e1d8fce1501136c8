//! The interpreter: from keys and server states to what the table plays.

use std::sync::Arc;

use super::client_input::{ClientInput, Released};
use super::jump::{Jump, bans_jump};
use super::keys::{Channel, Channels, Keys};
use super::{Action, Hold, Inputs, KeyState, Motion, MotionState, Skills};
use crate::anim::{Animator, Command, Hook, MotionTable};
use crate::saving::{Reader, Writer};
use crate::{Frame, Vec3, saved_enums};

/// The speeds in m/s that a motion stands for at speed 1, whatever its clips cover.
const WALK_SPEED: f32 = 3.12;
const RUN_SPEED: f32 = 4.0;
const SIDESTEP_SPEED: f32 = 1.25;

/// Keys queue no more actions than this.
const MAX_ACTIONS: usize = 6;

/// What a body is, as far as its motions care.
#[derive(Clone, Copy, Debug)]
pub(crate) struct BodyFlags {
    /// A creature's keys are mapped, and it has skills. Anything else plays what it is told.
    pub is_creature: bool,
    /// A creature with gravity falls, and cannot walk or act until it lands.
    pub has_gravity: bool,
}

/// Where the channels come from when they are applied again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Driver {
    Keys,
    /// A server state or steering, whose channels stay as they were given.
    Server,
}

/// Whether a command bans jumps while it is pending, beyond what its motion does.
#[derive(Clone, Copy, PartialEq, Eq)]
enum JumpBan {
    ByMotion,
    Always,
}

/// One body's interpreter, with its table and clips. Speeds, times and skills must have been
/// validated. See the module's page for the order of calls.
#[derive(Clone, Debug)]
#[repr(C)] // For `Animator::prefetch`.
pub(crate) struct MotionInterpreter {
    animator: Animator,
    channels: Channels,
    keys: Keys,
    driver: Driver,
    run_key: bool,
    /// Whether the body was ever driven by keys, which makes it the local player.
    is_local: bool,
    body_flags: BodyFlags,
    on_walkable: bool,
    skills: Skills,
    jump: Jump,
    /// The stamp of the last action that a server sent.
    stamp: Option<u16>,
    /// Only a client's own player has this.
    client: Option<Box<ClientInput>>,
}

impl MotionInterpreter {
    /// A body that has not been placed yet, and so is off the ground.
    pub fn new(table: Arc<MotionTable>, body_flags: BodyFlags, skills: Skills) -> Self {
        let mut interpreter = Self {
            animator: Animator::new(table),
            channels: Channels::STILL,
            keys: Keys::NONE,
            driver: Driver::Server,
            run_key: false,
            is_local: false,
            body_flags,
            on_walkable: false,
            skills,
            jump: Jump::default(),
            stamp: None,
            client: None,
        };
        interpreter.take_off();
        interpreter
    }

    /// Starts afresh with another table: at rest or falling, and with no key down.
    pub fn set_table(&mut self, table: Arc<MotionTable>) {
        let Self { run_key, is_local, on_walkable, stamp, .. } = *self;
        let fresh = Self::new(table, self.body_flags, self.skills);
        *self = Self { run_key, is_local, stamp, client: self.client.take(), ..fresh };
        if on_walkable {
            self.land();
        }
        self.drop_links();
    }

    #[inline]
    pub fn has_table(&self) -> bool {
        self.animator.table().id().is_some()
    }

    /// The clips and poses.
    #[inline]
    pub fn animator(&self) -> &Animator {
        &self.animator
    }

    #[inline]
    pub fn animator_mut(&mut self) -> &mut Animator {
        &mut self.animator
    }

    pub fn is_local(&self) -> bool {
        self.is_local
    }

    pub fn set_client_player(&mut self, on: bool) {
        self.client = on.then(|| self.client.take().unwrap_or_default());
    }

    /// The record of a client's own player.
    #[inline]
    pub fn inputs_mut(&mut self) -> Option<&mut Inputs> {
        Some(&mut self.client.as_mut()?.inputs)
    }

    pub fn skills(&self) -> Skills {
        self.skills
    }

    /// The interpreted state, with the actions that have not finished.
    pub fn state(&self) -> MotionState {
        let Channels { stance, forward, sidestep, turn } = self.channels;
        MotionState {
            stance,
            forward: forward.motion,
            forward_speed: forward.speed,
            sidestep: sidestep.map(|channel| channel.motion),
            sidestep_speed: sidestep.map_or(1.0, |channel| channel.speed),
            turn: turn.map(|channel| channel.motion),
            turn_speed: turn.map_or(1.0, |channel| channel.speed),
            actions: self
                .actions()
                .map(|action| Action::new(action.motion, action.speed))
                .collect(),
        }
    }

    pub fn keys(&self) -> KeyState {
        self.keys.state(self.run_key)
    }

    pub fn actions(&self) -> impl Iterator<Item = &Command> {
        self.animator.pending().filter(|command| command.motion.is_action())
    }

    /// Plays `dt` seconds and fires the hooks that it passes. Returns the root motion, unscaled and
    /// in body axes, if there was any; its rotation has length 1 but for rounding.
    #[inline]
    pub fn advance(&mut self, dt: f32, fire: impl FnMut(&Hook)) -> Option<Frame> {
        self.animator.advance(dt, fire)
    }

    /// Completes the pending commands that have no clips.
    #[inline]
    pub fn check_completed(&mut self) {
        self.animator.check_completed();
    }

    /// Drops the one-shot clips and completes every pending command.
    pub fn drop_links(&mut self) {
        self.animator.drop_links();
    }

    /// Whether a command is pending.
    #[inline]
    pub fn is_busy(&self) -> bool {
        self.animator.pending().len() > 0
    }

    /// A key goes down. Returns whether it was taken.
    pub fn press(&mut self, motion: Motion, hold: Hold, speed: f32) -> bool {
        (self.driver, self.is_local) = (Driver::Keys, true);
        let needs_non_combat = motion.is_emote()
            || matches!(motion, Motion::CROUCH | Motion::SITTING | Motion::SLEEPING);
        let refused = needs_non_combat && self.channels.stance != Motion::NON_COMBAT
            || motion.is_action() && self.actions().count() >= MAX_ACTIONS;
        let taken = !refused && self.start(motion, hold, speed);
        if taken {
            if let Some(client) = &mut self.client {
                client.press(motion, &self.keys.state(self.run_key));
            }
            self.keys.press(Channel::new(motion, speed), hold);
        }
        self.check_completed();
        taken
    }

    /// A key comes up. Returns whether that stopped anything.
    pub fn release(&mut self, motion: Motion) -> bool {
        (self.driver, self.is_local) = (Driver::Keys, true);
        if let Some(client) = &mut self.client {
            match client.release(motion, &self.keys.state(self.run_key)) {
                Released::Stop => {}
                Released::Covered => return true,
                Released::Uncovers(key) => {
                    self.press(key.motion, key.hold, key.speed);
                    return self.release(motion);
                }
            }
        }
        let taken = self.stop(motion, self.keys.hold(motion));
        if taken {
            self.keys.release(motion);
        }
        self.check_completed();
        taken
    }

    /// Lets go of every key and goes to rest. The stance stays.
    pub fn stop_all(&mut self) {
        let banned = bans_jump(self.channels.forward.motion);
        self.keys.down.stop_all();
        self.channels.stop_all();
        self.animator.stop_all(banned);
        self.check_completed();
    }

    /// Replaces every key at once, as a server does with what a client sends.
    pub fn apply_keys(&mut self, keys: &KeyState) {
        (self.driver, self.keys, self.run_key) =
            (Driver::Keys, Keys::from_state(keys), keys.run_key);
        self.client.iter_mut().for_each(|client| client.forget_keys());
        self.map_keys();
        self.apply(JumpBan::ByMotion);
    }

    pub fn set_gravity(&mut self, on: bool) {
        let was_falling = self.is_falling();
        self.body_flags.has_gravity = on;
        if self.is_falling() != was_falling {
            self.reapply();
        }
    }

    pub fn set_run_key(&mut self, down: bool) {
        if self.run_key != down {
            self.run_key = down;
            self.reapply();
        }
    }

    pub fn set_skills(&mut self, skills: Skills) {
        self.skills = skills;
        self.reapply();
    }

    /// A server's state replaces every channel, and its new actions play.
    pub fn apply_state(&mut self, state: &MotionState) {
        let ban = if bans_jump(self.channels.forward.motion) {
            JumpBan::Always
        } else {
            JumpBan::ByMotion
        };
        let speed = if state.forward_speed == 0.0 { 1.0 } else { state.forward_speed };
        self.driver = Driver::Server;
        self.keys.down.stance = state.stance;
        self.channels = Channels {
            stance: state.stance,
            forward: Channel::new(state.forward, speed),
            sidestep: state.sidestep.map(|motion| Channel::new(motion, state.sidestep_speed)),
            turn: state.turn.map(|motion| Channel::new(motion, state.turn_speed)),
        };
        self.apply(ban);
        for action in &state.actions {
            if self.is_new_action(action) {
                self.start_interpreted(Channel::new(action.motion, action.speed));
            }
        }
    }

    /// Whether an action of the server's has yet to be played. Notes its stamp.
    fn is_new_action(&mut self, action: &Action) -> bool {
        if let Some(stamp) = action.stamp {
            let is_newer = |last: u16| (1..0x4000).contains(&(stamp.wrapping_sub(last) & 0x7FFF));
            if !self.stamp.is_none_or(is_newer) {
                return false;
            }
            self.stamp = Some(stamp);
        }
        !(action.autonomous && self.is_local)
    }

    /// Steering takes over from the keys.
    pub fn yield_to_steering(&mut self) {
        self.driver = Driver::Server;
    }

    /// Starts a motion as its key would, but with no key down. Returns whether it was taken.
    pub fn start(&mut self, motion: Motion, hold: Hold, speed: f32) -> bool {
        self.start_interpreted(self.interpret(Channel::new(motion, speed), hold))
    }

    /// Undoes [`Self::start`].
    pub fn stop(&mut self, motion: Motion, hold: Hold) -> bool {
        let motion = self.interpret(Channel::new(motion, 1.0), hold).motion;
        let taken = self.send_stop(motion);
        if taken {
            self.channels.stop(motion);
        }
        taken
    }

    fn start_interpreted(&mut self, channel: Channel) -> bool {
        let taken = self.send(channel, JumpBan::ByMotion);
        if taken {
            self.channels.start(channel);
            if let Some(client) = self.client.as_mut().filter(|_| channel.motion.is_action()) {
                client.record_action(Action::new(channel.motion, channel.speed));
            }
        }
        taken
    }

    fn interpret(&self, key: Channel, hold: Hold) -> Channel {
        if !self.body_flags.is_creature {
            return key;
        }
        let runs = hold == Hold::Run || hold == Hold::Default && self.run_key;
        key.interpreted(runs.then(|| self.skills.run_rate()))
    }

    /// Sends the table a motion if the body can play it now. Returns whether it counts as taken, as
    /// one that is only remembered does.
    fn send(&mut self, Channel { motion, speed }: Channel, ban: JumpBan) -> bool {
        if !self.can_play(motion) {
            return !motion.is_action();
        }
        if motion == Motion::DEAD {
            self.drop_links();
        }
        let bans_jump = ban == JumpBan::Always
            || bans_jump(motion)
            || !motion.is_action() && bans_jump(self.channels.forward.motion);
        self.animator.play(Command { motion, speed, bans_jump })
    }

    fn send_stop(&mut self, motion: Motion) -> bool {
        !self.can_play(motion) || self.animator.stop(motion)
    }

    fn can_play(&self, motion: Motion) -> bool {
        match motion {
            Motion::DEAD | Motion::FALLING | Motion::TURN_RIGHT | Motion::TURN_LEFT => true,
            _ if self.is_falling() => false,
            Motion::WALK_FORWARD | Motion::RUN_FORWARD | Motion::SIDE_STEP_RIGHT => {
                !self.jump.is_standing
            }
            _ => true,
        }
    }

    fn can_fall(&self) -> bool {
        self.body_flags.is_creature && self.body_flags.has_gravity
    }

    fn is_falling(&self) -> bool {
        self.can_fall() && !self.on_walkable
    }

    fn reapply(&mut self) {
        if self.driver == Driver::Keys && self.body_flags.is_creature {
            self.map_keys();
        }
        self.apply(JumpBan::ByMotion);
    }

    fn map_keys(&mut self) {
        let map = |key: Channel| self.interpret(key, self.keys.hold(key.motion));
        let Channels { stance, forward, sidestep, turn } = self.keys.down;
        let (sidestep, turn) = (sidestep.map(map), turn.map(map));
        self.channels = Channels { stance, forward: map(forward), sidestep, turn };
    }

    /// Sends the table the stance and every channel.
    fn apply(&mut self, ban: JumpBan) {
        let Channels { stance, forward, sidestep, turn } = self.channels;
        self.send(Channel::new(stance, 1.0), ban);
        if self.is_falling() && !self.can_play(forward.motion) {
            self.send(Channel::new(Motion::FALLING, 1.0), ban);
        } else if self.jump.is_standing {
            self.send(Channel::READY, ban);
        } else {
            self.send(forward, ban);
            self.send_or_stop(sidestep, Motion::SIDE_STEP_RIGHT, ban);
        }
        self.send_or_stop(turn, Motion::TURN_RIGHT, ban);
    }

    fn send_or_stop(&mut self, channel: Option<Channel>, motion: Motion, ban: JumpBan) {
        match channel {
            Some(channel) => self.send(channel, ban),
            None => self.send_stop(motion),
        };
    }

    /// The body has left walkable ground. Returns its new velocity in body axes, unless it keeps
    /// the one that it has.
    pub fn take_off(&mut self) -> Option<Vec3> {
        self.on_walkable = false;
        let extent = self.jump.leave_ground();
        if !(self.can_fall() && self.has_table()) {
            return None;
        }
        let velocity = self.nominal_velocity().with_z(self.skills.jump_speed(extent));
        self.drop_links();
        self.reapply();
        (!velocity.is_near(Vec3::ZERO)).then_some(velocity)
    }

    /// The body has reached walkable ground.
    pub fn land(&mut self) {
        self.on_walkable = true;
        if self.can_fall() {
            self.drop_links();
            self.reapply();
        }
    }

    fn nominal_velocity(&self) -> Vec3 {
        let Channels { forward, sidestep, .. } = self.channels;
        let right = sidestep.filter(|channel| channel.motion == Motion::SIDE_STEP_RIGHT);
        let ahead = match forward.motion {
            Motion::WALK_FORWARD => WALK_SPEED * forward.speed,
            Motion::RUN_FORWARD => RUN_SPEED * forward.speed,
            _ => 0.0,
        };
        let velocity =
            Vec3::new(right.map_or(0.0, |right| SIDESTEP_SPEED * right.speed), ahead, 0.0);
        let (speed, top) = (velocity.length(), self.top_speed());
        if speed > top { velocity * (top / speed) } else { velocity }
    }

    /// How fast the body's skills let it run, in m/s.
    pub fn top_speed(&self) -> f32 {
        let rate = match self.body_flags.is_creature {
            true => self.skills.run_rate(),
            false => self.skills.given_run_rate.unwrap_or(1.0),
        };
        RUN_SPEED * rate
    }

    /// The speed of the run that is playing, or else [`Self::top_speed`], in m/s.
    pub fn run_speed(&self) -> f32 {
        match self.channels.forward {
            Channel { motion: Motion::RUN_FORWARD, speed } => RUN_SPEED * speed,
            _ => self.top_speed(),
        }
    }

    /// Begins to charge a jump at the time `now`. Returns whether it may.
    pub fn charge_jump(&mut self, now: f64) -> bool {
        let Channels { forward, sidestep, turn, .. } = self.channels;
        let allowed = self.skills.can_jump() && !bans_jump(forward.motion);
        if allowed {
            let is_still = forward.motion == Motion::READY && sidestep.is_none() && turn.is_none();
            self.jump.begin_charge(now, self.on_walkable && is_still);
        }
        allowed
    }

    /// The extent that the jump has been charged to, if one is being charged.
    pub fn charge(&self, now: f64) -> Option<f32> {
        self.jump.charge(now)
    }

    /// Whether forward and sidestep keys are being remembered for a standing long jump.
    pub fn is_standing_long_jump(&self) -> bool {
        self.jump.is_standing
    }

    /// The change takes effect when the channels are next applied.
    pub fn set_standing_long_jump(&mut self, on: bool) {
        self.jump.is_standing = on;
    }

    /// Asks for a jump, which ends any charge. If it is accepted the body must leave the ground,
    /// and [`Self::take_off`] then gives its velocity.
    pub fn jump(&mut self, extent: f32) -> bool {
        let allowed = !self.is_falling()
            && self.skills.can_jump()
            && !bans_jump(self.channels.forward.motion)
            && !self.animator.pending().next().is_some_and(|oldest| oldest.bans_jump);
        match allowed && self.on_walkable {
            true => {
                self.jump.accept(extent);
                self.inputs_mut().into_iter().for_each(|inputs| inputs.jump = Some(extent));
            }
            false => self.refuse_jump(),
        }
        allowed
    }

    /// Ends a charge without a jump. The keys that a standing long jump held back now play.
    pub fn refuse_jump(&mut self) {
        if std::mem::take(&mut self.jump).is_standing {
            self.reapply();
        }
    }

    pub fn save(&self, to: &mut Writer) {
        let Self {
            animator,
            channels,
            keys,
            driver,
            run_key,
            is_local,
            on_walkable,
            skills,
            jump,
            stamp,
            client,
            body_flags: _, // The body's own.
        } = self;
        animator.save(to);
        to.put(channels).put(keys).put(driver).put(run_key).put(is_local).put(on_walkable);
        to.put(skills).put(jump).put(stamp).put(client);
    }

    /// Takes what was saved with the same table and flags.
    pub fn load(&mut self, from: &mut Reader) -> crate::Result<()> {
        self.animator.load(from)?;
        (self.channels, self.keys, self.driver) = from.get()?;
        (self.run_key, self.is_local, self.on_walkable) = from.get()?;
        (self.skills, self.jump) = from.get()?;
        (self.stamp, self.client) = from.get()?;
        Ok(())
    }

    /// Feeds the interpreter's state to the world's hash.
    pub fn hash(&self, feed: &mut impl FnMut(u32)) {
        self.animator.hash(feed);
        self.channels.hash(feed);
        self.keys.hash(feed);
        self.jump.hash(feed);
        self.client.iter().for_each(|client| client.hash(feed));
        let flags = [self.driver == Driver::Keys, self.run_key, self.is_local, self.on_walkable];
        feed(flags.into_iter().fold(0, |bits, flag| bits << 1 | u32::from(flag)));
        feed(self.stamp.map_or(u32::MAX, u32::from));
        feed(self.skills.run_rate().to_bits());
        feed(self.skills.jump);
        feed(self.skills.burden.to_bits());
    }
}

saved_enums! {
    Driver { 0 => Keys, 1 => Server };
}
