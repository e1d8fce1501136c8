//! The map as squares: 8 m wide in the open, and halved near features down to the walker's radius.
//! In narrow gaps they are halved twice more.
//!
//! They only say where to look. Whether a walker can get from one to the next is up to the sweep.

use acmotion::{LandblockId, Position, Vec3};
use rustc_hash::FxHashMap;

use super::survey::{Feature, OVERHANG, survey, usual_detail};
use crate::Result;
use crate::scene::{Scene, around, level_gap};

/// The side of the largest squares, in metres. It divides a landblock's.
const TILE: f32 = 8.0;
const TILES_IN_LANDBLOCK: i32 = (LandblockId::SIZE / TILE) as i32;
/// Features further from their landblock's corner than this many tiles are damage.
const FARTHEST_TILE: f32 = 256.0;

/// The rooms of one landblock, or else the outdoors. Layers overlap on the map.
type Layer = Option<LandblockId>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Square {
    layer: Layer,
    /// Its south-west corner, in sides of the smallest square from that of the world.
    corner: [i32; 2],
    /// Its side is that of the smallest square, times two to this power.
    level: u8,
}

/// Some whole tiles, as a rectangle in metres from the corner of a landblock.
pub(super) struct Area {
    landblock: LandblockId,
    least: Vec3,
    most: Vec3,
}

impl Area {
    /// The tiles within `reach` metres of a place.
    pub fn around(place: &Position, reach: f32) -> Self {
        let corner = |by: f32, more: i32| {
            let metres = |at: f32| (tile_line(at + by) + more) as f32 * TILE;
            Vec3::new(metres(place.origin.x), metres(place.origin.y), 0.0)
        };
        Self { landblock: place.cell.landblock(), least: corner(-reach, 0), most: corner(reach, 1) }
    }

    /// Metres to a point in `landblock`'s axes as seen from above, or 0 if the point is inside.
    pub fn gap(&self, landblock: LandblockId, point: Vec3) -> f32 {
        let Vec3 { x, y, .. } = point + self.landblock.offset_to(landblock);
        let (east, north) =
            (x - x.clamp(self.least.x, self.most.x), y - y.clamp(self.least.y, self.most.y));
        Vec3::new(east, north, 0.0).length()
    }
}

#[derive(Clone)]
pub(super) struct Squares {
    radius: f32,
    /// The level of a tile.
    top: u8,
    /// The side of the smallest square, in metres.
    unit: f32,
    /// By landblock and whether indoors, and then by tile within it.
    features: FxHashMap<(LandblockId, bool), FxHashMap<[i32; 2], Vec<Feature>>>,
    /// For each tile that has been seen, its place in `tree`.
    tiles: FxHashMap<Square, u32>,
    /// For each square, the place of the first of its four quarters, or 0 if it is not split.
    tree: Vec<u32>,
}

impl Squares {
    pub fn new(radius: f32) -> Self {
        let (mut top, mut unit) = (0, TILE);
        while unit > usual_detail(radius) / 4.0 {
            (top, unit) = (top + 1, unit / 2.0);
        }
        let (features, tiles, tree) = Default::default();
        Self { radius, top, unit, features, tiles, tree }
    }

    pub fn under(&mut self, scene: &mut Scene, position: &Position) -> Result<Square> {
        let layer = position.cell.is_indoors().then(|| position.cell.landblock());
        let [x, y] = self.corner_of(position.cell.landblock());
        let units = |metres: f32| libm::floorf(metres / self.unit) as i32;
        self.over(scene, layer, [x + units(position.origin.x), y + units(position.origin.y)])
    }

    /// The squares that touch one, at a side or a corner.
    pub fn beside(&mut self, scene: &mut Scene, square: Square) -> Result<Vec<Square>> {
        let ([x, y], side) = (square.corner, 1 << square.level);
        let mut found = Vec::with_capacity(12);
        // Each side takes one corner along.
        let sides =
            [([x - 1, y - 1], 0), ([x + side, y - 1], 1), ([x, y + side], 0), ([x - 1, y], 1)];
        for (mut unit, axis) in sides {
            let last = unit[axis] + side;
            while unit[axis] <= last {
                let next = self.over(scene, square.layer, unit)?;
                unit[axis] = next.corner[axis] + (1 << next.level);
                if !found.contains(&next) {
                    found.push(next);
                }
            }
        }
        Ok(found)
    }

    /// The level way from a position to the middle of a square.
    pub fn way_to(&self, from: &Position, square: Square) -> Vec3 {
        self.middle(square, from.cell.landblock()) - from.origin.with_z(0.0)
    }

    /// Whether a square is no larger than those beside an obstacle.
    pub fn is_small(&self, square: Square) -> bool {
        self.side(square) <= usual_detail(self.radius)
    }

    /// Forgets the survey of a landblock, and how the tiles are split that `area` reaches into.
    pub fn forget(&mut self, landblock: LandblockId, area: &Area) {
        self.features.retain(|&(surveyed, _), _| surveyed != landblock);
        let mut tiles = std::mem::take(&mut self.tiles);
        tiles.retain(|&tile, _| area.gap(area.landblock, self.middle(tile, area.landblock)) > 0.0);
        self.tiles = tiles;
    }

    pub fn side(&self, square: Square) -> f32 {
        self.unit * f32::from(1_u16 << square.level)
    }

    /// At height 0, in metres from the corner of `landblock`.
    pub fn middle(&self, square: Square, landblock: LandblockId) -> Vec3 {
        let corner = self.corner_of(landblock);
        let metres = |axis: usize| {
            (square.corner[axis] - corner[axis]) as f32 * self.unit + self.side(square) / 2.0
        };
        Vec3::new(metres(0), metres(1), 0.0)
    }

    fn corner_of(&self, landblock: LandblockId) -> [i32; 2] {
        [landblock.x(), landblock.y()]
            .map(|line| (i32::from(line) * TILES_IN_LANDBLOCK) << self.top)
    }

    fn over(&mut self, scene: &mut Scene, layer: Layer, unit: [i32; 2]) -> Result<Square> {
        let at_level = |level| Square { layer, corner: unit.map(|n| n >> level << level), level };
        let tile = at_level(self.top);
        let mut place = match self.tiles.get(&tile) {
            Some(&place) => place as usize,
            None => {
                let (features, place) = (self.features_near(scene, tile)?, self.tree.len());
                self.tree.push(0);
                self.split(place, Vec3::ZERO, TILE, &features);
                self.tiles.insert(tile, place as u32);
                place
            }
        };
        let mut level = self.top;
        while let first @ 1.. = self.tree[place] {
            level -= 1;
            place = first as usize + (unit[0] >> level & 1 | (unit[1] >> level & 1) << 1) as usize;
        }
        Ok(at_level(level))
    }

    /// `middle` and `features` are in metres from the middle of their tile.
    fn split(&mut self, place: usize, middle: Vec3, side: f32, features: &[Feature]) {
        let matters =
            |it: &&Feature| side > it.detail.max(self.unit) && self.is_near(it, middle, side);
        let (near, first): (Vec<_>, _) =
            (features.iter().filter(matters).copied().collect(), self.tree.len());
        if !near.is_empty() {
            self.tree[place] = first as u32;
            self.tree.extend([0; 4]);
            for (place, [x, y]) in
                (first..).zip([[-1.0, -1.0], [1.0, -1.0], [-1.0, 1.0], [1.0, 1.0]])
            {
                self.split(place, middle + Vec3::new(x, y, 0.0) * (side / 4.0), side / 2.0, &near);
            }
        }
    }

    /// Whether a walker somewhere in a square could touch a feature.
    fn is_near(&self, feature: &Feature, middle: Vec3, side: f32) -> bool {
        let reach = side * std::f32::consts::FRAC_1_SQRT_2 + self.radius + feature.radius;
        level_gap(middle - feature.start, feature.along) < reach
    }

    /// In metres from the tile's middle.
    fn features_near(&mut self, scene: &mut Scene, tile: Square) -> Result<Vec<Feature>> {
        let landblocks: Vec<_> = match tile.layer {
            Some(landblock) => vec![landblock],
            None => {
                let line =
                    |units: i32| ((units >> self.top) / TILES_IN_LANDBLOCK).clamp(0, 254) as u8;
                let span = -OVERHANG..LandblockId::SIZE + OVERHANG;
                let near = around(LandblockId::new(line(tile.corner[0]), line(tile.corner[1])), 1);
                let middles = near.map(|landblock| (landblock, self.middle(tile, landblock)));
                let middles =
                    middles.filter(|(_, at)| span.contains(&at.x) && span.contains(&at.y));
                middles.map(|(landblock, _)| landblock).collect()
            }
        };
        let mut near = Vec::new();
        for landblock in landblocks {
            let key = (landblock, tile.layer.is_some());
            if !self.features.contains_key(&key) {
                let by_tile = self.by_tile(&survey(scene, landblock, key.1)?);
                self.features.insert(key, by_tile);
            }
            let middle = self.middle(tile, landblock);
            let features = self.features[&key].get(&[middle.x, middle.y].map(tile_line));
            let moved = |it: &Feature| Feature { start: it.start - middle, ..*it };
            near.extend(features.into_iter().flatten().map(moved));
        }
        Ok(near)
    }

    fn by_tile(&self, features: &[Feature]) -> FxHashMap<[i32; 2], Vec<Feature>> {
        let mut tiles = FxHashMap::<_, Vec<_>>::default();
        for feature in features {
            let (a, b) = (feature.start, feature.start + feature.along);
            let margin = feature.radius + self.radius;
            let lines =
                |a: f32, b: f32| tile_line(a.min(b) - margin)..=tile_line(a.max(b) + margin);
            for x in lines(a.x, b.x) {
                for y in lines(a.y, b.y) {
                    let middle = Vec3::new(x as f32 + 0.5, y as f32 + 0.5, 0.0) * TILE;
                    if self.is_near(feature, middle, TILE) {
                        tiles.entry([x, y]).or_default().push(*feature);
                    }
                }
            }
        }
        tiles
    }
}

fn tile_line(metres: f32) -> i32 {
    libm::floorf(metres / TILE).clamp(-FARTHEST_TILE, FARTHEST_TILE) as i32
}
