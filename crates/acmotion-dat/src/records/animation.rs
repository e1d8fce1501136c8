//! Clips.

use super::{Frame, Hook};

plain! {
    /// A clip of key frames (ids 0x03......).
    #[derive(Default)]
    pub struct Animation {
        /// The record's id.
        #[cfg_attr(feature = "serde", serde(with = "super::hex"))]
        pub id: u32,
        /// Bits with no known meaning.
        pub flags: u32,
        /// Parts in each frame. A Setup may have more, which stay put.
        pub part_count: u32,
        /// For each frame, how the body moves, in its own axes.
        pub root_motion: Option<Vec<Frame>>,
        /// The poses.
        pub frames: Vec<KeyFrame>,
    }

    /// One pose.
    #[derive(Default)]
    pub struct KeyFrame {
        /// Each part in the body's axes. Rotations are not normalised.
        pub parts: Vec<Frame>,
        /// What happens when the clip passes this frame.
        pub hooks: Vec<Hook>,
    }
}
