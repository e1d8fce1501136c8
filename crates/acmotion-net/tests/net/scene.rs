//! A level world, and messages about it in a line each.

use std::sync::LazyLock;

use acmotion::{Assets, Body, CellId, Motion, MotionTableId, Position, SetupId, Vec3, World};
use acmotion_build::demo::LevelGround;
use acmotion_net::*;

pub const PLAYER: ObjectId = ObjectId(0x5000_0001);
pub const OTHER: ObjectId = ObjectId(0x8000_0002);
pub const TICK: f32 = 1.0 / 30.0;

pub fn level_ground() -> Assets {
    static ASSETS: LazyLock<Assets> = LazyLock::new(|| Assets::new(LevelGround::new(0.0).unwrap()));
    ASSETS.clone()
}

/// Standing in landblock 0xA9B4, facing north.
pub fn at(x: f32, y: f32) -> Position {
    let cell = CellId(0xA9B4_0001).landblock().outdoor_cell(x, y).unwrap();
    Position::new(cell, Vec3::new(x, y, 0.005))
}

pub fn human(position: Position) -> Description {
    Description {
        state: PhysicsState::GRAVITY,
        position: Some(position),
        setup: Some(SetupId::HUMAN),
        motion_table: Some(MotionTableId::HUMAN),
        ..Description::default()
    }
}

pub fn create(object: ObjectId, description: Description) -> Message {
    Message::CreateObject { object, description: description.into() }
}

pub fn running(speed: Option<f32>) -> MovementKind {
    MovementKind::Interpreted(InterpretedState {
        forward_command: Some(Motion::RUN_FORWARD.into()),
        forward_speed: speed,
        ..InterpretedState::default()
    })
}

pub fn standing() -> MovementKind {
    MovementKind::Interpreted(InterpretedState::default())
}

pub fn movement(kind: MovementKind) -> Movement {
    Movement { stance: Motion::NON_COMBAT.into(), kind }
}

/// What the object's own client asked for.
pub fn echo(object: ObjectId, seq: u16, kind: MovementKind) -> Message {
    motion(object, seq, Seq(0), true, kind)
}

/// What the server orders.
pub fn order(object: ObjectId, seq: u16, kind: MovementKind) -> Message {
    motion(object, seq, Seq(seq), false, kind)
}

fn motion(
    object: ObjectId,
    seq: u16,
    control: Seq,
    autonomous: bool,
    kind: MovementKind,
) -> Message {
    let (movement_seq, movement) = (Seq(seq), movement(kind));
    let motion = MotionUpdate { movement_seq, server_control_seq: control, autonomous, movement };
    Message::UpdateMotion { object, instance_seq: Seq(0), motion }
}

pub fn update(seq: u16, position: Position) -> PositionUpdate {
    PositionUpdate {
        position,
        velocity: None,
        placement: None,
        contact: true,
        instance_seq: Seq(0),
        position_seq: Seq(seq),
        teleport_seq: Seq(0),
        force_position_seq: Seq(0),
    }
}

pub fn place(object: ObjectId, position: PositionUpdate) -> Message {
    Message::UpdatePosition { object, position }
}

pub struct Scene {
    pub mirror: Mirror,
}

impl Scene {
    pub fn empty() -> Self {
        Self { mirror: Mirror::new(World::new(level_ground())) }
    }

    /// The player at (50, 50), and another at (60, 50).
    pub fn new() -> Self {
        let mut scene = Self::empty();
        scene.hear(Message::PlayerCreate { object: PLAYER });
        scene.hear(create(PLAYER, human(at(50.0, 50.0))));
        scene.hear(create(OTHER, human(at(60.0, 50.0))));
        scene.wait(0.1);
        scene.mirror.take_outgoing();
        scene
    }

    pub fn hear(&mut self, message: Message) -> Outcome {
        self.mirror.receive(&message).unwrap()
    }

    pub fn wait(&mut self, seconds: f32) {
        for _ in 0..(seconds / TICK).round() as u32 {
            self.mirror.tick(TICK).unwrap();
        }
    }

    pub fn body(&self, object: ObjectId) -> &Body {
        self.mirror.world().body(self.mirror.body_of(object).unwrap()).unwrap()
    }

    pub fn metres_from(&self, object: ObjectId, position: Position) -> f32 {
        self.body(object).position().distance_to(&position)
    }

    /// Over the next second.
    pub fn speed(&mut self, object: ObjectId) -> f32 {
        let start = self.body(object).position();
        self.wait(1.0);
        self.metres_from(object, start)
    }
}

#[track_caller]
pub fn assert_near(value: f32, wanted: f32, tolerance: f32) {
    assert!((value - wanted).abs() <= tolerance, "{value} is not within {tolerance} of {wanted}");
}
