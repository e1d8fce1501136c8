//! What surfaces look like.

plain! {
    /// A material (ids 0x08......).
    #[derive(Copy, Default)]
    pub struct Surface {
        /// The record's id, which its bytes do not hold.
        #[cfg_attr(feature = "serde", serde(with = "super::hex"))]
        pub id: u32,
        /// 1 solid colour, 2 image, 4 image with holes, 0x10 translucent, and blending bits.
        pub flags: u32,
        /// `Texture` if and only if `flags` has bit 2 or 4.
        pub paint: Paint,
        /// 0 is opaque and 1 unseen.
        pub translucency: f32,
        /// Its own glow.
        pub luminosity: f32,
        /// How much light it reflects.
        pub diffuse: f32,
    }

    /// What covers a Surface.
    #[derive(Copy)]
    #[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
    pub enum Paint {
        /// 0xAARRGGBB.
        Color(#[cfg_attr(feature = "serde", serde(with = "super::hex"))] u32),
        /// A picture.
        Texture {
            /// A SurfaceTexture.
            #[cfg_attr(feature = "serde", serde(with = "super::hex"))]
            texture: u32,
            /// A Palette, or 0 for the picture's own.
            #[cfg_attr(feature = "serde", serde(with = "super::hex"))]
            palette: u32,
        },
    }

    /// One picture at several sizes (ids 0x05......).
    #[derive(Default)]
    pub struct SurfaceTexture {
        /// The record's id.
        #[cfg_attr(feature = "serde", serde(with = "super::hex"))]
        pub id: u32,
        /// A grouping that the game does not use.
        pub category: u32,
        /// 2 for a flat picture.
        pub kind: u8,
        /// Textures, largest first. The first may be only in the high-resolution file.
        #[cfg_attr(feature = "serde", serde(with = "super::hex"))]
        pub textures: Vec<u32>,
    }

    /// Pixels (ids 0x06...... and 0x07......).
    #[derive(Default)]
    pub struct Texture {
        /// The record's id.
        #[cfg_attr(feature = "serde", serde(with = "super::hex"))]
        pub id: u32,
        /// A grouping that the game does not use.
        pub category: u32,
        /// In pixels.
        pub width: u32,
        /// In pixels.
        pub height: u32,
        /// A Direct3D format, such as 20 (B8G8R8), 21 (B8G8R8A8) or the letters `DXT1`.
        pub format: u32,
        /// The pixels, as stored.
        pub data: Vec<u8>,
        /// Its Palette, if and only if the format is [`Texture::P8`] or [`Texture::INDEX16`].
        #[cfg_attr(feature = "serde", serde(with = "super::hex"))]
        pub palette: Option<u32>,
    }

    /// Colours for indexed Textures (ids 0x04......).
    #[derive(Default)]
    pub struct Palette {
        /// The record's id.
        #[cfg_attr(feature = "serde", serde(with = "super::hex"))]
        pub id: u32,
        /// 0xAARRGGBB.
        #[cfg_attr(feature = "serde", serde(with = "super::hex"))]
        pub colors: Vec<u32>,
    }
}

impl Default for Paint {
    fn default() -> Self {
        Self::Color(0)
    }
}

impl Texture {
    /// A `format`: one byte a pixel, into a Palette.
    pub const P8: u32 = 41;
    /// A `format`: two bytes a pixel, into a Palette.
    pub const INDEX16: u32 = 101;
}
