//! From the typed message to the flat one.

use acmotion::{Motion, MoveParams, Position};
use acmotion_net::{
    Activity, Attachment, ClientReport, Description, HoldKey, InterpretedState, Message,
    MotionIndex, MotionUpdate, MoveOrder, Movement, MovementKind, PositionUpdate, RawChannel,
    RawState, TurnOrder, WireAction,
};

use super::{
    AcmMessageKind, AcmMovementKind, AcmWireAttachment, AcmWireDescription, AcmWireFlags as Flag,
    AcmWireMessage, AcmWireSeqs,
};
use crate::{
    AcmHeldKey, AcmHold, AcmKeyState, AcmMotion, AcmMotionAction, AcmMotionState, AcmMoveParams,
};

/// An index past the game's table stands as itself, so that it encodes back.
fn motion(index: MotionIndex) -> AcmMotion {
    index.motion().unwrap_or(Motion(index.0.into())).into()
}

impl From<&WireAction> for AcmMotionAction {
    fn from(&WireAction { command, seq, autonomous, speed }: &WireAction) -> Self {
        Self { motion: motion(command), speed, stamp: seq, has_stamp: true, autonomous }
    }
}

impl From<&Attachment> for AcmWireAttachment {
    fn from(&Attachment { object, location }: &Attachment) -> Self {
        Self { object_id: object.0, location }
    }
}

pub(super) fn movement_of(message: &Message) -> Option<&Movement> {
    match message {
        Message::UpdateMotion { motion, .. } | Message::PositionAndMovement { motion, .. } => {
            Some(&motion.movement)
        }
        _ => match &description_of(message)?.activity {
            Some(Activity::Moving { movement, .. }) => Some(movement),
            _ => None,
        },
    }
}

fn description_of(message: &Message) -> Option<&Description> {
    match message {
        Message::CreateObject { description, .. } | Message::UpdateObject { description, .. } => {
            Some(description)
        }
        _ => None,
    }
}

pub(super) fn actions_of(message: &Message) -> &[WireAction] {
    match (message, movement_of(message).map(|movement| &movement.kind)) {
        (Message::MoveToState { state, .. }, _) => &state.actions,
        (_, Some(MovementKind::Interpreted(state))) => &state.actions,
        _ => &[],
    }
}

pub(super) fn children_of(message: &Message) -> &[Attachment] {
    description_of(message).and_then(|it| it.children.as_deref()).unwrap_or_default()
}

impl From<&Message> for AcmWireMessage {
    fn from(message: &Message) -> Self {
        let mut flat = Self {
            kind: AcmMessageKind(message.message_type().code()),
            object_id: message.object().map_or(0, |object| object.0),
            action_count: actions_of(message).len() as u32,
            child_count: children_of(message).len() as u32,
            ..Self::default()
        };
        if let Some(report) = message.client_report() {
            flat.put_report(report);
        }
        flat.put_body(message);
        flat
    }
}

impl AcmWireMessage {
    /// Notes whether a field is on the wire.
    fn note<T>(&mut self, flag: Flag, field: Option<T>) -> Option<T> {
        field.inspect(|_| self.present.0 |= flag.0)
    }

    fn or_zero<T: Into<U>, U: Default>(&mut self, flag: Flag, field: Option<T>) -> U {
        self.note(flag, field).map(Into::into).unwrap_or_default()
    }

    fn or_one(&mut self, flag: Flag, speed: Option<f32>) -> f32 {
        self.note(flag, speed).unwrap_or(1.0)
    }

    fn put_body(&mut self, message: &Message) {
        match *message {
            Message::UpdateMotion { instance_seq, ref motion, .. } => {
                self.seqs.instance = instance_seq.0;
                self.put_motion(motion);
            }
            Message::UpdatePosition { ref position, .. } => self.put_position(position),
            Message::PositionAndMovement { ref position, ref motion, .. } => {
                self.put_position(position);
                self.put_motion(motion);
            }
            Message::VectorUpdate { velocity, omega, instance_seq, vector_seq, .. } => {
                (self.velocity, self.spin) = (velocity.into(), omega.into());
                (self.seqs.instance, self.seqs.vector) = (instance_seq.0, vector_seq.0);
            }
            Message::SetState { state, instance_seq, state_seq, .. } => {
                self.physics_state = state.0;
                (self.seqs.instance, self.seqs.state) = (instance_seq.0, state_seq.0);
            }
            Message::CreateObject { ref description, .. }
            | Message::UpdateObject { ref description, .. } => self.put_description(description),
            Message::DeleteObject { instance_seq, .. } => self.seqs.instance = instance_seq.0,
            Message::PlayerTeleport { teleport_seq } => self.seqs.teleport = teleport_seq.0,
            Message::ParentEvent {
                parent,
                location,
                placement,
                parent_instance_seq,
                position_seq,
                ..
            } => {
                self.holder = AcmWireAttachment { object_id: parent.0, location };
                self.placement = placement;
                (self.seqs.instance, self.seqs.position) = (parent_instance_seq.0, position_seq.0);
            }
            Message::PickupEvent { instance_seq, position_seq, .. } => {
                (self.seqs.instance, self.seqs.position) = (instance_seq.0, position_seq.0);
            }
            Message::MoveToState { ref state, contact, standing_long_jump, .. } => {
                (self.contact, self.standing_long_jump) = (contact, standing_long_jump);
                self.put_keys(state);
            }
            Message::AutonomousPosition { contact, .. } => self.contact = contact,
            Message::Jump { extent, velocity, .. } => {
                (self.extent, self.velocity) = (extent, velocity.into());
            }
            _ => {}
        }
    }

    fn put_report(&mut self, &ClientReport { action_seq, position, stamps }: &ClientReport) {
        (self.action_seq, self.position) = (action_seq, position.into());
        self.seqs.instance = stamps.instance_seq.0;
        self.seqs.server_control = stamps.server_control_seq.0;
        self.seqs.teleport = stamps.teleport_seq.0;
        self.seqs.force_position = stamps.force_position_seq.0;
    }

    fn put_keys(&mut self, state: &RawState) {
        let run_key = self.note(Flag::RUN_KEY, state.hold_key) == Some(HoldKey::RUN);
        let mut key = |channel: RawChannel, hold, speed| AcmHeldKey {
            motion: channel.command.map_or(AcmMotion::NONE, Into::into),
            hold: self.or_zero(hold, channel.hold_key.map(|key| AcmHold(key.0))),
            speed: self.or_one(speed, channel.speed),
        };
        self.keys = AcmKeyState {
            stance: state.style.map_or(AcmMotion::NONE, Into::into),
            forward: key(state.forward, Flag::FORWARD_HOLD, Flag::FORWARD_SPEED),
            sidestep: key(state.sidestep, Flag::SIDESTEP_HOLD, Flag::SIDESTEP_SPEED),
            turn: key(state.turn, Flag::TURN_HOLD, Flag::TURN_SPEED),
            run_key,
        };
    }

    fn put_position(&mut self, update: &PositionUpdate) {
        (self.position, self.contact) = (update.position.into(), update.contact);
        self.velocity = self.or_zero(Flag::VELOCITY, update.velocity);
        self.placement = self.or_zero(Flag::PLACEMENT, update.placement);
        self.seqs.instance = update.instance_seq.0;
        self.seqs.position = update.position_seq.0;
        self.seqs.teleport = update.teleport_seq.0;
        self.seqs.force_position = update.force_position_seq.0;
    }

    fn put_motion(&mut self, update: &MotionUpdate) {
        self.seqs.movement = update.movement_seq.0;
        self.seqs.server_control = update.server_control_seq.0;
        self.put_movement(&update.movement, update.autonomous);
    }

    fn put_movement(&mut self, movement: &Movement, autonomous: bool) {
        (self.movement.stance, self.movement.autonomous) = (motion(movement.stance), autonomous);
        self.movement.kind = match movement.kind {
            MovementKind::Interpreted(ref state) => {
                self.put_state(state);
                AcmMovementKind::INTERPRETED
            }
            MovementKind::MoveToObject { target, order } => {
                self.movement.target = target.0;
                self.put_move(order);
                AcmMovementKind::MOVE_TO_OBJECT
            }
            MovementKind::MoveToPosition(order) => {
                self.put_move(order);
                AcmMovementKind::MOVE_TO_POSITION
            }
            MovementKind::TurnToObject { target, target_heading, order } => {
                (self.movement.target, self.movement.target_heading) = (target.0, target_heading);
                self.put_turn(order);
                AcmMovementKind::TURN_TO_OBJECT
            }
            MovementKind::TurnToHeading(order) => {
                self.put_turn(order);
                AcmMovementKind::TURN_TO_HEADING
            }
        };
    }

    fn put_state(&mut self, state: &InterpretedState) {
        let or_none = |index: Option<MotionIndex>| index.map_or(AcmMotion::NONE, motion);
        self.movement.state = AcmMotionState {
            stance: or_none(state.style),
            forward: or_none(state.forward_command),
            forward_speed: self.or_one(Flag::FORWARD_SPEED, state.forward_speed),
            sidestep: or_none(state.sidestep_command),
            sidestep_speed: self.or_one(Flag::SIDESTEP_SPEED, state.sidestep_speed),
            turn: or_none(state.turn_command),
            turn_speed: self.or_one(Flag::TURN_SPEED, state.turn_speed),
        };
        self.movement.target = self.or_zero(Flag::TARGET, state.sticky_object.map(|it| it.0));
        self.standing_long_jump = state.standing_long_jump;
    }

    fn put_move(&mut self, order: MoveOrder) {
        self.movement.goal = Position::new(order.target_cell, order.target_pos).into();
        self.movement.run_rate = order.run_rate;
        self.put_params(order.params(), order.move_flags, order.heading);
    }

    fn put_turn(&mut self, order: TurnOrder) {
        self.put_params(order.params(), order.move_flags, order.heading);
    }

    fn put_params(&mut self, params: MoveParams, flags: u32, heading: f32) {
        self.movement.how = AcmMoveParams { final_heading: heading, ..params.into() };
        self.movement.flipped_flags = flags ^ params.flags();
    }

    fn put_description(&mut self, it: &Description) {
        match it.activity {
            Some(Activity::Moving { ref movement, autonomous }) => {
                self.present.0 |= Flag::MOVEMENT.0;
                self.put_movement(movement, autonomous);
            }
            Some(Activity::Idle) => self.present.0 |= Flag::MOVEMENT.0,
            Some(Activity::Placement(key)) => {
                self.placement = self.or_zero(Flag::PLACEMENT, Some(key));
            }
            None => {}
        }
        self.physics_state = it.state.0;
        self.position = self.or_zero(Flag::POSITION, it.position);
        self.velocity = self.or_zero(Flag::VELOCITY, it.velocity);
        self.spin = self.or_zero(Flag::SPIN, it.omega);
        self.holder = self.or_zero(Flag::HOLDER, it.parent.as_ref());
        self.note(Flag::CHILDREN, it.children.as_ref());
        self.description = AcmWireDescription {
            setup: self.or_zero(Flag::SETUP, it.setup.map(|id| id.0)),
            motion_table: self.or_zero(Flag::MOTION_TABLE, it.motion_table.map(|id| id.0)),
            sound_table: self.or_zero(Flag::SOUND_TABLE, it.sound_table),
            script_table: self.or_zero(Flag::SCRIPT_TABLE, it.script_table),
            scale: self.or_zero(Flag::SCALE, it.scale),
            friction: self.or_zero(Flag::FRICTION, it.friction),
            elasticity: self.or_zero(Flag::ELASTICITY, it.elasticity),
            translucency: self.or_zero(Flag::TRANSLUCENCY, it.translucency),
            acceleration: self.or_zero(Flag::ACCELERATION, it.acceleration),
            default_script: self.or_zero(Flag::DEFAULT_SCRIPT, it.default_script),
            default_script_intensity: self
                .or_zero(Flag::DEFAULT_SCRIPT_INTENSITY, it.default_script_intensity),
        };
        self.seqs = AcmWireSeqs {
            instance: it.seqs.instance.0,
            position: it.seqs.position.0,
            movement: it.seqs.movement.0,
            state: it.seqs.state.0,
            vector: it.seqs.vector.0,
            teleport: it.seqs.teleport.0,
            server_control: it.seqs.server_control.0,
            force_position: it.seqs.force_position.0,
            appearance: it.seqs.appearance.0,
        };
    }
}
