//! The engine, through its public API.

mod collisions;
mod corrections;
mod drawing;
mod falling;
mod field;
mod ground;
mod hashing;
mod holding;
mod invariants;
mod jumps;
mod keys;
mod live_changes;
mod memory;
mod motion_table;
mod primitives;
mod puppet;
mod queries;
mod referee;
mod retail;
mod sequencer;
mod serving;
mod setups;
mod steering;
mod vocabulary;
