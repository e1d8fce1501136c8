//! Tests of the crate through its public API.

mod ace;
mod captures;
mod corpus;
mod holding;
mod messages;
mod mirror;
mod numbering;
mod packets;
mod player;
mod random;
mod replay;
mod scene;
