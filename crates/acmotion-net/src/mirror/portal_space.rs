//! After a login or a teleport, the server waits for the client to say that it is ready.

use acmotion::{saved_enums, saved_structs};

use super::Mirror;
use super::counters::Counter;
use crate::{LoginComplete, Seq};

/// What the server waits for. Servers send old messages again, so each cause counts once.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct PortalSpace {
    has_logged_in: bool,
    teleports: Counter,
    waiting: Option<Cause>,
}

#[derive(Clone, Copy, Debug)]
enum Cause {
    Login,
    Teleport(Seq),
}

impl PortalSpace {
    pub fn log_in(&mut self) {
        if !std::mem::replace(&mut self.has_logged_in, true) {
            self.waiting = Some(Cause::Login);
        }
    }

    pub fn wait_again(&mut self) {
        self.waiting.get_or_insert(Cause::Login);
    }

    pub fn teleport(&mut self, seq: Seq) {
        if self.teleports.advance(seq) {
            self.waiting = Some(Cause::Teleport(seq));
        }
    }
}

impl Mirror {
    /// Whether the server waits for a [`LoginComplete`]: it has logged the player in or teleported
    /// it, and has said where to.
    pub fn is_login_complete_due(&self) -> bool {
        let player = self.player.and_then(|id| self.object(id)).filter(|it| it.body.is_some());
        player.zip(self.client.portal_space.waiting).is_some_and(|(player, cause)| match cause {
            Cause::Login => true,
            Cause::Teleport(seq) => player.counters.teleport.has_reached(seq),
        })
    }

    /// The message to send, once each time that it is [due](Self::is_login_complete_due). Send what
    /// is [outgoing](Self::take_outgoing) first. A client may put it off until it has loaded the new
    /// place, and one that makes this message itself need never call this.
    pub fn take_login_complete(&mut self) -> Option<LoginComplete> {
        self.is_login_complete_due().then(|| {
            self.client.portal_space.waiting = None;
            LoginComplete { action_seq: self.next_action_seq() }
        })
    }
}

saved_structs! {
    PortalSpace { has_logged_in, teleports, waiting };
}

saved_enums! {
    Cause { 0 => Login, 1 => Teleport(seq) };
}
