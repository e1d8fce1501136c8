//! Bodies between two ticks, so that drawing is smooth at any frame rate.

use std::ops::Range;

use acmotion::{BodyId, Frame, Position, Quat, SetupId, World};

use crate::stride::Stride;

/// Every body at the last tick and at the one before.
#[derive(Default)]
pub struct Poses {
    before: Still,
    after: Still,
}

#[derive(Default)]
struct Still {
    /// By rising id.
    figures: Vec<Figure>,
    parts: Vec<Frame>,
}

pub struct Figure {
    pub id: BodyId,
    pub setup: SetupId,
    pub scale: f32,
    pub height: f32,
    pub is_hidden: bool,
    stride: Stride,
    /// Where it is drawn at its tick.
    position: Position,
    /// Its index in the tick before, if it came here from there.
    earlier: Option<usize>,
    parts: Range<usize>,
}

/// One body at the moment that is drawn.
pub struct Pose<'a> {
    pub figure: &'a Figure,
    pub position: Position,
    before: &'a [Frame],
    after: &'a [Frame],
    share: f32,
}

impl Poses {
    /// Takes the tick that follows the last.
    pub fn push(&mut self, world: &World, dt: f32) {
        std::mem::swap(&mut self.before, &mut self.after);
        let Still { figures, parts } = &mut self.after;
        figures.clear();
        parts.clear();
        for body in world.bodies() {
            let range = parts.len()..parts.len() + body.part_count();
            parts.resize(range.end, Frame::IDENTITY);
            body.pose(&mut parts[range.clone()]);
            let moved = (self.before.index_of(body.id()))
                .and_then(|at| Some((at, self.before.figures[at].stride.next(body, dt)?)));
            let stride = moved.map_or_else(|| Stride::at_rest(body), |(_, stride)| stride);
            figures.push(Figure {
                id: body.id(),
                setup: body.setup(),
                scale: body.scale(),
                height: body.height(),
                is_hidden: body.is_hidden(),
                stride,
                position: stride.drawn(),
                earlier: moved.map(|(at, _)| at),
                parts: range,
            });
        }
        figures.sort_unstable_by_key(|figure| figure.id);
    }

    /// Takes a tick that has nothing to do with the last.
    pub fn cut_to(&mut self, world: &World) {
        self.after.figures.clear();
        self.push(world, 0.0);
    }

    /// Puts each body just where the engine has it, for a still picture.
    pub fn freeze(&mut self) {
        self.after.figures.iter_mut().for_each(|figure| figure.position = figure.stride.end());
    }

    /// Every body, `share` of the way from the earlier tick to the later.
    pub fn all(&self, share: f32) -> impl Iterator<Item = Pose<'_>> {
        self.after.figures.iter().map(move |figure| self.pose(figure, share))
    }

    pub fn of(&self, id: BodyId, share: f32) -> Option<Pose<'_>> {
        Some(self.pose(&self.after.figures[self.after.index_of(id)?], share))
    }

    fn pose<'a>(&'a self, figure: &'a Figure, share: f32) -> Pose<'a> {
        let (mut position, after) = (figure.position, &self.after.parts[figure.parts.clone()]);
        let mut before = after;
        if let Some(earlier) = figure.earlier.map(|index| &self.before.figures[index]) {
            position = between(earlier.position, position, share);
            before = &self.before.parts[earlier.parts.clone()];
        }
        Pose { figure, position, before, after, share }
    }
}

impl Still {
    fn index_of(&self, id: BodyId) -> Option<usize> {
        self.figures.binary_search_by_key(&id, |figure| figure.id).ok()
    }
}

impl Pose<'_> {
    /// Each part in the body's axes.
    pub fn parts(&self) -> impl Iterator<Item = Frame> + '_ {
        self.before.iter().zip(self.after).map(|(&from, &to)| blend(from, to, self.share))
    }
}

/// `share` of the way from one position to another, in the cell of the later.
pub fn between(from: Position, to: Position, share: f32) -> Position {
    let start = Frame::new(from.origin_in(to.cell.landblock()), from.rotation);
    let Frame { origin, rotation } = blend(start, to.frame(), share);
    Position { origin, rotation, ..to }
}

/// Within one tick a straight blend is as good as a spherical one.
fn blend(from: Frame, to: Frame, share: f32) -> Frame {
    let (a, b): ([f32; 4], [f32; 4]) = (from.rotation.into(), to.rotation.into());
    let agreement: f32 = a.iter().zip(b).map(|(a, b)| a * b).sum();
    let mixed = std::array::from_fn(|i| a[i] * (1.0 - share) + b[i] * share.copysign(agreement));
    let rotation = Quat::from(mixed).try_normalize().unwrap_or_default();
    Frame::new(from.origin + (to.origin - from.origin) * share, rotation)
}
