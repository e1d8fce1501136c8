//! The corners that a follower still has to pass, and where on them to aim.

use acmotion::{Position, Vec3, saved_structs};

use super::driver::{Heading, Walking};
use super::level;
use crate::Via;
use crate::find::Corner;

/// Lengths in the walker's radii: how early it turns for a corner in a tight and in a roomy place,
const LEAD: [f32; 2] = [0.6, 1.5];
/// how far ahead on its line it aims in each,
const LOOKAHEAD: [f32; 2] = [2.0, 6.0];
/// how far before a tight place it begins to queue,
const QUEUE: f32 = 10.0;
/// and how far off its line it has lost it.
const ASTRAY: f32 = 8.0;

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Course {
    /// The next corner is last but one, and the corner that was passed is last.
    corners: Vec<Corner>,
    /// The metres from the next corner to the end.
    beyond: f32,
}

/// What a course asks of a body.
pub(super) enum Guidance {
    /// Go on, toward a corner that is `corner` away.
    Head {
        heading: Heading,
        corner: Vec3,
        is_tight: bool,
    },
    /// Jump or use a portal, here.
    Exit(Corner),
    Lost,
    End,
}

impl Course {
    /// Takes corners from the start to the end.
    pub fn set(&mut self, corners: impl DoubleEndedIterator<Item = Corner>) {
        self.corners.clear();
        self.corners.extend(corners.rev());
        self.measure();
    }

    /// Adds corners after the end.
    pub fn extend(&mut self, corners: impl DoubleEndedIterator<Item = Corner>) {
        self.corners.splice(..0, corners.rev());
        self.measure();
    }

    /// Leaves the corners from the first that is at least so many metres on, unless a jump or a portal
    /// comes before it. Gives that corner, or `None` if there is none.
    pub fn skip(&mut self, from: &Position, metres: f32) -> Option<Position> {
        let mut walked = self.ahead().take_while(|corner| corner.via == Via::Walk);
        let count = walked.position(|corner| corner.position.distance_to(from) >= metres)?;
        drop(walked);
        self.corners.truncate(self.corners.len() - 1 - count);
        self.passed()
    }

    /// The corner before the end, if it is still ahead and a walk leads on from it.
    pub fn before_end(&self) -> Option<Position> {
        match &self.corners[..] {
            [Corner { via: Via::Walk, .. }, before, _, ..] => Some(before.position),
            _ => None,
        }
    }

    /// The course must then be [extended](Self::extend).
    pub fn drop_end(&mut self) {
        self.corners.remove(0);
    }

    fn measure(&mut self) {
        let legs = self.corners.windows(2).rev().skip(1);
        self.beyond = legs.map(|leg| length(&leg[1], &leg[0])).sum();
    }

    pub fn clear(&mut self) {
        self.set(std::iter::empty());
    }

    pub fn is_empty(&self) -> bool {
        self.corners.len() < 2
    }

    pub fn end(&self) -> Option<Position> {
        self.corners.first().map(|corner| corner.position)
    }

    /// The last corner that was passed.
    pub fn passed(&self) -> Option<Position> {
        self.corners.last().map(|corner| corner.position)
    }

    /// The corners that are ahead, in order.
    pub fn ahead(&self) -> impl Iterator<Item = &Corner> {
        self.corners.iter().rev().skip(1)
    }

    /// The metres from a place to the end.
    pub fn remaining(&self, from: &Position) -> f32 {
        self.ahead().next().map_or(0.0, |next| from.distance_to(&next.position) + self.beyond)
    }

    pub fn pass_corner(&mut self) {
        self.corners.pop();
        if let [.., next, passed] = &self.corners[..] {
            self.beyond -= length(passed, next);
        }
    }

    /// Passes the corners that a body has reached. It stops `stop` metres from the end, or runs
    /// through the end if there is no such distance.
    pub fn guide(&mut self, me: &Walking, stop: Option<f32>) -> Guidance {
        loop {
            let [ref rest @ .., next, passed] = self.corners[..] else { return Guidance::End };
            if next.via != Via::Walk {
                return Guidance::Exit(next);
            }
            let half_step = 0.5 * me.pace().speed * me.step();
            let roomy = usize::from(!next.is_tight && rest.last().is_none_or(|it| !it.is_tight));
            let stop = match rest.last() {
                None => stop,
                Some(after) => (after.via != Via::Walk).then_some(0.0),
            };
            let lead = stop
                .map_or((LEAD[roomy] * me.radius).max(me.gaits.walk.coast) + half_step, |it| {
                    it.max(me.gaits.walk.coast + half_step)
                });
            let (line, corner) = (
                level(passed.position.offset_to(&next.position)),
                me.position.offset_to(&next.position),
            );
            let (along, aside, gap) =
                (corner.dot(line), corner.cross(line).z.abs(), corner.with_z(0.0).length());
            let is_abreast =
                stop.is_none() && along <= lead && aside <= lead + next.room + me.radius;
            if gap <= lead || is_abreast {
                // On a slope it may be well above or below a corner that it is near.
                if corner.z.abs() > 2.0 * me.radius + 1.2 * gap {
                    return Guidance::Lost;
                }
                self.pass_corner();
                continue;
            }
            if aside > next.room + ASTRAY * me.radius {
                return Guidance::Lost;
            }
            let lookahead = LOOKAHEAD[usize::from(!next.is_tight)] * me.radius + 2.0 * half_step;
            let heading = Heading {
                way: level(corner - line * (along - lookahead).max(0.0)),
                room: next.room - aside,
                point: (stop.is_some() || along <= lead).then_some(gap),
                stops: stop.is_some(),
                may_run: true,
            };
            let is_tight = next.is_tight || roomy == 0 && gap < QUEUE * me.radius;
            return Guidance::Head { heading, corner, is_tight };
        }
    }
}

fn length(from: &Corner, to: &Corner) -> f32 {
    if let Via::Portal(_) = to.via { 0.0 } else { from.position.distance_to(&to.position) }
}

saved_structs! {
    Course { corners, beyond };
}
