//! The motion numbers of older clients and their servers.

use std::mem::MaybeUninit;

use acmotion::MotionNumbering;

use crate::status::{AcmStatus, Failure, Result, answer, run};
use crate::{AcmAssets, AcmWorld, handles, mirror};

/// How a client, its files and its server number the motions. Every other call uses the last way.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum AcmNumbering {
    /// As in the last client, from 2014 on.
    #[default]
    Last = 0,
    /// As in clients up to 2013.
    Before2014 = 1,
    /// As in the client of January 2002.
    January2002 = 2,
}

const NUMBERINGS: [(AcmNumbering, MotionNumbering); 3] = [
    (AcmNumbering::Last, MotionNumbering::Last),
    (AcmNumbering::Before2014, MotionNumbering::Before2014),
    (AcmNumbering::January2002, MotionNumbering::January2002),
];

pub(crate) fn checked(code: u32) -> Result<MotionNumbering> {
    let known = NUMBERINGS.get(code as usize).map(|&(_, numbering)| numbering);
    known.ok_or_else(|| Failure::invalid("numbering is no AcmNumbering"))
}

/// How the files number the motions, and so how their server does.
#[unsafe(no_mangle)]
pub extern "C" fn acm_assets_numbering(
    assets: *const AcmAssets,
    numbering: Option<&mut MaybeUninit<AcmNumbering>>,
) -> AcmStatus {
    answer(numbering, || {
        let found = handles::copy(assets)?.0.source().numbering();
        Ok(NUMBERINGS.iter().find(|(_, it)| *it == found).map(|&(it, _)| it).unwrap_or_default())
    })
}

/// Says how the server numbers the motions, as one of `AcmNumbering`. Messages are then translated as
/// they are received and as they are taken to be sent.
#[unsafe(no_mangle)]
pub extern "C" fn acm_mirror_set_numbering(mirror: *mut AcmWorld, numbering: u32) -> AcmStatus {
    run(|| {
        let numbering = checked(numbering)?;
        mirror::write(mirror, |session| {
            session.numbering = numbering;
            Ok(())
        })
    })
}
