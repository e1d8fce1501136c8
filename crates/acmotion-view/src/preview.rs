//! One motion of one setup, to watch and to scrub while the run waits.

use std::sync::Arc;

use acmotion::{Assets, Frame, MotionTableId, SetupId};
use acmotion_mesh::{Key, Keys, Library, Model, Track};

use crate::draw_list::scaled;

pub struct Preview {
    library: Library,
    pub setup: SetupId,
    /// `None` for the setup's own.
    pub table: Option<MotionTableId>,
    pub model: Arc<Model>,
    /// Of the figure at rest, in metres.
    pub height: f32,
    pub tracks: Vec<Track>,
    chosen: usize,
    /// `None` if there is no track, or the game could not play this one.
    keys: Option<Keys>,
    seconds: f32,
    pub paused: bool,
    /// Of the clock's.
    pub speed: f64,
    /// Whether root motion moves the figure. Otherwise it stays in view.
    pub travels: bool,
}

impl Preview {
    /// At the start of the first motion.
    pub fn new(assets: &Assets, setup: SetupId, table: Option<MotionTableId>) -> Self {
        let mut library = Library::new(assets.clone());
        let (model, tracks) = (library.model(setup.0), library.tracks(setup, table));
        let (keys, height) = (tracks.first().and_then(Track::keys), height_of(&model));
        let (chosen, seconds, paused, speed, travels) = (0, 0.0, false, 1.0, false);
        Self {
            library,
            setup,
            table,
            model,
            height,
            tracks,
            chosen,
            keys,
            seconds,
            paused,
            speed,
            travels,
        }
    }

    pub fn chosen(&self) -> usize {
        self.chosen
    }

    pub fn keys(&self) -> Option<&Keys> {
        self.keys.as_ref()
    }

    pub fn seconds(&self) -> f32 {
        self.seconds
    }

    /// The seconds that the motion lasts.
    pub fn length(&self) -> f32 {
        self.keys().map_or(0.0, Keys::seconds)
    }

    /// The number of the key frame that shows, and that of the last.
    pub fn frame(&self) -> (usize, usize) {
        let keys = self.keys().map_or(&[][..], |all| &all.keys);
        let reached = keys.partition_point(|key| key.seconds <= self.seconds);
        (reached.saturating_sub(1), keys.len().saturating_sub(1))
    }

    /// Starts a track. The first follows the last.
    pub fn choose(&mut self, index: usize) {
        self.chosen = index.checked_rem(self.tracks.len()).unwrap_or(0);
        (self.keys, self.seconds) = (self.tracks.get(self.chosen).and_then(Track::keys), 0.0);
    }

    /// Lets `seconds` pass. Every motion repeats.
    pub fn advance(&mut self, seconds: f64) {
        if !self.paused && self.length() > 0.0 {
            self.seconds = (self.seconds + (seconds * self.speed) as f32) % self.length();
        }
    }

    /// Pauses at this moment.
    pub fn seek(&mut self, seconds: f32) {
        (self.seconds, self.paused) = (seconds.clamp(0.0, self.length()), true);
    }

    /// Pauses at the key frame that is `frames` from the one that shows.
    pub fn step(&mut self, frames: i32) {
        let (now, last) = self.frame();
        let to = now.saturating_add_signed(frames as isize).min(last);
        self.seek(self.keys().map_or(0.0, |all| all.keys[to].seconds));
    }

    /// The figure's own frame, and each part's in that.
    pub fn pose(&self) -> (Frame, Vec<Frame>) {
        match self.keys().and_then(|keys| keys.at(self.seconds)) {
            Some(Key { root, parts, .. }) if self.travels => (root, parts),
            Some(Key { parts, .. }) => (Frame::IDENTITY, parts),
            None => (Frame::IDENTITY, self.model.pose_at(0.0)),
        }
    }

    pub fn take_warnings(&mut self) -> Vec<String> {
        self.library.take_warnings()
    }
}

/// A setup's stored height is often 0, so this measures its meshes.
fn height_of(model: &Model) -> f32 {
    let heights = model.parts.iter().flat_map(|part| {
        let vertices = part.mesh().into_iter().flat_map(|mesh| &mesh.vertices);
        vertices.map(|vertex| part.rest.to_outer(scaled(vertex.position.into(), part.scale)).z)
    });
    heights.fold(0.0, f32::max)
}
