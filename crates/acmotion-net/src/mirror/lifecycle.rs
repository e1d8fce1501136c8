//! Creating, updating, deleting and expiring objects.

use acmotion::{Body, Position, Vec3};

use super::client::Client;
use super::counters::Counter;
use super::holding::Hold;
use super::object::{PhysicsShape, Presence};
use super::{Mirror, Object, Outcome};
use crate::{Activity, Description, ObjectId, PhysicsState, Result, Seq};

/// A server does not say when an object goes out of sight: both sides drop it after this many
/// seconds, and it is created again if it comes back.
const UNSEEN_SECONDS: f64 = 25.0;
/// In metres. Nothing further off can be in a landblock next to the player's.
const SIGHT: f32 = 550.0;
/// Retail servers send old messages again about a minute later.
const DELETED_SECONDS: f64 = 120.0;

impl Mirror {
    /// Names the local player, as the server's `PlayerCreate` does. Use it when joining a session
    /// that is under way. Naming another player is a new login, and forgets the other objects.
    pub fn set_player(&mut self, id: ObjectId) {
        if self.player.replace(id).is_some_and(|former| former != id) {
            let own = self.objects.remove(&id);
            self.begin_session();
            self.objects.extend(own.map(|own| (id, own)));
        }
        if let Some(Ok(mut body)) = self.body_of(id).map(|body| self.world.body_mut(body)) {
            body.set_client_player(true);
        }
    }

    /// Forgets the player and every object. Call it when the connection ends, since the next
    /// server's counters owe nothing to this one's.
    pub fn log_out(&mut self) {
        self.player = None;
        self.begin_session();
    }

    fn begin_session(&mut self) {
        for mut object in std::mem::take(&mut self.objects).into_values() {
            self.remove_body(&mut object);
        }
        self.client = Client::after(&self.client);
    }

    /// Returns false for an older instance of the object. A newer instance starts its counters again.
    pub(super) fn accept_instance(&mut self, object: &mut Object, instance: Seq) -> bool {
        if object.counters.instance.is_behind(instance) {
            self.remove_body(object);
            *object = Object::new(object.id, self.assumed_state);
            if self.is_player(object) {
                self.begin_session();
                self.client.portal_space.log_in();
            }
        }
        object.counters.instance.advance(instance);
        !object.counters.instance.is_ahead_of(instance)
    }

    /// `UpdateObject` ignores the counters, since ACE sends it without stepping them, as for a house's
    /// hook. The player keeps its position, keys and stamps, which are newer than the server's.
    pub(super) fn rebuild(&mut self, object: &mut Object, it: &Description) -> Result<Outcome> {
        self.holds.refuse_loop(object.id, it.parent)?;
        if !self.is_player(object) {
            self.remove_body(object);
            *object = Object::new(object.id, self.assumed_state);
        } else if !object.counters.instance.is_ahead_of(it.seqs.instance) {
            object.counters.state = Counter::default();
        }
        self.apply_description(object, it)
    }

    /// Each part of a description counts only if nothing newer has come, since a create message
    /// can be late or repeated.
    pub(super) fn apply_description(
        &mut self,
        object: &mut Object,
        it: &Description,
    ) -> Result<Outcome> {
        self.holds.refuse_loop(object.id, it.parent)?;
        let seqs = it.seqs;
        if !self.accept_instance(object, seqs.instance) {
            return Ok(Outcome::Stale);
        }
        if object.is_deleted() {
            if object.counters.position.is_ahead_of(seqs.position) {
                return Ok(Outcome::Stale);
            }
            *object = Object::new(object.id, self.assumed_state);
            object.counters.instance.advance(seqs.instance);
        }
        let counters = &mut object.counters;
        let is_placed_anew = counters.position.advance(seqs.position)
            || object.body.is_none() && !counters.position.is_ahead_of(seqs.position);
        let has_teleported = counters.teleport.advance_from_known(seqs.teleport);
        let moves_anew = counters.movement.advance(seqs.movement);
        let flies_anew = counters.vector.advance(seqs.vector);
        counters.server_control.advance(seqs.server_control);
        counters.force_position.advance(seqs.force_position);

        object.presentation.take_tables(it);
        let shape = Some(PhysicsShape::of(it));
        let is_reshaped = std::mem::replace(&mut object.shape, shape) != shape;
        let has_new_state =
            self.apply_state_update(object, seqs.state, it.state)? == Outcome::Applied;
        let movement = match &it.activity {
            Some(Activity::Moving { movement, .. }) if moves_anew => Some(movement),
            _ => None,
        };
        // A body that was never told a motion can only be on its way to its last report.
        let was_only_placed = is_reshaped && !object.has_movement() && !self.is_player(object);
        object.movement = movement.cloned().or(object.movement.take());

        let here = self.position_of(object);
        let given = it.position.filter(|it| it.cell.0 != 0).filter(|_| it.parent.is_none());
        if is_placed_anew {
            object.reported = given;
        }
        if let Some(Activity::Placement(key)) = it.activity
            && !object.counters.position.is_ahead_of(seqs.position)
        {
            object.placement = key;
            if let Some(mut body) = object.body.and_then(|body| self.world.body_mut(body).ok()) {
                body.set_placement(key)?;
            }
        }
        // A description of the player lags behind the player, unless it tells of a teleport.
        let keeps_place = self.is_player(object) && here.is_some() && !has_teleported;
        let takes_report = is_placed_anew && !keeps_place || was_only_placed;
        let place = if takes_report { object.reported } else { here };
        match place {
            None => {
                let hold = if is_placed_anew {
                    it.parent.map(Hold::new)
                } else {
                    self.holds.get(object.id)
                };
                self.remove_body(object);
                hold.into_iter().for_each(|hold| self.holds.insert(object.id, hold));
            }
            Some(place) if is_reshaped || here.is_none() => self.spawn(object, place)?,
            Some(place) => {
                if is_placed_anew && !keeps_place {
                    match has_teleported {
                        true => self.teleport(object, place)?,
                        false => self.correct_to(object, place)?,
                    }
                }
                if movement.is_some() && !self.is_player(object) {
                    self.start_movement(object)?;
                }
            }
        }
        self.adopt(object.id, it.children.as_deref().unwrap_or_default());
        if flies_anew && !self.is_player(object) && (it.velocity.is_some() || it.omega.is_some()) {
            self.set_velocity(
                object,
                it.velocity.unwrap_or(Vec3::ZERO),
                it.omega.unwrap_or(Vec3::ZERO),
            )?;
        }
        let is_newer = is_reshaped || is_placed_anew || moves_anew || flies_anew || has_new_state;
        Ok(if is_newer { Outcome::Applied } else { Outcome::Stale })
    }

    /// Gives the object a new body, already in the middle of its latest movement.
    pub(super) fn spawn(&mut self, object: &mut Object, at: Position) -> Result<()> {
        let former = object.body.and_then(|body| self.world.body(body).ok());
        let held_keys = former.filter(|_| self.is_player(object)).map(Body::keys);
        self.remove_body(object);
        let body = self.world.spawn(object.body_def(at, self.skills_of(object)))?;
        object.body = Some(body);
        self.owners.insert(body, object.id);
        let is_player = self.is_player(object);
        self.world.body_mut(body)?.set_client_player(is_player);
        self.world.body_mut(body)?.set_hidden(object.is_hidden())?;
        match held_keys {
            Some(keys) => self.world.body_mut(body)?.apply_keys(&keys)?,
            None => self.start_movement(object)?,
        }
        Ok(self.world.body_mut(body)?.drop_links()?)
    }

    pub(super) fn apply_state_update(
        &mut self,
        object: &mut Object,
        seq: Seq,
        state: PhysicsState,
    ) -> Result<Outcome> {
        if !object.counters.state.advance(seq) {
            return Ok(Outcome::Stale);
        }
        object.state = state;
        if let Some(body) = object.body.or_else(|| self.held_body_of(object.id)) {
            let mut body = self.world.body_mut(body)?;
            // Turning solid looks for overlaps, which a body that is solid already need not.
            if object.is_ethereal() || body.is_ethereal() {
                body.set_ethereal(object.is_ethereal())?;
            }
            body.set_hidden(object.is_hidden())?;
            body.set_gravity(state.contains(PhysicsState::GRAVITY))?;
            body.set_sledding(state.contains(PhysicsState::SLEDDING))?;
        }
        Ok(Outcome::Applied)
    }

    pub(super) fn pick_up(&mut self, object: &mut Object, position_seq: Seq) -> Outcome {
        if !object.counters.position.advance(position_seq) {
            return Outcome::Stale;
        }
        self.remove_body(object);
        object.reported = None;
        Outcome::Applied
    }

    pub(super) fn delete(&mut self, object: &mut Object) -> Outcome {
        self.forget_items_of(object.id);
        self.remove_body(object);
        object.presence = Presence::DeletedAt(self.world.time());
        Outcome::Applied
    }

    fn remove_body(&mut self, object: &mut Object) {
        self.release(object.id);
        if let Some(body) = object.body.take() {
            self.owners.remove(&body);
            // It fails only if the caller has removed the body already.
            let _ = self.world.remove(body);
        }
    }

    pub(super) fn position_of(&self, object: &Object) -> Option<Position> {
        Some(self.world.body(object.body?).ok()?.position())
    }

    pub(super) fn player_position(&self) -> Option<Position> {
        self.position_of(self.objects.get(&self.player?)?)
    }

    pub(super) fn expire_objects(&mut self) {
        let (now, player) = (self.world.time(), self.player_position());
        let (mut objects, mut departed) = (std::mem::take(&mut self.objects), Vec::new());
        objects.retain(|_, object| {
            let place = self.position_of(object).or(object.reported);
            let is_far = place.zip(player).is_some_and(|(it, player)| {
                it.cell.landblock() != player.cell.landblock() && it.distance_to(&player) > SIGHT
            });
            match object.presence {
                Presence::DeletedAt(then) => return now - then < DELETED_SECONDS,
                _ if !is_far => object.presence = Presence::Present,
                Presence::Present => object.presence = Presence::OutOfSightSince(now),
                Presence::OutOfSightSince(then) if now - then < UNSEEN_SECONDS => {}
                Presence::OutOfSightSince(_) => {
                    self.remove_body(object);
                    departed.push(object.id);
                    return false;
                }
            }
            true
        });
        self.objects = objects;
        departed.into_iter().for_each(|holder| self.forget_items_of(holder));
    }
}
