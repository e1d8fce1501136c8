//! A crowd in the conformance world that does a bit of everything, by the throw of dice.

use acmotion::{
    Assets, BodyDef, BodyId, BodyKind, Hold, LandblockId, Motion, MotionTableId, MoveParams, Pk,
    Position, SetupId, Vec3, World,
};

/// The town, the yard, cliffs, ridges, a lake, hills at the world's edge, and the dungeon.
pub const LANDBLOCKS: [u16; 7] = [0xA9B4, 0xAAB4, 0xA9B3, 0xA7B4, 0xABB4, 0xA7B2, 0x01D9];

/// Each with the last digit of its setup and, up to 5, of its motion table.
const FIGURES: [(BodyKind, u32); 9] = [
    (BodyKind::Player, 1),
    (BodyKind::Player, 1),
    (BodyKind::Creature, 1),
    (BodyKind::Creature, 2),
    (BodyKind::Creature, 3),
    (BodyKind::Creature, 4),
    (BodyKind::Object, 5),
    (BodyKind::Missile, 6),
    (BodyKind::Object, 7),
];

/// A clone goes on as the original would.
#[derive(Clone)]
pub struct RandomCrowd {
    pub world: World,
    ids: Vec<BodyId>,
    places: Vec<Position>,
    dice: Dice,
    /// Whether it leaves out doors and corrections, which can keep a tick on one thread.
    is_for_threads: bool,
}

/// Our own, since the pinned hashes must outlive any crate's choice of generator.
#[derive(Clone)]
struct Dice(u64);

impl Dice {
    fn below(&mut self, end: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (((self.0 >> 32) * end as u64) >> 32) as usize
    }

    fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.below(1 << 16) as f32 / 65_536.0
    }

    fn pick<T: Copy>(&mut self, list: &[T]) -> T {
        list[self.below(list.len())]
    }
}

pub fn assets() -> Assets {
    const PORTAL: &[u8] = include_bytes!("../../conformance/world/client_portal.dat");
    const CELL: &[u8] = include_bytes!("../../conformance/world/client_cell_1.dat");
    Assets::new(acmotion_dat::Dats::from_bytes(PORTAL, CELL).unwrap())
}

impl RandomCrowd {
    /// 100 bodies beside the statics and in the rooms of a landblock, and anywhere on its terrain.
    pub fn new(assets: &Assets, landblock: u16, seed: u64) -> Self {
        Self::of(100, assets, landblock, seed)
    }

    /// Enough bodies on the move for a world to use its threads.
    pub fn busy(assets: &Assets, landblock: u16, seed: u64) -> Self {
        let mut crowd = Self::of(500, assets, landblock, seed);
        for &id in &crowd.ids {
            for motion in [Motion::WALK_FORWARD, Motion::TURN_RIGHT] {
                let _ = crowd.world.body_mut(id).unwrap().press(motion, Hold::Run);
            }
        }
        crowd
    }

    fn of(count: usize, assets: &Assets, landblock: u16, seed: u64) -> Self {
        let (world, mut dice) = (World::new(assets.clone()), Dice(seed));
        let landblock = world.landblock(LandblockId(landblock)).unwrap().unwrap();
        let beside = landblock.things().iter().map(|thing| (thing.cell, thing.frame.origin));
        let inside = landblock.rooms().map(|room| (room.id(), room.frame().origin + Vec3::Z));
        let outside = (0..20).filter_map(|_| {
            let (x, y) = (dice.between(0.0, 192.0), dice.between(0.0, 192.0));
            let ground = world.terrain_at(landblock.id(), x, y).unwrap()?;
            Some((ground.cell, Vec3::new(x, y, ground.z)))
        });
        let places = beside.chain(inside).chain(outside).map(|(cell, at)| Position::new(cell, at));
        let places = places.collect();
        let mut crowd = Self { world, ids: Vec::new(), places, dice, is_for_threads: count > 100 };
        (0..count).for_each(|_| crowd.spawn());
        crowd
    }

    fn spawn(&mut self) {
        let Self { world, ids, places, dice, is_for_threads } = self;
        let id = (0..100).find_map(|_| {
            let (kind, figure) = Some(dice.pick(&FIGURES))
                .filter(|&(_, figure)| !(*is_for_threads && figure == 5))?;
            let at = dice.pick(places).with_heading(dice.between(0.0, 360.0));
            let scale = if dice.below(2) == 0 { 1.0 } else { dice.between(0.5, 1.5) };
            let def = BodyDef::new(kind, SetupId(0x0200_0000 + figure)).at(at.into()).scale(scale);
            let is_aimed = kind == BodyKind::Missile && !ids.is_empty() && dice.below(2) == 0;
            let def = if is_aimed { def.aimed_at(dice.pick(ids)) } else { def };
            let table = MotionTableId(0x0900_0000 + figure);
            world.spawn(if figure <= 5 { def.motion_table(table) } else { def }).ok()
        });
        ids.push(id.expect("there is room for a body"));
    }

    /// Gives one tick's commands, and returns how long that tick is to be.
    pub fn give_commands(&mut self) -> f64 {
        if self.dice.below(4) == 0 {
            let leaver = self.ids.swap_remove(self.dice.below(self.ids.len()));
            self.world.remove(leaver).unwrap();
            self.spawn();
        }
        let Self { world, ids, places, dice, is_for_threads } = self;
        for _ in 0..15 {
            let push = Vec3::from([1.0, 1.0, 0.3].map(|most| dice.between(-most, most)));
            let mut body = world.body_mut(dice.pick(ids)).unwrap();
            let near = Position { origin: body.position().origin + push * 2.0, ..body.position() };
            // Those without a motion table refuse keys.
            let _ = match dice.below(36) {
                0..=9 => body.press(Motion::WALK_FORWARD, Hold::Run).map(drop),
                10..=12 => body.press(Motion::TURN_RIGHT, Hold::Run).map(drop),
                13..=18 => body.release(Motion::TURN_RIGHT).map(drop),
                19 => body.press(dice.pick(&[Motion::ON, Motion::OFF]), Hold::Default).map(drop),
                20..=21 => body.jump(dice.between(0.0, 1.0)).map(drop),
                22 => body.set_velocity(push * 10.0),
                23..=25 => body.sweep(push * 3.0).map(drop),
                26 => body.move_to(dice.pick(ids), MoveParams::default().charging().sticking()),
                27 => body.move_to(near, MoveParams::default()),
                28 if *is_for_threads => body.stop_all(),
                28 => body.correct(near),
                29 => body.set_pk(dice.pick(&[Pk::Peaceful, Pk::Killer, Pk::Impenetrable])),
                30 => body.set_hidden(dice.below(4) == 0),
                31 => body.leash_to(Position { origin: near.origin + push * 9.0, ..near }),
                32 => body.set_sledding(dice.below(3) == 0),
                33 => body.set_ethereal(dice.below(3) == 0),
                34 => body.launch(push * 10.0),
                _ => body.teleport(dice.pick(places).into()),
            };
        }
        dice.pick(&[0.0341, 0.0341, 0.0341, 0.0341, 0.0341, 0.05, 0.02, 0.3])
    }
}
