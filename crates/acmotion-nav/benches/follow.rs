//! Packs that follow running players, beside the same bodies under plain `move_to`.
//!
//! The players run from one random place to the next, in and out of houses or all over the dungeon.
//! They are ethereal and their keys are recorded, so they do the same in every run. Each creature
//! gets its order anew about once a second, as from a server.
//!
//! A run is deterministic, so each tick's CPU time is the least of several runs: that leaves out what
//! else the machine did. `cold` starts with a new navigator, and `warm` with one that has only been
//! prepared for the area. An argument picks the runs whose names hold it.

use acmotion::{Assets, BodyDef, BodyId, BodyKind, KeyState, LandblockId, MotionTableId};
use acmotion::{MoveParams, Position, SetupId, Vec3, World};
use acmotion_nav::{Follower, Followers, Navigator, Walker};
use cpu_time::ThreadTime;

const WORLD: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/conformance/world");
const DT: f32 = 0.0341;
const TICKS: usize = 900;
const ORDER_EVERY: usize = 32;
const REPEATS: usize = 5;
/// Three sizes of creature.
const FIGURES: [SetupId; 3] = [SetupId::HUMAN, SetupId(0x0200_0002), SetupId(0x0200_0004)];
/// After the timed ticks the players stand still for so many more. A creature that is then within so
/// many metres of its player, and on its floor, has come.
const STANDING: usize = 1800;
const NEAR: f32 = 6.0;

struct Chase {
    world: World,
    /// Each player, with the keys that it changes to in each tick.
    players: Vec<(BodyId, Vec<Option<KeyState>>)>,
    /// Each creature, with its player.
    creatures: Vec<(BodyId, BodyId)>,
    /// A place in the middle of it all.
    middle: Position,
}

impl Chase {
    fn new(landblock: LandblockId, players: usize, pack: usize) -> Self {
        let mut world = World::new(Assets::open(WORLD).unwrap());
        let (places, mut random) = (places(&world, landblock), fastrand::Rng::with_seed(1));
        let mut anywhere = || places[random.usize(..places.len())];
        let mut spawn = |def: BodyDef, at: Position| world.spawn(def.at(at.into())).ok();
        let (mut runners, mut creatures) = (Vec::new(), Vec::new());
        for _ in 0..players {
            let mut at = anywhere();
            let player = spawn(BodyDef::human().ethereal(true), at).unwrap();
            runners.push((player, Vec::new()));
            while creatures.len() < runners.len() * pack {
                let figure = BodyDef::new(BodyKind::Creature, FIGURES[creatures.len() % 3]);
                match spawn(figure.motion_table(MotionTableId::HUMAN), at) {
                    Some(creature) => creatures.push((creature, player)),
                    None => at = anywhere(),
                }
            }
        }

        let mut alone = world.clone();
        creatures.iter().for_each(|&(creature, _)| alone.remove(creature).unwrap());
        let (mut navigator, mut followers) = (navigator(&alone), Followers::default());
        for _ in 0..TICKS {
            let before: Vec<_> = alone.bodies().map(|body| body.keys()).collect();
            for &(player, _) in runners.iter() {
                if followers.get(player).is_none() {
                    followers.insert(Follower::new(player, anywhere()));
                }
            }
            followers.update(&mut navigator, &mut alone).unwrap();
            for ((player, script), before) in runners.iter_mut().zip(before) {
                let keys = Some(alone.body(*player).unwrap().keys()).filter(|&it| it != before);
                script.push(keys);
            }
            alone.tick(DT).unwrap();
        }
        Self { world, players: runners, creatures, middle: places[0] }
    }

    fn prepared(&self) -> Navigator {
        let mut navigator = navigator(&self.world);
        for setup in FIGURES {
            navigator
                .prepare(Walker::new(setup, MotionTableId::HUMAN), self.middle, 200.0)
                .unwrap();
        }
        navigator
    }

    /// Each tick's seconds, and a line about how the creatures did.
    fn run(&self, mut navigator: Option<Navigator>, ticks: usize) -> (Vec<f64>, String) {
        let (mut world, mut followers) = (self.world.clone(), Followers::default());
        let mut times = Vec::new();
        for tick in 0..ticks {
            let start = ThreadTime::now();
            for (player, script) in &self.players {
                if let Some(keys) = script.get(tick).map_or(Some(KeyState::default()), |&keys| keys)
                {
                    press(&mut world, *player, keys);
                }
            }
            let due = self.creatures.iter().skip(tick % ORDER_EVERY).step_by(ORDER_EVERY);
            for &(creature, player) in due {
                if navigator.is_some() {
                    followers.insert(Follower::new(creature, player));
                } else {
                    let mut params = MoveParams::default();
                    params.can_charge = true;
                    world.body_mut(creature).unwrap().move_to(player, params).unwrap();
                }
            }
            if let Some(navigator) = &mut navigator {
                followers.update(navigator, &mut world).unwrap();
            }
            world.tick(DT).unwrap();
            times.push(start.elapsed().as_secs_f64());
        }
        let at = |body| world.position(body).unwrap();
        let gaps =
            self.creatures.iter().map(|&(creature, player)| at(creature).offset_to(&at(player)));
        let come = gaps.filter(|gap| gap.length() < NEAR && gap.z.abs() < 2.0).count();
        times.truncate(TICKS);
        (times, format!("{come} of {} came", self.creatures.len()))
    }
}

fn navigator(world: &World) -> Navigator {
    Navigator::new(world, Walker::HUMAN).unwrap()
}

/// Changes the keys one at a time, as the follower that they were recorded from did.
fn press(world: &mut World, player: BodyId, keys: KeyState) {
    let mut body = world.body_mut(player).unwrap();
    let channels = |keys: KeyState| [Some(keys.forward), keys.sidestep, keys.turn];
    for (new, old) in channels(keys).into_iter().zip(channels(body.keys())) {
        let [new, old] =
            [new, old].map(|key| key.filter(|it| it.motion != acmotion::Motion::READY));
        if let Some(old) = old.filter(|old| new.is_none_or(|new| new.motion != old.motion)) {
            body.release(old.motion).unwrap();
        }
        if let Some(new) = new.filter(|&new| Some(new) != old) {
            body.press_at(new.motion, new.hold, new.speed).unwrap();
        }
    }
}

/// Places to stand: on a grid outdoors unless the landblock is a dungeon, and one in each room.
fn places(world: &World, id: LandblockId) -> Vec<Position> {
    let landblock = world.landblock(id).unwrap().unwrap();
    let mut places = Vec::new();
    if landblock.rooms().any(|room| room.is_seen_outside()) {
        for n in (0..100).map(|n| (n + 55) % 100) {
            let (x, y) = (15.0 + 18.0 * (n / 10) as f32, 15.0 + 18.0 * (n % 10) as f32);
            let floor = world.terrain_at(id, x, y).unwrap().unwrap();
            places.push(Position::new(floor.cell, Vec3::new(x, y, floor.z + 0.01)));
        }
    }
    for room in landblock.rooms() {
        let corners: Vec<_> = room.faces().flatten().collect();
        let middle = corners.iter().fold(Vec3::ZERO, |sum, &it| sum + it) / corners.len() as f32;
        let floor = world.floor_below(room.id(), middle).ok().flatten();
        places.extend(floor.map(|it| Position::new(it.cell, middle.with_z(it.z + 0.1))));
    }
    let free = |place| world.free_place(&acmotion::Mover::HUMAN, place).unwrap();
    places.into_iter().filter_map(free).collect()
}

fn main() {
    // `cargo test --all-targets` runs this too, without `--bench`.
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    if !arguments.iter().any(|it| it == "--bench") {
        return;
    }
    let filter = arguments.iter().find(|it| !it.starts_with('-'));
    let repeats = if filter.is_some() { 1 } else { REPEATS };
    for (area, landblock, players, pack) in [("town", 0xA9B4, 100, 10), ("dungeon", 0x01D9, 30, 9)]
    {
        let (mut chase, mut plain) = (None, None);
        for mode in ["move_to", "warm", "cold"] {
            let name = format!("{area}/{mode}");
            if filter.is_some_and(|filter| !name.contains(filter)) {
                continue;
            }
            let chase =
                chase.get_or_insert_with(|| Chase::new(LandblockId(landblock), players, pack));
            let start = ThreadTime::now();
            let navigator = match mode {
                "warm" => Some(chase.prepared()),
                "cold" => Some(navigator(&chase.world)),
                _ => None,
            };
            let preparing = start.elapsed().as_secs_f64();
            let (mut times, outcome) = chase.run(navigator.clone(), TICKS + STANDING);
            for _ in 1..repeats {
                let again = chase.run(navigator.clone(), TICKS).0;
                times.iter_mut().zip(again).for_each(|(least, time)| *least = least.min(time));
            }
            let mean = 1e3 * times.iter().sum::<f64>() / TICKS as f64;
            let (worst, ratio) =
                (1e3 * times.iter().fold(0.0, |a, &b| b.max(a)), mean / *plain.get_or_insert(mean));
            let slow = times.iter().filter(|&&time| time > 0.005).count();
            println!(
                "{name:16} {mean:.3} ms a tick ({ratio:.2} times), worst {worst:.2} ms, {slow} over 5 ms, \
                 set up in {preparing:.2} s; {outcome}"
            );
        }
    }
}
