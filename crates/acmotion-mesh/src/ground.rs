//! What the terrain is painted with.

use std::sync::Arc;

use acmotion::CellId;
use acmotion_dat::records::Region;

use crate::decode::Opacity;
use crate::image::rgba;
use crate::surfaces::Colors;
use crate::{Image, Library, Material, Rgba, Texture};

/// What one kind of ground looks like.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Ground {
    /// Its texture, or else its colour on the map. All are [`Ground::SIDE`] pixels square.
    pub image: Image,
    /// How many times the image repeats along a square's side.
    pub tiling: u32,
}

/// The corners of one 24 m square of terrain: south-west, south-east, north-west and north-east.
/// Its texture coordinates run from 0 to 1, east and north.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Square {
    /// Each corner's terrain type, which is an index into [`Library::grounds`].
    pub kinds: [u8; 4],
    /// Whether a road passes each corner.
    pub roads: [bool; 4],
}

impl Ground {
    /// The index of the road, which follows the 32 terrain types.
    pub const ROAD: usize = 32;
    /// The side of every ground's image, in pixels.
    pub const SIDE: u32 = 256;
}

/// Where a road starts to fade and where it ends, in metres from its middle.
const ROAD_EDGE: [f32; 2] = [3.8, 4.4];

impl Square {
    pub(crate) fn of(words: [u16; 4]) -> Self {
        Self { kinds: words.map(|word| (word >> 2 & 31) as u8), roads: words.map(|w| w & 3 != 0) }
    }

    /// Each corner's ground fills its quarter, and fades into the next.
    fn paint(self, grounds: &[Ground]) -> Image {
        let side = Ground::SIDE;
        Image::from_fn(side, side, |x, y| {
            let sample = |kind: usize| {
                let Ground { image, tiling } = &grounds[kind];
                image.at(x.wrapping_mul(*tiling), y.wrapping_mul(*tiling))
            };
            let (u, v) = ((x as f32 + 0.5) / side as f32, (y as f32 + 0.5) / side as f32);
            let row = |first: usize| {
                let corner = |east: usize| move || sample(self.kinds[first + east].into());
                mix(corner(0), corner(1), smoothstep([0.4, 0.6], u))
            };
            let land = || mix(|| row(0), || row(2), smoothstep([0.4, 0.6], v));
            mix(|| sample(Ground::ROAD), land, smoothstep(ROAD_EDGE, self.metres_to_road(u, v)))
        })
    }

    /// A road joins the corners that have one: along a side, or across if only opposite ones do.
    fn metres_to_road(self, u: f32, v: f32) -> f32 {
        let (east, north) = (1.0 - u, 1.0 - v);
        let gap = match self.roads {
            [false, false, false, false] => 1.0,
            [true, true, true, true] => 0.0,
            [true, false, false, true] => (u - v).abs() * 0.5_f32.sqrt(),
            [false, true, true, false] => (u - north).abs() * 0.5_f32.sqrt(),
            [sw, se, nw, ne] => {
                let corners = [(sw, u, v), (se, east, v), (nw, u, north), (ne, east, north)];
                let corners = corners.map(|(has, x, y)| (has, (x * x + y * y).sqrt()));
                let sides = [(sw && se, v), (nw && ne, north), (sw && nw, u), (se && ne, east)];
                let roads = corners.into_iter().chain(sides).filter(|&(has, _)| has);
                roads.fold(1.0_f32, |least, (_, gap)| least.min(gap))
            }
        };
        gap * CellId::SIZE
    }
}

fn smoothstep([low, high]: [f32; 2], value: f32) -> f32 {
    let t = ((value - low) / (high - low)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

fn mix(from: impl Fn() -> Rgba, to: impl Fn() -> Rgba, share: f32) -> Rgba {
    match share {
        0.0 => from(),
        1.0 => to(),
        _ => {
            let (from, to) = (from().map(f32::from), to().map(f32::from));
            std::array::from_fn(|i| (from[i] + (to[i] - from[i]) * share + 0.5) as u8)
        }
    }
}

impl Library {
    /// Each terrain type's ground and then the road's, for a shader that blends them itself.
    pub fn grounds(&mut self) -> Arc<[Ground]> {
        if let Some(grounds) = &self.grounds {
            return grounds.clone();
        }
        // Without a region there is no terrain, which the engine reports.
        let region: Region = self.read(Region::ID).unwrap_or_default();
        let grounds = (0..=Ground::ROAD).map(|kind| self.ground(&region, kind)).collect();
        self.grounds.insert(grounds).clone()
    }

    fn ground(&mut self, region: &Region, kind: usize) -> Ground {
        let mut entries = region.land_textures.terrain.iter();
        let entry = entries.find(|entry| entry.texture != 0 && entry.terrain_type == kind as u32);
        let image = entry.and_then(|entry| {
            let image = self.image(entry.texture, &Colors::Own, Opacity::Ignored);
            self.or_warn("texture", entry.texture, image)
        });
        let on_map = region.terrain_types.get(kind).map(|terrain| terrain.color);
        let color = on_map
            .filter(|color| color << 8 != 0)
            .map_or(usual_color(kind), |color| rgba(color | 0xFF00_0000));
        Ground {
            image: image.unwrap_or_else(|| Image::flat(color)).squared(Ground::SIDE),
            tiling: entry.map_or(1, |entry| entry.tiling.max(1)),
        }
    }

    pub(crate) fn ground_material(&mut self, square: Square) -> Material {
        let texture = self.squares.get(&square).unwrap_or_else(|| {
            let grounds = self.grounds();
            self.squares.share(square, Texture::new(0, move || square.paint(&grounds)))
        });
        Material { texture: Some(texture), square: Some(square), ..Material::plain([255; 4]) }
    }
}

/// For ground that the region gives neither a texture nor a colour.
fn usual_color(kind: usize) -> Rgba {
    match kind {
        16..=20 => [52, 104, 160, 255],
        Ground::ROAD => [158, 138, 104, 255],
        _ => [104, 140, 76, 255],
    }
}
