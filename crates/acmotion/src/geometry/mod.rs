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
mod hull;
mod mesh;
mod plane;
mod planes;
mod polygon;
mod round;
mod shape;
mod sift;
mod terrain;

pub(crate) use axes::Axes;
pub(crate) use bounds::Bounds;
pub(crate) use cast::{Cast, Strike};
pub(crate) use hull::Hull;
pub(crate) use mesh::{Mesh, Overlap, polygon_of, vertex_table};
pub use plane::{Landing, Plane};
pub(crate) use planes::Planes;
pub use polygon::{Polygon, Touch, floor_height};
pub use round::{Cylinder, Sphere};
pub(crate) use shape::Shape;
pub(crate) use terrain::Square;
pub use terrain::Terrain;
