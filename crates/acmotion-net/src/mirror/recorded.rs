//! Drives the local player by a recorded client's messages, for a replay.

use acmotion::Vec3;

use super::{Mirror, Outcome};
use crate::{ClientReport, Error, Message, Result};

impl Mirror {
    /// Whether a report is of the player's current instance, with no teleport since the last.
    pub(crate) fn player_continues_to(&self, report: &ClientReport) -> bool {
        let player = self.player.and_then(|player| self.object(player));
        player.is_some_and(|player| {
            let stamps = player.counters.stamps();
            player.body.is_some()
                && stamps.instance_seq == report.stamps.instance_seq
                && stamps.teleport_seq == report.stamps.teleport_seq
        })
    }

    /// Puts the player where a client's message has it, and then presses its keys or jumps.
    pub(crate) fn apply_client_message(
        &mut self,
        message: &Message,
        run_rate: Option<f32>,
    ) -> Result<Outcome> {
        let Some(report) = message.client_report() else { return Ok(Outcome::Ignored) };
        let (player, stamps) = (self.player.ok_or(Error::NoPlayer)?, report.stamps);
        let continues = self.player_continues_to(report);
        let outcome = self.update(player, stamps.instance_seq, |mirror, object| {
            if object.counters.teleport.is_ahead_of(stamps.teleport_seq) {
                return Ok(Outcome::Stale);
            }
            object.counters.teleport.advance(stamps.teleport_seq);
            mirror.learn_run_rate(object, run_rate)?;
            match object.body {
                _ if !report.has_position() => {}
                None => mirror.spawn(object, report.position)?,
                Some(_) if !continues => mirror.teleport(object, report.position)?,
                Some(body) if has_contact(message) && !mirror.world.body(body)?.on_ground() => {
                    // It has landed sooner than ours, and skids on as any landing does.
                    let skid = mirror.world.body(body)?.velocity().with_z(0.0);
                    mirror.teleport(object, report.position)?;
                    mirror.world.body_mut(body)?.set_velocity(skid)?;
                }
                Some(_) => {}
            }
            let mut body = mirror.world.body_mut(object.body.ok_or(Error::NoPlayer)?)?;
            if report.has_position() {
                body.set_position(report.position)?;
            }
            match *message {
                Message::MoveToState { ref state, standing_long_jump, .. } => {
                    body.set_standing_long_jump(standing_long_jump)?;
                    body.apply_keys(&state.keys())?;
                }
                Message::Jump { velocity, .. } if velocity != Vec3::ZERO => {
                    let velocity = body.position().rotation * velocity;
                    body.launch(velocity)?;
                }
                _ => {}
            }
            mirror.accept_as_told(object);
            Ok(Outcome::Applied)
        });
        self.note_servers_changes();
        outcome
    }
}

fn has_contact(message: &Message) -> bool {
    matches!(
        message,
        Message::MoveToState { contact: true, .. }
            | Message::AutonomousPosition { contact: true, .. }
    )
}
