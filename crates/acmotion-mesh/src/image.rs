//! Pixels.

/// Red, green, blue and opacity. The colour is not multiplied by the opacity.
pub type Rgba = [u8; 4];

/// Pixels in rows, from the top left, where both texture coordinates are 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image {
    width: u32,
    height: u32,
    pixels: Vec<Rgba>,
}

/// Unpacks the files' 0xAARRGGBB.
pub(crate) fn rgba(color: u32) -> Rgba {
    let [a, r, g, b] = color.to_be_bytes();
    [r, g, b, a]
}

impl Image {
    /// `None` unless there are `width` times `height` pixels, and at least one.
    pub fn new(width: u32, height: u32, pixels: Vec<Rgba>) -> Option<Self> {
        let fits = pixels.len() as u64 == u64::from(width) * u64::from(height);
        (fits && !pixels.is_empty()).then_some(Self { width, height, pixels })
    }

    /// One pixel.
    pub fn flat(color: Rgba) -> Self {
        Self { width: 1, height: 1, pixels: vec![color] }
    }

    /// In pixels.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// In pixels.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// Row after row.
    pub fn pixels(&self) -> &[Rgba] {
        &self.pixels
    }

    /// The next level of a mip chain, half as wide and high, or `None` after one pixel. Colours
    /// count by their opacity, so that holes leave no dark fringe.
    pub fn halved(&self) -> Option<Self> {
        let pixel = |x: u32, y: u32| {
            let mut sum = [0_u32; 4];
            for (right, down) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
                let [r, g, b, a] = self.at(2 * x + right, 2 * y + down).map(u32::from);
                sum = [sum[0] + r * a, sum[1] + g * a, sum[2] + b * a, sum[3] + a];
            }
            let weight = sum[3].max(1);
            [sum[0] / weight, sum[1] / weight, sum[2] / weight, sum[3] / 4].map(|mean| mean as u8)
        };
        (self.pixels.len() > 1)
            .then(|| Self::from_fn((self.width / 2).max(1), (self.height / 2).max(1), pixel))
    }

    /// The same image, `side` pixels square.
    pub(crate) fn squared(&self, side: u32) -> Self {
        if self.width.min(self.height) >= 2 * side
            && let Some(smaller) = self.halved()
        {
            return smaller.squared(side);
        }
        Self::from_fn(side, side, |x, y| self.at(x * self.width / side, y * self.height / side))
    }

    /// Repeats beyond its edges.
    pub(crate) fn at(&self, x: u32, y: u32) -> Rgba {
        self.pixels[(y % self.height * self.width + x % self.width) as usize]
    }

    pub(crate) fn from_fn(width: u32, height: u32, pixel: impl Fn(u32, u32) -> Rgba) -> Self {
        let pixels = (0..width * height).map(|i| pixel(i % width, i / width)).collect();
        Self { width, height, pixels }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_size_halves_down_to_one_pixel_as_adapters_expect() {
        let mut random = fastrand::Rng::with_seed(6);
        for _ in 0..50 {
            let (width, height) = (random.u32(1..40), random.u32(1..40));
            let image = Image::from_fn(width, height, |_, _| [9, 8, 7, 255]);
            let levels: Vec<_> = std::iter::successors(Some(image), Image::halved).collect();
            assert_eq!(levels.len() as u32, width.max(height).ilog2() + 1);
            assert_eq!(levels.last(), Some(&Image::flat([9, 8, 7, 255])));
        }
    }
}
