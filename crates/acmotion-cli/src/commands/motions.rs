//! `acmotion motions`: what a motion table can play.

use std::io::{self, Write};
use std::process::ExitCode;

use acmotion::{Assets, Motion, Vec3};
use acmotion_dat::records::{HookKind, MotionTable, Setup};
use acmotion_dat::{FileKind, RecordKind};
use acmotion_mesh::{Keys, Library, Track};
use acmotion_report::{Wanted, parse_id};
use anyhow::{Context, Result, bail, ensure};
use serde::Serialize;

use crate::dat_arg::DatArg;
use crate::output;

/// List a motion table's stances and motions, with their clips, seconds, speed and hook times
///
/// Each is played through the sequencer at speed 1. Its name is the one that `export` gives its
/// animation, and that `play --motion` takes.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  acmotion motions 0x09000001 --dat demo
  acmotion motions 0x09000001 --stance SwordCombat --json
  acmotion inspect --list motiontable     the id of every table")]
pub struct Args {
    /// The id of a motion table in hex, or that of a setup which names one
    #[arg(value_parser = parse_id)]
    id: Wanted,
    /// Only this stance, such as NonCombat
    #[arg(long, value_name = "NAME")]
    stance: Option<Motion>,
    /// Print one line of JSON for each motion
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    dat: DatArg,
}

#[derive(Serialize)]
struct Row {
    name: String,
    stance: String,
    /// `cycle`, `action`, `link` or `modifier`.
    kind: &'static str,
    /// The cycle that it starts in.
    from: Option<String>,
    motion: String,
    /// `None` for a modifier, a cycle that holds one pose, and what the game cannot play.
    seconds: Option<f32>,
    /// In m/s, in the figure's axes.
    velocity: [f32; 3],
    /// In degrees a second, clockwise.
    turn: f32,
    clips: Vec<ClipRow>,
    hooks: Vec<HookRow>,
}

#[derive(Serialize)]
struct ClipRow {
    animation: String,
    low: u32,
    high: u32,
    rate: f32,
}

#[derive(Serialize)]
struct HookRow {
    seconds: f32,
    #[serde(skip)]
    name: &'static str,
    #[serde(flatten)]
    fields: HookKind,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let assets = Assets::new(args.dat.open()?);
    let (table, mut library) = (table(&assets, args.id)?, Library::new(assets.clone()));
    let tracks = library.tracks_of_table(&table)?;
    let is_wanted = |stance: Motion| args.stance.is_none_or(|wanted| wanted == stance);
    let stances = table.style_defaults.iter().map(|&(stance, _)| Motion(stance));
    if !stances.clone().any(is_wanted) {
        let names: Vec<_> = stances.map(|stance| stance.to_string()).collect();
        bail!("0x{:08X} has no such stance, only: {}", table.id, names.join(", "));
    }
    let mut rows: Vec<_> = tracks.iter().filter(|it| is_wanted(it.stance())).map(Row::of).collect();
    rows.extend(
        modifiers(&table).filter(|(stance, _)| stance.is_none_or(is_wanted)).map(|it| it.1),
    );
    output::print(|out| match args.json {
        true => rows.iter().try_for_each(|row| output::json_line(out, row)),
        false => print_table(out, &rows),
    })?;
    let warnings = library.take_warnings();
    warnings.iter().for_each(|warning| output::note(format_args!("warning: {warning}")));
    Ok(output::status(warnings.is_empty()))
}

fn table(assets: &Assets, id: Wanted) -> Result<MotionTable> {
    const KINDS: &str = "give the id of a motion table (0x09......) or of a setup (0x02......)";
    let Wanted::Record(mut id) = id else { bail!("that is a landblock: {KINDS}") };
    let missing = |kind: &str, id: u32| format!("there is no {kind} 0x{id:08X} in the game files");
    match RecordKind::of(FileKind::Portal, id) {
        Some(RecordKind::MotionTable) => {}
        Some(RecordKind::Setup) => {
            let setup: Setup = assets.source().get(id)?.with_context(|| missing("setup", id))?;
            ensure!(
                setup.default_motion_table != 0,
                "setup 0x{id:08X} names no motion table, since a server sends one with each \
                 object: give a table's id, such as the human's 0x09000001"
            );
            id = setup.default_motion_table;
        }
        _ => bail!("0x{id:08X} is another kind of record: {KINDS}"),
    }
    assets.source().get(id)?.with_context(|| missing("motion table", id))
}

impl Row {
    fn section(&self) -> &str {
        if self.kind == "modifier" { "Modifiers" } else { &self.stance }
    }

    fn of(track: &Track) -> Self {
        let keys = track.keys();
        let is_timed = |keys: &&Keys| keys.clips.iter().any(|clip| clip.rate != 0.0);
        let clips = keys.iter().flat_map(|keys| &keys.clips).map(|clip| ClipRow {
            animation: clip.animation.to_string(),
            low: clip.low,
            high: clip.high,
            rate: clip.rate,
        });
        let hooks = keys.iter().flat_map(|keys| &keys.hooks);
        let hooks = hooks.map(|&(at, hook)| HookRow {
            seconds: rounded(at),
            name: hook.name(),
            fields: hook.kind,
        });
        Self {
            name: track.name().into(),
            stance: track.stance().to_string(),
            kind: match track.loops() {
                true => "cycle",
                false if track.motion().is_action() => "action",
                false => "link",
            },
            from: Some(track.start().to_string()),
            motion: track.motion().to_string(),
            seconds: keys.as_ref().filter(is_timed).map(|keys| rounded(keys.seconds())),
            velocity: <[f32; 3]>::from(keys.as_ref().map_or(Vec3::ZERO, Keys::velocity))
                .map(rounded),
            turn: rounded(keys.as_ref().map_or(0.0, turn)),
            clips: clips.collect(),
            hooks: hooks.collect(),
        }
    }
}

/// Each with its stance, unless it is for any.
fn modifiers(table: &MotionTable) -> impl Iterator<Item = (Option<Motion>, Row)> {
    table.modifiers.iter().map(|(key, data)| {
        let named = |index: u32| Motion::from_index(index as u16).unwrap_or(Motion(index));
        let (stance, motion) = ((key >> 16 != 0).then(|| named(key >> 16)), named(key & 0xFFFF));
        let stance_name = stance.map_or("any".into(), |stance| stance.to_string());
        let row = Row {
            name: format!("{stance_name}_{motion}"),
            stance: stance_name,
            kind: "modifier",
            from: None,
            motion: motion.to_string(),
            seconds: None,
            velocity: data.velocity.unwrap_or_default().map(rounded),
            turn: rounded(-data.omega.unwrap_or_default()[2].to_degrees()),
            clips: Vec::new(),
            hooks: Vec::new(),
        };
        (stance, row)
    })
}

/// Summed key by key, since a lap may turn by more than a circle.
fn turn(keys: &Keys) -> f32 {
    let steps = keys
        .keys
        .windows(2)
        .map(|it| (it[0].root.rotation.inverse() * it[1].root.rotation).heading());
    steps.map(|degrees| (degrees + 180.0) % 360.0 - 180.0).sum::<f32>() / keys.seconds()
}

/// To three decimals, which hides how far a key is past its frame.
fn rounded(number: f32) -> f32 {
    (number * 1000.0).round() / 1000.0 + 0.0
}

fn print_table(out: &mut dyn Write, rows: &[Row]) -> io::Result<()> {
    let width = rows.iter().map(|row| row.name.len()).max().unwrap_or(0);
    let sections = rows.chunk_by(|a, b| a.section() == b.section());
    for (index, rows) in sections.enumerate() {
        let gap = if index == 0 { "" } else { "\n" };
        let title = rows[0].section();
        writeln!(out, "{gap}{title:width$}    kind      seconds     m/s     °/s  clips; hooks")?;
        for Row { name, kind, seconds, velocity, turn, clips, hooks, .. } in rows {
            let clips = clips
                .iter()
                .map(|it| format!("{} {}-{} at {}", it.animation, it.low, it.high, it.rate));
            let hooks = hooks.iter().map(|hook| format!("{} at {:.3}", hook.name, hook.seconds));
            let mut notes =
                [clips.collect::<Vec<_>>(), hooks.collect()].map(|list| list.join(", ")).to_vec();
            if seconds.is_none() && *kind != "modifier" {
                let is_held = !notes[0].is_empty();
                notes.push(if is_held { "holds one pose" } else { "plays no clip" }.into());
            }
            notes.retain(|note| !note.is_empty());
            let seconds = seconds.map(|seconds| format!("{seconds:.3}")).unwrap_or_default();
            let (speed, notes) = (Vec3::from(*velocity).length(), notes.join("; "));
            let line =
                format!("  {name:width$}  {kind:8} {seconds:>8} {speed:>7.2} {turn:>7.1}  {notes}");
            writeln!(out, "{}", line.trim_end())?;
        }
    }
    Ok(())
}
