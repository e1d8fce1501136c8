//! What a sweep has met so far.

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::trial::Point;
use super::{Obstacle, Response, Surface, Sweep, SweepStep};
use crate::geometry::{Axes, Polygon};
use crate::space::{CellId, Vec3};

pub(super) struct Hits<'a> {
    /// As in [`SweepResult`](super::SweepResult), as are the next three.
    pub(super) normal: Option<Vec3>,
    pub(super) is_stopped: bool,
    pub(super) hit_map: bool,
    pub(super) touched: Touched,

    /// What gave the latest contact. This and the rest serve only to explain.
    pub(super) ground: Owner,
    /// The body that left no room for this substep to go up or down.
    pub(super) crowding: Option<Owner>,
    /// What last held the mover back.
    pub(super) obstacle: Option<Obstacle>,
    pub(super) log: Option<&'a mut Vec<SweepStep>>,
}

/// The slots of the bodies that were met, each once and in order.
#[derive(Clone, Debug, Default)]
pub(crate) struct Touched {
    list: SmallVec<[u32; 4]>,
    /// The same bodies, once the list is too long to search.
    set: Option<Box<FxHashSet<u32>>>,
}

/// What a shape is part of, and the cell from which it collides.
#[derive(Clone, Copy)]
pub(super) struct Owner {
    pub(super) cell: CellId,
    pub(super) surface: Surface,
}

/// A polygon of a mesh where it stands.
#[derive(Clone, Copy)]
pub(super) struct Face<'a> {
    pub(super) polygon: &'a Polygon,
    /// From the mesh's axes to those of its landblock, which begins at `shift`.
    pub(super) axes: &'a Axes,
    pub(super) shift: Vec3,
}

/// An obstacle while the sweep deals with it.
#[derive(Clone, Copy)]
pub(super) struct Struck<'a> {
    pub(super) owner: Owner,
    pub(super) normal: Vec3,
    pub(super) face: Option<Face<'a>>,
}

impl Hits<'_> {
    #[inline]
    pub(super) fn new(cell: CellId) -> Self {
        let surface = if cell.is_indoors() { Surface::Room } else { Surface::Terrain };
        Self {
            normal: None,
            is_stopped: false,
            hit_map: false,
            touched: Touched::default(),
            ground: Owner { cell, surface },
            crowding: None,
            obstacle: None,
            log: None,
        }
    }
}

impl Touched {
    const LONGEST_SEARCH: usize = 16;

    #[inline]
    pub(crate) fn slots(&self) -> &[u32] {
        &self.list
    }

    #[inline]
    pub(super) fn add(&mut self, slot: u32) {
        let is_new = match self.list.len() < Self::LONGEST_SEARCH {
            true => self.list.iter().all(|&listed| listed != slot),
            false => self.add_to_set(slot),
        };
        if is_new {
            self.list.push(slot);
        }
    }

    #[cold]
    fn add_to_set(&mut self, slot: u32) -> bool {
        let Self { list, set } = self;
        set.get_or_insert_with(|| Box::new(list.iter().copied().collect())).insert(slot)
    }
}

impl Owner {
    #[inline]
    pub(super) fn struck(self, normal: Vec3) -> Struck<'static> {
        Struck { owner: self, normal, face: None }
    }
}

impl<'a> Face<'a> {
    /// From the mesh's axes to the sweep's.
    #[inline]
    pub(super) fn outward(&self) -> Axes {
        self.axes.shifted(self.shift)
    }

    #[inline]
    pub(super) fn struck(self, owner: Owner) -> Struck<'a> {
        let normal = self.axes.direction_out(self.polygon.plane().normal);
        Struck { owner, normal, face: Some(self) }
    }
}

impl Sweep<'_> {
    /// Notes what the sweep did about an obstacle.
    pub(super) fn note(&mut self, struck: &Struck, response: Response) {
        let holds_back =
            !matches!(response, Response::SteppedUp | Response::Landed | Response::PassedThrough);
        // The sill of a shut door is met first, and would have been climbed but for the door.
        if let Some(body) = self.hits.crowding.take()
            && holds_back
            && body.surface != struck.owner.surface
        {
            let back = (-self.trial.movement(Point::Foot)).with_z(0.0).try_normalize();
            return self.note(&body.struck(back.unwrap_or(struck.normal)), Response::Blocked);
        }
        if holds_back {
            self.hits.obstacle = Some(struck.obstacle());
        }
        if self.hits.log.is_some() {
            self.log(response, Some(struck));
        }
    }

    /// Notes a substep, or a part of one, that met no obstacle.
    #[inline]
    pub(super) fn note_open(&mut self, response: Response) {
        if self.hits.log.is_some() {
            self.log(response, None);
        }
    }

    #[cold]
    fn log(&mut self, response: Response, struck: Option<&Struck>) {
        let (from, home) = (&self.trial.from, self.scene.home);
        let shift = from.cell.map_or(Vec3::ZERO, |cell| cell.shift_from(home));
        let outline = struck.and_then(|struck| struck.face).into_iter().flat_map(|face| {
            face.polygon.corners().map(move |corner| face.outward().point_out(corner) - shift)
        });
        let (position, obstacle) = (from.position(home), struck.map(Struck::obstacle));
        let step = SweepStep { position, response, obstacle, outline: outline.collect() };
        let Some(log) = &mut self.hits.log else { return };
        // A substep is tested several times over, and is only called clear if it had no incident.
        let mut same_substep = log.iter().rev().take_while(|logged| logged.position == position);
        if !same_substep.any(|logged| response == Response::Clear || *logged == step) {
            log.push(step);
        }
    }
}

impl Struck<'_> {
    #[inline]
    fn obstacle(&self) -> Obstacle {
        let Self { owner: Owner { cell, surface }, normal, face } = *self;
        Obstacle { cell, surface, normal, polygon: face.map(|face| face.polygon.id) }
    }
}
