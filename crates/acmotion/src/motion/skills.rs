use crate::Result;
use crate::error::within;
use crate::space::EPSILON;

/// What decides how fast a creature runs and how high it jumps.
///
/// ```
/// let skills = acmotion::Skills::new(200, 100).with_burden(1.5);
/// assert_eq!(skills.run_rate(), 1.6875);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Skills {
    /// The run skill. The default is 100.
    pub run: u32,
    /// The jump skill. The default is 100.
    pub jump: u32,
    /// The load as a share of capacity. Above 1 it slows; from 2 it forbids a jump.
    pub burden: f32,
    /// A run rate to use in place of the formula's. A server tells a client only this of other
    /// players.
    pub given_run_rate: Option<f32>,
}

impl Default for Skills {
    fn default() -> Self {
        Self::new(100, 100)
    }
}

impl Skills {
    /// These skills, with no burden.
    pub const fn new(run: u32, jump: u32) -> Self {
        Self { run, jump, burden: 0.0, given_run_rate: None }
    }

    /// The same skills under a load, as a share of capacity.
    pub const fn with_burden(self, burden: f32) -> Self {
        Self { burden, ..self }
    }

    /// The same skills, but running at `rate` whatever the run skill and the burden.
    pub const fn with_run_rate(self, rate: f32) -> Self {
        Self { given_run_rate: Some(rate), ..self }
    }

    /// The speed at which the run cycle plays. A human runs at about 4 m/s times this.
    pub fn run_rate(&self) -> f32 {
        match (self.given_run_rate, self.run as f32) {
            (Some(rate), _) => rate,
            // Retail tests for this one skill, not for a ceiling.
            (None, 800.0) => 4.5,
            (None, skill) => (self.burden_factor() * (skill / (skill + 200.0) * 11.0) + 4.0) / 4.0,
        }
    }

    /// The most m/s that a human covers, at a run and a sidestep together.
    pub(crate) fn top_speed(&self) -> f32 {
        let rate = self.run_rate();
        crate::Vec3::new(1.25 * (1.248 * rate).min(3.0), 4.0 * rate, 0.0).length()
    }

    /// How high a jump rises, in metres. `extent` is its charge, from 0 to 1.
    pub fn jump_height(&self, extent: f32) -> f32 {
        let skill = self.jump as f32;
        let full = self.burden_factor() * (skill / (skill + 1300.0) * 22.2 + 0.05);
        (full * extent.clamp(0.0, 1.0)).max(0.35)
    }

    /// A jump's upward speed at take-off, in m/s. It is 0 for an extent under 0.0002.
    pub fn jump_speed(&self, extent: f32) -> f32 {
        if extent < EPSILON { 0.0 } else { (19.6 * self.jump_height(extent)).sqrt() }
    }

    /// Whether the burden is light enough for a jump.
    pub fn can_jump(&self) -> bool {
        self.burden < 2.0
    }

    /// The share of each skill's effect that the burden leaves.
    fn burden_factor(&self) -> f32 {
        (2.0 - self.burden).clamp(0.0, 1.0)
    }

    /// Checks that a body can take these skills: the burden and any given run rate are from 0 to
    /// 1,000.
    pub fn validate(&self) -> Result<()> {
        within("burden", self.burden, 0.0..=1e3)?;
        within("run rate", self.run_rate(), 0.0..=1e3).map(drop)
    }
}
