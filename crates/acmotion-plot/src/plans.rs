//! One landblock in full: its land, and each storey of its buildings and its dungeon, with cell ids.

use std::collections::BTreeSet;

use acmotion::{CellId, Landblock, LandblockId, RoomView, Vec3, World};

use crate::area::{Area, EVERY_STOREY};
use crate::canvas::{Canvas, Font, Pixel, rectangle};
use crate::overlay::{self, Ink};
use crate::plot::{GAP, HEADER, MARGIN};
use crate::structures::STOREY;
use crate::viewport::{Viewport, bounds};
use crate::{Colour, Mark, Plot, Result, ground, map, structures};

const WIDTH: u32 = 1600;
/// Panels that would start lower than this on the page are left out.
const TALLEST: u32 = 16_000;
/// A mark further than this from a panel's subject, in metres, is drawn at the panel's edge.
const FURTHEST: f32 = 48.0;
/// Under a panel, so many lines list the marks that had no room for their labels.
const MOST_LISTED: usize = 12;
/// Light enough to read labels on.
const ROCK: Colour = Colour::rgb(168, 166, 166);
const ID: Font = Font { size: 12.0, is_bold: false, colour: Colour::rgb(70, 60, 110) };

/// The rooms of one height, in one building or in the dungeon.
struct Storey<'a> {
    caption: String,
    rooms: Vec<RoomView<'a>>,
    height: f32,
    is_dungeon: bool,
    /// The corners of its whole building or dungeon, so that its storeys line up.
    extent: [[f32; 2]; 2],
    marks: Vec<Mark>,
}

impl Plot {
    /// Draws all of `landblock`, with the plot's marks each on its own storey.
    pub fn plans_png(&self, world: &World, landblock: &Landblock) -> Result<Vec<u8>> {
        let mut storeys = storeys(landblock);
        let has_land = storeys.is_empty() || storeys.iter().any(|storey| !storey.is_dungeon);
        let mut outdoors = Vec::new();
        for mark in &self.marks {
            match storey_of(mark, &storeys, has_land) {
                Some(index) => storeys[index].marks.push(mark.clone()),
                None => outdoors.push(mark.clone()),
            }
        }
        let land =
            (has_land || !outdoors.is_empty()).then(|| land(world, landblock, &storeys, outdoors));

        // Panels run on like words, in rows.
        let (mut panels, [mut x, mut y], mut bottom) = (Vec::new(), [MARGIN, HEADER], HEADER);
        let count = storeys.len() + usize::from(land.is_some());
        for panel in land.into_iter().chain(storeys.iter().map(|storey| plan(landblock, storey))) {
            let [width, height] = panel.size().map(|side| side as u32);
            if x + width > WIDTH - MARGIN {
                [x, y] = [MARGIN, bottom + GAP];
            }
            if y > TALLEST {
                break;
            }
            panels.push((panel, [x, y]));
            (x, bottom) = (x + width + GAP, bottom.max(y + height));
        }
        let legend = overlay::Legend::new(self, (WIDTH - 2 * MARGIN) as f32);
        let mut page = self.page(WIDTH, bottom + legend.height() + MARGIN);
        if let left_out @ 1.. = count - panels.len() {
            let note = format!("{left_out} more storeys do not fit");
            page.label(
                &note,
                [(WIDTH - MARGIN) as f32 - Font::NOTE.width(&note), 20.0],
                Font::NOTE,
            );
        }
        panels.into_iter().for_each(|(panel, corner)| page.paste(panel, corner));
        legend.draw(&mut page, [MARGIN as f32, bottom as f32]);
        page.png()
    }
}

/// Each building's from the top down, and then the dungeon's.
fn storeys(landblock: &Landblock) -> Vec<Storey<'_>> {
    let (mut seen, mut buildings, mut dungeon) = (BTreeSet::new(), Vec::new(), Vec::new());
    for first in landblock.rooms() {
        let mut rooms = Vec::from_iter(seen.insert(first.id()).then_some(first));
        let mut next = 0;
        while let Some(&room) = rooms.get(next) {
            let beyond = room.openings().filter_map(|it| it.to).filter(|&id| seen.insert(id));
            rooms.extend(beyond.filter_map(|id| landblock.room(id)));
            next += 1;
        }
        match rooms.iter().any(|room| room.is_seen_outside()) {
            true => buildings.push(rooms),
            false => dungeon.append(&mut rooms),
        }
    }
    let named =
        (1..).zip(buildings).map(|(number, rooms)| (format!("Building {number}"), rooms, false));
    let mut storeys = Vec::new();
    for (name, rooms, is_dungeon) in named.chain([("Dungeon".to_owned(), dungeon, true)]) {
        let extent = bounds(rooms.iter().flat_map(corners).map(|corner| [corner.x, corner.y]));
        let lowest = |room: &RoomView| corners(room).iter().map(|it| it.z).fold(f32::MAX, f32::min);
        let mut rooms: Vec<_> = rooms.into_iter().map(|room| (lowest(&room), room)).collect();
        rooms.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (start, mut rest) = (storeys.len(), &rooms[..]);
        while let Some(&(lowest, _)) = rest.first() {
            let own;
            (own, rest) = rest.split_at(rest.partition_point(|it| it.0 < lowest + STOREY).max(1));
            // A ramp starts lower than the storey that it leads to.
            let height = own[own.len() / 2].0;
            // Adding zero turns -0 into 0.
            let caption = format!("{name}, z {}", (height * 10.0).round() / 10.0 + 0.0);
            let rooms = own.iter().map(|&(_, room)| room).collect();
            storeys.push(Storey { caption, rooms, height, is_dungeon, extent, marks: Vec::new() });
        }
        storeys[start..].reverse();
    }
    storeys
}

/// Never none: a room that is all doorways still has its origin.
fn corners(room: &RoomView) -> Vec<Vec3> {
    let mut corners: Vec<_> = room.faces().flatten().collect();
    corners.extend(room.openings().flat_map(|opening| opening.corners));
    corners.extend(corners.is_empty().then(|| room.frame().origin));
    corners
}

/// The storey that has the mark's room. A mark in a dungeon's rock goes to that of its height.
fn storey_of(mark: &Mark, storeys: &[Storey], has_land: bool) -> Option<usize> {
    let (cell, z) = (mark.position.cell, mark.position.origin.z);
    let own = storeys.iter().position(|storey| storey.rooms.iter().any(|room| room.id() == cell));
    let gap = |index: &usize| (storeys[*index].height - z).abs();
    let in_dungeon = (0..storeys.len()).filter(|&index| storeys[index].is_dungeon);
    let is_underground = cell.is_indoors() || !has_land && !(1..=0x40).contains(&cell.index());
    own.or_else(|| in_dungeon.filter(|_| is_underground).min_by(|a, b| gap(a).total_cmp(&gap(b))))
}

fn land(world: &World, landblock: &Landblock, storeys: &[Storey], mut marks: Vec<Mark>) -> Canvas {
    let (id, side) = (landblock.id(), WIDTH - 2 * MARGIN);
    let mut canvas = Canvas::new(side, side, Colour::PANEL);
    let view = frame(id, [[0.0; 2], [LandblockId::SIZE; 2]], &mut marks, canvas.size());
    let area = Area {
        anchor: id,
        is_dungeon: false,
        storey: EVERY_STOREY,
        lines: Vec::new(),
        marks: Vec::new(),
    };
    let tiles = map::tiles(&area, world, &view);
    ground::draw(&mut canvas, &view, &tiles);
    structures::outdoors(&mut canvas, &view, &tiles);
    let mut ids = Vec::new();
    for index in 0..64_u16 {
        let north_west = Vec3::new((index / 8).into(), (index % 8 + 1).into(), 0.0) * CellId::SIZE;
        let [x, y] = view.pixel(north_west);
        let square = rectangle([x, y], [CellId::SIZE * view.scale; 2]);
        canvas.outline(&square, Colour::BLACK.faded(0.25), 1.0);
        ids.push((format!("{:04X}", index + 1), [x + 20.0, y + 15.0]));
    }
    let buildings = storeys.chunk_by(|a, b| a.extent == b.extent).map(|storeys| &storeys[0]);
    for (number, Storey { extent: [min, max], .. }) in
        (1..).zip(buildings.filter(|it| !it.is_dungeon))
    {
        let middle = Vec3::new(min[0].midpoint(max[0]), min[1].midpoint(max[1]), 0.0);
        ids.push((format!("Building {number}"), view.pixel(middle + Vec3::Y * 3.0)));
    }
    finish(canvas, &view, "Outdoors", ids, &marks)
}

fn plan(landblock: &Landblock, storey: &Storey) -> Canvas {
    // Pixels to a metre: a dungeon's cells are 10 m, and a house's rooms much less.
    let scale = if storey.is_dungeon { 9.0 } else { 22.0 };
    let [min, max] = storey.extent;
    let [width, height] =
        [0, 1].map(|axis| (((max[axis] - min[axis]) * scale) as u32).saturating_add(140));
    let (room, widest) = (WIDTH - 2 * MARGIN + GAP, WIDTH - 2 * MARGIN);
    let columns = (room / (width.min(widest) + GAP)).clamp(1, 3);
    let background = if storey.is_dungeon { ROCK } else { Colour::PANEL };
    let mut canvas = Canvas::new(room / columns - GAP, height.clamp(360, 2 * WIDTH), background);
    let mut marks = storey.marks.clone();
    let view = frame(landblock.id(), storey.extent, &mut marks, canvas.size());
    structures::storey(&mut canvas, &view, landblock, &storey.rooms, storey.height);
    let ids = storey.rooms.iter().map(|room| {
        let [min, max] = bounds(corners(room).into_iter().map(|corner| view.pixel(corner)));
        // Spawns like the very middle of a room.
        let y = min[1].midpoint(max[1]) + 4.0 - ((max[1] - min[1]) / 4.0).min(24.0);
        (format!("{:04X}", room.id().index()), [min[0].midpoint(max[0]), y])
    });
    finish(canvas, &view, &storey.caption, ids.collect(), &marks)
}

/// Shows `extent` and the marks. One that is far from it is brought near, and its label says so.
fn frame(
    anchor: LandblockId,
    [min, max]: [[f32; 2]; 2],
    marks: &mut [Mark],
    size: Pixel,
) -> Viewport {
    for Mark { position, label, .. } in marks.iter_mut() {
        let own = position.origin_in(anchor);
        let near = |at: f32, axis: usize| at.max(min[axis] - FURTHEST).min(max[axis] + FURTHEST);
        let shown = Vec3::new(near(own.x, 0), near(own.y, 1), own.z);
        if shown != own {
            (position.cell, position.origin) = (anchor.cell(0), shown);
            label.iter_mut().for_each(|label| label.push_str(", far beyond here"));
        }
    }
    let points = marks.iter().map(|mark| mark.position.origin_in(anchor));
    Viewport::around(anchor, points.chain([min, max].map(|[x, y]| Vec3::new(x, y, 0.0))), 0.5, size)
}

/// Adds the ids, each at the middle of its baseline or a line or two from it, and all the rest.
fn finish(
    mut canvas: Canvas,
    view: &Viewport,
    caption: &str,
    ids: Vec<(String, Pixel)>,
    marks: &[Mark],
) -> Canvas {
    let mut taken: Vec<[Pixel; 2]> = Vec::new();
    for (text, [x, y]) in ids {
        let half = ID.width(&text) / 2.0;
        let is_free = |y: &f32| {
            taken.iter().all(|[from, to]| {
                x + half < from[0] || to[0] < x - half || (y - 4.0 - from[1]).abs() >= ID.size
            })
        };
        let y = [0.0, 1.0, -1.0, 2.0, -2.0]
            .map(|lines| y + lines * ID.size)
            .into_iter()
            .find(is_free)
            .unwrap_or(y);
        canvas.label(&text, [x - half, y], ID);
        taken.push([[x - half, y - 4.0], [x + half, y - 4.0]]);
    }
    // The first marks are drawn last, since they matter most.
    for mark in marks.iter().rev() {
        overlay::symbol(&mut canvas, view.pixel_of(&mark.position), mark.symbol, mark.colour);
    }
    let labelled =
        marks.iter().filter_map(|it| Some((view.pixel_of(&it.position), it.label.as_deref()?)));
    let left_out = overlay::labels(&mut canvas, labelled, &Ink::of(taken.iter().map(|it| &it[..])));
    overlay::scale_bar(&mut canvas, view);
    overlay::north(&mut canvas);
    canvas.label(caption, [12.0, 23.0], Font::PLAIN);
    with_list(canvas, view, &left_out)
}

/// Lists labels under the panel, each with its x and y.
fn with_list(panel: Canvas, view: &Viewport, labels: &[(Pixel, &str)]) -> Canvas {
    if labels.is_empty() {
        return panel;
    }
    let (font, [width, height]) = (Font { size: 13.0, ..Font::PLAIN }, panel.size());
    let mut lines = vec!["Also:".to_owned()];
    for (index, &(pixel, label)) in labels.iter().enumerate() {
        let Vec3 { x, y, .. } = view.point(pixel);
        let entry = format!(" {} at {x:.1}, {y:.1};", font.fitted(label, width / 2.0));
        let is_full = lines.len() == MOST_LISTED;
        match lines.last_mut().filter(|line| font.width(line) + font.width(&entry) < width - 16.0) {
            Some(line) => line.push_str(&entry),
            None if is_full => {
                lines.push(format!(" and {} more", labels.len() - index));
                break;
            }
            None => lines.push(entry),
        }
    }
    let mut canvas =
        Canvas::new(width as u32, height as u32 + 8 + 18 * lines.len() as u32, Colour::PAPER);
    canvas.paste(panel, [0, 0]);
    for (row, line) in (1_u8..).zip(&lines) {
        canvas.text(line.trim(), [8.0, height + 18.0 * f32::from(row)], font);
    }
    canvas
}
