//! Followers to bytes and back, and the layouts of what they hold of a plan.

use acmotion::saving::{self, Kind, such_that, unchecked, within};
use acmotion::{saved_enums, saved_structs};

use super::{FollowEvent, Follower, GaveUp};
use crate::find::{Corner, Hazard, Request, Sight};
use crate::{Gait, Leap, Mode, Result, Via};

impl Follower {
    /// The follower as bytes, for [`Self::from_saved`]. Save its [world](acmotion::World::save)
    /// between the same two ticks. A navigator is only a cache, and needs no saving.
    pub fn save(&self) -> Vec<u8> {
        saving::write(Kind::Follower, |to| _ = to.put(self))
    }

    /// The follower that was [saved](Self::save). It goes on bit for bit in the world that was saved
    /// with it, with any navigator that has the same fixtures and settings.
    ///
    /// # Errors
    /// [`acmotion::Error::Load`] if the bytes are cut short, damaged or of a later version.
    pub fn from_saved(bytes: &[u8]) -> Result<Self> {
        Ok(saving::read(bytes, Kind::Follower, |from| from.get())?)
    }
}

// A goal is the caller's, and may be anything until a plan has looked at it.
saved_structs! {
    Follower {
        body,
        goal,
        itinerary,
        distance: such_that(|it: &Option<f32>| it.is_none_or(|it| (0.0..=1000.0).contains(&it))),
        phase,
        planning,
        progress,
        avoidance,
        gaits,
        crowded_out,
        seen: unchecked,
    };
    Request { from, to: unchecked, reach, hazards, shunned_portals, is_careful }
        if |request| request.reach.is_none_or(|reach| reach.abs() <= 1e7);
    Corner { position, via, room, is_tight };
    Hazard { place, radius, toll: within(0.0..=f32::INFINITY) };
    Leap { heading: within(-1e6..=1e6), gait, ms: within(0..=1000) };
}

saved_enums! {
    Via { 0 => Walk, 1 => Jump(leap), 2 => Portal(fixture) };
    Gait { 0 => Stand, 1 => Walk, 2 => Run };
    Sight { 0 => Blocked, 1 => Tight, 2 => Roomy };
    Mode { 0 => Circular, 1 => Linear, 2 => Follow, 3 => Once };
    FollowEvent {
        0 => Arrived,
        1 => Crowded,
        2 => OpenDoor { fixture, body },
        3 => UsePortal { fixture },
        4 => Jumped,
        5 => DoNode { node },
        6 => Stuck,
        7 => GaveUp(why),
    };
    GaveUp {
        0 => NoWay,
        1 => NoFooting,
        2 => OutOfBudget,
        3 => Stuck { at, obstacle },
        4 => DoorShut(fixture),
        5 => PortalUnused(fixture),
        6 => TargetGone,
        7 => TargetTeleported,
        8 => NoBody,
    };
}
