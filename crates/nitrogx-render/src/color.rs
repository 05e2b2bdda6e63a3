//! Arithmetic on vectors of colours.

use fearless_simd::prelude::*;
use nitrogx_types::lanes::{Halves, Ints, Lanes};

pub(crate) const ALPHA_SHIFT: u32 = 24;
pub(crate) const RGB: i32 = 0x00FF_FFFF;
/// The least colour word whose alpha is 31.
pub(crate) const SOLID: i32 = 31 << ALPHA_SHIFT;

/// A colour in each lane, with sixteen bits for each channel to be multiplied in.
#[derive(Clone, Copy)]
pub(crate) struct Channels<S: Simd> {
    pub(crate) red_blue: Halves<S>,
    pub(crate) green_alpha: Halves<S>,
}

impl<S: Simd> Channels<S> {
    #[inline(always)]
    pub(crate) fn unpack(simd: S, color: Ints<S>) -> Self {
        Self { red_blue: simd.halves(color) & 0xFF, green_alpha: simd.halves(color) >> 8 }
    }

    #[inline(always)]
    pub(crate) fn pack(self, simd: S) -> Ints<S> {
        simd.join(self.red_blue | (self.green_alpha << 8))
    }

    /// One weight for the colour channels, and another for alpha.
    #[inline(always)]
    pub(crate) fn weights(simd: S, color: Ints<S>, alpha: Ints<S>) -> Self {
        Self { red_blue: simd.halves(color | (color << 16)), green_alpha: simd.halves(color | (alpha << 16)) }
    }

    /// `(to * weight + self * (2^bits - weight)) >> bits`, for each channel.
    #[inline(always)]
    pub(crate) fn toward(self, to: Self, weights: Self, bits: u32) -> Self {
        Self {
            red_blue: self.red_blue + (((to.red_blue - self.red_blue) * weights.red_blue) >> bits),
            green_alpha: self.green_alpha + (((to.green_alpha - self.green_alpha) * weights.green_alpha) >> bits),
        }
    }
}

/// [`Channels::toward`] on packed colours.
#[inline(always)]
pub(crate) fn mix<S: Simd>(simd: S, from: Ints<S>, to: Ints<S>, weights: Channels<S>, bits: u32) -> Ints<S> {
    Channels::unpack(simd, from).toward(Channels::unpack(simd, to), weights, bits).pack(simd)
}

/// A table of colours, one channel at a time.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ColorTable<const N: usize>([[u8; N]; 3]);

impl<const N: usize> ColorTable<N> {
    pub(crate) fn new(color: impl Fn(usize) -> nitrogx_types::Rgb5) -> Self {
        let colors: [[u8; 4]; N] = core::array::from_fn(|index| color(index).widen(0).to_bits().to_le_bytes());
        Self(core::array::from_fn(|channel| colors.map(|color| color[channel])))
    }

    /// The colours at some indices, with alpha 0.
    #[inline(always)]
    pub(crate) fn look_up<S: Simd>(&self, simd: S, index: Ints<S>) -> Ints<S> {
        let [red, green, blue] = &self.0;
        simd.look_up(red, index) | (simd.look_up(green, index) << 8) | (simd.look_up(blue, index) << 16)
    }
}
