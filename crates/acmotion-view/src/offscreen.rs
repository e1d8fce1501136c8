//! Frames that are drawn with no display.

use std::sync::Arc;

use acmotion_mesh::Image;

use crate::encode::{self, Gif};
use crate::gpu::{Canvas, Gpu, Renderer};
use crate::session::Session;
use crate::viewer::{Host, Options, Viewer};
use crate::{Error, Result};

/// The time for which a GIF shows each frame, in hundredths of a second.
const GIF_FRAME: u16 = 7;

/// The longest GIF, in seconds.
const MAX_GIF_SECONDS: f64 = 120.0;

/// Draws frames to memory.
pub struct Offscreen<'a> {
    viewer: Viewer<'a>,
    size: [u32; 2],
    /// Opened for the first frame that is drawn.
    adapter: Option<(Arc<Gpu>, Canvas, Renderer)>,
}

impl<'a> Offscreen<'a> {
    /// Plays `session` up to the tick in `options`, and builds that frame. This needs no adapter.
    pub fn new(session: Session, options: &Options, host: &'a mut dyn Host) -> Result<Self> {
        let mut viewer = Viewer::new(session, options, host)?;
        if options.panel {
            viewer.playback.session.search_partings(None);
        }
        let mut offscreen = Self { viewer, size: options.size, adapter: None };
        offscreen.compose(0.0);
        Ok(offscreen)
    }

    /// Lets `seconds` pass: plays the ticks that fall due and poses the bodies.
    pub fn advance(&mut self, seconds: f64) -> Result<()> {
        match &mut self.viewer.preview {
            Some(preview) => preview.advance(seconds),
            None => self.viewer.playback.run_for(seconds, None, |_| ())?,
        }
        Ok(())
    }

    /// Moves the camera on by `seconds`, and lists what there is to draw.
    pub fn compose(&mut self, seconds: f64) {
        self.viewer.compose_whole(seconds as f32, self.size.map(|side| side as f32));
    }

    /// Lays the panel out and records the frame's work for the adapter, which starts on it when
    /// the returned function is called.
    pub fn record(&mut self) -> Result<impl FnOnce() -> Result<Image> + use<'_, 'a>> {
        let adapter = match self.adapter.take() {
            Some(adapter) => adapter,
            None => self.open_adapter()?,
        };
        let (gpu, canvas, renderer) = self.adapter.insert(adapter);
        let [width, height] = self.size.map(|side| side as f32);
        let screen = egui::Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(width, height));
        let input = egui::RawInput { screen_rect: Some(screen), ..Default::default() };
        let (interface, _) = self.viewer.interface(input);
        let work = renderer.record(&canvas.texture, &self.viewer.scene.list, interface);
        Ok(move || {
            gpu.queue.submit([work]);
            canvas.read(gpu)
        })
    }

    /// The present frame, as a PNG file.
    pub fn png(&mut self) -> Result<Vec<u8>> {
        if self.viewer.panel.is_open {
            // A panel learns its own size in its first frame.
            self.record()?()?;
        }
        encode::png(&self.record()?()?)
    }

    /// From the present tick to `last_tick`, or once through the motion that is previewed, as a
    /// looping GIF file.
    pub fn gif(&mut self, last_tick: u32) -> Result<Vec<u8>> {
        let session = &self.viewer.playback.session;
        let length = match &self.viewer.preview {
            Some(preview) => f64::from(preview.length()),
            None => f64::from(last_tick.saturating_sub(session.tick())) * session.run().dt(),
        };
        if length > MAX_GIF_SECONDS {
            return Err(Error::run(format!(
                "a GIF lasts at most {MAX_GIF_SECONDS} s, not {length:.0}: \
                 choose a part with --from and --ticks"
            )));
        }
        let (mut gif, seconds) = (Gif::new(self.size)?, f64::from(GIF_FRAME) / 100.0);
        for _ in 0..=(length / seconds) as u32 {
            gif.push(&self.record()?()?, GIF_FRAME)?;
            self.advance(seconds)?;
            self.compose(seconds);
        }
        gif.finish()
    }

    fn open_adapter(&mut self) -> Result<(Arc<Gpu>, Canvas, Renderer)> {
        let gpu = Gpu::headless()?;
        let longest = gpu.device.limits().max_texture_dimension_2d;
        if self.size.iter().any(|&side| side > longest) {
            return Err(Error::graphics(format!(
                "its pictures are at most {longest} pixels a side"
            )));
        }
        let (canvas, renderer) =
            (Canvas::new(&gpu, self.size), self.viewer.renderer(&gpu, Canvas::FORMAT, 4));
        Ok((gpu, canvas, renderer))
    }
}
