//! One module for each subcommand.

use std::process::ExitCode;

use anyhow::Result;

/// Declares each subcommand once. Its module has `Args`, whose doc comment is the help, and `run`.
macro_rules! commands {
    ($($(#[$only:meta])* $variant:ident => $module:ident,)*) => {
        $($(#[$only])* mod $module;)*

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

    // Captures
    Decode => decode,
    Replay => replay,

    // Content
    Where => locate,
    Audit => audit,

    // Routes
    Route => route,

    // The window
    #[cfg(feature = "window")]
    Play => play,

    Completions => completions,
}
