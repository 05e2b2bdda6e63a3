//! `BOX_TEST`, `POS_TEST` and `VEC_TEST`.

use fearless_simd::Simd;
use nitrogx_types::bits::{halves, tens};
use nitrogx_types::{PolygonAttributes, Rgb5, kernel};
use serde::{Deserialize, Serialize};

use crate::Geometry;
use crate::clip::{self, Corner};
use crate::vertex::Point;

/// The results of the three test commands.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Results {
    /// Whether the last box was in view: `GXSTAT` bit 1.
    pub box_in_view: bool,
    /// `POS_RESULT`.
    pub position: [i32; 4],
    /// `VEC_RESULT`.
    pub vector: [u16; 3],
}

/// Bit `axis` of a corner's number says whether it lies at the far end of that axis.
const FACES: [[usize; 4]; 6] = [[0, 1, 3, 2], [4, 5, 7, 6], [0, 2, 6, 4], [1, 3, 7, 5], [0, 1, 5, 4], [2, 3, 7, 6]];

impl Geometry {
    /// A box is in view if any of its faces survives clipping, so one that encloses the whole view volume is not.
    #[inline(never)]
    pub(crate) fn test_box<S: Simd>(&mut self, simd: S, parameters: [u32; 3]) {
        let [[x, y], [z, width], [height, depth]] = parameters.map(halves);
        kernel!(simd, {
            let (mut corners, mut outcodes) = ([Corner::default(); 8], [0; 8]);
            for number in 0..8 {
                // The far corner wraps at 16 bits (Nanostray).
                let end = |start: i16, size: i16, axis: usize| start.wrapping_add(size * ((number >> axis) & 1) as i16);
                let coordinates = [end(x, width, 0), end(y, height, 1), end(z, depth, 2)].map(i32::from);
                let position = self.matrices.split_clip(simd).transform(simd, coordinates);
                outcodes[number] = clip::outcode(position);
                corners[number] = Corner::new(*position, Rgb5(0), 0, outcodes[number], 0);
            }
            let clips_far = self.assembly.attributes.contains(PolygonAttributes::CLIP_FAR);
            self.results.box_in_view = false;
            for face in FACES {
                let dropped = !clips_far && face.iter().any(|&number| outcodes[number] & clip::FAR != 0);
                if !dropped && self.work.clipper.clip(simd, &face.map(|number| corners[number]), 4) > 0 {
                    self.results.box_in_view = true;
                    break;
                }
            }
        });
    }

    /// The position also becomes the current vertex's.
    #[inline(always)]
    pub(crate) fn test_position<S: Simd>(&mut self, simd: S, parameters: [u32; 2]) {
        self.vertex.point = Point::long(parameters);
        self.results.position = *self.matrices.split_clip(simd).transform(simd, self.vertex.point.coordinates());
    }

    /// Bit 12 is taken for the sign, but only extended when it is set.
    pub(crate) fn test_vector(&mut self, parameter: u32) {
        let turned = self.matrices.vector.turn(tens(parameter)).map(|component| (component >> 9) as u16);
        self.results.vector =
            turned.map(|component| if component & 0x1000 == 0 { component } else { component | 0xF000 });
    }
}
