//! What a server asks of its physics: who is near, in sight and in touch, shots, sleep and houses.

mod activity;
mod houses;
mod nearness;
mod shots;
mod sight;
mod sleep;
mod timing;
mod together;
mod touches;

use acmotion::{BodyDef, BodyId, BodyKind, LandblockId, Position, SetupId, Vec3, World};
use fastrand::Rng;

use crate::ground::between;

/// Of the conformance world.
const MISSILE: SetupId = SetupId(0x0200_0006);

/// Places in the conformance world: in the rooms of its town and its dungeon, and all over its hills.
fn places(world: &World, random: &mut Rng) -> Vec<Position> {
    let mut places = Vec::new();
    for id in [0xA9B4, 0x01D9].map(LandblockId) {
        let landblock = world.landblock(id).unwrap().unwrap();
        let rooms = landblock.rooms();
        places.extend(rooms.map(|room| Position::new(room.id(), room.frame().origin + Vec3::Z)));
    }
    for spread in [100.0, 380.0].repeat(60) {
        let [x, y] = [(); 2].map(|()| 96.0 + between(random, -spread, spread));
        let floor = world.terrain_at(LandblockId(0xA9B4), x, y).unwrap().unwrap();
        let corner = floor.cell.landblock().offset_to(LandblockId(0xA9B4));
        places.push(Position::new(floor.cell, Vec3::new(x, y, floor.z) + corner));
    }
    places
}

/// A player or a creature, at one of the places that has room for it.
fn spawn_somewhere(world: &mut World, places: &[Position], random: &mut Rng) -> BodyId {
    loop {
        let kind = if random.bool() { BodyKind::Player } else { BodyKind::Creature };
        let def = BodyDef::new(kind, SetupId::HUMAN).motion_table(acmotion::MotionTableId::HUMAN);
        let place = random.choice(places).unwrap().with_heading(360.0 * random.f32());
        if let Ok(id) = world.spawn(def.at(place.into())) {
            return id;
        }
    }
}
