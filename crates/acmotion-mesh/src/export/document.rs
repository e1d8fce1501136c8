//! A glTF file in the making: its lists of JSON objects, and its one buffer.

use std::collections::BTreeMap;
use std::hash::BuildHasher;
use std::ops::Range;
use std::sync::Arc;

use acmotion::{Frame, Quat, Vec3};
use rustc_hash::{FxBuildHasher, FxHashMap};
use serde_json::{Value, json};

use super::ExportError;
use super::materials::Materials;
use crate::library::UNSCALED;
use crate::{Material, Mesh, Model, Vertex};

const MAX_BYTES: usize = 1 << 30;

// glTF's numbers for the type of a component, and for the use of a buffer view.
const UNSIGNED_SHORT: u32 = 5123;
const UNSIGNED_INT: u32 = 5125;
const FLOAT: u32 = 5126;
const VERTEX_DATA: u32 = 34962;
const INDEX_DATA: u32 = 34963;

const LIGHTS: &str = "KHR_lights_punctual";

#[derive(Default)]
pub struct Document {
    lists: BTreeMap<&'static str, Vec<Value>>,
    buffer: Vec<u8>,
    /// By the hash of their bytes and their description. Stances share most of their clips.
    accessors: FxHashMap<(u64, String), (usize, Range<usize>)>,
    /// By address, which holding the mesh keeps from being used again.
    meshes: FxHashMap<usize, (Arc<Mesh>, Option<usize>)>,
    pub materials: Materials,
}

/// Triangles of one material, in the game's axes.
pub struct Batch {
    material: Material,
    vertices: Vec<Vertex>,
    indices: Vec<u32>,
    /// Each vertex's bone, or nothing in a mesh with no skin.
    joints: Vec<u16>,
}

/// Adds a convex face to the batch of its material.
pub fn add_face(
    batches: &mut Vec<Batch>,
    material: &Material,
    face: &[Vertex],
    joint: Option<u16>,
) {
    let known = batches.iter().rposition(|batch| batch.material == *material);
    let index = known.unwrap_or_else(|| {
        let (vertices, indices, joints) = Default::default();
        batches.push(Batch { material: material.clone(), vertices, indices, joints });
        batches.len() - 1
    });
    let Batch { vertices, indices, joints, .. } = &mut batches[index];
    let first = vertices.len() as u32;
    vertices.extend(face);
    indices.extend((first + 2..vertices.len() as u32).flat_map(|i| [first, i - 1, i]));
    joints.extend(face.iter().filter_map(|_| joint));
}

/// A point or a direction in glTF's axes, where y is up.
pub fn point(at: impl Into<Vec3>) -> [f32; 3] {
    let Vec3 { x, y, z } = at.into();
    [x, z, -y]
}

/// A rotation in glTF's axes and order.
pub fn rotation(rotation: Quat) -> [f32; 4] {
    let Quat { w, x, y, z } = rotation.try_normalize().unwrap_or_default();
    [x, z, -y, w]
}

/// A node with a name and a place.
pub fn place(name: &str, frame: Frame, scale: Vec3) -> Value {
    let (at, turn) = (point(frame.origin), rotation(frame.rotation));
    let mut node = json!({ "name": name, "translation": at, "rotation": turn });
    if scale != UNSCALED {
        node["scale"] = json!([scale.x, scale.z, scale.y]);
    }
    node
}

impl Document {
    /// Adds an object to one of the file's lists, and gives its index there.
    pub fn push(&mut self, list: &'static str, object: Value) -> usize {
        let list = self.lists.entry(list).or_default();
        list.push(object);
        list.len() - 1
    }

    pub fn view(&mut self, bytes: &[u8], target: Option<u32>) -> Result<usize, ExportError> {
        if self.buffer.len() + bytes.len() > MAX_BYTES {
            return Err(ExportError::TooLarge);
        }
        let (offset, length) = (self.buffer.len(), bytes.len());
        let mut view = json!({ "buffer": 0, "byteOffset": offset, "byteLength": length });
        if let Some(target) = target {
            view["target"] = target.into();
        }
        self.buffer.extend(bytes);
        self.buffer.resize(self.buffer.len().next_multiple_of(4), 0);
        Ok(self.push("bufferViews", view))
    }

    /// An accessor of items with `N` floats each, for an animation or a skin.
    pub fn floats<const N: usize>(&mut self, items: &[[f32; N]]) -> Result<usize, ExportError> {
        self.floats_for(items, None, N == 1)
    }

    fn floats_for<const N: usize>(
        &mut self,
        items: &[[f32; N]],
        target: Option<u32>,
        has_bounds: bool,
    ) -> Result<usize, ExportError> {
        let kind = match N {
            1 => "SCALAR".into(),
            16 => "MAT4".into(),
            _ => format!("VEC{N}"),
        };
        let mut accessor = json!({ "componentType": FLOAT, "type": kind, "count": items.len() });
        if has_bounds {
            for (name, pick) in [("min", f32::min as fn(_, _) -> _), ("max", f32::max)] {
                let bound = |part: usize| items.iter().map(|item| item[part]).reduce(pick);
                accessor[name] = (0..N).map(bound).collect();
            }
        }
        let bytes: Vec<u8> = items.as_flattened().iter().flat_map(|it| it.to_le_bytes()).collect();
        self.accessor(accessor, &bytes, target)
    }

    fn accessor(
        &mut self,
        mut accessor: Value,
        bytes: &[u8],
        target: Option<u32>,
    ) -> Result<usize, ExportError> {
        let key = (FxBuildHasher.hash_one(bytes), format!("{target:?}{accessor}"));
        if let Some((index, range)) = self.accessors.get(&key)
            && self.buffer[range.clone()] == *bytes
        {
            return Ok(*index);
        }
        let start = self.buffer.len();
        accessor["bufferView"] = self.view(bytes, target)?.into();
        let index = self.push("accessors", accessor);
        self.accessors.insert(key, (index, start..start + bytes.len()));
        Ok(index)
    }

    /// `None` if there is nothing to draw, as glTF has no empty meshes.
    pub fn mesh(&mut self, name: &str, batches: &[Batch]) -> Result<Option<usize>, ExportError> {
        let primitives = batches.iter().map(|batch| self.primitive(batch));
        let primitives = primitives.collect::<Result<Vec<_>, _>>()?;
        let mesh = json!({ "name": name, "primitives": primitives });
        Ok((!batches.is_empty()).then(|| self.push("meshes", mesh)))
    }

    fn primitive(&mut self, batch: &Batch) -> Result<Value, ExportError> {
        let (vertices, target) = (batch.vertices.iter(), Some(VERTEX_DATA));
        let positions: Vec<_> = vertices.clone().map(|it| point(it.position)).collect();
        let normals: Vec<_> = vertices.clone().map(|it| point(it.normal)).collect();
        let mut attributes = json!({
            "POSITION": self.floats_for(&positions, target, true)?,
            "NORMAL": self.floats_for(&normals, target, false)?,
        });
        if batch.material.texture.is_some() {
            let uvs: Vec<_> = vertices.map(|it| it.uv).collect();
            attributes["TEXCOORD_0"] = self.floats_for(&uvs, target, false)?.into();
        }
        if let count @ 1.. = batch.joints.len() {
            let joints = batch.joints.iter().flat_map(|&joint| [joint, 0, 0, 0]);
            let bytes: Vec<_> = joints.flat_map(u16::to_le_bytes).collect();
            let accessor =
                json!({ "componentType": UNSIGNED_SHORT, "type": "VEC4", "count": count });
            attributes["JOINTS_0"] = self.accessor(accessor, &bytes, target)?.into();
            let weights = vec![[1.0, 0.0, 0.0, 0.0]; count];
            attributes["WEIGHTS_0"] = self.floats_for(&weights, target, false)?.into();
        }
        let (bytes, count): (Vec<_>, _) =
            (batch.indices.iter().flat_map(|it| it.to_le_bytes()).collect(), batch.indices.len());
        let indices = json!({ "componentType": UNSIGNED_INT, "type": "SCALAR", "count": count });
        Ok(json!({
            "attributes": attributes,
            "indices": self.accessor(indices, &bytes, Some(INDEX_DATA))?,
            "material": self.material(&batch.material)?,
        }))
    }

    /// A node that shows `mesh`, which is stored once however many do.
    pub fn mesh_node(
        &mut self,
        name: &str,
        mesh: &Arc<Mesh>,
        frame: Frame,
        scale: Vec3,
    ) -> Result<usize, ExportError> {
        let address = Arc::as_ptr(mesh).addr();
        if !self.meshes.contains_key(&address) {
            let mut batches = Vec::new();
            mesh.faces().for_each(|(material, face)| add_face(&mut batches, material, face, None));
            let index = self.mesh(name, &batches)?;
            self.meshes.insert(address, (mesh.clone(), index));
        }
        let mut node = place(name, frame, scale);
        if let (_, Some(index)) = self.meshes[&address] {
            node["mesh"] = index.into();
        }
        Ok(self.push("nodes", node))
    }

    /// A node for each of a model's lights.
    pub fn lights(&mut self, model: &Model) -> Vec<usize> {
        let add = |light: &crate::Light| {
            let color = light.color.map(super::materials::linear);
            let (intensity, range) = (light.intensity, light.reach);
            let lamp =
                json!({ "type": "point", "color": color, "intensity": intensity, "range": range });
            let extensions = json!({ LIGHTS: { "light": self.push(LIGHTS, lamp) } });
            let at = point(light.position);
            self.push(
                "nodes",
                json!({ "name": "light", "translation": at, "extensions": extensions }),
            )
        };
        model.lights.iter().map(add).collect()
    }

    /// The whole file, with a scene of these nodes.
    pub fn finish(mut self, roots: &[usize]) -> Result<Vec<u8>, ExportError> {
        let asset = json!({ "version": "2.0", "generator": "acmotion" });
        let mut root = json!({ "asset": asset, "scene": 0, "scenes": [{ "nodes": roots }] });
        if let Some(lights) = self.lists.remove(LIGHTS) {
            root["extensionsUsed"] = json!([LIGHTS]);
            root["extensions"] = json!({ LIGHTS: { "lights": lights } });
        }
        if !self.buffer.is_empty() {
            root["buffers"] = json!([{ "byteLength": self.buffer.len() }]);
        }
        for (name, list) in self.lists {
            root[name] = list.into();
        }
        let mut text = root.to_string().into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');

        let chunks = [(b"JSON", text), (b"BIN\0", self.buffer)];
        let chunks = chunks.iter().filter(|(_, bytes)| !bytes.is_empty());
        let length = 12 + chunks.clone().map(|(_, bytes)| 8 + bytes.len()).sum::<usize>();
        if length > MAX_BYTES {
            return Err(ExportError::TooLarge);
        }
        let mut file = [*b"glTF", 2_u32.to_le_bytes(), (length as u32).to_le_bytes()].concat();
        for (kind, bytes) in chunks {
            file.extend((bytes.len() as u32).to_le_bytes());
            file.extend(*kind);
            file.extend(bytes);
        }
        Ok(file)
    }
}
