//! The `acmotion` command.

mod capture_arg;
mod commands;
mod dat_arg;
mod output;

use std::process::ExitCode;

use clap::Parser;

/// How things move in Asheron's Call.
#[derive(Parser)]
#[command(name = "acmotion", version)]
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
