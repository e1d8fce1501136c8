//! What the server has been told of the local player, and when it must be told more.

use std::collections::VecDeque;

use acmotion::geometry::Plane;
use acmotion::saving::{unchecked, within};
use acmotion::{Body, Inputs, Motion, Position, Skills, Support, Vec3, saved_structs};

use super::portal_space::PortalSpace;
use crate::{ClientReport, LoginComplete, Message, RawState, Stamps, WireAction};

/// A player that has moved reports where it is after this many seconds without a message.
const REPORT_INTERVAL: f64 = 1.0;
/// The least seconds between reports of moves that the keys do not show, such as a snapped turn.
const UNSHOWN_MOVE_INTERVAL: f64 = 0.2;
/// Metres after which the player reports sooner, outdoors and indoors. The leash begins to slow it
/// at 10 and 5 m from the server's last echo, and others would see it run on at full speed.
const REPORT_DISTANCES: [f32; 2] = [8.5, 4.0];
/// If nobody takes the outgoing messages, only so many of the newest are kept.
const MAX_OUTGOING: usize = 1024;
/// Retail's tolerance for calling two positions or planes the same.
const SAME: f32 = 0.0002;

/// The local player as it is now.
#[derive(Clone, Copy)]
pub(super) struct Player<'a> {
    pub body: &'a Body,
    pub stamps: Stamps,
    pub time: f64,
}

impl Player<'_> {
    /// The walkable plane that it stands on.
    fn ground(&self) -> Option<Plane> {
        match self.body.support() {
            Support::Walkable(plane) => Some(plane),
            _ => None,
        }
    }
}

/// The player when the mirror last looked, to tell what the caller has done to it since.
#[derive(Clone, Copy, Debug)]
struct Observed {
    position: Position,
    on_ground: bool,
    is_hidden: bool,
}

/// What the server has been told, and what waits to be sent.
#[derive(Clone, Debug, Default)]
pub(super) struct Client {
    /// The player's skills, if the caller gave them.
    pub skills: Option<Skills>,
    pub portal_space: PortalSpace,
    pub outgoing: VecDeque<Message>,
    action_seq: u32,
    action_stamp: u16,
    /// Whether the player's motions are the server's own. ACE would take a report of them for the
    /// player's keys, and call its move-to off.
    is_server_driven: bool,
    told_keys: RawState,
    told_standing_long_jump: bool,
    told_place: Option<(Position, Option<Plane>)>,
    /// When the keys or the position were last told, and when the position was.
    told_at: f64,
    told_place_at: f64,
    /// Metres moved since the last position that the server will echo.
    travelled: f32,
    has_unshown_move: bool,
    /// Whether the player is in the air from a jump that was told.
    is_jumping: bool,
    observed: Option<Observed>,
}

impl Client {
    /// The client of a new login.
    pub fn after(former: &Self) -> Self {
        Self { skills: former.skills, ..Self::default() }
    }

    /// Whether the server's echo of a run gives the run rate itself.
    pub fn runs_at_usual_speed(&self) -> bool {
        self.told_keys.forward.speed.is_none()
    }

    pub fn next_action_seq(&mut self) -> u32 {
        self.action_seq = self.action_seq.wrapping_add(1);
        self.action_seq
    }

    /// Undoes taking these messages, which have not been sent.
    pub fn put_back(
        &mut self,
        mut taken: VecDeque<Message>,
        login_complete: Option<LoginComplete>,
    ) {
        taken.append(&mut self.outgoing);
        self.outgoing = taken.split_off(taken.len().saturating_sub(MAX_OUTGOING));
        if let Some(LoginComplete { action_seq }) = login_complete {
            self.portal_space.wait_again();
            self.action_seq = self.action_seq.wrapping_sub((action_seq == self.action_seq).into());
        }
    }

    /// Takes what the player does as known to the server, because the server caused it.
    pub fn accept_as_told(&mut self, body: &Body) {
        (self.is_server_driven, self.is_jumping) = (true, false);
        self.told_keys = body.keys().into();
    }

    /// Notes the player as the server or a step has left it.
    pub fn observe(&mut self, body: &Body) {
        let (position, on_ground, is_hidden) =
            (body.position(), body.on_ground(), body.is_hidden());
        let former = self.observed.replace(Observed { position, on_ground, is_hidden });
        // ACE has dropped every position that was sent from portal space.
        if former.is_some_and(|former| former.is_hidden && !is_hidden) {
            self.told_place = None;
        }
    }

    /// Tells what the caller has done to the player.
    pub fn report_commands(&mut self, player: Player, inputs: Inputs) {
        let body = player.body;
        let takes_control = inputs.was_commanded && std::mem::take(&mut self.is_server_driven);
        self.report_keys(player, takes_control);
        // ACE drops any other action, and with it the message's keys.
        for action in inputs.actions.iter().filter(|action| action.motion.is_emote()) {
            self.send_action(player, action.motion);
        }
        let has_left_ground = self.observed.is_some_and(|last| last.on_ground) && !body.on_ground();
        let launch = (has_left_ground && body.velocity().z > 0.0).then_some(0.0);
        if let Some(extent) = inputs.jump.or(launch) {
            self.send_jump(player, extent);
        }
        self.has_unshown_move |= self.observed.is_some_and(|last| last.position != body.position());
        self.observe(body);
    }

    /// Tells what has come of a step.
    pub fn report_step(&mut self, player: Player) {
        let body = player.body;
        self.travelled +=
            self.observed.map_or(0.0, |last| last.position.distance_to(&body.position()));
        self.told_standing_long_jump &= body.is_standing_long_jump();
        // ACE broadcasts a standing figure with each jump, so keys that are still down are news.
        let has_landed = body.on_ground() && std::mem::take(&mut self.is_jumping);
        let was_turning = self.told_keys.turn.command.is_some();
        self.report_keys(player, has_landed && self.told_keys.has_key_down());
        // Steering ends a turn by snapping to its heading, which keys cannot say.
        self.has_unshown_move |= was_turning && self.told_keys.turn.command.is_none();
        if self.is_position_due(player) {
            self.send_position(player);
        }
        self.observe(body);
    }

    fn report_keys(&mut self, player: Player, even_if_unchanged: bool) {
        let keys = match self.is_server_driven {
            true => player.body.keys().into(),
            false => RawState::showing(player.body),
        };
        let has_begun_charge = player.body.is_standing_long_jump() && !self.told_standing_long_jump;
        if even_if_unchanged || has_begun_charge || keys != self.told_keys {
            self.told_keys = keys;
            self.send_keys(player, Vec::new());
        }
    }

    /// ACE takes an action only at speed 1.
    pub fn send_action(&mut self, player: Player, action: Motion) {
        self.action_stamp = (self.action_stamp + 1) & 0x7FFF;
        let (command, seq) = (action.into(), self.action_stamp);
        self.send_keys(player, vec![WireAction { command, seq, autonomous: true, speed: 1.0 }]);
    }

    fn send_keys(&mut self, player: Player, actions: Vec<WireAction>) {
        let state = RawState { actions, ..self.told_keys.clone() };
        let contact = player.ground().is_some();
        let standing_long_jump = player.body.is_standing_long_jump();
        self.send(player, |report| Message::MoveToState {
            state,
            report,
            contact,
            standing_long_jump,
        });
        (self.told_standing_long_jump, self.told_at) = (standing_long_jump, player.time);
    }

    fn send_jump(&mut self, player: Player, extent: f32) {
        let velocity: Vec3 = player.body.position().rotation.inverse() * player.body.velocity();
        self.send(player, |report| Message::Jump { extent, velocity, report });
        self.is_jumping = true;
    }

    pub fn send_position(&mut self, player: Player) {
        let contact = player.ground().is_some();
        self.send(player, |report| Message::AutonomousPosition { report, contact });
        self.told_place = Some((player.body.position(), player.ground()));
        (self.told_at, self.told_place_at) = (player.time, player.time);
        self.has_unshown_move = false;
    }

    fn send(&mut self, player: Player, message: impl FnOnce(ClientReport) -> Message) {
        if self.outgoing.len() == MAX_OUTGOING {
            self.outgoing.pop_front();
        }
        let (position, stamps) = (player.body.position(), player.stamps);
        let report = ClientReport { action_seq: self.next_action_seq(), position, stamps };
        let message = message(report);
        // ACE takes no position from a jump.
        if !matches!(message, Message::Jump { .. }) {
            self.travelled = 0.0;
        }
        self.outgoing.push_back(message);
    }

    /// Retail reports only from the ground: at once in a new cell or on a new slope, and otherwise
    /// once a second if the player has moved.
    fn is_position_due(&self, player: Player) -> bool {
        let Some(ground) = player.ground() else { return false };
        let Some((told, told_ground)) = self.told_place else { return true };
        let now = player.body.position();
        let has_moved = || told.distance_to(&now) > SAME || told.rotation != now.rotation;
        let is_same_ground = told_ground.is_some_and(|told| {
            (told.normal - ground.normal).length() <= SAME && (told.d - ground.d).abs() <= SAME
        });
        let has_waited = player.time - self.told_at > REPORT_INTERVAL
            || self.has_unshown_move && player.time - self.told_place_at > UNSHOWN_MOVE_INTERVAL;
        let is_far = self.travelled > REPORT_DISTANCES[usize::from(now.cell.is_indoors())];
        told.cell != now.cell || is_far || !is_same_ground || has_waited && has_moved()
    }
}

saved_structs! {
    Client {
        skills,
        portal_space,
        outgoing: unchecked,
        action_seq,
        action_stamp: within(0..=0x7FFF),
        is_server_driven,
        told_keys: unchecked,
        told_standing_long_jump,
        told_place,
        told_at,
        told_place_at,
        travelled,
        has_unshown_move,
        is_jumping,
        observed,
    } if |client| client.outgoing.len() <= MAX_OUTGOING;
    Observed { position, on_ground, is_hidden };
}
