//! From the flat message to the typed one.

use acmotion::{CellId, Motion, MotionTableId, Position, SetupId, Vec3};
use acmotion_net::{
    Activity, Attachment, ClientReport, Description, HoldKey, InterpretedState, Message,
    MotionIndex, MotionUpdate, MoveOrder, Movement, MovementKind, ObjectId, PhysicsState,
    PositionUpdate, RawChannel, RawState, Seq, Seqs, Stamps, TurnOrder, WireAction,
};

use super::{
    AcmMessageKind as Kind, AcmMovementKind, AcmWireAttachment, AcmWireFlags as Flag,
    AcmWireMessage,
};
use crate::finite::{Numbers, finite};
use crate::status::{Failure, Result};
use crate::{AcmHeldKey, AcmMotion, AcmMotionAction};

fn index(motion: AcmMotion) -> Option<MotionIndex> {
    motion.some().map(Into::into)
}

impl AcmMotionAction {
    fn on_the_wire(&self) -> Result<WireAction> {
        Ok(WireAction {
            command: Motion::from(self.motion).into(),
            seq: self.stamp,
            autonomous: self.autonomous,
            speed: finite("an action's speed", self.speed)?,
        })
    }
}

impl From<AcmWireAttachment> for Attachment {
    fn from(AcmWireAttachment { object_id, location }: AcmWireAttachment) -> Self {
        Self { object: ObjectId(object_id), location }
    }
}

impl AcmWireMessage {
    pub(super) fn typed(
        &self,
        actions: &[AcmMotionAction],
        children: &[AcmWireAttachment],
    ) -> Result<Message> {
        if !self.are_finite() {
            return Err(Failure::invalid("every number in the message must be finite"));
        }
        let actions = actions.iter().map(AcmMotionAction::on_the_wire).collect::<Result<_>>()?;
        let (object, seqs) = (ObjectId(self.object_id), self.typed_seqs());
        let (instance_seq, position_seq) = (seqs.instance, seqs.position);
        Ok(match self.kind {
            Kind::UPDATE_MOTION => {
                Message::UpdateMotion { object, instance_seq, motion: self.motion_update(actions)? }
            }
            Kind::UPDATE_POSITION => {
                Message::UpdatePosition { object, position: self.position_update() }
            }
            Kind::POSITION_AND_MOVEMENT => Message::PositionAndMovement {
                object,
                position: self.position_update(),
                motion: self.motion_update(actions)?,
            },
            Kind::VECTOR_UPDATE => Message::VectorUpdate {
                object,
                velocity: self.velocity.into(),
                omega: self.spin.into(),
                instance_seq,
                vector_seq: seqs.vector,
            },
            Kind::SET_STATE => {
                let state = PhysicsState(self.physics_state);
                Message::SetState { object, state, instance_seq, state_seq: seqs.state }
            }
            Kind::CREATE_OBJECT => {
                Message::CreateObject { object, description: self.described(actions, children)? }
            }
            Kind::UPDATE_OBJECT => {
                Message::UpdateObject { object, description: self.described(actions, children)? }
            }
            Kind::DELETE_OBJECT => Message::DeleteObject { object, instance_seq },
            Kind::PLAYER_TELEPORT => Message::PlayerTeleport { teleport_seq: seqs.teleport },
            Kind::PLAYER_CREATE => Message::PlayerCreate { object },
            Kind::PARENT_EVENT => Message::ParentEvent {
                parent: ObjectId(self.holder.object_id),
                object,
                location: self.holder.location,
                placement: self.placement,
                parent_instance_seq: instance_seq,
                position_seq,
            },
            Kind::PICKUP_EVENT => Message::PickupEvent { object, instance_seq, position_seq },
            Kind::MOVE_TO_STATE => Message::MoveToState {
                state: self.raw_state(actions),
                report: self.report(),
                contact: self.contact,
                standing_long_jump: self.standing_long_jump,
            },
            Kind::AUTONOMOUS_POSITION => {
                Message::AutonomousPosition { report: self.report(), contact: self.contact }
            }
            Kind::JUMP => {
                let mut report = self.report();
                if self.position.cell == 0 {
                    // The shorter form, whatever the rest of the position is.
                    report.position = Position::new(CellId(0), Vec3::ZERO);
                }
                Message::Jump { extent: self.extent, velocity: self.velocity.into(), report }
            }
            Kind(code) => return Err(Failure::unknown("a kind of message", code)),
        })
    }

    fn has(&self, flag: Flag) -> bool {
        self.present.0 & flag.0 != 0
    }

    /// A field that may be left out, if it is to be written.
    fn given<T: Default + PartialEq + Into<U>, U>(&self, flag: Flag, field: T) -> Option<U> {
        (self.has(flag) || field != T::default()).then(|| field.into())
    }

    /// A channel with no motion needs no speed, so one of all zeros is left out.
    fn speed(&self, flag: Flag, motion: AcmMotion, speed: f32) -> Option<f32> {
        (self.has(flag) || (motion != AcmMotion::NONE && speed != 1.0)).then_some(speed)
    }

    fn typed_seqs(&self) -> Seqs {
        Seqs {
            instance: Seq(self.seqs.instance),
            position: Seq(self.seqs.position),
            movement: Seq(self.seqs.movement),
            state: Seq(self.seqs.state),
            vector: Seq(self.seqs.vector),
            teleport: Seq(self.seqs.teleport),
            server_control: Seq(self.seqs.server_control),
            force_position: Seq(self.seqs.force_position),
            appearance: Seq(self.seqs.appearance),
        }
    }

    fn report(&self) -> ClientReport {
        let stamps = Stamps {
            instance_seq: Seq(self.seqs.instance),
            server_control_seq: Seq(self.seqs.server_control),
            teleport_seq: Seq(self.seqs.teleport),
            force_position_seq: Seq(self.seqs.force_position),
        };
        ClientReport { action_seq: self.action_seq, position: self.position.into(), stamps }
    }

    fn raw_state(&self, actions: Vec<WireAction>) -> RawState {
        let channel = |key: AcmHeldKey, hold, speed| RawChannel {
            command: key.motion.some(),
            hold_key: self.given(hold, key.hold.0).map(HoldKey),
            speed: self.speed(speed, key.motion, key.speed),
        };
        let run_key = self.given(Flag::RUN_KEY, self.keys.run_key);
        RawState {
            hold_key: run_key.map(|down| if down { HoldKey::RUN } else { HoldKey::NONE }),
            style: self.keys.stance.some(),
            forward: channel(self.keys.forward, Flag::FORWARD_HOLD, Flag::FORWARD_SPEED),
            sidestep: channel(self.keys.sidestep, Flag::SIDESTEP_HOLD, Flag::SIDESTEP_SPEED),
            turn: channel(self.keys.turn, Flag::TURN_HOLD, Flag::TURN_SPEED),
            actions,
        }
    }

    fn position_update(&self) -> PositionUpdate {
        PositionUpdate {
            position: self.position.into(),
            velocity: self.given(Flag::VELOCITY, self.velocity),
            placement: self.given(Flag::PLACEMENT, self.placement),
            contact: self.contact,
            instance_seq: Seq(self.seqs.instance),
            position_seq: Seq(self.seqs.position),
            teleport_seq: Seq(self.seqs.teleport),
            force_position_seq: Seq(self.seqs.force_position),
        }
    }

    fn motion_update(&self, actions: Vec<WireAction>) -> Result<MotionUpdate> {
        Ok(MotionUpdate {
            movement_seq: Seq(self.seqs.movement),
            server_control_seq: Seq(self.seqs.server_control),
            autonomous: self.movement.autonomous,
            movement: self.typed_movement(actions)?,
        })
    }

    fn typed_movement(&self, actions: Vec<WireAction>) -> Result<Movement> {
        let (it, how) = (self.movement, self.movement.how);
        let (target, target_heading) = (ObjectId(it.target), it.target_heading);
        let move_flags = how.checked()?.flags() ^ it.flipped_flags;
        let turn = TurnOrder { move_flags, speed: how.speed, heading: how.final_heading };
        let order = MoveOrder {
            target_cell: CellId(it.goal.cell),
            target_pos: it.goal.origin.into(),
            move_flags,
            distance_to_object: how.distance,
            min_distance: how.min_distance,
            fail_distance: how.fail_distance,
            speed: how.speed,
            walk_run_threshold: how.run_beyond,
            heading: how.final_heading,
            run_rate: it.run_rate,
        };
        let kind = match it.kind {
            AcmMovementKind::INTERPRETED => MovementKind::Interpreted(self.interpreted(actions)),
            AcmMovementKind::MOVE_TO_OBJECT => MovementKind::MoveToObject { target, order },
            AcmMovementKind::MOVE_TO_POSITION => MovementKind::MoveToPosition(order),
            AcmMovementKind::TURN_TO_OBJECT => {
                MovementKind::TurnToObject { target, target_heading, order: turn }
            }
            AcmMovementKind::TURN_TO_HEADING => MovementKind::TurnToHeading(turn),
            AcmMovementKind(code) => return Err(Failure::unknown("a kind of movement", code)),
        };
        let stance = index(it.stance).or(index(it.state.stance));
        Ok(Movement { stance: stance.unwrap_or(Motion::NON_COMBAT.into()), kind })
    }

    fn interpreted(&self, actions: Vec<WireAction>) -> InterpretedState {
        let state = self.movement.state;
        InterpretedState {
            style: index(state.stance),
            forward_command: index(state.forward),
            sidestep_command: index(state.sidestep),
            turn_command: index(state.turn),
            forward_speed: self.speed(Flag::FORWARD_SPEED, state.forward, state.forward_speed),
            sidestep_speed: self.speed(Flag::SIDESTEP_SPEED, state.sidestep, state.sidestep_speed),
            turn_speed: self.speed(Flag::TURN_SPEED, state.turn, state.turn_speed),
            actions,
            sticky_object: self.given(Flag::TARGET, self.movement.target).map(ObjectId),
            standing_long_jump: self.standing_long_jump,
        }
    }

    fn described(
        &self,
        actions: Vec<WireAction>,
        children: &[AcmWireAttachment],
    ) -> Result<Box<Description>> {
        let activity = if self.movement.kind != AcmMovementKind::NONE {
            let autonomous = self.movement.autonomous;
            Some(Activity::Moving { movement: self.typed_movement(actions)?, autonomous })
        } else if self.has(Flag::MOVEMENT) {
            Some(Activity::Idle)
        } else {
            self.given(Flag::PLACEMENT, self.placement).map(Activity::Placement)
        };
        let has_children = self.has(Flag::CHILDREN) || !children.is_empty();
        let it = self.description;
        Ok(Box::new(Description {
            state: PhysicsState(self.physics_state),
            activity,
            position: self.given(Flag::POSITION, self.position),
            motion_table: self.given(Flag::MOTION_TABLE, it.motion_table).map(MotionTableId),
            sound_table: self.given(Flag::SOUND_TABLE, it.sound_table),
            script_table: self.given(Flag::SCRIPT_TABLE, it.script_table),
            setup: self.given(Flag::SETUP, it.setup).map(SetupId),
            parent: self.given(Flag::HOLDER, self.holder),
            children: has_children.then(|| children.iter().map(|&child| child.into()).collect()),
            scale: self.given(Flag::SCALE, it.scale),
            friction: self.given(Flag::FRICTION, it.friction),
            elasticity: self.given(Flag::ELASTICITY, it.elasticity),
            translucency: self.given(Flag::TRANSLUCENCY, it.translucency),
            velocity: self.given(Flag::VELOCITY, self.velocity),
            acceleration: self.given(Flag::ACCELERATION, it.acceleration),
            omega: self.given(Flag::SPIN, self.spin),
            default_script: self.given(Flag::DEFAULT_SCRIPT, it.default_script),
            default_script_intensity: self
                .given(Flag::DEFAULT_SCRIPT_INTENSITY, it.default_script_intensity),
            seqs: self.typed_seqs(),
        }))
    }
}
