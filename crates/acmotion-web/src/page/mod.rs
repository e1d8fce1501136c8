//! The engine as page/worker.js calls it. Structures cross as JSON, and a refusal is a string.

mod files;
mod host;
mod input;
mod sessions;

use std::collections::BTreeMap;
use std::time::Duration;

use acmotion::{Position, Skills};
use acmotion_net::Ground;
use acmotion_view::{Embedded, Options, Overlay, Session};
use serde::Serialize;
use serde_json::json;
use wasm_bindgen::prelude::*;
use web_time::Instant;

use self::files::Picked;
use self::host::Browser;
use self::input::Input;
use crate::jobs::{Job, Jobs, Place, Report, Show, Step};

/// A job works for this long before the picture has its turn.
const SLICE: Duration = Duration::from_millis(40);

type Result<T = ()> = std::result::Result<T, String>;

fn words(error: impl std::fmt::Display) -> String {
    format!("{error:#}")
}

/// One worker's world, picture, job and reports.
#[wasm_bindgen]
#[derive(Default)]
pub struct Page {
    /// `None` until a world is opened.
    jobs: Option<Jobs>,
    viewer: Embedded,
    showing: Showing,
    /// The report that the viewer shows.
    shown: Option<u32>,
    job: Option<Job>,
    reports: BTreeMap<u32, Report>,
    last_report: u32,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
enum Showing {
    #[default]
    Nothing,
    Walk,
    /// Live play, among a report's spawns and routes.
    Findings,
    Recording,
    /// A capture on level ground, whose places are not the open world's.
    StandIns,
}

#[wasm_bindgen]
impl Page {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        std::panic::set_hook(Box::new(|panic| host::panicked(&panic.to_string())));
        Self::default()
    }

    pub fn attach(&mut self, canvas: web_sys::OffscreenCanvas) -> Result {
        self.viewer.attach(canvas).map_err(words)
    }

    pub fn draw(&mut self, width: f32, height: f32, scale: f32) -> Result {
        let output = self.viewer.draw([width, height], scale).map_err(words)?;
        for command in output.iter().flat_map(|output| &output.commands) {
            if let egui::OutputCommand::CopyText(text) = command {
                host::copy(text);
            }
        }
        Ok(())
    }

    pub fn input(&mut self, input: &str) -> Result {
        serde_json::from_str(input).map(|it: Input| it.apply(&mut self.viewer)).map_err(words)
    }

    pub fn status(&self) -> String {
        let names = Overlay::NAMES.iter().filter(|(_, it)| self.viewer.overlays().contains(it));
        json!({
            "showing": self.showing,
            "tick": self.viewer.tick(),
            "place": self.here().map(|place| format!("{place:.3}")),
            "overlays": names.map(|(name, _)| name).collect::<Vec<_>>(),
        })
        .to_string()
    }

    /// With no files, opens the demo world. If the files are refused, the world before stays open.
    #[wasm_bindgen(js_name = openWorld)]
    pub fn open_world(&mut self, files: &str) -> Result {
        let files: Vec<Picked> = serde_json::from_str(files).map_err(words)?;
        self.jobs = Some(match files.is_empty() {
            true => Jobs::demo(),
            false => Jobs::game(files::open_game(files).map_err(words)?),
        });
        self.viewer.clear();
        self.reports.clear();
        (self.job, self.shown, self.showing) = (None, None, Showing::Nothing);
        Ok(())
    }

    /// Starts live play. `overlays` are names with commas between, of which unknown ones are ignored.
    pub fn walk(&mut self, place: &str, overlays: &str) -> Result {
        let session = sessions::walk(self.jobs()?, place).map_err(words)?;
        let named = Overlay::NAMES.iter().filter(|(it, _)| overlays.split(',').any(|on| on == *it));
        self.show(session, Vec::new(), named.map(|&(_, overlay)| overlay).collect())?;
        (self.shown, self.showing) = (None, Showing::Walk);
        Ok(())
    }

    pub fn verify(&mut self) -> Result {
        self.job = Some(self.jobs()?.verify());
        Ok(())
    }

    pub fn check(&mut self, files: &str) -> Result {
        let files: Vec<Picked> = serde_json::from_str(files).map_err(words)?;
        self.job = Some(self.jobs()?.open(files.into_iter().map(Into::into).collect()));
        Ok(())
    }

    #[wasm_bindgen(js_name = setSkills)]
    pub fn set_skills(&mut self, run: u32, jump: u32) {
        self.jobs.iter_mut().for_each(|jobs| jobs.skills = Skills::new(run, jump));
    }

    #[wasm_bindgen(js_name = findRoute)]
    pub fn find_route(&mut self, from: &str, to: &str, jumps: bool) -> Result {
        self.job = Some(self.jobs()?.find_route(from, to, jumps));
        Ok(())
    }

    #[wasm_bindgen(js_name = exportGltf)]
    pub fn export_gltf(&mut self, what: &str, collision: bool) -> Result {
        self.job = Some(self.jobs()?.export(what, collision));
        Ok(())
    }

    /// Works on the job for a slice of time. Gives its progress, or its reports with their ids.
    pub fn step(&mut self) -> Result<String> {
        let (job, started) = (self.job.as_mut().ok_or("no job is running")?, Instant::now());
        let reports = loop {
            match job.step() {
                Step::Done(reports) => break reports,
                Step::Working(it) if it.is_new || started.elapsed() > SLICE => {
                    return Ok(json!({ "progress": it }).to_string());
                }
                Step::Working(_) => {}
            }
        };
        let numbered: Vec<(u32, Report)> = (self.last_report + 1..).zip(reports).collect();
        let answer = json!({ "reports": numbered }).to_string();
        (self.job, self.last_report) = (None, self.last_report + numbered.len() as u32);
        self.reports.extend(numbered);
        Ok(answer)
    }

    pub fn cancel(&mut self) {
        self.job = None;
    }

    pub fn forget(&mut self, report: u32) {
        self.reports.remove(&report);
    }

    /// Has the viewer show what a report is about. False if the report has nothing to show.
    #[wasm_bindgen(js_name = showReport)]
    pub fn show_report(&mut self, id: u32) -> Result<bool> {
        let Some(show) = &self.report(id)?.show else { return Ok(false) };
        let showing = match show {
            _ if self.shown == Some(id) => return Ok(true),
            Show::Live { .. } => Showing::Findings,
            Show::Capture(_, Ground::Level) => Showing::StandIns,
            Show::Capture(..) | Show::Scenario(_) => Showing::Recording,
        };
        let (session, routes) = sessions::of(self.jobs()?, show, self.here()).map_err(words)?;
        self.show(session, routes, self.viewer.overlays().to_vec())?;
        (self.shown, self.showing) = (Some(id), showing);
        Ok(true)
    }

    #[wasm_bindgen(js_name = goTo)]
    pub fn go_to(&mut self, report: u32, row: usize) -> Result {
        let place = self.report(report)?.rows.get(row).and_then(|row| row.place.clone());
        if !self.show_report(report)? && !matches!(self.showing, Showing::Walk | Showing::Findings)
        {
            let here = Show::Live { spawns: Vec::new(), routes: Vec::new(), start: None };
            let (session, _) = sessions::of(self.jobs()?, &here, self.here()).map_err(words)?;
            self.show(session, Vec::new(), self.viewer.overlays().to_vec())?;
            (self.shown, self.showing) = (None, Showing::Walk);
        }
        match place.ok_or("the row has no place")? {
            Place::Near(target) => self.viewer.go_near(target),
            Place::Moment { tick, body } => self.viewer.go_to_moment(tick, body),
        }
        Ok(())
    }

    pub fn download(&self, report: u32, index: usize) -> Result {
        let download = self.report(report)?.downloads.get(index).ok_or("there is no such file")?;
        host::download(&download.name, &download.bytes);
        Ok(())
    }
}

impl Page {
    fn jobs(&self) -> Result<&Jobs> {
        Ok(self.jobs.as_ref().ok_or("no world is open")?)
    }

    fn report(&self, id: u32) -> Result<&Report> {
        Ok(self.reports.get(&id).ok_or("the report has been closed")?)
    }

    /// Where the body in view is in the open world.
    fn here(&self) -> Option<Position> {
        self.viewer.place().filter(|_| self.showing != Showing::StandIns)
    }

    fn show(
        &mut self,
        session: Session,
        routes: Vec<Vec<Position>>,
        overlays: Vec<Overlay>,
    ) -> Result {
        let options = Options { overlays, ..Options::default() };
        self.viewer.show(session, routes, &options, Browser::leak()).map_err(words)
    }
}
