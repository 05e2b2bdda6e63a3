//! What lies behind every polygon: a colour, or a bitmap.

use core::ops::Range;

use fearless_simd::prelude::*;
use nitrogx_types::lanes::{Ints, Lanes};
use nitrogx_types::{HEIGHT, RenderRegisters, WIDTH, kernel};

use crate::color::SOLID;
use crate::planes::{Columns, Layer, Planes, STRIP, Words, attribute, key};
use crate::{Scale, Scene};

/// Where the bitmap's colours and its depths lie in texture memory.
const IMAGES: [usize; 2] = [0x4_0000, 0x6_0000];
const ROW_BYTES: usize = 2 * WIDTH;

/// A 15-bit depth is the top of 24 bits, with ones below it.
const DEPTH_PLACE: u32 = 9 + key::DEPTH_SHIFT;
const DEPTH_FILL: i32 = 0x1FF << key::DEPTH_SHIFT;

/// The plain rear plane. Its depth and ID also lie beyond the screen's edges, even with the bitmap on.
pub(crate) fn plain(registers: &RenderRegisters) -> Layer<i32> {
    let fog = if registers.clear_fog() { attribute::FOG } else { 0 };
    Layer {
        color: registers.clear_color().to_bits() as i32,
        key: (i32::from(registers.clear_depth()) << DEPTH_PLACE) | DEPTH_FILL,
        attributes: (i32::from(registers.clear_id()) << attribute::OPAQUE_ID_SHIFT) | fog,
    }
}

/// The bytes of each image that a native row of the screen shows.
fn row_addresses(registers: &RenderRegisters, y: usize) -> [Range<usize>; 2] {
    let row = (y + usize::from(registers.bitmap_offset()[1])) % 256;
    IMAGES.map(|image| image + row * ROW_BYTES..image + (row + 1) * ROW_BYTES)
}

/// Visits the memory that the bitmap reads.
pub(crate) fn footprint(registers: &RenderRegisters, visit: impl FnMut(Range<usize>)) {
    (0..HEIGHT).flat_map(|y| row_addresses(registers, y)).for_each(visit);
}

/// Fills a strip from the bitmap. `rows` is scratch space.
#[inline(never)]
pub(crate) fn load_bitmap<S: Simd>(
    simd: S,
    scene: &Scene,
    scale: Scale,
    strip: usize,
    planes: &mut Planes,
    rows: &mut Words,
) {
    kernel!(simd, {
        let width = scale.width();
        rows.resize(STRIP * width);
        for (y, row) in (strip * STRIP..).zip(rows.chunks_exact_mut(width)) {
            read_row(scene, y / scale.factor(), &mut row[..WIDTH]);
            if scale != Scale::NATIVE {
                for x in (0..WIDTH).rev() {
                    let word = row[x];
                    row[x * scale.factor()..][..scale.factor()].fill(word);
                }
            }
        }

        let slot = planes.slot_of(strip);
        planes.slots[slot].drawn = Columns::all(width);
        let (origin, id) = (planes.slots[slot].origin, plain(&scene.registers).attributes & attribute::OPAQUE_ID);
        let mut top = planes.view().top;
        for x in (0..width).step_by(S::LANES) {
            let (upper, lower) = rows.split_at(2 * width);
            let words =
                [simd.load(upper, x), simd.load(upper, width + x), simd.load(lower, x), simd.load(lower, width + x)];
            for (index, words) in simd.group(words).into_iter().enumerate() {
                top.store(simd, origin + x * STRIP + index * S::LANES, decode(simd, words, id));
            }
        }
    });
}

/// Each pixel's colour halfword, with its depth halfword above.
#[inline(always)]
fn read_row(scene: &Scene, y: usize, out: &mut [i32]) {
    let [colors, depths] =
        row_addresses(&scene.registers, y).map(|bytes| scene.memory.texels()[bytes].as_chunks::<2>().0);
    let offset = usize::from(scene.registers.bitmap_offset()[0]);
    let (left, right) = out.split_at_mut(WIDTH - offset);
    for (out, first) in [(left, offset), (right, 0)] {
        for (word, (&color, &depth)) in out.iter_mut().zip(colors[first..].iter().zip(&depths[first..])) {
            *word = i32::from(u16::from_le_bytes(color)) | (i32::from(u16::from_le_bytes(depth)) << 16);
        }
    }
}

#[inline(always)]
fn decode<S: Simd>(simd: S, words: Ints<S>, id: i32) -> Layer<Ints<S>> {
    let doubled = ((words & 0x1F) << 1) | ((words & 0x3E0) << 4) | ((words & 0x7C00) << 7);
    let not_zero: Ints<S> = doubled.to_bytes().min(1).bitcast();
    Layer {
        color: doubled | not_zero | (simd.signed(words >> 15, 1) & SOLID),
        key: (((words >> 16) & 0x7FFF) << DEPTH_PLACE) | DEPTH_FILL,
        attributes: ((words >> 31) & attribute::FOG) | id,
    }
}
