//! Built worlds, read back through `acmotion-dat`.

mod demo;
mod real_shapes;
mod refusals;
mod resolving;
mod scenes;
mod streaming;
mod trees;
mod walking;
