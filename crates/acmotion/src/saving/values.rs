//! Numbers, and the engine's public values. Numbers are little-endian and keep all of their bits.

use super::{Reader, Saved, Writer, unchecked, within};
use crate::geometry::Plane;
use crate::*;

macro_rules! integers {
    ($($integer:ty),+) => {$(
        impl Saved for $integer {
            #[inline]
            fn save(&self, to: &mut Writer) {
                to.0.extend_from_slice(&self.to_le_bytes());
            }

            #[inline]
            fn load(from: &mut Reader) -> Result<Self> {
                from.take().map(Self::from_le_bytes)
            }
        }
    )+};
}

integers!(u8, u16, u32, u64);

macro_rules! floats {
    ($($float:ty),+) => {$(
        /// Any number but NaN.
        impl Saved for $float {
            #[inline]
            fn save(&self, to: &mut Writer) {
                to.put(&self.to_bits());
            }

            #[inline]
            fn load(from: &mut Reader) -> Result<Self> {
                let number = Self::from_bits(from.get()?);
                from.checked(number, !number.is_nan())
            }
        }
    )+};
}

floats!(f32, f64);

/// An index has 32 bits on every platform.
impl Saved for usize {
    fn save(&self, to: &mut Writer) {
        to.put(&(*self as u32));
    }

    fn load(from: &mut Reader) -> Result<Self> {
        Ok(from.get::<u32>()? as Self)
    }
}

impl Saved for bool {
    #[inline]
    fn save(&self, to: &mut Writer) {
        to.put(&u8::from(*self));
    }

    #[inline]
    fn load(from: &mut Reader) -> Result<Self> {
        Ok(within(0..=1u8)(from)? == 1)
    }
}

impl Saved for Vec3 {
    #[inline]
    fn save(&self, to: &mut Writer) {
        to.put(&<[f32; 3]>::from(*self));
    }

    #[inline]
    fn load(from: &mut Reader) -> Result<Self> {
        let vector = Self::from(from.get::<[f32; 3]>()?);
        from.checked(vector, vector.is_finite())
    }
}

impl Saved for Quat {
    #[inline]
    fn save(&self, to: &mut Writer) {
        to.put(&<[f32; 4]>::from(*self));
    }

    #[inline]
    fn load(from: &mut Reader) -> Result<Self> {
        let rotation = Self::from(from.get::<[f32; 4]>()?);
        from.checked(rotation, (rotation.dot(rotation) - 1.0).abs() < 1e-3)
    }
}

impl Saved for Position {
    #[inline]
    fn save(&self, to: &mut Writer) {
        let Self { cell, origin, rotation } = self;
        to.put(cell).put(origin).put(rotation);
    }

    /// It may be further out than a caller may give: a missile can rise for ever, and a giant can
    /// hold a body far off.
    #[inline]
    fn load(from: &mut Reader) -> Result<Self> {
        let position = Self { cell: from.get()?, origin: from.get()?, rotation: from.get()? };
        let Vec3 { x, y, z } = position.origin;
        from.checked(position, x.abs() <= 1e8 && y.abs() <= 1e8 && z.abs() <= 1e10)
    }
}

saved_newtypes!(AnimationId, CellId, HoldingLocation, LandblockId, Motion, MotionTableId, SetupId);

saved_structs! {
    BodyId { index, generation };
    Plane { normal, d };
    Skills { run, jump, burden, given_run_rate } if |skills| skills.validate().is_ok();
    Key { motion, hold, speed } if |key| motion::checked_speed("speed", key.speed).is_ok();
    Action { motion, speed, stamp, autonomous };
    Inputs { was_commanded, actions, jump };
    MoveParams {
        distance, min_distance, fail_distance, speed, run_beyond, final_heading, hold, can_walk,
        can_run, can_charge, move_towards, move_away, sticky, between_cylinders, stop_first,
    } if |params| params.validate().is_ok();
    Obstacle { cell, surface, polygon, normal: unchecked };
    Event { body, kind };
    Hook { kind: unchecked };
}

saved_enums! {
    BodyKind { 0 => Player, 1 => Creature, 2 => Object, 3 => Missile };
    Pk { 0 => Peaceful, 1 => Lite, 2 => Killer, 3 => Impenetrable };
    Hold { 0 => Default, 1 => Walk, 2 => Run };
    Goal { 0 => Place(place: unchecked), 1 => Body(body) };
    MoveFailure { 0 => Cancelled, 1 => TooFar, 2 => TargetLost, 3 => Teleported, 4 => NoSuchMotion };
    ThingKind { 0 => Building, 1 => Static, 2 => Scenery, 3 => Furniture };
    Surface {
        0 => Terrain,
        1 => OpenSea,
        2 => Room,
        3 => Thing { kind, model },
        4 => Body(body),
        5 => Void,
        6 => Barrier { house },
    };
    EventKind {
        0 => Hook(hook),
        1 => TookOff,
        2 => Landed { speed },
        3 => Touched { other },
        4 => HitMap { normal },
        5 => ChangedCell { from, to },
        6 => Arrived,
        7 => MoveFailed { reason },
        8 => NoProgress,
        9 => TouchBegan { other },
        10 => TouchEnded { other },
        11 => Saw { other },
        12 => LostSight { other },
        13 => SawAgain { other },
        14 => Forgot { other },
    };
}
