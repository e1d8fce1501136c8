//! What matters most in each type of record, in a few lines.

use std::collections::BTreeSet;
use std::fmt::Display;

use acmotion::{Motion, Quat};
use acmotion_dat::AnyRecord;
use acmotion_dat::records::*;

/// A label and its text.
pub type Line = (&'static str, String);

const SHOWN_ITEMS: usize = 12;

pub fn of(record: &AnyRecord) -> Vec<Line> {
    match record {
        AnyRecord::GfxObj(model) => gfx_obj(model),
        AnyRecord::Setup(record) => setup(record),
        AnyRecord::Animation(clip) => animation(clip),
        AnyRecord::MotionTable(table) => motion_table(table),
        AnyRecord::Environment(record) => rows("shapes", record.shapes.iter().map(shape)),
        AnyRecord::EnvCell(cell) => env_cell(cell),
        AnyRecord::LandBlock(block) => land_block(block),
        AnyRecord::LandBlockInfo(info) => land_block_info(info),
        AnyRecord::Region(record) => region(record),
        AnyRecord::Scene(scene) => rows("objects", scene.objects.iter().map(scene_object)),
        AnyRecord::DegradeTable(table) => rows("levels", table.levels.iter().map(degrade_level)),
        AnyRecord::Surface(record) => surface(record),
        AnyRecord::SurfaceTexture(record) => vec![("textures", ids(&record.textures))],
        AnyRecord::Texture(record) => texture(record),
        AnyRecord::Palette(palette) => vec![("colours", ids(&palette.colors))],
        AnyRecord::Iterations(record) => {
            vec![("iteration", record.total.to_string()), ("values", list(&record.values))]
        }
        _ => Vec::new(),
    }
}

pub fn of_bytes(bytes: &[u8]) -> Vec<Line> {
    let start: Vec<_> = bytes.iter().take(24).map(|byte| format!("{byte:02X}")).collect();
    vec![("type", "not one that acmotion decodes".into()), ("first bytes", start.join(" "))]
}

fn gfx_obj(model: &GfxObj) -> Vec<Line> {
    let extent = |axis: usize| range(model.vertices.iter().map(|vertex| vertex.position[axis]));
    vec![
        ("vertices", model.vertices.len().to_string()),
        ("extent", format!("x {}, y {}, z {}", extent(0), extent(1), extent(2))),
        ("physics", model.physics.as_ref().map_or("none".into(), mesh)),
        ("drawing", model.drawing.as_ref().map_or("none".into(), mesh)),
        ("surfaces", ids(&model.surfaces)),
        ("degrade table", id(model.degrade.unwrap_or(0))),
    ]
}

fn setup(setup: &Setup) -> Vec<Line> {
    let sphere = |s: &Sphere| format!("radius {} at {}", s.radius, point(s.center));
    let cylinder =
        |c: &Cylinder| format!("radius {}, height {} at {}", c.radius, c.height, point(c.base));
    let mut lines = vec![
        ("parts", ids(&setup.parts)),
        ("size", format!("radius {}, height {}", setup.radius, setup.height)),
        ("steps", format!("up {}, down {}", setup.step_up, setup.step_down)),
    ];
    lines.extend(rows("spheres", setup.spheres.iter().map(sphere)));
    lines.extend(rows("cylinders", setup.cylinders.iter().map(cylinder)));
    lines.extend([
        ("placements", list(setup.placements.iter().map(|placement| placement.key))),
        ("lights", setup.lights.len().to_string()),
        ("motion table", id(setup.default_motion_table)),
        ("animation", id(setup.default_animation)),
    ]);
    lines
}

fn animation(clip: &Animation) -> Vec<Line> {
    let travel = clip.root_motion.as_ref().map_or("none".into(), |frames| {
        let sum = |axis: usize| frames.iter().map(|frame| frame.origin[axis]).sum();
        format!("steps that sum to {}", point([0, 1, 2].map(sum)))
    });
    let hooks = clip.frames.iter().enumerate().flat_map(|(index, frame)| {
        frame.hooks.iter().map(move |hook| {
            let way = match hook.direction {
                0 => "both ways",
                1.. => "forwards",
                _ => "backwards",
            };
            let fields = serde_json::to_value(hook.kind).unwrap_or_default();
            format!("frame {index}, {way}: {}", fields["type"].as_str().unwrap_or_default())
        })
    });
    let mut lines = vec![
        ("frames", clip.frames.len().to_string()),
        ("parts", clip.part_count.to_string()),
        ("root motion", travel),
    ];
    lines.extend(rows("hooks", hooks));
    lines
}

fn motion_table(table: &MotionTable) -> Vec<Line> {
    let name = |index: u16| Motion::from_index(index).unwrap_or(Motion(index.into()));
    let cycles_of = |&(stance, _): &(u32, u32)| {
        let keys =
            table.cycles.iter().map(|&(key, _)| key).filter(|key| key >> 16 == stance & 0xFFFF);
        format!("{}: {}", Motion(stance), list(keys.map(|key| name(key as u16))))
    };
    let targets = || table.links.iter().flat_map(|(_, targets)| targets).map(|&(to, _)| Motion(to));
    let modifiers = table.modifiers.iter().map(|&(key, _)| name(key as u16));
    let mut lines = vec![("default stance", Motion(table.default_style).to_string())];
    lines.extend(rows("cycles", table.style_defaults.iter().map(cycles_of)));
    lines.extend([
        ("modifiers", list(modifiers.collect::<BTreeSet<_>>())),
        ("actions", list(targets().filter(|motion| motion.is_action()).collect::<BTreeSet<_>>())),
        ("links", targets().count().to_string()),
    ]);
    lines
}

fn shape(shape: &CellShape) -> String {
    let (vertices, portals) = (shape.vertices.len(), shape.portals.len());
    format!(
        "{}: vertices {vertices}, portals {portals}, physics {}",
        shape.id,
        mesh(&shape.physics)
    )
}

fn env_cell(cell: &EnvCell) -> Vec<Line> {
    let beyond = |portal: &CellPortal| match portal.leads_outdoors() {
        true => "outdoors".into(),
        false => id(cell.id & 0xFFFF_0000 | u32::from(portal.other_cell)),
    };
    let outside = if cell.flags & EnvCell::SEEN_OUTSIDE == 0 { "" } else { ", and the outdoors" };
    let mut lines = vec![
        ("shape", format!("{} of {}", cell.shape, id(cell.environment))),
        ("place", place(&cell.frame)),
        ("portals to", list(cell.portals.iter().map(beyond))),
        ("cells in sight", format!("{}{outside}", cell.visible_cells.len())),
        ("surfaces", ids(&cell.surfaces)),
    ];
    lines.extend(rows("statics", cell.statics.iter().flatten().map(static_object)));
    lines
}

fn land_block(block: &LandBlock) -> Vec<Line> {
    let types: BTreeSet<_> = block.terrain.iter().map(|word| word >> 2 & 31).collect();
    let mut lines = vec![
        ("terrain types", list(types)),
        ("road points", block.terrain.iter().filter(|&word| word & 3 != 0).count().to_string()),
        ("info", id(if block.has_info { block.id & !1 } else { 0 })),
        ("heights", "north is up; each is an index into the Region's table".into()),
    ];
    let row =
        |y: usize| (0..9).map(|x| format!("{:3}", block.heights[x * 9 + y])).collect::<Vec<_>>();
    lines.extend((0..9).rev().map(|y| ("", row(y).join(" "))));
    lines
}

fn land_block_info(info: &LandBlockInfo) -> Vec<Line> {
    let building = |b: &Building| {
        format!("{} at {}, portals {}", id(b.model), place(&b.frame), b.portals.len())
    };
    let restricted = info.restrictions.as_ref().map_or(0, |table| table.cells.len());
    let mut lines = vec![
        ("indoor cells", info.cell_count.to_string()),
        ("house cells", restricted.to_string()),
    ];
    lines.extend(rows("buildings", info.buildings.iter().map(building)));
    lines.extend(rows("statics", info.objects.iter().map(static_object)));
    lines
}

fn region(region: &Region) -> Vec<Line> {
    vec![
        ("name", region.name.clone()),
        ("heights", range(region.land.heights.into_iter())),
        ("terrain types", list(region.terrain_types.iter().map(|terrain| &terrain.name))),
        ("scene types", region.scene_types.as_ref().map_or(0, Vec::len).to_string()),
        ("weather", list(region.sky.iter().flat_map(|sky| &sky.days).map(|day| &day.name))),
    ]
}

fn scene_object(object: &SceneObject) -> String {
    let SceneObject { frequency, min_scale, max_scale, .. } = object;
    let placer = if object.weenie == 0 { "" } else { ", placed by the server" };
    format!("{}: chance {frequency}, scale {min_scale} to {max_scale}{placer}", id(object.model))
}

fn degrade_level(level: &DegradeLevel) -> String {
    let turns = if (2..=5).contains(&level.mode) { ", turned to the viewer" } else { "" };
    match level.max_distance {
        f32::MAX => format!("{} from there on{turns}", id(level.model)),
        metres => format!("{} to {metres} m{turns}", id(level.model)),
    }
}

fn surface(surface: &Surface) -> Vec<Line> {
    let mut lines = match surface.paint {
        Paint::Color(color) => vec![("colour", format!("0x{color:08X}"))],
        Paint::Texture { texture, palette } => {
            vec![("texture", id(texture)), ("palette", id(palette))]
        }
    };
    lines.push(("translucency", surface.translucency.to_string()));
    lines.push(("luminosity", surface.luminosity.to_string()));
    lines
}

fn texture(texture: &Texture) -> Vec<Line> {
    let name = acmotion_mesh::format_name(texture.format);
    let format = name.map_or_else(|| texture.format.to_string(), str::to_owned);
    vec![
        ("size", format!("{} x {}", texture.width, texture.height)),
        ("format", format),
        ("palette", id(texture.palette.unwrap_or(0))),
    ]
}

fn mesh(mesh: &Mesh) -> String {
    format!("polygons {}, tree nodes {}", mesh.polygons.len(), mesh.tree.nodes.len())
}

fn static_object(object: &StaticObject) -> String {
    format!("{} at {}", id(object.model), place(&object.frame))
}

fn place(frame: &Frame) -> String {
    format!(
        "{} facing {}",
        point(frame.origin),
        rounded(Quat::from(frame.placed_rotation()).heading())
    )
}

fn point(point: [f32; 3]) -> String {
    let [x, y, z] = point.map(rounded);
    format!("[{x} {y} {z}]")
}

/// To three decimals, and never -0.
fn rounded(value: f32) -> f64 {
    (f64::from(value) * 1000.0).round() / 1000.0 + 0.0
}

fn range(values: impl Iterator<Item = f32> + Clone) -> String {
    match values.clone().reduce(f32::min).zip(values.reduce(f32::max)) {
        Some((low, high)) => format!("{} to {}", rounded(low), rounded(high)),
        None => "none".into(),
    }
}

fn id(id: u32) -> String {
    if id == 0 { "none".into() } else { format!("0x{id:08X}") }
}

fn ids(ids: &[u32]) -> String {
    list(ids.iter().map(|id| format!("0x{id:08X}")))
}

/// The first items, then a count of the rest.
fn shown(items: impl IntoIterator<Item: Display>) -> Vec<String> {
    let mut items = items.into_iter();
    let mut shown: Vec<_> = items.by_ref().take(SHOWN_ITEMS).map(|item| item.to_string()).collect();
    match items.count() {
        0 if shown.is_empty() => shown.push("none".into()),
        0 => {}
        more => shown.push(format!("and {more} more")),
    }
    shown
}

fn list(items: impl IntoIterator<Item: Display>) -> String {
    shown(items).join(", ")
}

/// One item to a line, with the label on the first.
fn rows(label: &'static str, items: impl Iterator<Item = String>) -> Vec<Line> {
    std::iter::once(label).chain(std::iter::repeat("")).zip(shown(items)).collect()
}
