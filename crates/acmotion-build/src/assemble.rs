//! Turns landblocks into records, and gives those their ids.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};

use acmotion_dat::records::{
    self as dat, BuildingPortal, CellPortal, EnvCell, Environment, Iterations, LandBlock,
    LandBlockInfo, Region, StaticObject,
};
use acmotion_dat::{FileKind, Record, RecordSet};

use crate::building::Building;
use crate::error::{Flaw, MAX_COORDINATE, Result, check_count};
use crate::interior::{self, Cell, Portal};
use crate::landblock::{BLOCK_SIZE, CELL_SIZE, Interior, Landblock};
use crate::math::{Bounds, Vec3};
use crate::mesh::Paint;
use crate::model::{Baked, Model, Place};
use crate::polygon::{SLACK, check_numbers};
use crate::room::Room;
use crate::terrain;

pub(crate) const MESHES: u32 = 0x0100_0000;
const SETUPS: u32 = 0x0200_0000;
const ENVIRONMENTS: u32 = 0x0D00_0000;
pub(crate) const FIRST_ROOM: usize = 0x100;
/// The game's largest dungeons have a few thousand.
const MAX_ROOMS: usize = 8192;
const MAX_STATICS: usize = 10_000;
/// A cell record counts its furniture in one byte.
const MAX_FURNITURE: usize = u8::MAX as usize;

/// Portal flags: both sides have the same outline, and the polygon faces the side that owns it.
const MATCHED_FACING_OWNER: u16 = 1 | 2;
const LEADS_OUTDOORS: u16 = 4;

/// How models get their ids.
#[derive(Clone, Copy)]
pub(crate) enum Numbering {
    /// In 16 bits, like the game's own, after room for a figure.
    World,
    /// With the landblock's id, beyond all that the game uses.
    Landblock(u16),
}

pub(crate) struct Assembly {
    numbering: Numbering,
    records: RecordSet,
    /// Models that have been stored, with the id by which each is placed.
    models: Vec<(Model, u32)>,
    /// The same for the outsides of buildings.
    shells: Vec<(Building, u32)>,
    meshes: usize,
    paints: Vec<Paint>,
}

/// The records of a landblock that grow as things are added.
struct LandblockRecords {
    cells: u32,
    info: LandBlockInfo,
    environment: Environment,
    /// By their rooms' [key](Cell::shape_key).
    shapes: BTreeMap<Vec<i64>, StoredShape>,
}

/// A shape in a landblock's environment, which all rooms like the first one share.
struct StoredShape {
    index: u16,
    surfaces: Vec<u32>,
    /// That of the first room.
    corner: Vec3,
}

impl Assembly {
    pub fn new(numbering: Numbering, records: RecordSet) -> Self {
        Self {
            numbering,
            records,
            models: Vec::new(),
            shells: Vec::new(),
            meshes: 0,
            paints: Vec::new(),
        }
    }

    /// Adds the landblocks and their region, whose scenery is `scenes`.
    pub fn finish(mut self, landblocks: &[Landblock], scenes: &[u32]) -> Result<RecordSet> {
        let name = |landblock: &Landblock| format!("landblock 0x{:04X}", landblock.id);
        let mut ids = BTreeSet::new();
        for landblock in landblocks {
            if landblock.id.to_be_bytes().contains(&0xFF) {
                return Err(Flaw::OffTheMap.at(name(landblock)));
            }
            if !ids.insert(landblock.id) {
                return Err(Flaw::Repeated.at(name(landblock)));
            }
            check_numbers(&landblock.heights)
                .map_err(|flaw| flaw.at("heights").within(name(landblock)))?;
        }
        let region =
            terrain::region(landblocks.iter().flat_map(|landblock| landblock.heights), scenes)?;
        for landblock in landblocks {
            self.landblock(landblock, &region).map_err(|error| error.within(name(landblock)))?;
        }
        self.records.insert(&region)?;
        for file in [FileKind::Portal, FileKind::Cell] {
            self.records.insert_bytes(file, Iterations::ID, Iterations::up_to(1).encode()?);
        }
        self.into_records()
    }

    pub fn into_records(mut self) -> Result<RecordSet> {
        for surface in self.paints.iter().filter_map(|paint| paint.surface()) {
            self.records.insert(&surface)?;
        }
        Ok(self.records)
    }

    /// Stores a model, unless it has been already. Returns the id by which it is placed.
    pub fn model(&mut self, model: &Model) -> Result<u32> {
        if let Some(&(_, id)) = self.models.iter().find(|(known, _)| known == model) {
            return Ok(id);
        }
        let number = self.next_number()?;
        let (baked, setup) = model.records(MESHES | number, SETUPS | number)?;
        let mut id = self.mesh(baked)?;
        if let Some(setup) = setup {
            self.records.insert(&setup)?;
            id = setup.id;
        }
        self.models.push((model.clone(), id));
        Ok(id)
    }

    pub fn mesh(&mut self, baked: Baked) -> Result<u32> {
        self.use_paints(baked.paints);
        self.records.insert(&baked.mesh)?;
        Ok(baked.mesh.id)
    }

    fn use_paints(&mut self, paints: Vec<Paint>) {
        for paint in paints {
            if !self.paints.contains(&paint) {
                self.paints.push(paint);
            }
        }
    }

    fn next_number(&mut self) -> Result<u32> {
        let (first, limit) = match self.numbering {
            Numbering::World => (0x100, 0xFF00),
            Numbering::Landblock(id) => ((u32::from(id) + 0x100) << 8, 0x100),
        };
        self.meshes += 1;
        check_count(self.meshes, limit, "different models")?;
        Ok(first + self.meshes as u32 - 1)
    }

    fn landblock(&mut self, landblock: &Landblock, region: &Region) -> Result<()> {
        let cells = u32::from(landblock.id) << 16;
        let mut block = LandblockRecords {
            cells,
            info: LandBlockInfo { id: cells | 0xFFFE, ..LandBlockInfo::default() },
            // A cell stores only 16 bits of this id. The game's are low, as are its dungeons' columns.
            environment: Environment {
                id: ENVIRONMENTS | u32::from(!landblock.id),
                shapes: Vec::new(),
            },
            shapes: BTreeMap::new(),
        };
        check_count(landblock.statics.len(), MAX_STATICS, "statics")?;
        for (index, (model, place)) in landblock.statics.iter().enumerate() {
            let object = outdoor_cell(*place).and_then(|_| self.object(model, *place));
            block
                .info
                .objects
                .push(object.map_err(|error| error.within(format_args!("static {index}")))?);
        }
        for interior in &landblock.interiors {
            match interior {
                Interior::Dungeon(rooms) => drop(self.rooms(&mut block, rooms, None)?),
                Interior::Building(building, place) => {
                    let name = format!("building {}", block.info.buildings.len());
                    self.building(&mut block, building, *place)
                        .map_err(|error| error.within(name))?;
                }
            }
        }
        let has_info = !(landblock.statics.is_empty() && landblock.interiors.is_empty());
        if has_info {
            self.records.insert(&block.info)?;
        }
        if !block.environment.shapes.is_empty() {
            self.records.insert(&block.environment)?;
        }
        let heights = landblock.heights.map(|height| terrain::height_index(region, height));
        self.records.insert(&LandBlock {
            id: cells | 0xFFFF,
            has_info,
            terrain: landblock.terrain,
            heights,
        })?;
        Ok(())
    }

    fn object(&mut self, model: &Model, place: Place) -> Result<StaticObject> {
        place.check()?;
        Ok(StaticObject { model: self.model(model)?, frame: place.frame() })
    }

    fn building(
        &mut self,
        block: &mut LandblockRecords,
        building: &Building,
        place: Place,
    ) -> Result<()> {
        let cell = outdoor_cell(place)?;
        if block
            .info
            .buildings
            .iter()
            .any(|other| outdoor_cell(other.frame.origin.into()).is_ok_and(|its| its == cell))
        {
            return Err(Flaw::CellTaken.at("place"));
        }
        let first = FIRST_ROOM + block.info.cell_count as usize;
        let cells = self.rooms(block, &building.rooms, Some(place))?;
        let outside = building.outside(self.shell_id(building)?, &cells)?;
        let doors = cells.iter().flat_map(|cell| &cell.portals).filter(|way| way.beyond.is_none());
        let is_usable = |door: &Portal| {
            let corners = door.polygon.points.iter().map(|at| place.carry(at.to_array()).into());
            let low = Vec3::from([cell[0] * CELL_SIZE, cell[1] * CELL_SIZE, -MAX_COORDINATE]);
            let high = low + Vec3::from([CELL_SIZE, CELL_SIZE, 2.0 * MAX_COORDINATE]);
            Bounds::of(corners)
                .is_some_and(|it| it.overlaps(&Bounds { min: low, max: high }, SLACK))
        };
        if doors.clone().next().is_some() && !doors.clone().any(is_usable) {
            return Err(Flaw::BuildingLeavesCell.at("place"));
        }
        let mut portals = Vec::new();
        for (index, cell) in cells.iter().enumerate() {
            let doors = (0..).zip(&cell.portals).filter(|(_, portal)| portal.beyond.is_none());
            portals.extend(doors.map(|(other_portal, _)| {
                BuildingPortal {
                    flags: MATCHED_FACING_OWNER,
                    other_cell: (first + index) as u16,
                    other_portal,
                    visible_cells: interior::visible_from(&cells, index)
                        .iter()
                        .map(|room| (first + room) as u16)
                        .collect(),
                }
            }));
        }
        let model = self.mesh(outside)?;
        block.info.buildings.push(dat::Building {
            model,
            frame: place.frame(),
            leaf_count: 0,
            portals,
        });
        Ok(())
    }

    fn shell_id(&mut self, building: &Building) -> Result<u32> {
        if let Some(&(_, id)) = self.shells.iter().find(|(known, _)| known == building) {
            return Ok(id);
        }
        let id = MESHES | self.next_number()?;
        self.shells.push((building.clone(), id));
        Ok(id)
    }

    /// `building` is where the rooms' building stands, if they have one.
    fn rooms(
        &mut self,
        block: &mut LandblockRecords,
        rooms: &[Room],
        building: Option<Place>,
    ) -> Result<Vec<Cell>> {
        check_count(block.info.cell_count as usize + rooms.len(), MAX_ROOMS, "rooms")?;
        let first = FIRST_ROOM + block.info.cell_count as usize;
        let cells = interior::join(rooms)?;
        for (index, (room, cell)) in rooms.iter().zip(&cells).enumerate() {
            let visible = interior::visible_from(&cells, index);
            let record = EnvCell {
                id: block.cells | (first + index) as u32,
                flags: if building.is_some() { EnvCell::SEEN_OUTSIDE } else { 0 },
                environment: block.environment.id,
                portals: (0..)
                    .zip(&cell.portals)
                    .map(|(polygon, portal)| cell_portal(polygon, portal.beyond, first))
                    .collect(),
                visible_cells: visible[1..].iter().map(|room| (first + room) as u16).collect(),
                ..EnvCell::default()
            };
            self.room(block, record, room, cell, building)
                .map_err(|error| error.within(format_args!("room {index}")))?;
        }
        block.info.cell_count += rooms.len() as u32;
        Ok(cells)
    }

    /// Completes a cell's record with its shape and furniture, and stores it.
    fn room(
        &mut self,
        block: &mut LandblockRecords,
        mut record: EnvCell,
        room: &Room,
        cell: &Cell,
        building: Option<Place>,
    ) -> Result<()> {
        if building.is_none() && record.portals.iter().any(CellPortal::leads_outdoors) {
            return Err(Flaw::DoorWithoutBuilding.at("portals"));
        }
        check_count(room.furniture.len(), MAX_FURNITURE, "statics")?;
        let axes = building.unwrap_or_default();
        for (index, (model, place)) in room.furniture.iter().enumerate() {
            let place =
                Place { origin: axes.carry(place.origin), heading: axes.heading + place.heading };
            let object = self
                .object(model, place)
                .map_err(|error| error.within(format_args!("static {index}")))?;
            record.statics.get_or_insert_default().push(object);
        }
        let stored = match block.shapes.entry(cell.shape_key()) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                let index = block.environment.shapes.len() as u16;
                let (shape, surfaces, paints) = cell.shape(index.into())?;
                self.use_paints(paints);
                block.environment.shapes.push(shape);
                new.insert(StoredShape { index, surfaces, corner: cell.corner() })
            }
        };
        let origin = axes.carry((cell.corner() - stored.corner).to_array());
        self.records.insert(&EnvCell {
            shape: stored.index,
            surfaces: stored.surfaces.clone(),
            frame: Place { origin, ..axes }.frame(),
            ..record
        })?;
        Ok(())
    }
}

fn cell_portal(polygon: u16, beyond: Option<(usize, usize)>, first_room: usize) -> CellPortal {
    let (flags, other_cell, other_portal) = match beyond {
        Some((room, portal)) => (MATCHED_FACING_OWNER, (first_room + room) as u16, portal as i16),
        None => (MATCHED_FACING_OWNER | LEADS_OUTDOORS, 0xFFFF, -1),
    };
    CellPortal { flags, polygon, other_cell, other_portal }
}

/// The column and row of the outdoor cell that holds a place.
fn outdoor_cell(place: Place) -> Result<[f32; 2]> {
    place.check()?;
    let [x, y, _] = place.origin;
    if ![x, y].iter().all(|value| (0.0..BLOCK_SIZE).contains(value)) {
        return Err(Flaw::OutsideLandblock.at("place"));
    }
    Ok([x, y].map(|value| (value / CELL_SIZE).floor()))
}
