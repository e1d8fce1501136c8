//! The building that a journey enters, with its roof and its near walls taken away.

use acmotion::{Frame, ThingKind, Vec3, World};
use acmotion_mesh::{Block, Library, face_normal};

use crate::canvas::{Canvas, Font};
use crate::overlay::Ink;
use crate::rasteriser::{Camera, Rasteriser};
use crate::solid::Solid;
use crate::viewport::bounds;
use crate::{Colour, Poster, Sample, Symbol, overlay};

/// How far outside the building the journey is still shown, in metres.
const APPROACH: f32 = 1.5;
/// The thickness that floors are given, and how far from a wall its windows and trim can be.
const SLAB: f32 = 0.3;
const TRIM: f32 = 0.1;

/// Shows all the rooms of the first landblock where the body goes indoors.
pub fn draw(
    poster: &Poster,
    world: &World,
    library: &mut Library,
    [width, height]: [u32; 2],
) -> Canvas {
    let mut canvas = Canvas::new(width, height, Colour::PANEL);
    let samples = &poster.samples;
    let entered = samples.iter().map(|sample| sample.position.cell).find(|cell| cell.is_indoors());
    let Some(landblock) = entered.and_then(|cell| world.landblock(cell.landblock()).ok()?) else {
        return canvas;
    };
    let camera = Camera::new(163.0, 9.0);
    let building = opened(&library.landblock(&landblock), &camera);
    let [min, max] = bounds(building.corners().map(|corner| [corner.x, corner.y]));
    let point = |sample: &Sample| sample.position.origin_in(landblock.id());
    let is_near = |sample: &Sample| {
        let at = point(sample);
        (min[0] - APPROACH..max[0] + APPROACH).contains(&at.x)
            && (min[1] - APPROACH..max[1] + APPROACH).contains(&at.y)
    };
    let near = samples.iter().filter(|sample| is_near(sample));
    let camera =
        camera.fitted(building.corners().chain(near.clone().map(point)), canvas.size(), 16.0);

    let mut rasteriser = Rasteriser::new(canvas.size());
    rasteriser.draw(&building, &camera);
    for pair in samples.windows(2).filter(|pair| pair.iter().all(is_near)) {
        let ends = [&pair[0], &pair[1]].map(|sample| point(sample) + Vec3::Z * 0.25);
        rasteriser.line(ends, pair[1].pace.0, 3.5, &camera);
    }
    let moments =
        poster.numbered_moments().map(|(number, index, label)| (number, &samples[index], label));
    let moments: Vec<_> = moments.filter(|(_, sample, _)| is_near(sample)).collect();
    let figure = library.model(poster.setup.0);
    for (_, sample, _) in &moments {
        let frame = Frame::new(point(sample), sample.position.rotation);
        rasteriser.draw(&Solid::posed(&figure, &sample.pose, frame), &camera);
    }
    rasteriser.show(&mut canvas);
    let overhead = |sample| camera.pixel(point(sample) + Vec3::Z * 2.35);
    for &(number, sample, _) in &moments {
        overlay::symbol(&mut canvas, overhead(sample), Symbol::Number(number), Colour::BLACK);
    }
    let path: Vec<_> = near.map(|sample| camera.pixel(point(sample))).collect();
    let labelled = moments.iter().map(|&(_, sample, label)| (overhead(sample), label));
    overlay::labels(&mut canvas, labelled, &Ink::of([&path[..]].into_iter()));
    canvas.label("Indoors, from the north", [12.0, 23.0], Font::PLAIN);
    canvas
}

fn opened(block: &Block, camera: &Camera) -> Solid {
    let (mut building, mut furniture) = (Solid::default(), Vec::new());
    for room in &block.rooms {
        let walls = Solid::mesh(&room.mesh, room.frame, Vec3::new(1.0, 1.0, 1.0));
        building.0.extend(without_near_walls(walls, camera).0);
        furniture.extend(room.objects.iter().flat_map(|object| Solid::object(object).0));
    }
    let top = building.corners().map(|corner| corner.z).fold(f32::MIN, f32::max);
    // Of its outside, only what can be stood on: the roof would hide the rest.
    for shell in block.objects.iter().filter(|object| object.kind == ThingKind::Building) {
        let faces = Solid::object(shell).0.into_iter();
        building.0.extend(faces.filter(|(corners, _)| is_floor(corners) && corners[0].z < top));
    }
    let floors = building.0.iter().filter(|(corners, _)| is_floor(corners));
    let rims: Vec<_> = floors
        .flat_map(|(corners, colour)| rim(corners).map(|face| (face, colour.lit(0.72))))
        .collect();
    building.0.extend(rims.into_iter().chain(furniture));
    building
}

/// A wall's back is never drawn, but its windows would be left hanging in the air.
fn without_near_walls(mut room: Solid, camera: &Camera) -> Solid {
    let near_wall = |(corners, _): &(Vec<Vec3>, Colour)| {
        let [[low, _], [high, _]] = bounds(corners.iter().map(|corner| [corner.z, 0.0]));
        let normal =
            face_normal(corners).filter(|&normal| normal.z.abs() < 0.1 && !camera.faces(normal))?;
        (high - low > 2.0).then_some((corners[0], normal))
    };
    let walls: Vec<_> = room.0.iter().filter_map(near_wall).collect();
    room.0.retain(|(corners, _)| {
        let holds = |&(point, normal): &(Vec3, Vec3)| {
            corners.iter().all(|&corner| normal.dot(corner - point).abs() < TRIM)
        };
        !walls.iter().any(holds)
    });
    room
}

/// Whether a body could stand on a face, and it is wide enough for one.
fn is_floor(corners: &[Vec3]) -> bool {
    let [min, max] = bounds(corners.iter().map(|corner| [corner.x, corner.y]));
    face_normal(corners).is_some_and(|normal| normal.z > 0.85)
        && (0..2).all(|axis| max[axis] - min[axis] > 1.0)
}

/// The sides of a slab under a floor.
fn rim(corners: &[Vec3]) -> impl Iterator<Item = Vec<Vec3>> {
    let down = Vec3::Z * -SLAB;
    corners.iter().zip(corners.iter().cycle().skip(1)).map(move |(&from, &to)| {
        // A little proud of any wall that goes on below.
        let out = (to - from).cross(Vec3::Z).try_normalize().unwrap_or(Vec3::ZERO) * 0.02;
        [from, from + down, to + down, to].map(|corner| corner + out).to_vec()
    })
}
