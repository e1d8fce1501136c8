//! Puts the map, the bodies and the overlays into a frame's draw list.

use acmotion::{Body, Frame, Vec3};

use crate::art::Grounds;
use crate::camera::{Camera, Lens};
use crate::draw_list::{DrawList, Light, circle};
use crate::overlay::{Label, Overlay, Pen};
use crate::playback::Playback;
use crate::poses::Pose;
use crate::session::Run;
use crate::stage::{Stage, steps_between};

/// The body in view is left out when the camera is nearer than this to its head, in metres.
const TOO_CLOSE: f32 = 0.55;

pub struct Scene {
    pub stage: Stage,
    pub grounds: Grounds,
    pub camera: Camera,
    pub overlays: Vec<Overlay>,
    pub list: DrawList,
    pub labels: Vec<Label>,
}

impl Scene {
    pub fn new(playback: &Playback, camera: Camera, overlays: Vec<Overlay>) -> Self {
        let (stage, grounds) = Stage::new(playback.session.world());
        let list = DrawList::new(Lens::default());
        Self { stage, grounds, camera, overlays, list, labels: Vec::new() }
    }

    /// Builds the frame that follows the last by `seconds`.
    pub fn compose(&mut self, playback: &Playback, seconds: f32, aspect: f32) {
        let (session, world) = (&playback.session, playback.session.world());
        let subject = session.subject().and_then(|body| playback.pose(body.id()));
        let lens = subject.as_ref().map_or(self.list.lens, |pose| {
            self.camera.follow(world, pose.position, pose.figure.height, seconds, aspect)
        });
        self.list.restart(lens);
        self.labels.clear();
        let Some(subject) = subject else { return };
        self.stage.update(lens.landblock);
        self.list.daylight = !self.stage.is_dungeon(lens.cell);
        self.list.seconds = playback.seconds() as f32;

        self.add_map();
        let too_close = (lens.eye - lens.focus).length() < TOO_CLOSE * subject.figure.scale;
        for pose in playback.poses() {
            let is_in_the_way = too_close && pose.figure.id == subject.figure.id;
            if !is_in_the_way && !pose.figure.is_hidden && self.is_in_this_place(&pose) {
                self.add_body(&pose, playback);
            }
        }
        self.add_overlays(playback);
    }

    fn add_map(&mut self) {
        let (home, daylight) = (self.list.lens.landblock, self.list.daylight);
        for block in self.stage.blocks() {
            let placed = match (daylight, block.baked.id() == home) {
                (true, _) => &block.under_sky,
                (false, true) => &block.dungeon,
                (false, false) => continue,
            };
            let shift = home.offset_to(block.baked.id());
            for it in placed {
                let frame = Frame::new(it.frame.origin + shift, it.frame.rotation);
                self.list.add(&it.mesh, frame, it.scale, it.light);
            }
        }
    }

    /// Whether a body is in the part of the world that is drawn.
    fn is_in_this_place(&self, pose: &Pose) -> bool {
        let cell = pose.position.cell;
        let steps = steps_between(cell.landblock(), self.list.lens.landblock);
        if self.list.daylight {
            steps <= 2 && !self.stage.is_dungeon(cell)
        } else {
            steps == 0 && cell.is_indoors()
        }
    }

    fn add_body(&mut self, pose: &Pose, playback: &Playback) {
        let Some(model) = self.stage.model(pose.figure.setup) else { return };
        let (position, list) = (pose.position, &mut self.list);
        let body = Frame::new(position.origin_in(list.lens.landblock), position.rotation);
        let light = if position.cell.is_indoors() { Light::Lamp } else { Light::Sun };
        for (part, frame) in model.parts.iter().zip(pose.parts()) {
            list.add(&part.mesh, body.compose(&frame), part.scale * pose.figure.scale, light);
        }

        // Lamps cast no shadows, but without one a jump cannot be told from a step back.
        let (world, radius) = (playback.session.world(), 0.22 * pose.figure.height);
        if light == Light::Lamp
            && list.lens.sees(body.origin, 4.0, 30.0)
            && let Ok(Some(floor)) =
                world.floor_below(position.cell, position.origin + Vec3::Z * 0.3)
        {
            for share in [1.0, 0.7] {
                let disc = circle(body.origin.with_z(floor.z), floor.normal, radius * share);
                list.ink.fill(&disc, [0, 0, 0, 36]);
            }
        }
    }

    fn add_overlays(&mut self, playback: &Playback) {
        let (session, lens, daylight) = (&playback.session, self.list.lens, self.list.daylight);
        let mut pen = Pen { ink: &mut self.list.ink, labels: &mut self.labels, lens, daylight };
        let drawn = |body: &Body| playback.pose(body.id()).map_or(body.position(), |p| p.position);
        let reach = i32::from(daylight);
        for &overlay in &self.overlays {
            for block in self.stage.blocks() {
                if steps_between(block.baked.id(), lens.landblock) <= reach {
                    pen.block(overlay, block);
                }
            }
            for body in session.world().bodies().filter(|body| !body.is_hidden()) {
                pen.body(overlay, body, drawn(body));
            }
            if overlay == Overlay::Sweep {
                pen.sweep(session);
            }
        }
        if let Run::Capture(_) = session.run() {
            pen.reports(session);
        }
    }
}
