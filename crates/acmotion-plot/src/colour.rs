//! Colours.

/// Red, green, blue and opacity.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour(pub(crate) [u8; 4]);

impl Colour {
    /// For faults.
    pub const RED: Self = Self::rgb(214, 48, 49);
    /// For warnings.
    pub const ORANGE: Self = Self::rgb(243, 146, 20);
    /// For what went well.
    pub const GREEN: Self = Self::rgb(0, 132, 92);
    /// For a main line.
    pub const BLUE: Self = Self::rgb(24, 96, 208);
    /// For what is in the air.
    pub const PURPLE: Self = Self::rgb(142, 60, 190);
    /// For what matters less.
    pub const GREY: Self = Self::rgb(112, 116, 122);
    /// For text.
    pub const BLACK: Self = Self::rgb(32, 36, 42);

    pub(crate) const WHITE: Self = Self::rgb(255, 255, 255);
    pub(crate) const PAPER: Self = Self::rgb(250, 248, 243);
    pub(crate) const PANEL: Self = Self::rgb(238, 235, 227);

    /// An opaque colour.
    pub const fn rgb(red: u8, green: u8, blue: u8) -> Self {
        Self([red, green, blue, 255])
    }

    /// One of eight colours that are easy to tell apart. They then repeat.
    pub fn series(index: usize) -> Self {
        let more = [Self::rgb(0, 160, 184), Self::rgb(224, 84, 160), Self::rgb(128, 84, 44)];
        [Self::BLUE, Self::ORANGE, Self::PURPLE, Self::GREEN, Self::RED, more[0], more[1], more[2]]
            [index % 8]
    }

    /// With an opacity from 0 to 1.
    pub(crate) fn faded(self, opacity: f32) -> Self {
        let [red, green, blue, _] = self.0;
        Self([red, green, blue, (opacity * 255.0) as u8])
    }

    /// Darker below 1, and lighter above.
    pub(crate) fn lit(self, light: f32) -> Self {
        let [red, green, blue, _] = self.0.map(|part| (f32::from(part) * light) as u8);
        Self([red, green, blue, self.0[3]])
    }

    pub(crate) fn mixed(self, other: Self, share: f32) -> Self {
        let mix = |from: u8, to: u8| {
            (f32::from(from) * (1.0 - share) + f32::from(to) * share + 0.5) as u8
        };
        Self(std::array::from_fn(|part| mix(self.0[part], other.0[part])))
    }
}
