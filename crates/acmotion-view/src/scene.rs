//! Puts the map, the bodies and the overlays into a frame's draw list.

use std::sync::Arc;

use acmotion::{Body, Frame, Vec3};
use acmotion_mesh::{Appearance, Ground, Object, Room};

use crate::camera::{Camera, Lens};
use crate::draw_list::{DrawList, Lighting, circle};
use crate::overlay::{Label, Overlay, Pen};
use crate::playback::Playback;
use crate::poses::Pose;
use crate::session::Run;
use crate::streamer::{Streamer, steps_between};

/// The body in view is left out when the camera is nearer than this to its head, in metres.
const TOO_CLOSE: f32 = 0.55;

const UNSCALED: Vec3 = Vec3::new(1.0, 1.0, 1.0);

pub struct Scene {
    pub streamer: Streamer,
    pub grounds: Arc<[Ground]>,
    pub camera: Camera,
    pub overlays: Vec<Overlay>,
    pub list: DrawList,
    pub labels: Vec<Label>,
}

impl Scene {
    pub fn new(playback: &Playback, camera: Camera, overlays: Vec<Overlay>) -> Self {
        let (streamer, grounds) = Streamer::new(playback.session.world());
        let list = DrawList::new(Lens::default());
        Self { streamer, grounds, camera, overlays, list, labels: Vec::new() }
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
        self.streamer.update(lens.landblock);
        self.list.daylight = !self.streamer.is_dungeon(lens.cell);
        self.list.seconds = playback.seconds() as f32;

        self.add_map(playback.seconds());
        let too_close = (lens.eye - lens.focus).length() < TOO_CLOSE * subject.figure.scale;
        for pose in playback.poses() {
            let is_in_the_way = too_close && pose.figure.id == subject.figure.id;
            if !is_in_the_way && !pose.figure.is_hidden && self.is_in_this_place(&pose) {
                self.add_body(&pose, playback);
            }
        }
        self.add_overlays(playback);
        self.list.finish();
    }

    fn add_map(&mut self, seconds: f64) {
        let (lens, daylight) = (self.list.lens, self.list.daylight);
        for block in self.streamer.blocks().map(|block| &block.drawn) {
            let shift = lens.landblock.offset_to(block.id);
            let mut map = Map { list: &mut self.list, shift, seconds };
            if daylight {
                let corner = map.placed(Frame::IDENTITY);
                map.list.add(&block.terrain, corner, UNSCALED, Lighting::Sun);
                block.objects.iter().for_each(|object| map.object(object, Lighting::Sun));
                block.rooms.iter().filter(|room| !room.is_dungeon).for_each(|room| map.room(room));
            } else if block.id == lens.landblock {
                let cells = [lens.cell, lens.eye_cell].into_iter().filter(|it| it.is_indoors());
                let mut rooms: Vec<_> = cells.flat_map(|it| block.rooms_seen_from(it)).collect();
                rooms.sort_by_key(|room| room.id);
                rooms.dedup_by_key(|room| room.id);
                rooms.into_iter().for_each(|room| map.room(room));
            }
        }
    }

    /// Whether a body is in the part of the world that is drawn.
    fn is_in_this_place(&self, pose: &Pose) -> bool {
        let cell = pose.position.cell;
        let steps = steps_between(cell.landblock(), self.list.lens.landblock);
        if self.list.daylight {
            steps <= 2 && !self.streamer.is_dungeon(cell)
        } else {
            steps == 0 && cell.is_indoors()
        }
    }

    fn add_body(&mut self, pose: &Pose, playback: &Playback) {
        let Some(model) = self.streamer.model(pose.figure.setup, &Appearance::default()) else {
            return;
        };
        let (position, list) = (pose.position, &mut self.list);
        let body = Frame::new(position.origin_in(list.lens.landblock), position.rotation);
        let light = if position.cell.is_indoors() { Lighting::Lamps } else { Lighting::Sun };
        for (part, frame) in model.parts.iter().zip(pose.parts()) {
            list.add_part(part, body.compose(&frame), part.scale * pose.figure.scale, light);
        }

        // Lamps cast no shadows, but without one a jump cannot be told from a step back.
        let (world, radius) = (playback.session.world(), 0.22 * pose.figure.height);
        if light == Lighting::Lamps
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
            for block in self.streamer.blocks() {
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

/// Adds the things of one landblock to a frame.
struct Map<'a> {
    list: &'a mut DrawList,
    /// From the lens's landblock to this one.
    shift: Vec3,
    seconds: f64,
}

impl Map<'_> {
    fn room(&mut self, room: &Room) {
        self.list.add(&room.mesh, self.placed(room.frame), UNSCALED, Lighting::Lamps);
        for object in &room.objects {
            self.object(object, Lighting::Lamps);
            for mut lamp in object.lights() {
                lamp.position += self.shift;
                self.list.lamps.push(lamp);
            }
        }
    }

    fn object(&mut self, object: &Object, lighting: Lighting) {
        for (part, frame, scale) in object.parts_at(self.seconds) {
            self.list.add_part(part, self.placed(frame), scale, lighting);
        }
    }

    fn placed(&self, frame: Frame) -> Frame {
        Frame::new(frame.origin + self.shift, frame.rotation)
    }
}
