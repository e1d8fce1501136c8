//! Kinds of ground, and the region that gives all landblocks their heights.

use acmotion_dat::records::{LandDefs, Region, SceneType, TerrainType};

use crate::error::{Result, check_count};

/// What covers the terrain around a corner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ground {
    /// Bare rock.
    Rock,
    /// Grassland.
    #[default]
    Grass,
    /// The lush grass of woods.
    Forest,
    /// Yellow sand.
    Sand,
    /// Snow.
    Snow,
    /// Fresh water, into which a body sinks up to 0.9 m. A landblock of nothing else blocks bodies.
    Water,
    /// Grassland with a road, which joins the roads of the corners next to it.
    Road,
}

impl Ground {
    /// The terrain word: road in bits 0 and 1, and the game's terrain type above them.
    pub(crate) fn word(self) -> u16 {
        match self {
            Self::Rock => 0,
            Self::Grass => 1 << 2,
            Self::Forest => 3 << 2,
            Self::Sand => 10 << 2,
            Self::Snow => 15 << 2,
            Self::Water => 17 << 2,
            Self::Road => 1 << 2 | 1,
        }
    }
}

/// Where a terrain word holds its choice of scenery. Choice 0 is none.
pub(crate) const SCENERY_SHIFT: u32 = 11;

/// A region whose table holds each of `heights` exactly, and whose scenery choice `n` is `scenes[n − 1]`.
///
/// The table is the game's own if that will do, so that such landblocks fit into the game's world.
pub(crate) fn region(heights: impl Iterator<Item = f32>, scenes: &[u32]) -> Result<Region> {
    const GAME_LINEAR_UP_TO: f32 = 400.0;
    let mut land = LandDefs::default();
    // Adding zero makes −0 the same height as 0.
    let mut distinct: Vec<f32> = heights.map(|height| height + 0.0).collect();
    distinct.sort_by(f32::total_cmp);
    distinct.dedup();
    check_count(distinct.len(), land.heights.len(), "different heights")?;
    if !distinct.iter().all(|height| *height <= GAME_LINEAR_UP_TO && land.heights.contains(height))
    {
        land.heights = std::array::from_fn(|index| distinct[index.min(distinct.len() - 1)]);
    }
    let scene_types = std::iter::once(Vec::new()).chain(scenes.iter().map(|&scene| vec![scene]));
    let choices: Vec<i32> =
        (0..32).map(|choice| if choice as usize <= scenes.len() { choice } else { 0 }).collect();
    let terrain_type = |number| {
        let (name, color) = match number {
            0 => ("Rock", 0xFF8E_8A80),
            3 => ("Forest", 0xFF5A_8A44),
            10 => ("Sand", 0xFFD8_C890),
            15 => ("Snow", 0xFFF0_F2F5),
            16..=20 => ("Water", 0xFF4A_86B4),
            _ => ("Grass", 0xFF84_A856),
        };
        TerrainType { name: name.into(), color, scene_types: choices.clone() }
    };
    Ok(Region {
        id: Region::ID,
        number: 1,
        version: 3,
        name: "Built with acmotion".into(),
        land,
        scene_types: Some(scene_types.map(|scenes| SceneType { sounds: -1, scenes }).collect()),
        terrain_types: (0..32).map(terrain_type).collect(),
        ..Region::default()
    })
}

/// The byte that stands for `height` in a region that was made for it.
pub(crate) fn height_index(region: &Region, height: f32) -> u8 {
    region.land.heights.partition_point(|&entry| entry < height) as u8
}
