//! What the worker around the engine does for it. The other side is `host` in page/worker.js.

use std::sync::atomic::{AtomicU32, Ordering};

use acmotion_scenario::{Runner, Scenario};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_namespace = host)]
extern "C" {
    /// Fills `buffer` from a file that the user picked.
    #[wasm_bindgen(catch)]
    pub fn read(handle: u32, offset: f64, buffer: &mut [u8]) -> Result<(), JsValue>;
    pub fn close(handle: u32);
    pub fn say(line: &str);
    pub fn copy(text: &str);
    pub fn download(name: &str, bytes: &[u8]);
    pub fn panicked(cause: &str);
}

/// The viewer's host.
pub struct Browser;

impl Browser {
    /// It has no size, so nothing leaks.
    pub fn leak() -> &'static mut Self {
        Box::leak(Box::new(Self))
    }
}

impl acmotion_view::Host for Browser {
    fn say(&mut self, line: &str) {
        say(line);
    }

    fn save(&mut self, scenario: &Scenario) -> Result<String, String> {
        static NEXT: AtomicU32 = AtomicU32::new(1);
        let name = format!("play-{}.json", NEXT.fetch_add(1, Ordering::Relaxed));
        download(&name, scenario.to_json().as_bytes());
        Ok(name)
    }

    fn ticked(&mut self, _: &Runner) {}
}
