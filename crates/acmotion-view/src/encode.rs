//! Pictures as the bytes of PNG and GIF files.

use std::cmp::Reverse;

use acmotion_mesh::{Image, Rgba};
use rustc_hash::FxHashMap;

use crate::{Error, Result};

pub fn png(image: &Image) -> Result<Vec<u8>> {
    let rgb: Vec<u8> = image.pixels().iter().flat_map(|&[r, g, b, _]| [r, g, b]).collect();
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, image.width(), image.height());
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header().map_err(Error::graphics)?;
    writer.write_image_data(&rgb).and_then(|()| writer.finish()).map_err(Error::graphics)?;
    Ok(bytes)
}

/// A looping GIF, built a frame at a time.
pub struct Gif(gif::Encoder<Vec<u8>>);

/// Colours that agree to within these steps of shade and of tint share a palette entry.
const SHADE_STEP: i32 = 9;
const TINT_STEP: i32 = 14;

/// A pixel this near to the colour on its left takes that colour.
const SMEAR: u32 = 12;

impl Gif {
    pub fn new([width, height]: [u32; 2]) -> Result<Self> {
        let encoder = gif::Encoder::new(Vec::new(), width as u16, height as u16, &[]);
        let mut encoder = encoder.map_err(Error::graphics)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(Error::graphics)?;
        Ok(Self(encoder))
    }

    /// Adds a frame that stays for `hundredths` of a second.
    pub fn push(&mut self, image: &Image, hundredths: u16) -> Result<()> {
        let (colors, entries) = palette(image);
        let mut left = None;
        let index = |&pixel: &Rgba| {
            let is_near = |&index: &u8| gap(colors[usize::from(index)], pixel) <= SMEAR.pow(2);
            *left.insert(left.filter(is_near).unwrap_or_else(|| entries[&family(pixel)]))
        };
        let indices: Vec<u8> = image.pixels().iter().map(index).collect();
        let colors: Vec<u8> = colors.iter().flat_map(|&[r, g, b, _]| [r, g, b]).collect();
        let (width, height) = (image.width() as u16, image.height() as u16);
        let mut frame = gif::Frame::from_palette_pixels(width, height, indices, colors, None);
        frame.delay = hundredths;
        self.0.write_frame(&frame).map_err(Error::graphics)
    }

    pub fn finish(self) -> Result<Vec<u8>> {
        self.0.into_inner().map_err(Error::graphics)
    }
}

type Family = [i32; 3];

fn family(color: Rgba) -> Family {
    let [r, g, b, _] = color.map(i32::from);
    let tint = |difference: i32| (difference + TINT_STEP / 2).div_euclid(TINT_STEP);
    [(r + g + b) / 3 / SHADE_STEP, tint(r - g), tint(g - b)]
}

/// The mean colours of the commonest families, and the entry for every family. Evenly spread
/// colours leave wide areas of one, which pack far smaller than under a closely fitted palette.
fn palette(image: &Image) -> (Vec<Rgba>, FxHashMap<Family, u8>) {
    let mut sums = FxHashMap::<Family, (u64, [u64; 4])>::default();
    for &pixel in image.pixels() {
        let (count, sum) = sums.entry(family(pixel)).or_default();
        *count += 1;
        sum.iter_mut().zip(pixel).for_each(|(sum, value)| *sum += u64::from(value));
    }
    let mean = |(family, (count, sum)): (Family, (u64, [u64; 4]))| {
        (Reverse(count), family, sum.map(|sum| (sum / count) as u8))
    };
    let mut means: Vec<_> = sums.into_iter().map(mean).collect();
    means.sort_unstable();
    let colors: Vec<Rgba> = means.iter().take(256).map(|&(.., mean)| mean).collect();
    let nearest = |mean| colors.iter().map(|&entry| gap(entry, mean)).zip(0..=255).min();
    let entries = means.iter().filter_map(|&(_, family, mean)| Some((family, nearest(mean)?.1)));
    let entries = entries.collect();
    (colors, entries)
}

/// The square of the distance between two colours.
fn gap(a: Rgba, b: Rgba) -> u32 {
    (0..3).map(|channel| u32::from(a[channel].abs_diff(b[channel])).pow(2)).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gif_keeps_common_colours_among_more_than_fit() {
        let mut random = fastrand::Rng::with_seed(6);
        let common = [[192, 56, 48, 255], [56, 72, 104, 255]];
        let mut pixels: Vec<Rgba> = (0..1100).map(|_| [(); 4].map(|()| random.u8(..))).collect();
        pixels.extend(common.repeat(50));
        let mut gif = Gif::new([40, 30]).unwrap();
        gif.push(&Image::new(40, 30, pixels).unwrap(), 6).unwrap();
        let bytes = gif.finish().unwrap();

        let mut options = gif::DecodeOptions::new();
        options.set_color_output(gif::ColorOutput::RGBA);
        let frame = options.read_info(&bytes[..]).unwrap().into_iter().next().unwrap().unwrap();
        let read = frame.buffer.as_chunks().0;
        assert!(gap(read[1198], common[0]) <= 3 && gap(read[1199], common[1]) <= 3);
    }
}
