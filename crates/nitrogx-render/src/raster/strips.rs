//! Cuts a batch's spans into strips of four rows, and the strips into one flat list of tiles.
//!
//! Every later stage is then a plain loop over that list, with no branch that depends on a polygon's size.

use core::ops::Range;

use bytemuck::{Pod, Zeroable};
use fearless_simd::prelude::*;

use nitrogx_types::kernel;
use nitrogx_types::lanes::{Ints, LANE_NUMBERS, Lanes, MAX_LANES};

use super::columns::{Column, columns};
use super::queue::{self, Queue};
use super::spans::{Batch, Owner};
use super::{Grid, Interpolation, Target};
use crate::Scale;
use crate::planes::{Columns, STRIP, View};

use crate::style::{Landing, TileFlags};

/// A strip's tiles are listed this many at a time, and the surplus is written over.
const GROUP: usize = 16;
/// From this width on, a strip's tiles start on cache lines. That can take one more of them.
const ALIGNED_WIDTH: i32 = 24;
const CAPACITY: usize = queue::PIXELS + Scale::MAX.width() + 2 * GROUP;

/// For each set of a strip's rows, -1 in those rows.
static ROW_MASKS: [[i32; STRIP]; 16] = {
    let (mut masks, mut index) = ([[0; STRIP]; 16], 0);
    while index < 16 * STRIP {
        masks[index / STRIP][index % STRIP] = -(((index / STRIP) >> (index % STRIP)) as i32 & 1);
        index += 1;
    }
    masks
};

/// A listed tile.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, align(8))]
pub(super) struct Head {
    /// The span of its top row.
    pub(super) span: u8,
    pub(super) flags: TileFlags,
    /// Its left column, above four bits that say which rows are its polygon's.
    column_and_rows: u16,
    /// Its place in the planes, above its style.
    place_and_style: u32,
}

#[expect(clippy::trivially_copy_pass_by_ref, reason = "a word in memory is broadcast by one instruction")]
impl Head {
    const STYLE_BITS: u32 = 11;
    /// Where the two parts of `column_and_rows` lie in the first word.
    const ROWS_PLACE: u32 = 16;
    const COLUMN_PLACE: u32 = Self::ROWS_PLACE + STRIP as u32;

    #[inline(always)]
    pub(super) fn is(self, flags: TileFlags) -> bool {
        self.flags.intersects(flags)
    }

    /// Each lane's column.
    #[inline(always)]
    pub(super) fn columns<S: Simd>(&self, simd: S) -> S::i32s {
        const COLUMN_OF_LANE: [i32; MAX_LANES] = [0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3];
        simd.shift_down(
            self.first_word(simd) + (simd.load(&COLUMN_OF_LANE, 0) << Self::COLUMN_PLACE),
            Self::COLUMN_PLACE,
        )
    }

    /// The lanes of its polygon's rows.
    #[inline(always)]
    pub(super) fn rows<S: Simd>(&self, simd: S) -> S::mask32s {
        (self.first_word(simd) & (simd.repeat([1, 2, 4, 8]) << Self::ROWS_PLACE)).simd_ne(0)
    }

    #[inline(always)]
    fn first_word<S: Simd>(&self, simd: S) -> S::i32s {
        simd.int(bytemuck::cast_ref::<_, [i32; 2]>(self)[0])
    }

    #[inline(always)]
    pub(super) fn place(self) -> usize {
        (self.place_and_style >> Self::STYLE_BITS) as usize
    }

    #[inline(always)]
    pub(super) fn style(self) -> usize {
        self.place_and_style as usize % (1 << Self::STYLE_BITS)
    }

    /// What to add to a head's bits to move it right.
    const fn step(columns: usize) -> u64 {
        ((columns as u64) << Self::COLUMN_PLACE) | (((columns * STRIP) as u64) << (32 + Self::STYLE_BITS))
    }
}

columns! {
    /// The strip that starts at a span.
    struct Strip {
        /// The two words of its first tile's [`Head`].
        head_low,
        head_high,
        tiles,
        /// Its [`Columns`].
        columns,
        slot,
    }
}

#[derive(Debug, Zeroable)]
pub(super) struct TileList {
    strips: Strip<Column>,
    heads: [u64; CAPACITY],
}

/// Where the rows being drawn lie in the planes.
#[derive(Clone, Copy)]
struct Ring {
    first_strip: i32,
    first_slot: i32,
    slots: i32,
    origin: i32,
    stride: i32,
}

impl TileList {
    /// Works out, for a vector of spans, the strip that each would start. Gives a bit for each that does start one.
    #[inline(always)]
    fn find_strips<S: Simd, I: Interpolation>(
        &mut self,
        simd: S,
        batch: &Batch,
        at: u8,
        drawn: &Range<i32>,
        ring: Ring,
        grid: Grid,
    ) -> u64 {
        /// By first row and number of rows less one.
        const ROW_BITS: [u8; 16] = [1, 3, 7, 15, 2, 6, 14, 14, 4, 12, 12, 12, 8, 8, 8, 8];
        let Owner { row, rows, paint } = batch.owners.load(simd, at);
        let (first, end) = (simd.signed(rows, 16).max(drawn.start), (rows >> 16).min(drawn.end));
        let offset = row & (STRIP as i32 - 1);
        let count = (simd.int(STRIP as i32) - offset).min(end - row);
        let is_start = (row.simd_eq(first) | (offset.simd_eq(0) & row.simd_gt(first))) & count.simd_gt(0);

        let (at, extents) = (usize::from(at), &batch.extents);
        let (mut columns, mut flags) =
            (simd.halves(simd.load(&extents.columns.0, at)), simd.load(&extents.flags.0, at));
        for below in 1..STRIP {
            let is_own = count.simd_gt(below as i32);
            columns = columns.max(simd.halves(simd.when(is_own, simd.load(&extents.columns.0, at + below))));
            flags |= simd.when(is_own, simd.load(&extents.flags.0, at + below));
        }
        let flags = (paint & 0xFF00) | (flags << 8);

        let (start, end) = Columns::ends(simd, simd.join(columns));
        let (start, end, tile_width) = (grid.enlarge(start), grid.enlarge(end), (S::LANES / STRIP) as i32);
        let start = (end - start).simd_ge(ALIGNED_WIDTH).select(start & -tile_width, start);
        let slot = (row >> STRIP.ilog2()) + (ring.first_slot - ring.first_strip);
        let slot = slot - simd.when(slot.simd_ge(ring.slots), simd.int(ring.slots));
        let place = slot * ring.stride + (start << STRIP.ilog2()) + ring.origin;
        let own_rows = simd.look_up(&ROW_BITS, (offset << 2) + count - 1);
        let top_span = simd.load(&LANE_NUMBERS, 0) + at as i32 - offset;
        let strip = Strip {
            head_low: top_span | flags | (own_rows << Head::ROWS_PLACE) | (start << Head::COLUMN_PLACE),
            head_high: (place << Head::STYLE_BITS) | (paint >> 16),
            tiles: (end - start + (tile_width - 1)).max(0) >> tile_width.ilog2(),
            columns: Columns::words(simd, start, end),
            slot,
        };
        self.strips.store(simd, at as u8, strip);
        is_start.to_bitmask()
    }

    /// Lists the tiles of the strip that starts at `span` from `at` on, and gives the new length.
    #[inline(always)]
    fn list<S: Simd>(&mut self, simd: S, at: usize, span: usize) -> usize {
        let Strip { head_low, head_high, tiles, .. } = &self.strips;
        let (lanes, step, end) = (S::u64s::LEN, Head::step(S::LANES / STRIP), at + tiles.0[span] as usize);
        let first = u64::from(head_low.0[span] as u32) | (u64::from(head_high.0[span] as u32) << 32);
        let (mut heads, mut group) = (S::u64s::from_fn(simd, |lane| lane as u64 * step) + first, at);
        loop {
            for part in self.heads[group..group + GROUP].chunks_exact_mut(lanes) {
                heads.store_slice(part);
                heads += lanes as u64 * step;
            }
            group += GROUP;
            if group >= end {
                return end;
            }
        }
    }

    /// Lists the batch's tiles, and has the queue draw them a few dozen at a time.
    #[inline(never)]
    pub(super) fn draw<S: Simd, I: Interpolation, const LAYERED: bool>(
        &mut self,
        simd: S,
        batch: &Batch,
        queue: &mut Queue,
        target: &mut Target<'_>,
        grid: Grid,
    ) {
        kernel!(simd, {
            let Target { job, planes, rows, after_mask, inspection } = target;
            let first_strip = rows.start / STRIP as i32;
            let (first_slot, slots) = (planes.slot_of(first_strip as usize) as i32, planes.slots.len() as i32);
            let (origin, stride) = (planes.origin(0) as i32, (planes.origin(1) - planes.origin(0)) as i32);
            let (ring, grid) = (Ring { first_strip, first_slot, slots, origin, stride }, I::narrow(grid));
            let mut starts = [0_u64; 4];
            for at in batch.spans().step_by(S::LANES) {
                let bits = self.find_strips::<S, I>(simd, batch, at, rows, ring, grid);
                starts[usize::from(at / 64)] |=
                    (bits & !u64::MAX.unbounded_shl((batch.spans().end - at).into())) << (at % 64);
            }

            let (view, mut count, mut landing) = (&mut planes.view(), 0, Landing::Opaque);
            for (word, mut starts) in starts.into_iter().enumerate() {
                while starts != 0 {
                    let span = (64 * word + starts.trailing_zeros() as usize) % 256;
                    starts &= starts - 1;
                    let next = Landing::of(bytemuck::cast(batch.owners.paint.0[span]));
                    if (next != landing) | (count * S::LANES >= queue::PIXELS) {
                        queue.draw::<S, I, LAYERED>(
                            simd,
                            bytemuck::cast_slice(&self.heads[..count]),
                            batch,
                            grid,
                            landing,
                            job,
                            view,
                            inspection,
                        );
                        (count, landing) = (0, next);
                    }
                    let (slot, columns) =
                        (self.strips.slot.0[span] as usize, bytemuck::cast(self.strips.columns.0[span]));
                    if let Some(after_mask) = after_mask {
                        let own_rows = (self.strips.head_low.0[span] >> Head::ROWS_PLACE) as usize % ROW_MASKS.len();
                        let shift = (batch.owners.row.0[span] as usize / STRIP - first_strip as usize) * STRIP;
                        start_stencil(simd, view, slot, (own_rows, shift), landing, after_mask);
                    }
                    let slot = &mut view.slots[slot];
                    if landing == Landing::Mask { &mut slot.stenciled } else { &mut slot.drawn }.include(columns);
                    count = self.list(simd, count, span);
                }
            }
            queue.draw::<S, I, LAYERED>(
                simd,
                bytemuck::cast_slice(&self.heads[..count]),
                batch,
                grid,
                landing,
                job,
                view,
                inspection,
            );
        });
    }
}

/// A mask clears each of its rows, unless the span before it there was a mask's too.
///
/// `rows` has a bit for each of a strip's rows, which lie `shift` places up in `after_mask`.
#[inline(always)]
fn start_stencil<S: Simd>(
    simd: S,
    view: &mut View<'_>,
    slot: usize,
    (rows, shift): (usize, usize),
    landing: Landing,
    after_mask: &mut u64,
) {
    let cleared = rows & !(*after_mask >> shift) as usize;
    *after_mask &= !((rows as u64) << shift);
    if landing == Landing::Mask {
        *after_mask |= (rows as u64) << shift;
        if cleared != 0 {
            view.clear_stencil(simd, slot, ROW_MASKS[cleared]);
        }
    }
}
