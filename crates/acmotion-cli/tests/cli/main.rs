//! The command, run as a user runs it.

mod audit;
mod files;
mod locate;
mod sim;
