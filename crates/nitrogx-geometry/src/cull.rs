//! Which way a polygon faces.

/// From the first three vertices' x, y and w: negative faces the viewer, positive faces away, and 0 is edge on.
#[inline(always)]
pub(crate) fn facing(first: &[i32; 4], second: &[i32; 4], third: &[i32; 4]) -> i64 {
    let from_second = |vertex: &[i32; 4], axis: usize| i64::from(vertex[axis].wrapping_sub(second[axis]));
    let (ax, ay, aw) = (from_second(first, 0), from_second(first, 1), from_second(first, 3));
    let (bx, by, bw) = (from_second(third, 0), from_second(third, 1), from_second(third, 3));
    let mut normal =
        [(ay * bw).wrapping_sub(aw * by), (aw * bx).wrapping_sub(ax * bw), (ax * by).wrapping_sub(ay * bx)];

    // The normal loses four bits at a time until it fits 32. `n ^ (n << 1)` is as long as `n` with its sign bit.
    let [x, y, w] = normal;
    let excess = ((x ^ (x << 1)) | (y ^ (y << 1)) | (w ^ (w << 1))) as u64 >> 32;
    if excess != 0 {
        let shift = excess.ilog2() / 4 * 4 + 4;
        normal = [x >> shift, y >> shift, w >> shift];
    }
    let [x, y, w] = normal;
    (x * i64::from(second[0])).wrapping_add(y * i64::from(second[1])).wrapping_add(w * i64::from(second[3]))
}
