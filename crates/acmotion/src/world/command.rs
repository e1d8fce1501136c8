//! What a body can be told.

use std::ops::Deref;

use super::World;
use crate::body::{Body, EventKind, StepContext, checked_scale};
use crate::broad_phase::{CollisionFilter, Pk};
use crate::error::{modest, within};
use crate::motion::{Hold, Inputs, KeyState, Motion, MotionState, Skills, checked_speed};
use crate::space::{BodyId, Location, MotionTableId, Position, Vec3};
use crate::steer::{Goal, MoveFailure, MoveParams, ResolvedGoal};
use crate::{Error, Result};

/// Gives one body commands, and reads it as a [`Body`] does.
///
/// An error means a wrong call, and changes nothing. What the game would refuse, such as a jump in
/// mid-air or a motion that the table lacks, is `Ok(false)`.
///
/// Keys, jumps and server states each cancel a move-to or a turn-to.
pub struct BodyMut<'w> {
    pub(super) world: &'w mut World,
    pub(super) id: BodyId,
}

impl<'w> BodyMut<'w> {
    pub(super) fn new(world: &'w mut World, id: BodyId) -> Self {
        Self { world, id }
    }

    #[inline]
    pub(super) fn split(&mut self) -> (&mut Body, StepContext<'_>) {
        let World { map, broad_phase, arena, coming_events: events, time, order, .. } = self.world;
        let body = arena.get_mut(self.id).expect("the handle was checked");
        *order += 1;
        (body, StepContext { map, broad_phase, events, now: *time, order: *order, work: 0 })
    }

    /// For a command that needs a motion table and takes over from the steering. With `lets_go` it
    /// also ends sticking.
    #[inline]
    fn take_over(&mut self, lets_go: bool) -> Result<(&mut Body, StepContext<'_>)> {
        let (body, mut cx) = self.split();
        if !body.interpreter.has_table() {
            return Err(Error::NoMotionTable);
        }
        let (steering, interpreter) = (&mut body.steering, &mut body.interpreter);
        interpreter.inputs_mut().into_iter().for_each(|inputs| inputs.was_commanded = true);
        let ended =
            if lets_go { steering.release(interpreter) } else { steering.cancel(interpreter) };
        cx.emit(body.id, ended.then_some(EventKind::MoveFailed { reason: MoveFailure::Cancelled }));
        Ok((body, cx))
    }

    /// A key goes down: a movement, a stance, a posture or an action.
    pub fn press(&mut self, motion: Motion, hold: Hold) -> Result<bool> {
        self.press_at(motion, hold, 1.0)
    }

    /// As [`Self::press`], with the motion played at `speed` times its own.
    pub fn press_at(&mut self, motion: Motion, hold: Hold, speed: f32) -> Result<bool> {
        let speed = checked_speed("speed", speed)?;
        Ok(self.take_over(false)?.0.interpreter.press(motion, hold, speed))
    }

    /// A key comes up.
    pub fn release(&mut self, motion: Motion) -> Result<bool> {
        Ok(self.take_over(false)?.0.interpreter.release(motion))
    }

    /// Lets go of every key. The stance and any velocity stay.
    pub fn stop_all(&mut self) -> Result<()> {
        self.take_over(false)?.0.interpreter.stop_all();
        Ok(())
    }

    /// Whether keys that are pressed with [`Hold::Default`] run.
    pub fn set_run_key(&mut self, down: bool) -> Result<()> {
        self.split().0.interpreter.set_run_key(down);
        Ok(())
    }

    /// Whether it is a client's own player, as a mirror of a server makes its player. Its keys then
    /// stack as a keyboard's do: of two opposite keys that are down the later one counts, and when
    /// either comes up the other goes on. Its [inputs](Self::take_inputs) are recorded, too.
    pub fn set_client_player(&mut self, on: bool) {
        self.split().0.interpreter.set_client_player(on);
    }

    /// What a [client's own player](Self::set_client_player) has been told since the last call.
    pub fn take_inputs(&mut self) -> Inputs {
        self.split().0.interpreter.inputs_mut().map(std::mem::take).unwrap_or_default()
    }

    /// Replaces every key at once, as a server does with what a client reports.
    pub fn apply_keys(&mut self, keys: &KeyState) -> Result<()> {
        keys.validate()?;
        self.take_over(false)?.0.interpreter.apply_keys(keys);
        Ok(())
    }

    /// Takes a message's word that the body is charging a standing long jump, or no longer is. Call
    /// it before applying the state or the keys of that message.
    pub fn set_standing_long_jump(&mut self, on: bool) -> Result<()> {
        self.split().0.interpreter.set_standing_long_jump(on);
        Ok(())
    }

    /// Jumps at once. `extent` is the charge, from 0 to 1.
    pub fn jump(&mut self, extent: f32) -> Result<bool> {
        within("extent", extent, 0.0..=1.0)?;
        let (body, mut cx) = self.take_over(false)?;
        let is_accepted = body.steering.jump(extent, &mut body.interpreter);
        if is_accepted && body.on_ground() {
            body.take_off(&mut cx);
        }
        Ok(is_accepted)
    }

    /// The jump key goes down. A charge that begins at rest is a standing long jump: the body stays
    /// put, whatever movement keys are pressed, and takes off at their speed.
    pub fn charge_jump(&mut self) -> Result<bool> {
        let (body, cx) = self.take_over(false)?;
        Ok(body.interpreter.charge_jump(cx.now))
    }

    /// The extent that the jump has been charged to: the seconds held, up to 1.
    pub fn jump_charge(&self) -> Option<f32> {
        self.interpreter.charge(self.world.time)
    }

    /// The jump key comes up. Gives the extent if the body jumped.
    pub fn release_jump(&mut self) -> Result<Option<f32>> {
        let Some(extent) = self.jump_charge() else { return Ok(None) };
        Ok(self.jump(extent)?.then_some(extent))
    }

    /// A server's state replaces all that the body was doing. A change of speed alone keeps the
    /// stride.
    pub fn apply_state(&mut self, state: &MotionState) -> Result<()> {
        state.validate()?;
        self.take_over(true)?.0.interpreter.apply_state(state);
        Ok(())
    }

    /// Drops the clips that lead into its cycle, so that it shows the cycle at once. This suits a
    /// body that is first seen in mid-run, or a door that is first seen open.
    pub fn drop_links(&mut self) -> Result<()> {
        self.split().0.interpreter.drop_links();
        Ok(())
    }

    /// Changes its skills and burden, even in mid-stride.
    pub fn set_skills(&mut self, skills: Skills) -> Result<()> {
        skills.validate()?;
        self.split().0.interpreter.set_skills(skills);
        Ok(())
    }

    /// Turns toward a place or a body, and walks or runs straight there. It ends with
    /// [`EventKind::Arrived`] or [`EventKind::MoveFailed`].
    ///
    /// It finds no way round an obstacle: it slides along it, or stays stuck, tells
    /// [`EventKind::NoProgress`] and keeps trying. The `acmotion-nav` crate finds routes.
    ///
    /// A place's height counts in the distance to it, so one that is well above the ground is never
    /// reached. [`World::floor_below`] and [`World::terrain_at`] give the ground's.
    pub fn move_to(&mut self, goal: impl Into<Goal>, params: MoveParams) -> Result<()> {
        params.validate()?;
        let aim = self.aim(goal.into())?;
        let (body, mut cx) = self.take_over(true)?;
        let result =
            body.steering.move_to(&aim, params, &body.steered(cx.now), &mut body.interpreter);
        cx.emit(body.id, result);
        Ok(())
    }

    /// Turns to `heading`, in degrees clockwise from north. It ends as a move-to does.
    pub fn turn_to(&mut self, heading: f32, params: MoveParams) -> Result<()> {
        params.validate()?;
        within("heading", heading, -1e6..=1e6)?;
        let (body, mut cx) = self.take_over(true)?;
        let result =
            body.steering.turn_to(heading, params, &body.steered(cx.now), &mut body.interpreter);
        cx.emit(body.id, result);
        Ok(())
    }

    /// Turns to face a place or a body. It ends as a move-to does.
    pub fn turn_toward(&mut self, goal: impl Into<Goal>, params: MoveParams) -> Result<()> {
        params.validate()?;
        let aim = self.aim(goal.into())?;
        let (body, mut cx) = self.take_over(true)?;
        let me = body.steered(cx.now);
        let result = body.steering.turn_toward(&aim, params, &me, &mut body.interpreter);
        cx.emit(body.id, result);
        Ok(())
    }

    /// Holds the body 0.3 m from `target` and facing it, for a second.
    pub fn stick_to(&mut self, target: BodyId) -> Result<()> {
        self.world.body(target)?;
        let (body, cx) = self.take_over(true)?;
        body.steering.stick_to(target, cx.now, &mut body.interpreter);
        self.world.followers.set_target(self.id, target);
        Ok(())
    }

    fn aim(&mut self, goal: Goal) -> Result<ResolvedGoal> {
        if !self.interpreter.has_table() {
            return Err(Error::NoMotionTable);
        }
        match goal {
            Goal::Place(place) => Ok(ResolvedGoal::Place(place.checked()?)),
            Goal::Body(id) if id == self.id => Ok(ResolvedGoal::Itself),
            Goal::Body(id) => {
                self.world.body_mut(id)?.split().0.steering.be_followed();
                self.world.followers.set_target(self.id, id);
                Ok(ResolvedGoal::Body(id, self.world.body(id)?.as_target()))
            }
        }
    }

    /// Takes a position from the server, and glides there over the next steps. One that is far
    /// off, or cannot be reached, it is placed at. The world must have its cell.
    pub fn correct(&mut self, to: Position) -> Result<()> {
        let to = to.checked()?;
        self.world.map.try_cell(to.cell)?;
        let (body, mut cx) = self.split();
        if let Some(rotation) = body.steering.correct(to, &body.position(), &body.interpreter) {
            body.turn(rotation, &mut cx);
        }
        Ok(())
    }

    /// Leashes the local player to the server's last word on its position. Its movement fades out
    /// between 10 and 50 m from there, and between 5 and 20 m indoors.
    pub fn leash_to(&mut self, anchor: Position) -> Result<()> {
        let anchor = anchor.checked()?;
        let body = self.split().0;
        body.steering.leash_to(&anchor, &body.position());
        Ok(())
    }

    /// Moves as far `by` metres in world axes as collision allows, in no time. It is `false` if the
    /// body could not move at all.
    pub fn sweep(&mut self, by: Vec3) -> Result<bool> {
        modest("the move", by)?;
        let (body, mut cx) = self.split();
        body.forget_last_sweep();
        // As in a step, the move is from one position to another, and is rounded as they are.
        let Position { origin, rotation, .. } = body.position();
        Ok(body.move_by((origin + by) - origin, rotation, &mut cx))
    }

    /// Places the body as a spawn does. Its keys and its velocity stay. Its move, its corrections
    /// and the moves of those who follow it end, even if there is no room and it stays put.
    pub fn teleport(&mut self, to: Location) -> Result<()> {
        let to = self.world.locate(to)?;
        self.world.lose_followers(self.id);
        let (body, mut cx) = self.split();
        let ended = body.steering.reset(&mut body.interpreter);
        cx.emit(
            body.id,
            ended.then_some(EventKind::MoveFailed { reason: MoveFailure::Teleported }),
        );
        body.place(&to, &mut cx)?;
        self.world.track_teleport(self.id);
        Ok(())
    }

    /// Puts the body exactly there, whatever is in the way, and changes nothing else. One that
    /// stood still counts as standing, even in mid-air, until it next moves. To drop it from a
    /// height, use [`Self::teleport`].
    pub fn set_position(&mut self, position: Position) -> Result<()> {
        let position = position.checked()?;
        let (body, mut cx) = self.split();
        body.put(&position, &mut cx)
    }

    /// Sets its velocity in m/s and world axes, which is limited to 50. A creature that this lifts
    /// off the ground takes off at its walking speed instead, if it has one: see [`Self::launch`].
    pub fn set_velocity(&mut self, velocity: Vec3) -> Result<()> {
        let velocity = modest("velocity", velocity)?;
        self.split().0.physics.set_velocity(velocity);
        Ok(())
    }

    /// Leaves the ground now with exactly this velocity, as a jump that a server reports does.
    pub fn launch(&mut self, velocity: Vec3) -> Result<()> {
        let velocity = modest("velocity", velocity)?;
        let (body, mut cx) = self.split();
        if body.on_ground() {
            body.take_off(&mut cx);
        }
        body.physics.set_velocity(velocity);
        Ok(())
    }

    /// Sets how it spins in the air, in radians a second about world axes. Ground stops it.
    pub fn set_spin(&mut self, spin: Vec3) -> Result<()> {
        let (spin, physics) = (modest("spin", spin)?, &mut self.split().0.physics);
        (physics.spin, physics.spins_on_ground) = (spin, false);
        Ok(())
    }

    /// Whether it and other bodies pass through each other. It turns solid only once nobody
    /// overlaps it.
    pub fn set_ethereal(&mut self, ethereal: bool) -> Result<()> {
        let (body, mut cx) = self.split();
        body.set_ethereal(ethereal, &mut cx);
        Ok(())
    }

    /// Whether it is in portal space. It then stays where it is put and its animation waits,
    /// whatever it is told. A change drops the clips that lead into its cycle.
    pub fn set_hidden(&mut self, is_hidden: bool) -> Result<()> {
        let body = self.split().0;
        if std::mem::replace(&mut body.is_hidden, is_hidden) != is_hidden {
            body.interpreter.drop_links();
        }
        Ok(())
    }

    /// Which other players it collides with. It has no effect unless it is a player.
    pub fn set_pk(&mut self, pk: Pk) -> Result<()> {
        let (body, mut cx) = self.split();
        let filter = body.mover.filter;
        body.set_filter(CollisionFilter { pk: filter.pk.and(Some(pk)), ..filter }, &mut cx);
        Ok(())
    }

    /// Gives a missile another [target](crate::BodyDef::aimed_at), or none, even in flight. Its course
    /// stays: to change that, give it the velocity of a [`Shot`](crate::Shot).
    pub fn set_aimed_at(&mut self, aimed_at: Option<BodyId>) -> Result<()> {
        aimed_at.map(|target| self.world.body(target)).transpose()?;
        let (body, mut cx) = self.split();
        body.set_filter(CollisionFilter { aimed_at, ..body.mover.filter }, &mut cx);
        Ok(())
    }

    /// Whether it falls.
    pub fn set_gravity(&mut self, has_gravity: bool) -> Result<()> {
        let body = self.split().0;
        body.mover.has_gravity = has_gravity;
        body.interpreter.set_gravity(has_gravity);
        Ok(())
    }

    /// Whether it [sleds](crate::BodyDef::sledding).
    pub fn set_sledding(&mut self, is_sledding: bool) -> Result<()> {
        self.split().0.material.is_sledding = is_sledding;
        Ok(())
    }

    /// Changes its size, from 0.01 to 1,000. It stays where it is, and a `Scale` hook's change ends.
    pub fn set_scale(&mut self, scale: f32) -> Result<()> {
        let scale = checked_scale(scale)?;
        let (body, mut cx) = self.split();
        body.rescale(scale, &mut cx)?;
        body.cancel_scale_ramp();
        Ok(())
    }

    /// Changes its [placement](crate::BodyDef::placement), which shows wherever no clip poses it.
    pub fn set_placement(&mut self, key: u32) -> Result<()> {
        let (body, mut cx) = self.split();
        body.set_placement(key, &mut cx);
        Ok(())
    }

    /// Starts afresh with other motions, or with none: at rest, and with no key down.
    pub fn set_motion_table(&mut self, id: Option<MotionTableId>) -> Result<()> {
        let table = id.map(|id| self.world.assets().motion_table(id)).transpose()?;
        if self.interpreter.has_table() {
            self.take_over(true)?;
        }
        let body = self.split().0;
        body.interpreter.set_table(table.unwrap_or_else(|| body.rig.default_table.clone()));
        Ok(())
    }

    /// Whether its sweeps record what they meet, for [`Body::last_sweep`]. It changes no result.
    pub fn explain(&mut self, on: bool) {
        let log = &mut self.split().0.log;
        *log = on.then(|| log.take().unwrap_or_default());
    }
}

impl Deref for BodyMut<'_> {
    type Target = Body;

    #[inline]
    fn deref(&self) -> &Body {
        self.world.body(self.id).expect("the handle was checked")
    }
}

impl std::fmt::Debug for BodyMut<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        Body::fmt(self, f)
    }
}
