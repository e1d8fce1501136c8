//! The adapter's programs, one for each kind of thing drawn.

use wgpu::{CompareFunction, PrimitiveTopology, VertexStepMode};

use super::uploads::Vertex;
use crate::draw_list::{Dot, Instance, Line};

pub const SHADER: &str = include_str!("scene.wgsl");
pub const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;

/// The shader's three groups of bindings.
pub struct Layouts {
    pub globals: wgpu::BindGroupLayout,
    pub picture: wgpu::BindGroupLayout,
    pub shadow: wgpu::BindGroupLayout,
}

pub struct Pipelines {
    pub shadow: wgpu::RenderPipeline,
    pub sky: wgpu::RenderPipeline,
    pub solid: wgpu::RenderPipeline,
    pub terrain: wgpu::RenderPipeline,
    pub translucent: wgpu::RenderPipeline,
    pub additive: wgpu::RenderPipeline,
    pub fill: wgpu::RenderPipeline,
    pub line: wgpu::RenderPipeline,
    /// Lines that show through whatever is in front of them.
    pub mark: wgpu::RenderPipeline,
}

impl Layouts {
    pub fn new(device: &wgpu::Device) -> Self {
        use wgpu::{BindingType, SamplerBindingType, TextureSampleType, TextureViewDimension};
        let layout = |types: &[BindingType]| {
            let entry = |(binding, &ty)| wgpu::BindGroupLayoutEntry {
                binding,
                visibility: wgpu::ShaderStages::VERTEX_FRAGMENT,
                ty,
                count: None,
            };
            let entries: Vec<_> = (0..).zip(types).map(entry).collect();
            let layout = wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries };
            device.create_bind_group_layout(&layout)
        };
        let texture = |sample_type, view_dimension| BindingType::Texture {
            sample_type,
            view_dimension,
            multisampled: false,
        };
        let colors = TextureSampleType::Float { filterable: true };
        Self {
            globals: layout(&[
                BindingType::Buffer {
                    ty: wgpu::BufferBindingType::Uniform,
                    has_dynamic_offset: false,
                    min_binding_size: None,
                },
                BindingType::Sampler(SamplerBindingType::Filtering),
                texture(colors, TextureViewDimension::D2Array),
            ]),
            picture: layout(&[
                texture(colors, TextureViewDimension::D2),
                BindingType::Sampler(SamplerBindingType::Filtering),
            ]),
            shadow: layout(&[
                texture(TextureSampleType::Depth, TextureViewDimension::D2),
                BindingType::Sampler(SamplerBindingType::Comparison),
            ]),
        }
    }
}

/// What sets one pipeline apart from the others.
#[derive(Clone, Copy)]
struct Recipe<'a> {
    vertex: &'a str,
    fragment: &'a str,
    buffers: &'a [Option<wgpu::VertexBufferLayout<'a>>],
    topology: PrimitiveTopology,
    cull: Option<wgpu::Face>,
    depth_test: CompareFunction,
    effect: Effect,
}

#[derive(Clone, Copy, PartialEq)]
enum Effect {
    DepthOnly,
    Cover,
    Blend,
}

fn buffer<T>(
    step_mode: VertexStepMode,
    attributes: &[wgpu::VertexAttribute],
) -> Option<wgpu::VertexBufferLayout<'_>> {
    Some(wgpu::VertexBufferLayout { array_stride: size_of::<T>() as u64, step_mode, attributes })
}

impl Pipelines {
    pub fn new(
        device: &wgpu::Device,
        layouts: &Layouts,
        format: wgpu::TextureFormat,
        samples: u32,
    ) -> Self {
        let module = device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: Some("scene"),
            source: wgpu::ShaderSource::Wgsl(SHADER.into()),
        });
        let make = |recipe: Recipe| recipe.make(device, &module, layouts, format, samples);

        let corner = wgpu::vertex_attr_array![
            0 => Float32x3, 1 => Float32x3, 2 => Float32x2, 3 => Uint8x4, 4 => Float32
        ];
        let instance = wgpu::vertex_attr_array![
            5 => Float32x3, 6 => Float32x4, 7 => Float32x3, 8 => Float32, 9 => Unorm8x4, 10 => Float32
        ];
        let ink = wgpu::vertex_attr_array![0 => Float32x3, 1 => Unorm8x4, 2 => Float32x3];
        let mesh = Recipe {
            vertex: "mesh_vertex",
            fragment: "solid_fragment",
            buffers: &[
                buffer::<Vertex>(VertexStepMode::Vertex, &corner),
                buffer::<Instance>(VertexStepMode::Instance, &instance),
            ],
            topology: PrimitiveTopology::TriangleList,
            cull: Some(wgpu::Face::Back),
            depth_test: CompareFunction::GreaterEqual,
            effect: Effect::Cover,
        };
        let blended = Recipe { effect: Effect::Blend, ..mesh };
        let fill = Recipe {
            vertex: "fill_vertex",
            fragment: "ink_fragment",
            buffers: &[buffer::<Dot>(VertexStepMode::Vertex, &ink[..2])],
            cull: None,
            ..blended
        };
        let line = Recipe {
            vertex: "line_vertex",
            buffers: &[buffer::<Line>(VertexStepMode::Instance, &ink)],
            topology: PrimitiveTopology::TriangleStrip,
            ..fill
        };
        Self {
            shadow: make(Recipe {
                vertex: "shadow_vertex",
                fragment: "shadow_fragment",
                cull: None,
                effect: Effect::DepthOnly,
                ..mesh
            }),
            sky: make(Recipe {
                vertex: "sky_vertex",
                fragment: "sky_fragment",
                buffers: &[],
                ..mesh
            }),
            solid: make(mesh),
            terrain: make(Recipe { fragment: "terrain_fragment", ..mesh }),
            translucent: make(Recipe { fragment: "translucent_fragment", ..blended }),
            additive: make(Recipe { fragment: "additive_fragment", ..blended }),
            fill: make(fill),
            line: make(line),
            mark: make(Recipe { depth_test: CompareFunction::Always, ..line }),
        }
    }
}

impl Recipe<'_> {
    fn make(
        self,
        device: &wgpu::Device,
        module: &wgpu::ShaderModule,
        layouts: &Layouts,
        format: wgpu::TextureFormat,
        samples: u32,
    ) -> wgpu::RenderPipeline {
        let groups = [&layouts.globals, &layouts.picture, &layouts.shadow].map(Some);
        let blend = wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING;
        let color = [Some(wgpu::ColorTargetState {
            format,
            blend: (self.effect == Effect::Blend).then_some(blend),
            write_mask: wgpu::ColorWrites::ALL,
        })];
        let (groups, targets, count) = match self.effect {
            Effect::DepthOnly => (&groups[..2], &[][..], 1),
            Effect::Cover | Effect::Blend => (&groups[..], &color[..], samples),
        };
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: groups,
            ..Default::default()
        });
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(self.fragment),
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(self.vertex),
                buffers: self.buffers,
                compilation_options: Default::default(),
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some(self.fragment),
                targets,
                compilation_options: Default::default(),
            }),
            primitive: wgpu::PrimitiveState {
                topology: self.topology,
                cull_mode: self.cull,
                ..Default::default()
            },
            depth_stencil: Some(wgpu::DepthStencilState {
                format: DEPTH_FORMAT,
                depth_write_enabled: Some(self.effect != Effect::Blend),
                depth_compare: Some(self.depth_test),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: wgpu::MultisampleState { count, ..Default::default() },
            multiview_mask: None,
            cache: None,
        })
    }
}

#[cfg(test)]
mod tests {
    use wgpu::naga::{front, valid};

    #[test]
    fn the_shader_is_valid_on_an_adapter_with_no_extras() {
        let module = front::wgsl::parse_str(super::SHADER).unwrap();
        let mut validator =
            valid::Validator::new(valid::ValidationFlags::all(), valid::Capabilities::empty());
        validator.validate(&module).unwrap();
    }
}
