//! The part of a create message that matters to movement.

use acmotion::{MotionTableId, Position, SetupId, Vec3};
use acmotion_dat::records::Appearance;

use super::wire::{Decoded, Reader, Wire, Writer, flag, wire_fields};
use super::{Movement, ObjectId, PhysicsState, Seq};

const SETUP: u32 = 0x1;
const MOTION_TABLE: u32 = 0x2;
const VELOCITY: u32 = 0x4;
const ACCELERATION: u32 = 0x8;
const OMEGA: u32 = 0x10;
const PARENT: u32 = 0x20;
const CHILDREN: u32 = 0x40;
const SCALE: u32 = 0x80;
const FRICTION: u32 = 0x100;
const ELASTICITY: u32 = 0x200;
const SOUND_TABLE: u32 = 0x800;
const SCRIPT_TABLE: u32 = 0x1000;
const DEFAULT_SCRIPT: u32 = 0x2000;
const DEFAULT_SCRIPT_INTENSITY: u32 = 0x4000;
const POSITION: u32 = 0x8000;
const MOVEMENT: u32 = 0x1_0000;
const PLACEMENT: u32 = 0x2_0000;
const TRANSLUCENCY: u32 = 0x4_0000;

/// An object's physics, as a create or update message gives it. `None` is not on the wire.
///
/// The appearance before it and the game's description after it, which holds the name, are its
/// [`Looks`](super::Looks). Encoding writes an empty appearance and stops where a server appends that description.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Description {
    /// How it takes part in physics.
    pub state: PhysicsState,
    /// What it is doing as it appears.
    pub activity: Option<Activity>,
    /// Where it is. Things in a pack have no position.
    pub position: Option<Position>,
    /// Its motions.
    pub motion_table: Option<MotionTableId>,
    /// The id of its sounds.
    pub sound_table: Option<u32>,
    /// The id of its visual effects.
    pub script_table: Option<u32>,
    /// Its figure.
    pub setup: Option<SetupId>,
    /// Who holds it.
    pub parent: Option<Attachment>,
    /// What it holds.
    pub children: Option<Vec<Attachment>>,
    /// A multiple of the figure's size.
    pub scale: Option<f32>,
    /// The share of its speed that it loses in a second on the ground.
    pub friction: Option<f32>,
    /// How much it bounces.
    pub elasticity: Option<f32>,
    /// From 0, opaque, to 1.
    pub translucency: Option<f32>,
    /// Metres a second, in world axes.
    pub velocity: Option<Vec3>,
    /// Metres a second squared, in world axes.
    pub acceleration: Option<Vec3>,
    /// Its spin, in radians a second about world axes.
    pub omega: Option<Vec3>,
    /// The effect that it plays when it hits something.
    pub default_script: Option<u32>,
    /// How strongly.
    pub default_script_intensity: Option<f32>,
    /// Where each of its counters stands.
    pub seqs: Seqs,
}

/// What an object is doing as it appears.
#[derive(Clone, Debug, PartialEq)]
pub enum Activity {
    /// A movement.
    Moving {
        /// The movement.
        movement: Movement,
        /// Whether its own client asked for it.
        autonomous: bool,
    },
    /// The message has room for a movement, but none is in it.
    Idle,
    /// One of its setup's resting poses.
    Placement(u32),
}

/// One end of a hold: the other object, and where on the holder the held one is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Attachment {
    /// The other object.
    pub object: ObjectId,
    /// Such as 1, the right hand.
    pub location: u32,
}

/// All of an object's sequence numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Seqs {
    /// Counts its positions.
    pub position: Seq,
    /// Counts its movements.
    pub movement: Seq,
    /// Counts its physics states.
    pub state: Seq,
    /// Counts its velocities.
    pub vector: Seq,
    /// Counts its teleports.
    pub teleport: Seq,
    /// Counts the times that the server has taken control of it.
    pub server_control: Seq,
    /// Counts the times that the server has overruled its client.
    pub force_position: Seq,
    /// Counts its changes of looks.
    pub appearance: Seq,
    /// Counts its lives: for a player, logins.
    pub instance: Seq,
}

wire_fields! {
    Attachment { object, location }
    Seqs {
        position, movement, state, vector, teleport, server_control, force_position, appearance,
        instance
    }
}

impl Wire for Box<Description> {
    fn read(from: &mut Reader) -> Decoded<Self> {
        from.get::<Appearance>()?;
        Description::read_physics(from).map(Box::new)
    }

    fn write(&self, to: &mut Writer) {
        to.put(&Appearance::default()).put(&self.flags()).put(&self.state);
        match &self.activity {
            Some(Activity::Moving { movement, autonomous }) => {
                to.sized(movement).put(&u32::from(*autonomous))
            }
            Some(Activity::Idle) => to.put(&0u32),
            Some(Activity::Placement(placement)) => to.put(placement),
            None => to,
        };
        to.put_some(&self.position).put_some(&self.motion_table).put_some(&self.sound_table);
        to.put_some(&self.script_table).put_some(&self.setup).put_some(&self.parent);
        if let Some(children) = &self.children {
            to.put(&(children.len() as u32)).list(children);
        }
        to.put_some(&self.scale).put_some(&self.friction).put_some(&self.elasticity);
        to.put_some(&self.translucency);
        to.put_some(&self.velocity).put_some(&self.acceleration).put_some(&self.omega);
        to.put_some(&self.default_script).put_some(&self.default_script_intensity);
        to.put(&self.seqs).align();
    }
}

impl Description {
    pub(super) fn read_physics(from: &mut Reader) -> Decoded<Self> {
        let flags: u32 = from.get()?;
        Ok(Self {
            state: from.get()?,
            activity: read_activity(from, flags)?,
            position: from.get_if(flags, POSITION)?,
            motion_table: from.get_if(flags, MOTION_TABLE)?,
            sound_table: from.get_if(flags, SOUND_TABLE)?,
            script_table: from.get_if(flags, SCRIPT_TABLE)?,
            setup: from.get_if(flags, SETUP)?,
            parent: from.get_if(flags, PARENT)?,
            children: from.get_if(flags, CHILDREN)?.map(|count| from.list(count)).transpose()?,
            scale: from.get_if(flags, SCALE)?,
            friction: from.get_if(flags, FRICTION)?,
            elasticity: from.get_if(flags, ELASTICITY)?,
            translucency: from.get_if(flags, TRANSLUCENCY)?,
            velocity: from.get_if(flags, VELOCITY)?,
            acceleration: from.get_if(flags, ACCELERATION)?,
            omega: from.get_if(flags, OMEGA)?,
            default_script: from.get_if(flags, DEFAULT_SCRIPT)?,
            default_script_intensity: from.get_if(flags, DEFAULT_SCRIPT_INTENSITY)?,
            seqs: from.get()?,
        })
    }

    fn flags(&self) -> u32 {
        let activity = match self.activity {
            Some(Activity::Placement(_)) => PLACEMENT,
            Some(_) => MOVEMENT,
            None => 0,
        };
        activity
            | flag(&self.position, POSITION)
            | flag(&self.motion_table, MOTION_TABLE)
            | flag(&self.sound_table, SOUND_TABLE)
            | flag(&self.script_table, SCRIPT_TABLE)
            | flag(&self.setup, SETUP)
            | flag(&self.parent, PARENT)
            | flag(&self.children, CHILDREN)
            | flag(&self.scale, SCALE)
            | flag(&self.friction, FRICTION)
            | flag(&self.elasticity, ELASTICITY)
            | flag(&self.translucency, TRANSLUCENCY)
            | flag(&self.velocity, VELOCITY)
            | flag(&self.acceleration, ACCELERATION)
            | flag(&self.omega, OMEGA)
            | flag(&self.default_script, DEFAULT_SCRIPT)
            | flag(&self.default_script_intensity, DEFAULT_SCRIPT_INTENSITY)
    }
}

fn read_activity(from: &mut Reader, flags: u32) -> Decoded<Option<Activity>> {
    Ok(match from.get_if::<u32>(flags, MOVEMENT)? {
        Some(0) => Some(Activity::Idle),
        Some(length) => Some(Activity::Moving {
            movement: from.section(length as usize)?.get()?,
            autonomous: from.get::<u32>()? != 0,
        }),
        None => from.get_if(flags, PLACEMENT)?.map(Activity::Placement),
    })
}
