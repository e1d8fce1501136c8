//! Terrain seen from above: its kinds, shading, contours, water and roads.
//!
//! Heights are smoothed between the corners, as on a printed map. Bodies walk on flat triangles.

use std::collections::HashMap;

use acmotion::{CellId, Vec3};

use crate::Colour;
use crate::canvas::{Canvas, round_number};
use crate::viewport::{Tile, Viewport, bounds};

const ROAD_WIDTH: f32 = 10.0;
const ROAD: Colour = Colour::rgb(226, 211, 176);
const SHALLOWS: Colour = Colour::rgb(146, 198, 220);
const DEEPS: Colour = Colour::rgb(84, 150, 198);
const SHORE: Colour = Colour::rgb(228, 216, 172);

/// Height, wetness, red, green and blue: all that is blended between corners.
type Blend = [f32; 5];

#[derive(Clone, Copy)]
struct Corner {
    blend: Blend,
    is_road: bool,
}

/// By column and row, counted in cells from the viewport's anchor.
type Corners = HashMap<(i32, i32), Corner>;

pub fn draw(canvas: &mut Canvas, view: &Viewport, tiles: &[Tile]) {
    let mut corners = Corners::new();
    for (landblock, offset) in tiles {
        let terrain = landblock.terrain();
        let (west, south) = ((offset.x / CellId::SIZE) as i32, (offset.y / CellId::SIZE) as i32);
        for (index, (&height, &word)) in (0..).zip(terrain.heights().iter().zip(terrain.words())) {
            corners.insert((west + index / 9, south + index % 9), Corner::new(height, word));
        }
    }
    let is_in_view = |&(x, y): &(i32, i32)| view.is_near(point(x, y), CellId::SIZE);
    let mut shown: Vec<(i32, i32)> = corners.keys().copied().filter(is_in_view).collect();
    shown.sort_unstable();
    let [[low, _], [high, _]] = bounds(shown.iter().map(|key| [corners[key].blend[0], 0.0]));
    // Contours are left out where a cell is so small that they would merge.
    let contours = (view.scale > 0.6).then(|| round_number(((high - low) / 10.0).max(1.0)));
    for &(x, y) in &shown {
        shade_cell(canvas, view, &corners, (x, y), contours);
    }
    roads(canvas, view, &corners, &shown);
}

impl Corner {
    fn new(height: f32, word: u16) -> Self {
        let kind = word >> 2 & 31;
        let is_water = matches!(kind, 16..=20 | 22);
        let Colour([red, green, blue, _]) = match kind {
            _ if is_water => SHORE,
            1 | 9 => Colour::rgb(176, 200, 134),
            3 | 21 => Colour::rgb(140, 178, 116),
            2 | 15 => Colour::rgb(240, 243, 246),
            4 | 23 | 27 => Colour::rgb(142, 160, 120),
            5 | 7 | 8 | 24 => Colour::rgb(190, 166, 128),
            6 | 25 | 26 | 28 => Colour::rgb(112, 104, 104),
            10..=12 => Colour::rgb(214, 210, 156),
            _ => Colour::rgb(180, 176, 164),
        };
        let height = if height.is_finite() { height } else { 0.0 };
        Self {
            blend: [height, u8::from(is_water).into(), red.into(), green.into(), blue.into()],
            is_road: word & 3 != 0,
        }
    }
}

fn point(x: i32, y: i32) -> Vec3 {
    Vec3::new(x as f32, y as f32, 0.0) * CellId::SIZE
}

/// The value and the slope at `t` of a B-spline over four points in a row, between the middle two.
fn spline(points: &[Blend; 4], t: f32) -> (Blend, Blend) {
    let (s, tt) = (1.0 - t, t * t);
    let weights = [
        s * s * s / 6.0,
        (tt * (3.0 * t - 6.0) + 4.0) / 6.0,
        (s * s * (3.0 * s - 6.0) + 4.0) / 6.0,
        tt * t / 6.0,
    ];
    let slopes = [-s * s / 2.0, t * (1.5 * t - 2.0), -s * (1.5 * s - 2.0), tt / 2.0];
    let (mut value, mut slope) = (Blend::default(), Blend::default());
    for (index, point) in points.iter().enumerate() {
        for (part, amount) in point.iter().enumerate() {
            value[part] += weights[index] * amount;
            slope[part] += slopes[index] * amount / CellId::SIZE;
        }
    }
    (value, slope)
}

/// Paints the pixels whose middles are in the cell north-east of a corner.
fn shade_cell(
    canvas: &mut Canvas,
    view: &Viewport,
    corners: &Corners,
    (x, y): (i32, i32),
    contours: Option<f32>,
) {
    let ([left, bottom], [right, top]) = (view.pixel(point(x, y)), view.pixel(point(x + 1, y + 1)));
    let span = |from: f32, to: f32, side: f32| {
        from.round().clamp(0.0, side) as usize..to.round().clamp(0.0, side) as usize
    };
    let (columns, rows) = (span(left, right, view.size[0]), span(top, bottom, view.size[1]));
    let is_whole = || {
        [(1, 0), (0, 1), (1, 1)]
            .iter()
            .all(|(east, north)| corners.contains_key(&(x + east, y + north)))
    };
    if columns.is_empty() || rows.is_empty() || !is_whole() {
        return;
    }
    // At the edge of the land, the cell's own corners stand in for those that are missing.
    let corner = |east: i32, north: i32| {
        corners
            .get(&(x + east, y + north))
            .unwrap_or_else(|| &corners[&(x + east.clamp(0, 1), y + north.clamp(0, 1))])
            .blend
    };
    let patch = [-1, 0, 1, 2].map(|east| [-1, 0, 1, 2].map(|north| corner(east, north)));
    for row in rows {
        let across =
            patch.map(|column| spline(&column, (bottom - row as f32 - 0.5) / (bottom - top)));
        let (values, slopes) = (across.map(|pair| pair.0), across.map(|pair| pair.1));
        for column in columns.clone() {
            let t = (column as f32 + 0.5 - left) / (right - left);
            let ((value, eastward), (northward, _)) = (spline(&values, t), spline(&slopes, t));
            let colour = shade(value, eastward, northward, view.scale, contours);
            canvas.pixels()[row * view.size[0] as usize + column] = colour.0;
        }
    }
}

/// The colour of one pixel, from what is blended there and its change in a metre east and north.
fn shade(value: Blend, east: Blend, north: Blend, scale: f32, contours: Option<f32>) -> Colour {
    const WATERLINE: f32 = 0.42;
    let [height, wetness, red, green, blue] = value;
    let per_pixel = |part: usize| {
        ((east[part] * east[part] + north[part] * north[part]).sqrt() / scale).max(1e-6)
    };
    let sunward = (east[0] - north[0]) / (1.0 + east[0] * east[0] + north[0] * north[0]).sqrt();
    let mut light = 1.0 + (0.42 * sunward).clamp(-0.42, 0.2);
    if let Some(interval) = contours {
        // Level ground often lies at a round height, so contours keep clear of those.
        let off_line = ((height / interval - 0.3).rem_euclid(1.0) - 0.5).abs() * interval;
        light *= 1.0 - 0.11 * (1.1 - off_line / per_pixel(0)).clamp(0.0, 1.0);
    }
    let land = Colour::rgb(red as u8, green as u8, blue as u8).lit(light);
    let offshore = (wetness - WATERLINE) / per_pixel(1);
    if offshore < -0.5 {
        return land;
    }
    let water = SHALLOWS.mixed(DEEPS, ((wetness - WATERLINE) / (1.0 - WATERLINE)).clamp(0.0, 1.0));
    land.mixed(
        Colour::WHITE.mixed(water, (offshore / 3.0).clamp(0.4, 1.0)),
        (offshore + 0.5).min(1.0),
    )
}

/// A road runs between road corners along a cell's side, or across a cell that has no others.
fn roads(canvas: &mut Canvas, view: &Viewport, corners: &Corners, shown: &[(i32, i32)]) {
    let is_road = |x, y| corners.get(&(x, y)).is_some_and(|corner| corner.is_road);
    let mut stretches = Vec::new();
    for &(x, y) in shown.iter().filter(|&&(x, y)| is_road(x, y)) {
        for (east, north) in [(1, 0), (0, 1), (1, 1), (1, -1)] {
            let is_side = east * north == 0;
            let others = u8::from(is_road(x + east, y)) + u8::from(is_road(x, y + north));
            if is_road(x + east, y + north) && (is_side || others != 1) {
                stretches
                    .push([point(x, y), point(x + east, y + north)].map(|end| view.pixel(end)));
            }
        }
    }
    let width = (ROAD_WIDTH * view.scale).max(1.0);
    for (colour, width) in [(ROAD.lit(0.84), width + 1.5), (ROAD, width)] {
        stretches.iter().for_each(|stretch| canvas.line(stretch, colour, width));
    }
}
