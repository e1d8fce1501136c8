//! Moves a body's spheres through the map and the other bodies. It changes nothing: the caller takes
//! the [`SweepResult`] or leaves it.
//!
//! | file | its part of a sweep |
//! | --- | --- |
//! | [`advance`] | cuts the move into substeps, and keeps or undoes each |
//! | [`substep`] | resolves one substep: tests its end, then steps down, lands or holds to an edge |
//! | [`neighbourhood`], [`near_cell`], [`near_bodies`] | gather what is in reach, once for many poses |
//! | [`cells`] | tests one pose with one [`Probe`], against each cell that it reaches |
//! | [`terrain`], [`mesh`], [`round`], [`bodies`], [`barrier`] | each kind of obstacle's [`Verdict`] on that pose |
//! | [`response`] | what a hit leads to: **stepping up**, sliding, landing or stopping |
//! | [`place`] | finds room for a body that has no start |
//! | [`glide`] | tests a straight line for room alone |
//! | [`open_ground`], [`level_floor`] | results that are known without all of that |
//!
//! The state is in four parts: the [`Scene`] is given, the [`Neighbourhood`] is gathered from it, the
//! [`Trial`] is the pose under test, and the [`Hits`] are what has been met.

mod advance;
mod barrier;
mod bodies;
mod cells;
mod explain;
mod glide;
mod hits;
mod level_floor;
mod mesh;
mod mover;
mod near_bodies;
mod near_cell;
mod neighbourhood;
mod open_ground;
mod place;
mod probe;
mod response;
mod round;
mod substep;
mod terrain;
mod trial;

pub(crate) use self::advance::{Failure, farthest_reach};
pub use self::explain::{Obstacle, Response, Surface, SweepStep};
pub(crate) use self::glide::Glide;
use self::hits::{Hits, Touched};
use self::level_floor::LevelFloor;
pub(crate) use self::mover::Edges;
pub use self::mover::Mover;
use self::neighbourhood::Neighbourhood;
pub(crate) use self::open_ground::{OpenCells, Walker};
use self::probe::{Descent, Probe, Verdict};
pub(crate) use self::trial::{Contact, ContactState, Firmness, GroundState};
use self::trial::{Place, Trial, TrialPose};
use crate::broad_phase::{BroadPhase, CellIds};
use crate::map::{CellRef, Map};
use crate::space::{BodyId, LandblockId, Position, Vec3};

/// One sweep or placement.
pub(crate) struct Sweep<'a> {
    scene: Scene<'a>,
    near: Neighbourhood<'a>,
    trial: Trial<'a>,
    hits: Hits<'a>,
}

/// What a sweep is given.
struct Scene<'a> {
    map: &'a Map,
    /// `None` if the mover meets no bodies.
    bodies: Option<&'a BroadPhase>,
    /// If it is given, the mover passes through creatures and through these bodies.
    objects_but: Option<&'a [BodyId]>,
    mover: &'a Mover,
    /// All of the sweep's points are in the axes of this landblock.
    home: LandblockId,
    level_floor: Option<LevelFloor>,
}

/// Where a sweep ended, and what it met on the way.
#[derive(Clone, Debug)]
pub(crate) struct SweepResult {
    pub(crate) position: Position,
    pub(crate) contact_state: ContactState,
    pub(crate) cells: CellIds,
    /// The unit normal of the last hit.
    pub(crate) normal: Option<Vec3>,
    /// Whether a blocked substep took the body's velocity.
    pub(crate) is_stopped: bool,
    /// Whether the body met the map while in the air.
    pub(crate) hit_map: bool,
    pub(crate) touched: Touched,
}

impl<'a> Sweep<'a> {
    /// `cell` is the cell of `position`.
    #[inline]
    pub(crate) fn new(
        map: &'a Map,
        mover: &'a Mover,
        position: &Position,
        cell: CellRef<'a>,
    ) -> Self {
        Self {
            scene: Scene {
                map,
                bodies: None,
                objects_but: None,
                mover,
                home: position.cell.landblock(),
                level_floor: None,
            },
            near: Neighbourhood::new(cell),
            trial: Trial::new(TrialPose::new(mover, position, cell)),
            hits: Hits::new(position.cell),
        }
    }

    /// Makes the bodies of `broad_phase` obstacles too, if the mover meets bodies. Call it first.
    #[inline]
    pub(crate) fn meet(&mut self, broad_phase: &'a BroadPhase) {
        self.scene.bodies = self.scene.mover.meets_bodies.then_some(broad_phase);
    }

    /// Adds each substep to `log`.
    #[inline]
    pub(crate) fn explain(&mut self, log: Option<&'a mut Vec<SweepStep>>) {
        self.hits.log = log;
    }

    /// Starts from what the body's last sweep left.
    #[inline]
    pub(crate) fn resume(&mut self, state: &ContactState, velocity: Vec3) {
        self.trial.resume(state, velocity);
        self.scene.level_floor = state.level_floor;
    }

    /// What last held the mover back.
    pub(crate) fn obstacle(&self) -> Option<Obstacle> {
        self.hits.obstacle
    }

    /// The result at the end of the last substep that was kept.
    #[inline(always)]
    pub(crate) fn result(&mut self) -> SweepResult {
        let (home, Trial { from, contact, sliding, stalls, .. }) = (self.scene.home, &self.trial);
        let (position, mut contact) = (from.position(home), *contact);
        if position.cell.landblock() != home
            && let Some(contact) = &mut contact
        {
            contact.plane = contact.plane.shifted(position.cell.landblock().offset_to(home));
        }
        let ground = GroundState::on(contact);
        SweepResult {
            position,
            contact_state: ContactState {
                ground,
                contact,
                sliding: *sliding,
                stalls: *stalls,
                level_floor: self.scene.level_floor,
            },
            cells: self.near.cell_ids(),
            normal: self.hits.normal,
            is_stopped: self.hits.is_stopped,
            hit_map: self.hits.hit_map,
            touched: std::mem::take(&mut self.hits.touched),
        }
    }
}
