//! The ways in which a server moves a body without giving it keys.

use std::mem::MaybeUninit;

use acmotion::{BodyId, Goal, MoveParams};

use crate::command::command;
use crate::status::{AcmStatus, Result, answer, run};
use crate::{AcmHold, AcmPosition, AcmWorld};

/// How a move-to or a turn-to is carried out. Start from `acm_move_params_default`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct AcmMoveParams {
    /// It arrives within this many metres of the goal.
    pub distance: f32,
    /// If it moves away, it retreats until it is this many metres off.
    pub min_distance: f32,
    /// It fails once it is this many metres from where it began. Infinity means never.
    pub fail_distance: f32,
    /// Multiplies the speed of walking, running and turning.
    pub speed: f32,
    /// It runs if more than this many metres are left when it sets off. Infinity means never.
    pub run_beyond: f32,
    /// Degrees: a compass heading at a place, and clockwise from facing it at a body.
    pub final_heading: f32,
    /// Whether turns on the spot walk or run.
    pub hold: AcmHold,
    /// Whether it turns to the final heading on arrival.
    pub has_final_heading: bool,
    /// Whether it may walk.
    pub can_walk: bool,
    /// Whether it may run.
    pub can_run: bool,
    /// Whether it runs however near the goal is.
    pub can_charge: bool,
    /// Whether it closes in on a goal that is further than the distance.
    pub move_towards: bool,
    /// Whether it retreats from a goal that is nearer than the least distance.
    pub move_away: bool,
    /// Whether it sticks to a body on arrival.
    pub sticky: bool,
    /// Whether distances are between the two bodies' cylinders, not their origins.
    pub between_cylinders: bool,
    /// Whether a turn-to first stops the body.
    pub stop_first: bool,
}

impl AcmMoveParams {
    pub(crate) fn checked(self) -> Result<MoveParams> {
        let mut params = MoveParams::default();
        params.distance = self.distance;
        params.min_distance = self.min_distance;
        params.fail_distance = self.fail_distance;
        params.speed = self.speed;
        params.run_beyond = self.run_beyond;
        params.can_walk = self.can_walk;
        params.can_run = self.can_run;
        params.can_charge = self.can_charge;
        params.move_towards = self.move_towards;
        params.move_away = self.move_away;
        params.sticky = self.sticky;
        params.between_cylinders = self.between_cylinders;
        params.stop_first = self.stop_first;
        params.final_heading = self.has_final_heading.then_some(self.final_heading);
        params.hold = self.hold.checked()?;
        Ok(params)
    }
}

impl From<MoveParams> for AcmMoveParams {
    fn from(params: MoveParams) -> Self {
        Self {
            distance: params.distance,
            min_distance: params.min_distance,
            fail_distance: params.fail_distance,
            speed: params.speed,
            run_beyond: params.run_beyond,
            can_walk: params.can_walk,
            can_run: params.can_run,
            can_charge: params.can_charge,
            move_towards: params.move_towards,
            move_away: params.move_away,
            sticky: params.sticky,
            between_cylinders: params.between_cylinders,
            stop_first: params.stop_first,
            final_heading: params.final_heading.unwrap_or(0.0),
            has_final_heading: params.final_heading.is_some(),
            hold: params.hold.into(),
        }
    }
}

/// Retail's defaults.
#[unsafe(no_mangle)]
pub extern "C" fn acm_move_params_default(
    defaults: Option<&mut MaybeUninit<AcmMoveParams>>,
) -> AcmStatus {
    answer(defaults, || Ok(MoveParams::default().into()))
}

/// Turns toward a place, and walks or runs straight there. An event says when it arrives or fails.
#[unsafe(no_mangle)]
pub extern "C" fn acm_body_move_to(
    world: *mut AcmWorld,
    body: u64,
    place: AcmPosition,
    how: AcmMoveParams,
) -> AcmStatus {
    run(|| {
        command(world, body, |body| Ok(body.move_to(Goal::Place(place.into()), how.checked()?)?))
    })
}

/// As `acm_body_move_to`, following another body as it moves.
#[unsafe(no_mangle)]
pub extern "C" fn acm_body_move_to_body(
    world: *mut AcmWorld,
    body: u64,
    target: u64,
    how: AcmMoveParams,
) -> AcmStatus {
    run(|| {
        command(world, body, |body| Ok(body.move_to(BodyId::from_bits(target), how.checked()?)?))
    })
}

/// Turns to a heading, in degrees clockwise from north. It ends as a move-to does.
#[unsafe(no_mangle)]
pub extern "C" fn acm_body_turn_to(
    world: *mut AcmWorld,
    body: u64,
    heading: f32,
    how: AcmMoveParams,
) -> AcmStatus {
    run(|| command(world, body, |body| Ok(body.turn_to(heading, how.checked()?)?)))
}

/// Turns to face a place. It ends as a move-to does.
#[unsafe(no_mangle)]
pub extern "C" fn acm_body_turn_toward(
    world: *mut AcmWorld,
    body: u64,
    place: AcmPosition,
    how: AcmMoveParams,
) -> AcmStatus {
    run(|| {
        command(
            world,
            body,
            |body| Ok(body.turn_toward(Goal::Place(place.into()), how.checked()?)?),
        )
    })
}

/// Turns to face another body. It ends as a move-to does.
#[unsafe(no_mangle)]
pub extern "C" fn acm_body_turn_toward_body(
    world: *mut AcmWorld,
    body: u64,
    target: u64,
    how: AcmMoveParams,
) -> AcmStatus {
    run(|| {
        command(
            world,
            body,
            |body| Ok(body.turn_toward(BodyId::from_bits(target), how.checked()?)?),
        )
    })
}

/// Holds the body 0.3 m from another and facing it, for a second.
#[unsafe(no_mangle)]
pub extern "C" fn acm_body_stick_to(world: *mut AcmWorld, body: u64, target: u64) -> AcmStatus {
    run(|| command(world, body, |body| Ok(body.stick_to(BodyId::from_bits(target))?)))
}

/// Takes a position from the server, and glides there over the next steps.
#[unsafe(no_mangle)]
pub extern "C" fn acm_body_correct(world: *mut AcmWorld, body: u64, to: AcmPosition) -> AcmStatus {
    run(|| command(world, body, |body| Ok(body.correct(to.into())?)))
}
