//! All that stands still in one landblock.

use std::collections::hash_map::Entry;
use std::sync::Arc;

use acmotion::{CellId, Frame, Landblock, LandblockId, RoomView, ThingKind, Vec3};
use acmotion_dat::records::{self, EnvCell, Environment, LandBlockInfo, StaticObject};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::builder::{MAX_REACH, MeshBuilder};
use crate::surfaces::Repaint;
use crate::terrain::{Hollow, terrain_mesh};
use crate::{Library, Light, Material, Mesh, Model, Part, face_normal};

/// The low 16 bits of a landblock's first room.
const FIRST_ROOM: u16 = 0x100;

/// What is drawn of a landblock, in metres from its south-west corner.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Block {
    /// Which it is.
    pub id: LandblockId,
    /// The ground, with holes where cellars pass through it.
    pub terrain: Arc<Mesh>,
    /// Its buildings, statics and scenery.
    pub objects: Vec<Object>,
    /// The rooms that it declares, by rising id.
    pub rooms: Vec<Room>,
    /// The rooms in sight through its buildings' doors and windows.
    seen_from_outdoors: Vec<u16>,
}

/// One room of a building or a dungeon.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Room {
    /// Its cell.
    pub id: CellId,
    /// Its floors, walls and ceilings, in its own axes. Rooms that look alike share one.
    pub mesh: Arc<Mesh>,
    /// Where the mesh stands.
    pub frame: Frame,
    /// Its furniture, in the landblock's axes.
    pub objects: Vec<Object>,
    /// Whether no way leads from it to the outdoors. Such a room may lie anywhere, even across the
    /// terrain, so never draw the two together.
    pub is_dungeon: bool,
    /// Whether the outdoors can be seen from it.
    pub sees_outdoors: bool,
    /// The low 16 bits of the rooms in sight.
    seen: Vec<u16>,
}

/// A model that stands in the map.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Object {
    /// How it came to be there.
    pub kind: ThingKind,
    /// What it looks like.
    pub model: Arc<Model>,
    /// Where it stands.
    pub frame: Frame,
    /// Its size. Only scenery has one other than 1.
    pub scale: f32,
}

impl Block {
    /// One of its rooms.
    pub fn room(&self, id: CellId) -> Option<&Room> {
        self.rooms.get(self.rooms.binary_search_by_key(&id, |room| room.id).ok()?)
    }

    /// Its rooms that can be seen from somewhere in `cell`, by the files' own lists. A room sees
    /// itself. An outdoor cell of any landblock sees in at every door and window, and so does a room
    /// that sees the outdoors.
    pub fn rooms_seen_from(&self, cell: CellId) -> impl Iterator<Item = &Room> {
        let room = self.room(cell);
        let outdoors = !cell.is_indoors() || room.is_some_and(|room| room.sees_outdoors);
        let mut seen = room.map_or_else(Vec::new, |room| room.seen.clone());
        seen.extend(self.seen_from_outdoors.iter().filter(|_| outdoors));
        seen.sort_unstable();
        seen.dedup();
        seen.into_iter().filter_map(|index| self.room(self.id.cell(index)))
    }
}

impl Object {
    /// Each part, with its frame and its scale in the landblock, `seconds` into its model's default
    /// animation.
    pub fn parts_at(&self, seconds: f64) -> impl Iterator<Item = (&Part, Frame, Vec3)> {
        let pose = self.model.is_animated().then(|| self.model.pose_at(seconds));
        self.model.parts.iter().enumerate().map(move |(index, part)| {
            let own = pose.as_ref().and_then(|pose| pose.get(index)).unwrap_or(&part.rest);
            let own = Frame::new(own.origin * self.scale, own.rotation);
            (part, self.frame.compose(&own), part.scale * self.scale)
        })
    }

    /// Its model's lights, in the landblock.
    pub fn lights(&self) -> impl Iterator<Item = Light> {
        let placed = |light: &Light| self.frame.to_outer(light.position * self.scale);
        self.model.lights.iter().map(move |light| Light { position: placed(light), ..*light })
    }
}

impl Library {
    /// What is drawn of a landblock that [`World::landblock`](acmotion::World::landblock) gave.
    pub fn landblock(&mut self, baked: &Landblock) -> Block {
        // Models come from the records, since the engine leaves out those that it cannot read.
        let id = baked.id();
        let info: LandBlockInfo = self.read(id.cell(0xFFFE).0).unwrap_or_default();
        let (mut objects, mut seen_from_outdoors) = (Vec::new(), Vec::new());
        for building in info.buildings.iter().filter(|building| !is_ousted(building, baked)) {
            objects.extend(object(
                ThingKind::Building,
                self.building(building.model),
                &building.frame,
            ));
            for portal in &building.portals {
                seen_from_outdoors.extend(portal.visible_cells.iter().chain([&portal.other_cell]));
            }
        }
        objects.extend(self.statics(ThingKind::Static, &info.objects));
        for thing in baked.things().iter().filter(|thing| thing.kind == ThingKind::Scenery) {
            let (kind, frame, scale) = (thing.kind, thing.frame, thing.scale);
            objects.push(Object { kind, model: self.model(thing.model), frame, scale });
        }

        let open = open_rooms(baked);
        let (mut rooms, mut hollows, mut environments) =
            (Vec::new(), Vec::new(), Default::default());
        let is_declared =
            |room: &RoomView| u32::from(room.id().index() - FIRST_ROOM) < info.cell_count;
        for view in baked.rooms().filter(is_declared) {
            let (room, hollow) = self.room(view, !open.contains(&view.id()), &mut environments);
            hollows.extend(hollow.filter(|_| !room.is_dungeon));
            rooms.push(room);
        }
        let terrain = terrain_mesh(baked.terrain(), &hollows, |it| self.ground_material(it));
        Block { id, terrain: Arc::new(terrain), objects, rooms, seen_from_outdoors }
    }

    fn room(
        &mut self,
        view: RoomView,
        is_dungeon: bool,
        environments: &mut FxHashMap<u32, Environment>,
    ) -> (Room, Option<Hollow>) {
        let (id, cell) = (view.id(), self.read::<EnvCell>(view.id().0));
        let walls = cell.clone().and_then(|cell| self.walls(&cell, view.frame(), environments));
        let (mesh, frame, hollow) = match self.or_warn("room", id.0, walls) {
            Some((mesh, hollow)) => (mesh, view.frame(), Some(hollow)),
            None => {
                let mut builder = MeshBuilder::default();
                view.faces().for_each(|face| builder.flat_face(&Material::STAND_IN, &face));
                (Arc::new(builder.finish()), Frame::IDENTITY, None)
            }
        };
        let EnvCell { statics, visible_cells: mut seen, .. } = cell.unwrap_or_default();
        seen.extend(view.openings().filter_map(|way| way.to).chain([id]).map(CellId::index));
        let objects = self.statics(ThingKind::Furniture, &statics.unwrap_or_default());
        let sees_outdoors = !is_dungeon && view.is_seen_outside();
        (Room { id, mesh, frame, objects, is_dungeon, sees_outdoors, seen }, hollow)
    }

    fn walls(
        &mut self,
        cell: &EnvCell,
        frame: Frame,
        environments: &mut FxHashMap<u32, Environment>,
    ) -> Result<(Arc<Mesh>, Hollow), String> {
        let environment = match environments.entry(cell.environment) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert(self.read(cell.environment)?),
        };
        let shape = environment.shape(cell.shape).ok_or("its environment lacks its shape")?;
        let key = (cell.environment, cell.shape, cell.surfaces.clone());
        let mesh = match self.rooms.get(&key) {
            Some(mesh) => mesh,
            None => {
                let closed = shape.polygons.iter().filter(|it| !shape.portals.contains(&it.id));
                let mesh =
                    self.build(closed, &shape.vertices, &cell.surfaces, &Repaint::default())?;
                self.rooms.share(key, mesh)
            }
        };
        Ok((mesh, Hollow::new(&shape.cell_tree, frame)))
    }

    fn statics(&mut self, kind: ThingKind, stored: &[StaticObject]) -> Vec<Object> {
        stored.iter().filter_map(|it| object(kind, self.model(it.model), &it.frame)).collect()
    }

    /// A building's model, less its buried underside. The game never draws a building from within,
    /// so that face may hang below a cellar's ceiling.
    fn building(&mut self, id: u32) -> Arc<Model> {
        if let Some(model) = self.buildings.get(&id) {
            return model;
        }
        let mut model = Model::clone(&self.model(id));
        for Part { levels, rest, .. } in &mut model.parts {
            for mesh in levels.iter_mut().filter_map(|level| level.mesh.as_mut()) {
                let mut builder = MeshBuilder::default();
                for (material, face) in mesh.faces() {
                    let corners: Vec<_> =
                        face.iter().map(|corner| rest.to_outer(corner.position.into())).collect();
                    let is_buried = corners.iter().all(|corner| corner.z <= 0.0)
                        && face_normal(&corners).is_some_and(|normal| normal.z < -0.99);
                    if !is_buried {
                        builder.face(material, face.to_vec());
                    }
                }
                *mesh = Arc::new(builder.finish());
            }
        }
        self.buildings.share(id, model)
    }
}

/// `None` if it stands nowhere, which the engine reports.
fn object(kind: ThingKind, model: Arc<Model>, stored: &records::Frame) -> Option<Object> {
    let frame = Frame::new(stored.origin.into(), stored.placed_rotation().into());
    (frame.origin.length() < MAX_REACH).then_some(Object { kind, model, frame, scale: 1.0 })
}

/// Whether the engine has another building in this one's cell, and not this one.
fn is_ousted(building: &records::Building, baked: &Landblock) -> bool {
    let origin = Vec3::from(building.frame.origin);
    let cell = baked.id().outdoor_cell(origin.x, origin.y);
    let things = baked.things().iter();
    let mut here = things.filter(|it| it.kind == ThingKind::Building && Some(it.cell) == cell);
    here.clone().next().is_some() && here.all(|other| other.frame.origin != origin)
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
