//! Putting a body somewhere without a move.

use std::sync::Arc;

use super::{Body, EventKind, StepContext};
use crate::broad_phase::Proxy;
use crate::space::Position;
use crate::sweep::{Sweep, SweepResult};
use crate::{Error, Result};

impl Body {
    /// Enters the world at its position, or unless it `is_fixed` at the nearest place with room.
    pub(crate) fn enter(&mut self, is_fixed: bool, cx: &mut StepContext) -> Result<()> {
        let position = self.position();
        let result = if is_fixed {
            Sweep::exactly(cx.map, &self.mover, &position)?.stay()
        } else {
            self.find_room(&position, cx)?
        };
        let (filter, model) = (self.mover.filter, Arc::clone(&self.model));
        cx.broad_phase.insert(Proxy::new(self.id, position, filter, model, self.scale));
        self.apply_sweep(&result, cx);
        self.interpreter.drop_links();
        self.update_meshes(cx);
        Ok(())
    }

    /// Moves to the nearest place with room.
    pub(crate) fn place(&mut self, position: &Position, cx: &mut StepContext) -> Result<()> {
        let result = self.find_room(position, cx)?;
        self.apply_sweep(&result, cx);
        Ok(())
    }

    fn find_room(&self, position: &Position, cx: &StepContext) -> Result<SweepResult> {
        let mut sweep = Sweep::near(cx.map, &self.mover, position)?;
        sweep.meet(cx.broad_phase);
        sweep.place().ok_or(Error::NoRoom(*position))
    }

    /// Moves exactly to `position`. What the body stands on stays under it until its next sweep.
    pub(crate) fn put(&mut self, position: &Position, cx: &mut StepContext) -> Result<()> {
        let found = Sweep::exactly(cx.map, &self.mover, position)?.stay();
        let from = std::mem::replace(&mut self.physics.position, found.position);
        let state = &mut self.physics.contact_state;
        if let Some(contact) = &mut state.contact {
            match found.contact_state.contact.filter(|_| found.contact_state.ground == state.ground)
            {
                Some(ground) => *contact = ground,
                None => contact.plane = contact.plane.shifted(found.position.origin - from.origin),
            }
        }
        state.sliding = None;
        let (from, to) = (from.cell, found.position.cell);
        cx.emit(self.id, (from != to).then_some(EventKind::ChangedCell { from, to }));
        self.move_proxy(self.position(), &found.cells, cx);
        Ok(())
    }

    pub(crate) fn rescale(&mut self, scale: f32, cx: &mut StepContext) -> Result<()> {
        let mover = self.mover.shaped_as(&self.model, scale);
        let found = Sweep::exactly(cx.map, &mover, &self.position())?.stay();
        (self.scale, self.mover, self.physics.contact_state.level_floor) = (scale, mover, None);
        cx.broad_phase.update(self.id.index, |proxy| proxy.rescale(scale));
        self.move_proxy(self.position(), &found.cells, cx);
        Ok(())
    }
}
