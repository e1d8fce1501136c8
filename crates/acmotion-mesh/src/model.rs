//! A setup's parts, each at its levels of detail.

use std::sync::Arc;

use acmotion::{Frame, Quat, Rig, Vec3};

use crate::Mesh;

/// The game takes this many metres off the distance before it chooses a level of detail.
pub(crate) const FULL_DETAIL: f32 = 50.0;

/// A setup, or a lone mesh as a setup of one part.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Model {
    /// The id of its Setup or GfxObj.
    pub id: u32,
    /// In the order of a body's or a sequencer's pose.
    pub parts: Vec<Part>,
    /// The lights that it carries, in its own axes.
    pub lights: Vec<Light>,
    /// Only if it has a default animation.
    pub(crate) rig: Option<Arc<Rig>>,
}

/// One rigid piece of a model. A vertex is stretched by `scale`, and then put in the part's frame.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Part {
    /// Nearest first. An editor's marker has none that draws anything.
    pub levels: Vec<Level>,
    /// Along its own axes. Multiply it by the object's scale.
    pub scale: Vec3,
    /// Where it is in the model when nothing plays.
    pub rest: Frame,
}

/// A part at one level of detail.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Level {
    /// `None` where nothing is drawn.
    pub mesh: Option<Arc<Mesh>>,
    /// It is for a viewer nearer than this, in metres. The last level has no end.
    pub reach: f32,
    /// How it turns to the viewer, if it does.
    pub billboard: Option<Billboard>,
}

/// How a part turns to the viewer. Only its drawing turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Billboard {
    /// Its +y points along the line of sight.
    Free,
    /// About its own x, to bring +z to the line of sight.
    AboutX,
    /// About its own y, to bring +x there.
    AboutY,
    /// About its own z, to bring +y there: a far tree.
    AboutZ,
}

/// A point light.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Light {
    /// Where it is.
    pub position: Vec3,
    /// Red, green and blue.
    pub color: [u8; 3],
    /// Its strength, as stored.
    pub intensity: f32,
    /// How far it reaches, in metres.
    pub reach: f32,
}

impl Model {
    /// Whether it has a default animation, which [`Self::pose_at`] plays.
    pub fn is_animated(&self) -> bool {
        self.rig.is_some()
    }

    /// Each part's frame after the model has stood in the map for `seconds`: in its default
    /// animation, or else at rest. A body's parts come from its own pose instead.
    pub fn pose_at(&self, seconds: f64) -> Vec<Frame> {
        let mut pose: Vec<_> = self.parts.iter().map(|part| part.rest).collect();
        if let Some(rig) = &self.rig {
            rig.pose_at(seconds, &mut pose);
        }
        pose
    }
}

impl Part {
    /// What is drawn from close by.
    pub fn mesh(&self) -> Option<&Arc<Mesh>> {
        self.levels.first()?.mesh.as_ref()
    }

    /// What a viewer at `eye` sees of this part when it is at `frame`: the mesh for that distance,
    /// and the frame to draw it in, which differs for a billboard.
    pub fn seen_from(&self, eye: Vec3, frame: Frame) -> Option<(&Arc<Mesh>, Frame)> {
        let sight = frame.origin - eye;
        let (last, nearer) = self.levels.split_last()?;
        let level = nearer.iter().find(|level| sight.length() < level.reach).unwrap_or(last);
        let turned = level.billboard.and_then(|billboard| billboard.turn(frame.rotation, sight));
        Some((level.mesh.as_ref()?, Frame::new(frame.origin, turned.unwrap_or(frame.rotation))))
    }
}

impl Billboard {
    pub(crate) fn of_mode(mode: u32) -> Option<Self> {
        Some(match mode {
            2 => Self::Free,
            3 => Self::AboutX,
            4 => Self::AboutY,
            5 => Self::AboutZ,
            _ => return None,
        })
    }

    fn turn(self, rotation: Quat, sight: Vec3) -> Option<Quat> {
        let (axis, front) = match self {
            Self::Free => return Quat::facing(sight),
            Self::AboutX => (Vec3::X, Vec3::Z),
            Self::AboutY => (Vec3::Y, Vec3::X),
            Self::AboutZ => (Vec3::Z, Vec3::Y),
        };
        let sight = rotation.inverse() * sight;
        let angle = sight.dot(axis.cross(front)).atan2(sight.dot(front));
        Some(rotation * Quat::from_spin(axis * angle))
    }
}
