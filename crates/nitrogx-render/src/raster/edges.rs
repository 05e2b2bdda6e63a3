//! A polygon's two sides, and the run of pixels that an edge covers on each row.

use core::hint::select_unpredictable;
use core::ops::Range;

use bytemuck::Zeroable;
use fearless_simd::i32x4;
use fearless_simd::prelude::*;
use nitrogx_types::Vertex;
use nitrogx_types::lanes::{Ints, Lanes, MAX_LANES, Mask, inlined};

use super::columns::{Column, Picker, columns};
use super::{Grid, Interpolation, MAX_ROWS, console, smooth};
use crate::planes::attribute::COVERAGE;
use crate::shape::{Shape, ShapeFlags};

/// Positions along an edge have 18 bits of fraction.
const FRACTION: u32 = 18;
const ONE: i32 = 1 << FRACTION;
/// The bits of a position that an X-major run's far end, and coverage, leave out.
const LOW_BITS: i32 = 511;

columns! {
    /// An edge's place and slope, and its polygon's rows.
    struct Slope {
        x0,
        y0,
        x1,
        height,
        /// How far x moves each row.
        step,
        /// For an X-major edge, how far y moves each column: with 19 bits of fraction, and with 10.
        fine_rise,
        rise,
        /// What turns a span's number into its row of the picture.
        row_offset,
        /// The last three words of its [`Shape`].
        rows,
        paint,
        flags,
    }
}

/// The fields of a vector of [`Vertex`]es.
#[derive(Clone, Copy)]
pub(super) struct Corners<S: Simd> {
    pub(super) x: Ints<S>,
    pub(super) y: Ints<S>,
    /// s, with t above it.
    pub(super) texcoord: Ints<S>,
    color: Ints<S>,
    pub(super) z_depth: Ints<S>,
    pub(super) w: Ints<S>,
}

impl<S: Simd> Corners<S> {
    #[inline(always)]
    fn load(simd: S, vertices: &[[i32; 4]], subpixel_bits: u32) -> Self {
        let [position, texcoord, color, w] = simd.load_groups(vertices.as_flattened());
        let x = if subpixel_bits == 0 { simd.signed(position, 16) } else { (position & 0xFFFF) >> subpixel_bits };
        let z_depth = (simd.shift_down(color, 16) << 9).min(0xFF_FFFF);
        Self { x, y: position >> (16 + subpixel_bits), texcoord, color, z_depth, w }
    }
}

/// Both ends' values of one colour channel, as a pair.
///
/// A channel has nine bits: 0 stays 0, and any other `c` becomes `16c + 15`. It is kept 8 too high, so that it comes
/// out of interpolation as the `v + 1` that modulation wants.
#[inline(always)]
pub(super) fn channel_pair<S: Simd>(simd: S, from: Corners<S>, to: Corners<S>, channel: u32) -> Ints<S> {
    let five_bits = (simd.halves(simd.pair(from.color, to.color)) >> (5 * channel)) & 31;
    simd.join((five_bits << 4) + five_bits.min(1) * 15 + 8)
}

/// The edges down one side of each polygon in a batch.
#[derive(Debug, Zeroable)]
pub(super) struct Side {
    pub(super) slopes: Slope<Column>,
    pub(super) console: console::Edge<Column>,
    pub(super) smooth: smooth::Edge<Column>,
    /// The words of each edge's two vertices, and of its shape.
    from: [[i32; 4]; 256 + MAX_LANES],
    to: [[i32; 4]; 256 + MAX_LANES],
    polygon: [[i32; 4]; 256 + MAX_LANES],
    edge_of_span: [u8; 256 + MAX_ROWS],
    count: u8,
}

/// Adds the edges that a shape has in `rows` to the left and the right side. Its spans are numbered from `first_span`.
///
/// Both sides start at the top vertex, and a row's edge is the first that ends below it. So every polygon has one span
/// a row, even a concave or twisted one.
#[inline(always)]
pub(super) fn walk<S: Simd>(
    simd: S,
    sides: &mut [Side; 2],
    shape: &Shape,
    all_vertices: &[Vertex],
    grid: Grid,
    rows: &Range<i32>,
    first_span: u8,
) {
    let (vertices, row_offset) = (shape.vertices(all_vertices), rows.start - i32::from(first_span));
    let mut polygon = i32x4::load_array_ref(simd, bytemuck::cast_ref(shape));
    polygon[0] = row_offset;
    if shape.flags.contains(ShapeFlags::FLAT) {
        return walk_flat(simd, sides, vertices, grid, polygon, first_span);
    }

    // A side's next edge ends at this span, or at none.
    let span_of = |vertex: &Vertex| {
        let row = i32::from(vertex.position[1] as i16 >> grid.subpixel_bits) * grid.enlargement;
        (row.min(rows.end).max(rows.start) - row_offset) as u8
    };
    let mut walk_both = inlined(
        #[inline(always)]
        |vertices: &[Vertex]| {
            let (count, top) = (vertices.len(), usize::from(shape.top_vertex));
            let corner = inlined(
                #[inline(always)]
                |steps: usize| {
                    let index = (top + steps).min((top + steps).wrapping_sub(count)).min(count - 1);
                    (words(simd, &vertices[index]), span_of(&vertices[index]))
                },
            );
            let forward_side = usize::from(!shape.flags.contains(ShapeFlags::COUNTER_CLOCKWISE));
            for is_forward in [true, false] {
                let side = &mut sides[forward_side ^ usize::from(!is_forward)];
                let (mut from, mut span, mut edges) = (corner(0).0, first_span, side.count);
                // Every edge is written, and one that covers no row is written over. That costs less than a branch.
                for steps in 1..count {
                    let (to, end) = corner(if is_forward { steps } else { count - steps });
                    side.put(edges, [from, to, polygon], span);
                    edges = edges.wrapping_add(u8::from(end > span));
                    (from, span) = (to, span.max(end));
                }
                side.count = edges;
            }
        },
    );
    // Spelling out the two usual counts unrolls them.
    match vertices.len() {
        3 => walk_both(&vertices[..3]),
        4 => walk_both(&vertices[..4]),
        _ => walk_both(vertices),
    }
}

#[inline(always)]
fn words<S: Simd>(simd: S, vertex: &Vertex) -> i32x4<S> {
    i32x4::load_array_ref(simd, bytemuck::cast_ref(vertex))
}

/// A polygon with no height looks only at its first, second and last vertices. The first leftmost and the first
/// rightmost act as vertical edges.
#[inline(always)]
fn walk_flat<S: Simd>(
    simd: S,
    sides: &mut [Side; 2],
    vertices: &[Vertex],
    grid: Grid,
    polygon: i32x4<S>,
    first_span: u8,
) {
    let candidates = [&vertices[0], vertices.get(1).unwrap_or(&vertices[0]), &vertices[vertices.len() - 1]];
    let column = |vertex: &Vertex| match grid.subpixel_bits {
        0 => i32::from(vertex.position[0] as i16),
        _ => i32::from(vertex.x()),
    };
    for (side, direction) in sides.iter_mut().zip([1, -1]) {
        let mut best = candidates[0];
        for vertex in candidates {
            best = select_unpredictable(direction * column(vertex) < direction * column(best), vertex, best);
        }
        side.put(side.count, [words(simd, best), words(simd, best), polygon], first_span);
        side.count += 1;
    }
}

impl Side {
    /// Makes an edge the one for all spans from `first_span` on.
    #[inline(always)]
    fn put<S: Simd>(&mut self, edge: u8, [from, to, polygon]: [i32x4<S>; 3], first_span: u8) {
        let at = usize::from(edge);
        (self.from[at], self.to[at], self.polygon[at]) = (*from, *to, *polygon);
        self.edge_of_span[first_span.into()..][..MAX_ROWS].fill(edge);
    }

    /// Works out all that is the same on each of an edge's rows, and empties the side for the next batch.
    #[inline(always)]
    pub(super) fn prepare<S: Simd, I: Interpolation>(&mut self, simd: S, grid: Grid, has_coverage: bool) {
        for at in (0..core::mem::take(&mut self.count)).step_by(S::LANES) {
            let from = Corners::load(simd, &self.from[at.into()..], grid.subpixel_bits);
            let to = Corners::load(simd, &self.to[at.into()..], grid.subpixel_bits);
            let [row_offset, rows, paint, flags] = simd.load_groups(self.polygon[at.into()..].as_flattened());
            let (width, height) = ((to.x - from.x).abs(), (to.y - from.y).max(1));

            // The console multiplies by a truncated reciprocal. Over the rows of a larger picture that would drift.
            let reciprocal = simd.divide_short(simd.int(ONE), simd.to_float(height));
            let mut step = width.simd_eq(height).select(simd.int(ONE), width * reciprocal);
            if I::IS_SMOOTH {
                step = width * reciprocal + simd.divide(width * (simd.int(ONE) - reciprocal * height), 0, height);
            }
            let (mut fine_rise, mut rise) = (step, step);
            if has_coverage {
                let width = width.max(height + 1);
                fine_rise = simd.divide((height << 19) + width - 1, 0, width);
                rise = simd.divide_short(height << 10, simd.to_float(width));
            }

            let (x0, y0, x1) = (from.x, from.y, to.x);
            let slope = Slope { x0, y0, x1, height, step, fine_rise, rise, row_offset, rows, paint, flags };
            self.slopes.store(simd, at, slope);
            I::prepare_edges(simd, self, at, [from, to], &slope, grid);
        }
    }

    #[inline(always)]
    pub(super) fn picker<S: Simd>(&self, simd: S, first_span: u8) -> Picker<S> {
        Picker::new(simd, &self.edge_of_span[first_span.into()..])
    }
}

/// An edge where it crosses a row.
#[derive(Clone, Copy)]
pub(super) struct Run<S: Simd> {
    pub(super) slope: Slope<Ints<S>>,
    /// How many rows below the edge's start this is.
    pub(super) row: Ints<S>,
    pub(super) is_vertical: Mask<S>,
    /// It goes left as it goes down.
    pub(super) is_negative: Mask<S>,
    /// It moves more than a pixel each row.
    pub(super) is_x_major: Mask<S>,
    /// The run's pixels, counted from the edge's top end.
    first: Ints<S>,
    last: Ints<S>,
}

impl<S: Simd> Run<S> {
    #[inline(always)]
    pub(super) fn new(simd: S, slope: Slope<Ints<S>>, y: Ints<S>) -> Self {
        let (row, is_x_major) = (y - slope.y0, slope.step.simd_gt(ONE));
        let position = row * slope.step + simd.when(is_x_major, simd.int(ONE / 2));
        let first = position >> FRACTION;
        // An X-major run drops its low nine bits at the far end, which leaves gaps in lines such as 69x49 (console
        // capture).
        let last = is_x_major.select((((position & !LOW_BITS) + slope.step) >> FRACTION) - 1, first);
        let (is_vertical, is_negative) = (slope.x1.simd_eq(slope.x0), slope.x1.simd_lt(slope.x0));
        Self { slope, row, is_vertical, is_negative, is_x_major, first, last }
    }

    #[inline(always)]
    pub(super) fn leftmost(&self) -> Ints<S> {
        self.slope.x0 + self.is_negative.select(!self.last, self.first)
    }

    #[inline(always)]
    pub(super) fn rightmost(&self) -> Ints<S> {
        self.slope.x0 + self.is_negative.select(!self.first, self.last)
    }

    #[inline(always)]
    pub(super) fn length(&self) -> Ints<S> {
        self.last - self.first + 1
    }

    /// Whether it moves at least a pixel each row.
    #[inline(always)]
    pub(super) fn is_shallow(&self) -> Mask<S> {
        self.slope.step.simd_gt(ONE - 1)
    }

    /// How much of the run's leftmost pixel lies to the right of the edge, out of 1023, and how much more of each
    /// further pixel.
    #[inline(always)]
    pub(super) fn coverage(&self, simd: S) -> (Ints<S>, Ints<S>) {
        let Slope { step, fine_rise, rise, .. } = self.slope;

        // X-major: the edge's height at the middle of that pixel (console capture).
        let whole_columns = self.is_negative.select(self.last + 1, self.first);
        let half_column = self.is_negative.select(-(fine_rise >> 1), fine_rise >> 1);
        let height = (whole_columns * fine_rise + half_column) >> 9;
        let is_on_another_row = self.last.simd_gt(self.first) & (height >> 10).simd_ne(self.row);
        let shallow = (height & COVERAGE) ^ simd.when(self.is_negative ^ is_on_another_row, simd.int(COVERAGE));

        // Otherwise: the edge's place at the middle of the row, unless it leaves the pixel (console report).
        let fraction = (self.row * step) & (ONE - 1);
        let leaves_pixel = (((fraction & !LOW_BITS) >> 8) + (step >> 8)).simd_gt(1023);
        let steep = leaves_pixel.select(simd.int(COVERAGE), ((fraction >> 9) + (step >> 10)) << 1);
        let steep = step.simd_eq(ONE).select(simd.int(15 << 5), steep);
        let steep = self.is_negative.select(steep, steep ^ COVERAGE);
        (self.is_x_major.select(shallow, steep), simd.when(self.is_x_major, rise))
    }
}
