//! What a saved world says of its map: which landblocks were added or removed, and which houses are
//! closed.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::{Edits, Map};
use crate::saving::{LoadError, Reader, Writer};
use crate::space::LandblockId;
use crate::{Result, saved_enums};

/// Where a landblock comes from, with the digest of its records.
#[derive(Clone, Copy, PartialEq)]
enum Origin {
    GameFiles(u64),
    Added(u64),
    Removed,
}

saved_enums! {
    Origin { 0 => GameFiles(digest), 1 => Added(digest), 2 => Removed };
}

impl Map {
    /// Lists the landblocks that bodies have `occupied`, and those that were added or removed.
    pub(crate) fn save(&self, mut occupied: BTreeSet<LandblockId>, to: &mut Writer) {
        let Self { assets, edits, barriers, blocks: _, overflow: _ } = self;
        let Edits { sources, cache: _ } = &**edits;
        occupied.extend(sources.keys());
        to.list(occupied, |id, to| {
            to.put(&id).put(&match sources.get(&id) {
                None => Origin::GameFiles(assets.landblock_digest(id)),
                Some(Some(added)) => Origin::Added(added.landblock_digest(id)),
                Some(None) => Origin::Removed,
            });
        });
        to.put(&**barriers);
    }

    /// The map as it was saved, made of this one's assets and added landblocks.
    pub(crate) fn restored(&self, from: &mut Reader) -> Result<Self> {
        let mut sources = BTreeMap::new();
        for (id, origin) in from.get::<BTreeMap<LandblockId, Origin>>()? {
            let added = self.edits.sources.get(&id).and_then(Option::as_ref);
            let (assets, digest) = match (origin, added) {
                (Origin::Removed, _) => {
                    sources.insert(id, None);
                    continue;
                }
                (Origin::GameFiles(digest), _) => (&self.assets, digest),
                (Origin::Added(digest), Some(added)) => {
                    sources.insert(id, Some(added.clone()));
                    (added, digest)
                }
                (Origin::Added(_), None) => {
                    let cause = format!("landblock {id} had been added, so add it before loading");
                    return Err(LoadError::OtherGameFiles { cause }.into());
                }
            };
            if assets.landblock_digest(id) != digest {
                return Err(LoadError::other_record("landblock", id));
            }
        }
        let shapes = |(&id, source): (_, &Option<_>)| (id, source.is_some());
        let mut map = if sources.iter().map(shapes).eq(self.edits.sources.iter().map(shapes)) {
            self.clone()
        } else {
            Self { edits: Arc::new(Edits { sources, ..Edits::default() }), ..self.keeping([]) }
        };
        *map.barriers_mut() = from.get()?;
        Ok(map)
    }
}
