//! The graphics adapter: opening it, and copying meshes and pictures to it.

mod canvas;
mod pipelines;
mod renderer;

use std::sync::{Arc, OnceLock};

use wgpu::util::DeviceExt;

pub use canvas::Canvas;
pub use renderer::{Interface, Renderer};

use crate::art::{Image, Mesh, Picture};
use crate::{Error, Result};

/// An open adapter. The thread that loads landblocks shares it with the one that draws.
pub struct Gpu {
    pub adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    layouts: pipelines::Layouts,
    /// The first thing that went wrong on the adapter, such as running out of memory.
    fault: Arc<OnceLock<String>>,
}

impl Gpu {
    /// Opens the best adapter that can draw to `surface`, or the best of all without one.
    pub fn open(instance: &wgpu::Instance, surface: Option<&wgpu::Surface>) -> Result<Arc<Self>> {
        let wish = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::from_env().unwrap_or_default(),
            compatible_surface: surface,
            ..Default::default()
        };
        let adapter =
            pollster::block_on(instance.request_adapter(&wish)).map_err(|_| Error::NoAdapter)?;
        let (device, queue) = pollster::block_on(adapter.request_device(&wgpu::DeviceDescriptor {
            required_limits: wgpu::Limits::downlevel_defaults().using_resolution(adapter.limits()),
            ..Default::default()
        }))
        .map_err(Error::graphics)?;

        let fault = Arc::new(OnceLock::new());
        let (on_error, on_loss) = (fault.clone(), fault.clone());
        device.on_uncaptured_error(Arc::new(move |error| _ = on_error.set(error.to_string())));
        device.set_device_lost_callback(move |_, cause| _ = on_loss.set(cause));
        let layouts = pipelines::Layouts::new(&device);
        Ok(Arc::new(Self { adapter, device, queue, layouts, fault }))
    }

    /// Opens an adapter with no display.
    pub fn headless() -> Result<Arc<Self>> {
        let wish = wgpu::InstanceDescriptor::new_without_display_handle_from_env();
        Self::open(&wgpu::Instance::new(wish), None)
    }

    /// Fails if any work given to the adapter so far has.
    pub fn check(&self) -> Result<()> {
        self.fault.get().map_or(Ok(()), |cause| Err(Error::graphics(cause)))
    }

    /// Whether the processor itself does the drawing.
    pub fn is_software(&self) -> bool {
        self.adapter.get_info().device_type == wgpu::DeviceType::Cpu
    }

    /// The adapter's copy of `mesh` and its pictures, made now if there is none.
    pub fn mesh<'a>(&self, mesh: &'a Mesh) -> &'a [wgpu::Buffer; 2] {
        mesh.uploaded.get_or_init(|| {
            for picture in mesh.pieces.iter().filter_map(|piece| piece.picture.as_ref()) {
                self.picture(picture);
            }
            let vertices = (bytemuck::cast_slice(&mesh.vertices), wgpu::BufferUsages::VERTEX);
            let indices = (bytemuck::cast_slice(&mesh.indices), wgpu::BufferUsages::INDEX);
            [vertices, indices].map(|(contents, usage)| {
                let buffer = wgpu::util::BufferInitDescriptor { label: None, contents, usage };
                self.device.create_buffer_init(&buffer)
            })
        })
    }

    fn picture<'a>(&self, picture: &'a Picture) -> &'a wgpu::BindGroup {
        picture.uploaded.get_or_init(|| {
            let view = self.texture(std::slice::from_ref(picture), wgpu::TextureViewDimension::D2);
            self.bind(&self.layouts.picture, [wgpu::BindingResource::TextureView(&view)])
        })
    }

    /// A texture with a layer for each picture. They must be of one size.
    fn texture(
        &self,
        layers: &[Picture],
        dimension: wgpu::TextureViewDimension,
    ) -> wgpu::TextureView {
        let Image { width, height, .. } = layers[0].levels[0];
        let levels = layers.iter().flat_map(|layer| &layer.levels);
        let bytes = levels.map(|level| level.pixels.as_flattened()).collect::<Vec<_>>().concat();
        let usage = wgpu::TextureUsages::TEXTURE_BINDING;
        let mut texture = describe([width, height], wgpu::TextureFormat::Rgba8Unorm, usage);
        texture.size.depth_or_array_layers = layers.len() as u32;
        texture.mip_level_count = layers[0].levels.len() as u32;
        let order = wgpu::util::TextureDataOrder::LayerMajor;
        let view = wgpu::TextureViewDescriptor { dimension: Some(dimension), ..Default::default() };
        self.device
            .create_texture_with_data(&self.queue, &texture, order, &bytes)
            .create_view(&view)
    }

    fn bind<'a>(
        &self,
        layout: &wgpu::BindGroupLayout,
        resources: impl IntoIterator<Item = wgpu::BindingResource<'a>>,
    ) -> wgpu::BindGroup {
        let entry = |(binding, resource)| wgpu::BindGroupEntry { binding, resource };
        let entries: Vec<_> = (0..).zip(resources).map(entry).collect();
        let group = wgpu::BindGroupDescriptor { label: None, layout, entries: &entries };
        self.device.create_bind_group(&group)
    }

    fn buffer(&self, size: usize, usage: wgpu::BufferUsages) -> wgpu::Buffer {
        self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: size as u64,
            usage: usage | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        })
    }
}

/// A flat texture with one layer, one level and one sample.
fn describe(
    [width, height]: [u32; 2],
    format: wgpu::TextureFormat,
    usage: wgpu::TextureUsages,
) -> wgpu::TextureDescriptor<'static> {
    wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
    }
}
