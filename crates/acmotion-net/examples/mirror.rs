//! A client's loop: the server's bytes and the player's keys go in, and poses and replies come out.

use acmotion::{Assets, Hold, Motion, MotionTableId, Poses, SetupId, World};
use acmotion_net::{Description, Message, Mirror, ObjectId, PhysicsState};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // With the game installed: Assets::open("C:/Turbine/Asheron's Call")?
    let mut mirror = Mirror::new(World::new(Assets::new(acmotion_build::demo::world())));

    // A server sends these two at login. Your client gets the bytes from its socket.
    let object = ObjectId(0x5000_0001);
    let description = Box::new(Description {
        state: PhysicsState::GRAVITY,
        position: Some("0xA9B40023 [100 60 50.005]".parse()?),
        setup: Some(SetupId::HUMAN),
        motion_table: Some(MotionTableId::HUMAN),
        ..Description::default()
    });
    for message in [Message::PlayerCreate { object }, Message::CreateObject { object, description }]
    {
        mirror.receive_bytes(&message.encode()?)?;
    }

    let mut poses = Poses::new();
    for frame in 0..120 {
        if let Some(ready) = mirror.take_login_complete() {
            println!("frame {frame}: send LoginComplete, {} bytes", ready.encode().len());
        }
        if frame == 10 {
            mirror.player_mut()?.press(Motion::WALK_FORWARD, Hold::Run)?; // W goes down
        }
        mirror.advance(1.0 / 60.0)?;
        for message in mirror.take_outgoing() {
            let (name, bytes) = (message.message_type().name(), message.encode()?);
            println!("frame {frame}: send {name}, {} bytes", bytes.len());
        }
        poses.update(mirror.world(), Poses::ADVANCE_DELAY)?; // and draw them
    }
    for pose in poses.iter() {
        println!("draw {} parts at {:.2}", pose.parts.len(), pose.position);
    }
    Ok(())
}
