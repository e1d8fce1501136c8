//! All that the window does, with no window: it takes time and actions, and gives frames.

use std::collections::BTreeSet;
use std::sync::Arc;

use acmotion::{MotionTableId, SetupId};
use acmotion_scenario::{Runner, Scenario};

use crate::camera::{Camera, Orbit};
use crate::controls::{Action, Binding, binding};
use crate::gpu::{Gpu, Interface, Renderer};
use crate::layout::Layout;
use crate::overlay::Overlay;
use crate::panel::{Panel, Picker};
use crate::playback::{FASTEST, Playback, SLOWEST};
use crate::preview::Preview;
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
    /// The tick to start at, or the key frame of `motion`.
    pub tick: Option<u32>,
    /// A motion of the body in view, to start in the preview of.
    pub motion: Option<String>,
}

impl Default for Options {
    fn default() -> Self {
        let (overlays, orbit, tick, motion) = Default::default();
        Self { size: [1280, 720], overlays, orbit, panel: true, tick, motion }
    }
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
    /// While there is one, the run waits.
    pub preview: Option<Preview>,
    pub scene: Scene,
    pub panel: Panel,
    pub egui: egui::Context,
    /// The warnings about the files that have been given.
    warned: BTreeSet<String>,
    host: &'a mut dyn Host,
}

impl<'a> Viewer<'a> {
    pub fn new(session: Session, options: &Options, host: &'a mut dyn Host) -> crate::Result<Self> {
        let mut playback = Playback::new(session);
        let tick = options.tick.filter(|_| options.motion.is_none()).unwrap_or(0);
        playback.seek(tick);
        playback.pursue(None)?;
        // Live play has nothing recorded to seek in, and a capture may start with nobody in it.
        while (playback.session.tick() < tick || playback.session.subject().is_none())
            && playback.tick()?
        {}
        if playback.session.subject().is_none() {
            return Err(crate::Error::run(
                "there is no body to show: these game files may lack the capture's places or figures",
            ));
        }
        playback.freeze()?;
        let mut camera = Camera::default();
        camera.orbit = options.orbit;
        let scene = Scene::new(&playback, camera, options.overlays.clone());
        let egui = new_egui();
        let (panel, warned) = (Panel::new(options.panel), BTreeSet::new());
        let mut viewer = Self { playback, preview: None, scene, panel, egui, warned, host };
        if let Some(name) = &options.motion {
            viewer.start_in_motion(name, options.tick)?;
        }
        Ok(viewer)
    }

    fn start_in_motion(&mut self, name: &str, frame: Option<u32>) -> crate::Result<()> {
        let missing = || crate::Error::run(format!("there is no motion {name}"));
        self.preview_subject();
        let preview = self.preview.as_mut().ok_or_else(missing)?;
        preview
            .choose(preview.tracks.iter().position(|it| it.answers_to(name)).ok_or_else(missing)?);
        let (Some(frame), (_, last)) = (frame, preview.frame()) else { return Ok(()) };
        if frame as usize > last {
            return Err(crate::Error::run(format!(
                "{name} has no frame {frame}: its last is {last}"
            )));
        }
        preview.step(frame as i32);
        Ok(())
    }

    pub fn renderer(
        &mut self,
        gpu: &Arc<Gpu>,
        format: wgpu::TextureFormat,
        samples: u32,
    ) -> Renderer {
        // A context hands its fonts over only once, so a new renderer needs a new one.
        self.egui = new_egui();
        self.scene.streamer.upload_to(gpu);
        Renderer::new(gpu.clone(), format, samples, &self.scene.grounds)
    }

    pub fn advance(&mut self, seconds: f64) {
        if let Some(preview) = &mut self.preview {
            self.playback.controls.drop_taps();
            return preview.advance(seconds);
        }
        let (host, mut news) = (&mut *self.host, Vec::new());
        let advanced = self.playback.advance(seconds, |session| {
            report_tick(host, session);
            if let (Run::Scenario(runner), true) = (session.run(), session.is_live()) {
                news.extend(crate::going::news(runner));
            }
        });
        news.into_iter().for_each(|line| self.say(line));
        if let Err(error) = advanced {
            self.warn(format!("the run ends here: {error}"));
        }
    }

    /// Builds a frame from what has been loaded so far, for a screen of this size in points.
    pub fn compose(&mut self, seconds: f32, screen: [f32; 2]) {
        let layout = Layout::new(screen.into(), self.panel.is_open);
        self.scene.compose(&self.playback, self.preview.as_ref(), seconds, layout);
        let mut warnings = self.scene.streamer.take_warnings();
        warnings.extend(self.preview.iter_mut().flat_map(Preview::take_warnings));
        warnings.extend(self.playback.session.run().warnings().into_iter().map(String::from));
        warnings.retain(|warning| self.warned.insert(warning.clone()));
        warnings.into_iter().for_each(|warning| self.warn(warning));
    }

    /// Builds a frame with nothing missing, however long that takes.
    pub fn compose_whole(&mut self, seconds: f32, screen: [f32; 2]) {
        self.compose(seconds, screen);
        while self.scene.streamer.settle() {
            self.compose(0.0, screen);
        }
    }

    /// Lays the panel out, and does what was asked for in it.
    pub fn interface(&mut self, input: egui::RawInput) -> (Interface, egui::PlatformOutput) {
        let mut actions = Vec::new();
        let output = self.egui.clone().run_ui(input, |ui| {
            let Self { playback, preview, scene, .. } = self;
            self.panel.show(ui, playback, preview.as_mut(), scene, &mut actions);
        });
        actions.into_iter().for_each(|action| self.act(action));
        let interface = Interface {
            shapes: self.egui.tessellate(output.shapes, output.pixels_per_point),
            textures: output.textures_delta,
            pixels_per_point: output.pixels_per_point,
        };
        (interface, output.platform_output)
    }

    /// Whether keys are for a field of the panel, which has the cursor or will in the next frame.
    pub fn is_typing(&self) -> bool {
        self.egui.text_edit_focused() || self.panel.awaits_cursor()
    }

    /// Takes a key that has gone down, or that `repeats` because it is held.
    pub fn key_down(&mut self, key: egui::Key, repeats: bool) {
        match binding(key) {
            Some(Binding::Hold(control)) if !repeats => self.playback.controls.press(key, control),
            Some(Binding::Once(action)) if !repeats || action.repeats() => self.act(action),
            _ => {}
        }
    }

    pub fn act(&mut self, action: Action) {
        match (&mut self.preview, action) {
            (Some(preview), Action::Pause) => preview.paused = !preview.paused,
            (Some(preview), Action::Step(frames)) => preview.step(frames),
            (Some(preview), Action::Rewind) => preview.seek(preview.seconds() - 1.0),
            (Some(preview), Action::Restart) => preview.seek(0.0),
            (Some(preview), Action::NextBody) => preview.choose(preview.chosen() + 1),
            (Some(_), Action::ResetCamera) => self.scene.camera.orbit = Orbit::FRONT,
            (Some(_), Action::Preview) => {
                (self.preview, self.scene.camera.orbit) = (None, Orbit::default());
            }
            (Some(preview), Action::Speed(times)) => double(&mut preview.speed, times),
            (Some(_), Action::TypeLocation) => self.panel.ask_for_setup(),
            (Some(_), Action::RunSkill(_) | Action::NextParting | Action::AutoRun) => {}
            (Some(_), Action::Click(_) | Action::SetPack) => {}
            (Some(_), Action::PreviousFinding | Action::UseDoor) => {}
            _ => self.act_on_run(action),
        }
    }

    fn act_on_run(&mut self, action: Action) {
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
            Action::Speed(times) => double(&mut playback.speed, times),
            Action::RunSkill(more) => {
                if let Some(skill) = playback.run_skill() {
                    playback.set_run_skill(skill.saturating_add_signed(more));
                }
            }
            Action::TypeLocation if playback.session.is_live() => self.panel.ask_for_destination(),
            Action::TypeLocation => {}
            Action::GoTo => self.go_to(),
            Action::Click(point) => self.go_to_click(point.map(|it| f32::from(it) / 65_535.0)),
            Action::SetPack => self.set_pack(),
            Action::NextBody => playback.session.follow_next(),
            Action::NextParting if playback.session.is_live() => self.go_to_finding(true),
            Action::PreviousFinding => self.go_to_finding(false),
            Action::UseDoor => playback.session.spawns.use_door(),
            Action::NextParting => self.seek_next_parting(),
            Action::Preview => {
                self.preview_subject();
                (self.panel.is_open, self.scene.camera.orbit) = (true, Orbit::FRONT);
            }
            Action::PreviewTyped => self.preview_typed(),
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

    fn preview_subject(&mut self) {
        if let Some(body) = self.playback.session.subject() {
            self.start_preview(body.setup(), body.motion_table());
        }
    }

    /// A table that is left from the setup before counts only if the new one has no motions of its own.
    fn preview_typed(&mut self) {
        let Some((setup, table)) = self.panel.picker.ids() else { return };
        if self.preview.as_ref().is_some_and(|old| old.setup != setup && old.table == table) {
            self.start_preview(setup, None);
            if self.preview.as_ref().is_some_and(|new| !new.tracks.is_empty()) {
                return;
            }
        }
        self.start_preview(setup, table);
    }

    fn start_preview(&mut self, setup: SetupId, table: Option<MotionTableId>) {
        let preview = Preview::new(self.playback.session.world().assets(), setup, table);
        (self.panel.picker, self.preview) = (Picker::of(&preview), Some(preview));
    }

    /// Pauses at the next parting, with its object in view. The first follows the last.
    fn seek_next_parting(&mut self) {
        let (now, all) = (self.playback.cursor(), self.playback.session.partings());
        let Some(&parting) = all.iter().find(|it| it.tick > now).or(all.first()) else {
            return self.say("no missed report has been found".into());
        };
        self.go_to_moment(parting.tick, parting.object.to_string());
    }

    /// Pauses at `tick`, with the body of this name or object id in view.
    pub fn go_to_moment(&mut self, tick: u32, body: String) {
        self.playback.paused = true;
        self.playback.session.follow(body);
        self.playback.seek(tick);
        self.scene.camera.cut();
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

    pub fn play_one_tick(&mut self) {
        match self.playback.tick() {
            Ok(true) => report_tick(self.host, &self.playback.session),
            Ok(false) => {}
            Err(error) => self.warn(format!("the run ends here: {error}")),
        }
    }

    fn go_to(&mut self) {
        // Refused text goes too, or the next try would be typed on to it.
        let text = std::mem::take(&mut self.panel.destination);
        let command = self.playback.session.teleport(&text);
        let quoted = |cause| format!("“{}”: {cause}", acmotion_text::printable(text.trim()));
        self.panel.refusal = command.as_ref().err().map(quoted);
        match command {
            Ok(command) => {
                self.playback.commands.push(command);
                self.play_one_tick();
                self.scene.camera.cut();
            }
            Err(cause) => self.host.say(&format!("cannot go there: {cause}")),
        }
    }

    fn save(&mut self) {
        let Some(scenario) = self.playback.session.recorded() else {
            return self.say("only live play is saved; this run is in a file already".into());
        };
        if !self.playback.session.spawns.is_empty() {
            self.warn(
                "a scenario has none of the content's spawns, so it may play differently".into(),
            );
        }
        let session = &self.playback.session;
        let hash = match session.tick() == scenario.ticks && session.spawns.is_empty() {
            true => format!("; the hash at its end is {:016x}", session.world().hash()),
            false => String::new(),
        };
        match self.host.save(&scenario) {
            Ok(name) => self.say(format!("saved {} ticks as {name}{hash}", scenario.ticks)),
            Err(cause) => self.warn(cause),
        }
    }
}

fn new_egui() -> egui::Context {
    let egui = egui::Context::default();
    egui.set_theme(egui::Theme::Dark);
    egui
}

fn double(speed: &mut f64, times: i8) {
    *speed = (*speed * 2_f64.powi(times.into())).clamp(SLOWEST, FASTEST);
}

fn report_tick(host: &mut dyn Host, session: &Session) {
    if let Run::Scenario(runner) = session.run() {
        host.ticked(runner);
    }
}
