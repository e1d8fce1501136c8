//! Which cell each node is in. Route files do not say, and dungeons overlap on the map.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use acmotion::{LandblockId, Position, Vec3, World};
use acmotion_dat::records::{EnvCell, Environment, LandBlockInfo};
use rustc_hash::FxHashMap;

use crate::scene::{above_feet, around};
use crate::{MapPoint, Navigator, Result, Route};

/// The rooms of every landblock within so many of a point's are searched.
const NEAR: i32 = 3;
/// Those of further ones are searched if their [`Sprawl`] holds the point, up to so many landblocks
/// away. The game's dungeons reach 1,575 m from their landblock.
const FARTHEST: i32 = 10;
/// Points that are further apart than this, in metres, say nothing about each other's dungeon.
const NEIGHBOURLY: f32 = 300.0;
/// No cell is this far from the middle of the map, in map units.
const FAR_OFF: f64 = 150.0;

/// For each landblock that has been asked about, the corners of a box that holds its rooms.
/// It is read from the records, since to bake the hundreds of landblocks around a point is slow.
#[derive(Clone, Default)]
pub(crate) struct Sprawl(Arc<Mutex<FxHashMap<LandblockId, Option<[Vec3; 2]>>>>);

impl Sprawl {
    fn holds(&self, world: &World, id: LandblockId, point: Vec3) -> bool {
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        known.entry(id).or_insert_with(|| bounds(world, id)).is_some_and(|[least, most]| {
            (least.x..=most.x).contains(&point.x) && (least.y..=most.y).contains(&point.y)
        })
    }
}

/// A bad record counts for nothing here, as it is left out when its landblock is baked.
fn bounds(world: &World, id: LandblockId) -> Option<[Vec3; 2]> {
    let source = world.assets().source();
    let count = source.get::<LandBlockInfo>(id.cell(0xFFFE).0).ok()??.cell_count;
    let rooms = (0x100..0xFFFE).take(count as usize);
    let rooms = rooms.filter_map(|index| source.get::<EnvCell>(id.cell(index).0).ok()?);
    let mut radii = FxHashMap::default();
    let boxes = rooms.map(|room| {
        let radius = *radii.entry(room.environment).or_insert_with(|| {
            let shapes = source
                .get::<Environment>(room.environment)
                .ok()
                .flatten()
                .unwrap_or_default()
                .shapes;
            let vertices = shapes.iter().flat_map(|shape| &shape.vertices);
            vertices.map(|vertex| Vec3::from(vertex.position).length()).fold(0.0, f32::max)
        });
        [-radius, radius].map(|by| Vec3::from(room.frame.origin) + Vec3::new(by, by, 0.0))
    });
    let pick =
        |a: Vec3, b: Vec3, of: fn(f32, f32) -> f32| Vec3::new(of(a.x, b.x), of(a.y, b.y), 0.0);
    boxes.reduce(|a, b| [pick(a[0], b[0], f32::min), pick(a[1], b[1], f32::max)])
}

impl Navigator {
    /// The position of each node's [place](crate::Node::place), if that is anywhere near the map.
    ///
    /// A dungeon's coordinates can lie over other landblocks, and over other dungeons. Where several
    /// rooms hold a point, the dungeon that holds the most of the points around it wins.
    pub fn locate(&self, route: &Route) -> Result<Vec<Option<Position>>> {
        let is_near =
            |at: &MapPoint| [at.east, at.north, at.height].iter().all(|n| n.abs() < FAR_OFF);
        let places = route.nodes.iter().enumerate();
        let places =
            places.filter_map(|(index, node)| Some((index, node.place().filter(is_near)?)));
        // Other nodes are often recorded somewhere else.
        let (points, others): (Vec<_>, Vec<_>) =
            places.partition(|&(index, _)| route.nodes[index].is_point());
        let stretches = points
            .chunk_by(|(_, a), (_, b)| a.outdoors().distance_to(&b.outdoors()) < NEIGHBOURLY)
            .chain(others.chunks(1));

        let mut positions = vec![None; route.nodes.len()];
        for stretch in stretches {
            let (indices, places): (Vec<_>, Vec<_>) = stretch.iter().copied().unzip();
            for (index, position) in
                indices.into_iter().zip(locate(&self.scene.map, &self.sprawl, &places)?)
            {
                positions[index] = Some(position);
            }
        }
        Ok(positions)
    }
}

fn locate(world: &World, sprawl: &Sprawl, places: &[MapPoint]) -> Result<Vec<Position>> {
    let rooms =
        places.iter().map(|place| rooms_at(world, sprawl, place)).collect::<Result<Vec<_>>>()?;
    let mut votes = BTreeMap::<LandblockId, usize>::new();
    for room in rooms.iter().flatten() {
        *votes.entry(room.cell.landblock()).or_default() += 1;
    }
    let mut sealed = Vec::new();
    for &landblock in votes.keys() {
        sealed.extend(is_sealed(world, landblock)?.then_some(landblock));
    }
    let is_in_dungeon = |room: &Position| sealed.contains(&room.cell.landblock());
    let best =
        |rooms: &[Position]| rooms.iter().copied().max_by_key(|it| votes[&it.cell.landblock()]);
    let usual_room = best(&rooms.concat());
    let dungeon = usual_room
        .filter(|room| is_in_dungeon(room) && 2 * votes[&room.cell.landblock()] >= places.len());

    let positions = places.iter().zip(&rooms).map(|(place, rooms)| {
        let outdoors = place.outdoors();
        Ok(match (best(rooms), dungeon) {
            (Some(room), None) if is_in_dungeon(&room) && is_on_land(world, &outdoors)? => outdoors,
            (Some(room), _) => room,
            // In the rock.
            (None, Some(room)) => Position::new(room.cell, place.origin_in(room.cell.landblock())),
            (None, None) => outdoors,
        })
    });
    positions.collect()
}

/// The place in each landblock that has a room there.
fn rooms_at(world: &World, sprawl: &Sprawl, place: &MapPoint) -> Result<Vec<Position>> {
    let mut rooms = Vec::new();
    let home = place.outdoors().cell.landblock();
    for id in around(home, FARTHEST) {
        let origin = place.origin_in(id);
        let apart = id.x().abs_diff(home.x()).max(id.y().abs_diff(home.y()));
        if i32::from(apart) > NEAR && !sprawl.holds(world, id, origin) {
            continue;
        }
        let Some(landblock) = world.landblock(id)? else { continue };
        let room = landblock.rooms().find(|room| room.holds(above_feet(origin)));
        rooms.extend(room.map(|room| Position::new(room.id(), origin)));
    }
    Ok(rooms)
}

pub(crate) fn is_sealed(world: &World, id: LandblockId) -> Result<bool> {
    Ok(world.landblock(id)?.is_some_and(|it| it.rooms().all(|room| !room.is_seen_outside())))
}

fn is_on_land(world: &World, place: &Position) -> Result<bool> {
    let floor = world.floor_below(place.cell, above_feet(place.origin))?;
    Ok(floor.is_some_and(|floor| (floor.z - place.origin.z).abs() < 1.0))
}
