//! Writes the manual's sample capture, `garden.pcap`, into the current folder.
//!
//! In the demo world, a player runs and jumps. The server knows nothing of the garden wall, and runs
//! a creature through it.

use std::fs::File;

use acmotion::{Assets, Hold, Motion, MotionTableId, Position, SetupId, Vec3, World};
use acmotion_net::{
    CaptureWriter, Description, InterpretedState, Message, Mirror, MotionUpdate, Movement,
    MovementKind, ObjectId, PhysicsState, PositionUpdate, Seq,
};

const PLAYER: ObjectId = ObjectId(0x5000_0001);
const CREATURE: ObjectId = ObjectId(0x8000_0002);
const TICKS_A_SECOND: u16 = 30;
/// In m/s, at a forward speed of 1.
const RUN_SPEED: f32 = 4.0;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut capture = CaptureWriter::new(File::create("garden.pcap")?)?;
    let mut client = Mirror::new(World::new(Assets::new(acmotion_build::demo::world())));
    let facing_east: Position = "0xA9B40024 [98.5 88 50.005] 0.70710678 0 0 -0.70710678".parse()?;
    for message in [
        Message::PlayerCreate { object: PLAYER },
        create(PLAYER, "0xA9B40023 [104 62 50.005]".parse()?),
        create(CREATURE, facing_east),
        run(CREATURE),
    ] {
        capture.write(0.0, &message)?;
        client.receive(&message)?;
    }

    client.player_mut()?.press(Motion::WALK_FORWARD, Hold::Run)?;
    for tick in 0..=5 * TICKS_A_SECOND {
        let seconds = f32::from(tick) / f32::from(TICKS_A_SECOND);
        if tick == 75 {
            client.jump(0.5)?;
        }
        for message in client.take_outgoing() {
            capture.write(seconds.into(), &message)?;
        }
        if tick > 0 && tick % TICKS_A_SECOND == 0 {
            let origin = facing_east.origin + Vec3::X * RUN_SPEED * seconds;
            let position = Position { origin, ..facing_east };
            capture.write(seconds.into(), &report(CREATURE, position, Seq(tick)))?;
        }
        client.tick(1.0 / f32::from(TICKS_A_SECOND))?;
    }
    capture.finish()?;
    Ok(())
}

fn create(object: ObjectId, position: Position) -> Message {
    let description = Description {
        state: PhysicsState::GRAVITY,
        position: Some(position),
        setup: Some(SetupId::HUMAN),
        motion_table: Some(MotionTableId::HUMAN),
        ..Description::default()
    };
    Message::CreateObject { object, description: description.into() }
}

fn run(object: ObjectId) -> Message {
    let forward_command = Some(Motion::RUN_FORWARD.into());
    let kind =
        MovementKind::Interpreted(InterpretedState { forward_command, ..Default::default() });
    let motion = MotionUpdate {
        movement_seq: Seq(1),
        server_control_seq: Seq(1),
        autonomous: false,
        movement: Movement { stance: Motion::NON_COMBAT.into(), kind },
    };
    Message::UpdateMotion { object, instance_seq: Seq(0), motion }
}

fn report(object: ObjectId, position: Position, position_seq: Seq) -> Message {
    let position = PositionUpdate {
        position,
        velocity: None,
        placement: None,
        contact: true,
        instance_seq: Seq(0),
        position_seq,
        teleport_seq: Seq(0),
        force_position_seq: Seq(0),
    };
    Message::UpdatePosition { object, position }
}
