//! The viewer as a static web page. Internal to acmotion.
//!
//! `page/` has the HTML, CSS and JavaScript. It runs this crate in a worker, through `src/page/`.

pub mod jobs;
#[cfg(target_family = "wasm")]
mod page;
