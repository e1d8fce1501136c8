//! Where in a landblock the going may change: the edges of faces, round things and steep ground,
//! and the narrow gaps between them.

use acmotion::geometry::{Cylinder, Plane, Sphere};
use acmotion::{CellId, LandblockId, Outline, ThingKind, Vec3};
use rustc_hash::FxHashMap;

use crate::scene::Scene;
use crate::{FixtureKind, Result};

/// The foot of a cliff is long and plain, so squares of this side, in metres, are small enough.
const CLIFF_DETAIL: f32 = 2.0;
/// A gap is narrow if it leaves the walker less than this many of its radii to spare.
pub(super) const NARROW: f32 = 1.5;

/// A thick line, as seen from above, in metres from its landblock's corner.
#[derive(Clone, Copy)]
pub(super) struct Feature {
    pub start: Vec3,
    pub along: Vec3,
    /// Half its thickness. Less the walker's radius, for a line that only its middle must be on.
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

    let (mut features, mut edges, mut posts) = (Vec::new(), Edges::default(), Vec::new());
    for outline in &outlines {
        match *outline {
            Outline::Sphere(Sphere { center, radius }) => {
                posts.push(Post { base: center - Vec3::Z * radius, radius, height: 2.0 * radius })
            }
            Outline::Cylinder(Cylinder { base, radius, height }) => {
                posts.push(Post { base, radius, height })
            }
            Outline::Face(ref corners) => edges.add(corners),
            _ => {}
        }
    }
    let (detail, step) = (usual_detail(scene.mover.radius()), scene.mover.step_up());
    let round =
        |post: &Post| Feature { start: post.base, along: Vec3::ZERO, radius: post.radius, detail };
    features.extend(posts.iter().map(round).chain(edges.into_features(detail)));
    let is_corner =
        |it: &&Feature| it.along.z.abs() > step.max(10.0 * it.along.with_z(0.0).length());
    posts.extend(features.iter().filter(is_corner).map(|Feature { start, along, .. }| Post {
        base: start.with_z(start.z + along.z.min(0.0)),
        radius: 0.0,
        height: along.z.abs(),
    }));
    features.extend(gaps(posts, scene.mover.radius()));
    if !indoors {
        let mut cliffs = Edges::default();
        let is_steep = |corners: &[Vec3; 3]| {
            Plane::of_face(corners).is_some_and(|it| it.normal.z.abs() < Plane::WALKABLE_Z)
        };
        landblock.terrain().triangles().filter(is_steep).for_each(|steep| cliffs.add(&steep));
        features.extend(cliffs.into_features(CLIFF_DETAIL.max(detail)));
    }
    Ok(features)
}

/// The side of the squares beside an obstacle, for a walker of this radius, in metres.
pub(super) fn usual_detail(radius: f32) -> f32 {
    (1.1 * radius).max(0.125)
}

/// An upright corner, or a round thing.
struct Post {
    base: Vec3,
    radius: f32,
    height: f32,
}

/// The middle line of each narrow gap between two posts. A walker that misses it stops dead at the
/// jamb, so the squares on it are the smallest of all.
fn gaps(mut posts: Vec<Post>, radius: f32) -> Vec<Feature> {
    let widths = 2.0 * radius..(2.0 + NARROW) * radius;
    posts.sort_by(|a, b| (a.base.x - a.radius).total_cmp(&(b.base.x - b.radius)));
    let mut gaps = Vec::new();
    for (index, a) in posts.iter().enumerate() {
        let is_near = |b: &&Post| b.base.x - b.radius < a.base.x + a.radius + widths.end;
        for b in posts[index + 1..].iter().take_while(is_near) {
            let across = (b.base - a.base).with_z(0.0);
            let width = across.length() - a.radius - b.radius;
            if widths.contains(&width) && (-b.height..a.height).contains(&(b.base.z - a.base.z)) {
                let across = across / across.length();
                let (middle, half) =
                    (a.base + across * (a.radius + width / 2.0), across.cross(Vec3::Z) * radius);
                gaps.push(Feature {
                    start: middle - half,
                    along: half * 2.0,
                    radius: -radius,
                    detail: 0.0,
                });
            }
        }
    }
    gaps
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
