//! Watches a scenario's first body, and tells what it was seen to do.

use std::fmt;
use std::ops::Range;

use acmotion::{AnimationId, Frame, Motion, Position, SetupId, World};
use acmotion_plot::{Colour, Poster, Sample};
use acmotion_scenario::{Runner, Scenario};
use anyhow::Result;

/// A speed is the mean over this many ticks, since root motion comes in whole frames.
const SPEED_TICKS: usize = 45;
/// A body that moves more than this many degrees off its heading is sliding.
const SLIDE_ANGLE: f32 = 15.0;

/// The body after one tick.
struct Tick {
    position: Position,
    pose: Vec<Frame>,
    playing: Option<(AnimationId, f64)>,
    /// The forward motion's speed, if that is a run.
    run_rate: Option<f32>,
    is_on_ground: bool,
    is_in_water: bool,
}

/// Something worth telling.
struct Moment {
    tick: usize,
    label: &'static str,
    sentence: String,
}

pub struct Story {
    dt: f32,
    setup: SetupId,
    ticks: Vec<Tick>,
}

impl Story {
    pub fn watch(scenario: &Scenario, world: World) -> Result<Self> {
        let mut runner = Runner::new(scenario, world)?;
        let mut ticks = vec![Tick::of(&runner)?];
        while !runner.is_done() {
            runner.step()?;
            ticks.push(Tick::of(&runner)?);
        }
        Ok(Self { dt: scenario.dt as f32, setup: runner.body(0).setup(), ticks })
    }

    pub fn poster(&self) -> Poster {
        let faster = self.speed_change().map_or(usize::MAX, |change| change.tick);
        let sample = |(index, tick): (usize, &Tick)| {
            let (colour, name) = match tick.run_rate {
                _ if !tick.is_on_ground => (Colour::PURPLE, "in the air"),
                Some(_) if index >= faster => (Colour::RED, "running faster"),
                Some(_) => (Colour::ORANGE, "running"),
                None => (Colour::BLUE, "walking"),
            };
            Sample { position: tick.position, pose: tick.pose.clone(), pace: (colour, name.into()) }
        };
        let spread = |ticks: Range<usize>, count: usize| {
            (0..count).map(|step| ticks.start + step * ticks.len() / count).collect()
        };
        let mut strips = Vec::new();
        if let Some(change) = self.speed_change() {
            let around = change.tick.saturating_sub(7)..change.tick + 5;
            strips.push((
                spread(around, 6),
                "the stride carries on through a change of speed".into(),
            ));
        }
        strips.extend(
            self.climb()
                .map(|climb| (spread(climb.start + 22..climb.start + 42, 5), "walking".into())),
        );
        strips.extend(self.flight().map(|air| {
            (
                vec![air.start - 1, air.start + 2, air.start.midpoint(air.end), air.end + 1],
                "jumping".into(),
            )
        }));
        Poster {
            title: "A tour of the demo world".into(),
            subtitle: format!(
                "{}, steered with the game's keys. Every position and pose is the engine's.",
                self.extent()
            ),
            setup: self.setup,
            samples: self.ticks.iter().enumerate().map(sample).collect(),
            moments: self
                .moments()
                .into_iter()
                .map(|moment| (moment.tick, moment.label.into()))
                .collect(),
            strips,
        }
    }

    fn extent(&self) -> String {
        let all = 0..self.ticks.len() - 1;
        format!("{:.0} m in {:.0} s", self.distance(all.clone()), self.seconds(all))
    }

    fn moments(&self) -> Vec<Moment> {
        let moments = [
            self.run(),
            self.speed_change(),
            self.slide(),
            self.door(),
            self.stairs(),
            self.jump(),
            self.landing(),
        ];
        let mut moments: Vec<Moment> = moments.into_iter().flatten().collect();
        moments.sort_by_key(|moment| moment.tick);
        moments
    }

    fn run(&self) -> Option<Moment> {
        let tick = self.ticks.iter().position(|tick| tick.run_rate.is_some())?;
        let speed = self.speed_from(tick + SPEED_TICKS)?;
        Some(Moment {
            tick,
            label: "sets off",
            sentence: format!("sets off, and runs at {speed:.1} m/s"),
        })
    }

    fn speed_change(&self) -> Option<Moment> {
        let changes = |pair: &[Tick]| {
            pair[0].run_rate.zip(pair[1].run_rate).is_some_and(|(old, new)| new > old)
        };
        let tick = self.ticks.windows(2).position(changes)? + 1;
        let ((old_clip, from), (new_clip, to)) =
            self.ticks[tick - 1].playing.zip(self.ticks[tick].playing)?;
        let clip = if old_clip == new_clip { "its clip goes on" } else { "it changes clips" };
        let sentence = format!(
            "speeds up to {:.1} m/s in mid-stride: {clip} from frame {from:.1} to {to:.1}",
            self.speed_from(tick)?
        );
        Some(Moment { tick, label: "speeds up in mid-stride", sentence })
    }

    fn slide(&self) -> Option<Moment> {
        let off_heading = |tick: usize| {
            let (from, to) = (&self.ticks[tick].position, &self.ticks[tick + 1].position);
            let step = from.offset_to(to).with_z(0.0);
            let off = (step.heading() - to.heading() + 180.0).rem_euclid(360.0) - 180.0;
            if step.length() > 0.01 { off.abs() } else { 0.0 }
        };
        let slide =
            self.longest(|tick| self.ticks[tick].is_on_ground && off_heading(tick) > SLIDE_ANGLE)?;
        let (angle, distance) =
            (off_heading(slide.start.midpoint(slide.end)), self.distance(slide.clone()));
        let sentence =
            format!("runs into a wall at {angle:.0}°, and slides {distance:.0} m along it");
        Some(Moment { tick: slide.start, label: "slides along a wall", sentence })
    }

    fn door(&self) -> Option<Moment> {
        let tick = self.ticks.iter().position(|tick| tick.position.cell.is_indoors())?;
        let [outside, inside] =
            [tick.checked_sub(1)?, tick].map(|tick| self.ticks[tick].position.cell);
        Some(Moment {
            tick,
            label: "in at the door",
            sentence: format!("goes in at the door, from cell {outside} to {inside}"),
        })
    }

    fn climb(&self) -> Option<Range<usize>> {
        let rises = |tick: usize| {
            self.ticks.get(tick + 2).is_some_and(|_| self.rise(tick..tick + 2) > 0.01)
        };
        self.longest(|tick| {
            self.ticks[tick].position.cell.is_indoors()
                && self.ticks[tick].is_on_ground
                && rises(tick)
        })
    }

    fn stairs(&self) -> Option<Moment> {
        let climb = self.climb()?;
        let sentence = format!("climbs {:.1} m of stairs", self.rise(climb.start..climb.end + 1));
        Some(Moment { tick: climb.start + climb.len() * 3 / 4, label: "up the stairs", sentence })
    }

    /// From the first tick in the air to the first back on the ground.
    fn flight(&self) -> Option<Range<usize>> {
        self.longest(|tick| tick > 0 && !self.ticks[tick].is_on_ground)
    }

    fn jump(&self) -> Option<Moment> {
        let air = self.flight()?;
        let tick = air.start - 1;
        let height = air.map(|later| self.rise(tick..later)).fold(0.0, f32::max);
        Some(Moment { tick, label: "jumps", sentence: format!("jumps, and rises {height:.1} m") })
    }

    fn landing(&self) -> Option<Moment> {
        let air = self.flight()?;
        let whole = air.start - 1..air.end;
        let label = if self.ticks[air.end].is_in_water { "lands in the lake" } else { "lands" };
        let sentence = format!(
            "{label}, {:.0} m on and {:.1} m lower",
            self.distance(whole.clone()),
            -self.rise(whole)
        );
        Some(Moment { tick: air.end, label, sentence })
    }

    /// The longest run of ticks, short of the last, of which something holds.
    fn longest(&self, holds: impl Fn(usize) -> bool) -> Option<Range<usize>> {
        let ticks: Vec<usize> = (0..self.ticks.len() - 1).filter(|&tick| holds(tick)).collect();
        ticks
            .chunk_by(|a, b| a + 1 == *b)
            .max_by_key(|run| run.len())
            .map(|run| run[0]..run[0] + run.len())
    }

    fn speed_from(&self, tick: usize) -> Option<f32> {
        let span = tick..tick + SPEED_TICKS;
        (span.end < self.ticks.len()).then(|| self.distance(span.clone()) / self.seconds(span))
    }

    /// Metres over the ground from one tick to another.
    fn distance(&self, span: Range<usize>) -> f32 {
        span.map(|tick| {
            self.ticks[tick].position.offset_to(&self.ticks[tick + 1].position).with_z(0.0).length()
        })
        .sum()
    }

    fn rise(&self, span: Range<usize>) -> f32 {
        self.ticks[span.end].position.origin.z - self.ticks[span.start].position.origin.z
    }

    fn seconds(&self, span: Range<usize>) -> f32 {
        span.len() as f32 * self.dt
    }
}

impl fmt::Display for Story {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "A figure toured the demo world, {}:\n", self.extent())?;
        self.moments().iter().try_for_each(|moment| {
            writeln!(f, "{:6.1} s  {}", self.seconds(0..moment.tick), moment.sentence)
        })
    }
}

impl Tick {
    fn of(runner: &Runner) -> Result<Self> {
        let body = runner.body(0);
        let position = body.position();
        let mut pose = vec![Frame::IDENTITY; body.part_count()];
        body.pose(&mut pose);
        let landblock = runner.world().landblock(position.cell.landblock())?;
        let depth = landblock.and_then(|landblock| {
            landblock.terrain().water_depth_at(position.origin.x, position.origin.y)
        });
        let state = body.motion_state();
        Ok(Self {
            position,
            pose,
            playing: body.playing(),
            run_rate: (state.forward == Motion::RUN_FORWARD).then_some(state.forward_speed),
            is_on_ground: body.on_ground(),
            is_in_water: depth.is_some_and(|depth| depth > 0.4),
        })
    }
}
