//! Where in a capture the engine's predictions miss the reports.

use acmotion_net::{ObjectId, Replay, ReplayOptions};
use web_time::Instant;

/// A report that the engine missed by more than a replay's tolerance.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Parting {
    pub tick: u32,
    pub object: ObjectId,
    /// In metres.
    pub error: f32,
}

/// Plays a copy of a capture ahead of the window, a little in each frame.
#[derive(Default)]
pub struct Partings {
    /// `None` once it has ended.
    replay: Option<Box<Replay>>,
    tick: u32,
    /// By rising tick.
    pub found: Vec<Parting>,
}

impl Partings {
    /// `replay` has not started.
    pub fn of(replay: &Replay) -> Self {
        Self { replay: Some(Box::new(replay.clone())), ..Self::default() }
    }

    /// Searches on until the deadline. Gives the capture's last tick when it gets there.
    pub fn search(&mut self, deadline: Option<Instant>) -> Option<u32> {
        let (replay, tolerance) = (self.replay.as_mut()?, ReplayOptions::default().tolerance);
        while deadline.is_none_or(|deadline| Instant::now() < deadline) {
            // A failure is reported when the window's own replay gets there.
            if !replay.step().unwrap_or(false) {
                self.replay = None;
                return Some(self.tick);
            }
            self.tick += 1;
            for missed in replay.comparisons().iter().filter(|it| it.error > tolerance) {
                self.found.push(Parting {
                    tick: self.tick,
                    object: missed.object,
                    error: missed.error,
                });
            }
        }
        None
    }
}
