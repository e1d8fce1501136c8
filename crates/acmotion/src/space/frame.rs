use super::{Quat, Vec3};

/// Where something is and how it is turned, in the axes of whatever holds it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct Frame {
    /// In metres.
    pub origin: Vec3,
    /// Of length 1.
    pub rotation: Quat,
}

impl Frame {
    /// At the origin, not turned.
    pub const IDENTITY: Self = Self::new(Vec3::ZERO, Quat::IDENTITY);

    /// A frame from its parts.
    #[inline]
    pub const fn new(origin: Vec3, rotation: Quat) -> Self {
        Self { origin, rotation }
    }

    /// Takes a point from this frame's own axes to those that hold it.
    #[inline]
    pub fn to_outer(&self, point: Vec3) -> Vec3 {
        self.origin + self.rotation * point
    }

    /// Takes a point into this frame's own axes.
    #[inline]
    pub fn to_inner(&self, point: Vec3) -> Vec3 {
        self.rotation.inverse() * (point - self.origin)
    }

    /// Where `inner`, given in this frame's own axes, is in the axes that hold this frame.
    #[inline(always)]
    pub fn compose(&self, inner: &Self) -> Self {
        Self::new(self.to_outer(inner.origin), (self.rotation * inner.rotation).normalize())
    }
}
