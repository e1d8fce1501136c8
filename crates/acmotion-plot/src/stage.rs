//! Solid things, drawn from one side without perspective: figures, and buildings cut open.

use acmotion::geometry::Polygon;
use acmotion::{Frame, Quat, Vec3};
use acmotion_dat::Source;
use acmotion_dat::records::{self as dat, EnvCell, Environment, GfxObj, Paint, Setup, Surface};

use crate::canvas::{Canvas, Pixel};
use crate::viewport::bounds;
use crate::{Colour, Result};

/// Each pixel is the mean of this many samples across and down.
const FINENESS: usize = 3;

/// Faces with their colours. Only their fronts are drawn, so a room's near walls do not hide it.
#[derive(Clone, Default)]
pub struct Solid(pub Vec<(Vec<Vec3>, Colour)>);

impl Solid {
    /// A GfxObj, or a Setup at rest. What the source lacks is left out.
    pub fn model(source: &dyn Source, id: u32) -> Result<Self> {
        let Some(setup) = source.get::<Setup>(id)? else { return Self::mesh(source, id) };
        let pose = setup.placement(0).into_iter().flat_map(|pose| &pose.parts).map(frame);
        Ok(Self::posed(&Self::parts(source, id)?, pose))
    }

    /// The mesh of each part of a Setup.
    pub fn parts(source: &dyn Source, setup: u32) -> Result<Vec<Self>> {
        let parts = source.get::<Setup>(setup)?.unwrap_or_default().parts;
        parts.into_iter().map(|id| Self::mesh(source, id)).collect()
    }

    pub fn posed(parts: &[Self], pose: impl Iterator<Item = Frame>) -> Self {
        Self(
            parts.iter().zip(pose).flat_map(|(part, frame)| part.clone().placed(frame).0).collect(),
        )
    }

    /// A room, and apart from it its furniture, in its landblock's axes.
    pub fn room(source: &dyn Source, id: u32) -> Result<[Self; 2]> {
        let cell = source.get::<EnvCell>(id)?.unwrap_or_default();
        let environment = source.get::<Environment>(cell.environment)?.unwrap_or_default();
        let Some(shape) = environment.shape(cell.shape) else { return Ok(Default::default()) };
        let room = Self::new(source, &shape.polygons, &shape.vertices, &cell.surfaces)?
            .placed(frame(&cell.frame));
        let mut furniture = Self::default();
        for object in cell.statics.iter().flatten() {
            furniture.0.extend(Self::model(source, object.model)?.placed(frame(&object.frame)).0);
        }
        Ok([room, furniture])
    }

    pub fn placed(mut self, frame: Frame) -> Self {
        self.0
            .iter_mut()
            .flat_map(|face| &mut face.0)
            .for_each(|corner| *corner = frame.to_outer(*corner));
        self
    }

    pub fn corners(&self) -> impl Iterator<Item = Vec3> {
        self.0.iter().flat_map(|face| face.0.iter().copied())
    }

    fn mesh(source: &dyn Source, id: u32) -> Result<Self> {
        let model = source.get::<GfxObj>(id)?.unwrap_or_default();
        Self::new(
            source,
            &model.drawing.unwrap_or_default().polygons,
            &model.vertices,
            &model.surfaces,
        )
    }

    fn new(
        source: &dyn Source,
        polygons: &[dat::Polygon],
        vertices: &[dat::Vertex],
        surfaces: &[u32],
    ) -> Result<Self> {
        let surfaces: Vec<Option<Surface>> =
            surfaces.iter().map(|&id| source.get(id)).collect::<Result<_, _>>()?;
        let positions: std::collections::HashMap<_, _> =
            vertices.iter().map(|vertex| (vertex.id, vertex.position)).collect();
        let face = |polygon: &dat::Polygon| {
            let corners: Vec<Vec3> = polygon
                .vertices
                .iter()
                .filter_map(|id| Some((*positions.get(id)?).into()))
                .collect();
            let colour =
                match surfaces.get(usize::try_from(polygon.front_surface).ok()?)?.as_ref()?.paint {
                    Paint::Color(argb) => {
                        Colour::rgb((argb >> 16) as u8, (argb >> 8) as u8, argb as u8)
                    }
                    // Textures would be noise at this size.
                    Paint::Texture { .. } if normal(&corners)?.z > 0.5 => {
                        Colour::rgb(206, 170, 124)
                    }
                    Paint::Texture { .. } => Colour::rgb(240, 230, 208),
                };
            Some((corners, colour))
        };
        let drawn =
            polygons.iter().filter(|polygon| polygon.stippling & dat::Polygon::NO_FRONT_UVS == 0);
        Ok(Self(drawn.filter_map(face).collect()))
    }
}

fn frame(stored: &dat::Frame) -> Frame {
    Frame::new(stored.origin.into(), stored.placed_rotation().into())
}

pub fn normal(corners: &[Vec3]) -> Option<Vec3> {
    // Scaled up, since the engine gives no plane to a face as small as a fingertip.
    let large: Vec<Vec3> = corners.iter().map(|&corner| (corner - corners[0]) * 100.0).collect();
    Some(Polygon::new(&large)?.plane().normal)
}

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
pub struct Stage {
    width: usize,
    samples: Vec<(f32, Colour)>,
}

impl Stage {
    pub fn new(size: Pixel) -> Self {
        let [width, height] = size.map(|side| side as usize * FINENESS);
        Self { width, samples: vec![(f32::INFINITY, Colour::BLACK); width * height] }
    }

    pub fn draw(&mut self, solid: &Solid, camera: &Camera) {
        let sun = Vec3::new(-0.45, -0.6, 0.66);
        for (corners, colour) in &solid.0 {
            let facing = normal(corners).map(|normal| camera.to_own_axes * normal);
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
