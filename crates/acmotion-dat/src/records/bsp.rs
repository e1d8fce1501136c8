//! Binary space partitions.

use super::{Plane, Sphere};

plain! {
    /// A tree as a flat list. Node 0 is the root, and a child comes after its parent. Decoding
    /// lists a node, then its positive side, then its negative side.
    #[derive(Default)]
    pub struct Bsp {
        /// At least one in a stored tree.
        pub nodes: Vec<BspNode>,
    }

    /// A node of a physics, drawing or cell tree. What its kind of tree does not store is zero or
    /// empty.
    pub struct BspNode {
        /// Its kind, which must agree with the children that it has.
        pub tag: BspTag,
        /// The splitting plane. Zero in a leaf, filler in a `BPOL`.
        pub plane: Plane,
        /// The index of the child on the plane's positive side.
        pub positive: Option<u32>,
        /// The index of the child on the plane's negative side.
        pub negative: Option<u32>,
        /// Bounds what is below. Means nothing in a leaf that is not solid; cell trees have none.
        pub sphere: Sphere,
        /// A leaf's number.
        pub leaf_index: i32,
        /// Whether a physics leaf is inside the model.
        pub solid: bool,
        /// Polygon ids, in physics leaves and in drawing nodes other than leaves.
        pub polygons: Vec<u16>,
        /// In a drawing tree's `PORT` nodes.
        pub portals: Vec<PortalPolygon>,
    }

    /// A drawing polygon that is an opening.
    #[derive(Copy, Default)]
    pub struct PortalPolygon {
        /// The polygon's id.
        pub polygon: i16,
        /// The index of the building's or cell's portal.
        pub portal: i16,
    }
}

/// A node's four letters, in reading order. Any tag not named here has a plane and no children.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct BspTag(pub [u8; 4]);

impl BspTag {
    /// A leaf.
    pub const LEAF: Self = Self(*b"LEAF");
    /// Two children, and portals.
    pub const PORTAL: Self = Self(*b"PORT");
    /// Two children. `BPIN` means the same.
    pub const BOTH: Self = Self(*b"BPnN");
    /// A positive child only. `BPIn` means the same.
    pub const POSITIVE: Self = Self(*b"BPnn");
    /// A negative child only. `BpIN` means the same.
    pub const NEGATIVE: Self = Self(*b"BpnN");
    /// No children: drawing trees list polygons in such nodes.
    pub const POLYGONS: Self = Self(*b"BPOL");

    /// Whether a node with this tag has a positive child.
    pub fn has_positive(self) -> bool {
        matches!(&self.0, b"PORT" | b"BPnN" | b"BPIN" | b"BPnn" | b"BPIn")
    }

    /// Whether a node with this tag has a negative child.
    pub fn has_negative(self) -> bool {
        matches!(&self.0, b"PORT" | b"BPnN" | b"BPIN" | b"BpnN" | b"BpIN")
    }
}

impl std::fmt::Debug for BspTag {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}", self.0.escape_ascii())
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for BspTag {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0.escape_ascii())
    }
}

impl BspNode {
    /// A node that splits space by `plane`, with the tag that fits its children.
    pub fn split(plane: Plane, positive: Option<u32>, negative: Option<u32>) -> Self {
        let tag = match (positive, negative) {
            (Some(_), Some(_)) => BspTag::BOTH,
            (Some(_), None) => BspTag::POSITIVE,
            (None, Some(_)) => BspTag::NEGATIVE,
            (None, None) => BspTag::POLYGONS,
        };
        Self { tag, plane, positive, negative, ..Self::default() }
    }

    /// Whether the tag is `LEAF`. Other nodes can be without children too.
    pub fn is_leaf(&self) -> bool {
        self.tag == BspTag::LEAF
    }
}

/// An empty leaf.
impl Default for BspNode {
    fn default() -> Self {
        Self {
            tag: BspTag::LEAF,
            plane: Plane::default(),
            positive: None,
            negative: None,
            sphere: Sphere::default(),
            leaf_index: 0,
            solid: false,
            polygons: Vec::new(),
            portals: Vec::new(),
        }
    }
}
