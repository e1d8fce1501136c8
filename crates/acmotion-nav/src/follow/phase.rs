//! What a follower is doing, and a tick of each thing but travel.

use acmotion::{BodyId, Hold, Position, saved_enums};

use super::avoid::Detour;
use super::driver::Keys;
use super::spread::{Place, make_room};
use super::{Decision, FollowEvent, Follower, GaveUp, JumpKey, Tick};
use crate::find::Hazard;
use crate::{Gait, Leap, Result};

/// How long it waits for a door or a portal, and the longest that aiming or a flight may take.
const PATIENCE: f64 = 10.0;
/// A body stands still for so many seconds before it charges a jump, to let its last step end.
const STEADYING: f64 = 0.2;
/// A body that comes down or out this near where it should, in metres, keeps its course.
const ON_COURSE: f32 = 2.5;
/// A follower at rest goes on once its target is so many of its radii beyond its reach.
const LEEWAY: f32 = 1.0;
/// One that is crowded out tries again after so many seconds, and after as many more each time.
const TRY_AGAIN: f64 = 2.0;
/// One at rest makes room for others in steps of so many seconds, and only so often.
const SHUFFLE: f64 = 0.35;
const MOST_SHUFFLES: u8 = 12;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Phase {
    Travelling,
    BackingOff {
        keys: Keys,
        until: f64,
    },
    AtDoor {
        fixture: usize,
        body: BodyId,
        until: f64,
    },
    AtPortal {
        fixture: usize,
        until: f64,
        has_left: bool,
    },
    Aiming {
        leap: Leap,
        since: f64,
        still_since: f64,
    },
    Charging {
        leap: Leap,
        until: f64,
    },
    Flying {
        until: f64,
    },
    /// Beside its target, or as near as it can get. `keys` are those of a step to make room.
    Resting {
        event: FollowEvent,
        target: Position,
        since: f64,
        keys: Keys,
        shuffles: u8,
    },
    /// Between two nodes of a route.
    Pausing {
        until: f64,
    },
    AwaitingOwner,
    Done,
}

impl Phase {
    pub fn at_door(fixture: usize, body: BodyId, now: f64) -> Self {
        Self::AtDoor { fixture, body, until: now + PATIENCE }
    }

    pub fn at_portal(fixture: usize, now: f64) -> Self {
        Self::AtPortal { fixture, until: now + PATIENCE, has_left: false }
    }

    pub fn aiming(leap: Leap, now: f64) -> Self {
        Self::Aiming { leap, since: now, still_since: now }
    }

    pub fn postpone(&mut self, seconds: f64) {
        match self {
            Self::BackingOff { until, .. }
            | Self::AtDoor { until, .. }
            | Self::AtPortal { until, .. }
            | Self::Charging { until, .. }
            | Self::Flying { until }
            | Self::Pausing { until } => *until += seconds,
            Self::Aiming { since, still_since, .. } => {
                *since += seconds;
                *still_since += seconds;
            }
            Self::Resting { since, .. } => *since += seconds,
            Self::Travelling | Self::AwaitingOwner | Self::Done => {}
        }
    }
}

impl Follower {
    pub(super) fn decide(&mut self, tick: &mut Tick) -> Result<Decision> {
        let (me, now) = (&tick.me, tick.me.now);
        if me.body.is_hidden() {
            self.note_own_teleport();
            return Ok(Decision::default());
        }
        if tick.world.sleeps(me.body) {
            return Ok(self.sleep(me));
        }
        match self.phase {
            Phase::Travelling => self.travel(tick),
            Phase::BackingOff { keys, until } if now < until => Ok(keys.into()),
            Phase::BackingOff { .. } => Ok(self.travel_on()),
            Phase::AtDoor { fixture, body, until } => self.wait_at_door(tick, fixture, body, until),
            Phase::AtPortal { fixture, until, has_left } => {
                Ok(self.wait_at_portal(tick, fixture, until, has_left))
            }
            Phase::Aiming { since, .. } if now > since + PATIENCE => self.land(tick),
            Phase::Aiming { leap, since, still_since } => {
                let keys = me.aim(leap.direction());
                if keys != Keys::default() || !me.body.on_ground() {
                    self.phase = Phase::Aiming { leap, since, still_since: now };
                } else if now >= still_since + STEADYING {
                    self.phase = Phase::Charging { leap, until: now + f64::from(leap.extent()) };
                    return Ok(Decision { jump_key: Some(JumpKey::Down), ..keys_of(leap).into() });
                }
                Ok(keys.into())
            }
            Phase::Charging { leap, until } if now < until => Ok(keys_of(leap).into()),
            Phase::Charging { leap, .. } => {
                self.phase = Phase::Flying { until: now + PATIENCE };
                Ok(Decision { jump_key: Some(JumpKey::Up(leap.extent())), ..keys_of(leap).into() })
            }
            Phase::Flying { until } if is_at_rest(me.body) || now > until => self.land(tick),
            Phase::Resting { .. } => self.keep_resting(tick),
            Phase::Pausing { until } if now >= until => {
                Ok(self.begin_next_task(me, FollowEvent::Arrived))
            }
            Phase::Flying { .. } | Phase::Pausing { .. } | Phase::AwaitingOwner | Phase::Done => {
                Ok(Decision::default())
            }
        }
    }

    pub(super) fn note_own_teleport(&mut self) {
        match &mut self.phase {
            Phase::AtPortal { has_left, .. } => *has_left = true,
            Phase::Travelling | Phase::BackingOff { .. } | Phase::AtDoor { .. } => {
                self.planning.discard();
                self.travel_on();
            }
            _ => {}
        }
    }

    fn travel_on(&mut self) -> Decision {
        (self.phase, self.avoidance.detour) = (Phase::Travelling, Detour::None);
        self.progress.restart();
        Decision::default()
    }

    fn wait_at_door(
        &mut self,
        tick: &mut Tick,
        fixture: usize,
        door: BodyId,
        until: f64,
    ) -> Result<Decision> {
        let Some(door) = tick.world.body(door).ok().filter(|door| !door.is_ethereal()) else {
            return Ok(self.travel_on());
        };
        if tick.me.now < until {
            return Ok(Decision::default());
        }
        if self.progress.set_back(&tick.me).is_none() {
            return Ok(self.give_up(GaveUp::DoorShut(fixture)));
        }
        // The follower itself must stay outside the ban, or it could go nowhere.
        let (place, radius) = (door.position(), tick.me.radius);
        let most = (tick.me.position.distance_to(&place) - radius).max(0.5 * radius);
        let extent = tick.navigator.scene.extent(fixture).ok().flatten().unwrap_or(radius);
        let ban = Hazard { place, radius: extent.max(radius).min(most), toll: f32::INFINITY };
        self.planning.hazards.push(ban);
        self.planning.blame = Some(GaveUp::DoorShut(fixture));
        self.planning.discard();
        Ok(self.travel_on())
    }

    fn wait_at_portal(
        &mut self,
        tick: &Tick,
        fixture: usize,
        until: f64,
        has_left: bool,
    ) -> Decision {
        let (me, course) = (tick.me.position, &self.planning.course);
        let gap = |place: Option<Position>| place.map_or(f32::MAX, |it| it.distance_to(&me));
        let (from_portal, from_exit) = (gap(course.passed()), gap(self.corners().next()));
        if from_exit < ON_COURSE.min(from_portal) {
            self.planning.course.pass_corner();
        } else if has_left {
            self.planning.discard();
        } else if tick.me.now >= until {
            self.planning.blame = Some(GaveUp::PortalUnused(fixture));
            self.planning.discard();
        } else {
            return Decision::default();
        }
        // A portal that led elsewhere than it should would otherwise be taken again and again.
        if self.planning.course.passed().is_none() {
            self.planning.shunned_portals.push(fixture);
        }
        self.travel_on()
    }

    /// Goes on after a jump, whether or not it was made.
    fn land(&mut self, tick: &Tick) -> Result<Decision> {
        let (me, course) = (&tick.me, &self.planning.course);
        let (Some(takes_off), Some(lands)) = (course.passed(), self.corners().next()) else {
            return Ok(self.begin_next_task(me, FollowEvent::Arrived));
        };
        let miss = me.position.offset_to(&lands);
        if miss.length() < ON_COURSE.min(me.position.distance_to(&takes_off))
            && miss.z.abs() < me.radius + 0.5 * miss.with_z(0.0).length()
        {
            self.planning.course.pass_corner();
            return Ok(self.travel_on());
        }
        if self.progress.set_back(me).is_none() {
            return Ok(self.give_up(GaveUp::Stuck { at: takes_off, obstacle: None }));
        }
        self.planning.hazards.push(Hazard { place: lands, radius: 2.0 * me.radius, toll: 4.0 });
        self.planning.discard();
        self.travel_on();
        Ok(FollowEvent::Stuck.into())
    }

    /// Stops near the target, and tells the owner unless that is no news.
    pub(super) fn rest(&mut self, tick: &Tick, event: FollowEvent) -> Decision {
        let (target, since, keys) = (tick.destination.position, tick.me.now, Keys::default());
        self.phase = Phase::Resting { event, target, since, keys, shuffles: 0 };
        (self.planning, self.progress) = Default::default();
        self.crowded_out =
            if event == FollowEvent::Crowded { self.crowded_out.saturating_add(1) } else { 0 };
        Decision { event: (self.crowded_out < 2).then_some(event), ..Decision::default() }
    }

    fn keep_resting(&mut self, tick: &Tick) -> Result<Decision> {
        let me = &tick.me;
        let is_within_reach = self.has_caught_up(tick, LEEWAY * me.radius)?;
        let Phase::Resting { event, target, since, keys, shuffles } = &mut self.phase else {
            return Ok(Decision::default());
        };
        let has_moved = target.distance_to(&tick.destination.position) > 2.0 * me.radius;
        let is_crowded = *event == FollowEvent::Crowded;
        let mut goes_on = if is_crowded { has_moved } else { !is_within_reach };
        if is_crowded
            && !has_moved
            && me.now > *since + TRY_AGAIN * f64::from(self.crowded_out.min(8))
        {
            *since = me.now;
            let ring = tick.ring(0.0);
            goes_on = match ring.find_place(me, tick.world)? {
                Place::Ahead(metres) => {
                    metres <= ring.reach || metres < ring.offset.length() - me.radius
                }
                Place::Round { .. } => true,
            };
        }
        if goes_on {
            if has_moved {
                self.crowded_out = 0;
            }
            return Ok(self.travel_on());
        }
        let offset = me.position.offset_to(&tick.destination.position);
        if let Some((_, reach)) =
            tick.destination.target.filter(|_| tick.is_due(SHUFFLE, self.body))
        {
            let may_shuffle = !is_crowded && *shuffles < MOST_SHUFFLES;
            let step = if may_shuffle { make_room(me, offset, reach, tick.world)? } else { None };
            (*keys, *shuffles) = (step.unwrap_or_default(), *shuffles + u8::from(step.is_some()));
        }
        Ok(Keys { turn: me.face(offset).turn, ..*keys }.into())
    }
}

/// Whether a body has landed for good, and all but ended its slide.
fn is_at_rest(body: &acmotion::Body) -> bool {
    body.on_ground() && body.velocity().length() < 0.5
}

fn keys_of(leap: Leap) -> Keys {
    match leap.gait {
        Gait::Stand => Keys::default(),
        Gait::Walk => Keys::forward(Hold::Walk),
        Gait::Run => Keys::forward(Hold::Run),
    }
}

saved_enums! {
    Phase {
        0 => Travelling,
        1 => BackingOff { keys, until },
        2 => AtDoor { fixture, body, until },
        3 => AtPortal { fixture, until, has_left },
        4 => Aiming { leap, since, still_since },
        5 => Charging { leap, until },
        6 => Flying { until },
        7 => Resting { event, target, since, keys, shuffles },
        8 => Pausing { until },
        9 => AwaitingOwner,
        10 => Done,
    };
}
