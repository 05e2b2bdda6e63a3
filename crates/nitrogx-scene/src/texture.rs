//! Textures of every format, and their places in memory.

use nitrogx::gxd::Space;
use nitrogx::{Rgb5, TexcoordSource, TextureFormat, TextureParameters, Wrap};

use crate::Scene;
use crate::effects::with_flag;
use crate::style::replace_field;

/// The size of a texture slot.
const SLOT: u32 = 128 << 10;

/// What the four codes of a compressed block stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BlockMode {
    /// Three colours, and transparent.
    ThreeColors,
    /// Two colours, their mean, and transparent.
    Mean,
    /// Four colours.
    FourColors,
    /// Two colours, and two mixtures of them.
    Mixtures,
}

/// 4x4 texels of a compressed texture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Block {
    /// Rows of codes, 0 to 3.
    pub codes: [[u8; 4]; 4],
    /// Which pair of palette entries its colours start at.
    pub pair: u16,
    /// What the codes stand for.
    pub mode: BlockMode,
}

/// Texels in one of the hardware's formats, for [`Scene::upload`].
///
/// Each constructor takes the width and height, powers of two from 8 to 1024, and a function of s and t.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image {
    size: [u32; 2],
    format: TextureFormat,
    texels: Vec<u8>,
    /// A compressed texture's palette word for each block.
    block_words: Vec<u8>,
    palette: Vec<Rgb5>,
}

impl Image {
    /// Direct colour. `None` is transparent.
    pub fn direct(size: [u32; 2], texel: impl Fn(u32, u32) -> Option<Rgb5>) -> Self {
        let encode = |color: Option<Rgb5>| with_flag(color.unwrap_or_default().0, color.is_some());
        Self::new(size, TextureFormat::Direct, &[], sample(size, texel).flat_map(encode))
    }

    /// Indices into a palette, in the smallest of the 4-, 16- and 256-colour formats that holds it.
    pub fn paletted(size: [u32; 2], palette: &[Rgb5], index: impl Fn(u32, u32) -> u8) -> Self {
        let format = match palette.len() {
            0..=4 => TextureFormat::Palette4,
            5..=16 => TextureFormat::Palette16,
            _ => TextureFormat::Palette256,
        };
        Self::new(size, format, palette, sample(size, index))
    }

    /// Pairs of a palette index and an alpha of 0 to 31: A5I3 for up to 8 colours, else A3I5, which holds 32 colours
    /// and drops the alpha's low two bits.
    pub fn translucent(size: [u32; 2], palette: &[Rgb5], texel: impl Fn(u32, u32) -> (u8, u8)) -> Self {
        let (format, index_bits) = if palette.len() <= 8 { (TextureFormat::A5I3, 3) } else { (TextureFormat::A3I5, 5) };
        let encode = |(index, alpha): (u8, u8)| replace_field((alpha << 3).into(), 0, index_bits, index.into()) as u8;
        Self::new(size, format, palette, sample(size, texel).map(encode))
    }

    /// The compressed format. `block` is given a block's column and row.
    pub fn compressed(size: [u32; 2], palette: &[Rgb5], block: impl Fn(u32, u32) -> Block) -> Self {
        let blocks: Vec<Block> = sample(size.map(|side| side / 4), block).collect();
        let word = |block: &Block| (replace_field(block.pair.into(), 14, 2, block.mode as u32) as u16).to_le_bytes();
        let codes = blocks.iter().flat_map(|block| block.codes).flatten();
        let block_words = blocks.iter().flat_map(word).collect();
        Self { block_words, ..Self::new(size, TextureFormat::Compressed, palette, codes) }
    }

    /// Packs values of the format's size, or bytes if it is larger, low bits first.
    fn new(size: [u32; 2], format: TextureFormat, palette: &[Rgb5], values: impl Iterator<Item = u8>) -> Self {
        let fits = |side: &u32| side.is_power_of_two() && (8..=1024).contains(side);
        assert!(size.iter().all(fits), "a texture's sides are powers of two from 8 to 1024, not {size:?}");
        let bits = format.bits_per_texel().min(8) as u32;
        let pack = |values: &[u8]| {
            (0..).zip(values).fold(0, |byte, (at, &value)| replace_field(byte, at * bits, bits, value.into())) as u8
        };
        let texels = values.collect::<Vec<_>>().chunks(8 / bits as usize).map(pack).collect();
        Self { size, format, texels, block_words: Vec::new(), palette: palette.to_vec() }
    }
}

fn sample<T>([width, height]: [u32; 2], value: impl Fn(u32, u32) -> T) -> impl Iterator<Item = T> {
    (0..width * height).map(move |index| value(index % width, index / width))
}

/// An uploaded [`Image`], and how it is sampled. It starts clamped, with untransformed coordinates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Texture {
    /// The parameter of `TEXIMAGE_PARAM`.
    pub parameters: TextureParameters,
    /// The parameter of `PLTT_BASE`.
    pub palette_base: u32,
}

impl Texture {
    /// No texture.
    pub const NONE: Self = Self { parameters: TextureParameters(0), palette_base: 0 };

    /// With this wrapping along s and along t.
    pub const fn wrap(self, s: Wrap, t: Wrap) -> Self {
        self.wrap_axis(0, s).wrap_axis(1, t)
    }

    /// With palette index 0 transparent.
    pub const fn transparent_zero(self) -> Self {
        self.with_field(29, 1, 1)
    }

    /// With coordinates from this source.
    pub const fn source(self, source: TexcoordSource) -> Self {
        self.with_field(30, 2, source as u32)
    }

    const fn wrap_axis(self, axis: u32, wrap: Wrap) -> Self {
        let (repeat, flip) = (!matches!(wrap, Wrap::Clamp), matches!(wrap, Wrap::Mirror));
        self.with_field(16 + axis, 1, repeat as u32).with_field(18 + axis, 1, flip as u32)
    }

    const fn with_field(self, low: u32, count: u32, value: u32) -> Self {
        Self { parameters: TextureParameters(replace_field(self.parameters.0, low, count, value)), ..self }
    }
}

/// How many bytes of each region are in use.
#[derive(Clone, Debug, Default)]
pub(crate) struct Allocator {
    compressed: u32,
    plain: u32,
    palette: u32,
}

fn allocate(used: &mut u32, bytes: &[u8], capacity: u32) -> u32 {
    let start = *used;
    *used += (bytes.len() as u32).next_multiple_of(16);
    assert!(*used <= capacity, "the scene's textures do not fit in memory");
    start
}

impl Scene {
    /// Copies an image to free memory.
    ///
    /// Compressed textures go in slot 0, with their palette words in the first half of slot 1. The others follow, so
    /// only 64 KiB of them fit before the rear bitmap.
    ///
    /// # Panics
    /// If memory is full.
    pub fn upload(&mut self, image: &Image) -> Texture {
        let address = if image.format == TextureFormat::Compressed {
            let address = allocate(&mut self.allocator.compressed, &image.texels, SLOT);
            self.memory(Space::Texture, SLOT + address / 2, &image.block_words);
            address
        } else {
            SLOT * 3 / 2 + allocate(&mut self.allocator.plain, &image.texels, SLOT * 5 / 2)
        };
        self.memory(Space::Texture, address, &image.texels);

        let colors: Vec<u8> = image.palette.iter().flat_map(|color| color.0.to_le_bytes()).collect();
        let palette = allocate(&mut self.allocator.palette, &colors, SLOT / 2);
        self.memory(Space::Palette, palette, &colors);

        let palette_unit = if image.format == TextureFormat::Palette4 { 8 } else { 16 };
        let [width, height] = image.size.map(|side| side.ilog2() - 3);
        Texture { parameters: TextureParameters(address / 8), palette_base: palette / palette_unit }
            .with_field(20, 3, width)
            .with_field(23, 3, height)
            .with_field(26, 3, image.format as u32)
    }
}
