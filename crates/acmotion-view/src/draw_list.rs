//! Everything in one frame, sorted by mesh. Building it needs no adapter.

use std::f32::consts::TAU;
use std::ops::Range;
use std::sync::Arc;

use acmotion::{Frame, Vec3};
use acmotion_mesh::{Light, Mesh, Part, Primitive, Rgba, sort_far_to_near};
use bytemuck::{Pod, Zeroable};
use rustc_hash::FxHashMap;

use crate::camera::Lens;

/// Shadows fall within this many metres of the camera's focus.
pub const SHADOW_REACH: f32 = 32.0;

/// Where the fog is whole, in metres: just short of the nearest landblock that is not loaded.
const DAY_FOG: f32 = 370.0;
const DUNGEON_FOG: f32 = 90.0;

/// The most of the files' lights that shine at once. The shader has the same number.
pub const MAX_LAMPS: usize = 16;

/// One appearance of a mesh.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Instance {
    pub origin: [f32; 3],
    rotation: [f32; 4],
    scale: [f32; 3],
    indoors: f32,
    tint: Rgba,
    pub opacity: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lighting {
    Sun,
    Lamps,
}

/// How one appearance of a mesh is shaded.
#[derive(Clone, Copy, Debug)]
pub struct Finish {
    pub lighting: Lighting,
    /// A colour, and how much of the mesh's own it replaces.
    pub tint: Rgba,
    /// Below 1 all of the mesh is drawn as translucent.
    pub opacity: f32,
}

impl From<Lighting> for Finish {
    fn from(lighting: Lighting) -> Self {
        Self { lighting, tint: [0; 4], opacity: 1.0 }
    }
}

/// A mesh and all its appearances.
pub struct Batch {
    pub mesh: Arc<Mesh>,
    /// Those that only cast a shadow, those that are seen too, and those that are only seen.
    pub instances: [Vec<Instance>; 3],
}

/// One appearance of a translucent or additive primitive.
pub struct Blended {
    pub batch: usize,
    pub primitive: usize,
    pub instance: Instance,
    centre: Vec3,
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
    /// The share of the frame's width and height that the picture takes, from the top left.
    pub viewport: [f32; 2],
    /// False in a dungeon.
    pub daylight: bool,
    /// Drives the ripples on water.
    pub seconds: f32,
    pub ink: Ink,
    /// What lights the rooms.
    pub lamps: Vec<Light>,
    batches: Vec<Batch>,
    blended: Vec<Blended>,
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
        let (ink, lamps, batches, blended, by_address) = Default::default();
        let (viewport, daylight, seconds) = ([1.0; 2], true, 0.0);
        Self { lens, viewport, daylight, seconds, ink, lamps, batches, blended, by_address }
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
        self.lamps.clear();
        self.blended.clear();
        self.ink.fills.clear();
        self.ink.lines.clear();
        self.ink.marks.clear();
    }

    /// Sorts what is blended, and keeps the lamps that reach nearest to the focus.
    pub fn finish(&mut self) {
        sort_far_to_near(&mut self.blended, self.lens.eye, |blended| blended.centre);
        let (lens, range) = (self.lens, self.fog_end());
        let gap = |lamp: &Light| (lamp.position - lens.focus).length() - lamp.reach;
        self.lamps.sort_by(|a, b| gap(a).total_cmp(&gap(b)));
        // One stays even if it is out of view, as the shader tells a lit place by that.
        let mut is_first = true;
        self.lamps
            .retain(|it| std::mem::take(&mut is_first) || lens.sees(it.position, it.reach, range));
        self.lamps.truncate(MAX_LAMPS);
    }

    pub fn blended(&self) -> &[Blended] {
        &self.blended
    }

    pub fn batches(&self) -> &[Batch] {
        &self.batches
    }

    pub fn fog_end(&self) -> f32 {
        if self.daylight { DAY_FOG } else { DUNGEON_FOG }
    }

    /// Adds a part at the level of detail for its distance.
    pub fn add_part(&mut self, part: &Part, frame: Frame, scale: Vec3, finish: Finish) {
        if let Some((mesh, frame)) = part.seen_from(self.lens.eye, frame) {
            self.add(mesh, frame, scale, finish);
        }
    }

    /// Adds `mesh`, unless neither it nor its shadow can be seen.
    pub fn add(&mut self, mesh: &Arc<Mesh>, frame: Frame, scale: Vec3, finish: Finish) {
        let largest = scale.x.abs().max(scale.y.abs()).max(scale.z.abs());
        let centre = frame.to_outer(scaled(mesh.center, scale));
        let radius = mesh.radius * largest;
        let seen = self.lens.sees(centre, radius, self.fog_end());
        let reach = 1.5 * SHADOW_REACH + radius;
        let casts = self.daylight && (centre - self.lens.focus).length_squared() < reach * reach;
        if !casts && !seen {
            return;
        }
        let index = *self.by_address.entry(Arc::as_ptr(mesh).addr()).or_insert_with(|| {
            self.batches.push(Batch { mesh: mesh.clone(), instances: Default::default() });
            self.batches.len() - 1
        });
        let instance = Instance {
            origin: frame.origin.into(),
            rotation: frame.rotation.into(),
            scale: scale.into(),
            indoors: f32::from(finish.lighting == Lighting::Lamps),
            tint: finish.tint,
            opacity: finish.opacity,
        };
        let is_faded = finish.opacity < 1.0;
        let [unseen, both, only_seen] = &mut self.batches[index].instances;
        match (casts, seen && !is_faded) {
            (true, false) => unseen.push(instance),
            (true, true) => both.push(instance),
            (false, true) => only_seen.push(instance),
            (false, false) => {}
        }
        let is_blended =
            |(_, it): &(_, &Primitive)| seen && (is_faded || it.material.blend.needs_sorting());
        for (primitive, it) in mesh.primitives.iter().enumerate().rev().take_while(is_blended) {
            let centre = frame.to_outer(scaled(it.center, scale));
            self.blended.push(Blended { batch: index, primitive, instance, centre });
        }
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
