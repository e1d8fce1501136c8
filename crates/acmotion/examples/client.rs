//! A client's view of a remote player: the server's states go in, and poses come out.
//!
//! The player sets off, is hasted in mid-run, and stops. With the game installed, open its folder
//! with `Assets::open` in place of the demo figure.

use acmotion::{Assets, Frame, Motion, MotionState, MotionTableId, Sequencer, SetupId};

const FRAMES_A_SECOND: u32 = 60;

fn main() -> acmotion::Result<()> {
    let assets = Assets::new(acmotion_build::demo::world());
    let mut player = Sequencer::from_assets(&assets, SetupId::HUMAN, MotionTableId::HUMAN)?;
    let mut place = Frame::IDENTITY;

    let running = |speed| MotionState::default().with_forward(Motion::RUN_FORWARD, speed);
    for state in [running(1.5), running(2.5), MotionState::default()] {
        let before = stride(&player);
        player.apply_state(&state)?;
        println!("The server says {} at {}.", state.forward, state.forward_speed);
        println!("  It was at {before}, and goes on from {}.", stride(&player));

        let mut footsteps = 0;
        for _ in 0..FRAMES_A_SECOND {
            player.advance(1.0 / FRAMES_A_SECOND as f32)?;
            place = place.compose(&player.root_motion());
            footsteps += player.hooks().iter().filter(|hook| hook.name() == "SoundTable").count();
        }

        // A renderer would draw every part's mesh at its frame, after every advance.
        let parts: Vec<Frame> = player.pose().iter().map(|part| place.compose(part)).collect();
        let top = parts.iter().map(|part| part.origin.z).fold(0.0, f32::max);
        println!(
            "  A second and {footsteps} footsteps later it is {:.2} m north; the highest of its {} \
             parts is {top:.2} m up.",
            place.origin.y,
            parts.len(),
        );
    }
    Ok(())
}

fn stride(player: &Sequencer) -> String {
    match player.playing() {
        Some((animation, cursor)) => format!("frame {cursor:.2} of {animation}"),
        None => "no clip".into(),
    }
}
