//! Events in a clip.

use super::Frame;

plain! {
    /// An event at a key frame.
    #[derive(Copy)]
    pub struct Hook {
        /// 1 fires in forward play, -1 in reverse play, 0 in both.
        pub direction: i32,
        /// What happens.
        #[cfg_attr(feature = "serde", serde(flatten))]
        pub kind: HookKind,
    }

    /// A value that changes at an even rate.
    #[derive(Copy, Default)]
    pub struct Fade {
        /// The first value.
        pub start: f32,
        /// The last value.
        pub end: f32,
        /// How long it takes.
        pub seconds: f32,
    }

    /// The wedge that a blow covers.
    #[derive(Copy, Default)]
    pub struct AttackCone {
        /// The part that strikes.
        pub part: u32,
        /// The direction of its left edge.
        pub left: [f32; 2],
        /// The direction of its right edge.
        pub right: [f32; 2],
        /// Its reach.
        pub radius: f32,
        /// Its height.
        pub height: f32,
    }

    /// A source of particles.
    #[derive(Copy, Default)]
    pub struct Emitter {
        /// The record that describes it.
        #[cfg_attr(feature = "serde", serde(with = "super::hex"))]
        pub info: u32,
        /// The part that carries it.
        pub part: u32,
        /// Where on that part.
        pub offset: Frame,
        /// The number by which later hooks stop it.
        pub emitter: u32,
    }

    /// The 27 types of hook, in the order of their type numbers. A `part` is an index into the
    /// Setup's parts.
    #[derive(Copy)]
    #[cfg_attr(feature = "serde", serde(tag = "type"))]
    pub enum HookKind {
        /// Does nothing.
        NoOp,
        /// Plays a wave.
        Sound {
            /// The wave's id.
            #[cfg_attr(feature = "serde", serde(with = "super::hex"))]
            wave: u32,
        },
        /// Plays a sound from the body's table.
        SoundTable {
            /// The table's key.
            sound: u32,
        },
        /// Strikes.
        Attack(AttackCone),
        /// Completes a queued motion.
        AnimationDone,
        /// Swaps a part's model.
        ReplaceObject {
            /// The part.
            part: u8,
            /// Its new GfxObj.
            #[cfg_attr(feature = "serde", serde(with = "super::hex"))]
            model: u32,
        },
        /// Lets bodies through, or stops doing so.
        Ethereal {
            /// Whether they pass.
            on: bool,
        },
        /// Fades one part's transparency.
        TransparentPart {
            /// The part.
            part: u32,
            /// The change.
            fade: Fade,
        },
        /// Fades the glow.
        Luminous(Fade),
        /// Fades one part's glow.
        LuminousPart {
            /// The part.
            part: u32,
            /// The change.
            fade: Fade,
        },
        /// Fades the diffuse light.
        Diffuse(Fade),
        /// Fades one part's diffuse light.
        DiffusePart {
            /// The part.
            part: u32,
            /// The change.
            fade: Fade,
        },
        /// Grows or shrinks the body.
        Scale {
            /// The final scale.
            end: f32,
            /// How long it takes.
            seconds: f32,
        },
        /// Starts an emitter.
        CreateParticle(Emitter),
        /// Removes an emitter and its particles.
        DestroyParticle {
            /// Its number.
            emitter: u32,
        },
        /// Stops an emitter.
        StopParticle {
            /// Its number.
            emitter: u32,
        },
        /// Hides or shows the body.
        NoDraw {
            /// Whether it is hidden.
            on: bool,
        },
        /// Plays the body's default script.
        DefaultScript,
        /// Plays the default script of what a part holds.
        DefaultScriptPart {
            /// The part.
            part: u32,
        },
        /// Plays an effect script.
        #[cfg_attr(feature = "serde", serde(rename = "CallPES"))]
        CallPes {
            /// The script's id.
            #[cfg_attr(feature = "serde", serde(with = "super::hex"))]
            script: u32,
            /// The longest wait before it, in seconds.
            pause: f32,
        },
        /// Fades the transparency.
        Transparent(Fade),
        /// Plays a wave, perhaps.
        SoundTweaked {
            /// The wave's id.
            #[cfg_attr(feature = "serde", serde(with = "super::hex"))]
            wave: u32,
            /// The chance that it plays.
            probability: f32,
            /// Its rank among other sounds.
            priority: f32,
            /// Its loudness.
            volume: f32,
        },
        /// Sets the body's spin.
        SetOmega {
            /// Radians a second about each axis.
            omega: [f32; 3],
        },
        /// Scrolls the textures.
        TextureVelocity {
            /// In u and v.
            speed: [f32; 2],
        },
        /// Scrolls one part's textures.
        TextureVelocityPart {
            /// The part.
            part: u32,
            /// In u and v.
            speed: [f32; 2],
        },
        /// Switches the Setup's lights.
        SetLight {
            /// Whether they shine.
            on: bool,
        },
        /// Starts an emitter unless its number is in use.
        CreateBlockingParticle(Emitter),
    }
}

impl HookKind {
    /// The type number in the files, 0 to 26.
    pub fn number(&self) -> u32 {
        match self {
            Self::NoOp => 0,
            Self::Sound { .. } => 1,
            Self::SoundTable { .. } => 2,
            Self::Attack(_) => 3,
            Self::AnimationDone => 4,
            Self::ReplaceObject { .. } => 5,
            Self::Ethereal { .. } => 6,
            Self::TransparentPart { .. } => 7,
            Self::Luminous(_) => 8,
            Self::LuminousPart { .. } => 9,
            Self::Diffuse(_) => 10,
            Self::DiffusePart { .. } => 11,
            Self::Scale { .. } => 12,
            Self::CreateParticle(_) => 13,
            Self::DestroyParticle { .. } => 14,
            Self::StopParticle { .. } => 15,
            Self::NoDraw { .. } => 16,
            Self::DefaultScript => 17,
            Self::DefaultScriptPart { .. } => 18,
            Self::CallPes { .. } => 19,
            Self::Transparent(_) => 20,
            Self::SoundTweaked { .. } => 21,
            Self::SetOmega { .. } => 22,
            Self::TextureVelocity { .. } => 23,
            Self::TextureVelocityPart { .. } => 24,
            Self::SetLight { .. } => 25,
            Self::CreateBlockingParticle(_) => 26,
        }
    }
}
