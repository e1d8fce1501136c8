//! The verdict of a house's barrier, which stands around the cells that the house guards.

use super::hits::Owner;
use super::trial::Point;
use super::{Probe, Surface, Sweep, Verdict};
use crate::map::{CellList, CellRef};
use crate::space::{CellId, Vec3};

impl<'a> Sweep<'a> {
    /// The pose reaches `cell`, which a house guards, and has its foot in `holder`.
    ///
    /// Whoever is inside a barrier when it closes can walk out, and whoever leans in can back off.
    #[cold]
    pub(super) fn test_barrier(
        &mut self,
        probe: &Probe,
        cell: CellRef<'a>,
        holder: Option<CellRef<'a>>,
    ) -> Verdict {
        let is_its = |other: Option<CellRef>| other.is_some_and(|other| other.house == cell.house);
        if matches!(probe, Probe::Push)
            || !self.scene.map.bars(cell.house, &self.scene.mover.filter)
            || is_its(self.trial.from.cell)
            || !is_its(holder) && self.began_in_reach_of(cell)
        {
            return Verdict::Clear;
        }
        let owner = Owner { cell: cell.id, surface: Surface::Barrier { house: cell.house } };
        self.hits.hit_map |= self.is_in_flight(probe);
        self.block(&owner.struck(self.normal_out_of(cell)))
    }

    fn began_in_reach_of(&self, cell: CellRef<'a>) -> bool {
        let (from, mover, mut list) = (&self.trial.from, self.scene.mover, CellList::default());
        let (foot, room) = (from.foot(mover), from.cell.filter(|cell| cell.id.is_indoors()));
        list.find(self.scene.map, self.scene.home, room, &[foot, from.head(mover).unwrap_or(foot)]);
        list.cells.contains(&cell)
    }

    /// Outdoors it is that of the side which the mover is beyond, so that a walker slides along it.
    /// A room just stops the mover, as in ACE.
    fn normal_out_of(&self, cell: CellRef) -> Vec3 {
        if cell.id.is_indoors() {
            return (-self.trial.movement(Point::Foot)).try_normalize().unwrap_or(Vec3::Z);
        }
        let foot = self.trial.from.point(Point::Foot) - cell.shift_from(self.scene.home);
        let middle = |line: u16| (f32::from(line) + 0.5) * CellId::SIZE;
        let square = cell.id.index() - 1;
        let (east, north) = (foot.x - middle(square / 8), foot.y - middle(square % 8));
        if east.abs() > north.abs() { Vec3::X * east.signum() } else { Vec3::Y * north.signum() }
    }
}
