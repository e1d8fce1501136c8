//! Frames and simple shapes.

plain! {
    /// A place and a rotation.
    #[derive(Copy)]
    pub struct Frame {
        /// x, y, z.
        pub origin: [f32; 3],
        /// w, x, y, z as stored: it need not be valid. See [`Frame::placed_rotation`].
        pub rotation: [f32; 4],
    }

    /// The points `p` for which `normal · p + d` is zero.
    #[derive(Copy, Default)]
    pub struct Plane {
        /// Points to the positive side.
        pub normal: [f32; 3],
        /// Minus the distance from the origin along the normal.
        pub d: f32,
    }

    /// A sphere.
    #[derive(Copy, Default)]
    pub struct Sphere {
        /// Its middle.
        pub center: [f32; 3],
        /// Its radius.
        pub radius: f32,
    }

    /// An upright cylinder.
    #[derive(Copy, Default)]
    pub struct Cylinder {
        /// The middle of its lower end.
        pub base: [f32; 3],
        /// Its radius.
        pub radius: f32,
        /// Its height.
        pub height: f32,
    }

    /// A model that stands in a landblock or a room.
    #[derive(Copy, Default)]
    pub struct StaticObject {
        /// A Setup or a GfxObj.
        #[cfg_attr(feature = "serde", serde(with = "super::hex"))]
        pub model: u32,
        /// In the landblock's axes, indoors too.
        pub frame: Frame,
    }
}

impl Frame {
    /// At the origin, not turned.
    pub const IDENTITY: Self = Self::at([0.0; 3]);

    /// At `origin`, not turned.
    pub const fn at(origin: [f32; 3]) -> Self {
        Self { origin, rotation: [1.0, 0.0, 0.0, 0.0] }
    }

    /// The rotation that the game gives a cell, building or static with this frame: none, if the
    /// stored one is NaN or not of unit length.
    pub fn placed_rotation(&self) -> [f32; 4] {
        const SLACK: f32 = 0.001;
        let length = self.rotation.iter().map(|part| part * part).sum::<f32>().sqrt();
        if (length - 1.0).abs() <= SLACK { self.rotation } else { Self::IDENTITY.rotation }
    }
}

impl Default for Frame {
    fn default() -> Self {
        Self::IDENTITY
    }
}
