//! `acmotion verify`: reads every record, and reports in a form fit for a bug report.

use std::process::ExitCode;

use acmotion_text::printable;
use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};

use crate::dat_arg::DatArg;
use crate::output;

/// Check every record of the game's files, and print a report to paste into a bug report
///
/// Records that movement and drawing need are decoded to their last byte; of the others, the chains
/// of blocks are followed. A difference from the retail files of the same era is only a remark. The
/// exit status is 1 if anything is damaged.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  acmotion verify --dat \"C:/Turbine/Asheron's Call\"
  acmotion verify --dat demo --json")]
pub struct Args {
    #[command(flatten)]
    dat: DatArg,
    /// Print the report as one line of JSON
    #[arg(long)]
    json: bool,
    /// Read on this many threads [default: every core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let dats = args.dat.open()?;
    // The bar is drawn on standard error, and only if that is a terminal.
    let bar = ProgressBar::no_length()
        .with_style(ProgressStyle::with_template("{msg} {wide_bar} {human_pos}/{human_len}")?);
    let found = dats.verify(args.threads.map_or(0, usize::from), |file, done, total| {
        bar.set_message(printable(file).to_string());
        bar.set_length(total);
        bar.set_position(done);
    });
    bar.finish_and_clear();
    output::print(|out| match args.json {
        true => output::json_line(out, &found),
        false => write!(out, "{found}"),
    })?;
    Ok(output::status(found.fault_count() == 0))
}
