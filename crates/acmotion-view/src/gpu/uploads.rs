//! The adapter's copies of meshes and textures, each kept for as long as its original lives.

use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use acmotion_mesh::{Image, Material, Mesh, Rgba, Texture};
use bytemuck::{Pod, Zeroable};
use rustc_hash::FxHashMap;
use wgpu::util::DeviceExt;
use wgpu::{BindingResource, TextureViewDimension};

use super::{Gpu, describe};

/// Colours go in the vertices, so that all plain faces of a mesh are one call.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Vertex {
    position: [f32; 3],
    normal: [f32; 3],
    uv: [f32; 2],
    /// For terrain, the kind of ground at each corner of the square instead, plus 128 for a road.
    color: Rgba,
    glow: f32,
}

pub struct UploadedMesh {
    pub vertices: wgpu::Buffer,
    pub indices: wgpu::Buffer,
    /// The texture and sampler of each primitive.
    pub pictures: Vec<wgpu::BindGroup>,
    /// The calls that draw all but the blended primitives.
    pub calls: Vec<Call>,
}

pub struct Call {
    pub is_terrain: bool,
    pub picture: wgpu::BindGroup,
    pub indices: Range<u32>,
}

/// Copies by the address of their originals. A weak pointer keeps an address from being used again.
pub struct Copies<T, C>(Mutex<FxHashMap<usize, (Weak<T>, C)>>);

impl<T, C> Default for Copies<T, C> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T, C: Clone> Copies<T, C> {
    fn of(&self, original: &Arc<T>, make: impl FnOnce() -> C) -> C {
        let address = Arc::as_ptr(original).addr();
        if let Some((_, copy)) = self.lock().get(&address) {
            return copy.clone();
        }
        let copy = make();
        self.lock().insert(address, (Arc::downgrade(original), copy.clone()));
        copy
    }

    fn drop_unused(&self) {
        self.lock().retain(|_, (original, _)| original.strong_count() > 0);
    }

    fn lock(&self) -> MutexGuard<'_, FxHashMap<usize, (Weak<T>, C)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Gpu {
    /// The adapter's copy of `mesh` and its textures, made now if there is none.
    pub fn mesh(&self, mesh: &Arc<Mesh>) -> Arc<UploadedMesh> {
        self.meshes.of(mesh, || Arc::new(self.upload(mesh)))
    }

    pub(super) fn drop_unused(&self) {
        self.meshes.drop_unused();
        self.textures.drop_unused();
    }

    /// What a face with no texture is drawn with.
    pub(super) fn white(&self) -> &wgpu::BindGroup {
        self.white.get_or_init(|| {
            self.picture(&self.texture(&[&Image::flat([255; 4])], TextureViewDimension::D2), false)
        })
    }

    fn upload(&self, mesh: &Mesh) -> UploadedMesh {
        let (mut vertices, mut pictures, mut calls) = (Vec::new(), Vec::new(), Vec::<Call>::new());
        for primitive in &mesh.primitives {
            let (material, own) = (&primitive.material, &primitive.vertices);
            let (color, glow) = (vertex_color(material), material.glow);
            vertices.extend(mesh.vertices[own.start as usize..own.end as usize].iter().map(|it| {
                Vertex { position: it.position, normal: it.normal, uv: it.uv, color, glow }
            }));
            let (picture, is_terrain) = (self.picture_of(material), material.square.is_some());
            pictures.push(picture.clone());
            match calls.last_mut() {
                _ if material.blend.needs_sorting() => {}
                Some(last) if last.picture == picture && last.is_terrain == is_terrain => {
                    last.indices.end = primitive.indices.end;
                }
                _ => calls.push(Call { is_terrain, picture, indices: primitive.indices.clone() }),
            }
        }
        let buffer = |contents, usage| {
            let buffer = wgpu::util::BufferInitDescriptor { label: None, contents, usage };
            self.device.create_buffer_init(&buffer)
        };
        UploadedMesh {
            vertices: buffer(bytemuck::cast_slice(&vertices), wgpu::BufferUsages::VERTEX),
            indices: buffer(bytemuck::cast_slice(&mesh.indices), wgpu::BufferUsages::INDEX),
            pictures,
            calls,
        }
    }

    fn picture_of(&self, material: &Material) -> wgpu::BindGroup {
        // The shader blends the ground itself, which keeps it sharp.
        let Some(texture) = material.texture.as_ref().filter(|_| material.square.is_none()) else {
            return self.white().clone();
        };
        let [clamped, repeated] = self.textures.of(texture, || self.both_ways(texture));
        if material.repeats { repeated } else { clamped }
    }

    fn both_ways(&self, texture: &Texture) -> [wgpu::BindGroup; 2] {
        let view = self.texture(&[texture.image()], TextureViewDimension::D2);
        [false, true].map(|repeats| self.picture(&view, repeats))
    }

    fn picture(&self, view: &wgpu::TextureView, repeats: bool) -> wgpu::BindGroup {
        let sampler = BindingResource::Sampler(if repeats { &self.repeat } else { &self.clamp });
        self.bind(&self.layouts.picture, [BindingResource::TextureView(view), sampler])
    }

    /// A texture with a layer for each image, at every size down to one pixel. The images must be
    /// of one size.
    pub(super) fn texture(
        &self,
        layers: &[&Image],
        dimension: TextureViewDimension,
    ) -> wgpu::TextureView {
        let (width, height, mut bytes) = (layers[0].width(), layers[0].height(), Vec::new());
        for &layer in layers {
            for level in std::iter::successors(Some(layer.clone()), Image::halved) {
                bytes.extend_from_slice(level.pixels().as_flattened());
            }
        }
        let usage = wgpu::TextureUsages::TEXTURE_BINDING;
        let mut texture = describe([width, height], wgpu::TextureFormat::Rgba8Unorm, usage);
        texture.size.depth_or_array_layers = layers.len() as u32;
        texture.mip_level_count = width.max(height).ilog2() + 1;
        let order = wgpu::util::TextureDataOrder::LayerMajor;
        let view = wgpu::TextureViewDescriptor { dimension: Some(dimension), ..Default::default() };
        self.device
            .create_texture_with_data(&self.queue, &texture, order, &bytes)
            .create_view(&view)
    }
}

fn vertex_color(material: &Material) -> Rgba {
    material.square.map_or(material.color, |square| {
        std::array::from_fn(|corner| square.kinds[corner] | u8::from(square.roads[corner]) << 7)
    })
}
