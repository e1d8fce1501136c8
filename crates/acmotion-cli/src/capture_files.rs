//! The captures that a command is given: files, folders, zips or standard input.

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use acmotion_report::capture::{Archive, Input, keep_captures};
use acmotion_report::is_hidden;
use acmotion_text::printable;
use anyhow::{Context, Result};
use walkdir::WalkDir;

use crate::{capture_arg, output};

/// Gives `visit` each capture in turn, and is told whether all was well with it. One that cannot be
/// read is named, and the others are still visited. `before_waiting` is called before each read.
pub fn visit_all(
    paths: &[PathBuf],
    before_waiting: &dyn Fn() -> io::Result<()>,
    visit: &mut dyn FnMut(Input) -> Result<bool>,
) -> Result<ExitCode> {
    let is_single = |path: &PathBuf| !path.is_dir() && !is_zip(path);
    if paths.len() <= 1 && paths.iter().all(is_single) {
        let input = capture_arg::open(paths.first().map(PathBuf::as_path), before_waiting)?;
        return visit(input).map(output::status);
    }
    let mut tour = Tour { before_waiting, visit, status: 0 };
    for path in paths {
        let outcome = if path.is_dir() { tour.folder(path) } else { tour.file(path) };
        tour.settle(outcome)?;
    }
    Ok(ExitCode::from(tour.status))
}

struct Tour<'a> {
    before_waiting: &'a dyn Fn() -> io::Result<()>,
    visit: &'a mut dyn FnMut(Input) -> Result<bool>,
    status: u8,
}

impl Tour<'_> {
    /// Says what went wrong, and goes on, unless nobody reads the output any more.
    fn settle(&mut self, outcome: Result<()>) -> Result<()> {
        match outcome {
            Err(error) if !output::is_closed_pipe(&error) => {
                output::note(format_args!("error: {error:#}"));
                self.status = 2;
                Ok(())
            }
            outcome => outcome,
        }
    }

    fn capture(&mut self, mut input: Input) -> Result<()> {
        input.is_one_of_many = true;
        self.status = self.status.max(u8::from(!(self.visit)(input)?));
        Ok(())
    }

    fn folder(&mut self, folder: &Path) -> Result<()> {
        let entries = WalkDir::new(folder).sort_by_file_name().into_iter();
        let mut files = Vec::new();
        for entry in
            entries.filter_entry(|it| it.depth() == 0 || !is_hidden(it.file_name().as_ref()))
        {
            match entry {
                Ok(entry) => files.extend(Some(entry.into_path()).filter(|path| path.is_file())),
                Err(error) => self.settle(Err(error.into()))?,
            }
        }
        keep_captures(folder, &mut files, |path| path, note)?;
        for file in files {
            let outcome = self.file(&file);
            self.settle(outcome)?;
        }
        Ok(())
    }

    fn file(&mut self, path: &Path) -> Result<()> {
        if is_zip(path) {
            return self.zip(path).with_context(|| printable(path.display()).to_string());
        }
        self.capture(capture_arg::open(Some(path), self.before_waiting)?)
    }

    fn zip(&mut self, path: &Path) -> Result<()> {
        let mut archive = Archive::open(path, BufReader::new(File::open(path)?), note)?;
        for index in 0..archive.capture_count() {
            let outcome = archive.capture(index).and_then(|(name, member)| {
                self.capture(capture_arg::read(name, member, self.before_waiting)?)
            });
            self.settle(outcome)?;
        }
        Ok(())
    }
}

fn note(note: String) {
    output::note(format_args!("note: {note}"));
}

/// A pipe is not looked at, since that would take its first bytes.
fn is_zip(path: &Path) -> bool {
    let mut start = [0; 2];
    path.is_file()
        && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && start == *b"PK"
}
