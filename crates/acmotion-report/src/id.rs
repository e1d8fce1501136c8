//! An id as a user types it.

use acmotion::CellId;
use anyhow::Result;

/// What an id names.
#[derive(Clone, Copy)]
pub enum Wanted {
    /// The record with this id.
    Record(u32),
    /// The landblock whose cells' ids start at this one.
    Landblock(u32),
}

/// Reads hex. Four digits name a landblock.
pub fn parse_id(text: &str) -> Result<Wanted> {
    let CellId(id) = text.parse()?;
    let digits = text.trim().trim_start_matches("0x").trim_start_matches("0X").len();
    Ok(if digits == 4 { Wanted::Landblock(id << 16) } else { Wanted::Record(id) })
}
