//! The layout of a sound table.

use acmotion_dat::Record;
use acmotion_dat::records::{Sound, SoundTable, WaveRef};

use crate::{assert_fails, both_ways};

const ID: u32 = 0x2000_0001;

#[test]
fn a_table_is_a_root_and_its_children() {
    let head = bytes![ID, 0, 1, 0, [0_f32, 1.0, 1.0], 1, 66, 1, 0x0A00_0001, [0_f32, 0.5, 1.0]];
    let table: SoundTable = both_ways(ID, &[&head[..], &bytes![0]].concat());
    let wave = WaveRef { wave: 0x0A00_0001, priority: 0.0, probability: 0.5, volume: 1.0 };
    assert_eq!(table.sounds, [Sound { key: 66, waves: vec![wave] }]);
    let nested = [&head[..], &bytes![1, 7, 0, 0]].concat();
    assert_fails(SoundTable::decode(ID, &nested), "sounds of its own");
}
