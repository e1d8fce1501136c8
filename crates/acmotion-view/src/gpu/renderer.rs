//! Draws a frame: shadows, then the scene and its overlays, then the panel.

use std::ops::Range;
use std::sync::Arc;

use acmotion_mesh::{Blend, Ground};
use bytemuck::{Pod, Zeroable};
use wgpu::{BindingResource, TextureUsages};

use super::pipelines::{DEPTH_FORMAT, Pipelines};
use super::uploads::UploadedMesh;
use super::{Gpu, describe, smooth_sampler};
use crate::camera::NEAR;
use crate::draw_list::{Batch, DrawList, MAX_LAMPS, SHADOW_REACH};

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
    lamp_count: u32,
    /// Each one's place and reach, then its colour and intensity.
    lamps: [[f32; 8]; MAX_LAMPS],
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

/// A batch, its mesh on the adapter, and its instances.
type Sent<'a> = (&'a Batch, Arc<UploadedMesh>, Span);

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
        grounds: &[Ground],
    ) -> Self {
        let device = &gpu.device;
        let compare = Some(wgpu::CompareFunction::GreaterEqual);
        let nearer =
            device.create_sampler(&wgpu::SamplerDescriptor { compare, ..smooth_sampler() });

        let tiling: Vec<_> = grounds.iter().map(|ground| [ground.tiling as f32; 4]).collect();
        let size = size_of::<Globals>() + size_of_val(&tiling[..]);
        let globals = gpu.buffer(size, wgpu::BufferUsages::UNIFORM);
        let tiling = bytemuck::cast_slice(&tiling);
        gpu.queue.write_buffer(&globals, size_of::<Globals>() as u64, tiling);
        let images: Vec<_> = grounds.iter().map(|ground| &ground.image).collect();
        let grounds = gpu.texture(&images, wgpu::TextureViewDimension::D2Array);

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
                    BindingResource::Sampler(&gpu.repeat),
                    BindingResource::TextureView(&grounds),
                ],
            ),
            globals,
            shadow_group: gpu.bind(
                &gpu.layouts.shadow,
                [BindingResource::TextureView(&shadow_map), BindingResource::Sampler(&nearer)],
            ),
            shadow_map,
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
        let pixels =
            [target.width() as f32 * list.viewport[0], target.height() as f32 * list.viewport[1]];
        self.write_globals(list, pixels, interface.pixels_per_point);
        self.gpu.drop_unused();
        let (batches, blended, ink) = self.stream.fill(&self.gpu, list);
        let view = target.create_view(&Default::default());
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());

        if list.daylight {
            let mut pass = self.begin(&mut encoder, &[], &self.shadow_map);
            pass.set_pipeline(&self.pipelines.shadow);
            self.meshes(&mut pass, &batches, false, Batch::casting_shadows);
        }

        let color = wgpu::RenderPassColorAttachment {
            view: targets.multisampled.as_ref().unwrap_or(&view),
            resolve_target: targets.multisampled.as_ref().and(Some(&view)),
            depth_slice: None,
            ops: wgpu::Operations::default(),
        };
        let mut pass = self.begin(&mut encoder, &[Some(color)], &targets.depth);
        pass.set_viewport(0.0, 0.0, pixels[0], pixels[1], 0.0, 1.0);
        self.scene(&mut pass, &batches);
        self.blended(&mut pass, list, &batches, blended);
        self.overlays(&mut pass, ink);
        drop(pass);

        self.interface(&mut encoder, &view, interface);
        self.targets = Some(targets);
        encoder.finish()
    }

    fn write_globals(&self, list: &DrawList, pixels: [f32; 2], pixels_per_point: f32) {
        let lens = &list.lens;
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
            line_width: (pixels[1] / 480.0).max(1.2 * pixels_per_point),
            lamp_count: list.lamps.len() as u32,
            lamps: std::array::from_fn(|index| {
                list.lamps.get(index).map_or([0.0; 8], |lamp| {
                    let (at, [r, g, b]) =
                        (lamp.position, lamp.color.map(|it| f32::from(it) / 255.0));
                    [at.x, at.y, at.z, lamp.reach, r, g, b, lamp.intensity]
                })
            }),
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
        pass.set_bind_group(1, self.gpu.white(), &[]);
        pass
    }

    fn scene(&self, pass: &mut wgpu::RenderPass, batches: &[Sent]) {
        pass.set_bind_group(2, &self.shadow_group, &[]);
        pass.set_pipeline(&self.pipelines.solid);
        self.meshes(pass, batches, false, Batch::in_view);
        pass.set_pipeline(&self.pipelines.terrain);
        self.meshes(pass, batches, true, Batch::in_view);
        pass.set_pipeline(&self.pipelines.sky);
        pass.draw(0..3, 0..1);
    }

    /// One call for each texture of each mesh, however many times the mesh appears.
    fn meshes(
        &self,
        pass: &mut wgpu::RenderPass,
        batches: &[Sent],
        is_terrain: bool,
        choose: fn(&Batch) -> Range<u32>,
    ) {
        for (batch, mesh, span) in batches {
            let instances = choose(batch);
            let mut calls = mesh.calls.iter().filter(|it| it.is_terrain == is_terrain).peekable();
            if instances.is_empty() || calls.peek().is_none() {
                continue;
            }
            self.set_buffers(pass, mesh, *span);
            for call in calls {
                pass.set_bind_group(1, &call.picture, &[]);
                pass.draw_indexed(call.indices.clone(), 0, instances.clone());
            }
        }
    }

    /// One call for each appearance of each primitive, in the list's order.
    fn blended(&self, pass: &mut wgpu::RenderPass, list: &DrawList, batches: &[Sent], span: Span) {
        for (instance, blended) in (0..).zip(list.blended()) {
            let (batch, mesh, _) = &batches[blended.batch];
            let primitive = &batch.mesh.primitives[blended.primitive];
            pass.set_pipeline(match primitive.material.blend {
                Blend::Additive => &self.pipelines.additive,
                _ => &self.pipelines.translucent,
            });
            self.set_buffers(pass, mesh, span);
            pass.set_bind_group(1, &mesh.pictures[blended.primitive], &[]);
            pass.draw_indexed(primitive.indices.clone(), 0, instance..instance + 1);
        }
    }

    fn set_buffers(&self, pass: &mut wgpu::RenderPass, mesh: &UploadedMesh, instances: Span) {
        pass.set_vertex_buffer(0, mesh.vertices.slice(..));
        pass.set_vertex_buffer(1, self.stream.buffer.slice(instances.offset..));
        pass.set_index_buffer(mesh.indices.slice(..), wgpu::IndexFormat::Uint32);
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
    /// Sends the list's batches, its blended instances, and its fills, lines and marks.
    fn fill<'a>(&mut self, gpu: &Gpu, list: &'a DrawList) -> (Vec<Sent<'a>>, Span, [Span; 3]) {
        self.bytes.clear();
        let send = |batch: &'a Batch| (batch, gpu.mesh(&batch.mesh), self.push(&batch.instances));
        let batches = list.batches().iter().map(send).collect();
        let blended: Vec<_> = list.blended().iter().map(|blended| blended.instance).collect();
        let blended = self.push(&[blended]);
        let ink = &list.ink;
        let ink = [self.push(&[&ink.fills]), self.push(&[&ink.lines]), self.push(&[&ink.marks])];
        if self.bytes.len() as u64 > self.buffer.size() {
            let size = self.bytes.len().next_power_of_two();
            self.buffer = gpu.buffer(size, wgpu::BufferUsages::VERTEX);
        }
        gpu.queue.write_buffer(&self.buffer, 0, &self.bytes);
        (batches, blended, ink)
    }

    fn push<T: Pod>(&mut self, lists: &[impl AsRef<[T]>]) -> Span {
        let offset = self.bytes.len();
        for items in lists {
            self.bytes.extend_from_slice(bytemuck::cast_slice(items.as_ref()));
        }
        Span { offset: offset as u64, count: ((self.bytes.len() - offset) / size_of::<T>()) as u32 }
    }
}
