//! Tests of the crate through its public API.

mod captures;
mod messages;
mod packets;
mod random;
