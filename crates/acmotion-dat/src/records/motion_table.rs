//! Which clips play for which command.

plain! {
    /// Maps stances and commands to clips (ids 0x09......).
    ///
    /// An outer key is `stance << 16 | command & 0xFFFFFF`. Of two equal keys the last counts.
    #[derive(Default)]
    pub struct MotionTable {
        /// The record's id.
        #[cfg_attr(feature = "serde", serde(with = "super::hex"))]
        pub id: u32,
        /// The stance that a body starts in.
        #[cfg_attr(feature = "serde", serde(with = "super::hex"))]
        pub default_style: u32,
        /// Each stance and the command that it rests in.
        #[cfg_attr(feature = "serde", serde(with = "super::hex"))]
        pub style_defaults: Vec<(u32, u32)>,
        /// Loops, by key.
        #[cfg_attr(feature = "serde", serde(with = "super::hex"))]
        pub cycles: Vec<(u32, MotionData)>,
        /// Motions added on top of a loop, by key.
        #[cfg_attr(feature = "serde", serde(with = "super::hex"))]
        pub modifiers: Vec<(u32, MotionData)>,
        /// Transitions, by the key they leave and then the whole command they lead to.
        #[cfg_attr(feature = "serde", serde(with = "super::hex"))]
        pub links: Vec<(u32, Vec<(u32, MotionData)>)>,
    }

    /// One motion.
    #[derive(Default)]
    pub struct MotionData {
        /// 1: entering it clears the modifiers. 2: it is entered only from the stance's default.
        pub bits: u8,
        /// Bits with no known meaning.
        pub flags: u8,
        /// Played in order; there may be none.
        pub clips: Vec<ClipRef>,
        /// Metres a second, in the body's axes.
        pub velocity: Option<[f32; 3]>,
        /// Radians a second about each axis.
        pub omega: Option<[f32; 3]>,
    }

    /// A stretch of an Animation.
    #[derive(Copy, Default)]
    pub struct ClipRef {
        /// The Animation's id.
        #[cfg_attr(feature = "serde", serde(with = "super::hex"))]
        pub animation: u32,
        /// The first frame.
        pub low_frame: i32,
        /// The last frame; -1 is the Animation's last.
        pub high_frame: i32,
        /// Frames a second; below zero it plays backwards.
        pub frame_rate: f32,
    }
}

impl MotionTable {
    /// The outer key of a command in a stance.
    pub const fn key(stance: u32, command: u32) -> u32 {
        stance << 16 | command & 0xFF_FFFF
    }

    /// The transition from the state with key `from` to the command `to`.
    pub fn link(&self, from: u32, to: u32) -> Option<&MotionData> {
        let (_, targets) = self.links.iter().rfind(|(key, _)| *key == from)?;
        targets.iter().rfind(|(command, _)| *command == to).map(|(_, motion)| motion)
    }
}
