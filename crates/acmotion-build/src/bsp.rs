//! Physics trees.
//!
//! The engine walks down every side of a plane that a sphere reaches, skips a node whose bounding
//! sphere it misses, and tests the polygons of the leaves that it comes to. So each piece of a
//! polygon is listed in the leaf behind it. A leaf that holds the sphere's centre blocks a placement
//! outright if it is solid and lists a polygon, so a solid leaf always lists one, and its bounding
//! sphere covers all its space.

use crate::math::{Ball, Bounds, Vec3};
use crate::polygon::{Lie, Plane, Polygon, Volume};

/// Below this depth the rest of a mesh stays in one leaf, which is slower and still collides.
pub(crate) const MAX_DEPTH: usize = 100;
/// More pieces than this are first halved along an axis, which keeps round shapes shallow.
const HALVE_ABOVE: usize = 24;
/// How many polygons are tried as the next plane.
const CANDIDATES: usize = 12;

#[derive(Debug)]
pub(crate) enum Node {
    Split { plane: Plane, front: Box<Node>, behind: Box<Node>, ball: Ball },
    Leaf { solid: bool, polygons: Vec<u16>, ball: Ball },
}

/// The tree of a thing seen from outside. `doors` close its surface but do not collide.
pub(crate) fn of_solid(polygons: &[&Polygon], doors: &[Polygon]) -> Node {
    let surface: Vec<&Polygon> = polygons.iter().copied().chain(doors).collect();
    let points = surface.iter().flat_map(|polygon| polygon.points.iter().copied());
    let space = Bounds::of(points).map_or(Volume(Vec::new()), Volume::of);
    let mut pieces = pieces(polygons);
    pieces.extend(doors.iter().map(|door| Piece {
        polygon: door.clone(),
        id: None,
        has_split: false,
    }));
    Builder { surface, open_air: 0.0 }.node(pieces, &space, None, 0).0
}

/// The tree of a room, which fills `hull` and whose polygons and `portals` face in.
///
/// Only what stands within the hull is solid. Beyond a wall there may be another room, and a body
/// there is tested against this tree too as soon as it comes near.
pub(crate) fn of_room(polygons: &[&Polygon], portals: &[&Polygon], hull: &Volume) -> Node {
    let mut inner = pieces(polygons);
    let mut walls = Vec::new();
    for plane in hull.planes() {
        let wall: Vec<Piece> =
            inner.extract_if(.., |piece| piece.polygon.lie(&plane) == Lie::Within).collect();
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
struct Piece {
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
    fn node(&self, pieces: Vec<Piece>, space: &Volume, nearby: Option<u16>, depth: usize) -> Built {
        let nearby = pieces.iter().find_map(|piece| piece.id).or(nearby);
        if depth >= MAX_DEPTH {
            return leaf(&pieces, None);
        }
        let Some(plane) = choose_plane(&pieces) else {
            return leaf(&pieces, nearby.filter(|_| self.is_solid(space)).map(|id| (id, space)));
        };
        let (front, behind) = divide(pieces, &plane);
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
        let winding: f64 = self.surface.iter().map(|polygon| polygon.share_of_view(middle)).sum();
        winding > self.open_air + 0.75
    }
}

fn pieces(polygons: &[&Polygon]) -> Vec<Piece> {
    let piece = |(id, polygon): (u16, &&Polygon)| Piece {
        polygon: (*polygon).clone(),
        id: Some(id),
        has_split: false,
    };
    (0..).zip(polygons).map(piece).collect()
}

fn leaf(pieces: &[Piece], solid: Option<(u16, &Volume)>) -> Built {
    let listed = || pieces.iter().filter(|piece| piece.id.is_some());
    let mut polygons: Vec<u16> = listed().filter_map(|piece| piece.id).collect();
    let mut points: Vec<Vec3> =
        listed().flat_map(|piece| piece.polygon.points.iter().copied()).collect();
    if let Some((nearby, space)) = solid {
        points.extend(space.points());
        if polygons.is_empty() {
            polygons.push(nearby);
        }
    }
    (Node::Leaf { solid: solid.is_some(), polygons, ball: Ball::around(&points) }, points)
}

fn split(plane: Plane, (front, mut points): Built, (behind, more): Built) -> Built {
    points.extend(more);
    let (front, behind) = (Box::new(front), Box::new(behind));
    (Node::Split { plane, front, behind, ball: Ball::around(&points) }, points)
}

/// `None` when every piece's plane has been used.
fn choose_plane(pieces: &[Piece]) -> Option<Plane> {
    let waiting: Vec<&Polygon> =
        pieces.iter().filter(|piece| !piece.has_split).map(|piece| &piece.polygon).collect();
    let sides = |plane: &Plane| {
        let lies = waiting.iter().map(|polygon| polygon.lie(plane));
        lies.fold((0, 0), |(front, behind), lie| match lie {
            Lie::Front => (front + 1, behind),
            Lie::Behind => (front, behind + 1),
            Lie::Across => (front + 1, behind + 1),
            Lie::Within => (front, behind),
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

fn divide(pieces: Vec<Piece>, plane: &Plane) -> (Vec<Piece>, Vec<Piece>) {
    let (mut front, mut behind) = (Vec::new(), Vec::new());
    for piece in pieces {
        // A polygon may be a little less than flat, and must still be used up by its own plane.
        let lie =
            if piece.polygon.plane == *plane { Lie::Within } else { piece.polygon.lie(plane) };
        match lie {
            Lie::Front => front.push(piece),
            Lie::Behind => behind.push(piece),
            Lie::Within => {
                let faces_front = piece.polygon.plane.normal.dot(plane.normal) > 0.0;
                let side = if faces_front { &mut behind } else { &mut front };
                side.push(Piece { has_split: true, ..piece });
            }
            Lie::Across => {
                let part =
                    |plane| piece.polygon.clipped(plane).map(|polygon| Piece { polygon, ..piece });
                front.extend(part(plane));
                let flipped = plane.flipped();
                behind.extend(
                    piece.polygon.clipped(&flipped).map(|polygon| Piece { polygon, ..piece }),
                );
            }
        }
    }
    (front, behind)
}
