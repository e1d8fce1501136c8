//! The window of the acmotion command.
//!
//! This crate is internal to acmotion, and its API may change in any release.
//!
//! A [`Session`] is live play, a scenario or a capture. [`open`] shows one in a window, and
//! [`Offscreen`] draws it with no display. Data moves one way:
//!
//! ```text
//! keys ─► playback ─► session (the engine) ─► poses ─┐
//!                                                    ├─► scene ─► draw list ─► gpu
//!             records ─► acmotion-mesh ─► streamer ──┘
//! ```

mod camera;
mod controls;
mod draw_list;
mod encode;
mod error;
mod figures;
mod findings;
mod going;
mod gpu;
mod landblock;
mod layout;
mod offscreen;
mod overlay;
mod panel;
mod playback;
mod preview;
mod scene;
mod session;
mod streamer;
#[cfg(test)]
mod tests;
mod viewer;
mod window;

pub use camera::Orbit;
pub use error::{Error, Result};
pub use findings::viewpoint;
pub use offscreen::Offscreen;
pub use overlay::Overlay;
pub use session::{Session, Spawn};
pub use viewer::{Host, Options};

/// Shows `session` in a window until that is closed or fails. Either way it also gives what was
/// played, if the play was live.
///
/// Call it once, on the main thread.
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
