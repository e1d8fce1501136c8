//! Looks for the place that a faulty placement was meant to have.

use acmotion::{Position, Quat, Vec3, World};

use crate::site::Site;
use crate::verdict::{HIGHEST, Subject, Trial, Verdict, try_place};

/// Content stands things this far above their floor, in metres.
const CLEARANCE: f32 = 0.005;
/// Mending one fault can show the next: the wrong cell, then the height, then a wall.
const MOST_STEPS: usize = 6;
/// Level ground is looked for this many metres around a steep place, as far as the engine itself
/// moves a body to make room.
const REACH: u8 = 4;

/// A place near `written` whose verdict is `ok`, in numbers fit for a file. `None` where any answer
/// would be a guess.
pub(crate) fn correct(
    world: &World,
    subject: Option<&Subject>,
    written: Position,
    first: Trial,
) -> acmotion::Result<Option<Position>> {
    if is_in_dungeon_rock(world, written)? {
        return Ok(None);
    }
    let (mut place, mut trial) = (written, first);
    for _ in 0..MOST_STEPS {
        let next = match (trial.verdict, trial.site) {
            (Verdict::Ok, _) => return Ok(Some(place)),
            (Verdict::NoSuchCell, _) => {
                Site::of(world, place)?.filter(is_plausible).map(|site| site.position)
            }
            (Verdict::WrongCell, site) => site.map(|site| site.position),
            (Verdict::InAir, site) => site.and_then(on_floor),
            (Verdict::Moved, _) => trial.placed,
            (Verdict::Steep, Some(site)) => level_place(world, subject, site.position, written)?,
            (Verdict::Blocked | Verdict::Steep, _) => None,
        };
        let Some(next) = next else { break };
        place = tidy(next, written);
        trial = try_place(world, subject, place)?;
    }
    Ok(None)
}

/// A cell that ends in `0000` puts a point that misses a dungeon's rooms outdoors, where nobody
/// meant it to be.
fn is_in_dungeon_rock(world: &World, written: Position) -> acmotion::Result<bool> {
    let first_room = written.cell.landblock().cell(0x100);
    Ok(written.cell.index() == 0
        && world.has_cell(first_room)?
        && Site::of(world, Position { cell: first_room, ..written })?.is_none())
}

/// Every point of a landblock is over some outdoor cell, a dungeon's rock too. So only a room, or
/// the ground close by, shows that the point is right and its cell is the slip.
fn is_plausible(site: &Site) -> bool {
    site.position.cell.is_indoors() || site.height().is_some_and(|height| height.abs() <= HIGHEST)
}

fn on_floor(Site { position, floor }: Site) -> Option<Position> {
    Some(Position { origin: position.origin.with_z(floor?.z + CLEARANCE), ..position })
}

/// The nearest sound place on rings around a steep one.
fn level_place(
    world: &World,
    subject: Option<&Subject>,
    centre: Position,
    written: Position,
) -> acmotion::Result<Option<Position>> {
    for radius in (1..=REACH).map(f32::from) {
        for heading in (0..360_u16).step_by(30) {
            let outward = Quat::from_heading(heading.into()) * Vec3::Y * radius;
            let origin = centre.origin + outward + Vec3::Z * HIGHEST;
            let site = Site::of(world, Position { origin, ..centre })?;
            let Some(place) = site.and_then(on_floor) else { continue };
            // The foot or the top of a high cliff is another place altogether.
            let is_near = (place.origin.z - centre.origin.z).abs() <= f32::from(REACH);
            if is_near && try_place(world, subject, tidy(place, written))?.verdict == Verdict::Ok {
                return Ok(Some(place));
            }
        }
    }
    Ok(None)
}

/// Keeps the written numbers that have not changed, and rounds the others to a millimetre.
fn tidy(place: Position, written: Position) -> Position {
    let tidy = |new: f32, old: f32| {
        if (new - old).abs() < 0.001 { old } else { ((f64::from(new) * 1e3).round() / 1e3) as f32 }
    };
    let (new, old) = (place.origin, written.origin);
    let origin = Vec3::new(tidy(new.x, old.x), tidy(new.y, old.y), tidy(new.z, old.z));
    Position { cell: place.cell, origin, rotation: written.rotation }
}
