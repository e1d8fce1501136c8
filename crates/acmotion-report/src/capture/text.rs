//! The scores as a table for people.

use std::collections::BTreeSet;
use std::io::{self, Write};

use acmotion_net::{Comparison, Errors, ObjectId, ReplayOptions, Score};

/// What there is to say of a replay with no scores.
pub const NO_SCORES: &str = "Nothing to compare: no object in the world was reported twice.";

/// A row for each object.
pub fn write_scores(
    out: &mut dyn Write,
    scores: &[Score],
    players: &BTreeSet<ObjectId>,
    options: &ReplayOptions,
) -> io::Result<()> {
    if scores.is_empty() {
        return writeln!(out, "{NO_SCORES}");
    }
    let heads = format!("{:>7} {:>7} {:>7} {:>7}", "reports", "median", "95%", "worst");
    writeln!(out, "{:17}  {:>31}  {:>31}", "error in metres", "all reports", "while moving")?;
    writeln!(out, "{:17}  {heads}  {heads}  first over {} m", "object", options.tolerance)?;
    for score in scores {
        let role = if players.contains(&score.object) { "player" } else { "" };
        let (all, moving) = (columns(Some(score.all)), columns(score.moving));
        write!(out, "{} {role:6}  {all}  {moving}  ", score.object)?;
        writeln!(out, "{}", first_parting(score))?;
    }
    Ok(())
}

/// When an object's error was first over the tolerance, and why.
pub fn first_parting(score: &Score) -> String {
    match &score.parting {
        Some(it) => format!("{:.2} s, by {:.2} m: {:#}", it.time, it.error, it.reason()),
        None => "never".into(),
    }
}

/// Two lines for each of `worst`.
pub fn write_partings(
    out: &mut dyn Write,
    worst: &[Comparison],
    options: &ReplayOptions,
) -> io::Result<()> {
    if worst.is_empty() {
        return writeln!(out, "\nNo error is over {} m.", options.tolerance);
    }
    writeln!(out, "\n  error   seconds  object      reported at, and why")?;
    for parting @ Comparison { error, time, object, reported, .. } in worst {
        writeln!(out, "{error:7.2} {time:9.2}  {object}  {reported}")?;
        writeln!(out, "{:31}{:#}", "", parting.reason())?;
    }
    Ok(())
}

fn columns(errors: Option<Errors>) -> String {
    match errors {
        Some(Errors { reports, median, p95, worst, .. }) => {
            format!("{reports:7} {median:7.3} {p95:7.3} {worst:7.3}")
        }
        None => format!("{:7} {1:>7} {1:>7} {1:>7}", 0, "-"),
    }
}
