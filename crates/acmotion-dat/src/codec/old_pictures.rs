//! Pictures and palettes from before June 2005, read as the records that replaced them.
//!
//! A record 0x05...... was then the picture itself. It reads as a SurfaceTexture with one Texture,
//! whose id is in the range 0x07......, which those files do not use.

use super::{Decoded, Reader};
use crate::records::{SurfaceTexture, Texture};

/// A later palette has each of the old 256 colours this many times, and the first run is the hole.
const PALETTE_SPREAD: u16 = 8;
/// Far more than an index of one byte reaches, and few enough to fit a record when spread.
pub(super) const MAX_COLORS: usize = 65_536;

const B8G8R8: u32 = 20;
const B5G6R5: u32 = 23;
const B5G5R5A1: u32 = 25;
const B4G4R4A4: u32 = 26;
const LANDSCAPE_R8G8B8: u32 = 243;
const LANDSCAPE_MASK: u32 = 244;

/// The record that holds the pixels of the Texture `id`, if that is not its own.
pub(crate) fn picture_of(id: u32) -> Option<u32> {
    (id >> 24 == 0x07).then_some(0x0500_0000 | id & 0xFF_FFFF)
}

/// The Texture that the pixels of the record `id` are read as, if it is a picture.
pub(crate) fn texture_of(id: u32) -> Option<u32> {
    (id >> 24 == 0x05).then_some(0x0700_0000 | id & 0xFF_FFFF)
}

pub(super) fn spread_palette(colors: Vec<u32>) -> Vec<u32> {
    colors.into_iter().flat_map(|color| [color; PALETTE_SPREAD as usize]).collect()
}

pub(super) fn read_surface_texture(id: u32, r: &mut Reader) -> Decoded<SurfaceTexture> {
    read_picture(id, r)?;
    Ok(SurfaceTexture { id, category: 0, kind: 2, textures: texture_of(id).into_iter().collect() })
}

pub(super) fn read_texture(id: u32, r: &mut Reader) -> Decoded<Texture> {
    r.expect_id(picture_of(id).unwrap_or(id))?;
    if picture_of(id).is_some() {
        return read_picture(id, r);
    }
    let [width, height] = r.get::<[u32; 2]>()?;
    let data =
        r.table(area(width, height), |[red, green, blue]| [blue, green, red])?.into_flattened();
    Ok(Texture { id, category: 0, width, height, format: B8G8R8, data, palette: None })
}

fn area(width: u32, height: u32) -> usize {
    (width as usize).saturating_mul(height as usize)
}

fn read_picture(id: u32, r: &mut Reader) -> Decoded<Texture> {
    let [kind, width, height] = r.get::<[u32; 3]>()?;
    let count = area(width, height);
    let words = |r: &mut Reader| Ok(r.bytes(count.saturating_mul(2))?.to_vec());
    let (format, data) = match kind {
        2 => {
            let spread = |[index]: [u8; 1]| (u16::from(index) * PALETTE_SPREAD).to_le_bytes();
            (Texture::INDEX16, r.table(count, spread)?.into_flattened())
        }
        3 => (B5G5R5A1, words(r)?),
        4 => (B4G4R4A4, words(r)?),
        7 => (B5G6R5, words(r)?),
        10 => {
            let (red, green, blue) = (r.bytes(count)?, r.bytes(count)?, r.bytes(count)?);
            (LANDSCAPE_R8G8B8, (0..count).flat_map(|at| [red[at], green[at], blue[at]]).collect())
        }
        11 => (LANDSCAPE_MASK, r.bytes(count)?.to_vec()),
        _ => return Err(r.fault(format!("has pixels of type {kind}, which is not known"))),
    };
    let palette = r.get_if(format == Texture::INDEX16)?;
    r.align()?;
    Ok(Texture { id, category: 0, width, height, format, data, palette })
}
