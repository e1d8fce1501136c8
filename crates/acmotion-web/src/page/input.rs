//! The browser's keys and pointer, as page/input.js passes them on.

use acmotion_view::Embedded;
use egui::{Event, Key, Modifiers, MouseWheelSource, MouseWheelUnit, PointerButton, TouchPhase};
use serde::Deserialize;

/// A key's `code` is its place on the keyboard, and its `key` is what it types.
#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Input {
    Down { code: String, key: String, repeat: bool, shift: bool, shortcut: bool },
    Up { code: String, key: String },
    Paste { text: String },
    Move { at: [f32; 2] },
    Button { at: [f32; 2], primary: bool, pressed: bool },
    Wheel { by: [f32; 2] },
    Leave,
    Blur,
}

impl Input {
    pub fn apply(self, viewer: &mut Embedded) {
        let modifiers = Modifiers::NONE;
        match self {
            Self::Down { code, key, repeat, shift, shortcut } => {
                if shortcut || !viewer.key_down(Key::from_name(&code), repeat) {
                    let modifiers =
                        Modifiers { shift, ctrl: shortcut, command: shortcut, ..modifiers };
                    typed(key, modifiers).into_iter().for_each(|event| viewer.push(event));
                }
            }
            Self::Up { code, key } => {
                Key::from_name(&code).into_iter().for_each(|key| viewer.key_up(Some(key)));
                key_event(&key, false, modifiers).into_iter().for_each(|event| viewer.push(event));
            }
            Self::Paste { text } => viewer.push(Event::Paste(text)),
            Self::Move { at } => viewer.push(Event::PointerMoved(at.into())),
            Self::Button { at, primary, pressed } => {
                let button =
                    if primary { PointerButton::Primary } else { PointerButton::Secondary };
                viewer.push(Event::PointerButton { pos: at.into(), button, pressed, modifiers });
            }
            Self::Wheel { by } => {
                let (unit, phase) = (MouseWheelUnit::Point, TouchPhase::Move);
                let (delta, source) = (by.into(), MouseWheelSource::Unknown);
                viewer.push(Event::MouseWheel { unit, delta, phase, source, modifiers });
            }
            Self::Leave => viewer.push(Event::PointerGone),
            Self::Blur => viewer.key_up(None),
        }
    }
}

/// What a key means to a field of text.
fn typed(key: String, modifiers: Modifiers) -> Option<Event> {
    match (key.as_str(), modifiers.command) {
        ("c", true) => Some(Event::Copy),
        ("x", true) => Some(Event::Cut),
        // The browser zooms on these, and the panel must not do so too.
        ("+" | "=" | "-" | "0", true) => None,
        (_, false) if key.chars().count() == 1 => Some(Event::Text(key)),
        _ => key_event(&key, true, modifiers),
    }
}

fn key_event(name: &str, pressed: bool, modifiers: Modifiers) -> Option<Event> {
    let key = Key::from_name(name)?;
    Some(Event::Key { key, physical_key: None, pressed, repeat: false, modifiers })
}
