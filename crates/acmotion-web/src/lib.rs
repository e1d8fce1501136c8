//! The viewer as a static web page. Internal to acmotion.

pub mod jobs;
