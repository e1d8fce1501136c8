//! Busy scenes whose hashes are pinned. `check`, beside this, runs them on other platforms.

mod riot;

use riot::{LANDBLOCKS, Riot};

/// A change that moves these changes what users' scenarios do, so it needs a reason.
const PINNED: [u64; LANDBLOCKS.len()] = [
    0x4498_9B0F_FDF2_0103,
    0x7027_5965_BAAE_B6AE,
    0x7452_6E70_8D31_F3DC,
    0x4296_8B27_850C_FD2C,
    0xB0E7_289A_AB4C_7873,
    0x017F_AC89_6B34_B3DA,
    0xB85B_BFB4_F210_9C15,
];
const TICKS: u32 = 200;

impl Riot {
    fn tick(&mut self) {
        let seconds = self.stir();
        self.world.advance(seconds).unwrap();
    }
}

fn hashes(threads: usize) -> [u64; LANDBLOCKS.len()] {
    let assets = riot::assets();
    LANDBLOCKS.map(|landblock| {
        let mut riot = Riot::new(&assets, landblock, 1);
        riot.world.set_threads(threads);
        (0..TICKS).for_each(|_| riot.tick());
        riot.world.hash()
    })
}

/// How many of the scenes end with another hash than is pinned.
#[expect(unsafe_code, reason = "WebAssembly calls it by name")]
#[unsafe(no_mangle)]
pub extern "C" fn wrong_hashes() -> u32 {
    hashes(1).into_iter().zip(PINNED).filter(|(found, pinned)| found != pinned).count() as u32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_hashes_are_the_pinned_ones_on_any_number_of_threads() {
        for threads in [1, 2, 8] {
            let found = hashes(threads);
            assert!(found == PINNED, "{threads} threads give {found:#018X?}");
        }
    }

    #[test]
    fn threads_give_the_events_in_the_same_order() {
        let mut alone = Riot::new(&riot::assets(), LANDBLOCKS[0], 2);
        let mut together = alone.clone();
        together.world.set_threads(3);
        for tick in 0..TICKS {
            alone.tick();
            together.tick();
            assert_eq!(together.world.events(), alone.world.events(), "in tick {tick}");
        }
    }

    #[test]
    fn a_world_that_is_rolled_back_replays_to_the_same_bits() {
        let assets = riot::assets();
        for (seed, landblock) in (3..).zip(LANDBLOCKS) {
            let mut riot = Riot::new(&assets, landblock, seed);
            (0..seed * 10).for_each(|_| riot.tick());
            let snapshot = riot.clone();
            let play = |riot: &mut Riot| -> Vec<_> {
                (0..60)
                    .map(|_| (riot.tick(), riot.world.hash(), riot.world.events().to_vec()))
                    .collect()
            };
            let first = play(&mut riot);
            riot = snapshot;
            // What is in memory has no say.
            riot.world.unload_beyond(0.0, &[]);
            assert!(play(&mut riot) == first, "seed {seed}");
        }
    }
}
