//! How a list of polygons is drawn.

use nitrogx::{PolygonAttributes, PolygonMode};

use crate::Texture;

/// The polygon attributes and the texture of a list. Start from [`SOLID`](Self::SOLID).
///
/// ```
/// # use nitrogx::PolygonAttributes;
/// # use nitrogx_scene::Style;
/// let glass = Style::SOLID.alpha(12).id(3).with(PolygonAttributes::FOG);
/// assert_eq!(glass.attributes.alpha(), 12);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Style {
    /// The parameter of `POLYGON_ATTR`.
    pub attributes: PolygonAttributes,
    /// The texture, or [`Texture::NONE`].
    pub texture: Texture,
}

impl Style {
    /// Opaque, unlit and untextured, with ID 0 and both sides drawn.
    pub const SOLID: Self =
        Self { attributes: PolygonAttributes::FRONT.union(PolygonAttributes::BACK), texture: Texture::NONE }.alpha(31);

    /// With one bit for each light that shines on it.
    pub const fn lights(self, lights: u8) -> Self {
        self.with_field(0, 4, lights)
    }

    /// With a way to combine colour and texture.
    pub const fn mode(self, mode: PolygonMode) -> Self {
        self.with_field(4, 2, mode as u8)
    }

    /// With an alpha: 31 is solid, 1 to 30 translucent, and 0 a wireframe.
    pub const fn alpha(self, alpha: u8) -> Self {
        self.with_field(16, 5, alpha)
    }

    /// With a polygon ID, 0 to 63.
    pub const fn id(self, id: u8) -> Self {
        self.with_field(24, 6, id)
    }

    /// With these flags set.
    pub const fn with(self, flags: PolygonAttributes) -> Self {
        Self { attributes: self.attributes.union(flags), ..self }
    }

    /// With these flags clear.
    pub const fn without(self, flags: PolygonAttributes) -> Self {
        Self { attributes: self.attributes.difference(flags), ..self }
    }

    /// With a texture.
    pub const fn texture(self, texture: Texture) -> Self {
        Self { texture, ..self }
    }

    const fn with_field(self, low: u32, count: u32, value: u8) -> Self {
        Self { attributes: PolygonAttributes(replace_field(self.attributes.0, low, count, value as u32)), ..self }
    }
}

/// `word` with its `count` bits from bit `low` up replaced by `value`.
pub(crate) const fn replace_field(word: u32, low: u32, count: u32, value: u32) -> u32 {
    assert!(value >> count == 0, "the value is too large for its field");
    (word & !(((1 << count) - 1) << low)) | (value << low)
}
