//! A polygon's two sides, and the run of pixels that an edge covers on each row.

use core::hint::select_unpredictable;
use core::ops::Range;

use bytemuck::Zeroable;

use fearless_simd::prelude::*;
use nitrogx_types::Vertex;
use nitrogx_types::lanes::{Ints, Lanes, MAX_LANES, Mask};

use super::columns::{Column, SpanMap, columns};
use super::{Grid, Interpolation, console, smooth};
use crate::planes::attribute::COVERAGE;
use crate::shape::{Shape, ShapeFlags};

/// Positions along an edge have 18 bits of fraction.
const FRACTION: u32 = 18;
const ONE: i32 = 1 << FRACTION;
/// The bits of a position that an X-major run's far end, and coverage, leave out.
const LOW_BITS: i32 = 511;

columns! {
    /// An edge's place and slope.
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
    /// Its polygon's [`w_bits`](nitrogx_types::Polygon::w_bits).
    pub(super) w_bits: Ints<S>,
}

impl<S: Simd> Corners<S> {
    #[inline(always)]
    fn load(simd: S, vertices: &[Vertex], w_bits: Ints<S>, subpixel_bits: u32) -> Self {
        let [position, texcoord, color, w] = simd.load_groups(bytemuck::cast_slice(&vertices[..S::LANES]));
        let x = if subpixel_bits == 0 { simd.signed(position, 16) } else { (position & 0xFFFF) >> subpixel_bits };
        let z_depth = (simd.shift_down(color, 16) << 9).min(0xFF_FFFF);
        Self { x, y: position >> (16 + subpixel_bits), texcoord, color, z_depth, w, w_bits }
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
    from: [Vertex; 256 + MAX_LANES],
    to: [Vertex; 256 + MAX_LANES],
    w_bits: Column,
    pub(super) edge_of_span: SpanMap,
    count: u8,
}

/// Adds the edges that a shape has in `rows` to the left and the right side. Its spans are numbered from `first_span`.
///
/// Both sides start at the top vertex, and a row's edge is the first that ends below it. So every polygon has one span
/// a row, even a concave or twisted one.
#[inline(always)]
pub(super) fn walk(
    sides: &mut [Side; 2],
    shape: &Shape,
    all_vertices: &[Vertex],
    grid: Grid,
    rows: &Range<i32>,
    first_span: u8,
) {
    /// For triangles and quads, by turning and by top vertex: the corners in the left side's order.
    static ORDERS: [[[[u8; 4]; 4]; 2]; 2] = [
        [[[0, 2, 1, 0], [1, 0, 2, 0], [2, 1, 0, 0], [0; 4]], [[0, 1, 2, 0], [1, 2, 0, 0], [2, 0, 1, 0], [0; 4]]],
        [
            [[0, 3, 2, 1], [1, 0, 3, 2], [2, 1, 0, 3], [3, 2, 1, 0]],
            [[0, 1, 2, 3], [1, 2, 3, 0], [2, 3, 0, 1], [3, 0, 1, 2]],
        ],
    ];
    let (count, top) = (usize::from(shape.vertex_count), usize::from(shape.top_vertex));
    let is_forward = shape.flags.contains(ShapeFlags::COUNTER_CLOCKWISE);
    let walker = Walker {
        grid,
        w_bits: shape.w_bits,
        first_span,
        row_offset: rows.start - i32::from(first_span),
        end_row: rows.end,
    };
    match (count, all_vertices[shape.first_vertex as usize..].first_chunk::<4>()) {
        _ if shape.flags.contains(ShapeFlags::FLAT) => walker.walk_flat(sides, shape.vertices(all_vertices)),
        // Spelling out the two usual counts unrolls them.
        (3, Some(vertices)) => {
            walker.walk(sides, 3, |step| &vertices[usize::from(ORDERS[0][usize::from(is_forward)][top % 4][step]) % 4]);
        }
        (4, Some(vertices)) => {
            walker.walk(sides, 4, |step| &vertices[usize::from(ORDERS[1][usize::from(is_forward)][top % 4][step]) % 4]);
        }
        _ => {
            let vertices = shape.vertices(all_vertices);
            walker.walk(sides, count, |step| {
                let index = top + if is_forward { step } else { count - step };
                &vertices[index.min(index.wrapping_sub(count))]
            });
        }
    }
}

#[derive(Clone, Copy)]
struct Walker {
    grid: Grid,
    w_bits: u8,
    first_span: u8,
    /// What turns a span's number into its row.
    row_offset: i32,
    end_row: i32,
}

impl Walker {
    /// `corner` gives the vertex that lies some steps from the top one, down the left side.
    #[inline(always)]
    fn walk<'a>(self, sides: &mut [Side; 2], count: usize, corner: impl Fn(usize) -> &'a Vertex) {
        for (side, is_left) in sides.iter_mut().zip([true, false]) {
            let (mut from, mut span, mut edge) = (corner(0), i32::from(self.first_span), side.count);
            // Every edge is written, and one that covers no row is written over. That costs less than a branch.
            for step in 1..count {
                let to = corner(if is_left { step } else { count - step });
                let row = i32::from(to.position[1] as i16 >> self.grid.subpixel_bits) * self.grid.enlargement;
                let end = row.min(self.end_row) - self.row_offset;
                side.put(edge, from, to, self.w_bits, span as u8);
                edge = edge.wrapping_add(u8::from(end > span));
                (from, span) = (to, span.max(end));
            }
            side.count = edge;
        }
    }

    /// A polygon with no height looks only at its first, second and last vertices. The first leftmost and the first
    /// rightmost act as vertical edges.
    #[inline(always)]
    fn walk_flat(self, sides: &mut [Side; 2], vertices: &[Vertex]) {
        let column = |vertex: &Vertex| match self.grid.subpixel_bits {
            0 => i32::from(vertex.position[0] as i16),
            _ => i32::from(vertex.x()),
        };
        for (side, direction) in sides.iter_mut().zip([1, -1]) {
            let mut best = &vertices[0];
            for vertex in [vertices.get(1).unwrap_or(best), &vertices[vertices.len() - 1]] {
                best = select_unpredictable(direction * column(vertex) < direction * column(best), vertex, best);
            }
            side.put(side.count, best, best, self.w_bits, self.first_span);
            side.count += 1;
        }
    }
}

impl Side {
    /// Makes an edge the one for all spans from `first_span` on.
    #[inline(always)]
    fn put(&mut self, edge: u8, from: &Vertex, to: &Vertex, w_bits: u8, first_span: u8) {
        self.from[usize::from(edge)] = *from;
        self.to[usize::from(edge)] = *to;
        self.w_bits.0[usize::from(edge)] = w_bits.into();
        self.edge_of_span.set_from(first_span, edge);
    }

    /// Works out all that is the same on each of an edge's rows, and empties the side for the next batch.
    #[inline(always)]
    pub(super) fn prepare<S: Simd, I: Interpolation>(&mut self, simd: S, grid: Grid, has_coverage: bool) {
        for at in (0..core::mem::take(&mut self.count)).step_by(S::LANES) {
            let w_bits = simd.load(&self.w_bits.0, at.into());
            let from = Corners::load(simd, &self.from[at.into()..], w_bits, grid.subpixel_bits);
            let to = Corners::load(simd, &self.to[at.into()..], w_bits, grid.subpixel_bits);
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
            let slope = Slope { x0, y0, x1, height, step, fine_rise, rise };
            self.slopes.store(simd, at, slope);
            I::prepare_edges(simd, self, at, [from, to], &slope, grid);
        }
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
