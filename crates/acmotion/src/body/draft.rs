//! A step that is worked out ahead of its turn, as if the body were alone.
//!
//! When its turn comes, the draft stands if nobody is near the path that it took. If somebody is,
//! the sweep is made again. Either way the result is that of a step taken in turn.

use super::step::{Swept, Wish};
use super::{Body, Event, Physics, Stage};
use crate::crowd::{Crowd, Disc};
use crate::map::Map;
use crate::space::{Quat, Vec3};
use crate::sweep::{Outcome, Stroll};

/// What is left to do for a step. It is small, since another core reads it.
#[derive(Clone, Copy)]
pub(crate) enum Draft {
    Nothing,
    /// The body has moved already, and the crowd is still to be told.
    Strolled {
        slot: u32,
        place: (Vec3, Quat),
        neighbours: [u16; 3],
        trail: Disc,
    },
    /// The outcome is to be taken.
    Swept {
        trail: Disc,
    },
    /// All but the wish.
    Wished,
}

/// The rest of a draft, which is seldom read.
#[derive(Default)]
pub(crate) struct Workings {
    dt: f32,
    wish: Wish,
    outcome: Option<Outcome>,
    before_stroll: Option<Physics>,
}

impl Body {
    /// Whether it can make a wish without seeing anyone else.
    #[inline]
    pub(crate) fn can_draft(&self) -> bool {
        self.steering.target().is_none() && self.log.is_none()
    }

    /// `nobody` is an empty crowd.
    #[inline]
    pub(crate) fn draft(
        &mut self,
        (dt, now): (f32, f64),
        (map, nobody): (&Map, &Crowd),
        events: &mut Vec<Event>,
        workings: &mut Workings,
    ) -> Draft {
        if !self.is_walker() {
            let wish = self.wish(dt, now, None, events);
            return self.draft_sweep((wish, dt), (map, nobody), workings);
        }
        let Some((wish, site)) = self.wish_of_walker(dt, map, events) else {
            self.motor.settle();
            return Draft::Nothing;
        };
        let Some(stroll) = self.stroll(wish, site, nobody) else {
            return self.draft_sweep((wish, dt), (map, nobody), workings);
        };
        (workings.dt, workings.wish, workings.before_stroll) = (dt, wish, Some(self.physics));
        self.physics.take_stroll(&stroll);
        self.motor.settle();
        let Stroll { stand, rotation, trail, .. } = stroll;
        let (place, neighbours) = ((stand.origin, rotation), stand.neighbours);
        Draft::Strolled { slot: self.id.index, place, neighbours, trail }
    }

    #[inline(never)]
    fn draft_sweep(
        &self,
        (wish, dt): (Wish, f32),
        (map, nobody): (&Map, &Crowd),
        workings: &mut Workings,
    ) -> Draft {
        (workings.dt, workings.wish) = (dt, wish);
        let Some(by) = wish.by.filter(|_| self.keeps_its_shape(&wish)) else {
            return Draft::Wished;
        };
        let Swept { outcome, trail } = self.sweep(by, wish.rotation, (map, nobody), None);
        workings.outcome = outcome;
        trail.map_or(Draft::Wished, |trail| Draft::Swept { trail })
    }
}

impl Draft {
    /// Ends the step of `body`, whose memory is left alone if the draft needs nothing of it.
    #[inline(always)]
    pub(crate) fn finish(&self, body: &mut Option<Body>, workings: &Workings, stage: &mut Stage) {
        match *self {
            Self::Nothing => {}
            Self::Strolled { slot, place, neighbours, trail }
                if stage
                    .crowd
                    .at(slot)
                    .is_some_and(|own| stage.crowd.is_clear(trail, &own.traits)) =>
            {
                stage.crowd.stroll(slot, place, neighbours, stage.turn);
            }
            _ => self.finish_with_body(body, workings, stage),
        }
    }

    #[inline(never)]
    fn finish_with_body(&self, body: &mut Option<Body>, workings: &Workings, stage: &mut Stage) {
        let (Some(body), Workings { dt, wish, outcome, before_stroll }) = (body, workings) else {
            return;
        };
        match (self, before_stroll) {
            (&Self::Swept { trail }, _) if stage.crowd.is_clear(trail, &body.mover.traits) => {
                return body.conclude(wish, outcome.as_ref(), *dt, None, stage);
            }
            (Self::Strolled { .. }, Some(before)) => body.physics = *before,
            _ => {}
        }
        body.pursue(wish, *dt, None, stage);
    }
}
