//! Levels of detail, an object's changes, wrapping, sorting and default animations.

use std::sync::Arc;

use acmotion::Vec3;
use acmotion_dat::records::*;
use acmotion_dat::{FileKind, RecordSet};
use acmotion_mesh::{Blend, Model, sort_far_to_near};

use crate::library;

const SETUP: u32 = 0x0200_0001;
const MODEL: u32 = 0x0100_0000;
const PALETTE: u32 = 0x0400_0000;
const TEXTURE: u32 = 0x0500_0000;
const PIXELS: u32 = 0x0600_0000;
const SURFACE: u32 = 0x0800_0000;
const TABLE: u32 = 0x1100_0001;

/// Model `n` is a triangle `n` metres long with surface `n`, whose two pixels are colours 8 and 16
/// of palette `n`. The red of a colour is its palette's number. The setup has models 1 and 2.
fn records() -> RecordSet {
    let mut records = RecordSet::new();
    for n in 1..=3 {
        let corners = [[0.0; 3], [n as f32, 0.0, 0.0], [0.0, 0.0, 1.0]];
        let vertex = |(id, position)| Vertex { id, position, ..Vertex::default() };
        let polygon =
            Polygon { vertices: vec![0, 1, 2], front_uvs: vec![0; 3], ..Polygon::default() };
        let tree = acmotion_build::demo::figure().get::<GfxObj>(MODEL + 1).unwrap().unwrap();
        let model = GfxObj {
            id: MODEL + n,
            surfaces: vec![SURFACE + n],
            vertices: (0..).zip(corners).map(vertex).collect(),
            drawing: Some(Mesh { polygons: vec![polygon], tree: tree.drawing.unwrap().tree }),
            ..GfxObj::default()
        };
        let paint = Paint::Texture { texture: TEXTURE + n, palette: 0 };
        let pixels = Texture {
            id: PIXELS + n,
            width: 2,
            height: 1,
            format: Texture::INDEX16,
            data: vec![8, 0, 16, 0],
            palette: Some(PALETTE + n),
            category: 0,
        };
        let sizes = SurfaceTexture { id: TEXTURE + n, textures: vec![PIXELS + n], ..default() };
        records.insert(&model).unwrap();
        records.insert(&Surface { id: SURFACE + n, flags: 2, paint, ..default() }).unwrap();
        records.insert(&sizes).unwrap();
        records.insert(&pixels).unwrap();
        records.insert(&Palette { id: PALETTE + n, colors: vec![n << 16; 2048] }).unwrap();
    }
    records.insert(&Setup { id: SETUP, parts: vec![MODEL + 1, MODEL + 2], ..default() }).unwrap();
    records
}

fn default<T: Default>() -> T {
    T::default()
}

fn change<R: acmotion_dat::Record>(records: &mut RecordSet, id: u32, edit: impl FnOnce(&mut R)) {
    let mut record = records.get(id).unwrap().unwrap();
    edit(&mut record);
    records.insert(&record).unwrap();
}

/// Gives model 1 levels, each a model's number, a mode and a greatest distance.
fn degraded(levels: &[(u32, u32, f32)]) -> RecordSet {
    let level = |&(n, mode, max_distance): &(u32, u32, f32)| DegradeLevel {
        model: if n == 0 { 0 } else { MODEL + n },
        mode,
        max_distance,
        ..default()
    };
    let mut records = records();
    change(&mut records, MODEL + 1, |model: &mut GfxObj| model.degrade = Some(TABLE));
    records
        .insert(&DegradeTable { id: TABLE, levels: levels.iter().map(level).collect() })
        .unwrap();
    records
}

/// Each part's model and texture, and the palette of each of its pixels.
fn looks(model: &Model) -> Vec<[u32; 4]> {
    let look = |part: &acmotion_mesh::Part| {
        let mesh = part.mesh().unwrap();
        let texture = mesh.primitives[0].material.texture.as_ref().unwrap();
        let [left, right] = [0, 1].map(|x| texture.image().pixels()[x][0].into());
        [mesh.vertices[1].position[0] as u32, texture.id() - TEXTURE, left, right]
    };
    model.parts.iter().map(look).collect()
}

#[test]
fn a_degrade_table_chooses_what_is_drawn_at_each_distance() {
    let model = library(degraded(&[(3, 1, 10.0), (2, 1, 30.0), (0, 1, f32::MAX)])).model(SETUP);
    assert_eq!(looks(&model)[0], [3; 4]);
    let drawn = [0.0, 59.0, 61.0, 79.0, 81.0].map(|metres| {
        let seen = model.parts[0].seen_from(Vec3::Y * metres, acmotion::Frame::IDENTITY);
        seen.map(|(mesh, _)| mesh.vertices[1].position[0])
    });
    assert_eq!(drawn, [Some(3.0), Some(3.0), Some(2.0), Some(2.0), None]);
}

#[test]
fn an_editors_marker_is_never_drawn() {
    for levels in [&[(1, 1, 0.0), (0, 1, f32::MAX)][..], &[(1, 1, 0.0)]] {
        let model = library(degraded(levels)).model(MODEL + 1);
        assert!(model.parts[0].mesh().is_none());
        assert!(model.parts[0].seen_from(Vec3::X, acmotion::Frame::IDENTITY).is_none());
    }
}

#[test]
fn a_billboard_turns_its_front_along_the_line_of_sight() {
    let sight = Vec3::new(3.0, -4.0, 12.0);
    for (mode, front, expected) in [
        (2, Vec3::Y, sight),
        (3, Vec3::Z, Vec3::new(0.0, -4.0, 12.0)),
        (4, Vec3::X, Vec3::new(3.0, 0.0, 12.0)),
        (5, Vec3::Y, sight.with_z(0.0)),
    ] {
        let model = library(degraded(&[(1, mode, 99.0)])).model(MODEL + 1);
        let (_, frame) = model.parts[0].seen_from(-sight, acmotion::Frame::IDENTITY).unwrap();
        let miss = frame.rotation * front - expected.try_normalize().unwrap();
        assert!(miss.length() < 1e-4, "mode {mode}: {miss:?}");
    }
}

#[test]
fn an_objects_changes_reach_only_the_parts_that_they_name() {
    let mut library = library(records());
    let plain = library.model(SETUP);
    let mut with = |appearance| library.model_with(SETUP, &appearance);

    let parts = vec![PartChange { part: 1, model: MODEL + 3 }];
    let armoured = with(Appearance { parts: parts.clone(), ..default() });
    assert_eq!(looks(&armoured), [[1; 4], [3; 4]]);
    assert!(Arc::ptr_eq(plain.parts[0].mesh().unwrap(), armoured.parts[0].mesh().unwrap()));

    let swap = |part, old| TextureChange { part, old: TEXTURE + old, new: TEXTURE + 2 };
    let textures = vec![swap(1, 3), swap(1, 1)];
    assert_eq!(looks(&with(Appearance { parts, textures, ..default() })), [[1; 4], [3, 2, 2, 2]]);

    let palettes = vec![PaletteChange { palette: PALETTE + 3, first: 16, count: 8 }];
    let dyed = with(Appearance { palette: PALETTE + 1, palettes, ..default() });
    assert_eq!(looks(&dyed), [[1, 1, 1, 3], [2; 4]]);
    assert_eq!(looks(&plain), [[1; 4], [2; 4]]);
    assert_eq!(library.take_warnings(), [""; 0]);
}

#[test]
fn whatever_is_missing_or_broken_leaves_a_model_to_draw_and_one_warning() {
    let palettes = vec![PaletteChange { palette: PALETTE + 3, first: 0, count: 8 }];
    let appearance = Appearance { palette: PALETTE + 1, palettes, ..default() };
    for id in [SETUP, MODEL + 2, SURFACE + 1, TEXTURE + 2, PIXELS + 2, PALETTE + 3, TABLE] {
        let mut missing = degraded(&[(1, 1, 9.0)]);
        let bytes = missing.remove(FileKind::Portal, id).unwrap();
        let mut broken = missing.clone();
        broken.insert_bytes(FileKind::Portal, id, bytes[..5].to_vec());
        for mut library in [missing, broken].map(library) {
            for _ in 0..2 {
                let model = library.model_with(SETUP, &appearance);
                assert!(model.parts.iter().all(|part| !part.mesh().unwrap().indices.is_empty()));
            }
            let warnings = library.take_warnings();
            let [warning] = &warnings[..] else { panic!("0x{id:08X}: {warnings:?}") };
            assert!(warning.contains(&format!("0x{id:08X}")), "{warning}");
        }
    }
}

#[test]
fn a_texture_is_clamped_unless_its_polygon_says_that_it_repeats() {
    let mut records = records();
    change(&mut records, MODEL + 2, |model: &mut GfxObj| {
        model.drawing.as_mut().unwrap().polygons[0].stippling = Polygon::FRONT_REPEATS;
    });
    let model = library(records).model(SETUP);
    let repeats = model.parts.iter().map(|it| it.mesh().unwrap().primitives[0].material.repeats);
    assert!(repeats.eq([false, true]));
}

#[test]
fn the_panes_of_a_large_mesh_sort_from_far_to_near() {
    let mut records = records();
    change(&mut records, SURFACE + 3, |surface: &mut Surface| surface.translucency = 0.5);
    change(&mut records, MODEL + 3, |model: &mut GfxObj| {
        let (corners, polygons) =
            (model.vertices.clone(), &mut model.drawing.as_mut().unwrap().polygons);
        for (id, y) in [(1, 8.0), (2, 4.0)] {
            model.vertices.extend(corners.iter().map(|it| Vertex {
                id: it.id + 3 * id,
                position: [it.position[0], y, it.position[2]],
                ..default()
            }));
            let vertices = (3 * id..3 * id + 3).collect();
            polygons.push(Polygon { id, vertices, ..polygons[0].clone() });
        }
    });
    let mut panes = library(records).model(MODEL + 3).parts[0].mesh().unwrap().primitives.clone();
    assert!(panes.iter().all(|pane| pane.material.blend == Blend::Translucent));
    for (eye, expected) in [(-5.0, [8.0, 4.0, 0.0]), (20.0, [0.0, 4.0, 8.0])] {
        sort_far_to_near(&mut panes, Vec3::Y * eye, |pane| pane.center);
        assert!(panes.iter().map(|pane| pane.center.y).eq(expected));
    }
}

#[test]
fn a_default_animation_loops_and_spins_its_model() {
    let key = |z| KeyFrame { parts: vec![Frame::at([1.0, 0.0, z])], hooks: Vec::new() };
    let mut frames: Vec<_> = (0..30).map(|frame| key(frame as f32)).collect();
    let omega = [0.0, 0.0, std::f32::consts::TAU / 60.0];
    frames[0].hooks.push(Hook { direction: 0, kind: HookKind::SetOmega { omega } });
    let mut records = records();
    records.insert(&Animation { id: 0x0300_0001, part_count: 1, frames, ..default() }).unwrap();
    change(&mut records, SETUP, |setup: &mut Setup| setup.default_animation = 0x0300_0001);

    let model = library(records).model(SETUP);
    for (seconds, expected) in [(0.0, [1., 0., 0.]), (0.5, [0., 1., 15.]), (1001.5, [0., -1., 15.])]
    {
        let pose = model.pose_at(seconds);
        assert!((pose[0].origin - expected.into()).length() < 2e-3, "{seconds}: {pose:?}");
        assert_eq!(pose[1].origin, Vec3::ZERO);
    }
}
