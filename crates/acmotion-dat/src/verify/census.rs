//! What the last retail files of each era hold, as counted by dereth-network/dereth and
//! eriknihlen/OpenAC.

use crate::{DatFile, Era, FileKind, RecordKind, Report};

/// One figure of a file, beside that of the last retail file where it is known.
#[derive(Debug, Clone)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Figure {
    pub name: &'static str,
    pub found: u64,
    pub retail: Option<u64>,
}

/// The file that an era's figures are of.
pub fn name(era: Era) -> &'static str {
    match era {
        Era::Since2005 => "the last retail file",
        Era::Before2005 => "the retail file of February 2005",
    }
}

pub fn records_of(era: Era, file: FileKind, kind: RecordKind) -> Option<u64> {
    match era {
        Era::Since2005 => last_records_of(file, kind),
        Era::Before2005 => old_records_of(file, kind),
    }
}

fn old_records_of(file: FileKind, kind: RecordKind) -> Option<u64> {
    Some(match (file, kind) {
        (FileKind::Portal, RecordKind::GfxObj) => 10_065,
        (FileKind::Portal, RecordKind::SurfaceTexture) => 5_118,
        (FileKind::Portal, RecordKind::Texture) => 9_930,
        (FileKind::Portal, RecordKind::Surface) => 4_334,
        (FileKind::Portal, RecordKind::Environment) => 686,
        (FileKind::Portal, RecordKind::Region) => 2,
        (FileKind::Cell, RecordKind::EnvCell) => 455_641,
        _ => return None,
    })
}

fn last_records_of(file: FileKind, kind: RecordKind) -> Option<u64> {
    Some(match (file, kind) {
        (FileKind::Portal, RecordKind::GfxObj) => 15_318,
        (FileKind::Portal, RecordKind::Setup) => 5_935,
        (FileKind::Portal, RecordKind::Animation) => 2_066,
        (FileKind::Portal, RecordKind::MotionTable) => 436,
        (FileKind::Portal, RecordKind::Environment) => 772,
        (FileKind::Portal, RecordKind::Scene) => 179,
        (FileKind::Portal, RecordKind::Region) => 1,
        (FileKind::Cell, RecordKind::LandBlock) => 65_025,
        (FileKind::Cell, RecordKind::LandBlockInfo) => 5_346,
        (FileKind::Cell, RecordKind::EnvCell) => 734_976,
        (_, RecordKind::Iterations) => 1,
        _ => return None,
    })
}

/// The figures of the file as a whole.
pub fn figures(kind: FileKind, file: &DatFile, report: &Report) -> Vec<Figure> {
    let is_old = file.era() == Era::Before2005;
    let [bytes, block_size, iteration, records] = match kind {
        FileKind::Portal if is_old => [None, Some(1024), Some(2112), Some(51_001)],
        FileKind::Cell if is_old => [None, Some(256), Some(1593), Some(524_954)],
        FileKind::Portal => [926_941_184, 1024, 2072, 79_694].map(Some),
        FileKind::Cell => [348_127_232, 256, 982, 805_348].map(Some),
        FileKind::HighRes => [133_169_152, 1024, 497, 2_295].map(Some),
        FileKind::Language => [1_048_576, 1024, 994, 118].map(Some),
    };
    // The contents of the old files have not been counted.
    let last = |figure| (!is_old).then_some(figure);
    let record_bytes = report.tallies.iter().map(|tally| tally.bytes).sum();
    let sums = report.contents;
    let mut figures = vec![
        ("records", report.records(), records),
        ("file_bytes", file.size(), bytes),
        ("block_bytes", file.block_size().into(), block_size),
        ("iteration", report.iteration.unwrap_or(0).into(), iteration),
        ("compressed_records", report.compressed, Some(0)),
    ];
    match kind {
        FileKind::Portal => figures.extend([
            ("record_bytes", record_bytes, last(852_004_981)),
            ("setup_parts", sums.parts, last(22_960)),
            ("setup_placements", sums.placements, last(19_466)),
            ("setup_lights", sums.lights, last(608)),
        ]),
        FileKind::Cell => figures.extend([
            ("record_bytes", record_bytes, last(210_460_134)),
            ("outdoor_statics", sums.objects, last(42_942)),
            ("buildings", sums.buildings, last(6_979)),
            ("building_portals", sums.building_portals, last(16_937)),
            ("declared_cells", sums.declared_cells, last(729_888)),
        ]),
        _ => figures.push(("record_bytes", record_bytes, None)),
    }
    figures.into_iter().map(|(name, found, retail)| Figure { name, found, retail }).collect()
}
