//! `acmotion inspect --list`: the ids that the files hold.

use std::collections::BTreeMap;

use acmotion_dat::{Dats, FileKind, RecordKind, Source};
use anyhow::{Result, bail};
use serde_json::json;

use super::{FILES, File};
use crate::output;

/// Which ids to list.
#[derive(Clone)]
pub enum Filter {
    /// None, but a count of each type.
    Counts,
    Kind(RecordKind),
    /// Those whose hex digits start with these.
    Prefix(String),
}

pub fn parse(text: &str) -> Result<Filter> {
    let word = text.trim().replace(['-', '_'], "");
    let is_named = |kind: &&RecordKind| {
        [&word[..], word.trim_end_matches(['s', 'S'])]
            .iter()
            .any(|it| kind.name().eq_ignore_ascii_case(it))
    };
    let digits = word.trim_start_matches("0x").trim_start_matches("0X");
    Ok(match RecordKind::ALL.iter().find(is_named) {
        Some(&kind) => Filter::Kind(kind),
        None if word.is_empty() => Filter::Counts,
        None if (1..=8).contains(&digits.len())
            && digits.bytes().all(|it| it.is_ascii_hexdigit()) =>
        {
            Filter::Prefix(digits.to_uppercase())
        }
        None => {
            let names: Vec<_> = RecordKind::ALL.iter().map(|kind| kind.name()).collect();
            bail!("give the first hex digits of an id, or a type: {}", names.join(", "))
        }
    })
}

pub fn run(dats: &Dats, filter: &Filter, only: Option<File>, as_json: bool) -> Result<()> {
    let mut rows = Vec::new();
    for (name, file) in FILES.into_iter().filter(|&(name, _)| only.is_none_or(|only| only == name))
    {
        // The cell file's directory is by far the longest, so it is read only if it can match.
        if matches!(filter, Filter::Kind(kind) if file == FileKind::Cell && kind.file() != file && *kind != RecordKind::Iterations)
        {
            continue;
        }
        let ids = dats.ids(file)?.into_iter().map(|id| (name, file, RecordKind::of(file, id), id));
        rows.extend(ids.filter(|&(_, _, kind, id)| match filter {
            Filter::Counts => true,
            Filter::Kind(wanted) => kind == Some(*wanted),
            Filter::Prefix(digits) => format!("{id:08X}").starts_with(digits),
        }));
    }
    if rows.is_empty() {
        output::note("note: the game files have no such record");
    }
    let label = |kind: Option<RecordKind>| kind.map_or("other", RecordKind::name);
    if let Filter::Counts = filter {
        let mut counts = BTreeMap::new();
        for (name, file, kind, _) in rows {
            counts.entry((file, kind.is_none(), kind)).or_insert((name, 0_u64)).1 += 1;
        }
        return output::print(|out| {
            counts.iter().try_for_each(|(&(file, _, kind), &(name, count))| match as_json {
                true => output::json_line(
                    out,
                    &json!({ "file": name, "type": kind.map(RecordKind::name), "count": count }),
                ),
                false => writeln!(out, "{count:>7}  {:15} {}", label(kind), file.file_name()),
            })
        });
    }
    output::print(|out| {
        rows.iter().try_for_each(|&(name, file, kind, id)| match as_json {
            true => output::json_line(out, &json!({ "id": format!("0x{id:08X}"), "file": name, "type": kind.map(RecordKind::name) })),
            false => writeln!(out, "0x{id:08X}  {:15} {}", label(kind), file.file_name()),
        })
    })
}
