//! Takes a list of tiles through the stages between a span and a pixel.
//!
//! Each stage is a loop of its own. One fused loop has a long chain of dependent instructions, which stalls it.

use core::num::NonZeroU32;

use bytemuck::Zeroable;
use fearless_simd::prelude::*;
use nitrogx_types::kernel;
use nitrogx_types::lanes::{Ints, Lanes, MAX_LANES};

use super::spans::{Batch, Parts};
use super::strips::Head;
use super::{Grid, Interpolation, land};
use crate::band::Job;
use crate::inspect::Inspection;
use crate::planes::attribute::{COVERAGE, EDGE};
use crate::planes::{STRIP, View, key};
use crate::style::{Landing, Sampler, TileFlags};
use crate::texture::{QUICK_TEXELS, WHITE};

/// Tiles are drawn once they hold this many pixels, which fit the first-level cache.
pub(super) const PIXELS: usize = 768;
const CAPACITY: usize = 1024;

/// The vectors of a queued tile.
mod field {
    pub(super) const KEY: usize = 0;
    /// The weights of the span's two ends, then the texel's number, then the texel.
    pub(super) const TEXEL: usize = 1;
    pub(super) const RED_BLUE: usize = 2;
    pub(super) const GREEN_ALPHA: usize = 3;
    pub(super) const ATTRIBUTES: usize = 4;
    pub(super) const COUNT: usize = 5;
}

/// A tile's pixels before shading.
#[derive(Clone, Copy)]
pub(super) struct Queued<S: Simd> {
    pub(super) key: Ints<S>,
    /// Each channel is plus one.
    pub(super) texel: Ints<S>,
    /// The factors that modulate it.
    pub(super) red_blue: Ints<S>,
    pub(super) green_alpha: Ints<S>,
    pub(super) attributes: Ints<S>,
}

/// The tiles that may show.
#[derive(Debug, Zeroable)]
#[repr(C, align(64))]
pub(super) struct Queue {
    words: [i32; CAPACITY * field::COUNT],
    heads: [Head; CAPACITY / STRIP],
    count: usize,
}

const _: () = assert!(CAPACITY.is_power_of_two() && CAPACITY.is_multiple_of(MAX_LANES));

impl Queue {
    /// Draws some tiles, in order.
    #[inline(never)]
    #[expect(clippy::too_many_arguments, reason = "each stage takes only the few that it needs")]
    pub(super) fn draw<S: Simd, I: Interpolation, const LAYERED: bool>(
        &mut self,
        simd: S,
        tiles: &[Head],
        batch: &Batch,
        grid: Grid,
        landing: Landing,
        job: &Job<'_>,
        view: &mut View<'_>,
        inspection: &mut Option<&mut Inspection>,
    ) {
        for tiles in tiles.chunks(CAPACITY / S::LANES) {
            let test = match landing {
                Landing::Opaque | Landing::Blended => EarlyTest::Depth,
                Landing::Shadow if !job.is_inspected => EarlyTest::Stencil,
                Landing::General | Landing::Shadow | Landing::Mask => EarlyTest::None,
            };
            self.admit::<S, I, LAYERED>(simd, tiles, batch, grid, test, view);
            let flags = match landing {
                Landing::Mask => TileFlags::empty(),
                _ => self.interpolate::<S, I, LAYERED>(simd, batch, grid, job),
            };
            if flags.contains(TileFlags::SLOW_TEXTURE) {
                self.fetch_slow_texels(simd, job);
            }
            land::land(simd, self, landing, job, view, inspection);
        }
    }

    /// Works out each tile's depths, and keeps those of which some pixel may show.
    #[inline(never)]
    fn admit<S: Simd, I: Interpolation, const LAYERED: bool>(
        &mut self,
        simd: S,
        tiles: &[Head],
        batch: &Batch,
        grid: Grid,
        test: EarlyTest,
        view: &mut View<'_>,
    ) {
        kernel!(simd, {
            let (view, grid) = (&view.reborrow(), I::narrow(grid));
            // Constants take the branches out of the two usual loops.
            self.count = match (test, grid.w_buffering, grid.enlargement) {
                (EarlyTest::Depth, false, 1) => self.admit_all::<S, I, LAYERED>(
                    simd,
                    tiles,
                    batch,
                    Grid { w_buffering: false, enlargement: 1, ..grid },
                    EarlyTest::Depth,
                    view,
                ),
                (EarlyTest::Depth, true, 1) => self.admit_all::<S, I, LAYERED>(
                    simd,
                    tiles,
                    batch,
                    Grid { w_buffering: true, enlargement: 1, ..grid },
                    EarlyTest::Depth,
                    view,
                ),
                _ => self.admit_all::<S, I, LAYERED>(simd, tiles, batch, grid, test, view),
            };
        });
    }

    #[inline(always)]
    fn admit_all<S: Simd, I: Interpolation, const LAYERED: bool>(
        &mut self,
        simd: S,
        tiles: &[Head],
        batch: &Batch,
        grid: Grid,
        test: EarlyTest,
        view: &View<'_>,
    ) -> usize {
        let mut count = 0;
        for head in tiles {
            let (x, extent) = (grid.shrink(head.columns(simd)), batch.extents.rows(simd, head.span));
            let mut is_inside = x.simd_ge(extent.start) & x.simd_lt(extent.end) & head.rows(simd);
            if LAYERED && !I::IS_SMOOTH && head.is(TileFlags::WIREFRAME) {
                is_inside &= attributes_at(simd, &batch.parts.rows(simd, head.span), x).simd_lt(0);
            }
            let at = count % (CAPACITY / S::LANES);
            let (key, weights) = I::across_span(simd, batch, *head, x, grid.w_buffering);
            if I::IS_SMOOTH || grid.w_buffering {
                simd.store(&mut self.words, (at * field::COUNT + field::TEXEL) * S::LANES, weights);
            }

            // The tiles ahead of this one can only bring the planes' depths nearer, so this never drops too much.
            let may_show = match test {
                EarlyTest::Depth => is_inside & key.simd_lt(farthest_key::<S, LAYERED>(simd, view, head.place())),
                EarlyTest::Stencil => is_inside & simd.load(view.stencil, head.place()).simd_ne(0),
                EarlyTest::None => is_inside,
            };
            // Every tile is written, and one that cannot show is written over. That costs less than a branch.
            self.heads[at] = *head;
            simd.store(
                &mut self.words,
                (at * field::COUNT + field::KEY) * S::LANES,
                is_inside.select(key, simd.int(key::NONE)),
            );
            count += usize::from(may_show.any_true());
        }
        count
    }

    #[inline(always)]
    fn tiles_mut<S: Simd>(&mut self) -> impl Iterator<Item = (&Head, &mut [i32])> {
        self.heads[..self.count].iter().zip(self.words.chunks_exact_mut(field::COUNT * S::LANES))
    }

    /// Works out each tile's colours, texel numbers and attributes. Gives all the tiles' flags together.
    #[inline(never)]
    fn interpolate<S: Simd, I: Interpolation, const LAYERED: bool>(
        &mut self,
        simd: S,
        batch: &Batch,
        grid: Grid,
        job: &Job<'_>,
    ) -> TileFlags {
        const TEXTURED: TileFlags = TileFlags::QUICK_TEXTURE.union(TileFlags::SLOW_TEXTURE);
        kernel!(simd, {
            let (styles, grid, has_thick_edges) = (&job.plan.styles[..], I::narrow(grid), job.edge_thickness() > 1);
            // The console's Z depth needs no weights, so they have waited for the tiles that need them.
            if !I::IS_SMOOTH && !grid.w_buffering {
                for (head, words) in self.tiles_mut::<S>().filter(|(head, _)| head.is(TEXTURED | TileFlags::GRADIENT)) {
                    simd.store(
                        words,
                        field::TEXEL * S::LANES,
                        I::across_span(simd, batch, *head, grid.shrink(head.columns(simd)), false).1,
                    );
                }
            }

            let mut flags = TileFlags::empty();
            for (head, words) in self.tiles_mut::<S>() {
                let (style, weights) = (&styles[head.style()], simd.load(words, field::TEXEL * S::LANES));
                let texel = if head.is(TEXTURED) {
                    texel_number(simd, &style.sampler, I::texel(simd, batch, *head, weights))
                } else {
                    simd.int(WHITE as i32)
                };
                let [red_blue, green] = if head.is(TileFlags::GRADIENT) {
                    I::color(simd, batch, *head, weights)
                } else {
                    I::flat_color(simd, batch, *head)
                };

                let mut attributes = simd.int(style.pixel_attributes);
                // A translucent pixel keeps the edge flags that it lands on.
                if LAYERED && !head.is(TileFlags::NEVER_SOLID) {
                    let x = grid.shrink(head.columns(simd));
                    attributes |= attributes_at(simd, &batch.parts.rows(simd, head.span), x);
                    if I::IS_SMOOTH && has_thick_edges {
                        let interior = batch.interiors.rows(simd, head.span);
                        attributes |= simd.when(x.simd_lt(interior.start) | x.simd_ge(interior.end), simd.int(EDGE));
                    }
                }
                simd.store(words, field::TEXEL * S::LANES, texel);
                simd.store(words, field::RED_BLUE * S::LANES, red_blue);
                simd.store(words, field::GREEN_ALPHA * S::LANES, green | style.alpha_factor);
                simd.store(words, field::ATTRIBUTES * S::LANES, attributes);
                flags |= head.flags;
            }
            flags
        })
    }

    /// Fetches the texels of the textures that are not in the cache, or too large for its quick way.
    #[inline(never)]
    fn fetch_slow_texels<S: Simd>(&mut self, simd: S, job: &Job<'_>) {
        kernel!(simd, {
            for (head, words) in self.tiles_mut::<S>().filter(|(head, _)| head.is(TileFlags::SLOW_TEXTURE)) {
                let (keys, texels) = words[..(field::TEXEL + 1) * S::LANES].split_at_mut(field::TEXEL * S::LANES);
                let style = &job.plan.styles[head.style()];
                if let Some(start) = style.cached_at {
                    let cached = job.plan.cache.texels(start.get());
                    for texel in texels {
                        *texel = cached[*texel as usize] as i32;
                    }
                } else if let Some(texture) = style.texture {
                    texture.sample(&job.scene.memory, texels, simd.load(keys, 0).simd_ne(key::NONE).to_bitmask());
                }
            }
        });
    }

    /// Visits each tile in order, with its texels.
    ///
    /// They are fetched a few tiles ahead. Scalar loads are quicker than a vector gather, and they run beside the
    /// visitor's vector work for next to nothing.
    #[inline(always)]
    pub(super) fn visit<S: Simd>(&mut self, simd: S, job: &Job<'_>, mut visit: impl FnMut(Head, Queued<S>)) {
        const LEAD: usize = 4;
        let (styles, cache, heads) = (&job.plan.styles[..], job.plan.cache.texels(0), &self.heads[..self.count]);
        let size = field::COUNT * S::LANES;
        for turn in 0..heads.len() + LEAD {
            if let Some(head) = heads.get(turn).filter(|head| head.is(TileFlags::QUICK_TEXTURE)) {
                let cached =
                    &cache[styles[head.style()].cached_at.map_or(0, NonZeroU32::get) as usize..][..QUICK_TEXELS];
                for texel in
                    &mut self.words[turn % (CAPACITY / S::LANES) * size + field::TEXEL * S::LANES..][..S::LANES]
                {
                    *texel = cached[usize::from(*texel as u16)] as i32;
                }
            }
            if let Some(&head) = heads.get(turn.wrapping_sub(LEAD)) {
                visit(head, Self::read(simd, &self.words[(turn - LEAD) % (CAPACITY / S::LANES) * size..]));
            }
        }
    }

    /// Each tile's head and depth keys: all that a shadow mask has.
    #[inline(always)]
    pub(super) fn keys<S: Simd>(&mut self) -> impl Iterator<Item = (&Head, &[i32])> {
        self.tiles_mut::<S>().map(
            #[inline(always)]
            |(head, words)| (head, &words[field::KEY * S::LANES..]),
        )
    }

    #[inline(always)]
    fn read<S: Simd>(simd: S, words: &[i32]) -> Queued<S> {
        Queued {
            key: simd.load(words, field::KEY * S::LANES),
            texel: simd.load(words, field::TEXEL * S::LANES),
            red_blue: simd.load(words, field::RED_BLUE * S::LANES),
            green_alpha: simd.load(words, field::GREEN_ALPHA * S::LANES),
            attributes: simd.load(words, field::ATTRIBUTES * S::LANES),
        }
    }
}

/// What tells that a tile cannot show, before it is shaded.
#[derive(Clone, Copy, PartialEq, Eq)]
enum EarlyTest {
    Depth,
    Stencil,
    None,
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
fn texel_number<S: Simd>(simd: S, sampler: &Sampler, texel: Ints<S>) -> Ints<S> {
    let wrapped = simd.halves(texel & sampler.keep).max(0).min(simd.halves(simd.int(sampler.limit)));
    let mirrored = wrapped.min(simd.halves(simd.int(sampler.fold)) - wrapped);
    simd.dot(simd.join(mirrored), simd.int(sampler.strides))
}
