//! One quantity against another, as dots.

use acmotion::{CellId, Position, Vec3};

use crate::canvas::{Canvas, Font, Pixel, ticks};
use crate::plot::{HEADER, MARGIN};
use crate::viewport::bounds;
use crate::{Colour, Line, Mark, Plot, Result, Symbol, overlay};

const SIZE: [u32; 2] = [1232, 520];

/// Dots over two axes. The upright one starts at zero, and grows with the square root, so that small
/// values show beside a few large ones.
pub struct Chart {
    /// Its titles and its legend.
    plot: Plot,
    units: [&'static str; 2],
    series: Vec<(Vec<[f32; 2]>, Colour)>,
    level: Option<f32>,
}

impl Chart {
    /// An empty chart, with the units of its level axis and of its upright one.
    pub fn new(title: impl Into<String>, units: [&'static str; 2]) -> Self {
        Self { plot: Plot::new(title), units, series: Vec::new(), level: None }
    }

    /// Sets the line of text under the title.
    pub fn subtitle(&mut self, text: impl Into<String>) {
        self.plot.subtitle(text);
    }

    /// Adds dots, over the earlier ones.
    pub fn dots(&mut self, points: Vec<[f32; 2]>, colour: Colour, name: impl Into<String>) {
        let nowhere = Position::new(CellId(0), Vec3::ZERO);
        self.plot.marks.insert(0, Mark::new(nowhere, Symbol::Dot, colour).named(name));
        self.series.push((points, colour));
    }

    /// Draws a dashed line across at this value.
    pub fn level(&mut self, value: f32, name: impl Into<String>) {
        self.plot.line(Line::new([], Colour::RED).width(1.5).dashed().named(name));
        self.level = Some(value);
    }

    /// Draws it.
    pub fn png(&self) -> Result<Vec<u8>> {
        let legend = overlay::Legend::new(&self.plot, SIZE[0] as f32);
        let mut page =
            self.plot.page(SIZE[0] + 2 * MARGIN, HEADER + SIZE[1] + legend.height() + MARGIN);
        page.paste(self.panel(), [MARGIN, HEADER]);
        legend.draw(&mut page, [MARGIN as f32, (HEADER + SIZE[1]) as f32]);
        page.png()
    }

    fn panel(&self) -> Canvas {
        let mut canvas = Canvas::new(SIZE[0], SIZE[1], Colour::PANEL);
        let points = self.series.iter().flat_map(|(points, _)| points.iter().copied());
        let [[first, _], [last, highest]] = bounds(points.filter(|it| (it[0] + it[1]).is_finite()));
        let (length, highest) =
            ((last - first).max(1.0), highest.max(self.level.unwrap_or(0.0)).max(0.1));
        let [left, right, top, bottom] = [72.0, SIZE[0] as f32 - 32.0, 20.0, SIZE[1] as f32 - 32.0];
        let pixel = |[along, value]: Pixel| {
            let rise = (value / highest).sqrt();
            [left + (right - left) * (along - first) / length, bottom - (bottom - top) * rise]
        };
        let (small, faint) = (Font { size: 13.0, ..Font::NOTE }, Colour::PANEL.lit(0.9));
        let across = |value: f32| [left, right].map(|x| [x, pixel([first, value])[1]]);

        let round = (-2..9)
            .flat_map(|power| [1.0, 2.0, 5.0].map(|it: f64| (it * 10f64.powi(power)) as f32));
        let mut free_from = f32::MAX;
        for value in [0.0].into_iter().chain(round).take_while(|&value| value <= highest) {
            let [_, y] = across(value)[0];
            if y <= free_from {
                free_from = y - 20.0;
                canvas.line(&across(value), faint, 1.0);
                canvas.centred_text(
                    &format!("{value} {}", self.units[1]),
                    [left / 2.0, y + 4.0],
                    small,
                );
            }
        }
        // Far from zero, a short stretch has too few digits for ticks.
        for along in ticks(first, first + length, (length / 8.0).max(1.0)).take(40) {
            let [x, _] = pixel([along, 0.0]);
            canvas.line(&[[x, top], [x, bottom]], faint, 1.0);
            canvas.centred_text(&format!("{along} {}", self.units[0]), [x, bottom + 21.0], small);
        }
        for (points, colour) in &self.series {
            points.iter().for_each(|&point| canvas.disc(pixel(point), 2.5, colour.faded(0.8)));
        }
        self.level.iter().for_each(|&level| canvas.dashes(&across(level), Colour::RED, 1.5));
        canvas
    }
}
