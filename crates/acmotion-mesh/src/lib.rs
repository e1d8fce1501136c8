//! The meshes and decoded textures of Asheron's Call, for any renderer.
//!
//! A [`Library`] makes a [`Model`] of a setup and a [`Block`] of a landblock. Both are made of
//! [`Mesh`]es: triangles, with a [`Material`] for each run of them. The library also
//! writes either as glTF: see [`Library::export_model`] and [`Library::export_landblock`].
//!
//! ```
//! use acmotion::{Assets, SetupId};
//! use acmotion_mesh::Library;
//!
//! // With the game installed: Assets::open("C:/Turbine/Asheron's Call")?
//! let mut library = Library::new(Assets::new(acmotion_build::demo::world()));
//! let human = library.model(SetupId::HUMAN.0);
//! let meshes = human.parts.iter().filter_map(|part| part.mesh());
//! assert!(meshes.map(|mesh| mesh.triangles().count()).sum::<usize>() > 100);
//! assert!(library.take_warnings().is_empty());
//! ```
//!
//! Units and axes are those of [`acmotion`]. A face's corners run anticlockwise from its front, and
//! its back is not drawn. Colours are as the files store them, which is sRGB.
//!
//! What is missing or broken becomes a magenta stand-in, with one
//! [warning](Library::take_warnings).

mod block;
mod builder;
mod cache;
mod decode;
mod export;
mod ground;
mod image;
mod library;
mod material;
mod mesh;
mod model;
mod surfaces;
mod terrain;
mod track;

pub use acmotion_dat::records::{Appearance, PaletteChange, PartChange, TextureChange};
pub use block::{Block, Object, Room};
pub use decode::format_name;
pub use export::ExportError;
pub use ground::{Ground, Square};
pub use image::{Image, Rgba};
pub use library::Library;
pub use material::{Blend, Material, Texture};
pub use mesh::{Mesh, Primitive, Vertex, face_normal, sort_far_to_near};
pub use model::{Billboard, Level, Light, Model, Part};
pub use track::{Key, Keys, Track};
