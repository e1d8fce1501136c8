//! A server's referee of the positions that one client reports.

use acmotion::{Assets, Mover, Referee, Skills, World};

fn main() -> acmotion::Result<()> {
    // With the game installed: Assets::open("C:/Turbine/Asheron's Call")?
    let world = World::new(Assets::new(acmotion_build::demo::world()));
    let login = "0xA9B40025 [108 100.5 50.005]".parse()?;
    let mut referee = Referee::new(&Mover::HUMAN, Skills::new(200, 100), 0.0, login)?;

    for (time, claim, report) in [
        (1.0, "into the sky", "0xA9B40025 [108 98 60]"),
        (2.0, "in at the door", "0xA9B40101 [108 106 50.105]"),
        (2.3, "through the floor", "0xA9B4010A [108 107 46.805]"),
        (3.0, "down the road", "0xA9B40023 [100 66 50.005]"),
    ] {
        let ruling = referee.judge(&world, time, report.parse()?)?;
        println!("{claim}: {}", ruling.verdict);
        if !ruling.is_accepted() {
            // A server now sends the client this position, and drops reports until it has arrived.
            referee.teleport(time, ruling.position)?;
        }
    }
    Ok(())
}
