//! Colours as the guest writes them, and as the rendering engine gives them.

use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};

/// A colour of five bits a channel, red lowest. Bit 15 is ignored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable, Serialize, Deserialize)]
#[repr(transparent)]
pub struct Rgb5(pub u16);

impl Rgb5 {
    /// Packs three channels of 0 to 31.
    #[inline]
    pub const fn new(red: u8, green: u8, blue: u8) -> Self {
        Self((red as u16 & 31) | ((green as u16 & 31) << 5) | ((blue as u16 & 31) << 10))
    }

    /// Red, green and blue, each 0 to 31.
    #[inline]
    pub const fn channels(self) -> [u8; 3] {
        [(self.0 & 31) as u8, ((self.0 >> 5) & 31) as u8, ((self.0 >> 10) & 31) as u8]
    }

    /// The colour at six bits a channel: 0 stays 0, and any other `c` becomes `2c + 1`.
    #[inline]
    pub const fn widen(self, alpha: u8) -> Pixel {
        let color = self.0 as u32;
        let spread = (color & 0x1F) | ((color & 0x3E0) << 3) | ((color & 0x7C00) << 6);
        let not_zero = ((spread + 0x001F_1F1F) >> 5) & 0x0001_0101;
        Pixel::from_bits((spread << 1) | not_zero | ((alpha as u32) << 24))
    }
}

/// A pixel at the rendering engine's own precision, as the 2D blender and display capture take it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(C, align(4))]
pub struct Pixel {
    /// 0 to 63.
    pub red: u8,
    /// 0 to 63.
    pub green: u8,
    /// 0 to 63.
    pub blue: u8,
    /// 0 (transparent) to 31.
    pub alpha: u8,
}

impl Pixel {
    /// Packs four channels.
    #[inline]
    pub const fn new(red: u8, green: u8, blue: u8, alpha: u8) -> Self {
        Self { red, green, blue, alpha }
    }

    /// The pixel whose channels are the word's bytes, red lowest.
    #[inline]
    pub const fn from_bits(bits: u32) -> Self {
        let [red, green, blue, alpha] = bits.to_le_bytes();
        Self { red, green, blue, alpha }
    }

    /// The inverse of [`from_bits`](Self::from_bits).
    #[inline]
    pub const fn to_bits(self) -> u32 {
        u32::from_le_bytes([self.red, self.green, self.blue, self.alpha])
    }

    /// Eight bits a channel, by repeating each channel's top bits below it.
    ///
    /// ```
    /// # use nitrogx_types::Pixel;
    /// assert_eq!(Pixel::new(63, 32, 0, 31).to_rgba8(), [255, 130, 0, 255]);
    /// ```
    #[inline]
    pub const fn to_rgba8(self) -> [u8; 4] {
        let bits = self.to_bits();
        let color = ((bits & 0x003F_3F3F) << 2) | ((bits >> 4) & 0x0003_0303);
        let alpha = ((bits & 0x1F00_0000) << 3) | ((bits >> 2) & 0x0700_0000);
        (color | alpha).to_le_bytes()
    }

    /// The inverse of [`to_rgba8`](Self::to_rgba8): drops the low bits.
    #[inline]
    pub const fn from_rgba8([red, green, blue, alpha]: [u8; 4]) -> Self {
        Self::new(red >> 2, green >> 2, blue >> 2, alpha >> 3)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_colour_widens_by_the_rule() {
        for color in (0..=u16::MAX).map(Rgb5) {
            let [red, green, blue] = color.channels().map(|c| if c == 0 { 0 } else { 2 * c + 1 });
            assert_eq!(color.widen(9), Pixel::new(red, green, blue, 9));
        }
    }

    #[test]
    fn rgba8_round_trips() {
        for c in 0..64 {
            let pixel = Pixel::new(c, 63 - c, c ^ 0x15, c / 2);
            assert_eq!(Pixel::from_rgba8(pixel.to_rgba8()), pixel);
        }
    }
}
