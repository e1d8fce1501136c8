//! A referee to bytes and back.

use super::course::{Ground, Spot};
use super::flight::{Explanation, Flight};
use super::limits::{Ceiling, Limits};
use super::{LATEST_TIME, Referee, Start, Track};
use crate::saving::{self, Kind, within};
use crate::{Result, saved_enums, saved_structs};

impl Referee {
    /// The referee as bytes, for [`Self::from_saved`]: all that it knows of the player, with the
    /// mover that it was given.
    pub fn save(&self) -> Vec<u8> {
        saving::write(Kind::Referee, |to| _ = to.put(self))
    }

    /// The referee that was [saved](Self::save). It rules as that one would, if the reports' clock
    /// goes on from where it was.
    ///
    /// # Errors
    /// [`Error::Load`](crate::Error::Load) if the bytes are cut short, damaged or of a later version.
    pub fn from_saved(bytes: &[u8]) -> Result<Self> {
        saving::read(bytes, Kind::Referee, |from| from.get())
    }
}

saved_structs! {
    Referee {
        mover,
        skills,
        former,
        lateness: within(0.0..=5.0),
        doors,
        time: within(-LATEST_TIME..=LATEST_TIME),
        track,
        last_good,
        start,
    } if |referee| referee.mover.check().is_ok();
    Track { spot, flight, spare: within(0.0..=Track::FULL), momentum: within(0.0..=100.0) };
    Spot { position, ground };
    Ground { z: within(-1e10..=1e10), up: within(-2.0..=2.0) };
    Flight { explanations, peak };
    Explanation { ceiling, range, debt };
    Ceiling { apex, rise, is_sliding };
    Limits { run: within(0.0..=4e3), jump: within(0.0..=100.0) };
}

saved_enums! {
    Start { 0 => Judged, 1 => Trusted, 2 => Teleported };
}
