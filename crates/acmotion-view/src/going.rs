//! Bodies that find their own way: a click sends the player, and a key sets a pack on it.

use acmotion::geometry::Plane;
use acmotion::{Position, Quat, Vec3, World};
use acmotion_mesh::Rgba;
use acmotion_nav::{FollowEvent, Follower};
use acmotion_scenario::{Actor, Command, Kind, Runner, Target};

use crate::camera::Lens;
use crate::draw_list::{Ink, circle};
use crate::session::Run;
use crate::viewer::Viewer;

/// A click reaches so many metres.
const REACH: f32 = 400.0;
/// How many creatures a pack has, and how far ahead of the player they enter at most, in metres.
const PACK: usize = 6;
const PACK_DISTANCE: f32 = 14.0;
/// A line is laid on the ground in pieces of so many metres, up to so many of them.
const PIECE: f32 = 1.0;
const MOST_PIECES: usize = 400;

/// Of routes, so many legs are drawn, within so many metres.
const MOST_LEGS: usize = 20_000;
const ROUTE_REACH: f32 = 200.0;

const ROUTE: Rgba = [255, 215, 90, 255];
const OWN_WAY: Rgba = [80, 255, 140, 255];
const OTHERS_WAY: Rgba = [255, 110, 90, 160];

impl Viewer<'_> {
    /// Sends the player to the ground at a point of the picture, from 0 to 1 across and down.
    pub fn go_to_click(&mut self, point: [f32; 2]) {
        let session = &self.playback.session;
        if !session.is_live() {
            return;
        }
        match ground_at(session.world(), &self.scene.list.lens, point) {
            Some(place) => {
                let goal = Target::Place(place.into());
                self.playback.commands.push(Command::GoTo { goal, distance: None });
            }
            None => self.say("there is no ground there".into()),
        }
    }

    /// Has a pack of the player's own figure enter some way ahead, and go after the player.
    pub fn set_pack(&mut self) {
        let session = &self.playback.session;
        let (Run::Scenario(runner), true) = (session.run(), session.is_live()) else {
            return self.say("monsters can be sent only in live play".into());
        };
        let pack = pack(runner);
        self.say(match pack.len() {
            0 => "there is no room for monsters here".into(),
            count => format!("monsters after you: {count}"),
        });
        self.playback.entrants = pack;
    }
}

/// What is worth telling of the last tick: how the player's trip ended, and who gave up.
pub fn news(runner: &Runner) -> impl Iterator<Item = String> {
    let matters = |&(index, event): &(usize, FollowEvent)| match event {
        FollowEvent::GaveUp(_) => true,
        FollowEvent::Arrived | FollowEvent::Crowded => index == 0,
        _ => false,
    };
    let name = |index| acmotion_text::printable(runner.name(index));
    runner
        .follow_events()
        .filter(matters)
        .map(move |(index, event)| format!("{} {event}", name(index)))
}

/// The floor that a point of the picture shows, or that lies before the wall that it shows.
fn ground_at(world: &World, lens: &Lens, [across, down]: [f32; 2]) -> Option<Position> {
    let ray = lens.forward
        + lens.right * ((2.0 * across - 1.0) * lens.spread[0])
        + lens.up * ((1.0 - 2.0 * down) * lens.spread[1]);
    let shift = lens.eye_cell.landblock().offset_to(lens.landblock);
    let eye = Position::new(lens.eye_cell, lens.eye + shift);
    let hit = world.cast(eye, ray.try_normalize()? * REACH, 0.0).ok()??;
    let normal = hit.obstacle.normal;
    let clearance = if normal.z < Plane::WALKABLE_Z { 0.6 } else { 0.1 };
    floor_under(
        world,
        Position { origin: hit.position.origin + normal * clearance, ..hit.position },
    )
}

fn floor_under(world: &World, place: Position) -> Option<Position> {
    let floor = world.floor_below(place.cell, place.origin).ok()??;
    Some(Position::new(floor.cell, place.origin_in(floor.cell.landblock()).with_z(floor.z + 0.01)))
}

/// As many of a pack as there is room for, at the end of the longest walk that leads roughly ahead.
fn pack(runner: &Runner) -> Vec<Actor> {
    let (player, figure) = (runner.body(0), &runner.scenario().bodies[0]);
    let (from, mover) = (player.position(), player.mover().meeting_bodies(false));
    let walks = [0.0, 40.0, -40.0, 90.0, -90.0, 180.0].into_iter().filter_map(|turn| {
        let way = Quat::from_heading(from.heading() + turn) * Vec3::Y * PACK_DISTANCE;
        runner.world().resolve(&mover, from, way).ok().filter(|walk| walk.on_ground)
    });
    // Of two that are about as long, the one that is more in view wins.
    let den = walks.map(|walk| walk.position).reduce(|best, end| {
        if from.distance_to(&end) > 1.5 * from.distance_to(&best) { end } else { best }
    });
    let den = den.unwrap_or(from);
    let at = den.with_heading(den.offset_to(&from).heading());
    let mut trial = runner.clone();
    let mut pack = Vec::new();
    for number in (runner.scenario().bodies.len()..).take(PACK) {
        let hunter = Actor {
            kind: Kind::Creature,
            motion_table: figure.motion_table,
            scale: figure.scale,
            ..Actor::new(format!("hunter {number}"), figure.setup, at)
        };
        if trial.world_mut().spawn(hunter.body()).is_ok() {
            pack.push(hunter);
        }
    }
    pack
}

/// Draws the way that each follower means to go.
pub fn draw_ways(ink: &mut Ink, lens: &Lens, run: &Run) {
    let Run::Scenario(runner) = run else { return };
    let mut legs = Legs { ink, lens, world: runner.world(), pieces: MOST_PIECES };
    for (index, body) in runner.bodies().enumerate() {
        let colour = if index == 0 { OWN_WAY } else { OTHERS_WAY };
        let mut end = None;
        for corner in runner.follower(index).into_iter().flat_map(Follower::corners) {
            legs.draw(end.unwrap_or(body.position()), corner, colour);
            end = Some(corner);
        }
        if let Some(end) = end.filter(|_| index == 0) {
            legs.ink.mark(&circle(legs.drawn(end), Vec3::Z, 0.5), colour);
        }
    }
}

/// Draws the legs of `routes` that have an end near the camera.
pub fn draw_routes(ink: &mut Ink, lens: &Lens, world: &World, routes: &[Vec<Position>]) {
    let is_near =
        |end: &Position| (end.origin_in(lens.landblock) - lens.focus).length() < ROUTE_REACH;
    let mut legs = Legs { ink, lens, world, pieces: MOST_PIECES };
    let all = routes.iter().flat_map(|route| route.windows(2));
    for leg in all.filter(|leg| leg.iter().any(is_near)).take(MOST_LEGS) {
        legs.draw(leg[0], leg[1], ROUTE);
    }
}

struct Legs<'a> {
    ink: &'a mut Ink,
    lens: &'a Lens,
    world: &'a World,
    /// How many more may be laid on the ground.
    pieces: usize,
}

impl Legs<'_> {
    /// A straight leg outdoors goes over hills, so its line is laid on them.
    fn draw(&mut self, mut from: Position, to: Position, colour: Rgba) {
        while self.pieces > 0 && from.distance_to(&to) > 2.0 * PIECE && !from.cell.is_indoors() {
            let way = from.offset_to(&to);
            let ahead = from.origin + way * (PIECE / way.length()) + Vec3::Z * PIECE;
            let Some(next) = floor_under(self.world, Position { origin: ahead, ..from }) else {
                break;
            };
            self.ink.mark(&[self.drawn(from), self.drawn(next)], colour);
            (from, self.pieces) = (next, self.pieces - 1);
        }
        self.ink.mark(&[self.drawn(from), self.drawn(to)], colour);
    }

    fn drawn(&self, place: Position) -> Vec3 {
        place.origin_in(self.lens.landblock) + Vec3::Z * 0.08
    }
}
