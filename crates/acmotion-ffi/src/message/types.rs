//! One flat struct for every kind of message.

use crate::finite::Numbers;
use crate::{AcmKeyState, AcmMotion, AcmMotionState, AcmMoveParams, AcmPosition, AcmVec3};

/// The kinds of message, by a server's opcode or a client's action type. Each names the fields that
/// it has. All of a server's have `object_id`, except a teleport.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct AcmMessageKind(pub u32);

impl AcmMessageKind {
    /// One that has nothing to do with movement, such as chat.
    pub const OTHER: Self = Self(0);
    /// An object starts or stops moving: `movement`, and the instance, movement and server control
    /// numbers.
    pub const UPDATE_MOTION: Self = Self(0xF74C);
    /// Where an object is: `position`, `velocity`, `placement`, `contact`, and the instance,
    /// position, teleport and force position numbers.
    pub const UPDATE_POSITION: Self = Self(0xF748);
    /// A position and a movement at once.
    pub const POSITION_AND_MOVEMENT: Self = Self(0xF619);
    /// An object is thrown or jumps: `velocity`, `spin`, and the instance and vector numbers.
    pub const VECTOR_UPDATE: Self = Self(0xF74E);
    /// A door opens, for one: `physics_state`, and the instance and state numbers.
    pub const SET_STATE: Self = Self(0xF74B);
    /// An object comes into view: `description`, `physics_state`, `position`, `velocity`, `spin`,
    /// `movement` or `placement`, `holder`, the children, and all numbers.
    pub const CREATE_OBJECT: Self = Self(0xF745);
    /// An object is described afresh, with the same fields as when it was created.
    pub const UPDATE_OBJECT: Self = Self(0xF7DB);
    /// An object is gone: the instance number.
    pub const DELETE_OBJECT: Self = Self(0xF747);
    /// The local player enters portal space: the teleport number.
    pub const PLAYER_TELEPORT: Self = Self(0xF751);
    /// Names the local player, at login.
    pub const PLAYER_CREATE: Self = Self(0xF746);
    /// An object is wielded: `holder`, `placement`, the holder's instance number and the object's
    /// position number.
    pub const PARENT_EVENT: Self = Self(0xF749);
    /// An object is picked up: the instance and position numbers.
    pub const PICKUP_EVENT: Self = Self(0xF74A);
    /// From the client, whose keys changed: `keys`, `standing_long_jump`, the actions, and all that
    /// its position has.
    pub const MOVE_TO_STATE: Self = Self(0xF61C);
    /// The client's position: `position`, `contact`, `action_seq`, and the instance, server control,
    /// teleport and force position numbers.
    pub const AUTONOMOUS_POSITION: Self = Self(0xF753);
    /// The client jumps: `extent`, `velocity` in the body's axes, and all that its position has but
    /// `contact`. In the shorter form that ACE reads, the position is in cell 0.
    pub const JUMP: Self = Self(0xF61B);
}

/// What a server can order.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct AcmMovementKind(pub u32);

impl AcmMovementKind {
    /// The message has no movement.
    pub const NONE: Self = Self(0);
    /// Play `state` and the actions until told otherwise, and stick to `target` if there is one.
    pub const INTERPRETED: Self = Self(1);
    /// Go to `target`, or to `goal` if the client does not know it.
    pub const MOVE_TO_OBJECT: Self = Self(6);
    /// Go to `goal`.
    pub const MOVE_TO_POSITION: Self = Self(7);
    /// Face `target`, or `target_heading` if the client does not know it.
    pub const TURN_TO_OBJECT: Self = Self(8);
    /// Face the final heading of `how`.
    pub const TURN_TO_HEADING: Self = Self(9);
}

/// The fields that a message may leave out. One that is left out reads as 0, or a speed as 1.
/// Decoding sets the flag of each that is there. Encoding writes each that has its flag or another
/// value, so you need a flag only to spell out a default.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct AcmWireFlags(pub u32);

impl AcmWireFlags {
    /// None of them.
    pub const NONE: Self = Self(0);
    /// The forward speed of the movement or the keys.
    pub const FORWARD_SPEED: Self = Self(0x1);
    /// Their sidestep's speed.
    pub const SIDESTEP_SPEED: Self = Self(0x2);
    /// Their turn's speed.
    pub const TURN_SPEED: Self = Self(0x4);
    /// The forward key's hold.
    pub const FORWARD_HOLD: Self = Self(0x8);
    /// The sidestep key's hold.
    pub const SIDESTEP_HOLD: Self = Self(0x10);
    /// The turn key's hold.
    pub const TURN_HOLD: Self = Self(0x20);
    /// The run key.
    pub const RUN_KEY: Self = Self(0x40);
    /// The object that an interpreted movement sticks to.
    pub const TARGET: Self = Self(0x80);
    /// The velocity.
    pub const VELOCITY: Self = Self(0x100);
    /// The placement.
    pub const PLACEMENT: Self = Self(0x200);
    /// A description's room for a movement, which may be empty.
    pub const MOVEMENT: Self = Self(0x400);
    /// A description's position.
    pub const POSITION: Self = Self(0x800);
    /// Its spin.
    pub const SPIN: Self = Self(0x1000);
    /// Its holder.
    pub const HOLDER: Self = Self(0x2000);
    /// Its list of children.
    pub const CHILDREN: Self = Self(0x4000);
    /// Its setup.
    pub const SETUP: Self = Self(0x8000);
    /// Its motion table.
    pub const MOTION_TABLE: Self = Self(0x1_0000);
    /// Its sound table.
    pub const SOUND_TABLE: Self = Self(0x2_0000);
    /// Its script table.
    pub const SCRIPT_TABLE: Self = Self(0x4_0000);
    /// Its scale.
    pub const SCALE: Self = Self(0x8_0000);
    /// Its friction.
    pub const FRICTION: Self = Self(0x10_0000);
    /// Its elasticity.
    pub const ELASTICITY: Self = Self(0x20_0000);
    /// Its translucency.
    pub const TRANSLUCENCY: Self = Self(0x40_0000);
    /// Its acceleration.
    pub const ACCELERATION: Self = Self(0x80_0000);
    /// Its default script.
    pub const DEFAULT_SCRIPT: Self = Self(0x100_0000);
    /// That script's intensity.
    pub const DEFAULT_SCRIPT_INTENSITY: Self = Self(0x200_0000);
}

/// An object's sequence numbers, which wrap at 16 bits.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct AcmWireSeqs {
    /// Counts its lives: for a player, logins.
    pub instance: u16,
    /// Counts its positions.
    pub position: u16,
    /// Counts its movements.
    pub movement: u16,
    /// Counts its physics states.
    pub state: u16,
    /// Counts its velocities.
    pub vector: u16,
    /// Counts its teleports.
    pub teleport: u16,
    /// Counts the times that the server has taken control of it.
    pub server_control: u16,
    /// Counts the times that the server has overruled its client.
    pub force_position: u16,
    /// Counts its changes of looks.
    pub appearance: u16,
}

/// One end of a hold.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct AcmWireAttachment {
    /// The object at the other end.
    pub object_id: u32,
    /// Where on the holder the held one is, such as 1 for the right hand.
    pub location: u32,
}

/// What a server tells an object to do.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct AcmWireMovement {
    /// Which of the other fields count.
    pub kind: AcmMovementKind,
    /// The stance to do it in. Encoding takes none for that of `state`.
    pub stance: AcmMotion,
    /// The motions to play. Those that the wire leaves out are none.
    pub state: AcmMotionState,
    /// The object to go to, face or stick to.
    pub target: u32,
    /// The heading to take if the client does not know the object to face.
    pub target_heading: f32,
    /// Where to go. Its rotation is not sent.
    pub goal: AcmPosition,
    /// How to move or turn. Its hold is not sent, nor are a turn's distances.
    pub how: AcmMoveParams,
    /// The bits in which the wire's flags differ from those that `how` stands for. Usually 0.
    pub flipped_flags: u32,
    /// The run rate of an object that is told to go somewhere.
    pub run_rate: f32,
    /// Whether this repeats what the object's own client asked for.
    pub autonomous: bool,
}

/// What only a create or update message says of an object's physics.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct AcmWireDescription {
    /// Its figure.
    pub setup: u32,
    /// Its motions.
    pub motion_table: u32,
    /// The id of its sounds.
    pub sound_table: u32,
    /// The id of its visual effects.
    pub script_table: u32,
    /// A multiple of the figure's size. An object whose message leaves it out has a scale of 1.
    pub scale: f32,
    /// The share of its speed that it loses in a second on the ground.
    pub friction: f32,
    /// How much it bounces.
    pub elasticity: f32,
    /// From 0, opaque, to 1.
    pub translucency: f32,
    /// In metres a second squared and world axes.
    pub acceleration: AcmVec3,
    /// The effect that it plays when it hits something.
    pub default_script: u32,
    /// How strongly.
    pub default_script_intensity: f32,
}

/// One message between a server and a client. Fields that its kind lacks are zero.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct AcmWireMessage {
    /// Which of the other fields count.
    pub kind: AcmMessageKind,
    /// The fields that are on the wire, of those that may be left out.
    pub present: AcmWireFlags,
    /// The object that a server's message is about.
    pub object_id: u32,
    /// Counts all of a client's game actions.
    pub action_seq: u32,
    /// The numbers that order it among the object's other messages.
    pub seqs: AcmWireSeqs,
    /// Where the object or the player is. The rotation is as sent, and not normalised.
    pub position: AcmPosition,
    /// In metres a second: in world axes from a server, and in the body's axes in a jump.
    pub velocity: AcmVec3,
    /// In radians a second about world axes.
    pub spin: AcmVec3,
    /// How far a jump was charged, from 0 to 1.
    pub extent: f32,
    /// The bits that say how the object takes part in physics, such as 0x4 for ethereal.
    pub physics_state: u32,
    /// Which of its setup's resting poses the object takes.
    pub placement: u32,
    /// Who holds the object.
    pub holder: AcmWireAttachment,
    /// The keys that the client holds. Those that the wire leaves out are none.
    pub keys: AcmKeyState,
    /// What the server orders.
    pub movement: AcmWireMovement,
    /// The rest of a new object's physics.
    pub description: AcmWireDescription,
    /// How many actions the keys or the movement came with. Encoding counts for itself.
    pub action_count: u32,
    /// How many objects a described one holds. Encoding counts for itself.
    pub child_count: u32,
    /// Whether the object or the player stands on something.
    pub contact: bool,
    /// Whether the keys or the movement say that a jump is being charged from rest.
    pub standing_long_jump: bool,
}

impl Numbers for AcmWireMessage {
    fn are_finite(self) -> bool {
        let Self { keys, movement, description: it, .. } = self;
        let AcmWireMovement { state, how, .. } = movement;
        let numbers: [&[f32]; 6] = [
            &[self.extent, movement.target_heading, movement.run_rate],
            &[keys.forward.speed, keys.sidestep.speed, keys.turn.speed],
            &[state.forward_speed, state.sidestep_speed, state.turn_speed],
            &[how.distance, how.min_distance, how.fail_distance, how.run_beyond],
            &[how.speed, how.final_heading],
            &[it.scale, it.friction, it.elasticity, it.translucency, it.default_script_intensity],
        ];
        numbers.into_iter().flatten().all(|number| number.is_finite())
            && [self.velocity, self.spin, it.acceleration].into_iter().all(Numbers::are_finite)
            && [self.position, movement.goal].into_iter().all(Numbers::are_finite)
    }
}
