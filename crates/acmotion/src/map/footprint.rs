//! The cells from which a static, or a body with a mesh, collides.

use smallvec::SmallVec;

use super::block::{Leads, Portal};
use super::cell_list::Outdoors;
use super::{CellKind, CellList, CellRef, Room};
use crate::assets::{Model, Part};
use crate::geometry::{Bounds, Sphere};
use crate::space::{CellId, EPSILON, Frame, LandblockId};

/// A model where it stands, in the axes of `home`. Retail leaves its scale out of this.
pub(crate) struct Footprint<'m> {
    pub(crate) model: &'m Model,
    pub(crate) pose: &'m [Frame],
    pub(crate) home: LandblockId,
    pub(crate) frame: Frame,
}

/// How many cells from a landblock's corner a model's box is followed.
const CELL_RANGE: std::ops::RangeInclusive<i32> = -8..=15;

impl Footprint<'_> {
    /// `start` is the cell that it was put in, if `map` has that cell.
    pub(crate) fn cells<'a>(
        &self,
        map: impl Outdoors<'a>,
        start: Option<CellRef<'a>>,
    ) -> CellList<'a> {
        let mut list = CellList::default();
        let room = start.filter(|cell| cell.id.is_indoors());
        if !self.model.has_mesh && !self.model.cylinders.is_empty() {
            let feet = self.model.cylinders.iter().take(10);
            let feet: SmallVec<[_; 10]> =
                feet.map(|c| Sphere::new(self.frame.to_outer(c.base), c.radius)).collect();
            list.find(map, self.home, room, &feet);
            if let Some((cell, visible)) = room.and_then(|at| Some((at, &at.room()?.visible))) {
                list.cells.retain(|s| *s == cell || visible.contains(&s.id.index()));
            }
            return list;
        }

        list.cells.extend(start);
        let mut is_outdoors = room.is_none();
        if is_outdoors {
            self.add_outdoors(map, &mut list);
        }
        let mut next = 0;
        while let Some(&cell) = list.cells.get(next) {
            next += 1;
            let parts = || self.parts(cell.block.id);
            match cell.kind() {
                CellKind::Outdoors(_, building) => {
                    for &(at, back) in building.iter().flat_map(|building| &building.doors) {
                        let inside = cell.block.cell_at(at);
                        if let Some(room) = inside.room()
                            && let Some(portal) = room.portals.get(back)
                            && parts().any(|p| p.passes(room, portal, -1.0) && p.meets(room))
                        {
                            list.add(inside);
                        }
                    }
                }
                CellKind::Room(room) => {
                    let mut leaves = false;
                    for portal in &room.portals {
                        let mut passing = parts().filter(|part| part.passes(room, portal, 1.0));
                        match portal.leads {
                            Leads::Outdoors => leaves |= passing.next().is_some(),
                            Leads::Room(at) => {
                                let beyond = cell.block.cell_at(at);
                                if passing.any(|p| beyond.room().is_some_and(|r| p.meets(r))) {
                                    list.add(beyond);
                                }
                            }
                            Leads::Nowhere => {}
                        }
                    }
                    if leaves && !std::mem::replace(&mut is_outdoors, true) {
                        self.add_outdoors(map, &mut list);
                    }
                }
            }
        }
        list
    }

    fn parts(&self, landblock: LandblockId) -> impl Iterator<Item = PlacedPart<'_>> {
        let origin = self.frame.origin + landblock.offset_to(self.home);
        let whole = Frame::new(origin, self.frame.rotation);
        let parts = self.model.parts.iter().zip(self.pose);
        parts.map(move |(part, frame)| PlacedPart { part, frame: whole.compose(frame) })
    }

    fn add_outdoors<'a>(&self, map: impl Outdoors<'a>, list: &mut CellList<'a>) {
        let boxes =
            self.parts(self.home).map(|p| p.part.shape.bounds.placed(|c| p.frame.to_outer(c)));
        let Bounds { min, max } = boxes.fold(Bounds::of_points([self.frame.origin]), Bounds::join);
        let lines = |from: f32, to: f32| {
            CellId::line_below(from).max(*CELL_RANGE.start())
                ..=CellId::line_below(to).min(*CELL_RANGE.end())
        };
        let (west, south) = self.home.cell(1).grid();
        for column in lines(min.x, max.x) {
            for row in lines(min.y, max.y) {
                let id = CellId::from_grid(west + column, south + row);
                if let Some(cell) = id.and_then(|id| map.outdoor_cell(id)) {
                    list.add(cell);
                }
            }
        }
    }
}

struct PlacedPart<'m> {
    part: &'m Part,
    frame: Frame,
}

impl PlacedPart<'_> {
    /// The corners of the box around the part that is square to `room`.
    fn corners(&self, room: &Room) -> [crate::Vec3; 8] {
        let square = self.part.shape.bounds.placed(|c| room.axes.point_in(self.frame.to_outer(c)));
        square.corners().map(|corner| room.axes.point_out(corner))
    }

    /// Whether some of it is beyond a portal of `room`: outside for a `side` of 1, inside for -1.
    fn passes(&self, room: &Room, portal: &Portal, side: f32) -> bool {
        let beyond = |point| portal.plane.distance(point) * side;
        self.part.shape.sphere.is_some_and(|sphere| {
            beyond(self.frame.to_outer(sphere.center)) >= -(sphere.radius + EPSILON)
                && self.corners(room).into_iter().any(|corner| beyond(corner) >= -EPSILON)
        })
    }

    fn meets(&self, room: &Room) -> bool {
        room.hull.meets(&self.corners(room))
    }
}
