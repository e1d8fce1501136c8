//! The server says where an object is, or how fast it flies.

use acmotion::{BodyKind, Position, Vec3};

use super::{Mirror, Object, Outcome};
use crate::{ObjectId, PositionUpdate, Result, Seq};

/// Beyond this many metres from the player, a body is put at a new position instead of gliding.
const GLIDE_RANGE: f32 = 96.0;

impl Mirror {
    /// Whether a position is news of where a body that is in the world has got to by itself.
    pub(crate) fn continues_path(&self, id: ObjectId, update: &PositionUpdate) -> bool {
        self.object(id).is_some_and(|object| {
            let (counters, stamps) = (&object.counters, object.counters.stamps());
            object.body.is_some()
                && counters.position.is_behind(update.position_seq)
                && stamps.instance_seq == update.instance_seq
                && stamps.teleport_seq == update.teleport_seq
        })
    }

    pub(super) fn take_position(
        &mut self,
        object: &mut Object,
        update: &PositionUpdate,
    ) -> Result<Outcome> {
        let counters = &mut object.counters;
        if counters.teleport.is_ahead_of(update.teleport_seq) {
            return Ok(Outcome::Stale);
        }
        let is_forced = counters.force_position.steps_to(update.force_position_seq);
        if !counters.position.advance(update.position_seq) && !is_forced {
            return Ok(Outcome::Stale);
        }
        let has_teleported = counters.teleport.steps_to(update.teleport_seq);
        let to = update.position;
        object.reported = Some(to);
        let (Some(body), Some(here)) = (object.body, self.position_of(object)) else {
            self.spawn(object, to)?;
            if let Some(velocity) = update.velocity.filter(|_| !update.contact) {
                self.throw(object, velocity, Vec3::ZERO)?;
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
            self.bring_to(object, to)?;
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

    /// Takes another's body to the server's position: gliding if it walks and is near, else at once.
    pub(super) fn bring_to(&mut self, object: &Object, to: Position) -> Result<()> {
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
            // The server has it there, whether or not it fits.
            Err(acmotion::Error::NoRoom(_)) => body.set_position(to)?,
            outcome => outcome?,
        }
        body.set_velocity(Vec3::ZERO)?;
        if is_player {
            body.leash_to(to)?;
        }
        Ok(())
    }

    pub(super) fn take_vector(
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
        self.throw(object, velocity, omega)?;
        Ok(Outcome::Applied)
    }

    pub(super) fn throw(&mut self, object: &Object, velocity: Vec3, omega: Vec3) -> Result<()> {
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
