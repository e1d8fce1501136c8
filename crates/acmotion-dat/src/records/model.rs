//! Meshes.

use super::Bsp;

plain! {
    /// One rigid mesh (ids 0x01......).
    #[derive(Default)]
    pub struct GfxObj {
        /// The record's id.
        #[cfg_attr(feature = "serde", serde(with = "super::hex"))]
        pub id: u32,
        /// Bits with no known meaning.
        pub flags: u32,
        /// The Surfaces that polygons choose from.
        #[cfg_attr(feature = "serde", serde(with = "super::hex"))]
        pub surfaces: Vec<u32>,
        /// Shared by both meshes.
        pub vertices: Vec<Vertex>,
        /// What bodies collide with. Most models have none.
        pub physics: Option<Mesh>,
        /// The point by which it is sorted for drawing.
        pub sort_center: [f32; 3],
        /// What is drawn.
        pub drawing: Option<Mesh>,
        /// The record that lists its levels of detail.
        #[cfg_attr(feature = "serde", serde(with = "super::hex"))]
        pub degrade: Option<u32>,
    }

    /// Polygons and the tree over them.
    #[derive(Default)]
    pub struct Mesh {
        /// The faces.
        pub polygons: Vec<Polygon>,
        /// Names the faces by id.
        pub tree: Bsp,
    }

    /// A corner.
    #[derive(Default)]
    pub struct Vertex {
        /// The key by which polygons name it; not always its index.
        pub id: u16,
        /// In the model's axes.
        pub position: [f32; 3],
        /// For lighting.
        pub normal: [f32; 3],
        /// Texture coordinates that polygons choose from; there may be none.
        pub uvs: Vec<[f32; 2]>,
    }

    /// A convex face. Its plane is not stored.
    #[derive(Default)]
    pub struct Polygon {
        /// The key by which trees and portals name it; not always its index.
        pub id: u16,
        /// Bits, among them [`Polygon::NO_FRONT_UVS`] and [`Polygon::NO_BACK_UVS`].
        pub stippling: u8,
        /// [`Polygon::ONE_SIDED`], [`Polygon::TWO_SIDED`] or [`Polygon::TWO_SURFACES`].
        pub sides: u32,
        /// An index into the model's or the cell's surfaces.
        pub front_surface: i16,
        /// The same for the back, with `TWO_SURFACES`.
        pub back_surface: i16,
        /// Vertex ids, anticlockwise from the front.
        pub vertices: Vec<u16>,
        /// For each corner an index into its vertex's UVs; empty with `NO_FRONT_UVS`.
        pub front_uvs: Vec<u8>,
        /// The same for the back; empty unless `TWO_SURFACES` without `NO_BACK_UVS`.
        pub back_uvs: Vec<u8>,
    }
}

impl Polygon {
    /// A bit of `stippling`: the front's texture repeats. Without it the texture is clamped.
    pub const FRONT_REPEATS: u8 = 1;
    /// A bit of `stippling`: the same for a back with a surface of its own.
    pub const BACK_REPEATS: u8 = 2;
    /// A bit of `stippling`: the front has no UV indices.
    pub const NO_FRONT_UVS: u8 = 4;
    /// A bit of `stippling`: the back has no UV indices.
    pub const NO_BACK_UVS: u8 = 8;
    /// A value of `sides`: only the front is drawn.
    pub const ONE_SIDED: u32 = 0;
    /// A value of `sides`: the back looks like the front.
    pub const TWO_SIDED: u32 = 1;
    /// A value of `sides`: the back has a surface of its own.
    pub const TWO_SURFACES: u32 = 2;
}
