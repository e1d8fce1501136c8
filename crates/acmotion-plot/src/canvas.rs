//! Shapes and text on pixels. x runs right and y down.

use tiny_skia::{
    FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, Stroke, StrokeDash, Transform,
};
use ttf_parser::{Face, GlyphId, OutlineBuilder};

use crate::{Colour, Error, Result};

pub type Pixel = [f32; 2];

/// How text is set. Its place is on its baseline.
#[derive(Clone, Copy)]
pub struct Font {
    pub size: f32,
    pub is_bold: bool,
    pub colour: Colour,
}

impl Font {
    pub const TITLE: Self = Self { size: 27.0, is_bold: true, colour: Colour::BLACK };
    pub const LABEL: Self = Self { size: 15.0, is_bold: true, colour: Colour::BLACK };
    pub const PLAIN: Self = Self { size: 15.0, is_bold: false, colour: Colour::BLACK };
    pub const NOTE: Self = Self { size: 15.0, is_bold: false, colour: Colour::GREY };

    fn face(self) -> Face<'static> {
        let bytes = if self.is_bold { dejavu::sans::bold() } else { dejavu::sans::regular() };
        Face::parse(bytes, 0).expect("the embedded font is sound")
    }

    /// Each glyph of one line of text, with where it starts and ends.
    fn glyphs(self, face: &Face, text: &str) -> impl Iterator<Item = (GlyphId, f32, f32)> {
        let scale = self.size / f32::from(face.units_per_em());
        text.chars().scan(0.0, move |pen, letter| {
            let glyph = face
                .glyph_index(if letter.is_control() { ' ' } else { letter })
                .unwrap_or_default();
            let start = *pen;
            *pen += f32::from(face.glyph_hor_advance(glyph).unwrap_or(0)) * scale;
            Some((glyph, start, *pen))
        })
    }

    pub fn width(self, text: &str) -> f32 {
        self.glyphs(&self.face(), text).last().map_or(0.0, |(_, _, end)| end)
    }

    /// The text, cut short with an ellipsis if it is wider than `width`.
    pub fn fitted(self, text: &str, width: f32) -> String {
        let within = |width: f32| {
            self.glyphs(&self.face(), text).take(400).take_while(|glyph| glyph.2 <= width).count()
        };
        match text.chars().nth(within(width)) {
            None => text.to_owned(),
            Some(_) => text.chars().take(within(width - self.size)).chain(['…']).collect(),
        }
    }
}

pub struct Canvas(Pixmap);

impl Canvas {
    pub fn new(width: u32, height: u32, background: Colour) -> Self {
        let mut canvas =
            Self(Pixmap::new(width, height).expect("pictures have fixed, small sizes"));
        canvas.pixels().fill(background.0);
        canvas
    }

    pub fn size(&self) -> Pixel {
        [self.0.width() as f32, self.0.height() as f32]
    }

    /// Row by row. All are opaque.
    pub fn pixels(&mut self) -> &mut [[u8; 4]] {
        self.0.data_mut().as_chunks_mut().0
    }

    /// Copies in a smaller canvas that fits, and draws a line around it.
    pub fn paste(&mut self, mut panel: Self, [left, top]: [u32; 2]) {
        let (stride, width) = (self.0.width() as usize, panel.0.width() as usize);
        let rows = self.pixels().chunks_mut(stride).skip(top as usize);
        for (row, from) in rows.zip(panel.pixels().chunks(width)) {
            row[left as usize..][..width].copy_from_slice(from);
        }
        let [width, height] = panel.size();
        self.outline(
            &rectangle([left as f32 - 0.5, top as f32 - 0.5], [width + 1.0, height + 1.0]),
            Colour::PANEL.lit(0.84),
            1.0,
        );
    }

    pub fn fill(&mut self, corners: &[Pixel], colour: Colour) {
        self.fill_path(path(corners, true), colour);
    }

    pub fn outline(&mut self, corners: &[Pixel], colour: Colour, width: f32) {
        self.stroke_path(path(corners, true), colour, width, None);
    }

    pub fn line(&mut self, points: &[Pixel], colour: Colour, width: f32) {
        self.stroke_path(path(points, false), colour, width, None);
    }

    pub fn dashes(&mut self, points: &[Pixel], colour: Colour, width: f32) {
        self.stroke_path(
            path(points, false),
            colour,
            width,
            StrokeDash::new(vec![2.0 * width, 2.5 * width], 0.0),
        );
    }

    pub fn disc(&mut self, [x, y]: Pixel, radius: f32, colour: Colour) {
        self.fill_path(PathBuilder::from_circle(x, y, radius), colour);
    }

    pub fn ring(&mut self, [x, y]: Pixel, radius: f32, colour: Colour, width: f32) {
        self.stroke_path(PathBuilder::from_circle(x, y, radius), colour, width, None);
    }

    /// Returns the x at which it ends.
    pub fn text(&mut self, text: &str, start: Pixel, font: Font) -> f32 {
        self.fill_path(lettering(text, start, font), font.colour);
        start[0] + font.width(text)
    }

    pub fn centred_text(&mut self, text: &str, [x, y]: Pixel, font: Font) {
        self.text(text, [x - font.width(text) / 2.0, y], font);
    }

    /// Text with a light rim, to be read over a map.
    pub fn label(&mut self, text: &str, start: Pixel, font: Font) {
        self.stroke_path(lettering(text, start, font), Colour::WHITE.faded(0.85), 3.5, None);
        self.text(text, start, font);
    }

    pub fn png(&self) -> Result<Vec<u8>> {
        self.0.encode_png().map_err(|error| Error::Png(error.to_string()))
    }

    fn fill_path(&mut self, path: Option<Path>, colour: Colour) {
        if let Some(path) = path {
            self.0.fill_path(&path, &paint(colour), FillRule::Winding, Transform::identity(), None);
        }
    }

    fn stroke_path(
        &mut self,
        path: Option<Path>,
        colour: Colour,
        width: f32,
        dash: Option<StrokeDash>,
    ) {
        let stroke = Stroke {
            width,
            dash,
            line_cap: LineCap::Round,
            line_join: LineJoin::Round,
            ..Stroke::default()
        };
        if let Some(path) = path {
            self.0.stroke_path(&path, &paint(colour), &stroke, Transform::identity(), None);
        }
    }
}

pub fn rectangle([x, y]: Pixel, [width, height]: Pixel) -> [Pixel; 4] {
    [[x, y], [x + width, y], [x + width, y + height], [x, y + height]]
}

/// The largest of 1, 2, 5, 10, 20 and so on that is at most `limit`.
pub fn round_number(limit: f32) -> f32 {
    let power = 10f32.powf(limit.log10().floor());
    [5.0, 2.0]
        .into_iter()
        .map(|digit| digit * power)
        .find(|&number| number <= limit)
        .unwrap_or(power)
}

/// Round numbers from `low` to `high`, at most `step` apart.
pub fn ticks(low: f32, high: f32, step: f32) -> impl Iterator<Item = f32> {
    let step = round_number(step);
    ((low / step).ceil() as i32..=(high / step).floor() as i32).map(move |tick| tick as f32 * step)
}

fn paint(Colour([red, green, blue, opacity]): Colour) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, opacity);
    paint
}

fn path(points: &[Pixel], is_closed: bool) -> Option<Path> {
    let (&[x, y], rest) = points.split_first()?;
    let mut path = PathBuilder::new();
    path.move_to(x, y);
    rest.iter().for_each(|&[x, y]| path.line_to(x, y));
    if is_closed {
        path.close();
    }
    path.finish()
}

fn lettering(text: &str, [x, y]: Pixel, font: Font) -> Option<Path> {
    let face = font.face();
    let mut pen = Pen {
        path: PathBuilder::new(),
        origin: [x, y],
        scale: font.size / f32::from(face.units_per_em()),
    };
    for (glyph, start, _) in font.glyphs(&face, text) {
        pen.origin = [x + start, y.round()];
        face.outline_glyph(glyph, &mut pen);
    }
    pen.path.finish()
}

/// Takes a glyph's outline, whose y runs up, to pixels.
struct Pen {
    path: PathBuilder,
    origin: Pixel,
    scale: f32,
}

impl Pen {
    fn at(&self, x: f32, y: f32) -> Pixel {
        [self.origin[0] + x * self.scale, self.origin[1] - y * self.scale]
    }
}

impl OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        let [x, y] = self.at(x, y);
        self.path.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let [x, y] = self.at(x, y);
        self.path.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        let ([x1, y1], [x, y]) = (self.at(x1, y1), self.at(x, y));
        self.path.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        let ([x1, y1], [x2, y2], [x, y]) = (self.at(x1, y1), self.at(x2, y2), self.at(x, y));
        self.path.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.path.close();
    }
}
