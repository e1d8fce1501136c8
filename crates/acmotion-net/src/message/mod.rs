//! Typed movement messages, to and from bytes.

mod client;
mod codec;
mod description;
mod ids;
mod json;
mod kind;
mod login_complete;
mod looks;
mod movement;
mod numbering;
mod position;
mod save;
pub(crate) mod wire;

use acmotion::Vec3;

pub use client::{ClientReport, HoldKey, RawChannel, RawState, Stamps};
pub use description::{Activity, Attachment, Description, Seqs};
pub use ids::{MotionIndex, ObjectId, PhysicsState, Seq};
pub use kind::{Direction, MessageType};
pub use login_complete::LoginComplete;
pub use looks::Looks;
pub use movement::{
    InterpretedState, MotionUpdate, MoveOrder, Movement, MovementKind, TurnOrder, WireAction,
};
pub use position::PositionUpdate;

/// One message between a server and a client. It holds what is on the wire and fills in nothing.
///
/// ```
/// use acmotion_net::{Message, ObjectId, Seq};
///
/// let message = Message::DeleteObject { object: ObjectId(0x8000_0001), instance_seq: Seq(3) };
/// let bytes = message.encode()?;
/// assert_eq!(Message::decode(&bytes)?, Some(message));
/// # Ok::<(), acmotion_net::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Message {
    /// An object starts or stops moving.
    UpdateMotion {
        /// The object.
        object: ObjectId,
        /// Counts its lives.
        instance_seq: Seq,
        /// What it does now.
        motion: MotionUpdate,
    },
    /// Where an object is.
    UpdatePosition {
        /// The object.
        object: ObjectId,
        /// Where it is.
        position: PositionUpdate,
    },
    /// Both of the above at once.
    PositionAndMovement {
        /// The object.
        object: ObjectId,
        /// Where it is.
        position: PositionUpdate,
        /// What it does now.
        motion: MotionUpdate,
    },
    /// An object is thrown or jumps.
    VectorUpdate {
        /// The object.
        object: ObjectId,
        /// Metres a second, in world axes.
        velocity: Vec3,
        /// Its spin, in radians a second about world axes.
        omega: Vec3,
        /// Counts its lives.
        instance_seq: Seq,
        /// Counts its velocities.
        vector_seq: Seq,
    },
    /// An object's physics state changes, as when a door opens.
    SetState {
        /// The object.
        object: ObjectId,
        /// The new state.
        state: PhysicsState,
        /// Counts its lives.
        instance_seq: Seq,
        /// Counts its states.
        state_seq: Seq,
    },
    /// An object comes into view.
    CreateObject {
        /// The object.
        object: ObjectId,
        /// Its physics.
        description: Box<Description>,
    },
    /// An object is described afresh.
    UpdateObject {
        /// The object.
        object: ObjectId,
        /// Its physics.
        description: Box<Description>,
    },
    /// An object is gone.
    DeleteObject {
        /// The object.
        object: ObjectId,
        /// Counts its lives.
        instance_seq: Seq,
    },
    /// The local player enters portal space. The new position comes in its own message.
    PlayerTeleport {
        /// Counts the player's teleports.
        teleport_seq: Seq,
    },
    /// Names the local player, at login.
    PlayerCreate {
        /// The player.
        object: ObjectId,
    },
    /// An object is wielded, and so leaves the world.
    ParentEvent {
        /// Who holds it.
        parent: ObjectId,
        /// The object.
        object: ObjectId,
        /// Where on the holder it is.
        location: u32,
        /// Which of its resting poses it takes.
        placement: u32,
        /// Counts the holder's lives.
        parent_instance_seq: Seq,
        /// Counts the object's positions.
        position_seq: Seq,
    },
    /// An object is picked up, and so leaves the world.
    PickupEvent {
        /// The object.
        object: ObjectId,
        /// Counts its lives.
        instance_seq: Seq,
        /// Counts its positions.
        position_seq: Seq,
    },
    /// From the client: the player's keys changed.
    MoveToState {
        /// The keys now held.
        state: RawState,
        /// Where that happened.
        report: ClientReport,
        /// Whether the player stands on something.
        contact: bool,
        /// Whether a jump is being charged from rest.
        standing_long_jump: bool,
    },
    /// From the client: where the player is.
    AutonomousPosition {
        /// Where the player is.
        report: ClientReport,
        /// Whether the player stands on something.
        contact: bool,
    },
    /// From the client: the player jumps.
    Jump {
        /// How far the jump was charged, from 0 to 1.
        extent: f32,
        /// Metres a second at take-off, in the body's axes: +y is ahead.
        velocity: Vec3,
        /// Where the player took off, if the client [says](ClientReport::has_position).
        report: ClientReport,
    },
}

impl Message {
    /// The object that the message names. `None` for those that can only be about the local
    /// player: the client's own, and `PlayerTeleport`.
    pub const fn object(&self) -> Option<ObjectId> {
        match self {
            Self::UpdateMotion { object, .. }
            | Self::UpdatePosition { object, .. }
            | Self::PositionAndMovement { object, .. }
            | Self::VectorUpdate { object, .. }
            | Self::SetState { object, .. }
            | Self::CreateObject { object, .. }
            | Self::UpdateObject { object, .. }
            | Self::DeleteObject { object, .. }
            | Self::PlayerCreate { object }
            | Self::ParentEvent { object, .. }
            | Self::PickupEvent { object, .. } => Some(*object),
            Self::PlayerTeleport { .. }
            | Self::MoveToState { .. }
            | Self::AutonomousPosition { .. }
            | Self::Jump { .. } => None,
        }
    }

    /// The position and stamps in a client's message.
    pub const fn client_report(&self) -> Option<&ClientReport> {
        match self {
            Self::MoveToState { report, .. }
            | Self::AutonomousPosition { report, .. }
            | Self::Jump { report, .. } => Some(report),
            _ => None,
        }
    }
}
