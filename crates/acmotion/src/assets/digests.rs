//! Hashes of the records that a saved world relies on, by which other game files are told apart.
//!
//! A digest covers a record's bytes and the digests of the records that it names. Saved states hold
//! digests, so what each covers is kept for good.

use std::collections::BTreeSet;

use acmotion_dat::records::{EnvCell, LandBlock, LandBlockInfo, MotionTable, Region, Scene, Setup};
use acmotion_dat::{FileKind, Record};

use super::Assets;
use crate::saving::digest;
use crate::space::LandblockId;

/// The top bytes of ids in the portal file.
const MODEL: u32 = 0x01;
const SETUP: u32 = 0x02;
const ANIMATION: u32 = 0x03;
const MOTION_TABLE: u32 = 0x09;
const SCENE: u32 = 0x12;

/// A digest while it is made.
struct Digester<'a> {
    assets: &'a Assets,
    /// The hash of each record's bytes, or 0 for one that is missing or cannot be read.
    hashes: Vec<u64>,
    /// The portal records that those name.
    named: BTreeSet<u32>,
}

impl Assets {
    /// Of a record of the portal file. A setup's covers its parts and default animation, a motion
    /// table's its animations, and a scene's its models.
    pub(crate) fn digest(&self, id: u32) -> u64 {
        let digest = self.0.digests.get(id, || {
            let mut digester = Digester::new(self);
            digester.add_portal_record(id);
            Ok(digester.finish())
        });
        digest.map_or(0, |digest| *digest)
    }

    /// Of the region and a landblock's terrain, scenery, statics, buildings and rooms.
    pub(crate) fn landblock_digest(&self, id: LandblockId) -> u64 {
        let digest = self.0.landblock_digests.get(id.0.into(), || {
            let mut digester = Digester::new(self);
            digester.add_landblock(id);
            Ok(digester.finish())
        });
        digest.map_or(0, |digest| *digest)
    }
}

impl<'a> Digester<'a> {
    fn new(assets: &'a Assets) -> Self {
        Self { assets, hashes: Vec::new(), named: BTreeSet::new() }
    }

    fn add_bytes(&mut self, file: FileKind, id: u32) -> Option<Vec<u8>> {
        let bytes = self.assets.source().bytes(file, id).ok().flatten();
        self.hashes.push(bytes.as_deref().map_or(0, digest));
        bytes
    }

    fn add<R: Record>(&mut self, id: u32) -> Option<R> {
        R::decode(id, &self.add_bytes(R::KIND.file(), id)?).ok()
    }

    /// Only ids of these `kinds` count, so that a bad record cannot name itself.
    fn name(&mut self, kinds: &[u32], ids: impl IntoIterator<Item = u32>) {
        self.named.extend(ids.into_iter().filter(|id| kinds.contains(&(id >> 24))));
    }

    fn add_portal_record(&mut self, id: u32) -> Option<()> {
        match id >> 24 {
            SETUP => {
                let Setup { parts, default_animation, .. } = self.add(id)?;
                self.name(&[MODEL, ANIMATION], parts.into_iter().chain([default_animation]));
            }
            MOTION_TABLE => {
                let MotionTable { cycles, modifiers, links, .. } = self.add(id)?;
                let links = links.into_iter().flat_map(|(_, group)| group);
                let motions = cycles.into_iter().chain(modifiers).chain(links);
                let clips = motions.flat_map(|(_, motion)| motion.clips);
                self.name(&[ANIMATION], clips.map(|clip| clip.animation));
            }
            SCENE => {
                let Scene { objects, .. } = self.add(id)?;
                self.name(&[MODEL, SETUP], objects.iter().map(|object| object.model));
            }
            _ => drop(self.add_bytes(FileKind::Portal, id)),
        }
        Some(())
    }

    fn add_landblock(&mut self, id: LandblockId) {
        let Some(land) = self.add::<LandBlock>(id.cell(0xFFFF).0) else { return };
        self.named.insert(Region::ID);
        if let Ok(region) = self.assets.region() {
            self.named.extend(land.terrain.iter().flat_map(|&word| region.scenes(word)));
        }
        let info: LandBlockInfo = self.add(id.cell(0xFFFE).0).unwrap_or_default();
        self.named.extend(info.objects.iter().map(|object| object.model));
        self.named.extend(info.buildings.iter().map(|building| building.model));
        // A landblock can store more rooms than it declares.
        for (count, index) in (0..).zip(0x100..=0xFFFD) {
            match self.add::<EnvCell>(id.cell(index).0) {
                Some(room) => {
                    self.named.insert(room.environment);
                    self.named.extend(room.statics.iter().flatten().map(|object| object.model));
                }
                None if count >= info.cell_count => break,
                None => {}
            }
        }
    }

    fn finish(self) -> u64 {
        let named = self.named.into_iter().map(|id| self.assets.digest(id));
        digest(&self.hashes.into_iter().chain(named).flat_map(u64::to_le_bytes).collect::<Vec<_>>())
    }
}
