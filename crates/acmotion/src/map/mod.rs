//! All that never moves: terrain, scenery, statics, buildings and rooms, baked a landblock at a
//! time.

mod bake;
mod block;
mod budget;
mod footprint;
mod locate;
mod reach;
mod rooms;
mod scenery;
mod view;

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use acmotion_dat::Source;

pub(crate) use self::block::{Block, Building, Cell, CellKind, Room, Site, Solid};
pub(crate) use self::footprint::Footprint;
pub(crate) use self::reach::Reach;
pub use self::view::{Landblock, Opening, Outline, RoomView, Thing, ThingKind};
use crate::assets::Assets;
use crate::space::{CellId, LandblockId};
use crate::{Error, Result};

/// A landblock once it has been asked for. `None` if the source lacks it.
type Slot = OnceLock<Result<Option<Arc<Block>>>>;
type Column = OnceLock<Box<[Slot; 256]>>;

/// The landblocks of a world. Each is baked when it is first reached and then found without a lock.
/// A clone shares them.
#[derive(Clone)]
pub(crate) struct Map {
    assets: Assets,
    /// The landblocks that the caller added, or with `None` removed.
    edits: Arc<BTreeMap<LandblockId, Option<Assets>>>,
    columns: Arc<[Column; 256]>,
}

impl Map {
    pub(crate) fn new(assets: Assets) -> Self {
        Self { assets, edits: Arc::default(), columns: Arc::new([const { OnceLock::new() }; 256]) }
    }

    pub(crate) fn assets(&self) -> &Assets {
        &self.assets
    }

    fn assets_for(&self, id: LandblockId) -> Option<&Assets> {
        self.edits.get(&id).map_or(Some(&self.assets), Option::as_ref)
    }

    #[inline]
    fn slot(&self, id: LandblockId) -> &Slot {
        let column = &self.columns[usize::from(id.x())];
        &column.get_or_init(|| Box::new([const { OnceLock::new() }; 256]))[usize::from(id.y())]
    }

    #[inline(never)]
    fn load(&self, id: LandblockId) -> &Result<Option<Arc<Block>>> {
        self.slot(id).get_or_init(|| {
            let baked = bake::bake(self, id);
            self.assets.forgive(baked.as_ref().map_err(Error::clone));
            baked.map(|block| block.map(Arc::new))
        })
    }

    /// To a body that is on its way, a landblock that cannot be read is as void as a missing one.
    #[inline(always)]
    pub(crate) fn block(&self, id: LandblockId) -> Option<&Block> {
        let column = self.columns[usize::from(id.x())].get();
        let baked = column.and_then(|column| column[usize::from(id.y())].get());
        baked.unwrap_or_else(|| self.load(id)).as_ref().ok()?.as_deref()
    }

    pub(crate) fn try_block(&self, id: LandblockId) -> Result<Option<&Arc<Block>>> {
        self.load(id).as_ref().map(Option::as_ref).map_err(Error::clone)
    }

    #[inline(always)]
    pub(crate) fn site(&self, id: CellId) -> Option<Site<'_>> {
        self.block(id.landblock())?.site(id.index())
    }

    /// The error is that of the cell's record, if it has one.
    pub(crate) fn try_site(&self, id: CellId) -> Result<Site<'_>> {
        let block = self.try_block(id.landblock())?.ok_or(Error::NoSuchCell(id))?;
        block.site(id.index()).ok_or_else(|| block.fault_of(id).unwrap_or(Error::NoSuchCell(id)))
    }

    /// This map with one landblock taken from `source`, or with `None` left out.
    pub(crate) fn edited(&self, id: LandblockId, source: Option<Arc<dyn Source>>) -> Self {
        // Statics cross borders, so the neighbours change too.
        let mut map =
            self.keeping(|other| other.x().abs_diff(id.x()) > 1 || other.y().abs_diff(id.y()) > 1);
        Arc::make_mut(&mut map.edits).insert(id, source.map(|top| self.assets.under(top)));
        map
    }

    /// The same map, holding on to only some of what has been baked.
    pub(crate) fn keeping(&self, keep: impl Fn(LandblockId) -> bool) -> Self {
        let map = Self { edits: Arc::clone(&self.edits), ..Self::new(self.assets.clone()) };
        for (id, baked) in self.loaded().filter(|&(id, _)| keep(id)) {
            map.slot(id).get_or_init(|| baked.clone());
        }
        map
    }

    pub(crate) fn loaded(
        &self,
    ) -> impl Iterator<Item = (LandblockId, &Result<Option<Arc<Block>>>)> {
        let columns = (0..=255).zip(self.columns.iter()).filter_map(|(x, c)| Some((x, c.get()?)));
        columns.flat_map(|(x, column)| {
            let slots = (0..=255).zip(column.iter());
            slots.filter_map(move |(y, slot)| Some((LandblockId::new(x, y), slot.get()?)))
        })
    }
}
