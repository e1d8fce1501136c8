//! Stand-ins with the sizes of the last retail files, for benchmarks.
//!
//! The world has as many landblocks, landblock infos and indoor cells as the game. Its eleven western
//! columns are mostly dungeons of 256 rooms. The rest is gentle, wooded hills that can be crossed on
//! foot, where one landblock in 24 has the demo's house, and `0xA9B4` is one of those.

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
pub const INFOS: usize = 5346;
/// Their indoor cells.
pub const INDOOR_CELLS: usize = 734_976;

/// With this many, dungeons of 256 rooms make up the rest of the cells exactly.
const HOUSES: usize = 2560;
const HOUSE_EVERY: usize = 24;
const HOLTBURG: usize = 0xA9 * 255 + 0xB4;
/// The corners of the cell that holds a house.
const HOUSE_CORNERS: [usize; 4] = [40, 41, 49, 50];

/// The [demo figure](demo::figure()) with 34 parts, as many as the game's human has.
pub fn figure() -> RecordSet {
    demo::figure::records(34).expect("the figure is sound, as its tests show")
}

/// Writes the world, with the 34-part [`figure`], as the two DAT files in `folder`: about 270 MB.
///
/// # Errors
/// If the folder cannot be made or written, or already holds such a file: nothing is overwritten.
pub fn write(folder: impl AsRef<Path>) -> Result<()> {
    let folder = folder.as_ref();
    fs::create_dir_all(folder).map_err(|error| io_error(folder, &error))?;
    let templates = demo::furnished(figure(), &templates())?;
    let portal = write_new(folder, FileKind::Portal, |writer| {
        Ok(templates
            .iter(FileKind::Portal)
            .try_for_each(|(id, bytes)| writer.insert_bytes(id, bytes))?)
    })?;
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

/// A dungeon, a house and a lone tree, in the landblocks 0, 1 and 2.
fn templates() -> [Landblock; 3] {
    // Rows of rooms that are joined only along the west side, like a comb.
    let room = |index: u16| {
        let (x, y) = (f32::from(index % 16) * 10.0, f32::from(index / 16) * -10.0);
        let depth = if index.is_multiple_of(16) { 10.0 } else { 8.0 };
        Room::cuboid([x, y - depth, 0.0], [x + 10.0, y, 4.0])
            .painted(textures::STONE, textures::STONE, textures::STONE)
            .open()
    };
    [
        Landblock::flat(0, 0.0).with_rooms((0..256).map(room)),
        Landblock::flat(1, 0.0).with_building(house::house(), [108.0, 108.0, 0.0]),
        Landblock::flat(2, 0.0).with_static(scenery::oak(), [108.0, 108.0, 0.0]),
    ]
}

fn write_cells(templates: &RecordSet, writer: &mut DatWriter<File>) -> Result<()> {
    let [dungeon, house, tree] = [0, 1, 2].map(|landblock| Contents::read(templates, landblock));
    let (dungeon, house, tree) = (dungeon?, house?, tree?);
    let dungeons = (INDOOR_CELLS - HOUSES * house.cells.len()) / dungeon.cells.len();
    let mut outdoors = std::iter::repeat_n(&house, HOUSES)
        .chain(std::iter::repeat_n(&tree, INFOS - HOUSES - dungeons));
    let hills = Hills::new();
    for index in 0..LANDBLOCKS {
        let (column, row) = (index / 255, index % 255);
        let block = (column << 24 | row << 16) as u32;
        let (mut land, contents) = if index < dungeons {
            (LandBlock::default(), Some(&dungeon))
        } else {
            let has_site = index % HOUSE_EVERY == HOLTBURG % HOUSE_EVERY;
            (hills.landblock(column, row), if has_site { outdoors.next() } else { None })
        };
        if let Some(contents) = contents {
            let level = land.heights[HOUSE_CORNERS[0]];
            HOUSE_CORNERS.iter().for_each(|&corner| land.heights[corner] = level);
            contents.write(block, 2.0 * f32::from(level), writer)?;
        }
        writer.insert(&LandBlock { id: block | 0xFFFF, has_info: contents.is_some(), ..land })?;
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
