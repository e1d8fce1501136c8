//! A short cut skips work whose result is known. The test here holds all of them to the plain path.

/// Whether short cuts are taken, which outside that test they always are.
#[inline(always)]
pub(crate) fn are_open() -> bool {
    #[cfg(test)]
    if tests::ARE_SHUT.get() {
        return false;
    }
    true
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use crate::riot::{self, LANDBLOCKS, Riot};

    thread_local! {
        pub(super) static ARE_SHUT: Cell<bool> = const { Cell::new(false) };
    }

    #[test]
    fn short_cuts_give_the_bits_of_the_plain_path() {
        let assets = riot::assets();
        for (seed, landblock) in (0..21).zip(LANDBLOCKS.into_iter().cycle()) {
            let mut riots = [true, false].map(|are_shut| {
                ARE_SHUT.set(are_shut);
                (are_shut, Riot::new(&assets, landblock, seed))
            });
            for tick in 0..150 {
                let [plain, short] = riots.each_mut().map(|(are_shut, riot)| {
                    ARE_SHUT.set(*are_shut);
                    let seconds = riot.stir();
                    riot.world.advance(seconds).unwrap();
                    (riot.world.hash(), riot.world.events())
                });
                assert_eq!(short, plain, "in tick {tick} of seed {seed}");
            }
        }
    }
}
