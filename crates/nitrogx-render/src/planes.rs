//! The colour, depth and attribute buffers.
//!
//! Four rows form a *strip*, stored column by column. A vector is then a *tile* of four rows, at any x. The planes
//! hold a ring of strips: one band, and the few above it that edge marking still needs.

use alloc::vec::Vec;
use core::ops::{Deref, DerefMut, Range};

use bytemuck::{Pod, Zeroable};
use fearless_simd::prelude::*;
use nitrogx_types::lanes::{Ints, Lanes, MAX_LANES, Mask};

use crate::Scale;

/// The rows in a strip.
pub(crate) const STRIP: usize = 4;
/// Columns on each side of the screen, for tiles to hang over and for edge marking to look at.
const MARGIN: usize = Scale::MAX.factor();

/// The fields of a pixel's attribute word.
pub(crate) mod attribute {
    /// Coverage is the top five of these ten bits.
    pub(crate) const COVERAGE: i32 = 0x3FF;
    pub(crate) const COVERAGE_SHIFT: u32 = 5;
    pub(crate) const TRANSLUCENT_ID_SHIFT: u32 = 10;
    pub(crate) const TRANSLUCENT_ID: i32 = 63 << TRANSLUCENT_ID_SHIFT;
    pub(crate) const OPAQUE_ID_SHIFT: u32 = 16;
    pub(crate) const OPAQUE_ID: i32 = 63 << OPAQUE_ID_SHIFT;
    pub(crate) const FOG: i32 = 1 << 22;
    pub(crate) const TRANSLUCENT: i32 = 1 << 23;
    pub(crate) const FACES_UP: i32 = 1 << 24;
    pub(crate) const FACES_DOWN: i32 = 1 << 25;
    /// On a pixel that has not landed yet: it writes its depth even if it is translucent.
    pub(crate) const WRITES_DEPTH: i32 = 1 << 26;
    /// The sign bit, which is the quickest to test.
    pub(crate) const EDGE: i32 = i32::MIN;
}

/// A depth key is `4 * depth + 2 * back + 1`, so that one `<` is the whole depth test: of equal depths, only a
/// front-facing pixel over a back-facing one passes. The rear plane has neither low bit, and wins every tie.
pub(crate) mod key {
    pub(crate) const DEPTH_SHIFT: u32 = 2;
    /// A translucent pixel clears it from the pixel that it lands on.
    pub(crate) const BACK: i32 = 2;
    /// A pixel that is drawn ahead of its turn is tested without this bit, and so wins the ties that it should.
    pub(crate) const DRAWN: i32 = 1;
    /// The key of a lane with no pixel.
    pub(crate) const NONE: i32 = i32::MAX;
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, align(64))]
struct Line([i32; MAX_LANES]);

/// Words that start on a cache line.
#[derive(Clone, Debug, Default)]
pub(crate) struct Words(Vec<Line>);

impl Words {
    pub(crate) fn resize(&mut self, length: usize) {
        self.0.resize(length.div_ceil(MAX_LANES), Line::zeroed());
    }
}

impl Deref for Words {
    type Target = [i32];

    #[inline(always)]
    fn deref(&self) -> &[i32] {
        bytemuck::cast_slice(&self.0)
    }
}

impl DerefMut for Words {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [i32] {
        bytemuck::cast_slice_mut(&mut self.0)
    }
}

/// One layer: of a pixel, a tile or the whole ring.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Layer<T> {
    /// A [`Pixel`](nitrogx_types::Pixel)'s bits.
    pub(crate) color: T,
    pub(crate) key: T,
    pub(crate) attributes: T,
}

pub(crate) type Tile<S> = Layer<Ints<S>>;

impl<'a> Layer<&'a mut [i32]> {
    #[inline(always)]
    fn cut(planes: &'a mut Layer<impl DerefMut<Target = [i32]>>, length: usize) -> Self {
        let Layer { color, key, attributes } = planes;
        Self { color: &mut color[..length], key: &mut key[..length], attributes: &mut attributes[..length] }
    }

    #[inline(always)]
    pub(crate) fn load<S: Simd>(&self, simd: S, at: usize) -> Tile<S> {
        Layer {
            color: simd.load(self.color, at),
            key: simd.load(self.key, at),
            attributes: simd.load(self.attributes, at),
        }
    }

    #[inline(always)]
    pub(crate) fn store<S: Simd>(&mut self, simd: S, at: usize, tile: Tile<S>) {
        simd.store(self.color, at, tile.color);
        simd.store(self.key, at, tile.key);
        simd.store(self.attributes, at, tile.attributes);
    }
}

/// Takes `if_true`'s pixels where the mask is set.
#[inline(always)]
pub(crate) fn choose<S: Simd>(mask: Mask<S>, if_true: Tile<S>, if_false: Tile<S>) -> Tile<S> {
    Layer {
        color: mask.select(if_true.color, if_false.color),
        key: mask.select(if_true.key, if_false.key),
        attributes: mask.select(if_true.attributes, if_false.attributes),
    }
}

/// The planes, borrowed for a kernel.
pub(crate) struct View<'a> {
    pub(crate) top: Layer<&'a mut [i32]>,
    /// It means something only under an edge pixel, which fills it on landing, so it is never cleared.
    pub(crate) second: Layer<&'a mut [i32]>,
    pub(crate) stencil: &'a mut [i32],
    pub(crate) slots: &'a mut [Slot],
}

impl View<'_> {
    /// A copy for a loop to keep in registers. Its planes are cut to one length, so one bounds check serves them all.
    #[inline(always)]
    pub(crate) fn reborrow(&mut self) -> View<'_> {
        let length = self.stencil.len();
        View {
            top: Layer::cut(&mut self.top, length),
            second: Layer::cut(&mut self.second, length),
            stencil: self.stencil,
            slots: self.slots,
        }
    }

    /// Clears the stencil in the rows of a slot that have -1.
    #[inline(always)]
    pub(crate) fn clear_stencil<S: Simd>(&mut self, simd: S, index: usize, rows: [i32; STRIP]) {
        let (slot, keep) = (self.slots[index], !simd.repeat(rows));
        for at in tiles::<S>(slot.origin, slot.stenciled) {
            let kept = simd.load(self.stencil, at) & keep;
            simd.store(self.stencil, at, kept);
        }
    }
}

/// Some columns of a strip: how far they start from the far right of the widest picture, and where they end.
///
/// Both numbers grow with the columns, so the union of two is their maximum, and all zeros is none.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, align(4))]
pub(crate) struct Columns([i16; 2]);

impl Columns {
    pub(crate) const NONE: Self = Self([0; 2]);
    pub(crate) const FAR_RIGHT: i32 = Scale::MAX.width() as i32;

    pub(crate) fn all(width: usize) -> Self {
        Self([Self::FAR_RIGHT as i16, width as i16])
    }

    /// The word of each lane's columns.
    #[inline(always)]
    pub(crate) fn words<S: Simd>(simd: S, start: Ints<S>, end: Ints<S>) -> Ints<S> {
        simd.when(start.simd_lt(end), (simd.int(Self::FAR_RIGHT) - start) | (end << 16))
    }

    /// The inverse of [`words`](Self::words).
    #[inline(always)]
    pub(crate) fn ends<S: Simd>(simd: S, words: Ints<S>) -> (Ints<S>, Ints<S>) {
        (simd.int(Self::FAR_RIGHT) - (words & 0xFFFF), words >> 16)
    }

    #[inline(always)]
    pub(crate) fn include(&mut self, other: Self) {
        self.0 = [self.0[0].max(other.0[0]), self.0[1].max(other.0[1])];
    }

    /// The columns, rounded out to whole groups.
    #[inline(always)]
    pub(crate) fn in_groups(self, group: usize) -> Range<usize> {
        let (start, end) =
            (Self::FAR_RIGHT as usize - self.0[0] as usize, (self.0[1] as usize).next_multiple_of(group));
        (start / group * group).min(end)..end
    }
}

/// A place in the ring.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slot {
    /// Where column 0 starts in each plane.
    pub(crate) origin: usize,
    /// The columns of the top layer that may differ from the rear plane.
    pub(crate) drawn: Columns,
    /// The columns in which the stencil may not be 0.
    pub(crate) stenciled: Columns,
}

#[derive(Debug, Default)]
pub(crate) struct Planes {
    top: Layer<Words>,
    second: Layer<Words>,
    stencil: Words,
    /// The ring. After it in the planes comes one more strip, which stands for all beyond the top and bottom.
    pub(crate) slots: Vec<Slot>,
    width: usize,
    /// What every pixel of the top layer holds between frames.
    blank: Layer<i32>,
}

impl Planes {
    /// Makes a ring of `strips` strips, all `blank`.
    pub(crate) fn start_frame(&mut self, width: usize, strips: usize, blank: Layer<i32>) {
        if (self.width, self.slots.len(), self.blank) == (width, strips, blank) {
            return;
        }
        (self.width, self.blank) = (width, blank);
        self.slots.clear();
        for index in 0..strips {
            self.slots.push(Slot { origin: self.origin(index), drawn: Columns::NONE, stenciled: Columns::NONE });
        }
        let length = self.origin(strips + 1);
        for layer in [&mut self.top, &mut self.second] {
            for plane in [&mut layer.color, &mut layer.key, &mut layer.attributes] {
                plane.resize(length);
            }
        }
        self.stencil.resize(length);
        self.top.color.fill(blank.color);
        self.top.key.fill(blank.key);
        self.top.attributes.fill(blank.attributes);
    }

    pub(crate) fn origin(&self, index: usize) -> usize {
        (index * (self.width + 2 * MARGIN) + MARGIN) * STRIP
    }

    /// The index in the ring of a strip of the picture.
    #[inline(always)]
    pub(crate) fn slot_of(&self, strip: usize) -> usize {
        strip % self.slots.len()
    }

    /// Where column 0 of a strip starts. `None` is any strip beyond the screen.
    #[inline(always)]
    pub(crate) fn origin_of(&self, strip: Option<usize>) -> usize {
        self.origin(strip.map_or(self.slots.len(), |strip| self.slot_of(strip)))
    }

    #[inline(always)]
    pub(crate) fn view(&mut self) -> View<'_> {
        let length = self.stencil.len();
        View {
            top: Layer::cut(&mut self.top, length),
            second: Layer::cut(&mut self.second, length),
            stencil: &mut self.stencil,
            slots: &mut self.slots,
        }
    }

    /// Makes a strip blank again, for the next that takes its slot.
    #[inline(always)]
    pub(crate) fn retire<S: Simd>(&mut self, simd: S, strip: usize) {
        let (index, blank) = (self.slot_of(strip), self.blank);
        let slot = self.slots[index];
        self.view().clear_stencil(simd, index, [-1; STRIP]);
        self.slots[index] = Slot { drawn: Columns::NONE, stenciled: Columns::NONE, ..slot };
        let tile =
            Layer { color: simd.int(blank.color), key: simd.int(blank.key), attributes: simd.int(blank.attributes) };
        let mut top = self.view().top;
        for at in tiles::<S>(slot.origin, slot.drawn) {
            top.store(simd, at, tile);
        }
    }

    /// The stencil of one row of the picture.
    pub(crate) fn stencil_row(&mut self, y: usize) -> impl Iterator<Item = &mut i32> {
        let origin = self.origin_of(Some(y / STRIP));
        self.stencil[origin..][..self.width * STRIP]
            .as_chunks_mut::<STRIP>()
            .0
            .iter_mut()
            .map(move |column| &mut column[y % STRIP])
    }
}

/// The places of the aligned tiles that hold some columns.
#[inline(always)]
fn tiles<S: Simd>(origin: usize, columns: Columns) -> impl Iterator<Item = usize> {
    let columns = columns.in_groups(S::LANES / STRIP);
    (origin + columns.start * STRIP..origin + columns.end * STRIP).step_by(S::LANES)
}
