//! The files that `--out` and `--plot` write.

use std::io::Write;
use std::path::Path;

use acmotion::World;
use acmotion_nav::{Format, Route};
use acmotion_plot::Plot;
use anyhow::{Context, Result, ensure};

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
            let is_png = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("png"));
            ensure!(is_png, "--plot needs a name that ends in .png, not {}", shown(path));
        }
        let route = route.map(|path| {
            Format::of(path).map(|format| (path, format)).with_context(|| {
                format!("--out needs a name that ends in .nav or .af, not {}", shown(path))
            })
        });
        Ok(Self { route: route.transpose()?, plot })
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

/// Prints a report. A reader who leaves early does not change the exit status.
pub fn print(report: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let mut out = output::stdout();
    match report(&mut out).and_then(|()| Ok(out.flush()?)) {
        Err(error) if output::is_closed_pipe(&error) => Ok(()),
        printed => printed,
    }
}

pub fn json_line(mut out: &mut dyn Write, line: &impl serde::Serialize) -> Result<()> {
    Ok(output::json_line(&mut out, line)?)
}
