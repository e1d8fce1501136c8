//! An animation, baked for playing.

use std::ops::Range;

use acmotion_dat::records;

use super::Hook;
use super::blend::{Batch, LANES};
use crate::{AnimationId, Error, Frame, Quat, Result, Vec3};

/// No part or root offset of a sound record is further than this many metres from the body.
const MAX_OFFSET: f32 = 1e4;

/// Key frames: for each, the body's own movement, its hooks and the pose of every part.
#[derive(Debug)]
pub(crate) struct Animation {
    pub id: AnimationId,
    /// Never empty.
    pub(super) frames: Box<[KeyFrame]>,
    pub part_count: usize,
    hooks: Box<[(Direction, Hook)]>,
    /// Each frame's parts in turn, padded to whole batches.
    poses: Box<[Batch]>,
}

#[derive(Debug)]
pub(super) struct KeyFrame {
    /// How the body moves as the cursor leaves this frame, in its own axes.
    pub root: Frame,
    hooks: Range<u32>,
}

impl KeyFrame {
    #[inline]
    pub fn has_hooks(&self) -> bool {
        !self.hooks.is_empty()
    }
}

/// Which way a clip is playing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Direction {
    Forward,
    Reverse,
}

impl Animation {
    /// `None` if the record has no frames, which plays as a missing one does.
    pub fn bake(id: AnimationId, record: &records::Animation) -> Result<Option<Self>> {
        let Some(part_count) = record.frames.iter().map(|frame| frame.parts.len()).min() else {
            return Ok(None);
        };
        let roots = record.root_motion.as_deref().unwrap_or_default();
        let (mut frames, mut hooks, mut poses) = (Vec::new(), Vec::new(), Vec::new());
        for (index, frame) in record.frames.iter().enumerate() {
            let bad = |what| Error::bad_record(id.0, format!("frame {index} {what}"));
            let root = roots.get(index).map_or(Some(Frame::IDENTITY), checked_frame);
            let root = root.ok_or_else(|| bad("moves the body too far, or by no number"))?;

            let first_hook = hooks.len() as u32;
            for hook in &frame.hooks {
                let directions: &[_] = match hook.direction {
                    0 => &[Direction::Forward, Direction::Reverse],
                    1 => &[Direction::Forward],
                    -1 => &[Direction::Reverse],
                    _ => &[],
                };
                hooks.extend(directions.iter().map(|&way| (way, Hook { kind: hook.kind })));
            }
            frames.push(KeyFrame { root, hooks: first_hook..hooks.len() as u32 });

            for parts in frame.parts[..part_count].chunks(LANES) {
                let mut batch = Batch::IDENTITY;
                for (lane, part) in parts.iter().enumerate() {
                    let part = checked_frame(part);
                    batch.set(lane, part.ok_or_else(|| bad("has a part out of range"))?);
                }
                poses.push(batch);
            }
        }
        let (frames, hooks, poses) = (frames.into(), hooks.into(), poses.into());
        Ok(Some(Self { id, frames, part_count, hooks, poses }))
    }

    /// The hooks that fire as the cursor leaves `frame` in `direction`.
    #[inline]
    pub(super) fn hooks(
        &self,
        frame: &KeyFrame,
        direction: Direction,
    ) -> impl Iterator<Item = &Hook> {
        let hooks = &self.hooks[frame.hooks.start as usize..frame.hooks.end as usize];
        hooks.iter().filter(move |(way, _)| *way == direction).map(|(_, hook)| hook)
    }

    pub fn frame_count(&self) -> u32 {
        self.frames.len() as u32
    }

    /// One part of one frame, if the animation has that part.
    #[inline]
    pub fn key_part(&self, frame: u32, part: usize) -> Option<Frame> {
        (part < self.part_count).then(|| self.pose(frame)[part / LANES].get(part % LANES))
    }

    /// The parts of one frame.
    #[inline]
    pub(super) fn pose(&self, frame: u32) -> &[Batch] {
        let batches = self.part_count.div_ceil(LANES);
        &self.poses[frame as usize * batches..][..batches]
    }
}

/// A stored frame with its rotation normalised, unless its origin is out of all reason.
pub(crate) fn checked_frame(frame: &records::Frame) -> Option<Frame> {
    let origin = Vec3::from(frame.origin);
    let rotation = Quat::from(frame.rotation).try_normalize().unwrap_or_default();
    (origin.length() <= MAX_OFFSET).then_some(Frame::new(origin, rotation))
}
