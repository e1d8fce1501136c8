//! Finds room for a body at or near a position.

use std::f32::consts::PI;

use super::hits::Touched;
use super::substep::GroundSearch;
use super::{GroundState, Place, Probe, Sweep, SweepResult, Verdict};
use crate::geometry::Plane;
use crate::map::{CellRef, Map};
use crate::space::{Position, Quat, Vec3};
use crate::sweep::Mover;
use crate::{Error, Result};

impl<'a> Sweep<'a> {
    /// Starts at `position`, in the cell that really holds the mover's foot there.
    pub(crate) fn near(map: &'a Map, mover: &'a Mover, position: &Position) -> Result<Self> {
        let foot = position.frame().to_outer(mover.foot.center);
        let cell = map.starting_cell(position, foot)?.ok_or(Error::NoRoom(*position))?;
        Ok(Self::in_cell(map, mover, position, cell))
    }

    /// As [`Self::near`], but it takes the written room on trust if no cell holds the foot, and
    /// finds the room of a position that is written as outdoors.
    pub(crate) fn exactly(map: &'a Map, mover: &'a Mover, position: &Position) -> Result<Self> {
        let foot = position.frame().to_outer(mover.foot.center);
        let cell = match map.starting_cell(position, foot)? {
            Some(cell) if cell.building().is_some() => {
                map.true_cell(position.cell, foot)?.unwrap_or(cell)
            }
            Some(cell) => cell,
            None => map.try_cell(position.cell)?,
        };
        Ok(Self::in_cell(map, mover, position, cell))
    }

    fn in_cell(map: &'a Map, mover: &'a Mover, position: &Position, cell: CellRef<'a>) -> Self {
        let origin = position.origin_in(cell.block.id);
        Self::new(map, mover, &Position { cell: cell.id, origin, ..*position }, cell)
    }

    /// Pushes the mover out of walls, moves it clear of all else, and sets it on the ground.
    pub(crate) fn place(&mut self) -> Option<SweepResult> {
        let mover = self.scene.mover;
        let mut verdicts = (0..2).map(|_| self.test_pose(&mut Probe::Push, 3));
        let verdict =
            verdicts.find(|verdict| matches!(verdict, Verdict::Clear | Verdict::Blocked))?;
        self.trial.at.cell.filter(|_| verdict == Verdict::Clear)?;
        self.trial.from = self.trial.at;

        if !rings(mover.foot.radius).any(|offset| self.has_room_at(offset)) {
            return None;
        }
        let (free, search) = (
            self.trial.at.place(),
            GroundSearch { height: mover.step_down, least_up: Plane::LANDABLE_Z },
        );
        if !mover.filter.is_missile && !self.step_down(search) {
            self.trial.restore(free);
        }
        self.trial.from = self.trial.at;
        self.trial.at.cell.map(|_| self.result())
    }

    /// Takes the position as it is, with the ground that is just under it.
    pub(crate) fn stay(&mut self) -> SweepResult {
        let start = self.trial.from;
        self.feel_for_ground();
        (self.trial.from, self.trial.at) = (start, start);
        self.near.list_cells(&self.scene, &start);
        self.result()
    }

    /// Starts in contact with any ground that is just under the mover, and on it.
    pub(crate) fn feel_for_ground(&mut self) {
        const NEAR: f32 = 0.1;
        let before = self.trial.at.place();
        // A step can end with only the rim of the foot over an edge, which a short drop misses.
        let is_found = [NEAR, self.scene.mover.foot.radius].into_iter().any(|height| {
            self.trial.restore(before);
            self.trial.at.origin.z -= height;
            self.finds_ground(GroundSearch { height, least_up: Plane::LANDABLE_Z })
                && self.trial.at.origin.z >= before.origin.z - NEAR
        });
        let trial = &mut self.trial;
        if !is_found {
            trial.restore(before);
        }
        (trial.from, trial.last_contact, trial.rest) = (trial.at, trial.contact, None);
        trial.ground = GroundState::on(trial.contact);
    }

    fn has_room_at(&mut self, offset: Vec3) -> bool {
        let from = self.trial.from.place();
        self.trial.restore(Place { origin: from.origin + offset, ..from });
        if self.ask_rarely(&mut Probe::Fit, 3) == Verdict::Clear && self.trial.at.cell.is_some() {
            return true;
        }
        (self.hits.normal, self.hits.hit_map) = (None, false);
        self.hits.touched = Touched::default();
        false
    }
}

/// No offset, and then rings of them, each from the north and clockwise.
fn rings(radius: f32) -> impl Iterator<Item = Vec3> {
    let (farthest, spacing) =
        if radius < 0.125 { (2.0, radius.max(0.02)) } else { (4.0, radius.max(0.48)) };
    let count = if spacing < farthest { libm::ceilf(farthest / spacing) } else { 0.0 };
    let around = (1..=count as u32).flat_map(move |ring| {
        let distance = farthest / count * ring as f32;
        let points = 2 * libm::ceilf(PI * distance / spacing) as u32;
        (0..points).map(move |point| {
            Quat::from_heading(360.0 / points as f32 * point as f32) * Vec3::Y * distance
        })
    });
    std::iter::once(Vec3::ZERO).chain(around)
}
