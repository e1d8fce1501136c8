//! The animation hooks that act on a body: `Ethereal`, `SetOmega` and `Scale`.
//!
//! They fire while the animation advances, but act only after the step's velocity and spin have
//! been integrated, and before its sweep.

use acmotion_dat::records::HookKind;

use super::def::SCALES;
use super::{Body, StepContext};
use crate::error::modest;
use crate::saved_structs;
use crate::saving::{Reader, Saved, Writer, within};
use crate::space::{EPSILON, Vec3};

/// A ramp's sums can end just outside the scales that a body can be given.
pub(super) const REACHED_SCALES: std::ops::RangeInclusive<f32> =
    *SCALES.start() * 0.9..=*SCALES.end() * 1.1;

/// What the hooks of this step ask for, and a change of scale that is under way.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct HookEffects {
    ethereal: Option<bool>,
    spin: Option<Vec3>,
    /// The scale to reach, and the seconds that it takes.
    scale: Option<(f32, f32)>,
    ramp: Option<ScaleRamp>,
}

#[derive(Clone, Copy, Debug)]
struct ScaleRamp {
    from: f32,
    to: f32,
    seconds: f32,
    elapsed: f32,
}

impl HookEffects {
    /// Returns whether the hook acts. One whose numbers are out of all reason is passed over.
    #[inline]
    pub(super) fn record(&mut self, hook: &HookKind) -> bool {
        match *hook {
            HookKind::Ethereal { on } => self.ethereal = Some(on),
            HookKind::SetOmega { omega } if modest("spin", omega.into()).is_ok() => {
                self.spin = Some(omega.into());
            }
            HookKind::Scale { end, seconds } if end.is_finite() && seconds.is_finite() => {
                self.scale = Some((end.clamp(*SCALES.start(), *SCALES.end()), seconds));
            }
            _ => return false,
        }
        true
    }

    #[inline]
    pub(super) fn changes_scale(&self) -> bool {
        self.scale.is_some() || self.ramp.is_some()
    }

    /// Between steps only the ramp is set.
    pub(super) fn hash(&self, feed: &mut impl FnMut(u32)) {
        if let Some(ScaleRamp { from, to, seconds, elapsed }) = self.ramp {
            [from, to, seconds, elapsed].into_iter().for_each(|number| feed(number.to_bits()));
        }
    }
}

impl Body {
    /// Carries out the pending effects, `dt` seconds after the last step.
    #[cold]
    pub(super) fn run_hooks(&mut self, dt: f32, cx: &mut StepContext) {
        let HookEffects { ethereal, spin, scale, mut ramp } = std::mem::take(&mut self.effects);
        let mut new_scale = self.scale;
        if let Some(ScaleRamp { from, to, seconds, elapsed }) = &mut ramp {
            *elapsed += dt;
            let share = *elapsed / *seconds;
            new_scale = if share < 1.0 { *from + (*to - *from) * share } else { *to };
        }
        ramp = ramp.filter(|ramp| ramp.elapsed < ramp.seconds);
        match scale {
            Some((to, seconds)) if seconds < EPSILON => (new_scale, ramp) = (to, None),
            Some((to, seconds)) => {
                ramp = Some(ScaleRamp { from: new_scale, to, seconds, elapsed: 0.0 });
            }
            None => {}
        }
        if new_scale != self.scale {
            // It fails only where the body's cell has been unloaded, and then changes nothing.
            let _ = self.rescale(new_scale, cx);
        }
        (self.effects.ramp, self.has_effects) = (ramp, ramp.is_some());

        if let Some(spin) = spin {
            (self.physics.spin, self.physics.spins_on_ground) = (spin, spin != Vec3::ZERO);
        }
        if let Some(ethereal) = ethereal {
            self.set_ethereal(ethereal, cx);
        }
    }

    /// Ends a change of scale that a hook began.
    pub(crate) fn cancel_scale_ramp(&mut self) {
        (self.effects, self.has_effects) = (HookEffects::default(), false);
    }
}

impl Saved for HookEffects {
    fn save(&self, to: &mut Writer) {
        // Between steps only the ramp is set.
        let Self { ramp, ethereal: _, spin: _, scale: _ } = self;
        to.put(ramp);
    }

    fn load(from: &mut Reader) -> crate::Result<Self> {
        Ok(Self { ramp: from.get()?, ..Self::default() })
    }
}

saved_structs! {
    ScaleRamp { from: within(REACHED_SCALES), to: within(SCALES), seconds, elapsed }
        if |ramp| (0.0..ramp.seconds).contains(&ramp.elapsed);
}
