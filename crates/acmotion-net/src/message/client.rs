//! What a client tells the server about its own player.

use acmotion::{CellId, Motion, Position, Vec3};

use super::movement::action_count;
use super::wire::{Decoded, Reader, Wire, Writer, flag, wire_fields};
use super::{Seq, WireAction};

const ACTION_COUNT_SHIFT: u32 = 11;

/// What every client message carries: where the player is, and what the client has heard.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ClientReport {
    /// Counts all of the client's game actions, not only those about movement.
    pub action_seq: u32,
    /// Where the player is, unless the report [has no position](Self::has_position).
    pub position: Position,
    /// The player's latest numbers from the server.
    pub stamps: Stamps,
}

/// The sequence numbers by which a server tells whether a client's report is out of date.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stamps {
    /// Counts the player's logins.
    pub instance_seq: Seq,
    /// Counts the times that the server has taken control.
    pub server_control_seq: Seq,
    /// Counts teleports.
    pub teleport_seq: Seq,
    /// Counts the times that the server has overruled the client.
    pub force_position_seq: Seq,
}

/// The keys that a player holds. A field that is `None` is not on the wire, and has its default.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RawState {
    /// The run key.
    pub hold_key: Option<HoldKey>,
    /// The stance, if it is not `NonCombat`.
    pub style: Option<Motion>,
    /// Such as `WalkForward` or `WalkBackwards`.
    pub forward: RawChannel,
    /// `SideStepLeft` or `SideStepRight`.
    pub sidestep: RawChannel,
    /// `TurnLeft` or `TurnRight`.
    pub turn: RawChannel,
    /// Motions to play once. At most 31.
    pub actions: Vec<WireAction>,
}

/// The key held on one of the three channels.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct RawChannel {
    /// The motion that the key stands for.
    pub command: Option<Motion>,
    /// A gait of its own, in place of the run key's.
    pub hold_key: Option<HoldKey>,
    /// A multiple of the usual speed.
    pub speed: Option<f32>,
}

/// A modifier key, as the wire has it. Unnamed values are kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct HoldKey(pub u32);

impl HoldKey {
    /// No choice: follow the run key.
    pub const INVALID: Self = Self(0);
    /// Walk.
    pub const NONE: Self = Self(1);
    /// Run.
    pub const RUN: Self = Self(2);
}

wire_fields! {
    HoldKey { 0 }
    Stamps { instance_seq, server_control_seq, teleport_seq, force_position_seq }
}

impl ClientReport {
    /// Stands for a position that is not on the wire.
    pub(super) const NOWHERE: Position = Position::new(CellId(0), Vec3::ZERO);

    /// False for the shorter `Jump` that ACE reads and some clients send. Its report is in cell 0,
    /// which does not exist.
    pub fn has_position(&self) -> bool {
        self.position != Self::NOWHERE
    }

    /// Reads the position and the stamps; `action_seq` came before the action's type.
    pub(super) fn read(from: &mut Reader, action_seq: u32) -> Decoded<Self> {
        Ok(Self { action_seq, position: from.get()?, stamps: from.get()? })
    }

    pub(super) fn write<'a>(&self, to: &'a mut Writer) -> &'a mut Writer {
        to.put(&self.position).put(&self.stamps)
    }
}

impl RawChannel {
    /// `flags` has this channel's three bits lowest.
    fn read(from: &mut Reader, flags: u32) -> Decoded<Self> {
        Ok(Self {
            command: from.get_if(flags, 0x1)?,
            hold_key: from.get_if(flags, 0x2)?,
            speed: from.get_if(flags, 0x4)?,
        })
    }

    fn flags(&self) -> u32 {
        flag(&self.command, 0x1) | flag(&self.hold_key, 0x2) | flag(&self.speed, 0x4)
    }
}

impl Wire for RawState {
    fn read(from: &mut Reader) -> Decoded<Self> {
        let flags: u32 = from.get()?;
        Ok(Self {
            hold_key: from.get_if(flags, 0x1)?,
            style: from.get_if(flags, 0x2)?,
            forward: RawChannel::read(from, flags >> 2)?,
            sidestep: RawChannel::read(from, flags >> 5)?,
            turn: RawChannel::read(from, flags >> 8)?,
            actions: from.list(flags >> ACTION_COUNT_SHIFT)?,
        })
    }

    fn write(&self, to: &mut Writer) {
        let flags = flag(&self.hold_key, 0x1)
            | flag(&self.style, 0x2)
            | self.forward.flags() << 2
            | self.sidestep.flags() << 5
            | self.turn.flags() << 8
            | action_count(&self.actions, to) << ACTION_COUNT_SHIFT;
        to.put(&flags).put_some(&self.hold_key).put_some(&self.style);
        for channel in [&self.forward, &self.sidestep, &self.turn] {
            to.put_some(&channel.command).put_some(&channel.hold_key).put_some(&channel.speed);
        }
        to.list(&self.actions);
    }
}
