//! What the last retail files hold, as counted by dereth-network/dereth and eriknihlen/OpenAC.

use acmotion_dat::{DatFile, FileKind, RecordKind, Report};
use serde::Serialize;

/// One figure of a file, beside that of the last retail file where it is known.
#[derive(Serialize)]
pub struct Figure {
    pub name: &'static str,
    pub found: u64,
    pub retail: Option<u64>,
}

pub fn records_of(file: FileKind, kind: RecordKind) -> Option<u64> {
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
    let [bytes, block_size, iteration, records] = match kind {
        FileKind::Portal => [926_941_184, 1024, 2072, 79_694].map(Some),
        FileKind::Cell => [348_127_232, 256, 982, 805_348].map(Some),
        FileKind::HighRes => [133_169_152, 1024, 497, 2_295].map(Some),
        FileKind::Language => [1_048_576, 1024, 994, 118].map(Some),
        _ => [None; 4],
    };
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
            ("record_bytes", record_bytes, Some(852_004_981)),
            ("setup_parts", sums.parts, Some(22_960)),
            ("setup_placements", sums.placements, Some(19_466)),
            ("setup_lights", sums.lights, Some(608)),
        ]),
        FileKind::Cell => figures.extend([
            ("record_bytes", record_bytes, Some(210_460_134)),
            ("outdoor_statics", sums.objects, Some(42_942)),
            ("buildings", sums.buildings, Some(6_979)),
            ("building_portals", sums.building_portals, Some(16_937)),
            ("declared_cells", sums.declared_cells, Some(729_888)),
        ]),
        _ => figures.push(("record_bytes", record_bytes, None)),
    }
    figures.into_iter().map(|(name, found, retail)| Figure { name, found, retail }).collect()
}
