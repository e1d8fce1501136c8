//! Who blocks whom.

use crate::hash::{Hashed, hash_all};
use crate::space::BodyId;

/// Whether a player blocks other players. Two players collide if both are `Killer`, both are
/// `Lite`, or one is `Impenetrable`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pk {
    /// Not a player killer.
    #[default]
    Peaceful,
    /// PK Lite.
    Lite,
    /// A player killer.
    Killer,
    /// Blocks every player.
    Impenetrable,
}

/// What decides a meeting of two bodies, apart from their shapes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct CollisionFilter {
    /// `None` for the mover of a query that stands for no body.
    pub(crate) id: Option<BodyId>,
    /// `None` unless it is a player.
    pub(crate) pk: Option<Pk>,
    pub(crate) is_creature: bool,
    pub(crate) is_ethereal: bool,
    /// Until its first hit.
    pub(crate) is_missile: bool,
    /// A body that another holds meets nobody.
    pub(crate) is_held: bool,
    pub(crate) aimed_at: Option<BodyId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Meeting {
    None,
    /// Reported, but no obstacle.
    Touch,
    Block,
}

impl CollisionFilter {
    #[inline]
    pub(crate) fn is_peaceful(&self) -> bool {
        self.pk == Some(Pk::Peaceful)
    }

    /// What happens when this body moves into `other`.
    #[inline]
    pub(crate) fn meeting(&self, other: &Self) -> Meeting {
        let players_pass = match (self.pk, other.pk) {
            (Some(Pk::Impenetrable), _) | (_, Some(Pk::Impenetrable)) => false,
            (Some(own), Some(theirs)) => own != theirs || own == Pk::Peaceful,
            _ => false,
        };
        let flies_past = self.is_missile
            && self.aimed_at != other.id
            && (other.is_ethereal || other.is_creature && self.aimed_at.is_some());
        if players_pass || flies_past || other.is_missile || self.is_held || other.is_held {
            Meeting::None
        } else if self.is_ethereal || other.is_ethereal {
            Meeting::Touch
        } else {
            Meeting::Block
        }
    }
}

impl Hashed for CollisionFilter {
    fn hash(&self, feed: &mut impl FnMut(u32)) {
        let Self { id, pk, is_creature, is_ethereal, is_missile, aimed_at, is_held: _ } = self;
        hash_all!(feed; id, pk.map(|pk| pk as u32), is_creature, is_ethereal, is_missile, aimed_at);
    }
}
