//! Trees and rocks. They are stored nowhere: each terrain corner grows them from a hash.

use acmotion_dat::records::{Region, SceneObject};

use super::element_limit::ElementLimit;
use super::rooms::placed_frame;
use super::{Block, Thing, ThingKind};
use crate::Result;
use crate::assets::{Assets, Model};
use crate::space::{CellId, Frame, LandblockId, Quat, Vec3};

/// A terrain corner's column and row on the whole map, which seed all that grows around it.
#[derive(Clone, Copy)]
struct Seed {
    x: u32,
    y: u32,
}

/// What a random number decides. The values are retail's.
#[derive(Clone, Copy)]
enum Property {
    Presence = 23_399,
    Scale = 32_593,
    East = 45_773,
    Heading = 63_127,
    North = 72_719,
}

impl Seed {
    /// A number from 0 up to 1: `(per_cell * x * y + 1813693831 y - 1109124029 x + plus) / 2³²`.
    fn noise(self, per_cell: u32, plus: u32) -> f64 {
        let hash = (per_cell.wrapping_mul(self.x).wrapping_mul(self.y))
            .wrapping_add(self.y.wrapping_mul(1_813_693_831))
            .wrapping_sub(self.x.wrapping_mul(1_109_124_029))
            .wrapping_add(plus);
        f64::from(hash) * 2.328_306_4e-10
    }

    fn scene(self, scenes: &[u32]) -> Option<u32> {
        let index = scenes.len() as f64 * self.noise(712_977_289, 2_139_937_281);
        scenes.get(index as usize).copied()
    }

    fn random(self, what: Property, object: u32) -> f64 {
        let salt = (what as u32).wrapping_add(object).wrapping_neg();
        self.noise(salt.wrapping_mul(1_360_117_743), salt.wrapping_mul(1_888_038_839))
    }

    /// Where an object stands, from the corner.
    fn offset(self, object: &SceneObject, index: u32) -> Vec3 {
        let displace = |axis: usize, what| {
            let most = f64::from(object.displace[axis].max(0.0));
            (self.random(what, index) * most + f64::from(object.frame.origin[axis])) as f32
        };
        let (x, y) = (displace(0, Property::East), displace(1, Property::North));
        let quarter = self.noise(1_870_387_557_u32.wrapping_neg(), 402_451_965_u32.wrapping_neg());
        let (x, y) = [(x, y), (-y, x), (-x, -y), (y, -x)][(quarter * 4.0) as usize];
        Vec3::new(x, y, 0.0)
    }

    fn scale(self, object: &SceneObject, index: u32) -> f32 {
        let (least, most) = (object.min_scale, object.max_scale);
        if least == most {
            return most;
        }
        (libm::pow(f64::from(most / least), self.random(Property::Scale, index)) * f64::from(least))
            as f32
    }
}

pub(super) fn generate(
    block: &Block,
    assets: &Assets,
    region: &Region,
    elements: &mut ElementLimit,
) -> Result<Vec<Thing>> {
    let mut things = Vec::new();
    for (corner, &word) in (0..).zip(block.terrain.words()) {
        let (column, row) = (corner / 9, corner % 9);
        let (x, y) = (u32::from(block.id.x()) * 8 + column, u32::from(block.id.y()) * 8 + row);
        let seed = Seed { x, y };
        let scene =
            seed.scene(region.scenes(word)).and_then(|id| assets.record_fault(assets.scene(id)));
        let Some(scene) = scene else { continue };
        elements.add(scene.objects.len())?;
        let corner = Vec3::new(column as f32, row as f32, 0.0) * CellId::SIZE;
        for (index, object) in (0..).zip(&scene.objects) {
            if object.weenie == 0
                && seed.random(Property::Presence, index) < f64::from(object.frequency)
            {
                let at = corner + seed.offset(object, index);
                things.extend(place(block, assets, (seed, scene.id), (index, object), at));
            }
        }
    }
    Ok(things)
}

fn place(
    block: &Block,
    assets: &Assets,
    (seed, scene): (Seed, u32),
    (index, object): (u32, &SceneObject),
    at: Vec3,
) -> Option<Thing> {
    let cell = block.terrain.cell_at(at.x, at.y).filter(|_| fits(at, 0.0))?;
    let ground = block.terrain.plane_at(at.x, at.y)?;
    if block.terrain.is_road_at(at.x, at.y)
        || block.cell(cell.index())?.building().is_some()
        || !(object.min_slope..=object.max_slope).contains(&ground.normal.z)
    {
        return None;
    }
    let mut rotation = assets.record_fault(placed_frame(&object.frame, scene))?.rotation;
    if object.align != 0 {
        rotation = rotation.turned_to((-ground.normal).heading());
    } else if object.max_rotation > 0.0 {
        let degrees = seed.random(Property::Heading, index) * f64::from(object.max_rotation);
        rotation = rotation.turned_to(degrees as f32);
    }
    let frame = Frame::new(at.with_z(ground.height_at(at.x, at.y)), Quat::try_normalize(rotation)?);
    let (baked, scale) =
        (assets.record_fault(assets.model(object.model))?, seed.scale(object, index));
    (stays_within(&baked, &frame) && (1e-3..1e3).contains(&scale)).then_some(Thing {
        kind: ThingKind::Scenery,
        model: object.model,
        cell,
        frame,
        scale,
        baked,
    })
}

/// Whether the model, at scale 1, keeps to its landblock.
fn stays_within(model: &Model, frame: &Frame) -> bool {
    if model.has_mesh || model.cylinders.is_empty() && !model.spheres.is_empty() {
        fits(frame.to_outer(model.sorting_sphere.center), model.sorting_sphere.radius)
    } else {
        model.cylinders.iter().all(|cylinder| fits(frame.to_outer(cylinder.base), cylinder.radius))
    }
}

fn fits(center: Vec3, radius: f32) -> bool {
    let inside = radius..LandblockId::SIZE - radius;
    inside.contains(&center.x) && inside.contains(&center.y)
}
