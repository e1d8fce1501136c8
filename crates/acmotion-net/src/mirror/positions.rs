//! The server's position and velocity updates.

use acmotion::{BodyKind, Position, Vec3};

use super::{Mirror, Object, Outcome};
use crate::{ObjectId, PositionUpdate, Result, Seq};

/// Beyond this many metres from the player, a body is put at a new position instead of gliding.
const GLIDE_RANGE: f32 = 96.0;

impl Mirror {
    /// Whether an update is a newer position of an existing body, with no teleport since the last.
    pub(crate) fn continues_path(&self, id: ObjectId, update: &PositionUpdate) -> bool {
        self.object(id).is_some_and(|object| {
            let (counters, stamps) = (&object.counters, object.counters.stamps());
            object.body.is_some()
                && counters.position.is_behind(update.position_seq)
                && stamps.instance_seq == update.instance_seq
                && stamps.teleport_seq == update.teleport_seq
        })
    }

    pub(super) fn apply_position_update(
        &mut self,
        object: &mut Object,
        update: &PositionUpdate,
    ) -> Result<Outcome> {
        let counters = &mut object.counters;
        if counters.teleport.is_ahead_of(update.teleport_seq) {
            return Ok(Outcome::Stale);
        }
        let is_forced = counters.force_position.advance_from_known(update.force_position_seq);
        if !counters.position.advance(update.position_seq) && !is_forced {
            return Ok(Outcome::Stale);
        }
        let has_teleported = counters.teleport.advance_from_known(update.teleport_seq);
        let to = update.position;
        object.reported = Some(to);
        let (Some(body), Some(here)) = (object.body, self.position_of(object)) else {
            self.spawn(object, to)?;
            if let Some(velocity) = update.velocity.filter(|_| !update.contact) {
                self.set_velocity(object, velocity, Vec3::ZERO)?;
            }
            return Ok(Outcome::Applied);
        };
        if has_teleported {
            self.teleport(object, to)?;
        } else if !self.is_player(object) {
            // In the air a creature flies by its own velocity, and is corrected once it lands.
            if !update.contact && object.kind() != BodyKind::Object {
                return Ok(Outcome::Ignored);
            }
            self.correct_to(object, to)?;
        } else if is_forced {
            let mut body = self.world.body_mut(body)?;
            body.set_position(Position { rotation: here.rotation, ..to })?;
            body.leash_to(to)?;
            self.report_position(object);
        } else {
            self.world.body_mut(body)?.leash_to(to)?;
            return Ok(Outcome::Ignored);
        }
        Ok(Outcome::Applied)
    }

    /// Corrects another object's position. A creature near the player glides, and all else snaps.
    pub(super) fn correct_to(&mut self, object: &Object, to: Position) -> Result<()> {
        let Some(body) = object.body else { return Ok(()) };
        let is_far = self.player_position().is_some_and(|it| it.distance_to(&to) >= GLIDE_RANGE);
        let mut body = self.world.body_mut(body)?;
        if is_far || !matches!(body.kind(), BodyKind::Player | BodyKind::Creature) {
            body.set_position(to)?;
        }
        // For a body that is there already, this ends any glide.
        Ok(body.correct(to)?)
    }

    pub(super) fn teleport(&mut self, object: &Object, to: Position) -> Result<()> {
        let Some(body) = object.body else { return Ok(()) };
        let is_player = self.is_player(object);
        let mut body = self.world.body_mut(body)?;
        match body.teleport(to.into()) {
            // The server's position holds, whether or not the body fits.
            Err(acmotion::Error::NoRoom(_)) => body.set_position(to)?,
            outcome => outcome?,
        }
        body.set_velocity(Vec3::ZERO)?;
        if is_player {
            body.leash_to(to)?;
        }
        Ok(())
    }

    pub(super) fn apply_vector_update(
        &mut self,
        object: &mut Object,
        seq: Seq,
        velocity: Vec3,
        omega: Vec3,
    ) -> Result<Outcome> {
        if !object.counters.vector.advance(seq) {
            return Ok(Outcome::Stale);
        }
        if self.is_player(object) {
            return Ok(Outcome::Ignored);
        }
        self.set_velocity(object, velocity, omega)?;
        Ok(Outcome::Applied)
    }

    pub(super) fn set_velocity(
        &mut self,
        object: &Object,
        velocity: Vec3,
        omega: Vec3,
    ) -> Result<()> {
        let Some(body) = object.body else { return Ok(()) };
        let mut body = self.world.body_mut(body)?;
        if velocity.z > 0.0 {
            body.launch(velocity)?;
        } else {
            body.set_velocity(velocity)?;
        }
        Ok(body.set_spin(omega)?)
    }
}
