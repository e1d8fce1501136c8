//! Plots, read back as pixels.

use acmotion::{Assets, CellId, Position, Vec3, World};
use acmotion_build::{Ground, Landblock, demo};
use acmotion_plot::{Colour, Line, Mark, Plot, Symbol};
use tiny_skia::Pixmap;

const MAGENTA: [u8; 3] = [255, 0, 255];
const CYAN: [u8; 3] = [0, 255, 255];

fn colour([red, green, blue]: [u8; 3]) -> Colour {
    Colour::rgb(red, green, blue)
}

fn at(location: &str) -> Position {
    location.parse().unwrap()
}

/// The x and y of every pixel whose colour passes a test.
fn pixels(png: &[u8], test: impl Fn([u8; 3]) -> bool) -> Vec<[usize; 2]> {
    let picture = Pixmap::decode_png(png).unwrap();
    let width = picture.width() as usize;
    let all = picture.data().chunks(4).enumerate();
    all.filter(|(_, pixel)| test([pixel[0], pixel[1], pixel[2]]))
        .map(|(index, _)| [index % width, index / width])
        .collect()
}

#[test]
fn north_is_up_and_a_line_crosses_landblocks_over_their_ground() {
    let land = Landblock::flat(0xA9B4, 0.0);
    let lake = Landblock::flat(0xAAB4, 0.0).with_ground(|_, _| Ground::Water);
    let world = World::new(Assets::new(acmotion_build::world(&[land, lake]).unwrap()));
    let mut plot = Plot::new("Shore");
    plot.line(Line::new(
        [at("0xA9B40033 [150 50 0]"), at("0xAAB4000C [40 90 0]")],
        colour(MAGENTA),
    ));

    let png = plot.png(Some(&world)).unwrap();

    let line = pixels(&png, |pixel| pixel == MAGENTA);
    let (top, bottom) = (line[0], line[line.len() - 1]);
    let slope = (bottom[1] - top[1]) as f32 / (top[0] - bottom[0]) as f32;
    assert!((slope - 40.0 / 82.0).abs() < 0.02, "{slope}");
    let water = pixels(&png, |[red, _, blue]| red < 110 && blue > 190);
    assert!(water.len() > 100_000 && water.iter().all(|pixel| pixel[0] > 500));
}

#[test]
fn a_dungeon_gets_a_panel_of_its_own_and_the_line_breaks_at_the_portal() {
    let world = World::new(Assets::new(demo::world()));
    let [door, dungeon, crypt] =
        ["door", "dungeon", "crypt"].map(|name| at(demo::place(name).unwrap()));
    let mut plot = Plot::new("Portal");
    plot.line(Line::new([door, dungeon, crypt], colour(MAGENTA))).mark(Mark::new(
        door,
        Symbol::Diamond,
        colour(CYAN),
    ));

    let png = plot.png(Some(&world)).unwrap();

    let (mark, line) =
        (pixels(&png, |pixel| pixel == CYAN), pixels(&png, |pixel| pixel == MAGENTA));
    assert!(!mark.is_empty() && mark.iter().all(|pixel| pixel[0] < 640));
    assert!(line.len() > 200 && line.iter().all(|pixel| pixel[0] > 640));
}

#[test]
fn nonsense_is_left_out_and_the_rest_is_drawn() {
    let odd = |cell, x| Position::new(CellId(cell), Vec3::new(x, 0.0, 0.0));
    let mut plot = Plot::new("\u{1b}[2J\n".repeat(5000));
    let positions = [
        odd(1, f32::NAN),
        odd(1, 1e30),
        odd(0xFFFF_FFFF, -99_999.0),
        odd(0, 0.0),
        odd(1, f32::INFINITY),
    ];
    plot.line(Line::new(positions, Colour::RED).dashed().width(f32::NAN).named("名".repeat(999)));
    for block in 0..40 {
        plot.mark(
            Mark::new(odd(block << 26 | 1, 5.0), Symbol::Cross, colour(CYAN))
                .labelled("x".repeat(999))
                .named(block.to_string()),
        );
    }
    assert!(!pixels(&plot.png(None).unwrap(), |pixel| pixel == CYAN).is_empty());
    assert!(Plot::new("").png(None).is_ok());
}
