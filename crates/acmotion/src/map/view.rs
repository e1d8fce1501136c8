//! What a landblock holds, for those who draw it or search it.

use std::sync::Arc;

use super::block::Leads;
use super::{Block, CellRef, Room};
use crate::assets::Model;
use crate::geometry::{Axes, Cylinder, Mesh, Shape, Sphere, Terrain};
use crate::space::{CellId, Frame, LandblockId, Vec3};

/// A landblock as the engine baked it. All in it is in metres from its south-west corner.
///
/// It is cheap to clone, and stays valid when its world unloads it.
#[derive(Clone, Debug)]
pub struct Landblock(pub(crate) Arc<Block>);

/// One room of a building or a dungeon.
#[derive(Clone, Copy, Debug)]
pub struct RoomView<'a> {
    block: &'a Block,
    id: CellId,
    room: &'a Room,
}

/// A doorway, or any other opening between a room and what lies beyond.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Opening<'a> {
    /// Its outline.
    pub corners: &'a [Vec3],
    /// Of length 1, and out of the room.
    pub outward: Vec3,
    /// The room beyond, or `None` for the outdoors.
    pub to: Option<CellId>,
}

/// A model that is part of the map.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Thing {
    /// How it came to be there.
    pub kind: ThingKind,
    /// The id of its Setup or GfxObj.
    pub model: u32,
    /// The cell that it was put in.
    pub cell: CellId,
    /// Where it stands.
    pub frame: Frame,
    /// Its size. Only scenery has one other than 1.
    pub scale: f32,
    pub(super) baked: Arc<Model>,
}

/// The kinds of [`Thing`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ThingKind {
    /// The outside of a building.
    Building,
    /// Put outdoors by the landblock's makers: a wall, a well, a bridge.
    Static,
    /// Grown from the terrain's type: a tree, a rock.
    Scenery,
    /// Put in a room.
    Furniture,
}

/// One shape that bodies collide with.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Outline {
    /// A sphere.
    Sphere(Sphere),
    /// An upright cylinder.
    Cylinder(Cylinder),
    /// A convex face, by its corners, which run anticlockwise from the front.
    Face(Vec<Vec3>),
}

impl Landblock {
    /// Its column and row.
    pub fn id(&self) -> LandblockId {
        self.0.id
    }

    /// The ground. A dungeon's landblock has some too, which nobody sees.
    pub fn terrain(&self) -> &Terrain {
        &self.0.terrain
    }

    /// The rooms that it declares, by rising id. The game's files store some more, which the game
    /// neither draws nor searches: [`Self::room`] finds those too.
    pub fn rooms(&self) -> impl Iterator<Item = RoomView<'_>> {
        self.0.rooms().filter_map(RoomView::of)
    }

    /// One of its rooms.
    pub fn room(&self, id: CellId) -> Option<RoomView<'_>> {
        RoomView::of(self.0.cell(id.index()).filter(|cell| cell.id == id)?)
    }

    /// Its buildings, statics, scenery and furniture, whether they collide or not.
    pub fn things(&self) -> &[Thing] {
        &self.0.things
    }
}

impl<'a> RoomView<'a> {
    fn of(cell: CellRef<'a>) -> Option<Self> {
        Some(Self { block: cell.block, id: cell.id, room: cell.room()? })
    }

    /// Its id, which is also that of its record.
    pub fn id(&self) -> CellId {
        self.id
    }

    /// Where its shape stands.
    pub fn frame(&self) -> Frame {
        self.room.frame
    }

    /// Whether it is part of a building, not of a dungeon.
    pub fn is_seen_outside(&self) -> bool {
        self.room.is_seen_outside
    }

    /// Whether `point` is in it.
    pub fn holds(&self, point: Vec3) -> bool {
        !self.room.portals.is_empty() && self.room.hull.holds(point)
    }

    /// The corners of each floor, wall and ceiling, anticlockwise from inside the room.
    pub fn faces(&self) -> impl Iterator<Item = Vec<Vec3>> + use<'a> {
        faces(&self.room.walls, self.room.axes)
    }

    /// The ways out.
    pub fn openings(&self) -> impl Iterator<Item = Opening<'a>> + use<'a> {
        let cells = &self.block.cells;
        self.room.portals.iter().filter_map(|portal| {
            let to = match portal.leads {
                Leads::Outdoors => None,
                Leads::Room(at) => Some(cells[at].id),
                Leads::Nowhere => return None,
            };
            Some(Opening { corners: &portal.corners, outward: portal.plane.normal, to })
        })
    }
}

impl Thing {
    /// What bodies collide with. Grass and the like have nothing.
    pub fn outlines(&self) -> Vec<Outline> {
        Outline::of(self.baked.shapes(self.frame, self.scale, &self.baked.rest_pose))
    }
}

impl crate::Assets {
    /// What bodies collide with of a Setup or a GfxObj at rest, in its own axes.
    pub fn outlines(&self, model: u32) -> crate::Result<Vec<Outline>> {
        let model = self.model(model)?;
        Ok(Outline::of(model.shapes(Frame::IDENTITY, 1.0, &model.rest_pose)))
    }
}

impl Outline {
    pub(crate) fn of(shapes: impl Iterator<Item = Shape>) -> Vec<Self> {
        let outlines = shapes.flat_map(|shape| match shape {
            Shape::Sphere(sphere) => vec![Self::Sphere(sphere)],
            Shape::Cylinder(cylinder, _) => vec![Self::Cylinder(cylinder)],
            Shape::Mesh(mesh, axes) => faces(&mesh, axes).map(Self::Face).collect(),
        });
        outlines.collect()
    }
}

fn faces(mesh: &Mesh, axes: Axes) -> impl Iterator<Item = Vec<Vec3>> {
    mesh.polygons().iter().map(move |face| face.corners().map(|at| axes.point_out(at)).collect())
}
