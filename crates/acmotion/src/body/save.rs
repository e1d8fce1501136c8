//! A body's part of a saved world.

use super::hooks::REACHED_SCALES;
use super::{Body, BodyDef, CollisionPose, Material, Physics, Sleep};
use crate::anim::scaled;
use crate::assets::Assets;
use crate::broad_phase::{BroadPhase, CollisionFilter, Proxy};
use crate::saving::{Reader, Saved, Writer, such_that, within};
use crate::space::{AnimationId, Frame, MotionTableId, Vec3};
use crate::sweep::{Contact, ContactState, Firmness, GroundState};
use crate::world::SHORTEST_STEP;
use crate::{Result, saved_enums, saved_structs};

impl Body {
    pub(crate) fn save(&self, proxy: &Proxy, to: &mut Writer) {
        let Self {
            id,
            kind,
            placement,
            physics,
            scale,
            material,
            mover,
            awaits_room,
            is_hidden,
            sleep,
            gathered,
            real_velocity,
            effects,
            interpreter,
            steering,
            collision_pose,
            // From the setup.
            model: _,
            rig: _,
            can_move: _,
            // From the effects.
            has_effects: _,
            // These have no say in any result.
            was_sliding: _,
            work: _,
            log: _,
            // Only within a tick.
            animated: _,
            reach: _,
        } = self;
        // The world saves who is held, and the rest follows from the id and the kind.
        let CollisionFilter {
            pk,
            is_ethereal,
            is_missile,
            aimed_at,
            is_held: _,
            id: _,
            is_creature: _,
        } = &mover.filter;
        to.put(id).put(kind).put(&self.setup()).put(&self.motion_table()).put(placement);
        to.put(physics).put(&mover.has_gravity).put(scale).put(material);
        to.put(pk).put(is_ethereal).put(is_missile).put(aimed_at).put(awaits_room).put(is_hidden);
        to.put(&sleep.0).put(gathered).put(real_velocity).put(effects);
        interpreter.save(to);
        to.put(steering).put(&proxy.cells);
        // After a command, others collide with the pose of the last step until the next.
        to.put(
            &collision_pose.as_deref().and_then(|CollisionPose { key_frame, parts: _ }| *key_frame),
        );
    }

    /// A body and its proxy, which is in no broad phase yet and has no place in the order of arrival.
    pub(crate) fn load(assets: &Assets, from: &mut Reader) -> Result<(Self, Proxy)> {
        let (id, kind, setup) = from.get()?;
        let (table, placement): (Option<MotionTableId>, _) = from.get()?;
        let (physics, has_gravity): (Physics, _) = from.get()?;
        let def = BodyDef::new(kind, setup).placement(placement).gravity(has_gravity);
        let def = table.into_iter().fold(def, BodyDef::motion_table);
        let mut body =
            def.make(id, physics.position, assets).map_err(|it| from.damage(&it.to_string()))?;

        body.scale = within(REACHED_SCALES)(from)?;
        body.mover = body.mover.shaped_as(&body.model, body.scale);
        (body.physics, body.material) = (physics, from.get()?);
        let filter = &mut body.mover.filter;
        (filter.pk, filter.is_ethereal, filter.is_missile) = from.get()?;
        (filter.aimed_at, body.awaits_room, body.is_hidden) = from.get()?;
        body.sleep = Sleep(within(0..=Sleep::OWN.0 | Sleep::LANDBLOCK.0)(from)?);
        body.gathered = within(0.0..=SHORTEST_STEP)(from)?;
        (body.real_velocity, body.effects) = from.get()?;
        body.has_effects = body.effects.changes_scale();
        body.interpreter.load(from)?;
        body.steering = from.get()?;

        let (filter, model) = (body.mover.filter, body.model.clone());
        let mut proxy = Proxy::new(id, physics.position, filter, model, body.scale);
        proxy.cells = from.get()?;
        let key_frame = from.get()?;
        if let Some(posed) = &mut body.collision_pose {
            let parts = key_pose(assets, key_frame, body.rig.placement(placement), body.scale)
                .ok_or_else(|| from.damage("a body's key frame is not in its animation"))?;
            proxy.pose(&parts);
            **posed = CollisionPose { key_frame, parts };
        }
        Ok((body, proxy))
    }

    /// Marks a body that has just been loaded as held.
    pub(crate) fn restore_hold(&mut self, broad_phase: &mut BroadPhase) {
        self.mover.filter.is_held = true;
        broad_phase.update(self.id.index, |proxy| proxy.filter.is_held = true);
    }
}

/// As [`Body::key_pose`], for a key frame that need no longer be playing.
fn key_pose(
    assets: &Assets,
    key_frame: Option<(AnimationId, u32)>,
    rest: &[Frame],
    scale: f32,
) -> Option<Vec<Frame>> {
    let mut parts = rest.to_vec();
    if let Some((id, frame)) = key_frame {
        let animation = assets.animation(id).filter(|it| frame < it.frame_count())?;
        for (index, part) in parts.iter_mut().enumerate() {
            *part = animation.key_part(frame, index).unwrap_or(*part);
        }
    }
    Some(parts.into_iter().map(|part| scaled(part, scale)).collect())
}

saved_structs! {
    Physics {
        position,
        velocity: such_that(|velocity: &Vec3| velocity.length() <= 1e3),
        spin: such_that(|spin: &Vec3| spin.length() <= 1e6),
        spins_on_ground,
        contact_state,
        is_against_map,
    };
    Material {
        friction: within(0.0..=1.0),
        elasticity: within(0.0..=0.1),
        is_inelastic,
        is_sledding,
    };
    Contact { plane, firmness } if |it| it.plane.normal.length() <= 2.0 && it.plane.d.abs() <= 1e11;
}

saved_enums! {
    GroundState { 0 => Airborne, 1 => Touching, 2 => Standing };
    Firmness { 0 => Soft, 1 => Firm };
}

impl Saved for ContactState {
    fn save(&self, to: &mut Writer) {
        // The level floor has no say in any result.
        let Self { ground, contact, sliding, stalls, level_floor: _ } = self;
        to.put(ground).put(contact).put(sliding).put(stalls);
    }

    fn load(from: &mut Reader) -> Result<Self> {
        let (ground, contact): (_, Option<_>) = from.get()?;
        from.require(ground == GroundState::Airborne || contact.is_some(), "ground is missing")?;
        let sliding = such_that(|it: &Option<Vec3>| it.is_none_or(|it| it.length() <= 2.0))(from)?;
        let stalls = within(0..=u32::MAX / 2)(from)?;
        Ok(Self { ground, contact, sliding, stalls, ..Self::default() })
    }
}
