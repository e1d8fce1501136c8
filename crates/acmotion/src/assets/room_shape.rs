use std::sync::Arc;

use acmotion_dat::records::CellShape;

use crate::geometry::{Hull, Mesh, Polygon, polygon_of, vertex_table};

/// What rooms of one shape share, in the shape's own axes.
pub(crate) struct RoomShape {
    pub(crate) id: u32,
    pub(crate) walls: Arc<Mesh>,
    pub(crate) hull: Hull,
    /// The drawing polygons, of which portals name some.
    faces: Vec<Polygon>,
}

impl RoomShape {
    pub(super) fn bake(stored: &CellShape) -> Result<Self, String> {
        let vertices = vertex_table(&stored.vertices);
        let faces = stored.polygons.iter().filter_map(|f| polygon_of(f, &vertices).transpose());
        let (mut walls, hull) =
            (Mesh::bake(&stored.physics, &vertices)?, Hull::bake(&stored.cell_tree));
        walls.bake_headroom(&hull);
        Ok(Self {
            id: stored.id,
            walls: Arc::new(walls),
            hull,
            faces: faces.collect::<Result<_, _>>()?,
        })
    }

    pub(crate) fn face(&self, id: u16) -> Option<&Polygon> {
        self.faces.iter().rfind(|face| face.id == id)
    }
}
