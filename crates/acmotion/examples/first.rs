//! The least that moves a body: a player runs for a second.

use acmotion::{Assets, BodyDef, Hold, Motion, World};

fn main() -> acmotion::Result<()> {
    // With the game installed: Assets::open("C:/Turbine/Asheron's Call")?
    let mut world = World::new(Assets::new(acmotion_build::demo::world()));
    let me = world.spawn(BodyDef::human().at("42.1N, 33.6E".parse()?))?;
    world.body_mut(me)?.press(Motion::WALK_FORWARD, Hold::Run)?;
    for _ in 0..30 {
        world.tick(1.0 / 30.0)?;
    }
    println!("{:.2}", world.position(me)?); // as the game's /loc prints it
    Ok(())
}
