//! One body's journey on one page: a map, the building that it enters, a height profile and its poses.

use std::ops::RangeInclusive;

use acmotion::{Frame, Position, SetupId, World};
use acmotion_mesh::{Library, Model};

use crate::canvas::{Canvas, Font};
use crate::map::Framing;
use crate::overlay::Legend;
use crate::plot::{GAP, HEADER, MARGIN};
use crate::rasteriser::{Camera, Rasteriser};
use crate::solid::Solid;
use crate::{Colour, Line, Mark, Plot, Result, Symbol, area, cutaway, map, profile};

const WIDTH: u32 = 1440;
const MAP: [u32; 2] = [820, 540];
const PROFILE_HEIGHT: u32 = 160;
const STRIP_HEIGHT: u32 = 196;

/// A body at one tick.
#[derive(Clone, Debug)]
pub struct Sample {
    /// Where it is.
    pub position: Position,
    /// Its parts, in its own axes.
    pub pose: Vec<Frame>,
    /// How it got there from the sample before, as a colour and its name in the legend.
    pub pace: (Colour, String),
}

/// A journey within one area. Indices that name no sample are passed over.
#[derive(Clone, Debug)]
pub struct Poster {
    /// The heading of the page.
    pub title: String,
    /// The line under it.
    pub subtitle: String,
    /// What the body looks like.
    pub setup: SetupId,
    /// The journey.
    pub samples: Vec<Sample>,
    /// Samples to number and label, in order.
    pub moments: Vec<(usize, String)>,
    /// Rows of samples whose poses are shown side by side, each with its caption.
    pub strips: Vec<(Vec<usize>, String)>,
}

impl Poster {
    /// Draws it, with the map and the models of `world`.
    pub fn png(&self, world: &World) -> Result<Vec<u8>> {
        let plot = self.plot();
        let mut library = Library::new(world.assets().clone());
        let figure = library.model(self.setup.0);
        let (full, profile_top) = (WIDTH - 2 * MARGIN, HEADER + MAP[1] + GAP);
        let strip_top = profile_top + PROFILE_HEIGHT + GAP;
        let mut page = plot.page(WIDTH, strip_top + STRIP_HEIGHT + MARGIN);

        let legend = Legend::new(&plot, full as f32);
        legend.draw(&mut page, [(WIDTH - MARGIN) as f32 - legend.width, 14.0]);
        if let Some(area) = area::divide(&plot, Some(world)).first() {
            page.paste(
                map::draw(area, Some(world), MAP, Framing { margin: 17.0, keeps_roofs: true }),
                [MARGIN, HEADER],
            );
        }
        let cutaway = cutaway::draw(self, world, &mut library, [full - MAP[0] - GAP, MAP[1]]);
        page.paste(cutaway, [MARGIN + MAP[0] + GAP, HEADER]);
        page.paste(profile::draw(self, world, [full, PROFILE_HEIGHT]), [MARGIN, profile_top]);
        page.paste(self.strip(&figure, [full, STRIP_HEIGHT]), [MARGIN, strip_top]);
        page.png()
    }

    /// Runs of samples at one pace. Each starts where the one before ends.
    pub(crate) fn stretches(&self) -> impl Iterator<Item = (RangeInclusive<usize>, Colour, &str)> {
        self.samples.chunk_by(|a, b| a.pace == b.pace).scan(0, |start: &mut usize, run| {
            let range = start.saturating_sub(1)..=*start + run.len() - 1;
            *start += run.len();
            Some((range, run[0].pace.0, run[0].pace.1.as_str()))
        })
    }

    pub(crate) fn numbered_moments(&self) -> impl Iterator<Item = (u8, usize, &str)> {
        let moments = self.moments.iter().filter(|(index, _)| *index < self.samples.len());
        (1..=u8::MAX).zip(moments).map(|(number, (index, label))| (number, *index, label.as_str()))
    }

    /// The map's lines, and the marks of what happens outdoors.
    fn plot(&self) -> Plot {
        let mut plot = Plot::new(&self.title);
        plot.subtitle(&self.subtitle);
        for (range, colour, name) in self.stretches() {
            plot.line(
                Line::new(self.samples[range].iter().map(|sample| sample.position), colour)
                    .width(3.5)
                    .named(name),
            );
        }
        for (number, index, label) in self.numbered_moments() {
            let position = self.samples[index].position;
            if !position.cell.is_indoors() {
                plot.mark(
                    Mark::new(position, Symbol::Number(number), Colour::BLACK).labelled(label),
                );
            }
        }
        plot
    }

    fn strip(&self, figure: &Model, [width, height]: [u32; 2]) -> Canvas {
        const SPACE_BETWEEN: f32 = 0.5;
        let mut canvas = Canvas::new(width, height, Colour::PANEL);
        let mut rasteriser = Rasteriser::new(canvas.size());
        let slots: f32 =
            self.strips.iter().map(|(indices, _)| indices.len() as f32 + SPACE_BETWEEN).sum();
        let (pitch, floor) = (width as f32 / slots, height as f32 - 38.0);
        let mut camera = Camera::new(-100.0, 4.0);
        camera.scale = (floor - 12.0) / 1.9;
        let mut left = pitch * SPACE_BETWEEN / 2.0;
        for (indices, caption) in &self.strips {
            let right = left + pitch * indices.len() as f32;
            for (slot, sample) in
                indices.iter().filter_map(|&index| self.samples.get(index)).enumerate()
            {
                let start = left + pitch * slot as f32;
                canvas.line(
                    &[[start, floor + 5.0], [start + pitch, floor + 5.0]],
                    sample.pace.0,
                    3.5,
                );
                camera.origin = [start + pitch / 2.0, floor];
                rasteriser.draw(&Solid::posed(figure, &sample.pose, Frame::IDENTITY), &camera);
            }
            canvas.centred_text(caption, [left.midpoint(right), floor + 28.0], Font::PLAIN);
            left = right + pitch * SPACE_BETWEEN;
        }
        rasteriser.show(&mut canvas);
        canvas
    }
}
