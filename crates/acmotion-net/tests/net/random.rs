//! Seeded messages of every type and shape.

use acmotion::{CellId, Motion, MotionTableId, Position, Quat, SetupId, Vec3};
use acmotion_net::*;

pub struct Random {
    pub rng: fastrand::Rng,
    /// Whether numbers may be huge, infinite or NaN.
    pub wild: bool,
    /// Whether sequence numbers stay small, so that few messages are stale.
    pub calm_counters: bool,
}

impl Random {
    pub fn new(seed: u64) -> Self {
        Self { rng: fastrand::Rng::with_seed(seed), wild: false, calm_counters: false }
    }

    pub fn any_message(&mut self) -> Message {
        let message_type = self.rng.choice(MessageType::ALL).unwrap();
        self.message(*message_type)
    }

    pub fn message(&mut self, message_type: MessageType) -> Message {
        use MessageType as Type;
        let (object, instance_seq, seq) = (self.object(), self.seq(), self.seq());
        match message_type {
            Type::UpdateMotion => {
                Message::UpdateMotion { object, instance_seq, motion: self.motion_update() }
            }
            Type::UpdatePosition => {
                Message::UpdatePosition { object, position: self.position_update() }
            }
            Type::PositionAndMovement => Message::PositionAndMovement {
                object,
                position: self.position_update(),
                motion: self.motion_update(),
            },
            Type::VectorUpdate => {
                let (velocity, omega) = (self.vector(), self.vector());
                Message::VectorUpdate { object, velocity, omega, instance_seq, vector_seq: seq }
            }
            Type::SetState => {
                let state = PhysicsState(self.word());
                Message::SetState { object, state, instance_seq, state_seq: seq }
            }
            Type::CreateObject => Message::CreateObject { object, description: self.description() },
            Type::UpdateObject => Message::UpdateObject { object, description: self.description() },
            Type::DeleteObject => Message::DeleteObject { object, instance_seq },
            Type::PlayerTeleport => Message::PlayerTeleport { teleport_seq: seq },
            Type::PlayerCreate => Message::PlayerCreate { object },
            Type::ParentEvent => Message::ParentEvent {
                parent: self.object(),
                object,
                location: self.word(),
                placement: self.word(),
                parent_instance_seq: instance_seq,
                position_seq: seq,
            },
            Type::PickupEvent => Message::PickupEvent { object, instance_seq, position_seq: seq },
            Type::MoveToState => Message::MoveToState {
                state: RawState {
                    hold_key: self.maybe(Self::hold_key),
                    style: self.maybe(Self::motion),
                    forward: self.channel(),
                    sidestep: self.channel(),
                    turn: self.channel(),
                    actions: self.actions(),
                },
                report: self.report(),
                contact: self.rng.bool(),
                standing_long_jump: self.rng.bool(),
            },
            Type::AutonomousPosition => {
                Message::AutonomousPosition { report: self.report(), contact: self.rng.bool() }
            }
            Type::Jump => Message::Jump {
                extent: self.number(),
                velocity: self.vector(),
                report: self.report(),
            },
            other => panic!("no generator for {other}"),
        }
    }

    fn maybe<T>(&mut self, make: impl FnOnce(&mut Self) -> T) -> Option<T> {
        self.rng.bool().then(|| make(self))
    }

    fn word(&mut self) -> u32 {
        self.rng.u32(..)
    }

    fn number(&mut self) -> f32 {
        match self.rng.u8(..40) {
            0..5 => 0.0,
            5 => -0.0,
            6 if self.wild => f32::from_bits(self.word()),
            7 if self.wild => self.rng.choice([f32::NAN, f32::INFINITY, f32::MAX]).unwrap(),
            _ => self.rng.f32() * 20.0 - 4.0,
        }
    }

    /// One of a few, so that messages meet the same object again.
    fn object(&mut self) -> ObjectId {
        ObjectId(self.rng.choice([0x5000_0001, 0x5000_0002, 0x8000_0001, 0x7A9B_4001]).unwrap())
    }

    fn seq(&mut self) -> Seq {
        Seq(if self.calm_counters { self.rng.u16(..2) } else { self.rng.u16(..) })
    }

    fn index(&mut self) -> MotionIndex {
        MotionIndex(if self.rng.bool() { self.rng.u16(..0x16) } else { self.rng.u16(..0x200) })
    }

    fn motion(&mut self) -> Motion {
        self.index().motion().unwrap_or_else(|| Motion(self.word()))
    }

    fn hold_key(&mut self) -> HoldKey {
        HoldKey(self.rng.u32(..4))
    }

    fn vector(&mut self) -> Vec3 {
        Vec3::new(self.number(), self.number(), self.number())
    }

    fn cell(&mut self) -> CellId {
        CellId(if self.rng.u8(..8) == 0 { self.word() } else { 0xA9B4_0001 })
    }

    fn position(&mut self) -> Position {
        let rotation = Quat::new(self.number(), self.number(), self.number(), self.number());
        Position { cell: self.cell(), origin: self.vector(), rotation }
    }

    fn position_update(&mut self) -> PositionUpdate {
        PositionUpdate {
            position: self.position(),
            velocity: self.maybe(Self::vector),
            placement: self.maybe(Self::word),
            contact: self.rng.bool(),
            instance_seq: self.seq(),
            position_seq: self.seq(),
            teleport_seq: self.seq(),
            force_position_seq: self.seq(),
        }
    }

    fn motion_update(&mut self) -> MotionUpdate {
        MotionUpdate {
            movement_seq: self.seq(),
            server_control_seq: self.seq(),
            autonomous: self.rng.bool(),
            movement: self.movement(),
        }
    }

    fn movement(&mut self) -> Movement {
        let target = self.object();
        let turn =
            TurnOrder { move_flags: self.word(), speed: self.number(), heading: self.number() };
        let kind = match self.rng.u8(..6) {
            0 => MovementKind::MoveToObject { target, order: self.move_order() },
            1 => MovementKind::MoveToPosition(self.move_order()),
            2 => MovementKind::TurnToObject { target, target_heading: self.number(), order: turn },
            3 => MovementKind::TurnToHeading(turn),
            _ => MovementKind::Interpreted(InterpretedState {
                style: self.maybe(Self::index),
                forward_command: self.maybe(Self::index),
                sidestep_command: self.maybe(Self::index),
                turn_command: self.maybe(Self::index),
                forward_speed: self.maybe(Self::number),
                sidestep_speed: self.maybe(Self::number),
                turn_speed: self.maybe(Self::number),
                actions: self.actions(),
                sticky_object: self.maybe(Self::object),
                standing_long_jump: self.rng.bool(),
            }),
        };
        let stance = if self.rng.bool() { Motion::NON_COMBAT.into() } else { self.index() };
        Movement { stance, kind }
    }

    fn move_order(&mut self) -> MoveOrder {
        MoveOrder {
            target_cell: self.cell(),
            target_pos: self.vector(),
            move_flags: self.word(),
            distance_to_object: self.number(),
            min_distance: self.number(),
            fail_distance: self.number(),
            speed: self.number(),
            walk_run_threshold: self.number(),
            heading: self.number(),
            run_rate: self.number(),
        }
    }

    fn actions(&mut self) -> Vec<WireAction> {
        let count = self.rng.choice([0, 0, 0, 0, 1, 1, 2, 31]).unwrap();
        let mut action = || WireAction {
            command: self.index(),
            seq: self.rng.u16(..0x8000),
            autonomous: self.rng.bool(),
            speed: self.number(),
        };
        (0..count).map(|_| action()).collect()
    }

    fn channel(&mut self) -> RawChannel {
        RawChannel {
            command: self.maybe(Self::motion),
            hold_key: self.maybe(Self::hold_key),
            speed: self.maybe(Self::number),
        }
    }

    fn report(&mut self) -> ClientReport {
        let stamps = Stamps {
            instance_seq: self.seq(),
            server_control_seq: self.seq(),
            teleport_seq: self.seq(),
            force_position_seq: self.seq(),
        };
        ClientReport { action_seq: self.word(), position: self.position(), stamps }
    }

    fn attachment(&mut self) -> Attachment {
        Attachment { object: self.object(), location: self.word() }
    }

    fn description(&mut self) -> Box<Description> {
        Box::new(Description {
            state: PhysicsState(self.word()),
            activity: self.maybe(|it| match it.rng.u8(..4) {
                0 => Activity::Idle,
                1 => Activity::Placement(it.word()),
                _ => Activity::Moving { movement: it.movement(), autonomous: it.rng.bool() },
            }),
            position: self.maybe(Self::position),
            motion_table: self.maybe(|it| MotionTableId(it.rng.u32(0x0900_0001..0x0900_0003))),
            sound_table: self.maybe(Self::word),
            script_table: self.maybe(Self::word),
            setup: self.maybe(|it| SetupId(it.rng.u32(0x0200_0001..0x0200_0003))),
            parent: self.maybe(Self::attachment),
            children: self.maybe(|it| (0..it.rng.u8(..3)).map(|_| it.attachment()).collect()),
            scale: self.maybe(Self::number),
            friction: self.maybe(Self::number),
            elasticity: self.maybe(Self::number),
            translucency: self.maybe(Self::number),
            velocity: self.maybe(Self::vector),
            acceleration: self.maybe(Self::vector),
            omega: self.maybe(Self::vector),
            default_script: self.maybe(Self::word),
            default_script_intensity: self.maybe(Self::number),
            seqs: Seqs {
                position: self.seq(),
                movement: self.seq(),
                state: self.seq(),
                vector: self.seq(),
                teleport: self.seq(),
                server_control: self.seq(),
                force_position: self.seq(),
                appearance: self.seq(),
                instance: self.seq(),
            },
        })
    }
}
