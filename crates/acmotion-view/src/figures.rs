//! Puts bodies into a frame's draw list.

use acmotion::{Body, BodyKind, Frame, Motion, Pose, Quat, Vec3, World};
use acmotion_mesh::{Model, Rgba};

use crate::draw_list::{DrawList, Finish, Lighting, circle};

/// Tells a stand-in creature from a stand-in player.
const CREATURE_TINT: Rgba = [150, 130, 210, 200];
const CRATE: Rgba = [205, 160, 90, 255];
const BLADE: Rgba = [215, 225, 235, 255];

/// What is drawn for a body when its own figure is not in the files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StandIn {
    /// The figure, tinted if it is a creature's, and on its back if that is dead.
    Figure {
        is_creature: bool,
        is_dead: bool,
    },
    Crate,
    Blade,
}

impl StandIn {
    pub fn of(body: &Body) -> Self {
        let is_dead = body.motion_state().forward == Motion::DEAD;
        match body.kind() {
            _ if body.is_held() => Self::Blade,
            BodyKind::Player => Self::Figure { is_creature: false, is_dead },
            BodyKind::Creature => Self::Figure { is_creature: true, is_dead },
            BodyKind::Missile => Self::Blade,
            _ => Self::Crate,
        }
    }

    /// In metres.
    pub fn height(self, body: &Body) -> f32 {
        match self {
            Self::Figure { is_dead: false, .. } => body.height(),
            _ => 0.5,
        }
    }

    pub fn draw(self, list: &mut DrawList, model: &Model, pose: &Pose, finish: Finish) {
        let frame = frame_in(list, pose);
        match self {
            Self::Figure { is_creature, is_dead } => {
                let finish =
                    if is_creature { Finish { tint: CREATURE_TINT, ..finish } } else { finish };
                if is_dead {
                    let on_its_back = Quat::from_spin(Vec3::X * std::f32::consts::FRAC_PI_2);
                    let lying = frame.compose(&Frame::new(Vec3::new(0.0, 0.9, 0.14), on_its_back));
                    add_model(list, model, lying, &model.pose_at(0.0), pose.scale, finish);
                } else {
                    add_model(list, model, frame, pose.parts, pose.scale, finish);
                }
            }
            Self::Crate => cuboid(list, frame, [-0.25, -0.25, 0.0], [0.25, 0.25, 0.5], CRATE),
            Self::Blade => cuboid(list, frame, [-0.01, -0.1, -0.03], [0.01, 0.8, 0.03], BLADE),
        }
    }
}

/// Where a body is, from the corner of the lens's landblock.
pub fn frame_in(list: &DrawList, pose: &Pose) -> Frame {
    Frame::new(pose.position.origin_in(list.lens.landblock), pose.position.rotation)
}

/// Adds each part of `model` at its place in `parts`, which are in the axes of `frame`.
pub fn add_model(
    list: &mut DrawList,
    model: &Model,
    frame: Frame,
    parts: &[Frame],
    scale: f32,
    finish: Finish,
) {
    for (part, own) in model.parts.iter().zip(parts) {
        list.add_part(part, frame.compose(own), part.scale * scale, finish);
    }
    if finish.lighting == Lighting::Lamps {
        for mut lamp in model.lights.iter().copied() {
            lamp.position = frame.to_outer(lamp.position * scale);
            list.lamps.push(lamp);
        }
    }
}

/// Lamps cast no shadows, but without one a jump cannot be told from a step back.
pub fn add_blob_shadow(list: &mut DrawList, world: &World, pose: &Pose, height: f32) {
    let (feet, at) = (frame_in(list, pose).origin, pose.position);
    if list.lens.sees(feet, 4.0, 30.0)
        && let Ok(Some(floor)) = world.floor_below(at.cell, at.origin + Vec3::Z * 0.3)
    {
        for share in [0.22, 0.15] {
            let disc = circle(feet.with_z(floor.z), floor.normal, height * share);
            list.ink.fill(&disc, [0, 0, 0, 36]);
        }
    }
}

/// A tinted box with solid edges, which nobody will take for the real thing.
fn cuboid(list: &mut DrawList, frame: Frame, low: [f32; 3], high: [f32; 3], color: Rgba) {
    let [red, green, blue, _] = color;
    for (axis, side) in (0..3).flat_map(|axis| [(axis, low), (axis, high)]) {
        let face = [(low, low), (high, low), (high, high), (low, high)].map(|(u, v)| {
            let (mut corner, next, last) = (side, (axis + 1) % 3, (axis + 2) % 3);
            (corner[next], corner[last]) = (u[next], v[last]);
            frame.to_outer(corner.into())
        });
        list.ink.fill(&face, [red, green, blue, 110]);
        list.ink.outline(&face, color);
    }
}
