//! A message as one line of JSON. The line is flat, so its keys do not follow the message's types.

use acmotion::{CellId, Motion, MotionTableId, Position, Quat, SetupId, Vec3};
use serde::ser::{Serialize, SerializeMap, Serializer};

use super::*;

impl Message {
    /// Appends the message to `line` as one JSON object, as `acmotion decode` prints it, with no
    /// newline. `time` is in seconds. A number that is not finite is `null`.
    pub fn write_json(&self, time: Option<f64>, line: &mut String) {
        // Most lines fit, so the buffer seldom grows.
        let mut json = Vec::with_capacity(512);
        serde_json::to_writer(&mut json, &Line { time, message: self }).expect("keys are strings");
        line.push_str(str::from_utf8(&json).expect("JSON is UTF-8"));
    }
}

struct Line<'a> {
    time: Option<f64>,
    message: &'a Message,
}

impl Serialize for Line<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (message, message_type) = (self.message, self.message.message_type());
        let direction = match message_type.direction() {
            Direction::ServerToClient => "s2c",
            Direction::ClientToServer => "c2s",
        };
        let mut to = Entries { map: serializer.serialize_map(None)?, result: Ok(()) };
        to.some("time", &self.time).put("dir", &direction).put("type", &message_type.name());
        to.some("object", &message.object());
        to.some("action_seq", &message.client_report().map(|report| report.action_seq));
        to.body(message);
        to.result.and_then(|()| to.map.end())
    }
}

/// A map that is being serialised. It keeps the first error, so that calls can be chained.
struct Entries<M: SerializeMap> {
    map: M,
    result: Result<(), M::Error>,
}

impl<M: SerializeMap> Entries<M> {
    fn put(&mut self, key: &str, value: &impl Json) -> &mut Self {
        if self.result.is_ok() {
            self.result = self.map.serialize_entry(key, &value.json());
        }
        self
    }

    fn some(&mut self, key: &str, value: &Option<impl Json>) -> &mut Self {
        match value {
            Some(value) => self.put(key, value),
            None => self,
        }
    }

    fn body(&mut self, message: &Message) -> &mut Self {
        match message {
            Message::UpdateMotion { instance_seq, motion, .. } => {
                self.put("instance_seq", instance_seq).motion_update(motion)
            }
            Message::UpdatePosition { position, .. } => self.position_update(position),
            Message::PositionAndMovement { position, motion, .. } => {
                self.position_update(position).motion_update(motion)
            }
            Message::VectorUpdate { velocity, omega, instance_seq, vector_seq, .. } => {
                self.put("velocity", velocity).put("omega", omega);
                self.put("instance_seq", instance_seq).put("vector_seq", vector_seq)
            }
            Message::SetState { state, instance_seq, state_seq, .. } => {
                self.put("state", &Hex(state.0));
                self.put("instance_seq", instance_seq).put("state_seq", state_seq)
            }
            Message::CreateObject { description, .. }
            | Message::UpdateObject { description, .. } => self.description(description),
            Message::DeleteObject { instance_seq, .. } => self.put("instance_seq", instance_seq),
            Message::PlayerTeleport { teleport_seq } => self.put("teleport_seq", teleport_seq),
            Message::PlayerCreate { .. } => self,
            Message::ParentEvent {
                parent,
                location,
                placement,
                parent_instance_seq,
                position_seq,
                ..
            } => {
                self.put("parent", parent).put("parent_location", location);
                self.put("placement", placement).put("parent_instance_seq", parent_instance_seq);
                self.put("position_seq", position_seq)
            }
            Message::PickupEvent { instance_seq, position_seq, .. } => {
                self.put("instance_seq", instance_seq).put("position_seq", position_seq)
            }
            Message::MoveToState { state, report, contact, standing_long_jump } => {
                self.raw_state(state).report(report).put("contact", contact);
                self.some("standing_long_jump", &standing_long_jump.then_some(true))
            }
            Message::AutonomousPosition { report, contact } => {
                self.report(report).put("contact", contact)
            }
            Message::Jump { extent, velocity, report } => {
                self.put("extent", extent).put("velocity", velocity).report(report)
            }
        }
    }

    fn place(&mut self, position: &Position) -> &mut Self {
        self.put("cell", &position.cell).put("pos", &position.origin).put("rot", &position.rotation)
    }

    fn position_update(&mut self, update: &PositionUpdate) -> &mut Self {
        self.place(&update.position)
            .some("velocity", &update.velocity)
            .some("placement", &update.placement)
            .put("contact", &update.contact)
            .put("instance_seq", &update.instance_seq)
            .put("position_seq", &update.position_seq)
            .put("teleport_seq", &update.teleport_seq)
            .put("force_position_seq", &update.force_position_seq)
    }

    fn motion_update(&mut self, update: &MotionUpdate) -> &mut Self {
        self.put("movement_seq", &update.movement_seq)
            .put("server_control_seq", &update.server_control_seq)
            .put("autonomous", &update.autonomous)
            .movement(&update.movement)
    }

    fn movement(&mut self, movement: &Movement) -> &mut Self {
        let mut begin = |name: &str| {
            self.put("movement", &name).put("stance", &movement.stance);
        };
        match &movement.kind {
            MovementKind::Interpreted(state) => {
                begin("Interpreted");
                self.interpreted(state)
            }
            MovementKind::MoveToObject { target, order } => {
                begin("MoveToObject");
                self.put("target", target).move_order(order)
            }
            MovementKind::MoveToPosition(order) => {
                begin("MoveToPosition");
                self.move_order(order)
            }
            MovementKind::TurnToObject { target, target_heading, order } => {
                begin("TurnToObject");
                self.put("target", target).put("target_heading", target_heading).turn_order(order)
            }
            MovementKind::TurnToHeading(order) => {
                begin("TurnToHeading");
                self.turn_order(order)
            }
        }
    }

    fn interpreted(&mut self, state: &InterpretedState) -> &mut Self {
        self.some("style", &state.style)
            .some("forward_command", &state.forward_command)
            .some("sidestep_command", &state.sidestep_command)
            .some("turn_command", &state.turn_command)
            .some("forward_speed", &state.forward_speed)
            .some("sidestep_speed", &state.sidestep_speed)
            .some("turn_speed", &state.turn_speed)
            .actions(&state.actions)
            .some("sticky_object", &state.sticky_object)
            .some("standing_long_jump", &state.standing_long_jump.then_some(true))
    }

    fn actions(&mut self, actions: &[WireAction]) -> &mut Self {
        self.some("actions", &(!actions.is_empty()).then_some(actions))
    }

    fn move_order(&mut self, order: &MoveOrder) -> &mut Self {
        self.put("target_cell", &order.target_cell)
            .put("target_pos", &order.target_pos)
            .put("move_flags", &Hex(order.move_flags))
            .put("distance_to_object", &order.distance_to_object)
            .put("min_distance", &order.min_distance)
            .put("fail_distance", &order.fail_distance)
            .put("speed", &order.speed)
            .put("walk_run_threshold", &order.walk_run_threshold)
            .put("heading", &order.heading)
            .put("run_rate", &order.run_rate)
    }

    fn turn_order(&mut self, order: &TurnOrder) -> &mut Self {
        self.put("move_flags", &Hex(order.move_flags))
            .put("speed", &order.speed)
            .put("heading", &order.heading)
    }

    fn description(&mut self, it: &Description) -> &mut Self {
        self.put("state", &Hex(it.state.0));
        match &it.activity {
            Some(Activity::Moving { movement, autonomous }) => {
                self.movement(movement).put("autonomous", autonomous)
            }
            Some(Activity::Placement(placement)) => self.put("placement", placement),
            Some(Activity::Idle) | None => self,
        };
        if let Some(position) = &it.position {
            self.place(position);
        }
        self.some("motion_table", &it.motion_table)
            .some("sound_table", &it.sound_table.map(Hex))
            .some("script_table", &it.script_table.map(Hex))
            .some("setup", &it.setup)
            .some("parent", &it.parent.map(|parent| parent.object))
            .some("parent_location", &it.parent.map(|parent| parent.location))
            .some("children", &it.children.as_deref())
            .some("scale", &it.scale)
            .some("friction", &it.friction)
            .some("elasticity", &it.elasticity)
            .some("translucency", &it.translucency)
            .some("velocity", &it.velocity)
            .some("acceleration", &it.acceleration)
            .some("omega", &it.omega)
            .some("default_script", &it.default_script)
            .some("default_script_intensity", &it.default_script_intensity)
            .put("position_seq", &it.seqs.position)
            .put("movement_seq", &it.seqs.movement)
            .put("state_seq", &it.seqs.state)
            .put("vector_seq", &it.seqs.vector)
            .put("teleport_seq", &it.seqs.teleport)
            .put("server_control_seq", &it.seqs.server_control)
            .put("force_position_seq", &it.seqs.force_position)
            .put("appearance_seq", &it.seqs.appearance)
            .put("instance_seq", &it.seqs.instance)
    }

    fn raw_state(&mut self, state: &RawState) -> &mut Self {
        self.some("hold_key", &state.hold_key)
            .some("style", &state.style)
            .some("forward_command", &state.forward.command)
            .some("forward_hold_key", &state.forward.hold_key)
            .some("forward_speed", &state.forward.speed)
            .some("sidestep_command", &state.sidestep.command)
            .some("sidestep_hold_key", &state.sidestep.hold_key)
            .some("sidestep_speed", &state.sidestep.speed)
            .some("turn_command", &state.turn.command)
            .some("turn_hold_key", &state.turn.hold_key)
            .some("turn_speed", &state.turn.speed)
            .actions(&state.actions)
    }

    fn report(&mut self, report: &ClientReport) -> &mut Self {
        if report.has_position() {
            self.place(&report.position);
        }
        self.put("instance_seq", &report.stamps.instance_seq)
            .put("server_control_seq", &report.stamps.server_control_seq)
            .put("teleport_seq", &report.stamps.teleport_seq)
            .put("force_position_seq", &report.stamps.force_position_seq)
    }
}

/// A value's form in a line. The public types do not implement `Serialize`, which would bind the API
/// to serde.
trait Json {
    fn json(&self) -> impl Serialize;
}

/// A string of `0x` and as many upper-case digits as the number is wide.
#[derive(Clone, Copy)]
struct Hex<T>(T);

impl<T: Copy + Into<u32>> Serialize for Hex<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // Most lines have two or three of these, and `format_args!` is several times slower.
        let text = &mut [b'0', b'x', 0, 0, 0, 0, 0, 0, 0, 0][..2 + 2 * size_of::<T>()];
        for (place, digit) in text[2..].iter_mut().rev().enumerate() {
            *digit = b"0123456789ABCDEF"[(self.0.into() >> (4 * place)) as usize & 0xF];
        }
        serializer.serialize_str(str::from_utf8(text).expect("the digits are ASCII"))
    }
}

#[derive(serde::Serialize)]
#[serde(untagged)]
enum NameOrHex<T: Copy + Into<u32>> {
    Name(&'static str),
    Hex(Hex<T>),
}

fn name_or_hex<T: Copy + Into<u32>>(name: Option<&'static str>, number: T) -> NameOrHex<T> {
    name.map_or(NameOrHex::Hex(Hex(number)), NameOrHex::Name)
}

#[derive(serde::Serialize)]
struct AttachmentJson {
    object: Hex<u32>,
    location: u32,
}

#[derive(serde::Serialize)]
struct ActionJson<C> {
    command: C,
    seq: u16,
    autonomous: bool,
    speed: f32,
}

macro_rules! json {
    ($($($type:ty),+: |$value:ident| $form:expr;)*) => {$($(
        impl Json for $type {
            fn json(&self) -> impl Serialize {
                let $value = self;
                $form
            }
        }
    )+)*};
}

json! {
    bool, u16, u32, f32, f64, &str, Hex<u32>: |value| value;
    Seq: |seq| seq.0;
    ObjectId, CellId, SetupId, MotionTableId: |id| Hex(id.0);
    Vec3: |vector| <[f32; 3]>::from(*vector);
    Quat: |rotation| <[f32; 4]>::from(*rotation);
    Motion: |motion| name_or_hex(motion.name(), motion.0);
    MotionIndex: |index| name_or_hex(index.motion().and_then(Motion::name), index.0);
    HoldKey: |key| name_or_hex(["Invalid", "None", "Run"].get(key.0 as usize).copied(), key.0);
    Attachment: |held| AttachmentJson { object: Hex(held.object.0), location: held.location };
    WireAction: |action| ActionJson {
        command: action.command.json(),
        seq: action.seq,
        autonomous: action.autonomous,
        speed: action.speed,
    };
}

impl<T: Json> Json for &[T] {
    fn json(&self) -> impl Serialize {
        self.iter().map(T::json).collect::<Vec<_>>()
    }
}
