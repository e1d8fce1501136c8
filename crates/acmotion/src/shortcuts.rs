//! A short cut skips work whose result is known. The test here holds all of them to the plain path.

/// Every short cut of the engine.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Shortcut {
    /// An animation advances within one clip.
    WithinClip,
    /// A step leaves a body at rest as it is.
    AtRest,
    /// A walker on open ground needs no sweep.
    OpenGround,
    /// Stepping down onto a level floor gives what it last gave.
    LevelFloor,
    /// A sweep gathers its neighbourhood once for many poses.
    GatherOnce,
    /// A pose is straight above or below the last.
    SameColumn,
    /// A cell has nothing in reach but its terrain.
    OpenTerrain,
    /// Only the polygons of a room that were gathered are tested.
    GatheredPolygons,
    /// A body's neighbour list stands in for a search of the grid.
    NeighbourList,
    /// No static is near, by the tiles of an outdoor cell.
    BareTile,
    /// All of a neighbourhood is in one cell.
    OneCell,
    /// The cells of the last pose are those of this one.
    SameCells,
    /// A portal is too far off to be tested.
    FarPortal,
    /// A mesh's grid finds what a sphere touches, without the tree.
    PolygonGrid,
    /// A point is in the open space over a room's floor, without the tree.
    Headroom,
    /// A round shape is on the axis of an upright body, and need not be turned.
    OnAxis,
    /// A point is plainly inside a polygon's outline, or far outside it.
    PlainOutline,
    /// A walker is plainly on course or off it, without an arctangent.
    PlainBearing,
}

impl Shortcut {
    /// Whether to take the short cut, given that it `applies`. Only the test ever says no.
    #[inline]
    pub(crate) fn is_taken_if(self, applies: bool) -> bool {
        #[cfg(test)]
        let applies = applies && tests::admits(self);
        applies
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::Shortcut;
    use crate::random_crowd::{self, LANDBLOCKS, RandomCrowd};

    const LAST: Shortcut = Shortcut::PlainBearing;

    thread_local! {
        static IS_PLAIN: Cell<bool> = const { Cell::new(false) };
        static TIMES_TAKEN: Cell<[u32; LAST as usize + 1]> = Cell::default();
    }

    pub(super) fn admits(shortcut: Shortcut) -> bool {
        let mut times = TIMES_TAKEN.get();
        times[shortcut as usize] += u32::from(!IS_PLAIN.get());
        TIMES_TAKEN.set(times);
        !IS_PLAIN.get()
    }

    #[test]
    fn every_short_cut_is_taken_and_gives_the_bits_of_the_plain_path() {
        let assets = random_crowd::assets();
        for (seed, landblock) in (0..21).zip(LANDBLOCKS.into_iter().cycle()) {
            let mut crowds = [true, false].map(|is_plain| {
                IS_PLAIN.set(is_plain);
                (is_plain, RandomCrowd::new(&assets, landblock, seed))
            });
            for tick in 0..150 {
                let [plain, short] = crowds.each_mut().map(|(is_plain, crowd)| {
                    IS_PLAIN.set(*is_plain);
                    let seconds = crowd.give_commands();
                    crowd.world.advance(seconds).unwrap();
                    (crowd.world.hash(), crowd.world.events())
                });
                assert_eq!(short, plain, "in tick {tick} of seed {seed}");
            }
        }
        let times = TIMES_TAKEN.get();
        assert!(times.iter().all(|&times| times > 1000), "in the enum's order: {times:?}");
    }
}
