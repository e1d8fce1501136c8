//! All that the window does, with no window: it takes time and actions, and gives frames.

use std::sync::Arc;

use acmotion_scenario::{Runner, Scenario};

use crate::camera::{Camera, Orbit};
use crate::controls::Action;
use crate::gpu::{Gpu, Interface, Renderer};
use crate::overlay::Overlay;
use crate::panel::Panel;
use crate::playback::Playback;
use crate::scene::Scene;
use crate::session::{Run, Session};

/// How a session is shown at first.
#[derive(Clone, Debug)]
pub struct Options {
    /// Width and height: in pixels for a picture, and in the desktop's units for the window.
    pub size: [u32; 2],
    /// The overlays that are on.
    pub overlays: Vec<Overlay>,
    /// Where the camera is.
    pub orbit: Orbit,
    /// Whether the panel and the timeline show.
    pub panel: bool,
    /// The tick to start at.
    pub tick: u32,
}

/// The program around the viewer, which owns the terminal and the files.
pub trait Host {
    /// Passes a line on to the user.
    fn say(&mut self, line: &str);

    /// Stores what was played, and gives the name that it has.
    fn save(&mut self, scenario: &Scenario) -> Result<String, String>;

    /// Called after each tick of live play or of a scenario, except on the way to another.
    fn ticked(&mut self, runner: &Runner);
}

pub struct Viewer<'a> {
    pub playback: Playback,
    pub scene: Scene,
    pub panel: Panel,
    pub egui: egui::Context,
    host: &'a mut dyn Host,
}

impl<'a> Viewer<'a> {
    pub fn new(session: Session, options: &Options, host: &'a mut dyn Host) -> crate::Result<Self> {
        let mut playback = Playback::new(session);
        playback.seek(options.tick);
        playback.pursue(None)?;
        // Live play has nothing recorded to seek in, and a capture may start with nobody in it.
        while (playback.session.tick() < options.tick || playback.session.subject().is_none())
            && playback.tick()?
        {}
        if playback.session.subject().is_none() {
            return Err(crate::Error::run(
                "there is no body to show: these game files may lack the capture's places or figures",
            ));
        }
        let mut camera = Camera::default();
        camera.orbit = options.orbit;
        let scene = Scene::new(&playback, camera, options.overlays.clone());
        let egui = egui::Context::default();
        egui.set_theme(egui::Theme::Dark);
        Ok(Self { playback, scene, panel: Panel::new(options.panel), egui, host })
    }

    pub fn renderer(&self, gpu: &Arc<Gpu>, format: wgpu::TextureFormat, samples: u32) -> Renderer {
        self.scene.streamer.upload_to(gpu);
        Renderer::new(gpu.clone(), format, samples, &self.scene.grounds)
    }

    pub fn advance(&mut self, seconds: f64) {
        let host = &mut *self.host;
        if let Err(error) = self.playback.advance(seconds, |session| report_tick(host, session)) {
            self.warn(format!("the run ends here: {error}"));
        }
    }

    /// Builds a frame from what has been loaded so far.
    pub fn compose(&mut self, seconds: f32, aspect: f32) {
        self.scene.compose(&self.playback, seconds, aspect);
        self.scene.streamer.take_warnings().into_iter().for_each(|warning| self.warn(warning));
    }

    /// Builds a frame with nothing missing, however long that takes.
    pub fn compose_whole(&mut self, seconds: f32, aspect: f32) {
        self.compose(seconds, aspect);
        while self.scene.streamer.settle() {
            self.compose(0.0, aspect);
        }
    }

    /// Lays the panel out, and does what was asked for in it.
    pub fn interface(&mut self, input: egui::RawInput) -> (Interface, egui::PlatformOutput) {
        let mut actions = Vec::new();
        let output = self.egui.run_ui(input, |ui| {
            self.panel.show(ui, &mut self.playback, &mut self.scene, &mut actions);
        });
        actions.into_iter().for_each(|action| self.act(action));
        let interface = Interface {
            shapes: self.egui.tessellate(output.shapes, output.pixels_per_point),
            textures: output.textures_delta,
            pixels_per_point: output.pixels_per_point,
        };
        (interface, output.platform_output)
    }

    pub fn act(&mut self, action: Action) {
        let (playback, overlays) = (&mut self.playback, &mut self.scene.overlays);
        let second = (1.0 / playback.session.run().dt()).round().max(1.0) as i32;
        match action {
            Action::AutoRun => playback.controls.toggle_auto_run(),
            Action::Pause => {
                if !playback.session.is_live() && playback.cursor() == playback.session.length() {
                    playback.seek(0);
                }
                playback.paused = !playback.paused;
            }
            Action::Step(ticks) => self.step(ticks),
            Action::Rewind => self.step(-second),
            Action::Restart => self.step(i32::MIN),
            Action::TypeLocation => self.panel.ask_for_destination(),
            Action::GoTo => self.go_to(),
            Action::NextBody => playback.session.follow_next(),
            Action::ResetCamera => self.scene.camera.orbit = Orbit::default(),
            Action::Save => self.save(),
            Action::Overlay(overlay) if overlays.contains(&overlay) => {
                overlays.retain(|&other| other != overlay);
            }
            Action::Overlay(overlay) => overlays.push(overlay),
            Action::Panel => self.panel.is_open = !self.panel.is_open,
            Action::Help => self.panel.shows_keys = !self.panel.shows_keys,
        }
    }

    pub fn say(&mut self, line: String) {
        self.host.say(&line);
        self.panel.post(line);
    }

    pub fn warn(&mut self, warning: String) {
        self.say(format!("warning: {warning}"));
    }

    fn step(&mut self, ticks: i32) {
        let playback = &mut self.playback;
        playback.paused = true;
        if ticks > 0 && playback.session.tick() == playback.session.length() {
            self.play_one_tick();
        } else {
            playback.seek(playback.cursor().saturating_add_signed(ticks));
        }
    }

    fn play_one_tick(&mut self) {
        match self.playback.tick() {
            Ok(true) => report_tick(self.host, &self.playback.session),
            Ok(false) => {}
            Err(error) => self.warn(format!("the run ends here: {error}")),
        }
    }

    fn go_to(&mut self) {
        let command = self.playback.session.teleport(&self.panel.destination);
        self.panel.refusal = command.as_ref().err().cloned();
        match command {
            Ok(command) => {
                self.playback.commands.push(command);
                self.play_one_tick();
                self.panel.destination.clear();
                self.scene.camera.cut();
            }
            Err(cause) => self.host.say(&format!("cannot go there: {cause}")),
        }
    }

    fn save(&mut self) {
        let Some(scenario) = self.playback.session.recorded() else {
            return self.say("only live play is saved; this run is in a file already".into());
        };
        match self.host.save(&scenario) {
            Ok(name) => self.say(format!("saved {} ticks as {name}", scenario.ticks)),
            Err(cause) => self.warn(cause),
        }
    }
}

fn report_tick(host: &mut dyn Host, session: &Session) {
    if let Run::Scenario(runner) = session.run() {
        host.ticked(runner);
    }
}
