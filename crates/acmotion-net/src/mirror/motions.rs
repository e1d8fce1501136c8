//! The server's motion updates: states, move-tos and turn-tos.

use acmotion::{Action, Goal, KeyState, Motion, MotionState, MoveParams, Position, Skills};

use super::{Mirror, Object, Outcome};
use crate::{
    InterpretedState, MotionIndex, MotionUpdate, MoveOrder, Movement, MovementKind, Result,
    TurnOrder,
};

impl Movement {
    /// The engine's form of an interpreted movement, with its defaults filled in. `None` for a
    /// move-to or turn-to. Motions that the retail client does not know are left out.
    pub fn motion_state(&self) -> Option<MotionState> {
        let MovementKind::Interpreted(it) = &self.kind else { return None };
        let known = |index: Option<MotionIndex>| index?.motion();
        let mut state = MotionState::default();
        state.stance = stance(it.style).or(stance(Some(self.stance))).unwrap_or(state.stance);
        state.forward =
            known(it.forward_command).filter(|it| !it.is_stance()).unwrap_or(state.forward);
        state.forward_speed = it.forward_speed.filter(|&speed| speed != 0.0).unwrap_or(1.0);
        state.sidestep = known(it.sidestep_command).filter(|it| it.is_modifier());
        state.sidestep_speed = it.sidestep_speed.unwrap_or(1.0);
        state.turn = known(it.turn_command).filter(|it| it.is_modifier());
        state.turn_speed = it.turn_speed.unwrap_or(1.0);
        state.actions.extend(it.actions.iter().filter_map(|action| {
            let played = Action::new(action.command.motion()?, action.speed);
            Some(played.stamped(action.seq, action.autonomous))
        }));
        Some(state)
    }

    /// The mover's run rate, if the movement implies one.
    pub(crate) fn run_rate(&self) -> Option<f32> {
        match &self.kind {
            MovementKind::Interpreted(state) => {
                let runs = state.forward_command == Some(Motion::RUN_FORWARD.into());
                runs.then(|| state.forward_speed.unwrap_or(1.0))
            }
            MovementKind::MoveToObject { order, .. } | MovementKind::MoveToPosition(order) => {
                Some(order.run_rate)
            }
            _ => None,
        }
        .filter(|rate| (0.01..=1e3).contains(rate))
    }
}

/// ACE sends index 0, `Invalid`, for a player who has not yet changed stance.
fn stance(index: Option<MotionIndex>) -> Option<Motion> {
    index.filter(|index| index.0 != 0)?.motion().filter(|motion| motion.is_stance())
}

impl MoveOrder {
    /// The engine's form of how to move.
    pub fn params(&self) -> MoveParams {
        let mut params = MoveParams::from_flags(self.move_flags, self.heading)
            .with_distance(self.distance_to_object)
            .with_speed(self.speed);
        params.min_distance = self.min_distance;
        params.fail_distance = self.fail_distance;
        params.run_beyond = self.walk_run_threshold;
        params
    }

    fn place(&self) -> Goal {
        Goal::Place(Position::new(self.target_cell, self.target_pos))
    }
}

impl TurnOrder {
    /// The engine's form of how to turn. An object is faced at an angle of `heading` whatever the
    /// flags say.
    pub fn params(&self) -> MoveParams {
        let params = MoveParams::from_flags(self.move_flags, self.heading);
        params.with_final_heading(self.heading).with_speed(self.speed)
    }
}

impl Mirror {
    pub(super) fn apply_motion_update(
        &mut self,
        object: &mut Object,
        it: &MotionUpdate,
    ) -> Result<Outcome> {
        let counters = &mut object.counters;
        if counters.server_control.is_ahead_of(it.server_control_seq)
            || !counters.movement.advance(it.movement_seq)
        {
            return Ok(Outcome::Stale);
        }
        counters.server_control.advance(it.server_control_seq);
        if self.is_player(object) && it.autonomous {
            if self.client.runs_at_usual_speed() {
                self.learn_run_rate(object, it.movement.run_rate())?;
            }
            return Ok(Outcome::Ignored);
        }
        object.movement = Some(it.movement.clone());
        self.start_movement(object)?;
        Ok(Outcome::Applied)
    }

    pub(super) fn skills_of(&self, object: &Object) -> Skills {
        let given = self.client.skills.filter(|_| self.is_player(object));
        let told = object.run_rate.map(|rate| Skills::default().with_run_rate(rate));
        given.or(told).unwrap_or_default()
    }

    pub(super) fn learn_run_rate(&mut self, object: &mut Object, rate: Option<f32>) -> Result<()> {
        let before = self.skills_of(object);
        object.run_rate = rate.or(object.run_rate);
        let skills = self.skills_of(object);
        if let Some(body) = object.body.filter(|_| skills != before) {
            self.world.body_mut(body)?.set_skills(skills)?;
        }
        Ok(())
    }

    /// Has the object's body begin its latest movement.
    pub(super) fn start_movement(&mut self, object: &mut Object) -> Result<()> {
        self.learn_run_rate(object, object.movement.as_ref().and_then(Movement::run_rate))?;
        let (Some(body), Some(movement)) = (object.body, &object.movement) else { return Ok(()) };
        if !object.has_motions() {
            return Ok(());
        }
        let target = match movement.kind {
            MovementKind::Interpreted(InterpretedState { sticky_object, .. }) => sticky_object,
            MovementKind::MoveToObject { target, .. }
            | MovementKind::TurnToObject { target, .. } => Some(target),
            _ => None,
        };
        let target = target.and_then(|target| self.body_of(target));
        let is_player = self.is_player(object);
        let mut body = self.world.body_mut(body)?;
        // The server takes control, so the player's keys count again only when pressed again.
        if is_player && is_any_down(&body.keys()) {
            body.stop_all()?;
        }
        if let Some(state) = movement.motion_state() {
            body.set_standing_long_jump(matches!(
                movement.kind,
                MovementKind::Interpreted(InterpretedState { standing_long_jump: true, .. })
            ))?;
            body.apply_state(&state)?;
        } else if let Some(stance) = stance(Some(movement.stance))
            && stance != body.motion_state().stance
        {
            body.apply_state(&MotionState::default().with_stance(stance))?;
        }
        match (&movement.kind, target) {
            (MovementKind::Interpreted(_), Some(target)) => body.stick_to(target)?,
            (MovementKind::Interpreted(_), None) => {}
            (MovementKind::MoveToObject { order, .. }, Some(target)) => {
                body.move_to(Goal::Body(target), order.params())?;
            }
            (MovementKind::MoveToObject { order, .. } | MovementKind::MoveToPosition(order), _) => {
                body.move_to(order.place(), order.params())?;
            }
            (MovementKind::TurnToObject { order, .. }, Some(target)) => {
                body.turn_toward(Goal::Body(target), order.params())?;
            }
            (MovementKind::TurnToObject { target_heading, order, .. }, None) => {
                body.turn_to(*target_heading, order.params())?;
            }
            (MovementKind::TurnToHeading(order), _) => {
                body.turn_to(order.heading, order.params())?;
            }
        }
        if is_player {
            self.accept_as_told(object);
        }
        Ok(())
    }
}

fn is_any_down(keys: &KeyState) -> bool {
    keys.forward.motion != Motion::READY || keys.sidestep.is_some() || keys.turn.is_some()
}
