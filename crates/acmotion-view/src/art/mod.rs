//! What things look like, made from DAT records. None of it needs an adapter.

mod block;
mod library;
mod mesh;
mod picture;
mod terrain;

pub use block::Block;
pub use library::{GROUND_KINDS, Grounds, Library, Model};
pub use mesh::{Finish, Mesh, Vertex, face_normal};
pub use picture::{Image, Picture, Rgba};
