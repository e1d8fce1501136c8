//! The caller drives the local player.

use acmotion::{BodyMut, Hold, Inputs, Motion, Skills, World};

use super::client::{Client, Player};
use super::{Mirror, Object};
use crate::{Error, Message, Result};

impl Mirror {
    /// The local player's body. The mirror tells the server whatever moves it: keys, steering, jumps
    /// and emotes. Its [keys stack](BodyMut::set_client_player).
    pub fn player_mut(&mut self) -> Result<BodyMut<'_>> {
        self.report_commands();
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
        self.report_commands();
        Ok(has_jumped)
    }

    /// The player makes the jump that it has been charging. Returns whether it could.
    pub fn release_jump(&mut self) -> Result<bool> {
        let extent = self.player_mut()?.release_jump()?;
        self.report_commands();
        Ok(extent.is_some())
    }

    /// The player plays an action, such as [`Motion::WAVE`], for others to see. Returns whether it
    /// could. Any action is sent, though ACE passes on only the emotes that players can type.
    pub fn perform(&mut self, action: Motion) -> Result<bool> {
        let is_playing = action.is_action() && self.player_mut()?.press(action, Hold::Default)?;
        self.report_commands();
        if is_playing && !action.is_emote() {
            self.with_player(|client, player| client.send_action(player, action));
        }
        Ok(is_playing)
    }

    /// The `MoveToState`, `AutonomousPosition` and `Jump` messages to send, oldest first.
    pub fn take_outgoing(&mut self) -> Vec<Message> {
        self.report_commands();
        self.client.outgoing.drain(..).collect()
    }

    /// Takes a number for one of the client's other game actions, which share one counter with
    /// movement. Send what is [outgoing](Self::take_outgoing) first, to keep them in order.
    pub fn next_action_seq(&mut self) -> u32 {
        self.client.next_action_seq()
    }

    /// Queues messages for the caller's commands. Must run before a step or a server message.
    pub(super) fn report_commands(&mut self) {
        let Some(body) = self.player.and_then(|player| self.body_of(player)) else { return };
        let inputs = self.world.body_mut(body).map_or(Inputs::default(), |mut it| it.take_inputs());
        self.with_player(|client, player| client.report_commands(player, inputs));
    }

    pub(super) fn report_step(&mut self) {
        self.with_player(Client::report_step);
    }

    /// Discards the inputs that a server message caused, so that they are not sent back.
    pub(super) fn note_servers_changes(&mut self) {
        let body = self.player.and_then(|player| self.body_of(player));
        if let Some(Ok(mut body)) = body.map(|body| self.world.body_mut(body)) {
            body.take_inputs();
            self.client.observe(&body);
        }
    }

    /// The server has told the player what to do, and so needs no report of it.
    pub(super) fn accept_as_told(&mut self, player: &Object) {
        if let Some(Ok(body)) = player.body.map(|body| self.world.body(body)) {
            self.client.accept_as_told(body);
        }
    }

    /// Acknowledges a forced position, as the server expects.
    pub(super) fn report_position(&mut self, player: &Object) {
        if let Some(player) = view(&self.world, player) {
            self.client.send_position(player);
        }
    }

    fn with_player(&mut self, act: impl FnOnce(&mut Client, Player)) {
        let object = self.player.and_then(|player| self.objects.get(&player));
        if let Some(player) = object.and_then(|object| view(&self.world, object)) {
            act(&mut self.client, player);
        }
    }
}

fn view<'w>(world: &'w World, player: &Object) -> Option<Player<'w>> {
    let body = world.body(player.body?).ok()?;
    Some(Player { body, stamps: player.counters.stamps(), time: world.time() })
}
