//! The map, the fixtures on it and the walker's shape.

use acmotion::{BodyId, LandblockId, Location, Mover, Position, Quat, Vec3, World};
use rustc_hash::FxHashMap;

use crate::{Fixture, Result, Walker};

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
        let mover = world.mover(walker.setup, walker.scale)?;
        let mut map = world.clone();
        map.set_threads(1);
        for body in world.bodies() {
            map.remove(body.id())?;
        }
        let mut waiting = FxHashMap::<_, Vec<_>>::default();
        for (index, fixture) in fixtures.iter().enumerate() {
            waiting.entry(fixture.position.cell.landblock()).or_default().push(index);
        }
        Ok(Self {
            walker,
            mover: mover.holding_edges(true).meeting_bodies(true),
            furnished: map.clone(),
            map,
            fixtures,
            unplaced: Vec::new(),
            waiting,
            placed: FxHashMap::default(),
            last_furnished: None,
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
        for index in self.waiting.remove(&landblock).unwrap_or_default() {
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

    fn can_stand(&self, at: Position) -> Result<bool> {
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
