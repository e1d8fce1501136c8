//! The window itself: its events, its surface and the clipboard.

use std::sync::Arc;
use std::time::{Duration, Instant};

use wgpu::CurrentSurfaceTexture;
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::{KeyEvent, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::keyboard::{KeyCode, PhysicalKey};
use winit::window::{Window, WindowId};

use crate::controls::{Binding, binding};
use crate::gpu::{Gpu, Renderer};
use crate::viewer::Viewer;
use crate::{Error, Result};

/// The wait before another try, when there is nothing to draw on.
const HIDDEN_WAIT: Duration = Duration::from_millis(100);

/// Shows `viewer` until the window is closed.
pub fn open(viewer: &mut Viewer, size: [u32; 2]) -> Result<()> {
    let events = EventLoop::new().map_err(|_| Error::NoDisplay)?;
    let mut app = App { viewer, size, screen: None, outcome: Ok(()) };
    events.run_app(&mut app).map_err(Error::graphics)?;
    app.outcome
}

struct App<'v, 'a> {
    viewer: &'v mut Viewer<'a>,
    size: [u32; 2],
    screen: Option<Screen>,
    outcome: Result<()>,
}

struct Screen {
    instance: wgpu::Instance,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    /// Whether `surface` must be given `config` before its next frame.
    stale: bool,
    gpu: Arc<Gpu>,
    renderer: Renderer,
    input: egui_winit::State,
    clipboard: Option<arboard::Clipboard>,
    /// Whether Control, Alt or the logo key is down, which makes a key someone else's shortcut.
    shortcut: bool,
    last_frame: Option<Instant>,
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
        if self.screen.is_none() {
            match Screen::new(events, self.viewer, self.size) {
                Ok(screen) => self.screen = Some(screen),
                Err(error) => self.fail(events, error),
            }
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(screen) = &mut self.screen else { return };
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => events.exit(),
            WindowEvent::KeyboardInput { event, .. }
                if screen.shortcut
                    && event.state.is_pressed()
                    && event.logical_key.to_text() == Some("q") =>
            {
                events.exit()
            }
            WindowEvent::RedrawRequested if !events.exiting() => match screen.draw(self.viewer) {
                Ok(Drawn::Frame) => screen.window.request_redraw(),
                Ok(Drawn::Nothing) => {
                    events.set_control_flow(ControlFlow::wait_duration(HIDDEN_WAIT));
                }
                Err(error) => self.fail(events, error),
            },
            event => screen.handle(&event, self.viewer),
        }
    }

    fn new_events(&mut self, events: &ActiveEventLoop, cause: winit::event::StartCause) {
        if let (winit::event::StartCause::ResumeTimeReached { .. }, Some(screen)) =
            (cause, &self.screen)
        {
            events.set_control_flow(ControlFlow::Wait);
            screen.window.request_redraw();
        }
    }

    // The surface must go before the connection to the display does.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.viewer.scene.streamer.stop();
        self.screen = None;
    }
}

enum Drawn {
    Frame,
    Nothing,
}

impl Screen {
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
        let surface = instance.create_surface(window.clone()).map_err(|_| Error::NoAdapter)?;
        let gpu = Gpu::open(&instance, Some(&surface))?;

        let mut config = surface.get_default_config(&gpu.adapter, 1, 1).ok_or(Error::NoAdapter)?;
        config.present_mode = wgpu::PresentMode::AutoVsync;
        // The shader works in gamma space, so the surface must not convert.
        let plain = [wgpu::TextureFormat::Bgra8Unorm, wgpu::TextureFormat::Rgba8Unorm];
        let offered = surface.get_capabilities(&gpu.adapter).formats;
        config.format = plain.into_iter().find(|f| offered.contains(f)).unwrap_or(config.format);

        let samples = if gpu.is_software() { 1 } else { 4 };
        let renderer = viewer.renderer(&gpu, config.format, samples);
        let input = egui_winit::State::new(
            viewer.egui.clone(),
            egui::ViewportId::ROOT,
            &window,
            Some(window.scale_factor() as f32),
            None,
            Some(gpu.device.limits().max_texture_dimension_2d as usize),
        );
        window.request_redraw();
        Ok(Self {
            instance,
            surface,
            config,
            stale: true,
            gpu,
            renderer,
            input,
            clipboard: arboard::Clipboard::new().ok(),
            shortcut: false,
            last_frame: None,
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
        let PhysicalKey::Code(key) = event.physical_key else { return Owner::Panel };
        if !event.state.is_pressed() {
            viewer.playback.controls.release(key);
            return Owner::Panel;
        }
        if self.shortcut || viewer.egui.text_edit_focused() {
            // The panel pastes from a clipboard of its own, which is filled just in time.
            if (self.shortcut || key == KeyCode::Insert)
                && let Some(text) = self.clipboard.as_mut().and_then(|held| held.get_text().ok())
            {
                self.input.set_clipboard_text(text);
            }
            return Owner::Panel;
        }
        match binding(key) {
            // A synthetic press is of a key that was down when the window got the focus.
            _ if synthetic => {}
            Some(Binding::Hold(control)) if !event.repeat => {
                viewer.playback.controls.press(key, control)
            }
            Some(Binding::Once(action)) if !event.repeat || action.repeats() => viewer.act(action),
            _ => {}
        }
        Owner::Game
    }

    fn next_texture(&mut self) -> Result<Option<wgpu::SurfaceTexture>> {
        let longest = self.gpu.device.limits().max_texture_dimension_2d;
        let size = self.window.inner_size();
        let size = (size.width.min(longest), size.height.min(longest));
        if size.0 == 0 || size.1 == 0 {
            return Ok(None);
        }
        if self.stale || size != (self.config.width, self.config.height) {
            (self.config.width, self.config.height) = size;
            self.surface.configure(&self.gpu.device, &self.config);
            self.stale = false;
        }
        match self.surface.get_current_texture() {
            CurrentSurfaceTexture::Success(texture) => return Ok(Some(texture)),
            CurrentSurfaceTexture::Suboptimal(texture) => {
                self.stale = true;
                return Ok(Some(texture));
            }
            CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Occluded => {}
            CurrentSurfaceTexture::Outdated | CurrentSurfaceTexture::Validation => {
                self.stale = true
            }
            CurrentSurfaceTexture::Lost => {
                let surface = self.instance.create_surface(self.window.clone());
                (self.surface, self.stale) = (surface.map_err(Error::graphics)?, true);
            }
        }
        Ok(None)
    }

    fn draw(&mut self, viewer: &mut Viewer) -> Result<Drawn> {
        self.gpu.check()?;
        let Some(frame) = self.next_texture()? else { return Ok(Drawn::Nothing) };
        let now = Instant::now();
        let last = self.last_frame.replace(now);
        let seconds = last.map_or(0.0, |last| (now - last).as_secs_f64());
        let scale = egui_winit::pixels_per_point(&viewer.egui, &self.window);
        let screen = [self.config.width, self.config.height].map(|pixels| pixels as f32 / scale);
        viewer.advance(seconds);
        match last {
            Some(_) => viewer.compose(seconds as f32, screen),
            None => viewer.compose_whole(0.0, screen),
        }

        let (interface, output) = viewer.interface(self.input.take_egui_input(&self.window));
        for command in &output.commands {
            if let egui::OutputCommand::CopyText(text) = command
                && self.clipboard.as_mut().is_none_or(|clipboard| clipboard.set_text(text).is_err())
            {
                viewer.warn(format!("there is no clipboard to copy to; the text is {text}"));
            }
        }
        self.input.handle_platform_output(&self.window, output);

        let work = self.renderer.record(&frame.texture, &viewer.scene.list, interface);
        self.gpu.queue.submit([work]);
        self.window.pre_present_notify();
        self.gpu.queue.present(frame);
        if last.is_none() {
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
