//! A step that is worked out ahead of its turn, as if the body were alone.
//!
//! When its turn comes, the draft stands if nobody is near the path that it took. If somebody is,
//! the sweep is made again. Either way the result is that of a step taken in turn.

use super::step::{Swept, Wish};
use super::{Body, Event, Physics, Stage};
use crate::crowd::{Crowd, Disc};
use crate::map::Map;
use crate::space::{Quat, Vec3};
use crate::sweep::{Outcome, Stance, Stroll};

/// What is left to do for a step. It is small, since another core reads it.
#[derive(Clone, Copy)]
pub(crate) enum Draft {
    Nothing,
    /// The body has moved already, and the crowd is still to be told.
    Moved {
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
    before_move: Option<Physics>,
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
            self.interpreter.check_completed();
            return Draft::Nothing;
        };
        let Some(stroll) = self.stroll(wish, site, nobody) else {
            return self.draft_sweep((wish, dt), (map, nobody), workings);
        };
        (workings.dt, workings.wish, workings.before_move) = (dt, wish, Some(self.physics));
        self.physics.take_stroll(&stroll);
        self.interpreter.check_completed();
        let Stroll { stand, rotation, trail, .. } = stroll;
        let (place, neighbours) = ((stand.origin, rotation), stand.neighbours);
        Draft::Moved { slot: self.id.index, place, neighbours, trail }
    }

    #[inline(never)]
    fn draft_sweep(
        &mut self,
        (wish, dt): (Wish, f32),
        (map, nobody): (&Map, &Crowd),
        workings: &mut Workings,
    ) -> Draft {
        (workings.dt, workings.wish) = (dt, wish);
        let Some(by) = wish.by.filter(|_| self.keeps_its_shape()) else {
            return Draft::Wished;
        };
        let Swept { outcome, trail } = self.sweep(by, wish.rotation, (map, nobody), None);
        let Some(trail) = trail else { return Draft::Wished };
        if let Some(outcome) = &outcome
            && let Some(neighbours) = self.quiet_neighbours(outcome)
        {
            workings.before_move = Some(self.physics);
            self.physics.take(outcome);
            self.physics.is_against_map = false;
            self.physics.rebound(outcome, self.on_ground(), &self.material);
            self.interpreter.check_completed();
            let place = (outcome.position.origin, outcome.position.rotation);
            return Draft::Moved { slot: self.id.index, place, neighbours, trail };
        }
        workings.outcome = outcome;
        Draft::Swept { trail }
    }

    /// The other cells of `outcome`, if [arriving](Self::arrive) there is no news to anyone, and the
    /// crowd can take it as it does a stroll.
    fn quiet_neighbours(&self, outcome: &Outcome) -> Option<[u16; 3]> {
        let (from, to) = (self.position(), outcome.position);
        let is_quiet = self.steering.is_idle()
            && !(outcome.hit_map || self.mover.traits.is_missile)
            && self.on_ground() == (outcome.grip.stance == Stance::Standing)
            && from.cell == to.cell
            && (from.rotation.is_upright() && to.rotation.is_upright())
            && outcome.cells.contains(&to.cell);
        let mut neighbours = is_quiet.then_some([0; 3])?;
        for (place, cell) in outcome.cells.iter().filter(|&&cell| cell != to.cell).enumerate() {
            *neighbours.get_mut(place).filter(|_| cell.landblock() == to.cell.landblock())? =
                cell.index();
        }
        Some(neighbours)
    }
}

impl Draft {
    /// Ends the step of `body`, whose memory is left alone if the draft needs nothing of it. Returns
    /// whether somebody was near, so that the sweep had to be made again.
    #[inline(always)]
    pub(crate) fn finish(
        &self,
        body: &mut Option<Body>,
        workings: &Workings,
        stage: &mut Stage,
    ) -> bool {
        match *self {
            Self::Nothing => false,
            Self::Moved { slot, place, neighbours, trail }
                if stage
                    .crowd
                    .at(slot)
                    .is_some_and(|own| stage.crowd.is_clear(trail, &own.traits)) =>
            {
                stage.crowd.stroll(slot, place, neighbours, stage.turn);
                false
            }
            _ => body.as_mut().is_some_and(|body| self.finish_with(body, workings, stage)),
        }
    }

    #[inline(never)]
    fn finish_with(&self, body: &mut Body, workings: &Workings, stage: &mut Stage) -> bool {
        let Workings { dt, wish, outcome, before_move } = workings;
        match (self, before_move) {
            (&Self::Swept { trail }, _) if stage.crowd.is_clear(trail, &body.mover.traits) => {
                body.conclude(wish, outcome.as_ref(), *dt, None, stage);
                return false;
            }
            (Self::Moved { .. }, Some(before)) => body.physics = *before,
            _ => {}
        }
        body.pursue(wish, *dt, None, stage);
        !matches!(self, Self::Wished)
    }
}
