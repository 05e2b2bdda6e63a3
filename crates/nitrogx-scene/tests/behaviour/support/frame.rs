//! A rendered frame.

use std::fmt;
use std::ops::Range;

use nitrogx::{Gpu, HEIGHT, Pixel, WIDTH};

/// A frame at any scale.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Frame {
    pub(crate) pixels: Vec<Pixel>,
}

impl Frame {
    /// The frame that the hardware last started.
    pub(crate) fn of(gpu: &mut Gpu) -> Self {
        Self { pixels: gpu.picture().pixels().to_vec() }
    }

    pub(crate) fn scale(&self) -> usize {
        (self.pixels.len() / (WIDTH * HEIGHT)).isqrt()
    }

    /// Red, green, blue and alpha.
    pub(crate) fn at(&self, x: usize, y: usize) -> [u8; 4] {
        self.pixels[y * WIDTH * self.scale() + x].to_bits().to_le_bytes()
    }

    /// The red channel along part of a row.
    pub(crate) fn reds(&self, columns: Range<usize>, y: usize) -> Vec<u8> {
        columns.map(|x| self.at(x, y)[0]).collect()
    }

    /// The column and row of every pixel that is not black.
    pub(crate) fn lit(&self) -> Vec<[usize; 2]> {
        let width = WIDTH * self.scale();
        let is_lit = |&index: &usize| self.at(index % width, index / width)[..3] != [0; 3];
        (0..self.pixels.len()).filter(is_lit).map(|index| [index % width, index / width]).collect()
    }

    /// The top left corner as text: `.` is black, `#` white, `R`, `G` and `B` are pure colours, and `+` is any other.
    pub(crate) fn sketch(&self, width: usize, height: usize) -> String {
        let letter = |x, y| match self.at(x, y) {
            [0, 0, 0, _] => '.',
            [63, 63, 63, _] => '#',
            [63, 0, 0, _] => 'R',
            [0, 63, 0, _] => 'G',
            [0, 0, 63, _] => 'B',
            _ => '+',
        };
        (0..height).map(|y| (0..width).map(|x| letter(x, y)).collect::<String>()).collect::<Vec<_>>().join("\n")
    }
}

impl fmt::Debug for Frame {
    /// A checksum, since 49,152 pixels would bury a failure's message.
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sum = self.pixels.iter().fold(0u32, |sum, pixel| sum.wrapping_mul(31).wrapping_add(pixel.to_bits()));
        write!(formatter, "Frame({sum:08x})")
    }
}
