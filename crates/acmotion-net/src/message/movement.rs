//! What the server tells an object to do.

use acmotion::{CellId, Vec3};

use super::wire::{Decoded, Reader, Wire, Writer, flag, wire_fields};
use super::{MotionIndex, ObjectId, Seq};

const STICKY: u8 = 0x1;
const STANDING_LONG_JUMP: u8 = 0x2;
const ACTION_COUNT_SHIFT: u32 = 7;
/// The count has five bits in the server's flags.
const MAX_ACTIONS: usize = 31;

/// A movement with the numbers that order it among others.
#[derive(Clone, Debug, PartialEq)]
pub struct MotionUpdate {
    /// Counts the object's movements.
    pub movement_seq: Seq,
    /// Counts the times that the server has taken control of the object.
    pub server_control_seq: Seq,
    /// Whether this repeats what the object's own client asked for.
    pub autonomous: bool,
    /// What to do.
    pub movement: Movement,
}

/// A stance, and what to do in it.
#[derive(Clone, Debug, PartialEq)]
pub struct Movement {
    /// Such as `NonCombat`.
    pub stance: MotionIndex,
    /// What to do.
    pub kind: MovementKind,
}

/// The five things that a server can order. Headings are degrees clockwise from north.
#[derive(Clone, Debug, PartialEq)]
pub enum MovementKind {
    /// Play these motions until told otherwise.
    Interpreted(InterpretedState),
    /// Go to an object, or to where it was if the client does not know it.
    MoveToObject {
        /// The object.
        target: ObjectId,
        /// Where it was, and how to go there.
        order: MoveOrder,
    },
    /// Go to a place.
    MoveToPosition(MoveOrder),
    /// Face an object.
    TurnToObject {
        /// The object.
        target: ObjectId,
        /// The heading to take if the client does not know the object.
        target_heading: f32,
        /// How to turn.
        order: TurnOrder,
    },
    /// Face a heading.
    TurnToHeading(TurnOrder),
}

/// The motions that an object plays. A field that is `None` is not on the wire, and means
/// `NonCombat`, `Ready`, no sidestep, no turn or a speed of 1.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct InterpretedState {
    /// The stance again.
    pub style: Option<MotionIndex>,
    /// Such as `RunForward` or `Sitting`.
    pub forward_command: Option<MotionIndex>,
    /// `SideStepRight`, whose speed is negative to the left.
    pub sidestep_command: Option<MotionIndex>,
    /// `TurnRight`, whose speed is negative to the left.
    pub turn_command: Option<MotionIndex>,
    /// A multiple of the forward motion's own speed.
    pub forward_speed: Option<f32>,
    /// A multiple of the sidestep's own speed.
    pub sidestep_speed: Option<f32>,
    /// A multiple of the turn's own speed.
    pub turn_speed: Option<f32>,
    /// Motions to play once. At most 31.
    pub actions: Vec<WireAction>,
    /// An object to keep close to and facing, as in melee.
    pub sticky_object: Option<ObjectId>,
    /// Whether a jump is being charged from rest.
    pub standing_long_jump: bool,
}

/// A motion that plays once, such as a wave or a sword stroke.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WireAction {
    /// The motion.
    pub command: MotionIndex,
    /// A 15-bit stamp, so that a repeated message does not play it again.
    pub seq: u16,
    /// Whether the object's own client began it.
    pub autonomous: bool,
    /// A multiple of the motion's own speed.
    pub speed: f32,
}

/// Where to go, and how. Distances are in metres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MoveOrder {
    /// The goal's cell.
    pub target_cell: CellId,
    /// The goal, from the south-west corner of that cell's landblock.
    pub target_pos: Vec3,
    /// The retail client's movement parameter bits.
    pub move_flags: u32,
    /// How near counts as arriving.
    pub distance_to_object: f32,
    /// How far to back away, when moving away.
    pub min_distance: f32,
    /// How far from the start to give up.
    pub fail_distance: f32,
    /// A multiple of the usual speed.
    pub speed: f32,
    /// With more than this left to go, run.
    pub walk_run_threshold: f32,
    /// The heading to end with, in degrees, if the flags ask for one.
    pub heading: f32,
    /// The object's run rate.
    pub run_rate: f32,
}

/// How to turn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TurnOrder {
    /// The retail client's movement parameter bits.
    pub move_flags: u32,
    /// A multiple of the usual speed.
    pub speed: f32,
    /// The heading to end with in degrees, or when facing an object, the angle from it.
    pub heading: f32,
}

wire_fields! {
    MoveOrder {
        target_cell, target_pos, move_flags, distance_to_object, min_distance, fail_distance, speed,
        walk_run_threshold, heading, run_rate
    }
    TurnOrder { move_flags, speed, heading }
}

impl Wire for MotionUpdate {
    fn read(from: &mut Reader) -> Decoded<Self> {
        let (movement_seq, server_control_seq) = (from.get()?, from.get()?);
        let autonomous = from.get::<u8>()? != 0;
        from.align();
        Ok(Self { movement_seq, server_control_seq, autonomous, movement: from.get()? })
    }

    fn write(&self, to: &mut Writer) {
        to.put(&self.movement_seq).put(&self.server_control_seq).put(&u8::from(self.autonomous));
        to.align().put(&self.movement);
    }
}

impl Wire for Movement {
    fn read(from: &mut Reader) -> Decoded<Self> {
        let (kind, options, stance): (u8, u8, _) = (from.get()?, from.get()?, from.get()?);
        let kind = match kind {
            0 => MovementKind::Interpreted(InterpretedState::read(from, options)?),
            6 => MovementKind::MoveToObject { target: from.get()?, order: from.get()? },
            7 => MovementKind::MoveToPosition(from.get()?),
            8 => MovementKind::TurnToObject {
                target: from.get()?,
                target_heading: from.get()?,
                order: from.get()?,
            },
            9 => MovementKind::TurnToHeading(from.get()?),
            _ => return Err(from.fault(4, "has an unknown kind of movement")),
        };
        Ok(Self { stance, kind })
    }

    fn write(&self, to: &mut Writer) {
        let mut begin = |kind: u8, options: u8| {
            to.put(&kind).put(&options).put(&self.stance);
        };
        match &self.kind {
            MovementKind::Interpreted(state) => {
                begin(0, state.options());
                state.write(to);
            }
            MovementKind::MoveToObject { target, order } => {
                begin(6, 0);
                to.put(target).put(order);
            }
            MovementKind::MoveToPosition(order) => {
                begin(7, 0);
                to.put(order);
            }
            MovementKind::TurnToObject { target, target_heading, order } => {
                begin(8, 0);
                to.put(target).put(target_heading).put(order);
            }
            MovementKind::TurnToHeading(order) => {
                begin(9, 0);
                to.put(order);
            }
        }
    }
}

impl InterpretedState {
    fn read(from: &mut Reader, options: u8) -> Decoded<Self> {
        let flags: u32 = from.get()?;
        // All commands come before all speeds, which is not the order of their bits.
        Ok(Self {
            style: from.get_if(flags, 0x1)?,
            forward_command: from.get_if(flags, 0x2)?,
            sidestep_command: from.get_if(flags, 0x8)?,
            turn_command: from.get_if(flags, 0x20)?,
            forward_speed: from.get_if(flags, 0x4)?,
            sidestep_speed: from.get_if(flags, 0x10)?,
            turn_speed: from.get_if(flags, 0x40)?,
            actions: from.list((flags >> ACTION_COUNT_SHIFT) & MAX_ACTIONS as u32)?,
            sticky_object: {
                from.align();
                from.get_if(options.into(), STICKY.into())?
            },
            standing_long_jump: options & STANDING_LONG_JUMP != 0,
        })
    }

    fn options(&self) -> u8 {
        (STICKY * u8::from(self.sticky_object.is_some()))
            | (STANDING_LONG_JUMP * u8::from(self.standing_long_jump))
    }

    fn write(&self, to: &mut Writer) {
        let flags = flag(&self.style, 0x1)
            | flag(&self.forward_command, 0x2)
            | flag(&self.forward_speed, 0x4)
            | flag(&self.sidestep_command, 0x8)
            | flag(&self.sidestep_speed, 0x10)
            | flag(&self.turn_command, 0x20)
            | flag(&self.turn_speed, 0x40)
            | action_count(&self.actions, to) << ACTION_COUNT_SHIFT;
        to.put(&flags).put_some(&self.style).put_some(&self.forward_command);
        to.put_some(&self.sidestep_command).put_some(&self.turn_command);
        to.put_some(&self.forward_speed).put_some(&self.sidestep_speed).put_some(&self.turn_speed);
        to.list(&self.actions).align().put_some(&self.sticky_object);
    }
}

/// The number of actions, to go in a word of flags.
pub(super) fn action_count(actions: &[WireAction], to: &mut Writer) -> u32 {
    to.refuse_if(actions.len() > MAX_ACTIONS, "more than 31 actions in one message");
    actions.len().min(MAX_ACTIONS) as u32
}

impl Wire for WireAction {
    fn read(from: &mut Reader) -> Decoded<Self> {
        let (command, stamp, speed): (_, u16, _) = (from.get()?, from.get()?, from.get()?);
        Ok(Self { command, seq: stamp & 0x7FFF, autonomous: stamp >> 15 != 0, speed })
    }

    fn write(&self, to: &mut Writer) {
        to.refuse_if(self.seq > 0x7FFF, "an action whose stamp is over 15 bits");
        to.put(&self.command).put(&(self.seq | u16::from(self.autonomous) << 15)).put(&self.speed);
    }
}
