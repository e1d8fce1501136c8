//! Prints ACE's SQL for so many spawns over the world that acmotion-build's `census` example writes,
//! to measure `acmotion audit` by. Half are in its dungeons, and half outdoors at any height.
//!
//!     cargo run --release -p acmotion-audit --example strew -- 400000 > spawns.sql

use std::collections::HashMap;
use std::error::Error;
use std::io::{self, BufWriter, Write};

use acmotion::LandblockId;

/// The columns of landblocks that have dungeons under them.
const DUNGEON_COLUMNS: u8 = 10;

fn main() -> Result<(), Box<dyn Error>> {
    let count: u32 = std::env::args().nth(1).ok_or("give the number of spawns")?.parse()?;
    let (mut out, mut random) = (BufWriter::new(io::stdout().lock()), fastrand::Rng::with_seed(1));
    writeln!(
        out,
        "INSERT INTO weenie (class_Id, class_Name, type) VALUES (1, 'guard', 10), (2, 'statue', 1);\n\
         INSERT INTO weenie_properties_d_i_d (object_Id, type, value) VALUES (1, 1, 0x02000001), (2, 1, 0x02000001);"
    )?;
    let mut counts: HashMap<LandblockId, u32> = HashMap::new();
    for index in 0..count {
        let is_indoors = index % 2 == 0;
        let column = random.u8(if is_indoors { 0..DUNGEON_COLUMNS } else { DUNGEON_COLUMNS..255 });
        let landblock = LandblockId::new(column, random.u8(..255));
        let [a, b, c] = [(); 3].map(|()| random.f32());
        let (cell, [x, y, z]) = if is_indoors {
            (landblock.cell(0x100), [7.0 + 6.0 * a, -13.0 + 6.0 * b, 0.005])
        } else {
            let [x, y] = [191.0 * a, 191.0 * b];
            (landblock.outdoor_cell(x, y).ok_or("off the map")?, [x, y, 20.0 + 100.0 * c])
        };
        let number = counts.entry(landblock).or_default();
        *number += 1;
        writeln!(
            out,
            "INSERT INTO `landblock_instance` (`guid`, `weenie_Class_Id`, `obj_Cell_Id`, `origin_X`, \
             `origin_Y`, `origin_Z`, `angles_W`, `angles_X`, `angles_Y`, `angles_Z`, `is_Link_Child`, \
             `last_Modified`)\nVALUES (0x7{:04X}{number:03X}, {}, {cell}, {x}, {y}, {z}, 1, 0, 0, 0, \
             False, '2021-11-01 00:00:00');\n/* @teleloc {cell} [{x} {y} {z}] 1 0 0 0 */",
            landblock.0,
            random.u8(1..=2),
        )?;
    }
    Ok(out.flush()?)
}
