//! A physics tree, flattened, and the searches that a sweep makes in it.

use std::ops::{ControlFlow, Range};

use acmotion_dat::records;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::prefilter::{PolygonSet, Prefilter, Touched};
use super::{Bounds, Landing, Plane, Polygon, Sphere, Touch};
use crate::shortcuts::Shortcut;
use crate::space::{EPSILON, Vec3};

/// In place of a child that has no polygon anywhere below it.
const BARE: u32 = u32::MAX;

/// Nodes still to visit. Only a very deep tree spills to the heap.
type Stack<T> = SmallVec<[T; 32]>;

#[derive(Debug)]
pub(crate) struct Mesh {
    /// The root comes first.
    pub(super) nodes: Box<[Node]>,
    /// Each leaf's run of indices into `polygons`.
    listed: Box<[u32]>,
    pub(super) polygons: Box<[Polygon]>,
    /// Holds every polygon, with room for rounding.
    bounds: Bounds,
    /// The game's rooms have none.
    has_solid_leaf: bool,
    pub(super) prefilter: Option<Prefilter>,
}

#[derive(Debug)]
pub(super) struct Node {
    pub(super) bound: Sphere,
    pub(super) kind: NodeKind,
}

#[derive(Debug)]
pub(super) enum NodeKind {
    Split { plane: Plane, front: u32, back: u32 },
    Leaf { listed: Range<u32>, solid: bool },
}

/// What a sphere that is being placed has sunk into.
#[derive(Default)]
pub(crate) struct Overlap<'a> {
    pub(crate) polygon: Option<&'a Polygon>,
    pub(crate) center_is_solid: bool,
}

pub(crate) fn vertex_table(vertices: &[records::Vertex]) -> FxHashMap<u16, Vec3> {
    vertices.iter().map(|vertex| (vertex.id, vertex.position.into())).collect()
}

/// A stored polygon, or `None` if it has no area.
pub(crate) fn polygon_of(
    stored: &records::Polygon,
    vertices: &FxHashMap<u16, Vec3>,
) -> Result<Option<Polygon>, String> {
    let corner = |id: &u16| match vertices.get(id) {
        Some(&at) if at.length_squared() < 1e10 => Ok(at),
        Some(at) => Err(format!("vertex {id} is at {at:?}")),
        None => Err(format!("polygon {} names vertex {id}, which is missing", stored.id)),
    };
    let corners = stored.vertices.iter().map(corner).collect::<Result<SmallVec<[_; 12]>, _>>()?;
    let mut polygon = Polygon::new(&corners);
    if let Some(polygon) = &mut polygon {
        polygon.id = stored.id;
    }
    Ok(polygon)
}

impl Mesh {
    /// The error says what is wrong with the record.
    pub(crate) fn bake(
        stored: &records::Mesh,
        vertices: &FxHashMap<u16, Vec3>,
    ) -> Result<Self, String> {
        let (mut polygons, mut index_of) = (Vec::new(), FxHashMap::default());
        for face in &stored.polygons {
            let polygon = polygon_of(face, vertices)?;
            index_of.insert(face.id, polygon.is_some().then_some(polygons.len() as u32));
            polygons.extend(polygon.map(Polygon::with_edge_planes));
        }

        // Children follow their parents, so going backwards knows which of them are bare.
        let tree = &stored.tree.nodes;
        let (mut nodes, mut listed) = (Vec::with_capacity(tree.len()), Vec::new());
        let mut unclaimed = vec![Some(BARE); tree.len()];
        for (at, node) in tree.iter().enumerate().rev() {
            let mut bound = Sphere::stored(&node.sphere);
            let kind = if node.is_leaf() {
                let start = listed.len() as u32;
                for id in &node.polygons {
                    let known = index_of.get(id);
                    listed.extend(*known.ok_or_else(|| format!("its tree names no polygon {id}"))?);
                }
                if !node.solid {
                    bound = Sphere::new(Vec3::ZERO, f32::INFINITY);
                }
                NodeKind::Leaf { listed: start..listed.len() as u32, solid: node.solid }
            } else {
                let mut claim = |child: Option<u32>| match child.map(|child| child as usize) {
                    None => Ok(BARE),
                    Some(child) => (unclaimed.get_mut(child).filter(|_| child > at))
                        .and_then(Option::take)
                        .ok_or_else(|| format!("node {at} of its tree has a wrong child, {child}")),
                };
                let plane = Plane { normal: node.plane.normal.into(), d: node.plane.d };
                NodeKind::Split { plane, front: claim(node.positive)?, back: claim(node.negative)? }
            };
            let is_bare = match &kind {
                NodeKind::Split { front, back, .. } => *front == BARE && *back == BARE,
                NodeKind::Leaf { .. } => node.polygons.is_empty(),
            };
            unclaimed[at] = Some(if is_bare { BARE } else { at as u32 });
            nodes.push(Node { bound, kind });
        }
        nodes.reverse();

        let bounds = Bounds::of_points(polygons.iter().flat_map(Polygon::corners)).grown(0.01);
        let (nodes, listed, polygons) = (nodes.into(), listed.into(), polygons.into());
        let has_solid_leaf = tree.iter().any(|node| node.is_leaf() && node.solid);
        let mut mesh = Self { nodes, listed, polygons, bounds, has_solid_leaf, prefilter: None };
        mesh.bake_prefilter();
        Ok(mesh)
    }

    #[inline]
    pub(crate) fn polygons(&self) -> &[Polygon] {
        &self.polygons
    }

    /// No sphere outside this one collides. Behind an open mesh, what is solid can reach beyond
    /// the polygons.
    pub(crate) fn bound(&self) -> Sphere {
        let Bounds { min, max } = self.bounds;
        let stored = self.nodes.first().map(|root| root.bound);
        (stored.filter(|bound| Bounds::of_sphere(*bound).is_modest()))
            .unwrap_or(Sphere::new((min + max) * 0.5, (max - min).length() * 0.5))
    }

    #[inline]
    pub(super) fn listed(&self, run: &Range<u32>) -> &[u32] {
        &self.listed[run.start as usize..run.end as usize]
    }

    #[inline]
    fn leaf(&self, run: &Range<u32>) -> impl Iterator<Item = &Polygon> {
        self.listed(run).iter().map(|&index| &self.polygons[index as usize])
    }

    /// Whether `sphere` reaches the box around the polygons.
    #[inline]
    pub(super) fn is_near(&self, sphere: Sphere) -> bool {
        self.bounds.overlaps(&Bounds::of_sphere(sphere))
    }

    /// Offers `visit` the polygons of each leaf that `sphere` reaches, front sides first. It may
    /// move the sphere.
    pub(super) fn search<'a, T>(
        &'a self,
        sphere: &mut Sphere,
        mut visit: impl FnMut(&'a Polygon, &mut Sphere) -> ControlFlow<T>,
    ) -> Option<T> {
        if !self.is_near(*sphere) {
            return None;
        }
        let (mut stack, mut next) = (Stack::new(), 0);
        loop {
            match self.nodes.get(next as usize).filter(|node| node.bound.overlaps(*sphere)) {
                Some(&Node { kind: NodeKind::Split { plane, front, back }, .. }) => {
                    let (distance, reach) =
                        (plane.distance(sphere.center), sphere.radius - EPSILON);
                    next = if distance <= -reach { back } else { front };
                    if distance.abs() < reach && back != BARE {
                        stack.push(back);
                    }
                    continue;
                }
                Some(Node { kind: NodeKind::Leaf { listed, .. }, .. }) => {
                    let found = self.leaf(listed).try_for_each(|polygon| visit(polygon, sphere));
                    if let ControlFlow::Break(found) = found {
                        return Some(found);
                    }
                }
                None => {}
            }
            next = stack.pop()?;
        }
    }

    /// The first polygon that `sphere` hits, or else the last that it grazes. `among` has all that
    /// it may touch, here and below.
    #[inline(always)]
    pub(crate) fn touch(
        &self,
        sphere: Sphere,
        among: PolygonSet,
        movement: impl FnOnce() -> Vec3,
    ) -> Option<(Touch, &Polygon)> {
        match self.prefilter(sphere, among, |_| true) {
            Touched::Nothing => None,
            Touched::Only(polygon) => Some((polygon.meeting(movement()), polygon)),
            Touched::AskTheTree => self.touch_by_tree(sphere, movement()),
        }
    }

    #[inline(never)]
    fn touch_by_tree(&self, mut sphere: Sphere, movement: Vec3) -> Option<(Touch, &Polygon)> {
        let mut last = None;
        self.search(&mut sphere, |polygon, sphere| {
            let Some(touch) = polygon.touch(*sphere, movement) else {
                return ControlFlow::Continue(());
            };
            last = Some((touch, polygon));
            if touch == Touch::Hit { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        last
    }

    /// Backs `sphere` out of each polygon that faces `up` by more than `least_up`, and gives the
    /// last of them with the landing. `share` is as in [`Plane::land`].
    #[inline(always)]
    pub(crate) fn land(
        &self,
        sphere: Sphere,
        among: PolygonSet,
        (movement, share): (Vec3, f32),
        (up, least_up): (Vec3, f32),
    ) -> Option<(&Polygon, Landing)> {
        let faces_up = move |polygon: &Polygon| polygon.plane().normal.dot(up) > least_up;
        match self.prefilter(sphere, among, faces_up) {
            Touched::Nothing => return None,
            Touched::Only(polygon) => {
                let landing = polygon.plane().land(sphere, movement, share)?;
                let landed = Sphere::new(landing.center, sphere.radius);
                if let Touched::Nothing = self.prefilter(landed, among, faces_up) {
                    return Some((polygon, landing));
                }
            }
            Touched::AskTheTree => {}
        }
        self.land_by_tree(sphere, (movement, share), faces_up)
    }

    #[inline(never)]
    fn land_by_tree(
        &self,
        mut sphere: Sphere,
        (movement, mut share): (Vec3, f32),
        faces_up: impl Fn(&Polygon) -> bool,
    ) -> Option<(&Polygon, Landing)> {
        let mut last = None;
        self.search::<()>(&mut sphere, |polygon, sphere| {
            if faces_up(polygon)
                && polygon.contact(*sphere).is_some()
                && let Some(landing) = polygon.plane().land(*sphere, movement, share)
            {
                (sphere.center, share, last) =
                    (landing.center, landing.share, Some((polygon, landing)));
            }
            ControlFlow::Continue(())
        });
        last
    }

    /// Whether `sphere` touches such a polygon within half a radius of the point under its centre.
    pub(crate) fn gives_footing(&self, mut sphere: Sphere, (up, least_up): (Vec3, f32)) -> bool {
        let sole = Sphere::new(sphere.center, sphere.radius * 0.5);
        let found = self.search(&mut sphere, |polygon, sphere| {
            let holds = polygon.plane().normal.dot(up) > least_up
                && polygon.contact(*sphere).is_some()
                && polygon.collision_time(sole, up).is_some();
            if holds { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        found.is_some()
    }

    /// Whether `sphere` touches any polygon.
    #[inline]
    pub(crate) fn is_touched_by(&self, sphere: Sphere, among: PolygonSet) -> bool {
        self.touch(sphere, among, || Vec3::ZERO).is_some()
    }

    /// Whether the centre of `sphere` is inside the model. Few centres are in a solid leaf, so the
    /// nodes' bounds are tested only for those. A centre in the open space over one of `floors` needs
    /// no search of the tree.
    #[inline]
    pub(crate) fn holds(&self, sphere: Sphere, floors: PolygonSet) -> bool {
        self.has_solid_leaf && self.holds_in_solid_leaf(sphere, floors)
    }

    #[inline(never)]
    fn holds_in_solid_leaf(&self, sphere: Sphere, floors: PolygonSet) -> bool {
        let is_open = floors != PolygonSet::ANY
            && floors.of(self).any(|floor| floor.has_room_over(sphere.center, 0.0));
        !Shortcut::Headroom.is_taken_if(is_open)
            && self.is_solid_at(sphere.center, |_| true)
            && self.is_solid_at(sphere.center, |bound| bound.overlaps(sphere))
    }

    #[inline]
    fn is_solid_at(&self, point: Vec3, reaches: impl Fn(Sphere) -> bool) -> bool {
        let mut next = 0;
        while let Some(node) = self.nodes.get(next as usize) {
            match node.kind {
                NodeKind::Leaf { solid, .. } => return solid,
                NodeKind::Split { .. } if !reaches(node.bound) => break,
                NodeKind::Split { plane, front, back } => {
                    next = if plane.distance(point) < 0.0 { back } else { front };
                }
            }
        }
        false
    }

    /// Looks for a polygon to push `sphere` out of, on the centre's side of each plane first, and
    /// beyond those planes that are within `reach`. Returns whether the sphere has to move.
    pub(crate) fn overlap<'a>(
        &'a self,
        sphere: Sphere,
        reach: f32,
        solid_counts: bool,
        found: &mut Overlap<'a>,
    ) -> bool {
        let (mut far_sides, mut next, mut holds_center) = (Stack::new(), 0, solid_counts);
        loop {
            let is_stuck = match self.nodes.get(next as usize) {
                Some(&Node { bound, kind: NodeKind::Split { plane, front, back } })
                    if bound.overlaps(sphere) =>
                {
                    let distance = plane.distance(sphere.center);
                    let (near, far) = if distance <= 0.0 { (back, front) } else { (front, back) };
                    if distance.abs() < reach - EPSILON {
                        far_sides.push(far);
                    }
                    next = near;
                    continue;
                }
                Some(Node { bound, kind: NodeKind::Leaf { listed, solid } }) => {
                    found.center_is_solid |= holds_center && *solid;
                    let mut polygons = self.leaf(listed).filter(|_| bound.overlaps(sphere));
                    let touched = polygons.find(|polygon| polygon.contact(sphere).is_some());
                    found.polygon = touched.or(found.polygon);
                    touched.is_some() || found.center_is_solid
                }
                _ => false,
            };
            let Some(far) = far_sides.pop() else { return is_stuck };
            // Retail drops the verdict of a near side, unless the centre is solid.
            if found.polygon.is_some() {
                return found.center_is_solid;
            }
            (next, holds_center) = (far, false);
        }
    }
}
