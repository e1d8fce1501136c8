//! Shows a server's spawns, and takes the player from one finding to the next.

use acmotion::{Mover, Position, Quat, Vec3, World};
use acmotion_mesh::Rgba;
use acmotion_scenario::Command;

use crate::draw_list::circle;
use crate::overlay::Label;
use crate::scene::Scene;
use crate::session::{Session, Spawn};
use crate::viewer::Viewer;

/// Spawns within so many metres are named and marked.
const REACH: f32 = 30.0;
const EYES: Vec3 = Vec3::new(0.0, 0.0, 1.5);

const FAULTY: Rgba = [255, 70, 50, 255];
const BODILESS: Rgba = [200, 205, 215, 255];

impl Viewer<'_> {
    pub fn go_to_finding(&mut self, is_forward: bool) {
        let session = &mut self.playback.session;
        let Some((spawn, [number, count])) = session.spawns.visit(is_forward) else {
            return self.say("there is no finding to go to".into());
        };
        let Spawn { position, finding, .. } = spawn.clone();
        self.say(format!("finding {number} of {count}: {}", finding.unwrap_or_default()));
        self.go_near(position);
    }

    /// Takes the player to where it can see `target`.
    pub fn go_near(&mut self, target: Position) {
        let Some(place) = viewpoint(self.playback.session.world(), target) else {
            return self.say("there is nowhere to stand near it".into());
        };
        self.playback.commands.push(Command::Teleport(place.into()));
        self.play_one_tick();
        self.scene.camera.cut();
    }
}

/// A place to stand and look at `target` from: a few steps off, or else in its room.
pub fn viewpoint(world: &World, target: Position) -> Option<Position> {
    let stand = |near: Position, origin: Vec3| {
        let floor = world.floor_below(near.cell, origin).ok()??;
        let origin = Position { origin, ..near }.origin_in(floor.cell.landblock());
        let feet = Position::new(floor.cell, origin.with_z(floor.z + 0.01));
        world.free_place(&Mover::HUMAN, feet).ok()?
    };
    let eyes = |feet: Position| Position { origin: feet.origin + EYES, ..feet };
    let under = stand(target, target.origin + Vec3::Z * 0.5).or_else(|| {
        let room = world.landblock(target.cell.landblock()).ok()??;
        let room = room.room(target.cell).or_else(|| {
            let gap = |room: &acmotion::RoomView| (room.frame().origin - target.origin).length();
            room.rooms().min_by(|a, b| gap(a).total_cmp(&gap(b)))
        })?;
        let corners: Vec<_> = room.faces().flatten().collect();
        let middle =
            corners.iter().fold(Vec3::ZERO, |sum, &it| sum + it) * (1.0 / corners.len() as f32);
        stand(Position::new(room.id(), middle), middle)
    })?;
    let headings = (0..8_u8).map(|eighth| target.heading() + f32::from(eighth) * 45.0);
    let steps = [4.0, 2.0].into_iter().flat_map(|metres| {
        headings.clone().map(move |heading| Quat::from_heading(heading) * Vec3::Y * metres)
    });
    let sees = |feet: &Position| {
        (feet.origin.z - under.origin.z).abs() < 2.0
            && world.line_of_sight(eyes(under), eyes(*feet)).unwrap_or(false)
    };
    let aside = steps.filter_map(|step| stand(under, under.origin + EYES + step)).find(sees);
    let place = aside.unwrap_or(under);
    // A little to one side, or the player's own back would hide it.
    Some(place.with_heading(place.offset_to(&target).heading() - 25.0))
}

impl Scene {
    /// Names the spawns in reach. It rings those that have a finding, or no body to see.
    pub fn add_spawns(&mut self, session: &Session) {
        let lens = self.list.lens;
        let reach = i32::from(self.list.daylight);
        let steps =
            (-reach..=reach).flat_map(|east| (-reach..=reach).map(move |north| (east, north)));
        let landblocks = steps.filter_map(|(east, north)| lens.landblock.neighbour(east, north));
        for spawn in landblocks.flat_map(|id| session.spawns.of(id)) {
            let feet = spawn.position.origin_in(lens.landblock);
            let (offset, is_faulty) = (feet - lens.focus, spawn.finding.is_some());
            // A fault shows from any height, and the rest only on this storey.
            if offset.with_z(0.0).length() > REACH
                || !is_faulty && offset.z.abs() > 3.0 && lens.cell.is_indoors()
            {
                continue;
            }
            let level = feet.with_z(lens.focus.z);
            if is_faulty {
                self.list.ink.mark(&circle(feet, Vec3::Z, 0.6), FAULTY);
                self.list.ink.mark(&[feet, level], FAULTY);
            } else if spawn.body.is_none() {
                self.list.ink.outline(&circle(feet + Vec3::Z * 0.03, Vec3::Z, 0.4), BODILESS);
                self.list.ink.outline(&[feet, feet + Vec3::Z], BODILESS);
            }
            let over = feet + Vec3::Z * if spawn.body.is_some() { 2.1 } else { 1.1 };
            let at = if is_faulty && lens.project(over).is_none() { level } else { over };
            self.names.push(Label { at, text: spawn.name.clone() });
        }
    }
}
