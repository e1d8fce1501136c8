//! Trees, statics, buildings and rooms, seen from above.

use std::collections::BTreeSet;

use acmotion::geometry::Polygon;
use acmotion::{CellId, Landblock, Outline, RoomView, Thing, ThingKind, Vec3};

use crate::Colour;
use crate::canvas::{Canvas, Pixel};
use crate::viewport::{Tile, Viewport, bounds};

const LEAVES: [Colour; 3] =
    [Colour::rgb(92, 142, 84), Colour::rgb(70, 122, 82), Colour::rgb(112, 156, 86)];
pub const STONE: Colour = Colour::rgb(164, 160, 152);
const ROOF: Colour = Colour::rgb(184, 104, 78);
const LOW_FLOOR: Colour = Colour::rgb(176, 166, 150);
pub const HIGH_FLOOR: Colour = Colour::rgb(246, 238, 220);
pub const WALL: Colour = Colour::rgb(40, 36, 36);
/// Floors that are further apart than this, in metres, are on different storeys.
pub const STOREY: f32 = 2.0;
/// Pixels to a metre below which scenery would be specks.
const SCENERY_SCALE: f32 = 0.3;
/// A face is a floor or a roof if its normal rises more than this, and a wall if it rises less.
const UPWARD: f32 = 0.2;

/// Where the shadow of something this high falls, with the sun in the north-west.
fn shadow(height: f32) -> Vec3 {
    Vec3::new(0.17, -0.17, 0.0) * height
}

pub fn outdoors(canvas: &mut Canvas, view: &Viewport, tiles: &[Tile]) {
    for kind in [ThingKind::Static, ThingKind::Building, ThingKind::Scenery] {
        if kind == ThingKind::Scenery && view.scale < SCENERY_SCALE {
            continue;
        }
        for (landblock, offset) in tiles {
            let things = landblock.things().iter().filter(|thing| thing.kind == kind);
            for thing in things.filter(|thing| view.is_near(thing.frame.origin + *offset, 48.0)) {
                draw_thing(canvas, view, thing, *offset);
            }
        }
    }
}

fn draw_thing(canvas: &mut Canvas, view: &Viewport, thing: &Thing, offset: Vec3) {
    const TREE_HEIGHT: f32 = 4.0;
    let shade = Colour::BLACK.faded(0.2);
    let mut tops = Vec::new();
    for outline in thing.outlines() {
        let (centre, radius) = match outline {
            Outline::Cylinder(trunk)
                if trunk.height > TREE_HEIGHT
                    && trunk.height > 10.0 * trunk.radius
                    && thing.kind != ThingKind::Furniture =>
            {
                let (centre, radius) =
                    (trunk.base + offset, (0.33 * trunk.height).min(5.0) * view.scale);
                let leaves = LEAVES[(thing.model as usize
                    + (trunk.base.x > trunk.base.x.round()) as usize)
                    % LEAVES.len()];
                canvas.disc(view.pixel(centre + shadow(trunk.height)), radius, shade);
                // Close up, what matters is the trunk and the ground beside it.
                let opacity = if view.scale > 8.0 { 0.55 } else { 1.0 };
                canvas.disc(view.pixel(centre), radius, leaves.faded(opacity));
                canvas.disc(
                    view.pixel(centre - shadow(0.35 * trunk.height)),
                    0.62 * radius,
                    leaves.lit(1.13).faded(opacity),
                );
                if opacity == 1.0 {
                    continue;
                }
                (trunk.base, trunk.radius)
            }
            Outline::Cylinder(cylinder) => (cylinder.base, cylinder.radius),
            Outline::Sphere(sphere) => (sphere.center, sphere.radius),
            Outline::Face(corners) => {
                tops.extend(Face::new(corners, offset).filter(|face| face.normal.z > UPWARD));
                continue;
            }
            _ => continue,
        };
        canvas.disc(view.pixel(centre + offset), radius * view.scale + 0.8, STONE.lit(0.6));
        canvas.disc(view.pixel(centre + offset), radius * view.scale, STONE);
    }
    tops.sort_by(|a, b| a.top.total_cmp(&b.top));
    for face in tops.iter().filter(|_| thing.kind != ThingKind::Furniture) {
        let cast = |&corner: &Vec3| view.pixel(corner + shadow(corner.z - thing.frame.origin.z));
        canvas.fill(&face.corners.iter().map(cast).collect::<Vec<_>>(), shade);
    }
    for face in &tops {
        let is_roof = thing.kind == ThingKind::Building && face.normal.z < 0.99;
        let colour = if is_roof { ROOF } else { STONE }.lit(face.light());
        canvas.fill(&face.pixels(view), colour);
        canvas.outline(&face.pixels(view), colour.lit(0.62), 1.0);
    }
}

/// Draws the rooms that can be reached from those `visited`, and have a floor near the range of `heights`.
/// Higher floors are lighter and cover lower ones, but no unvisited room covers a visited one.
pub fn indoors(
    canvas: &mut Canvas,
    view: &Viewport,
    tiles: &[Tile],
    visited: &BTreeSet<CellId>,
    heights: [f32; 2],
) {
    let (low, high) = (heights[0] - STOREY, heights[1] + STOREY);
    for (landblock, offset) in tiles {
        let mut waiting: Vec<RoomView> =
            visited.iter().filter_map(|&id| landblock.room(id)).collect();
        let mut seen: BTreeSet<CellId> = waiting.iter().map(RoomView::id).collect();
        let mut plans: Vec<Plan> = Vec::new();
        while let Some(room) = waiting.pop() {
            let beyond =
                room.openings().filter_map(|opening| opening.to).filter(|&id| seen.insert(id));
            waiting.extend(beyond.filter_map(|id| landblock.room(id)));
            plans
                .extend(Plan::new(room, *offset).filter(|plan| {
                    visited.contains(&plan.id) || (low..high).contains(&plan.floor)
                }));
        }
        let (walked, mut plans): (Vec<_>, Vec<_>) =
            plans.into_iter().partition(|plan| visited.contains(&plan.id));
        plans.retain(|plan| {
            !walked.iter().any(|below| below.floor + STOREY < plan.floor && plan.overlaps(below))
        });
        plans.extend(walked);
        draw_plans(canvas, view, (landblock, *offset), plans, [low, high]);
    }
}

/// Draws just these rooms of the view's own landblock, whose floors are at about `height`.
pub fn storey(
    canvas: &mut Canvas,
    view: &Viewport,
    landblock: &Landblock,
    rooms: &[RoomView],
    height: f32,
) {
    let plans = rooms.iter().filter_map(|&room| Plan::new(room, Vec3::ZERO)).collect();
    draw_plans(canvas, view, (landblock, Vec3::ZERO), plans, [height - 6.0, height + 6.0]);
}

/// Floors are shaded from dark at `low` to light at `high`.
fn draw_plans(
    canvas: &mut Canvas,
    view: &Viewport,
    (landblock, offset): (&Landblock, Vec3),
    mut plans: Vec<Plan>,
    [low, high]: [f32; 2],
) {
    plans.sort_by(|a, b| a.floor.total_cmp(&b.floor));
    // Rooms of one storey are floored together, so that none covers half of its neighbour's wall.
    for storey in plans.chunk_by(|a, b| b.floor - a.floor < 1.0) {
        let faces = storey.iter().flat_map(|plan| &plan.faces);
        for face in faces.filter(|face| face.normal.z > UPWARD && face.bottom < high) {
            let colour = LOW_FLOOR
                .mixed(HIGH_FLOOR, ((face.top - low) / (high - low)).clamp(0.0, 1.0))
                .lit(face.light());
            canvas.fill(&face.pixels(view), colour);
            canvas.outline(&face.pixels(view), colour, 0.8);
        }
        for wall in storey.iter().flat_map(Plan::walls) {
            canvas.outline(&wall.pixels(view), WALL, (0.2 * view.scale).clamp(1.0, 3.0));
        }
        let is_here = |thing: &&Thing| storey.iter().any(|plan| plan.id == thing.cell);
        landblock
            .things()
            .iter()
            .filter(is_here)
            .for_each(|thing| draw_thing(canvas, view, thing, offset));
    }
}

pub struct Plan {
    id: CellId,
    faces: Vec<Face>,
    /// The middle height of its floors.
    floor: f32,
    /// Its least and greatest x and y.
    bounds: [[f32; 2]; 2],
}

impl Plan {
    pub fn new(room: RoomView, offset: Vec3) -> Option<Self> {
        let mut faces: Vec<Face> =
            room.faces().filter_map(|corners| Face::new(corners, offset)).collect();
        faces.sort_by(|a, b| a.top.total_cmp(&b.top));
        let lowest = faces.iter().find(|face| face.normal.z > UPWARD).or(faces.first())?;
        let bounds = bounds(faces.iter().flat_map(|face| &face.corners).map(|it| [it.x, it.y]));
        Some(Self { id: room.id(), floor: lowest.top.midpoint(lowest.bottom), bounds, faces })
    }

    /// Whether the two share more than a wall, as seen from above.
    pub fn overlaps(&self, other: &Self) -> bool {
        let ([min, max], [other_min, other_max]) = (self.bounds, other.bounds);
        (0..2).all(|axis| max[axis].min(other_max[axis]) - min[axis].max(other_min[axis]) > 0.5)
    }

    /// Not the wall above a door, which would close it on the plan.
    fn walls(&self) -> impl Iterator<Item = &Face> {
        self.faces.iter().filter(|face| {
            face.normal.z.abs() <= UPWARD
                && face.bottom < self.floor + 1.0
                && face.top > face.bottom + 0.6
        })
    }
}

struct Face {
    corners: Vec<Vec3>,
    normal: Vec3,
    bottom: f32,
    top: f32,
}

impl Face {
    fn new(mut corners: Vec<Vec3>, offset: Vec3) -> Option<Self> {
        let normal = Polygon::new(&corners)?.plane().normal;
        corners.iter_mut().for_each(|corner| *corner += offset);
        let heights = || corners.iter().map(|corner| corner.z);
        Some(Self {
            normal,
            bottom: heights().reduce(f32::min)?,
            top: heights().reduce(f32::max)?,
            corners,
        })
    }

    fn pixels(&self, view: &Viewport) -> Vec<Pixel> {
        self.corners.iter().map(|&corner| view.pixel(corner)).collect()
    }

    fn light(&self) -> f32 {
        1.0 + 0.2 * (self.normal.y - 0.6 * self.normal.x)
    }
}
