//! The values that the next vertex will take.

use nitrogx_types::bits::{from_halves, halves, tens};
use nitrogx_types::{Rgb5, TexcoordSource};
use serde::{Deserialize, Serialize};

use crate::Matrix;
use crate::lighting::Shade;

/// x, y and z in model space, packed like the parameters of `VTX_16`.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Point(u64);

impl Point {
    /// From `VTX_16` or `POS_TEST`.
    #[inline(always)]
    pub(crate) fn long([xy, z]: [u32; 2]) -> Self {
        Self(u64::from(xy) | (u64::from(z) << 32))
    }

    /// From `VTX_10`.
    #[inline(always)]
    pub(crate) fn short(parameter: u32) -> Self {
        let parameter = u64::from(parameter);
        Self(((parameter << 6) & 0xFFC0) | ((parameter << 12) & 0xFFC0_0000) | ((parameter << 18) & 0xFFC0_0000_0000))
    }

    /// From `VTX_XY`, `VTX_XZ` or `VTX_YZ`, which replace two axes.
    #[inline(always)]
    pub(crate) fn replacing(self, [first, second]: [u32; 2], parameter: u32) -> Self {
        let place = |value: u32, axis: u32| u64::from(value as u16) << (16 * axis);
        Self(
            (self.0 & !place(!0, first) & !place(!0, second))
                | place(parameter, first)
                | place(parameter >> 16, second),
        )
    }

    /// From `VTX_DIFF`, which adds to the lowest bits and wraps.
    #[inline(always)]
    pub(crate) fn moved_by(self, parameter: u32) -> Self {
        let ([x, y, z], [dx, dy, dz]) = (self.coordinates(), tens(parameter));
        Self::long([from_halves([(x + dx) as i16, (y + dy) as i16]), (z + dz) as u32])
    }

    #[inline(always)]
    pub(crate) fn coordinates(self) -> [i32; 3] {
        [(self.0 as i16).into(), self.0 as i32 >> 16, ((self.0 >> 32) as i16).into()]
    }
}

/// The values that the next vertex will take, unless it brings its own.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct CurrentVertex {
    pub(crate) point: Point,
    /// The parameter of the last `TEXCOORD`.
    pub raw_texcoord: u32,
    /// s and t, packed likewise, after the texture matrix.
    pub texcoord: u32,
    pub(crate) shade: Shade,
}

impl CurrentVertex {
    /// The last vertex's x, y and z.
    pub fn coordinates(&self) -> [i16; 3] {
        self.point.coordinates().map(|coordinate| coordinate as i16)
    }

    /// The vertex colour. Call [`Geometry::settle`](crate::Geometry::settle) first.
    pub fn color(&self) -> Rgb5 {
        self.shade.color()
    }

    #[inline(always)]
    pub(crate) fn set_texcoord(&mut self, parameter: u32, source: TexcoordSource, matrix: &Matrix) {
        (self.raw_texcoord, self.texcoord) = (parameter, parameter);
        if source == TexcoordSource::Texcoord {
            let [s, t] = halves(parameter);
            let sums = matrix.sums([s.into(), t.into(), 1, 1]);
            self.texcoord = from_halves([(sums[0] >> 12) as i16, (sums[1] >> 12) as i16]);
        }
    }

    /// The coordinate that a normal gives.
    #[inline(always)]
    pub(crate) fn texcoord_from_normal(&self, normal: u32, matrix: &Matrix) -> u32 {
        self.offset_texcoord(matrix.sums(tens(normal)), 21)
    }

    /// The coordinate that the vertex's own position gives.
    #[inline(always)]
    pub(crate) fn texcoord_from_position(&self, matrix: &Matrix) -> u32 {
        self.offset_texcoord(matrix.sums(self.point.coordinates()), 24)
    }

    #[inline(always)]
    fn offset_texcoord(&self, sums: [i64; 4], shift: u32) -> u32 {
        let [s, t] = halves(self.raw_texcoord);
        from_halves([s.wrapping_add((sums[0] >> shift) as i16), t.wrapping_add((sums[1] >> shift) as i16)])
    }
}
