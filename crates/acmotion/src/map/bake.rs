//! Bakes a landblock. The result depends on records alone, never on what else is loaded.

use std::sync::Arc;

use acmotion_dat::records::{LandBlock, LandBlockInfo, StaticObject};

use super::element_limit::ElementLimit;
use super::rooms::{add_rooms, placed_frame};
use super::{
    Block, Building, Cell, CellKind, Footprint, Map, Solid, Thing, ThingKind, around, scenery,
};
use crate::assets::Assets;
use crate::geometry::{Axes, Shape, Terrain};
use crate::space::{CellId, Frame, LandblockId};
use crate::{Error, Result};

pub(super) fn bake(map: &Map, id: LandblockId) -> Result<Option<Block>> {
    let Some(assets) = map.assets_for(id) else { return Ok(None) };
    let Some(stored) = assets.record::<LandBlock>(id.cell(0xFFFF).0)? else { return Ok(None) };
    let region = assets.region()?;
    let heights = stored.heights.map(|index| region.land.heights[usize::from(index)]);
    if let Some(bad) = heights.iter().find(|height| !(-1e5..1e5).contains(*height)) {
        return Err(Error::bad_record(region.id, format!("it has a height of {bad:?}")));
    }
    let terrain = Terrain::new(id, heights).with_words(stored.terrain);
    let outdoors = (0..Block::OUTDOOR_CELLS).map(|at| {
        Cell::new(id.cell(at as u16 + 1), CellKind::Outdoors(terrain.square(at / 8, at % 8), None))
    });
    let info = read_info(assets, id);
    let mut block = Block {
        id,
        declared_rooms: info.cell_count,
        cells: outdoors.collect(),
        is_open_sea: terrain.is_open_sea(),
        terrain,
        buildings: Vec::new(),
        things: Vec::new(),
        bad_rooms: Vec::new(),
        bytes: 0,
    };

    let elements = &mut ElementLimit::new(id);
    let furniture = add_rooms(&mut block, assets, &info, elements)?;
    add_buildings(&mut block, assets, &info);
    for &(cell, house) in info.restrictions.iter().flat_map(|table| &table.cells) {
        if let Some(at) = block.position_of(cell as u16).filter(|&at| at < Block::OUTDOOR_CELLS) {
            block.cells[at].house = house;
        }
    }
    let mut things: Vec<_> = outdoor_statics(assets, id, &info).collect();
    things.extend(scenery::generate(&block, assets, &region, elements)?);
    things.extend(furniture.iter().filter_map(|(room, stored)| {
        assets.record_fault(thing(assets, ThingKind::Furniture, *room, room.0, stored))
    }));
    things.iter().try_for_each(|thing| add_solids(&mut block, thing, elements))?;
    things.retain(|thing| block.declares(thing.cell));
    block.things.append(&mut things);

    // Scenery keeps to its own landblock, but a static can reach over the border.
    for other in around(id) {
        if let Some(assets) = map.assets_for(other).filter(|_| other != id) {
            let info = read_info(assets, other);
            outdoor_statics(assets, other, &info)
                .try_for_each(|thing| add_solids(&mut block, &thing, elements))?;
        }
    }
    block.compact();
    Ok(Some(block))
}

fn read_info(assets: &Assets, id: LandblockId) -> LandBlockInfo {
    assets.record_fault(assets.record(id.cell(0xFFFE).0)).flatten().unwrap_or_default()
}

fn thing(
    assets: &Assets,
    kind: ThingKind,
    cell: CellId,
    record: u32,
    stored: &StaticObject,
) -> Result<Thing> {
    let (frame, baked) = (placed_frame(&stored.frame, record)?, assets.model(stored.model)?);
    Ok(Thing { kind, model: stored.model, cell, frame, scale: 1.0, baked })
}

/// One whose origin is off its landblock is left out, as in retail.
fn outdoor_thing(
    assets: &Assets,
    kind: ThingKind,
    id: LandblockId,
    stored: &StaticObject,
) -> Option<Thing> {
    let [x, y, _] = stored.frame.origin;
    let cell = id.outdoor_cell(x, y).filter(|cell| cell.landblock() == id)?;
    assets.record_fault(thing(assets, kind, cell, id.cell(0xFFFE).0, stored))
}

fn outdoor_statics(
    assets: &Assets,
    id: LandblockId,
    info: &LandBlockInfo,
) -> impl Iterator<Item = Thing> {
    info.objects
        .iter()
        .filter_map(move |stored| outdoor_thing(assets, ThingKind::Static, id, stored))
}

fn add_buildings(block: &mut Block, assets: &Assets, info: &LandBlockInfo) {
    for stored in &info.buildings {
        let placed = StaticObject { model: stored.model, frame: stored.frame };
        let Some(thing) = outdoor_thing(assets, ThingKind::Building, block.id, &placed) else {
            continue;
        };
        let at = usize::from(thing.cell.index() - 1);
        // A cell has one building. Retail keeps the first.
        if block.cells[at].building().is_some() {
            continue;
        }
        let shell = thing.baked.parts.first().and_then(|part| {
            let mesh = Arc::clone(part.shape.mesh.as_ref()?);
            let shape = Shape::Mesh(mesh, Axes::new(thing.frame, part.scale));
            Some(Solid { shape, kind: thing.kind, model: thing.model })
        });
        let doors = stored.portals.iter().filter_map(|door| {
            Some((block.position_of(door.other_cell)?, usize::try_from(door.other_portal).ok()?))
        });
        let building = Building { shell, doors: doors.collect() };
        block.buildings.extend(building.shell.iter().map(|shell| (shell.shape.bounds(), at)));
        if let CellKind::Outdoors(_, place) = &mut block.cells[at].kind {
            *place = Some(Box::new(building));
        }
        block.things.push(thing);
    }
}

/// Lists the shapes of `thing`, which may be a neighbour's, in the cells of `block` that it reaches.
fn add_solids(block: &mut Block, thing: &Thing, elements: &mut ElementLimit) -> Result<()> {
    let (home, model) = (thing.cell.landblock(), &*thing.baked);
    let frame = Frame { origin: thing.frame.origin + block.id.offset_to(home), ..thing.frame };
    let shapes: Vec<_> = model.shapes(frame, thing.scale, &model.rest_pose).collect();
    elements.add(1 + model.parts.len() + shapes.len())?;
    if shapes.is_empty() {
        return Ok(());
    }
    let start = block.cell(thing.cell.index()).filter(|_| home == block.id);
    let footprint = Footprint { model, pose: &model.rest_pose, home: block.id, frame };
    let cells: Vec<_> = (footprint.cells(&*block, start).cells.iter())
        // The furniture of a room that is not declared must not stand unseen in other cells.
        .filter(|cell| block.declares(thing.cell) || !block.declares(cell.id))
        .filter_map(|cell| block.position_of(cell.id.index()))
        .collect();
    elements.add(cells.len() * shapes.len())?;
    for at in cells {
        let cell = &mut block.cells[at];
        for shape in &shapes {
            let bounds = shape.bounds();
            if let CellKind::Outdoors(square, _) = &mut cell.kind {
                square.add_clutter(bounds);
            }
            cell.bounds.push(bounds);
            cell.solids.push(Solid { shape: shape.clone(), kind: thing.kind, model: thing.model });
        }
    }
    Ok(())
}
