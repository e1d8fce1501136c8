//! The `acmotion` command.

mod capture_arg;
mod capture_files;
mod commands;
mod dat_arg;
mod output;

use std::process::ExitCode;

use clap::Parser;

/// How things move in Asheron's Call.
#[derive(Parser)]
#[command(name = "acmotion", version)]
#[command(after_help = "\
The exit status is 0 if all is well, 1 if the command found a fault, and 2 if it could not do its work.

Examples:
  acmotion demo
  acmotion where 42.1N 33.6E --dat demo
  acmotion route --help")]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
}

fn main() -> ExitCode {
    match Cli::parse().command.run() {
        Ok(status) => status,
        Err(error) if output::is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            output::note(format_args!("error: {error:#}"));
            ExitCode::from(2)
        }
    }
}
