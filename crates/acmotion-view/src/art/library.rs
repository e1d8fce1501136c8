//! Models and materials by id. Whatever cannot be read gets a stand-in and one warning.

use std::collections::hash_map::Entry;
use std::hash::Hash;
use std::sync::{Arc, Weak};

use acmotion::{Frame, Vec3};
use acmotion_dat::records::{
    self, CellShape, EnvCell, GfxObj, Paint, Palette, Region, Setup, Surface, SurfaceTexture,
    Texture,
};
use acmotion_dat::{FileKind, Record, RecordKind, Source};
use rustc_hash::{FxHashMap, FxHashSet};

use super::mesh::{Finish, Material, Mesh, MeshBuilder, face_normal};
use super::picture::{Image, Opacity, Picture, Rgba, rgba};

/// The 32 terrain types, then the road.
pub const GROUND_KINDS: usize = 33;

/// The side that every ground texture is brought to, in pixels.
const GROUND_SIDE: u32 = 256;

/// The placement in which a setup stands when no clip plays.
const RESTING: u32 = 101;

// Bits of a surface's flags.
const HOLES: u32 = 0x4;
const BLENDED: u32 = 0x100;
const ADDITIVE: u32 = 0x1_0000;

/// A setup, or a lone mesh as a setup of one part.
pub struct Model {
    pub parts: Vec<Part>,
}

pub struct Part {
    pub mesh: Arc<Mesh>,
    pub scale: Vec3,
    pub resting: Frame,
}

/// What each kind of ground looks like.
pub struct Grounds {
    pub pictures: [Picture; GROUND_KINDS],
    /// Repeats along a square's side.
    pub tiling: [f32; GROUND_KINDS],
}

/// Shares what is in use, and keeps nothing else alive.
pub struct Library<'a> {
    source: &'a dyn Source,
    models: Shared<u32, Model>,
    buildings: Shared<u32, Model>,
    meshes: Shared<u32, Mesh>,
    /// By environment, shape and surfaces.
    rooms: Shared<(u32, u16, Vec<u32>), Mesh>,
    /// By surface texture and palette.
    pictures: Shared<(u32, u32, Opacity), Picture>,
    /// The ids that have a stand-in.
    warned: FxHashSet<u32>,
    /// The engine's faults that have been passed on.
    told: FxHashSet<String>,
    warnings: Vec<String>,
}

type Shared<K, V> = FxHashMap<K, Weak<V>>;

fn names(text: &str, id: u32) -> bool {
    text.contains(&format!("0x{id:08X}"))
}

impl<'a> Library<'a> {
    pub fn new(source: &'a dyn Source) -> Self {
        let (models, buildings, meshes, rooms, pictures, warned, told, warnings) =
            Default::default();
        Self { source, models, buildings, meshes, rooms, pictures, warned, told, warnings }
    }

    /// The warnings since the last call. None is given twice.
    pub fn take_warnings(&mut self) -> Vec<String> {
        std::mem::take(&mut self.warnings)
    }

    /// Warns of a fault that the engine met, unless a warning has already named its record.
    pub fn tell(&mut self, fault: String) {
        if !self.warned.iter().any(|&id| names(&fault, id)) && self.told.insert(fault.clone()) {
            self.warnings.push(fault);
        }
    }

    /// Passes on what was read, or warns of why it was not.
    pub fn or_warn<T>(&mut self, what: &str, id: u32, read: Result<T, String>) -> Option<T> {
        if let Err(cause) = &read
            && self.warned.insert(id)
            && !self.told.iter().any(|fault| names(fault, id))
        {
            self.warnings.push(format!("{what} 0x{id:08X} is drawn as a stand-in: {cause}"));
        }
        read.ok()
    }

    pub fn read<R: Record>(&self, id: u32) -> Result<R, String> {
        let record = self.source.get(id).map_err(|error| error.to_string())?;
        record.ok_or_else(|| format!("the files have no {} 0x{id:08X}", R::KIND))
    }

    /// A Setup or a GfxObj.
    pub fn model(&mut self, id: u32) -> Arc<Model> {
        if let Some(model) = self.models.get(&id).and_then(Weak::upgrade) {
            return model;
        }
        let whole =
            |mesh| vec![Part { mesh, scale: Vec3::new(1.0, 1.0, 1.0), resting: Frame::IDENTITY }];
        let parts = if RecordKind::of(FileKind::Portal, id) == Some(GfxObj::KIND) {
            whole(self.mesh(id))
        } else {
            let parts = self.read(id).map(|setup| self.parts(&setup));
            self.or_warn("model", id, parts)
                .unwrap_or_else(|| whole(Arc::new(Mesh::stand_in(0.3, 1.8))))
        };
        share(self.models.entry(id), Model { parts })
    }

    /// A building's model, less its buried underside. The game never draws a building from within,
    /// so that face may hang below a cellar's ceiling.
    pub fn building(&mut self, id: u32) -> Arc<Model> {
        if let Some(model) = self.buildings.get(&id).and_then(Weak::upgrade) {
            return model;
        }
        let trimmed = |part: &Part| {
            let mesh = part.mesh.without(|corners| {
                let corners = corners.map(|corner| part.resting.to_outer(corner));
                corners.iter().all(|corner| corner.z <= 0.0)
                    && face_normal(&corners).is_some_and(|normal| normal.z < -0.99)
            });
            Part { mesh: Arc::new(mesh), ..*part }
        };
        let parts = self.model(id).parts.iter().map(trimmed).collect();
        share(self.buildings.entry(id), Model { parts })
    }

    fn parts(&mut self, setup: &Setup) -> Vec<Part> {
        let scales = setup.part_scales.as_deref().unwrap_or_default();
        let frames = setup.placement(RESTING).map_or(&[][..], |pose| &pose.parts);
        let part = |(index, &id): (usize, &u32)| Part {
            mesh: self.mesh(id),
            scale: scales.get(index).copied().unwrap_or([1.0; 3]).into(),
            resting: frames.get(index).map_or(Frame::IDENTITY, |frame| {
                let rotation = acmotion::Quat::from(frame.rotation).try_normalize();
                Frame::new(frame.origin.into(), rotation.unwrap_or_default())
            }),
        };
        setup.parts.iter().enumerate().map(part).collect()
    }

    fn mesh(&mut self, id: u32) -> Arc<Mesh> {
        if let Some(mesh) = self.meshes.get(&id).and_then(Weak::upgrade) {
            return mesh;
        }
        let mesh = self.read(id).and_then(|model: GfxObj| {
            let drawing = model.drawing.unwrap_or_default();
            let portals = drawing.tree.nodes.iter().flat_map(|node| &node.portals);
            let openings: Vec<u16> = portals.map(|portal| portal.polygon as u16).collect();
            self.build(&drawing.polygons, &openings, &model.vertices, &model.surfaces)
        });
        let mesh = self.or_warn("model", id, mesh).unwrap_or_else(|| Mesh::stand_in(0.15, 0.4));
        share(self.meshes.entry(id), mesh)
    }

    /// A room's walls, in its own axes.
    pub fn room(&mut self, cell: &EnvCell, shape: &CellShape) -> Result<Arc<Mesh>, String> {
        let key = (cell.environment, cell.shape, cell.surfaces.clone());
        if let Some(mesh) = self.rooms.get(&key).and_then(Weak::upgrade) {
            return Ok(mesh);
        }
        let mesh = self.build(&shape.polygons, &shape.portals, &shape.vertices, &cell.surfaces)?;
        Ok(share(self.rooms.entry(key), mesh))
    }

    fn build(
        &mut self,
        polygons: &[records::Polygon],
        openings: &[u16],
        vertices: &[records::Vertex],
        surfaces: &[u32],
    ) -> Result<Mesh, String> {
        let materials: Vec<Material> = surfaces.iter().map(|&id| self.material(id)).collect();
        let mut builder = MeshBuilder::default();
        let closed = polygons.iter().filter(|polygon| !openings.contains(&polygon.id));
        builder.polygons(closed, vertices, &materials)?;
        Ok(builder.finish())
    }

    fn material(&mut self, id: u32) -> Material {
        let Some(surface): Option<Surface> = self.or_warn("surface", id, self.read(id)) else {
            return Material::STAND_IN;
        };
        let has = |bits| surface.flags & bits != 0;
        let opacity = match (has(HOLES), has(BLENDED | ADDITIVE)) {
            (true, _) => Opacity::Holes,
            (false, true) => Opacity::Blended,
            (false, false) => Opacity::Ignored,
        };
        let (picture, mut color) = match surface.paint {
            Paint::Color(color) => (None, rgba(color)),
            Paint::Texture { texture, palette } => match self.picture(texture, palette, opacity) {
                Some(picture) => (Some(picture), [255; 4]),
                None => return Material::STAND_IN,
            },
        };
        let share = |value: f32| if value > 0.0 { value.min(1.0) } else { 0.0 };
        color[3] = (255.0 * (1.0 - share(surface.translucency))) as u8;
        let finish = if has(ADDITIVE) {
            Finish::Additive
        } else if color[3] < 255 || opacity == Opacity::Blended {
            Finish::Translucent
        } else {
            Finish::Solid
        };
        Material { picture, color, glow: share(surface.luminosity), finish }
    }

    fn picture(&mut self, id: u32, palette: u32, opacity: Opacity) -> Option<Arc<Picture>> {
        let key = (id, palette, opacity);
        if let Some(picture) = self.pictures.get(&key).and_then(Weak::upgrade) {
            return Some(picture);
        }
        let image = self.or_warn("texture", id, self.image(id, palette, opacity))?;
        Some(share(self.pictures.entry(key), Picture::new(image)))
    }

    /// The largest size of a surface texture that can be read. A `palette` of 0 means its own.
    fn image(&self, id: u32, palette: u32, opacity: Opacity) -> Result<Image, String> {
        let sizes: SurfaceTexture = self.read(id)?;
        let mut image = Err("it lists no pixels".to_owned());
        for &size in &sizes.textures {
            image = self.read(size).and_then(|texture: Texture| {
                let palette = texture.palette.map(|own| if palette == 0 { own } else { palette });
                let palette: Option<Palette> = palette.map(|id| self.read(id)).transpose()?;
                Image::decode(&texture, &palette.unwrap_or_default().colors, opacity)
            });
            if image.is_ok() {
                break;
            }
        }
        image
    }

    /// Each kind of ground's texture, or else its colour on the map.
    pub fn grounds(&mut self) -> Grounds {
        // Without a region there is no terrain, which the engine reports.
        let region: Region = self.read(Region::ID).unwrap_or_default();
        let painted = |kind: usize| {
            let all = region.land_textures.terrain.iter();
            all.filter(|entry| entry.texture != 0).find(|entry| entry.terrain_type == kind as u32)
        };
        let pictures = std::array::from_fn(|kind| {
            let image = painted(kind).and_then(|entry| {
                self.or_warn(
                    "texture",
                    entry.texture,
                    self.image(entry.texture, 0, Opacity::Ignored),
                )
            });
            let on_map = region.terrain_types.get(kind).map(|terrain| terrain.color);
            let color = on_map
                .filter(|color| color << 8 != 0)
                .map_or(usual_color(kind), |color| rgba(color | 0xFF00_0000));
            Picture::new(image.unwrap_or_else(|| Image::flat(color)).squared(GROUND_SIDE))
        });
        let tiling =
            std::array::from_fn(|kind| painted(kind).map_or(1, |e| e.tiling.max(1)) as f32);
        Grounds { pictures, tiling }
    }
}

/// For ground that the region gives neither a texture nor a colour.
fn usual_color(kind: usize) -> Rgba {
    match kind {
        16..=20 => [52, 104, 160, 255],
        32 => [158, 138, 104, 255],
        _ => [104, 140, 76, 255],
    }
}

fn share<K: Hash, V>(entry: Entry<K, Weak<V>>, value: V) -> Arc<V> {
    let value = Arc::new(value);
    entry.insert_entry(Arc::downgrade(&value));
    value
}

#[cfg(test)]
mod tests {
    use acmotion_dat::Dats;

    use super::*;

    #[test]
    fn a_building_loses_its_buried_underside_and_nothing_else() {
        let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/conformance/world");
        let dats = Dats::open(folder).unwrap();
        let mut library = Library::new(&dats);
        let count = |model: Arc<Model>| {
            let triangles: Vec<_> = model.parts[0].mesh.triangles().collect();
            let buried = triangles.iter().filter(|it| it.iter().all(|at| at.z == -0.5)).count();
            (buried, triangles.len() - buried)
        };
        let (buried, others) = count(library.model(0x0100_0045));
        assert!(buried > 0);
        assert_eq!(count(library.building(0x0100_0045)), (0, others));
    }
}
