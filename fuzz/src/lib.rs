//! What the fuzzers share. Each makes its own seeds when it starts, so no corpus is stored.

pub mod conformance;
pub mod content;
pub mod numbers;
#[path = "../../crates/acmotion-net/tests/net/random.rs"]
mod random;
mod sessions;

use std::fs;
use std::path::Path;

use acmotion::{Frame, Vec3, World};
use acmotion_scenario::Runner;

pub use sessions::session;

/// Writes seeds into the folder that `cargo fuzz run` gives to `target`.
pub fn sow(target: &str, seeds: impl IntoIterator<Item: AsRef<[u8]>>) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus").join(target);
    fs::create_dir_all(&folder).unwrap();
    for (index, seed) in seeds.into_iter().enumerate() {
        fs::write(folder.join(format!("seed-{index}")), seed).unwrap();
    }
}

/// Plays a scenario until it ends, fails or has had `ticks` ticks.
pub fn play(runner: &mut Runner, ticks: u32) {
    while !runner.is_done() && runner.tick() < ticks && runner.step().is_ok() {}
    assert_finite(runner.world());
    let mut trace = Vec::new();
    runner.write_trace(&mut trace).unwrap();
    str::from_utf8(&trace).unwrap().lines().for_each(assert_json);
}

/// Whatever the engine has accepted, no body may be left with a number that is not finite.
pub fn assert_finite(world: &World) {
    let is_finite = |vector: Vec3| <[f32; 3]>::from(vector).iter().all(|it| it.is_finite());
    for body in world.bodies() {
        let position = body.position();
        let mut frames = vec![Frame::IDENTITY; body.part_count()];
        body.pose(&mut frames);
        frames.push(Frame::new(position.origin, position.rotation));
        assert!(is_finite(body.velocity()), "a velocity of {:?}", body.velocity());
        for frame in frames {
            let is_turn = <[f32; 4]>::from(frame.rotation).iter().all(|it| it.is_finite());
            assert!(is_finite(frame.origin) && is_turn, "{frame:?} in a body at {position:?}");
        }
    }
}

/// Panics unless `line` is JSON.
pub fn assert_json(line: &str) {
    serde_json::from_str::<serde_json::Value>(line)
        .unwrap_or_else(|error| panic!("{error}: {line}"));
}
