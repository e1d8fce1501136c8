//! A figure that runs on its own, with no world: its footsteps, its travel and its pose.

use acmotion::{Assets, Frame, Motion, MotionTableId, Sequencer, SetupId};

fn main() -> acmotion::Result<()> {
    // With the game installed: Assets::open("C:/Turbine/Asheron's Call")?
    let assets = Assets::new(acmotion_build::demo::world());
    let mut figure = Sequencer::from_assets(&assets, SetupId::HUMAN, MotionTableId::HUMAN)?;
    figure.set_cycle(Motion::NON_COMBAT, Motion::RUN_FORWARD, 1.0)?;

    let mut place = Frame::IDENTITY;
    for frame in 1..=60 {
        figure.advance(1.0 / 60.0)?;
        place = place.compose(&figure.root_motion());
        for hook in figure.hooks() {
            println!("frame {frame}, {:.2} m ahead: {hook}", place.origin.y);
        }
    }
    // Each part has an origin and a rotation: x right, y ahead, z up, in metres.
    let parts = figure.pose();
    println!("{} parts, the first {:.2} m up", parts.len(), parts[0].origin.z);
    Ok(())
}
