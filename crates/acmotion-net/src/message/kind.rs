//! The types of message, with their names and codes.

use std::fmt;

/// The opcode of every client message here. An action type follows it.
pub(super) const GAME_ACTION: u32 = 0xF7B1;

/// Who sends a message.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// The server.
    ServerToClient,
    /// The client.
    ClientToServer,
}

macro_rules! message_types {
    ($($name:ident = $direction:ident $code:literal,)*) => {
        /// Which [`Message`](crate::Message) some bytes or a value are.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum MessageType {
            $(#[doc = concat!("`", stringify!($code), "`.")] $name,)*
        }

        impl MessageType {
            /// Every type.
            pub const ALL: &[Self] = &[$(Self::$name),*];

            /// The name, such as `UpdateMotion`.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$name => stringify!($name),)*
                }
            }

            /// Who sends it.
            pub const fn direction(self) -> Direction {
                match self {
                    $(Self::$name => Direction::$direction,)*
                }
            }

            /// A server message's opcode, or a client message's action type.
            pub const fn code(self) -> u32 {
                match self {
                    $(Self::$name => $code,)*
                }
            }

            pub(super) const fn from_code(direction: Direction, code: u32) -> Option<Self> {
                match (direction, code) {
                    $((Direction::$direction, $code) => Some(Self::$name),)*
                    _ => None,
                }
            }
        }

        impl super::Message {
            /// Which type this is.
            pub const fn message_type(&self) -> MessageType {
                match self {
                    $(Self::$name { .. } => MessageType::$name,)*
                }
            }
        }
    };
}

message_types! {
    UpdateMotion = ServerToClient 0xF74C,
    UpdatePosition = ServerToClient 0xF748,
    PositionAndMovement = ServerToClient 0xF619,
    VectorUpdate = ServerToClient 0xF74E,
    SetState = ServerToClient 0xF74B,
    CreateObject = ServerToClient 0xF745,
    UpdateObject = ServerToClient 0xF7DB,
    DeleteObject = ServerToClient 0xF747,
    PlayerTeleport = ServerToClient 0xF751,
    PlayerCreate = ServerToClient 0xF746,
    ParentEvent = ServerToClient 0xF749,
    PickupEvent = ServerToClient 0xF74A,
    MoveToState = ClientToServer 0xF61C,
    AutonomousPosition = ClientToServer 0xF753,
    Jump = ClientToServer 0xF61B,
}

impl MessageType {
    /// False for the three types that only say who the player is or what left the world.
    /// `acmotion decode` does not print those.
    pub const fn is_movement(self) -> bool {
        !matches!(self, Self::PlayerCreate | Self::ParentEvent | Self::PickupEvent)
    }
}

impl fmt::Display for MessageType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
