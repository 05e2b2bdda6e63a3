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

    /// How squarely each normal faces the light: 512 is 1.0.
    #[inline(always)]
    fn facing<S: Simd>(&self, [x, y, z]: [Ints<S>; 3]) -> Ints<S> {
        let [toward_x, toward_y, toward_z] = self.direction;
        ((x * i32::from(toward_x)) >> 9) + ((y * i32::from(toward_y)) >> 9) + ((z * i32::from(toward_z)) >> 9)
    }

    /// How bright each highlight is, from `facing` and the normal's z: 512 is 1.0.
    #[inline(always)]
    fn shine<S: Simd>(&self, simd: S, facing: Ints<S>, z: Ints<S>) -> Ints<S> {
        let half_way = simd.signed(facing + z, 11);
        let square = ((half_way * half_way) >> 10) & 0x3FF;
        let cosine = ((square * self.reciprocal) >> 8) - 512;
        simd.when(facing.simd_gt(0), simd.signed(cosine.max(0), 14).max(0).min(511))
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

/// The material's colours times those of the enabled lights.
struct Products<'a> {
    /// Emission and all ambient light.
    base: [i32; 3],
    /// Each light, with its diffuse and its specular colour.
    lights: [(&'a Light, [i32; 3], [i32; 3]); 4],
    count: usize,
    shininess: Option<&'a [u8; 128]>,
}

impl<'a> Products<'a> {
    /// `enabled` has a bit for each light.
    #[inline(always)]
    fn new(lighting: &'a Lighting, enabled: u32) -> Self {
        let times = |a: [i32; 3], b: [i32; 3]| [a[0] * b[0], a[1] * b[1], a[2] * b[2]];
        let (diffuse, ambient) = (channels(lighting.diffuse_ambient), channels(lighting.diffuse_ambient >> 16));
        let (specular, emission) = (channels(lighting.specular_emission), channels(lighting.specular_emission >> 16));
        let shininess = bit(lighting.specular_emission, 15).then(|| bytemuck::cast_ref(&lighting.shininess));
        let mut products = Self {
            base: times(emission, [1 << 14; 3]),
            lights: [(&lighting.lights[0], [0; 3], [0; 3]); 4],
            count: 0,
            shininess,
        };
        for (light, _) in lighting.lights.iter().zip(0..).filter(|&(_, index)| bit(enabled, index)) {
            let color = channels(light.color.0.into());
            for (base, ambient) in products.base.iter_mut().zip(times(ambient, color)) {
                *base += ambient << 9;
            }
            products.lights[products.count] = (light, times(diffuse, color), times(specular, color));
            products.count += 1;
        }
        products
    }

    /// The colours of some view-space normals.
    #[inline(always)]
    fn colors<S: Simd>(&self, simd: S, normal: [Ints<S>; 3]) -> Ints<S> {
        let mut sums = [simd.int(self.base[0]), simd.int(self.base[1]), simd.int(self.base[2])];
        for (light, diffuse, specular) in &self.lights[..self.count] {
            let facing = light.facing::<S>(normal);
            let lit = simd.signed(facing.max(0), 11);
            for (sum, &diffuse) in sums.iter_mut().zip(diffuse) {
                *sum += (lit * diffuse) & 0xF_FFFF;
            }
            if *specular != [0; 3] {
                let mut shine = light.shine(simd, facing, normal[2]);
                // The table applies even to a surface that faces away from the light.
                if let Some(table) = self.shininess {
                    shine = simd.look_up(table, shine >> 2) << 1;
                }
                for (sum, &specular) in sums.iter_mut().zip(specular) {
                    *sum += shine * specular;
                }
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
    #[cold]
    #[inline(never)]
    pub(crate) fn light<S: Simd>(&mut self, simd: S, matrix: &Matrix, lighting: &Lighting, enabled: u32) {
        kernel!(simd, {
            self.turn(simd, matrix);
            let products = Products::new(lighting, enabled);
            for at in (0..self.count).step_by(S::LANES) {
                let [x, y, z] = &self.normals;
                let normal = [simd.load(x, at), simd.load(y, at), simd.load(z, at)];
                simd.store(&mut self.words, at, products.colors(simd, normal));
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
