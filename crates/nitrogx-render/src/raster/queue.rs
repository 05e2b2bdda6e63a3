//! Tiles that wait for their texels.

use fearless_simd::prelude::*;
use nitrogx_types::kernel;
use nitrogx_types::lanes::{Ints, Lanes, MAX_LANES};

use super::land;
use crate::band::Job;
use crate::inspect::Inspection;
use crate::planes::{STRIP, View, Words, key};
use crate::style::{Landing, Shading, Style};
use crate::texture::WHITE;

/// The queue is landed once it holds this many pixels, which fit the first-level cache.
const PIXELS: usize = 768;
/// The most columns of a strip that are queued without a check for room.
pub(super) const LONGEST_RUN: usize = 256;
const CAPACITY: usize = PIXELS + LONGEST_RUN * STRIP + 2 * MAX_LANES;
/// The vectors in a [`Queued`].
const FIELDS: usize = 5;

/// Where a queued tile goes, and whose it is.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Head {
    pub(super) place: u32,
    pub(super) style: u16,
    pub(super) polygon: u16,
}

/// A tile's pixels before shading.
#[derive(Clone, Copy)]
pub(super) struct Queued<S: Simd> {
    pub(super) key: Ints<S>,
    /// First the texel's address, then the texel with each channel plus one.
    pub(super) texel: Ints<S>,
    /// The factors that modulate it.
    pub(super) red_blue: Ints<S>,
    pub(super) green_alpha: Ints<S>,
    pub(super) attributes: Ints<S>,
}

#[derive(Debug)]
pub(super) struct Queue {
    words: Words,
    heads: [Head; CAPACITY.next_power_of_two() / STRIP],
    count: usize,
    /// All queued tiles land by one kernel, and get their texels one way.
    pub(super) landing: Landing,
    is_direct: bool,
    has_textures: bool,
    /// Whether any tile needs more than modulation.
    pub(super) has_effects: bool,
}

impl Default for Queue {
    fn default() -> Self {
        let (mut words, heads, landing) = (Words::default(), [Head::default(); _], Landing::Opaque);
        words.resize(CAPACITY * FIELDS);
        Self { words, heads, count: 0, landing, is_direct: false, has_textures: false, has_effects: false }
    }
}

/// Adds tiles, with the count in a register.
pub(super) struct Writer<'a> {
    words: &'a mut [i32],
    heads: &'a mut [Head; CAPACITY.next_power_of_two() / STRIP],
    count: usize,
    total: &'a mut usize,
}

impl Writer<'_> {
    #[inline(always)]
    fn next<S: Simd>(&mut self, head: Head) -> &mut [i32] {
        let at = self.count;
        self.count += 1;
        self.heads[at % self.heads.len()] = head;
        &mut self.words[at * FIELDS * S::LANES..][..FIELDS * S::LANES]
    }

    #[inline(always)]
    pub(super) fn push<S: Simd>(&mut self, simd: S, head: Head, tile: Queued<S>) {
        let words = self.next::<S>(head);
        for (field, vector) in
            [tile.key, tile.texel, tile.red_blue, tile.green_alpha, tile.attributes].into_iter().enumerate()
        {
            simd.store(words, field * S::LANES, vector);
        }
    }

    /// Adds a tile of a shadow mask, which has nothing but depth.
    #[inline(always)]
    pub(super) fn push_key<S: Simd>(&mut self, simd: S, head: Head, key: Ints<S>) {
        simd.store(self.next::<S>(head), 0, key);
    }
}

impl Drop for Writer<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        *self.total = self.count;
    }
}

impl Queue {
    /// Whether tiles of this style can join those in the queue.
    #[inline(always)]
    pub(super) fn suits(&self, style: &Style) -> bool {
        (self.landing == style.landing) & (self.is_direct == style.is_direct)
    }

    /// Gets ready for tiles of a style that [`suits`](Self::suits).
    #[inline(always)]
    pub(super) fn expect(&mut self, style: &Style) {
        (self.landing, self.is_direct) = (style.landing, style.is_direct);
        self.has_textures |= style.texture.is_some();
        self.has_effects |= (style.shading != Shading::Modulate) | style.is_wireframe;
    }

    #[inline(always)]
    pub(super) fn is_full<S: Simd>(&self) -> bool {
        self.count * S::LANES >= PIXELS
    }

    #[inline(always)]
    pub(super) fn writer(&mut self) -> Writer<'_> {
        Writer { words: &mut self.words, heads: &mut self.heads, count: self.count, total: &mut self.count }
    }

    /// Each tile's head, and its vectors for [`read`](Self::read).
    #[inline(always)]
    pub(super) fn tiles<S: Simd>(&self) -> impl Iterator<Item = (&Head, &[i32])> {
        self.heads[..self.count].iter().zip(self.words.chunks_exact(FIELDS * S::LANES))
    }

    #[inline(always)]
    pub(super) fn read<S: Simd>(simd: S, words: &[i32]) -> Queued<S> {
        Queued {
            key: simd.load(words, 0),
            texel: simd.load(words, S::LANES),
            red_blue: simd.load(words, 2 * S::LANES),
            green_alpha: simd.load(words, 3 * S::LANES),
            attributes: simd.load(words, 4 * S::LANES),
        }
    }

    /// Fetches the texels, lands the tiles, and empties the queue.
    #[inline(never)]
    pub(super) fn flush<S: Simd>(
        &mut self,
        simd: S,
        job: &Job<'_>,
        view: &mut View<'_>,
        inspection: &mut Option<&mut Inspection>,
    ) {
        if self.count > 0 {
            if self.landing != Landing::Mask {
                self.fetch_texels(simd, job);
            }
            land::land(simd, self, job, view, inspection);
        }
        (self.count, self.has_textures, self.has_effects) = (0, false, false);
    }

    #[inline(never)]
    fn fetch_texels<S: Simd>(&mut self, simd: S, job: &Job<'_>) {
        kernel!(simd, {
            let tiles = self.words[..self.count * FIELDS * S::LANES].chunks_exact_mut(FIELDS * S::LANES);
            if self.is_direct {
                for (head, words) in self.heads.iter().zip(tiles) {
                    let wanted = simd.load(words, 0).simd_ne(key::NONE).to_bitmask();
                    if let Some(texture) = job.plan.styles[usize::from(head.style)].texture {
                        texture.sample(&job.scene.memory, &mut words[S::LANES..], wanted);
                    }
                }
            } else if self.has_textures {
                // Scalar loads are quicker here than a vector gather.
                let pool = job.plan.cache.pool();
                for words in tiles {
                    for texel in &mut words[S::LANES..2 * S::LANES] {
                        *texel = pool[*texel as u32 as usize] as i32;
                    }
                }
            } else {
                for words in tiles {
                    simd.store(words, S::LANES, simd.int(WHITE as i32));
                }
            }
        });
    }
}
