//! How a setup stands when no motion table poses it.

use std::sync::Arc;

use acmotion_dat::records::{self, HookKind};

use super::MotionTable;
use super::animation::{Direction, checked_frame};
use super::blend::blend;
use crate::{Error, Frame, Quat, Result, Vec3};

/// The frames a second of every default animation.
pub(super) const DEFAULT_RATE: f32 = 30.0;

/// A setup's poses: its placements and its default animation. [`Assets::rig`](crate::Assets::rig)
/// gives it. Use it to draw a static, which has no body.
///
/// ```
/// # use acmotion::*;
/// # let assets = Assets::new(acmotion_build::demo::world());
/// let rig = assets.rig(SetupId::HUMAN)?;
/// let mut parts = vec![Frame::IDENTITY; rig.part_count()];
/// rig.pose_at(12.5, &mut parts);
/// assert_eq!(parts, rig.placement(Rig::RESTING)); // it has no default animation
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug)]
pub struct Rig {
    resting: Arc<[Frame]>,
    /// Placement 0, which stands in for a missing key.
    fallback: Arc<[Frame]>,
    placements: Box<[(u32, Arc<[Frame]>)]>,
    /// A table with no motions, which loops the default animation if there is one.
    pub(crate) default_table: Arc<MotionTable>,
}

impl Rig {
    /// The placement that a body or a static has unless it is given another.
    pub const RESTING: u32 = 0x65;

    /// Only a bad resting placement is an error. Another is given to `on_fault`, and left out.
    pub(crate) fn bake(
        setup: &records::Setup,
        default_table: MotionTable,
        mut on_fault: impl FnMut(Error),
    ) -> Result<Self> {
        let resting = rest_pose(setup)?;
        let mut placements = Vec::new();
        for records::Placement { key, pose } in &setup.placements {
            match part_frames(setup, &pose.parts) {
                Ok(frames) => placements.push((*key, frames)),
                Err(fault) => on_fault(fault),
            }
        }
        let fallback = placements.iter().rfind(|(key, _)| *key == 0).map_or(&resting, |it| &it.1);
        Ok(Self {
            fallback: fallback.clone(),
            resting,
            placements: placements.into(),
            default_table: Arc::new(default_table),
        })
    }

    /// How many frames a pose has.
    pub fn part_count(&self) -> usize {
        self.resting.len()
    }

    /// Each part's frame in the placement with this key, or else in placement 0. They are in the
    /// setup's axes, at scale 1.
    pub fn placement(&self, key: u32) -> &[Frame] {
        let found = self.placements.iter().rfind(|(other, _)| *other == key);
        found.map_or(&self.fallback, |(_, frames)| frames)
    }

    /// Whether it has a default animation, so that [`Self::pose_at`] depends on the time.
    pub fn is_animated(&self) -> bool {
        !self.default_table.segments.is_empty()
    }

    /// Writes the parts of a static at `seconds` on any clock, in the setup's axes and at scale 1:
    /// its default animation, blended, or else its resting placement. It fills as many as `out` has
    /// room for.
    ///
    /// A `SetOmega` hook in that animation turns the whole figure, as it does a circling bird. A
    /// static stays in its place, and collides in its resting placement.
    pub fn pose_at(&self, seconds: f64, out: &mut [Frame]) {
        let count = out.len().min(self.part_count());
        let out = &mut out[..count];
        out.copy_from_slice(&self.resting[..count]);
        let Some(clip) = self.default_table.segments.first() else { return };
        let (animation, length) = (&clip.animation, clip.frame_count());
        let frames = Some(seconds * f64::from(DEFAULT_RATE)).filter(|it| it.is_finite());
        let frames = frames.unwrap_or(0.0);

        let cursor = frames.rem_euclid(f64::from(length));
        let (from, t) = (cursor as u32 % length, cursor.fract() as f32);
        let posed = &mut out[..count.min(animation.part_count)];
        blend(animation.pose(from), animation.pose((from + 1) % length), t, 1.0, posed);

        // Retail turns a static by its whole spin at each update, without the time step.
        let spin = self.static_spin();
        if let Some(axis) = spin.try_normalize() {
            let angle = (f64::from(spin.length()) * frames).rem_euclid(std::f64::consts::TAU);
            let turn = Frame::new(Vec3::ZERO, Quat::from_spin(axis * angle as f32));
            out.iter_mut().for_each(|part| *part = turn.compose(part));
        }
    }

    /// The spin that a lap of the default animation leaves. Its last frame fires no hooks.
    fn static_spin(&self) -> Vec3 {
        let Some(clip) = self.default_table.segments.first().filter(|clip| clip.has_hooks) else {
            return Vec3::ZERO;
        };
        let frames = clip.animation.frames[..clip.high as usize].iter();
        let hooks = frames.flat_map(|frame| clip.animation.hooks(frame, Direction::Forward));
        hooks.fold(Vec3::ZERO, |spin, hook| match hook.kind {
            HookKind::SetOmega { omega } if Vec3::from(omega).length() <= 1e6 => omega.into(),
            _ => spin,
        })
    }
}

/// A frame for each of a setup's parts, in its resting placement.
pub(crate) fn rest_pose(setup: &records::Setup) -> Result<Arc<[Frame]>> {
    part_frames(setup, setup.placement(Rig::RESTING).map_or(&[][..], |pose| &pose.parts))
}

fn part_frames(setup: &records::Setup, stored: &[records::Frame]) -> Result<Arc<[Frame]>> {
    let part = |index| {
        let frame = stored.get(index).map_or(Some(Frame::IDENTITY), checked_frame);
        frame.ok_or_else(|| {
            Error::bad_record(setup.id, format!("part {index} rests at no likely place"))
        })
    };
    (0..setup.parts.len()).map(part).collect()
}
