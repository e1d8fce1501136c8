//! The `--dat` argument, which says where the game's files are.

use std::path::{Path, PathBuf};

use acmotion_dat::{Dats, FileKind};
use acmotion_report::Places;
use anyhow::{Context, Result};

pub fn places(is_demo: bool) -> Places {
    if is_demo { acmotion_build::demo::PLACES } else { &[] }
}

/// For a command that cannot work without game files.
#[derive(clap::Args, Clone, Debug)]
pub struct DatArg {
    /// The folder of the game's DAT files, of any era, or `demo` for the built-in world
    /// [default: ACMOTION_DAT, then the usual install folders]
    #[arg(long, value_name = "DIR")]
    dat: Option<PathBuf>,
}

impl DatArg {
    /// Whether the built-in world is asked for by name, here or in `ACMOTION_DAT`.
    pub fn is_demo(&self) -> bool {
        names_demo(self.dat.as_deref())
    }

    /// The names that stand for locations in this world, for `Location::parse_with`.
    pub fn places(&self) -> Places {
        places(self.is_demo())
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
    /// The folder of the game's DAT files, of any era, or `demo` for the built-in world
    /// [default: ACMOTION_DAT, then the usual install folders, then none]
    #[arg(long, value_name = "DIR")]
    dat: Option<PathBuf>,
}

impl OptionalDatArg {
    /// `None` if no folder is named or found. One that cannot be read is an error.
    pub fn open(&self) -> Result<Option<Dats>> {
        find(self.dat.as_deref())
    }

    /// Whether the built-in world is asked for by name, here or in `ACMOTION_DAT`.
    pub fn is_demo(&self) -> bool {
        names_demo(self.dat.as_deref())
    }

    /// The names that stand for locations in this world, for `Location::parse_with`.
    pub fn places(&self) -> Places {
        places(self.is_demo())
    }
}

fn find(named: Option<&Path>) -> Result<Option<Dats>> {
    if let Some(folder) = named {
        return open(folder).map(Some);
    }
    let origin = "without --dat, game files come from ACMOTION_DAT or an install folder";
    Dats::find_folder().map(|folder| open(&folder).context(origin)).transpose()
}

fn names_demo(named: Option<&Path>) -> bool {
    named.map(Path::to_owned).or_else(Dats::find_folder).is_some_and(|folder| is_demo(&folder))
}

/// A folder called `demo` is still reached as `./demo`.
fn is_demo(folder: &Path) -> bool {
    folder.as_os_str() == "demo"
}

fn open(folder: &Path) -> Result<Dats> {
    if is_demo(folder) { demo() } else { Ok(Dats::open(folder)?) }
}

fn demo() -> Result<Dats> {
    let world = acmotion_build::demo::world();
    Ok(Dats::from_bytes(world.to_dat(FileKind::Portal)?, world.to_dat(FileKind::Cell)?)?)
}
