//! Solid things, drawn from one side without perspective: figures, and buildings cut open.

use acmotion::{Quat, Vec3};
use acmotion_mesh::face_normal;

use crate::Colour;
use crate::canvas::{Canvas, Pixel};
use crate::solid::Solid;
use crate::viewport::bounds;

/// Each pixel is the mean of this many samples across and down.
const FINENESS: usize = 3;

/// Looks along its own +y.
#[derive(Clone, Copy)]
pub struct Camera {
    to_own_axes: Quat,
    /// Where the world's origin is drawn.
    pub origin: Pixel,
    /// Pixels to a metre.
    pub scale: f32,
}

impl Camera {
    /// Faces a heading, and looks down by an angle, both in degrees.
    pub fn new(heading: f32, downward: f32) -> Self {
        let rotation =
            Quat::from_heading(heading) * Quat::from_spin(Vec3::X * -downward.to_radians());
        Self { to_own_axes: rotation.inverse(), origin: [0.0; 2], scale: 1.0 }
    }

    /// Zoomed and moved to show all the points on a canvas of this size.
    pub fn fitted(self, points: impl Iterator<Item = Vec3>, size: Pixel, border: f32) -> Self {
        let [min, max] = bounds(points.map(|point| self.pixel(point)));
        let fit = |axis: usize| (size[axis] - 2.0 * border) / (max[axis] - min[axis]).max(1.0);
        let scale = fit(0).min(fit(1));
        Self {
            origin: [0, 1].map(|axis| size[axis] / 2.0 - min[axis].midpoint(max[axis]) * scale),
            scale,
            ..self
        }
    }

    pub fn pixel(&self, point: Vec3) -> Pixel {
        let own = self.to_own_axes * point;
        [self.origin[0] + own.x * self.scale, self.origin[1] - own.z * self.scale]
    }

    /// Whether it sees the front of a face with this normal.
    pub fn faces(&self, normal: Vec3) -> bool {
        self.depth(normal) < 0.0
    }

    fn depth(&self, point: Vec3) -> f32 {
        (self.to_own_axes * point).y
    }
}

/// Samples, each with the colour and depth of the nearest thing drawn there.
pub struct Rasteriser {
    width: usize,
    samples: Vec<(f32, Colour)>,
}

impl Rasteriser {
    pub fn new(size: Pixel) -> Self {
        let [width, height] = size.map(|side| side as usize * FINENESS);
        Self { width, samples: vec![(f32::INFINITY, Colour::BLACK); width * height] }
    }

    pub fn draw(&mut self, solid: &Solid, camera: &Camera) {
        let sun = Vec3::new(-0.45, -0.6, 0.66);
        for (corners, colour) in &solid.0 {
            let facing = face_normal(corners).map(|normal| camera.to_own_axes * normal);
            if let Some(facing) = facing.filter(|facing| facing.y < 0.0) {
                let points: Vec<_> = corners
                    .iter()
                    .map(|&corner| (camera.pixel(corner), camera.depth(corner)))
                    .collect();
                self.fill(&points, colour.lit(0.74 + 0.32 * facing.dot(sun)));
            }
        }
    }

    /// A stretch of line, which is hidden by what is before it.
    pub fn line(&mut self, ends: [Vec3; 2], colour: Colour, width: f32, camera: &Camera) {
        let [(from, near), (to, far)] = ends.map(|end| (camera.pixel(end), camera.depth(end)));
        let length = (to[0] - from[0]).hypot(to[1] - from[1]).max(1e-3);
        let [x, y] = [0, 1].map(|axis| (to[axis] - from[axis]) / length * width / 2.0);
        let corner = |end: Pixel, on: f32, aside: f32| {
            [end[0] + x * on - y * aside, end[1] + y * on + x * aside]
        };
        self.fill(
            &[
                (corner(from, -0.4, 1.0), near),
                (corner(to, 0.4, 1.0), far),
                (corner(to, 0.4, -1.0), far),
                (corner(from, -0.4, -1.0), near),
            ],
            colour,
        );
    }

    /// Fills a convex polygon whose corners have depths, row by row.
    fn fill(&mut self, corners: &[(Pixel, f32)], colour: Colour) {
        let fine = FINENESS as f32;
        let [[_, top], [_, bottom]] = bounds(corners.iter().map(|corner| corner.0));
        let span = |from: f32, to: f32, limit: usize| {
            (from * fine).round() as usize..((to * fine).round() as usize).min(limit)
        };
        for row in span(top, bottom, self.samples.len() / self.width) {
            let y = (row as f32 + 0.5) / fine;
            let edges = corners
                .iter()
                .zip(corners.iter().cycle().skip(1))
                .filter(|(a, b)| (a.0[1] <= y) != (b.0[1] <= y));
            let mut crossings = edges.map(|(a, b)| {
                let share = (y - a.0[1]) / (b.0[1] - a.0[1]);
                (a.0[0] + (b.0[0] - a.0[0]) * share, a.1 + (b.1 - a.1) * share)
            });
            let (Some(one), Some(other)) = (crossings.next(), crossings.next()) else { continue };
            let (left, right) = if one.0 < other.0 { (one, other) } else { (other, one) };
            for column in span(left.0, right.0, self.width) {
                let depth = left.1
                    + (right.1 - left.1) * ((column as f32 + 0.5) / fine - left.0)
                        / (right.0 - left.0);
                let sample = &mut self.samples[row * self.width + column];
                if depth < sample.0 {
                    *sample = (depth, colour);
                }
            }
        }
    }

    /// Paints what was drawn over a canvas of the same size.
    pub fn show(&self, canvas: &mut Canvas) {
        let width = self.width / FINENESS;
        for (pixels, rows) in
            canvas.pixels().chunks_mut(width).zip(self.samples.chunks(self.width * FINENESS))
        {
            for (column, pixel) in pixels.iter_mut().enumerate() {
                let mut sum = [0; 4];
                for (depth, colour) in
                    rows.chunks(self.width).flat_map(|row| &row[column * FINENESS..][..FINENESS])
                {
                    let seen = if depth.is_finite() { colour.0 } else { *pixel };
                    (0..4).for_each(|part| sum[part] += usize::from(seen[part]));
                }
                *pixel = sum.map(|total| (total / (FINENESS * FINENESS)) as u8);
            }
        }
    }
}
