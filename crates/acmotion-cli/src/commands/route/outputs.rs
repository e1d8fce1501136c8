//! The files that `--out` and `--plot` write.

use std::path::{Path, PathBuf};

use acmotion::World;
use acmotion_nav::{Format, Route};
use acmotion_plot::Plot;
use anyhow::{Result, ensure};

use super::save::Target;
use super::shown;
use crate::output;

/// Where to save a route that a command makes.
#[derive(clap::Args)]
pub struct Out {
    /// Save the route as a .nav or an .af file. An .af meta keeps all else, and gains the route
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// The route's name in an .af file. It replaces a route of that name
    #[arg(long, requires = "out")]
    name: Option<String>,
}

/// Where the answer goes, checked before the work begins.
pub struct Outputs<'a> {
    route: Option<(&'a Path, Target<'a>)>,
    name: Option<&'a str>,
    plot: Option<&'a Path>,
}

impl<'a> Outputs<'a> {
    pub fn new(out: Option<&'a Out>, plot: Option<&'a Path>, inputs: &[&Path]) -> Result<Self> {
        let path = out.and_then(|it| it.out.as_deref());
        for path in path.into_iter().chain(plot) {
            let real = path.canonicalize().ok();
            let is_input = real.is_some() && inputs.iter().any(|it| it.canonicalize().ok() == real);
            ensure!(!is_input, "{} is an input, and will not be overwritten", shown(path));
        }
        if let Some(path) = plot {
            output::check_target("--plot", path, &["png"])?;
        }
        if let Some(path) = path {
            output::check_target("--out", path, &["nav", "af"])?;
        }
        let target =
            path.and_then(|path| Some(Target::new(path, Format::of(path)?))).transpose()?;
        Ok(Self { route: path.zip(target), name: out.and_then(|it| it.name.as_deref()), plot })
    }

    /// Without a route, any earlier file stays as it is.
    pub fn save(&self, route: Option<Route>) -> Result<()> {
        match (&self.route, route) {
            (Some((path, target)), Some(route)) => {
                target.save(&[route], self.name)?;
                output::note(format_args!("saved the route as {}", shown(path)));
            }
            (Some((path, _)), None) => {
                output::note(format_args!("note: there is no route to save as {}", shown(path)))
            }
            (None, _) => {}
        }
        Ok(())
    }

    pub fn draw(&self, world: Option<&World>, plot: impl FnOnce() -> Result<Plot>) -> Result<()> {
        self.plot.map_or(Ok(()), |path| output::write_picture(path, &plot()?.png(world)?))
    }
}
