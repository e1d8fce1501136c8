//! What a body shows of itself to the others, and how it gets in among them.

use std::sync::Arc;

use super::{Body, Event, EventKind};
use crate::crowd::{Crowd, Meeting, Presence, Traits};
use crate::map::{Footprint, Map};
use crate::space::{BodyId, CellId, Position, Quat};
use crate::sweep::{Mover, Sweep};
use crate::{Error, Result};

/// All of the world that a step or a command touches, apart from the body itself.
pub(crate) struct Stage<'a> {
    pub(crate) map: &'a Map,
    pub(crate) crowd: &'a mut Crowd,
    pub(crate) events: &'a mut Vec<Event>,
    pub(crate) now: f64,
    /// Above that of every earlier step and command.
    pub(crate) turn: u64,
}

impl Stage<'_> {
    #[inline]
    pub(crate) fn tell(&mut self, body: BodyId, news: Option<impl Into<EventKind>>) {
        if let Some(news) = news {
            self.events.push(Event { body, kind: news.into() });
        }
    }
}

impl Body {
    /// Joins the crowd at or near its position.
    pub(crate) fn enter(&mut self, is_fixed: bool, stage: &mut Stage) -> Result<()> {
        let position = self.position();
        let outcome = if is_fixed {
            Sweep::exactly(stage.map, &self.mover, &position)?.stay()
        } else {
            self.find_room(&position, stage)?
        };
        stage.crowd.insert(Presence::new(self.id, position, Arc::clone(&self.model), self.scale));
        self.arrive(&outcome, stage);
        self.interpreter.drop_links();
        self.show_pose(stage);
        Ok(())
    }

    /// Moves to the nearest place with room.
    pub(crate) fn place(&mut self, position: &Position, stage: &mut Stage) -> Result<()> {
        let outcome = self.find_room(position, stage)?;
        self.arrive(&outcome, stage);
        Ok(())
    }

    pub(crate) fn find_room(
        &self,
        position: &Position,
        stage: &Stage,
    ) -> Result<crate::sweep::Outcome> {
        let mut sweep = Sweep::near(stage.map, &self.mover, position)?;
        sweep.meet(stage.crowd);
        sweep.place().ok_or(Error::NoRoom(*position))
    }

    /// Moves exactly to `position`. What it stands on stays under it until its next sweep.
    pub(crate) fn put(&mut self, position: &Position, stage: &mut Stage) -> Result<()> {
        let found = Sweep::exactly(stage.map, &self.mover, position)?.stay();
        let from = std::mem::replace(&mut self.physics.position, found.position);
        if let Some(contact) = &mut self.physics.grip.contact {
            let is_alike = found.grip.stance == self.physics.grip.stance;
            match found.grip.contact.filter(|_| is_alike) {
                Some(ground) => *contact = ground,
                None => contact.plane = contact.plane.shifted(found.position.origin - from.origin),
            }
        }
        self.physics.grip.sliding = None;
        let (from, to) = (from.cell, found.position.cell);
        stage.tell(self.id, (from != to).then_some(EventKind::ChangedCell { from, to }));
        self.enter_cells(&found.cells, stage);
        Ok(())
    }

    /// Goes to the back of each cell that it reaches.
    #[inline]
    pub(super) fn enter_cells(&mut self, cells: &[CellId], stage: &mut Stage) {
        let turn = stage.turn;
        stage.crowd.update(self.id.index, |presence| {
            (presence.position, presence.traits) = (self.physics.position, self.mover.traits);
            presence.arrival = turn;
            presence.cells.clear();
            presence.cells.extend_from_slice(cells);
        });
        if self.collision_pose.is_some() {
            self.cover_cells(stage);
        }
    }

    /// A body with meshes is in the cells that they reach, not in those of its spheres.
    fn cover_cells(&mut self, stage: &mut Stage) {
        self.show_pose(stage);
        let (Some(posed), position) = (&self.collision_pose, self.position()) else { return };
        let (home, frame) = (position.cell.landblock(), position.frame());
        let footprint = Footprint { model: &self.model, pose: &posed.parts, home, frame };
        let reach = footprint.cells(stage.map, stage.map.site(position.cell));
        stage.crowd.update(self.id.index, |presence| {
            presence.cells.clear();
            presence.cells.extend(reach.sites.iter().map(|site| site.cell.id));
        });
    }

    /// Turns on the spot, which keeps its place in its cells.
    #[inline]
    pub(crate) fn turn(&mut self, rotation: Quat, stage: &mut Stage) {
        let has_turned =
            std::mem::replace(&mut self.physics.position.rotation, rotation) != rotation;
        if has_turned {
            stage.crowd.update(self.id.index, |presence| presence.position.rotation = rotation);
        }
        if self
            .collision_pose
            .as_ref()
            .is_some_and(|posed| has_turned || posed.key_frame != self.key_frame())
        {
            self.show_pose(stage);
        }
    }

    fn key_frame(&self) -> Option<(crate::AnimationId, u32)> {
        self.playing().map(|(animation, cursor)| (animation, cursor as u32))
    }

    /// Shows the others its meshes as they now are.
    fn show_pose(&mut self, stage: &mut Stage) {
        let Some(mut posed) = self.collision_pose.take() else { return };
        posed.key_frame = self.key_frame();
        posed.parts.resize(self.part_count(), crate::Frame::IDENTITY);
        self.key_pose(&mut posed.parts);
        stage.crowd.update(self.id.index, |presence| presence.pose(&posed.parts));
        self.collision_pose = Some(posed);
    }

    pub(crate) fn set_placement(&mut self, key: u32, stage: &mut Stage) {
        if std::mem::replace(&mut self.placement, key) != key && self.collision_pose.is_some() {
            self.cover_cells(stage);
        }
    }

    pub(crate) fn set_traits(&mut self, traits: Traits, stage: &mut Stage) {
        self.mover.traits = traits;
        stage.crowd.update(self.id.index, |presence| presence.traits = traits);
    }

    /// A body does not turn solid around another: a door stays open until its doorway is empty.
    pub(crate) fn set_ethereal(&mut self, ethereal: bool, stage: &mut Stage) {
        self.awaits_room = !ethereal && self.is_overlapped(stage);
        let is_ethereal = ethereal || self.awaits_room;
        self.set_traits(Traits { is_ethereal, ..self.mover.traits }, stage);
    }

    fn is_overlapped(&self, stage: &Stage) -> bool {
        let Some(own) = stage.crowd.get(self.id) else { return false };
        let solid = Traits { is_ethereal: false, ..self.mover.traits };
        stage.crowd.all().any(|other| {
            let mover = Mover::HUMAN.shaped_as(&other.model, other.scale);
            other.id != self.id
                && other.traits.meeting(&solid) == Meeting::Block
                && other.cells.iter().any(|cell| own.cells.contains(cell))
                && stage.map.site(other.position.cell).is_some_and(|site| {
                    Sweep::new(stage.map, &mover, &other.position, site).overlaps(own)
                })
        })
    }

    pub(crate) fn rescale(&mut self, scale: f32, stage: &mut Stage) -> Result<()> {
        let mover = self.mover.shaped_as(&self.model, scale);
        let found = Sweep::exactly(stage.map, &mover, &self.position())?.stay();
        (self.scale, self.mover) = (scale, mover);
        stage.crowd.update(self.id.index, |presence| presence.rescale(scale));
        self.enter_cells(&found.cells, stage);
        Ok(())
    }
}
