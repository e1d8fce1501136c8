//! Routes: checking, finding and saving them, and aiming jumps.

pub mod check;
pub mod find;
pub mod jump;
pub mod save;
mod setting;

use acmotion::Position;
use acmotion_nav::{Action, JumpCommand, Node, Route};
use acmotion_text::printable;

pub use self::setting::{Rules, Setting};
use crate::{counted, location};

/// An end that moves further than this to find its footing is worth a note, in metres.
const NOTICEABLE: f32 = 0.3;

/// A route's name, mode and size, to head its table.
pub fn heading(route: &Route) -> String {
    let name = route.name.as_ref().map_or(String::new(), |name| format!("{}: ", printable(name)));
    format!("{name}{}, {}", route.mode.name(), counted(route.nodes.len(), "node"))
}

/// A chat line is shown as its text, even if it is a jump.
pub fn jump_node(node: &Node) -> Option<JumpCommand> {
    node.action.jump().filter(|_| matches!(node.action, Action::Jump { .. }))
}

/// What a node holds besides its kind and its place.
pub fn detail(node: &Node) -> String {
    if let Some(jump @ JumpCommand { heading: Some(heading), shift, ms, .. }) = jump_node(node) {
        let side =
            jump.sidestep.map_or(String::new(), |_| format!(", to the {}", jump.direction()));
        return format!(
            "heading {heading}°, {ms} ms{side}{}",
            if shift { ", with shift" } else { "" }
        );
    }
    match node.action {
        Action::Portal(id) => format!("0x{id:08X}"),
        Action::Pause(ms) => format!("{ms} ms"),
        _ => printable(node.action.text().unwrap_or_default()).to_string(),
    }
}

/// A note, if the `end` of a route or a jump is not where it was asked for.
pub fn shift(end: &str, asked: &Position, used: &Position) -> Option<String> {
    let (shift, used) = (asked.distance_to(used), location(used));
    (shift > NOTICEABLE)
        .then(|| format!("the body cannot stand at {end}, so it is moved {shift:.1} m, to {used}"))
}
