//! Which way a polygon faces.

use core::cmp::Ordering;

/// From the first three vertices' x, y and w: `Less` faces the viewer, `Greater` faces away, and `Equal` is edge on.
#[inline(always)]
pub(crate) fn facing(first: &[i32; 4], second: &[i32; 4], third: &[i32; 4]) -> Ordering {
    let from_second = |vertex: &[i32; 4], axis: usize| i64::from(vertex[axis].wrapping_sub(second[axis]));
    let (ax, ay, aw) = (from_second(first, 0), from_second(first, 1), from_second(first, 3));
    let (bx, by, bw) = (from_second(third, 0), from_second(third, 1), from_second(third, 3));
    let [x, y, w] = [(ay * bw).wrapping_sub(aw * by), (aw * bx).wrapping_sub(ax * bw), (ax * by).wrapping_sub(ay * bx)];

    // The normal loses four bits at a time until it fits 32. `n ^ (n << 1)` is as long as `n` with its sign bit.
    let length = 64 - ((x ^ (x << 1)) | (y ^ (y << 1)) | (w ^ (w << 1)) | 0x8000_0000).leading_zeros();
    let shift = (length - 32).next_multiple_of(4);
    let term = |component: i64, axis: usize| (component >> shift) * i64::from(second[axis]);
    term(x, 0).wrapping_add(term(y, 1)).wrapping_add(term(w, 3)).cmp(&0)
}
