//! Clipping against the six planes of the view volume.

use fearless_simd::i32x4;
use fearless_simd::prelude::*;
use nitrogx_types::bits::{from_halves, halves};
use nitrogx_types::{Polygon, Rgb5};

const W: usize = 3;

/// The planes that a point is outside: bits 0 to 2 for x, y and z above w, and bits 4 to 6 for below -w.
pub(crate) type Outcode = u8;

/// The plane `z = w`.
pub(crate) const FAR: Outcode = 1 << 2;

#[inline(always)]
pub(crate) fn outcode<S: Simd>(position: i32x4<S>) -> Outcode {
    let w = i32x4::splat(position.simd, position[W]);
    // `c > !w` is `c >= -w`, without the overflow.
    (position.combine(position).simd_gt(w.combine(!w)).to_bitmask() as u8 ^ 0xF0) & 0x77
}

/// Whether all the points lie so far outside one plane that nothing would be left.
///
/// A crossing with an earlier plane is rounded, and can move up to 2 toward this one. The margin allows for five of
/// those, and holds while coordinates are too small to overflow the crossing's product.
#[inline(always)]
pub(crate) fn is_well_outside<S: Simd>(simd: S, positions: [&[i32; 4]; 4]) -> bool {
    const MARGIN: i32 = 16;
    const LIMIT: i32 = 1 << 29;
    let (mut common, mut offsets) = (Outcode::MAX, i32x4::splat(simd, 0));
    for position in positions {
        let position = i32x4::load_array_ref(simd, position);
        common &= outcode(position + i32x4::load_array(simd, [0, 0, 0, MARGIN]));
        offsets |= position + LIMIT;
    }
    common != 0 && (offsets & -(2 * LIMIT)).simd_eq(0).all_true()
}

/// A vertex on its way through clipping.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Corner {
    pub(crate) position: [i32; 4],
    /// Red, green and blue with 12 bits of fraction.
    color: [i32; 3],
    pub(crate) texcoord: u32,
    outside: Outcode,
    /// Which of the polygon's own vertices this is, unless clipping made it.
    pub(crate) original: Option<u8>,
}

impl Corner {
    const FRACTION: i32 = 0xFFF;

    #[inline(always)]
    pub(crate) fn new(position: [i32; 4], color: Rgb5, texcoord: u32, outside: Outcode, original: u8) -> Self {
        let color = color.channels().map(|channel| (i32::from(channel) << 12) | Self::FRACTION);
        Self { position, color, texcoord, outside, original: Some(original) }
    }

    #[inline(always)]
    pub(crate) fn color(&self) -> Rgb5 {
        let [red, green, blue] = self.color.map(|channel| (channel >> 12) as u8);
        Rgb5::new(red, green, blue)
    }
}

/// The plane `sign * position[axis] = w`.
#[derive(Clone, Copy)]
struct Plane {
    axis: usize,
    sign: i32,
}

impl Plane {
    #[inline(always)]
    fn bit(self) -> Outcode {
        1 << (self.axis + if self.sign > 0 { 0 } else { 4 })
    }

    #[inline(always)]
    fn distance(self, corner: &Corner) -> i64 {
        i64::from(corner.position[W]) - i64::from(self.sign) * i64::from(corner.position[self.axis])
    }

    /// Where an edge crosses the plane, measured from its outside end.
    #[inline(always)]
    fn crossing<S: Simd>(self, simd: S, outside: &Corner, inside: &Corner) -> Corner {
        let part = self.distance(outside);
        let whole = part - self.distance(inside);
        let mix = |from: i32, to: i32| {
            let product = (i64::from(to) - i64::from(from)).wrapping_mul(part);
            if product == 0 { from } else { from.wrapping_add(product.checked_div(whole).unwrap_or(0) as i32) }
        };
        let w = mix(outside.position[W], inside.position[W]);
        let mut position = [w; 4];
        for (axis, coordinate) in position[..W].iter_mut().enumerate() {
            let on_plane = axis == self.axis;
            *coordinate =
                if on_plane { w.wrapping_mul(self.sign) } else { mix(outside.position[axis], inside.position[axis]) };
        }
        let ([s0, t0], [s1, t1]) = (halves(outside.texcoord), halves(inside.texcoord));
        Corner {
            position,
            color: core::array::from_fn(|channel| mix(outside.color[channel], inside.color[channel])),
            texcoord: from_halves([mix(s0.into(), s1.into()) as i16, mix(t0.into(), t1.into()) as i16]),
            outside: outcode(i32x4::load_array(simd, position)),
            original: None,
        }
    }
}

/// A polygon being clipped: a ring of indices into the corners that it has had so far.
#[derive(Clone, Debug)]
pub(crate) struct Clipper {
    /// Each plane adds at most one corner for each edge.
    corners: [Corner; 4 + 6 * Polygon::MAX_CORNERS],
    made: usize,
    ring: [u8; 2 * Polygon::MAX_CORNERS],
    count: usize,
}

impl Default for Clipper {
    fn default() -> Self {
        Self { corners: [Corner::default(); _], made: 0, ring: [0; _], count: 0 }
    }
}

impl Clipper {
    /// Cuts a triangle or a quad down to the view volume, and answers how many corners are left.
    #[inline(always)]
    pub(crate) fn clip<S: Simd>(&mut self, simd: S, polygon: &[Corner; 4], count: usize) -> usize {
        self.corners[..4].copy_from_slice(polygon);
        self.ring[..4].copy_from_slice(&[0, 1, 2, 3]);
        (self.made, self.count) = (count, count);
        let mut outside = polygon[..count].iter().fold(0, |any, corner| any | corner.outside);
        for axis in [2, 1, 0] {
            let first_new = self.made;
            for sign in [1, -1] {
                let plane = Plane { axis, sign };
                if outside & plane.bit() != 0 {
                    outside = self.cut(simd, plane);
                }
            }
            for corner in &mut self.corners[first_new..self.made] {
                corner.color = corner.color.map(|channel| channel | Corner::FRACTION);
            }
        }
        self.count
    }

    /// Answers which planes the remaining corners may be outside.
    ///
    /// Each edge gives its first corner and then its crossing. That order shows on screen (console capture).
    #[inline(always)]
    fn cut<S: Simd>(&mut self, simd: S, plane: Plane) -> Outcode {
        let (ring, count) = (self.ring, core::mem::take(&mut self.count));
        let mut outside = 0;
        for edge in 0..count {
            let (from, to) = (usize::from(ring[edge]), usize::from(ring[if edge + 1 == count { 0 } else { edge + 1 }]));
            let [from_inside, to_inside] = [from, to].map(|index| self.corners[index].outside & plane.bit() == 0);
            if from_inside {
                outside |= self.keep(from);
            }
            if from_inside != to_inside {
                let (out, inside) = if from_inside { (to, from) } else { (from, to) };
                self.corners[self.made] = plane.crossing(simd, &self.corners[out], &self.corners[inside]);
                outside |= self.keep(self.made);
                self.made += 1;
            }
        }
        // Only a twisted quad can have more.
        self.count = self.count.min(Polygon::MAX_CORNERS);
        outside
    }

    #[inline(always)]
    fn keep(&mut self, index: usize) -> Outcode {
        self.ring[self.count] = index as u8;
        self.count += 1;
        self.corners[index].outside
    }

    /// What is left of the polygon.
    #[inline(always)]
    pub(crate) fn corners(&self) -> impl Iterator<Item = &Corner> {
        self.ring[..self.count].iter().map(|&index| &self.corners[usize::from(index)])
    }
}
