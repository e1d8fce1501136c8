//! The step-by-step account of a sweep.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use acmotion::{Response, SweepStep};

use crate::body::read_body;
use crate::buffers::{Buffer, item};
use crate::command::command;
use crate::handles;
use crate::query::with_mover;
use crate::status::{AcmStatus, Result, put, run};
use crate::{AcmMover, AcmObstacle, AcmPosition, AcmResolved, AcmVec3, AcmWorld};

/// All that happened in one sweep, step by step. It says why something stopped.
pub struct AcmAccount(Vec<SweepStep>);

/// What a sweep did. Later releases may add more.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum AcmSweepResponse {
    /// It took the step, and met nothing.
    #[default]
    Clear = 0,
    /// It kept the part of the step that runs along the obstacle.
    Slid = 1,
    /// It climbed onto the obstacle.
    SteppedUp = 2,
    /// It came down on the obstacle.
    Landed = 3,
    /// It kept back from a drop that is deeper than it steps down.
    HeldAtEdge = 4,
    /// It kept off a slope that it cannot stand on.
    TooSteep = 5,
    /// It went over an edge.
    Fell = 6,
    /// It passed through something ethereal.
    PassedThrough = 7,
    /// It stayed where the step began.
    Blocked = 8,
    /// Something that this interface has no name for.
    Other = 9,
}

/// One thing that happened in a sweep.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct AcmSweepStep {
    /// What it met, if anything.
    pub obstacle: AcmObstacle,
    /// Where the mover was when the step began.
    pub position: AcmPosition,
    /// What it did.
    pub response: AcmSweepResponse,
    /// The id of the obstacle's polygon in its model's or room's record, or -1.
    pub polygon: i32,
}

impl From<&SweepStep> for AcmSweepStep {
    fn from(step: &SweepStep) -> Self {
        let response = match step.response {
            Response::Clear => AcmSweepResponse::Clear,
            Response::Slid => AcmSweepResponse::Slid,
            Response::SteppedUp => AcmSweepResponse::SteppedUp,
            Response::Landed => AcmSweepResponse::Landed,
            Response::HeldAtEdge => AcmSweepResponse::HeldAtEdge,
            Response::TooSteep => AcmSweepResponse::TooSteep,
            Response::Fell => AcmSweepResponse::Fell,
            Response::PassedThrough => AcmSweepResponse::PassedThrough,
            Response::Blocked => AcmSweepResponse::Blocked,
            _ => AcmSweepResponse::Other,
        };
        Self {
            obstacle: AcmObstacle::of(step.obstacle),
            position: step.position.into(),
            response,
            polygon: step.obstacle.and_then(|it| it.polygon).map_or(-1, Into::into),
        }
    }
}

fn read_step(
    account: *const AcmAccount,
    index: u32,
    call: impl FnOnce(&SweepStep) -> Result<()>,
) -> AcmStatus {
    run(|| handles::read(account, |AcmAccount(steps)| call(item("step", steps, index)?)))
}

/// As `acm_world_resolve`, with an account of all that happened on the way.
#[unsafe(no_mangle)]
pub extern "C" fn acm_world_explain(
    world: *const AcmWorld,
    mover: *const AcmMover,
    from: AcmPosition,
    by: AcmVec3,
    resolved: Option<&mut MaybeUninit<AcmResolved>>,
    account: Option<&mut MaybeUninit<*mut AcmAccount>>,
) -> AcmStatus {
    handles::create(account, || {
        let (end, steps) = with_mover(world, mover, |world, mover| {
            Ok(world.explain(mover, from.into(), by.into())?)
        })?;
        put(resolved, end.into());
        Ok(AcmAccount(steps))
    })
}

/// Whether a body's sweeps record what they meet, for `acm_body_last_sweep`. It changes no result.
#[unsafe(no_mangle)]
pub extern "C" fn acm_body_explain(world: *mut AcmWorld, body: u64, on: bool) -> AcmStatus {
    run(|| {
        command(world, body, |body| {
            body.explain(on);
            Ok(())
        })
    })
}

/// The account of a body's latest sweep. It has no steps unless `acm_body_explain` is on, nor after
/// a tick in which the body kept still.
#[unsafe(no_mangle)]
pub extern "C" fn acm_body_last_sweep(
    world: *const AcmWorld,
    body: u64,
    account: Option<&mut MaybeUninit<*mut AcmAccount>>,
) -> AcmStatus {
    handles::create(account, || {
        read_body(world, body, |body| Ok(AcmAccount(body.last_sweep().to_vec())))
    })
}

/// Frees an account.
#[unsafe(no_mangle)]
pub extern "C" fn acm_account_free(account: *mut AcmAccount) -> AcmStatus {
    handles::free(account)
}

/// Its steps, in order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_account_steps(
    account: *const AcmAccount,
    steps: *mut AcmSweepStep,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> AcmStatus {
    // SAFETY: the caller's contract.
    let steps = unsafe { Buffer::new(steps, capacity, count) };
    run(|| handles::read(account, |account| steps.fill(account.0.iter().map(Into::into))))
}

/// The step with an index, in plain words.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_account_step_text(
    account: *const AcmAccount,
    index: u32,
    text: *mut c_char,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> AcmStatus {
    // SAFETY: the caller's contract.
    let text = unsafe { Buffer::new(text, capacity, count) };
    read_step(account, index, |step| text.fill_text(&step.to_string()))
}

/// The corners of the polygon that a step met, if any, in the same axes as its position.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_account_step_outline(
    account: *const AcmAccount,
    index: u32,
    corners: *mut AcmVec3,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> AcmStatus {
    // SAFETY: the caller's contract.
    let corners = unsafe { Buffer::new(corners, capacity, count) };
    read_step(account, index, |step| corners.fill(step.outline.iter().map(|&it| it.into())))
}
