//! Everything in one frame, sorted by mesh. Building it needs no adapter.

use std::f32::consts::TAU;
use std::ops::Range;
use std::sync::Arc;

use acmotion::{Frame, Vec3};
use bytemuck::{Pod, Zeroable};
use rustc_hash::FxHashMap;

use crate::art::{Mesh, Rgba};
use crate::camera::Lens;

/// Shadows fall within this many metres of the camera's focus.
pub const SHADOW_REACH: f32 = 32.0;

/// Where the fog is whole, in metres: just short of the nearest landblock that is not loaded.
const DAY_FOG: f32 = 370.0;
const DUNGEON_FOG: f32 = 90.0;

/// One appearance of a mesh.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Instance {
    origin: [f32; 3],
    rotation: [f32; 4],
    scale: [f32; 3],
    indoors: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Light {
    Sun,
    Lamp,
}

/// A mesh and all its appearances.
pub struct Batch {
    pub mesh: Arc<Mesh>,
    /// Those that only cast a shadow, those that are seen too, and those that are only seen.
    pub instances: [Vec<Instance>; 3],
}

/// A corner of a filled overlay.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Dot {
    pub at: [f32; 3],
    pub color: Rgba,
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Line {
    pub start: [f32; 3],
    pub color: Rgba,
    pub end: [f32; 3],
}

/// Flat colour over the scene.
#[derive(Default)]
pub struct Ink {
    /// Three to a triangle.
    pub fills: Vec<Dot>,
    pub lines: Vec<Line>,
    /// Lines that show through whatever is in front of them.
    pub marks: Vec<Line>,
}

/// Places are in metres from the south-west corner of the lens's landblock.
pub struct DrawList {
    pub lens: Lens,
    /// False in a dungeon.
    pub daylight: bool,
    /// Drives the ripples on water.
    pub seconds: f32,
    pub ink: Ink,
    batches: Vec<Batch>,
    by_address: FxHashMap<usize, usize>,
}

impl Batch {
    pub fn casting_shadows(&self) -> Range<u32> {
        let [unseen, both, _] = self.counts();
        0..unseen + both
    }

    pub fn in_view(&self) -> Range<u32> {
        let [unseen, both, seen] = self.counts();
        unseen..unseen + both + seen
    }

    fn counts(&self) -> [u32; 3] {
        self.instances.each_ref().map(|list| list.len() as u32)
    }
}

impl DrawList {
    pub fn new(lens: Lens) -> Self {
        let (ink, batches, by_address) = Default::default();
        Self { lens, daylight: true, seconds: 0.0, ink, batches, by_address }
    }

    /// Empties the list for another frame. It keeps the memory of the meshes that were just drawn.
    pub fn restart(&mut self, lens: Lens) {
        self.lens = lens;
        self.batches.retain(|batch| batch.counts() != [0; 3]);
        self.by_address.clear();
        for (index, batch) in self.batches.iter_mut().enumerate() {
            batch.instances.iter_mut().for_each(Vec::clear);
            self.by_address.insert(Arc::as_ptr(&batch.mesh).addr(), index);
        }
        self.ink.fills.clear();
        self.ink.lines.clear();
        self.ink.marks.clear();
    }

    pub fn batches(&self) -> &[Batch] {
        &self.batches
    }

    pub fn fog_end(&self) -> f32 {
        if self.daylight { DAY_FOG } else { DUNGEON_FOG }
    }

    /// Adds `mesh`, unless neither it nor its shadow can be seen.
    pub fn add(&mut self, mesh: &Arc<Mesh>, frame: Frame, scale: Vec3, light: Light) {
        let largest = scale.x.abs().max(scale.y.abs()).max(scale.z.abs());
        let centre = frame.to_outer(scaled(mesh.centre, scale));
        let radius = mesh.radius * largest;
        let seen = self.lens.sees(centre, radius, self.fog_end());
        let reach = 1.5 * SHADOW_REACH + radius;
        let casts = self.daylight && (centre - self.lens.focus).length_squared() < reach * reach;
        let role = match (casts, seen) {
            (true, false) => 0,
            (true, true) => 1,
            (false, true) => 2,
            (false, false) => return,
        };
        let index = *self.by_address.entry(Arc::as_ptr(mesh).addr()).or_insert_with(|| {
            self.batches.push(Batch { mesh: mesh.clone(), instances: Default::default() });
            self.batches.len() - 1
        });
        self.batches[index].instances[role].push(Instance {
            origin: frame.origin.into(),
            rotation: frame.rotation.into(),
            scale: scale.into(),
            indoors: f32::from(light == Light::Lamp),
        });
    }
}

impl Ink {
    /// Fills a convex face.
    pub fn fill(&mut self, corners: &[Vec3], color: Rgba) {
        for i in 2..corners.len() {
            self.fills.extend([0, i - 1, i].map(|i| Dot { at: corners[i].into(), color }));
        }
    }

    pub fn outline(&mut self, corners: &[Vec3], color: Rgba) {
        self.lines.extend(closed(corners, color));
    }

    /// An outline that nothing hides.
    pub fn mark(&mut self, corners: &[Vec3], color: Rgba) {
        self.marks.extend(closed(corners, color));
    }
}

fn closed(corners: &[Vec3], color: Rgba) -> impl Iterator<Item = Line> {
    let ends = corners.iter().cycle().skip(1);
    let sides = if corners.len() == 2 { 1 } else { corners.len() };
    let line =
        move |(&start, &end): (&Vec3, &Vec3)| Line { start: start.into(), color, end: end.into() };
    corners.iter().zip(ends).take(sides).map(line)
}

/// The corners of a circle that lies across `normal`, which has length 1.
pub fn circle(centre: Vec3, normal: Vec3, radius: f32) -> [Vec3; 24] {
    let across = normal.cross(Vec3::Z).try_normalize().unwrap_or(Vec3::X) * radius;
    let along = normal.cross(across);
    std::array::from_fn(|i| {
        let (sin, cos) = (i as f32 / 24.0 * TAU).sin_cos();
        centre + across * cos + along * sin
    })
}

/// `v`, stretched along each axis.
pub fn scaled(v: Vec3, by: Vec3) -> Vec3 {
    Vec3::new(v.x * by.x, v.y * by.y, v.z * by.z)
}
