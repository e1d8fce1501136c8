//! The collision primitives, as pure functions of plain values.
//!
//! They are retail's, tolerances included, and the engine moves bodies with the same code. Lengths
//! are in metres, in whatever axes the arguments share.
//!
//! | primitive | here |
//! | --- | --- |
//! | ray and sphere | [`Sphere::ray_time`] |
//! | ray and plane | [`Plane::ray_time`] |
//! | face normal | [`Plane::of_face`] |
//! | sphere and polygon | [`Polygon::contact`] |
//! | walkable hit | [`Polygon::touch`] |
//! | time of collision | [`Polygon::collision_time`] |
//! | crossed edge | [`Polygon::crossed_edge`] |
//! | slide | [`Plane::slide_fraction`] |
//! | landing | [`Plane::land`] |
//!
//! ```
//! use acmotion::Vec3;
//! use acmotion::geometry::{Polygon, Sphere};
//!
//! let floor = Polygon::new(&[Vec3::ZERO, Vec3::X, Vec3::X + Vec3::Y, Vec3::Y]).unwrap();
//! let ball = Sphere::new(Vec3::new(0.5, 0.5, 0.5), 0.6);
//! assert_eq!(floor.contact(ball), Some(Vec3::new(0.5, 0.5, 0.0)));
//! ```

mod axes;
mod bounds;
mod cast;
mod headroom;
mod hull;
mod mesh;
mod plane;
mod planes;
mod polygon;
mod polygon_grid;
mod prefilter;
mod round;
mod shape;
mod terrain;

pub(crate) use axes::Axes;
pub(crate) use bounds::Bounds;
pub(crate) use cast::{Cast, Strike};
pub(crate) use hull::Hull;
pub(crate) use mesh::{Mesh, Overlap, polygon_of, vertex_table};
pub use plane::{Landing, Plane};
pub(crate) use planes::Planes;
pub use polygon::{Polygon, Touch, floor_height};
pub(crate) use prefilter::{NearPolygons, PolygonSet};
pub use round::{Cylinder, Sphere};
pub(crate) use shape::Shape;
pub use terrain::Terrain;
pub(crate) use terrain::{Patch, Square};
