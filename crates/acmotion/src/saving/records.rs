//! The types of `acmotion-dat` that a state can hold: an event's hook, and an object's looks.

use acmotion_dat::records::{
    Appearance, AttackCone, Emitter, Fade, Frame, HookKind, PaletteChange, PartChange,
    TextureChange,
};

use crate::{saved_enums, saved_structs};

saved_structs! {
    Appearance { palette, palettes, textures, parts };
    PaletteChange { palette, first, count };
    TextureChange { part, old, new };
    PartChange { part, model };

    Fade { start, end, seconds };
    AttackCone { part, left, right, radius, height };
    Emitter { info, part, offset, emitter };
    Frame { origin, rotation };
}

saved_enums! {
    HookKind {
        0 => NoOp,
        1 => Sound { wave },
        2 => SoundTable { sound },
        3 => Attack(cone),
        4 => AnimationDone,
        5 => ReplaceObject { part, model },
        6 => Ethereal { on },
        7 => TransparentPart { part, fade },
        8 => Luminous(fade),
        9 => LuminousPart { part, fade },
        10 => Diffuse(fade),
        11 => DiffusePart { part, fade },
        12 => Scale { end, seconds },
        13 => CreateParticle(emitter),
        14 => DestroyParticle { emitter },
        15 => StopParticle { emitter },
        16 => NoDraw { on },
        17 => DefaultScript,
        18 => DefaultScriptPart { part },
        19 => CallPes { script, pause },
        20 => Transparent(fade),
        21 => SoundTweaked { wave, probability, priority, volume },
        22 => SetOmega { omega },
        23 => TextureVelocity { speed },
        24 => TextureVelocityPart { part, speed },
        25 => SetLight { on },
        26 => CreateBlockingParticle(emitter),
    };
}
