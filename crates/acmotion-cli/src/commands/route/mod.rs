//! `acmotion route`

mod check;
mod convert;
mod find;
mod jump;
mod outputs;
mod save;
mod setting;
mod show;
mod sources;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use acmotion::Skills;
use acmotion_text::printable;
use anyhow::Result;

use crate::output;

/// Show, check, find and convert a bot's routes, and aim its jumps
///
/// It reads VTank's .nav and .met files and metaf's .af files. The exit status is 0 if all is well,
/// 1 if a leg sticks, there is no way or the map has a damaged record, and 2 if the input cannot be read.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  acmotion route show hunt.nav
  acmotion route check hunt.nav --dat GAME --plot hunt.png
  acmotion route convert hunt.nav hunt.af
  acmotion route find start cellar --dat demo --out cellar.nav
  acmotion route jump start \"0xA9B40023 [106 66 50]\" --dat demo")]
pub struct Args {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    common: Common,
}

#[derive(clap::Subcommand)]
enum Command {
    Show(show::Args),
    Check(check::Args),
    Find(find::Args),
    Jump(jump::Args),
    Convert(convert::Args),
}

#[derive(clap::Args)]
#[command(next_help_heading = "Options of every route command")]
struct Common {
    /// The run skill, with buffs
    #[arg(long, global = true, value_name = "N", default_value_t = 100)]
    run_skill: u32,
    /// The jump skill, with buffs
    #[arg(long, global = true, value_name = "N", default_value_t = 100)]
    jump_skill: u32,
    /// The load as a share of capacity: 1.5 or 150%. Above 1 it slows, and from 2 it forbids a jump
    #[arg(long, global = true, value_name = "SHARE", default_value = "0", value_parser = burden)]
    burden: f32,
    /// Draw the map, with the route and its faults
    #[arg(long, global = true, value_name = "FILE.png")]
    plot: Option<PathBuf>,
    /// Print one JSON object a line
    #[arg(long, global = true)]
    json: bool,
}

pub fn run(Args { command, common }: Args) -> Result<ExitCode> {
    let is_well = match command {
        Command::Show(args) => show::run(&args, &common),
        Command::Check(args) => check::run(&args, &common),
        Command::Find(args) => find::run(&args, &common),
        Command::Jump(args) => jump::run(&args, &common),
        Command::Convert(args) => convert::run(&args, &common),
    };
    is_well.map(output::status)
}

impl Common {
    fn skills(&self) -> Skills {
        Skills::new(self.run_skill, self.jump_skill).with_burden(self.burden)
    }
}

/// The game shows burden as a percentage, so a bare 85 is a slip and not 85 times the capacity.
fn burden(text: &str) -> Result<f32, &'static str> {
    let share = match text.trim().strip_suffix('%') {
        Some(percent) => percent.trim().parse().map(|percent: f32| percent / 100.0),
        None => text.trim().parse(),
    };
    let share = share.ok().filter(|share| (0.0..=5.0).contains(share));
    share.ok_or("give a share from 0 to 5, such as 1.5, or a percentage, such as 150%")
}

/// A plot's title.
fn title(path: &Path) -> String {
    shown(path.file_name().map_or(path, Path::new))
}

fn shown(path: &Path) -> String {
    printable(path.display()).to_string()
}
