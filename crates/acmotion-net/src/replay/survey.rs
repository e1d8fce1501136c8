//! What must be known about a capture before it is replayed: whose it is, and how fast they run.

use std::collections::BTreeMap;
use std::net::SocketAddr;

use crate::{Captured, ClientReport, Message, ObjectId};

/// A server repeats a client's position to it within this many seconds and metres.
const ECHO_DELAY: f64 = 2.0;
const ECHO_DISTANCE: f32 = 0.05;

/// Who recorded a capture, and how that is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Recorder {
    /// The caller said so.
    Given(ObjectId),
    /// The server named the player at login.
    Named(ObjectId),
    /// The server repeated the client's reports about this object.
    Echoed(ObjectId),
    /// The client reports, but nothing says about whom. It is replayed as object 0.
    Unknown,
    /// The capture has none of the client's messages, so every object follows the server.
    Silent,
}

impl Recorder {
    /// The player at the start of one client's `messages`, which are in the capture's order.
    pub fn of(messages: &[Captured]) -> Self {
        find_recorder(messages, None)
    }

    /// The object that the client's messages move.
    pub const fn object(self) -> Option<ObjectId> {
        match self {
            Self::Given(object) | Self::Named(object) | Self::Echoed(object) => Some(object),
            Self::Unknown => Some(ObjectId(0)),
            Self::Silent => None,
        }
    }
}

/// The player at the start of the capture. A later login names its own.
pub(super) fn find_recorder(messages: &[Captured], given: Option<ObjectId>) -> Recorder {
    let Some(first_report) = messages.iter().position(|it| it.message.client_report().is_some())
    else {
        return Recorder::Silent;
    };
    let login = messages.iter().enumerate().find_map(|(at, it)| match it.message {
        Message::PlayerCreate { object } => Some((at, object)),
        _ => None,
    });
    match (login, given) {
        (Some((at, object)), _) if at < first_report => Recorder::Named(object),
        (_, Some(object)) => Recorder::Given(object),
        _ => {
            let before_login = &messages[..login.map_or(messages.len(), |(at, _)| at)];
            most_echoed(before_login).map_or(Recorder::Unknown, Recorder::Echoed)
        }
    }
}

fn most_echoed(messages: &[Captured]) -> Option<ObjectId> {
    let mut votes: BTreeMap<ObjectId, u32> = BTreeMap::new();
    let mut latest = None;
    for Captured { time, message, .. } in messages {
        if let Some(report) = message.client_report() {
            latest = Some((time, report));
        } else if let (Some((sent, report)), Some(object)) = (latest, message.object())
            && time - sent <= ECHO_DELAY
        {
            *votes.entry(object).or_default() += echo_score(message, report);
        }
    }
    let best = votes.into_iter().filter(|&(_, votes)| votes > 0).max_by_key(|&(_, votes)| votes);
    best.map(|(object, _)| object)
}

/// How much a server's message looks like an echo of `report`. Another player's counters can be
/// the same by chance, so the same place counts for more.
fn echo_score(message: &Message, report: &ClientReport) -> u32 {
    let stamps = report.stamps;
    match message {
        Message::UpdatePosition { position, .. }
            if position.instance_seq == stamps.instance_seq =>
        {
            10 * u32::from(position.position.distance_to(&report.position) <= ECHO_DISTANCE)
        }
        Message::UpdateMotion { instance_seq, motion, .. } if motion.autonomous => u32::from(
            *instance_seq == stamps.instance_seq
                && motion.server_control_seq == stamps.server_control_seq,
        ),
        _ => 0,
    }
}

/// The run rates that the server's echoes give, with the index of each echo. A client knows its
/// own skills and a capture does not, so a key press takes the rate of the next echo.
pub(super) fn run_rates(messages: &[Captured], mut player: Option<ObjectId>) -> Vec<(usize, f32)> {
    let mut key_speed = 1.0;
    let mut rates = Vec::new();
    for (at, captured) in messages.iter().enumerate() {
        match &captured.message {
            Message::PlayerCreate { object } => player = Some(*object),
            Message::MoveToState { state, .. } if state.forward.command.is_some() => {
                key_speed = state.forward.speed.unwrap_or(1.0);
            }
            Message::UpdateMotion { object, motion, .. }
            | Message::PositionAndMovement { object, motion, .. }
                if Some(*object) == player =>
            {
                let per_key = if motion.autonomous { key_speed } else { 1.0 };
                let rate = motion.movement.run_rate().filter(|_| (0.1..=10.0).contains(&per_key));
                rates.extend(rate.map(|rate| (at, rate / per_key)));
            }
            _ => {}
        }
    }
    rates
}

/// The index of each `PlayerCreate` that begins another session. Servers send old messages again,
/// so only the client's count of its actions, which then starts afresh, shows a true login.
pub(super) fn later_logins(messages: &[Captured]) -> Vec<usize> {
    let (mut logins, mut named_at, mut count) = (Vec::new(), None, None);
    for (at, Captured { message, .. }) in messages.iter().enumerate() {
        if let Message::PlayerCreate { .. } = message {
            named_at = Some(at);
        } else if let Some(report) = message.client_report() {
            let is_afresh = count.replace(report.action_seq) >= Some(report.action_seq);
            logins.extend(named_at.take().filter(|_| is_afresh));
        }
    }
    logins
}

/// One client's share of a capture.
struct Session {
    first: usize,
    last: usize,
    size: usize,
    /// How many of its own reports came back to it about the wanted player.
    echoes: u32,
    latest: Option<ClientReport>,
}

/// Keeps one client at a time: where clients overlap, the one that plays `player`, or else the
/// busiest. Returns how many clients were left out.
pub(super) fn keep_one_client(messages: &mut Vec<Captured>, player: Option<ObjectId>) -> usize {
    let mut sessions: BTreeMap<SocketAddr, Session> = BTreeMap::new();
    for (at, Captured { client, message, .. }) in messages.iter().enumerate() {
        let fresh = Session { first: at, last: at, size: 0, echoes: 0, latest: None };
        let session = sessions.entry(*client).or_insert(fresh);
        (session.last, session.size) = (at, session.size + 1);
        session.latest = message.client_report().copied().or(session.latest);
        if let Some(report) = session.latest.filter(|_| message.object() == player) {
            session.echoes += echo_score(message, &report);
        }
    }
    let mut ranked: Vec<_> = sessions.iter().collect();
    ranked.sort_by_key(|(_, session)| std::cmp::Reverse((session.echoes, session.size)));
    // The spans that are kept, by their start. They never overlap.
    let mut kept: BTreeMap<usize, (usize, SocketAddr)> = BTreeMap::new();
    for (client, session) in ranked {
        let before = kept.range(..=session.last).next_back();
        if before.is_none_or(|(_, (last, _))| *last < session.first) {
            kept.insert(session.first, (session.last, *client));
        }
    }
    let mut at = 0..;
    messages.retain(|it| {
        let span = at.next().and_then(|at| kept.range(..=at).next_back());
        span.is_some_and(|(_, (_, client))| *client == it.client)
    });
    sessions.len() - kept.len()
}
