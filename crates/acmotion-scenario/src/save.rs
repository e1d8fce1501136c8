//! A run to bytes and back.

use acmotion::saving::{self, Kind};
use acmotion::{BodyId, Position, World};
use acmotion_nav::Followers;

use crate::following::Placed;
use crate::{Actor, Error, Result, Runner, Scenario};

/// A saved run that has been read, and found to be of its scenario. [`Runner::resume`] takes it.
pub struct SavedRun {
    pub(crate) tick: u32,
    pub(crate) world: World,
    /// Of the bodies that have entered.
    pub(crate) ids: Vec<BodyId>,
    pub(crate) followers: Followers,
    pub(crate) fixtures: Vec<Placed>,
}

impl Runner {
    /// The run as bytes, after the tick just played.
    pub fn save(&self) -> Vec<u8> {
        saving::write(Kind::Run, |to| {
            to.put(&self.tick()).put(&self.scenario().digest_up_to(self.tick()));
            self.world().save_to(to);
            to.list(self.bodies(), |body, to| _ = to.put(&body.id()))
                .put(&self.following().followers);
            to.list(
                self.following().fixtures.iter(),
                |Placed { actor, position, is_loose }, to| {
                    to.put(actor).put(position).put(is_loose);
                },
            );
        })
    }
}

impl SavedRun {
    /// Reads what [`Runner::save`] gave, with the assets and the threads of `world`. The scenario may
    /// have changed since, but only in what comes after the saved tick.
    pub fn read(bytes: &[u8], scenario: &Scenario, world: &World) -> Result<Self> {
        let read = saving::read(bytes, Kind::Run, |from| {
            let (tick, digest): (u32, u64) = from.get()?;
            let world = world.loaded_from(from)?;
            let (ids, followers): (Vec<BodyId>, Followers) = from.get()?;
            let fixtures: Vec<(u32, Position, bool)> = from.get()?;
            let placed = |(actor, position, is_loose)| Placed { actor, position, is_loose };
            let fixtures: Vec<_> = fixtures.into_iter().map(placed).collect();
            let is_of_scenario = digest == scenario.digest_up_to(tick);
            let agree = world.bodies().map(|body| body.id()).eq(ids.iter().copied())
                && followers.iter().all(|follower| world.body(follower.body()).is_ok())
                && fixtures.is_sorted_by(|one, next| one.actor < next.actor)
                && fixtures.iter().all(|placed| (placed.actor as usize) < ids.len())
                && (!is_of_scenario || ids.len() == scenario.entered_by(tick).count());
            from.require(agree, "its bodies are not those of its run")?;
            Ok((is_of_scenario, Self { tick, world, ids, followers, fixtures }))
        });
        let refused = |cause| Error::new(String::new(), cause);
        match read.map_err(|error| refused(error.to_string()))? {
            (true, run) => Ok(run),
            (false, Self { tick, .. }) => Err(refused(format!(
                "the state was saved from another scenario: its dt, its bodies or their steps up to \
                 tick {tick} differ"
            ))),
        }
    }

    /// The last tick that was played.
    pub fn tick(&self) -> u32 {
        self.tick
    }
}

impl Scenario {
    fn entered_by(&self, tick: u32) -> impl Iterator<Item = &Actor> {
        self.bodies.iter().take_while(move |actor| actor.enters <= tick)
    }

    /// Of all that decides ticks 0 to `tick`. It is taken from the scenario's own file format, which
    /// leaves out defaults, so a field that a later release adds does not change it.
    fn digest_up_to(&self, tick: u32) -> u64 {
        let so_far = |actor: &Actor| {
            let script = actor.script.iter().filter(|step| step.tick <= tick).cloned().collect();
            Actor { script, ..actor.clone() }
        };
        let bodies = self.entered_by(tick).map(so_far).collect();
        saving::digest(Self { bodies, ..Self::new(self.dt, tick) }.to_json().as_bytes())
    }
}
