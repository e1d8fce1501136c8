//! The scenarios and traces of the acmotion command.
//!
//! This crate is internal to acmotion: the file formats are kept for good, but its API may change in
//! any release.
//!
//! ```
//! use acmotion_scenario::{Command, Scenario};
//!
//! let mut scenario: Scenario = r#"{"dt": 0.05, "ticks": 40, "bodies": [
//!     {"name": "me", "setup": "0x02000001", "motion_table": "0x09000001", "at": "42.1N 33.6E"}
//! ]}"#.parse()?;
//! scenario.bodies[0].push(5, Command::Jump { extent: 1.0 });
//! assert_eq!(scenario.to_json().parse::<Scenario>()?, scenario);
//! # Ok::<(), acmotion_scenario::Error>(())
//! ```

mod error;
mod explain;
mod following;
mod json;
mod read;
mod runner;
mod save;
mod scenario;
mod schedule;
mod summary;
mod trace;
mod write;

pub use error::{Error, Result};
pub use explain::{Explainer, Listener, Sentence};
pub use runner::Runner;
pub use save::SavedRun;
pub use scenario::*;
pub use summary::Summary;
