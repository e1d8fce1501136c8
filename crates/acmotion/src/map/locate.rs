//! Which cell a point is in.

use super::{CellRef, Map};
use crate::space::{CellId, LandblockId, Position, Vec3};
use crate::{Error, Result};

impl Map {
    /// `near` or any declared room that holds `point`, or else the outdoor cell under it.
    /// A dungeon has no outdoors. `point` is in the axes of `near`'s landblock.
    pub(crate) fn true_cell(&self, near: CellId, point: Vec3) -> Result<Option<CellRef<'_>>> {
        let home = near.landblock();
        let written = near.is_indoors().then(|| self.try_cell(near)).transpose()?;
        let room_in = |id: LandblockId| -> Result<_> {
            let local = point + id.offset_to(home);
            Ok(self.try_block(id)?.and_then(|block| block.rooms().find(|room| room.holds(local))))
        };
        if let Some(room) = written.filter(|room| room.holds(point)) {
            return Ok(Some(room));
        }
        let room = room_in(home)?;
        if room.is_some() || written.is_some_and(|cell| !cell.is_seen_outside()) {
            return Ok(room);
        }
        let Some(under) = home.outdoor_cell(point.x, point.y) else { return Ok(None) };
        let neighbour = Some(under.landblock()).filter(|&id| id != home);
        Ok(neighbour.map(room_in).transpose()?.flatten().or_else(|| self.cell(under)))
    }

    /// The cell that a placement starts from. Retail looks for a better room only among those in
    /// sight of the written one, and only if that is a room. `foot` is the foot's centre.
    pub(crate) fn starting_cell(
        &self,
        position: &Position,
        foot: Vec3,
    ) -> Result<Option<CellRef<'_>>> {
        let Position { cell, origin, .. } = *position;
        if cell.is_indoors() {
            let written = self.try_cell(cell)?;
            let visible = written.room().into_iter().flat_map(|room| &room.visible);
            let visible =
                visible.filter(|&&index| index >= 0x100).filter_map(|&i| written.block.cell(i));
            let room = std::iter::once(written).chain(visible).find(|room| room.holds(foot));
            if room.is_some() || !written.is_seen_outside() {
                return Ok(room);
            }
        }
        let under = cell.landblock().outdoor_cell(origin.x, origin.y);
        self.try_cell(under.ok_or(Error::NoSuchCell(cell))?).map(Some)
    }

    /// Whether a cell is outdoors or a room of a building.
    pub(crate) fn is_seen_outside(&self, id: CellId) -> bool {
        !id.is_indoors() || self.cell(id).is_some_and(|cell| cell.is_seen_outside())
    }
}

impl CellRef<'_> {
    pub(crate) fn is_seen_outside(&self) -> bool {
        self.room().is_none_or(|room| room.is_seen_outside)
    }
}
