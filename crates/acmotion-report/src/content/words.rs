//! Placements and findings in plain words.

use acmotion_audit::{Finding, Placement, PlacementKind, Verdict};
use acmotion_text::printable;

use crate::Frontend;

/// The verdict's name, but never `ok` for what had no body to judge.
pub fn verdict(finding: &Finding) -> &'static str {
    match finding.verdict {
        Verdict::Ok if !finding.has_body => "unjudged",
        verdict => verdict.name(),
    }
}

/// What to write beside it in a picture. It is the user's text, as it was written.
pub fn name(placement: &Placement) -> String {
    let name = placement.name.as_deref().map_or(format!("wcid {}", placement.wcid), str::to_owned);
    if placement.kind == PlacementKind::Drop { format!("from {name}") } else { name }
}

/// `Town Guard, wcid 900001, guid 0x7A9B4002`
pub fn subject(placement: &Placement) -> String {
    let name = placement.name.as_deref().map(|name| format!("{}, ", printable(name)));
    let which = match placement.guid {
        Some(guid) => format!("guid 0x{guid:08X}"),
        None => placement.kind.name().to_owned(),
    };
    format!("{}wcid {}, {which}", name.unwrap_or_default(), placement.wcid)
}

/// The cause of a fault, and a line that takes an admin to the corrected place.
pub fn details(placement: &Placement, finding: &Finding, frontend: Frontend) -> Vec<String> {
    if finding.verdict == Verdict::Ok {
        return Vec::new();
    }
    let (cause, written) = (cause(placement, finding), placement.position);
    let Some(better) = finding.corrected.or(finding.suggested) else {
        let place = finding.site.filter(|_| placement.kind == PlacementKind::Encounter);
        let place = place.map_or(written, |site| site.position);
        return vec![cause, format!("no correction found; it is at {place}")];
    };
    let mut details = vec![cause, format!("@teleloc {better}")];
    let landblock = better.cell.landblock();
    if placement.kind == PlacementKind::Spawn && landblock != written.cell.landblock() {
        details.push(format!(
            "that is in landblock {landblock}: move the row to its file, with a new guid"
        ));
    } else if finding.corrected.is_none() {
        let fix = frontend.says("--fix", "the corrected file");
        details.push(format!("{fix} leaves it: the row has a warning too, or an UPDATE places it"));
    }
    details
}

/// Why the verdict is a fault.
pub fn cause(placement: &Placement, finding: &Finding) -> String {
    let written = placement.position.cell;
    match (finding.verdict, finding.site) {
        (Verdict::NoSuchCell, _) => format!("the game files have no cell {written}"),
        (_, None) => "no cell holds it: it is in solid rock, or off the map".to_owned(),
        (Verdict::WrongCell, Some(site)) => {
            format!("it is in {}, not {written}", site.position.cell)
        }
        (Verdict::InAir, Some(site)) => match site.height() {
            Some(height) => format!("it is {height:.2} m above its floor"),
            None => "there is no floor under it".to_owned(),
        },
        (Verdict::Steep, Some(site)) => {
            let slope = site.floor.map_or(90.0, |floor| floor.normal.z.acos().to_degrees());
            format!("its floor slopes at {slope:.0}°, too steep to stand on")
        }
        (_, Some(site)) => match finding.placed.map(|placed| site.position.offset_to(&placed)) {
            Some(shift) => {
                let aside = shift.with_z(0.0).length();
                let way = if shift.z > aside { "up" } else { "aside" };
                format!("the engine moves it {:.2} m {way} to make room", aside.max(shift.z))
            }
            None if placement.kind == PlacementKind::Encounter => {
                "the server drops it: its cell has a building, or there is no room".to_owned()
            }
            None => "there is no room for its body in its landblock".to_owned(),
        },
    }
}
