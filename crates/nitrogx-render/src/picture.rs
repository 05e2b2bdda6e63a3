//! What the engine draws into.

use alloc::vec::Vec;
use core::fmt;

use nitrogx_types::{HEIGHT, Pixel, WIDTH};

use crate::planes::Words;

/// How many times the console's resolution to draw at, in each direction: 1 to 8.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Scale(u8);

impl Scale {
    /// The console's own 256 x 192, bit for bit.
    pub const NATIVE: Self = Self(1);
    /// The largest scale.
    pub const MAX: Self = Self(8);

    /// `None` outside 1 to 8.
    pub const fn new(factor: usize) -> Option<Self> {
        if factor >= 1 && factor <= Self::MAX.factor() { Some(Self(factor as u8)) } else { None }
    }

    /// 1 to 8.
    pub const fn factor(self) -> usize {
        self.0 as usize
    }

    /// The pixels in a row.
    pub const fn width(self) -> usize {
        WIDTH * self.factor()
    }

    /// The rows in a frame.
    pub const fn height(self) -> usize {
        HEIGHT * self.factor()
    }
}

impl Default for Scale {
    fn default() -> Self {
        Self::NATIVE
    }
}

impl fmt::Display for Scale {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

/// A frame's pixels, top row first.
#[derive(Clone)]
pub struct Picture {
    scale: Scale,
    words: Words,
}

impl Default for Picture {
    fn default() -> Self {
        let mut picture = Self { scale: Scale::NATIVE, words: Words::default() };
        picture.resize(Scale::NATIVE);
        picture
    }
}

impl fmt::Debug for Picture {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Picture({} x {})", self.width(), self.height())
    }
}

impl PartialEq for Picture {
    fn eq(&self, other: &Self) -> bool {
        self.as_bytes() == other.as_bytes()
    }
}

impl Eq for Picture {}

impl Picture {
    /// The scale at which it was drawn.
    pub fn scale(&self) -> Scale {
        self.scale
    }

    /// The pixels in a row.
    pub fn width(&self) -> usize {
        self.scale.width()
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.scale.height()
    }

    /// Every pixel.
    pub fn pixels(&self) -> &[Pixel] {
        bytemuck::cast_slice(&self.words)
    }

    /// One row.
    ///
    /// # Panics
    /// If `y` is not under [`height`](Self::height).
    pub fn row(&self, y: usize) -> &[Pixel] {
        &self.pixels()[y * self.width()..][..self.width()]
    }

    /// The raw frame: red, green, blue (0 to 63) and alpha (0 to 31) for each pixel.
    pub fn as_bytes(&self) -> &[u8] {
        bytemuck::cast_slice(&self.words)
    }

    /// The frame at eight bits a channel, in a new `Vec`. [`Pixel::to_rgba8`] converts without allocating.
    pub fn to_rgba8(&self) -> Vec<u8> {
        self.pixels().iter().map(|pixel| pixel.to_rgba8()).collect::<Vec<_>>().into_flattened()
    }

    /// Becomes `source` as the display shows it under this value of `BG0HOFS`.
    pub fn scroll_from(&mut self, source: &Self, scroll: u16) {
        let rows = self.resize(source.scale).chunks_exact_mut(source.width());
        for (y, row) in rows.enumerate() {
            source.scroll_row(y, scroll, bytemuck::cast_slice_mut(row));
        }
    }

    /// Writes one row as the display shows it under this value of `BG0HOFS`: the picture is the left half of a layer
    /// that wraps at 512 native pixels, and whose right half is transparent.
    ///
    /// # Panics
    /// If `y` is not under [`height`](Self::height), or `out` is not one row long.
    pub fn scroll_row(&self, y: usize, scroll: u16, out: &mut [Pixel]) {
        let row = self.row(y);
        let shift = usize::from(scroll) % WIDTH * self.scale.factor();
        let (left, right) = out.split_at_mut(row.len() - shift);
        if usize::from(scroll) & WIDTH == 0 {
            left.copy_from_slice(&row[shift..]);
            right.fill(Pixel::default());
        } else {
            left.fill(Pixel::default());
            right.copy_from_slice(&row[..shift]);
        }
    }

    pub(crate) fn resize(&mut self, scale: Scale) -> &mut [i32] {
        self.scale = scale;
        self.words.resize(scale.width() * scale.height());
        &mut self.words
    }
}
