//! Pictures as the bytes of PNG and GIF files.

use crate::art::Image;
use crate::{Error, Result};

pub fn png(image: &Image) -> Result<Vec<u8>> {
    let rgb: Vec<u8> = image.pixels.iter().flat_map(|&[r, g, b, _]| [r, g, b]).collect();
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, image.width, image.height);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header().map_err(Error::graphics)?;
    writer.write_image_data(&rgb).and_then(|()| writer.finish()).map_err(Error::graphics)?;
    Ok(bytes)
}

/// A looping GIF, built a frame at a time.
pub struct Gif(gif::Encoder<Vec<u8>>);

impl Gif {
    pub fn new([width, height]: [u32; 2]) -> Result<Self> {
        let encoder = gif::Encoder::new(Vec::new(), width as u16, height as u16, &[]);
        let mut encoder = encoder.map_err(Error::graphics)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(Error::graphics)?;
        Ok(Self(encoder))
    }

    /// Adds a frame that stays for `hundredths` of a second.
    pub fn push(&mut self, image: &Image, hundredths: u16) -> Result<()> {
        let mut pixels = image.pixels.as_flattened().to_vec();
        let mut frame =
            gif::Frame::from_rgba_speed(image.width as u16, image.height as u16, &mut pixels, 10);
        frame.delay = hundredths;
        self.0.write_frame(&frame).map_err(Error::graphics)
    }

    pub fn finish(self) -> Result<Vec<u8>> {
        self.0.into_inner().map_err(Error::graphics)
    }
}
