//! Keeps the landblocks and models near the camera loaded. A thread of its own reads, bakes and
//! uploads them, so that no frame waits.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::JoinHandle;

use acmotion::{CellId, LandblockId, SetupId, World};
use acmotion_mesh::{Appearance, Ground, Library, Model};
use rustc_hash::FxHashMap;

use crate::gpu::Gpu;
use crate::landblock::{Block, meshes_of};

/// Landblocks up to this many columns and rows away are loaded, and one further are kept.
const RADIUS: i32 = 2;

/// A model that no frame has asked for is kept for this many more.
const KEPT_FRAMES: u64 = 600;

pub struct Streamer {
    /// `None` where the world has no landblock.
    blocks: BTreeMap<LandblockId, Option<Block>>,
    models: FxHashMap<Appearance, FxHashMap<SetupId, Wanted>>,
    frame: u64,
    centre: Option<LandblockId>,
    warnings: Vec<String>,
    loader: Option<(Sender<Request>, JoinHandle<()>)>,
    results: Receiver<Loaded>,
}

#[derive(Default)]
struct Wanted {
    /// `None` until it arrives.
    model: Option<Arc<Model>>,
    last_frame: u64,
}

enum Request {
    /// Replaces the landblocks that are still to load.
    Blocks(VecDeque<LandblockId>),
    Model(SetupId, Appearance),
    UploadTo(Arc<Gpu>),
}

enum Loaded {
    Block(LandblockId, Option<Box<Block>>),
    Model(SetupId, Appearance, Arc<Model>),
    Warning(String),
}

impl Streamer {
    /// A clone of a world shares its map, so what is baked here is ready for bodies too.
    pub fn new(world: &World) -> (Self, Arc<[Ground]>) {
        let mut library = Library::new(world.assets().clone());
        let grounds = library.grounds();
        let ((requests, inbox), (outbox, results)) = (channel(), channel());
        let shared = world.clone();
        let thread = std::thread::spawn(move || _ = load(&shared, library, &inbox, &outbox));
        let streamer = Self {
            blocks: BTreeMap::new(),
            models: FxHashMap::default(),
            centre: None,
            frame: 0,
            warnings: Vec::new(),
            loader: Some((requests, thread)),
            results,
        };
        (streamer, grounds)
    }

    pub fn upload_to(&self, gpu: &Arc<Gpu>) {
        self.ask(Request::UploadTo(gpu.clone()));
    }

    /// Takes in what has been loaded, and asks for what is missing around `centre`.
    pub fn update(&mut self, centre: LandblockId) {
        while let Ok(loaded) = self.results.try_recv() {
            self.receive(loaded);
        }
        self.frame += 1;
        self.models.retain(|_, setups| {
            setups.retain(|_, wanted| self.frame - wanted.last_frame < KEPT_FRAMES);
            !setups.is_empty()
        });
        if self.centre.replace(centre) != Some(centre) {
            self.blocks.retain(|&id, _| steps_between(id, centre) <= RADIUS + 1);
            self.ask(Request::Blocks(self.missing().collect()));
        }
    }

    /// Waits for all that has been asked for. False if nothing was outstanding.
    pub fn settle(&mut self) -> bool {
        let mut waited = false;
        while (self.missing().next().is_some() || self.awaits_a_model())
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

    fn awaits_a_model(&self) -> bool {
        self.models.values().flat_map(FxHashMap::values).any(|wanted| wanted.model.is_none())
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

/// Serves requests until the streamer goes away.
fn load(
    world: &World,
    mut library: Library,
    inbox: &Receiver<Request>,
    outbox: &Sender<Loaded>,
) -> Option<()> {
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
            Some(Request::Model(id, appearance)) => {
                let model = library.model_with(id.0, &appearance);
                Loaded::Model(id, appearance, model)
            }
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
        // Last, so that a record which has a stand-in is named for that, and not as a fault.
        let warnings = if queue.is_empty() { library.take_warnings() } else { Vec::new() };
        for result in warnings.into_iter().map(Loaded::Warning).chain([loaded]) {
            outbox.send(result).ok()?;
        }
    }
}

impl Loaded {
    fn upload(&self, gpu: &Gpu) {
        match self {
            Self::Block(_, Some(block)) => block.meshes().for_each(|mesh| _ = gpu.mesh(mesh)),
            Self::Model(.., model) => meshes_of(model).for_each(|mesh| _ = gpu.mesh(mesh)),
            Self::Block(_, None) | Self::Warning(_) => {}
        }
    }
}
