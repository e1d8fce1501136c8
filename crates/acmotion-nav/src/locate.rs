//! Which cell each node is in. Route files do not say, and dungeons overlap on the map.

use std::collections::BTreeMap;

use acmotion::{LandblockId, Position, World};

use crate::scene::{above_feet, around};
use crate::{MapPoint, Navigator, Result, Route};

/// A dungeon's rooms lie at most so many landblocks from its own.
const SPRAWL: i32 = 3;
/// Points that are further apart than this, in metres, say nothing about each other's dungeon.
const NEIGHBOURLY: f32 = 300.0;
/// No cell is this far from the middle of the map, in map units.
const FAR_OFF: f64 = 150.0;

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
            for (index, position) in indices.into_iter().zip(locate(&self.scene.map, &places)?) {
                positions[index] = Some(position);
            }
        }
        Ok(positions)
    }
}

fn locate(world: &World, places: &[MapPoint]) -> Result<Vec<Position>> {
    let rooms = places.iter().map(|place| rooms_at(world, place)).collect::<Result<Vec<_>>>()?;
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
fn rooms_at(world: &World, place: &MapPoint) -> Result<Vec<Position>> {
    let mut rooms = Vec::new();
    for id in around(place.outdoors().cell.landblock(), SPRAWL) {
        let Some(landblock) = world.landblock(id)? else { continue };
        let origin = place.origin_in(id);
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
