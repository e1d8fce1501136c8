//! A world that follows a server.

mod client;
mod counters;
mod holding;
mod keys;
mod lifecycle;
mod looks;
mod motions;
mod object;
mod player;
mod portal_space;
mod positions;
mod recorded;
mod save;

use std::collections::BTreeMap;

use acmotion::{BodyId, World};
use client::Client;
use holding::Holds;
pub use object::Object;
use rustc_hash::FxHashMap;

use crate::{Attachment, Error, Message, ObjectId, PhysicsState, Result, Seq};

/// A busy town has a few thousand, packs included.
const MAX_OBJECTS: usize = 1 << 17;

/// What a [`Mirror`] made of a message.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// It took effect, or will once the object has a position.
    Applied,
    /// A newer message had already come, or the object is deleted.
    Stale,
    /// The retail client would not act on it: an echo of the player's own movement, another
    /// object's position in mid-air, or a message that only servers read.
    Ignored,
}

/// The server's world as the retail client would show it: a moving, animated body for each object.
///
/// Give it each message with [`receive_bytes`](Self::receive_bytes) and time with [`advance`](Self::advance) or
/// [`tick`](Self::tick). Drive the local player through [`player_mut`](Self::player_mut), and
/// send the server what [`take_outgoing`](Self::take_outgoing) and
/// [`take_login_complete`](Self::take_login_complete) give. A clone is a snapshot.
///
/// ```no_run
/// use acmotion::{Assets, Hold, Motion, World};
/// use acmotion_net::Mirror;
///
/// # fn arrived() -> Vec<Vec<u8>> { Vec::new() }
/// # fn send(_: &[u8]) {}
/// # let (forward_went_down, frame_seconds) = (true, 0.016);
/// let mut mirror = Mirror::new(World::new(Assets::open("C:/Turbine/Asheron's Call")?));
/// loop {
///     for bytes in arrived() {
///         mirror.receive_bytes(&bytes)?;
///     }
///     if forward_went_down && let Ok(mut player) = mirror.player_mut() {
///         player.press(Motion::WALK_FORWARD, Hold::Run)?;
///     }
///     mirror.advance(frame_seconds)?;
///     for message in mirror.take_outgoing() {
///         send(&message.encode()?);
///     }
///     if let Some(ready) = mirror.take_login_complete() {
///         send(&ready.encode());
///     }
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Mirror {
    world: World,
    objects: BTreeMap<ObjectId, Object>,
    /// The object of each body.
    owners: FxHashMap<BodyId, ObjectId>,
    holds: Holds,
    player: Option<ObjectId>,
    client: Client,
    /// The state of an object that nothing has described.
    pub(crate) assumed_state: PhysicsState,
    /// When to look next for objects to forget.
    next_expiry: f64,
}

impl Mirror {
    /// A mirror that puts the server's objects into `world`, beside any bodies that it has.
    pub fn new(world: World) -> Self {
        Self {
            world,
            objects: BTreeMap::new(),
            owners: FxHashMap::default(),
            holds: Holds::default(),
            player: None,
            client: Client::default(),
            assumed_state: PhysicsState::GRAVITY,
            next_expiry: 0.0,
        }
    }

    /// The bodies, their poses and the last tick's events.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The world, to load landblocks, set threads or add bodies of your own.
    pub fn world_mut(&mut self) -> &mut World {
        &mut self.world
    }

    /// The local player, once the server or [`set_player`](Self::set_player) has named it.
    pub fn player(&self) -> Option<ObjectId> {
        self.player
    }

    /// An object that the server has mentioned and not deleted.
    pub fn object(&self, id: ObjectId) -> Option<&Object> {
        self.objects.get(&id).filter(|object| !object.is_deleted())
    }

    /// Every such object, in order of id.
    pub fn objects(&self) -> impl Iterator<Item = &Object> {
        self.objects.values().filter(|object| !object.is_deleted())
    }

    /// The body that stands for an object, if it is in the world by itself. See also
    /// [`Self::held_body_of`].
    pub fn body_of(&self, id: ObjectId) -> Option<BodyId> {
        self.objects.get(&id)?.body
    }

    /// The object that a body stands for, such as the body of an event.
    pub fn object_of(&self, body: BodyId) -> Option<ObjectId> {
        self.owners.get(&body).copied()
    }

    /// Runs exactly one step of `dt` seconds.
    pub fn tick(&mut self, dt: f32) -> Result<()> {
        self.report_commands();
        self.world.tick(dt)?;
        self.after_time_passed();
        Ok(())
    }

    /// Lets `seconds` pass, gathered into steps as retail does. Call it once a frame.
    pub fn advance(&mut self, seconds: f64) -> Result<()> {
        self.report_commands();
        self.world.advance(seconds)?;
        self.after_time_passed();
        Ok(())
    }

    fn after_time_passed(&mut self) {
        self.report_step();
        if self.world.time() >= self.next_expiry {
            self.next_expiry = self.world.time() + 1.0;
            self.expire_objects();
            self.forget_orphans();
        }
    }

    /// Acts on one message from the server.
    ///
    /// # Errors
    /// If the engine refuses what it asks for, such as a cell or figure that the game files lack,
    /// or a speed that is not a number. The mirror stays usable, and later messages still apply.
    pub fn receive(&mut self, message: &Message) -> Result<Outcome> {
        self.report_commands();
        let outcome = self.dispatch(message);
        self.note_servers_changes();
        outcome
    }

    fn dispatch(&mut self, message: &Message) -> Result<Outcome> {
        match *message {
            Message::UpdateMotion { object, instance_seq, ref motion } => {
                self.update(object, instance_seq, |mirror, it| {
                    mirror.apply_motion_update(it, motion)
                })
            }
            Message::UpdatePosition { object, ref position } => {
                self.update(object, position.instance_seq, |mirror, it| {
                    mirror.apply_position_update(it, position)
                })
            }
            Message::PositionAndMovement { object, ref position, ref motion } => {
                self.update(object, position.instance_seq, |mirror, it| {
                    let outcomes = (
                        mirror.apply_position_update(it, position),
                        mirror.apply_motion_update(it, motion),
                    );
                    Ok(match (outcomes.0?, outcomes.1?) {
                        (Outcome::Applied, _) => Outcome::Applied,
                        (only, Outcome::Stale) | (_, only) => only,
                    })
                })
            }
            Message::VectorUpdate { object, velocity, omega, instance_seq, vector_seq } => self
                .update(object, instance_seq, |mirror, it| {
                    mirror.apply_vector_update(it, vector_seq, velocity, omega)
                }),
            Message::SetState { object, state, instance_seq, state_seq } => {
                self.update(object, instance_seq, |mirror, it| {
                    mirror.apply_state_update(it, state_seq, state)
                })
            }
            Message::CreateObject { object, ref description } => {
                self.with_object(object, |mirror, it| mirror.apply_description(it, description))
            }
            Message::UpdateObject { object, ref description } => {
                self.with_object(object, |mirror, it| mirror.rebuild(it, description))
            }
            Message::DeleteObject { object, instance_seq } => {
                self.update(object, instance_seq, |mirror, it| Ok(mirror.delete(it)))
            }
            Message::PickupEvent { object, instance_seq, position_seq } => self.update(
                object,
                instance_seq,
                |mirror, it| Ok(mirror.put_away(it, position_seq)),
            ),
            Message::ParentEvent {
                object,
                parent,
                location,
                placement,
                parent_instance_seq,
                position_seq,
            } => {
                let holder = self.objects.get(&parent);
                if holder.is_some_and(|it| it.counters.instance.is_ahead_of(parent_instance_seq)) {
                    return Ok(Outcome::Stale);
                }
                let hand = Attachment { object: parent, location };
                self.with_object(object, |mirror, it| {
                    mirror.wield(it, hand, placement, position_seq)
                })
            }
            Message::PlayerCreate { object } => {
                self.set_player(object);
                self.client.portal_space.log_in();
                Ok(Outcome::Applied)
            }
            // The destination comes in a later position update.
            Message::PlayerTeleport { teleport_seq } => {
                self.client.portal_space.teleport(teleport_seq);
                Ok(Outcome::Ignored)
            }
            Message::MoveToState { .. }
            | Message::AutonomousPosition { .. }
            | Message::Jump { .. } => Ok(Outcome::Ignored),
        }
    }

    /// Calls `act` unless the message is about an older instance of the object, or a deleted object.
    fn update(
        &mut self,
        id: ObjectId,
        instance: Seq,
        act: impl FnOnce(&mut Self, &mut Object) -> Result<Outcome>,
    ) -> Result<Outcome> {
        self.with_object(id, |mirror, object| {
            if !mirror.accept_instance(object, instance) || object.is_deleted() {
                return Ok(Outcome::Stale);
            }
            act(mirror, object)
        })
    }

    /// Takes an object out of the map, or makes a new one, so that `act` can borrow the mirror too.
    fn with_object(
        &mut self,
        id: ObjectId,
        act: impl FnOnce(&mut Self, &mut Object) -> Result<Outcome>,
    ) -> Result<Outcome> {
        let mut object = match self.objects.remove(&id) {
            Some(object) => object,
            None if self.objects.len() >= MAX_OBJECTS => return Err(Error::TooManyObjects),
            None => Object::new(id, self.assumed_state),
        };
        let outcome = act(self, &mut object);
        self.objects.insert(id, object);
        self.embody_held(id);
        outcome
    }

    fn is_player(&self, object: &Object) -> bool {
        self.player == Some(object.id)
    }
}
