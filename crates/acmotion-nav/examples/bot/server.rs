//! A small server that knows its player only by the bytes that it gets. It answers as ACE does.

use acmotion::{Motion, MotionTableId, MoveParams, Position, SetupId, Vec3};
use acmotion_net::{
    Description, HoldKey, InterpretedState, LoginComplete, Message, MotionUpdate, MoveOrder,
    Movement, MovementKind, ObjectId, PhysicsState, PositionUpdate, RawState, Seq, Seqs,
};

use crate::map::{DROP, Map, START, Spawn};
use crate::{PLAYER, Result, USE};

/// The player must have reported itself this near an object to use it, in metres.
const USE_RANGE: f32 = 3.5;

#[derive(Clone, Copy, PartialEq)]
pub enum Audience {
    Player,
    All,
}

pub struct Server {
    door: Spawn,
    portal: Spawn,
    run_rate: f32,
    position: Position,
    seqs: Seqs,
    /// From a login or a teleport until LoginComplete. Positions are dropped meanwhile.
    is_teleporting: bool,
    /// An object to use as soon as the player is near, unless a key calls that off.
    wanted: Option<ObjectId>,
    /// When others were last told the position, in seconds.
    broadcast_at: f64,
    outgoing: Vec<(Message, Audience)>,
}

impl Server {
    /// Logs the player in.
    pub fn new(map: &Map, run_rate: f32) -> Result<Self> {
        let create = |object, description: Description| {
            (Message::CreateObject { object, description: description.into() }, Audience::All)
        };
        let position = START.parse()?;
        let player = Description {
            state: in_portal_space(true),
            position: Some(position),
            setup: Some(SetupId::HUMAN),
            motion_table: Some(MotionTableId::HUMAN),
            ..Description::default()
        };
        let mut outgoing = vec![
            (Message::PlayerCreate { object: PLAYER }, Audience::Player),
            create(PLAYER, player),
        ];
        for (Spawn { id, setup, position }, state) in
            [(map.door, PhysicsState(0)), (map.portal, PhysicsState::ETHEREAL)]
        {
            let (setup, position) = (Some(setup), Some(position));
            outgoing.push(create(id, Description { state, setup, position, ..Default::default() }));
        }
        let (door, portal, seqs) = (map.door, map.portal, Seqs::default());
        Ok(Self {
            door,
            portal,
            run_rate,
            position,
            seqs,
            is_teleporting: true,
            wanted: None,
            broadcast_at: 0.0,
            outgoing,
        })
    }

    pub fn take_outgoing(&mut self) -> Result<Vec<(Vec<u8>, Audience)>> {
        self.outgoing.drain(..).map(|(message, to)| Ok((message.encode()?, to))).collect()
    }

    fn broadcast(&mut self, message: Message) {
        self.outgoing.push((message, Audience::All));
    }

    pub fn receive(&mut self, bytes: &[u8], now: f64) -> Result<()> {
        if LoginComplete::decode(bytes).is_some() {
            self.set_teleporting(false);
        }
        let words: Vec<_> = bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect();
        if let [_, _, USE, object] = words[..] {
            self.approach(ObjectId(object));
        }
        match Message::decode(bytes)? {
            Some(Message::MoveToState { state, report, contact, standing_long_jump }) => {
                if !self.is_teleporting {
                    self.position = report.position;
                    self.send_position(contact, now - self.broadcast_at >= 1.0, now);
                }
                self.wanted = None;
                let state = self.interpret(&state, standing_long_jump);
                self.send_motion(MovementKind::Interpreted(state), true);
            }
            Some(Message::AutonomousPosition { report, contact }) if !self.is_teleporting => {
                self.position = report.position;
                self.send_position(contact, true, now);
            }
            Some(Message::Jump { velocity, .. }) => {
                let vector_seq = next(&mut self.seqs.vector);
                self.send_motion(MovementKind::Interpreted(InterpretedState::default()), true);
                self.broadcast(Message::VectorUpdate {
                    object: PLAYER,
                    velocity: self.position.rotation * velocity,
                    omega: Vec3::ZERO,
                    instance_seq: self.seqs.instance,
                    vector_seq,
                });
            }
            _ => {}
        }
        self.use_if_near(now)
    }

    /// ACE shows every channel at the gait of the run key, whatever the channel's own hold.
    fn interpret(&self, keys: &RawState, standing_long_jump: bool) -> InterpretedState {
        let runs = keys.hold_key == Some(HoldKey::RUN);
        let rate = if runs { self.run_rate } else { 1.0 };
        let sign = |key, left| if key == left { -1.0 } else { 1.0 };
        let forward = keys.forward.command.filter(|_| !standing_long_jump).map(|key| match key {
            Motion::WALK_FORWARD if runs => (Motion::RUN_FORWARD, rate),
            Motion::WALK_BACKWARDS => (Motion::WALK_FORWARD, -0.65 * rate),
            other => (other, 1.0),
        });
        let sidestep = keys.sidestep.command.filter(|_| !standing_long_jump);
        let turn_speed =
            keys.turn.speed.filter(|&it| it <= 1.5).unwrap_or(if runs { 1.5 } else { 1.0 });
        InterpretedState {
            forward_command: forward.map(|(motion, _)| motion.into()),
            forward_speed: forward.map(|(_, speed)| speed),
            sidestep_command: sidestep.map(|_| Motion::SIDE_STEP_RIGHT.into()),
            sidestep_speed: sidestep
                .map(|key| sign(key, Motion::SIDE_STEP_LEFT) * (1.248 * rate).min(3.0)),
            turn_command: keys.turn.command.map(|_| Motion::TURN_RIGHT.into()),
            turn_speed: keys.turn.command.map(|key| sign(key, Motion::TURN_LEFT) * turn_speed),
            standing_long_jump,
            ..InterpretedState::default()
        }
    }

    /// ACE sends the player to an object that it uses from too far off.
    fn approach(&mut self, target: ObjectId) {
        self.wanted = Some(target);
        let Spawn { position, .. } = if target == self.door.id { self.door } else { self.portal };
        if position.distance_to(&self.position) >= USE_RANGE {
            let params = MoveParams::default();
            let order = MoveOrder {
                target_cell: position.cell,
                target_pos: position.origin,
                move_flags: params.flags(),
                distance_to_object: 0.6,
                min_distance: params.min_distance,
                fail_distance: params.fail_distance,
                speed: 1.0,
                walk_run_threshold: 1.0,
                heading: 0.0,
                run_rate: self.run_rate,
            };
            self.send_motion(MovementKind::MoveToObject { target, order }, false);
        }
    }

    fn use_if_near(&mut self, now: f64) -> Result<()> {
        let mut is_used = |it: Spawn| {
            let is_near = it.position.distance_to(&self.position) < USE_RANGE;
            self.wanted.take_if(|&mut wanted| wanted == it.id && is_near).is_some()
        };
        if is_used(self.door) {
            let object = self.door.id;
            let (state, instance_seq, state_seq) = (PhysicsState::ETHEREAL, Seq(0), Seq(1));
            self.broadcast(Message::SetState { object, state, instance_seq, state_seq });
        } else if is_used(self.portal) {
            let teleport_seq = next(&mut self.seqs.teleport);
            self.outgoing.push((Message::PlayerTeleport { teleport_seq }, Audience::Player));
            self.position = DROP.parse()?;
            self.send_position(true, true, now);
            self.set_teleporting(true);
        }
        Ok(())
    }

    fn set_teleporting(&mut self, is_teleporting: bool) {
        self.is_teleporting = is_teleporting;
        let state_seq = next(&mut self.seqs.state);
        self.broadcast(Message::SetState {
            object: PLAYER,
            state: in_portal_space(is_teleporting),
            instance_seq: self.seqs.instance,
            state_seq,
        });
    }

    /// An autonomous motion is the client's own. Any other is an order.
    fn send_motion(&mut self, kind: MovementKind, autonomous: bool) {
        if !autonomous {
            next(&mut self.seqs.server_control);
        }
        let motion = MotionUpdate {
            movement_seq: next(&mut self.seqs.movement),
            server_control_seq: self.seqs.server_control,
            autonomous,
            movement: Movement { stance: Motion::NON_COMBAT.into(), kind },
        };
        let instance_seq = self.seqs.instance;
        self.broadcast(Message::UpdateMotion { object: PLAYER, instance_seq, motion });
    }

    /// The position in a `MoveToState` goes to others at most once a second.
    fn send_position(&mut self, contact: bool, is_broadcast: bool, now: f64) {
        let position = PositionUpdate {
            position: self.position,
            velocity: None,
            placement: None,
            contact,
            instance_seq: self.seqs.instance,
            position_seq: next(&mut self.seqs.position),
            teleport_seq: self.seqs.teleport,
            force_position_seq: self.seqs.force_position,
        };
        let audience = if is_broadcast { Audience::All } else { Audience::Player };
        self.outgoing.push((Message::UpdatePosition { object: PLAYER, position }, audience));
        if is_broadcast {
            self.broadcast_at = now;
        }
    }
}

fn in_portal_space(is_hidden: bool) -> PhysicsState {
    PhysicsState(PhysicsState::GRAVITY.0 | if is_hidden { PhysicsState::HIDDEN.0 } else { 0 })
}

fn next(seq: &mut Seq) -> Seq {
    *seq = Seq(seq.0.wrapping_add(1));
    *seq
}
