//! The bodies around a sweep. They are looked up once for all the places that a step tries.

use super::Sweep;
use crate::crowd::{Crowd, Disc, Slots};
use crate::shortcuts;
use crate::space::Vec3;

pub(super) struct Company<'a> {
    /// `None` if the mover meets no bodies.
    pub(super) crowd: Option<&'a Crowd>,
    /// Everyone whom the mover could touch while its origin is within `slack` of `middle`, as seen
    /// from above, in the order in which they are tested.
    pub(super) slots: Slots,
    middle: Vec3,
    slack: f32,
    /// How far the mover's spheres reach from its origin.
    girth: f32,
    lookups: u32,
}

impl Company<'_> {
    /// A longer move is taken in several lookups, each of which then finds few.
    const LONGEST: f32 = 2.0;

    #[inline]
    pub(super) fn around(girth: f32) -> Self {
        Self { crowd: None, slots: Slots::new(), middle: Vec3::ZERO, slack: 0.0, girth, lookups: 0 }
    }

    /// A move that is bent or slid keeps within the circle that has it for a diameter.
    #[inline]
    pub(super) fn expect_move(&mut self, from: Vec3, by: Vec3, girth: f32) {
        let length = by.length();
        (self.middle, self.slack) = match length < Self::LONGEST {
            true => (from + by * 0.5, length * 0.55 + 0.01),
            false => (from, Self::LONGEST / 2.0),
        };
        (self.girth, self.lookups) = (if girth > self.girth { girth } else { self.girth }, 0);
    }
}

impl<'a> Sweep<'a> {
    /// Makes the bodies of `crowd` obstacles too, if the mover meets bodies.
    #[inline]
    pub(crate) fn meet(&mut self, crowd: &'a Crowd) {
        self.company.crowd = self.mover.meets_bodies.then_some(crowd);
    }

    /// Makes the list of bodies hold for the place that is being tried. Returns whether it has any.
    #[inline(always)]
    pub(super) fn has_company(&mut self) -> bool {
        let Company { crowd: Some(crowd), middle, slack, lookups, .. } = self.company else {
            return false;
        };
        let Vec3 { x, y, .. } = self.at.origin - middle;
        let is_covered = x * x + y * y <= slack * slack && shortcuts::are_open();
        if !is_covered || lookups == 0 {
            self.look_around(crowd, is_covered);
        }
        !self.company.slots.is_empty()
    }

    /// Whether a body reaches into the mover as seen from above.
    #[inline]
    pub(super) fn is_beside_a_body(&mut self) -> bool {
        self.has_company()
            && self.company.crowd.is_some_and(|crowd| {
                let own = self.disc();
                self.company.slots.iter().any(|&slot| crowd.reaching(slot, own).is_some())
            })
    }

    #[inline]
    pub(super) fn disc(&self) -> Disc {
        Disc::new(self.home, self.at.origin, self.company.girth)
    }

    #[inline(never)]
    fn look_around(&mut self, crowd: &Crowd, is_as_expected: bool) {
        if !is_as_expected {
            self.company.middle = self.at.origin;
        }
        self.company.lookups += 1;
        crowd.gather(self.lookout(), &self.mover.traits, &mut self.company.slots);
    }

    #[inline]
    fn lookout(&self) -> Disc {
        let Company { middle, slack, girth, .. } = self.company;
        Disc::new(self.home, middle, girth + slack)
    }

    /// A disc outside which no body has had a say in this sweep, if one lookup served for all of it.
    #[inline]
    pub(crate) fn trail(&self) -> Option<Disc> {
        (self.company.lookups <= 1).then(|| self.lookout())
    }
}
