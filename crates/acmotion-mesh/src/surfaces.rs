//! Surfaces, made into materials, with an object's textures and palette.

use std::sync::Arc;

use acmotion_dat::records::{self, Paint, Palette, Surface, SurfaceTexture};

use crate::decode::{Opacity, decode};
use crate::image::rgba;
use crate::{Blend, Image, Library, Material, PaletteChange, Texture};

// Bits of a surface's flags.
const HOLES: u32 = 0x4;
const BLENDED: u32 = 0x100;
const ADDITIVE: u32 = 0x1_0000;

/// The size of palette that changes count in. One of 256 colours stands for this, each eight times.
const FULL_PALETTE: usize = 2048;

/// The palette of an indexed texture.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub enum Colors {
    #[default]
    Own,
    /// A Palette, with these runs laid over it.
    Of(u32, Vec<PaletteChange>),
}

/// An object's changes to the surfaces of one part.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Repaint {
    /// Each old SurfaceTexture, and the new.
    pub textures: Vec<(u32, u32)>,
    pub colors: Colors,
}

impl Library {
    pub(crate) fn material(&mut self, id: u32, repaint: &Repaint) -> Material {
        let Some(surface): Option<Surface> = self.or_warn("surface", id, self.read(id)) else {
            return Material::STAND_IN;
        };
        let has = |bits| surface.flags & bits != 0;
        let opacity = match (has(HOLES), has(BLENDED | ADDITIVE)) {
            (true, _) => Opacity::Holes,
            (false, true) => Opacity::Blended,
            (false, false) => Opacity::Ignored,
        };
        let (texture, mut color) = match surface.paint {
            Paint::Color(color) => (None, rgba(color)),
            Paint::Texture { texture, palette } => {
                let swap = repaint.textures.iter().rfind(|(old, _)| *old == texture);
                let colors = match &repaint.colors {
                    Colors::Own if palette != 0 && swap.is_none() => Colors::Of(palette, vec![]),
                    colors => colors.clone(),
                };
                match self.texture(swap.map_or(texture, |&(_, new)| new), colors, opacity) {
                    Some(texture) => (Some(texture), [255; 4]),
                    None => return Material::STAND_IN,
                }
            }
        };
        let share = |value: f32| if value > 0.0 { value.min(1.0) } else { 0.0 };
        color[3] = (255.0 * (1.0 - share(surface.translucency))) as u8;
        let blend = match opacity {
            _ if has(ADDITIVE) => Blend::Additive,
            _ if color[3] < 255 => Blend::Translucent,
            Opacity::Blended => Blend::Translucent,
            Opacity::Holes => Blend::Masked,
            Opacity::Ignored => Blend::Opaque,
        };
        let glow = share(surface.luminosity);
        Material { surface: id, texture, glow, blend, ..Material::plain(color) }
    }

    /// The palette that a model is painted against: that of its first indexed texture.
    pub(crate) fn base_palette(&self, surfaces: &[u32]) -> Option<u32> {
        surfaces.iter().find_map(|&id| {
            let Paint::Texture { texture, .. } = self.read::<Surface>(id).ok()?.paint else {
                return None;
            };
            let sizes = self.read::<SurfaceTexture>(texture).ok()?.textures;
            sizes.iter().rev().find_map(|&id| self.read::<records::Texture>(id).ok())?.palette
        })
    }

    fn texture(&mut self, id: u32, colors: Colors, opacity: Opacity) -> Option<Arc<Texture>> {
        let key = (id, colors, opacity);
        self.textures.get(&key).or_else(|| {
            let image = self.image(id, &key.1, opacity);
            let image = self.or_warn("texture", id, image)?;
            Some(self.textures.share(key, Texture::new(id, move || image)))
        })
    }

    /// The largest size of a SurfaceTexture that can be read.
    pub(crate) fn image(
        &mut self,
        id: u32,
        colors: &Colors,
        opacity: Opacity,
    ) -> Result<Image, String> {
        let sizes: SurfaceTexture = self.read(id)?;
        let mut image = Err("it lists no pixels".to_owned());
        for &size in &sizes.textures {
            image = self.read(size).and_then(|texture: records::Texture| {
                let palette = texture.palette.map(|own| self.palette(own, colors)).transpose()?;
                decode(&texture, &palette.unwrap_or_default(), opacity)
            });
            if image.is_ok() {
                break;
            }
        }
        image
    }

    fn palette(&mut self, own: u32, colors: &Colors) -> Result<Vec<u32>, String> {
        let (base, changes) = match colors {
            Colors::Own => (own, &[][..]),
            Colors::Of(base, changes) => (*base, &changes[..]),
        };
        let mut colors = self.read::<Palette>(base)?.colors;
        let step = if colors.len() == FULL_PALETTE / 8 { 8 } else { 1 };
        for change in changes {
            let (first, count) = (usize::from(change.first), usize::from(change.count));
            let run = first / step..(first + count) / step;
            let changed = self.read(change.palette).and_then(|other: Palette| {
                let runs = colors.get_mut(run.clone()).zip(other.colors.get(run));
                let (old, new) = runs.ok_or("the run of colours passes its end")?;
                old.copy_from_slice(new);
                Ok(())
            });
            if let Err(cause) = changed {
                self.warn("palette", change.palette, "is left out", &cause);
            }
        }
        Ok(colors)
    }
}
