//! Bakes the rooms of a landblock.

use std::collections::BTreeMap;
use std::sync::Arc;

use acmotion_dat::records::{self, EnvCell, LandBlockInfo, StaticObject};
use rustc_hash::FxHashSet;

use super::block::{Leads, Portal};
use super::element_limit::ElementLimit;
use super::{Block, Cell, CellKind, Room};
use crate::assets::Assets;
use crate::geometry::{Axes, Bounds, Plane, Planes};
use crate::space::{CellId, Frame, Quat, Vec3};
use crate::{Error, Result};

const INDICES: std::ops::RangeInclusive<u16> = 0x100..=0xFFFD;

/// Adds the rooms to `block`, and gives the furniture of each.
pub(super) fn add_rooms(
    block: &mut Block,
    assets: &Assets,
    info: &LandBlockInfo,
    elements: &mut ElementLimit,
) -> Result<Vec<(CellId, StaticObject)>> {
    let (mut furniture, mut exits) = (Vec::new(), Vec::new());
    for (id, stored) in read_all(block, assets, info, elements)? {
        match stored.and_then(|stored| Ok((bake(assets, id, &stored)?, stored))) {
            Ok((room, stored)) => {
                let corners = room.portals.iter().map(|portal| portal.corners.len());
                elements.add(room.hull.plane_count() + corners.sum::<usize>())?;
                let house = stored.restriction.unwrap_or(0);
                block.cells.push(Cell { house, ..Cell::new(id, CellKind::Room(Box::new(room))) });
                furniture.extend(stored.statics.into_iter().flatten().map(|thing| (id, thing)));
                exits.push(stored.portals);
            }
            Err(fault) => {
                assets.add_fault(fault.clone());
                block.bad_rooms.push((id, fault));
            }
        }
    }
    for (at, exits) in (Block::OUTDOOR_CELLS..).zip(exits) {
        for (index, exit) in exits.iter().enumerate().filter(|(_, exit)| !exit.leads_outdoors()) {
            let beyond =
                block.position_of(exit.other_cell).filter(|&at| at >= Block::OUTDOOR_CELLS);
            if let CellKind::Room(room) = &mut block.cells[at].kind {
                room.portals[index].leads = beyond.map_or(Leads::Nowhere, Leads::Room);
            }
        }
    }
    for at in Block::OUTDOOR_CELLS..block.cells.len() {
        let portals = block.cells[at].room().into_iter().flat_map(|room| &room.portals);
        let gates: Vec<_> = portals.map(|portal| gate(block, portal)).collect();
        if let CellKind::Room(room) = &mut block.cells[at].kind {
            room.gates = Planes::from(&*gates);
        }
    }
    Ok(furniture)
}

/// A room is reached by its hull and not by the portal to it, so its gate is a side of that hull.
fn gate(block: &Block, portal: &Portal) -> Plane {
    let [everywhere, nowhere] = [f32::MAX, f32::MIN].map(|d| Plane { normal: Vec3::ZERO, d });
    let entrance = match portal.leads {
        Leads::Outdoors => portal.plane,
        Leads::Room(at) => (block.cells[at].room())
            .map_or(nowhere, |room| room.hull.side_met(portal.plane.normal).unwrap_or(everywhere)),
        Leads::Nowhere => nowhere,
    };
    entrance.flipped()
}

/// A landblock can store more rooms than it declares, so this follows every mention of one, and
/// tries the id after each.
fn read_all(
    block: &Block,
    assets: &Assets,
    info: &LandBlockInfo,
    elements: &mut ElementLimit,
) -> Result<BTreeMap<CellId, Result<EnvCell>>> {
    let declared = INDICES.take(info.cell_count as usize + 1);
    let doors = info.buildings.iter().flat_map(|b| &b.portals).map(|door| door.other_cell);
    let mut wanted: Vec<u16> = declared.chain(doors).collect();
    let (mut tried, mut found) = (FxHashSet::default(), BTreeMap::new());
    while let Some(index) = wanted.pop() {
        let id = block.id.cell(index);
        if INDICES.contains(&index)
            && tried.insert(index)
            && let Some(stored) = assets.record::<EnvCell>(id.0).transpose()
        {
            // Under a damaged directory node every look-up fails, so a failure leads nowhere.
            if let Ok(stored) = &stored {
                wanted.push(index + 1);
                let statics = stored.statics.as_ref().map_or(0, Vec::len);
                // The id of a cell in sight takes little room.
                elements
                    .add(1 + stored.portals.len() + statics + stored.visible_cells.len() / 32)?;
                wanted.extend(stored.portals.iter().map(|portal| portal.other_cell));
                wanted.extend(&stored.visible_cells);
            }
            found.insert(id, stored);
        }
    }
    Ok(found)
}

fn bake(assets: &Assets, id: CellId, stored: &EnvCell) -> Result<Room> {
    let bad = |cause: String| Error::bad_record(id.0, cause);
    let shapes = assets.environment(stored.environment)?;
    let shape =
        (shapes.iter().rfind(|shape| shape.id == u32::from(stored.shape))).ok_or_else(|| {
            bad(format!("environment 0x{:08X} has no shape {}", stored.environment, stored.shape))
        })?;
    let frame = placed_frame(&stored.frame, id.0)?;
    let axes = Axes::new(frame, 1.0);
    let portal = |stored: &records::CellPortal| {
        let face = (shape.face(stored.polygon))
            .ok_or_else(|| bad(format!("its shape has no portal polygon {}", stored.polygon)))?;
        let plane = axes.plane_out(face.plane());
        Ok(Portal {
            plane: if stored.side() { plane } else { plane.flipped() },
            leads: Leads::Outdoors,
            corners: face.corners().map(|corner| axes.point_out(corner)).collect(),
        })
    };
    Ok(Room {
        walls: Arc::clone(&shape.walls),
        hull: shape.hull.placed(&axes),
        portals: stored.portals.iter().map(portal).collect::<Result<_>>()?,
        gates: Planes::default(),
        is_seen_outside: stored.flags & EnvCell::SEEN_OUTSIDE != 0,
        visible: stored.visible_cells.clone(),
        axes,
        frame,
        _environment: Arc::clone(&shapes),
    })
}

/// The frame of a room, a building or a static that `record` places.
pub(super) fn placed_frame(stored: &records::Frame, record: u32) -> Result<Frame> {
    let origin = Vec3::from(stored.origin);
    if !Bounds::of_points([origin]).is_modest() || !origin.is_finite() {
        return Err(Error::bad_record(
            record,
            format!("it places something at {:?}", stored.origin),
        ));
    }
    Ok(Frame::new(origin, Quat::from(stored.placed_rotation()).normalize()))
}
