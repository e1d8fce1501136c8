//! The world, what is spawned in it, and who walks there.

use std::collections::HashMap;
use std::sync::Arc;

use acmotion::{Location, Position, World};
use acmotion_audit::{Class, Content, Placement, PlacementKind};
use acmotion_nav::{Cause, Fixture, FixtureKind, Navigator, Walker};
use acmotion_text::printable;
use anyhow::{Context, Result, bail};

use crate::{Frontend, Places, counted};

/// Who walks, and which of the content's spawns count.
#[derive(Clone, Copy)]
pub struct Rules {
    /// The walker.
    pub walker: Walker,
    /// Whether portals are fixtures.
    pub has_portals: bool,
    /// Whether creatures are.
    pub has_creatures: bool,
}

/// A navigator whose fixtures are a server's spawns.
pub struct Setting {
    /// The map.
    pub world: World,
    /// Its fixtures' indices are those that the methods here take.
    pub navigator: Navigator,
    content: Arc<Content>,
    /// For each fixture, its index among the content's placements.
    spawns: Vec<usize>,
    places: Places,
}

impl Rules {
    /// `drops` says where each portal weenie leads, if portals count.
    fn fixture(
        &self,
        placement: &Placement,
        drops: Option<&HashMap<u32, Position>>,
    ) -> Option<Fixture> {
        let body = placement.body.filter(|_| placement.kind == PlacementKind::Spawn)?;
        let kind = match body.class {
            // Even one that starts open may have been shut.
            Class::Door => FixtureKind::Door,
            Class::Portal if drops.is_some() => FixtureKind::Portal,
            _ if body.ethereal => return None,
            Class::Creature if !self.has_creatures => return None,
            Class::Creature => FixtureKind::Creature,
            _ => FixtureKind::Object,
        };
        let mut fixture =
            Fixture::new(kind, body.setup, placement.position).with_scale(body.size());
        fixture.destination = drops.and_then(|drops| drops.get(&placement.wcid)).copied();
        Some(fixture)
    }
}

impl Setting {
    /// `places` are the names that may stand for locations.
    pub fn new(world: World, content: Arc<Content>, rules: Rules, places: Places) -> Result<Self> {
        let drops = content.placements().iter().filter(|it| it.kind == PlacementKind::Drop);
        let drops: HashMap<_, _> = drops.map(|drop| (drop.wcid, drop.position)).collect();
        let drops = rules.has_portals.then_some(&drops);
        let placements = content.placements().iter().enumerate();
        let (spawns, fixtures) =
            placements.filter_map(|(index, it)| Some((index, rules.fixture(it, drops)?))).unzip();
        let navigator = Navigator::with_fixtures(&world, rules.walker, fixtures)?;
        Ok(Self { world, navigator, content, spawns, places })
    }

    /// Warnings of what in `content` cannot become a fixture.
    pub fn gaps_in(content: &Content, frontend: Frontend) -> Vec<String> {
        let mut warnings: Vec<_> = content.skipped().iter().map(ToString::to_string).collect();
        let is_unknown = |it: &&Placement| it.kind == PlacementKind::Spawn && it.name.is_none();
        let unknown = content.placements().iter().filter(is_unknown).filter(|it| it.body.is_none());
        if let count @ 1.. = unknown.count() {
            let (content, spawns) =
                (frontend.says("--content", "the content"), counted(count, "spawn"));
            warnings.push(format!("{content} lacks the weenie of {spawns}, left out"));
        }
        warnings
    }

    /// Where the fixtures come from.
    pub fn content(&self) -> &Content {
        &self.content
    }

    /// How many fixtures there are.
    pub fn fixture_count(&self) -> usize {
        self.spawns.len()
    }

    /// The row that a fixture comes from.
    pub fn placement(&self, fixture: usize) -> &Placement {
        &self.content.placements()[self.spawns[fixture]]
    }

    /// Reads one end of a route, which errors call `argument`.
    pub fn place(&self, argument: &str, text: &str) -> Result<Position> {
        let read = || -> Result<_> {
            let position = self.world.locate(Location::parse_with(text, self.places)?)?;
            if !self.world.has_cell(position.cell)? {
                bail!(acmotion::Error::NoSuchCell(position.cell));
            }
            Ok(position)
        };
        read().with_context(|| format!("{argument} `{:.80}`", printable(text)))
    }

    /// A fixture's name and id.
    pub fn name(&self, fixture: usize) -> String {
        let Placement { name, guid, wcid, .. } = self.placement(fixture);
        let name = name.as_ref().map_or(format!("weenie {wcid}"), |it| printable(it).to_string());
        guid.map_or(name.clone(), |guid| format!("{name} (0x{guid:08X})"))
    }

    /// What stops a walker, with a fixture by its name.
    pub fn cause(&self, cause: Cause) -> String {
        match cause {
            Cause::Fixture(fixture) => format!("blocked by {}", self.name(fixture)),
            cause => cause.to_string(),
        }
    }

    /// What must be open, for a table.
    pub fn doors(&self, doors: &[usize]) -> Option<String> {
        let names: Vec<_> = doors.iter().map(|&door| self.name(door)).collect();
        (!doors.is_empty()).then(|| format!("through {}", names.join(" and ")))
    }

    /// A warning for each fixture that an answer had to do without.
    pub fn unplaced(&self) -> impl Iterator<Item = String> {
        self.navigator.unplaced_fixtures().iter().map(|(fixture, cause)| {
            let (Placement { file, line, .. }, name) =
                (self.placement(*fixture), self.name(*fixture));
            format!("{}: line {line}: {name} is left out: {cause}", printable(file.display()))
        })
    }
}
