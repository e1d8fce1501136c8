//! Seeded messages that make sense together.

use acmotion::{MotionTableId, Position, SetupId};
use acmotion_net::{Message, MessageType, PhysicsState};

use crate::random::Random;

/// A login, the creation of a few objects that have bodies, and then messages of any type.
pub fn session(seed: u64) -> Vec<Message> {
    let mut random = Random { calm_counters: true, ..Random::new(seed) };
    let mut messages = vec![random.message(MessageType::PlayerCreate)];
    for _ in 0..3 {
        let mut creation = random.message(MessageType::CreateObject);
        if let Message::CreateObject { description: it, .. } = &mut creation {
            it.position = "0xA9B40001 [8 8 100.005]".parse::<Position>().ok();
            (it.setup, it.motion_table) = (Some(SetupId::HUMAN), Some(MotionTableId::HUMAN));
            (it.state, it.parent, it.scale, it.friction) =
                (PhysicsState::GRAVITY, None, None, None);
        }
        messages.push(creation);
    }
    messages.extend((0..8).map(|_| random.any_message()));
    messages
}
