//! Puts the map, the bodies and the overlays into a frame's draw list.

use std::sync::Arc;

use acmotion::{Body, BodyId, Frame, Pose, Position, Vec3};
use acmotion_mesh::{Appearance, Ground, Object, Room};
use acmotion_net::PhysicsState;

use crate::camera::{Camera, Lens};
use crate::draw_list::{DrawList, Finish, Lighting};
use crate::figures::{StandIn, add_blob_shadow, add_model, frame_in};
use crate::layout::Layout;
use crate::overlay::{Label, Overlay, Pen};
use crate::playback::Playback;
use crate::preview::Preview;
use crate::session::Run;
use crate::streamer::{Streamer, steps_between};

/// Bodies within this many metres of the one in view have their names over them.
const NAME_REACH: f32 = 30.0;

const UNSCALED: Vec3 = Vec3::new(1.0, 1.0, 1.0);

pub struct Scene {
    pub streamer: Streamer,
    pub grounds: Arc<[Ground]>,
    pub camera: Camera,
    pub overlays: Vec<Overlay>,
    /// Lines that are always drawn, such as those of a route that is being checked.
    pub routes: Vec<Vec<Position>>,
    pub list: DrawList,
    /// The overlays' words.
    pub labels: Vec<Label>,
    /// The bodies', nearest first.
    pub names: Vec<Label>,
}

impl Scene {
    pub fn new(playback: &Playback, camera: Camera, overlays: Vec<Overlay>) -> Self {
        let (streamer, grounds) = Streamer::new(playback.session.world());
        let list = DrawList::new(Lens::default());
        let (routes, labels, names) = Default::default();
        Self { streamer, grounds, camera, overlays, routes, list, labels, names }
    }

    /// Builds the frame that follows the last by `seconds`. A preview takes the place of the body in
    /// view.
    pub fn compose(
        &mut self,
        playback: &Playback,
        preview: Option<&Preview>,
        seconds: f32,
        layout: Layout,
    ) {
        let (session, world) = (&playback.session, playback.session.world());
        let subject = session.subject().and_then(|it| Some((it, playback.poses.get(it.id())?)));
        let lens = subject.map_or(self.list.lens, |(body, pose)| {
            let (height, aspect) =
                (preview.map_or(body.height(), |it| it.height), layout.picture.aspect_ratio());
            self.camera.follow(world, (pose.body, pose.position), height, seconds, aspect)
        });
        self.list.restart(lens);
        self.list.viewport = layout.picture_share();
        self.labels.clear();
        self.names.clear();
        let Some((_, subject)) = subject else { return };
        self.streamer.update(lens.cell);
        self.list.daylight = !self.streamer.is_dungeon(lens.cell);
        self.list.seconds = playback.seconds() as f32;

        self.add_map(playback.seconds());
        match preview {
            Some(preview) => {
                let ((root, parts), finish) = (preview.pose(), lighting(&subject).into());
                let frame = frame_in(&self.list, &subject).compose(&root);
                add_model(&mut self.list, &preview.model, frame, &parts, 1.0, finish);
            }
            None => {
                self.add_bodies(playback, subject.body);
                self.add_overlays(playback);
            }
        }
        self.list.finish();
    }

    fn add_map(&mut self, seconds: f64) {
        let (lens, daylight) = (self.list.lens, self.list.daylight);
        for block in self.streamer.blocks().map(|block| &block.drawn) {
            let shift = lens.landblock.offset_to(block.id);
            let mut map = Map { list: &mut self.list, shift, seconds };
            if daylight {
                let corner = map.placed(Frame::IDENTITY);
                map.list.add(&block.terrain, corner, UNSCALED, Lighting::Sun.into());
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

    fn add_bodies(&mut self, playback: &Playback, subject: BodyId) {
        let (run, lens) = (playback.session.run(), self.list.lens);
        for (pose, body) in
            playback.poses.iter().filter_map(|it| Some((it, run.world().body(it.body).ok()?)))
        {
            let state = run.object(pose.body).map(acmotion_net::Object::state);
            let is_undrawn = state.is_some_and(|state| state.contains(PhysicsState::NO_DRAW));
            if pose.is_hidden || is_undrawn || !self.is_in_this_place(&pose) {
                continue;
            }
            let owner = run.world().holder_of(pose.body).map_or(pose.body, |(holder, _)| holder);
            let opacity = if owner == subject { lens.subject_opacity } else { 1.0 };
            let height =
                self.add_body(run, body, &pose, Finish { opacity, ..lighting(&pose).into() });

            let at = frame_in(&self.list, &pose).origin + Vec3::Z * (height + 0.15);
            let is_named = owner == pose.body && (pose.body != subject || state.is_some());
            // A server's spawns are named with their marks.
            let is_named = is_named && run.name(pose.body).is_some();
            if is_named && (at - lens.focus).length() < NAME_REACH && lens.project(at).is_some() {
                self.names.push(Label { at, text: run.label(body) });
            }
        }
        self.add_spawns(&playback.session);
        let distance = |name: &Label| (name.at - lens.focus).length();
        self.names.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
    }

    /// Gives the height that it is drawn at.
    fn add_body(&mut self, run: &Run, body: &Body, pose: &Pose, finish: Finish) -> f32 {
        let stand_in = run.is_levelled().then(|| StandIn::of(body));
        let (list, plain) = (&mut self.list, Appearance::default());
        let dressed = run.object(pose.body).filter(|_| stand_in.is_none());
        let appearance = dressed.map_or(&plain, acmotion_net::Object::appearance);
        match (
            self.streamer.model(pose.setup, appearance).filter(|_| finish.opacity > 0.0),
            stand_in,
        ) {
            (Some(model), Some(stand_in)) => stand_in.draw(list, model, pose, finish),
            (Some(model), None) => {
                add_model(list, model, frame_in(list, pose), pose.parts, pose.scale, finish)
            }
            (None, _) => {}
        }
        if finish.lighting == Lighting::Lamps && !body.is_held() {
            add_blob_shadow(list, run.world(), pose, body.height());
        }
        stand_in.map_or(body.height(), |stand_in| stand_in.height(body))
    }

    fn add_overlays(&mut self, playback: &Playback) {
        let (session, lens, daylight) = (&playback.session, self.list.lens, self.list.daylight);
        let mut pen = Pen { ink: &mut self.list.ink, labels: &mut self.labels, lens, daylight };
        let drawn =
            |body: &Body| playback.poses.get(body.id()).map_or(body.position(), |p| p.position);
        let reach = i32::from(daylight);
        for &overlay in &self.overlays {
            for block in self.streamer.blocks() {
                if steps_between(block.baked.id(), lens.landblock) <= reach {
                    pen.block(overlay, block);
                }
            }
            for body in session.world().bodies().filter(|it| !it.is_hidden() && !it.is_held()) {
                pen.body(overlay, body, drawn(body));
            }
            if overlay == Overlay::Sweep {
                pen.sweep(session);
            }
        }
        if let Run::Capture(..) = session.run() {
            pen.reports(session);
        }
        crate::going::draw_routes(pen.ink, &lens, session.world(), &self.routes);
        crate::going::draw_ways(pen.ink, &lens, session.run());
    }
}

fn lighting(pose: &Pose) -> Lighting {
    if pose.position.cell.is_indoors() { Lighting::Lamps } else { Lighting::Sun }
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
        self.list.add(&room.mesh, self.placed(room.frame), UNSCALED, Lighting::Lamps.into());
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
            self.list.add_part(part, self.placed(frame), scale, lighting.into());
        }
    }

    fn placed(&self, frame: Frame) -> Frame {
        Frame::new(frame.origin + self.shift, frame.rotation)
    }
}
