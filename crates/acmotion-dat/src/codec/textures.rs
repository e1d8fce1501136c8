//! Surfaces, textures and palettes.

use super::{Codec, Decoded, Reader, Writer, old_pictures};
use crate::Era;
use crate::records::{Paint, Palette, Surface, SurfaceTexture, Texture};

/// The flags of a Surface with a picture: plain, or with holes.
const TEXTURED: u32 = 2 | 4;

impl Codec for Surface {
    fn starts_with_id(era: Era) -> bool {
        era == Era::Before2005
    }

    fn key(&self) -> u32 {
        self.id
    }

    fn read(id: u32, r: &mut Reader) -> Decoded<Self> {
        let flags: u32 = r.get()?;
        let paint = match flags & TEXTURED {
            0 => Paint::Color(r.get()?),
            _ => Paint::Texture { texture: r.get()?, palette: r.get()? },
        };
        Ok(Self {
            id,
            flags,
            paint,
            translucency: r.get()?,
            luminosity: r.get()?,
            diffuse: r.get()?,
        })
    }

    fn write(&self, w: &mut Writer) {
        w.require((self.flags & TEXTURED == 0) == matches!(self.paint, Paint::Color(_)), || {
            "a Surface has a texture if and only if its flags have bit 2 or 4".into()
        });
        w.put(&self.flags);
        match self.paint {
            Paint::Color(color) => w.put(&color),
            Paint::Texture { texture, palette } => w.put(&[texture, palette]),
        }
        w.put(&[self.translucency, self.luminosity, self.diffuse]);
    }
}

impl Codec for SurfaceTexture {
    fn key(&self) -> u32 {
        self.id
    }

    fn read(id: u32, r: &mut Reader) -> Decoded<Self> {
        if r.is_old() {
            return old_pictures::read_surface_texture(id, r);
        }
        Ok(Self { id, category: r.get()?, kind: r.get()?, textures: r.get()? })
    }

    fn write(&self, w: &mut Writer) {
        w.put(&(self.category, self.kind));
        w.put(&self.textures);
    }
}

fn is_indexed(format: u32) -> bool {
    matches!(format, Texture::P8 | Texture::INDEX16)
}

impl Codec for Texture {
    /// An old one may start with the id of its picture.
    fn starts_with_id(era: Era) -> bool {
        era == Era::Since2005
    }

    fn key(&self) -> u32 {
        self.id
    }

    fn read(id: u32, r: &mut Reader) -> Decoded<Self> {
        if r.is_old() {
            return old_pictures::read_texture(id, r);
        }
        let [category, width, height, format, length] = r.get::<[u32; 5]>()?;
        let data = r.bytes(length as usize)?.to_vec();
        Ok(Self {
            id,
            category,
            width,
            height,
            format,
            data,
            palette: r.get_if(is_indexed(format))?,
        })
    }

    fn write(&self, w: &mut Writer) {
        w.require(is_indexed(self.format) == self.palette.is_some(), || {
            "a Texture has a palette if and only if its format is indexed".into()
        });
        w.put(&[self.category, self.width, self.height, self.format]);
        w.count::<u32>(self.data.len(), "bytes of pixels");
        w.bytes(&self.data);
        w.all(&self.palette);
    }
}

impl Codec for Palette {
    fn key(&self) -> u32 {
        self.id
    }

    fn read(id: u32, r: &mut Reader) -> Decoded<Self> {
        let count = r.count()?;
        if r.is_old() && count > old_pictures::MAX_COLORS {
            return Err(r.fault(format!("has {count} colours, over the limit of 65536")));
        }
        let colors = r.table(count, u32::from_le_bytes)?;
        Ok(Self {
            id,
            colors: if r.is_old() { old_pictures::spread_palette(colors) } else { colors },
        })
    }

    fn write(&self, w: &mut Writer) {
        w.put(&self.colors);
    }
}
