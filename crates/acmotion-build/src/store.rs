//! Polygons and trees in the form that records store.

use std::collections::BTreeMap;

use acmotion_dat::records::{self as dat, Bsp, BspNode, BspTag, PortalPolygon};

use crate::bsp::Node;
use crate::error::{MAX_POLYGON_POINTS, Result, check_count};
use crate::math::{BoundingSphere, Vec3};
use crate::mesh::{Face, Paint};
use crate::polygon::{Plane, PlaneSide, Polygon, Volume};

/// Other readers take vertex and polygon ids as signed 16-bit numbers.
const MAX_IDS: usize = i16::MAX as usize;
/// The side of one repeat of a texture, in metres.
const TEXTURE_SIZE: f64 = 2.0;
/// A drawing node lists all its polygons when there are this few, or when it is this deep.
const DRAWING_LEAF: usize = 8;
const DRAWING_DEPTH: usize = 12;

const SURFACES: u32 = 0x0800_0000;
/// A colour's id is this with its 15 bits, so equal ids mean equal colours in every landblock.
const COLOURS: u32 = 0x0800_8000;

impl Paint {
    pub(crate) fn surface_id(self) -> u32 {
        match self {
            Self::Colour(rgb) => {
                COLOURS | rgb.iter().fold(0, |bits, &part| bits << 5 | u32::from(part >> 3))
            }
            Self::Surface(id) => SURFACES | u32::from(id),
        }
    }

    /// The record that a colour needs.
    pub(crate) fn surface(self) -> Option<dat::Surface> {
        let Self::Colour(rgb) = self else { return None };
        let [red, green, blue] = rgb.map(|part| part & 0xF8 | part >> 5);
        Some(dat::Surface {
            id: self.surface_id(),
            flags: 1,
            paint: dat::Paint::Color(u32::from_be_bytes([0xFF, red, green, blue])),
            diffuse: 1.0,
            ..Default::default()
        })
    }
}

/// Gathers the vertices and surfaces that the polygons of one model or room share.
#[derive(Default)]
pub(crate) struct MeshTables {
    pub vertices: Vec<dat::Vertex>,
    pub paints: Vec<Paint>,
    ids: BTreeMap<[[u32; 3]; 2], u16>,
}

impl MeshTables {
    pub fn surfaces(&self) -> Vec<u32> {
        self.paints.iter().map(|paint| paint.surface_id()).collect()
    }

    /// Polygons to collide with, and their tree.
    pub fn physics(&mut self, polygons: &[&Polygon], tree: &Node) -> Result<dat::Mesh> {
        let polygons =
            polygons.iter().enumerate().map(|(id, polygon)| self.polygon(id, polygon, None));
        let mut mesh =
            dat::Mesh { polygons: polygons.collect::<Result<_>>()?, tree: Bsp::default() };
        flatten(tree, &mut mesh.tree.nodes, &mut 0);
        Ok(mesh)
    }

    /// Polygons to draw, and their tree. The portals come first, so portal `n` is polygon `n`.
    pub fn drawing(&mut self, portals: &[&Polygon], faces: &[Face]) -> Result<dat::Mesh> {
        let unseen = portals.iter().map(|&portal| (portal, None));
        let all: Vec<_> =
            unseen.chain(faces.iter().map(|face| (&face.polygon, Some(face.paint)))).collect();
        let polygons =
            all.iter().enumerate().map(|(id, &(polygon, paint))| self.polygon(id, polygon, paint));
        let mut mesh =
            dat::Mesh { polygons: polygons.collect::<Result<_>>()?, tree: Bsp::default() };
        let numbered: Vec<_> = (0..).zip(all.iter().map(|&(polygon, _)| polygon)).collect();
        sort_for_drawing(&numbered, portals.len(), 0, &mut mesh.tree.nodes);
        Ok(mesh)
    }

    fn polygon(
        &mut self,
        id: usize,
        polygon: &Polygon,
        paint: Option<Paint>,
    ) -> Result<dat::Polygon> {
        check_count(id, MAX_IDS, "polygons")?;
        check_count(
            polygon.points.len(),
            2 * MAX_POLYGON_POINTS,
            "points in a polygon that portals cut",
        )?;
        let vertices = polygon.points.iter().map(|&point| self.vertex(point, &polygon.plane));
        let mut stored = dat::Polygon {
            id: id as u16,
            stippling: dat::Polygon::NO_FRONT_UVS,
            back_surface: -1,
            vertices: vertices.collect::<Result<_>>()?,
            ..Default::default()
        };
        if let Some(paint) = paint {
            let index =
                self.paints.iter().position(|&known| known == paint).unwrap_or(self.paints.len());
            if index == self.paints.len() {
                self.paints.push(paint);
                check_count(self.paints.len(), u8::MAX.into(), "paints")?;
            }
            stored.stippling = dat::Polygon::FRONT_REPEATS;
            stored.front_surface = index as i16;
            stored.front_uvs = vec![0; stored.vertices.len()];
        }
        Ok(stored)
    }

    fn vertex(&mut self, point: Vec3, plane: &Plane) -> Result<u16> {
        let (position, normal) = (point.to_array(), plane.normal.to_array());
        let next = self.vertices.len() as u16;
        let id = *self
            .ids
            .entry([position, normal].map(|vector| vector.map(f32::to_bits)))
            .or_insert(next);
        if id == next {
            check_count(self.vertices.len() + 1, MAX_IDS, "vertices")?;
            let (right, up) = plane.axes();
            let uv =
                [point.dot(right), -point.dot(up)].map(|metres| (metres / TEXTURE_SIZE) as f32);
            self.vertices.push(dat::Vertex { id, position, normal, uvs: vec![uv] });
        }
        Ok(id)
    }
}

/// The engine follows only the positive children of a cell tree, so it is a chain of a convex hull.
pub(crate) fn cell_tree(hull: &Volume) -> Bsp {
    let chain = (1..)
        .zip(hull.planes())
        .map(|(next, plane)| BspNode::split(plane.into(), Some(next), None));
    Bsp { nodes: chain.chain([BspNode::default()]).collect() }
}

/// Lists a node, then all in front of it, then all behind it. Returns its index.
fn flatten(node: &Node, nodes: &mut Vec<BspNode>, leaves: &mut i32) -> u32 {
    let index = nodes.len();
    nodes.push(BspNode::default());
    nodes[index] = match node {
        Node::Leaf { solid, polygons, sphere } => {
            *leaves += 1;
            let (solid, polygons, sphere) = (*solid, polygons.clone(), (*sphere).into());
            BspNode { leaf_index: *leaves - 1, solid, polygons, sphere, ..BspNode::default() }
        }
        Node::Split { plane, front, behind, sphere } => {
            let (front, behind) = (flatten(front, nodes, leaves), flatten(behind, nodes, leaves));
            BspNode {
                sphere: (*sphere).into(),
                ..BspNode::split((*plane).into(), Some(front), Some(behind))
            }
        }
    };
    index as u32
}

/// Builds a drawing tree, in which the polygons with ids under `portals` get nodes of their own.
///
/// It cuts no polygon, so it serves to cull and not to paint from back to front.
fn sort_for_drawing(
    polygons: &[(u16, &Polygon)],
    portals: usize,
    depth: usize,
    nodes: &mut Vec<BspNode>,
) -> u32 {
    let index = nodes.len();
    let points: Vec<Vec3> =
        polygons.iter().flat_map(|(_, polygon)| polygon.points.iter().copied()).collect();
    let sphere = BoundingSphere::around(&points).into();
    let ids = |polygons: &[(u16, &Polygon)]| polygons.iter().map(|&(id, _)| id).collect();
    nodes.push(BspNode {
        tag: BspTag::POLYGONS,
        sphere,
        polygons: ids(polygons),
        ..BspNode::default()
    });

    let portal = polygons.first().filter(|&&(id, _)| usize::from(id) < portals);
    let is_worth_splitting = polygons.len() > DRAWING_LEAF && depth < DRAWING_DEPTH;
    let Some(&(id, splitter)) =
        portal.or(polygons.get(polygons.len() / 2).filter(|_| is_worth_splitting))
    else {
        return index as u32;
    };
    let plane = splitter.plane;
    let (here, rest): (Vec<_>, Vec<_>) = polygons.iter().partition(|&&(other, polygon)| {
        other == id || usize::from(other) >= portals && polygon.side_of(&plane) == PlaneSide::Within
    });
    let (front, behind): (Vec<_>, Vec<_>) =
        rest.iter().partition(|(_, polygon)| plane.distance(polygon.centre()) > 0.0);
    let mut child = |side: &[_]| {
        (portal.is_some() || !side.is_empty())
            .then(|| sort_for_drawing(side, portals, depth + 1, nodes))
    };
    let mut node = BspNode {
        sphere,
        polygons: ids(&here),
        ..BspNode::split(plane.into(), child(&front), child(&behind))
    };
    if portal.is_some() {
        node.tag = BspTag::PORTAL;
        node.portals = vec![PortalPolygon { polygon: id as i16, portal: id as i16 }];
    }
    nodes[index] = node;
    index as u32
}

impl From<Plane> for dat::Plane {
    fn from(plane: Plane) -> Self {
        Self { normal: plane.normal.to_array(), d: plane.offset as f32 }
    }
}

impl From<BoundingSphere> for dat::Sphere {
    fn from(sphere: BoundingSphere) -> Self {
        Self { center: sphere.centre.to_array(), radius: sphere.radius as f32 }
    }
}
