//! A cut through the world along a jump, seen from the side.

use acmotion::{LandblockId, Outline, Position, Vec3, World};

use crate::area::is_in_dungeon;
use crate::canvas::{Canvas, Font, Pixel};
use crate::map::{self, ROCK};
use crate::overlay::{self, Ink};
use crate::profile::EARTH;
use crate::structures::{HIGH_FLOOR, STONE, WALL};
use crate::viewport::{Viewport, bounds};
use crate::{Colour, Line, Mark};

/// Metres to show around the lines and marks.
const MARGIN: f32 = 2.0;
/// Marks further than this from the start, in metres, are left out, so that the jump stays large.
const FARTHEST_MARK: f32 = 60.0;

/// A panel that shows lines and marks from the side, over a vertical cut through the world.
#[derive(Clone, Debug)]
pub struct SideView {
    /// What is drawn, flattened on to the cut.
    pub lines: Vec<Line>,
    /// The same.
    pub marks: Vec<Mark>,
    caption: String,
    cut: Option<Cut>,
}

/// A vertical plane. Its own x runs along it from `start`, and its y is the height.
#[derive(Clone, Copy, Debug)]
struct Cut {
    start: Position,
    along: Vec3,
}

impl SideView {
    /// The cut goes from the start of `path` through its farthest point.
    pub fn new(caption: impl Into<String>, path: &[Position]) -> Self {
        let cut = path.first().map(|&start| {
            let ways = path.iter().map(|position| start.offset_to(position).with_z(0.0));
            let longest = ways.max_by(|a, b| a.length().total_cmp(&b.length()));
            let along = longest.filter(|it| it.length() > 0.1).and_then(Vec3::try_normalize);
            Cut { start, along: along.unwrap_or(start.rotation * Vec3::Y) }
        });
        Self { lines: Vec::new(), marks: Vec::new(), caption: caption.into(), cut }
    }

    pub(crate) fn draw(&self, world: Option<&World>, [width, height]: [u32; 2]) -> Canvas {
        let mut canvas = Canvas::new(width, height, Colour::PANEL);
        let Some(cut) = self.cut else { return canvas };
        let anchor = cut.start.cell.landblock();
        let flat = |position: &Position| cut.flatten(position.origin_in(anchor));
        let is_near = |mark: &&Mark| cut.start.distance_to(&mark.position) < FARTHEST_MARK;
        let marks: Vec<_> = self.marks.iter().filter(is_near).collect();
        let positions = self.lines.iter().flat_map(|line| &line.positions);
        let points = positions.chain(marks.iter().map(|mark| &mark.position)).map(flat);
        let view = Viewport::around(anchor, points, MARGIN, canvas.size());
        map::grid(&mut canvas, &view);
        if let Some(world) = world {
            cut.draw_world(&mut canvas, &view, world);
        }
        let pixel = |position: &Position| view.pixel(flat(position));
        let traced: Vec<Vec<_>> =
            self.lines.iter().map(|line| line.positions.iter().map(pixel).collect()).collect();
        for (line, pixels) in self.lines.iter().zip(&traced) {
            overlay::stroke(&mut canvas, line, pixels);
        }
        for mark in &marks {
            overlay::symbol(&mut canvas, pixel(&mark.position), mark.symbol, mark.colour);
        }
        let labels =
            marks.iter().filter_map(|it| Some((pixel(&it.position), it.label.as_deref()?)));
        overlay::labels(&mut canvas, labels, &Ink::of(traced.iter().map(Vec::as_slice)));
        overlay::scale_bar(&mut canvas, &view);
        let caption = format!("{}, from the side", self.caption);
        canvas.label(&Font::PLAIN.fitted(&caption, view.size[0] - 24.0), [12.0, 23.0], Font::PLAIN);
        canvas
    }
}

impl Cut {
    /// From the axes of the start's landblock to the cut's own, with z as the distance from it.
    fn flatten(&self, point: Vec3) -> Vec3 {
        let offset = point - self.start.origin;
        Vec3::new(offset.dot(self.along), point.z, offset.dot(self.along.cross(Vec3::Z)))
    }

    fn draw_world(&self, canvas: &mut Canvas, view: &Viewport, world: &World) {
        let columns = (0..=view.size[0] as u32 / 4 + 1).map(|step| step as f32 * 4.0);
        let under = |x: f32| self.start.origin + self.along * view.point([x, 0.0]).x;
        let block_at = |at: Vec3| Some(view.anchor.outdoor_cell(at.x, at.y)?.landblock());
        let mut ids: Vec<LandblockId> = vec![view.anchor];
        if is_in_dungeon(&self.start, Some(world)) {
            canvas.pixels().fill(ROCK.0);
        } else {
            let surface = columns.clone().filter_map(|x| {
                let (at, id) = (under(x), block_at(under(x))?);
                let local = at - view.anchor.offset_to(id);
                let z = world.landblock(id).ok()??.terrain().height_at(local.x, local.y)?;
                Some([x, view.pixel(Vec3::Y * z)[1]])
            });
            let surface: Vec<Pixel> = surface.collect();
            if let [[left, _], .., [right, _]] = surface[..] {
                let bottom = [[right, view.size[1]], [left, view.size[1]]];
                canvas.fill(&[&surface[..], &bottom].concat(), EARTH);
                canvas.line(&surface, EARTH.lit(0.6), 2.0);
            }
            ids.extend(columns.filter_map(|x| block_at(under(x))));
            ids.sort_unstable();
            ids.dedup();
        }
        let mut edges = Vec::new();
        for landblock in ids.into_iter().filter_map(|id| world.landblock(id).ok()?) {
            let offset = view.anchor.offset_to(landblock.id());
            let crossing = |corners: &[Vec3]| {
                self.crossing(corners, offset).map(|it| it.map(|it| view.pixel(it)))
            };
            for room in landblock.rooms() {
                let own: Vec<_> = room.faces().filter_map(|corners| crossing(&corners)).collect();
                if !own.is_empty() {
                    fill_bounds(canvas, &own, HIGH_FLOOR);
                }
                edges.extend(own);
            }
            for outline in landblock.things().iter().flat_map(|thing| thing.outlines()) {
                let half_chord = |centre: Vec3, radius: f32| {
                    let centre = self.flatten(centre + offset);
                    let half = (radius * radius - centre.z * centre.z).sqrt();
                    (half > 0.0).then_some((centre, half))
                };
                match outline {
                    Outline::Face(corners) => edges.extend(crossing(&corners)),
                    Outline::Sphere(it) => {
                        if let Some((centre, half)) = half_chord(it.center, it.radius) {
                            canvas.disc(view.pixel(centre), half * view.scale, STONE);
                        }
                    }
                    Outline::Cylinder(it) => {
                        if let Some((base, half)) = half_chord(it.base, it.radius) {
                            let ends =
                                [Vec3::new(-half, 0.0, 0.0), Vec3::new(half, it.height, 0.0)];
                            fill_bounds(canvas, &[ends.map(|end| view.pixel(base + end))], STONE);
                        }
                    }
                    _ => {}
                }
            }
        }
        edges.iter().for_each(|edge| canvas.line(edge, WALL, 3.0));
    }

    /// Where a convex face crosses the cut, in the cut's axes.
    fn crossing(&self, corners: &[Vec3], offset: Vec3) -> Option<[Vec3; 2]> {
        let flat = corners.iter().map(|&corner| self.flatten(corner + offset));
        let sides = flat.clone().zip(flat.cycle().skip(1));
        let mut points = sides
            .filter(|(from, to)| (from.z > 0.0) != (to.z > 0.0))
            .map(|(from, to)| from + (to - from) * (from.z / (from.z - to.z)));
        Some([points.next()?, points.next()?])
    }
}

fn fill_bounds(canvas: &mut Canvas, edges: &[[Pixel; 2]], colour: Colour) {
    let [[left, top], [right, bottom]] = bounds(edges.iter().flatten().copied());
    canvas.fill(&[[left, top], [right, top], [right, bottom], [left, bottom]], colour);
}
