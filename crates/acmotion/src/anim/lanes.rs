//! Several numbers that are worked on at once.
//!
//! Each operation is a short loop that the compiler turns into vector instructions of whatever width
//! it is allowed. All are correctly rounded at any width, so the bits are the same on every processor.

use std::ops::{Add, Div, Mul, Sub};

#[derive(Clone, Copy, Debug)]
pub(super) struct Lanes<const N: usize>(pub [f32; N]);

impl<const N: usize> Lanes<N> {
    #[inline(always)]
    pub const fn all(value: f32) -> Self {
        Self([value; N])
    }

    #[inline(always)]
    fn zip(mut self, other: Self, operation: impl Fn(f32, f32) -> f32) -> Self {
        for lane in 0..N {
            self.0[lane] = operation(self.0[lane], other.0[lane]);
        }
        self
    }

    #[inline(always)]
    pub fn abs(self) -> Self {
        self.zip(self, |value, _| value.abs())
    }

    #[inline(always)]
    pub fn sqrt(self) -> Self {
        self.zip(self, |value, _| value.sqrt())
    }

    /// Negated wherever `other` is below zero.
    #[inline(always)]
    pub fn flipped_by(self, other: Self) -> Self {
        self.zip(other, |value, other| if other < 0.0 { -value } else { value })
    }
}

macro_rules! operators {
    ($($name:ident $method:ident $sign:tt),*) => {$(
        impl<const N: usize> $name for Lanes<N> {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                self.zip(other, |a, b| a $sign b)
            }
        }
    )*};
}

operators!(Add add +, Sub sub -, Mul mul *, Div div /);
