//! Texture memory, and the parameter of `TEXIMAGE_PARAM`.

use core::fmt;

use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};

use crate::bits::{bit, field};

/// One of the two memories that the rendering engine reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Space {
    /// Texels and the rear bitmap.
    Texture,
    /// Palettes.
    Palette,
}

impl Space {
    /// The size in bytes, at which addresses wrap.
    #[inline]
    pub const fn size(self) -> usize {
        match self {
            Self::Texture => 512 << 10,
            Self::Palette => 128 << 10,
        }
    }
}

impl fmt::Display for Space {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(["texture", "palette"][*self as usize])
    }
}

/// How texels are stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextureFormat {
    /// No texture.
    None,
    /// Three bits of alpha over a 5-bit palette index.
    A3I5,
    /// A 2-bit palette index.
    Palette4,
    /// A 4-bit palette index.
    Palette16,
    /// An 8-bit palette index.
    Palette256,
    /// Blocks of 4x4 two-bit codes, each block with colours of its own.
    Compressed,
    /// Five bits of alpha over a 3-bit palette index.
    A5I3,
    /// A 15-bit colour and a bit of alpha.
    Direct,
}

impl TextureFormat {
    /// The size of one texel.
    #[inline]
    pub const fn bits_per_texel(self) -> usize {
        [0, 8, 2, 4, 8, 2, 8, 16][self as usize]
    }

    /// Whether a texel can be partly transparent.
    #[inline]
    pub const fn is_translucent(self) -> bool {
        matches!(self, Self::A3I5 | Self::A5I3)
    }
}

/// What a coordinate outside the texture samples.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wrap {
    /// The nearest edge.
    Clamp,
    /// The next copy.
    Repeat,
    /// The next copy, every other one flipped.
    Mirror,
}

/// Where a vertex's texture coordinate comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TexcoordSource {
    /// `TEXCOORD`, as it is.
    Raw,
    /// `TEXCOORD`, through the texture matrix.
    Texcoord,
    /// `NORMAL`, through the texture matrix.
    Normal,
    /// The vertex, through the texture matrix.
    Vertex,
}

/// The parameter of `TEXIMAGE_PARAM`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable, Serialize, Deserialize)]
#[repr(transparent)]
pub struct TextureParameters(pub u32);

impl TextureParameters {
    /// The byte offset of the first texel in texture memory.
    #[inline]
    pub const fn address(self) -> usize {
        field(self.0, 0, 16) as usize * 8
    }

    /// Wrapping along s (axis 0) or t (axis 1).
    #[inline]
    pub const fn wrap(self, axis: u32) -> Wrap {
        match (bit(self.0, 16 + axis), bit(self.0, 18 + axis)) {
            (false, _) => Wrap::Clamp,
            (true, false) => Wrap::Repeat,
            (true, true) => Wrap::Mirror,
        }
    }

    /// 8 to 1024 texels.
    #[inline]
    pub const fn width(self) -> usize {
        8 << field(self.0, 20, 3)
    }

    /// 8 to 1024 texels.
    #[inline]
    pub const fn height(self) -> usize {
        8 << field(self.0, 23, 3)
    }

    /// How texels are stored.
    #[inline]
    pub const fn format(self) -> TextureFormat {
        use TextureFormat::{A3I5, A5I3, Compressed, Direct, None, Palette4, Palette16, Palette256};
        [None, A3I5, Palette4, Palette16, Palette256, Compressed, A5I3, Direct][field(self.0, 26, 3) as usize]
    }

    /// Whether index 0 of a plain paletted format is transparent.
    #[inline]
    pub const fn transparent_zero(self) -> bool {
        bit(self.0, 29)
    }

    /// Where texture coordinates come from.
    #[inline]
    pub const fn source(self) -> TexcoordSource {
        match self.0 >> 30 {
            0 => TexcoordSource::Raw,
            1 => TexcoordSource::Texcoord,
            2 => TexcoordSource::Normal,
            _ => TexcoordSource::Vertex,
        }
    }
}
