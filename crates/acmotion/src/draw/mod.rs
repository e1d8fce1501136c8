//! Bodies at the moments between their steps, for drawing. Nothing here changes a world.

mod sample;

use std::ops::Range;

use self::sample::{Sample, mix};
use crate::anim::scaled;
use crate::{Body, BodyId, Error, Frame, Position, Result, SetupId, World};

/// Two times of one body that are nearer than this, in seconds, differ only by rounding.
const SAME_MOMENT: f64 = 1e-6;

/// Every body of a world as it should be drawn: between its last two steps, with the whole frames of
/// its root motion evened out, and with what it holds in its hand.
///
/// Keep one for each world that you draw, and [update](Self::update) it once a frame.
///
/// ```
/// # use acmotion::*;
/// # let mut world = World::new(Assets::new(acmotion_build::demo::world()));
/// # world.spawn(BodyDef::human().at("42.1N, 33.6E".parse()?))?;
/// # let (frame_seconds, draw) = (1.0 / 144.0, |_: SetupId, _: usize, _: Frame| {});
/// let mut poses = Poses::new();
/// for _ in 0..144 {
///     world.advance(frame_seconds)?;
///     poses.update(&world, Poses::ADVANCE_DELAY)?;
///     for pose in poses.iter().filter(|pose| !pose.is_hidden) {
///         for (index, part) in pose.parts.iter().enumerate() {
///             draw(pose.setup, index, pose.position.frame().compose(part));
///         }
///     }
/// }
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Poses {
    /// By a handle's index.
    figures: Vec<Option<Figure>>,
    /// The indices of the last update's bodies, in order of creation.
    order: Vec<u32>,
    parts: Vec<Frame>,
    /// The pose that a figure fades out of.
    fading: Vec<Frame>,
}

/// One body at the moment that is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pose<'a> {
    /// Which it is.
    pub body: BodyId,
    /// Its figure.
    pub setup: SetupId,
    /// Its size. The parts' origins have it already, and their meshes need it.
    pub scale: f32,
    /// Where to draw it. The cell is that of its latest step, or its holder's.
    pub position: Position,
    /// Each part's frame, in the axes of `position`.
    pub parts: &'a [Frame],
    /// Whether it or its holder is [in portal space](crate::BodyMut::set_hidden).
    pub is_hidden: bool,
}

#[derive(Clone, Debug)]
struct Figure {
    before: Sample,
    after: Sample,
    /// The frames that one clip played from one to the other. `None` if the clip changed.
    travel: Option<f64>,
    /// Its place in `order`.
    rank: usize,
    /// All but the parts.
    pose: Pose<'static>,
    parts: Range<usize>,
}

impl Poses {
    /// The least delay that stays between a body's steps under [`World::advance`].
    pub const ADVANCE_DELAY: f64 = crate::world::SHORTEST_STEP;

    /// With no bodies yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Poses every body as it was `delay` seconds before [`World::time`].
    ///
    /// After [`World::advance`], give [`Self::ADVANCE_DELAY`]. With [`World::tick`], give `dt` less
    /// the time that has passed since the last tick. Any number of ticks may pass between two
    /// updates, but a moment outside the last two steps seen is drawn as the nearer of them.
    ///
    /// A body that is new, teleported or rolled back is drawn where it is, not on its way there.
    pub fn update(&mut self, world: &World, delay: f64) -> Result<()> {
        if !delay.is_finite() {
            return Err(Error::invalid("the delay", format!("must be a number, not {delay:?}")));
        }
        self.order.clear();
        let mut part_count = 0;
        for body in world.bodies() {
            let (slot, parts) =
                (body.id.index as usize, part_count..part_count + body.part_count());
            part_count = parts.end;
            if self.figures.len() <= slot {
                self.figures.resize(slot + 1, None);
            }
            if self.parts.len() < part_count {
                self.parts.resize(part_count, Frame::IDENTITY);
            }
            let time = world.time() - body.gathered;
            let figure = self.figures[slot].get_or_insert_with(|| Figure::new(body, time));
            figure.follow(body, time);
            (figure.rank, figure.parts) = (self.order.len(), parts.clone());
            figure.draw(body, world.time() - delay, &mut self.parts[parts], &mut self.fading);
            self.order.push(body.id.index);
        }
        self.parts.truncate(part_count);
        for (held, hold) in world.holds() {
            let Some(holder) = self.get(hold.holder) else { continue };
            let position = hold.position(holder.position, |part| holder.parts.get(part).copied());
            let is_hidden = holder.is_hidden;
            if let Some(Figure { pose, .. }) = &mut self.figures[held.index as usize] {
                (pose.position, pose.is_hidden) = (position, pose.is_hidden || is_hidden);
            }
        }
        Ok(())
    }

    /// Forgets every body, so that the next update draws each just where the engine has it. Call it
    /// after a seek, or for a still picture.
    pub fn clear(&mut self) {
        self.figures.clear();
        self.order.clear();
        self.parts.clear();
    }

    /// One body of the last update.
    pub fn get(&self, body: BodyId) -> Option<Pose<'_>> {
        let figure = self.figures.get(body.index as usize)?.as_ref()?;
        let is_present =
            figure.pose.body == body && self.order.get(figure.rank) == Some(&body.index);
        is_present.then(|| self.pose(figure))
    }

    /// Every body of the last update, in order of creation.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Pose<'_>> {
        let figure =
            |slot: u32| self.figures[slot as usize].as_ref().expect("the update filled it");
        self.order.iter().map(move |&slot| self.pose(figure(slot)))
    }

    /// The parts of all those bodies, one body after another.
    pub fn parts(&self) -> &[Frame] {
        &self.parts
    }

    fn pose(&self, figure: &Figure) -> Pose<'_> {
        Pose { parts: &self.parts[figure.parts.clone()], ..figure.pose }
    }
}

impl Figure {
    fn new(body: &Body, time: f64) -> Self {
        let (sample, pose) =
            (Sample::new(body, time), pose_of(body, body.position(), body.scale()));
        Self { before: sample.clone(), after: sample, travel: None, rank: 0, pose, parts: 0..0 }
    }

    /// Takes the body's latest step, which ended at `time`, unless it has that one.
    fn follow(&mut self, body: &Body, time: f64) {
        let seconds = time - self.after.time;
        if self.pose.body != body.id
            || seconds < -SAME_MOMENT
            || !self.after.leads_to(body, seconds)
        {
            *self = Self::new(body, time);
        } else if seconds > SAME_MOMENT {
            let (next, travel) = self.after.next(body, time);
            (self.before, self.travel) = (std::mem::replace(&mut self.after, next), travel);
        }
    }

    fn draw(&mut self, body: &Body, time: f64, out: &mut [Frame], fading: &mut Vec<Frame>) {
        let (before, after) = (&self.before, &self.after);
        let share = match time < after.time && before.time < after.time {
            true => ((time - before.time) / (after.time - before.time)).max(0.0),
            false => 1.0,
        };
        let scale = after.scale + (before.scale - after.scale) * (1.0 - share as f32);
        self.pose = pose_of(body, before.position_toward(after, share as f32), scale);

        let pose = |sample: &Sample, frames_back: f64, out: &mut [Frame]| {
            let clip = sample.playhead.as_ref();
            let posed = clip.map_or(0, |clip| clip.pose_before(frames_back, scale, out));
            if posed < out.len() {
                let placed = &body.rig.placement(body.placement())[posed..];
                out[posed..].iter_mut().zip(placed).for_each(|(to, &it)| *to = scaled(it, scale));
            }
        };
        pose(after, self.travel.unwrap_or(0.0) * (1.0 - share), out);
        // One clip cuts to the next, so the step that has the cut fades between them.
        let has_clip = before.playhead.is_some() || after.playhead.is_some();
        if self.travel.is_none() && share < 1.0 && has_clip {
            fading.resize(out.len(), Frame::IDENTITY);
            pose(before, 0.0, fading);
            out.iter_mut().zip(&*fading).for_each(|(to, &from)| *to = mix(from, *to, share as f32));
        }
    }
}

fn pose_of(body: &Body, position: Position, scale: f32) -> Pose<'static> {
    let (setup, is_hidden) = (body.setup(), body.is_hidden());
    Pose { body: body.id, setup, scale, position, parts: &[], is_hidden }
}
