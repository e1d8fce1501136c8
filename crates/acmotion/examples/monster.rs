//! A server's loop: a monster charges a player, and a client's reports are checked.

use acmotion::{Assets, BodyDef, BodyKind, EventKind, MotionTableId, MoveParams};
use acmotion::{Mover, Position, Referee, SetupId, Skills, World};

fn main() -> acmotion::Result<()> {
    // With the game installed: Assets::open("C:/Turbine/Asheron's Call")?
    let mut world = World::new(Assets::new(acmotion_build::demo::world()));
    let doorstep: Position = "0xA9B40025 [108 100.5 50.005]".parse()?;
    let player = world.spawn(BodyDef::human().at(doorstep.into()))?;
    let drudge = BodyDef::new(BodyKind::Creature, SetupId::HUMAN)
        .motion_table(MotionTableId::HUMAN)
        .at("0xA9B40024 [100 90 50.005]".parse()?);
    let drudge = world.spawn(drudge)?;

    // Give orders, tick, and read what happened.
    world.body_mut(drudge)?.move_to(player, MoveParams::default().charging())?;
    for _ in 0..300 {
        world.tick(1.0 / 30.0)?;
        for event in world.events().iter().filter(|event| event.kind == EventKind::Arrived) {
            println!("{:.1} s: arrived at {:.2}", world.time(), world.position(event.body)?);
        }
    }

    // The player's client reports where it is, each second.
    let skills = Skills::new(200, 100); // run, jump
    let mut referee = Referee::new(&Mover::HUMAN, skills, 0.0, doorstep)?;
    for (time, at) in [(1.0, "0xA9B40101 [108 106 50.105]"), (2.0, "0xA9B40023 [100 66 50.005]")] {
        println!("{at}: {}", referee.judge(&world, time, at.parse()?)?.verdict);
    }
    Ok(())
}
