//! Materials and their textures, in glTF's terms.

use std::sync::Arc;

use serde_json::{Value, json};

use super::document::Document;
use super::{ExportError, hex};
use crate::{Blend, Image, Material, Texture};

// glTF's numbers for what a sampler does beyond a texture's edges.
const REPEAT: u32 = 10497;
const CLAMP_TO_EDGE: u32 = 33071;

/// What a document has already, in the order of its lists.
#[derive(Default)]
pub struct Materials {
    materials: Vec<Material>,
    images: Vec<Arc<Texture>>,
    /// Whether each repeats.
    samplers: Vec<bool>,
}

/// An sRGB channel as the share of light that glTF's factors are.
pub fn linear(channel: u8) -> f32 {
    match f32::from(channel) / 255.0 {
        low @ ..=0.04045 => low / 12.92,
        high => libm::powf((high + 0.055) / 1.055, 2.4).min(1.0),
    }
}

impl Document {
    pub fn material(&mut self, material: &Material) -> Result<usize, ExportError> {
        if let Some(index) = self.materials.materials.iter().position(|known| known == material) {
            return Ok(index);
        }
        let [red, green, blue, _] = material.color.map(linear);
        let color = [red, green, blue, f32::from(material.color[3]) / 255.0];
        let mut object = json!({
            "name": match material {
                Material { square: Some(_), .. } => "ground".into(),
                Material { surface: 0, .. } => "plain".into(),
                _ => hex(material.surface),
            },
            "pbrMetallicRoughness": { "baseColorFactor": color, "metallicFactor": 0 },
            "alphaMode": match material.blend {
                Blend::Opaque => "OPAQUE",
                Blend::Masked => "MASK",
                Blend::Translucent | Blend::Additive => "BLEND",
            },
        });
        let glows = material.glow > 0.0;
        if glows {
            object["emissiveFactor"] = json!([red, green, blue].map(|part| part * material.glow));
        }
        if material.blend == Blend::Additive {
            object["extras"] = json!({ "additive": true });
        }
        if let Some(texture) = &material.texture {
            let texture = self.texture(texture, material.repeats)?;
            if glows {
                object["emissiveTexture"] = texture.clone();
            }
            object["pbrMetallicRoughness"]["baseColorTexture"] = texture;
        }
        self.materials.materials.push(material.clone());
        Ok(self.push("materials", object))
    }

    fn texture(&mut self, texture: &Arc<Texture>, repeats: bool) -> Result<Value, ExportError> {
        let known = self.materials.images.iter().position(|known| Arc::ptr_eq(known, texture));
        let source = match known {
            Some(index) => index,
            None => {
                let bytes = png(texture.image()).map_err(|e| ExportError::Png(e.to_string()))?;
                let name = if texture.id() == 0 { "ground".into() } else { hex(texture.id()) };
                let view = self.view(&bytes, None)?;
                self.materials.images.push(texture.clone());
                self.push(
                    "images",
                    json!({ "name": name, "mimeType": "image/png", "bufferView": view }),
                )
            }
        };
        let known = self.materials.samplers.iter().position(|&known| known == repeats);
        let sampler = known.unwrap_or_else(|| {
            let wrap = if repeats { REPEAT } else { CLAMP_TO_EDGE };
            self.materials.samplers.push(repeats);
            self.push("samplers", json!({ "wrapS": wrap, "wrapT": wrap }))
        });
        Ok(
            json!({ "index": self.push("textures", json!({ "source": source, "sampler": sampler })) }),
        )
    }
}

fn png(image: &Image) -> Result<Vec<u8>, png::EncodingError> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, image.width(), image.height());
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Fast);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(image.pixels().as_flattened())?;
    writer.finish()?;
    Ok(bytes)
}
