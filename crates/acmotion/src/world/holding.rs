//! Bodies that other bodies hold.

use acmotion_dat::records::Setup;

use super::{BodyArena, BodyMut, World};
use crate::anim::{checked_frame, scaled};
use crate::body::{Body, Physics};
use crate::broad_phase::{BroadPhase, CollisionFilter};
use crate::saving::Writer;
use crate::{BodyId, Error, Frame, Position, Quat, Result, Vec3};

/// A place on a setup where it can hold something. Servers send the number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct HoldingLocation(pub u32);

impl HoldingLocation {
    /// Most weapons.
    pub const RIGHT_HAND: Self = Self(1);
    /// A bow.
    pub const LEFT_HAND: Self = Self(2);
    /// The left forearm.
    pub const SHIELD: Self = Self(3);
    /// The belt.
    pub const BELT: Self = Self(4);
    /// The quiver.
    pub const QUIVER: Self = Self(5);
    /// A banner.
    pub const HERALDRY: Self = Self(6);
    /// The mouth.
    pub const MOUTH: Self = Self(7);
    /// A second weapon.
    pub const LEFT_WEAPON: Self = Self(8);
    /// A second weapon that is worn on the fist.
    pub const LEFT_UNARMED: Self = Self(9);
}

/// Where on its holder a body is.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Attachment {
    pub(crate) holder: BodyId,
    location: HoldingLocation,
    /// `None` for the holder's own axes.
    part: Option<usize>,
    frame: Frame,
}

impl Attachment {
    /// Where the held body is, given where its holder and each of that one's parts are. Retail does
    /// not scale `frame` with the holder.
    pub(crate) fn position(
        &self,
        holder: Position,
        part: impl FnOnce(usize) -> Option<Frame>,
    ) -> Position {
        let part = self.part.and_then(part).unwrap_or_default();
        let Frame { origin, rotation } = holder.frame().compose(&part).compose(&self.frame);
        Position { cell: holder.cell, origin, rotation }
    }

    pub(super) fn save(&self, to: &mut Writer) {
        // The holder's setup gives the part and the frame.
        let Self { holder, location, part: _, frame: _ } = self;
        to.put(holder).put(location);
    }

    /// Puts the held body where its holder's key frame has it, as retail does after a step.
    fn carry(&self, held: BodyId, arena: &mut BodyArena, broad_phase: &mut BroadPhase) {
        let Some(holder) = arena.get(self.holder) else { return };
        let position = self.position(holder.position(), |part| {
            let placed = holder.rig.placement(holder.placement()).get(part)?;
            let frame = holder.interpreter.animator().key_part(part).unwrap_or(*placed);
            Some(scaled(frame, holder.scale()))
        });
        if let Some(body) = arena.get_mut(held) {
            body.physics = Physics::new(position);
            broad_phase.update(held.index, |proxy| proxy.position = position);
        }
    }
}

impl World {
    /// Who holds a body, and where.
    pub fn holder_of(&self, held: BodyId) -> Option<(BodyId, HoldingLocation)> {
        self.attachments.of(held).map(|attachment| (attachment.holder, attachment.location))
    }

    /// Each held body, after its holder if that is held too.
    pub(crate) fn holds(&self) -> impl Iterator<Item = (BodyId, Attachment)> {
        self.attachments.iter()
    }

    fn attach(&mut self, held: BodyId, holder: BodyId, location: HoldingLocation) -> Result<()> {
        let load = self.attachments.load_of(held);
        if load.contains(&holder) {
            let cause = "is the body itself or something that it holds, which would make a loop";
            return Err(Error::invalid("the holder", cause));
        }
        let attachment = self.attachment_to(self.body(holder)?, location);
        self.attachments.push(held, attachment);
        self.body_mut(held)?.set_held(true);
        for id in load {
            let Some(attachment) = self.attachments.of(id) else { continue };
            self.attachments.push(id, attachment);
            attachment.carry(id, &mut self.arena, &mut self.broad_phase);
        }
        Ok(())
    }

    /// A location that the setup lacks is taken to be the holder's middle, with one fault.
    pub(super) fn attachment_to(&self, holder: &Body, location: HoldingLocation) -> Attachment {
        let id = holder.setup().0;
        let found = self.assets().record::<Setup>(id).and_then(|setup| {
            let all = setup.unwrap_or_default().holding_locations;
            let stored = all.iter().rfind(|stored| stored.key == location.0);
            let found =
                stored.and_then(|it| Some((it.part.try_into().ok(), checked_frame(&it.frame)?)));
            let cause =
                || format!("it has no holding location {}, so its middle holds", location.0);
            found.ok_or_else(|| Error::bad_record(id, cause()))
        });
        let middle = Frame::new(Vec3::Z * (holder.height() / 2.0), Quat::IDENTITY);
        let (part, frame) = self.assets().record_fault(found).unwrap_or((None, middle));
        Attachment { holder: holder.id, location, part, frame }
    }

    pub(super) fn carry(&mut self) {
        for (held, attachment) in self.attachments.iter() {
            attachment.carry(held, &mut self.arena, &mut self.broad_phase);
        }
    }

    /// Ends the holds of a body that is about to be removed.
    pub(super) fn end_holds(&mut self, leaving: BodyId) {
        for held in self.attachments.held_by(leaving).collect::<Vec<_>>() {
            self.detach(held);
        }
        self.attachments.remove(leaving);
    }

    fn detach(&mut self, held: BodyId) {
        let Some(Attachment { holder, .. }) = self.attachments.remove(held) else { return };
        let holders_place = self.position(holder);
        let Ok(mut body) = self.body_mut(held) else { return };
        body.set_held(false);
        // A hand can reach through a wall. Placing fails only if the holder's landblock is gone.
        let own_place = body.position().with_heading(body.position().heading());
        if body.teleport(own_place.into()).is_err() {
            let _ = holders_place.and_then(|place| body.set_position(place));
        }
    }

    /// Feeds in nothing if nothing is held.
    pub(super) fn hash_holds(&self, feed: &mut impl FnMut(u32)) {
        for (held, Attachment { holder, location, .. }) in self.holds() {
            [held.index, holder.index, location.0].into_iter().for_each(&mut *feed);
        }
    }
}

impl Body {
    /// Whether it is [attached](BodyMut::attach) to another. [`World::holder_of`] says to which.
    #[inline]
    pub fn is_held(&self) -> bool {
        self.mover.filter.is_held
    }
}

impl BodyMut<'_> {
    /// Puts the body in `holder`'s hand, or at another of its setup's locations, in the
    /// [placement](crate::BodyDef::placement) that suits that.
    ///
    /// From now on it goes where that part goes, whatever it is told. Its animation waits, it meets
    /// nothing, and its cell is its holder's. A location that the setup lacks is the holder's
    /// middle, and is listed in [`Assets::faults`](crate::Assets::faults). It is an error if the
    /// body holds `holder`, even by way of others.
    pub fn attach(
        &mut self,
        holder: BodyId,
        location: HoldingLocation,
        placement: u32,
    ) -> Result<()> {
        self.world.attach(self.id, holder, location)?;
        self.set_placement(placement)
    }

    /// Lets go of the body, if it is held, as removing its holder does. It is set upright at the
    /// nearest place with room, falls from there, and keeps its placement.
    pub fn detach(&mut self) -> Result<()> {
        self.world.detach(self.id);
        Ok(())
    }

    fn set_held(&mut self, is_held: bool) {
        let (body, mut cx) = self.split();
        body.set_filter(CollisionFilter { is_held, ..body.mover.filter }, &mut cx);
        self.world.track_arrival(self.id);
    }
}
