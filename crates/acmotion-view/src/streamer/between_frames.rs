//! Runs the loader for a short while in each frame.

use std::time::Duration;

use web_time::Instant;

use super::loader::{Loaded, Loader, Request};

/// No further load starts in a frame that has spent this long on loading.
const BUDGET: Duration = Duration::from_millis(6);

pub struct Driver(Loader);

impl Driver {
    pub fn new(loader: Loader) -> Self {
        Self(loader)
    }

    pub fn ask(&mut self, request: Request) {
        self.0.ask(request);
    }

    pub fn take_ready(&mut self) -> Vec<Loaded> {
        let deadline = Instant::now() + BUDGET;
        std::iter::from_fn(|| (Instant::now() < deadline).then(|| self.0.load_next())?).collect()
    }

    pub fn wait(&mut self) -> Option<Loaded> {
        self.0.load_next()
    }
}
