//! Trees, rocks and other scenery.

use super::Frame;

plain! {
    /// Things that may grow around a terrain point (ids 0x12......).
    #[derive(Default)]
    pub struct Scene {
        /// The record's id.
        #[cfg_attr(feature = "serde", serde(with = "super::hex"))]
        pub id: u32,
        /// The candidates. An object's index seeds its chance and its place.
        pub objects: Vec<SceneObject>,
    }

    /// One candidate.
    #[derive(Copy, Default)]
    pub struct SceneObject {
        /// A Setup or a GfxObj.
        #[cfg_attr(feature = "serde", serde(with = "super::hex"))]
        pub model: u32,
        /// Its place relative to the terrain point.
        pub frame: Frame,
        /// The chance that it appears.
        pub frequency: f32,
        /// How far it may stray in x and y.
        pub displace: [f32; 2],
        /// Its least scale.
        pub min_scale: f32,
        /// Its greatest scale.
        pub max_scale: f32,
        /// How far it may be turned, in degrees.
        pub max_rotation: f32,
        /// The least z of the ground's normal, inclusive.
        pub min_slope: f32,
        /// The greatest z of the ground's normal, inclusive.
        pub max_slope: f32,
        /// Not zero if it faces down the slope.
        pub align: u32,
        /// Not used by the game.
        pub orient: u32,
        /// Not zero if the server places it: the client skips it.
        pub weenie: u32,
    }
}
