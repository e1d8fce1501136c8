//! The reports that the acmotion command and its web page share.
//!
//! This crate is internal to acmotion: its API may change in any release.
//!
//! It joins the answers of the other libraries, and puts them in words. It opens no file, reads no
//! clock and starts no thread. Text from users' files comes out safe for a terminal.

pub mod capture;
pub mod content;
pub mod export;
mod id;
pub mod place;
pub mod referee;
pub mod route;

use std::path::Path;

use acmotion::{Assets, Position};

pub use self::id::{Wanted, parse_id};

/// Names, each with the location that it stands for.
pub type Places = &'static [(&'static str, &'static str)];

/// Where a report is read. Advice names what that reader can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Frontend {
    /// The command, which has flags.
    Command,
    /// The web page.
    Page,
}

impl Frontend {
    fn says<'a>(self, command: &'a str, page: &'a str) -> &'a str {
        match self {
            Self::Command => command,
            Self::Page => page,
        }
    }
}

/// A warning for each bad record that the engine did without.
pub fn left_out(assets: &Assets) -> Vec<String> {
    assets.faults().iter().map(|fault| format!("left out of the world: {fault}")).collect()
}

/// `1 file`, `2 files`
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Whether `path` ends in one of `kinds`, in any letter case.
pub fn has_extension(path: &Path, kinds: &[&str]) -> bool {
    path.extension().is_some_and(|own| kinds.iter().any(|kind| own.eq_ignore_ascii_case(kind)))
}

/// Whether a file or a folder is hidden, or is where macOS keeps each zipped file's attributes.
pub fn is_hidden(name: &Path) -> bool {
    name.as_os_str().as_encoded_bytes().starts_with(b".") && name != "." || name == "__MACOSX"
}

/// Rounds metres to the millimetre.
pub fn millimetres(metres: f32) -> f32 {
    // Adding zero turns -0 into 0.
    (metres * 1e3).round() / 1e3 + 0.0
}

/// As `/loc` gives it, without the rotation.
pub fn location(position: &Position) -> String {
    let [x, y, z] = <[f32; 3]>::from(position.origin).map(millimetres);
    format!("{} [{x} {y} {z}]", position.cell)
}
