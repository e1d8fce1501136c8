//! Four textures, one in each of the game's common formats.

use acmotion_dat::RecordSet;
use acmotion_dat::records::{self as dat, Palette, Surface, SurfaceTexture, Texture};

use crate::error::Result;
use crate::mesh::Paint;

pub const PLASTER: Paint = Paint::Surface(1);
pub const STONE: Paint = Paint::Surface(2);
pub const PLANKS: Paint = Paint::Surface(3);
pub const TILES: Paint = Paint::Surface(4);
/// A colour that glows.
pub const FLAME: Paint = Paint::Surface(5);

const SIZE: u32 = 64;
const PALETTE: u32 = 0x0400_0001;
const B8G8R8: u32 = 20;
const B8G8R8A8: u32 = 21;
const DXT1: u32 = u32::from_le_bytes(*b"DXT1");
/// A surface's flag for a picture.
const IMAGE: u32 = 2;

pub fn add(records: &mut RecordSet) -> Result<()> {
    let pixels = || (0..SIZE * SIZE).map(|index| (index % SIZE, index / SIZE));
    let pictures: [(u32, Vec<u8>); 4] = [
        (
            Texture::INDEX16,
            pixels().flat_map(|(x, y)| (scatter(x / 2, y / 2) as u16 % 8).to_le_bytes()).collect(),
        ),
        (DXT1, stone()),
        (B8G8R8, pixels().flat_map(|(x, y)| reversed(planks(x, y))).collect()),
        (
            B8G8R8A8,
            pixels().flat_map(|(x, y)| reversed(tiles(x, y)).into_iter().chain([0xFF])).collect(),
        ),
    ];
    let plaster = |shade: u32| {
        let [red, green, blue] = shaded([236, 224, 196], 95 + shade * 5 / 7);
        u32::from_be_bytes([0xFF, red, green, blue])
    };
    records.insert(&Palette { id: PALETTE, colors: (0..8).map(plaster).collect() })?;
    for (number, (format, data)) in (1..).zip(pictures) {
        let (pixels, picture) = (0x0600_0000 | number, 0x0500_0000 | number);
        let palette = (format == Texture::INDEX16).then_some(PALETTE);
        records.insert(&Texture {
            id: pixels,
            category: 0,
            width: SIZE,
            height: SIZE,
            format,
            data,
            palette,
        })?;
        records.insert(&SurfaceTexture {
            id: picture,
            category: 0,
            kind: 2,
            textures: vec![pixels],
        })?;
        let paint = dat::Paint::Texture { texture: picture, palette: 0 };
        records.insert(&Surface {
            id: 0x0800_0000 | number,
            flags: IMAGE,
            paint,
            diffuse: 1.0,
            ..Surface::default()
        })?;
    }
    let paint = dat::Paint::Color(0xFFFF_D890);
    records.insert(&Surface {
        id: 0x0800_0005,
        flags: 1,
        paint,
        luminosity: 1.0,
        ..Surface::default()
    })?;
    Ok(())
}

/// A number that looks random and depends only on `x` and `y`.
fn scatter(x: u32, y: u32) -> u32 {
    let mixed = x.wrapping_mul(0x9E37_79B1) ^ y.wrapping_add(7).wrapping_mul(0x85EB_CA6B);
    (mixed ^ mixed >> 15).wrapping_mul(0x2C1B_3C6D) >> 16
}

fn shaded(colour: [u8; 3], percent: u32) -> [u8; 3] {
    colour.map(|part| (u32::from(part) * percent / 100).min(255) as u8)
}

fn reversed([red, green, blue]: [u8; 3]) -> [u8; 3] {
    [blue, green, red]
}

fn planks(x: u32, y: u32) -> [u8; 3] {
    let board = y / 8;
    let is_gap = y.is_multiple_of(8) || x == scatter(board, 0) % SIZE;
    shaded(
        [172, 126, 80],
        if is_gap { 64 } else { 88 + scatter(board, 1) % 16 + scatter(x / 16, y) % 6 },
    )
}

fn tiles(x: u32, y: u32) -> [u8; 3] {
    let (row, along) = (y / 8, (x + y / 8 % 2 * 4) % SIZE);
    shaded(
        [176, 84, 58],
        if along.is_multiple_of(8) { 74 } else { 74 + y % 8 * 4 + scatter(along / 8, row) % 12 },
    )
}

/// Blocks of 4 by 4 pixels, each with two colours: its stone's, and the mortar's.
fn stone() -> Vec<u8> {
    let packed = |[red, green, blue]: [u8; 3]| {
        (u16::from(red >> 3) << 11 | u16::from(green >> 2) << 5 | u16::from(blue >> 3))
            .to_le_bytes()
    };
    let blocks = SIZE / 4;
    let block = |index: u32| {
        let (x, y) = (index % blocks, index / blocks);
        let (row, along) = (y / 2, (x + y / 2 % 2 * 2) % blocks);
        let face = shaded([160, 156, 148], 85 + scatter(along / 4, row) % 25);
        let left_joint = u8::from(along.is_multiple_of(4));
        let top_line = if y.is_multiple_of(2) { 0b0101_0101 } else { left_joint };
        [
            &packed(face)[..],
            &packed([104, 100, 96]),
            &[top_line, left_joint, left_joint, left_joint],
        ]
        .concat()
    };
    (0..blocks * blocks).flat_map(block).collect()
}
