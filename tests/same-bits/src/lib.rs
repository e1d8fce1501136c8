//! Busy scenes whose hashes are pinned. `check`, beside this, runs them on other platforms.

mod random_crowd;

use random_crowd::{LANDBLOCKS, RandomCrowd};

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

impl RandomCrowd {
    fn tick(&mut self) {
        let seconds = self.give_commands();
        self.world.advance(seconds).unwrap();
    }
}

fn hashes(threads: usize) -> [u64; LANDBLOCKS.len()] {
    let assets = random_crowd::assets();
    LANDBLOCKS.map(|landblock| {
        let mut crowd = RandomCrowd::new(&assets, landblock, 1);
        crowd.world.set_threads(threads);
        (0..TICKS).for_each(|_| crowd.tick());
        crowd.world.hash()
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
        let mut alone = RandomCrowd::new(&random_crowd::assets(), LANDBLOCKS[0], 2);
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
        let assets = random_crowd::assets();
        for (seed, landblock) in (3..).zip(LANDBLOCKS) {
            let mut crowd = RandomCrowd::new(&assets, landblock, seed);
            (0..seed * 10).for_each(|_| crowd.tick());
            let snapshot = crowd.clone();
            let play = |crowd: &mut RandomCrowd| -> Vec<_> {
                (0..60)
                    .map(|_| (crowd.tick(), crowd.world.hash(), crowd.world.events().to_vec()))
                    .collect()
            };
            let first = play(&mut crowd);
            crowd = snapshot;
            // What is in memory has no say.
            crowd.world.unload_beyond(0.0, &[]);
            assert!(play(&mut crowd) == first, "seed {seed}");
        }
    }
}
