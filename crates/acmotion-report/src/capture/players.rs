//! Tells whose the client's own messages are, since they name no object.

use std::collections::HashMap;
use std::net::SocketAddr;

use acmotion_net::{Captured, Message, ObjectId, Recorder};

/// The server's echoes are first weighed after so many messages, then after twice as many, and so on.
const FIRST_TRY: usize = 256;
/// Some minutes of play.
const MOST_HELD: usize = 65_536;

/// Holds messages back only while a capture that starts in mid-session has not shown its player.
#[derive(Default)]
pub struct Players {
    of_client: HashMap<SocketAddr, ObjectId>,
    held: Vec<Captured>,
    /// How many messages were given out with no object.
    pub unowned: usize,
}

impl Players {
    /// Takes the next message, or `None` at the end. Gives those that are ready, each with its object.
    pub fn take(
        &mut self,
        next: Option<Captured>,
    ) -> impl Iterator<Item = (Captured, Option<ObjectId>)> {
        let is_last = next.is_none();
        self.held.extend(next);
        let count = self.held.len();
        let may_try = is_last || count >= FIRST_TRY && count.is_power_of_two();
        if may_try {
            self.identify();
        }
        let is_known = |it: &Captured| {
            it.message.object().is_some() || self.of_client.contains_key(&it.client)
        };
        let is_ready = is_last
            || count >= MOST_HELD
            || (count == 1 || may_try) && self.held.iter().all(is_known);
        self.held.drain(..if is_ready { count } else { 0 }).map(|found| {
            if let Message::PlayerCreate { object } = found.message {
                self.of_client.insert(found.client, object);
            }
            let object = found.message.object().or(self.of_client.get(&found.client).copied());
            self.unowned += usize::from(object.is_none());
            (found, object)
        })
    }

    fn identify(&mut self) {
        let mut sessions: HashMap<SocketAddr, Vec<Captured>> = HashMap::new();
        for found in self.held.iter().filter(|it| !self.of_client.contains_key(&it.client)) {
            sessions.entry(found.client).or_default().push(found.clone());
        }
        for (client, messages) in sessions {
            if let Recorder::Named(player) | Recorder::Echoed(player) = Recorder::of(&messages) {
                self.of_client.insert(client, player);
            }
        }
    }
}
