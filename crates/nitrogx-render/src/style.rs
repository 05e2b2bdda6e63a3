//! A polygon's attributes and texture, decoded for the rasteriser.

use core::num::NonZeroU32;

use nitrogx_types::bits::from_halves;
use nitrogx_types::{
    DisplayControl, Polygon, PolygonAttributes, PolygonMode, RenderRegisters, TextureParameters, Wrap,
};

use crate::Texture;
use crate::planes::attribute;
use crate::shape::Paint;
use crate::texture::QUICK_TEXELS;

/// Which kernel writes a polygon's pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Landing {
    /// Every pixel is solid or dropped, and takes the usual depth test.
    Opaque,
    /// Pixels may be translucent.
    Blended,
    /// The depth-equal test, and every ordinary polygon of a frame that is being inspected.
    General,
    /// A shadow, which the stencil lets through.
    Shadow,
    /// A shadow mask, which writes the stencil and no pixel.
    Mask,
}

impl Landing {
    #[inline(always)]
    pub(crate) fn of(paint: Paint) -> Self {
        match paint.landing {
            0 => Self::Opaque,
            1 => Self::Blended,
            2 => Self::General,
            3 => Self::Shadow,
            _ => Self::Mask,
        }
    }

    #[inline(always)]
    pub(crate) fn uses_stencil(self) -> bool {
        matches!(self, Self::Shadow | Self::Mask)
    }
}

/// How a texel and a vertex colour become a pixel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shading {
    Modulate,
    Decal,
    Toon,
    Highlight,
}

/// What the loops over tiles branch on.
#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub(crate) struct TileFlags(u8);

bitflags::bitflags! {
    impl TileFlags: u8 {
        /// Its texture is in the cache, and has at most [`QUICK_TEXELS`].
        const QUICK_TEXTURE = 1 << 0;
        /// It has any other texture.
        const SLOW_TEXTURE = 1 << 1;
        /// Its colours take more than modulation, or it is a wireframe.
        const EFFECTS = 1 << 2;
        const WIREFRAME = 1 << 3;
        /// Its polygon's alpha is 1 to 30.
        const NEVER_SOLID = 1 << 4;
        /// Some of its rows are interpolated linearly.
        const SOME_LINEAR = 1 << 5;
        /// Some of its rows are interpolated in perspective.
        const SOME_PERSPECTIVE = 1 << 6;
        /// Some of its rows have two ends of different colours.
        const GRADIENT = 1 << 7;
    }
}

/// Wraps a pair of coordinates s and t, and turns it into the texel's index, `t * width + s`.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sampler {
    /// The bits that repeating keeps.
    pub(crate) keep: i32,
    /// The largest coordinate.
    pub(crate) limit: i32,
    /// Twice the size, less one: a mirrored coordinate `c` is the smaller of `c` and `fold - c`.
    pub(crate) fold: i32,
    /// 1 and the width.
    pub(crate) strides: i32,
}

impl Sampler {
    fn new(parameters: TextureParameters) -> Self {
        let axis = |axis: u32, size: i16| match parameters.wrap(axis) {
            Wrap::Clamp => [-1, size - 1, 2 * size - 1],
            Wrap::Repeat => [size - 1, size - 1, 2 * size - 1],
            Wrap::Mirror => [2 * size - 1; 3],
        };
        let width = parameters.width() as i16;
        let (s, t) = (axis(0, width), axis(1, parameters.height() as i16));
        let [keep, limit, fold] = [0, 1, 2].map(|index| from_halves([s[index], t[index]]) as i32);
        Self { keep, limit, fold, strides: from_halves([1, width]) as i32 }
    }
}

/// What a run of polygons have in common.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Style {
    pub(crate) attributes: PolygonAttributes,
    /// The attribute word of its pixels, before edge flags and coverage.
    pub(crate) pixel_attributes: i32,
    /// `2 * (alpha + 1)` in the high half, so that alpha modulates by the same shift as colour.
    pub(crate) alpha_factor: i32,
    pub(crate) sampler: Sampler,
    pub(crate) texture: Option<Texture>,
    /// Where the texture lies in the cache. One that is not there is sampled straight from memory.
    pub(crate) cached_at: Option<NonZeroU32>,
    pub(crate) flags: TileFlags,
    pub(crate) landing: Landing,
    pub(crate) shading: Shading,

    /// Whether both runs of a span are drawn whatever the fill rules say.
    pub(crate) fills_all_edges: bool,
}

impl Style {
    #[inline]
    pub(crate) fn new(polygon: &Polygon, registers: &RenderRegisters) -> Self {
        let (attributes, control) = (polygon.attributes, registers.control);
        let texture = Texture::of(polygon).filter(|_| control.contains(DisplayControl::TEXTURING));
        let (mode, alpha) = (attributes.mode(), attributes.alpha());
        let shading = match mode {
            PolygonMode::Decal | PolygonMode::Shadow if texture.is_some() => Shading::Decal,
            PolygonMode::Toon if control.contains(DisplayControl::HIGHLIGHT) => Shading::Highlight,
            PolygonMode::Toon => Shading::Toon,
            _ => Shading::Modulate,
        };
        let has_texel_alpha = texture.is_some() && polygon.texture.format().is_translucent();
        let landing = match mode {
            PolygonMode::Shadow if attributes.id() == 0 => Landing::Mask,
            PolygonMode::Shadow => Landing::Shadow,
            _ if attributes.contains(PolygonAttributes::DEPTH_EQUAL) => Landing::General,
            _ if matches!(alpha, 1..=30) || has_texel_alpha => Landing::Blended,
            _ => Landing::Opaque,
        };
        let mut flags = TileFlags::empty();
        flags.set(TileFlags::EFFECTS, shading != Shading::Modulate || alpha == 0);
        flags.set(TileFlags::SLOW_TEXTURE, texture.is_some());
        flags.set(TileFlags::NEVER_SOLID, matches!(alpha, 1..=30));
        flags.set(TileFlags::WIREFRAME, alpha == 0);

        let flag = |from: PolygonAttributes, to: i32| if attributes.contains(from) { to } else { 0 };
        Self {
            attributes,
            pixel_attributes: (i32::from(attributes.id()) << attribute::OPAQUE_ID_SHIFT)
                | flag(PolygonAttributes::FOG, attribute::FOG)
                | flag(PolygonAttributes::TRANSLUCENT_DEPTH, attribute::WRITES_DEPTH),
            alpha_factor: (2 * (i32::from(alpha) + 1)) << 16,
            sampler: if texture.is_some() { Sampler::new(polygon.texture) } else { Sampler::default() },
            texture,
            cached_at: None,
            flags,
            landing,
            shading,
            fills_all_edges: control.has_second_layer()
                || alpha == 0
                || (alpha < 31 && control.contains(DisplayControl::BLENDING)),
        }
    }

    #[inline(always)]
    pub(crate) fn is_wireframe(&self) -> bool {
        self.flags.contains(TileFlags::WIREFRAME)
    }

    pub(crate) fn paint(&self, index: u16) -> Paint {
        Paint { landing: self.landing as u8, flags: self.flags, style: index }
    }

    /// Samples the texture from this place in the cache's pool.
    pub(crate) fn use_cache(&mut self, start: NonZeroU32) {
        self.cached_at = Some(start);
        if self.texture.is_some_and(|texture| texture.size() <= QUICK_TEXELS) {
            self.flags = (self.flags - TileFlags::SLOW_TEXTURE) | TileFlags::QUICK_TEXTURE;
        }
    }
}
