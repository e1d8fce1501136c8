//! One map: an area's world, with its lines and marks on top.

use std::collections::BTreeSet;

use acmotion::{CellId, LandblockId, Vec3, World};

use crate::area::{Area, EVERY_STOREY};
use crate::canvas::{Canvas, Font, round_number};
use crate::viewport::{Tile, Viewport, bounds};
use crate::{Colour, ground, overlay, structures};

/// A wider view shows only the landblocks near its lines and marks, and no more than this.
const MAX_LANDBLOCKS: usize = 1200;
pub const ROCK: Colour = Colour::rgb(66, 64, 68);

#[derive(Clone, Copy)]
pub struct Framing {
    /// Metres to show around the lines and marks.
    pub margin: f32,
    /// Whether buildings keep their roofs even where a line leads in.
    pub keeps_roofs: bool,
}

impl Default for Framing {
    fn default() -> Self {
        Self { margin: 8.0, keeps_roofs: false }
    }
}

pub fn draw(
    area: &Area,
    world: Option<&World>,
    [width, height]: [u32; 2],
    framing: Framing,
) -> Canvas {
    let mut canvas = Canvas::new(width, height, Colour::PANEL);
    let points = area.positions().map(|position| position.origin_in(area.anchor));
    let view = Viewport::around(area.anchor, points, framing.margin, canvas.size());
    let tiles = world.map_or_else(Vec::new, |world| tiles(area, world, &view));

    let indoors = || {
        area.shown_positions().filter(|position| position.cell.is_indoors() && !framing.keeps_roofs)
    };
    let visited: BTreeSet<CellId> = indoors().map(|position| position.cell).collect();
    let [[low, _], [high, _]] = bounds(indoors().map(|position| [position.origin.z, 0.0]));
    if area.is_dungeon && tiles.iter().any(|(landblock, _)| landblock.rooms().next().is_some()) {
        canvas.pixels().fill(ROCK.0);
    } else {
        grid(&mut canvas, &view);
    }
    if !area.is_dungeon {
        ground::draw(&mut canvas, &view, &tiles);
        structures::outdoors(&mut canvas, &view, &tiles);
    }
    structures::indoors(&mut canvas, &view, &tiles, &visited, [low, high]);
    overlay::draw(&mut canvas, &view, area);
    overlay::scale_bar(&mut canvas, &view);
    overlay::north(&mut canvas);
    let storey = match area.storey == EVERY_STOREY {
        true => String::new(),
        false if high - low < 1.0 => format!(", the storey at {low:.0} m"),
        false => format!(", heights {low:.0} to {high:.0} m"),
    };
    canvas.label(&(caption(area, &view) + &storey), [12.0, 23.0], Font::PLAIN);
    canvas
}

pub fn tiles(area: &Area, world: &World, view: &Viewport) -> Vec<Tile> {
    let [columns, rows] = view.squares(LandblockId::SIZE);
    let wanted: Vec<(i32, i32)> = if area.is_dungeon {
        vec![(0, 0)]
    } else if columns.clone().count() * rows.clone().count() <= MAX_LANDBLOCKS {
        columns.flat_map(|east| rows.clone().map(move |north| (east, north))).collect()
    } else {
        corridor(area)
    };
    let tile = |(east, north)| {
        let id = area.anchor.neighbour(east, north)?;
        Some((world.landblock(id).ok()??, area.anchor.offset_to(id)))
    };
    wanted.into_iter().filter_map(tile).collect()
}

/// The landblocks under an area's lines and marks, then those around them, as steps from its anchor.
fn corridor(area: &Area) -> Vec<(i32, i32)> {
    const SAMPLES: u8 = 16;
    let point = |position: &acmotion::Position| position.origin_in(area.anchor);
    let segments = area
        .lines
        .iter()
        .flat_map(|(_, stretch)| stretch.windows(2))
        .map(|pair| (point(&pair[0]), point(&pair[1])));
    let between = segments.flat_map(|(from, to)| {
        (1..SAMPLES).map(move |step| from + (to - from) * (f32::from(step) / f32::from(SAMPLES)))
    });
    let number = |metres: f32| (metres / LandblockId::SIZE).floor() as i32;
    let under: BTreeSet<_> =
        area.positions().map(point).chain(between).map(|at| (number(at.x), number(at.y))).collect();
    let around = |reach: i32| {
        let square = move |&(x, y): &(i32, i32)| {
            (-reach..=reach)
                .flat_map(move |east| (-reach..=reach).map(move |north| (x + east, y + north)))
        };
        under.iter().flat_map(square).collect::<BTreeSet<_>>()
    };
    let widest = [3, 2, 1].into_iter().map(around).find(|band| band.len() <= MAX_LANDBLOCKS);
    widest.unwrap_or(under).into_iter().take(MAX_LANDBLOCKS).collect()
}

/// What shows where there is no world.
pub fn grid(canvas: &mut Canvas, view: &Viewport) {
    let side = round_number(100.0 / view.scale);
    let [columns, rows] = view.squares(side);
    let colour = Colour::PANEL.lit(0.93);
    for [x, _] in columns.map(|column| view.pixel(Vec3::X * (column as f32 * side))) {
        canvas.line(&[[x, 0.0], [x, view.size[1]]], colour, 1.0);
    }
    for [_, y] in rows.map(|row| view.pixel(Vec3::Y * (row as f32 * side))) {
        canvas.line(&[[0.0, y], [view.size[0], y]], colour, 1.0);
    }
}

/// The dungeon's landblock, or the game's map coordinates of the middle of the view.
fn caption(area: &Area, view: &Viewport) -> String {
    if area.is_dungeon {
        return format!("Dungeon {}", area.anchor);
    }
    let middle = view.point(view.size.map(|side| side / 2.0));
    let coordinate = |block: u8, metres: f32, [negative, positive]: [char; 2]| {
        let value = (f32::from(block) * LandblockId::SIZE + metres) / 240.0 - 101.95;
        format!("{:.1}{}", value.abs(), if value < 0.0 { negative } else { positive })
    };
    format!(
        "{}, {}",
        coordinate(area.anchor.y(), middle.y, ['S', 'N']),
        coordinate(area.anchor.x(), middle.x, ['W', 'E'])
    )
}
