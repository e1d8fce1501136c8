//! A mirror whose player runs and jumps beside a dressed figure that holds something.

use acmotion::{Hold, Motion, MotionTableId, Position, SetupId, Skills, World};
use acmotion_net::*;

use crate::{DT, Recipe, Result, Scene, empty_world, field};

pub const RECIPE: Recipe = Recipe {
    name: "mirror",
    begin: || Box::new(Session(Mirror::new(empty_world()))),
    empty: || Box::new(Session(Mirror::new(empty_world()))),
    sampled: &[20, 90],
};

const PLAYER: ObjectId = ObjectId(0x5000_0001);
const OTHER: ObjectId = ObjectId(0x8000_0002);
const BALL: ObjectId = ObjectId(0x8000_0003);
/// Its holder is never sent.
const ORPHAN: ObjectId = ObjectId(0x8000_0004);
const LEAVER: ObjectId = ObjectId(0x8000_0005);

struct Session(Mirror);

fn human(object: ObjectId, position: Position) -> Message {
    let description = Description {
        state: PhysicsState::GRAVITY,
        position: Some(position),
        setup: Some(SetupId::HUMAN),
        motion_table: Some(MotionTableId::HUMAN),
        ..Description::default()
    };
    Message::CreateObject { object, description: description.into() }
}

fn held(object: ObjectId, holder: ObjectId) -> Message {
    let (setup, parent) = (SetupId(0x0200_0007), Attachment { object: holder, location: 1 });
    let description = Description {
        setup: Some(setup),
        parent: Some(parent),
        scale: Some(0.5),
        sound_table: Some(0x2000_0014),
        ..Description::default()
    };
    Message::CreateObject { object, description: description.into() }
}

fn order(seq: u16, kind: MovementKind) -> Message {
    let (seq, movement) = (Seq(seq), Movement { stance: Motion::NON_COMBAT.into(), kind });
    let motion =
        MotionUpdate { movement_seq: seq, server_control_seq: seq, autonomous: false, movement };
    Message::UpdateMotion { object: OTHER, instance_seq: Seq(0), motion }
}

fn looks() -> Looks {
    let clothes = Appearance {
        palette: 0x0400_007E,
        palettes: vec![PaletteChange { palette: 0x0401_9000, first: 0, count: 2048 }],
        textures: vec![TextureChange { part: 14, old: 0x0500_0098, new: 0x0500_8000 }],
        parts: vec![PartChange { part: 2, model: 0x0100_0003 }],
    };
    let mut looks = Looks::new(OTHER, clothes, Seq(0), Seq(1));
    looks.name = Some("Ælfric".into());
    looks
}

fn messages(tick: u32) -> Vec<Message> {
    let running = InterpretedState {
        forward_command: Some(Motion::RUN_FORWARD.into()),
        forward_speed: Some(1.5),
        ..InterpretedState::default()
    };
    let turn = TurnOrder { move_flags: 0x1_EE0F, speed: 1.0, heading: 0.0 };
    match tick {
        1 => vec![
            Message::PlayerCreate { object: PLAYER },
            human(PLAYER, field(0.0, 0.0)),
            human(OTHER, field(5.0, 0.0)),
            human(LEAVER, field(9.0, 0.0)),
            held(BALL, OTHER),
            held(ORPHAN, ObjectId(0x8000_0099)),
        ],
        5 => vec![order(2, MovementKind::Interpreted(running))],
        9 => vec![Message::DeleteObject { object: LEAVER, instance_seq: Seq(0) }],
        // This one is stale.
        30 => vec![order(1, MovementKind::TurnToHeading(turn))],
        80 => {
            let kind =
                MovementKind::TurnToObject { target: PLAYER, target_heading: 0.0, order: turn };
            vec![order(3, kind), Message::PlayerTeleport { teleport_seq: Seq(1) }]
        }
        100 => {
            vec![Message::PickupEvent { object: BALL, instance_seq: Seq(0), position_seq: Seq(4) }]
        }
        110 => vec![Message::DeleteObject { object: OTHER, instance_seq: Seq(0) }],
        _ => Vec::new(),
    }
}

impl Scene for Session {
    fn tick(&mut self, tick: u32) -> Result<String> {
        let mirror = &mut self.0;
        let outcomes: Vec<_> = messages(tick).iter().map(|it| mirror.receive(it).ok()).collect();
        match tick % 60 {
            2 => {
                mirror.receive_looks(&looks());
                mirror.set_skills(Skills::new(200, 150))?;
            }
            3 => _ = mirror.player_mut()?.press(Motion::WALK_FORWARD, Hold::Run)?,
            15 => _ = mirror.jump(0.5)?,
            55 => _ = mirror.perform(Motion::WAVE)?,
            _ => {}
        }
        mirror.tick(DT)?;
        let sent =
            tick.is_multiple_of(25).then(|| (mirror.take_outgoing(), mirror.take_login_complete()));
        let (objects, warnings) =
            (Vec::from_iter(mirror.objects()), Vec::from_iter(mirror.warnings()));
        let owners = Vec::from_iter(mirror.world().bodies().map(|it| mirror.object_of(it.id())));
        Ok(format!("{outcomes:?} {sent:?} {objects:?} {warnings:?} {owners:?}"))
    }

    fn save(&self) -> Vec<Vec<u8>> {
        vec![self.0.save()]
    }

    fn load(&mut self, states: &[Vec<u8>]) -> Result {
        Ok(self.0.load(&states[0])?)
    }

    fn world(&self) -> &World {
        self.0.world()
    }
}
