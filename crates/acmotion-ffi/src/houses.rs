//! Houses, whose barriers keep players out.

use std::mem::MaybeUninit;

use acmotion::{BodyId, CellId};

use crate::handles::write;
use crate::status::{AcmStatus, answer, run};
use crate::world::read_world;
use crate::{AcmWorld, buffers};

/// The id of the house object that guards a cell, or 0 if none does.
#[unsafe(no_mangle)]
pub extern "C" fn acm_world_house_at(
    world: *const AcmWorld,
    cell: u32,
    house: Option<&mut MaybeUninit<u32>>,
) -> AcmStatus {
    answer(house, || read_world(world, |world| Ok(world.house_at(CellId(cell))?.unwrap_or(0))))
}

/// Closes a house to every player but its guests, or opens it to all, as it is at first. Its cells
/// then stop a player's steps, and queries with a player's mover. A guest passes with its own mover.
/// A player that is inside can move about and leave.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acm_world_set_house_guests(
    world: *mut AcmWorld,
    house: u32,
    is_closed: bool,
    guests: *const u64,
    guest_count: usize,
) -> AcmStatus {
    run(|| {
        // SAFETY: the caller's contract.
        let guests = unsafe { buffers::slice("guests", guests, guest_count) }?;
        let guests: Vec<_> = guests.iter().copied().map(BodyId::from_bits).collect();
        let guests = is_closed.then_some(&guests[..]);
        write(world, |world| Ok(world.get_mut().set_house_guests(house, guests)?))
    })
}
