//! Audited content, as the viewer stands it in the world.

use std::collections::HashMap;

use acmotion::{BodyDef, BodyKind, Position, World};
use acmotion_audit::{Class, Figure, Finding, Placement, PlacementKind, Verdict, Warning};
use acmotion_text::printable;

use super::{Report, words};

/// One thing that content places.
#[derive(Clone, Debug)]
pub struct Spawn {
    /// What is written over it.
    pub name: String,
    /// Where it is written.
    pub position: Position,
    /// `None` for what shows only as a mark.
    pub body: Option<BodyDef>,
    /// Whether the player can open and shut it.
    pub is_door: bool,
    /// What is wrong with it, if anything.
    pub finding: Option<String>,
}

impl Report<'_> {
    /// One for each placement that has a finding, in order.
    pub fn spawns(&self, world: &World) -> Vec<Spawn> {
        let mut warnings: HashMap<_, Vec<_>> = HashMap::new();
        for warning in &self.warnings {
            warnings.entry(warning.placement).or_default().push(warning);
        }
        let spawns = self.placements().filter_map(|(index, placement)| {
            let own = warnings.remove(&Some(index)).unwrap_or_default();
            Some(spawn(world, placement, self.findings.get(index)?, &own))
        });
        spawns.collect()
    }
}

fn spawn(world: &World, placement: &Placement, finding: &Finding, warnings: &[&Warning]) -> Spawn {
    let is_faulty = finding.verdict != Verdict::Ok;
    let kinds = warnings.iter().map(|warning| warning.kind.name());
    let kinds: Vec<_> =
        is_faulty.then(|| finding.verdict.name()).into_iter().chain(kinds).collect();
    let causes = is_faulty.then(|| words::cause(placement, finding)).into_iter();
    let causes: Vec<_> =
        causes.chain(warnings.iter().map(|warning| warning.cause.clone())).collect();
    let (file, subject) = (printable(placement.file.display()), words::subject(placement));
    let name = printable(words::name(placement)).to_string();
    let body = placement.body.filter(|_| placement.kind != PlacementKind::Drop);
    Spawn {
        name: if kinds.is_empty() { name } else { format!("{name}: {}", kinds.join(", ")) },
        position: finding.site.map_or(placement.position, |site| site.position),
        is_door: body.is_some_and(|body| body.class == Class::Door),
        body: body.filter(|_| finding.has_body).map(|body| definition(world, body)),
        finding: (!kinds.is_empty())
            .then(|| format!("{file}:{}  {subject}: {}", placement.line, causes.join("; "))),
    }
}

fn definition(world: &World, body: Figure) -> BodyDef {
    let kind = if body.class == Class::Creature { BodyKind::Creature } else { BodyKind::Object };
    let def = BodyDef::new(kind, body.setup).scale(body.size()).ethereal(body.ethereal);
    // Without motions it can still be seen, whereas a missing table would keep it out.
    let has_table = |id: &acmotion::MotionTableId| {
        world
            .assets()
            .source()
            .get::<acmotion_dat::records::MotionTable>(id.0)
            .is_ok_and(|it| it.is_some())
    };
    body.motion_table.filter(has_table).into_iter().fold(def, BodyDef::motion_table)
}
