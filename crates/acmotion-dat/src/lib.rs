//! Reads and writes the DAT files of Asheron's Call.
//!
//! [`Dats`] opens the game's folder and [`RecordSet`] holds records made in memory. Both are a
//! [`Source`], from which the types in [`records`] are read by id. [`DatFile`] is one file, and
//! [`DatWriter`] makes one. Files of either [`Era`] and any [`MotionNumbering`] give their records as
//! the last client's files would hold them.
//!
//! ```
//! use acmotion_dat::records::Setup;
//! use acmotion_dat::{Dats, FileKind, RecordSet};
//!
//! let mut made = RecordSet::new();
//! made.insert(&Setup { id: 0x0200_0001, height: 1.8, ..Setup::default() })?;
//!
//! // With the game installed: Dats::open("C:/Turbine/Asheron's Call")
//! let dats = Dats::from_bytes(made.to_dat(FileKind::Portal)?, made.to_dat(FileKind::Cell)?)?;
//! let human: Option<Setup> = dats.get(0x0200_0001)?;
//! assert_eq!(human.map(|setup| setup.height), Some(1.8));
//! # Ok::<(), acmotion_dat::Error>(())
//! ```

mod codec;
mod container;
mod dats;
mod era;
mod error;
mod kind;
mod numbering;
mod record_set;
pub mod records;
mod source;
mod translate;
mod verify;

pub use container::{DatFile, DatWriter, Entry, FileKind};
pub use dats::Dats;
pub use era::Era;
pub use error::{Error, Result};
pub use kind::{AnyRecord, Record, RecordKind};
pub use numbering::MotionNumbering;
pub use record_set::RecordSet;
pub use source::Source;
pub use verify::{Contents, FaultKind, Report, Tally, Verification, Verifier, VerifyProgress};
