//! The puppet as a body, on level ground with a wall, and in a long hall.
//!
//! It walks at 3 m/s, runs at 4 m/s times its run rate, and turns at 1.5 rad/s, ten frames a second.

use std::sync::LazyLock;

use acmotion::{
    Assets, Body, BodyDef, BodyId, BodyKind, BodyMut, EventKind, LandblockId, Motion,
    MotionTableId, MoveFailure, Position, SetupId, Skills, Vec3, World,
};
use acmotion_build::{Landblock, Room};
use acmotion_dat::records::MotionTable;

use crate::puppet::Puppet;

pub const DT: f32 = 0.05;
pub const PUPPET: MotionTableId = MotionTableId(0x0900_0777);
/// A table with nothing but the puppet's rest.
pub const STATUE: MotionTableId = MotionTableId(0x0900_0778);
/// The run rate of every body here.
pub const RUN_RATE: f32 = 2.0;
/// The south face of a wall, 5 m high, from x = 10 to 50.
pub const WALL_Y: f32 = 100.0;

const FIELD: LandblockId = LandblockId(0xA9B4);
const HALL: LandblockId = LandblockId(0x01D9);

pub fn assets() -> Assets {
    static ASSETS: LazyLock<Assets> = LazyLock::new(|| {
        let field =
            Landblock::flat(FIELD.0, 0.0).with_block([10.0, WALL_Y, 0.0], [50.0, 102.0, 5.0]);
        let room = |south, north| Room::cuboid([0.0, south, 20.0], [10.0, north, 24.0]).open();
        let hall = Landblock::flat(HALL.0, 0.0).with_rooms([room(0.0, 60.0), room(60.0, 70.0)]);
        let mut records = acmotion_build::world(&[field, hall]).unwrap();
        let Puppet { table, animations, .. } = Puppet::new();
        let cycles = table.cycles[..1].into();
        let statue = MotionTable { id: STATUE.0, cycles, modifiers: vec![], ..table.clone() };
        [table, statue].iter().for_each(|table| records.insert(table).unwrap());
        animations.iter().for_each(|animation| records.insert(animation).unwrap());
        Assets::new(records)
    });
    ASSETS.clone()
}

/// On the ground and facing north.
pub fn spot(x: f32, y: f32) -> Position {
    aloft(x, y, 0.005)
}

pub fn aloft(x: f32, y: f32, z: f32) -> Position {
    Position::new(FIELD.outdoor_cell(x, y).unwrap(), Vec3::new(x, y, z))
}

pub fn in_hall(y: f32) -> Position {
    Position::new(HALL.cell(0x100), Vec3::new(5.0, y, 20.005))
}

pub fn puppet(kind: BodyKind, at: Position) -> BodyDef {
    let skills = Skills::new(0, 200).with_run_rate(RUN_RATE);
    BodyDef::new(kind, SetupId::HUMAN).motion_table(PUPPET).skills(skills).at(at.into())
}

/// A world with one player in it to watch. It reads as that body.
#[derive(Clone)]
pub struct Field {
    pub world: World,
    pub me: BodyId,
    /// All that has happened to it, apart from hooks.
    pub news: Vec<EventKind>,
}

impl Field {
    /// At (100, 50), with nothing in its way.
    pub fn new() -> Self {
        Self::at(spot(100.0, 50.0))
    }

    pub fn at(position: Position) -> Self {
        let mut world = World::new(assets());
        let me = world.spawn(puppet(BodyKind::Player, position)).unwrap();
        Self { world, me, news: Vec::new() }
    }

    pub fn add(&mut self, kind: BodyKind, at: Position) -> BodyId {
        self.world.spawn(puppet(kind, at)).unwrap()
    }

    pub fn me(&mut self) -> BodyMut<'_> {
        self.world.body_mut(self.me).unwrap()
    }

    pub fn other(&mut self, id: BodyId) -> BodyMut<'_> {
        self.world.body_mut(id).unwrap()
    }

    /// Gives how far it moved.
    pub fn tick(&mut self) -> Vec3 {
        let start = self.position();
        self.world.tick(DT).unwrap();
        let own = self.world.events().iter().filter(|event| event.body == self.me);
        let kinds = own.map(|event| event.kind).filter(|kind| !matches!(kind, EventKind::Hook(_)));
        self.news.extend(kinds);
        start.offset_to(&self.position())
    }

    /// Gives how far it moved.
    pub fn wait(&mut self, seconds: f32) -> Vec3 {
        (0..(seconds / DT).round() as u32).fold(Vec3::ZERO, |moved, _| moved + self.tick())
    }

    /// Ticks at least once, and gives the seconds that it took.
    #[track_caller]
    pub fn until(&mut self, is_done: impl Fn(&Self) -> bool) -> f32 {
        for ticks in 1..2000 {
            self.tick();
            if is_done(self) {
                return ticks as f32 * DT;
            }
        }
        panic!("it never happened: {:?} at {}", self.news, self.position());
    }

    /// Sees a move-to or turn-to through, and gives how it ended.
    #[track_caller]
    pub fn finish(&mut self) -> Result<(), MoveFailure> {
        self.news.clear();
        self.until(|field| !field.is_steering());
        let endings = self.news.iter().filter_map(|kind| match *kind {
            EventKind::Arrived => Some(Ok(())),
            EventKind::MoveFailed { reason, .. } => Some(Err(reason)),
            _ => None,
        });
        let [ending] = endings.collect::<Vec<_>>()[..] else { panic!("{:?}", self.news) };
        ending
    }

    /// Its forward motion, with the speed.
    pub fn forward(&self) -> (Motion, f32) {
        let state = self.motion_state();
        (state.forward, state.forward_speed)
    }

    /// The animation of its loop.
    pub fn looping(&self) -> u32 {
        self.clips().last().unwrap().animation.0
    }

    pub fn heading(&self) -> f32 {
        self.position().heading()
    }

    /// To a centimetre.
    pub fn is_at(&self, place: Position) -> bool {
        self.position().distance_to(&place) < 0.01
    }

    /// Between origins.
    pub fn distance_to(&self, other: BodyId) -> f32 {
        self.position().distance_to(&self.world.body(other).unwrap().position())
    }
}

impl std::ops::Deref for Field {
    type Target = Body;

    fn deref(&self) -> &Body {
        self.world.body(self.me).unwrap()
    }
}

/// To a millimetre, or a thousandth of whatever the unit is.
#[track_caller]
pub fn assert_close(found: f32, expected: f32) {
    assert_between(found, expected - 1e-3, expected + 1e-3);
}

#[track_caller]
pub fn assert_between(found: f32, low: f32, high: f32) {
    assert!((low..=high).contains(&found), "{found} is not from {low} to {high}");
}
