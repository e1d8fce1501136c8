//! Judges where an Asheron's Call server's content places things.
//!
//! [`Content`] loads ACE's SQL and GDLE's JSON as a server does, into [`Placement`]s and
//! [`Warning`]s. [`judge_all`] gives each placement a [`Finding`], and [`corrected_copy`] writes the
//! corrected places into a copy of a file.
//!
//! ```no_run
//! use acmotion::{Assets, World};
//! use acmotion_audit::{Content, Verdict, judge};
//!
//! let world = World::new(Assets::open("C:/Turbine/Asheron's Call")?);
//! for placement in Content::read(&["my-patch"])?.placements() {
//!     let finding = judge(&world, placement)?;
//!     if finding.verdict != Verdict::Ok {
//!         println!("{}:{}: {}", placement.file.display(), placement.line, finding.verdict.name());
//!     }
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod content;
mod copy;
mod correction;
mod database;
mod error;
mod files;
mod finding;
mod json;
mod lint;
mod placement;
mod placing;
mod sheet;
mod site;
mod sql;
mod stacking;
mod support_tree;
mod verdict;
mod warning;
mod weenie;

pub use content::Content;
pub use copy::{corrected_bytes, corrected_copy};
pub use error::{Error, Result};
pub use files::ContentFile;
pub use finding::{Finding, judge, judge_all, warnings};
pub use placement::{Class, Figure, Placement, PlacementKind};
pub use site::Site;
pub use stacking::judge_stacked;
pub use verdict::Verdict;
pub use warning::{Warning, WarningKind};
