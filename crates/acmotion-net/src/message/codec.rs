//! Whole messages, to and from bytes.

use super::kind::GAME_ACTION;
use super::wire::{Decoded, Reader, Writer};
use super::{ClientReport, Direction, Message, MessageType};
use crate::{DecodeError, Result};

const CONTACT: u8 = 0x1;
const STANDING_LONG_JUMP: u8 = 0x2;

/// In place of a jump's position and stamps, ACE reads the stamps, an object id and a spell id. A
/// spell id fits 16 bits, which tells this form from retail's cut short after the height.
fn is_short_jump_report(bytes: &[u8]) -> bool {
    bytes.len() == 16 && bytes.ends_with(&[0, 0])
}

impl Message {
    /// Reads one reassembled message, opcode first. `None` if it is of a type that has nothing to
    /// do with movement, such as chat. Bytes after the last known field are ignored.
    pub fn decode(bytes: &[u8]) -> Result<Option<Self>, DecodeError> {
        let from = &mut Reader::new(bytes);
        let (direction, action_seq, code) = match from.get()? {
            GAME_ACTION => (Direction::ClientToServer, from.get()?, from.get()?),
            opcode => (Direction::ServerToClient, 0, opcode),
        };
        let Some(message_type) = MessageType::from_code(direction, code) else { return Ok(None) };
        Self::read_body(message_type, action_seq, from).map(Some).map_err(|mut error| {
            error.message_type = Some(message_type);
            error
        })
    }

    fn read_body(message_type: MessageType, action_seq: u32, from: &mut Reader) -> Decoded<Self> {
        use MessageType as Type;
        Ok(match message_type {
            Type::UpdateMotion => Self::UpdateMotion {
                object: from.get()?,
                instance_seq: from.get()?,
                motion: from.get()?,
            },
            Type::UpdatePosition => {
                Self::UpdatePosition { object: from.get()?, position: from.get()? }
            }
            Type::PositionAndMovement => Self::PositionAndMovement {
                object: from.get()?,
                position: from.get()?,
                motion: from.get()?,
            },
            Type::VectorUpdate => Self::VectorUpdate {
                object: from.get()?,
                velocity: from.get()?,
                omega: from.get()?,
                instance_seq: from.get()?,
                vector_seq: from.get()?,
            },
            Type::SetState => Self::SetState {
                object: from.get()?,
                state: from.get()?,
                instance_seq: from.get()?,
                state_seq: from.get()?,
            },
            Type::CreateObject => {
                Self::CreateObject { object: from.get()?, description: from.get()? }
            }
            Type::UpdateObject => {
                Self::UpdateObject { object: from.get()?, description: from.get()? }
            }
            Type::DeleteObject => {
                Self::DeleteObject { object: from.get()?, instance_seq: from.get()? }
            }
            Type::PlayerTeleport => Self::PlayerTeleport { teleport_seq: from.get()? },
            Type::PlayerCreate => Self::PlayerCreate { object: from.get()? },
            Type::ParentEvent => Self::ParentEvent {
                parent: from.get()?,
                object: from.get()?,
                location: from.get()?,
                placement: from.get()?,
                parent_instance_seq: from.get()?,
                position_seq: from.get()?,
            },
            Type::PickupEvent => Self::PickupEvent {
                object: from.get()?,
                instance_seq: from.get()?,
                position_seq: from.get()?,
            },
            Type::MoveToState => {
                let (state, report) = (from.get()?, ClientReport::read(from, action_seq)?);
                let bits: u8 = from.get()?;
                Self::MoveToState {
                    state,
                    report,
                    contact: bits & CONTACT != 0,
                    standing_long_jump: bits & STANDING_LONG_JUMP != 0,
                }
            }
            Type::AutonomousPosition => Self::AutonomousPosition {
                report: ClientReport::read(from, action_seq)?,
                contact: from.get::<u8>()? != 0,
            },
            Type::Jump => Self::Jump {
                extent: from.get()?,
                velocity: from.get()?,
                report: match is_short_jump_report(from.rest()) {
                    true => ClientReport {
                        action_seq,
                        position: ClientReport::NOWHERE,
                        stamps: from.get()?,
                    },
                    false => ClientReport::read(from, action_seq)?,
                },
            },
        })
    }

    /// The message's bytes, opcode first and padded to a multiple of 4.
    pub fn encode(&self) -> Result<Vec<u8>> {
        let mut to = Writer::default();
        if let Some(report) = self.client_report() {
            to.put(&GAME_ACTION).put(&report.action_seq);
        }
        to.put(&self.message_type().code());
        self.write_body(&mut to).align();
        to.finish()
    }

    fn write_body<'a>(&self, to: &'a mut Writer) -> &'a mut Writer {
        match self {
            Self::UpdateMotion { object, instance_seq, motion } => {
                to.put(object).put(instance_seq).put(motion)
            }
            Self::UpdatePosition { object, position } => to.put(object).put(position),
            Self::PositionAndMovement { object, position, motion } => {
                to.put(object).put(position).put(motion)
            }
            Self::VectorUpdate { object, velocity, omega, instance_seq, vector_seq } => {
                to.put(object).put(velocity).put(omega).put(instance_seq).put(vector_seq)
            }
            Self::SetState { object, state, instance_seq, state_seq } => {
                to.put(object).put(state).put(instance_seq).put(state_seq)
            }
            Self::CreateObject { object, description }
            | Self::UpdateObject { object, description } => to.put(object).put(description),
            Self::DeleteObject { object, instance_seq } => to.put(object).put(instance_seq),
            Self::PlayerTeleport { teleport_seq } => to.put(teleport_seq),
            Self::PlayerCreate { object } => to.put(object),
            Self::ParentEvent {
                parent,
                object,
                location,
                placement,
                parent_instance_seq,
                position_seq,
            } => {
                to.put(parent).put(object).put(location).put(placement);
                to.put(parent_instance_seq).put(position_seq)
            }
            Self::PickupEvent { object, instance_seq, position_seq } => {
                to.put(object).put(instance_seq).put(position_seq)
            }
            Self::MoveToState { state, report, contact, standing_long_jump } => {
                let bits = (CONTACT * u8::from(*contact))
                    | (STANDING_LONG_JUMP * u8::from(*standing_long_jump));
                report.write(to.put(state)).put(&bits)
            }
            Self::AutonomousPosition { report, contact } => {
                report.write(to).put(&u8::from(*contact))
            }
            Self::Jump { extent, velocity, report } if !report.has_position() => {
                to.put(extent).put(velocity).put(&report.stamps).put(&0u64)
            }
            Self::Jump { extent, velocity, report } => report.write(to.put(extent).put(velocity)),
        }
    }
}
