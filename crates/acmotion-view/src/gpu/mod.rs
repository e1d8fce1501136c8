//! The graphics adapter: opening it, and drawing with it.

#[cfg(not(target_family = "wasm"))]
mod canvas;
mod pipelines;
mod renderer;
mod uploads;

use std::sync::{Arc, OnceLock};

use acmotion_mesh::{Mesh, Texture};

#[cfg(not(target_family = "wasm"))]
pub use canvas::Canvas;
pub use renderer::{Interface, Renderer};

use self::uploads::{Copies, UploadedMesh};
use crate::{Error, Result};

/// An open adapter. The thread that loads landblocks shares it with the one that draws.
pub struct Gpu {
    pub adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    layouts: pipelines::Layouts,
    clamp: wgpu::Sampler,
    repeat: wgpu::Sampler,
    white: OnceLock<wgpu::BindGroup>,
    meshes: Copies<Mesh, Arc<UploadedMesh>>,
    /// Each clamped, and repeating.
    textures: Copies<Texture, [wgpu::BindGroup; 2]>,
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
            required_limits:
                wgpu::Limits::downlevel_webgl2_defaults().using_resolution(adapter.limits()),
            ..Default::default()
        }))
        .map_err(Error::graphics)?;

        let fault = Arc::new(OnceLock::new());
        let (on_error, on_loss) = (fault.clone(), fault.clone());
        device.on_uncaptured_error(Arc::new(move |error| _ = on_error.set(error.to_string())));
        device.set_device_lost_callback(move |_, cause| _ = on_loss.set(cause));
        let layouts = pipelines::Layouts::new(&device);
        let [clamp, repeat] =
            [wgpu::AddressMode::ClampToEdge, wgpu::AddressMode::Repeat].map(|mode| {
                device.create_sampler(&wgpu::SamplerDescriptor {
                    address_mode_u: mode,
                    address_mode_v: mode,
                    mipmap_filter: wgpu::MipmapFilterMode::Linear,
                    anisotropy_clamp: if is_software(&adapter) { 1 } else { 8 },
                    ..smooth_sampler()
                })
            });
        let (white, meshes, textures) = Default::default();
        Ok(Arc::new(Self {
            adapter,
            device,
            queue,
            layouts,
            clamp,
            repeat,
            white,
            meshes,
            textures,
            fault,
        }))
    }

    /// Opens an adapter with no display.
    #[cfg(not(target_family = "wasm"))]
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
        is_software(&self.adapter)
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

fn is_software(adapter: &wgpu::Adapter) -> bool {
    adapter.get_info().device_type == wgpu::DeviceType::Cpu
}

fn smooth_sampler() -> wgpu::SamplerDescriptor<'static> {
    let linear = wgpu::FilterMode::Linear;
    wgpu::SamplerDescriptor { mag_filter: linear, min_filter: linear, ..Default::default() }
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
