//! Which part of the world a map shows.

use acmotion::{Landblock, LandblockId, Position, Vec3};

use crate::canvas::Pixel;

/// North is up. Points are in metres from the south-west corner of `anchor`.
#[derive(Clone, Copy)]
pub struct Viewport {
    pub anchor: LandblockId,
    /// Pixels to a metre.
    pub scale: f32,
    pub size: Pixel,
    west: f32,
    north: f32,
}

/// A landblock, and where its own south-west corner is in a viewport.
pub type Tile = (Landblock, Vec3);

impl Viewport {
    /// Shows all the points with `margin` metres and a few pixels around them.
    pub fn around(
        anchor: LandblockId,
        points: impl Iterator<Item = Vec3>,
        margin: f32,
        size: Pixel,
    ) -> Self {
        const BORDER: f32 = 88.0;
        let [min, max] = bounds(points.map(|point| [point.x, point.y]));
        let fit = |axis: usize| (size[axis] - BORDER) / (max[axis] - min[axis] + 2.0 * margin);
        let scale = fit(0).min(fit(1));
        let west = min[0].midpoint(max[0]) - size[0] / 2.0 / scale;
        let north = min[1].midpoint(max[1]) + size[1] / 2.0 / scale;
        Self { anchor, scale, size, west, north }
    }

    pub fn pixel(&self, point: Vec3) -> Pixel {
        [(point.x - self.west) * self.scale, (self.north - point.y) * self.scale]
    }

    pub fn pixel_of(&self, position: &Position) -> Pixel {
        self.pixel(position.origin_in(self.anchor))
    }

    pub fn point(&self, [x, y]: Pixel) -> Vec3 {
        Vec3::new(self.west + x / self.scale, self.north - y / self.scale, 0.0)
    }

    /// Whether anything within `reach` metres of a point is in view.
    pub fn is_near(&self, point: Vec3, reach: f32) -> bool {
        let (pixel, reach) = (self.pixel(point), reach * self.scale);
        (0..2).all(|axis| (-reach..self.size[axis] + reach).contains(&pixel[axis]))
    }

    /// The numbers of the squares with this side that are in view, eastward and northward from the anchor.
    pub fn squares(&self, side: f32) -> [std::ops::RangeInclusive<i32>; 2] {
        let (near, far) = (self.point([0.0, self.size[1]]), self.point([self.size[0], 0.0]));
        let number = |metres: f32| (metres / side).floor() as i32;
        [number(near.x)..=number(far.x), number(near.y)..=number(far.y)]
    }
}

/// The least and the greatest of each coordinate, or zeros without any point.
pub fn bounds(points: impl Iterator<Item = [f32; 2]>) -> [[f32; 2]; 2] {
    let grow = |[min, max]: [[f32; 2]; 2], [low, high]: [[f32; 2]; 2]| {
        [[min[0].min(low[0]), min[1].min(low[1])], [max[0].max(high[0]), max[1].max(high[1])]]
    };
    points.map(|point| [point; 2]).reduce(grow).unwrap_or_default()
}
