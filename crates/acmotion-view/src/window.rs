//! The window itself: its events and the clipboard.

use std::sync::Arc;
use std::time::Duration;

use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::{KeyEvent, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::keyboard::{KeyCode, PhysicalKey};
use winit::window::{Window, WindowId};

use crate::screen::Screen;
use crate::viewer::Viewer;
use crate::{Error, Result};

/// The wait before another try, when there is nothing to draw on.
const HIDDEN_WAIT: Duration = Duration::from_millis(100);

/// Shows `viewer` until the window is closed.
pub fn open(viewer: &mut Viewer, size: [u32; 2]) -> Result<()> {
    let events = EventLoop::new().map_err(|_| Error::NoDisplay)?;
    let mut app = App { viewer, size, shown: None, outcome: Ok(()) };
    events.run_app(&mut app).map_err(Error::graphics)?;
    app.outcome
}

struct App<'v, 'a> {
    viewer: &'v mut Viewer<'a>,
    size: [u32; 2],
    shown: Option<Shown>,
    outcome: Result<()>,
}

struct Shown {
    screen: Screen,
    input: egui_winit::State,
    clipboard: Option<arboard::Clipboard>,
    /// Whether Control, Alt or the logo key is down, which makes a key someone else's shortcut.
    shortcut: bool,
    has_drawn: bool,
    window: Arc<Window>,
}

impl App<'_, '_> {
    fn fail(&mut self, events: &ActiveEventLoop, error: Error) {
        self.outcome = Err(error);
        events.exit();
    }
}

impl ApplicationHandler for App<'_, '_> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if self.shown.is_none() {
            match Shown::new(events, self.viewer, self.size) {
                Ok(shown) => self.shown = Some(shown),
                Err(error) => self.fail(events, error),
            }
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(shown) = &mut self.shown else { return };
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => events.exit(),
            WindowEvent::KeyboardInput { event, .. }
                if shown.shortcut
                    && event.state.is_pressed()
                    && event.logical_key.to_text() == Some("q") =>
            {
                events.exit()
            }
            WindowEvent::RedrawRequested if !events.exiting() => match shown.draw(self.viewer) {
                Ok(Drawn::Frame) => shown.window.request_redraw(),
                Ok(Drawn::Nothing) => {
                    events.set_control_flow(ControlFlow::wait_duration(HIDDEN_WAIT));
                }
                Err(error) => self.fail(events, error),
            },
            event => shown.handle(&event, self.viewer),
        }
    }

    fn new_events(&mut self, events: &ActiveEventLoop, cause: winit::event::StartCause) {
        if let (winit::event::StartCause::ResumeTimeReached { .. }, Some(shown)) =
            (cause, &self.shown)
        {
            events.set_control_flow(ControlFlow::Wait);
            shown.window.request_redraw();
        }
    }

    // The surface must go before the connection to the display does.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.viewer.scene.streamer.stop();
        self.shown = None;
    }
}

enum Drawn {
    Frame,
    Nothing,
}

impl Shown {
    fn new(
        events: &ActiveEventLoop,
        viewer: &mut Viewer,
        [width, height]: [u32; 2],
    ) -> Result<Self> {
        let attributes = Window::default_attributes()
            .with_title("acmotion")
            .with_inner_size(LogicalSize::new(width, height));
        let window = Arc::new(events.create_window(attributes).map_err(Error::graphics)?);
        let display = Box::new(events.owned_display_handle());
        let instance = wgpu::Instance::new(
            wgpu::InstanceDescriptor::new_with_display_handle_from_env(display),
        );
        let target = window.clone();
        let mut screen = Screen::new(instance, move || target.clone().into())?;
        screen.show(viewer);
        let input = egui_winit::State::new(
            viewer.egui.clone(),
            egui::ViewportId::ROOT,
            &window,
            Some(window.scale_factor() as f32),
            None,
            Some(screen.longest_side() as usize),
        );
        window.request_redraw();
        Ok(Self {
            screen,
            input,
            clipboard: arboard::Clipboard::new().ok(),
            shortcut: false,
            has_drawn: false,
            window,
        })
    }

    fn handle(&mut self, event: &WindowEvent, viewer: &mut Viewer) {
        match event {
            WindowEvent::Focused(false) | WindowEvent::Occluded(true) => {
                viewer.playback.controls.release_all()
            }
            WindowEvent::ModifiersChanged(keys) => {
                let keys = keys.state();
                self.shortcut = keys.control_key() || keys.alt_key() || keys.super_key();
            }
            WindowEvent::KeyboardInput { event, is_synthetic, .. } => {
                match self.key(event, *is_synthetic, viewer) {
                    Owner::Game => return,
                    Owner::Panel => {}
                }
            }
            _ => {}
        }
        _ = self.input.on_window_event(&self.window, event);
    }

    fn key(&mut self, event: &KeyEvent, synthetic: bool, viewer: &mut Viewer) -> Owner {
        let PhysicalKey::Code(code) = event.physical_key else { return Owner::Panel };
        // winit's names are the web's, which egui reads.
        let key = egui::Key::from_name(&format!("{code:?}"));
        if !event.state.is_pressed() {
            key.into_iter().for_each(|key| viewer.playback.controls.release(key));
            return Owner::Panel;
        }
        if self.shortcut || viewer.is_typing() {
            // The panel pastes from a clipboard of its own, which is filled just in time.
            if (self.shortcut || code == KeyCode::Insert)
                && let Some(text) = self.clipboard.as_mut().and_then(|held| held.get_text().ok())
            {
                self.input.set_clipboard_text(text);
            }
            return Owner::Panel;
        }
        // A synthetic press is of a key that was down when the window got the focus.
        if let Some(key) = key.filter(|_| !synthetic) {
            viewer.key_down(key, event.repeat);
        }
        Owner::Game
    }

    fn draw(&mut self, viewer: &mut Viewer) -> Result<Drawn> {
        let window = &self.window;
        let scale = egui_winit::pixels_per_point(&viewer.egui, window);
        let input = || self.input.take_egui_input(window);
        let drawn = self.screen.draw(viewer, window.inner_size().into(), scale, input)?;
        let Some((frame, output)) = drawn else { return Ok(Drawn::Nothing) };
        window.pre_present_notify();
        self.screen.present(frame);

        for command in &output.commands {
            if let egui::OutputCommand::CopyText(text) = command
                && self.clipboard.as_mut().is_none_or(|clipboard| clipboard.set_text(text).is_err())
            {
                viewer.warn(format!("there is no clipboard to copy to; the text is {text}"));
            }
        }
        self.input.handle_platform_output(window, output);
        if !std::mem::replace(&mut self.has_drawn, true) {
            viewer.say("the window is open: F1 shows the keys".into());
        }
        Ok(Drawn::Frame)
    }
}

/// Who acts on a key.
enum Owner {
    Game,
    Panel,
}
