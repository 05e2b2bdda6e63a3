//! From a row's two edges to its span: the fill rules, edge flags and coverage. One lane holds one span.

use core::ops::Range;

use bytemuck::Zeroable;
use fearless_simd::prelude::*;
use nitrogx_types::lanes::{Ints, LANE_NUMBERS, Lanes, MAX_LANES, Mask};
use nitrogx_types::{Vertex, WIDTH, kernel};

use super::columns::{Column, SpanMap, columns};
use super::edges::{self, Run, Side};
use super::{Grid, Interpolation, MAX_ROWS, Values, console, smooth};
use crate::planes::attribute::{COVERAGE, EDGE, FACES_DOWN, FACES_UP};
use crate::planes::{Columns, key};
use crate::shape::{Shape, ShapeFlags};
use crate::style::TileFlags;

/// Spans are numbered from here, so that a strip can start above the first.
const FIRST_SPAN: u8 = MAX_LANES as u8;
/// A batch is full once another polygon might take it past this.
const END_SPAN: usize = 256 - MAX_LANES;

columns! {
    /// A span's pixels.
    struct Extent {
        /// Those that are drawn.
        start,
        end,
        /// The same, as [`Columns`].
        columns,
        /// Those that values are spread over, drawn or not.
        origin,
        length,
        /// The [`TileFlags`] that it gives its tiles.
        flags,
    }
}

columns! {
    /// A span's three parts: run A, the middle, and run B.
    struct Parts {
        middle_start,
        middle_end,
        /// Each part's attributes. A run's coverage is that of column 0, and changes by its `rise` with each column.
        a,
        middle,
        b,
        a_rise,
        b_rise,
    }
}

columns! {
    /// Where edges are thick, a span's pixels that are not edge pixels.
    struct Interior {
        start,
        end,
    }
}

columns! {
    /// Where a span lies, and whose it is.
    struct Owner {
        /// Its row of the picture.
        row,
        /// Its shape's first row and end row, as a pair.
        rows,
        paint,
    }
}

columns! {
    /// A shape that has spans in the batch.
    struct Piece {
        /// What turns a span's number into its row of the picture.
        row_offset,
        /// The last three words of its [`Shape`].
        rows,
        paint,
        flags,
    }
}

/// The spans of some polygons, packed end to end.
#[derive(Debug, Zeroable)]
pub(crate) struct Batch {
    pub(super) extents: Extent<Column>,
    pub(super) parts: Parts<Column>,
    pub(super) interiors: Interior<Column>,
    pub(super) owners: Owner<Column>,
    pub(super) console: console::Span<Column>,
    pub(super) smooth: smooth::Span<Column>,
    sides: [Side; 2],
    pieces: Piece<Column>,
    piece_of_span: SpanMap,
    piece_count: u8,
    span_count: u8,
}

/// What a span's run contributes, once it is known to be A or B.
#[derive(Clone, Copy)]
struct End<S: Simd> {
    is_vertical: Mask<S>,
    is_positive_x_major: Mask<S>,
    is_negative_x_major: Mask<S>,
    coverage: Ints<S>,
    rise: Ints<S>,
}

impl<S: Simd> End<S> {
    #[inline(always)]
    fn new(simd: S, run: &Run<S>, has_coverage: bool) -> Self {
        let (coverage, rise) = if has_coverage { run.coverage(simd) } else { (simd.int(0), simd.int(0)) };
        let (is_positive_x_major, is_negative_x_major) =
            (run.is_x_major & !run.is_negative, run.is_x_major & run.is_negative);
        Self { is_vertical: run.is_vertical, is_positive_x_major, is_negative_x_major, coverage, rise }
    }

    #[inline(always)]
    fn or(self, takes_other: Mask<S>, other: Self) -> Self {
        Self {
            is_vertical: takes_other.select(other.is_vertical, self.is_vertical),
            is_positive_x_major: takes_other.select(other.is_positive_x_major, self.is_positive_x_major),
            is_negative_x_major: takes_other.select(other.is_negative_x_major, self.is_negative_x_major),
            coverage: takes_other.select(other.coverage, self.coverage),
            rise: takes_other.select(other.rise, self.rise),
        }
    }

    /// The attributes of a run that starts at column `start`, and their rise. A is covered on its right, B on its left.
    #[inline(always)]
    fn attributes(self, simd: S, is_a: bool, start: Ints<S>, is_swapped: Mask<S>) -> (Ints<S>, Ints<S>) {
        let (coverage, rise, faces_up, faces_down) = if is_a {
            (self.coverage, self.rise, self.is_negative_x_major, self.is_positive_x_major)
        } else {
            (self.coverage ^ COVERAGE, -self.rise, self.is_positive_x_major, self.is_negative_x_major)
        };
        let coverage = self.is_vertical.select(simd.when(!is_swapped, simd.int(COVERAGE)), coverage);
        let facing = simd.when(faces_up, simd.int(FACES_UP)) | simd.when(faces_down, simd.int(FACES_DOWN));
        (facing | EDGE | ((coverage - start * rise) & 0xFFFF), rise & 0xFFFF)
    }
}

impl Batch {
    #[inline(always)]
    pub(crate) fn has_room(&self, rows: &Range<i32>) -> bool {
        i32::from(self.span_count) + (rows.end - rows.start) <= (END_SPAN - FIRST_SPAN as usize) as i32
    }

    /// Adds up to [`MAX_ROWS`] rows of a shape.
    #[inline(always)]
    pub(crate) fn add(&mut self, shape: &Shape, all_vertices: &[Vertex], grid: Grid, rows: &Range<i32>) {
        debug_assert!(rows.len() <= MAX_ROWS && self.has_room(rows));
        let (first_span, piece, pieces) =
            (FIRST_SPAN + self.span_count, usize::from(self.piece_count), &mut self.pieces);
        [_, pieces.rows.0[piece], pieces.paint.0[piece], pieces.flags.0[piece]] =
            *bytemuck::cast_ref::<_, [i32; 4]>(shape);
        pieces.row_offset.0[piece] = rows.start - i32::from(first_span);
        self.piece_of_span.set_from(first_span, self.piece_count);
        self.piece_count += 1;
        self.span_count += (rows.end - rows.start) as u8;
        edges::walk(&mut self.sides, shape, all_vertices, grid, rows, first_span);
    }

    /// The spans' numbers.
    #[inline(always)]
    pub(super) fn spans(&self) -> Range<u8> {
        FIRST_SPAN..FIRST_SPAN + self.span_count
    }

    #[inline(always)]
    pub(super) fn clear(&mut self) {
        (self.piece_count, self.span_count) = (0, 0);
    }

    /// Empties a native batch, and visits each span's row and its number of pixels on the screen, drawn or not.
    pub(crate) fn measure<S: Simd>(&mut self, simd: S, grid: Grid, mut visit: impl FnMut(usize, i32)) {
        self.set_up::<S, console::Console, false>(simd, grid, false);
        for span in self.spans().map(usize::from) {
            let pixels = self.extents.length.0[span].min(WIDTH as i32 - self.extents.origin.0[span]);
            visit(self.owners.row.0[span] as usize, pixels);
        }
        self.clear();
    }

    /// Works out every span. `has_coverage` is for antialiasing, and `LAYERED` for anything that needs edge flags.
    #[inline(never)]
    pub(super) fn set_up<S: Simd, I: Interpolation, const LAYERED: bool>(
        &mut self,
        simd: S,
        grid: Grid,
        has_coverage: bool,
    ) {
        kernel!(simd, {
            let grid = I::narrow(grid);
            for side in &mut self.sides {
                side.prepare::<S, I>(simd, grid, LAYERED && has_coverage);
            }
            for at in self.spans().step_by(S::LANES) {
                self.set_up_lanes::<S, I, LAYERED>(simd, at, grid, LAYERED && has_coverage);
            }
        });
    }

    #[inline(always)]
    fn set_up_lanes<S: Simd, I: Interpolation, const LAYERED: bool>(
        &mut self,
        simd: S,
        at: u8,
        grid: Grid,
        has_coverage: bool,
    ) {
        let [left_side, right_side] = &self.sides;
        let (left_picker, right_picker) =
            (left_side.edge_of_span.picker(simd, at), right_side.edge_of_span.picker(simd, at));
        let polygon = self.pieces.pick(simd, self.piece_of_span.picker(simd, at));
        let row = simd.load(&LANE_NUMBERS, 0) + i32::from(at) + polygon.row_offset;
        let y = grid.shrink(row);
        let (left, right) = (
            Run::new(simd, left_side.slopes.pick(simd, left_picker), y),
            Run::new(simd, right_side.slopes.pick(simd, right_picker), y),
        );

        // A vertical right edge lies a pixel to the left, unless that would leave nothing (console capture).
        let (first, last) = (left.leftmost(), right.rightmost());
        let is_hairline = last.simd_eq(0) | (left.is_vertical & first.simd_eq(last));
        let last = last + (right.is_vertical & !is_hairline).to_vector();

        // Sides that have crossed change places, and each run is then one pixel long.
        let is_swapped = first.simd_gt(last);
        let (origin, limit) = (first.min(last), first.max(last) + 1);
        let middle_start = origin + is_swapped.select(simd.int(1), left.length());
        let middle_end = (limit - is_swapped.select(simd.int(1), right.length())).max(middle_start);
        let (left_end, right_end) = (End::new(simd, &left, has_coverage), End::new(simd, &right, has_coverage));
        let (a, b) = (left_end.or(is_swapped, right_end), right_end.or(is_swapped, left_end));

        let (is_first_row, is_last_row) =
            (y.simd_eq(grid.shrink(simd.signed(polygon.rows, 16))), y.simd_eq(grid.shrink((polygon.rows >> 16) - 1)));
        let all_edges = simd.has(polygon.flags, ShapeFlags::ALL_EDGES.bits().into());
        let [draws_a, draws_b] = fill_rules([&left, &right], [a, b], is_swapped, is_last_row);
        let (draws_a, draws_b) = (draws_a | all_edges, draws_b | all_edges);
        let start = draws_a.select(origin, middle_start).max(0);
        let end = draws_b.select(limit, middle_end).min(limit).min(grid.width);

        let left_values = I::down_edge(simd, left_side, left_picker, &left, true, grid);
        let right_values = I::down_edge(simd, right_side, right_picker, &right, false, grid);
        let ends = [
            Values::choose(is_swapped, right_values, left_values),
            Values::choose(is_swapped, left_values, right_values),
        ];
        let [a_values, b_values] = ends;

        let has_gradient =
            ((a_values.red ^ b_values.red) | (a_values.green ^ b_values.green) | (a_values.blue ^ b_values.blue))
                .simd_ne(0);
        let flags = I::is_linear(simd, ends).select(
            simd.int(TileFlags::SOME_LINEAR.bits().into()),
            simd.int(TileFlags::SOME_PERSPECTIVE.bits().into()),
        ) | simd.when(has_gradient, simd.int(TileFlags::GRADIENT.bits().into()));
        let extent =
            Extent { start, end, columns: Columns::words(simd, start, end), origin, length: limit - origin, flags };
        I::prepare_spans(simd, self, at, ends, &extent, polygon.flags & (key::BACK | key::DRAWN), grid);
        self.extents.store(simd, at, extent);
        self.owners.store(simd, at, Owner { row, rows: polygon.rows, paint: polygon.paint });

        if LAYERED {
            let (a, a_rise) = a.attributes(simd, true, origin, is_swapped);
            let (b, b_rise) = b.attributes(simd, false, middle_end, is_swapped);
            let facing =
                is_first_row.select(simd.int(EDGE | FACES_UP), simd.when(is_last_row, simd.int(EDGE | FACES_DOWN)));
            self.parts.store(
                simd,
                at,
                Parts { middle_start, middle_end, a, middle: facing | COVERAGE, b, a_rise, b_rise },
            );
        }
    }

    /// Finds the pixels that lie more than `reach` pixels inside their polygon, both across and down.
    #[inline(never)]
    pub(super) fn find_interiors<S: Simd>(&mut self, simd: S, reach: i32) {
        kernel!(simd, {
            let (starts, ends) = (&self.parts.middle_start.0, &self.parts.middle_end.0);
            for span in self.spans().step_by(S::LANES) {
                let at = usize::from(span);
                let (above, below) = (at - reach as usize, at + reach as usize);
                let start = (simd.load(starts, at) + reach).max(simd.load(starts, above)).max(simd.load(starts, below));
                let end = (simd.load(ends, at) - reach).min(simd.load(ends, above)).min(simd.load(ends, below));
                let Owner { row, rows, .. } = self.owners.load(simd, span);
                let end = simd.when((row - simd.signed(rows, 16)).min((rows >> 16) - 1 - row).simd_gt(reach), end);
                self.interiors.store(simd, span, Interior { start, end });
            }
        });
    }
}

/// Whether run A and run B are drawn (console capture). Between two polygons, each run is drawn by just one.
#[inline(always)]
fn fill_rules<S: Simd>(
    [left, right]: [&Run<S>; 2],
    [a, b]: [End<S>; 2],
    is_swapped: Mask<S>,
    is_last_row: Mask<S>,
) -> [Mask<S>; 2] {
    let (left, right) = (&left.slope, &right.slope);

    let has_flat_bottom = is_last_row & left.x1.simd_ne(right.x1);
    let is_line =
        ((left.x0 ^ right.x0) | (left.y0 ^ right.y0) | (left.x1 ^ right.x1) | (left.height ^ right.height)).simd_eq(0);
    [
        !a.is_positive_x_major | has_flat_bottom | (is_line & !is_swapped),
        b.is_positive_x_major
            | (b.is_negative_x_major & has_flat_bottom)
            | is_swapped.select(a.is_vertical & !b.is_negative_x_major, b.is_vertical),
    ]
}
