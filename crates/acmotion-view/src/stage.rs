//! Keeps the landblocks and models near the camera loaded. A thread of its own reads, bakes and
//! uploads them, so that no frame waits.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::JoinHandle;

use acmotion::{CellId, LandblockId, SetupId, World};
use rustc_hash::FxHashMap;

use crate::art::{Block, Grounds, Library, Model};
use crate::gpu::Gpu;

/// Landblocks up to this many columns and rows away are loaded, and one further are kept.
const RADIUS: i32 = 2;

pub struct Stage {
    /// `None` where the world has no landblock.
    blocks: BTreeMap<LandblockId, Option<Block>>,
    /// `None` until it arrives.
    models: FxHashMap<SetupId, Option<Arc<Model>>>,
    centre: Option<LandblockId>,
    warnings: Vec<String>,
    loader: Option<(Sender<Request>, JoinHandle<()>)>,
    results: Receiver<Loaded>,
}

enum Request {
    /// Replaces the landblocks that are still to load.
    Blocks(VecDeque<LandblockId>),
    Model(SetupId),
    UploadTo(Arc<Gpu>),
}

enum Loaded {
    Block(LandblockId, Option<Box<Block>>),
    Model(SetupId, Arc<Model>),
    Warning(String),
}

impl Stage {
    /// A clone of a world shares its map, so what is baked here is ready for bodies too.
    pub fn new(world: &World) -> (Self, Grounds) {
        let mut library = Library::new(world.assets().source());
        let grounds = library.grounds();
        let ((requests, inbox), (outbox, results)) = (channel(), channel());
        let shared = world.clone();
        let thread = std::thread::spawn(move || _ = load(&shared, &inbox, &outbox));
        let stage = Self {
            blocks: BTreeMap::new(),
            models: FxHashMap::default(),
            centre: None,
            warnings: library.take_warnings(),
            loader: Some((requests, thread)),
            results,
        };
        (stage, grounds)
    }

    pub fn upload_to(&self, gpu: &Arc<Gpu>) {
        self.ask(Request::UploadTo(gpu.clone()));
    }

    /// Takes in what has been loaded, and asks for what is missing around `centre`.
    pub fn update(&mut self, centre: LandblockId) {
        while let Ok(loaded) = self.results.try_recv() {
            self.receive(loaded);
        }
        if self.centre.replace(centre) != Some(centre) {
            self.blocks.retain(|&id, _| steps_between(id, centre) <= RADIUS + 1);
            self.ask(Request::Blocks(self.missing().collect()));
        }
    }

    /// Waits for all that has been asked for. False if nothing was outstanding.
    pub fn settle(&mut self) -> bool {
        let mut waited = false;
        while (self.missing().next().is_some() || self.models.values().any(Option::is_none))
            && let Ok(loaded) = self.results.recv()
        {
            self.receive(loaded);
            waited = true;
        }
        waited
    }

    pub fn blocks(&self) -> impl Iterator<Item = &Block> {
        self.blocks.values().flatten()
    }

    /// A room whose landblock has yet to arrive counts as a dungeon's, as darkness hides the wait.
    pub fn is_dungeon(&self, cell: CellId) -> bool {
        let block = self.blocks.get(&cell.landblock()).and_then(Option::as_ref);
        block.map_or(cell.is_indoors(), |block| block.is_dungeon(cell))
    }

    /// `None` while it is on its way.
    pub fn model(&mut self, id: SetupId) -> Option<&Model> {
        if !self.models.contains_key(&id) {
            self.ask(Request::Model(id));
        }
        self.models.entry(id).or_default().as_deref()
    }

    pub fn take_warnings(&mut self) -> Vec<String> {
        std::mem::take(&mut self.warnings)
    }

    /// Ends the thread, and lets go of all that is on the adapter.
    pub fn stop(&mut self) {
        if let Some((requests, thread)) = self.loader.take() {
            drop(requests);
            _ = thread.join();
        }
        self.results.try_iter().for_each(drop);
        self.blocks.clear();
        self.models.clear();
    }

    fn ask(&self, request: Request) {
        if let Some((requests, _)) = &self.loader {
            _ = requests.send(request);
        }
    }

    /// Nearest first.
    fn missing(&self) -> impl Iterator<Item = LandblockId> + '_ {
        let square = || (-RADIUS..=RADIUS).flat_map(|x| (-RADIUS..=RADIUS).map(move |y| (x, y)));
        let rings = (0..=RADIUS)
            .flat_map(move |ring| square().filter(move |(x, y)| x.abs().max(y.abs()) == ring));
        let around = rings.filter_map(|(east, north)| self.centre?.neighbour(east, north));
        around.filter(|id| !self.blocks.contains_key(id))
    }

    fn receive(&mut self, loaded: Loaded) {
        match loaded {
            Loaded::Block(id, block) => _ = self.blocks.insert(id, block.map(|block| *block)),
            Loaded::Model(id, model) => _ = self.models.insert(id, Some(model)),
            Loaded::Warning(warning) => self.warnings.push(warning),
        }
    }
}

impl Drop for Stage {
    fn drop(&mut self) {
        self.stop();
    }
}

/// The larger of the columns and the rows between two landblocks.
pub fn steps_between(a: LandblockId, b: LandblockId) -> i32 {
    a.x().abs_diff(b.x()).max(a.y().abs_diff(b.y())).into()
}

/// Serves requests until the stage goes away.
fn load(world: &World, inbox: &Receiver<Request>, outbox: &Sender<Loaded>) -> Option<()> {
    let mut library = Library::new(world.assets().source());
    let (mut queue, mut gpu) = (VecDeque::new(), None::<Arc<Gpu>>);
    loop {
        let request = match inbox.try_recv() {
            Ok(request) => Some(request),
            Err(std::sync::mpsc::TryRecvError::Empty) if !queue.is_empty() => None,
            Err(_) => Some(inbox.recv().ok()?),
        };
        let loaded = match request {
            Some(Request::Blocks(blocks)) => {
                queue = blocks;
                continue;
            }
            Some(Request::UploadTo(adapter)) => {
                gpu = Some(adapter);
                continue;
            }
            Some(Request::Model(id)) => Loaded::Model(id, library.model(id.0)),
            None => {
                let id = queue.pop_front()?;
                // One that cannot be read is among the engine's faults.
                let baked = world.landblock(id).ok().flatten();
                Loaded::Block(id, baked.map(|baked| Box::new(Block::new(baked, &mut library))))
            }
        };
        if let Some(gpu) = &gpu {
            loaded.upload(gpu);
        }
        // Last, so that a record which has a stand-in is not named a second time.
        if queue.is_empty() {
            world.assets().faults().iter().for_each(|fault| library.tell(fault.to_string()));
        }
        for result in library.take_warnings().into_iter().map(Loaded::Warning).chain([loaded]) {
            outbox.send(result).ok()?;
        }
    }
}

impl Loaded {
    fn upload(&self, gpu: &Gpu) {
        match self {
            Self::Block(_, Some(block)) => {
                block.under_sky.iter().chain(&block.dungeon).for_each(|it| _ = gpu.mesh(&it.mesh));
            }
            Self::Model(_, model) => model.parts.iter().for_each(|part| _ = gpu.mesh(&part.mesh)),
            Self::Block(_, None) | Self::Warning(_) => {}
        }
    }
}
