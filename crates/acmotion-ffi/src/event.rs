//! What happens in a tick, flattened into plain structs.

use acmotion::{BodyId, Event, EventKind, Hook, HookKind, MoveFailure, Quat, Vec3};

use crate::space::{AcmFrame, AcmVec3};

/// Something that a clip sets off as it passes a frame. Fields that its kind lacks are zero.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct AcmHook {
    /// The game's number for its type, such as 1 for a sound, 2 for a sound from the table, 3 for an
    /// attack and 6 for turning ethereal.
    pub kind: u32,
    /// The part that it acts on.
    pub part: u32,
    /// Its wave, sound, model, script or emitter description. A switch has 1 for on.
    pub id: u32,
    /// The particle emitter that it makes, stops or destroys.
    pub emitter: u32,
    /// A fade's start, end and seconds; a scaling's 0, end and seconds; a sound's probability,
    /// priority and volume; an attack's radius and height; a script's pause; a texture's speed; or
    /// a spin.
    pub values: AcmVec3,
    /// The left edge of an attack's cone.
    pub left: AcmVec3,
    /// Its right edge.
    pub right: AcmVec3,
    /// Where on its part a new emitter is.
    pub offset: AcmFrame,
}

impl From<&Hook> for AcmHook {
    fn from(hook: &Hook) -> Self {
        use HookKind::*;
        let plain = Self { kind: hook.number(), ..Self::default() };
        let values = |x, y, z| Self { values: AcmVec3 { x, y, z }, ..plain };
        let level = |[x, y]: [f32; 2]| AcmVec3 { x, y, z: 0.0 };
        match hook.kind {
            Sound { wave: id } | SoundTable { sound: id } => Self { id, ..plain },
            SoundTweaked { wave: id, probability, priority, volume } => {
                Self { id, ..values(probability, priority, volume) }
            }
            Attack(cone) => Self {
                part: cone.part,
                left: level(cone.left),
                right: level(cone.right),
                ..values(cone.radius, cone.height, 0.0)
            },
            ReplaceObject { part, model } => Self { part: part.into(), id: model, ..plain },
            Ethereal { on } | NoDraw { on } | SetLight { on } => Self { id: on.into(), ..plain },
            Transparent(fade) | Luminous(fade) | Diffuse(fade) => {
                values(fade.start, fade.end, fade.seconds)
            }
            TransparentPart { part, fade }
            | LuminousPart { part, fade }
            | DiffusePart { part, fade } => {
                Self { part, ..values(fade.start, fade.end, fade.seconds) }
            }
            Scale { end, seconds } => values(0.0, end, seconds),
            CreateParticle(new) | CreateBlockingParticle(new) => {
                let (origin, rotation) =
                    (Vec3::from(new.offset.origin), Quat::from(new.offset.rotation));
                let offset = AcmFrame { origin: origin.into(), rotation: rotation.into() };
                Self { part: new.part, id: new.info, emitter: new.emitter, offset, ..plain }
            }
            DestroyParticle { emitter } | StopParticle { emitter } => Self { emitter, ..plain },
            DefaultScriptPart { part } => Self { part, ..plain },
            CallPes { script, pause } => Self { id: script, ..values(pause, 0.0, 0.0) },
            SetOmega { omega: [x, y, z] } => values(x, y, z),
            TextureVelocity { speed: [u, v] } => values(u, v, 0.0),
            TextureVelocityPart { part, speed: [u, v] } => Self { part, ..values(u, v, 0.0) },
            _ => plain,
        }
    }
}

/// The kinds of event. Pass over any that you do not know.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum AcmEventKind {
    /// One that this interface has no name for.
    #[default]
    Unknown = 0,
    /// Its animation passed a hook, such as a footstep.
    Hook = 1,
    /// It left walkable ground, by a jump or a fall.
    TookOff = 2,
    /// It reached walkable ground.
    Landed = 3,
    /// It moved into another body, solid or ethereal.
    Touched = 4,
    /// It flew into the map.
    HitMap = 5,
    /// It is in another cell.
    ChangedCell = 6,
    /// Its move-to or turn-to is done.
    Arrived = 7,
    /// Its move-to or turn-to has ended without arriving.
    MoveFailed = 8,
    /// Its move-to is getting no nearer. It keeps trying.
    NoProgress = 9,
    /// It is in touch with another body. Only one that reports touches gets this and the next.
    TouchBegan = 10,
    /// It is no longer in touch with a body, which may have been removed.
    TouchEnded = 11,
    /// It sees a body that it did not know of. Only an observer gets this and the next three.
    Saw = 12,
    /// It no longer sees a body, but still knows of it.
    LostSight = 13,
    /// It sees a body that it had lost sight of and not yet forgotten.
    SawAgain = 14,
    /// It has forgotten a body, which has been out of sight for 25 seconds or was removed.
    Forgot = 15,
}

/// Why a move-to or a turn-to ended without arriving.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum AcmMoveFailure {
    /// The event is of another kind.
    #[default]
    None = 0,
    /// A key, a server state or another order took over.
    Cancelled = 1,
    /// The body got further than the fail distance from where it began.
    TooFar = 2,
    /// The body that it was steered toward was removed or teleported.
    TargetLost = 3,
    /// The body itself was teleported.
    Teleported = 4,
    /// Its motion table cannot walk or turn from what it is doing.
    NoSuchMotion = 5,
}

/// Something that happened to a body. Fields that its kind lacks are zero.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct AcmEvent {
    /// Whom it happened to.
    pub body: u64,
    /// The other body of a touch or a sighting.
    pub other: u64,
    /// What happened.
    pub kind: AcmEventKind,
    /// Why its move failed.
    pub failure: AcmMoveFailure,
    /// The cell that it left.
    pub from_cell: u32,
    /// The cell that it is in.
    pub to_cell: u32,
    /// How fast it was falling when it landed, in m/s.
    pub speed: f32,
    /// Of the surface that it hit, in world axes.
    pub normal: AcmVec3,
    /// The hook that it passed.
    pub hook: AcmHook,
}

impl From<&Event> for AcmEvent {
    fn from(event: &Event) -> Self {
        let plain = |kind| Self { body: event.body.to_bits(), kind, ..Self::default() };
        let with = |other: BodyId, kind| Self { other: other.to_bits(), ..plain(kind) };
        match event.kind {
            EventKind::Hook(ref hook) => Self { hook: hook.into(), ..plain(AcmEventKind::Hook) },
            EventKind::TookOff => plain(AcmEventKind::TookOff),
            EventKind::Landed { speed, .. } => Self { speed, ..plain(AcmEventKind::Landed) },
            EventKind::Touched { other, .. } => with(other, AcmEventKind::Touched),
            EventKind::TouchBegan { other, .. } => with(other, AcmEventKind::TouchBegan),
            EventKind::TouchEnded { other, .. } => with(other, AcmEventKind::TouchEnded),
            EventKind::Saw { other, .. } => with(other, AcmEventKind::Saw),
            EventKind::LostSight { other, .. } => with(other, AcmEventKind::LostSight),
            EventKind::SawAgain { other, .. } => with(other, AcmEventKind::SawAgain),
            EventKind::Forgot { other, .. } => with(other, AcmEventKind::Forgot),
            EventKind::HitMap { normal, .. } => {
                Self { normal: normal.into(), ..plain(AcmEventKind::HitMap) }
            }
            EventKind::ChangedCell { from, to, .. } => {
                Self { from_cell: from.0, to_cell: to.0, ..plain(AcmEventKind::ChangedCell) }
            }
            EventKind::Arrived => plain(AcmEventKind::Arrived),
            EventKind::MoveFailed { reason, .. } => {
                Self { failure: reason.into(), ..plain(AcmEventKind::MoveFailed) }
            }
            EventKind::NoProgress => plain(AcmEventKind::NoProgress),
            _ => plain(AcmEventKind::Unknown),
        }
    }
}

impl From<MoveFailure> for AcmMoveFailure {
    fn from(reason: MoveFailure) -> Self {
        match reason {
            MoveFailure::Cancelled => Self::Cancelled,
            MoveFailure::TooFar => Self::TooFar,
            MoveFailure::TargetLost => Self::TargetLost,
            MoveFailure::Teleported => Self::Teleported,
            MoveFailure::NoSuchMotion => Self::NoSuchMotion,
            _ => Self::None,
        }
    }
}
