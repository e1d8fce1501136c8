//! Somewhere to draw with no display.

use acmotion_mesh::Image;

use super::{Gpu, describe};
use crate::{Error, Result};

/// A texture that can be drawn to and read back.
pub struct Canvas {
    pub texture: wgpu::Texture,
    readable: wgpu::Buffer,
    /// The bytes from one row of `readable` to the next.
    pitch: u32,
}

impl Canvas {
    pub const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

    pub fn new(gpu: &Gpu, size: [u32; 2]) -> Self {
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC;
        let pitch = (size[0] * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        Self {
            texture: gpu.device.create_texture(&describe(size, Self::FORMAT, usage)),
            readable: gpu.buffer((pitch * size[1]) as usize, wgpu::BufferUsages::MAP_READ),
            pitch,
        }
    }

    /// Waits for the drawing to end, and fetches it.
    pub fn read(&self, gpu: &Gpu) -> Result<Image> {
        let size = self.texture.size();
        let layout =
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(self.pitch), ..Default::default() };
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let into = wgpu::TexelCopyBufferInfo { buffer: &self.readable, layout };
        encoder.copy_texture_to_buffer(self.texture.as_image_copy(), into, size);
        gpu.queue.submit([encoder.finish()]);
        // A failure to map shows when the range is asked for.
        self.readable.map_async(wgpu::MapMode::Read, .., |_| ());
        gpu.device.poll(wgpu::PollType::wait_indefinitely()).map_err(Error::graphics)?;
        gpu.check()?;

        let bytes = self.readable.get_mapped_range(..).map_err(Error::graphics)?;
        let mut pixels = Vec::with_capacity((size.width * size.height) as usize);
        for row in bytes.chunks_exact(self.pitch as usize) {
            pixels.extend_from_slice(&row.as_chunks().0[..size.width as usize]);
        }
        drop(bytes);
        self.readable.unmap();
        Image::new(size.width, size.height, pixels)
            .ok_or_else(|| Error::graphics("the frame is empty"))
    }
}
