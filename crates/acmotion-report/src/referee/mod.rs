//! The reported positions that honest play cannot give, in a file of reports or in a capture.

mod lines;
mod player;

use std::collections::HashMap;
use std::fmt;

use acmotion::{MoveCheck, Position, Skills, World};
use acmotion_net::{Captured, PlayerReport};
use acmotion_text::printable;
use anyhow::{Context, Result, ensure};
use serde_json::Value;

use self::player::{Player, Rules};
use crate::{counted, location};

/// After so many, lines that cannot be read are only counted.
const MOST_ERRORS_SHOWN: usize = 10;
/// A capture does not hold the jump skill. The best jump in the retail captures needs 511.
pub const CAPTURE_JUMP_SKILL: u32 = 800;
/// What to say if a [`Judge`] has met missing cells.
pub const MISSING_CELLS: &str = "some reports name cells that these game files lack";

/// One reported position, from either kind of input.
pub struct Report {
    /// In seconds.
    pub time: f64,
    /// A text or a number, as it was given.
    pub body: Value,
    /// Where the player claims to be.
    pub position: Position,
    /// Counted from 1.
    pub line: Option<usize>,
    /// `None` if one is out of range.
    skills: Option<Skills>,
    is_teleport: bool,
    on_ground: bool,
}

impl Report {
    /// The name of its body.
    pub fn player(&self) -> String {
        self.body.as_str().map_or_else(|| self.body.to_string(), str::to_owned)
    }
}

/// Reads a file of reports, whose skills are `usual` unless it gives them. `error` is told of the
/// first few lines that cannot be read, and then of their count.
pub fn read_lines(
    name: &str,
    bytes: Vec<u8>,
    usual: Skills,
    mut error: impl FnMut(String),
) -> Result<Vec<Report>> {
    let text = acmotion_text::decode(bytes)
        .with_context(|| format!("{name} is neither a capture nor lines of reports"))?
        .text;
    let (mut reports, mut errors) = (Vec::new(), 0);
    let lines = text.lines().flat_map(|line| line.split('\r'));
    for (number, line) in (1..).zip(lines).filter(|(_, line)| !line.trim().is_empty()) {
        match lines::read(line, usual) {
            Ok(report) => reports.push(Report { line: Some(number), ..report }),
            Err(cause) => {
                errors += 1;
                if errors <= MOST_ERRORS_SHOWN {
                    error(format!("{name}: line {number}: {cause}"));
                }
            }
        }
    }
    ensure!(
        !reports.is_empty(),
        "{name} has no reports: each is one JSON object on a line of its own"
    );
    if errors > 0 {
        error(format!("{name}: {} could not be read", counted(errors, "line")));
    }
    Ok(reports)
}

/// What the clients of a capture report.
pub struct CaptureReports {
    /// In the capture's order.
    pub reports: Vec<Report>,
    /// Whether the usual run skill stands in for a run rate that the server did not give.
    pub lacks_run_rates: bool,
}

impl CaptureReports {
    /// Each player has the `usual` skills, but for the run rate that the server gives.
    pub fn new(messages: Vec<Captured>, usual: Skills) -> Self {
        let found = PlayerReport::all_in(messages);
        let lacks_run_rates = found.iter().any(|it| it.run_rate.is_none());
        let report = |it: PlayerReport| Report {
            time: it.time,
            body: if it.player.0 == 0 { it.client.to_string() } else { it.player.to_string() }
                .into(),
            position: it.position,
            skills: Some(it.run_rate.map_or(usual, |rate| usual.with_run_rate(rate))),
            is_teleport: it.is_teleport,
            on_ground: it.on_ground,
            line: None,
        };
        Self { reports: found.into_iter().map(report).collect(), lacks_run_rates }
    }
}

/// A report that honest play cannot give. It prints as a line of `acmotion referee`.
#[derive(Clone, Copy)]
pub struct Refusal<'a> {
    /// The report.
    pub report: &'a Report,
    /// Why it is refused.
    pub verdict: MoveCheck,
    /// The player's last good place.
    pub back: Option<Position>,
}

impl fmt::Display for Refusal<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Report { time, position, line, .. } = self.report;
        line.map_or(Ok(()), |line| write!(f, "line {line}: "))?;
        write!(f, "{}", printable(self.report.player()))?;
        if self.verdict != MoveCheck::Absurd {
            write!(f, " at {time:.2} s, {}", location(position))?;
        }
        write!(f, ": {}", self.verdict)?;
        self.back.map_or(Ok(()), |back| write!(f, "; put back at {}", location(&back)))
    }
}

/// Referees every player of a record. It prints as its totals.
pub struct Judge<'a> {
    rules: Rules<'a>,
    players: HashMap<String, Player>,
    reports: usize,
    refused: usize,
    has_met_missing_cells: bool,
}

impl<'a> Judge<'a> {
    /// Without a world, it judges only speed and flight.
    pub fn new(world: Option<&'a World>, lateness: f32) -> Self {
        let (rules, players) = (Rules { world, lateness }, HashMap::new());
        Self { rules, players, reports: 0, refused: 0, has_met_missing_cells: false }
    }

    /// Judges the next report.
    pub fn judge<'r>(&mut self, report: &'r Report) -> Result<Option<Refusal<'r>>> {
        let player = self.players.entry(report.player()).or_default();
        let (verdict, back) = player.judge(report, &self.rules)?;
        let lacks_cell = |world: &World| !world.has_cell(report.position.cell).unwrap_or(true);
        self.has_met_missing_cells =
            self.has_met_missing_cells || self.rules.world.is_some_and(lacks_cell);
        self.reports += 1;
        self.refused += usize::from(!verdict.is_possible());
        Ok((!verdict.is_possible()).then_some(Refusal { report, verdict, back }))
    }

    /// Whether a report has named a cell that the world lacks.
    pub fn has_met_missing_cells(&self) -> bool {
        self.has_met_missing_cells
    }
}

impl fmt::Display for Judge<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (reports, players) =
            (counted(self.reports, "report"), counted(self.players.len(), "player"));
        write!(f, "refused {} of {reports} from {players}", self.refused)
    }
}
