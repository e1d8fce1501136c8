//! Reads, bakes and uploads what the streamer asks for, one thing at a time.

use std::collections::VecDeque;
use std::sync::Arc;

use acmotion::{LandblockId, SetupId, World};
use acmotion_mesh::{Appearance, Library, Model};

use crate::gpu::Gpu;
use crate::landblock::{Block, meshes_of};

pub enum Request {
    /// Replaces the landblocks that are still to load.
    Blocks(VecDeque<LandblockId>),
    Model(SetupId, Appearance),
    UploadTo(Arc<Gpu>),
}

pub enum Loaded {
    Block(LandblockId, Option<Box<Block>>),
    Model(SetupId, Appearance, Arc<Model>),
    Warning(String),
}

pub struct Loader {
    world: World,
    library: Library,
    gpu: Option<Arc<Gpu>>,
    models: VecDeque<(SetupId, Appearance)>,
    blocks: VecDeque<LandblockId>,
    ready: VecDeque<Loaded>,
}

impl Loader {
    pub fn new(world: World, library: Library) -> Self {
        let (gpu, models, blocks, ready) = Default::default();
        Self { world, library, gpu, models, blocks, ready }
    }

    pub fn ask(&mut self, request: Request) {
        match request {
            Request::Blocks(blocks) => self.blocks = blocks,
            Request::Model(id, appearance) => self.models.push_back((id, appearance)),
            Request::UploadTo(gpu) => self.gpu = Some(gpu),
        }
    }

    /// Models come before landblocks. `None` when nothing is asked for.
    pub fn load_next(&mut self) -> Option<Loaded> {
        if self.ready.is_empty() {
            let loaded = self.load_model().or_else(|| self.load_block())?;
            if let Some(gpu) = &self.gpu {
                loaded.upload(gpu);
            }
            // Last, so that a record which has a stand-in is named for that, and not as a fault.
            if self.blocks.is_empty() {
                self.ready.extend(self.library.take_warnings().into_iter().map(Loaded::Warning));
            }
            self.ready.push_back(loaded);
        }
        self.ready.pop_front()
    }

    fn load_model(&mut self) -> Option<Loaded> {
        let (id, appearance) = self.models.pop_front()?;
        let model = self.library.model_with(id.0, &appearance);
        Some(Loaded::Model(id, appearance, model))
    }

    fn load_block(&mut self) -> Option<Loaded> {
        let id = self.blocks.pop_front()?;
        // One that cannot be read is among the engine's faults.
        let baked = self.world.landblock(id).ok().flatten();
        Some(Loaded::Block(id, baked.map(|baked| Box::new(Block::new(baked, &mut self.library)))))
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
