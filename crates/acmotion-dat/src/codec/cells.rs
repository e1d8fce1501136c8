//! The records of the cell file, and the iteration list.

use super::{Codec, Decoded, Reader, Wire, Writer, bit_for};
use crate::Era;
use crate::records::*;

const HAS_STATICS: u32 = 2;
const HAS_RESTRICTION: u32 = 8;
const CELL_PARTS: u32 = HAS_STATICS | HAS_RESTRICTION;
const HAS_RESTRICTIONS: u16 = 1;
const FIRST_SURFACE: u32 = 0x0800_0000;
const FIRST_ENVIRONMENT: u32 = 0x0D00_0000;

wire! {
    CellPortal { flags, polygon, other_cell, other_portal }
    Building { model, frame, leaf_count, portals }
}

impl Codec for EnvCell {
    fn starts_with_id(era: Era) -> bool {
        era == Era::Since2005
    }

    fn key(&self) -> u32 {
        self.id
    }

    fn read(id: u32, r: &mut Reader) -> Decoded<Self> {
        let flags: u32 = r.get()?;
        match r.is_old() {
            true => r.expect_id(id)?,
            // A second copy of the id.
            false => drop(r.bytes(4)?),
        }
        let &[surface_count, portal_count] = r.array()?;
        let visible_count: u16 = r.get()?;
        let surface = |bytes| FIRST_SURFACE | u32::from(u16::from_le_bytes(bytes));
        let surfaces = r.table(surface_count.into(), surface)?;
        r.align_if_old()?;
        let ([environment, shape], frame) = r.get::<([u16; 2], Frame)>()?;
        let portals = r.list(portal_count.into())?;
        let visible_cells = r.shorts(visible_count.into())?;
        r.align_if_old()?;
        Ok(Self {
            id,
            flags: flags & !CELL_PARTS,
            surfaces,
            environment: FIRST_ENVIRONMENT | u32::from(environment),
            shape,
            frame,
            portals,
            visible_cells,
            statics: r.get_if(flags & HAS_STATICS != 0)?,
            restriction: r.get_if(flags & HAS_RESTRICTION != 0)?,
        })
    }

    fn write(&self, w: &mut Writer) {
        let present =
            bit_for(&self.statics, HAS_STATICS) | bit_for(&self.restriction, HAS_RESTRICTION);
        w.put(&[self.flags & !CELL_PARTS | present, self.id]);
        w.count::<u8>(self.surfaces.len(), "surfaces");
        w.count::<u8>(self.portals.len(), "portals");
        w.count::<u16>(self.visible_cells.len(), "visible cells");
        for &surface in &self.surfaces {
            w.short_id(surface, FIRST_SURFACE);
        }
        w.short_id(self.environment, FIRST_ENVIRONMENT);
        w.put(&(self.shape, self.frame));
        w.all(&self.portals);
        w.all(&self.visible_cells);
        w.all(&self.statics);
        w.all(&self.restriction);
    }
}

impl Codec for LandBlock {
    fn key(&self) -> u32 {
        self.id
    }

    fn read(id: u32, r: &mut Reader) -> Decoded<Self> {
        let block = Self { id, has_info: r.get()?, terrain: r.get()?, heights: r.get()? };
        r.align()?;
        Ok(block)
    }

    fn write(&self, w: &mut Writer) {
        w.put(&self.has_info);
        w.put(&self.terrain);
        w.bytes(&self.heights);
        w.align();
    }
}

impl Codec for LandBlockInfo {
    fn key(&self) -> u32 {
        self.id
    }

    fn read(id: u32, r: &mut Reader) -> Decoded<Self> {
        let (cell_count, objects) = r.get()?;
        let [building_count, flags] = r.get::<[u16; 2]>()?;
        Ok(Self {
            id,
            cell_count,
            objects,
            flags: flags & !HAS_RESTRICTIONS,
            buildings: r.list(building_count.into())?,
            restrictions: r.get_if(flags & HAS_RESTRICTIONS != 0)?,
        })
    }

    fn write(&self, w: &mut Writer) {
        w.put(&self.cell_count);
        w.put(&self.objects);
        w.count::<u16>(self.buildings.len(), "buildings");
        w.put(&(self.flags & !HAS_RESTRICTIONS | u16::from(self.restrictions.is_some())));
        w.all(&self.buildings);
        w.all(&self.restrictions);
    }
}

impl Wire for BuildingPortal {
    const MIN_BYTES: usize = 8;

    fn read(r: &mut Reader) -> Decoded<Self> {
        let [flags, other_cell] = r.get::<[u16; 2]>()?;
        let (other_portal, visible_count) = r.get::<(i16, u16)>()?;
        let visible_cells = r.shorts(visible_count.into())?;
        r.align()?;
        Ok(Self { flags, other_cell, other_portal, visible_cells })
    }

    fn write(&self, w: &mut Writer) {
        w.put(&([self.flags, self.other_cell], self.other_portal));
        w.count::<u16>(self.visible_cells.len(), "visible cells");
        w.all(&self.visible_cells);
        w.align();
    }
}

impl Wire for Restrictions {
    const MIN_BYTES: usize = 4;

    fn read(r: &mut Reader) -> Decoded<Self> {
        let [count, buckets] = r.get::<[u16; 2]>()?;
        Ok(Self { buckets, cells: r.list(count.into())? })
    }

    fn write(&self, w: &mut Writer) {
        w.count::<u16>(self.cells.len(), "restricted cells");
        w.put(&self.buckets);
        w.all(&self.cells);
    }
}

impl Codec for Iterations {
    fn starts_with_id(_: Era) -> bool {
        false
    }

    fn key(&self) -> u32 {
        Self::ID
    }

    /// Servers patch this list, so values that do not add up to the total are no fault.
    fn read(_: u32, r: &mut Reader) -> Decoded<Self> {
        Ok(Self { total: r.get()?, values: r.list(r.remaining() / 4)? })
    }

    fn write(&self, w: &mut Writer) {
        w.put(&self.total);
        w.all(&self.values);
    }
}
