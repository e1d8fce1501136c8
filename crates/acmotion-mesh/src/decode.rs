//! Texture records, decoded to RGBA.

use acmotion_dat::records::Texture;
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use crate::image::{Image, Rgba, rgba};

/// The longest side of a texture, in pixels.
const MAX_SIDE: u32 = 4096;

/// In a texture with holes, palette entries below this are the holes.
const FIRST_SOLID_INDEX: usize = 8;

// Direct3D's names, which list the channels from the high bit down.
const R8G8B8: u32 = 20;
const A8R8G8B8: u32 = 21;
const X8R8G8B8: u32 = 22;
const R5G6B5: u32 = 23;
const A1R5G5B5: u32 = 25;
const A4R4G4B4: u32 = 26;
const A8: u32 = 28;
const LANDSCAPE_RGB: u32 = 243;
const LANDSCAPE_ALPHA: u32 = 244;
const JPEG: u32 = 500;
const DXT1: u32 = u32::from_le_bytes(*b"DXT1");
const DXT3: u32 = u32::from_le_bytes(*b"DXT3");
const DXT5: u32 = u32::from_le_bytes(*b"DXT5");

/// The name of a texture record's pixel format, if it is one that this crate decodes.
pub fn format_name(format: u32) -> Option<&'static str> {
    Some(match format {
        R8G8B8 => "R8G8B8",
        A8R8G8B8 => "A8R8G8B8",
        X8R8G8B8 => "X8R8G8B8",
        R5G6B5 => "R5G6B5",
        A1R5G5B5 => "A1R5G5B5",
        A4R4G4B4 => "A4R4G4B4",
        A8 => "A8",
        LANDSCAPE_RGB => "landscape RGB",
        LANDSCAPE_ALPHA => "landscape alpha",
        Texture::P8 => "P8",
        Texture::INDEX16 => "INDEX16",
        JPEG => "JPEG",
        DXT1 => "DXT1",
        DXT3 => "DXT3",
        DXT5 => "DXT5",
        _ => return None,
    })
}

/// What a surface makes of its texture's fourth channel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Opacity {
    Ignored,
    Holes,
    Blended,
}

/// Decodes `texture`, or says what is wrong with it. Only indexed formats use `palette`.
pub fn decode(texture: &Texture, palette: &[u32], opacity: Opacity) -> Result<Image, String> {
    // Its record gives no size.
    if texture.format == JPEG {
        return jpeg(&texture.data).map_err(|cause| format!("its JPEG cannot be read: {cause}"));
    }
    let (width, height) = (texture.width, texture.height);
    if ![width, height].iter().all(|side| (1..=MAX_SIDE).contains(side)) {
        return Err(format!("it is {width} by {height}; a side must be 1 to {MAX_SIDE} pixels"));
    }
    let indexed = |index: usize| match palette.get(index) {
        _ if opacity == Opacity::Holes && index < FIRST_SOLID_INDEX => [0; 4],
        Some(&color) => rgba(color),
        None => [0, 0, 0, 255],
    };
    let mut pixels = match texture.format {
        R8G8B8 => plain(texture, |[b, g, r]| [r, g, b, 255]),
        A8R8G8B8 => plain(texture, |[b, g, r, a]| [r, g, b, a]),
        X8R8G8B8 => plain(texture, |[b, g, r, _]| [r, g, b, 255]),
        R5G6B5 => plain(texture, |word| unpack(word, [5, 6, 5, 0])),
        A1R5G5B5 => plain(texture, |word| unpack(word, [5, 5, 5, 1])),
        A4R4G4B4 => plain(texture, |word| unpack(word, [4; 4])),
        LANDSCAPE_RGB => plain(texture, |[r, g, b]| [r, g, b, 255]),
        A8 | LANDSCAPE_ALPHA => plain(texture, |[grey]| [grey, grey, grey, 255]),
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
    Image::new(width, height, pixels).ok_or_else(|| "it has too few pixels".into())
}

fn jpeg(bytes: &[u8]) -> Result<Image, String> {
    let options = DecoderOptions::default()
        .jpeg_set_out_colorspace(ColorSpace::RGB)
        .set_max_width(MAX_SIDE as usize)
        .set_max_height(MAX_SIDE as usize);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(bytes), options);
    let rgb = decoder.decode().map_err(|error| error.to_string().trim().to_owned())?;
    let (width, height) = decoder.dimensions().unwrap_or_default();
    let pixels = rgb.as_chunks().0.iter().map(|&[r, g, b]| [r, g, b, 255]).collect();
    Image::new(width as u32, height as u32, pixels).ok_or_else(|| "it is not in colour".into())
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
    decode_block: fn(&[u8], &mut [u8], usize),
) -> Result<Vec<Rgba>, String> {
    let (width, height) = (texture.width as usize, texture.height as usize);
    let (across, down) = (width.div_ceil(4), height.div_ceil(4));
    let data = first_bytes(texture, across * down * block_size)?;
    let row = across * 4;
    let mut padded = vec![[0; 4]; row * down * 4];
    for (index, block) in data.chunks_exact(block_size).enumerate() {
        let corner = 4 * (index / across * row + index % across);
        decode_block(block, padded[corner..].as_flattened_mut(), row * 4);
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
        decode(&texture(format, [1, 1], data), &palette, opacity).unwrap().pixels()[0]
    }

    #[test]
    fn every_format_gives_red_green_blue_and_opacity() {
        let red_block = [0x00, 0xF8, 0, 0, 0, 0, 0, 0];
        let cases: [(u32, &[u8], Rgba); 13] = [
            (R8G8B8, &[1, 2, 3], [3, 2, 1, 255]),
            (A8R8G8B8, &[1, 2, 3, 4], [3, 2, 1, 4]),
            (X8R8G8B8, &[1, 2, 3, 4], [3, 2, 1, 255]),
            (R5G6B5, &[0xE0, 0xFF], [255, 255, 0, 255]),
            (A1R5G5B5, &[0x1F, 0x00], [0, 0, 255, 0]),
            (A4R4G4B4, &[0x21, 0x43], [51, 34, 17, 68]),
            (LANDSCAPE_RGB, &[1, 2, 3], [1, 2, 3, 255]),
            (A8, &[9], [9, 9, 9, 255]),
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
        let image = decode(&five_by_two, &[], Opacity::Ignored).unwrap();
        let blues: Vec<u8> = image.pixels().iter().map(|pixel| pixel[2]).collect();
        assert_eq!(blues, [0, 0, 0, 0, 255, 0, 0, 0, 0, 255]);
    }

    #[test]
    fn a_broken_texture_is_refused_with_its_cause() {
        let cause = |texture| decode(&texture, &[], Opacity::Ignored).unwrap_err();
        assert!(cause(texture(R8G8B8, [2, 2], &[0; 11])).contains("needs 12 bytes"));
        assert!(cause(texture(DXT1, [0, 4], &[])).contains("0 by 4"));
        assert!(cause(texture(DXT1, [MAX_SIDE + 1, 4], &[])).contains("1 to 4096"));
        assert!(cause(texture(60, [1, 1], &[0; 9])).contains("format, 60,"));
        assert!(cause(texture(JPEG, [0, 0], &[0; 9])).contains("JPEG"));
    }

    #[test]
    fn a_jpeg_gives_its_own_size_whether_baseline_or_progressive() {
        // Each is 32 by 16: orange on the left, and blue on the right.
        let baseline = &include_bytes!("../tests/mesh/baseline.jpg")[..];
        for bytes in [baseline, include_bytes!("../tests/mesh/progressive.jpg")] {
            let image = decode(&texture(JPEG, [0, 0], bytes), &[], Opacity::Ignored).unwrap();
            assert_eq!((image.width(), image.height()), (32, 16));
            for (x, expected) in [(4, [240, 120, 20, 255]), (28, [20, 60, 220, 255])] {
                let pixel = image.at(x, 8);
                assert!((0..4).all(|i| pixel[i].abs_diff(expected[i]) < 6), "{pixel:?}");
            }
        }
    }
}
