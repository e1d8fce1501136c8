//! Turns the clock's time into whole ticks.

use std::time::Duration;

use acmotion::Poses;
use acmotion_scenario::{Actor, Command};
use web_time::Instant;

use crate::controls::Controls;
use crate::session::Session;
use crate::{Error, Result};

/// After a longer frame, in seconds, play slows down rather than leaps.
const LONGEST_FRAME: f64 = 0.25;

/// One frame spends no longer than this on ticks, so that the window stays alive.
const TICK_BUDGET: Duration = Duration::from_millis(50);

/// The search for a capture's partings gets this much of each frame.
const SEARCH_BUDGET: Duration = Duration::from_millis(5);

/// The ends of the speed of play.
pub const SLOWEST: f64 = 0.05;
pub const FASTEST: f64 = 8.0;

/// The rule for the run rate is known below 800.
pub const MAX_RUN_SKILL: u32 = 799;

pub struct Playback {
    pub session: Session,
    pub controls: Controls,
    /// For the next tick of live play.
    pub commands: Vec<Command>,
    pub entrants: Vec<Actor>,
    pub paused: bool,
    /// Of the clock's.
    pub speed: f64,
    /// The tick that a seek is on its way to.
    target: Option<u32>,
    /// The bodies at the moment that is drawn.
    pub poses: Poses,
    /// How far the moment that is drawn is from the tick before the last to the last.
    share: f64,
}

impl Playback {
    pub fn new(session: Session) -> Self {
        let (controls, commands, poses) = Default::default();
        Self {
            session,
            controls,
            commands,
            entrants: Vec::new(),
            paused: false,
            speed: 1.0,
            target: None,
            poses,
            share: 1.0,
        }
    }

    /// Lets `seconds` pass, and calls `ticked` after each tick that plays.
    pub fn advance(&mut self, seconds: f64, ticked: impl FnMut(&Session)) -> Result<()> {
        self.session.search_partings(Some(Instant::now() + SEARCH_BUDGET));
        let deadline = Instant::now() + TICK_BUDGET;
        if self.target.is_some() {
            return self.pursue(Some(deadline));
        }
        if self.paused {
            self.controls.drop_taps();
            return self.freeze();
        }
        self.run_for(seconds.min(LONGEST_FRAME) * self.speed, Some(deadline), ticked)
    }

    /// Plays the ticks that fall due in `seconds` of the run's own time. Those that are still
    /// due at the deadline are put off.
    pub fn run_for(
        &mut self,
        seconds: f64,
        deadline: Option<Instant>,
        mut ticked: impl FnMut(&Session),
    ) -> Result<()> {
        self.share += seconds / self.session.run().dt();
        while self.share > 1.0 && self.tick()? {
            ticked(&self.session);
            self.share -= 1.0;
            if deadline.is_some_and(|deadline| Instant::now() > deadline) {
                break;
            }
        }
        self.share = self.share.min(1.0);
        self.pose()
    }

    /// Poses the bodies for the moment that is drawn.
    pub fn pose(&mut self) -> Result<()> {
        let run = self.session.run();
        let delay = (1.0 - self.share) * run.dt() + run.idle_seconds();
        self.poses.update(run.world(), delay).map_err(Error::run)
    }

    /// Poses each body just where the engine has it, for a still picture.
    pub fn freeze(&mut self) -> Result<()> {
        self.poses.clear();
        self.share = 1.0;
        self.pose()
    }

    /// Plays one tick, with the keys if the play is live. False at the end of a recorded run.
    pub fn tick(&mut self) -> Result<bool> {
        let session = &mut self.session;
        if !session.is_live() && session.tick() >= session.length() {
            self.paused = true;
            return Ok(false);
        }
        let (commands, entrants) =
            (std::mem::take(&mut self.commands), std::mem::take(&mut self.entrants));
        let played = session.play(self.controls.take_wish(), commands, entrants);
        self.paused |= played.is_err();
        played.map(|()| true)
    }

    /// The player's run skill in the next tick. `None` unless the play is live.
    pub fn run_skill(&self) -> Option<u32> {
        let body = self.session.subject().filter(|_| self.session.is_live())?;
        let waiting = self.commands.iter().find_map(|command| match command {
            Command::Skills { run, .. } => *run,
            _ => None,
        });
        waiting.or(Some(body.skills().run))
    }

    pub fn set_run_skill(&mut self, skill: u32) {
        self.commands.retain(|command| !matches!(command, Command::Skills { .. }));
        let run = Some(skill.min(MAX_RUN_SKILL));
        self.commands.push(Command::Skills { run, jump: None, burden: None });
    }

    /// The tick that is shown, or soon will be.
    pub fn cursor(&self) -> u32 {
        self.target.unwrap_or(self.session.tick())
    }

    /// Sets off for `tick`, which may take some frames to reach.
    pub fn seek(&mut self, tick: u32) {
        self.target = Some(tick.min(self.session.length()));
        self.commands.clear();
        self.entrants.clear();
    }

    /// Goes on with a seek, until it is over or the deadline passes.
    pub fn pursue(&mut self, deadline: Option<Instant>) -> Result<()> {
        let mut outcome = Ok(());
        while let Some(target) = self.target
            && deadline.is_none_or(|deadline| Instant::now() < deadline)
        {
            match self.session.approach(target) {
                Ok(false) => {}
                end => (self.target, outcome) = (None, end.map(drop)),
            }
        }
        self.freeze().and(outcome)
    }

    /// The time since tick 0 of the moment that is drawn.
    pub fn seconds(&self) -> f64 {
        (f64::from(self.session.tick()) + self.share - 1.0) * self.session.run().dt()
    }
}
