//! The files that `--out` and `--plot` write.

use std::path::Path;

use acmotion::World;
use acmotion_nav::{Format, Route};
use acmotion_plot::Plot;
use anyhow::{Result, ensure};

use super::shown;
use crate::output;

/// Where the answer goes, checked before the work begins.
pub struct Outputs<'a> {
    route: Option<(&'a Path, Format)>,
    plot: Option<&'a Path>,
}

impl<'a> Outputs<'a> {
    pub fn new(route: Option<&'a Path>, plot: Option<&'a Path>, inputs: &[&Path]) -> Result<Self> {
        for path in route.into_iter().chain(plot) {
            let real = path.canonicalize().ok();
            let is_input = real.is_some() && inputs.iter().any(|it| it.canonicalize().ok() == real);
            ensure!(!is_input, "{} is an input, and will not be overwritten", shown(path));
        }
        if let Some(path) = plot {
            output::check_target("--plot", path, &["png"])?;
        }
        if let Some(path) = route {
            output::check_target("--out", path, &["nav", "af"])?;
        }
        Ok(Self { route: route.zip(route.and_then(Format::of)), plot })
    }

    /// Without a route, any earlier file stays as it is.
    pub fn save(&self, route: Option<Route>) -> Result<()> {
        match (self.route, route) {
            (Some((path, format)), Some(route)) => {
                output::write_file(path, format.write(&[route])?.as_bytes())?
            }
            (Some((path, _)), None) => {
                output::note(format_args!("note: there is no route to save as {}", shown(path)))
            }
            (None, _) => {}
        }
        Ok(())
    }

    pub fn draw(&self, world: Option<&World>, plot: impl FnOnce() -> Result<Plot>) -> Result<()> {
        self.plot.map_or(Ok(()), |path| output::write_file(path, &plot()?.png(world)?))
    }
}
