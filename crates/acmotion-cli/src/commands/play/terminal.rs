//! What the window asks of the command: to print, and to save.

use std::io::Write;
use std::path::{Path, PathBuf};

use acmotion_scenario::{Runner, Scenario};
use acmotion_text::printable;
use acmotion_view::Host;

use crate::output;

pub struct Terminal<'a> {
    pub save: Option<&'a Path>,
    pub trace: bool,
}

impl Host for Terminal<'_> {
    fn say(&mut self, line: &str) {
        output::note(line);
    }

    fn save(&mut self, scenario: &Scenario) -> Result<String, String> {
        let mut numbered = (1..=u16::MAX).map(|n| PathBuf::from(format!("play-{n}.json")));
        let file = self.save.map(Path::to_owned).or_else(|| numbered.find(|file| !file.exists()));
        let file = file.ok_or("every play-N.json is taken")?;
        output::write_file(&file, scenario.to_json().as_bytes()).map_err(|it| format!("{it:#}"))?;
        Ok(printable(file.display()).to_string())
    }

    fn ticked(&mut self, runner: &Runner) {
        // Play goes on when nobody reads the trace any more.
        self.trace = self.trace && {
            let mut out = output::stdout();
            runner.write_trace(&mut out).and_then(|()| out.flush()).is_ok()
        };
    }
}
