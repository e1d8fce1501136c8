//! One module for each subcommand.

mod audit;
mod completions;
mod decode;
mod demo;
mod export;
mod inspect;
mod locate;
mod map;
mod motions;
#[cfg(feature = "window")]
mod play;
mod referee;
mod replay;
mod route;
mod sim;
mod verify;

use std::process::ExitCode;

use anyhow::Result;

/// Ties each subcommand to its module, which has `Args`, whose doc comment is the help, and `run`.
/// The modules are declared above because rustfmt does not find those that a macro declares.
macro_rules! commands {
    ($($(#[$only:meta])* $variant:ident => $module:ident,)*) => {
        #[derive(clap::Subcommand)]
        pub enum Command {
            $($(#[$only])* $variant($module::Args),)*
        }

        impl Command {
            pub fn run(self) -> Result<ExitCode> {
                match self {
                    $($(#[$only])* Self::$variant(args) => $module::run(args),)*
                }
            }
        }
    };
}

commands! {
    // Moving bodies
    Demo => demo,
    Sim => sim,

    // Game files
    Verify => verify,
    Inspect => inspect,
    Motions => motions,
    Export => export,

    // Captures
    Decode => decode,
    Replay => replay,
    Referee => referee,

    // Content
    Where => locate,
    Audit => audit,
    Map => map,

    // Routes
    Route => route,

    // The window
    #[cfg(feature = "window")]
    Play => play,

    Completions => completions,
}
