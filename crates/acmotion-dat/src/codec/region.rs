//! The Region and its Scenes.

use super::{Codec, Decoded, Reader, Wire, Writer, bit_for};
use crate::records::*;

const HAS_SOUNDS: u32 = 1;
const HAS_SCENES: u32 = 2;
const HAS_SKY: u32 = 0x10;
const HAS_MISC: u32 = 0x200;
const PARTS: u32 = HAS_SOUNDS | HAS_SCENES | HAS_SKY | HAS_MISC;

/// The one way of painting terrain that the game has used since 2005.
const MERGED_TEXTURES: u32 = 0;
/// The way of the software renderer before June 2005.
const SHIFTED_PALETTES: u32 = 1;

wire! {
    LandDefs {
        blocks, square_length, squares_per_block, vertices_per_square, max_object_height, sky_height,
        road_width, heights
    }
    Calendar {
        zero_time, zero_year, day_length, days_per_year, year_name, times_of_day, weekdays, seasons
    }
    TimeOfDay { start, is_night, name }
    SkyTime {
        start, sun_brightness, sun_heading, sun_pitch, sun_color, ambient_brightness, ambient_color,
        fog_range, fog_color, fog, changes
    }
    SkyChange { object, model, rotation, transparency, luminosity, max_brightness }
    AmbientSounds { table, sounds }
    AmbientSound { sound, volume, chance, interval }
    SceneType { sounds, scenes }
    TerrainType { name, color, scene_types }
    LandTextures { size, corner_masks, side_masks, road_masks, terrain }
    TerrainTexture {
        terrain_type, texture, tiling, brightness, saturation, hue, detail_tiling, detail_texture
    }
    SceneObject {
        model, frame, frequency, displace, min_scale, max_scale, max_rotation, min_slope, max_slope,
        align, orient, weenie
    }
}

/// Sky objects gained a script after July 2012, and no field says which a file has.
#[derive(Clone, Copy, PartialEq)]
enum SkyLayout {
    NineWords,
    EightWords,
}

impl Codec for Region {
    fn key(&self) -> u32 {
        self.id
    }

    /// The right layout is the one that ends with the record.
    fn read(id: u32, r: &mut Reader) -> Decoded<Self> {
        if r.is_old() {
            return read_region(id, r, SkyLayout::EightWords);
        }
        let start = r.clone();
        read_region(id, r, SkyLayout::NineWords).or_else(|newer| {
            *r = start;
            // The attempt that got further is the likelier to name the real damage.
            read_region(id, r, SkyLayout::EightWords)
                .map_err(|older| if older.at() > newer.at() { older } else { newer })
        })
    }

    fn write(&self, w: &mut Writer) {
        let present = bit_for(&self.sounds, HAS_SOUNDS)
            | bit_for(&self.scene_types, HAS_SCENES)
            | bit_for(&self.sky, HAS_SKY)
            | bit_for(&self.misc, HAS_MISC);
        w.put(&[self.number, self.version]);
        w.put(&self.name);
        w.put(&self.land);
        w.put(&self.calendar);
        w.put(&(self.flags & !PARTS | present));
        if let Some(sky) = &self.sky {
            write_sky(w, sky);
        }
        w.all(&self.sounds);
        w.all(&self.scene_types);
        w.put(&self.terrain_types);
        w.put(&MERGED_TEXTURES);
        w.put(&self.land_textures);
        w.all(&self.misc);
    }
}

fn read_region(id: u32, r: &mut Reader, layout: SkyLayout) -> Decoded<Region> {
    let [number, version] = r.get::<[u32; 2]>()?;
    let (name, land, calendar) = (r.get()?, r.get()?, r.get()?);
    let flags: u32 = r.get()?;
    let region = Region {
        id,
        number,
        version,
        name,
        land,
        calendar,
        flags: flags & !PARTS,
        sky: (flags & HAS_SKY != 0).then(|| read_sky(r, layout)).transpose()?,
        sounds: r.get_if(flags & HAS_SOUNDS != 0)?,
        scene_types: r.get_if(flags & HAS_SCENES != 0)?,
        terrain_types: r.get()?,
        land_textures: match r.get::<u32>()? {
            MERGED_TEXTURES => r.get()?,
            SHIFTED_PALETTES if r.is_old() => {
                skip_palette_shifts(r).map(|()| LandTextures::default())?
            }
            other => return Err(r.fault(format!("paints terrain by method {other}, not 0"))),
        },
        misc: r.get_if(flags & HAS_MISC != 0)?,
    };
    r.finish()?;
    Ok(region)
}

/// No later record has a place for these, so such a Region has no textures.
fn skip_palette_shifts(r: &mut Reader) -> Decoded<()> {
    for _ in 0..r.count()? {
        let (_texture, ranges) = r.get::<(u32, Vec<(u32, u32)>)>()?;
        // Each road code has a palette type for each range.
        let road_codes = r.count()?;
        r.bytes(road_codes.saturating_mul(4 + 4 * ranges.len()))?;
        let _palettes_by_terrain: Vec<(u32, u32)> = r.get()?;
    }
    Ok(())
}

fn read_sky(r: &mut Reader, layout: SkyLayout) -> Decoded<Sky> {
    let object = |r: &mut Reader| {
        Ok(SkyObject {
            times: r.get()?,
            angles: r.get()?,
            texture_velocity: r.get()?,
            model: r.get()?,
            script: r.get_if(layout == SkyLayout::NineWords)?,
            properties: r.get()?,
        })
    };
    let day = |r: &mut Reader| {
        let (chance, name, count) = (r.get()?, r.get()?, r.count()?);
        Ok(SkyDay { chance, name, objects: r.list_with(count, 32, object)?, times: r.get()? })
    };
    let (tick, light_tick, count) = (r.get()?, r.get()?, r.count()?);
    Ok(Sky { tick, light_tick, days: r.list_with(count, 16, day)? })
}

fn write_sky(w: &mut Writer, sky: &Sky) {
    let scripts = || sky.days.iter().flat_map(|day| &day.objects).map(|object| object.script);
    w.require(scripts().all(|s| s.is_some()) || scripts().all(|s| s.is_none()), || {
        "either every sky object has a script or none has".into()
    });
    w.put(&[sky.tick, sky.light_tick]);
    w.count::<u32>(sky.days.len(), "kinds of weather");
    for day in &sky.days {
        w.put(&day.chance);
        w.put(&day.name);
        w.count::<u32>(day.objects.len(), "sky objects");
        for object in &day.objects {
            w.all([&object.times, &object.angles, &object.texture_velocity]);
            w.put(&object.model);
            w.all(&object.script);
            w.put(&object.properties);
        }
        w.put(&day.times);
    }
}

impl Codec for Scene {
    fn key(&self) -> u32 {
        self.id
    }

    fn read(id: u32, r: &mut Reader) -> Decoded<Self> {
        Ok(Self { id, objects: r.get()? })
    }

    fn write(&self, w: &mut Writer) {
        w.put(&self.objects);
    }
}
