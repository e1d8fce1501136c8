//! A location in any spelling, and the other words that users type: ids and motions.

#![no_main]

use std::fmt::{Debug, Display};
use std::str::FromStr;
use std::sync::LazyLock;

use acmotion::{CellId, LandblockId, Location, Motion, SetupId, World};
use acmotion_audit::Site;

static WORLD: LazyLock<World> = LazyLock::new(acmotion_fuzz::conformance::world);

const SEEDS: [&str; 10] = [
    "Your location is: 0xA9B40019 [84.0 12.0 94.0] 1 0 0 0",
    "@teleloc 01D90102 10 -10 0.005",
    "@teleloc A9B4 [1.92e2, 0, \u{2212}3]",
    "@telexyz 2847146009 84 12 94 0 0 0 1",
    "[Cell: 0xA9B4 | Offset: 84, 12, 94 | Facing: 0, 0, 0, 1]",
    "12:30 Meet me at 42.1N, 33.6E.",
    "101.95° west 102.05 north",
    "Name,37,-114359889,97.1407,-63.9375",
    "0x02000001",
    "WalkForward",
];

libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    acmotion_fuzz::numbers::mutate(data, size, max_size, seed)
});

libfuzzer_sys::fuzz_target!(init: acmotion_fuzz::sow("locations", SEEDS), |text: &str| {
    reads_back::<CellId>(text);
    reads_back::<LandblockId>(text);
    reads_back::<SetupId>(text);
    reads_back::<Motion>(text);
    reads_back::<acmotion_net::ObjectId>(text);
    let Ok(location) = text.parse::<Location>() else { return };
    let printed: Location = location.to_string().parse().unwrap();
    let apart = (printed.east() - location.east()).hypot(printed.north() - location.north());
    assert!(apart < 1e-4, "{location:?} reads back as {printed:?}");
    assert_eq!(printed.position(), location.position());
    if let Ok(position) = WORLD.locate(location) {
        Site::of(&WORLD, position).unwrap();
    }
});

fn reads_back<T: FromStr<Err: Debug> + Display + Debug + PartialEq>(text: &str) {
    if let Ok(value) = text.parse::<T>() {
        assert_eq!(value.to_string().parse::<T>().unwrap(), value);
    }
}
