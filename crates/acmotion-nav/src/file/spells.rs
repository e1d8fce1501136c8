//! The recall spells, which a `.nav` gives by id and an `.af` by name.

use super::value::quoted;

const SPELLS: [(u32, &str); 26] = [
    (48, "Primary Portal Recall"),
    (1635, "Lifestone Recall"),
    (1636, "Lifestone Sending"),
    (2023, "Recall the Sanctuary"),
    (2041, "Aerlinthe Recall"),
    (2645, "Portal Recall"),
    (2647, "Secondary Portal Recall"),
    (2813, "Mount Lethe Recall"),
    (2931, "Recall Aphus Lassel"),
    (2941, "Ulgrim's Recall"),
    (2943, "Recall to the Singularity Caul"),
    (3865, "Glenden Wood Recall"),
    (4084, "Bur Recall"),
    (4128, "Call of the Mhoire Forge"),
    (4198, "Paradox-touched Olthoi Infested Area Recall"),
    (4213, "Colosseum Recall"),
    (4214, "Return to the Keep"),
    (5175, "Facility Hub Recall"),
    (5330, "Gear Knight Invasion Area Camp Recall"),
    (5541, "Lost City of Neftet Recall"),
    (6150, "Rynthid Recall"),
    (6321, "Viridian Rise Recall"),
    (6322, "Viridian Rise Great Tree Recall"),
    (6325, "Celestial Hand Stronghold Recall"),
    (6326, "Eldrytch Web Stronghold Recall"),
    (6327, "Radiant Blood Stronghold Recall"),
];

pub(super) fn id(spell: &str) -> Result<u32, String> {
    let known = SPELLS.iter().find(|(_, name)| name.eq_ignore_ascii_case(spell));
    let id = known.map(|&(id, _)| id).or(spell.parse().ok());
    id.ok_or_else(|| format!("a .nav file needs the id of the spell {}", quoted(spell)))
}

pub(super) fn name(spell: &str) -> Result<&str, String> {
    let Ok(id) = spell.parse() else { return Ok(spell) };
    let known = SPELLS.iter().find(|&&(known, _)| known == id);
    known.map(|&(_, name)| name).ok_or_else(|| format!("an .af file needs the name of spell {id}"))
}
