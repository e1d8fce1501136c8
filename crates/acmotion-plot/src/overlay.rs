//! What is drawn over a map: lines, marks, labels, the scale bar and the legend.

use std::collections::HashSet;

use crate::area::{Area, EVERY_STOREY};
use crate::canvas::{Canvas, Font, Pixel, round_number};
use crate::viewport::Viewport;
use crate::{Colour, Line, Mark, Plot, Symbol};

const LONGEST_TEXT: f32 = 380.0;
/// More than this would not fit on a map.
const MAX_LABELS: usize = 300;

pub fn draw(canvas: &mut Canvas, view: &Viewport, area: &Area) {
    let traced = |stretch: &[_]| {
        let mut pixels: Vec<Pixel> =
            stretch.iter().map(|position| view.pixel_of(position)).collect();
        let end = pixels[pixels.len() - 1];
        pixels.dedup_by(|next, kept| (next[0] - kept[0]).abs() + (next[1] - kept[1]).abs() < 0.7);
        pixels.push(end);
        pixels
    };
    for &(line, stretch) in area.lines.iter().filter(|_| area.storey != EVERY_STOREY) {
        canvas.dashes(&traced(stretch), line.colour.faded(0.4), 1.5);
    }
    // A step between two storeys is shown on both.
    let lines = area.lines.iter().flat_map(|&(line, stretch)| {
        let parts = stretch.chunk_by(|from, to| area.shows(from) || area.shows(to));
        parts.filter(|part| part.iter().any(|it| area.shows(it))).map(move |it| (line, traced(it)))
    });
    let lines: Vec<_> = lines.collect();
    let marks = || area.marks.iter().filter(|mark| area.shows(&mark.position));
    for (line, pixels) in lines.iter().filter(|(line, _)| !line.is_dashed) {
        canvas.line(pixels, Colour::WHITE.faded(0.85), line.width + 3.0);
    }
    lines.iter().for_each(|(line, pixels)| stroke(canvas, line, pixels));
    for mark in marks() {
        symbol(canvas, view.pixel_of(&mark.position), mark.symbol, mark.colour);
    }
    let labelled =
        marks().filter_map(|mark| Some((view.pixel_of(&mark.position), mark.label.as_deref()?)));
    labels(canvas, labelled, &Ink::of(lines.iter().map(|(_, pixels)| &pixels[..])));
}

/// The small squares of a canvas that lines pass through.
pub struct Ink(HashSet<[i32; 2]>);

impl Ink {
    const SQUARE: f32 = 3.0;
    /// No canvas is this many squares across.
    const LONGEST: f32 = 2000.0;

    pub fn of<'a>(lines: impl Iterator<Item = &'a [Pixel]>) -> Self {
        let squares = lines.flat_map(|pixels| pixels.windows(2)).flat_map(|ends| {
            let [from, to] = [ends[0], ends[1]];
            let length = (to[0] - from[0]).hypot(to[1] - from[1]);
            let steps = (length / Self::SQUARE).ceil().clamp(1.0, Self::LONGEST);
            (0..steps as u32).map(move |step| {
                Self::square(
                    [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * step as f32 / steps),
                )
            })
        });
        Self(squares.collect())
    }

    fn square(pixel: Pixel) -> [i32; 2] {
        pixel.map(|at| (at / Self::SQUARE) as i32)
    }

    fn under(&self, corners: &[Pixel; 2]) -> usize {
        let [[left, top], [right, bottom]] = corners.map(Self::square);
        let squares = (left..=right).flat_map(|x| (top..=bottom).map(move |y| [x, y]));
        squares.filter(|square| self.0.contains(square)).count()
    }
}

pub fn stroke(canvas: &mut Canvas, line: &Line, pixels: &[Pixel]) {
    if line.is_dashed {
        canvas.dashes(pixels, line.colour, line.width);
    } else {
        canvas.line(pixels, line.colour, line.width);
    }
}

pub fn symbol(canvas: &mut Canvas, [x, y]: Pixel, symbol: Symbol, colour: Colour) {
    for (colour, rim) in [(Colour::WHITE, 1.5), (colour, 0.0)] {
        let size = 7.0 + 1.4 * rim;
        match symbol {
            Symbol::Dot => canvas.disc([x, y], 3.5 + rim, colour),
            Symbol::Number(_) => canvas.disc([x, y], 11.0 + rim, colour),
            Symbol::Ring => canvas.ring([x, y], 7.0, colour, 2.2 + 2.0 * rim),
            Symbol::Diamond => {
                canvas.fill(&[[x, y - size], [x + size, y], [x, y + size], [x - size, y]], colour)
            }
            Symbol::Triangle => canvas.fill(
                &[[x, y - size - rim], [x + size, y + 0.7 * size], [x - size, y + 0.7 * size]],
                colour,
            ),
            Symbol::Cross => {
                for slant in [-6.0, 6.0] {
                    canvas.line(
                        &[[x - 6.0, y - slant], [x + 6.0, y + slant]],
                        colour,
                        3.0 + 2.0 * rim,
                    );
                }
            }
        }
    }
    if let Symbol::Number(number) = symbol {
        canvas.centred_text(
            &number.to_string(),
            [x, y + 5.0],
            Font { size: 14.0, colour: Colour::WHITE, ..Font::LABEL },
        );
    }
}

/// Puts each label beside its mark, over no other label or labelled mark and over the least ink.
/// Gives back those for which there is no room.
pub fn labels<'a>(
    canvas: &mut Canvas,
    mut all: impl Iterator<Item = (Pixel, &'a str)>,
    ink: &Ink,
) -> Vec<(Pixel, &'a str)> {
    const CLEARANCE: f32 = 13.0;
    let size = canvas.size();
    let labelled: Vec<_> = all.by_ref().take(MAX_LABELS).collect();
    let mut left_out = Vec::new();
    let mut taken: Vec<[Pixel; 2]> =
        labelled.iter().map(|&([x, y], _)| [[x - 8.0, y - 8.0], [x + 8.0, y + 8.0]]).collect();
    for ([x, y], label) in labelled {
        let text = Font::LABEL.fitted(label, LONGEST_TEXT.min(size[0] / 2.0));
        let (width, height) = (Font::LABEL.width(&text), Font::LABEL.size + 2.0);
        let (right, left, centre) =
            (x + CLEARANCE + 4.0, x - CLEARANCE - 4.0 - width, x - width / 2.0);
        let (above, below, level) = (y - CLEARANCE - height, y + CLEARANCE, y - height / 2.0);
        let corners = [
            [right, level],
            [left, level],
            [centre, above],
            [centre, below],
            [right, above],
            [left, above],
            [right, below],
            [left, below],
        ];
        let is_free = |[min, max]: &[Pixel; 2]| {
            (0..2).all(|axis| min[axis] >= 2.0 && max[axis] <= size[axis] - 2.0)
                && taken.iter().all(|[low, high]| {
                    (0..2).any(|axis| max[axis] <= low[axis] || high[axis] <= min[axis])
                })
        };
        let places = corners.map(|[x, y]| [[x, y], [x + width, y + height]]).into_iter();
        if let Some([min, max]) = places.filter(is_free).min_by_key(|place| ink.under(place)) {
            canvas.label(&text, [min[0], max[1] - 3.5], Font::LABEL);
            taken.push([min, max]);
        } else {
            left_out.push(([x, y], label));
        }
    }
    left_out.into_iter().chain(all).collect()
}

/// A scale bar in the lower left corner.
pub fn scale_bar(canvas: &mut Canvas, view: &Viewport) {
    let metres = round_number(view.size[0] / 5.0 / view.scale);
    let (left, right, y) = (14.0, 14.0 + metres * view.scale, view.size[1] - 15.0);
    let bar = [[left, y - 6.0], [left, y], [right, y], [right, y - 6.0]];
    canvas.line(&bar, Colour::WHITE.faded(0.85), 5.0);
    canvas.line(&bar, Colour::BLACK, 2.0);
    let length =
        if metres < 1000.0 { format!("{metres} m") } else { format!("{} km", metres / 1000.0) };
    canvas.label(&length, [right + 8.0, y + 1.0], Font::PLAIN);
}

/// An arrow to the north, in the upper right corner.
pub fn north(canvas: &mut Canvas) {
    canvas.label("N↑", [canvas.size()[0] - 36.0, 23.0], Font::LABEL);
}

enum Sample<'a> {
    Line(&'a Line),
    Mark(&'a Mark),
}

/// The names of a plot's lines and marks, in rows.
pub struct Legend<'a> {
    entries: Vec<(Sample<'a>, String, Pixel)>,
    pub width: f32,
}

impl<'a> Legend<'a> {
    const ROW: f32 = 26.0;
    const MAX_ROWS: f32 = 8.0;
    const SAMPLE: f32 = 34.0;

    pub fn new(plot: &'a Plot, room: f32) -> Self {
        let lines =
            plot.lines.iter().filter_map(|line| Some((Sample::Line(line), line.name.as_deref()?)));
        let marks =
            plot.marks.iter().filter_map(|mark| Some((Sample::Mark(mark), mark.name.as_deref()?)));
        let mut legend = Self { entries: Vec::new(), width: 0.0 };
        let mut names = HashSet::new();
        let [mut x, mut y] = [0.0, Self::ROW];
        for (sample, name) in lines.chain(marks).filter(|&(_, name)| names.insert(name)) {
            let name = Font::PLAIN.fitted(name, LONGEST_TEXT);
            let width = Self::SAMPLE + Font::PLAIN.width(&name);
            if x + width > room {
                [x, y] = [0.0, y + Self::ROW];
            }
            if y > Self::MAX_ROWS * Self::ROW {
                break;
            }
            legend.entries.push((sample, name, [x, y]));
            legend.width = legend.width.max(x + width);
            x += width + 24.0;
        }
        legend
    }

    pub fn height(&self) -> u32 {
        self.entries.last().map_or(0, |(_, _, [_, y])| *y as u32)
    }

    pub fn draw(&self, canvas: &mut Canvas, [left, top]: Pixel) {
        for (sample, name, [x, y]) in &self.entries {
            let (x, y) = (left + x, top + y);
            match sample {
                Sample::Line(line) => {
                    stroke(canvas, line, &[[x + 2.0, y - 3.0], [x + 25.0, y - 3.0]])
                }
                Sample::Mark(mark) => symbol(canvas, [x + 16.0, y - 3.0], mark.symbol, mark.colour),
            }
            canvas.text(name, [x + Self::SAMPLE, y + 2.0], Font::PLAIN);
        }
    }
}
