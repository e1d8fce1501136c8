//! The captures that a command is given: files, folders, zips or standard input.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use acmotion_text::printable;
use anyhow::{Context, Result, ensure};
use walkdir::WalkDir;
use zip::ZipArchive;

use crate::capture_arg::CaptureInput;
use crate::output::{self, counted};

const ENDINGS: [&str; 4] = ["pcap", "pcapng", "cap", "zip"];
/// A zip may unpack to 64 MiB and so many times its size. Retail captures pack to about a quarter.
const MOST_GROWTH: u64 = 100;
const ALWAYS_UNPACKED: u64 = 64 << 20;

/// Gives `visit` each capture in turn, and is told whether all was well with it. One that cannot be
/// read is named, and the others are still visited. `before_waiting` is called before each read.
pub fn visit_all(
    paths: &[PathBuf],
    before_waiting: &dyn Fn() -> io::Result<()>,
    visit: &mut dyn FnMut(CaptureInput) -> Result<bool>,
) -> Result<ExitCode> {
    let is_single = |path: &PathBuf| !path.is_dir() && !is_zip(path);
    if paths.len() <= 1 && paths.iter().all(is_single) {
        let input = CaptureInput::open(paths.first().map(PathBuf::as_path), before_waiting)?;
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
    visit: &'a mut dyn FnMut(CaptureInput) -> Result<bool>,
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

    fn capture(&mut self, mut input: CaptureInput) -> Result<()> {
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
        for file in captures_among(folder, files, |path| path)? {
            let outcome = self.file(&file);
            self.settle(outcome)?;
        }
        Ok(())
    }

    fn file(&mut self, path: &Path) -> Result<()> {
        if is_zip(path) {
            return self.zip(path).with_context(|| printable(path.display()).to_string());
        }
        self.capture(CaptureInput::open(Some(path), self.before_waiting)?)
    }

    fn zip(&mut self, path: &Path) -> Result<()> {
        let file = File::open(path)?;
        let limit = file.metadata()?.len().saturating_mul(MOST_GROWTH).max(ALWAYS_UNPACKED);
        let mut archive = ZipArchive::new(BufReader::new(file))?;
        let mut members = Vec::new();
        for index in 0..archive.len() {
            let member = archive.by_index_raw(index)?;
            let name = PathBuf::from(String::from_utf8_lossy(member.name_raw()).into_owned());
            if !member.is_dir() && !name.iter().any(|part| is_hidden(part.as_ref())) {
                members.push((name, index, member.size()));
            }
        }
        members.sort();
        let members = captures_among(path, members, |(name, ..)| name)?;
        let size = members.iter().fold(0_u64, |sum, (.., size)| sum.saturating_add(*size));
        ensure!(
            size <= limit,
            "it unpacks to over {MOST_GROWTH} times its size, which is the limit"
        );

        for (name, index, size) in members {
            let name = printable(format_args!("{}/{}", path.display(), name.display())).to_string();
            let mut read = || {
                let member = archive.by_index(index).with_context(|| name.clone())?;
                // One more byte lets the member's checksum be reached and checked.
                let mut member = BufReader::new(member.take(size + 1));
                // Its contents would escape the limit.
                let is_packed =
                    member.fill_buf().with_context(|| name.clone())?.starts_with(b"\x1F\x8B");
                ensure!(!is_packed, "{name}: it is gzipped inside a zip; unpack the zip first");
                self.capture(CaptureInput::new(name.clone(), member, self.before_waiting)?)
            };
            let outcome = read();
            self.settle(outcome)?;
        }
        Ok(())
    }
}

/// Those of a folder's or a zip's `files` that are named as captures are. The others are counted.
fn captures_among<T>(
    holder: &Path,
    mut files: Vec<T>,
    name: impl Fn(&T) -> &PathBuf,
) -> Result<Vec<T>> {
    let (all, holder) = (files.len(), printable(holder.display()));
    files.retain(|file| {
        let name = name(file);
        let is_gzipped = output::has_extension(name, &["gz"]);
        output::has_extension(
            &if is_gzipped { name.with_extension("") } else { name.clone() },
            &ENDINGS,
        )
    });
    ensure!(!files.is_empty(), "{holder} holds no .pcap, .pcapng or .cap file");
    if let others @ 1.. = all - files.len() {
        let others = counted(others, "file");
        output::note(format_args!("note: {holder}: passed over {others} not named as a capture"));
    }
    Ok(files)
}

/// Also the folder in which macOS keeps each zipped file's attributes.
fn is_hidden(name: &Path) -> bool {
    name.as_os_str().as_encoded_bytes().starts_with(b".") && name != "." || name == "__MACOSX"
}

/// A pipe is not looked at, since that would take its first bytes.
fn is_zip(path: &Path) -> bool {
    let mut start = [0; 2];
    path.is_file()
        && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && start == *b"PK"
}
