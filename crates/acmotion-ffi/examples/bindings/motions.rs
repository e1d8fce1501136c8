//! The game's motions that the crate has no constant for, from the engine's table of names.

use acmotion::Motion;

use crate::csharp::snake;
use crate::header::{Declaration, Header};

/// Each has the game's spelling of its name, and its id in hex.
pub fn others(header: &Header) -> impl Iterator<Item = Declaration> {
    let declared = header.enums.iter().find(|it| it.name == "AcmMotion").expect("AcmMotion");
    Motion::all()
        .filter(|motion| declared.members.iter().all(|it| it.detail != motion.0.to_string()))
        .map(|motion| Declaration {
            doc: kind(motion).into(),
            name: motion.to_string(),
            detail: format!("0x{:08X}", motion.0),
            members: Vec::new(),
        })
}

/// The header's text, with a constant for each after the last of the crate's own.
pub fn add_to(text: &str, header: &Header) -> String {
    let last = text.rfind("#define ACM_MOTION_").expect("a motion");
    let (before, after) = text.split_at(last + text[last..].find('\n').expect("a line's end") + 1);
    let constants = others(header)
        .map(|it| format!("#define ACM_MOTION_{} {}\n", snake(&it.name).to_uppercase(), it.detail));
    format!("{before}// The game's other motions.\n{}{after}", constants.collect::<String>())
}

fn kind(motion: Motion) -> &'static str {
    if motion.is_stance() {
        "A stance."
    } else if motion.is_emote() {
        "An emote."
    } else if motion.is_action() {
        "An action, which plays once."
    } else if motion.is_cycle() {
        "A cycle, which plays until another replaces it."
    } else if motion.is_modifier() {
        "A modifier."
    } else {
        "A command of the client's interface."
    }
}
