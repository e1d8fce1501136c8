//! Levels of detail.

plain! {
    /// The models that are drawn in place of a GfxObj, by distance (ids 0x11......).
    #[derive(Default)]
    pub struct DegradeTable {
        /// The record's id.
        #[cfg_attr(feature = "serde", serde(with = "super::hex"))]
        pub id: u32,
        /// Nearest first.
        pub levels: Vec<DegradeLevel>,
    }

    /// One level of detail. Distances are from the viewer.
    #[derive(Copy, Default)]
    pub struct DegradeLevel {
        /// A GfxObj, or 0 for nothing.
        #[cfg_attr(feature = "serde", serde(with = "super::hex"))]
        pub model: u32,
        /// 1 draws it as it is placed. 2 to 5 turn it to the viewer.
        pub mode: u32,
        /// How far it reaches on a slow machine.
        pub min_distance: f32,
        /// How far it usually reaches.
        pub ideal_distance: f32,
        /// How far it reaches on a fast machine.
        pub max_distance: f32,
    }
}
