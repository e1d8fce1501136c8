//! The viewer of the acmotion command and of its web page.
//!
//! This crate is internal to acmotion, and its API may change in any release.
//!
//! A [`Session`] is live play, a scenario or a capture. [`open`] shows one in a window, and
//! [`Offscreen`] draws it with no display. In a browser, `Embedded` draws it on a canvas. Data moves one way:
//!
//! ```text
//! keys ─► playback ─► session (the engine) ─► poses ─┐
//!                                                    ├─► scene ─► draw list ─► gpu
//!             records ─► acmotion-mesh ─► streamer ──┘
//! ```

mod camera;
mod controls;
mod draw_list;
#[cfg(target_family = "wasm")]
mod embedded;
#[cfg(not(target_family = "wasm"))]
mod encode;
mod error;
mod figures;
mod findings;
mod going;
mod gpu;
mod landblock;
mod layout;
#[cfg(not(target_family = "wasm"))]
mod offscreen;
mod overlay;
mod panel;
mod playback;
mod preview;
mod scene;
mod screen;
mod session;
mod streamer;
#[cfg(test)]
mod tests;
mod viewer;
#[cfg(not(target_family = "wasm"))]
mod window;

pub use camera::Orbit;
#[cfg(target_family = "wasm")]
pub use embedded::Embedded;
pub use error::{Error, Result};
pub use findings::viewpoint;
#[cfg(not(target_family = "wasm"))]
pub use offscreen::Offscreen;
pub use overlay::Overlay;
pub use session::{Session, Spawn};
pub use viewer::{Host, Options};

/// Where play starts in game files: Holtburg, on the ground.
pub const HOLTBURG: &str = "42.1N, 33.6E";

/// Shows `session` in a window until that is closed or fails. Either way it also gives what was
/// played, if the play was live.
///
/// Call it once, on the main thread.
#[cfg(not(target_family = "wasm"))]
pub fn open(
    session: Session,
    options: &Options,
    host: &mut dyn Host,
) -> (Option<acmotion_scenario::Scenario>, Result<()>) {
    match viewer::Viewer::new(session, options, host) {
        Ok(mut viewer) => {
            let outcome = window::open(&mut viewer, options.size);
            (viewer.playback.session.recorded(), outcome)
        }
        Err(error) => (None, Err(error)),
    }
}
