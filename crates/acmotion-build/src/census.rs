//! Stand-ins with the sizes of the last retail files, for benchmarks. It is no stable API.
//!
//! The world has as many landblocks, landblock infos, indoor cells, buildings and outdoor statics as the
//! game. It is gentle, wooded hills that can be crossed on foot. Dungeons of 256 rooms lie under its ten
//! western columns. East of them one landblock in 22 has a hamlet, and `0xA9B4` has a town with as many
//! buildings and statics as Holtburg.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::Path;

use acmotion_dat::records::{EnvCell, Frame, Iterations, LandBlock, LandBlockInfo};
use acmotion_dat::{DatWriter, FileKind, RecordSet};

use crate::assemble::FIRST_ROOM;
use crate::demo::{self, house, scenery, textures};
use crate::error::{Error, Result};
use crate::landblock::Landblock;
use crate::room::Room;
use crate::terrain::Ground;

/// The landblocks of the game's world.
pub const LANDBLOCKS: usize = 255 * 255;
/// Those of them that have statics, buildings or rooms.
const INFOS: usize = 5346;
/// Their indoor cells.
const INDOOR_CELLS: usize = 734_976;

const BUILDINGS: usize = 6979;
const OUTDOOR_STATICS: usize = 42_942;
/// The game's GfxObjs, setups, animations, motion tables, environments and scenes, by the top byte of their ids.
const PORTAL_RECORDS: [(u32, usize); 6] =
    [(0x01, 15_318), (0x02, 5935), (0x03, 2066), (0x09, 436), (0x0D, 772), (0x12, 179)];

const HOUSE_ROOMS: usize = 11;
const DUNGEON_ROOMS: usize = 256;
const ROOMS_UNDERGROUND: usize = INDOOR_CELLS - BUILDINGS * HOUSE_ROOMS;
const DUNGEONS: usize = ROOMS_UNDERGROUND.div_ceil(DUNGEON_ROOMS);
const HAMLETS: usize = INFOS - DUNGEONS - 1;
const HAMLET_EVERY: usize = 22;
const TOWN: usize = 0xA9 * 255 + 0xB4;
const TOWN_HOUSES: usize = 12;
const TOWN_STATICS: usize = 114;
/// The terrain corners, along each axis, between which a settlement stands on level ground.
const LEVEL: std::ops::RangeInclusive<usize> = 2..=6;

/// The [demo figure](demo::figure()) with 34 parts, as many as the game's human has.
pub fn figure() -> RecordSet {
    demo::figure::records(34).expect("the figure is sound, as its tests show")
}

/// Writes the world, with the 34-part [`figure`], as the two DAT files in `folder`: about 290 MB.
///
/// # Errors
/// If the folder cannot be made or written, or already holds such a file: nothing is overwritten.
pub fn write(folder: impl AsRef<Path>) -> Result<()> {
    let folder = folder.as_ref();
    fs::create_dir_all(folder).map_err(|error| io_error(folder, &error))?;
    let templates = demo::furnished(figure(), &templates())?;
    let portal = write_new(folder, FileKind::Portal, |writer| write_portal(&templates, writer))?;
    write_new(folder, FileKind::Cell, |writer| write_cells(&templates, writer))
        .map(drop)
        .inspect_err(|_| {
            let _ = fs::remove_file(portal);
        })
}

/// Leaves no file behind if it fails.
fn write_new(
    folder: &Path,
    kind: FileKind,
    fill: impl FnOnce(&mut DatWriter<File>) -> Result<()>,
) -> Result<std::path::PathBuf> {
    let path = folder.join(kind.file_name());
    let file = File::create_new(&path).map_err(|error| io_error(&path, &error))?;
    let write = || -> Result<File> {
        let mut writer = DatWriter::new(file, kind)?;
        fill(&mut writer)?;
        Ok(writer.finish()?)
    };
    write().inspect_err(|_| drop(fs::remove_file(&path)))?;
    Ok(path)
}

fn io_error(path: &Path, error: &std::io::Error) -> Error {
    Error::Io { path: path.display().to_string(), cause: error.to_string() }
}

/// A dungeon, a smaller one that makes up the count, and the town, in the landblocks 0, 1 and 2.
fn templates() -> [Landblock; 3] {
    // Rows of rooms that are joined only along the west side, like a comb.
    let room = |index: usize| {
        let (x, y) = ((index % 16) as f32 * 10.0, (index / 16) as f32 * -10.0);
        let depth = if index.is_multiple_of(16) { 10.0 } else { 8.0 };
        Room::cuboid([x, y - depth, 0.0], [x + 10.0, y, 4.0])
            .painted(textures::STONE, textures::STONE, textures::STONE)
            .open()
    };
    let dungeon = |id, rooms| Landblock::flat(id, 0.0).with_rooms((0..rooms).map(room));
    let houses = (0..TOWN_HOUSES).fold(Landblock::flat(2, 0.0), |town, index| {
        let (x, y) = ([108.0, 84.0, 132.0, 60.0][index % 4], [108.0, 84.0, 132.0][index / 4]);
        town.with_building(house::house(), [x, y, 0.0])
    });
    let town = (0..TOWN_STATICS).fold(houses, |town, index| {
        let model = if index.is_multiple_of(3) { scenery::oak() } else { house::barrel() };
        let (x, y) = (50.0 + 3.2 * (index / 4) as f32, 50.0 + 24.0 * (index % 4) as f32);
        town.with_static(model, [x, y, 0.0])
    });
    [dungeon(0, DUNGEON_ROOMS), dungeon(1, ROOMS_UNDERGROUND % DUNGEON_ROOMS), town]
}

/// Copies of each type's smallest record make up the counts, so that the directory is a large one.
fn write_portal(templates: &RecordSet, writer: &mut DatWriter<File>) -> Result<()> {
    let records = || templates.iter(FileKind::Portal);
    records().try_for_each(|(id, bytes)| writer.insert_bytes(id, bytes))?;
    for (kind, count) in PORTAL_RECORDS {
        let own: BTreeMap<_, _> = records().filter(|(id, _)| id >> 24 == kind).collect();
        let Some(smallest) = own.values().min_by_key(|bytes| bytes.len()) else { continue };
        for id in ((kind << 24) + 1..).filter(|id| !own.contains_key(id)).take(count - own.len()) {
            writer.insert_bytes(id, &[&id.to_le_bytes(), &smallest[4..]].concat())?;
        }
    }
    Ok(())
}

/// What a landblock has besides its terrain.
#[derive(Clone, Copy)]
enum Feature {
    Dungeon,
    SmallDungeon,
    /// The first of the town's houses and statics.
    Settlement {
        houses: usize,
        statics: usize,
    },
}

/// For each landblock, from south to north and then from west to east.
fn features() -> impl Iterator<Item = Option<Feature>> {
    let mut hamlets = (0..HAMLETS).map(|index| {
        let share = |total: usize| total * (index + 1) / HAMLETS - total * index / HAMLETS;
        Feature::Settlement {
            houses: share(BUILDINGS - TOWN_HOUSES),
            statics: share(OUTDOOR_STATICS - TOWN_STATICS),
        }
    });
    (0..LANDBLOCKS).map(move |index| match index {
        TOWN => Some(Feature::Settlement { houses: TOWN_HOUSES, statics: TOWN_STATICS }),
        _ if index + 1 < DUNGEONS => Some(Feature::Dungeon),
        _ if index < DUNGEONS => Some(Feature::SmallDungeon),
        _ if index.is_multiple_of(HAMLET_EVERY) => hamlets.next(),
        _ => None,
    })
}

fn write_cells(templates: &RecordSet, writer: &mut DatWriter<File>) -> Result<()> {
    let [dungeon, small_dungeon, town] = [0, 1, 2].map(|id| Contents::read(templates, id));
    let (dungeon, small_dungeon, town) = (dungeon?, small_dungeon?, town?);
    let hills = Hills::new();
    for (index, feature) in features().enumerate() {
        let (column, row) = (index / 255, index % 255);
        let block = (column << 24 | row << 16) as u32;
        let mut land = hills.landblock(column, row);
        match feature {
            Some(Feature::Dungeon) => dungeon.write(block, 0.0, writer)?,
            Some(Feature::SmallDungeon) => small_dungeon.write(block, 0.0, writer)?,
            Some(Feature::Settlement { houses, statics }) => {
                let level = land.heights[land.heights.len() / 2];
                LEVEL.for_each(|x| land.heights[9 * x..][LEVEL].fill(level));
                town.first(houses, statics).write(block, 2.0 * f32::from(level), writer)?;
            }
            None => {}
        }
        writer.insert(&LandBlock { id: block | 0xFFFF, has_info: feature.is_some(), ..land })?;
    }
    Ok(writer.insert(&Iterations::up_to(1))?)
}

/// What stands on a template landblock.
struct Contents {
    info: LandBlockInfo,
    cells: Vec<EnvCell>,
}

impl Contents {
    fn read(templates: &RecordSet, landblock: u32) -> Result<Self> {
        let info: LandBlockInfo = templates.get(landblock << 16 | 0xFFFE)?.unwrap_or_default();
        let cells = (0..info.cell_count).filter_map(|room| {
            templates.get(landblock << 16 | (FIRST_ROOM as u32 + room)).transpose()
        });
        Ok(Self { cells: cells.collect::<Result<_, _>>()?, info })
    }

    fn first(&self, houses: usize, statics: usize) -> Self {
        let cells = self.cells[..houses * HOUSE_ROOMS].to_vec();
        let mut info = LandBlockInfo { cell_count: cells.len() as u32, ..self.info.clone() };
        info.buildings.truncate(houses);
        info.objects.truncate(statics);
        Self { info, cells }
    }

    /// Writes a copy for the landblock whose cells begin with `block`, on ground of this height.
    fn write(&self, block: u32, height: f32, writer: &mut DatWriter<File>) -> Result<()> {
        let raise = |frame: &mut Frame| frame.origin[2] += height;
        let mut info = LandBlockInfo { id: block | 0xFFFE, ..self.info.clone() };
        info.objects.iter_mut().for_each(|object| raise(&mut object.frame));
        info.buildings.iter_mut().for_each(|building| raise(&mut building.frame));
        writer.insert(&info)?;
        for template in &self.cells {
            let mut cell = EnvCell { id: block | template.id & 0xFFFF, ..template.clone() };
            // The game's cells are small records, and the file's size follows from theirs.
            cell.visible_cells.truncate(48);
            raise(&mut cell.frame);
            cell.statics.iter_mut().flatten().for_each(|object| raise(&mut object.frame));
            writer.insert(&cell)?;
        }
        Ok(())
    }
}

/// Heights as sums of one table of sines, read at three strides.
struct Hills(Vec<f32>);

impl Hills {
    const PERIOD: usize = 1021;

    fn new() -> Self {
        Self(
            (0..Self::PERIOD)
                .map(|step| libm::sinf(std::f32::consts::TAU * step as f32 / Self::PERIOD as f32))
                .collect(),
        )
    }

    fn landblock(&self, column: usize, row: usize) -> LandBlock {
        let wave = |step: usize| self.0[step % Self::PERIOD];
        let mut land = LandBlock::default();
        for corner in 0..81 {
            let (x, y) = (column * 8 + corner / 9, row * 8 + corner % 9);
            let swell = wave(43 * x) * wave(37 * y);
            land.heights[corner] = (30.0 + 5.0 * swell + 16.0 * wave(3 * x + 2 * y)) as u8;
            land.terrain[corner] = if swell > 0.4 {
                Ground::Forest.word() | scenery::WOODS
            } else {
                Ground::Grass.word() | scenery::MEADOW
            };
        }
        land
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Writing the files takes too long for a test, so this adds up what would be written.
    #[test]
    fn the_features_add_up_to_the_census() {
        let templates = demo::furnished(figure(), &templates()).unwrap();
        let [dungeon, small, town] = [0, 1, 2].map(|id| Contents::read(&templates, id).unwrap());
        assert_eq!(town.cells.len(), TOWN_HOUSES * HOUSE_ROOMS);
        let counts =
            |it: &Contents| [1, it.cells.len(), it.info.buildings.len(), it.info.objects.len()];
        let each = features().flatten().map(|feature| match feature {
            Feature::Dungeon => counts(&dungeon),
            Feature::SmallDungeon => counts(&small),
            Feature::Settlement { houses, statics } => counts(&town.first(houses, statics)),
        });
        let sums =
            each.fold([0; 4], |sums, feature| std::array::from_fn(|at| sums[at] + feature[at]));
        assert_eq!(sums, [5346, 734_976, 6979, 42_942]);
    }
}
