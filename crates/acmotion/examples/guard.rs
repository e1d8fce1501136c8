//! A creature that guards a house: it chases a player on sight, and says why it gets stuck.

use acmotion::{Assets, Body, BodyDef, BodyKind, EventKind, MotionTableId, MoveParams};
use acmotion::{Position, SetupId, Vec3, World};

fn eyes(body: &Body) -> Position {
    let feet = body.position();
    Position { origin: feet.origin + Vec3::Z * 0.9 * body.height(), ..feet }
}

fn main() -> acmotion::Result<()> {
    // With the game installed: Assets::open("C:/Turbine/Asheron's Call")?
    let mut world = World::new(Assets::new(acmotion_build::demo::world()));

    // The guard stands in the hall, from where it can see out through the doorway.
    let creature = BodyDef::new(BodyKind::Creature, SetupId::HUMAN)
        .motion_table(MotionTableId::HUMAN)
        .at("0xA9B40101 [108 106 50.1]".parse()?);
    let guard = world.spawn(creature)?;
    world.body_mut(guard)?.explain(true);

    // The player walks up on the far side of a garden wall, which is low enough to see over.
    let player = world.spawn(BodyDef::human().at("0xA9B40024 [119 82 50]".parse()?))?;
    let by_the_wall: Position = "0xA9B40024 [110.5 82 50]".parse()?;
    world.body_mut(player)?.move_to(by_the_wall, MoveParams::default())?;

    let doorstep: Position = "0xA9B40025 [108 98 50]".parse()?;
    let mut is_watching = true;
    while world.time() < 30.0 {
        let (from, to) = (eyes(world.body(guard)?), eyes(world.body(player)?));
        if is_watching && world.line_of_sight(from, to)? {
            is_watching = false;
            println!("{:4.1} s  The guard sees the player, and gives chase.", world.time());
            world.body_mut(guard)?.move_to(player, MoveParams::default().charging())?;
        }
        world.tick(1.0 / 30.0)?;

        // A copy of the events leaves the world free to take commands.
        let (now, events) = (world.time(), world.events().to_vec());
        for event in events {
            let who = if event.body == guard { "guard" } else { "player" };
            let tell = |news: &str| println!("{now:4.1} s  The {who} {news}.");
            let mut body = world.body_mut(event.body)?;
            match event.kind {
                EventKind::Arrived => {
                    tell(&format!("arrives in cell {}", body.position().cell));
                    is_watching |= event.body == guard;
                }
                // A move-to goes straight. Finding a way round is up to the caller.
                EventKind::NoProgress => {
                    let why = body.last_sweep().last().map(|step| format!(": {step}"));
                    tell(&format!("is stuck{}", why.unwrap_or_default()));
                    if body.position().cell.is_indoors() {
                        tell("makes for the doorstep");
                        body.move_to(doorstep, MoveParams::default())?;
                    }
                }
                _ => {}
            }
        }
    }
    Ok(())
}
