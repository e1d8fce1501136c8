//! How values go into [`World::hash`](crate::World::hash).

use crate::geometry::Plane;
use crate::space::{BodyId, Position, Quat, Vec3};

/// A value that has a say in what a world will do.
pub(crate) trait Hashed {
    /// Gives `feed` the same words on every platform.
    fn hash(&self, feed: &mut impl FnMut(u32));
}

/// Feeds in each of several values.
macro_rules! hash_all {
    ($feed:expr; $($value:expr),+ $(,)?) => {{
        $($crate::hash::Hashed::hash(&$value, $feed);)+
    }};
}
pub(crate) use hash_all;

impl<T: Hashed> Hashed for &T {
    fn hash(&self, feed: &mut impl FnMut(u32)) {
        T::hash(self, feed);
    }
}

impl<T: Hashed> Hashed for Option<T> {
    fn hash(&self, feed: &mut impl FnMut(u32)) {
        feed(self.is_some().into());
        self.iter().for_each(|value| value.hash(feed));
    }
}

impl Hashed for u32 {
    fn hash(&self, feed: &mut impl FnMut(u32)) {
        feed(*self);
    }
}

impl Hashed for bool {
    fn hash(&self, feed: &mut impl FnMut(u32)) {
        feed((*self).into());
    }
}

impl Hashed for f32 {
    fn hash(&self, feed: &mut impl FnMut(u32)) {
        // Adding zero turns -0 into 0.
        feed((self + 0.0).to_bits());
    }
}

impl Hashed for f64 {
    fn hash(&self, feed: &mut impl FnMut(u32)) {
        let bits = (self + 0.0).to_bits();
        hash_all!(feed; bits as u32, (bits >> 32) as u32);
    }
}

impl Hashed for BodyId {
    fn hash(&self, feed: &mut impl FnMut(u32)) {
        hash_all!(feed; self.index, self.generation);
    }
}

impl Hashed for Vec3 {
    fn hash(&self, feed: &mut impl FnMut(u32)) {
        hash_all!(feed; self.x, self.y, self.z);
    }
}

impl Hashed for Quat {
    fn hash(&self, feed: &mut impl FnMut(u32)) {
        hash_all!(feed; self.w, self.x, self.y, self.z);
    }
}

impl Hashed for Plane {
    fn hash(&self, feed: &mut impl FnMut(u32)) {
        hash_all!(feed; self.normal, self.d);
    }
}

impl Hashed for Position {
    fn hash(&self, feed: &mut impl FnMut(u32)) {
        hash_all!(feed; self.cell.0, self.origin, self.rotation);
    }
}
