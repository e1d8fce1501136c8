//! A journey's height against the distance covered.

use acmotion::World;

use crate::canvas::{Canvas, Font, Pixel, ticks};
use crate::viewport::bounds;
use crate::{Colour, Poster, Symbol, overlay};

pub const EARTH: Colour = Colour::rgb(190, 206, 158);

pub fn draw(poster: &Poster, world: &World, [width, height]: [u32; 2]) -> Canvas {
    let mut canvas = Canvas::new(width, height, Colour::PANEL);
    let samples = &poster.samples;
    let steps = samples
        .windows(2)
        .map(|pair| pair[0].position.offset_to(&pair[1].position).with_z(0.0).length());
    let distances = std::iter::once(0.0).chain(steps).scan(0.0, |sum, step| {
        *sum += step;
        Some(*sum)
    });
    let path: Vec<Pixel> = distances
        .zip(samples)
        .map(|(distance, sample)| [distance, sample.position.origin.z])
        .collect();
    let terrain = path.iter().zip(samples).filter_map(|([distance, _], sample)| {
        let (landblock, origin) =
            (world.landblock(sample.position.cell.landblock()).ok()??, sample.position.origin);
        Some([*distance, landblock.terrain().height_at(origin.x, origin.y)?])
    });
    let terrain: Vec<Pixel> = terrain.collect();

    let [[_, low], [length, high]] = bounds(path.iter().chain(&terrain).copied());
    let (length, rise) = (length.max(1.0), (high - low).max(1.0));
    let (left, right, top, bottom) = (56.0, width as f32 - 24.0, 40.0, height as f32 - 28.0);
    let pixel = |[distance, z]: Pixel| {
        [
            left + (right - left) * distance / length,
            bottom - 10.0 - (bottom - 10.0 - top) * (z - low) / rise,
        ]
    };
    let small = Font { size: 13.0, ..Font::NOTE };
    for z in ticks(low, high, (rise / 2.0).max(1.0)) {
        let [_, y] = pixel([0.0, z]);
        canvas.line(&[[left, y], [right, y]], Colour::PANEL.lit(0.9), 1.0);
        canvas.centred_text(&format!("{z} m"), [left / 2.0, y + 4.0], small);
    }
    for distance in ticks(0.0, length, (length / 6.0).max(1.0)) {
        canvas.centred_text(
            &format!("{distance} m"),
            [pixel([distance, 0.0])[0], bottom + 19.0],
            small,
        );
    }
    canvas.fill(
        &terrain
            .into_iter()
            .map(pixel)
            .chain([[right, bottom], [left, bottom]])
            .collect::<Vec<_>>(),
        EARTH,
    );
    for (range, colour, _) in poster.stretches() {
        canvas.line(
            &path[range].iter().map(|&point| pixel(point)).collect::<Vec<_>>(),
            colour,
            3.5,
        );
    }
    let mut free_from = 0.0f32;
    for (number, index, _) in poster.numbered_moments() {
        let [x, y] = pixel(path[index]);
        let badge = [x.max(free_from), y - 25.0];
        free_from = badge[0] + 26.0;
        canvas.line(&[[x, y], badge], Colour::BLACK, 1.2);
        overlay::symbol(&mut canvas, badge, Symbol::Number(number), Colour::BLACK);
    }
    let title = "Height along the way";
    canvas.centred_text(title, [width as f32 / 2.0, 23.0], Font::PLAIN);
    canvas
}
