//! Where in a landblock the going may change: the edges of faces, round things and steep ground.

use acmotion::geometry::Plane;
use acmotion::{CellId, LandblockId, Outline, ThingKind, Vec3};
use rustc_hash::FxHashMap;

use crate::scene::Scene;
use crate::{FixtureKind, Result};

/// The foot of a cliff is long and plain, so squares of this side, in metres, are small enough.
const CLIFF_DETAIL: f32 = 2.0;

/// A thick line, as seen from above, in metres from its landblock's corner.
#[derive(Clone, Copy)]
pub(super) struct Feature {
    pub start: Vec3,
    pub along: Vec3,
    pub radius: f32,
    /// Squares with this side or less are not split for its sake.
    pub detail: f32,
}

/// The features of a landblock's rooms, or of its outdoors.
pub(super) fn survey(scene: &mut Scene, id: LandblockId, indoors: bool) -> Result<Vec<Feature>> {
    let Some(landblock) = scene.map.landblock(id)? else { return Ok(Vec::new()) };
    let mut outlines = Vec::new();
    for thing in landblock.things() {
        if (thing.kind == ThingKind::Furniture) == indoors {
            outlines.extend(thing.outlines());
        }
    }
    for (index, body) in scene.fixtures_in(id) {
        let body = scene.furnished.body(body)?;
        let shift = id.offset_to(body.position().cell.landblock());
        if scene.fixtures[index].kind != FixtureKind::Door {
            outlines.extend(body.outlines().into_iter().map(|outline| shifted(outline, shift)));
        }
    }
    if indoors {
        outlines.extend(landblock.rooms().flat_map(|room| room.faces()).map(Outline::Face));
    }

    let (mut features, mut edges) = (Vec::new(), Edges::default());
    let round = |start, radius| Feature { start, along: Vec3::ZERO, radius, detail: 0.0 };
    for outline in &outlines {
        match outline {
            Outline::Sphere(sphere) => features.push(round(sphere.center, sphere.radius)),
            Outline::Cylinder(cylinder) => features.push(round(cylinder.base, cylinder.radius)),
            Outline::Face(corners) => edges.add(corners),
            _ => {}
        }
    }
    features.extend(edges.into_features(0.0));
    if !indoors {
        let mut cliffs = Edges::default();
        let is_steep = |corners: &[Vec3; 3]| {
            Plane::of_face(corners).is_some_and(|it| it.normal.z.abs() < Plane::WALKABLE_Z)
        };
        landblock.terrain().triangles().filter(is_steep).for_each(|steep| cliffs.add(&steep));
        features.extend(cliffs.into_features(CLIFF_DETAIL));
    }
    Ok(features)
}

/// No more than this of an outdoor thing lies in another landblock than its own, in metres.
pub(super) const OVERHANG: f32 = CellId::SIZE;

fn shifted(mut outline: Outline, by: Vec3) -> Outline {
    match &mut outline {
        Outline::Sphere(sphere) => sphere.center += by,
        Outline::Cylinder(cylinder) => cylinder.base += by,
        Outline::Face(corners) => corners.iter_mut().for_each(|corner| *corner += by),
        _ => {}
    }
    outline
}

/// The edges of faces, less the seams within floors and ceilings.
#[derive(Default)]
struct Edges(FxHashMap<[[i32; 3]; 2], Edge>);

struct Edge {
    ends: [Vec3; 2],
    /// The z of the normal of the first face that has it.
    up: f32,
    faces: u32,
    is_seam: bool,
}

impl Edges {
    fn add(&mut self, corners: &[Vec3]) {
        let Some(plane) = Plane::of_face(corners) else { return };
        let up = plane.normal.z;
        for (&a, &b) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            let mut key =
                [a, b].map(|end| <[f32; 3]>::from(end).map(|it| (it * 64.0 + 0.5) as i32));
            key.sort_unstable();
            let edge =
                self.0.entry(key).or_insert(Edge { ends: [a, b], up, faces: 0, is_seam: true });
            edge.faces += 1;
            edge.is_seam &= up.abs() >= Plane::WALKABLE_Z && up * edge.up > 0.0;
        }
    }

    fn into_features(self, detail: f32) -> impl Iterator<Item = Feature> {
        let edges = self.0.into_values().filter(|edge| edge.faces == 1 || !edge.is_seam);
        edges.map(move |Edge { ends: [a, b], .. }| Feature {
            start: a,
            along: b - a,
            radius: 0.0,
            detail,
        })
    }
}
