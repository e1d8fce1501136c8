//! The layout of a degrade table.

use acmotion_dat::Record;
use acmotion_dat::records::{DegradeLevel, DegradeTable};

use crate::{assert_fails, both_ways};

const ID: u32 = 0x1100_0001;

#[test]
fn a_level_is_a_model_a_mode_and_three_distances() {
    let table: DegradeTable = both_ways(ID, &bytes![ID, 1, 0x0100_0002, 5, [1_f32, 2.0, 3.0]]);
    let (min_distance, ideal_distance, max_distance) = (1.0, 2.0, 3.0);
    let level =
        DegradeLevel { model: 0x0100_0002, mode: 5, min_distance, ideal_distance, max_distance };
    assert_eq!(table.levels, [level]);
    assert_fails(DegradeTable::decode(ID, &bytes![ID, 9]), "DegradeTable");
}
