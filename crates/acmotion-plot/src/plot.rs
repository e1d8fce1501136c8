//! A plot: lines and marks, and the page that shows them.

use acmotion::{Position, World};

use crate::canvas::{Canvas, Font};
use crate::{Colour, Result, SideView, area, map, overlay, storeys};

pub(crate) const MARGIN: u32 = 24;
pub(crate) const HEADER: u32 = 84;
pub(crate) const GAP: u32 = 14;
const WIDTH: u32 = 1280;
const MAPS_HEIGHT: u32 = 800;
const MAX_PANELS: usize = 9;
const MAX_SIDE_VIEWS: usize = 3;

/// A path through the world.
#[derive(Clone, Debug)]
#[must_use]
pub struct Line {
    pub(crate) positions: Vec<Position>,
    pub(crate) colour: Colour,
    pub(crate) width: f32,
    pub(crate) is_dashed: bool,
    pub(crate) name: Option<String>,
}

impl Line {
    /// A solid line. It breaks where it goes through a portal: into a dungeon, or on by over 2 km.
    pub fn new(positions: impl IntoIterator<Item = Position>, colour: Colour) -> Self {
        Self {
            positions: positions.into_iter().collect(),
            colour,
            width: 3.0,
            is_dashed: false,
            name: None,
        }
    }

    /// Draws it in dashes.
    pub fn dashed(self) -> Self {
        Self { is_dashed: true, ..self }
    }

    /// Sets its width in pixels, which starts as 3 and is kept from 0.5 to 50.
    pub fn width(self, width: f32) -> Self {
        Self { width: if width.is_nan() { self.width } else { width.clamp(0.5, 50.0) }, ..self }
    }

    /// Lists it in the legend. A name is listed once.
    pub fn named(self, name: impl Into<String>) -> Self {
        Self { name: Some(name.into()), ..self }
    }
}

/// The shape of a [`Mark`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symbol {
    /// A small disc.
    Dot,
    /// A circle that shows what is under it.
    Ring,
    /// An ×.
    Cross,
    /// A square on its corner.
    Diamond,
    /// A triangle that points up.
    Triangle,
    /// A disc with a number in it.
    Number(u8),
}

/// A symbol at one place.
#[derive(Clone, Debug)]
#[must_use]
pub struct Mark {
    pub(crate) position: Position,
    pub(crate) symbol: Symbol,
    pub(crate) colour: Colour,
    pub(crate) label: Option<String>,
    pub(crate) name: Option<String>,
}

impl Mark {
    /// A mark without text.
    pub fn new(position: Position, symbol: Symbol, colour: Colour) -> Self {
        Self { position, symbol, colour, label: None, name: None }
    }

    /// Writes text beside it. Where labels crowd, the earlier ones are kept.
    pub fn labelled(self, label: impl Into<String>) -> Self {
        Self { label: Some(label.into()), ..self }
    }

    /// Lists it in the legend. A name is listed once.
    pub fn named(self, name: impl Into<String>) -> Self {
        Self { name: Some(name.into()), ..self }
    }
}

/// A map that frames its own lines and marks, which are drawn in the order in which they are added.
///
/// Each dungeon, and each outdoor area far from the others, gets a panel, and so does each storey
/// where a line passes over itself. Of more than nine, the busiest are shown.
/// Positions that are not finite, or over 100 km from their landblock, are left out.
#[derive(Clone, Debug)]
pub struct Plot {
    title: String,
    subtitle: String,
    pub(crate) lines: Vec<Line>,
    pub(crate) marks: Vec<Mark>,
    side_views: Vec<SideView>,
}

impl Plot {
    /// An empty plot.
    pub fn new(title: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            subtitle: String::new(),
            lines: Vec::new(),
            marks: Vec::new(),
            side_views: Vec::new(),
        }
    }

    /// Sets the line of text under the title.
    pub fn subtitle(&mut self, text: impl Into<String>) -> &mut Self {
        self.subtitle = text.into();
        self
    }

    /// Adds a line.
    pub fn line(&mut self, line: Line) -> &mut Self {
        self.lines.push(line);
        self
    }

    /// Adds a mark.
    pub fn mark(&mut self, mark: Mark) -> &mut Self {
        self.marks.push(mark);
        self
    }

    /// Adds a panel after the maps. Only the first three are drawn.
    pub fn side_view(&mut self, view: SideView) -> &mut Self {
        self.side_views.push(view);
        self
    }

    /// Draws it over a map of `world`, or over a grid. A landblock that cannot be read is left blank.
    pub fn png(&self, world: Option<&World>) -> Result<Vec<u8>> {
        let areas = area::divide(self, world).into_iter();
        let mut areas: Vec<_> = areas.flat_map(|area| storeys::split(area, world)).collect();
        let side_views = &self.side_views[..self.side_views.len().min(MAX_SIDE_VIEWS)];
        let left_out = area::keep_busiest(&mut areas, MAX_PANELS - side_views.len())
            + (self.side_views.len() - side_views.len());
        let panels = (areas.len() + side_views.len()) as u32;
        let legend = overlay::Legend::new(self, (WIDTH - 2 * MARGIN) as f32);
        let mut page = self.page(WIDTH, HEADER + MAPS_HEIGHT + legend.height() + MARGIN);

        let columns = (1..).find(|columns| columns * columns >= panels).unwrap_or(1);
        let rows = panels.div_ceil(columns).max(1);
        let pitch = [(WIDTH - 2 * MARGIN + GAP) / columns, (MAPS_HEIGHT + GAP) / rows];
        let size = pitch.map(|side| side - GAP);
        let maps = areas.iter().map(|area| map::draw(area, world, size, map::Framing::default()));
        let side_views = side_views.iter().map(|view| view.draw(world, size));
        for (index, panel) in (0..).zip(maps.chain(side_views)) {
            page.paste(
                panel,
                [MARGIN + index % columns * pitch[0], HEADER + index / columns * pitch[1]],
            );
        }
        if areas.is_empty() {
            page.centred_text(
                "No position to show",
                [WIDTH as f32 / 2.0, (HEADER + MAPS_HEIGHT / 2) as f32],
                Font::NOTE,
            );
        }
        if left_out > 0 {
            let note = format!("{left_out} more panels are not shown");
            page.label(
                &note,
                [(WIDTH - MARGIN) as f32 - Font::NOTE.width(&note), 20.0],
                Font::NOTE,
            );
        }
        legend.draw(&mut page, [MARGIN as f32, (HEADER + MAPS_HEIGHT) as f32]);
        page.png()
    }

    /// A blank page with the title and subtitle.
    pub(crate) fn page(&self, width: u32, height: u32) -> Canvas {
        let mut page = Canvas::new(width, height, Colour::PAPER);
        let room = (width - 2 * MARGIN) as f32;
        page.text(&Font::TITLE.fitted(&self.title, room), [MARGIN as f32, 44.0], Font::TITLE);
        page.text(&Font::NOTE.fitted(&self.subtitle, room), [MARGIN as f32, 69.0], Font::NOTE);
        page
    }
}
