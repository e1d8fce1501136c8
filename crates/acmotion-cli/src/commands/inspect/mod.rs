//! `acmotion inspect`: shows one record, or lists ids.

mod list;
mod names;
mod summary;

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use acmotion_dat::{AnyRecord, DatFile, FileKind, RecordKind};
use acmotion_report::{Wanted, parse_id};
use acmotion_text::printable;
use anyhow::{Result, anyhow, bail};
use serde::Serialize;

use crate::dat_arg::DatArg;
use crate::output;

/// Show a record of the game's files, as a summary or as JSON, or list ids
///
/// If several files have a record with the id, each is shown.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  acmotion inspect 0x02000001 --dat demo          the human Setup
  acmotion inspect 0x09000001 --dat demo --json   its motion table, in full
  acmotion inspect A9B4                           Holtburg's terrain and what stands on it
  acmotion inspect --list --dat demo              how many records there are of each type
  acmotion inspect --list setup --dat demo        the id of every Setup")]
pub struct Args {
    /// The record's id in hex, or the four digits of a landblock
    #[arg(value_parser = parse_id, required_unless_present = "list")]
    id: Option<Wanted>,
    /// List the ids of this type, or those that start with these hex digits [default: count each
    /// type]
    #[arg(long, value_name = "TYPE|DIGITS", num_args = 0..=1, default_missing_value = "")]
    #[arg(value_parser = list::parse, conflicts_with = "id")]
    list: Option<list::Filter>,
    #[command(flatten)]
    dat: DatArg,
    /// Print every field, as one line of JSON for each record
    #[arg(long)]
    json: bool,
    /// Look only in this file
    #[arg(long, value_enum)]
    file: Option<File>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum, Serialize)]
#[serde(rename_all = "lowercase")]
enum File {
    Portal,
    Cell,
    Highres,
    Language,
}

const FILES: [(File, FileKind); 4] = [
    (File::Portal, FileKind::Portal),
    (File::Cell, FileKind::Cell),
    (File::Highres, FileKind::HighRes),
    (File::Language, FileKind::Language),
];

#[derive(Serialize)]
struct Found {
    id: String,
    file: File,
    #[serde(skip)]
    file_name: String,
    /// `None`, like `record`, for a type that is not decoded.
    r#type: Option<&'static str>,
    bytes: usize,
    record: Option<AnyRecord>,
    /// The names of the numbers in `record`.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    names: BTreeMap<String, String>,
    #[serde(skip)]
    lines: Vec<summary::Line>,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let dats = args.dat.open()?;
    let Some(wanted) = args.id else {
        list::run(&dats, &args.list.unwrap_or(list::Filter::Counts), args.file, args.json)?;
        return Ok(ExitCode::SUCCESS);
    };
    let (ids, only) = match wanted {
        Wanted::Record(id) => (vec![id], args.file),
        Wanted::Landblock(base) => {
            (vec![base | 0xFFFF, base | 0xFFFE], args.file.or(Some(File::Cell)))
        }
    };
    // Damage in one file must not hide a sound record in another.
    let (mut found, mut errors) = (Vec::new(), Vec::new());
    for (name, kind) in FILES.into_iter().filter(|&(name, _)| only.is_none_or(|only| only == name))
    {
        for &id in &ids {
            let file = dats.file(kind).map_err(anyhow::Error::from);
            match file.and_then(|file| file.map_or(Ok(None), |file| read(name, file, id))) {
                Ok(record) => found.extend(record),
                Err(error) => errors.push(error),
            }
        }
    }
    if found.is_empty() {
        bail!(errors.into_iter().next().unwrap_or_else(|| not_found(ids[0], only)));
    }

    output::print(|out| match args.json {
        true => found.iter().try_for_each(|record| output::json_line(out, record)),
        false => print_summaries(out, &found),
    })?;
    errors.iter().for_each(|error| output::note(format_args!("warning: {error}")));
    Ok(output::status(errors.is_empty()))
}

fn print_summaries(out: &mut dyn Write, found: &[Found]) -> io::Result<()> {
    for (index, record) in found.iter().enumerate() {
        let (gap, kind) = (if index == 0 { "" } else { "\n" }, record.r#type.unwrap_or("Record"));
        writeln!(
            out,
            "{gap}{kind} {}, {} bytes in {}",
            record.id,
            record.bytes,
            printable(&record.file_name)
        )?;
        for (label, text) in &record.lines {
            writeln!(out, "  {label:15} {}", printable(text))?;
        }
    }
    Ok(())
}

fn read(name: File, file: &DatFile, id: u32) -> Result<Option<Found>> {
    let (kind, record) = (RecordKind::of(file.kind(), id), file.record(id)?);
    // The pixels of an old picture are a record that is not stored under its own id.
    let Some(bytes) = file.bytes(id)?.or_else(|| record.as_ref()?.encode().ok()) else {
        return Ok(None);
    };
    Ok(Some(Found {
        id: format!("0x{id:08X}"),
        file: name,
        file_name: Path::new(file.name()).file_name().unwrap_or_default().display().to_string(),
        r#type: kind.map(RecordKind::name),
        bytes: bytes.len(),
        names: record.as_ref().map(names::of).unwrap_or_default(),
        lines: record.as_ref().map_or_else(|| summary::of_bytes(&bytes), summary::of),
        record,
    }))
}

fn not_found(id: u32, only: Option<File>) -> anyhow::Error {
    let file = FILES.iter().find(|&&(name, _)| only == Some(name));
    let place = file.map_or("the game files", |(_, kind)| kind.file_name());
    // Ids of the portal file have a small second byte; a cell's is its landblock's row.
    if (1..=0x40).contains(&(id & 0xFFFF)) && id >> 16 & 0xFF > 2 {
        let landblock = id >> 16;
        return anyhow!(
            "there is no record 0x{id:08X} in {place}; an outdoor cell is part of its landblock, {landblock:04X}"
        );
    }
    anyhow!("there is no record 0x{id:08X} in {place}")
}
