//! The `--dat` argument, which says where the game's files are.

use std::path::{Path, PathBuf};

use acmotion_dat::{Dats, FileKind};
use anyhow::{Context, Result};

/// For a command that cannot work without game files.
#[derive(clap::Args, Clone, Debug)]
pub struct DatArg {
    /// The folder of client_portal.dat and client_cell_1.dat, or `demo` for the built-in world
    /// [default: ACMOTION_DAT, then the usual install folders]
    #[arg(long, value_name = "DIR")]
    dat: Option<PathBuf>,
}

impl DatArg {
    /// Whether the built-in world is asked for by name.
    pub fn is_demo(&self) -> bool {
        self.dat.as_ref().is_some_and(|folder| folder.as_os_str() == "demo")
    }

    pub fn open(&self) -> Result<Dats> {
        find(self.dat.as_deref())?.context(
            "no game files found: name their folder with --dat DIR or ACMOTION_DAT, \
             or try --dat demo, a world that needs none",
        )
    }
}

/// For a command that does more with game files, but works without.
#[derive(clap::Args, Clone, Debug)]
pub struct OptionalDatArg {
    /// The folder of client_portal.dat and client_cell_1.dat, or `demo` for the built-in world
    /// [default: ACMOTION_DAT, then the usual install folders, then none]
    #[arg(long, value_name = "DIR")]
    dat: Option<PathBuf>,
}

impl OptionalDatArg {
    /// `None` if no folder is named or found. One that cannot be read is an error.
    pub fn open(&self) -> Result<Option<Dats>> {
        find(self.dat.as_deref())
    }

    /// Whether the built-in world is asked for by name.
    #[cfg(feature = "window")]
    pub fn is_demo(&self) -> bool {
        self.dat.as_ref().is_some_and(|folder| folder.as_os_str() == "demo")
    }
}

fn find(named: Option<&Path>) -> Result<Option<Dats>> {
    if let Some(folder) = named {
        return open(folder).map(Some);
    }
    let origin = "without --dat, game files come from ACMOTION_DAT or an install folder";
    Dats::find_folder().map(|folder| open(&folder).context(origin)).transpose()
}

/// A folder called `demo` is still reached as `./demo`.
fn open(folder: &Path) -> Result<Dats> {
    if folder.as_os_str() == "demo" { demo() } else { Ok(Dats::open(folder)?) }
}

fn demo() -> Result<Dats> {
    let world = acmotion_build::demo::world();
    Ok(Dats::from_bytes(world.to_dat(FileKind::Portal)?, world.to_dat(FileKind::Cell)?)?)
}
