//! Finds room for a body at or near a position.

use std::f32::consts::PI;

use super::{Outcome, Probe, Spot, Stance, Sweep, Verdict};
use crate::geometry::Plane;
use crate::map::{Map, Site};
use crate::space::{Position, Quat, Vec3};
use crate::sweep::Mover;
use crate::{Error, Result};

impl<'a> Sweep<'a> {
    /// Starts at `position`, in the cell that really holds the mover's foot there.
    pub(crate) fn near(map: &'a Map, mover: &'a Mover, position: &Position) -> Result<Self> {
        let foot = position.frame().to_outer(mover.foot.center);
        let site = map.starting_cell(position, foot)?.ok_or(Error::NoRoom(*position))?;
        Ok(Self::in_cell(map, mover, position, site))
    }

    /// As [`Self::near`], but it takes the written room on trust if no cell holds the foot, and
    /// finds the room of a position that is written as outdoors.
    pub(crate) fn exactly(map: &'a Map, mover: &'a Mover, position: &Position) -> Result<Self> {
        let foot = position.frame().to_outer(mover.foot.center);
        let site = match map.starting_cell(position, foot)? {
            Some(site) if site.cell.building().is_some() => {
                map.true_cell(position.cell, foot)?.unwrap_or(site)
            }
            Some(site) => site,
            None => map.try_site(position.cell)?,
        };
        Ok(Self::in_cell(map, mover, position, site))
    }

    fn in_cell(map: &'a Map, mover: &'a Mover, position: &Position, site: Site<'a>) -> Self {
        let origin = position.origin_in(site.block.id);
        Self::new(map, mover, &Position { cell: site.cell.id, origin, ..*position }, site)
    }

    /// Pushes the mover out of walls, moves it clear of all else, and sets it on the ground.
    pub(crate) fn place(&mut self) -> Option<Outcome> {
        self.probe = Probe::Push;
        let mut verdict = self.try_everywhere(3);
        if matches!(verdict, Verdict::Moved | Verdict::Slid) {
            verdict = self.try_everywhere(3);
        }
        self.at.site.filter(|_| verdict == Verdict::Clear)?;
        self.from = self.at;

        if !rings(self.mover.foot.radius).any(|offset| self.has_room_at(offset)) {
            return None;
        }
        let free = self.at;
        if !self.mover.traits.is_missile && !self.step_down(self.mover.step_down, Plane::LANDABLE_Z)
        {
            (self.at, self.contact) = (free, None);
        }
        self.from = self.at;
        self.at.site.map(|_| self.outcome())
    }

    /// Takes the position as it is, with the ground that is just under it.
    pub(crate) fn stay(&mut self) -> Outcome {
        let start = self.from;
        self.feel_for_ground();
        (self.from, self.at) = (start, start);
        self.find_cells();
        self.outcome()
    }

    /// Starts in contact with any ground that is just under the mover, and on it.
    pub(crate) fn feel_for_ground(&mut self) {
        const NEAR: f32 = 0.1;
        let before = self.at;
        self.least_up = Plane::LANDABLE_Z;
        // A step can end with only the rim of the foot over an edge, which a short drop misses.
        let is_found = [NEAR, self.mover.foot.radius].into_iter().any(|depth| {
            (self.at, self.contact) = (before, None);
            self.at.origin.z -= depth;
            self.finds_ground(depth) && self.at.origin.z >= before.origin.z - NEAR
        });
        if !is_found {
            (self.at, self.contact) = (before, None);
        }
        self.rest = None;
        (self.from, self.last_contact) = (self.at, self.contact);
        self.stance = Stance::on(self.contact);
    }

    fn has_room_at(&mut self, offset: Vec3) -> bool {
        self.at = Spot { origin: self.from.origin + offset, ..self.from };
        self.contact = None;
        if self.ask(Probe::Fit, 3) == Verdict::Clear && self.at.site.is_some() {
            return true;
        }
        (self.normal, self.hit_map) = (None, false);
        self.touched.clear();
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
