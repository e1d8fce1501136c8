//! The chase camera.

use acmotion::{Body, BodyId, BodyKind, CellId, LandblockId, Position, Quat, Vec3, World};

/// Nothing nearer to the eye is drawn, in metres.
pub const NEAR: f32 = 0.08;

/// The sphere that is swept for the eye. It holds the near plane of any usual window.
const EYE_RADIUS: f32 = 0.2;

/// A body of a person's height fades as something pushes the eye nearer than the second of these
/// distances, in metres, and is gone at the first.
const FADE_DISTANCES: [f32; 2] = [0.55, 2.2];

/// The tangent of half the field of view from top to bottom, which is 55°.
const SPREAD: f32 = 0.52;

/// Where the camera would be if nothing were in its way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Orbit {
    /// Degrees clockwise, seen from above, from straight behind the body.
    pub around: f32,
    /// Degrees above the level.
    pub above: f32,
    /// In metres, for a body of a person's height.
    pub distance: f32,
}

/// Follows a body, with a little lag.
#[derive(Default)]
pub struct Camera {
    pub orbit: Orbit,
    /// `None` until the first frame, and after a cut.
    lagging: Option<Lagging>,
}

#[derive(Clone, Copy)]
struct Lagging {
    heading: f32,
    height: f32,
    distance: f32,
}

/// Where the camera is for one frame. Places are measured from the corner of `landblock`.
#[derive(Clone, Copy, Debug)]
pub struct Lens {
    pub landblock: LandblockId,
    /// The cell that holds `focus`.
    pub cell: CellId,
    pub eye_cell: CellId,
    pub focus: Vec3,
    pub eye: Vec3,
    pub right: Vec3,
    pub up: Vec3,
    pub forward: Vec3,
    /// The tangents of half the field of view, across and up.
    pub spread: [f32; 2],
    /// Below 1 when the body in view would fill the picture.
    pub subject_opacity: f32,
}

impl Default for Orbit {
    fn default() -> Self {
        Self { around: 0.0, above: 14.0, distance: 4.5 }
    }
}

impl Orbit {
    /// From ahead and to one side, to watch a motion.
    pub const FRONT: Self = Self { around: 215.0, above: 10.0, distance: 3.8 };

    /// The nearest orbit that the camera can take.
    pub(crate) fn limited(self) -> Self {
        Self {
            around: self.around.rem_euclid(360.0),
            above: self.above.clamp(-80.0, 89.0),
            distance: self.distance.clamp(0.3, 200.0),
        }
    }
}

impl Camera {
    /// Drops the lag, for a body that has jumped to another place or time.
    pub fn cut(&mut self) {
        self.lagging = None;
    }

    /// Moves on by `seconds`, toward a body that is `tall` metres high.
    pub fn follow(
        &mut self,
        world: &World,
        (id, body): (BodyId, Position),
        tall: f32,
        seconds: f32,
        aspect: f32,
    ) -> Lens {
        let orbit = self.orbit.limited();
        let wished = orbit.distance * (tall / 2.0).max(1.0);
        let head = body.origin.z + (0.8 * tall).max(1.5 * EYE_RADIUS);
        let settled = Lagging { heading: body.heading(), height: head, distance: wished };
        let mut now = self.lagging.unwrap_or(settled);
        // The share of a gap that closes is the same at any frame rate.
        let share = |rate: f32| 1.0 - (-rate * seconds).exp();
        now.heading +=
            ((settled.heading - now.heading + 180.0).rem_euclid(360.0) - 180.0) * share(7.0);
        // The focus stays inside the body, which is known to be clear of the map.
        now.height += (head - now.height) * share(10.0);
        now.height = now.height.max(head - 0.2 * tall).min(head + 0.08 * tall);
        now.distance = (now.distance + (wished - now.distance) * share(4.0)).min(wished);

        let level = Quat::from_heading(now.heading + orbit.around);
        let (sin, cos) = orbit.above.to_radians().sin_cos();
        let (right, forward) = (level * Vec3::X, level * Vec3::new(0.0, cos, -sin));
        let focus = body.origin.with_z(now.height);
        let cell = world.cell_at(body.cell, focus).ok().flatten().unwrap_or(body.cell);
        let landblock = body.cell.landblock();
        let from = Position::new(cell, focus + cell.landblock().offset_to(landblock));
        // Doors are objects. Creatures come and go too often to push the camera about.
        let blocks =
            |it: &Body| it.id() != id && it.kind() == BodyKind::Object && !it.is_ethereal();
        if let Ok(Some(hit)) = world.cast_among(from, forward * -now.distance, EYE_RADIUS, blocks) {
            now.distance *= hit.fraction;
        }
        self.lagging = Some(now);
        let eye = focus - forward * now.distance;
        let [gone, whole] = FADE_DISTANCES.map(|metres| metres * tall / 1.8);
        let room = (now.distance - gone) / (whole.min(0.9 * wished) - gone).max(0.01);
        Lens {
            subject_opacity: room.clamp(0.0, 1.0).powi(2),
            landblock,
            cell,
            eye_cell: world.cell_at(body.cell, eye).ok().flatten().unwrap_or(cell),
            focus,
            eye,
            right,
            up: right.cross(forward),
            forward,
            spread: [SPREAD * aspect, SPREAD],
        }
    }
}

impl Lens {
    /// Whether any of a sphere may be on the screen, and within `range` metres over the ground.
    pub fn sees(&self, centre: Vec3, radius: f32, range: f32) -> bool {
        let ray = centre - self.eye;
        let ahead = ray.dot(self.forward);
        let within = |axis: Vec3, spread: f32| {
            ray.dot(axis).abs() - ahead * spread <= radius * (1.0 + spread * spread).sqrt()
        };
        within(self.right, self.spread[0])
            && within(self.up, self.spread[1])
            && ray.with_z(0.0).length() - radius < range
    }

    /// Where a point is on the screen, from 0 to 1 across and down. `None` if it is out of view.
    pub fn project(&self, point: Vec3) -> Option<[f32; 2]> {
        let ray = point - self.eye;
        let ahead = ray.dot(self.forward);
        let at = [ray.dot(self.right) / self.spread[0], -ray.dot(self.up) / self.spread[1]];
        at.iter().all(|side| side.abs() < ahead).then(|| at.map(|side| 0.5 + 0.5 * side / ahead))
    }
}

impl Default for Lens {
    fn default() -> Self {
        Self {
            landblock: LandblockId(0),
            cell: CellId(1),
            eye_cell: CellId(1),
            focus: Vec3::Y,
            eye: Vec3::ZERO,
            right: Vec3::X,
            up: Vec3::Z,
            forward: Vec3::Y,
            spread: [SPREAD; 2],
            subject_opacity: 1.0,
        }
    }
}
