//! Lights and materials.
//!
//! No colour decides a polygon's fate, so `NORMAL` only joins a queue and hands out a ticket. The queue is lit a vector
//! at a time, when a colour is needed or the lights are about to change.

use fearless_simd::prelude::*;
use nitrogx_types::bits::{bit, signed_field};
use nitrogx_types::lanes::{Ints, Lanes, MAX_LANES};
use nitrogx_types::{Rgb5, kernel};
use serde::{Deserialize, Serialize};

use crate::Matrix;

/// A vertex colour, or a ticket for the colour of a queued normal.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(from = "Rgb5", into = "Rgb5")]
pub(crate) struct Shade(pub(crate) i32);

impl Shade {
    const TICKET: i32 = i32::MIN;

    /// The colour, once any ticket has been redeemed.
    #[inline(always)]
    pub(crate) fn color(self) -> Rgb5 {
        Rgb5(self.0 as u16)
    }
}

impl From<Rgb5> for Shade {
    #[inline(always)]
    fn from(color: Rgb5) -> Self {
        Self((color.0 & 0x7FFF).into())
    }
}

impl From<Shade> for Rgb5 {
    fn from(shade: Shade) -> Self {
        shade.color()
    }
}

/// A directional light.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Light {
    /// Its colour.
    pub color: Rgb5,
    /// Toward the light, in view space: 11-bit components with 9 bits of fraction.
    pub direction: [i16; 3],
    /// `2^18 / (1 + z)`, which stands in for normalising the half-way vector.
    pub reciprocal: i32,
}

impl Light {
    /// `turned` is the parameter of `LIGHT_VECTOR` times the vector matrix.
    pub(crate) fn aim(&mut self, turned: [i32; 3]) {
        let eleven_bits = |value: i32| signed_field(value as u32, 0, 11);
        self.direction = turned.map(|component| eleven_bits(-(component >> 12)) as i16);
        self.reciprocal = (1_i32 << 18).checked_div(512 - eleven_bits(turned[2] >> 12)).unwrap_or(0);
    }

    /// How squarely each normal faces the light, and how bright its highlight is: 512 is 1.0 for both.
    #[inline(always)]
    fn levels<S: Simd>(&self, simd: S, [x, y, z]: [Ints<S>; 3]) -> [Ints<S>; 2] {
        let [toward_x, toward_y, toward_z] = self.direction;
        let dot =
            ((x * i32::from(toward_x)) >> 9) + ((y * i32::from(toward_y)) >> 9) + ((z * i32::from(toward_z)) >> 9);
        let half_way = simd.signed(dot + z, 11);
        let square = ((half_way * half_way) >> 10) & 0x3FF;
        let cosine = ((square * self.reciprocal) >> 8) - 512;
        let shine = simd.signed(cosine.max(0), 14).max(0).min(511);
        let is_lit = dot.simd_gt(0);
        [simd.when(is_lit, simd.signed(dot, 11)), simd.when(is_lit, shine)]
    }
}

/// The lights and the material.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Lighting {
    /// The four lights.
    pub lights: [Light; 4],
    /// The parameter of `DIF_AMB`.
    pub diffuse_ambient: u32,
    /// The parameter of `SPE_EMI`.
    pub specular_emission: u32,
    /// The parameters of `SHININESS`: 128 bytes.
    pub shininess: [u32; 32],
}

impl Lighting {
    /// The colours of some view-space normals, under the lights whose bits are set in `enabled`.
    #[inline(always)]
    fn colors<S: Simd>(&self, simd: S, normal: [Ints<S>; 3], enabled: u32) -> Ints<S> {
        let (diffuse, ambient) = (channels(self.diffuse_ambient), channels(self.diffuse_ambient >> 16));
        let (specular, emission) = (channels(self.specular_emission), channels(self.specular_emission >> 16));
        let mut sums = [simd.int(emission[0] << 14), simd.int(emission[1] << 14), simd.int(emission[2] << 14)];
        for (index, light) in (0..).zip(&self.lights) {
            if !bit(enabled, index) {
                continue;
            }
            let [facing, mut shine] = light.levels(simd, normal);
            // The table applies even to a surface that faces away from the light.
            if bit(self.specular_emission, 15) {
                let table: &[u8; 128] = bytemuck::cast_ref(&self.shininess);
                shine = Ints::<S>::from_fn(simd, |lane| table[(shine[lane] >> 2) as usize % 128].into()) << 1;
            }
            for (channel, brightness) in channels(light.color.0.into()).into_iter().enumerate() {
                sums[channel] += (facing * (diffuse[channel] * brightness)) & 0xF_FFFF;
                sums[channel] += shine * (specular[channel] * brightness) + (ambient[channel] << 9) * brightness;
            }
        }
        let [red, green, blue] = sums;
        (red >> 14).min(31) | ((green >> 14).min(31) << 5) | ((blue >> 14).min(31) << 10)
    }
}

#[inline(always)]
fn channels(color: u32) -> [i32; 3] {
    let [red, green, blue] = Rgb5(color as u16).channels();
    [red.into(), green.into(), blue.into()]
}

const CAPACITY: usize = 256;

/// The normals whose colours have not been worked out.
#[derive(Clone, Debug)]
pub(crate) struct NormalQueue {
    /// Parameters of `NORMAL`; after [`light`](Self::light), their colours.
    words: [i32; CAPACITY + MAX_LANES],
    /// The first `turned` normals in view space, by axis.
    normals: [[i32; CAPACITY + MAX_LANES]; 3],
    turned: usize,
    count: usize,
}

impl Default for NormalQueue {
    fn default() -> Self {
        Self { words: [0; _], normals: [[0; _]; 3], turned: 0, count: 0 }
    }
}

impl NormalQueue {
    #[inline(always)]
    pub(crate) fn is_empty(&self) -> bool {
        self.count == 0
    }

    #[inline(always)]
    pub(crate) fn is_full(&self) -> bool {
        self.count >= CAPACITY
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, parameter: u32) -> Shade {
        let at = self.count;
        self.words[at] = parameter as i32;
        self.count = at + 1;
        Shade(Shade::TICKET | at as i32)
    }

    /// Takes the newest normals into view space. Call it before the vector matrix changes.
    #[inline(always)]
    pub(crate) fn turn<S: Simd>(&mut self, simd: S, matrix: &Matrix) {
        for at in (self.turned..self.count).step_by(S::LANES) {
            let word = simd.load(&self.words, at);
            let [x, y, z] = [simd.signed(word, 10), simd.signed(word >> 10, 10), simd.signed(word >> 20, 10)];
            for (axis, components) in self.normals.iter_mut().enumerate() {
                let sum = x * matrix.0[0][axis] + y * matrix.0[1][axis] + z * matrix.0[2][axis];
                simd.store(components, at, simd.signed(sum >> 12, 11));
            }
        }
        self.turned = self.count;
    }

    /// Lights and empties the queue. Every ticket must be redeemed before the next [`push`](Self::push).
    #[inline(never)]
    pub(crate) fn light<S: Simd>(&mut self, simd: S, matrix: &Matrix, lighting: &Lighting, enabled: u32) {
        kernel!(simd, {
            self.turn(simd, matrix);
            for at in (0..self.count).step_by(S::LANES) {
                let [x, y, z] = &self.normals;
                let normal = [simd.load(x, at), simd.load(y, at), simd.load(z, at)];
                simd.store(&mut self.words, at, lighting.colors(simd, normal, enabled));
            }
            (self.turned, self.count) = (0, 0);
        });
    }

    /// Exchanges a ticket for its colour, and leaves a colour as it is.
    #[inline(always)]
    pub(crate) fn redeem(&self, shade: &mut i32) {
        let color = self.words[*shade as usize % CAPACITY];
        *shade = core::hint::select_unpredictable(*shade < 0, color, *shade);
    }
}
