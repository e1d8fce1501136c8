//! Saved worlds, followers, mirrors and runs, through the public API.

mod damage;
mod game_files;
mod resuming;
mod samples;
