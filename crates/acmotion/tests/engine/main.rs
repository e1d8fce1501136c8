//! The engine, through its public API.

mod motion_table;
mod puppet;
mod sequencer;
mod vocabulary;
