//! All that stands still in one landblock.

use std::collections::hash_map::Entry;
use std::sync::Arc;

use acmotion::geometry::Plane;
use acmotion::{CellId, Frame, Landblock, Outline, ThingKind, Vec3};
use acmotion_dat::records::{self, Bsp, EnvCell, Environment, LandBlockInfo};
use rustc_hash::{FxHashMap, FxHashSet};

use super::library::{Library, Model};
use super::mesh::Mesh;
use super::terrain::{Hollow, terrain_mesh};
use crate::draw_list::Light;

/// Everything is in metres from the landblock's south-west corner.
pub struct Block {
    pub baked: Landblock,
    /// The ground as drawn. It is in `under_sky` too.
    pub terrain: Arc<Mesh>,
    /// The outdoors, and the rooms that can be reached from it.
    pub under_sky: Vec<Placed>,
    /// The other rooms. They may lie anywhere, even across the terrain, so only one of the two
    /// lists is ever drawn.
    pub dungeon: Vec<Placed>,
    /// What bodies collide with, apart from the terrain, by the cell that it belongs to.
    pub outlines: Vec<(CellId, Vec<Outline>)>,
    open_rooms: FxHashSet<CellId>,
    /// Keeps them in the library for the next landblock.
    models: Vec<Arc<Model>>,
}

pub struct Placed {
    pub mesh: Arc<Mesh>,
    pub frame: Frame,
    pub scale: Vec3,
    pub light: Light,
}

impl Block {
    /// Models come from the records, not from the engine, which leaves out those it cannot read.
    pub fn new(baked: Landblock, library: &mut Library) -> Self {
        let things = baked.things().iter().map(|thing| (thing.cell, thing.outlines()));
        let walls =
            baked.rooms().map(|room| (room.id(), room.faces().map(Outline::Face).collect()));
        let mut block = Self {
            terrain: Arc::default(),
            under_sky: Vec::new(),
            dungeon: Vec::new(),
            outlines: things.chain(walls).collect(),
            open_rooms: open_rooms(&baked),
            models: Vec::new(),
            baked: baked.clone(),
        };
        let outdoors = baked.id().cell(1);
        let info: LandBlockInfo = library.read(baked.id().cell(0xFFFE).0).unwrap_or_default();
        for it in &info.buildings {
            block.add_model(outdoors, library.building(it.model), placed(&it.frame), 1.0);
        }
        for it in &info.objects {
            block.add_model(outdoors, library.model(it.model), placed(&it.frame), 1.0);
        }
        for thing in baked.things().iter().filter(|thing| thing.kind == ThingKind::Scenery) {
            let model = library.model(thing.model);
            block.add_model(outdoors, model, thing.frame, thing.scale);
        }

        let (mut environments, mut hollows) = (FxHashMap::default(), Vec::new());
        for id in baked.rooms().map(|room| room.id()) {
            match block.add_room(id, library, &mut environments) {
                Ok(hollow) if !block.is_dungeon(id) => hollows.push(hollow),
                Ok(_) => {}
                Err(cause) => {
                    library.or_warn::<()>("room", id.0, Err(cause));
                    let walls = baked.room(id).into_iter().flat_map(|room| room.faces());
                    block.add(id, Arc::new(Mesh::stand_in_faces(walls)), Frame::IDENTITY, UNSCALED);
                }
            }
        }
        block.terrain = Arc::new(terrain_mesh(baked.terrain(), &hollows));
        block.add(outdoors, block.terrain.clone(), Frame::IDENTITY, UNSCALED);
        block
    }

    /// Whether `cell`, one of this landblock's, is shut off from the sky.
    pub fn is_dungeon(&self, cell: CellId) -> bool {
        cell.is_indoors() && !self.open_rooms.contains(&cell)
    }

    fn add_room(
        &mut self,
        id: CellId,
        library: &mut Library,
        environments: &mut FxHashMap<u32, Environment>,
    ) -> Result<Hollow, String> {
        let cell: EnvCell = library.read(id.0)?;
        for thing in cell.statics.iter().flatten() {
            self.add_model(id, library.model(thing.model), placed(&thing.frame), 1.0);
        }
        let environment = match environments.entry(cell.environment) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert(library.read(cell.environment)?),
        };
        let shape = environment.shape(cell.shape).ok_or("its environment lacks its shape")?;
        let frame = placed(&cell.frame);
        self.add(id, library.room(&cell, shape)?, frame, UNSCALED);
        Ok(hollow(&shape.cell_tree, frame))
    }

    fn add_model(&mut self, cell: CellId, model: Arc<Model>, frame: Frame, scale: f32) {
        for part in &model.parts {
            let resting = Frame::new(part.resting.origin * scale, part.resting.rotation);
            self.add(cell, part.mesh.clone(), frame.compose(&resting), part.scale * scale);
        }
        self.models.push(model);
    }

    fn add(&mut self, cell: CellId, mesh: Arc<Mesh>, frame: Frame, scale: Vec3) {
        let light = if cell.is_indoors() { Light::Lamp } else { Light::Sun };
        let list = if self.is_dungeon(cell) { &mut self.dungeon } else { &mut self.under_sky };
        list.push(Placed { mesh, frame, scale, light });
    }
}

const UNSCALED: Vec3 = Vec3::new(1.0, 1.0, 1.0);

fn placed(frame: &records::Frame) -> Frame {
    Frame::new(frame.origin.into(), frame.placed_rotation().into())
}

/// The rooms that open to the outdoors, and all that lie behind them.
fn open_rooms(baked: &Landblock) -> FxHashSet<CellId> {
    let entrances = baked.rooms().filter(|room| room.openings().any(|way| way.to.is_none()));
    let (mut found, mut next) = (FxHashSet::default(), entrances.collect::<Vec<_>>());
    while let Some(room) = next.pop() {
        if found.insert(room.id()) {
            next.extend(room.openings().filter_map(|way| baked.room(way.to?)));
        }
    }
    found
}

/// A cell tree is a chain of planes down its positive side.
fn hollow(tree: &Bsp, frame: Frame) -> Hollow {
    let next = |node: &&records::BspNode| tree.nodes.get(node.positive? as usize);
    let chain = std::iter::successors(tree.nodes.first(), next).take(tree.nodes.len());
    let planes = chain.filter(|node| !node.is_leaf()).map(|node| {
        let normal = Vec3::from(node.plane.normal);
        Plane::new(frame.rotation * normal, frame.to_outer(normal * -node.plane.d))
    });
    Hollow(planes.collect())
}
