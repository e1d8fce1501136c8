//! The sequence numbers by which stale messages are dropped.

use acmotion::{saved_newtypes, saved_structs};

use crate::{Seq, Stamps};

/// The latest number of one kind. It is unknown until a message gives one, since an object can
/// move with no create message before.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Counter(Option<Seq>);

impl Counter {
    pub fn is_ahead_of(self, seq: Seq) -> bool {
        self.0.is_some_and(|latest| latest != seq && !seq.is_after(latest))
    }

    pub fn is_behind(self, seq: Seq) -> bool {
        self.0.is_some_and(|latest| seq.is_after(latest))
    }

    pub fn has_reached(self, seq: Seq) -> bool {
        self.0.is_some() && !self.is_behind(seq)
    }

    /// Stores `seq` if it is newer, and returns whether it was.
    pub fn advance(&mut self, seq: Seq) -> bool {
        let is_newer = self.0.is_none() || self.is_behind(seq);
        if is_newer {
            self.0 = Some(seq);
        }
        is_newer
    }

    /// As `advance`, but returns false for the first number, which shows no change.
    pub fn advance_from_known(&mut self, seq: Seq) -> bool {
        let was_known = self.0.is_some();
        self.advance(seq) && was_known
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Counters {
    pub instance: Counter,
    pub position: Counter,
    pub movement: Counter,
    pub state: Counter,
    pub vector: Counter,
    pub teleport: Counter,
    pub server_control: Counter,
    pub force_position: Counter,
}

impl Counters {
    pub fn stamps(&self) -> Stamps {
        Stamps {
            instance_seq: self.instance.0.unwrap_or_default(),
            server_control_seq: self.server_control.0.unwrap_or_default(),
            teleport_seq: self.teleport.0.unwrap_or_default(),
            force_position_seq: self.force_position.0.unwrap_or_default(),
        }
    }
}

saved_newtypes!(Counter);

saved_structs! {
    Counters { instance, position, movement, state, vector, teleport, server_control, force_position };
}
