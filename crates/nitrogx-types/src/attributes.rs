//! The parameters of `POLYGON_ATTR` and `BEGIN_VTXS`.

use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};

use crate::bits::field;

/// How a polygon's vertex colour and texture combine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PolygonMode {
    /// Their product.
    #[default]
    Modulate,
    /// The texture over the colour.
    Decal,
    /// Toon or highlight shading, as `DISP3DCNT` says.
    Toon,
    /// A shadow volume: its mask with ID 0, else the shadow.
    Shadow,
}

/// The parameter of `POLYGON_ATTR`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable, Serialize, Deserialize)]
#[repr(transparent)]
pub struct PolygonAttributes(pub u32);

bitflags::bitflags! {
    impl PolygonAttributes: u32 {
        /// Draw the polygon when it faces away.
        const BACK = 1 << 6;
        /// Draw the polygon when it faces the viewer.
        const FRONT = 1 << 7;
        /// Translucent pixels write their depth.
        const TRANSLUCENT_DEPTH = 1 << 11;
        /// Clip at the far plane. Without this, a polygon that crosses it is dropped.
        const CLIP_FAR = 1 << 12;
        /// Keep a polygon of one dot beyond `DISP_1DOT_DEPTH`.
        const FAR_DOTS = 1 << 13;
        /// The depth test passes on nearly equal depth, not on less.
        const DEPTH_EQUAL = 1 << 14;
        /// Fog applies.
        const FOG = 1 << 15;
        const _ = !0;
    }
}

impl PolygonAttributes {
    /// One bit for each enabled light.
    #[inline]
    pub const fn lights(self) -> u32 {
        field(self.0, 0, 4)
    }

    /// How colour and texture combine.
    #[inline]
    pub const fn mode(self) -> PolygonMode {
        match field(self.0, 4, 2) {
            0 => PolygonMode::Modulate,
            1 => PolygonMode::Decal,
            2 => PolygonMode::Toon,
            _ => PolygonMode::Shadow,
        }
    }

    /// 31 is solid, 1 to 30 translucent, and 0 a wireframe.
    #[inline]
    pub const fn alpha(self) -> u8 {
        field(self.0, 16, 5) as u8
    }

    /// The polygon ID, 0 to 63.
    #[inline]
    pub const fn id(self) -> u8 {
        field(self.0, 24, 6) as u8
    }
}

/// How vertices form polygons: the parameter of `BEGIN_VTXS`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Primitive {
    /// Three vertices each.
    #[default]
    Triangles,
    /// Four vertices each.
    Quads,
    /// Three vertices, then one for each further triangle.
    TriangleStrip,
    /// Four vertices, then two for each further quad.
    QuadStrip,
}

impl Primitive {
    /// Decodes the parameter of `BEGIN_VTXS`.
    #[inline]
    pub const fn from_parameter(parameter: u32) -> Self {
        [Self::Triangles, Self::Quads, Self::TriangleStrip, Self::QuadStrip][parameter as usize & 3]
    }

    /// How many vertices a polygon has before clipping.
    #[inline]
    pub const fn corners(self) -> usize {
        3 + (self as usize & 1)
    }

    /// Whether each polygon starts with two vertices of the one before.
    #[inline]
    pub const fn is_strip(self) -> bool {
        matches!(self, Self::TriangleStrip | Self::QuadStrip)
    }
}
