//! A landblock as the window keeps it: what is drawn, and what collides.

use std::sync::Arc;

use acmotion::{CellId, Landblock, Outline};
use acmotion_mesh::{Library, Mesh, Model};

/// Everything is in metres from the landblock's south-west corner.
pub struct Block {
    pub baked: Landblock,
    pub drawn: acmotion_mesh::Block,
    /// What bodies collide with, apart from the terrain, by the cell that it belongs to.
    pub outlines: Vec<(CellId, Vec<Outline>)>,
}

impl Block {
    pub fn new(baked: Landblock, library: &mut Library) -> Self {
        let things = baked.things().iter().map(|thing| (thing.cell, thing.outlines()));
        let walls =
            baked.rooms().map(|room| (room.id(), room.faces().map(Outline::Face).collect()));
        Self { outlines: things.chain(walls).collect(), drawn: library.landblock(&baked), baked }
    }

    /// Whether `cell`, one of this landblock's, is shut off from the sky.
    pub fn is_dungeon(&self, cell: CellId) -> bool {
        cell.is_indoors() && self.drawn.room(cell).is_none_or(|room| room.is_dungeon)
    }

    pub fn meshes(&self) -> impl Iterator<Item = &Arc<Mesh>> {
        let (rooms, outdoors) = (&self.drawn.rooms, &self.drawn.objects);
        let objects = outdoors.iter().chain(rooms.iter().flat_map(|room| &room.objects));
        let parts = objects.flat_map(|object| meshes_of(&object.model));
        parts.chain(rooms.iter().map(|room| &room.mesh)).chain([&self.drawn.terrain])
    }
}

/// Every level of every part.
pub fn meshes_of(model: &Model) -> impl Iterator<Item = &Arc<Mesh>> {
    model.parts.iter().flat_map(|part| &part.levels).filter_map(|level| level.mesh.as_ref())
}
