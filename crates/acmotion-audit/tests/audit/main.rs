//! Reading a server's content, judging it and correcting it.

mod cells;
mod judging;
mod loading;
mod reading;
mod warnings;

use std::path::PathBuf;

use acmotion_audit::{Content, Result};
use tempfile::TempDir;

const INSERT: &str = "INSERT INTO `landblock_instance` (`guid`, `weenie_Class_Id`, `obj_Cell_Id`, \
    `origin_X`, `origin_Y`, `origin_Z`, `angles_W`, `angles_X`, `angles_Y`, `angles_Z`)\nVALUES ";

/// Saves files in a new folder.
fn save(files: &[(&str, impl AsRef<[u8]>)]) -> (TempDir, Vec<PathBuf>) {
    let folder = TempDir::new().unwrap();
    let paths = files.iter().map(|(name, bytes)| {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, bytes).unwrap();
        path
    });
    let paths = paths.collect();
    (folder, paths)
}

fn read(files: &[(&str, impl AsRef<[u8]>)]) -> Result<Content> {
    Content::read(&save(files).1)
}

/// A GDLE position, facing north.
fn json_place(cell: u32, [x, y, z]: [f32; 3]) -> String {
    format!(
        r#"{{"objcell_id": {cell}, "frame": {{"origin": {{"x": {x}, "y": {y}, "z": {z}}},
            "angles": {{"w": 1, "x": 0, "y": 0, "z": 0}}}}}}"#
    )
}
