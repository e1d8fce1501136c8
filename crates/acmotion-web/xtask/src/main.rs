//! `cargo page build` builds the web page into a folder, and `cargo page serve` serves that folder.

mod build;
mod serve;

use std::path::Path;

use anyhow::{Context, Result, bail};

const USAGE: &str = "usage: cargo page build [FOLDER]
       cargo page serve [FOLDER [PORT]]
FOLDER is target/page and PORT is 8000, unless given. Port 0 takes any that is free.";

fn main() -> Result<()> {
    let args: Vec<_> = std::env::args().skip(1).collect();
    let web = Path::new(env!("CARGO_MANIFEST_DIR")).parent().context("no crate")?;
    let root = web.ancestors().nth(2).context("no workspace")?;
    let folder = args.get(1).map_or(root.join("target/page"), Into::into);
    match (args.first().map(String::as_str), args.len()) {
        (Some("build"), ..=2) => build::run(root, &web.join("page"), &folder),
        (Some("serve"), ..=3) => {
            serve::run(&folder, args.get(2).map_or(Ok(8000), |port| port.parse()).context(USAGE)?)
        }
        _ => bail!(USAGE),
    }
}
