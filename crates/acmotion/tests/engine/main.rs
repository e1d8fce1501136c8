//! The engine, through its public API.

mod corrections;
mod field;
mod jumps;
mod keys;
mod live_changes;
mod motion_table;
mod puppet;
mod sequencer;
mod steering;
mod vocabulary;
