//! Models by id. Whatever cannot be read gets a stand-in and one warning.

use std::sync::Arc;

use acmotion::{Assets, Frame, Rig, SetupId, Vec3};
use acmotion_dat::records::{self, DegradeTable, GfxObj, Setup};
use acmotion_dat::{FileKind, Record, RecordKind};
use rustc_hash::FxHashSet;

use crate::builder::{MAX_REACH, MeshBuilder, stand_in};
use crate::cache::Cache;
use crate::decode::Opacity;
use crate::image::rgba;
use crate::model::FULL_DETAIL;
use crate::surfaces::{Colors, Repaint};
use crate::{Appearance, Billboard, Ground, Level, Light, Mesh, Model, Part, Square, Texture};

/// The most parts of a setup, which is also the engine's limit, and the most levels of a part.
const MAX_PARTS: usize = 1024;
const MAX_LEVELS: usize = 32;

pub(crate) const UNSCALED: Vec3 = Vec3::new(1.0, 1.0, 1.0);

/// Makes models and landblocks from the game's files.
///
/// For as long as you hold a model, a mesh or a texture, everything else that needs it gets the same
/// one. The library itself keeps none alive.
pub struct Library {
    pub(crate) assets: Assets,
    models: Cache<(u32, Appearance), Model>,
    meshes: Cache<(u32, Repaint), Mesh>,
    pub(crate) buildings: Cache<u32, Model>,
    /// By environment, shape and surfaces.
    pub(crate) rooms: Cache<(u32, u16, Vec<u32>), Mesh>,
    pub(crate) textures: Cache<(u32, Colors, Opacity), Texture>,
    pub(crate) squares: Cache<Square, Texture>,
    pub(crate) grounds: Option<Arc<[Ground]>>,
    /// The ids that have had a warning.
    warned: FxHashSet<u32>,
    /// The engine's faults that have been passed on.
    told: FxHashSet<String>,
    pub(crate) warnings: Vec<String>,
}

fn names(text: &str, id: u32) -> bool {
    text.contains(&format!("0x{id:08X}"))
}

impl Library {
    /// A library that has read nothing yet.
    pub fn new(assets: Assets) -> Self {
        let (models, meshes, buildings, rooms, textures, squares) = Default::default();
        let (grounds, warned, told, warnings) = Default::default();
        Self {
            assets,
            models,
            meshes,
            buildings,
            rooms,
            textures,
            squares,
            grounds,
            warned,
            told,
            warnings,
        }
    }

    /// What has been found missing or broken since the last call, with the [engine's
    /// faults](Assets::faults). No record is named twice.
    pub fn take_warnings(&mut self) -> Vec<String> {
        for fault in self.assets.faults().iter().map(ToString::to_string) {
            if !self.warned.iter().any(|&id| names(&fault, id)) && self.told.insert(fault.clone()) {
                self.warnings.push(fault);
            }
        }
        std::mem::take(&mut self.warnings)
    }

    /// The Setup or GfxObj with this id.
    pub fn model(&mut self, id: u32) -> Arc<Model> {
        self.model_with(id, &Appearance::default())
    }

    /// The same, with an object's changes of part, texture and palette. As in the game, the palette
    /// recolours only the parts that are painted against it.
    pub fn model_with(&mut self, id: u32, appearance: &Appearance) -> Arc<Model> {
        let key = (id, appearance.clone());
        if let Some(model) = self.models.get(&key) {
            return model;
        }
        let model = match RecordKind::of(FileKind::Portal, id) {
            Some(RecordKind::GfxObj) => {
                self.assemble(&Setup { id, parts: vec![id], ..Setup::default() }, None, appearance)
            }
            _ => self.read(id).and_then(|setup: Setup| {
                let rig = self.assets.rig(SetupId(id)).map_err(|error| error.to_string())?;
                self.assemble(&setup, Some(rig), appearance)
            }),
        };
        let model = self.or_warn("model", id, model).unwrap_or_else(|| {
            let levels = vec![only_level(Arc::new(stand_in(0.3, 1.8)))];
            let parts = vec![Part { levels, scale: UNSCALED, rest: Frame::IDENTITY }];
            Model { id, parts, lights: Vec::new(), rig: None }
        });
        self.models.share(key, model)
    }

    fn assemble(
        &mut self,
        setup: &Setup,
        rig: Option<Arc<Rig>>,
        appearance: &Appearance,
    ) -> Result<Model, String> {
        if setup.parts.len() > MAX_PARTS {
            return Err(format!("it has over {MAX_PARTS} parts"));
        }
        let scales = setup.part_scales.as_deref().unwrap_or_default();
        let frames = rig.as_ref().map_or(&[][..], |rig| rig.placement(Rig::RESTING));
        let part = |(index, &own): (usize, &u32)| {
            let scale = scales.get(index).map_or(UNSCALED, |&scale| scale.into());
            let is_likely = scale.length() < MAX_REACH;
            let scale = is_likely
                .then_some(scale)
                .ok_or(format!("part {index} has a scale out of range"))?;
            let rest = frames.get(index).copied().unwrap_or_default();
            Ok(Part { levels: self.levels(index, own, appearance), scale, rest })
        };
        let parts = setup.parts.iter().enumerate().map(part).collect::<Result<_, String>>()?;
        let lights = setup.lights.iter().filter_map(light).collect();
        Ok(Model { id: setup.id, parts, lights, rig: rig.filter(|rig| rig.is_animated()) })
    }

    /// The part with this index, whose GfxObj is `own` unless the object changes it.
    fn levels(&mut self, index: usize, own: u32, appearance: &Appearance) -> Vec<Level> {
        let swap = appearance.parts.iter().rfind(|change| usize::from(change.part) == index);
        let id = swap.map_or(own, |change| change.model);
        let table = self.degrade_table(id);
        let nearest = table.first().map_or(id, |level| level.model);

        let changes = appearance.textures.iter().filter(|it| usize::from(it.part) == index);
        let textures = changes.map(|change| (change.old, change.new)).collect();
        let is_recoloured = !appearance.palettes.is_empty()
            && (self.read::<GfxObj>(nearest))
                .is_ok_and(|it| self.base_palette(&it.surfaces) == Some(appearance.palette));
        let colors = match is_recoloured {
            true => Colors::Of(appearance.palette, appearance.palettes.clone()),
            false => Colors::Own,
        };
        let repaint = Repaint { textures, colors };
        if table.is_empty() {
            return vec![only_level(self.mesh(id, &repaint))];
        }
        // Of a level's three distances, the greatest is for a machine that keeps up with the game.
        let reached = table.iter().filter(|level| level.max_distance > 0.0);
        let level = |level: &records::DegradeLevel| Level {
            mesh: (level.model != 0).then(|| self.mesh(level.model, &repaint)),
            reach: FULL_DETAIL + level.max_distance,
            billboard: Billboard::of_mode(level.mode),
        };
        reached.take(MAX_LEVELS).map(level).collect()
    }

    /// Empty if the GfxObj is drawn as it is.
    fn degrade_table(&mut self, model: u32) -> Vec<records::DegradeLevel> {
        let named = self.read::<GfxObj>(model).ok().and_then(|model| model.degrade);
        let Some(id) = named.filter(|&id| id != 0) else { return Vec::new() };
        self.read(id).map(|table: DegradeTable| table.levels).unwrap_or_else(|cause| {
            self.warn("degrade table", id, "is left out", &cause);
            Vec::new()
        })
    }

    fn mesh(&mut self, id: u32, repaint: &Repaint) -> Arc<Mesh> {
        let key = (id, repaint.clone());
        if let Some(mesh) = self.meshes.get(&key) {
            return mesh;
        }
        let mesh = self.read(id).and_then(|model: GfxObj| {
            let drawing = model.drawing.unwrap_or_default();
            let portals = drawing.tree.nodes.iter().flat_map(|node| &node.portals);
            let openings: FxHashSet<u16> = portals.map(|portal| portal.polygon as u16).collect();
            let closed = drawing.polygons.iter().filter(|polygon| !openings.contains(&polygon.id));
            self.build(closed, &model.vertices, &model.surfaces, repaint)
        });
        let mesh = self.or_warn("model", id, mesh).unwrap_or_else(|| stand_in(0.15, 0.4));
        self.meshes.share(key, mesh)
    }

    pub(crate) fn build<'a>(
        &mut self,
        polygons: impl Iterator<Item = &'a records::Polygon>,
        vertices: &[records::Vertex],
        surfaces: &[u32],
        repaint: &Repaint,
    ) -> Result<Mesh, String> {
        let materials: Vec<_> = surfaces.iter().map(|&id| self.material(id, repaint)).collect();
        let mut builder = MeshBuilder::default();
        builder.polygons(polygons, vertices, &materials)?;
        Ok(builder.finish())
    }

    pub(crate) fn read<R: Record>(&self, id: u32) -> Result<R, String> {
        let record = self.assets.source().get(id).map_err(|error| error.to_string())?;
        record.ok_or_else(|| format!("the files have no {} 0x{id:08X}", R::KIND))
    }

    /// Passes on what was read, or warns that a stand-in takes its place.
    pub(crate) fn or_warn<T>(&mut self, what: &str, id: u32, read: Result<T, String>) -> Option<T> {
        read.map_err(|cause| self.warn(what, id, "is drawn as a stand-in", &cause)).ok()
    }

    pub(crate) fn warn(&mut self, what: &str, id: u32, outcome: &str, cause: &str) {
        if self.warned.insert(id) && !self.told.iter().any(|fault| names(fault, id)) {
            self.warnings.push(format!("{what} 0x{id:08X} {outcome}: {cause}"));
        }
    }
}

impl std::fmt::Debug for Library {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Library").finish_non_exhaustive()
    }
}

fn only_level(mesh: Arc<Mesh>) -> Level {
    Level { mesh: Some(mesh), reach: f32::MAX, billboard: None }
}

/// `None` for one that lights nothing.
fn light(stored: &records::Light) -> Option<Light> {
    let ([red, green, blue, _], position) = (rgba(stored.color), Vec3::from(stored.frame.origin));
    let (intensity, reach) = (stored.intensity, stored.falloff);
    let is_sound = [intensity, reach].iter().all(|&it| it > 0.0 && it < MAX_REACH);
    (is_sound && position.length() < MAX_REACH).then_some(Light {
        position,
        color: [red, green, blue],
        intensity,
        reach,
    })
}
