//! Keeps the landblocks and models near the camera loaded.

// A browser's worker can start no thread.
#[cfg_attr(target_family = "wasm", path = "between_frames.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "thread.rs")]
mod driver;
mod loader;

use std::collections::BTreeMap;
use std::sync::Arc;

use acmotion::{CellId, LandblockId, SetupId, World};
use acmotion_mesh::{Appearance, Ground, Library, Model};
use rustc_hash::FxHashMap;

use self::driver::Driver;
use self::loader::{Loaded, Loader, Request};
use crate::gpu::Gpu;
use crate::landblock::Block;

/// Landblocks up to this many columns and rows away are loaded, and one further are kept.
const RADIUS: i32 = 2;

/// A model that no frame has asked for is kept for this many more.
const KEPT_FRAMES: u64 = 600;

pub struct Streamer {
    /// `None` where the world has no landblock.
    blocks: BTreeMap<LandblockId, Option<Block>>,
    models: FxHashMap<Appearance, FxHashMap<SetupId, Wanted>>,
    frame: u64,
    /// The landblock in view, and how many columns and rows around it are wanted.
    area: Option<(LandblockId, i32)>,
    warnings: Vec<String>,
    /// `None` once it has been stopped.
    driver: Option<Driver>,
}

#[derive(Default)]
struct Wanted {
    /// `None` until it arrives.
    model: Option<Arc<Model>>,
    last_frame: u64,
}

impl Streamer {
    /// A clone of a world shares its map, so what is baked here is ready for bodies too.
    pub fn new(world: &World) -> (Self, Arc<[Ground]>) {
        let mut library = Library::new(world.assets().clone());
        let grounds = library.grounds();
        let streamer = Self {
            blocks: BTreeMap::new(),
            models: FxHashMap::default(),
            area: None,
            frame: 0,
            warnings: Vec::new(),
            driver: Some(Driver::new(Loader::new(world.clone(), library))),
        };
        (streamer, grounds)
    }

    pub fn upload_to(&mut self, gpu: &Arc<Gpu>) {
        self.ask(Request::UploadTo(gpu.clone()));
    }

    /// Takes in what has been loaded, and asks for what is missing around `cell`.
    pub fn update(&mut self, cell: CellId) {
        for loaded in self.driver.as_mut().map(Driver::take_ready).unwrap_or_default() {
            self.receive(loaded);
        }
        self.frame += 1;
        self.models.retain(|_, setups| {
            setups.retain(|_, wanted| self.frame - wanted.last_frame < KEPT_FRAMES);
            !setups.is_empty()
        });
        self.look_from(cell);
    }

    fn look_from(&mut self, cell: CellId) {
        // A dungeon's neighbours on the map are other dungeons, which cannot be seen from it.
        let (centre, radius) = (cell.landblock(), if self.is_dungeon(cell) { 0 } else { RADIUS });
        if self.area.replace((centre, radius)) != Some((centre, radius)) {
            self.blocks.retain(|&id, _| steps_between(id, centre) <= RADIUS + 1);
            self.ask(Request::Blocks(self.missing().collect()));
        }
    }

    /// Waits for all that has been asked for. False if nothing was outstanding.
    pub fn settle(&mut self) -> bool {
        let mut waited = false;
        while (self.missing().next().is_some() || self.awaits_a_model())
            && let Some(loaded) = self.driver.as_mut().and_then(Driver::wait)
        {
            self.receive(loaded);
            waited = true;
        }
        waited
    }

    pub fn blocks(&self) -> impl Iterator<Item = &Block> {
        self.blocks.values().flatten()
    }

    /// How many landblocks have been answered for, with those that the world lacks.
    #[cfg(test)]
    pub fn asked_for(&self) -> usize {
        self.blocks.len()
    }

    /// A room whose landblock has yet to arrive counts as a dungeon's, as darkness hides the wait.
    pub fn is_dungeon(&self, cell: CellId) -> bool {
        let block = self.blocks.get(&cell.landblock()).and_then(Option::as_ref);
        block.map_or(cell.is_indoors(), |block| block.is_dungeon(cell))
    }

    /// `None` while it is on its way.
    pub fn model(&mut self, id: SetupId, appearance: &Appearance) -> Option<&Model> {
        if !self.models.get(appearance).is_some_and(|setups| setups.contains_key(&id)) {
            self.ask(Request::Model(id, appearance.clone()));
            self.models.entry(appearance.clone()).or_default().insert(id, Wanted::default());
        }
        let wanted = self.models.get_mut(appearance)?.get_mut(&id)?;
        wanted.last_frame = self.frame;
        wanted.model.as_deref()
    }

    pub fn take_warnings(&mut self) -> Vec<String> {
        std::mem::take(&mut self.warnings)
    }

    /// Ends the loading, and lets go of all that is on the adapter.
    pub fn stop(&mut self) {
        self.driver = None;
        self.blocks.clear();
        self.models.clear();
    }

    fn ask(&mut self, request: Request) {
        if let Some(driver) = &mut self.driver {
            driver.ask(request);
        }
    }

    fn awaits_a_model(&self) -> bool {
        self.models.values().flat_map(FxHashMap::values).any(|wanted| wanted.model.is_none())
    }

    /// Nearest first.
    fn missing(&self) -> impl Iterator<Item = LandblockId> + '_ {
        let square = || (-RADIUS..=RADIUS).flat_map(|x| (-RADIUS..=RADIUS).map(move |y| (x, y)));
        let rings = (0..=self.area.map_or(0, |(_, radius)| radius))
            .flat_map(move |ring| square().filter(move |(x, y)| x.abs().max(y.abs()) == ring));
        let around = rings.filter_map(|(east, north)| self.area?.0.neighbour(east, north));
        around.filter(|id| !self.blocks.contains_key(id))
    }

    fn receive(&mut self, loaded: Loaded) {
        match loaded {
            Loaded::Block(id, block) => _ = self.blocks.insert(id, block.map(|block| *block)),
            Loaded::Model(id, appearance, model) => {
                let wanted = Wanted { model: Some(model), last_frame: self.frame };
                self.models.entry(appearance).or_default().insert(id, wanted);
            }
            Loaded::Warning(warning) => self.warnings.push(warning),
        }
    }
}

impl Drop for Streamer {
    fn drop(&mut self) {
        self.stop();
    }
}

/// The larger of the columns and the rows between two landblocks.
pub fn steps_between(a: LandblockId, b: LandblockId) -> i32 {
    a.x().abs_diff(b.x()).max(a.y().abs_diff(b.y())).into()
}
