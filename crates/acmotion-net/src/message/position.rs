//! Where the server says that an object is.

use acmotion::{Position, Vec3};

use super::Seq;
use super::wire::{Decoded, Reader, Wire, Writer, flag};

const VELOCITY: u32 = 0x1;
const PLACEMENT: u32 = 0x2;
const CONTACT: u32 = 0x4;
/// Set for each of w, x, y and z that is zero and left out.
const OMITTED: [u32; 4] = [0x8, 0x10, 0x20, 0x40];

/// A position with the numbers that order it among others.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PositionUpdate {
    /// The rotation is as sent, not normalised.
    pub position: Position,
    /// Metres a second, in world axes.
    pub velocity: Option<Vec3>,
    /// Which of its setup's resting poses an object without animations takes.
    pub placement: Option<u32>,
    /// Whether the object stands on something.
    pub contact: bool,
    /// Counts the object's lives: for a player, logins.
    pub instance_seq: Seq,
    /// Counts its positions.
    pub position_seq: Seq,
    /// Counts its teleports.
    pub teleport_seq: Seq,
    /// Counts the times that the server has overruled its client.
    pub force_position_seq: Seq,
}

impl Wire for PositionUpdate {
    fn read(from: &mut Reader) -> Decoded<Self> {
        let (flags, cell, origin): (u32, _, _) = (from.get()?, from.get()?, from.get()?);
        let mut rotation = [0.0; 4];
        for (part, omitted) in rotation.iter_mut().zip(OMITTED) {
            *part = from.get_if(!flags, omitted)?.unwrap_or(0.0);
        }
        Ok(Self {
            position: Position { cell, origin, rotation: rotation.into() },
            velocity: from.get_if(flags, VELOCITY)?,
            placement: from.get_if(flags, PLACEMENT)?,
            contact: flags & CONTACT != 0,
            instance_seq: from.get()?,
            position_seq: from.get()?,
            teleport_seq: from.get()?,
            force_position_seq: from.get()?,
        })
    }

    fn write(&self, to: &mut Writer) {
        // By bits, so that a -0 that was on the wire goes back on it.
        let rotation = <[f32; 4]>::from(self.position.rotation)
            .map(|part| (part.to_bits() != 0).then_some(part));
        let omitted: u32 =
            rotation.iter().zip(OMITTED).map(|(part, bit)| bit - flag(part, bit)).sum();
        let flags = omitted
            | flag(&self.velocity, VELOCITY)
            | flag(&self.placement, PLACEMENT)
            | (CONTACT * u32::from(self.contact));
        to.put(&flags).put(&self.position.cell).put(&self.position.origin);
        for part in &rotation {
            to.put_some(part);
        }
        to.put_some(&self.velocity).put_some(&self.placement);
        to.put(&self.instance_seq).put(&self.position_seq);
        to.put(&self.teleport_seq).put(&self.force_position_seq);
    }
}
