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
const PINNED_BUSY: u64 = 0x6380_D16C_FA22_66DD;
/// Of the bytes of the town's crowd when it is saved.
const PINNED_SAVE: u64 = 0x6A99_D166_EA4A_F10B;
const TICKS: u32 = 200;

impl RandomCrowd {
    fn tick(&mut self) {
        let seconds = self.give_commands();
        self.world.advance(seconds).unwrap();
    }
}

fn hashes() -> [u64; LANDBLOCKS.len()] {
    let assets = random_crowd::assets();
    LANDBLOCKS.map(|landblock| {
        let mut crowd = RandomCrowd::new(&assets, landblock, 1);
        (0..TICKS).for_each(|_| crowd.tick());
        crowd.world.hash()
    })
}

/// Of a crowd in the yard that is large enough for threads to be used.
fn busy_hash(threads: usize) -> u64 {
    let mut crowd = RandomCrowd::busy(&random_crowd::assets(), LANDBLOCKS[1], 1);
    crowd.world.set_threads(threads);
    (0..TICKS / 2).for_each(|_| crowd.tick());
    crowd.world.hash()
}

/// Of the saved bytes of a crowd that has been saved and loaded half way.
fn saved_hash() -> u64 {
    let assets = random_crowd::assets();
    let mut crowd = RandomCrowd::new(&assets, LANDBLOCKS[0], 1);
    (0..TICKS / 2).for_each(|_| crowd.tick());
    let halfway = std::mem::replace(&mut crowd.world, acmotion::World::new(assets)).save();
    crowd.world.load(&halfway).unwrap();
    (0..TICKS / 2).for_each(|_| crowd.tick());
    acmotion::saving::digest(&crowd.world.save())
}

/// How many of the scenes end with another hash than is pinned.
#[expect(unsafe_code, reason = "WebAssembly calls it by name")]
#[unsafe(no_mangle)]
pub extern "C" fn wrong_hashes() -> u32 {
    let pairs = hashes()
        .into_iter()
        .zip(PINNED)
        .chain([(busy_hash(2), PINNED_BUSY), (saved_hash(), PINNED_SAVE)]);
    pairs.filter(|(found, pinned)| found != pinned).count() as u32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_hashes_are_the_pinned_ones_on_any_number_of_threads() {
        let found = hashes();
        assert!(found == PINNED, "the small crowds give {found:#018X?}");
        for threads in [1, 2, 8] {
            let found = busy_hash(threads);
            assert!(found == PINNED_BUSY, "{threads} threads give {found:#018X}");
        }
    }

    #[test]
    fn the_saved_bytes_are_the_pinned_ones() {
        let found = saved_hash();
        assert!(found == PINNED_SAVE, "the saved bytes give {found:#018X}");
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
