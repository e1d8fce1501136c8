//! A bot that finds its own way through a door, up a jump and through a portal.
//!
//! A follower presses the keys of a mirror's player. The mirror's bytes go to a small server, and the
//! server's bytes go to the bot and to an onlooker's mirror, which must see the bot as it is.

mod map;
mod server;

use acmotion::{Body, Motion, Skills, World};
use acmotion_nav::{Fixture, FixtureKind, FollowEvent, Follower, Moves, Navigator, Walker};
use acmotion_net::{Message, Mirror, ObjectId};
use map::{DROP, GOAL, Map};
use server::{Audience, Server};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const PLAYER: ObjectId = ObjectId(0x5000_0001);
const SKILLS: Skills = Skills::new(200, 250);
const TICK: f32 = 1.0 / 30.0;
/// The opcode of a client's game action, and the action that uses an object.
const GAME_ACTION: u32 = 0xF7B1;
const USE: u32 = 0x0036;

struct Bot {
    mirror: Mirror,
    navigator: Navigator,
    /// The server's id for each of the navigator's fixtures.
    fixtures: [ObjectId; 2],
    follower: Option<Follower>,
}

impl Bot {
    fn new(map: &Map) -> Result<Self> {
        let mut mirror = Mirror::new(World::new(map.assets.clone()));
        mirror.set_skills(SKILLS)?;
        let fixtures = vec![
            Fixture::new(FixtureKind::Door, map.door.setup, map.door.position),
            Fixture::portal(map.portal.setup, map.portal.position, DROP.parse()?),
        ];
        let walker = Walker::HUMAN.with_skills(SKILLS);
        let mut navigator = Navigator::with_fixtures(mirror.world(), walker, fixtures)?;
        navigator.set_moves(Moves::default().with_jumps(true).with_portals(true))?;
        Ok(Self { mirror, navigator, fixtures: [map.door.id, map.portal.id], follower: None })
    }

    /// Presses this tick's keys, and sends the server all that is due.
    fn think(&mut self, mut send: impl FnMut(&[u8]) -> Result<()>) -> Result<Option<FollowEvent>> {
        let Some(body) = self.mirror.body_of(PLAYER) else { return Ok(None) };
        let goal: acmotion::Position = GOAL.parse()?;
        let follower = self.follower.get_or_insert_with(|| Follower::new(body, goal));
        let event = follower.update(&mut self.navigator, self.mirror.world_mut())?;
        for message in self.mirror.take_outgoing() {
            send(&message.encode()?)?;
        }
        if let Some(ready) = self.mirror.take_login_complete() {
            send(&ready.encode())?;
        }
        if let Some(
            FollowEvent::OpenDoor { fixture, .. } | FollowEvent::UsePortal { fixture, .. },
        ) = event
        {
            let action =
                [GAME_ACTION, self.mirror.next_action_seq(), USE, self.fixtures[fixture].0];
            send(&action.map(u32::to_le_bytes).concat())?;
        }
        Ok(event)
    }
}

fn main() -> Result<()> {
    let map = Map::build()?;
    let (mut bot, mut server) = (Bot::new(&map)?, Server::new(&map, SKILLS.run_rate())?);
    let mut onlooker = Mirror::new(World::new(map.assets.clone()));
    let (mut events, mut worst, mut running, mut seen_running) = (Vec::new(), 0.0f32, 0, 0);
    while !bot.follower.as_ref().is_some_and(Follower::is_done) && onlooker.world().time() < 60.0 {
        let now = onlooker.world().time();
        let event = bot.think(|bytes| server.receive(bytes, now))?;
        for (bytes, audience) in server.take_outgoing()? {
            let message = Message::decode(&bytes)?.ok_or("not a movement message")?;
            bot.mirror.receive(&message)?;
            if audience == Audience::All {
                onlooker.receive(&message)?;
            }
        }
        bot.mirror.tick(TICK)?;
        onlooker.tick(TICK)?;

        let (real, seen) = (player_in(&bot.mirror)?, player_in(&onlooker)?);
        let gap = real.position().distance_to(&seen.position());
        let runs =
            |body: &Body| body.on_ground() && body.motion_state().forward == Motion::RUN_FORWARD;
        worst = worst.max(gap);
        running += u32::from(runs(real));
        seen_running += u32::from(runs(real) && runs(seen));
        if let Some(event) = event {
            println!("{:4.1} s  seen {gap:.2} m off  the bot {event}", onlooker.world().time());
            events.push(event);
        }
    }
    println!("The onlooker had the bot at most {worst:.2} m off,");
    println!("and saw it run in {seen_running} of the {running} ticks in which it ran.");

    use FollowEvent::{Arrived, Jumped, OpenDoor, UsePortal};
    assert!(matches!(events[..], [OpenDoor { .. }, Jumped, UsePortal { .. }, Arrived]));
    assert!(player_in(&onlooker)?.position().distance_to(&GOAL.parse()?) < 0.5);
    assert!(worst < 0.5 && running > 0 && seen_running * 100 >= running * 95);
    Ok(())
}

fn player_in(mirror: &Mirror) -> Result<&Body> {
    Ok(mirror.world().body(mirror.body_of(PLAYER).ok_or("the player is not in the world")?)?)
}
