//! Stands in for the players' clients. Each walks in and out of a house, and reports five times a
//! second. The last one cheats: it runs four times as fast, and does not stop at a shut door.

use acmotion::{Body, Mover, Position, Vec3, World};
use acmotion_net::{ClientReport, Message, Stamps};

use crate::Result;
use crate::town::HOUSES;

pub const PLAYERS: usize = 6;
const STRIDE: f32 = 0.8;
const DOOR_REACH: f32 = 2.5;
const TICKS_EACH_WAY: usize = 300;

pub struct Clients {
    ends: Vec<[Position; 2]>,
}

pub fn level_length(way: Vec3) -> f32 {
    (way.x * way.x + way.y * way.y).sqrt()
}

impl Clients {
    pub fn new(world: &World) -> Result<Self> {
        let mut ends = Vec::new();
        for [outside, inside] in HOUSES.map(|house| house.ends) {
            ends.push([world.locate(outside.parse()?)?, world.locate(inside.parse()?)?]);
        }
        Ok(Self { ends })
    }

    /// The first player of each house starts outside it, and the second inside.
    pub fn start_of(&self, player: usize) -> Position {
        self.end_of(player, 0)
    }

    fn end_of(&self, player: usize, trips: usize) -> Position {
        self.ends[player % HOUSES.len()][(player / HOUSES.len() + trips) % 2]
    }

    /// The message with a player's next position, and whether the player uses the door.
    pub fn report(
        &self,
        world: &World,
        player: usize,
        tick: usize,
        mut position: Position,
        door: &Body,
    ) -> Result<(Vec<u8>, bool)> {
        let cheats = player == PLAYERS - 1;
        let way = position.offset_to(&self.end_of(player, tick / TICKS_EACH_WAY + 1));
        let (left, stride) = (level_length(way), if cheats { 4.0 * STRIDE } else { STRIDE });
        let is_at_door = level_length(position.offset_to(&door.position())) < DOOR_REACH;
        let uses_door = !cheats && !door.is_ethereal() && is_at_door;
        if !uses_door && left > STRIDE {
            let by = way * (stride / left).min(1.0);
            position = world.resolve(&Mover::HUMAN, position, by)?.position;
        }
        let report = ClientReport { action_seq: 0, position, stamps: Stamps::default() };
        Ok((Message::AutonomousPosition { report, contact: true }.encode()?, uses_door))
    }
}
