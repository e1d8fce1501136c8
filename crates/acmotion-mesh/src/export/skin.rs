//! A figure with a bone for each part, and its animations.

use acmotion::{Frame, Vec3};
use serde_json::{Value, json};

use super::document::{Document, add_face, place, point, rotation};
use super::{ExportError, hex, part_name};
use crate::library::UNSCALED;
use crate::{Key, Keys, Model, Part, Track, Vertex};

/// A figure's nodes.
pub struct Skin {
    /// Those that go in the scene.
    pub roots: Vec<usize>,
    root_bone: usize,
    part_bones: Vec<usize>,
}

impl Document {
    /// The files' part frames are all in the figure's axes, so every part is a child of the root.
    pub fn skin(&mut self, model: &Model) -> Result<Skin, ExportError> {
        let (mut batches, mut part_bones) = (Vec::new(), Vec::new());
        let mut unbind = vec![inverse_matrix(Frame::IDENTITY)];
        for (index, part) in model.parts.iter().enumerate() {
            part_bones.push(self.push("nodes", place(&part_name(index), part.rest, UNSCALED)));
            unbind.push(inverse_matrix(part.rest));
            for (material, face) in part.mesh().iter().flat_map(|mesh| mesh.faces()) {
                add_face(&mut batches, material, &at_rest(part, face), Some(index as u16 + 1));
            }
        }
        let children = [part_bones.clone(), self.lights(model)].concat();
        let root_bone = self.group(json!({ "name": "root" }), children);
        let mut roots = vec![self.group(json!({ "name": hex(model.id) }), vec![root_bone])];
        if let Some(mesh) = self.mesh(&hex(model.id), &batches)? {
            let (joints, unbind) =
                ([&[root_bone], &part_bones[..]].concat(), self.floats(&unbind)?);
            let skin =
                json!({ "joints": joints, "skeleton": root_bone, "inverseBindMatrices": unbind });
            let skin = self.push("skins", skin);
            roots.push(self.push("nodes", json!({ "name": "mesh", "mesh": mesh, "skin": skin })));
        }
        Ok(Skin { roots, root_bone, part_bones })
    }

    pub fn animation(
        &mut self,
        skin: &Skin,
        track: &Track,
        played: &Keys,
    ) -> Result<(), ExportError> {
        let times: Vec<_> = played.keys.iter().map(|key| [key.seconds]).collect();
        let (all_times, end_times) = (self.floats(&times)?, [[0.0], [played.seconds()]]);
        let (mut samplers, mut channels) = (Vec::new(), Vec::new());
        let parts = skin.part_bones.iter().enumerate().map(|(part, &node)| (Some(part), node));
        for (part, node) in [(None, skin.root_bone)].into_iter().chain(parts) {
            let frame = |key: &Key| part.map_or(Some(&key.root), |it| key.parts.get(it)).copied();
            let mut frames: Vec<_> =
                played.keys.iter().map(|it| frame(it).unwrap_or_default()).collect();
            let mut input = all_times;
            if frames.iter().all(|frame| *frame == frames[0]) {
                frames.truncate(2);
                input = self.floats(&end_times)?;
            }
            let origins: Vec<_> = frames.iter().map(|frame| point(frame.origin)).collect();
            let outputs = [self.floats(&origins)?, self.floats(&shortest_turns(&frames))?];
            for (path, output) in ["translation", "rotation"].into_iter().zip(outputs) {
                let target = json!({ "node": node, "path": path });
                channels.push(json!({ "sampler": samplers.len(), "target": target }));
                samplers.push(json!({ "input": input, "output": output }));
            }
        }
        let hooks = played.hooks.iter().map(|(seconds, hook)| {
            let mut fields = serde_json::to_value(hook.kind).unwrap_or_default();
            fields["seconds"] = json!(seconds);
            fields
        });
        let extras = json!({ "loops": track.loops(), "hooks": hooks.collect::<Value>() });
        let name = track.name();
        let animation =
            json!({ "name": name, "channels": channels, "samplers": samplers, "extras": extras });
        self.push("animations", animation);
        Ok(())
    }
}

/// A face of a part, where it is in the figure at rest.
fn at_rest(part: &Part, face: &[Vertex]) -> Vec<Vertex> {
    let Vec3 { x, y, z } = part.scale;
    let times = |[a, b, c]: [f32; 3], by: [f32; 3]| Vec3::new(a * by[0], b * by[1], c * by[2]);
    let placed = |vertex: &Vertex| {
        let normal = times(vertex.normal, [1.0 / x, 1.0 / y, 1.0 / z]).try_normalize();
        Vertex {
            position: part.rest.to_outer(times(vertex.position, [x, y, z])).into(),
            normal: (part.rest.rotation * normal.unwrap_or(vertex.normal.into())).into(),
            uv: vertex.uv,
        }
    };
    let mut face: Vec<_> = face.iter().map(placed).collect();
    if x * y * z < 0.0 {
        face.reverse();
    }
    face
}

/// Each rotation with the sign that is nearest to the one before. Blender blends the four numbers
/// one by one, and would go the long way round.
fn shortest_turns(frames: &[Frame]) -> Vec<[f32; 4]> {
    let turn = |last: &mut [f32; 4], frame: &Frame| {
        let next = rotation(frame.rotation);
        let agreement: f32 = last.iter().zip(next).map(|(a, b)| a * b).sum();
        *last = next.map(|part| if agreement < 0.0 { -part } else { part });
        Some(*last)
    };
    frames.iter().scan([0.0, 0.0, 0.0, 1.0], turn).collect()
}

/// What undoes a frame, in glTF's axes, column by column.
fn inverse_matrix(frame: Frame) -> [f32; 16] {
    let back = frame.rotation.inverse();
    let columns = [(Vec3::X, 0.0), (Vec3::Z, 0.0), (-Vec3::Y, 0.0), (-frame.origin, 1.0)];
    let columns = columns.map(|(column, last)| {
        let [x, y, z] = point(back * column);
        [x, y, z, last]
    });
    std::array::from_fn(|index| columns[index / 4][index % 4])
}
