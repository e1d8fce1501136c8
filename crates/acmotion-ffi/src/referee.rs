//! The referee of one player's reported positions.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use acmotion::{BodyId, MoveCheck, Referee, Ruling};

use crate::buffers::Buffer;
use crate::handles::{self, read, write};
use crate::status::{AcmStatus, Failure, Result, answer, run};
use crate::world::read_world;
use crate::{AcmMoveCheck, AcmMover, AcmPosition, AcmSkills, AcmWorld};

/// Follows one player's reported positions, and refuses those that honest play cannot give. Times
/// are seconds by the server's clock. The map, house barriers and all bodies but creatures are
/// obstacles.
pub struct AcmReferee {
    pub(crate) referee: Referee,
    verdict: MoveCheck,
}

/// A referee's answer to one report.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct AcmRuling {
    /// Whether the report is possible, and if not, why.
    pub check: AcmMoveCheck,
    /// The report if it is accepted. Otherwise the place to put the player back: the last one at
    /// which it stood, or to which it was teleported.
    pub position: AcmPosition,
}

impl From<Referee> for AcmReferee {
    fn from(referee: Referee) -> Self {
        Self { referee, verdict: MoveCheck::Possible }
    }
}

impl AcmReferee {
    fn keep(&mut self, Ruling { verdict, position, .. }: Ruling) -> Result<AcmRuling> {
        self.verdict = verdict;
        let check = verdict.try_into().map_err(|it| Failure::new(AcmStatus::Failed, it))?;
        Ok(AcmRuling { check, position: position.into() })
    }
}

fn tell(
    referee: *mut AcmReferee,
    tell: impl FnOnce(&mut Referee) -> acmotion::Result<()>,
) -> AcmStatus {
    run(|| write(referee, |it| Ok(tell(&mut it.referee)?)))
}

/// Starts with a position that is taken on trust. Give the mover of the player's own body if it has
/// one, since only that passes the barrier of a house whose guest it is. The mover is copied.
#[unsafe(no_mangle)]
pub extern "C" fn acm_referee_new(
    mover: *const AcmMover,
    skills: AcmSkills,
    time: f64,
    position: AcmPosition,
    referee: Option<&mut MaybeUninit<*mut AcmReferee>>,
) -> AcmStatus {
    handles::create(referee, || {
        Ok(Referee::new(&handles::copy(mover)?.0, skills.into(), time, position.into())?.into())
    })
}

/// Sets by how many seconds, from 0 to 5, one report may be later than another. It is 0.3 at first.
#[unsafe(no_mangle)]
pub extern "C" fn acm_referee_set_lateness(referee: *mut AcmReferee, seconds: f32) -> AcmStatus {
    tell(referee, |it| it.clone().with_lateness(seconds).map(|changed| *it = changed))
}

/// Judges the report that the player is at `position`, which arrived at `time`. A refused report
/// changes nothing. The numbers are a client's, so NaN is no failure: it is ACM_VERDICT_ABSURD.
#[unsafe(no_mangle)]
pub extern "C" fn acm_referee_judge(
    referee: *mut AcmReferee,
    world: *const AcmWorld,
    time: f64,
    position: AcmPosition,
    ruling: Option<&mut MaybeUninit<AcmRuling>>,
) -> AcmStatus {
    answer(ruling, || {
        write(referee, |it| {
            let ruling =
                read_world(world, |world| Ok(it.referee.judge(world, time, position.into())?))?;
            it.keep(ruling)
        })
    })
}

/// As `acm_referee_judge`, with no game files: it tests only the speed and the flight, and takes the
/// client's word for whether it is on the ground.
#[unsafe(no_mangle)]
pub extern "C" fn acm_referee_judge_without_map(
    referee: *mut AcmReferee,
    time: f64,
    position: AcmPosition,
    on_ground: bool,
    ruling: Option<&mut MaybeUninit<AcmRuling>>,
) -> AcmStatus {
    answer(ruling, || {
        write(referee, |it| {
            let ruling = it.referee.judge_without_map(time, position.into(), on_ground);
            it.keep(ruling)
        })
    })
}

/// The latest verdict in plain words, for a log.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_referee_why(
    referee: *const AcmReferee,
    text: *mut c_char,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> AcmStatus {
    // SAFETY: the caller's contract.
    let text = unsafe { Buffer::new(text, capacity, count) };
    run(|| text.fill_text(&read(referee, |it| Ok(it.verdict.to_string()))?))
}

/// Tells it that the server has moved the player: through a portal, at login, or back after a
/// refusal. Drop the reports that the client sent before it knew.
#[unsafe(no_mangle)]
pub extern "C" fn acm_referee_teleport(
    referee: *mut AcmReferee,
    time: f64,
    position: AcmPosition,
) -> AcmStatus {
    tell(referee, |it| it.teleport(time, position.into()))
}

/// Tells it of new skills or a new burden. A gain counts at once, and a loss 2 s after `time`.
#[unsafe(no_mangle)]
pub extern "C" fn acm_referee_set_skills(
    referee: *mut AcmReferee,
    time: f64,
    skills: AcmSkills,
) -> AcmStatus {
    tell(referee, |it| it.set_skills(time, skills.into()))
}

/// Tells it that a door, or any other body, became solid at `time`. The player may have got through
/// first, so reports of the next 2 s pass it. A door that opens needs no call.
#[unsafe(no_mangle)]
pub extern "C" fn acm_referee_door_closed(
    referee: *mut AcmReferee,
    time: f64,
    door: u64,
) -> AcmStatus {
    tell(referee, |it| it.door_closed(time, BodyId::from_bits(door)))
}

/// Frees a referee.
#[unsafe(no_mangle)]
pub extern "C" fn acm_referee_free(referee: *mut AcmReferee) -> AcmStatus {
    handles::free(referee)
}
