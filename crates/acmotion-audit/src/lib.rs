//! Judges where an Asheron's Call server's content places things.
//!
//! [`Content`] reads ACE's SQL and GDLE's JSON into [`Placement`]s.

mod content;
mod error;
mod files;
mod json;
mod placement;
mod sheet;
mod sql;
mod weenie;

pub use content::Content;
pub use error::{Error, Result};
pub use files::ContentFile;
pub use placement::{Class, Figure, Placement, PlacementKind};
