use std::fmt;

use acmotion_dat::records::HookKind;

/// Something that a clip sets off as it passes a frame: a sound, a blow, a door turning solid.
/// It prints as its name.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hook {
    /// Its type, with the payload that the animation stores.
    pub kind: HookKind,
}

#[rustfmt::skip]
const NAMES: [&str; 27] = [
    "NoOp", "Sound", "SoundTable", "Attack", "AnimationDone", "ReplaceObject", "Ethereal",
    "TransparentPart", "Luminous", "LuminousPart", "Diffuse", "DiffusePart", "Scale",
    "CreateParticle", "DestroyParticle", "StopParticle", "NoDraw", "DefaultScript",
    "DefaultScriptPart", "CallPES", "Transparent", "SoundTweaked", "SetOmega", "TextureVelocity",
    "TextureVelocityPart", "SetLight", "CreateBlockingParticle",
];

impl Hook {
    /// What the queue itself fires when a clip ends while a one-shot clip is at its head.
    pub(super) const DONE: Self = Self { kind: HookKind::AnimationDone };

    /// The game's number for its type, from 0 to 26.
    pub fn number(&self) -> u32 {
        self.kind.number()
    }

    /// The game's name for its type, such as `SoundTable`.
    pub fn name(&self) -> &'static str {
        NAMES[self.number() as usize]
    }
}

impl fmt::Display for Hook {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
