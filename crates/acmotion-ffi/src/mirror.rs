//! A world that follows a server's messages.

use std::collections::VecDeque;
use std::mem::MaybeUninit;

use acmotion::{BodyId, MotionNumbering, World};
use acmotion_net::{LoginComplete, Looks, Message, Mirror, ObjectId, Outcome};

use crate::buffers::{self, Buffer};
use crate::handles;
use crate::status::{AcmStatus, Failure, Result, answer, run};
use crate::world::Kind;
use crate::{AcmAssets, AcmMotion, AcmSkills, AcmWorld};

#[derive(Clone)]
pub(crate) struct Session {
    pub(crate) mirror: Mirror,
    /// Taken from the mirror, and not yet by the caller.
    outgoing: VecDeque<Message>,
    login_complete: Option<LoginComplete>,
    /// The server's.
    pub(crate) numbering: MotionNumbering,
}

impl Session {
    pub(crate) fn is_player(&self, body: BodyId) -> bool {
        self.mirror.player().and_then(|player| self.mirror.body_of(player)) == Some(body)
    }

    /// As a mirror from which nothing has been taken that the caller has not had.
    pub(crate) fn save(&self) -> Vec<u8> {
        let Self { mirror, outgoing, login_complete, numbering } = self;
        if outgoing.is_empty() && login_complete.is_none() {
            return mirror.save();
        }
        let (mut mirror, mut outgoing) = (mirror.clone(), outgoing.clone());
        for message in &mut outgoing {
            message.renumber(*numbering, MotionNumbering::Last);
        }
        mirror.put_back(outgoing, *login_complete);
        mirror.save()
    }

    pub(crate) fn load(&mut self, bytes: &[u8]) -> Result<()> {
        self.mirror.load(bytes)?;
        (self.outgoing, self.login_complete) = Default::default();
        Ok(())
    }
}

pub(crate) fn read<R>(mirror: *const AcmWorld, call: impl FnOnce(&Mirror) -> R) -> Result<R> {
    read_session(mirror, |session| call(&session.mirror))
}

fn read_session<R>(mirror: *const AcmWorld, call: impl FnOnce(&Session) -> R) -> Result<R> {
    handles::read(mirror, |world| match &world.0 {
        Kind::Mirror(session) => Ok(call(session)),
        Kind::Plain(_) => Err(not_a_mirror()),
    })
}

pub(crate) fn write<R>(
    mirror: *mut AcmWorld,
    call: impl FnOnce(&mut Session) -> Result<R>,
) -> Result<R> {
    handles::write(mirror, |world| match &mut world.0 {
        Kind::Mirror(session) => call(session),
        Kind::Plain(_) => Err(not_a_mirror()),
    })
}

fn not_a_mirror() -> Failure {
    Failure::new(AcmStatus::BadHandle, "the world is no mirror: make it with acm_mirror_new")
}

/// What a mirror made of a message.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum AcmOutcome {
    /// It is about neither movement nor looks.
    #[default]
    NotMovement = 0,
    /// It took effect, or will once the object has a position.
    Applied = 1,
    /// A newer message had already come, or the object is deleted.
    Stale = 2,
    /// The retail client would not act on it, as with an echo of the player's own movement.
    Ignored = 3,
}

/// A world that has a moving, animated body for each of a server's objects. It takes every
/// `acm_world` and `acm_body` call. Give its player's body keys, steering, jumps and emotes, and
/// the mirror makes the messages that tell the server.
#[unsafe(no_mangle)]
pub extern "C" fn acm_mirror_new(
    assets: *const AcmAssets,
    mirror: Option<&mut MaybeUninit<*mut AcmWorld>>,
) -> AcmStatus {
    handles::create(mirror, || {
        let mirror = Mirror::new(World::new(handles::copy(assets)?.0));
        let (outgoing, numbering) = (VecDeque::new(), MotionNumbering::Last);
        let session = Session { mirror, outgoing, login_complete: None, numbering };
        Ok(AcmWorld(Kind::Mirror(session.into())))
    })
}

/// Acts on one whole message from the server, from its opcode on. After a failure the mirror stays
/// usable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_mirror_receive(
    mirror: *mut AcmWorld,
    bytes: *const u8,
    length: usize,
    outcome: Option<&mut MaybeUninit<AcmOutcome>>,
) -> AcmStatus {
    answer(outcome, || {
        write(mirror, |session| {
            // SAFETY: the caller's contract.
            let bytes = unsafe { buffers::slice("bytes", bytes, length) }?;
            let mut message = Message::decode(bytes).map_err(acmotion_net::Error::from)?;
            let looks = Looks::decode(bytes).map_err(acmotion_net::Error::from)?;
            let outcome = message.as_mut().map(|message| {
                message.renumber(session.numbering, MotionNumbering::Last);
                session.mirror.receive(message)
            });
            let of_looks = looks.map(|looks| session.mirror.receive_looks(&looks));
            let Some(outcome) = outcome.transpose()?.or(of_looks) else {
                return Ok(AcmOutcome::NotMovement);
            };
            Ok(match outcome {
                Outcome::Applied => AcmOutcome::Applied,
                Outcome::Stale => AcmOutcome::Stale,
                _ => AcmOutcome::Ignored,
            })
        })
    })
}

/// Takes the oldest message that is to be sent to the server. The count is 0 if there is none. One
/// that does not fit stays for the next call.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_mirror_take_outgoing(
    mirror: *mut AcmWorld,
    bytes: *mut u8,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> AcmStatus {
    // SAFETY: the caller's contract.
    let bytes = unsafe { Buffer::new(bytes, capacity, count) };
    run(|| {
        write(mirror, |Session { mirror, outgoing, numbering, .. }| {
            for mut message in mirror.take_outgoing() {
                message.renumber(MotionNumbering::Last, *numbering);
                outgoing.push_back(message);
            }
            let Some(message) = outgoing.pop_front() else { return bytes.fill(std::iter::empty()) };
            bytes.fill(message.encode()?.into_iter()).inspect_err(|_| outgoing.push_front(message))
        })
    })
}

/// Whether the server waits for LoginComplete: it has logged the player in or teleported it, and has
/// said where to.
#[unsafe(no_mangle)]
pub extern "C" fn acm_mirror_is_login_complete_due(
    mirror: *const AcmWorld,
    is_due: Option<&mut MaybeUninit<bool>>,
) -> AcmStatus {
    answer(is_due, || {
        read_session(mirror, |it| it.login_complete.is_some() || it.mirror.is_login_complete_due())
    })
}

/// Takes the LoginComplete message, of 12 bytes, once each time that it is due. Otherwise the count
/// is 0. ACE drops the player's positions until it is sent. Send what is outgoing first. A client
/// that makes this message itself need never call this.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_mirror_take_login_complete(
    mirror: *mut AcmWorld,
    bytes: *mut u8,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> AcmStatus {
    // SAFETY: the caller's contract.
    let bytes = unsafe { Buffer::new(bytes, capacity, count) };
    run(|| {
        write(mirror, |Session { mirror, login_complete, .. }| {
            let due = login_complete.take().or_else(|| mirror.take_login_complete());
            let encoded = due.map(|it| it.encode()).unwrap_or_default();
            bytes.fill(encoded.into_iter()).inspect_err(|_| *login_complete = due)
        })
    })
}

/// The local player's object id, or 0 until it is named.
#[unsafe(no_mangle)]
pub extern "C" fn acm_mirror_player(
    mirror: *const AcmWorld,
    object_id: Option<&mut MaybeUninit<u32>>,
) -> AcmStatus {
    answer(object_id, || read(mirror, |mirror| mirror.player().map_or(0, |player| player.0)))
}

/// Names the local player, for a session that is under way. At a login the server does.
#[unsafe(no_mangle)]
pub extern "C" fn acm_mirror_set_player(mirror: *mut AcmWorld, object_id: u32) -> AcmStatus {
    run(|| {
        write(mirror, |session| {
            session.mirror.set_player(ObjectId(object_id));
            Ok(())
        })
    })
}

/// Forgets the player, every object and what is outgoing. Call it when the connection ends.
#[unsafe(no_mangle)]
pub extern "C" fn acm_mirror_log_out(mirror: *mut AcmWorld) -> AcmStatus {
    run(|| {
        write(mirror, |session| {
            session.mirror.log_out();
            session.outgoing.clear();
            session.login_complete = None;
            Ok(())
        })
    })
}

/// The body that stands for an object, or 0 if it is not in the world.
#[unsafe(no_mangle)]
pub extern "C" fn acm_mirror_body_of(
    mirror: *const AcmWorld,
    object_id: u32,
    body: Option<&mut MaybeUninit<u64>>,
) -> AcmStatus {
    answer(body, || {
        read(mirror, |mirror| mirror.body_of(ObjectId(object_id)).map_or(0, BodyId::to_bits))
    })
}

/// The object that a body stands for, or 0.
#[unsafe(no_mangle)]
pub extern "C" fn acm_mirror_object_of(
    mirror: *const AcmWorld,
    body: u64,
    object_id: Option<&mut MaybeUninit<u32>>,
) -> AcmStatus {
    answer(object_id, || {
        read(mirror, |mirror| mirror.object_of(BodyId::from_bits(body)).map_or(0, |id| id.0))
    })
}

/// An object's physics state as the server gave it, which says whether to draw it. It is 0 for an
/// object that is unknown.
#[unsafe(no_mangle)]
pub extern "C" fn acm_mirror_physics_state(
    mirror: *const AcmWorld,
    object_id: u32,
    flags: Option<&mut MaybeUninit<u32>>,
) -> AcmStatus {
    answer(flags, || {
        read(mirror, |mirror| {
            mirror.object(ObjectId(object_id)).map_or(0, |object| object.state().0)
        })
    })
}

/// Gives the player's skills, which no movement message carries. They outlast its body.
#[unsafe(no_mangle)]
pub extern "C" fn acm_mirror_set_skills(mirror: *mut AcmWorld, skills: AcmSkills) -> AcmStatus {
    run(|| write(mirror, |session| Ok(session.mirror.set_skills(skills.into())?)))
}

/// The player plays an action, such as a wave, for others to see.
#[unsafe(no_mangle)]
pub extern "C" fn acm_mirror_perform(
    mirror: *mut AcmWorld,
    action: AcmMotion,
    accepted: Option<&mut MaybeUninit<bool>>,
) -> AcmStatus {
    answer(accepted, || write(mirror, |session| Ok(session.mirror.perform(action.into())?)))
}

/// Takes a number for one of the client's other game actions, which share one counter with
/// movement. Send what is outgoing first, to keep them in order.
#[unsafe(no_mangle)]
pub extern "C" fn acm_mirror_next_action_seq(
    mirror: *mut AcmWorld,
    seq: Option<&mut MaybeUninit<u32>>,
) -> AcmStatus {
    answer(seq, || write(mirror, |session| Ok(session.mirror.next_action_seq())))
}
