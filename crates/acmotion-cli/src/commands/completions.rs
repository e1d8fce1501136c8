//! `acmotion completions`

use std::io::Write;
use std::process::ExitCode;

use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;

use crate::output;

/// Print a script that makes the Tab key complete acmotion's commands and options
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  source <(acmotion completions bash)
  acmotion completions fish > ~/.config/fish/completions/acmotion.fish
  acmotion completions powershell | Out-String | Invoke-Expression")]
pub struct Args {
    /// The shell that the script is for
    #[arg(ignore_case = true)]
    shell: Shell,
}

pub fn run(args: Args) -> Result<ExitCode> {
    // The generator panics if a write fails, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut crate::Cli::command(), "acmotion", &mut script);
    let mut out = output::stdout();
    out.write_all(&script)?;
    out.flush()?;
    Ok(ExitCode::SUCCESS)
}
