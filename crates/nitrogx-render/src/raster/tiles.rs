//! Walks a batch's spans four rows at a time, and queues the tiles that may show.

use core::ops::Range;

use fearless_simd::i32x4;
use fearless_simd::prelude::*;
use nitrogx_types::kernel;
use nitrogx_types::lanes::{Ints, Lanes, MAX_LANES, Mask};

use super::queue::{Head, LONGEST_RUN, Queue, Queued};
use super::spans::{Batch, Extent, Parts, Piece};
use super::{Grid, Interpolation, Target, Weights};
use crate::band::Job;
use crate::planes::attribute::{COVERAGE, EDGE};
use crate::planes::{Columns, STRIP, View, key};
use crate::shape::{Shape, ShapeFlags};
use crate::stencil::row_bits;
use crate::style::{Landing, Sampler, Style};

const COLUMN_OF_LANE: [i32; MAX_LANES] = [0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3];

/// Which of the copies of the tile loop runs. The common ones get constants here, and so lose their branches.
#[derive(Clone, Copy)]
struct Variant {
    w_buffering: bool,
    weights: Weights,
    /// The polygon takes the usual depth test, and is not a wireframe.
    is_plain: bool,
    is_enlarged: bool,
}

/// Four rows of one polygon.
struct Strip<'a, S: Simd, I: Interpolation> {
    extent: Extent<Ints<S>>,
    parts: Parts<Ints<S>>,
    /// The columns that are not edge pixels, where edges are thick.
    interior: [Ints<S>; 2],
    values: I::Rows<S>,
    /// Where column 0 lies in the planes.
    origin: usize,
    shape: &'a Shape,
    style: &'a Style,
    /// The low bits of its depth keys.
    tie_bits: i32,
}

pub(super) struct Walker<'a, S: Simd> {
    simd: S,
    job: &'a Job<'a>,
    batch: &'a Batch,
    queue: &'a mut Queue,
    view: View<'a>,
    grid: Grid,
    /// How many pixels deep the edge flags go.
    thickness: i32,
    /// The first strip of the rows being drawn, and its slot in the planes.
    first_strip: i32,
    first_slot: usize,
}

impl<S: Simd> Walker<'_, S> {
    #[inline(never)]
    pub(super) fn walk<I: Interpolation, const LAYERED: bool>(
        simd: S,
        batch: &Batch,
        queue: &mut Queue,
        target: &mut Target<'_>,
        grid: Grid,
    ) {
        kernel!(simd, {
            let Target { job, planes, rows, after_mask, inspection } = target;
            let (plan, first_strip) = (job.plan, rows.start / STRIP as i32);
            let (first_slot, thickness) = (planes.slot_of(first_strip as usize), job.edge_thickness());
            let (grid, view) = (I::narrow(grid), planes.view());
            let mut walker = Walker { simd, job, batch, queue, view, grid, thickness, first_strip, first_slot };
            for piece in batch.pieces() {
                let shape = &plan.shapes[piece.shape as usize];
                let (style, drawn) = (&plan.styles[usize::from(shape.style)], shape.rows_within(rows));
                if !walker.queue.suits(style) {
                    walker.queue.flush(simd, job, &mut walker.view, inspection);
                }
                walker.queue.expect(style);
                if !plan.stencil.rows.is_empty() {
                    walker.start_stencil(style, row_bits(&drawn, first_strip * STRIP as i32), after_mask);
                }

                let is_early = (piece.shape as usize) < plan.unordered;
                let tie_bits =
                    i32::from(shape.flags.contains(ShapeFlags::BACK)) * key::BACK + i32::from(!is_early) * key::DRAWN;
                for top in (drawn.start & -(STRIP as i32)..drawn.end).step_by(STRIP) {
                    // A wide strip goes in several runs, with room in the queue made between them.
                    let mut from = Some(0);
                    while let Some(start) = from {
                        from = walker.walk_strip::<I, LAYERED>(piece, (shape, style, tie_bits), &drawn, top, start);
                        if walker.queue.is_full::<S>() {
                            walker.queue.flush(simd, job, &mut walker.view, inspection);
                            walker.queue.expect(style);
                        }
                    }
                }
            }
        });
    }

    #[inline(always)]
    fn slot(&self, strips_down: usize) -> usize {
        let slot = self.first_slot + strips_down;
        slot.min(slot.wrapping_sub(self.view.slots.len()))
    }

    /// A mask clears each of its rows, unless the span before it there was a mask's too.
    #[inline(always)]
    fn start_stencil(&mut self, style: &Style, rows: u64, after_mask: &mut u64) {
        if style.landing != Landing::Mask {
            *after_mask &= !rows;
            return;
        }
        let mut cleared = rows & !*after_mask;
        *after_mask |= rows;
        while cleared != 0 {
            let top = cleared.trailing_zeros() as usize / STRIP * STRIP;
            let rows = core::array::from_fn(|row| (cleared >> (top + row)) & 1 != 0);
            self.view.clear_stencil(self.simd, self.slot(top / STRIP), rows);
            cleared &= !(0xF << top);
        }
    }

    /// -1 for each of the four rows from `top` that is in `rows`.
    #[inline(always)]
    fn rows_among(&self, top: i32, rows: &Range<i32>) -> Mask<S> {
        let y = self.simd.repeat([0, 1, 2, 3]) + top;
        y.simd_ge(rows.start) & y.simd_lt(rows.end)
    }

    /// Queues the strip's tiles from column `from` on, and answers where to go on if it stopped short.
    #[inline(always)]
    fn walk_strip<I: Interpolation, const LAYERED: bool>(
        &mut self,
        piece: &Piece,
        (shape, style, tie_bits): (&Shape, &Style, i32),
        rows: &Range<i32>,
        top: i32,
        from: i32,
    ) -> Option<i32> {
        let (simd, span, is_row) = (self.simd, piece.span(top), self.rows_among(top, rows));
        let mut extent = self.batch.extents.rows(simd, span);
        extent.start = is_row.select(extent.start, simd.int(Columns::NONE.start));
        extent.end = simd.when(is_row, extent.end);
        let first_four = |vector: &Ints<S>| i32x4::from_slice(simd, &vector.as_slice()[..STRIP]);
        let start = (first_four(&extent.start).reduce_min() * self.grid.enlargement).max(from);
        let end = first_four(&extent.end).reduce_max() * self.grid.enlargement;
        let columns = Columns { start, end: end.min(start + LONGEST_RUN as i32) };

        let slot = &mut self.view.slots[self.slot((top / STRIP as i32 - self.first_strip) as usize)];
        if style.landing == Landing::Mask { &mut slot.stenciled } else { &mut slot.drawn }.include(columns);
        let origin = slot.origin;
        let interior = if I::IS_SMOOTH && LAYERED { self.interior(piece, top) } else { [extent.start; 2] };
        let (parts, values) = (self.batch.parts.rows(simd, span), I::rows(simd, self.batch, span));
        let strip = Strip::<S, I> { extent, parts, interior, values, origin, shape, style, tie_bits };

        let (w_buffering, weights, is_enlarged) =
            (self.grid.w_buffering, I::weights(&strip.values, is_row), self.grid.enlargement > 1);
        let is_plain =
            matches!(style.landing, Landing::Opaque | Landing::Blended) && (I::IS_SMOOTH || !style.is_wireframe);
        macro_rules! run {
            ($w_buffering:expr, $weights:expr, $is_plain:expr, $is_enlarged:expr) => {
                self.walk_tiles::<I, LAYERED>(
                    &strip,
                    columns,
                    Variant {
                        w_buffering: $w_buffering,
                        weights: $weights,
                        is_plain: $is_plain,
                        is_enlarged: $is_enlarged,
                    },
                )
            };
        }
        match (is_plain, weights, w_buffering) {
            (true, Weights::Perspective, false) if !is_enlarged => run!(false, Weights::Perspective, true, false),
            (true, Weights::Perspective, true) if !is_enlarged => run!(true, Weights::Perspective, true, false),
            (true, Weights::Linear, _) => run!(w_buffering, Weights::Linear, true, is_enlarged),
            _ => run!(w_buffering, weights, false, is_enlarged),
        }
        (columns.end < end).then_some(columns.end)
    }

    /// The columns of four rows that lie at least `thickness` pixels inside the polygon, across and down.
    #[inline(always)]
    fn interior(&self, piece: &Piece, top: i32) -> [Ints<S>; 2] {
        let (simd, reach) = (self.simd, self.thickness - 1);
        let own = self.batch.parts.rows(simd, piece.span(top));
        let [mut start, mut end] = [own.middle_start + reach, own.middle_end - reach];
        if reach > 0 {
            for top in [top - reach, top + reach] {
                let other = self.batch.parts.rows(simd, piece.span(top));
                let has_middle =
                    self.rows_among(top, &(piece.first_row.into()..piece.end_row.into())) & other.middle.simd_ge(0);
                (start, end) = (start.max(other.middle_start), simd.when(has_middle, end.min(other.middle_end)));
            }
        }
        [start, end]
    }

    #[inline(always)]
    fn walk_tiles<I: Interpolation, const LAYERED: bool>(
        &mut self,
        strip: &Strip<'_, S, I>,
        columns: Columns,
        variant: Variant,
    ) {
        let (simd, style) = (self.simd, strip.style);
        let mut lanes = simd.load(&COLUMN_OF_LANE, 0) + columns.start;
        let mut writer = self.queue.writer();
        for column in (columns.start as usize..columns.end as usize).step_by(S::LANES / STRIP) {
            let x = if variant.is_enlarged { self.grid.shrink(lanes) } else { lanes };
            lanes += (S::LANES / STRIP) as i32;
            let place = strip.origin + column * STRIP;
            let mut is_inside = x.simd_ge(strip.extent.start) & x.simd_lt(strip.extent.end);
            if LAYERED && !I::IS_SMOOTH && !variant.is_plain && style.is_wireframe {
                is_inside &= attributes_at(simd, &strip.parts, x).simd_lt(0);
            }
            let key = (I::depth(simd, &strip.values, x, variant.w_buffering) << key::DEPTH_SHIFT) | strip.tie_bits;

            // Tiles that are still queued can only bring the planes' depths nearer, so this never skips too much.
            let may_show = if variant.is_plain || matches!(style.landing, Landing::Opaque | Landing::Blended) {
                is_inside & key.simd_lt(farthest_key::<S, LAYERED>(simd, &self.view, place))
            } else if style.landing == Landing::General && style.uses_stencil() && !self.job.is_inspected {
                is_inside & simd.load(self.view.stencil, place).simd_ne(0)
            } else {
                is_inside
            };
            if may_show.all_false() {
                continue;
            }

            let head = Head { place: place as u32, style: strip.shape.style, polygon: strip.shape.polygon };
            let key = is_inside.select(key, simd.int(key::NONE));
            if !variant.is_plain && style.landing == Landing::Mask {
                writer.push_key(simd, head, key);
                continue;
            }
            let shades = I::shades(simd, &strip.values, x, variant.weights);
            let mut attributes = simd.int(style.pixel_attributes);
            if LAYERED {
                attributes |= attributes_at(simd, &strip.parts, x);
                if I::IS_SMOOTH {
                    attributes |=
                        simd.when(x.simd_lt(strip.interior[0]) | x.simd_ge(strip.interior[1]), simd.int(EDGE));
                }
            }
            let (texel, green_alpha) =
                (texel_address(simd, &style.sampler, shades.texel), shades.green | style.alpha_factor);
            writer.push(simd, head, Queued { key, texel, red_blue: shades.red_blue, green_alpha, attributes });
        }
    }
}

/// The key that a pixel must be under to reach either layer.
#[inline(always)]
fn farthest_key<S: Simd, const LAYERED: bool>(simd: S, view: &View<'_>, place: usize) -> Ints<S> {
    let top = simd.load(view.top.key, place);
    if !LAYERED {
        return top;
    }
    let has_second = simd.load(view.top.attributes, place) >> 31;
    top.max(simd.load(view.second.key, place) & has_second)
}

/// The edge flag, facing and coverage at column x. Where the two runs overlap, A's wins.
#[inline(always)]
fn attributes_at<S: Simd>(simd: S, parts: &Parts<Ints<S>>, x: Ints<S>) -> Ints<S> {
    let (is_a, is_b) = (x.simd_lt(parts.middle_start), x.simd_ge(parts.middle_end));
    let at_column_0 = is_a.select(parts.a, is_b.select(parts.b, parts.middle));
    let rise = is_a.select(parts.a_rise, simd.when(is_b, parts.b_rise));
    // Only the low half, which is the coverage, moves and is clamped.
    let attributes = simd.halves(at_column_0) + simd.halves(rise) * simd.halves(x);
    simd.join(attributes.max(simd.halves(simd.int(i32::MIN))).min(simd.halves(simd.int(0x7FFF_0000 | COVERAGE))))
}

/// Clamps, repeats or mirrors s and t. Whatever they hold, the result lies within the texture.
#[inline(always)]
fn texel_address<S: Simd>(simd: S, sampler: &Sampler, texel: Ints<S>) -> Ints<S> {
    let wrapped = simd.halves(texel & sampler.keep).max(0).min(simd.halves(simd.int(sampler.limit)));
    let mirrored = wrapped.min(simd.halves(simd.int(sampler.fold)) - wrapped);
    simd.dot(simd.join(mirrored), simd.int(sampler.strides)) + sampler.start
}
