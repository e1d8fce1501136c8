//! Texture records, decoded to RGBA.

use std::sync::OnceLock;

use acmotion_dat::records::Texture;

/// Red, green, blue and opacity.
pub type Rgba = [u8; 4];

/// The longest side of a texture that is drawn, in pixels.
pub const MAX_SIDE: u32 = 4096;

/// In a texture with holes, palette entries below this are the holes.
const FIRST_SOLID_INDEX: usize = 8;

const B8G8R8: u32 = 20;
const B8G8R8A8: u32 = 21;
const B8G8R8X8: u32 = 22;
const B5G6R5: u32 = 23;
const B5G5R5A1: u32 = 25;
const B4G4R4A4: u32 = 26;
const GREY: u32 = 28;
const LANDSCAPE_R8G8B8: u32 = 243;
const LANDSCAPE_GREY: u32 = 244;
const DXT1: u32 = u32::from_le_bytes(*b"DXT1");
const DXT3: u32 = u32::from_le_bytes(*b"DXT3");
const DXT5: u32 = u32::from_le_bytes(*b"DXT5");

/// What a surface makes of its texture's fourth channel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Opacity {
    Ignored,
    Holes,
    Blended,
}

/// Pixels in rows, from the top left.
#[derive(Clone, Debug, PartialEq)]
pub struct Image {
    pub width: u32,
    pub height: u32,
    pub pixels: Vec<Rgba>,
}

/// An image at every size down to one pixel, and its copy on the adapter once it has one.
pub struct Picture {
    pub levels: Vec<Image>,
    pub uploaded: OnceLock<wgpu::BindGroup>,
}

/// Unpacks the files' 0xAARRGGBB.
pub fn rgba(color: u32) -> Rgba {
    let [a, r, g, b] = color.to_be_bytes();
    [r, g, b, a]
}

impl Image {
    pub fn flat(color: Rgba) -> Self {
        Self { width: 1, height: 1, pixels: vec![color] }
    }

    /// Decodes `texture`, or says what is wrong with it. Only indexed formats use `palette`.
    pub fn decode(texture: &Texture, palette: &[u32], opacity: Opacity) -> Result<Self, String> {
        let (width, height) = (texture.width, texture.height);
        if ![width, height].iter().all(|side| (1..=MAX_SIDE).contains(side)) {
            return Err(format!(
                "it is {width} by {height}; a side must be 1 to {MAX_SIDE} pixels"
            ));
        }
        let indexed = |index: usize| match palette.get(index) {
            _ if opacity == Opacity::Holes && index < FIRST_SOLID_INDEX => [0; 4],
            Some(&color) => rgba(color),
            None => [0, 0, 0, 255],
        };
        let mut pixels = match texture.format {
            B8G8R8 => plain(texture, |[b, g, r]| [r, g, b, 255]),
            B8G8R8A8 => plain(texture, |[b, g, r, a]| [r, g, b, a]),
            B8G8R8X8 => plain(texture, |[b, g, r, _]| [r, g, b, 255]),
            B5G6R5 => plain(texture, |word| unpack(word, [5, 6, 5, 0])),
            B5G5R5A1 => plain(texture, |word| unpack(word, [5, 5, 5, 1])),
            B4G4R4A4 => plain(texture, |word| unpack(word, [4; 4])),
            LANDSCAPE_R8G8B8 => plain(texture, |[r, g, b]| [r, g, b, 255]),
            GREY | LANDSCAPE_GREY => plain(texture, |[grey]| [grey, grey, grey, 255]),
            Texture::P8 => plain(texture, |[index]| indexed(index.into())),
            Texture::INDEX16 => plain(texture, |word| indexed(u16::from_le_bytes(word).into())),
            DXT1 => blocks(texture, 8, bcdec_rs::bc1),
            DXT3 => blocks(texture, 16, bcdec_rs::bc2),
            DXT5 => blocks(texture, 16, bcdec_rs::bc3),
            other => Err(format!("its pixel format, {other}, is not one that can be drawn")),
        }?;
        if opacity == Opacity::Ignored {
            pixels.iter_mut().for_each(|pixel| pixel[3] = 255);
        }
        Ok(Self { width, height, pixels })
    }

    fn at(&self, x: u32, y: u32) -> Rgba {
        self.pixels[(y % self.height * self.width + x % self.width) as usize]
    }

    /// Half as wide and high. Colours count by their opacity, so that holes leave no dark fringe.
    fn halved(&self) -> Self {
        Self::from_fn((self.width / 2).max(1), (self.height / 2).max(1), |x, y| {
            let mut sum = [0_u32; 4];
            for (right, down) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
                let [r, g, b, a] = self.at(2 * x + right, 2 * y + down).map(u32::from);
                sum = [sum[0] + r * a, sum[1] + g * a, sum[2] + b * a, sum[3] + a];
            }
            let weight = sum[3].max(1);
            [sum[0] / weight, sum[1] / weight, sum[2] / weight, sum[3] / 4].map(|mean| mean as u8)
        })
    }

    /// The same image, `side` pixels square.
    pub fn squared(&self, side: u32) -> Self {
        if self.width.min(self.height) >= 2 * side {
            return self.halved().squared(side);
        }
        Self::from_fn(side, side, |x, y| self.at(x * self.width / side, y * self.height / side))
    }

    fn from_fn(width: u32, height: u32, pixel: impl Fn(u32, u32) -> Rgba) -> Self {
        let pixels = (0..width * height).map(|i| pixel(i % width, i / width)).collect();
        Self { width, height, pixels }
    }
}

impl Picture {
    pub fn new(image: Image) -> Self {
        let smaller = |image: &Image| (image.pixels.len() > 1).then(|| image.halved());
        Self {
            levels: std::iter::successors(Some(image), smaller).collect(),
            uploaded: OnceLock::new(),
        }
    }
}

fn first_bytes(texture: &Texture, count: usize) -> Result<&[u8], String> {
    let held = texture.data.len();
    texture.data.get(..count).ok_or_else(|| format!("it needs {count} bytes of pixels, not {held}"))
}

fn plain<const BYTES: usize>(
    texture: &Texture,
    pixel: impl Fn([u8; BYTES]) -> Rgba,
) -> Result<Vec<Rgba>, String> {
    let data = first_bytes(texture, (texture.width * texture.height) as usize * BYTES)?;
    Ok(data.as_chunks().0.iter().copied().map(pixel).collect())
}

/// Widens a 16-bit pixel that holds blue, green, red and opacity, from the low bit up.
fn unpack(word: [u8; 2], widths: [u32; 4]) -> Rgba {
    let mut rest = u32::from(u16::from_le_bytes(word));
    let [b, g, r, a] = widths.map(|bits| {
        let full = (1 << bits) - 1;
        let value = rest & full;
        rest >>= bits;
        (value * 255).checked_div(full).unwrap_or(255) as u8
    });
    [r, g, b, a]
}

/// Decodes a format that stores each 4 by 4 pixels in `block_size` bytes.
fn blocks(
    texture: &Texture,
    block_size: usize,
    decode: fn(&[u8], &mut [u8], usize),
) -> Result<Vec<Rgba>, String> {
    let (width, height) = (texture.width as usize, texture.height as usize);
    let (across, down) = (width.div_ceil(4), height.div_ceil(4));
    let data = first_bytes(texture, across * down * block_size)?;
    let row = across * 4;
    let mut padded = vec![[0; 4]; row * down * 4];
    for (index, block) in data.chunks_exact(block_size).enumerate() {
        let corner = 4 * (index / across * row + index % across);
        decode(block, padded[corner..].as_flattened_mut(), row * 4);
    }
    Ok(padded.chunks_exact(row).take(height).flat_map(|row| &row[..width]).copied().collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn texture(format: u32, [width, height]: [u32; 2], data: &[u8]) -> Texture {
        Texture { width, height, format, data: data.to_vec(), ..Texture::default() }
    }

    fn pixel(format: u32, data: &[u8], opacity: Opacity) -> Rgba {
        let palette: Vec<u32> = (0..300).map(|index| 0xFF10_0000 | index).collect();
        Image::decode(&texture(format, [1, 1], data), &palette, opacity).unwrap().pixels[0]
    }

    #[test]
    fn every_format_gives_red_green_blue_and_opacity() {
        let red_block = [0x00, 0xF8, 0, 0, 0, 0, 0, 0];
        let cases: [(u32, &[u8], Rgba); 13] = [
            (B8G8R8, &[1, 2, 3], [3, 2, 1, 255]),
            (B8G8R8A8, &[1, 2, 3, 4], [3, 2, 1, 4]),
            (B8G8R8X8, &[1, 2, 3, 4], [3, 2, 1, 255]),
            (B5G6R5, &[0xE0, 0xFF], [255, 255, 0, 255]),
            (B5G5R5A1, &[0x1F, 0x00], [0, 0, 255, 0]),
            (B4G4R4A4, &[0x21, 0x43], [51, 34, 17, 68]),
            (LANDSCAPE_R8G8B8, &[1, 2, 3], [1, 2, 3, 255]),
            (GREY, &[9], [9, 9, 9, 255]),
            (Texture::P8, &[5], [16, 0, 5, 255]),
            (Texture::INDEX16, &[2, 1], [16, 1, 2, 255]),
            (DXT1, &red_block, [255, 0, 0, 255]),
            (DXT3, &[[0x88; 8], red_block].concat(), [255, 0, 0, 136]),
            (DXT5, &[[70, 0, 0, 0, 0, 0, 0, 0], red_block].concat(), [255, 0, 0, 70]),
        ];
        for (format, data, expected) in cases {
            assert_eq!(pixel(format, data, Opacity::Blended), expected, "format {format}");
        }
    }

    #[test]
    fn the_first_palette_entries_are_holes_only_where_the_surface_says_so() {
        assert_eq!(pixel(Texture::P8, &[7], Opacity::Holes)[3], 0);
        assert_eq!(pixel(Texture::P8, &[8], Opacity::Holes)[3], 255);
        assert_eq!(pixel(Texture::P8, &[7], Opacity::Ignored)[3], 255);
    }

    #[test]
    fn blocks_are_cropped_to_an_odd_size() {
        let (red, blue) = ([0x00, 0xF8, 0, 0, 0, 0, 0, 0], [0x1F, 0, 0, 0, 0, 0, 0, 0]);
        let five_by_two = texture(DXT1, [5, 2], &[red, blue].concat());
        let image = Image::decode(&five_by_two, &[], Opacity::Ignored).unwrap();
        let blues: Vec<u8> = image.pixels.iter().map(|pixel| pixel[2]).collect();
        assert_eq!(blues, [0, 0, 0, 0, 255, 0, 0, 0, 0, 255]);
    }

    #[test]
    fn a_broken_texture_is_refused_with_its_cause() {
        let cause = |texture| Image::decode(&texture, &[], Opacity::Ignored).unwrap_err();
        assert!(cause(texture(B8G8R8, [2, 2], &[0; 11])).contains("needs 12 bytes"));
        assert!(cause(texture(DXT1, [0, 4], &[])).contains("0 by 4"));
        assert!(cause(texture(DXT1, [MAX_SIDE + 1, 4], &[])).contains("1 to 4096"));
        assert!(cause(texture(500, [1, 1], &[0; 9])).contains("format, 500,"));
    }

    #[test]
    fn any_size_halves_down_to_one_pixel_as_the_adapter_expects() {
        let mut random = fastrand::Rng::with_seed(6);
        for _ in 0..50 {
            let (width, height) = (random.u32(1..40), random.u32(1..40));
            let levels = Picture::new(Image::from_fn(width, height, |_, _| [9, 8, 7, 255])).levels;
            assert_eq!(levels.len() as u32, width.max(height).ilog2() + 1);
            assert_eq!(levels.last(), Some(&Image::flat([9, 8, 7, 255])));
        }
    }
}
