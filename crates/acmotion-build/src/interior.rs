//! Joins a list of rooms: finds their hulls, pairs their portals and cuts the holes.

use acmotion_dat::records::CellShape;

use crate::bsp;
use crate::error::{Error, Flaw, Result, check_count};
use crate::math::{Bounds, Vec3};
use crate::mesh::{Face, Paint};
use crate::polygon::{Polygon, SLACK, Volume};
use crate::room::{Leads, Room};
use crate::store::{MeshTables, cell_tree};

/// A cell record counts its portals in one byte.
const MAX_PORTALS: usize = u8::MAX as usize;
/// How many rooms a room lists as visible, unless more than this adjoin it.
const VISIBLE_ROOMS: usize = 64;

pub(crate) struct Portal {
    /// Faces into its room.
    pub polygon: Polygon,
    /// The room beyond and its portal back, or `None` for the outdoors.
    pub beyond: Option<(usize, usize)>,
}

pub(crate) struct Cell {
    pub boundary: Vec<Face>,
    pub portals: Vec<Portal>,
    solids: Vec<Face>,
    trim: Vec<Face>,
    hull: Volume,
    bounds: Bounds,
}

/// The cell of each room.
pub(crate) fn join(rooms: &[Room]) -> Result<Vec<Cell>> {
    let mut cells = Vec::with_capacity(rooms.len());
    let mut given = Vec::new();
    for (index, room) in rooms.iter().enumerate() {
        let (cell, portals) = Cell::new(room)
            .or_else(|error| match error {
                Error::Invalid { flaw: Flaw::NoVolume, .. } => {
                    Cell::new(&with_ways_in(rooms, index)).or(Err(error))
                }
                _ => Err(error),
            })
            .map_err(|error| error.within(format_args!("room {index}")))?;
        cells.push(cell);
        given.extend(
            portals.into_iter().enumerate().map(|(number, portal)| (index, number, portal)),
        );
    }
    for (index, number, (polygon, leads)) in given {
        add_portal(&mut cells, index, polygon, leads)
            .map_err(|flaw| flaw.at(format_args!("room {index}, portal {number}")))?;
    }
    open_where_touching(rooms, &mut cells);
    for (index, cell) in cells.iter().enumerate() {
        check_count(cell.portals.len(), MAX_PORTALS, "portals")
            .map_err(|error| error.within(format_args!("room {index}")))?;
        if cell.portals.is_empty() {
            return Err(Flaw::NoPortal.at(format_args!("room {index}")));
        }
    }
    Ok(cells)
}

/// A bare floor gets its height from the portals of other rooms that lead to it.
fn with_ways_in(rooms: &[Room], index: usize) -> Room {
    let mut room = rooms[index].clone();
    for (from, other) in rooms.iter().enumerate() {
        let ways = other.portals.iter().filter(|(_, leads)| *leads == Leads::ToRoom(index));
        room.portals.extend(ways.map(|(points, _)| (points.clone(), Leads::ToRoom(from))));
    }
    room
}

fn add_portal(cells: &mut [Cell], from: usize, polygon: Polygon, leads: Leads) -> Result<(), Flaw> {
    let Leads::ToRoom(to) = leads else {
        cells[from].cut(polygon, None);
        return Ok(());
    };
    let other = cells.get(to).filter(|_| to != from).ok_or(Flaw::NoSuchRoom(to))?;
    let is_known = |portal: &Portal| {
        portal.beyond.is_some_and(|(room, _)| room == to)
            && portal.polygon.overlap(&polygon).is_some()
    };
    if cells[from].portals.iter().any(is_known) {
        return Ok(());
    }
    let backs_onto = |face: &Polygon| {
        face.plane.normal.dot(polygon.plane.normal) < 0.0 && face.overlap(&polygon).is_some()
    };
    if !other.hull.0.iter().any(backs_onto) {
        return Err(Flaw::RoomsApart(to));
    }
    connect(cells, from, to, polygon);
    Ok(())
}

fn connect(cells: &mut [Cell], from: usize, to: usize, polygon: Polygon) {
    let (here, there) = (cells[from].portals.len(), cells[to].portals.len());
    cells[to].cut(polygon.flipped(), Some((from, here)));
    cells[from].cut(polygon, Some((to, there)));
}

fn open_where_touching(rooms: &[Room], cells: &mut [Cell]) {
    for from in (0..rooms.len()).filter(|&index| rooms[index].is_open) {
        for to in (0..rooms.len()).filter(|&index| index != from) {
            let (here, there) = (&cells[from], &cells[to]);
            if !here.bounds.overlaps(&there.bounds, SLACK)
                || here.neighbours().any(|room| room == to)
            {
                continue;
            }
            let pairs = here
                .hull
                .0
                .iter()
                .flat_map(|mine| there.hull.0.iter().map(move |theirs| (mine, theirs)));
            let mut back_to_back =
                pairs.filter(|(mine, theirs)| mine.plane.normal.dot(theirs.plane.normal) < 0.0);
            if let Some(tables) = back_to_back.find_map(|(mine, theirs)| mine.overlap(theirs)) {
                connect(cells, from, to, tables);
            }
        }
    }
}

/// The rooms nearest to `start` by way of portals, with itself first.
pub(crate) fn visible_from(cells: &[Cell], start: usize) -> Vec<usize> {
    let mut seen = vec![start];
    let mut next = 0;
    while let Some(&room) = seen.get(next).filter(|_| seen.len() <= VISIBLE_ROOMS) {
        for neighbour in cells[room].neighbours() {
            if !seen.contains(&neighbour) {
                seen.push(neighbour);
            }
        }
        next += 1;
    }
    seen
}

impl Cell {
    /// The cell, still without portals, and the room's own portals turned to face into it.
    fn new(room: &Room) -> Result<(Self, Vec<(Polygon, Leads)>)> {
        check_count(room.portals.len(), MAX_PORTALS, "portals")?;
        let boundary = room.boundary.faces()?;
        let mut portals = Vec::new();
        for (number, (points, leads)) in room.portals.iter().enumerate() {
            portals.push((
                Polygon::new(points).map_err(|flaw| flaw.at(format_args!("portal {number}")))?,
                *leads,
            ));
        }
        let outline =
            boundary.iter().map(|face| &face.polygon).chain(portals.iter().map(|portal| &portal.0));
        let points: Vec<Vec3> =
            outline.flat_map(|polygon| polygon.points.iter().copied()).collect();
        let bounds = Bounds::of(points.iter().copied()).ok_or(Flaw::NoVolume.at("polygons"))?;
        let has_all_in_front =
            |polygon: &Polygon| points.iter().all(|&point| polygon.plane.distance(point) >= -SLACK);
        if boundary.iter().any(|face| {
            has_all_in_front(&face.polygon.flipped()) && !has_all_in_front(&face.polygon)
        }) {
            return Err(Flaw::InsideOut.at("polygons"));
        }
        for (number, (polygon, _)) in portals.iter_mut().enumerate() {
            if !has_all_in_front(polygon) {
                *polygon = polygon.flipped();
            }
            if !has_all_in_front(polygon) {
                return Err(Flaw::PortalInsideRoom.at(format_args!("portal {number}")));
            }
        }
        let outline =
            boundary.iter().map(|face| &face.polygon).chain(portals.iter().map(|portal| &portal.0));
        let hull = outline.filter(|polygon| has_all_in_front(polygon)).try_fold(
            Volume::of(bounds),
            |hull, polygon| {
                check_count(hull.0.len(), bsp::MAX_DEPTH, "sides")
                    .map(|()| hull.clipped(polygon.plane))
            },
        )?;
        if hull.0.len() < 4
            || hull.planes().any(|plane| points.iter().all(|&point| plane.distance(point) <= SLACK))
        {
            return Err(Flaw::NoVolume.at("polygons"));
        }
        let solids = room.solids.faces().map_err(|error| error.within("solids"))?;
        let trim = room.trim.faces().map_err(|error| error.within("trim"))?;
        Ok((Self { boundary, portals: Vec::new(), solids, trim, hull, bounds }, portals))
    }

    fn cut(&mut self, polygon: Polygon, beyond: Option<(usize, usize)>) {
        self.boundary = self.boundary.drain(..).flat_map(|face| face.without(&polygon)).collect();
        self.portals.push(Portal { polygon, beyond });
    }

    fn neighbours(&self) -> impl Iterator<Item = usize> {
        self.portals.iter().filter_map(|portal| Some(portal.beyond?.0))
    }

    /// The low corner of the box around it.
    pub fn corner(&self) -> Vec3 {
        self.bounds.min
    }

    /// Equal for cells that differ only in where they are, to within 10 µm.
    pub fn shape_key(&self) -> Vec<i64> {
        let mut words = Vec::new();
        let mut add = |role: i64, polygon: &Polygon, paint: Option<Paint>| {
            let paint = paint.map_or(0, |paint| paint.surface_id().into());
            words.extend([role, paint, polygon.points.len() as i64]);
            for Vec3 { x, y, z } in polygon.points.iter().map(|&point| point - self.corner()) {
                words.extend([x, y, z].map(|metres| (metres * 1e5).round() as i64));
            }
        };
        for (role, faces) in (0..).zip([&self.boundary, &self.solids, &self.trim]) {
            faces.iter().for_each(|face| add(role, &face.polygon, Some(face.paint)));
        }
        self.portals.iter().for_each(|portal| add(3, &portal.polygon, None));
        self.hull.0.iter().for_each(|side| add(4, side, None));
        words
    }

    /// Its shape as a record, and what the shape's polygons share.
    pub fn shape(&self, id: u32) -> Result<(CellShape, Vec<u32>, Vec<Paint>)> {
        let portals: Vec<&Polygon> = self.portals.iter().map(|portal| &portal.polygon).collect();
        let solid: Vec<&Polygon> =
            self.boundary.iter().chain(&self.solids).map(|face| &face.polygon).collect();
        let mut tables = MeshTables::default();
        let drawing =
            tables.drawing(&portals, &[&self.boundary[..], &self.solids, &self.trim].concat())?;
        let physics = tables.physics(&solid, &bsp::of_room(&solid, &portals, &self.hull))?;
        let surfaces = tables.surfaces();
        let shape = CellShape {
            id,
            vertices: tables.vertices,
            polygons: drawing.polygons,
            portals: (0..portals.len() as u16).collect(),
            cell_tree: cell_tree(&self.hull),
            physics,
            drawing_tree: Some(drawing.tree),
        };
        Ok((shape, surfaces, tables.paints))
    }
}
