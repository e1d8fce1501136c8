//! How one object differs from its Setup.

plain! {
    /// An object's changes of part, texture and palette: its clothes, hair and dyes. A server sends
    /// it with the object; it is not a record of its own. Of two changes to one thing the last
    /// counts.
    #[derive(Default, Eq, Hash)]
    pub struct Appearance {
        /// The Palette that `palettes` are laid over, or 0 if there are none.
        #[cfg_attr(feature = "serde", serde(with = "super::hex"))]
        pub palette: u32,
        /// Runs of colours that come from other Palettes.
        pub palettes: Vec<PaletteChange>,
        /// Textures that are swapped, after the parts are.
        pub textures: Vec<TextureChange>,
        /// Parts that are swapped.
        pub parts: Vec<PartChange>,
    }

    /// A run of colours, taken from the same places in another Palette.
    #[derive(Copy, Default, Eq, Hash)]
    pub struct PaletteChange {
        /// The Palette that gives them.
        #[cfg_attr(feature = "serde", serde(with = "super::hex"))]
        pub palette: u32,
        /// The first colour, of 2,048. A message holds an eighth of this.
        pub first: u16,
        /// How many colours. A message holds an eighth of this, with 0 for all 2,048.
        pub count: u16,
    }

    /// One texture of one part, swapped for another.
    #[derive(Copy, Default, Eq, Hash)]
    pub struct TextureChange {
        /// The part's index.
        pub part: u8,
        /// The SurfaceTexture that the part's model names.
        #[cfg_attr(feature = "serde", serde(with = "super::hex"))]
        pub old: u32,
        /// The SurfaceTexture that is drawn.
        #[cfg_attr(feature = "serde", serde(with = "super::hex"))]
        pub new: u32,
    }

    /// One part's model, swapped for another.
    #[derive(Copy, Default, Eq, Hash)]
    pub struct PartChange {
        /// The part's index.
        pub part: u8,
        /// The GfxObj that is drawn.
        #[cfg_attr(feature = "serde", serde(with = "super::hex"))]
        pub model: u32,
    }
}
