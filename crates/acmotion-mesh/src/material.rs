//! What a face looks like.

use std::fmt;
use std::sync::{Arc, LazyLock};

use crate::{Image, Rgba, Square};

/// What a face looks like. Two are equal if they also share one texture.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Material {
    /// The id of its Surface, or 0 for the ground and for a stand-in.
    pub surface: u32,
    /// Its picture, if it has one.
    pub texture: Option<Arc<Texture>>,
    /// Whether the texture repeats beyond 0 and 1. If not, it is clamped to its edges.
    pub repeats: bool,
    /// Multiplies the texture, opacity included.
    pub color: Rgba,
    /// The least light that it shows, from 0 to 1.
    pub glow: f32,
    /// How it joins what is behind it.
    pub blend: Blend,
    /// For terrain, what the texture shows, so that a shader can blend the ground itself.
    pub square: Option<Square>,
}

/// How a face joins what is behind it. Draw them in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Blend {
    /// It covers it.
    Opaque,
    /// It covers it, except where its opacity is under a half: leaves, fences.
    Masked,
    /// It is mixed in by its opacity. Draw [far to near](crate::sort_far_to_near), writing no depth.
    Translucent,
    /// It is added, times its opacity: flames, magic. Sort it with what is translucent.
    Additive,
}

/// A picture that materials share. Its address tells it apart, for as long as you hold it.
pub struct Texture {
    id: u32,
    image: LazyLock<Image, Box<dyn FnOnce() -> Image + Send>>,
}

impl Material {
    /// Marks what could not be read.
    pub(crate) const STAND_IN: Self = Self::plain([214, 96, 200, 255]);

    pub(crate) const fn plain(color: Rgba) -> Self {
        let (texture, square, blend) = (None, None, Blend::Opaque);
        Self { surface: 0, texture, repeats: false, color, glow: 0.0, blend, square }
    }

    fn key(&self) -> impl PartialEq + use<> {
        let Self { surface, repeats, color, glow, blend, square, .. } = *self;
        (surface, self.texture.as_ref().map(Arc::as_ptr), repeats, color, glow, blend, square)
    }
}

impl PartialEq for Material {
    fn eq(&self, other: &Self) -> bool {
        self.key() == other.key()
    }
}

impl Blend {
    /// Whether what is behind it shows through, so that the order of drawing matters.
    pub fn needs_sorting(self) -> bool {
        self >= Self::Translucent
    }
}

impl Texture {
    pub(crate) fn new(id: u32, image: impl FnOnce() -> Image + Send + 'static) -> Self {
        Self { id, image: LazyLock::new(Box::new(image)) }
    }

    /// The id of its SurfaceTexture, or 0 for the ground. Recoloured copies have the same id.
    pub fn id(&self) -> u32 {
        self.id
    }

    /// Its pixels. Those of the ground are blended when they are first asked for.
    pub fn image(&self) -> &Image {
        &self.image
    }
}

impl fmt::Debug for Texture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Texture(0x{:08X})", self.id)
    }
}
