//! Writes a world with the counts of the retail files: `cargo run --release --example census FOLDER`.

use std::process::ExitCode;

fn main() -> ExitCode {
    let Some(folder) = std::env::args_os().nth(1) else {
        eprintln!("usage: census FOLDER");
        return ExitCode::from(2);
    };
    match acmotion_build::census::write(folder) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::from(2)
        }
    }
}
