//! The source of records, and what is baked from those that many landblocks and bodies share.

mod animations;
mod cache;
mod digests;
mod landblocks;
mod layer;
mod model;
mod room_shape;
mod sounds;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use acmotion_dat::records::{Environment, Region, Scene, SoundTable};
use acmotion_dat::{Dats, Record, Source};

use self::cache::Cache;
pub(crate) use self::landblocks::{Baked, LandblockCache, bytes_of};
use self::model::PartShape;
pub(crate) use self::model::{Model, Part};
pub(crate) use self::room_shape::RoomShape;
use crate::anim::{Animation, MotionTable, Rig};
use crate::space::LandblockId;
use crate::{Error, Result};

const DEFAULT_MEMORY_BUDGET: usize = 96 << 20;

/// The game's data. A record is read when it is first needed, and what is baked from it is kept,
/// within a [budget](Self::set_memory_budget).
///
/// A clone shares everything, and any number of threads and worlds may use it at once.
#[derive(Clone)]
pub struct Assets(Arc<Shared>);

struct Shared {
    source: Arc<dyn Source>,
    motion_tables: Cache<MotionTable>,
    /// `None` for one that is missing or has no frames.
    animations: Cache<Option<Arc<Animation>>>,
    rigs: Cache<Rig>,
    models: Cache<Model>,
    part_shapes: Cache<PartShape>,
    environments: Cache<Vec<RoomShape>>,
    scenes: Cache<Scene>,
    regions: Cache<Region>,
    landblocks: LandblockCache,
    memory_budget: AtomicUsize,
    sound_tables: Cache<SoundTable>,
    /// By setup.
    default_sound_tables: Cache<u32>,
    /// By id in the portal file, and by landblock.
    digests: Cache<u64>,
    landblock_digests: Cache<u64>,
    /// By their text, so that each is listed once and in an order that no thread decides.
    faults: Arc<Mutex<BTreeMap<String, Error>>>,
}

impl Assets {
    /// Opens the portal and cell files in `folder`, of any era. A running game can hold them too.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self> {
        Ok(Self::new(Dats::open(folder)?))
    }

    /// Takes records from anywhere, such as a world that `acmotion-build` made in memory.
    pub fn new(source: impl Source + 'static) -> Self {
        Self::sharing(Arc::new(source), Arc::default())
    }

    fn sharing(source: Arc<dyn Source>, faults: Arc<Mutex<BTreeMap<String, Error>>>) -> Self {
        Self(Arc::new(Shared {
            source,
            motion_tables: Cache::default(),
            animations: Cache::default(),
            rigs: Cache::default(),
            models: Cache::default(),
            part_shapes: Cache::default(),
            environments: Cache::default(),
            scenes: Cache::default(),
            regions: Cache::default(),
            landblocks: LandblockCache::default(),
            memory_budget: DEFAULT_MEMORY_BUDGET.into(),
            sound_tables: Cache::default(),
            default_sound_tables: Cache::default(),
            digests: Cache::default(),
            landblock_digests: Cache::default(),
            faults,
        }))
    }

    /// Where the records come from, for those that movement does not need, such as textures.
    pub fn source(&self) -> &dyn Source {
        &*self.0.source
    }

    /// The bad records that have been met so far, each once.
    ///
    /// A static, a building or a room whose record is bad is left out, and the rest of its
    /// landblock works. So is a clip, and a setup's part has no mesh. Show these to whoever owns the files.
    pub fn faults(&self) -> Vec<Error> {
        let faults = self.0.faults.lock().unwrap_or_else(PoisonError::into_inner);
        faults.values().cloned().collect()
    }

    /// Sets roughly how many bytes of landblocks stay baked when no body is near them. The default
    /// is 96 MiB. What is dropped is baked again when it is needed, so no result changes.
    ///
    /// Half is for the landblocks that any world asked for last. Each world may also hold up to half
    /// on its own account. What [`World::load_around`](crate::World::load_around) loads is extra.
    pub fn set_memory_budget(&self, bytes: usize) {
        self.0.memory_budget.store(bytes, Ordering::Relaxed);
    }

    /// The bytes for a cache of landblocks, and for what one world holds.
    #[inline]
    pub(crate) fn memory_share(&self) -> usize {
        self.0.memory_budget.load(Ordering::Relaxed) / 2
    }

    /// The landblocks that are baked from this source alone.
    pub(crate) fn landblocks(&self) -> &LandblockCache {
        &self.0.landblocks
    }

    /// A landblock from `cache`, or else from `bake`.
    pub(crate) fn landblock(
        &self,
        cache: &LandblockCache,
        id: LandblockId,
        bake: impl FnOnce() -> Baked,
    ) -> Baked {
        cache.get(id, self.memory_share(), bake, || {
            self.0.environments.drop_unused();
            // Models first, as they hold their parts.
            self.0.models.drop_unused();
            self.0.part_shapes.drop_unused();
        })
    }

    /// Assets in which the landblocks and the other records of `top` come first.
    pub(crate) fn under(&self, top: Arc<dyn Source>) -> Self {
        let layer = layer::Layer { top, base: Arc::clone(&self.0.source) };
        Self::sharing(Arc::new(layer), Arc::clone(&self.0.faults))
    }

    /// The value, or `None` once the fault is noted.
    pub(crate) fn record_fault<T>(&self, result: Result<T>) -> Option<T> {
        result.map_err(|fault| self.add_fault(fault)).ok()
    }

    pub(crate) fn add_fault(&self, fault: Error) {
        let mut faults = self.0.faults.lock().unwrap_or_else(PoisonError::into_inner);
        faults.insert(fault.to_string(), fault);
    }

    pub(crate) fn record<R: Record>(&self, id: u32) -> Result<Option<R>> {
        Ok(self.source().get(id)?)
    }

    pub(crate) fn required<R: Record>(&self, kind: &'static str, id: u32) -> Result<R> {
        self.record(id)?.ok_or(Error::MissingRecord { kind, id })
    }

    /// A Setup, or a GfxObj taken as a model of one part.
    pub(crate) fn model(&self, id: u32) -> Result<Arc<Model>> {
        self.0.models.get(id, || match id >> 24 {
            1 => Ok(Model::of_part(id, self.part_shape(id)?)),
            _ => Model::bake(id, &self.required("setup", id)?, |part| {
                self.record_fault(self.part_shape(part))
                    .unwrap_or_else(|| Arc::new(PartShape::empty()))
            }),
        })
    }

    fn part_shape(&self, id: u32) -> Result<Arc<PartShape>> {
        self.0.part_shapes.get(id, || {
            PartShape::bake(&self.required("model", id)?)
                .map_err(|cause| Error::bad_record(id, cause))
        })
    }

    pub(crate) fn environment(&self, id: u32) -> Result<Arc<Vec<RoomShape>>> {
        self.0.environments.get(id, || {
            let shapes = self.required::<Environment>("environment", id)?.shapes;
            let baked: Result<_, String> = shapes.iter().map(RoomShape::bake).collect();
            baked.map_err(|cause| Error::bad_record(id, cause))
        })
    }

    pub(crate) fn scene(&self, id: u32) -> Result<Arc<Scene>> {
        self.0.scenes.get(id, || self.required("scene", id))
    }

    pub(crate) fn region(&self) -> Result<Arc<Region>> {
        self.0.regions.get(Region::ID, || self.required("region", Region::ID))
    }
}

impl std::fmt::Debug for Assets {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Assets").finish_non_exhaustive()
    }
}
