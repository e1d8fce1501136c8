//! Models and landblocks as binary glTF 2.0.

mod collision;
mod document;
mod materials;
mod skin;

use acmotion::{Frame, Landblock, ThingKind, Vec3};
use acmotion_dat::{FileKind, RecordKind};
use serde_json::{Value, json};

use self::document::{Document, place};
use crate::library::UNSCALED;
use crate::{Block, Library, Model, Object, Room, Track};

/// Why there is no file.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ExportError {
    /// The id is of another kind of record.
    #[error("0x{0:08X} is neither a setup (0x02......) nor a mesh (0x01......)")]
    NotAModel(u32),
    /// The thing itself cannot be read.
    #[error(transparent)]
    Unreadable(#[from] acmotion::Error),
    /// It would be over 1 GiB.
    #[error("the file would be over the limit of 1 GiB: export fewer motions")]
    TooLarge,
    /// A texture cannot be encoded.
    #[error("cannot encode a texture: {0}")]
    Png(String),
}

impl Library {
    /// A model as the bytes of a `.glb` file, with an animation for each of `tracks`, which
    /// [`Library::tracks`] gives. With none it is a node for each part, and otherwise one mesh with
    /// a bone for each part, under a bone `root` that has the root motion.
    ///
    /// The game's x, y and z become glTF's x, -z and y, which Blender turns back.
    pub fn export_model(
        &mut self,
        model: &Model,
        tracks: &[Track],
    ) -> Result<Vec<u8>, ExportError> {
        self.check_model(model.id)?;
        let mut document = Document::default();
        let roots = if tracks.is_empty() {
            vec![document.model(model, hex(model.id), Frame::IDENTITY, 1.0)?]
        } else {
            let skin = document.skin(model)?;
            for track in tracks {
                match track.keys() {
                    Some(keys) => document.animation(&skin, track, &keys)?,
                    None => self.warnings.push(format!(
                        "motion {} is left out: its table gives no way to play it",
                        track.name()
                    )),
                }
            }
            skin.roots
        };
        document.finish(&roots)
    }

    /// What collides of a Setup or a GfxObj at rest, as the bytes of a `.glb` file.
    pub fn export_model_collision(&mut self, id: u32) -> Result<Vec<u8>, ExportError> {
        self.check_model(id)?;
        let mut document = Document::default();
        let root = document.outlines(hex(id), &self.assets.outlines(id)?)?;
        document.finish(&[root])
    }

    /// A landblock as the bytes of a `.glb` file, under the nodes `outdoors` and `dungeon`. The
    /// level ground over a dungeon is left out.
    pub fn export_landblock(&mut self, baked: &Landblock) -> Result<Vec<u8>, ExportError> {
        let (block, mut document) = (self.landblock(baked), Document::default());
        let (mut outdoors, mut dungeon) = (Vec::new(), Vec::new());
        if has_outdoors(&block, baked) {
            outdoors.push(document.mesh_node(
                "terrain",
                &block.terrain,
                Frame::IDENTITY,
                UNSCALED,
            )?);
            for object in &block.objects {
                outdoors.push(document.object(object)?);
            }
        }
        for room in &block.rooms {
            if room.is_dungeon { &mut dungeon } else { &mut outdoors }.push(document.room(room)?);
        }
        document.finish_landblock(outdoors, dungeon)
    }

    /// What collides in a landblock, laid out as by [`Self::export_landblock`].
    pub fn export_landblock_collision(
        &mut self,
        baked: &Landblock,
    ) -> Result<Vec<u8>, ExportError> {
        let (block, mut document) = (self.landblock(baked), Document::default());
        let (mut outdoors, mut dungeon) = (Vec::new(), Vec::new());
        let has_outdoors = has_outdoors(&block, baked);
        if has_outdoors {
            // Bodies in a cellar do not meet the ground, so it has the holes that are drawn.
            let ground = block.terrain.triangles().map(|corners| corners.to_vec());
            outdoors.push(document.faces("terrain".into(), ground)?);
        }
        for room in &block.rooms {
            let faces = baked.room(room.id).into_iter().flat_map(|room| room.faces());
            let node = document.faces(format!("room {}", room.id), faces)?;
            if room.is_dungeon { &mut dungeon } else { &mut outdoors }.push(node);
        }
        for thing in baked.things() {
            let list = match block.room(thing.cell) {
                Some(room) if room.is_dungeon => &mut dungeon,
                None if thing.cell.is_indoors() || !has_outdoors => continue,
                _ => &mut outdoors,
            };
            let outlines = thing.outlines();
            if !outlines.is_empty() {
                list.push(document.outlines(name(thing.kind, thing.model), &outlines)?);
            }
        }
        document.finish_landblock(outdoors, dungeon)
    }

    /// A stand-in serves for a part, but not for the thing that was asked for.
    fn check_model(&self, id: u32) -> Result<(), ExportError> {
        match RecordKind::of(FileKind::Portal, id) {
            Some(RecordKind::Setup | RecordKind::GfxObj) => {
                Ok(self.assets.outlines(id).map(drop)?)
            }
            _ => Err(ExportError::NotAModel(id)),
        }
    }
}

/// The game's dungeons have level ground with nothing on it, which nobody sees.
fn has_outdoors(block: &Block, baked: &Landblock) -> bool {
    let heights = baked.terrain().heights();
    block.rooms.is_empty()
        || block.rooms.iter().any(|room| !room.is_dungeon)
        || block.objects.iter().any(|object| object.kind != ThingKind::Scenery)
        || heights.iter().any(|&height| height != heights[0])
}

impl Document {
    fn room(&mut self, room: &Room) -> Result<usize, ExportError> {
        let mut children = vec![self.mesh_node("walls", &room.mesh, room.frame, UNSCALED)?];
        for object in &room.objects {
            children.push(self.object(object)?);
        }
        Ok(self.group(json!({ "name": format!("room {}", room.id) }), children))
    }

    fn object(&mut self, object: &Object) -> Result<usize, ExportError> {
        let name = name(object.kind, object.model.id);
        self.model(&object.model, name, object.frame, object.scale)
    }

    fn model(
        &mut self,
        model: &Model,
        name: String,
        frame: Frame,
        scale: f32,
    ) -> Result<usize, ExportError> {
        let mut children = self.lights(model);
        for (index, part) in model.parts.iter().enumerate() {
            if let Some(mesh) = part.mesh() {
                children.push(self.mesh_node(&part_name(index), mesh, part.rest, part.scale)?);
            }
        }
        Ok(self.group(place(&name, frame, Vec3::new(scale, scale, scale)), children))
    }

    /// Adds `node` with these children.
    fn group(&mut self, mut node: Value, children: Vec<usize>) -> usize {
        if !children.is_empty() {
            node["children"] = children.into();
        }
        self.push("nodes", node)
    }

    fn finish_landblock(
        mut self,
        outdoors: Vec<usize>,
        dungeon: Vec<usize>,
    ) -> Result<Vec<u8>, ExportError> {
        let groups = [("outdoors", outdoors), ("dungeon", dungeon)].into_iter();
        let groups = groups.filter(|(_, nodes)| !nodes.is_empty());
        let roots: Vec<_> =
            groups.map(|(name, nodes)| self.group(json!({ "name": name }), nodes)).collect();
        self.finish(&roots)
    }
}

fn hex(id: u32) -> String {
    format!("0x{id:08X}")
}

fn part_name(index: usize) -> String {
    format!("part{index:02}")
}

fn name(kind: ThingKind, model: u32) -> String {
    let kind = match kind {
        ThingKind::Building => "building",
        ThingKind::Scenery => "scenery",
        ThingKind::Furniture => "furniture",
        _ => "static",
    };
    format!("{kind} {}", hex(model))
}
