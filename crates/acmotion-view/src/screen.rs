//! A surface that a viewer is drawn on, frame after frame: a window's or a canvas's.

use std::sync::Arc;

use web_time::Instant;
use wgpu::{CurrentSurfaceTexture, SurfaceTarget, SurfaceTexture};

use crate::gpu::{Gpu, Renderer};
use crate::viewer::Viewer;
use crate::{Error, Result};

pub struct Screen {
    instance: wgpu::Instance,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    /// Whether `surface` must be given `config` before its next frame.
    stale: bool,
    gpu: Arc<Gpu>,
    /// `None` until a viewer is shown.
    renderer: Option<Renderer>,
    last_frame: Option<Instant>,
    /// What the surface is made from, and made from again if it is lost.
    target: Box<dyn Fn() -> SurfaceTarget<'static>>,
}

impl Screen {
    pub fn new(
        instance: wgpu::Instance,
        target: impl Fn() -> SurfaceTarget<'static> + 'static,
    ) -> Result<Self> {
        let surface = instance.create_surface(target()).map_err(|_| Error::NoAdapter)?;
        let gpu = Gpu::open(&instance, Some(&surface))?;
        let mut config = surface.get_default_config(&gpu.adapter, 1, 1).ok_or(Error::NoAdapter)?;
        config.present_mode = wgpu::PresentMode::AutoVsync;
        // The shader works in gamma space, so the surface must not convert.
        let plain = [wgpu::TextureFormat::Bgra8Unorm, wgpu::TextureFormat::Rgba8Unorm];
        let offered = surface.get_capabilities(&gpu.adapter).formats;
        config.format = plain.into_iter().find(|f| offered.contains(f)).unwrap_or(config.format);
        let (renderer, last_frame, target) = (None, None, Box::new(target));
        Ok(Self { instance, surface, config, stale: true, gpu, renderer, last_frame, target })
    }

    /// Makes ready to draw `viewer`, in the place of any other.
    pub fn show(&mut self, viewer: &mut Viewer) {
        let samples = if self.gpu.is_software() { 1 } else { 4 };
        self.renderer = Some(viewer.renderer(&self.gpu, self.config.format, samples));
        self.last_frame = None;
    }

    /// Of a texture or a frame, in pixels.
    pub fn longest_side(&self) -> u32 {
        self.gpu.device.limits().max_texture_dimension_2d
    }

    /// Plays the time since the last frame, and draws a frame for [`Self::present`]. `None` if there is
    /// nothing to draw on just now. `scale` is the pixels to a point.
    pub fn draw(
        &mut self,
        viewer: &mut Viewer,
        pixels: [u32; 2],
        scale: f32,
        input: impl FnOnce() -> egui::RawInput,
    ) -> Result<Option<(SurfaceTexture, egui::PlatformOutput)>> {
        self.gpu.check()?;
        let pixels = pixels.map(|side| side.min(self.longest_side()));
        let (Some(frame), Some(renderer)) = (self.next_texture(pixels)?, &mut self.renderer) else {
            return Ok(None);
        };
        let seconds = self.last_frame.replace(Instant::now()).map(|it| it.elapsed().as_secs_f64());
        let points = pixels.map(|side| side as f32 / scale);
        viewer.advance(seconds.unwrap_or(0.0));
        match seconds {
            Some(seconds) => viewer.compose(seconds as f32, points),
            None => viewer.compose_whole(0.0, points),
        }
        let (interface, output) = viewer.interface(input());
        self.gpu.queue.submit([renderer.record(&frame.texture, &viewer.scene.list, interface)]);
        Ok(Some((frame, output)))
    }

    pub fn present(&self, frame: SurfaceTexture) {
        self.gpu.queue.present(frame);
    }

    fn next_texture(&mut self, [width, height]: [u32; 2]) -> Result<Option<SurfaceTexture>> {
        if width == 0 || height == 0 {
            return Ok(None);
        }
        if self.stale || (width, height) != (self.config.width, self.config.height) {
            (self.config.width, self.config.height) = (width, height);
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
                let surface = self.instance.create_surface((self.target)());
                (self.surface, self.stale) = (surface.map_err(Error::graphics)?, true);
            }
        }
        Ok(None)
    }
}
