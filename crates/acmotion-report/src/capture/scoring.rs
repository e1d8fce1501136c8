//! What a replay assumes, and what it finds.

use std::collections::BTreeSet;

use acmotion::{Assets, MotionNumbering};
use acmotion_build::demo::LevelGround;
use acmotion_net::{Comparison, Ground, ObjectId, Recorder, Refusal, Replay, ReplayOptions, Score};
use anyhow::Result;

use crate::Frontend;

/// After so many, refused messages are only counted.
const MAX_REFUSALS_SHOWN: usize = 10;

/// What to replay on: the game's files, whose server numbers the motions as they do, or else
/// stand-ins on level ground.
pub fn prepare(game: Option<Assets>) -> Result<(Assets, ReplayOptions)> {
    let mut options = ReplayOptions::default();
    let Some(assets) = game else {
        options.ground = Ground::Level;
        return Ok((Assets::new(LevelGround::new(0.0)?), options));
    };
    options.numbering = assets.source().numbering();
    Ok((assets, options))
}

/// What level ground means for the errors.
pub fn stand_in_note(frontend: Frontend) -> String {
    format!(
        "without game files, each object is a stand-in human with retail's measured speeds, on \
         level ground. Errors are horizontal. {} for the real map",
        frontend.says("Give --dat DIR", "Open your game")
    )
}

/// Whom the replay takes for the player, whom it leaves out and how it reads the motions, where
/// those are worth a note.
pub fn assumptions(replay: &Replay, options: &ReplayOptions, frontend: Frontend) -> Vec<String> {
    let flag = frontend.says("--player ID", "`acmotion replay --player ID`");
    let who = match replay.recorder() {
        Recorder::Named(id) if options.player.is_some_and(|given| given != id) => {
            Some(format!("the server names {id} as the player at login, so --player is not used"))
        }
        Recorder::Echoed(id) => Some(format!("the player is {id}, going by the server's echoes")),
        Recorder::Unknown => Some(format!("nothing shows who the player is: give {flag}")),
        Recorder::Silent => {
            Some("the client's own messages are missing, so there is no player".into())
        }
        _ => None,
    };
    let others = Some(replay.other_clients()).filter(|&others| others > 0).map(|others| {
        format!(
            "left out other clients that were captured at the same time ({others}): choose one \
             with {flag}"
        )
    });
    let numbering = (options.numbering != MotionNumbering::Last).then(|| {
        format!(
            "its motions are taken to be numbered {}, as the game files' are",
            options.numbering
        )
    });
    who.into_iter().chain(others).chain(numbering).collect()
}

/// What is kept of a replay's ticks.
pub struct Scoring {
    /// Each object that has been the player.
    pub players: BTreeSet<ObjectId>,
    /// The worst partings, the largest first.
    pub worst: Vec<Comparison>,
    most_worst: usize,
    options: ReplayOptions,
    refused: usize,
}

impl Scoring {
    /// Keeps so many of the worst partings.
    pub fn new(options: ReplayOptions, most_worst: usize) -> Self {
        Self { players: BTreeSet::new(), worst: Vec::new(), most_worst, options, refused: 0 }
    }

    /// Takes the tick just played, for the objects that it `shows`. Gives a warning for each of the
    /// first few messages that the engine refuses.
    pub fn record(&mut self, replay: &Replay, shows: impl Fn(ObjectId) -> bool) -> Vec<String> {
        self.players.extend(replay.mirror().player());
        let is_parting = |it: &&Comparison| shows(it.object) && it.error > self.options.tolerance;
        for parting in replay.comparisons().iter().filter(is_parting) {
            let rank = self.worst.partition_point(|other| other.error >= parting.error);
            if rank < self.most_worst {
                self.worst.insert(rank, parting.clone());
                self.worst.truncate(self.most_worst);
            }
        }
        let room = MAX_REFUSALS_SHOWN.saturating_sub(self.refused);
        self.refused += replay.refusals().len();
        replay.refusals().iter().take(room).map(refusal).collect()
    }

    /// If more messages were refused than were told: a warning, and perhaps what to try.
    pub fn many_refused(&self, frontend: Frontend) -> Option<(String, Option<String>)> {
        let advice = (self.options.ground == Ground::Map).then(|| {
            let stand_in = frontend.says("--stand-in", "it in the demo world");
            format!("if these are not that server's game files, try {stand_in}")
        });
        (self.refused > MAX_REFUSALS_SHOWN)
            .then(|| (format!("skipped {} messages in all", self.refused), advice))
    }

    /// The scores so far: the players', and then those with the most reports.
    pub fn scores(&self, replay: &Replay) -> Vec<Score> {
        let mut scores = replay.scores();
        scores.sort_by_key(|it| {
            (!self.players.contains(&it.object), std::cmp::Reverse(it.all.reports))
        });
        scores
    }
}

fn refusal(Refusal { captured, error, .. }: &Refusal) -> String {
    let (kind, time) = (captured.message.message_type(), captured.time);
    let whose = captured.message.object().map_or("the player".into(), |it| it.to_string());
    format!("skipped {kind} of {whose} at {time:.6} s: {error}")
}
