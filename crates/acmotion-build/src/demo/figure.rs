//! The figure's body: its meshes and its setup.

use acmotion_dat::RecordSet;
use acmotion_dat::records::{Attachment, Frame, KeyFrame, Placement, Setup, Sphere};

use super::gait::{ANKLE, FOREARM, HEEL, Pose, SHIN, THIGH, TOE, UPPER_ARM};
use super::{SETUP, SWORD, clips};
use crate::assemble::{Assembly, MESHES, Numbering};
use crate::error::Result;
use crate::mesh::{Mesh, Paint};
use crate::model::Baked;
use crate::shapes::{egg, stretched, turned};

/// The parts that a pose places.
pub const PARTS: usize = 15;

const SKIN: Paint = Paint::Colour([232, 184, 144]);
const HAIR: Paint = Paint::Colour([88, 56, 32]);
const TUNIC: Paint = Paint::Colour([192, 56, 48]);
const TROUSERS: Paint = Paint::Colour([56, 72, 104]);
const LEATHER: Paint = Paint::Colour([104, 72, 40]);
const EYES: Paint = Paint::Colour([32, 32, 40]);
const STEEL: Paint = Paint::Colour([200, 208, 216]);

/// The part that has each of the game's holding locations, from 1, which is the right hand.
const HOLDING_PARTS: [i32; 9] = [14, 8, 7, 0, 1, 1, 2, 8, 8];

/// The figure with `parts` parts, its motion table and its animations.
pub fn records(parts: usize) -> Result<RecordSet> {
    let mut assembly = Assembly::new(Numbering::World, RecordSet::new());
    let mut ids = Vec::new();
    for (id, mesh) in (MESHES + 1..).zip(meshes()) {
        ids.push(assembly.mesh(Baked::new(id, &mesh.faces()?, &[], &[], &[])?)?);
    }
    let blade = assembly.mesh(Baked::new(MESHES + 10, &sword().faces()?, &[], &[], &[])?)?;
    let (trunk, limbs) = ids.split_at(3);
    let sphere = |z, radius| Sphere { center: [0.0, 0.0, z], radius };
    let mut records = assembly.into_records()?;
    // The sizes are those of the game's human.
    records.insert(&Setup {
        id: SETUP,
        parts: [trunk, limbs, limbs].concat().into_iter().cycle().take(parts).collect(),
        placements: vec![Placement { key: 0, pose: clips::key_frame(&Pose::idle(0.0), parts) }],
        holding_locations: ((1..).zip(HOLDING_PARTS))
            .map(|(key, part)| Attachment { key, part, frame: Frame::at([0.0, 0.0, -0.06]) })
            .collect(),
        spheres: vec![sphere(0.475, 0.48), sphere(1.35, 0.48)],
        height: 1.835,
        radius: 0.679,
        step_up: 0.6,
        step_down: 1.5,
        sorting_sphere: sphere(0.92, 1.1),
        selection_sphere: sphere(0.92, 1.1),
        ..Setup::default()
    })?;
    let pose = KeyFrame { parts: vec![Frame::IDENTITY], hooks: Vec::new() };
    records.insert(&Setup {
        id: SWORD,
        parts: vec![blade],
        placements: vec![Placement { key: 0, pose }],
        spheres: vec![sphere(0.05, 0.1)],
        height: 0.15,
        radius: 0.1,
        sorting_sphere: sphere(0.0, 0.9),
        selection_sphere: sphere(0.0, 0.9),
        ..Setup::default()
    })?;
    let (table, animations) = clips::motions(parts);
    records.insert(&table)?;
    for animation in &animations {
        records.insert(animation)?;
    }
    Ok(records)
}

/// Hips, chest and head, then the six parts that both sides share. Each has its joint at its origin.
fn meshes() -> [Mesh; 9] {
    let [thigh, shin, upper_arm, forearm] =
        [THIGH, SHIN, UPPER_ARM, FOREARM].map(|length| -length as f32);
    let limb = |paint, outline: &[[f32; 2]]| turned(8, outline).painted(paint);
    let trunk = |paint, outline: &[[f32; 2]]| {
        stretched(turned(10, outline), [1.0, 0.66, 1.0], [0.0; 3]).painted(paint)
    };
    [
        trunk(TUNIC, &[[0.205, -0.1], [0.165, 0.09]])
            .and(trunk(LEATHER, &[[0.17, 0.09], [0.165, 0.145]])),
        trunk(TUNIC, &[[0.15, -0.01], [0.19, 0.24], [0.205, 0.36], [0.16, 0.42], [0.06, 0.455]]),
        head(),
        limb(TROUSERS, &[[0.04, thigh - 0.04], [0.064, thigh], [0.088, -0.12], [0.08, 0.03]]),
        limb(LEATHER, &[[0.046, shin - 0.01], [0.068, -0.17]])
            .and(limb(TROUSERS, &[[0.06, -0.17], [0.062, 0.0], [0.04, 0.04]])),
        boot(),
        limb(
            TUNIC,
            &[[0.03, upper_arm - 0.03], [0.047, upper_arm], [0.061, -0.02], [0.035, 0.045]],
        ),
        limb(SKIN, &[[0.028, forearm], [0.043, -0.07], [0.036, 0.02]]),
        egg([0.0, 0.005, -0.055], [0.03, 0.043, 0.068], 6).painted(SKIN),
    ]
}

fn head() -> Mesh {
    let eye = |x| egg([x, 0.101, 0.175], [0.013, 0.01, 0.013], 4).painted(EYES);
    let neck = turned(6, &[[0.052, -0.02], [0.047, 0.09]]);
    let nose = egg([0.0, 0.113, 0.145], [0.02, 0.026, 0.03], 4);
    let face = egg([0.0, 0.012, 0.16], [0.09, 0.105, 0.122], 10).and(neck).and(nose).painted(SKIN);
    face.and(egg([0.0, -0.016, 0.198], [0.101, 0.112, 0.103], 10).painted(HAIR))
        .and(eye(-0.036))
        .and(eye(0.036))
}

fn boot() -> Mesh {
    let [sole, heel, toe] = [-ANKLE, -HEEL, TOE].map(|length| length as f32);
    let ring =
        |z, front| vec![[-0.048, heel, z], [0.048, heel, z], [0.048, front, z], [-0.048, front, z]];
    Mesh::loft(&[ring(sole, toe), ring(sole + 0.04, toe), ring(0.015, 0.04)]).painted(LEATHER)
}

fn sword() -> Mesh {
    let blade = egg([0.0, 0.48, 0.0], [0.012, 0.42, 0.04], 6).painted(STEEL);
    let guard = egg([0.0, 0.08, 0.0], [0.02, 0.02, 0.11], 6);
    blade.and(egg([0.0; 3], [0.02, 0.11, 0.02], 6).and(guard).painted(LEATHER))
}
