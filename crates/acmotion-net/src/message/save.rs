//! How a saved mirror holds the parts of messages. The wire's layout would not do, since a caller can
//! give a mirror what the wire has no form for.

use acmotion::saving::{Reader, Saved, Writer};
use acmotion::{saved_enums, saved_newtypes, saved_structs};

use super::*;

saved_newtypes!(HoldKey, MotionIndex, ObjectId, PhysicsState, Seq);

saved_structs! {
    Movement { stance, kind };
    InterpretedState {
        style, forward_command, sidestep_command, turn_command, forward_speed, sidestep_speed,
        turn_speed, actions, sticky_object, standing_long_jump,
    };
    WireAction { command, seq, autonomous, speed };
    MoveOrder {
        target_cell, target_pos, move_flags, distance_to_object, min_distance, fail_distance, speed,
        walk_run_threshold, heading, run_rate,
    };
    TurnOrder { move_flags, speed, heading };

    ClientReport { action_seq, position, stamps };
    Stamps { instance_seq, server_control_seq, teleport_seq, force_position_seq };
    RawState { hold_key, style, forward, sidestep, turn, actions };
    RawChannel { command, hold_key, speed };
}

saved_enums! {
    MovementKind {
        0 => Interpreted(state),
        1 => MoveToObject { target, order },
        2 => MoveToPosition(order),
        3 => TurnToObject { target, target_heading, order },
        4 => TurnToHeading(order),
    };
}

/// A mirror keeps only the messages that it will send.
impl Saved for Message {
    fn save(&self, to: &mut Writer) {
        match self {
            Self::MoveToState { state, report, contact, standing_long_jump } => {
                to.put(&0u8).put(report).put(state).put(contact).put(standing_long_jump)
            }
            Self::AutonomousPosition { report, contact } => to.put(&1u8).put(report).put(contact),
            Self::Jump { extent, velocity, report } => {
                to.put(&2u8).put(report).put(extent).put(velocity)
            }
            _ => unreachable!("a client sends no other message"),
        };
    }

    fn load(from: &mut Reader) -> acmotion::Result<Self> {
        let (kind, report): (u8, _) = from.get()?;
        Ok(match kind {
            0 => {
                let (state, contact, standing_long_jump) = from.get()?;
                Self::MoveToState { state, report, contact, standing_long_jump }
            }
            1 => Self::AutonomousPosition { report, contact: from.get()? },
            2 => Self::Jump { report, extent: from.get()?, velocity: from.get()? },
            _ => return Err(from.damage("a message is of no known kind")),
        })
    }
}
