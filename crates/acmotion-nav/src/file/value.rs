//! The values that both formats hold.

use acmotion_text::printable;

use crate::{MapPoint, Result};

/// Gives a node's values one after another, whether they are lines or words.
pub(super) trait Values {
    /// Takes the next value. `what` names it and `kind` says what it must be, for a message.
    fn value<T>(&mut self, what: &str, kind: &str, read: fn(&str) -> Option<T>) -> Result<T>;

    fn number(&mut self, what: &str) -> Result<f64> {
        self.value(what, "a number", |word| {
            // Windows writes numbers as the player's country does.
            let number = word.parse().or_else(|_| word.replacen(',', ".", 1).parse());
            number.ok().filter(|number: &f64| number.abs() < 1e30)
        })
    }

    fn class(&mut self) -> Result<i32> {
        self.value("the object's class", "a whole number", |word| word.parse().ok())
    }

    fn truth(&mut self, what: &str) -> Result<bool> {
        self.value(what, "True or False", |word| {
            word.trim_matches(['{', '}']).to_ascii_lowercase().parse().ok()
        })
    }

    fn point(&mut self) -> Result<MapPoint> {
        Ok(MapPoint {
            east: self.number("the east coordinate")?,
            north: self.number("the north coordinate")?,
            height: self.number("the height")?,
        })
    }
}

/// A piece of a file, for a message.
pub(super) fn quoted(text: &str) -> String {
    format!("`{:.40}`", printable(text))
}

/// The fewest digits that read back exactly.
pub(super) fn number(number: f64) -> Result<String, String> {
    match number.abs() < 1e30 {
        true => Ok(number.to_string()),
        false => Err(format!("a route file cannot hold the number {number:?}")),
    }
}

pub(super) fn point(point: MapPoint) -> Result<[String; 3], String> {
    Ok([number(point.east)?, number(point.north)?, number(point.height)?])
}

pub(super) fn truth(truth: bool) -> String {
    if truth { "True" } else { "False" }.into()
}

/// Neither format can escape these, and the rest of the text would be read as nodes.
pub(super) fn text(text: &str) -> Result<String, String> {
    match text.contains(['\n', '\r', '\0']) {
        true => Err(format!("a route file cannot hold a line break or a zero: {}", quoted(text))),
        false => Ok(text.into()),
    }
}
