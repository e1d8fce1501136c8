//! Velocity, gravity, friction and bounces.

use crate::hash::{Hashed, hash_all};
use crate::space::{EPSILON, Frame, Position, Quat, Vec3};
use crate::sweep::{Contact, ContactState, GroundState, Mover, SweepResult};

pub(crate) const GRAVITY: f32 = -9.8;
pub(crate) const TOP_SPEED: f32 = 50.0;
/// Anything slower stops.
const REST_SPEED: f32 = 0.25;

/// How a body meets the ground and the walls.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Material {
    pub(crate) friction: f32,
    pub(crate) elasticity: f32,
    /// A hit stops it dead.
    pub(crate) is_inelastic: bool,
    pub(crate) is_sledding: bool,
}

impl Material {
    pub(crate) const USUAL: Self =
        Self { friction: 0.95, elasticity: 0.05, is_inelastic: false, is_sledding: false };
}

/// Where a body is and how it is moving.
#[derive(Clone, Copy, Debug)]
#[repr(C)] // For `Body::prefetch`.
pub(crate) struct Physics {
    pub(crate) velocity: Vec3,
    /// Radians a second, about world axes.
    pub(crate) spin: Vec3,
    /// Whether a hook set the spin since its last sweep. Ground stops such a spin only at the next.
    pub(crate) spins_on_ground: bool,
    /// Whether its last sweep met the map in the air, so that one scrape is one event.
    pub(super) is_against_map: bool,
    pub(crate) contact_state: ContactState,
    pub(crate) position: Position,
}

fn is_at_rest(speed_squared: f32) -> bool {
    speed_squared - REST_SPEED * REST_SPEED < EPSILON
}

impl Physics {
    pub(crate) fn new(position: Position) -> Self {
        let (velocity, spin) = (Vec3::ZERO, Vec3::ZERO);
        Self {
            position,
            velocity,
            spin,
            spins_on_ground: false,
            contact_state: ContactState::default(),
            is_against_map: false,
        }
    }

    #[inline]
    pub(crate) fn is_standing(&self) -> bool {
        self.contact_state.ground == GroundState::Standing
    }

    pub(crate) fn set_velocity(&mut self, velocity: Vec3) {
        let speed = velocity.length();
        self.velocity = if speed > TOP_SPEED { velocity / speed * TOP_SPEED } else { velocity };
    }

    #[inline]
    fn is_held_up(&self, material: &Material) -> bool {
        self.is_standing() && !material.is_sledding
    }

    /// Whether [`Self::integrate`] would change nothing.
    #[inline]
    pub(super) fn is_still(&self, mover: &Mover, material: &Material) -> bool {
        (self.is_held_up(material) || !mover.has_gravity)
            && self.velocity.is_zero()
            && self.spin.is_zero()
    }

    /// The most metres that [`Self::integrate`] can add.
    #[inline]
    pub(super) fn longest_flight(&self, dt: f32) -> f32 {
        if self.velocity.is_zero() {
            0.0
        } else {
            (self.velocity.length() - 0.5 * GRAVITY * dt) * dt
        }
    }

    /// Adds `dt` seconds of velocity, gravity and spin to `frame`, where root motion takes the body.
    #[inline(never)]
    pub(crate) fn integrate(
        &mut self,
        mut frame: Frame,
        dt: f32,
        mover: &Mover,
        material: &Material,
    ) -> Frame {
        let is_held_up = self.is_held_up(material);
        let fall = Vec3::Z * if mover.has_gravity && !is_held_up { GRAVITY } else { 0.0 };
        if !self.velocity.is_zero() {
            self.set_velocity(self.velocity);
            let speed_squared = self.velocity.length_squared();
            self.apply_friction(dt, speed_squared, material);
            // Retail's steps are long enough for a fall to pass the rest speed. Ours need not be.
            let could_never_fall = fall.z != 0.0 && is_at_rest(fall.z * dt * (fall.z * dt));
            if is_at_rest(speed_squared) && (self.is_standing() || !could_never_fall) {
                self.velocity = Vec3::ZERO;
            }
            frame.origin += fall * 0.5 * dt * dt + self.velocity * dt;
        }
        self.velocity += fall * dt;
        if is_held_up && !self.spins_on_ground {
            self.spin = Vec3::ZERO;
        } else if !self.spin.is_zero() {
            frame.rotation = (Quat::from_spin(self.spin * dt) * frame.rotation).normalize();
        }
        frame
    }

    fn apply_friction(&mut self, dt: f32, speed_squared: f32, material: &Material) {
        const COS_10_DEGREES: f32 = 0.984_807_7;
        let Some(contact) = self.contact_state.contact.filter(|_| self.is_standing()) else {
            return;
        };
        let ground = contact.plane.normal;
        let rising = self.velocity.dot(ground);
        if rising >= REST_SPEED {
            return;
        }
        let friction = match material.is_sledding {
            true if speed_squared < 1.25 * 1.25 => 1.0,
            true if speed_squared >= 2.5 * 2.5 && ground.z < COS_10_DEGREES => 0.2,
            _ => material.friction,
        };
        self.velocity = (self.velocity - ground * rising) * libm::powf(1.0 - friction, dt);
    }

    /// The rotation that a body on its way to `frame` takes.
    #[inline]
    pub(crate) fn facing(&self, frame: &Frame, mover: &Mover, material: &Material) -> Quat {
        let along = match () {
            () if mover.filter.is_missile => frame.origin - self.position.origin,
            () if material.is_sledding => self.velocity.with_z(0.0),
            () => return frame.rotation,
        };
        Quat::facing(along).unwrap_or(frame.rotation)
    }

    /// Moves to where a sweep ended.
    #[inline]
    pub(crate) fn take(&mut self, result: &SweepResult) {
        (self.position, self.contact_state) = (result.position, result.contact_state);
        self.spins_on_ground = false;
        if result.is_stopped {
            self.velocity = Vec3::ZERO;
        }
    }

    /// As [`Self::take`], for a walk over open ground.
    #[inline]
    pub(super) fn walk_to(&mut self, position: Position, contact: Contact) {
        self.position = position;
        (self.contact_state.contact, self.contact_state.sliding) = (Some(contact), None);
        (self.spins_on_ground, self.is_against_map) = (false, false);
    }

    /// Bounces off what the sweep hit. Returns whether that stopped an inelastic body.
    #[inline]
    pub(crate) fn rebound(
        &mut self,
        result: &SweepResult,
        stood: bool,
        material: &Material,
    ) -> bool {
        if self.contact_state.stalls > 1 {
            self.velocity = Vec3::ZERO;
            if self.contact_state.stalls > 2 {
                self.contact_state.stalls = 0;
            }
            return false;
        }
        let walks = stood && self.is_standing() && !material.is_sledding;
        let Some(normal) = result.normal.filter(|_| !walks) else { return false };
        let closing = self.velocity.dot(normal);
        if material.is_inelastic {
            self.velocity = Vec3::ZERO;
        } else if closing < 0.0 {
            self.velocity -= normal * (closing * (1.0 + material.elasticity));
        }
        material.is_inelastic
    }
}

impl Hashed for Physics {
    fn hash(&self, feed: &mut impl FnMut(u32)) {
        let Self { position, velocity, spin, spins_on_ground, contact_state, is_against_map } =
            self;
        let ContactState { ground, contact, sliding, stalls, level_floor: _ } = *contact_state;
        hash_all!(feed; position, velocity, spin, is_against_map);
        if *spins_on_ground {
            feed(1);
        }
        hash_all!(feed; ground as u32, sliding, stalls);
        hash_all!(feed; contact.map(|contact| contact.plane), contact.map(|contact| contact.firmness as u32));
    }
}

impl Hashed for Material {
    fn hash(&self, feed: &mut impl FnMut(u32)) {
        let Self { friction, elasticity, is_inelastic, is_sledding } = self;
        hash_all!(feed; friction, elasticity, is_inelastic, is_sledding);
    }
}
