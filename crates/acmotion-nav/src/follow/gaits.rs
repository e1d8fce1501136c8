//! How fast a figure walks, runs and turns, and how far it goes as it stops. Every motion table has
//! its own, so they are measured by playing its clips.

use acmotion::saving::within;
use acmotion::{Assets, Body, Motion, MotionState, MotionTableId, Sequencer, Vec3, saved_structs};
use rustc_hash::FxHashMap;

use crate::Result;

/// Each motion is played for so many steps of this many seconds.
const STEPS: u32 = 60;
const STEP: f32 = 1.0 / 30.0;
/// The run key speeds a turn up by this much.
const RUNNING_TURN: f32 = 1.5;
/// A figure that cannot turn is taken to turn this fast, so that its turning circle has a size.
const SLOWEST_TURN: f32 = 0.1;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct GaitSpeed {
    /// In m/s.
    pub speed: f32,
    /// The metres that it goes after its key comes up.
    pub coast: f32,
}

/// A motion table and a stance.
type Style = (MotionTableId, Motion);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Gaits {
    pub style: Style,
    /// At a scale and a run rate of 1, until [`Self::of`] has been applied.
    pub walk: GaitSpeed,
    pub run: GaitSpeed,
    /// With the run key, in radians a second.
    pub turn_rate: f32,
}

#[derive(Clone, Default)]
pub(crate) struct KnownGaits(FxHashMap<Style, Gaits>);

impl KnownGaits {
    pub(super) fn get(&mut self, assets: &Assets, body: &Body, style: Style) -> Result<Gaits> {
        if let Some(&gaits) = self.0.get(&style) {
            return Ok(gaits);
        }
        let mut figure = Sequencer::from_assets(assets, body.setup(), style.0)?;
        let rest = MotionState::default().with_stance(style.1);
        let mut pace = |motion: Motion| -> Result<GaitSpeed> {
            let state = rest.clone().with_forward(motion, 1.0);
            play(&mut figure, &rest)?;
            play(&mut figure, &state)?;
            let speed = play(&mut figure, &state)?.0 / (STEPS as f32 * STEP);
            Ok(GaitSpeed { speed, coast: play(&mut figure, &rest)?.0 })
        };
        let (walk, run) = (pace(Motion::WALK_FORWARD)?, pace(Motion::RUN_FORWARD)?);
        let turned = play(&mut figure, &rest.with_turn(RUNNING_TURN))?.1;
        let turn_rate = (turned / (STEPS as f32 * STEP)).max(SLOWEST_TURN);
        Ok(*self.0.entry(style).or_insert(Gaits { style, walk, run, turn_rate }))
    }
}

impl Gaits {
    /// At a body's scale and run rate.
    pub fn of(self, body: &Body) -> Self {
        let scaled = |GaitSpeed { speed, coast }, rate: f32| GaitSpeed {
            speed: speed * rate * body.scale(),
            coast: coast * body.scale(),
        };
        let (walk, run) = (scaled(self.walk, 1.0), scaled(self.run, body.skills().run_rate()));
        Self { walk, run, ..self }
    }
}

/// The metres that a state takes a figure ahead, and the radians that it turns it.
fn play(figure: &mut Sequencer, state: &MotionState) -> Result<(f32, f32)> {
    figure.apply_state(state)?;
    let (mut metres, mut radians) = (0.0, 0.0);
    for _ in 0..STEPS {
        figure.advance(STEP)?;
        let (moved, ahead) = (figure.root_motion().origin, figure.root_motion().rotation * Vec3::Y);
        (metres, radians) = (metres + moved.y, radians + libm::atan2f(ahead.x, ahead.y));
    }
    Ok((metres, radians))
}

saved_structs! {
    Gaits { style, walk, run, turn_rate: within(SLOWEST_TURN..=1e6) };
    GaitSpeed { speed: within(-1e9..=1e9), coast: within(-1e9..=1e9) };
}
