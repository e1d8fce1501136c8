//! All that never moves: terrain, scenery, statics, buildings and rooms, baked a landblock at a
//! time.
//!
//! [`Assets`] bakes and shares the landblocks. A [`Map`] holds those that one world has reached, so
//! that a step can borrow them. Three rules keep that within the memory budget:
//!
//! - A map is *full* once steps and queries have brought in its share of the budget.
//! - A full map starts afresh before the next tick or spawn, with what is near the bodies.
//! - Until then, queries use an overflow map, which is replaced whenever it fills.

mod bake;
mod barriers;
mod block;
mod cell_list;
mod element_limit;
mod footprint;
mod loaded;
mod locate;
mod rooms;
mod save;
mod scenery;
mod view;

use std::collections::BTreeMap;
use std::ops::Deref;
use std::sync::{Arc, PoisonError, RwLock};

use acmotion_dat::Source;

use self::barriers::Barriers;
pub(crate) use self::block::{Block, Building, Cell, CellKind, CellRef, Room, Solid};
pub(crate) use self::cell_list::CellList;
pub(crate) use self::footprint::Footprint;
use self::loaded::LoadedBlocks;
pub use self::view::{Landblock, Opening, Outline, RoomView, Thing, ThingKind};
use crate::assets::{Assets, Baked, LandblockCache};
use crate::space::{CellId, LandblockId};
use crate::{Error, Result};

/// The landblocks of a world. Each is loaded when it is first reached and then found without a lock.
/// A clone shares them.
#[derive(Clone)]
pub(crate) struct Map {
    assets: Assets,
    edits: Arc<Edits>,
    blocks: Arc<LoadedBlocks>,
    overflow: Arc<RwLock<Option<Arc<Map>>>>,
    barriers: Arc<Barriers>,
}

/// How a world differs from its assets.
#[derive(Default)]
struct Edits {
    /// The landblocks that the caller added, or with `None` removed.
    sources: BTreeMap<LandblockId, Option<Assets>>,
    /// Those landblocks and their neighbours, since statics cross borders.
    cache: LandblockCache,
}

/// The map that one query reads.
pub(crate) enum QueryMap<'a> {
    Own(&'a Map),
    Overflow(Arc<Map>),
}

impl Deref for QueryMap<'_> {
    type Target = Map;

    #[inline]
    fn deref(&self) -> &Map {
        match self {
            Self::Own(map) => map,
            Self::Overflow(map) => map,
        }
    }
}

impl Map {
    pub(crate) fn new(assets: Assets) -> Self {
        let (edits, blocks, overflow, barriers) = Default::default();
        Self { assets, edits, blocks, overflow, barriers }
    }

    pub(crate) fn assets(&self) -> &Assets {
        &self.assets
    }

    fn assets_for(&self, id: LandblockId) -> Option<&Assets> {
        self.edits.sources.get(&id).map_or(Some(&self.assets), Option::as_ref)
    }

    fn cache_for(&self, id: LandblockId) -> &LandblockCache {
        let is_edited = around(id).any(|near| self.edits.sources.contains_key(&near));
        if is_edited { &self.edits.cache } else { self.assets.landblocks() }
    }

    /// The shared copy of a landblock, which is baked if there is none.
    fn fetch(&self, id: LandblockId) -> Baked {
        self.assets.landblock(self.cache_for(id), id, || {
            let baked = bake::bake(self, id);
            self.assets.record_fault(baked.as_ref().map_err(Error::clone));
            baked.map(|block| block.map(Arc::new))
        })
    }

    #[cold]
    fn load(&self, id: LandblockId) -> &Baked {
        self.blocks.insert_reached(id, self.fetch(id))
    }

    #[inline]
    fn baked(&self, id: LandblockId) -> &Baked {
        self.blocks.get(id).unwrap_or_else(|| self.load(id))
    }

    /// `None` also for a landblock that cannot be read, which a moving body treats as missing.
    #[inline]
    pub(crate) fn block(&self, id: LandblockId) -> Option<&Block> {
        self.baked(id).as_ref().ok()?.as_deref()
    }

    pub(crate) fn try_block(&self, id: LandblockId) -> Result<Option<&Arc<Block>>> {
        self.baked(id).as_ref().map(Option::as_ref).map_err(Error::clone)
    }

    #[inline]
    pub(crate) fn cell(&self, id: CellId) -> Option<CellRef<'_>> {
        self.block(id.landblock())?.cell(id.index())
    }

    /// The error is that of the cell's record, if it has one.
    pub(crate) fn try_cell(&self, id: CellId) -> Result<CellRef<'_>> {
        let block = self.try_block(id.landblock())?.ok_or(Error::NoSuchCell(id))?;
        block.cell(id.index()).ok_or_else(|| block.fault_of(id).unwrap_or(Error::NoSuchCell(id)))
    }

    /// This map with one landblock taken from `source`, or with `None` left out.
    pub(crate) fn edited(&self, id: LandblockId, source: Option<Arc<dyn Source>>) -> Self {
        let mut sources = self.edits.sources.clone();
        sources.insert(id, source.map(|top| self.assets.under(top)));
        let edits = Arc::new(Edits { sources, cache: LandblockCache::default() });
        let unchanged = self.loaded().map(|(id, _)| id).filter(|&it| around(id).all(|at| at != it));
        Self { edits, ..self.keeping(unchanged) }
    }

    /// The same map, holding on to only `ids` of what has been loaded.
    fn keeping(&self, ids: impl IntoIterator<Item = LandblockId>) -> Self {
        Self { blocks: Arc::new(self.blocks.subset(ids)), overflow: Arc::default(), ..self.clone() }
    }

    pub(crate) fn loaded(&self) -> impl Iterator<Item = (LandblockId, &Baked)> {
        self.blocks.iter()
    }

    /// Loads a landblock, and holds it whatever the budget until it is [unloaded](Self::unload).
    pub(crate) fn preload(&self, id: LandblockId) {
        if self.blocks.get(id).is_none() {
            self.blocks.insert(id, self.fetch(id));
        }
        self.blocks.preloaded().insert(id);
    }

    /// Frees the landblocks that `keep` turns down, unless another world holds them.
    pub(crate) fn unload(&mut self, keep: impl Fn(LandblockId) -> bool) {
        let (kept, dropped): (Vec<_>, Vec<_>) =
            self.loaded().map(|(id, _)| id).partition(|&id| keep(id));
        if !dropped.is_empty() {
            *self = self.keeping(kept);
            dropped.into_iter().for_each(|id| self.cache_for(id).release(id));
        }
    }

    #[inline]
    pub(crate) fn is_full(&self) -> bool {
        self.blocks.bytes_reached() > self.assets.memory_share()
    }

    /// Starts afresh with what is preloaded, and with the `occupied` landblocks and their neighbours.
    pub(crate) fn shrink_to(&mut self, occupied: impl IntoIterator<Item = LandblockId>) {
        let preloaded = self.blocks.preloaded().clone();
        *self = self.keeping(occupied.into_iter().flat_map(around).chain(preloaded));
    }

    /// The map for a call that borrows its world, and so cannot shrink this one.
    #[inline]
    pub(crate) fn for_query(&self) -> QueryMap<'_> {
        if self.is_full() { QueryMap::Overflow(self.overflow()) } else { QueryMap::Own(self) }
    }

    fn overflow(&self) -> Arc<Self> {
        // The overflow map can be small, since the assets' cache keeps its landblocks too.
        let has_room =
            |map: &Arc<Self>| map.blocks.bytes_reached() <= self.assets.memory_share() / 2;
        let current = self.overflow.read().unwrap_or_else(PoisonError::into_inner).clone();
        current.filter(has_room).unwrap_or_else(|| {
            let fresh = Arc::new(self.keeping([]));
            *self.overflow.write().unwrap_or_else(PoisonError::into_inner) = Some(fresh.clone());
            fresh
        })
    }
}

/// A landblock and its eight neighbours.
pub(crate) fn around(id: LandblockId) -> impl Iterator<Item = LandblockId> {
    let steps = (-1..=1).flat_map(|east| (-1..=1).map(move |north| (east, north)));
    steps.filter_map(move |(east, north)| id.neighbour(east, north))
}
