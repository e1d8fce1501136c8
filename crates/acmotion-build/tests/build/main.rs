//! Built worlds, read back through `acmotion-dat`.

mod demo;
mod refusals;
mod scenes;
mod trees;
