//! Sound tables.

plain! {
    /// The waves that an object plays for each kind of sound (ids 0x20......).
    #[derive(Default)]
    pub struct SoundTable {
        /// The record's id.
        #[cfg_attr(feature = "serde", serde(with = "super::hex"))]
        pub id: u32,
        /// Stored before the others, and never played.
        pub root: Sound,
        /// What hooks look up.
        pub sounds: Vec<Sound>,
    }

    /// One kind of sound, such as a footstep.
    #[derive(Default)]
    pub struct Sound {
        /// As in a `SoundTable` hook.
        pub key: u32,
        /// The game picks one at random.
        pub waves: Vec<WaveRef>,
    }

    /// A wave, and how it is played.
    #[derive(Copy, Default)]
    pub struct WaveRef {
        /// The wave's id, or 0 for silence.
        #[cfg_attr(feature = "serde", serde(with = "super::hex"))]
        pub wave: u32,
        /// Its rank among other sounds.
        pub priority: f32,
        /// The chance that it plays.
        pub probability: f32,
        /// Its loudness.
        pub volume: f32,
    }
}
