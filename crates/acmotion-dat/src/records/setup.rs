//! Jointed models.

use super::{Cylinder, Frame, KeyFrame, Sphere};

plain! {
    /// A model of several parts, with the shapes that collide (ids 0x02......).
    #[derive(Default)]
    pub struct Setup {
        /// The record's id.
        #[cfg_attr(feature = "serde", serde(with = "super::hex"))]
        pub id: u32,
        /// [`Setup::FREE_HEADING`], [`Setup::PHYSICS_HINT`] and bits with no known meaning.
        pub flags: u32,
        /// Each part's GfxObj.
        #[cfg_attr(feature = "serde", serde(with = "super::hex"))]
        pub parts: Vec<u32>,
        /// Each part's parent. Posing does not use it: part frames are absolute.
        pub parents: Option<Vec<u32>>,
        /// Each part's scale.
        pub part_scales: Option<Vec<[f32; 3]>>,
        /// Where held things go.
        pub holding_locations: Vec<Attachment>,
        /// Where it joins other things.
        pub connection_points: Vec<Attachment>,
        /// Poses for when no clip plays.
        pub placements: Vec<Placement>,
        /// Collision cylinders.
        pub cylinders: Vec<Cylinder>,
        /// Collision spheres.
        pub spheres: Vec<Sphere>,
        /// Its height.
        pub height: f32,
        /// Its radius.
        pub radius: f32,
        /// The highest step that it climbs.
        pub step_up: f32,
        /// The deepest step that it follows down.
        pub step_down: f32,
        /// Bounds it, to find the cells that it touches.
        pub sorting_sphere: Sphere,
        /// Bounds it for the mouse.
        pub selection_sphere: Sphere,
        /// The lights that it carries.
        pub lights: Vec<Light>,
        /// An Animation, or 0.
        #[cfg_attr(feature = "serde", serde(with = "super::hex"))]
        pub default_animation: u32,
        /// An effect script, or 0.
        #[cfg_attr(feature = "serde", serde(with = "super::hex"))]
        pub default_script: u32,
        /// A MotionTable, or 0, as for the human Setup.
        #[cfg_attr(feature = "serde", serde(with = "super::hex"))]
        pub default_motion_table: u32,
        /// A sound table, or 0.
        #[cfg_attr(feature = "serde", serde(with = "super::hex"))]
        pub default_sound_table: u32,
        /// A table of effect scripts, or 0.
        #[cfg_attr(feature = "serde", serde(with = "super::hex"))]
        pub default_script_table: u32,
    }

    /// A named place on a part.
    #[derive(Copy, Default)]
    pub struct Attachment {
        /// Which place, such as the right hand.
        pub key: u32,
        /// The part's index.
        pub part: i32,
        /// In that part's axes.
        pub frame: Frame,
    }

    /// A still pose.
    #[derive(Default)]
    pub struct Placement {
        /// Which pose: 0 is the default and 101 is resting.
        pub key: u32,
        /// A frame for every part.
        pub pose: KeyFrame,
    }

    /// A point light.
    #[derive(Copy, Default)]
    pub struct Light {
        /// Its number.
        pub key: u32,
        /// In the body's axes.
        pub frame: Frame,
        /// 0xAARRGGBB.
        #[cfg_attr(feature = "serde", serde(with = "super::hex"))]
        pub color: u32,
        /// Its brightness.
        pub intensity: f32,
        /// Its reach.
        pub falloff: f32,
        /// Filler in retail files.
        pub cone_angle: f32,
    }
}

impl Setup {
    /// A bit of `flags`: the model may point in any direction.
    pub const FREE_HEADING: u32 = 4;
    /// A bit of `flags`: a part has a physics tree. Only a hint: look at the parts.
    pub const PHYSICS_HINT: u32 = 8;

    /// The pose with this key, or else pose 0.
    pub fn placement(&self, key: u32) -> Option<&KeyFrame> {
        let find = |key| self.placements.iter().rfind(|placement| placement.key == key);
        find(key).or_else(|| find(0)).map(|placement| &placement.pose)
    }
}
