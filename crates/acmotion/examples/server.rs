//! A server's check of the positions that a client reports, a second apart.

use acmotion::{Assets, Mover, Position, Skills, World};

fn main() -> acmotion::Result<()> {
    // With the game installed: Assets::open("C:/Turbine/Asheron's Call")?
    let world = World::new(Assets::new(acmotion_build::demo::world()));
    let skills = Skills::new(200, 100);
    let outside: Position = "0xA9B40025 [108 100.5 50.005]".parse()?;

    for (claim, report) in [
        ("in at the door", "0xA9B40101 [108 106 50.105]"),
        ("through the floor", "0xA9B4010A [108 107 46.805]"),
        ("down the road", "0xA9B40023 [100 66 50.005]"),
        ("into the sky", "0xA9B40025 [108 98 60]"),
    ] {
        let verdict = world.check_move(&Mover::HUMAN, skills, outside, report.parse()?, 1.0)?;
        println!("{claim}: {verdict}");
    }
    Ok(())
}
