//! Tracks, and the glTF files, read back by the rules of that format.

use acmotion::{
    Assets, Frame, LandblockId, Motion, MotionTableId, Quat, Sequencer, SetupId, Vec3, World,
};
use acmotion_build::demo;
use acmotion_dat::FileKind;
use acmotion_mesh::{ExportError, Library, Track};
use serde_json::Value;

use crate::library;

struct Glb {
    json: Value,
    buffer: Vec<u8>,
}

impl Glb {
    fn new(file: &[u8]) -> Self {
        let word = |at: usize| u32::from_le_bytes(file[at..at + 4].try_into().unwrap()) as usize;
        assert_eq!((&file[..4], word(8)), (&b"glTF"[..], file.len()));
        let (text, rest) = file[20..].split_at(word(12));
        Self { json: serde_json::from_slice(text).unwrap(), buffer: rest[8..].to_vec() }
    }

    fn item(&self, list: &str, index: &Value) -> &Value {
        &self.json[list][index.as_u64().unwrap() as usize]
    }

    fn bytes(&self, accessor: &Value) -> &[u8] {
        let view = self.item("bufferViews", &self.item("accessors", accessor)["bufferView"]);
        let [start, length] = ["byteOffset", "byteLength"].map(|it| view[it].as_u64().unwrap());
        &self.buffer[start as usize..][..length as usize]
    }

    fn floats<const N: usize>(&self, accessor: &Value) -> Vec<[f32; N]> {
        let floats: Vec<_> =
            self.bytes(accessor).as_chunks().0.iter().map(|&it| f32::from_le_bytes(it)).collect();
        floats.as_chunks().0.to_vec()
    }

    fn names(&self, list: &str) -> Vec<&str> {
        self.json[list].as_array().unwrap().iter().map(|it| it["name"].as_str().unwrap()).collect()
    }

    /// A node at a key of an animation, in glTF's axes.
    fn frame(&self, animation: &Value, node: &Value, key: usize) -> Frame {
        let output = |path: &str| {
            let mut channels = animation["channels"].as_array().unwrap().iter();
            let channel =
                channels.find(|it| it["target"]["node"] == *node && it["target"]["path"] == path);
            &animation["samplers"][channel.unwrap()["sampler"].as_u64().unwrap() as usize]["output"]
        };
        let (origins, turns) =
            (self.floats::<3>(output("translation")), self.floats::<4>(output("rotation")));
        let key = key.min(origins.len() - 1);
        let [x, y, z, w] = turns[key];
        Frame::new(origins[key].into(), Quat::new(w, x, y, z))
    }
}

fn tracks(library: &mut Library) -> Vec<Track> {
    library.tracks(SetupId::HUMAN, Some(MotionTableId::HUMAN))
}

#[test]
fn every_cycle_action_and_link_of_a_table_is_a_track_that_plays() {
    let mut library = library(demo::figure());
    let tracks = tracks(&mut library);
    let figure =
        Sequencer::from_assets(&Assets::new(demo::figure()), SetupId::HUMAN, MotionTableId::HUMAN)
            .unwrap();
    let stance = Motion::NON_COMBAT;
    let length = |motion| figure.motion_length(stance, Motion::READY, motion);
    for (asked, name, seconds) in [
        ("runforward", "NonCombat_RunForward", figure.cycle_length(stance, Motion::RUN_FORWARD)),
        ("Wave", "NonCombat_Wave", length("Wave".parse().unwrap())),
        (
            "noncombat_ready_to_walkforward",
            "NonCombat_Ready_to_WalkForward",
            length(Motion::WALK_FORWARD),
        ),
    ] {
        let track = tracks.iter().find(|track| track.answers_to(asked)).unwrap();
        assert_eq!(track.name(), name);
        assert!((track.keys().unwrap().seconds() - seconds.unwrap()).abs() < 1e-3, "{name}");
    }
    tracks.iter().for_each(|track| assert!(track.keys().is_some(), "{}", track.name()));
    assert_eq!(library.take_warnings(), [""; 0]);
}

#[test]
fn a_skinned_run_puts_every_vertex_where_the_sequencer_does() {
    let mut library = library(demo::figure());
    let (model, mut tracks) = (library.model(SetupId::HUMAN.0), tracks(&mut library));
    tracks.retain(|track| track.answers_to("NonCombat_RunForward"));
    let glb = Glb::new(&library.export_model(&model, &tracks).unwrap());
    let (run, skin) = (&glb.json["animations"][0], &glb.json["skins"][0]);
    let unbind = glb.floats::<16>(&skin["inverseBindMatrices"]);

    let assets = Assets::new(demo::figure());
    let mut figure = Sequencer::from_assets(&assets, SetupId::HUMAN, MotionTableId::HUMAN).unwrap();
    figure.set_cycle(Motion::NON_COMBAT, Motion::RUN_FORWARD, 1.0).unwrap();
    let link = figure.motion_length(Motion::NON_COMBAT, Motion::READY, Motion::RUN_FORWARD);
    figure.advance(link.unwrap() + 1e-5).unwrap();
    let (mut root, mut before, mut hooks) = (Frame::IDENTITY, 0.0, 0);
    for (key, [seconds]) in glb.floats::<1>(&run["samplers"][0]["input"]).into_iter().enumerate() {
        figure.advance(seconds - std::mem::replace(&mut before, seconds)).unwrap();
        (root, hooks) = (root.compose(&figure.root_motion()), hooks + figure.hooks().len());
        for primitive in glb.json["meshes"][0]["primitives"].as_array().unwrap() {
            let joints = glb.bytes(&primitive["attributes"]["JOINTS_0"]).iter().step_by(8);
            let positions = glb.floats::<3>(&primitive["attributes"]["POSITION"]);
            for (at, &joint) in positions.into_iter().zip(joints).step_by(23) {
                let (joint, m) = (usize::from(joint), unbind[usize::from(joint)]);
                let own = [0, 1, 2]
                    .map(|i| m[i] * at[0] + m[4 + i] * at[1] + m[8 + i] * at[2] + m[12 + i]);
                let [whole, bone] = [0, joint].map(|it| glb.frame(run, &skin["joints"][it], key));
                let drawn = whole.compose(&bone).to_outer(own.into());
                let (drawn, frame) = (
                    Vec3::new(drawn.x, -drawn.z, drawn.y),
                    root.compose(&figure.pose()[joint - 1]),
                );
                let mut vertices = model.parts[joint - 1].mesh().unwrap().vertices.iter();
                assert!(
                    vertices.any(|it| (frame.to_outer(it.position.into()) - drawn).length() < 1e-3),
                    "key {key}"
                );
            }
        }
    }
    assert!((root.origin.y / before - 4.0).abs() < 0.01, "{root:?} after {before} s");
    assert_eq!(
        (run["extras"]["hooks"].as_array().unwrap().len(), &run["extras"]["loops"]),
        (hooks, &true.into())
    );
}

#[test]
fn a_town_has_its_ground_and_a_dungeon_has_none() {
    let assets = Assets::new(demo::world());
    let (world, mut library) = (World::new(assets.clone()), Library::new(assets));
    for (id, present, absent) in [(0xA9B4, "terrain", "dungeon"), (0x01D9, "dungeon", "terrain")] {
        let baked = world.landblock(LandblockId(id)).unwrap().unwrap();
        for file in [library.export_landblock(&baked), library.export_landblock_collision(&baked)] {
            let glb = Glb::new(&file.unwrap());
            let names = glb.names("nodes");
            assert!(names.contains(&present) && !names.contains(&absent), "{names:?}");
            assert_eq!(
                names.iter().filter(|it| it.starts_with("room")).count(),
                baked.rooms().count()
            );
        }
    }
}

#[test]
fn what_collides_of_the_human_is_its_two_spheres() {
    let glb = Glb::new(&library(demo::figure()).export_model_collision(SetupId::HUMAN.0).unwrap());
    for primitive in glb.json["meshes"][0]["primitives"].as_array().unwrap() {
        let normals = glb.floats::<3>(&primitive["attributes"]["NORMAL"]);
        for (at, normal) in
            glb.floats::<3>(&primitive["attributes"]["POSITION"]).into_iter().zip(normals)
        {
            let is_on = |height| {
                let out = Vec3::from(at) - Vec3::Y * height;
                (out.length() - 0.48).abs() < 1e-4 && out.dot(normal.into()) > 0.4
            };
            assert!(is_on(0.475) || is_on(1.35), "{at:?}");
        }
    }
}

#[test]
fn a_missing_table_or_clip_is_a_warning_and_a_missing_model_an_error() {
    let clip = demo::figure().iter(FileKind::Portal).map(|(id, _)| id).find(|id| id >> 24 == 3);
    for id in [MotionTableId::HUMAN.0, clip.unwrap()] {
        let mut records = demo::figure();
        records.remove(FileKind::Portal, id);
        let mut library = library(records);
        let (model, tracks) = (library.model(SetupId::HUMAN.0), tracks(&mut library));
        Glb::new(&library.export_model(&model, &tracks).unwrap());
        let warnings = library.take_warnings();
        assert!(
            warnings.len() == 1 && warnings[0].contains(&format!("0x{id:08X}")),
            "{warnings:?}"
        );
    }
    let mut library = library(demo::figure());
    let (missing, clip) = (library.model(0x0200_0999), library.model(0x0300_0001));
    assert!(matches!(library.export_model(&missing, &[]), Err(ExportError::Unreadable(_))));
    assert!(matches!(library.export_model(&clip, &[]), Err(ExportError::NotAModel(_))));
}
