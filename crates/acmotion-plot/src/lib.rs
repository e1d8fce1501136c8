//! The pictures that the acmotion command draws: maps with lines and marks, and the demo's poster.
//!
//! This crate is internal to acmotion: its API may change in any release.
//!
//! ```
//! use acmotion::Position;
//! use acmotion_plot::{Colour, Line, Mark, Plot, Symbol};
//!
//! let start: Position = "0xA9B40019 [84 12 50]".parse()?;
//! let end: Position = "0xA9B40022 [110 30 50]".parse()?;
//! let mut plot = Plot::new("To the well");
//! plot.line(Line::new([start, end], Colour::BLUE).named("route"));
//! plot.mark(Mark::new(end, Symbol::Cross, Colour::RED).labelled("stuck"));
//! let png: Vec<u8> = plot.png(None)?; // or Some(&world), for a map under it
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod area;
mod canvas;
mod chart;
mod colour;
mod cutaway;
mod ground;
mod map;
mod overlay;
mod plans;
mod plot;
mod poster;
mod profile;
mod rasteriser;
mod side_view;
mod solid;
mod storeys;
mod structures;
mod viewport;

pub use chart::Chart;
pub use colour::Colour;
pub use plot::{Line, Mark, Plot, Symbol};
pub use poster::{Poster, Sample};
pub use side_view::SideView;

/// The result of drawing.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a picture cannot be made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A record that the picture is about cannot be read.
    #[error(transparent)]
    Record(#[from] acmotion_dat::Error),
    /// The pixels cannot be encoded.
    #[error("cannot encode the picture: {0}")]
    Png(String),
}
