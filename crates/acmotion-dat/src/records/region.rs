//! What all landblocks share.

plain! {
    /// Heights, terrain types, scenery, calendar and sky (id 0x13000000).
    #[derive(Default)]
    pub struct Region {
        /// The record's id.
        #[cfg_attr(feature = "serde", serde(with = "super::hex"))]
        pub id: u32,
        /// 1 for Dereth.
        pub number: u32,
        /// The layout's version.
        pub version: u32,
        /// Its name.
        pub name: String,
        /// The grid and its heights.
        pub land: LandDefs,
        /// The game's time.
        pub calendar: Calendar,
        /// Bits of the part mask that announce nothing, such as 4 and 8.
        pub flags: u32,
        /// The sky.
        pub sky: Option<Sky>,
        /// Sounds of the outdoors.
        pub sounds: Option<Vec<AmbientSounds>>,
        /// The scenery that terrain types choose from.
        pub scene_types: Option<Vec<SceneType>>,
        /// By the type in a landblock's terrain word.
        pub terrain_types: Vec<TerrainType>,
        /// How terrain is painted.
        pub land_textures: LandTextures,
        /// A version, the map, the test map and its size, and two ids for tests.
        pub misc: Option<[u32; 6]>,
    }

    /// The terrain grid. The game uses only `heights`.
    pub struct LandDefs {
        /// Landblocks along each side of the world.
        pub blocks: [i32; 2],
        /// The side of a terrain square.
        pub square_length: f32,
        /// Squares along a landblock's side.
        pub squares_per_block: i32,
        /// Points along a square's side, less one.
        pub vertices_per_square: i32,
        /// The tallest object.
        pub max_object_height: f32,
        /// The height of the sky.
        pub sky_height: f32,
        /// The width of a road.
        pub road_width: f32,
        #[cfg_attr(feature = "serde", serde(serialize_with = "super::as_slice"))]
        /// The height for each byte in a landblock. Not linear in retail files.
        pub heights: [f32; 256],
    }

    /// The game's time.
    #[derive(Default)]
    pub struct Calendar {
        /// Seconds into the year when the clock reads zero.
        pub zero_time: f64,
        /// The year then.
        pub zero_year: u32,
        /// Seconds in a day.
        pub day_length: f32,
        /// Days in a year.
        pub days_per_year: u32,
        /// What follows a year's number.
        pub year_name: String,
        /// The hours.
        pub times_of_day: Vec<TimeOfDay>,
        /// The days' names.
        pub weekdays: Vec<String>,
        /// Each month's first day and name.
        pub seasons: Vec<(u32, String)>,
    }

    /// A named hour.
    #[derive(Default)]
    pub struct TimeOfDay {
        /// As a fraction of the day.
        pub start: f32,
        /// Whether it is dark.
        pub is_night: bool,
        /// Its name.
        pub name: String,
    }

    /// The sky.
    #[derive(Default)]
    pub struct Sky {
        /// Seconds between updates of its objects.
        pub tick: f64,
        /// Seconds between updates of its light.
        pub light_tick: f64,
        /// The kinds of weather.
        pub days: Vec<SkyDay>,
    }

    /// One kind of weather.
    #[derive(Default)]
    pub struct SkyDay {
        /// How often it comes.
        pub chance: f32,
        /// Its name.
        pub name: String,
        /// Sun, moons and clouds.
        pub objects: Vec<SkyObject>,
        /// The light through the day.
        pub times: Vec<SkyTime>,
    }

    /// A thing in the sky.
    #[derive(Copy, Default)]
    pub struct SkyObject {
        /// When it rises and sets, as fractions of the day.
        pub times: [f32; 2],
        /// Where it rises and sets, in degrees.
        pub angles: [f32; 2],
        /// How its texture scrolls.
        pub texture_velocity: [f32; 2],
        /// Its GfxObj.
        #[cfg_attr(feature = "serde", serde(with = "super::hex"))]
        pub model: u32,
        /// Its effect script. Files up to July 2012 have none for any object.
        #[cfg_attr(feature = "serde", serde(with = "super::hex"))]
        pub script: Option<u32>,
        /// Drawing bits.
        pub properties: u32,
    }

    /// The light from one time of day on. Colours are 0xAARRGGBB.
    #[derive(Default)]
    pub struct SkyTime {
        /// As a fraction of the day.
        pub start: f32,
        /// The sun's strength.
        pub sun_brightness: f32,
        /// In degrees.
        pub sun_heading: f32,
        /// In degrees.
        pub sun_pitch: f32,
        /// The sun's colour.
        #[cfg_attr(feature = "serde", serde(with = "super::hex"))]
        pub sun_color: u32,
        /// The strength of the light from all sides.
        pub ambient_brightness: f32,
        /// Its colour.
        #[cfg_attr(feature = "serde", serde(with = "super::hex"))]
        pub ambient_color: u32,
        /// Where fog starts and where it is full.
        pub fog_range: [f32; 2],
        /// The fog's colour.
        #[cfg_attr(feature = "serde", serde(with = "super::hex"))]
        pub fog_color: u32,
        /// Not zero if there is fog.
        pub fog: u32,
        /// How the sky's objects differ.
        pub changes: Vec<SkyChange>,
    }

    /// A change to a sky object.
    #[derive(Copy, Default)]
    pub struct SkyChange {
        /// The object's index.
        pub object: u32,
        /// Its new GfxObj, or 0.
        #[cfg_attr(feature = "serde", serde(with = "super::hex"))]
        pub model: u32,
        /// In degrees.
        pub rotation: f32,
        /// How much shows through.
        pub transparency: f32,
        /// Its glow.
        pub luminosity: f32,
        /// Its brightest.
        pub max_brightness: f32,
    }

    /// The sounds of one kind of place.
    #[derive(Default)]
    pub struct AmbientSounds {
        /// A sound table.
        #[cfg_attr(feature = "serde", serde(with = "super::hex"))]
        pub table: u32,
        /// What plays from it.
        pub sounds: Vec<AmbientSound>,
    }

    /// A sound that plays now and then.
    #[derive(Copy, Default)]
    pub struct AmbientSound {
        /// The table's key.
        pub sound: u32,
        /// Its loudness.
        pub volume: f32,
        /// The chance that it plays.
        pub chance: f32,
        /// The least and most seconds between tries.
        pub interval: [f32; 2],
    }

    /// A choice of Scenes.
    #[derive(Default)]
    pub struct SceneType {
        /// An index into the Region's sounds, or -1.
        pub sounds: i32,
        /// Scene ids.
        #[cfg_attr(feature = "serde", serde(with = "super::hex"))]
        pub scenes: Vec<u32>,
    }

    /// Grass, rock, water and so on.
    #[derive(Default)]
    pub struct TerrainType {
        /// Its name.
        pub name: String,
        /// Its colour on the map, 0xAARRGGBB.
        #[cfg_attr(feature = "serde", serde(with = "super::hex"))]
        pub color: u32,
        /// By the scene type in a terrain word: an index into the Region's, or -1.
        pub scene_types: Vec<i32>,
    }

    /// How terrain is painted. A mask is a corner code and a SurfaceTexture.
    #[derive(Default)]
    pub struct LandTextures {
        /// Pixels along a square's side.
        pub size: u32,
        /// Blend a corner in.
        #[cfg_attr(feature = "serde", serde(with = "super::hex"))]
        pub corner_masks: Vec<(u32, u32)>,
        /// Blend a side in.
        #[cfg_attr(feature = "serde", serde(with = "super::hex"))]
        pub side_masks: Vec<(u32, u32)>,
        /// Blend a road in.
        #[cfg_attr(feature = "serde", serde(with = "super::hex"))]
        pub road_masks: Vec<(u32, u32)>,
        /// The picture of each terrain type.
        pub terrain: Vec<TerrainTexture>,
    }

    /// The picture of one terrain type. Each range is a maximum, then a minimum.
    #[derive(Copy, Default)]
    pub struct TerrainTexture {
        /// The type; 32 is the road.
        pub terrain_type: u32,
        /// A SurfaceTexture.
        #[cfg_attr(feature = "serde", serde(with = "super::hex"))]
        pub texture: u32,
        /// Repeats along a square's side.
        pub tiling: u32,
        /// How a point's brightness varies.
        pub brightness: [u32; 2],
        /// How its saturation varies.
        pub saturation: [u32; 2],
        /// How its hue varies.
        pub hue: [u32; 2],
        /// Repeats of the detail texture.
        pub detail_tiling: u32,
        /// A SurfaceTexture for close up.
        #[cfg_attr(feature = "serde", serde(with = "super::hex"))]
        pub detail_texture: u32,
    }
}

impl Region {
    /// The id of the game's one Region.
    pub const ID: u32 = 0x1300_0000;

    /// The Scenes that a landblock's terrain word chooses from.
    pub fn scenes(&self, terrain_word: u16) -> &[u32] {
        let find = || {
            let terrain = self.terrain_types.get(usize::from(terrain_word >> 2 & 31))?;
            let index = *terrain.scene_types.get(usize::from(terrain_word >> 11))?;
            self.scene_types.as_ref()?.get(usize::try_from(index).ok()?)
        };
        find().map_or(&[], |scene_type| &scene_type.scenes)
    }
}

/// The game's grid, with every height twice its index.
impl Default for LandDefs {
    fn default() -> Self {
        Self {
            blocks: [255; 2],
            square_length: 24.0,
            squares_per_block: 8,
            vertices_per_square: 1,
            max_object_height: 200.0,
            sky_height: 1000.0,
            road_width: 5.0,
            heights: std::array::from_fn(|index| 2.0 * index as f32),
        }
    }
}
