//! Tests of room alone: nothing is slid along or stepped onto.

use super::substep::GroundSearch;
use super::{Mover, Probe, Sweep, Verdict};
use crate::broad_phase::BroadPhase;
use crate::geometry::Sphere;
use crate::space::{BodyId, CellId, Position, Vec3};

/// Where a [glide](Sweep::glide) or a [descent](Sweep::descend) ended.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Glide {
    pub(crate) position: Position,
    /// Whether it went the whole way.
    pub(crate) is_whole: bool,
    /// The z of the normal of the steepest surface that held the foot up.
    pub(crate) ground_up: Option<f32>,
}

impl Mover {
    /// An ordinary player with this shape and these steps, who stands for the same body.
    pub(crate) fn as_player(&self) -> Self {
        let mut player = Self::HUMAN.with_spheres(self.foot, self.head);
        player.filter.id = self.filter.id;
        player.with_steps(self.step_up, self.step_down)
    }

    /// With the same centres, and a `share` of each radius.
    pub(crate) fn slimmed(self, share: f32) -> Self {
        let slim = |sphere: Sphere| Sphere { radius: sphere.radius * share, ..sphere };
        self.with_spheres(slim(self.foot), self.head.map(slim))
    }
}

impl<'a> Sweep<'a> {
    /// Makes obstacles of the bodies that are no creatures and are not `ignored`. Call it first.
    pub(crate) fn meet_objects(&mut self, broad_phase: &'a BroadPhase, ignored: &'a [BodyId]) {
        (self.scene.bodies, self.scene.objects_but) = (Some(broad_phase), Some(ignored));
    }

    /// Whether the mover overlaps nothing where it is, and is not under the terrain.
    pub(crate) fn has_room(&mut self) -> bool {
        let rotation = self.trial.from.rotation;
        self.near.gather_for_move(&self.scene, &self.trial, (Vec3::ZERO, 0.0), rotation);
        let has_room = self.fits() && self.trial.at.cell.is_some();
        if has_room {
            self.trial.from = self.trial.at;
        }
        has_room
    }

    /// The body that left no room, in [`Self::has_room`].
    pub(crate) fn crowding_body(&self) -> Option<BodyId> {
        match self.hits.crowding?.surface {
            super::Surface::Body(id) => Some(id),
            _ => None,
        }
    }

    /// Whether `cell` holds the mover's foot.
    pub(crate) fn is_in(&self, cell: CellId) -> bool {
        self.trial.from.cell.is_some_and(|own| own.id == cell)
    }

    /// Whether the mover's spheres reach `cell` where it is.
    pub(crate) fn reaches(&mut self, cell: CellId) -> bool {
        self.near.list_cells(&self.scene, &self.trial.from);
        self.near.cell_ids().contains(&cell)
    }

    /// Moves straight `by` metres for as long as there is room. The terrain lifts the mover over
    /// itself, as far as the height that `highest` gives for that ground's normal.
    pub(crate) fn glide(&mut self, by: Vec3, highest: impl Fn(f32) -> f32) -> Glide {
        let (start, stride) = (self.trial.from, self.scene.mover.foot.radius);
        let (end, length) = (start.origin + by, by.length());
        self.near.gather_for_move(&self.scene, &self.trial, (by, length), start.rotation);
        let (mut ground_up, mut is_whole) = (None::<f32>, false);
        // A way over a ridge is longer than the straight one.
        for _ in 0..2 * (length / stride) as u32 + 4 {
            let from = self.trial.from.place();
            let (left, is_last) = match (end - from.origin, (end - from.origin).length()) {
                (left, length) if length <= stride => (left, true),
                (left, length) => (left * (stride / length), false),
            };
            self.trial.restore(from);
            self.trial.at.origin += left;
            let aimed_at = self.trial.at.origin.z;
            if self.ask_rarely(&mut Probe::Fit, 3) != Verdict::Clear || self.trial.at.cell.is_none()
            {
                break;
            }
            let lift = self.trial.at.origin.z - aimed_at;
            if let Some(up) = self.trial.contact.map(|it| it.plane.normal.z).filter(|_| lift > 0.0)
            {
                if self.trial.at.origin.z > highest(up) {
                    break;
                }
                ground_up = Some(ground_up.map_or(up, |least| least.min(up)));
            }
            self.trial.from = self.trial.at;
            if is_last {
                is_whole = true;
                break;
            }
        }
        Glide { position: self.trial.from.position(self.scene.home), is_whole, ground_up }
    }

    /// Lowers the mover onto whatever is within `depth` metres below it, however steep.
    pub(crate) fn descend(&mut self, depth: f32) -> Glide {
        let (height, mut ground_up) = (self.scene.mover.foot.radius, None);
        let mut steps_left = libm::ceilf(depth / height).max(1.0) as u32;
        while steps_left > 0 {
            self.trial.restore(self.trial.from.place());
            self.trial.at.origin.z -= height;
            if self.finds_ground(GroundSearch { height, least_up: 0.0 }) {
                ground_up = self.trial.contact.map(|contact| contact.plane.normal.z);
                self.trial.from = self.trial.at;
                break;
            }
            if self.trial.at.cell.is_none() || !self.fits() {
                break;
            }
            (self.trial.from, steps_left) = (self.trial.at, steps_left - 1);
        }
        let position = self.trial.from.position(self.scene.home);
        Glide { position, is_whole: steps_left == 0, ground_up }
    }
}
