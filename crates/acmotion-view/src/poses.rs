//! Bodies between two ticks, so that drawing is smooth at any frame rate.

use std::ops::Range;

use acmotion::{BodyId, Frame, Position, Quat, SetupId, World};

/// A body that moves further in one tick was put there, and is not drawn on the way. In metres.
const LONGEST_STRIDE: f32 = 12.0;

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
    position: Position,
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
    pub fn push(&mut self, world: &World) {
        std::mem::swap(&mut self.before, &mut self.after);
        let Still { figures, parts } = &mut self.after;
        figures.clear();
        parts.clear();
        for body in world.bodies() {
            let range = parts.len()..parts.len() + body.part_count();
            parts.resize(range.end, Frame::IDENTITY);
            body.pose(&mut parts[range.clone()]);
            figures.push(Figure {
                id: body.id(),
                setup: body.setup(),
                scale: body.scale(),
                height: body.height(),
                position: body.position(),
                parts: range,
            });
        }
        figures.sort_unstable_by_key(|figure| figure.id);
    }

    /// Takes a tick that has nothing to do with the last.
    pub fn cut_to(&mut self, world: &World) {
        self.after.figures.clear();
        self.push(world);
    }

    /// Every body, `share` of the way from the earlier tick to the later.
    pub fn all(&self, share: f32) -> impl Iterator<Item = Pose<'_>> {
        self.after.figures.iter().map(move |figure| self.pose(figure, share))
    }

    pub fn of(&self, id: BodyId, share: f32) -> Option<Pose<'_>> {
        Some(self.pose(self.after.find(id)?, share))
    }

    fn pose<'a>(&'a self, figure: &'a Figure, share: f32) -> Pose<'a> {
        let (mut position, after) = (figure.position, &self.after.parts[figure.parts.clone()]);
        let mut before = after;
        if let Some(earlier) = self.before.find(figure.id)
            && earlier.position.distance_to(&position) < LONGEST_STRIDE
        {
            let origin = earlier.position.origin_in(position.cell.landblock());
            let frame =
                blend(Frame::new(origin, earlier.position.rotation), position.frame(), share);
            (position.origin, position.rotation) = (frame.origin, frame.rotation);
            before = &self.before.parts[earlier.parts.clone()];
        }
        Pose { figure, position, before, after, share }
    }
}

impl Still {
    fn find(&self, id: BodyId) -> Option<&Figure> {
        let index = self.figures.binary_search_by_key(&id, |figure| figure.id).ok()?;
        Some(&self.figures[index])
    }
}

impl Pose<'_> {
    /// Each part in the body's axes.
    pub fn parts(&self) -> impl Iterator<Item = Frame> + '_ {
        self.before.iter().zip(self.after).map(|(&from, &to)| blend(from, to, self.share))
    }
}

/// Within one tick a straight blend is as good as a spherical one.
fn blend(from: Frame, to: Frame, share: f32) -> Frame {
    let (a, b): ([f32; 4], [f32; 4]) = (from.rotation.into(), to.rotation.into());
    let agreement: f32 = a.iter().zip(b).map(|(a, b)| a * b).sum();
    let mixed = std::array::from_fn(|i| a[i] * (1.0 - share) + b[i] * share.copysign(agreement));
    let rotation = Quat::from(mixed).try_normalize().unwrap_or_default();
    Frame::new(from.origin + (to.origin - from.origin) * share, rotation)
}
