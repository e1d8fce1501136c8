//! The local player, and what its client must tell the server.

use std::collections::VecDeque;

use acmotion::geometry::Plane;
use acmotion::{BodyMut, Hold, KeyState, Motion, Position, Skills, Support};

use super::{Mirror, Object};
use crate::{ClientReport, Error, Message, RawState, Result, Stamps, WireAction};

/// A player that has moved reports where it is after this many seconds without a message.
const REPORT_INTERVAL: f64 = 1.0;
/// If nobody takes the outgoing messages, only so many of the newest are kept.
const MAX_OUTGOING: usize = 1024;
/// Retail's tolerance for calling two positions or planes the same.
const SAME: f32 = 0.0002;

/// What the server has been told, and what waits to be sent.
#[derive(Clone, Debug, Default)]
pub(super) struct Client {
    /// The player's skills, if the caller gave them.
    pub skills: Option<Skills>,
    outgoing: VecDeque<Message>,
    action_seq: u32,
    action_stamp: u16,
    told_keys: KeyState,
    told_standing_long_jump: bool,
    told_place: Option<(Position, Option<Plane>)>,
    told_at: f64,
}

impl Client {
    /// The client of a new login.
    pub fn after(former: &Self) -> Self {
        Self { skills: former.skills, ..Self::default() }
    }

    /// Whether the server's echo of a run gives the run rate itself.
    pub fn runs_at_usual_speed(&self) -> bool {
        self.told_keys.forward.speed == 1.0
    }

    /// Takes the keys as known to the server, because the server caused them.
    pub fn accept_keys(&mut self, keys: KeyState) {
        self.told_keys = keys;
    }

    fn next_action_seq(&mut self) -> u32 {
        self.action_seq = self.action_seq.wrapping_add(1);
        self.action_seq
    }

    fn send(&mut self, player: &Sighting, message: impl FnOnce(ClientReport) -> Message) {
        if self.outgoing.len() == MAX_OUTGOING {
            self.outgoing.pop_front();
        }
        let (position, stamps) = (player.position, player.stamps);
        let report = ClientReport { action_seq: self.next_action_seq(), position, stamps };
        self.outgoing.push_back(message(report));
    }

    fn send_keys(&mut self, player: &Sighting, actions: Vec<WireAction>) {
        let state = RawState { actions, ..player.keys.into() };
        let (contact, standing_long_jump) = (player.ground.is_some(), player.standing_long_jump);
        self.send(player, |report| Message::MoveToState {
            state,
            report,
            contact,
            standing_long_jump,
        });
        (self.told_keys, self.told_standing_long_jump) = (player.keys, standing_long_jump);
        self.told_at = player.time;
    }

    fn send_position(&mut self, player: &Sighting) {
        let contact = player.ground.is_some();
        self.send(player, |report| Message::AutonomousPosition { report, contact });
        (self.told_place, self.told_at) = (Some((player.position, player.ground)), player.time);
    }

    /// Retail reports only from the ground: at once in a new cell or on a new slope, and otherwise
    /// once a second if the player has moved.
    fn is_position_due(&self, player: &Sighting) -> bool {
        let Some(ground) = player.ground else { return false };
        let Some((told, told_ground)) = self.told_place else { return true };
        let now = player.position;
        let has_moved = || told.distance_to(&now) > SAME || told.rotation != now.rotation;
        let is_same_ground = told_ground.is_some_and(|told| {
            (told.normal - ground.normal).length() <= SAME && (told.d - ground.d).abs() <= SAME
        });
        told.cell != now.cell
            || !is_same_ground
            || player.time - self.told_at > REPORT_INTERVAL && has_moved()
    }
}

/// The player as it is now.
struct Sighting {
    time: f64,
    position: Position,
    stamps: Stamps,
    /// The walkable plane that it stands on.
    ground: Option<Plane>,
    keys: KeyState,
    standing_long_jump: bool,
}

impl Mirror {
    /// The local player's body, to press and release its keys and charge its jumps. The mirror
    /// notices the keys and tells the server. Jump with [`jump`](Self::jump) or
    /// [`release_jump`](Self::release_jump), and emote with [`perform`](Self::perform).
    pub fn player_mut(&mut self) -> Result<BodyMut<'_>> {
        self.report_keys_if_changed();
        let body = self.player.and_then(|player| self.body_of(player)).ok_or(Error::NoPlayer)?;
        Ok(self.world.body_mut(body)?)
    }

    /// Gives the player's skills, which no movement message carries. They outlast the body. Until
    /// then it jumps with the default skill, and runs at the rate of the server's last echo.
    pub fn set_skills(&mut self, skills: Skills) -> Result<()> {
        skills.validate()?;
        self.client.skills = Some(skills);
        match self.player_mut() {
            Err(Error::NoPlayer) => Ok(()),
            body => Ok(body?.set_skills(skills)?),
        }
    }

    /// The player jumps, with `extent` from 0 to 1. Returns whether it could.
    pub fn jump(&mut self, extent: f32) -> Result<bool> {
        let has_jumped = self.player_mut()?.jump(extent)?;
        if has_jumped {
            self.report_jump(extent)?;
        }
        Ok(has_jumped)
    }

    /// The player makes the jump that it has been charging. Returns whether it could.
    pub fn release_jump(&mut self) -> Result<bool> {
        let extent = self.player_mut()?.release_jump()?;
        extent.map(|extent| self.report_jump(extent)).transpose().map(|sent| sent.is_some())
    }

    fn report_jump(&mut self, extent: f32) -> Result<()> {
        let velocity = self.player_mut()?.velocity();
        let player = self.sight_player().ok_or(Error::NoPlayer)?;
        let velocity = player.position.rotation.inverse() * velocity;
        self.client.send(&player, |report| Message::Jump { extent, velocity, report });
        Ok(())
    }

    /// The player plays an action, such as [`Motion::WAVE`], for others to see. Returns whether it
    /// could.
    pub fn perform(&mut self, action: Motion) -> Result<bool> {
        let is_playing = action.is_action() && self.player_mut()?.press(action, Hold::Default)?;
        if let Some(player) = self.sight_player().filter(|_| is_playing) {
            let seq = (self.client.action_stamp + 1) & 0x7FFF;
            self.client.action_stamp = seq;
            let action = WireAction { command: action.into(), seq, autonomous: true, speed: 1.0 };
            self.client.send_keys(&player, vec![action]);
        }
        Ok(is_playing)
    }

    /// The `MoveToState`, `AutonomousPosition` and `Jump` messages to send, oldest first.
    pub fn take_outgoing(&mut self) -> Vec<Message> {
        self.report_keys_if_changed();
        self.client.outgoing.drain(..).collect()
    }

    /// Takes a number for one of the client's other game actions, which share one counter with
    /// movement. Send what is [outgoing](Self::take_outgoing) first, to keep them in order.
    pub fn next_action_seq(&mut self) -> u32 {
        self.client.next_action_seq()
    }

    pub(super) fn report_keys_if_changed(&mut self) {
        if let Some(player) = self.sight_player()
            && (player.keys != self.client.told_keys
                || player.standing_long_jump && !self.client.told_standing_long_jump)
        {
            self.client.send_keys(&player, Vec::new());
        }
    }

    pub(super) fn report_position_if_due(&mut self) {
        if let Some(player) = self.sight_player() {
            self.client.told_standing_long_jump &= player.standing_long_jump;
            if self.client.is_position_due(&player) {
                self.client.send_position(&player);
            }
        }
    }

    /// Answers the server's overruling, which it waits for.
    pub(super) fn report_position(&mut self, player: &Object) {
        if let Some(player) = self.sight(player) {
            self.client.send_position(&player);
        }
    }

    fn sight_player(&self) -> Option<Sighting> {
        self.sight(self.objects.get(&self.player?)?)
    }

    fn sight(&self, player: &Object) -> Option<Sighting> {
        let body = self.world.body(player.body?).ok()?;
        Some(Sighting {
            time: self.world.time(),
            position: body.position(),
            stamps: player.counters.stamps(),
            ground: match body.support() {
                Support::Walkable(plane) => Some(plane),
                _ => None,
            },
            keys: body.keys(),
            standing_long_jump: body.is_standing_long_jump(),
        })
    }
}
