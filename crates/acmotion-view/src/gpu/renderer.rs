//! Draws a frame: shadows, then the scene and its overlays, then the panel.

use std::ops::Range;
use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use wgpu::{BindingResource, TextureUsages};

use super::pipelines::{DEPTH_FORMAT, Pipelines};
use super::{Gpu, describe};
use crate::art::{Finish, GROUND_KINDS, Grounds, Image, Picture};
use crate::camera::NEAR;
use crate::draw_list::{Batch, DrawList, SHADOW_REACH};

/// The side of the shadow map. The shader has the same number.
const SHADOW_PIXELS: u32 = 2048;

/// The shader's `Globals`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Globals {
    eye: [f32; 3],
    seconds: f32,
    right: [f32; 3],
    near: f32,
    up: [f32; 3],
    daylight: f32,
    forward: [f32; 3],
    fog_end: f32,
    focus: [f32; 3],
    shadow_reach: f32,
    pixels: [f32; 2],
    line_width: f32,
    padding: f32,
}

/// The panel, as triangles and changes to its fonts.
pub struct Interface {
    pub shapes: Vec<egui::ClippedPrimitive>,
    pub textures: egui::TexturesDelta,
    pub pixels_per_point: f32,
}

pub struct Renderer {
    gpu: Arc<Gpu>,
    pipelines: Pipelines,
    samples: u32,
    globals: wgpu::Buffer,
    globals_group: wgpu::BindGroup,
    shadow_map: wgpu::TextureView,
    shadow_group: wgpu::BindGroup,
    white: Picture,
    targets: Option<Targets>,
    stream: Stream,
    panel: egui_wgpu::Renderer,
}

/// What must have the size of the frame.
struct Targets {
    size: wgpu::Extent3d,
    depth: wgpu::TextureView,
    multisampled: Option<wgpu::TextureView>,
}

/// One vertex buffer for all that changes from frame to frame.
struct Stream {
    bytes: Vec<u8>,
    buffer: wgpu::Buffer,
}

/// Where some items are in the stream.
#[derive(Clone, Copy)]
struct Span {
    offset: u64,
    count: u32,
}

impl Renderer {
    /// `samples` is 1, or 4 for smooth edges.
    pub fn new(
        gpu: Arc<Gpu>,
        format: wgpu::TextureFormat,
        samples: u32,
        grounds: &Grounds,
    ) -> Self {
        let device = &gpu.device;
        let smooth = wgpu::SamplerDescriptor {
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            ..Default::default()
        };
        let repeat = device.create_sampler(&wgpu::SamplerDescriptor {
            address_mode_u: wgpu::AddressMode::Repeat,
            address_mode_v: wgpu::AddressMode::Repeat,
            mipmap_filter: wgpu::MipmapFilterMode::Linear,
            anisotropy_clamp: if gpu.is_software() { 1 } else { 8 },
            ..smooth.clone()
        });
        let compare = Some(wgpu::CompareFunction::GreaterEqual);
        let nearer = device.create_sampler(&wgpu::SamplerDescriptor { compare, ..smooth });

        let tiling: [[f32; 4]; GROUND_KINDS] = grounds.tiling.map(|repeats| [repeats; 4]);
        let size = size_of::<Globals>() + size_of_val(&tiling);
        let globals = gpu.buffer(size, wgpu::BufferUsages::UNIFORM);
        let tiling = bytemuck::cast_slice(&tiling);
        gpu.queue.write_buffer(&globals, size_of::<Globals>() as u64, tiling);
        let grounds = gpu.texture(&grounds.pictures, wgpu::TextureViewDimension::D2Array);

        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING;
        let shadow_map = device.create_texture(&describe([SHADOW_PIXELS; 2], DEPTH_FORMAT, usage));
        let shadow_map = shadow_map.create_view(&Default::default());
        Self {
            pipelines: Pipelines::new(device, &gpu.layouts, format, samples),
            samples,
            globals_group: gpu.bind(
                &gpu.layouts.globals,
                [
                    globals.as_entire_binding(),
                    BindingResource::Sampler(&repeat),
                    BindingResource::TextureView(&grounds),
                ],
            ),
            globals,
            shadow_group: gpu.bind(
                &gpu.layouts.shadow,
                [BindingResource::TextureView(&shadow_map), BindingResource::Sampler(&nearer)],
            ),
            shadow_map,
            white: Picture::new(Image::flat([255; 4])),
            targets: None,
            stream: Stream {
                bytes: Vec::new(),
                buffer: gpu.buffer(1 << 16, wgpu::BufferUsages::VERTEX),
            },
            panel: egui_wgpu::Renderer::new(device, format, Default::default()),
            gpu,
        }
    }

    /// Records a frame's work. None of it is done until it is submitted to the adapter's queue.
    pub fn record(
        &mut self,
        target: &wgpu::Texture,
        list: &DrawList,
        interface: Interface,
    ) -> wgpu::CommandBuffer {
        let targets = (self.targets.take().filter(|targets| targets.size == target.size()))
            .unwrap_or_else(|| Targets::new(&self.gpu, target, self.samples));
        self.write_globals(list, target);
        let (batches, ink) = self.stream.fill(&self.gpu, list);
        let view = target.create_view(&Default::default());
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());

        if list.daylight {
            let mut pass = self.begin(&mut encoder, &[], &self.shadow_map);
            pass.set_pipeline(&self.pipelines.shadow);
            self.meshes(&mut pass, &batches, Finish::Solid, Batch::casting_shadows);
        }

        let color = wgpu::RenderPassColorAttachment {
            view: targets.multisampled.as_ref().unwrap_or(&view),
            resolve_target: targets.multisampled.as_ref().and(Some(&view)),
            depth_slice: None,
            ops: wgpu::Operations::default(),
        };
        let mut pass = self.begin(&mut encoder, &[Some(color)], &targets.depth);
        self.scene(&mut pass, &batches);
        self.overlays(&mut pass, ink);
        drop(pass);

        self.interface(&mut encoder, &view, interface);
        self.targets = Some(targets);
        encoder.finish()
    }

    fn write_globals(&self, list: &DrawList, target: &wgpu::Texture) {
        let (lens, pixels) = (&list.lens, [target.width() as f32, target.height() as f32]);
        let globals = Globals {
            eye: lens.eye.into(),
            seconds: list.seconds,
            right: (lens.right / lens.spread[0]).into(),
            near: NEAR,
            up: (lens.up / lens.spread[1]).into(),
            daylight: f32::from(list.daylight),
            forward: lens.forward.into(),
            fog_end: list.fog_end(),
            focus: lens.focus.into(),
            shadow_reach: SHADOW_REACH,
            pixels,
            line_width: (pixels[1] / 480.0).max(1.2),
            padding: 0.0,
        };
        self.gpu.queue.write_buffer(&self.globals, 0, bytemuck::bytes_of(&globals));
    }

    fn begin<'a>(
        &self,
        encoder: &'a mut wgpu::CommandEncoder,
        colors: &[Option<wgpu::RenderPassColorAttachment>],
        depth: &wgpu::TextureView,
    ) -> wgpu::RenderPass<'a> {
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: colors,
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: depth,
                depth_ops: Some(wgpu::Operations::default()),
                stencil_ops: None,
            }),
            ..Default::default()
        });
        pass.set_bind_group(0, &self.globals_group, &[]);
        pass.set_bind_group(1, self.gpu.picture(&self.white), &[]);
        pass
    }

    fn scene(&self, pass: &mut wgpu::RenderPass, batches: &[(&Batch, Span)]) {
        pass.set_bind_group(2, &self.shadow_group, &[]);
        for (finish, pipeline) in &self.pipelines.solid {
            pass.set_pipeline(pipeline);
            self.meshes(pass, batches, *finish, Batch::in_view);
        }
        pass.set_pipeline(&self.pipelines.sky);
        pass.draw(0..3, 0..1);
        for (finish, pipeline) in &self.pipelines.blended {
            pass.set_pipeline(pipeline);
            self.meshes(pass, batches, *finish, Batch::in_view);
        }
    }

    /// One call for each piece of each mesh, however many times the mesh appears.
    fn meshes(
        &self,
        pass: &mut wgpu::RenderPass,
        batches: &[(&Batch, Span)],
        finish: Finish,
        choose: fn(&Batch) -> Range<u32>,
    ) {
        for &(batch, span) in batches {
            let instances = choose(batch);
            let mut pieces = batch.mesh.pieces.iter().filter(|p| p.finish == finish).peekable();
            if instances.is_empty() || pieces.peek().is_none() {
                continue;
            }
            let [vertices, indices] = self.gpu.mesh(&batch.mesh);
            pass.set_vertex_buffer(0, vertices.slice(..));
            pass.set_vertex_buffer(1, self.stream.buffer.slice(span.offset..));
            pass.set_index_buffer(indices.slice(..), wgpu::IndexFormat::Uint32);
            for piece in pieces {
                let picture = piece.picture.as_deref().unwrap_or(&self.white);
                pass.set_bind_group(1, self.gpu.picture(picture), &[]);
                pass.draw_indexed(piece.indices.clone(), 0, instances.clone());
            }
        }
    }

    fn overlays(&self, pass: &mut wgpu::RenderPass, [fills, lines, marks]: [Span; 3]) {
        for (pipeline, span, vertices, instances) in [
            (&self.pipelines.fill, fills, fills.count, 1),
            (&self.pipelines.line, lines, 4, lines.count),
            (&self.pipelines.mark, marks, 4, marks.count),
        ] {
            if span.count > 0 {
                pass.set_pipeline(pipeline);
                pass.set_vertex_buffer(0, self.stream.buffer.slice(span.offset..));
                pass.draw(0..vertices, 0..instances);
            }
        }
    }

    fn interface(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        view: &wgpu::TextureView,
        mut interface: Interface,
    ) {
        let Gpu { device, queue, .. } = &*self.gpu;
        for (id, changes) in interface.textures.set.drain() {
            changes.iter().for_each(|change| self.panel.update_texture(device, queue, id, change));
        }
        let screen = egui_wgpu::ScreenDescriptor {
            size_in_pixels: [view.texture().width(), view.texture().height()],
            pixels_per_point: interface.pixels_per_point,
        };
        self.panel.update_buffers(device, queue, encoder, &interface.shapes, &screen);
        let pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view,
                resolve_target: None,
                depth_slice: None,
                ops: wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Store },
            })],
            ..Default::default()
        });
        self.panel.render(&mut pass.forget_lifetime(), &interface.shapes, &screen);
        interface.textures.free.drain().for_each(|id| self.panel.free_texture(&id));
    }
}

impl Targets {
    fn new(gpu: &Gpu, target: &wgpu::Texture, sample_count: u32) -> Self {
        let make = |format| {
            let size = [target.width(), target.height()];
            let plain = describe(size, format, TextureUsages::RENDER_ATTACHMENT);
            let texture = wgpu::TextureDescriptor { sample_count, ..plain };
            gpu.device.create_texture(&texture).create_view(&Default::default())
        };
        Self {
            size: target.size(),
            depth: make(DEPTH_FORMAT),
            multisampled: (sample_count > 1).then(|| make(target.format())),
        }
    }
}

impl Stream {
    /// Sends the list's instances, and then its fills, lines and marks.
    fn fill<'a>(&mut self, gpu: &Gpu, list: &'a DrawList) -> (Vec<(&'a Batch, Span)>, [Span; 3]) {
        self.bytes.clear();
        let batches =
            (list.batches().iter()).map(|batch| (batch, self.push(&batch.instances))).collect();
        let ink = &list.ink;
        let ink = [self.push(&[&ink.fills]), self.push(&[&ink.lines]), self.push(&[&ink.marks])];
        if self.bytes.len() as u64 > self.buffer.size() {
            let size = self.bytes.len().next_power_of_two();
            self.buffer = gpu.buffer(size, wgpu::BufferUsages::VERTEX);
        }
        gpu.queue.write_buffer(&self.buffer, 0, &self.bytes);
        (batches, ink)
    }

    fn push<T: Pod>(&mut self, lists: &[impl AsRef<[T]>]) -> Span {
        let offset = self.bytes.len();
        for items in lists {
            self.bytes.extend_from_slice(bytemuck::cast_slice(items.as_ref()));
        }
        Span { offset: offset as u64, count: ((self.bytes.len() - offset) / size_of::<T>()) as u32 }
    }
}
