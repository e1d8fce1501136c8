//! The captures in a zip or a folder.

use std::io::{BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use acmotion_text::printable;
use anyhow::{Context, Result, ensure};
use zip::ZipArchive;

use crate::{counted, has_extension, is_hidden};

const ENDINGS: [&str; 4] = ["pcap", "pcapng", "cap", "zip"];
/// A zip may unpack to 64 MiB and so many times its size. Retail captures pack to about a quarter.
const MOST_GROWTH: u64 = 100;
const ALWAYS_UNPACKED: u64 = 64 << 20;

/// A zip of captures.
pub struct Archive<R> {
    path: PathBuf,
    zip: ZipArchive<R>,
    /// The name, the index in the zip and the size of each capture, by name.
    members: Vec<(PathBuf, usize, u64)>,
}

impl<R: Read + Seek> Archive<R> {
    /// Lists the captures in `file`, which messages call `path`. `note` is told of other files in it.
    pub fn open(path: &Path, mut file: R, note: impl FnOnce(String)) -> Result<Self> {
        let limit = file.seek(SeekFrom::End(0))?.saturating_mul(MOST_GROWTH).max(ALWAYS_UNPACKED);
        let mut zip = ZipArchive::new(file)?;
        let mut members = Vec::new();
        for index in 0..zip.len() {
            let member = zip.by_index_raw(index)?;
            let name = PathBuf::from(String::from_utf8_lossy(member.name_raw()).into_owned());
            if !member.is_dir() && !name.iter().any(|part| is_hidden(part.as_ref())) {
                members.push((name, index, member.size()));
            }
        }
        members.sort();
        keep_captures(path, &mut members, |(name, ..)| name, note)?;
        let size = members.iter().fold(0_u64, |sum, (.., size)| sum.saturating_add(*size));
        ensure!(
            size <= limit,
            "it unpacks to over {MOST_GROWTH} times its size, which is the limit"
        );
        Ok(Self { path: path.into(), zip, members })
    }

    /// How many captures it holds: at least one.
    pub fn capture_count(&self) -> usize {
        self.members.len()
    }

    /// The name of the capture with this index, fit to print, and its contents.
    pub fn capture(&mut self, index: usize) -> Result<(String, impl Read)> {
        let (name, index, size) = &self.members[index];
        let name =
            printable(format_args!("{}/{}", self.path.display(), name.display())).to_string();
        let member = self.zip.by_index(*index).with_context(|| name.clone())?;
        // One more byte lets the member's checksum be reached and checked.
        let mut member = BufReader::new(member.take(size + 1));
        // Its contents would escape the limit.
        let is_packed = member.fill_buf().with_context(|| name.clone())?.starts_with(b"\x1F\x8B");
        ensure!(!is_packed, "{name}: it is gzipped inside a zip; unpack the zip first");
        Ok((name, member))
    }
}

/// Keeps those of a folder's or a zip's `files` that are named as captures are, and tells `note` how
/// many others there were.
pub fn keep_captures<T>(
    holder: &Path,
    files: &mut Vec<T>,
    name: impl Fn(&T) -> &PathBuf,
    note: impl FnOnce(String),
) -> Result<()> {
    let (all, holder) = (files.len(), printable(holder.display()));
    files.retain(|file| {
        let name = name(file);
        let is_gzipped = has_extension(name, &["gz"]);
        has_extension(&if is_gzipped { name.with_extension("") } else { name.clone() }, &ENDINGS)
    });
    ensure!(!files.is_empty(), "{holder} holds no .pcap, .pcapng or .cap file");
    if let others @ 1.. = all - files.len() {
        note(format!("{holder}: passed over {} not named as a capture", counted(others, "file")));
    }
    Ok(())
}
