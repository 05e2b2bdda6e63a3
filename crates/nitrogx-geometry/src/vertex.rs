//! The values that the next vertex will take.

use nitrogx_types::bits::{from_halves, halves, tens};
use nitrogx_types::{Rgb5, TexcoordSource};
use serde::{Deserialize, Serialize};

use crate::Matrix;
use crate::lighting::Shade;

/// The values that the next vertex will take, unless it brings its own.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct CurrentVertex {
    /// The last vertex's x, y and z, of 16 bits each.
    pub coordinates: [i32; 3],
    /// The parameter of the last `TEXCOORD`.
    pub raw_texcoord: u32,
    /// s and t, packed likewise, after the texture matrix.
    pub texcoord: u32,
    pub(crate) shade: Shade,
}

impl CurrentVertex {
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
        self.offset_texcoord(matrix.sums(self.coordinates), 24)
    }

    #[inline(always)]
    fn offset_texcoord(&self, sums: [i64; 4], shift: u32) -> u32 {
        let [s, t] = halves(self.raw_texcoord);
        from_halves([s.wrapping_add((sums[0] >> shift) as i16), t.wrapping_add((sums[1] >> shift) as i16)])
    }

    /// The coordinates of `VTX_XY`, `VTX_XZ` and `VTX_YZ`.
    #[inline(always)]
    pub(crate) fn replacing(&self, [first, second]: [usize; 2], parameter: u32) -> [i32; 3] {
        let mut coordinates = self.coordinates;
        [coordinates[first], coordinates[second]] = halves(parameter).map(i32::from);
        coordinates
    }

    /// The coordinates of `VTX_DIFF`, which adds to the lowest bits and wraps.
    #[inline(always)]
    pub(crate) fn moved_by(&self, parameter: u32) -> [i32; 3] {
        let ([x, y, z], [dx, dy, dz]) = (self.coordinates, tens(parameter));
        [x.wrapping_add(dx), y.wrapping_add(dy), z.wrapping_add(dz)].map(|sum| (sum as i16).into())
    }
}

/// The coordinates of `VTX_16` and `POS_TEST`.
#[inline(always)]
pub(crate) fn long_coordinates([xy, z]: [u32; 2]) -> [i32; 3] {
    let [x, y] = halves(xy);
    [x.into(), y.into(), (z as i16).into()]
}

/// The coordinates of `VTX_10`.
#[inline(always)]
pub(crate) fn short_coordinates(parameter: u32) -> [i32; 3] {
    let [x, y, z] = tens(parameter);
    [x << 6, y << 6, z << 6]
}
