//! Physics trees.
//!
//! The engine walks down every side of a plane that a sphere reaches, skips a node whose bounding
//! sphere it misses, and tests the polygons of the leaves that it comes to. So each fragment of a
//! polygon is listed in the leaf behind it. A leaf that holds the sphere's centre blocks a placement
//! outright if it is solid and lists a polygon, so a solid leaf always lists one, and its bounding
//! sphere covers all its space.

use crate::math::{BoundingSphere, Bounds, Vec3};
use crate::polygon::{Plane, PlaneSide, Polygon, Volume};

/// Below this depth the rest of a mesh stays in one leaf, which is slower and still collides.
pub(crate) const MAX_DEPTH: usize = 100;
/// More fragments than this are first halved along an axis, which keeps round shapes shallow.
const HALVE_ABOVE: usize = 24;
/// How many polygons are tried as the next plane.
const CANDIDATES: usize = 12;

#[derive(Debug)]
pub(crate) enum Node {
    Split { plane: Plane, front: Box<Node>, behind: Box<Node>, sphere: BoundingSphere },
    Leaf { solid: bool, polygons: Vec<u16>, sphere: BoundingSphere },
}

/// The tree of a thing seen from outside. `doors` close its surface but do not collide.
pub(crate) fn of_solid(polygons: &[&Polygon], doors: &[Polygon]) -> Node {
    let surface: Vec<&Polygon> = polygons.iter().copied().chain(doors).collect();
    let points = surface.iter().flat_map(|polygon| polygon.points.iter().copied());
    let space = Bounds::of(points).map_or(Volume(Vec::new()), Volume::of);
    let mut fragments = fragments(polygons);
    fragments.extend(doors.iter().map(|door| Fragment {
        polygon: door.clone(),
        id: None,
        has_split: false,
    }));
    Builder { surface, open_air: 0.0 }.node(fragments, &space, None, 0).0
}

/// The tree of a room, which fills `hull` and whose polygons and `portals` face in.
///
/// Only what stands within the hull is solid. Beyond a wall there may be another room, and a body
/// there is tested against this tree too as soon as it comes near.
pub(crate) fn of_room(polygons: &[&Polygon], portals: &[&Polygon], hull: &Volume) -> Node {
    let mut inner = fragments(polygons);
    let mut walls = Vec::new();
    for plane in hull.planes() {
        let wall: Vec<Fragment> = inner
            .extract_if(.., |fragment| fragment.polygon.side_of(&plane) == PlaneSide::Within)
            .collect();
        if !wall.is_empty() && walls.len() < MAX_DEPTH {
            walls.push((plane, leaf(&wall, None)));
        } else {
            inner.extend(wall);
        }
    }
    let builder = Builder { surface: [polygons, portals].concat(), open_air: -1.0 };
    let inside = if inner.is_empty() {
        leaf(&[], None)
    } else {
        builder.node(inner, hull, None, walls.len())
    };
    walls.into_iter().rev().fold(inside, |front, (plane, wall)| split(plane, front, wall)).0
}

/// What is left of a polygon in one node's space.
#[derive(Clone)]
struct Fragment {
    polygon: Polygon,
    id: Option<u16>,
    /// Whether its plane is among those above the node.
    has_split: bool,
}

/// A node, and points that its parent's bounding sphere must hold.
type Built = (Node, Vec<Vec3>);

struct Builder<'a> {
    surface: Vec<&'a Polygon>,
    /// How often the surface winds around a point that is not in a solid.
    open_air: f64,
}

impl Builder<'_> {
    /// `nearby` is a polygon for a solid leaf to list if it has none of its own.
    fn node(
        &self,
        fragments: Vec<Fragment>,
        space: &Volume,
        nearby: Option<u16>,
        depth: usize,
    ) -> Built {
        let nearby = fragments.iter().find_map(|fragment| fragment.id).or(nearby);
        if depth >= MAX_DEPTH {
            return leaf(&fragments, None);
        }
        let Some(plane) = choose_plane(&fragments) else {
            return leaf(&fragments, nearby.filter(|_| self.is_solid(space)).map(|id| (id, space)));
        };
        let (front, behind) = divide(fragments, &plane);
        let front = self.node(front, &space.clipped(plane), nearby, depth + 1);
        let behind = self.node(behind, &space.clipped(plane.flipped()), nearby, depth + 1);
        split(plane, front, behind)
    }

    /// No polygon crosses a leaf, so one point speaks for all of it. Counting how often the surface
    /// winds around that point is right for solids that overlap, and leaves a lone sheet hollow.
    fn is_solid(&self, space: &Volume) -> bool {
        if space.0.len() < 4 {
            return false;
        }
        let middle = Vec3::mean(&space.points().collect::<Vec<_>>());
        let winding: f64 = self.surface.iter().map(|polygon| polygon.winding_share(middle)).sum();
        winding > self.open_air + 0.75
    }
}

fn fragments(polygons: &[&Polygon]) -> Vec<Fragment> {
    let fragment = |(id, polygon): (u16, &&Polygon)| Fragment {
        polygon: (*polygon).clone(),
        id: Some(id),
        has_split: false,
    };
    (0..).zip(polygons).map(fragment).collect()
}

fn leaf(fragments: &[Fragment], solid: Option<(u16, &Volume)>) -> Built {
    let listed = || fragments.iter().filter(|fragment| fragment.id.is_some());
    let mut polygons: Vec<u16> = listed().filter_map(|fragment| fragment.id).collect();
    let mut points: Vec<Vec3> =
        listed().flat_map(|fragment| fragment.polygon.points.iter().copied()).collect();
    if let Some((nearby, space)) = solid {
        points.extend(space.points());
        if polygons.is_empty() {
            polygons.push(nearby);
        }
    }
    (
        Node::Leaf { solid: solid.is_some(), polygons, sphere: BoundingSphere::around(&points) },
        points,
    )
}

fn split(plane: Plane, (front, mut points): Built, (behind, more): Built) -> Built {
    points.extend(more);
    let (front, behind) = (Box::new(front), Box::new(behind));
    (Node::Split { plane, front, behind, sphere: BoundingSphere::around(&points) }, points)
}

/// `None` when every fragment's plane has been used.
fn choose_plane(fragments: &[Fragment]) -> Option<Plane> {
    let waiting: Vec<&Polygon> = fragments
        .iter()
        .filter(|fragment| !fragment.has_split)
        .map(|fragment| &fragment.polygon)
        .collect();
    let sides = |plane: &Plane| {
        let sides = waiting.iter().map(|polygon| polygon.side_of(plane));
        sides.fold((0, 0), |(front, behind), side| match side {
            PlaneSide::Front => (front + 1, behind),
            PlaneSide::Behind => (front, behind + 1),
            PlaneSide::Across => (front + 1, behind + 1),
            PlaneSide::Within => (front, behind),
        })
    };
    let cost = |plane: &Plane| {
        let (front, behind): (usize, usize) = sides(plane);
        2 * (front + behind) + front.max(behind)
    };
    if waiting.len() > HALVE_ABOVE {
        let middle =
            Vec3::mean(&waiting.iter().map(|polygon| polygon.centre()).collect::<Vec<_>>());
        let halving =
            Vec3::AXES.map(|axis| Plane::through(middle, axis)).into_iter().min_by_key(cost)?;
        let (front, behind) = sides(&halving);
        if front.max(behind) * 4 <= waiting.len() * 3 {
            return Some(halving);
        }
    }
    let stride = waiting.len().div_ceil(CANDIDATES).max(1);
    waiting.iter().step_by(stride).map(|polygon| polygon.plane).min_by_key(cost)
}

fn divide(fragments: Vec<Fragment>, plane: &Plane) -> (Vec<Fragment>, Vec<Fragment>) {
    let (mut front, mut behind) = (Vec::new(), Vec::new());
    for fragment in fragments {
        // A polygon may be a little less than flat, and must still be used up by its own plane.
        let side = if fragment.polygon.plane == *plane {
            PlaneSide::Within
        } else {
            fragment.polygon.side_of(plane)
        };
        match side {
            PlaneSide::Front => front.push(fragment),
            PlaneSide::Behind => behind.push(fragment),
            PlaneSide::Within => {
                let faces_front = fragment.polygon.plane.normal.dot(plane.normal) > 0.0;
                let side = if faces_front { &mut behind } else { &mut front };
                side.push(Fragment { has_split: true, ..fragment });
            }
            PlaneSide::Across => {
                let part = |plane| {
                    fragment.polygon.clipped(plane).map(|polygon| Fragment { polygon, ..fragment })
                };
                front.extend(part(plane));
                let flipped = plane.flipped();
                behind.extend(
                    fragment
                        .polygon
                        .clipped(&flipped)
                        .map(|polygon| Fragment { polygon, ..fragment }),
                );
            }
        }
    }
    (front, behind)
}
