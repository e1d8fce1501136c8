//! Trees and rocks, which the engine scatters around terrain corners.

use acmotion_dat::records::{Frame, Scene, SceneObject};

use crate::assemble::Assembly;
use crate::error::Result;
use crate::mesh::Paint;
use crate::model::Model;
use crate::shapes::{egg, turned};
use crate::terrain::SCENERY_SHIFT;

/// Bits of a terrain word that choose from [`scenes`].
pub const MEADOW: u16 = 1 << SCENERY_SHIFT;
pub const WOODS: u16 = 2 << SCENERY_SHIFT;
pub const HEIGHTS: u16 = 3 << SCENERY_SHIFT;

const BARK: Paint = Paint::Colour([104, 76, 52]);
/// How far from its corner a thing may stand, along each axis.
const SPREAD: f32 = 11.5;

/// Stores the models, and returns the scenes of a meadow, of woods and of the heights.
pub fn scenes(assembly: &mut Assembly) -> Result<[Scene; 3]> {
    let (oak, fir, rock) =
        (assembly.model(&oak())?, assembly.model(&fir())?, assembly.model(&rock())?);
    let scene = |number: u32, chances: &[(u32, f32)]| Scene {
        id: 0x1200_0000 | number,
        objects: chances.iter().map(|&(model, frequency)| scattered(model, frequency)).collect(),
    };
    Ok([
        scene(1, &[(oak, 0.45), (rock, 0.15)]),
        scene(
            2,
            &[(oak, 0.8), (fir, 0.8), (oak, 0.7), (fir, 0.7), (oak, 0.6), (fir, 0.6), (oak, 0.5)],
        ),
        scene(3, &[(fir, 0.4), (rock, 0.5), (rock, 0.4)]),
    ])
}

fn scattered(model: u32, frequency: f32) -> SceneObject {
    SceneObject {
        model,
        frame: Frame::at([-SPREAD, -SPREAD, 0.0]),
        frequency,
        displace: [2.0 * SPREAD; 2],
        min_scale: 0.8,
        max_scale: 1.35,
        max_rotation: 360.0,
        min_slope: 0.8,
        max_slope: 1.0,
        ..SceneObject::default()
    }
}

/// Trunks start underground, so that they stand on a slope too.
pub fn oak() -> Model {
    let trunk = turned(7, &[[0.5, -0.5], [0.33, 0.6], [0.26, 3.8]]).painted(BARK);
    let crown = egg([0.0, 0.0, 5.2], [2.5, 2.5, 2.1], 8).painted(Paint::Colour([80, 128, 56]));
    let boughs =
        egg([1.5, 0.6, 4.2], [1.7, 1.7, 1.3], 6).and(egg([-1.3, -0.9, 4.4], [1.6, 1.6, 1.3], 6));
    Model::cylinder(0.38, 6.0)
        .drawn_as(trunk.and(crown).and(boughs.painted(Paint::Colour([96, 144, 64]))))
}

fn fir() -> Model {
    let trunk = turned(6, &[[0.36, -0.5], [0.24, 2.4]]).painted(BARK);
    let tiers =
        turned(8, &[[2.2, 2.2], [0.9, 4.4], [1.7, 4.3], [0.6, 6.5], [1.15, 6.4], [0.0, 9.0]]);
    Model::cylinder(0.3, 8.0).drawn_as(trunk.and(tiers.painted(Paint::Colour([48, 96, 64]))))
}

fn rock() -> Model {
    Model::sphere(0.9)
        .drawn_as(egg([0.0; 3], [1.05, 0.9, 0.9], 6).painted(Paint::Colour([144, 144, 136])))
}
