//! The map, the fixtures on it and the walker's shape.

use std::collections::BTreeSet;

use acmotion::{BodyId, LandblockId, Location, Mover, Outline, Position, Quat, Vec3, World};
use rustc_hash::FxHashMap;

use crate::finite::finite;
use crate::{Error, Fixture, FixtureKind, Result, Walker};

/// A fixture further than this from a straight way is left out of its trial, in metres.
const TRIAL_REACH: f32 = 30.0;

#[derive(Clone)]
pub(crate) struct Scene {
    pub walker: Walker,
    pub mover: Mover,
    /// The map alone.
    pub map: World,
    /// The map and the fixtures placed so far. It answers queries, and is never ticked.
    pub furnished: World,
    /// Once placed, each is in its true cell.
    pub fixtures: Vec<Fixture>,
    pub unplaced: Vec<(usize, acmotion::Error)>,
    /// The fixtures that lead somewhere.
    pub portals: BTreeSet<usize>,
    /// For each fixture, the landblock that it is filed under. `None` once it is removed.
    homes: Vec<Option<LandblockId>>,
    /// The indices of removed fixtures, to be given out again.
    vacant: BTreeSet<usize>,
    waiting: FxHashMap<LandblockId, Vec<usize>>,
    placed: FxHashMap<LandblockId, Vec<(usize, BodyId)>>,
    last_furnished: Option<LandblockId>,
}

/// A world to tick, with only the fixtures that matter to one leg or jump.
#[derive(Clone)]
pub(crate) struct TrialWorld {
    pub world: World,
    fixtures: Vec<(usize, BodyId)>,
}

impl Scene {
    pub fn new(world: &World, walker: Walker, fixtures: Vec<Fixture>) -> Result<Self> {
        walker.skills.validate()?;
        let mover = walker.mover(world)?;
        let mut map = world.clone();
        map.set_threads(1);
        for body in world.bodies() {
            map.remove(body.id())?;
        }
        let mut scene = Self {
            walker,
            mover,
            furnished: map.clone(),
            map,
            fixtures: Vec::new(),
            unplaced: Vec::new(),
            portals: BTreeSet::new(),
            homes: Vec::new(),
            vacant: BTreeSet::new(),
            waiting: FxHashMap::default(),
            placed: FxHashMap::default(),
            last_furnished: None,
        };
        for fixture in fixtures {
            scene.add(fixture, None)?;
        }
        Ok(scene)
    }

    /// Files a fixture under a vacant index: `index`, or else the lowest.
    pub fn add(&mut self, fixture: Fixture, index: Option<usize>) -> Result<usize> {
        fixture.destination.map(|it| finite("destination", it)).transpose()?;
        let home = fixture.position.cell.landblock();
        let index = index.or(self.vacant.first().copied()).unwrap_or(self.fixtures.len());
        if self.vacant.remove(&index) {
            (self.fixtures[index], self.homes[index]) = (fixture, Some(home));
        } else {
            self.fixtures.push(fixture);
            self.homes.push(Some(home));
        }
        if fixture.kind == FixtureKind::Portal && fixture.destination.is_some() {
            self.portals.insert(index);
        }
        self.unfurnish(home)?.push(index);
        Ok(index)
    }

    pub fn remove(&mut self, index: usize) -> Result<()> {
        self.unfurnish(self.home(index)?)?.retain(|&other| other != index);
        self.unplaced.retain(|&(other, _)| other != index);
        self.portals.remove(&index);
        self.vacant.insert(index);
        self.homes[index] = None;
        Ok(())
    }

    pub fn home(&self, index: usize) -> Result<LandblockId> {
        self.homes.get(index).copied().flatten().ok_or(Error::NoSuchFixture(index))
    }

    /// Takes a landblock's fixtures out of the world, and gives those that wait to be placed there.
    /// The order of bodies can change a sweep, so they are always placed together and by index.
    fn unfurnish(&mut self, landblock: LandblockId) -> Result<&mut Vec<usize>> {
        self.last_furnished = None;
        let waiting = self.waiting.entry(landblock).or_default();
        for (index, body) in self.placed.remove(&landblock).unwrap_or_default() {
            self.furnished.remove(body)?;
            waiting.push(index);
        }
        Ok(waiting)
    }

    /// How far a fixture's shapes reach from its position as seen from above, if it can be placed.
    pub fn extent(&mut self, index: usize) -> Result<Option<f32>> {
        let placed = self.fixtures_in(self.home(index)?);
        let Some(&(_, body)) = placed.iter().find(|it| it.0 == index) else { return Ok(None) };
        let body = self.furnished.body(body)?;
        let gap = |point: Vec3| (point - body.position().origin).with_z(0.0).length();
        let reaches = body.outlines().into_iter().map(|outline| match outline {
            Outline::Sphere(sphere) => gap(sphere.center) + sphere.radius,
            Outline::Cylinder(cylinder) => gap(cylinder.base) + cylinder.radius,
            Outline::Face(corners) => corners.into_iter().map(gap).fold(0.0, f32::max),
            _ => body.radius(),
        });
        Ok(Some(reaches.fold(0.0, f32::max)))
    }

    /// The door that stands at a place.
    pub fn door_at(&mut self, place: &Position) -> Option<usize> {
        const SAME_PLACE: f32 = 0.5;
        self.furnish(place.cell.landblock());
        let near = around(place.cell.landblock(), 1).filter_map(|id| self.placed.get(&id));
        near.flatten().map(|&(index, _)| index).find(|&index| {
            let Fixture { kind, position, .. } = self.fixtures[index];
            kind == FixtureKind::Door && position.distance_to(place) < SAME_PLACE
        })
    }

    /// Places the fixtures of a landblock and of its neighbours, which may reach into it.
    #[inline]
    pub fn furnish(&mut self, landblock: LandblockId) {
        if !self.waiting.is_empty() && self.last_furnished.replace(landblock) != Some(landblock) {
            around(landblock, 1).for_each(|near| self.place_all_in(near));
        }
    }

    fn place_all_in(&mut self, landblock: LandblockId) {
        let mut waiting = self.waiting.remove(&landblock).unwrap_or_default();
        waiting.sort_unstable();
        for index in waiting {
            let body = self.in_true_cell(self.fixtures[index].position).and_then(|position| {
                self.fixtures[index].position = position;
                self.furnished.spawn(self.fixtures[index].body())
            });
            match body {
                Ok(body) => self.placed.entry(landblock).or_default().push((index, body)),
                Err(error) => self.unplaced.push((index, error)),
            }
        }
    }

    /// Each fixture of a landblock, with its body in `furnished`.
    pub fn fixtures_in(&mut self, landblock: LandblockId) -> Vec<(usize, BodyId)> {
        self.place_all_in(landblock);
        self.placed.get(&landblock).cloned().unwrap_or_default()
    }

    /// A world for going straight from one place to another.
    pub fn trial_world(&mut self, from: &Position, to: &Position) -> Result<TrialWorld> {
        let mut setting = TrialWorld { world: self.map.clone(), fixtures: Vec::new() };
        if self.fixtures.is_empty() {
            return Ok(setting);
        }
        let (home, way) = (from.cell.landblock(), from.offset_to(to).with_z(0.0));
        let samples = (way.length() / (LandblockId::SIZE / 2.0)) as u16 + 1;
        let points = (0..=samples).map(|n| from.origin + way * (f32::from(n) / f32::from(samples)));
        let under = points.filter_map(|at| home.outdoor_cell(at.x, at.y).map(|it| it.landblock()));
        let mut landblocks: Vec<_> = under.chain([home]).flat_map(|it| around(it, 1)).collect();
        landblocks.sort_unstable();
        landblocks.dedup();
        for landblock in landblocks {
            for (index, body) in self.fixtures_in(landblock) {
                let fixture = &self.fixtures[index];
                let reach = TRIAL_REACH + self.mover.radius() + self.furnished.body(body)?.radius();
                if level_gap(from.offset_to(&fixture.position), way) < reach {
                    setting.fixtures.push((index, setting.world.spawn(fixture.body())?));
                }
            }
        }
        Ok(setting)
    }

    /// The same place in the cell that holds it, if one does, and with a rotation of length 1.
    pub fn in_true_cell(&self, position: Position) -> acmotion::Result<Position> {
        let rotation = position.rotation.try_normalize().unwrap_or(Quat::IDENTITY);
        let written = self.map.locate(Location::new(position.cell, position.origin, rotation)?)?;
        let cell = self.map.cell_at(written.cell, above_feet(written.origin))?;
        let cell = cell.unwrap_or(written.cell);
        if !self.map.has_cell(cell)? {
            return Err(acmotion::Error::NoSuchCell(cell));
        }
        Ok(Position { cell, origin: written.origin_in(cell.landblock()), rotation })
    }

    /// Where the walker ends up if it is put at a place: clear of walls, and down on the floor.
    pub fn put(&mut self, place: Position) -> Result<Option<Position>> {
        let place = self.in_true_cell(place)?;
        self.furnish(place.cell.landblock());
        // The engine moves a body sideways, by metres, if its foot dips into the floor at all.
        let floor = self.map.floor_below(place.cell, above_feet(place.origin))?;
        let clear = floor.map(|it| it.z + self.mover.radius() * (1.1 / it.normal.z.max(0.5) - 1.0));
        let mut tries = Vec::new();
        for z in [place.origin.z].into_iter().chain(clear) {
            let tried = self.in_true_cell(Position { origin: place.origin.with_z(z), ..place })?;
            if let Some(free) = self.furnished.free_place(&self.mover, tried)? {
                let millimetres = (place.offset_to(&free).with_z(0.0).length() * 1e3) as u32;
                tries.push(((!self.can_stand(free)?, millimetres), free));
            }
        }
        Ok(tries.into_iter().min_by_key(|&(badness, _)| badness).map(|(_, free)| free))
    }

    /// As [`Self::put`], if the walker can stand there.
    pub fn footing(&mut self, place: Position) -> Result<Option<Position>> {
        let Some(free) = self.put(place)? else { return Ok(None) };
        Ok(self.can_stand(free)?.then_some(free))
    }

    /// The place on the floor under a position, or the position itself if it has none.
    pub fn on_floor(&self, position: Position) -> Result<Position> {
        let floor = self.map.floor_below(position.cell, above_feet(position.origin))?;
        Ok(floor.map_or(position, |floor| {
            let origin = position.origin_in(floor.cell.landblock());
            Position::new(floor.cell, origin.with_z(floor.z + 0.01))
        }))
    }

    pub fn can_stand(&self, at: Position) -> Result<bool> {
        Ok(self.furnished.resolve(&self.mover, at, Vec3::ZERO)?.on_ground)
    }
}

impl TrialWorld {
    /// The index of the fixture that a body is.
    pub fn fixture(&self, body: BodyId) -> Option<usize> {
        self.fixtures.iter().find(|&&(_, id)| id == body).map(|&(index, _)| index)
    }
}

/// Feet are on the very floor, so cells and floors are looked up from a little higher.
pub(crate) fn above_feet(feet: Vec3) -> Vec3 {
    feet + Vec3::Z * 0.2
}

/// Whether no part of the map lies between two places, `height` metres above each.
pub(crate) fn is_in_view(world: &World, from: Position, to: Position, height: f32) -> Result<bool> {
    let raised = |at: Position| Position { origin: at.origin + Vec3::Z * height, ..at };
    Ok(world.line_of_sight(raised(from), raised(to))?)
}

/// A landblock and those within `reach` columns and rows of it.
pub(crate) fn around(landblock: LandblockId, reach: i32) -> impl Iterator<Item = LandblockId> {
    let steps = (-reach..=reach).flat_map(move |x| (-reach..=reach).map(move |y| (x, y)));
    steps.filter_map(move |(east, north)| landblock.neighbour(east, north))
}

/// From `point` to the segment between the origin and `end`, as seen from above.
pub(crate) fn level_gap(point: Vec3, end: Vec3) -> f32 {
    let (point, end) = (point.with_z(0.0), end.with_z(0.0));
    let share = point.dot(end) / end.length_squared().max(f32::MIN_POSITIVE);
    (point - end * share.clamp(0.0, 1.0)).length()
}
