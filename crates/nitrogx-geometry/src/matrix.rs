//! Fixed-point matrices.

use core::array::from_fn;

use bytemuck::{Pod, Zeroable};
use fearless_simd::prelude::*;
use fearless_simd::{i32x4, i32x8};
use nitrogx_types::ONE;
use serde::{Deserialize, Serialize};

/// Rows of 20.12 entries. Vectors are rows too, so a point is `v * M`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable, Serialize, Deserialize)]
#[repr(transparent)]
pub struct Matrix(pub [[i32; 4]; 4]);

impl Matrix {
    /// The matrix that changes nothing.
    pub const IDENTITY: Self = Self([[ONE, 0, 0, 0], [0, ONE, 0, 0], [0, 0, ONE, 0], [0, 0, 0, ONE]]);

    /// A 4x4, 4x3 or 3x3 matrix from a command's parameters, padded from the identity.
    #[inline(always)]
    pub(crate) fn padded<const N: usize>(parameters: [u32; N]) -> Self {
        let columns = if N == 16 { 4 } else { 3 };
        let mut matrix = Self::IDENTITY;
        for (index, parameter) in parameters.into_iter().enumerate() {
            matrix.0[index / columns][index % columns] = parameter as i32;
        }
        matrix
    }

    /// `vector * self` as unshifted 64-bit sums. A shorter vector uses the first rows only.
    #[inline(always)]
    pub(crate) fn sums<const N: usize>(&self, vector: [i32; N]) -> [i64; 4] {
        let mut sums = [0_i64; 4];
        for (component, row) in vector.into_iter().zip(&self.0) {
            for (sum, &entry) in sums.iter_mut().zip(row) {
                *sum = sum.wrapping_add(i64::from(component) * i64::from(entry));
            }
        }
        sums
    }

    /// `vector * self`. Each entry is rounded once, after its sum.
    #[inline(always)]
    pub(crate) fn transform<const N: usize>(&self, vector: [i32; N]) -> [i32; 4] {
        let [x, y, z, w] = self.sums(vector);
        [(x >> 12) as i32, (y >> 12) as i32, (z >> 12) as i32, (w >> 12) as i32]
    }

    /// `self * other`.
    #[inline(always)]
    pub(crate) fn times(&self, other: &Self) -> Self {
        let mut product = *self;
        for row in &mut product.0 {
            *row = other.transform(*row);
        }
        product
    }

    #[inline(always)]
    pub(crate) fn scale(&mut self, factors: [u32; 3]) {
        for (row, factor) in self.0.iter_mut().zip(factors) {
            for entry in row {
                *entry = ((i64::from(*entry) * i64::from(factor as i32)) >> 12) as i32;
            }
        }
    }

    #[inline(always)]
    pub(crate) fn translate(&mut self, [x, y, z]: [u32; 3]) {
        self.0[3] = self.transform([x as i32, y as i32, z as i32, ONE]);
    }

    /// A direction of three 10-bit components, turned. The sums wrap at 32 bits and are not shifted.
    pub(crate) fn turn(&self, direction: [i32; 3]) -> [i32; 3] {
        let sums = self.sums(direction);
        from_fn(|axis| sums[axis] as i32)
    }
}

/// The clip matrix, laid out to transform 16-bit coordinates in 32-bit lanes.
///
/// Each entry is split at bit 12. The low parts' sum stays under 2^29, so it can be shifted on its own, and the high
/// parts' sum wraps just as the whole does.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct SplitMatrix {
    /// For x, y and z: the row's four high parts, then its four low parts.
    rows: [[i32; 8]; 3],
    translation: [i32; 4],
    /// Whether w is the same for every point.
    pub(crate) orthographic: bool,
}

impl SplitMatrix {
    #[inline(always)]
    pub(crate) fn new<S: Simd>(simd: S, matrix: &Matrix) -> Self {
        let [x, y, z, translation] = matrix.0;
        let mut rows = [[0; 8]; 3];
        for (split, row) in rows.iter_mut().zip([x, y, z]) {
            let row = i32x4::load_array(simd, row);
            *split = (row >> 12).combine(row & 0xFFF).to_array();
        }
        Self { rows, translation, orthographic: x[3] | y[3] | z[3] == 0 }
    }

    /// `(x, y, z, 1) * matrix`.
    #[inline(always)]
    pub(crate) fn transform<S: Simd>(&self, simd: S, [x, y, z]: [i32; 3]) -> i32x4<S> {
        let sums = i32x8::load_array_ref(simd, &self.rows[0]) * x
            + i32x8::load_array_ref(simd, &self.rows[1]) * y
            + i32x8::load_array_ref(simd, &self.rows[2]) * z;
        let (high, low) = sums.split();
        high + i32x4::load_array_ref(simd, &self.translation) + (low >> 12)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_split_transform_equals_the_wide_one_at_the_extremes() {
        let simd = fearless_simd::Fallback::new();
        let entries = [i32::MIN, -4097, -1, 0, 4095, 4096, 0x1234_5FFF, i32::MAX];
        for seed in 0..4096_usize {
            let matrix = Matrix(from_fn(|row| from_fn(|column| entries[((seed >> (3 * row)) + column) % 8])));
            for point in [[i16::MIN; 3], [i16::MAX; 3], [i16::MIN, -1, i16::MAX], [1, 0, -77]] {
                let [x, y, z] = point.map(i32::from);
                assert_eq!(
                    *SplitMatrix::new(simd, &matrix).transform(simd, [x, y, z]),
                    matrix.transform([x, y, z, ONE])
                );
            }
        }
    }
}
