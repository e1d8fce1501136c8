//! A client's view of a remote player: the server's states go in, and smooth poses come out.
//!
//! The player sets off with a sword in hand, is hasted in mid-run, and stops. With the game
//! installed, open its folder with `Assets::open` in place of the demo world.

use acmotion::{
    Assets, BodyDef, BodyKind, HoldingLocation, Motion, MotionState, Poses, SetupId, Vec3, World,
};
use acmotion_build::demo;

const FRAMES_A_SECOND: u32 = 144;
/// The placement of a weapon that is drawn, which a server sends with it.
const RIGHT_HAND_COMBAT: u32 = 1;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut world = World::new(Assets::new(demo::world()));
    let start = "0xA9B40023 [100 60 50.005]".parse()?;
    let player = world.spawn(BodyDef::human().at(start))?;
    let sword = world.spawn(BodyDef::new(BodyKind::Object, SetupId(demo::SWORD)).at(start))?;
    world.body_mut(sword)?.attach(player, HoldingLocation::RIGHT_HAND, RIGHT_HAND_COMBAT)?;

    let (mut poses, mut last) = (Poses::new(), world.position(player)?);
    let running = |speed| MotionState::default().with_forward(Motion::RUN_FORWARD, speed);
    for state in [running(1.5), running(2.5), MotionState::default()] {
        world.body_mut(player)?.apply_state(&state)?;
        println!("The server says {} at {}.", state.forward, state.forward_speed);

        let mut centimetres = Vec::new();
        for _ in 0..FRAMES_A_SECOND {
            world.advance(1.0 / f64::from(FRAMES_A_SECOND))?;
            poses.update(&world, Poses::ADVANCE_DELAY)?;
            // A renderer would now draw each part of each of `poses.iter()`: see `acmotion-mesh`.
            let now = poses.get(player).ok_or("the player is gone")?.position;
            centimetres.push(100.0 * std::mem::replace(&mut last, now).distance_to(&now));
        }

        let blade = poses.get(sword).ok_or("the sword is gone")?;
        let tip = blade.position.frame().compose(&blade.parts[0]).to_outer(Vec3::Y * 0.9);
        println!("  A second later it moves {:.1?} cm a frame,", &centimetres[139..]);
        println!("  and the sword's tip is {:.2} m up.", tip.z - last.origin.z);
    }
    Ok(())
}
