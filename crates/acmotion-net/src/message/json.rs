//! A message as one line of JSON. Every key and string is ours, so nothing needs escaping.

use acmotion::{CellId, Motion, MotionTableId, Position, Quat, SetupId, Vec3};

use super::*;

impl Message {
    /// Appends the message to `line` as one JSON object, as `acmotion decode` prints it, with no
    /// newline. `time` is in seconds. A number that is not finite is `null`.
    pub fn write_json(&self, time: Option<f64>, line: &mut String) {
        let message_type = self.message_type();
        let direction = match message_type.direction() {
            Direction::ServerToClient => "s2c",
            Direction::ClientToServer => "c2s",
        };
        Object::write(line, |to| {
            to.some("time", &time).put("dir", &direction).put("type", &message_type.name());
            to.some("object", &self.object());
            to.some("action_seq", &self.client_report().map(|report| report.action_seq));
            to.body(self)
        });
    }
}

/// A JSON object that is being written.
struct Object<'a> {
    line: &'a mut String,
    is_empty: bool,
}

impl Object<'_> {
    fn write(
        line: &mut String,
        fill: impl for<'a, 'b> FnOnce(&'a mut Object<'b>) -> &'a mut Object<'b>,
    ) {
        line.push('{');
        fill(&mut Object { line, is_empty: true });
        line.push('}');
    }

    /// Inlined so that each key is a copy of known length, not a call.
    #[inline(always)]
    fn put(&mut self, key: &str, value: &impl Json) -> &mut Self {
        if !std::mem::take(&mut self.is_empty) {
            self.line.push(',');
        }
        self.line.push('"');
        self.line.push_str(key);
        self.line.push_str("\":");
        value.write(self.line);
        self
    }

    #[inline(always)]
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

trait Json {
    fn write(&self, line: &mut String);
}

/// A string of `0x` and as many upper-case digits as the number is wide.
struct Hex<T>(T);

impl<T: Copy + Into<u32>> Json for Hex<T> {
    fn write(&self, line: &mut String) {
        line.push_str("\"0x");
        for digit in (0..2 * size_of::<T>()).rev() {
            line.push(b"0123456789ABCDEF"[(self.0.into() >> (4 * digit)) as usize & 0xF].into());
        }
        line.push('"');
    }
}

/// Says how each type of value is written.
macro_rules! json {
    ($($($type:ty),+: |$value:ident, $line:ident| $write:expr;)*) => {$($(
        impl Json for $type {
            fn write(&self, $line: &mut String) {
                let $value = *self;
                $write
            }
        }
    )+)*};
}

json! {
    bool: |value, line| line.push_str(if value { "true" } else { "false" });
    u16, u32: |value, line| line.push_str(itoa::Buffer::new().format(value));
    f32, f64: |value, line| if value.is_finite() {
        line.push_str(zmij::Buffer::new().format_finite(value));
    } else {
        line.push_str("null");
    };
    &str: |text, line| {
        line.push('"');
        line.push_str(text);
        line.push('"');
    };
    Seq: |seq, line| seq.0.write(line);
    ObjectId, CellId, SetupId, MotionTableId: |id, line| Hex(id.0).write(line);
    Vec3: |vector, line| <[f32; 3]>::from(vector).as_slice().write(line);
    Quat: |rotation, line| <[f32; 4]>::from(rotation).as_slice().write(line);
    Motion: |motion, line| name_or_hex(motion.name(), motion.0, line);
    MotionIndex: |index, line| name_or_hex(index.motion().and_then(Motion::name), index.0, line);
    HoldKey: |key, line| {
        name_or_hex(["Invalid", "None", "Run"].get(key.0 as usize).copied(), key.0, line);
    };
    Attachment: |held, line| {
        Object::write(line, |to| to.put("object", &held.object).put("location", &held.location));
    };
    WireAction: |action, line| Object::write(line, |to| {
        to.put("command", &action.command).put("seq", &action.seq);
        to.put("autonomous", &action.autonomous).put("speed", &action.speed)
    });
}

impl<T: Json> Json for &[T] {
    fn write(&self, line: &mut String) {
        line.push('[');
        for (index, item) in self.iter().enumerate() {
            if index > 0 {
                line.push(',');
            }
            item.write(line);
        }
        line.push(']');
    }
}

fn name_or_hex(name: Option<&str>, number: impl Copy + Into<u32>, line: &mut String) {
    match name {
        Some(name) => name.write(line),
        None => Hex(number).write(line),
    }
}
