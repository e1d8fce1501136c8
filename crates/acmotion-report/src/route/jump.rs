//! An aimed jump, or why there is none.

use acmotion::Skills;
use acmotion_nav::{Action, Jump, Jumps, Miss, Mode, Node, Route};

use super::Setting;
use crate::location;

/// The hits, and then the nearest miss.
pub fn tries(jumps: &Jumps) -> impl Iterator<Item = &Jump> {
    jumps.hits.iter().chain(&jumps.nearest_miss)
}

/// `run, 500 ms, heading 270°`
pub fn describe(jump: &Jump) -> String {
    format!("{}, {} ms, heading {}°", jump.gait.name(), jump.ms, jump.heading)
}

/// Goes to the take-off, types the jump, and goes on to where it lands.
pub fn chat_route(jump: &Jump) -> Option<Route> {
    let (from, to) = ((*jump.flight.first()?).into(), jump.lands.into());
    let nodes = [(from, Action::Point), (from, Action::Chat(jump.chat()?)), (to, Action::Point)];
    Some(Route::new(Mode::Once, nodes.map(|(at, action)| Node::new(at, action))))
}

/// Why a walker with these skills has no hit, and what it would take.
pub fn why_not(setting: &Setting, jumps: &Jumps, miss: Miss, skills: Skills) -> String {
    let Some(jump) = &jumps.nearest_miss else {
        return match skills.can_jump() {
            true => "no jump: the body cannot stand at FROM, or cannot take off there".into(),
            false => "no jump: a burden of 200% forbids one".into(),
        };
    };
    let remedy = match miss.needs {
        _ if miss.has_no_footing => "the body cannot stand at TO".into(),
        Some(it) if it.run == skills.run => format!("it takes a jump skill of {}", it.jump),
        Some(it) => format!("it takes a run skill of {} and a jump skill of {}", it.run, it.jump),
        None => "no skills of up to 1000 land there".into(),
    };
    let obstacle = miss.obstacle.map_or(String::new(), |it| format!(", {}", setting.cause(it)));
    let (how, off, lands) = (describe(jump), jump.miss, location(&jump.lands));
    format!("no jump: the nearest ({how}) lands {off:.1} m off, at {lands}{obstacle}; {remedy}")
}
