//! Animations, their hooks, and motion tables.

use super::primitives::read_frames;
use super::{Codec, Decoded, Reader, Wire, Writer, bit_for};
use crate::records::*;

const HAS_ROOT_MOTION: u32 = 1;
const HAS_VELOCITY: u8 = 1;
const HAS_OMEGA: u8 = 2;
const FIRST_GFX_OBJ: u32 = 0x0100_0000;

wire! {
    Fade { start, end, seconds }
    AttackCone { part, left, right, radius, height }
    Emitter { info, part, offset, emitter }
    ClipRef { animation, low_frame, high_frame, frame_rate }
}

impl Codec for Animation {
    fn key(&self) -> u32 {
        self.id
    }

    fn read(id: u32, r: &mut Reader) -> Decoded<Self> {
        let [flags, part_count, frame_count] = r.get::<[u32; 3]>()?;
        let (parts, frames) = (part_count as usize, frame_count as usize);
        let root_motion =
            (flags & HAS_ROOT_MOTION != 0).then(|| read_frames(r, frames)).transpose()?;
        let frames = r.list_with(frames, key_frame_bytes(parts), |r| read_key_frame(r, parts))?;
        Ok(Self { id, flags: flags & !HAS_ROOT_MOTION, part_count, root_motion, frames })
    }

    fn write(&self, w: &mut Writer) {
        w.put(&(self.flags & !HAS_ROOT_MOTION | bit_for(&self.root_motion, HAS_ROOT_MOTION)));
        w.put(&self.part_count);
        w.count::<u32>(self.frames.len(), "frames");
        if let Some(root_motion) = &self.root_motion {
            w.exactly(self.frames.len(), root_motion, "frames of root motion");
        }
        for frame in &self.frames {
            write_key_frame(w, frame, self.part_count as usize);
        }
    }
}

/// The size of a key frame without hooks.
pub(super) fn key_frame_bytes(parts: usize) -> usize {
    parts.saturating_mul(Frame::MIN_BYTES).saturating_add(4)
}

pub(super) fn read_key_frame(r: &mut Reader, parts: usize) -> Decoded<KeyFrame> {
    Ok(KeyFrame { parts: read_frames(r, parts)?, hooks: r.get()? })
}

pub(super) fn write_key_frame(w: &mut Writer, frame: &KeyFrame, parts: usize) {
    w.exactly(parts, &frame.parts, "parts in each pose");
    w.put(&frame.hooks);
}

impl Wire for Hook {
    const MIN_BYTES: usize = 8;

    fn read(r: &mut Reader) -> Decoded<Self> {
        let (number, direction) = r.get()?;
        let kind = read_payload(r, number)?;
        r.align()?;
        Ok(Self { direction, kind })
    }

    fn write(&self, w: &mut Writer) {
        w.put(&(self.kind.number(), self.direction));
        write_payload(w, self.kind);
        w.align();
    }
}

fn read_payload(r: &mut Reader, number: u32) -> Decoded<HookKind> {
    use HookKind::*;
    Ok(match number {
        0 => NoOp,
        1 => Sound { wave: r.get()? },
        2 => SoundTable { sound: r.get()? },
        3 => Attack(r.get()?),
        4 => AnimationDone,
        5 => ReplaceObject { part: r.get()?, model: read_packed_model(r)? },
        6 => Ethereal { on: r.get()? },
        7 => TransparentPart { part: r.get()?, fade: r.get()? },
        8 => Luminous(r.get()?),
        9 => LuminousPart { part: r.get()?, fade: r.get()? },
        10 => Diffuse(r.get()?),
        11 => DiffusePart { part: r.get()?, fade: r.get()? },
        12 => Scale { end: r.get()?, seconds: r.get()? },
        13 => CreateParticle(r.get()?),
        14 => DestroyParticle { emitter: r.get()? },
        15 => StopParticle { emitter: r.get()? },
        16 => NoDraw { on: r.get()? },
        17 => DefaultScript,
        18 => DefaultScriptPart { part: r.get()? },
        19 => CallPes { script: r.get()?, pause: r.get()? },
        20 => Transparent(r.get()?),
        21 => {
            let (wave, [probability, priority, volume]) = r.get::<(u32, [f32; 3])>()?;
            SoundTweaked { wave, probability, priority, volume }
        }
        22 => SetOmega { omega: r.get()? },
        23 => TextureVelocity { speed: r.get()? },
        24 => TextureVelocityPart { part: r.get()?, speed: r.get()? },
        25 => SetLight { on: r.get()? },
        26 => CreateBlockingParticle(r.get()?),
        _ => return Err(r.fault(format!("has a hook of type {number}, and the last is 26"))),
    })
}

fn write_payload(w: &mut Writer, kind: HookKind) {
    use HookKind::*;
    match kind {
        NoOp | AnimationDone | DefaultScript => {}
        Sound { wave: word }
        | SoundTable { sound: word }
        | DestroyParticle { emitter: word }
        | StopParticle { emitter: word }
        | DefaultScriptPart { part: word } => w.put(&word),
        Attack(cone) => w.put(&cone),
        ReplaceObject { part, model } => {
            w.put(&part);
            write_packed_model(w, model);
        }
        Ethereal { on } | NoDraw { on } | SetLight { on } => w.put(&on),
        TransparentPart { part, fade }
        | LuminousPart { part, fade }
        | DiffusePart { part, fade } => {
            w.put(&(part, fade));
        }
        Luminous(fade) | Diffuse(fade) | Transparent(fade) => w.put(&fade),
        Scale { end, seconds } => w.put(&(end, seconds)),
        CreateParticle(emitter) | CreateBlockingParticle(emitter) => w.put(&emitter),
        CallPes { script, pause } => w.put(&(script, pause)),
        SoundTweaked { wave, probability, priority, volume } => {
            w.put(&(wave, [probability, priority, volume]));
        }
        SetOmega { omega } => w.put(&omega),
        TextureVelocity { speed } => w.put(&speed),
        TextureVelocityPart { part, speed } => w.put(&(part, speed)),
    }
}

/// A GfxObj's id less the first: 16 bits, or the high half with its top bit set and then the low.
fn read_packed_model(r: &mut Reader) -> Decoded<u32> {
    let first = u32::from(r.get::<u16>()?);
    if first & 0x8000 == 0 {
        return Ok(FIRST_GFX_OBJ + first);
    }
    Ok(FIRST_GFX_OBJ + ((first & 0x3FFF) << 16 | u32::from(r.get::<u16>()?)))
}

fn write_packed_model(w: &mut Writer, model: u32) {
    let index = model.wrapping_sub(FIRST_GFX_OBJ);
    w.require(index < 1 << 30, || format!("a hook swaps in 0x{model:08X}, which is no GfxObj"));
    if index >= 0x4000 {
        w.put(&(0x8000 | (index >> 16) as u16));
    }
    w.put(&(index as u16));
}

impl Codec for MotionTable {
    fn key(&self) -> u32 {
        self.id
    }

    fn read(id: u32, r: &mut Reader) -> Decoded<Self> {
        Ok(Self {
            id,
            default_style: r.get()?,
            style_defaults: r.get()?,
            cycles: r.get()?,
            modifiers: r.get()?,
            links: r.get()?,
        })
    }

    fn write(&self, w: &mut Writer) {
        w.put(&self.default_style);
        w.put(&self.style_defaults);
        w.put(&self.cycles);
        w.put(&self.modifiers);
        w.put(&self.links);
    }
}

impl Wire for MotionData {
    const MIN_BYTES: usize = 4;

    fn read(r: &mut Reader) -> Decoded<Self> {
        let &[clip_count, bits, flags, _padding] = r.array()?;
        Ok(Self {
            bits,
            flags: flags & !(HAS_VELOCITY | HAS_OMEGA),
            clips: r.list(clip_count.into())?,
            velocity: r.get_if(flags & HAS_VELOCITY != 0)?,
            omega: r.get_if(flags & HAS_OMEGA != 0)?,
        })
    }

    fn write(&self, w: &mut Writer) {
        let present =
            self.velocity.map_or(0, |_| HAS_VELOCITY) | self.omega.map_or(0, |_| HAS_OMEGA);
        w.count::<u8>(self.clips.len(), "clips in a motion");
        w.bytes(&[self.bits, self.flags & !(HAS_VELOCITY | HAS_OMEGA) | present, 0]);
        w.all(&self.clips);
        w.all(&self.velocity);
        w.all(&self.omega);
    }
}
