//! Monsters that notice, chase and shoot at refereed players, through doors.

use std::collections::HashMap;
use std::{fmt, mem};

use acmotion::{
    Assets, BodyDef, BodyId, BodyKind, Event, EventKind, Hold, Motion, Nearby, Position, Referee,
    Shot, Skills, Surface, Trajectory, Vec3, World,
};
use acmotion_nav::{Fixture, FixtureKind, FollowEvent, Follower, Followers, Navigator, Walker};
use acmotion_net::Message;

use crate::Result;
use crate::clients::{Clients, PLAYERS, level_length};
use crate::town::{ARROW, DOOR, HOUSES, MONSTER};

const RATE: usize = 30;
const MONSTERS: usize = 200;
const NOTICE_RANGE: f32 = 20.0;
const CHASE_RANGE: f32 = 25.0;
const SHOOTING_GAP: f32 = 4.0;
const ARROW_SPEED: f32 = 25.0;
const THINK_EVERY: usize = 15;
const RELOAD_TICKS: usize = 3 * RATE;
const OPEN_TICKS: usize = 3 * RATE;

/// Times are in ticks.
struct Monster {
    body: BodyId,
    /// The index of a player.
    target: Option<usize>,
    loaded_at: usize,
    arrow: Option<BodyId>,
}

struct Player {
    body: BodyId,
    referee: Referee,
    velocity: Vec3,
}

struct Door {
    body: BodyId,
    shuts_at: Option<usize>,
    was_ethereal: bool,
}

#[derive(Default)]
struct Tally {
    reports: u32,
    refusals: u32,
    chases: u32,
    doors_opened: u32,
    shots: u32,
    hits: u32,
}

pub struct Server {
    world: World,
    navigator: Navigator,
    followers: Followers,
    clients: Clients,
    doors: Vec<Door>,
    players: Vec<Player>,
    monsters: Vec<Monster>,
    monster_of: HashMap<BodyId, usize>,
    ticks: usize,
    tally: Tally,
    /// Kept between ticks for their room, as is `events`.
    nearby: Vec<Nearby>,
    events: Vec<Event>,
}

impl Server {
    pub fn new(assets: Assets) -> Result<Self> {
        let mut world = World::new(assets);
        let clients = Clients::new(&world)?;
        let (walker, skills) = (Walker::new(MONSTER.0, MONSTER.1), Skills::new(100, 100));
        let mut navigator = Navigator::new(&world, walker)?;
        let (mut doors, mut players, mut monsters) = (Vec::new(), Vec::new(), Vec::new());
        for house in HOUSES {
            let place = world.locate(house.door.parse()?)?;
            let def = BodyDef::new(BodyKind::Object, DOOR.0).motion_table(DOOR.1).gravity(false);
            let body = world.spawn(def.fixed().at(place.into()))?;
            navigator.add_fixture(Fixture::new(FixtureKind::Door, DOOR.0, place))?;
            doors.push(Door { body, shuts_at: None, was_ethereal: false });
        }
        for index in 0..PLAYERS {
            let def = BodyDef::human().skills(skills).at(clients.start_of(index).into());
            let body = world.spawn(def)?;
            let referee =
                Referee::new(&world.body(body)?.mover(), skills, 0.0, world.position(body)?)?;
            players.push(Player { body, referee, velocity: Vec3::ZERO });
        }
        for index in 0..MONSTERS {
            let (house, spot) = (index % HOUSES.len(), index / HOUSES.len());
            let origin =
                HOUSES[house].yard + Vec3::new((spot % 8) as f32, (spot / 8) as f32, 0.0) * 2.5;
            let def = BodyDef::new(BodyKind::Creature, MONSTER.0).motion_table(MONSTER.1);
            let body =
                world.spawn(def.at(Position { origin, ..clients.start_of(house) }.into()))?;
            monsters.push(Monster { body, target: None, loaded_at: 0, arrow: None });
        }
        for house in 0..HOUSES.len() {
            navigator.prepare(walker, clients.start_of(house), CHASE_RANGE)?;
        }
        Ok(Self {
            monster_of: monsters.iter().map(|monster| monster.body).zip(0..).collect(),
            world,
            navigator,
            followers: Followers::default(),
            clients,
            doors,
            players,
            monsters,
            ticks: 0,
            tally: Tally::default(),
            nearby: Vec::new(),
            events: Vec::new(),
        })
    }

    pub fn run_until(&mut self, last_tick: usize) -> Result<()> {
        while self.ticks < last_tick {
            for door in 0..HOUSES.len() {
                self.watch_door(door)?;
            }
            let player = self.ticks % PLAYERS;
            self.hear_from(player)?;
            self.wake_monsters_near(player)?;
            for monster in (self.ticks % THINK_EVERY..MONSTERS).step_by(THINK_EVERY) {
                self.think(monster)?;
            }
            self.steer_monsters()?;
            self.world.tick(1.0 / RATE as f32)?;
            self.land_arrows()?;
            self.ticks += 1;
        }
        Ok(())
    }

    fn open(&mut self, index: usize) -> Result<()> {
        let door = &mut self.doors[index];
        if door.shuts_at.is_none() {
            self.world.body_mut(door.body)?.press(Motion::ON, Hold::Default)?;
            door.shuts_at = Some(self.ticks + OPEN_TICKS);
            self.tally.doors_opened += 1;
        }
        Ok(())
    }

    fn watch_door(&mut self, index: usize) -> Result<()> {
        let door = &mut self.doors[index];
        let is_ethereal = self.world.body(door.body)?.is_ethereal();
        if door.shuts_at.take_if(|at| *at == self.ticks).is_some() {
            self.world.body_mut(door.body)?.press(Motion::OFF, Hold::Default)?;
        }
        // A door turns solid only once its doorway is empty.
        if mem::replace(&mut door.was_ethereal, is_ethereal) && !is_ethereal {
            for player in &mut self.players {
                player.referee.door_closed(self.world.time(), door.body)?;
            }
        }
        Ok(())
    }

    fn hear_from(&mut self, index: usize) -> Result<()> {
        let (house, before) =
            (index % HOUSES.len(), self.world.position(self.players[index].body)?);
        let door = self.world.body(self.doors[house].body)?;
        let (packet, uses_door) =
            self.clients.report(&self.world, index, self.ticks, before, door)?;
        if uses_door {
            self.open(house)?;
        }

        let message = Message::decode(&packet)?;
        let report = message.as_ref().and_then(Message::client_report).ok_or("not a report")?;
        let (player, now) = (&mut self.players[index], self.world.time());
        let ruling = player.referee.judge(&self.world, now, report.position)?;
        self.tally.reports += 1;
        if !ruling.is_accepted() {
            // A real server would now send the client this position.
            player.referee.teleport(now, ruling.position)?;
            self.tally.refusals += 1;
        }
        self.world.body_mut(player.body)?.set_position(ruling.position)?;
        player.velocity = before.offset_to(&ruling.position) * (RATE / PLAYERS) as f32;
        Ok(())
    }

    fn wake_monsters_near(&mut self, player: usize) -> Result<()> {
        let target = self.players[player].body;
        let is_monster = |body: &acmotion::Body| body.kind() == BodyKind::Creature;
        let place = self.world.position(target)?;
        self.world.bodies_near(place, NOTICE_RANGE, is_monster, &mut self.nearby)?;
        for near in &self.nearby {
            let monster = &mut self.monsters[self.monster_of[&near.body]];
            if monster.target.is_none() && sees(&self.world, near.body, target)? {
                monster.target = Some(player);
                self.followers
                    .insert(Follower::new(near.body, target).with_distance(SHOOTING_GAP)?);
                self.tally.chases += 1;
            }
        }
        Ok(())
    }

    fn think(&mut self, index: usize) -> Result<()> {
        let (world, monster) = (&mut self.world, &mut self.monsters[index]);
        let is_loaded = self.ticks >= monster.loaded_at;
        if let Some(arrow) = monster.arrow.take_if(|_| is_loaded) {
            world.remove(arrow)?;
        }
        let Some(target) = monster.target.map(|at| &self.players[at]) else { return Ok(()) };
        let way = world.position(monster.body)?.offset_to(&world.position(target.body)?);
        if level_length(way) > CHASE_RANGE {
            self.followers.stop(monster.body, world)?;
            monster.target = None;
        } else if is_loaded && sees(world, monster.body, target.body)? {
            let (eyes, chest) = line_of_fire(world, monster.body, target.body)?;
            let shot = Shot::solve(Trajectory::Arc, ARROW_SPEED, eyes, chest, target.velocity)?;
            let Some(shot) = shot else { return Ok(()) };
            let def = BodyDef::new(BodyKind::Missile, ARROW).aimed_at(target.body).fixed();
            let arrow = world.spawn(def.at(eyes.into()))?;
            world.body_mut(arrow)?.set_velocity(shot.velocity)?;
            (monster.arrow, monster.loaded_at) = (Some(arrow), self.ticks + RELOAD_TICKS);
            self.tally.shots += 1;
        }
        Ok(())
    }

    fn steer_monsters(&mut self) -> Result<()> {
        self.followers.update(&mut self.navigator, &mut self.world)?;
        for index in 0..self.followers.events().len() {
            match self.followers.events()[index] {
                (_, FollowEvent::OpenDoor { fixture, .. }) => self.open(fixture)?,
                (body, FollowEvent::GaveUp(_)) => {
                    self.monsters[self.monster_of[&body]].target = None
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn land_arrows(&mut self) -> Result<()> {
        self.world.events().clone_into(&mut self.events);
        for event in &self.events {
            let other = match event.kind {
                EventKind::Touched { other, .. } => Some(other),
                EventKind::HitMap { .. } => None,
                _ => continue,
            };
            if self.monster_of.contains_key(&event.body) {
                continue;
            }
            for monster in &mut self.monsters {
                if let Some(arrow) = monster.arrow.take_if(|arrow| *arrow == event.body) {
                    let is_hit = self.players.iter().any(|player| Some(player.body) == other);
                    self.tally.hits += u32::from(is_hit);
                    self.world.remove(arrow)?;
                }
            }
        }
        Ok(())
    }
}

/// A monster's eyes and a player's chest.
fn line_of_fire(world: &World, monster: BodyId, player: BodyId) -> Result<(Position, Position)> {
    let raised = |feet: Position, up| Position { origin: feet.origin + Vec3::Z * up, ..feet };
    Ok((raised(world.position(monster)?, 0.5), raised(world.position(player)?, 1.3)))
}

/// Walls, shut doors and other monsters hide a player.
fn sees(world: &World, monster: BodyId, player: BodyId) -> Result<bool> {
    let (eyes, chest) = line_of_fire(world, monster, player)?;
    let hit = world.cast_among(eyes, eyes.offset_to(&chest), 0.0, |body| {
        !body.is_ethereal() && body.id() != monster
    })?;
    Ok(hit.is_some_and(|hit| hit.obstacle.surface == Surface::Body(player)))
}

impl fmt::Display for Server {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Tally { reports, refusals, chases, doors_opened, shots, hits } = self.tally;
        write!(f, "tick {}: {reports} reports, {refusals} refused, {chases} chases, ", self.ticks)?;
        write!(f, "{doors_opened} doors opened, {shots} shots, {hits} hits, ")?;
        write!(f, "hash {:016x}", self.world.hash())
    }
}
