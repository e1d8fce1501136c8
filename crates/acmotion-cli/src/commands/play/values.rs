//! Reads the values of the options.

use acmotion_scenario::Scenario;
use acmotion_view::{Orbit, Overlay};
use clap::builder::{PossibleValuesParser, TypedValueParser};

/// The longest side of a window or a picture.
const MAX_SIDE: u32 = 8192;

pub fn overlay() -> impl TypedValueParser<Value = Overlay> {
    PossibleValuesParser::new(Overlay::NAMES.map(|(name, _)| name)).try_map(|name| {
        let found = Overlay::NAMES.into_iter().find(|(known, _)| known.eq_ignore_ascii_case(&name));
        found.map(|(_, overlay)| overlay).ok_or("no such overlay")
    })
}

pub fn tick() -> impl TypedValueParser<Value = u32> {
    clap::value_parser!(u32).range(0..=i64::from(Scenario::MAX_TICKS))
}

pub fn orbit(text: &str) -> Result<Orbit, &'static str> {
    let numbers: Option<Vec<f32>> = text.split(',').map(|part| part.trim().parse().ok()).collect();
    match numbers.as_deref() {
        Some(&[around @ -360.0..=360.0, above @ -80.0..=89.0, distance @ 0.3..=200.0]) => {
            Ok(Orbit { around, above, distance })
        }
        _ => {
            Err("give -360 to 360 degrees, -80 to 89 degrees and 0.3 to 200 metres, as in 30,20,6")
        }
    }
}

pub fn size(text: &str) -> Result<[u32; 2], String> {
    let side = |text: &str| text.trim().parse().ok().filter(|side| (16..=MAX_SIDE).contains(side));
    let sides = text.split_once(['x', 'X', '×']).and_then(|(w, h)| Some([side(w)?, side(h)?]));
    sides.ok_or_else(|| format!("give two numbers from 16 to {MAX_SIDE}, as in 1280x720"))
}
