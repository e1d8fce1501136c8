//! The positions that the clients in a capture report, for a referee to judge.

use std::collections::BTreeMap;
use std::net::SocketAddr;

use acmotion::Position;

use super::survey::{Recorder, later_logins, run_rates};
use crate::{Captured, Message, ObjectId, Stamps};

/// A server echoes a run, and with it the run rate, within so many seconds.
const ECHO_DELAY: f64 = 2.0;

/// One position that a client gave for its own player, with what the server knew then.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PlayerReport {
    /// Seconds into the capture.
    pub time: f64,
    /// The address and port of the client.
    pub client: SocketAddr,
    /// Its player, or object 0 if nothing shows who that is.
    pub player: ObjectId,
    /// Where the player claims to be.
    pub position: Position,
    /// Whether it claims to stand on something.
    pub on_ground: bool,
    /// Whether it is the first report after a login, or after the server moved the player.
    pub is_teleport: bool,
    /// The run rate in the server's echoes. `None` if the player never runs in the session.
    pub run_rate: Option<f32>,
}

impl PlayerReport {
    /// Those of every client in a capture's `messages`, in order of time.
    pub fn all_in(messages: Vec<Captured>) -> Vec<Self> {
        let mut clients: BTreeMap<SocketAddr, Vec<Captured>> = BTreeMap::new();
        messages.into_iter().for_each(|it| clients.entry(it.client).or_default().push(it));
        let mut reports = Vec::new();
        for messages in clients.values() {
            let starts = std::iter::once(0).chain(later_logins(messages));
            let bounds: Vec<_> = starts.chain([messages.len()]).collect();
            bounds.windows(2).for_each(|it| add_session(&messages[it[0]..it[1]], &mut reports));
        }
        reports.sort_by(|a, b| a.time.total_cmp(&b.time));
        reports
    }
}

fn add_session(messages: &[Captured], reports: &mut Vec<PlayerReport>) {
    let Some(player) = Recorder::of(messages).object() else { return };
    let rates = run_rates(messages, Some(player));
    // A client's count of its teleports is believed only if the server has moved it.
    let is_one_sided = messages.iter().all(|it| it.message.object().is_none());
    let (mut stamps, mut was_moved) = (None::<Stamps>, false);
    let moves = |it: Stamps| (it.teleport_seq, it.force_position_seq);
    for (at, Captured { time, client, message, .. }) in messages.iter().enumerate() {
        let (report, on_ground) = match message {
            Message::MoveToState { report, contact, .. }
            | Message::AutonomousPosition { report, contact } => (report, *contact),
            Message::Jump { report, .. } if report.has_position() => (report, true),
            Message::UpdatePosition { object, position }
            | Message::PositionAndMovement { object, position, .. }
                if *object == player =>
            {
                let told = (position.teleport_seq, position.force_position_seq);
                was_moved |= stamps.is_some_and(|known| moves(known) != told);
                continue;
            }
            other => {
                was_moved |= matches!(other, Message::PlayerTeleport { .. });
                continue;
            }
        };
        let is_teleport = stamps.replace(report.stamps).is_none_or(|before| {
            moves(before) != moves(report.stamps)
                && (std::mem::take(&mut was_moved) || is_one_sided)
        });
        let (earlier, later) = rates.split_at(rates.partition_point(|&(echo, _)| echo < at));
        let is_due = |&&(echo, _): &&(usize, f32)| {
            earlier.is_empty() || messages[echo].time - time <= ECHO_DELAY
        };
        let known = earlier.last().into_iter().chain(later.first().filter(is_due));
        let run_rate = known.map(|&(_, rate)| rate).reduce(f32::max);
        let (time, client, position) = (*time, *client, report.position);
        reports.push(PlayerReport {
            time,
            client,
            player,
            position,
            on_ground,
            is_teleport,
            run_rate,
        });
    }
}
