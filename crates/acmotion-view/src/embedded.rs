//! The viewer on a browser's canvas. The page around it passes the events on, and asks for each frame.

use acmotion::Position;
use egui::{Event, Key, PlatformOutput, RawInput};
use web_time::Instant;
use wgpu::web_sys::OffscreenCanvas;

use crate::screen::Screen;
use crate::viewer::Viewer;
use crate::{Host, Options, Overlay, Result, Session};

/// A viewer and the canvas that it is drawn on with WebGL2. Either may be missing, or be replaced.
#[derive(Default)]
pub struct Embedded {
    screen: Option<Screen>,
    viewer: Option<Viewer<'static>>,
    /// For the panel's next frame.
    events: Vec<Event>,
    first_frame: Option<Instant>,
}

impl Embedded {
    /// Draws on `canvas` from now on.
    pub fn attach(&mut self, canvas: OffscreenCanvas) -> Result<()> {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle());
        let target = move || wgpu::SurfaceTarget::OffscreenCanvas(canvas.clone());
        let screen = self.screen.insert(Screen::new(instance, target)?);
        self.viewer.iter_mut().for_each(|viewer| screen.show(viewer));
        Ok(())
    }

    /// Shows `session`, with `routes` drawn in it. If it cannot be shown, the one before it stays.
    pub fn show(
        &mut self,
        session: Session,
        routes: Vec<Vec<Position>>,
        options: &Options,
        host: &'static mut dyn Host,
    ) -> Result<()> {
        let viewer = self.viewer.insert(Viewer::new(session, options, host)?);
        viewer.scene.routes = routes;
        self.screen.iter_mut().for_each(|screen| screen.show(viewer));
        Ok(())
    }

    /// Lets go of the session.
    pub fn clear(&mut self) {
        self.viewer = None;
    }

    /// Draws a frame that is `points` wide and high, with `scale` pixels to a point.
    pub fn draw(&mut self, points: [f32; 2], scale: f32) -> Result<Option<PlatformOutput>> {
        let (Some(screen), Some(viewer)) = (&mut self.screen, &mut self.viewer) else {
            return Ok(None);
        };
        let longest = screen.longest_side();
        let scale = scale.min(longest as f32 / points[0].max(points[1]));
        let pixels = points.map(|side| (side * scale).round() as u32);
        // What is typed must wait for its field to get the cursor, which that does in this frame.
        let is_early = viewer.panel.awaits_cursor();
        let input = || {
            let mut input = RawInput {
                screen_rect: Some(egui::Rect::from_min_size(egui::Pos2::ZERO, points.into())),
                max_texture_side: Some(longest as usize),
                time: Some(
                    self.first_frame.get_or_insert_with(Instant::now).elapsed().as_secs_f64(),
                ),
                events: if is_early { Vec::new() } else { std::mem::take(&mut self.events) },
                ..Default::default()
            };
            input.viewports.entry(input.viewport_id).or_default().native_pixels_per_point =
                Some(scale);
            input
        };
        let drawn = screen.draw(viewer, pixels, scale, input)?;
        Ok(drawn.map(|(frame, output)| {
            screen.present(frame);
            output
        }))
    }

    /// Passes an event on to the panel.
    pub fn push(&mut self, event: Event) {
        if self.screen.is_some() && self.viewer.is_some() {
            self.events.push(event);
        }
    }

    /// Takes a key by its place on the keyboard. False if it is for the panel, where a text is typed.
    pub fn key_down(&mut self, key: Option<Key>, repeats: bool) -> bool {
        let Some(viewer) = self.viewer.as_mut().filter(|it| !it.is_typing()) else { return false };
        key.into_iter().for_each(|key| viewer.key_down(key, repeats));
        true
    }

    /// Lets a key go, or with `None` every key.
    pub fn key_up(&mut self, key: Option<Key>) {
        let Some(controls) = self.viewer.as_mut().map(|it| &mut it.playback.controls) else {
            return;
        };
        match key {
            Some(key) => controls.release(key),
            None => controls.release_all(),
        }
    }

    /// Takes the player of live play to where it can see `target`.
    pub fn go_near(&mut self, target: Position) {
        let Some(viewer) = &mut self.viewer else { return };
        viewer.preview = None;
        viewer.go_near(target);
    }

    /// Pauses a recorded run at `tick`, with the body of this name or object id in view.
    pub fn go_to_moment(&mut self, tick: u32, body: String) {
        let Some(viewer) = &mut self.viewer else { return };
        viewer.preview = None;
        viewer.go_to_moment(tick, body);
    }

    /// The tick that is shown.
    pub fn tick(&self) -> u32 {
        self.viewer.as_ref().map_or(0, |viewer| viewer.playback.session.tick())
    }

    /// Where the body in view is.
    pub fn place(&self) -> Option<Position> {
        let session = &self.viewer.as_ref()?.playback.session;
        session.run().location(session.subject()?)
    }

    /// The overlays that are on.
    pub fn overlays(&self) -> &[Overlay] {
        self.viewer.as_ref().map_or(&[], |viewer| &viewer.scene.overlays)
    }
}
