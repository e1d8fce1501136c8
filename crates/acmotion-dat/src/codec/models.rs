//! GfxObjs, Setups and Environments.

use super::animation::{key_frame_bytes, read_key_frame, write_key_frame};
use super::bsp::{TreeKind, read_tree, write_tree};
use super::{Codec, Decoded, Reader, Wire, Writer, bit_for};
use crate::records::*;

const HAS_PHYSICS: u32 = 1;
const HAS_DRAWING: u32 = 2;
/// Before June 2005. No known file has them.
const HAS_STRIPS: u32 = 4;
const HAS_DEGRADE: u32 = 8;
const GFX_OBJ_PARTS: u32 = HAS_PHYSICS | HAS_DRAWING | HAS_DEGRADE;

const HAS_PARENTS: u32 = 1;
const HAS_SCALES: u32 = 2;
const SETUP_PARTS: u32 = HAS_PARENTS | HAS_SCALES;

/// The one layout of vertex that the game uses.
const VERTEX_TYPE: u32 = 1;

wire! {
    Attachment { key, part, frame }
    Light { key, frame, color, intensity, falloff, cone_angle }
}

impl Wire for Vertex {
    const MIN_BYTES: usize = 28;

    #[inline]
    fn read(r: &mut Reader) -> Decoded<Self> {
        let [id, uv_count] = r.get::<[u16; 2]>()?;
        Ok(Self { id, position: r.get()?, normal: r.get()?, uvs: r.list(uv_count.into())? })
    }

    fn write(&self, w: &mut Writer) {
        w.put(&self.id);
        w.count::<u16>(self.uvs.len(), "UV pairs");
        w.put(&(self.position, self.normal));
        w.all(&self.uvs);
    }
}

fn read_vertices(r: &mut Reader) -> Decoded<Vec<Vertex>> {
    match r.get::<u32>()? {
        VERTEX_TYPE => r.get(),
        other => Err(r.fault(format!("has vertices of type {other}, and only type 1 is known"))),
    }
}

/// How many front and back UV indices a polygon stores.
fn uv_counts(corners: usize, stippling: u8, sides: u32) -> (usize, usize) {
    let front = stippling & Polygon::NO_FRONT_UVS == 0;
    let back = sides == Polygon::TWO_SURFACES && stippling & Polygon::NO_BACK_UVS == 0;
    (corners * usize::from(front), corners * usize::from(back))
}

impl Wire for Polygon {
    const MIN_BYTES: usize = 12;

    #[inline]
    fn read(r: &mut Reader) -> Decoded<Self> {
        let id = r.get()?;
        let &[corners, stippling] = r.array()?;
        let sides = r.get()?;
        let (front, back) = uv_counts(corners.into(), stippling, sides);
        let polygon = Self {
            id,
            stippling,
            sides,
            front_surface: r.get()?,
            back_surface: r.get()?,
            vertices: r.shorts(corners.into())?,
            front_uvs: r.bytes(front)?.to_vec(),
            back_uvs: r.bytes(back)?.to_vec(),
        };
        r.align_if_old()?;
        Ok(polygon)
    }

    fn write(&self, w: &mut Writer) {
        let (front, back) = uv_counts(self.vertices.len(), self.stippling, self.sides);
        w.put(&self.id);
        w.count::<u8>(self.vertices.len(), "corners of a polygon");
        w.put(&(self.stippling, self.sides));
        w.put(&(self.front_surface, self.back_surface));
        w.all(&self.vertices);
        w.exactly(front, &self.front_uvs, "front UV indices in a polygon");
        w.exactly(back, &self.back_uvs, "back UV indices in a polygon");
    }
}

fn read_mesh(r: &mut Reader, kind: TreeKind) -> Decoded<Mesh> {
    let count = r.packed_count()?;
    Ok(Mesh { polygons: r.list(count)?, tree: read_tree(r, kind)? })
}

fn write_mesh(w: &mut Writer, mesh: &Option<Mesh>, kind: TreeKind) {
    if let Some(mesh) = mesh {
        w.packed_list(&mesh.polygons);
        write_tree(w, &mesh.tree, kind);
    }
}

impl Codec for GfxObj {
    fn key(&self) -> u32 {
        self.id
    }

    fn read(id: u32, r: &mut Reader) -> Decoded<Self> {
        let flags: u32 = r.get()?;
        let has = |bit| flags & bit != 0;
        if r.is_old() && has(HAS_STRIPS) {
            return Err(r.fault("announces triangle strips, whose layout is not known"));
        }
        let surface_count = r.packed_count()?;
        Ok(Self {
            id,
            flags: flags & !GFX_OBJ_PARTS,
            surfaces: r.list(surface_count)?,
            vertices: read_vertices(r)?,
            physics: has(HAS_PHYSICS).then(|| read_mesh(r, TreeKind::Physics)).transpose()?,
            sort_center: r.get()?,
            drawing: has(HAS_DRAWING).then(|| read_mesh(r, TreeKind::Drawing)).transpose()?,
            degrade: r.get_if(has(HAS_DEGRADE) && !r.is_old())?,
        })
    }

    fn write(&self, w: &mut Writer) {
        let present = bit_for(&self.physics, HAS_PHYSICS)
            | bit_for(&self.drawing, HAS_DRAWING)
            | bit_for(&self.degrade, HAS_DEGRADE);
        w.put(&(self.flags & !GFX_OBJ_PARTS | present));
        w.packed_list(&self.surfaces);
        w.put(&VERTEX_TYPE);
        w.put(&self.vertices);
        write_mesh(w, &self.physics, TreeKind::Physics);
        w.put(&self.sort_center);
        write_mesh(w, &self.drawing, TreeKind::Drawing);
        w.all(&self.degrade);
    }
}

fn read_placements(r: &mut Reader, parts: usize) -> Decoded<Vec<Placement>> {
    let count = r.count()?;
    r.list_with(count, key_frame_bytes(parts), |r| {
        Ok(Placement { key: r.get()?, pose: read_key_frame(r, parts)? })
    })
}

impl Codec for Setup {
    fn key(&self) -> u32 {
        self.id
    }

    fn read(id: u32, r: &mut Reader) -> Decoded<Self> {
        let (flags, parts) = r.get::<(u32, Vec<u32>)>()?;
        let part_count = parts.len();
        let setup = Self {
            id,
            flags: flags & !SETUP_PARTS,
            parts,
            parents: (flags & HAS_PARENTS != 0).then(|| r.list(part_count)).transpose()?,
            part_scales: (flags & HAS_SCALES != 0).then(|| r.list(part_count)).transpose()?,
            holding_locations: r.get()?,
            connection_points: r.get()?,
            placements: read_placements(r, part_count)?,
            cylinders: r.get()?,
            spheres: r.get()?,
            height: r.get()?,
            radius: r.get()?,
            step_up: r.get()?,
            step_down: r.get()?,
            sorting_sphere: r.get()?,
            selection_sphere: r.get()?,
            lights: r.get()?,
            default_animation: r.get()?,
            default_script: r.get()?,
            default_motion_table: r.get()?,
            default_sound_table: r.get()?,
            default_script_table: r.get()?,
        };
        r.align()?;
        Ok(setup)
    }

    fn write(&self, w: &mut Writer) {
        let part_count = self.parts.len();
        let present = bit_for(&self.parents, HAS_PARENTS) | bit_for(&self.part_scales, HAS_SCALES);
        w.put(&(self.flags & !SETUP_PARTS | present));
        w.put(&self.parts);
        if let Some(parents) = &self.parents {
            w.exactly(part_count, parents, "parents");
        }
        if let Some(scales) = &self.part_scales {
            w.exactly(part_count, scales, "part scales");
        }
        w.put(&self.holding_locations);
        w.put(&self.connection_points);
        w.count::<u32>(self.placements.len(), "placements");
        for placement in &self.placements {
            w.put(&placement.key);
            write_key_frame(w, &placement.pose, part_count);
        }
        w.put(&self.cylinders);
        w.put(&self.spheres);
        w.put(&[self.height, self.radius, self.step_up, self.step_down]);
        w.put(&(self.sorting_sphere, self.selection_sphere));
        w.put(&self.lights);
        w.put(&[self.default_animation, self.default_script, self.default_motion_table]);
        w.put(&[self.default_sound_table, self.default_script_table]);
        w.align();
    }
}

impl Codec for Environment {
    fn key(&self) -> u32 {
        self.id
    }

    fn read(id: u32, r: &mut Reader) -> Decoded<Self> {
        Ok(Self { id, shapes: r.get()? })
    }

    fn write(&self, w: &mut Writer) {
        w.put(&self.shapes);
    }
}

impl Wire for CellShape {
    const MIN_BYTES: usize = 64;

    fn read(r: &mut Reader) -> Decoded<Self> {
        let id = r.get()?;
        let (polygon_count, physics_count, portal_count) = (r.count()?, r.count()?, r.count()?);
        let vertices = read_vertices(r)?;
        let polygons = r.list(polygon_count)?;
        let portals = r.shorts(portal_count)?;
        r.align()?;
        let cell_tree = read_tree(r, TreeKind::Cell)?;
        let physics =
            Mesh { polygons: r.list(physics_count)?, tree: read_tree(r, TreeKind::Physics)? };
        let drawing_tree = r.get::<bool>()?.then(|| read_tree(r, TreeKind::Drawing)).transpose()?;
        r.align()?;
        Ok(Self { id, vertices, polygons, portals, cell_tree, physics, drawing_tree })
    }

    fn write(&self, w: &mut Writer) {
        w.put(&self.id);
        w.count::<u32>(self.polygons.len(), "polygons");
        w.count::<u32>(self.physics.polygons.len(), "polygons");
        w.count::<u32>(self.portals.len(), "portals");
        w.put(&VERTEX_TYPE);
        w.put(&self.vertices);
        w.all(&self.polygons);
        w.all(&self.portals);
        w.align();
        write_tree(w, &self.cell_tree, TreeKind::Cell);
        w.all(&self.physics.polygons);
        write_tree(w, &self.physics.tree, TreeKind::Physics);
        w.put(&self.drawing_tree.is_some());
        if let Some(tree) = &self.drawing_tree {
            write_tree(w, tree, TreeKind::Drawing);
        }
        w.align();
    }
}
