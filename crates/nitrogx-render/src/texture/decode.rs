//! The seven texture formats. One decoder serves the cache, direct sampling and debuggers.

use alloc::vec::Vec;
use core::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u32x4};
use nitrogx_types::{Pixel, Polygon, Rgb5, Space, TextureFormat, TextureParameters, kernel};

use super::snapshot::{COLOR_COUNT, Contents};
use super::{PALETTE_START, Snapshot, TEXTURE_SLOT, start_of};

/// The rasteriser takes texels with 1 added to each channel, ready to multiply.
pub(super) const PLUS_ONE: u32 = 0x0101_0101;
const OPAQUE: u32 = 31 << 24;

/// All that decides a texture's texels: `TEXIMAGE_PARAM` without its wrap modes and coordinate source, and the palette.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Texture {
    parameters: TextureParameters,
    palette: u16,
}

/// Evaluates an expression with `$format` a constant, so that the choice of format is made outside its loops.
macro_rules! for_format {
    ($texture:expr, $format:ident => $body:expr) => {
        for_format!($texture, $format => $body; A3I5 Palette4 Palette16 Palette256 Compressed A5I3)
    };
    ($texture:expr, $format:ident => $body:expr; $($name:ident)*) => {
        match $texture.parameters.format() {
            $(TextureFormat::$name => { let $format = TextureFormat::$name; $body })*
            TextureFormat::None | TextureFormat::Direct => { let $format = TextureFormat::Direct; $body }
        }
    };
}

impl Texture {
    /// The polygon's texture, if it has one.
    #[inline]
    pub fn of(polygon: &Polygon) -> Option<Self> {
        const SAMPLING_BITS: u32 = 0xC00F_0000;
        let parameters = TextureParameters(polygon.texture.0 & !SAMPLING_BITS);
        match parameters.format() {
            TextureFormat::None => None,
            TextureFormat::Direct => Some(Self { parameters, palette: 0 }),
            _ => Some(Self { parameters, palette: polygon.palette }),
        }
    }

    /// Its address, size and format.
    pub fn parameters(self) -> TextureParameters {
        self.parameters
    }

    /// Its `PLTT_BASE`; 0 for direct colour.
    pub fn palette(self) -> u16 {
        self.palette
    }

    /// Its texels, row by row. `memory` is that of a frame which draws it.
    pub fn decode(self, memory: &Snapshot) -> Vec<Pixel> {
        let mut texels = alloc::vec![0; self.size()];
        self.decode_whole(fearless_simd::Fallback::new(), memory, &mut texels);
        texels.into_iter().map(|texel| Pixel::from_bits(texel - PLUS_ONE)).collect()
    }

    pub(crate) fn size(self) -> usize {
        self.parameters.width() * self.parameters.height()
    }

    pub(super) fn key(self) -> u64 {
        (u64::from(self.palette) << 32) | u64::from(self.parameters.0)
    }

    /// The index of its palette's first colour. Four-colour palettes lie twice as close.
    #[inline(always)]
    fn first_color(self, format: TextureFormat) -> usize {
        usize::from(self.palette) * if format == TextureFormat::Palette4 { 4 } else { 8 }
    }

    /// Visits the memory that the texture reads, given that it uses at most `colors` entries of its palette.
    #[inline]
    pub(crate) fn footprint(self, colors: usize, mut visit: impl FnMut(Range<usize>)) {
        let format = self.parameters.format();
        let mut visit_wrapped = |space: Space, start: usize, length: usize| {
            let start = start % space.size();
            let end = start + length.min(space.size());
            visit(start_of(space) + start..start_of(space) + end.min(space.size()));
            if end > space.size() {
                visit(start_of(space)..start_of(space) + end - space.size());
            }
        };
        let (address, length) = (self.parameters.address(), self.size() * format.bits_per_texel() / 8);
        visit_wrapped(Space::Texture, address, length);
        let most_colors = [0, 32, 4, 16, 256, 2 * 0x3FFF + 4, 8, 0][format as usize];
        visit_wrapped(Space::Palette, 2 * self.first_color(format), 2 * colors.min(most_colors));
        if format == TextureFormat::Compressed {
            let mut start = address;
            while start < address + length {
                let end = (start + 1).next_multiple_of(TEXTURE_SLOT).min(address + length);
                visit_wrapped(Space::Texture, block_word_address(start % PALETTE_START), (end - start) / 2);
                start = end;
            }
        }
    }

    /// Decodes every texel, and answers how many entries of the palette it may have read.
    #[inline(never)]
    pub(super) fn decode_whole<S: Simd>(self, simd: S, memory: &Snapshot, out: &mut [u32]) -> usize {
        let memory = &*memory.contents;
        kernel!(simd, {
            if self.parameters.format() == TextureFormat::Compressed {
                return self.decode_blocks(simd, memory, out);
            }
            for_format!(self, format => self.decode_plain(format, memory, out));
            usize::MAX
        })
    }

    #[inline(always)]
    fn decode_plain(self, format: TextureFormat, memory: &Contents, mut out: &mut [u32]) {
        let bits = format.bits_per_texel();
        let mut table = [0; 256];
        for (index, texel) in (0..).zip(&mut table[..if bits <= 8 { 1 << bits } else { 0 }]) {
            // LLVM 21 and 22 vectorise this loop as if the mask on the palette index were not there.
            *texel = self.plain_texel(format, memory, core::hint::black_box(index));
        }
        // A large texture wraps round memory, even several times.
        let mut bytes = &memory.bytes[self.parameters.address()..PALETTE_START];
        while let Some(texels) =
            out.split_off_mut(..out.len().min(bytes.len() * 8 / bits)).filter(|texels| !texels.is_empty())
        {
            if format == TextureFormat::Direct {
                for (texel, &halfword) in texels.iter_mut().zip(bytes.as_chunks().0) {
                    *texel = self.plain_texel(format, memory, u16::from_le_bytes(halfword).into());
                }
            } else {
                for (texels, &word) in texels.chunks_exact_mut(32 / bits).zip(bytes.as_chunks().0) {
                    for (index, texel) in texels.iter_mut().enumerate() {
                        *texel = table[(u32::from_le_bytes(word) >> (index * bits)) as usize % (1 << bits)];
                    }
                }
            }
            bytes = &memory.bytes[..PALETTE_START];
        }
    }

    #[inline(always)]
    fn decode_blocks<S: Simd>(self, simd: S, memory: &Contents, out: &mut [u32]) -> usize {
        let (width, mut colors) = (self.parameters.width(), 0);
        for (top, rows) in (0..).step_by(4).zip(out.chunks_exact_mut(4 * width)) {
            for left in (0..width).step_by(4) {
                let block = self.block(memory, left, top);
                colors = colors.max(block.offset + 4);
                let palette = u32x4::from_fn(
                    simd,
                    #[inline(always)]
                    |code| block.color(memory, code),
                );
                for row in 0..4 {
                    let texels = palette.swizzle_dyn(u8x16::load_array_ref(simd, &ROW_SHUFFLES[block.row(row)]));
                    texels.store_slice(&mut rows[row * width + left..][..4]);
                }
            }
        }
        colors
    }

    /// Replaces the texel numbers (`t * width + s`) whose bits are set in `wanted` by their texels.
    pub(crate) fn sample(self, memory: &Snapshot, numbers: &mut [i32], wanted: u64) {
        let memory = &*memory.contents;
        for_format!(self, format => {
            let mut wanted = wanted;
            while wanted != 0 {
                let number = &mut numbers[wanted.trailing_zeros() as usize];
                *number = self.texel(format, memory, *number as usize) as i32;
                wanted &= wanted - 1;
            }
        });
    }

    #[inline(always)]
    fn texel(self, format: TextureFormat, memory: &Contents, number: usize) -> u32 {
        if format == TextureFormat::Compressed {
            let width = self.parameters.width();
            let (s, t) = (number & (width - 1), number >> width.trailing_zeros());
            let block = self.block(memory, s & !3, t & !3);
            return block.color(memory, code(block.row(t % 4), s % 4));
        }
        let place = number * format.bits_per_texel();
        self.plain_texel(
            format,
            memory,
            (bytes_from(memory, self.parameters.address() + place / 8) >> (place % 8)) as u32,
        )
    }

    /// The texel in the low bits of `bits`. A transparent one keeps its colour, which a wireframe can show.
    #[inline(always)]
    fn plain_texel(self, format: TextureFormat, memory: &Contents, bits: u32) -> u32 {
        let bits = bits & ((1 << format.bits_per_texel()) - 1);
        let color = |index: u32| memory.colors[(self.first_color(format) + index as usize) % COLOR_COUNT];
        let first_opaque = u32::from(self.parameters.transparent_zero());
        PLUS_ONE
            + match format {
                TextureFormat::A3I5 => color(bits & 31) | ((((bits >> 5) << 2) + (bits >> 6)) << 24),
                TextureFormat::A5I3 => color(bits & 7) | ((bits >> 3) << 24),
                TextureFormat::Direct => Rgb5(bits as u16).widen(31 * (bits >> 15) as u8).to_bits(),
                _ => color(bits) | (OPAQUE * u32::from(bits >= first_opaque)),
            }
    }

    /// The compressed block whose top left texel is at `(s, t)`.
    #[inline(always)]
    fn block(self, memory: &Contents, s: usize, t: usize) -> Block {
        let address = (self.parameters.address() + t * self.parameters.width() / 4 + s) % PALETTE_START;
        // Slot 1 is busy giving the blocks' words, so codes there read as 0.
        let codes = if address / TEXTURE_SLOT == 1 { 0 } else { bytes_from(memory, address) as u32 };
        let word = bytes_from(memory, block_word_address(address)) as u16;
        let offset = 2 * usize::from(word & 0x3FFF);
        Block { codes, mode: word >> 14, offset, first_color: self.first_color(TextureFormat::Compressed) + offset }
    }
}

/// The eight bytes from a texture address on. Nothing aligned straddles the wrap, so only the address need wrap.
#[inline(always)]
fn bytes_from(memory: &Contents, address: usize) -> u64 {
    bytemuck::pod_read_unaligned(&memory.bytes[address % PALETTE_START..][..8])
}

/// Each compressed block has a word in slot 1: the first half of it serves slot 0, and the second slot 2.
#[inline(always)]
fn block_word_address(address: usize) -> usize {
    TEXTURE_SLOT + address % TEXTURE_SLOT / 4 * 2 + address / (2 * TEXTURE_SLOT) * (TEXTURE_SLOT / 2)
}

/// One of the four codes in a block's row.
const fn code(row: usize, column: usize) -> usize {
    (row >> (2 * column)) & 3
}

/// For each row of codes, the byte shuffle that turns a block's four colours into its four texels.
static ROW_SHUFFLES: [[u8; 16]; 256] = {
    let (mut shuffles, mut index) = ([[0; 16]; 256], 0);
    while index < 256 * 16 {
        shuffles[index / 16][index % 16] = (4 * code(index / 16, index % 16 / 4) + index % 4) as u8;
        index += 1;
    }
    shuffles
};

/// 4 x 4 texels of a compressed texture.
struct Block {
    codes: u32,
    mode: u16,
    /// Where its colours start, from the start of the texture's palette and of palette memory.
    offset: usize,
    first_color: usize,
}

impl Block {
    #[inline(always)]
    fn row(&self, row: usize) -> usize {
        (self.codes >> (8 * row)) as usize & 0xFF
    }

    /// Modes 0 and 2 list their colours. Modes 1 and 3 mix two, from 5 bits to 6 without the usual `+ 1` (console
    /// report). Code 3 of modes 0 and 1 is transparent black.
    #[inline(always)]
    fn color(&self, memory: &Contents, code: usize) -> u32 {
        const EIGHTHS_OF_SECOND: [[u32; 4]; 2] = [[0, 8, 4, 0], [0, 8, 3, 5]];
        let entry = |index: usize| memory.colors[(self.first_color + index) % COLOR_COUNT];
        let five_bits = |index: usize| (entry(index) >> 1) & 0x001F_1F1F;
        let eighths = EIGHTHS_OF_SECOND[usize::from(self.mode >> 1) % 2][code];
        let mixed = (((8 - eighths) * five_bits(0) + eighths * five_bits(1)) >> 2) & 0x003F_3F3F;
        let color = core::hint::select_unpredictable(self.mode & 1 == 0, entry(code), mixed);
        PLUS_ONE + core::hint::select_unpredictable((self.mode < 2) & (code == 3), 0, color | OPAQUE)
    }
}
