//! Turns errors and panics into a status and a message.

use std::any::Any;
use std::cell::Cell;
use std::ffi::c_char;
use std::fmt::Display;
use std::mem::MaybeUninit;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// How a call went. Later releases may add failures.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AcmStatus {
    /// It worked.
    Ok = 0,
    /// A value is out of its range, a text makes no sense, or a pointer that is needed is null.
    InvalidArgument = 1,
    /// A handle is null, freed, or of another type.
    BadHandle = 2,
    /// The body is not in this world, or no longer is.
    StaleBody = 3,
    /// The buffer is too short. The count says how much is needed, and nothing else was written.
    ShortBuffer = 4,
    /// A DAT file, a record in it, or a route file cannot be read.
    BadFile = 5,
    /// The game's files have no such record.
    MissingRecord = 6,
    /// The world has no such cell, or lacks its landblock.
    NoSuchCell = 7,
    /// A body fits neither at the position nor near it.
    NoRoom = 8,
    /// The command needs a motion table, and the body has none.
    NoMotionTable = 9,
    /// The bytes are not a valid message.
    BadMessage = 10,
    /// The server has not yet named and placed the local player.
    NoPlayer = 11,
    /// Some other refusal, which the message explains.
    Failed = 12,
    /// A bug in the library. An object that was being changed can only be freed.
    Panic = 13,
    /// A saved state is cut short, damaged, of a later version or for other game files.
    BadSave = 14,
}

pub(crate) type Result<T> = std::result::Result<T, Failure>;

#[derive(Debug)]
pub(crate) struct Failure {
    status: AcmStatus,
    message: String,
}

impl Failure {
    pub(crate) fn new(status: AcmStatus, message: impl Display) -> Self {
        Self { status, message: message.to_string() }
    }

    pub(crate) fn invalid(message: impl Display) -> Self {
        Self::new(AcmStatus::InvalidArgument, message)
    }

    /// For a number that is none of its type's constants.
    pub(crate) fn unknown(what: &str, code: u32) -> Self {
        Self::invalid(format_args!("{code} is not {what}"))
    }

    fn from_panic(payload: &(dyn Any + Send)) -> Self {
        let text = payload.downcast_ref::<String>().map(String::as_str);
        let text = text.or(payload.downcast_ref::<&str>().copied()).unwrap_or("no message");
        Self::new(AcmStatus::Panic, format_args!("a bug in acmotion: {text}"))
    }
}

impl From<acmotion::Error> for Failure {
    fn from(error: acmotion::Error) -> Self {
        use acmotion::Error;
        let status = match error {
            Error::Dat(_) | Error::BadRecord { .. } => AcmStatus::BadFile,
            Error::MissingRecord { .. } => AcmStatus::MissingRecord,
            Error::InvalidArgument { .. } | Error::Location(_) => AcmStatus::InvalidArgument,
            Error::NoSuchCell(_) => AcmStatus::NoSuchCell,
            Error::NoRoom(_) => AcmStatus::NoRoom,
            Error::StaleBody => AcmStatus::StaleBody,
            Error::Load(_) => AcmStatus::BadSave,
            Error::NoMotionTable => AcmStatus::NoMotionTable,
            _ => AcmStatus::Failed,
        };
        Self::new(status, error)
    }
}

impl From<acmotion_net::Error> for Failure {
    fn from(error: acmotion_net::Error) -> Self {
        use acmotion_net::Error;
        match error {
            Error::Engine(error) => error.into(),
            Error::Decode(_) => Self::new(AcmStatus::BadMessage, error),
            Error::NoPlayer => Self::new(AcmStatus::NoPlayer, error),
            _ => Self::new(AcmStatus::Failed, error),
        }
    }
}

impl From<acmotion_nav::Error> for Failure {
    fn from(error: acmotion_nav::Error) -> Self {
        use acmotion_nav::Error;
        match error {
            Error::Engine(error) => error.into(),
            Error::Invalid(_) | Error::NoSuchFixture(_) => Self::invalid(error),
            Error::File { .. } => Self::new(AcmStatus::BadFile, error),
            _ => Self::new(AcmStatus::Failed, error),
        }
    }
}

const MESSAGE_BYTES: usize = 1024;

thread_local! {
    // An array has no destructor, which would run in a library that the host may have unloaded.
    static LAST_ERROR: Cell<[u8; MESSAGE_BYTES]> = const { Cell::new([0; MESSAGE_BYTES]) };
}

/// Why this thread's latest failed call failed, in at most 1,023 bytes. It is never null. The text
/// belongs to the thread, and its next failure replaces it.
#[unsafe(no_mangle)]
pub extern "C" fn acm_last_error() -> *const c_char {
    LAST_ERROR.with(|message| message.as_ptr().cast_const().cast())
}

/// The body of every function that can fail.
pub(crate) fn run(call: impl FnOnce() -> Result<()>) -> AcmStatus {
    // An object that a panic leaves half changed has a poisoned lock, and is not used again.
    match catch_unwind(AssertUnwindSafe(call)) {
        Ok(Ok(())) => AcmStatus::Ok,
        Ok(Err(failure)) => report(failure),
        Err(payload) => report(Failure::from_panic(&*payload)),
    }
}

#[cold]
fn report(Failure { status, message }: Failure) -> AcmStatus {
    let message = message.replace('\0', "\\0");
    let kept = &message.as_bytes()[..message.floor_char_boundary(MESSAGE_BYTES - 1)];
    let mut bytes = [0; MESSAGE_BYTES];
    bytes[..kept.len()].copy_from_slice(kept);
    LAST_ERROR.set(bytes);
    status
}

/// Writes an output, unless the caller does not want it.
pub(crate) fn put<T>(out: Option<&mut MaybeUninit<T>>, value: T) {
    if let Some(out) = out {
        out.write(value);
    }
}

/// Runs a call that has one answer.
pub(crate) fn answer<T>(
    out: Option<&mut MaybeUninit<T>>,
    call: impl FnOnce() -> Result<T>,
) -> AcmStatus {
    run(|| call().map(|value| put(out, value)))
}

/// Runs a call that may have no answer.
pub(crate) fn answer_if<T>(
    found: Option<&mut MaybeUninit<bool>>,
    out: Option<&mut MaybeUninit<T>>,
    call: impl FnOnce() -> Result<Option<T>>,
) -> AcmStatus {
    answer(found, || Ok(call()?.map(|value| put(out, value)).is_some()))
}
