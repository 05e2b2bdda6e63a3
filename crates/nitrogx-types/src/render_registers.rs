//! The registers that a vertical blank latches for the rendering engine.

use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};

use crate::bits::{bit, field};
use crate::{Pixel, Rgb5, register};

/// `DISP3DCNT`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable, Serialize, Deserialize)]
#[repr(transparent)]
pub struct DisplayControl(pub u16);

bitflags::bitflags! {
    impl DisplayControl: u16 {
        /// Textures are drawn.
        const TEXTURING = 1 << 0;
        /// Polygon mode 2 is highlight shading, not toon shading.
        const HIGHLIGHT = 1 << 1;
        /// Pixels must exceed `ALPHA_TEST_REF`.
        const ALPHA_TEST = 1 << 2;
        /// Translucent pixels mix with what lies behind them.
        const BLENDING = 1 << 3;
        /// Edges mix with the layer under them.
        const ANTIALIASING = 1 << 4;
        /// Outlines take the colours of `EDGE_COLOR`.
        const EDGE_MARKING = 1 << 5;
        /// Fog changes alpha alone.
        const FOG_ALPHA_ONLY = 1 << 6;
        /// Fog is applied.
        const FOG = 1 << 7;
        /// Status: the rendering engine fell behind the display. Writing 1 clears it.
        const UNDERFLOW = 1 << 12;
        /// Status: polygon or vertex RAM was full. Writing 1 clears it.
        const RAM_OVERFLOW = 1 << 13;
        /// The rear plane is a bitmap in texture slots 2 and 3.
        const REAR_BITMAP = 1 << 14;
        const _ = 0x0F00;
    }
}

impl DisplayControl {
    /// Each step of the fog table spans `0x400 >> shift` units of 15-bit depth.
    #[inline]
    pub const fn fog_shift(self) -> u32 {
        field(self.0 as u32, 8, 4)
    }

    /// Whether all edges are filled, and keep a second layer under them.
    #[inline]
    pub const fn has_second_layer(self) -> bool {
        self.intersects(Self::ANTIALIASING.union(Self::EDGE_MARKING))
    }
}

const FIRST: u32 = register::EDGE_COLOR;
const SIZE: usize = 0x90;

/// `DISP3DCNT`'s switches, and the registers from `EDGE_COLOR` to the end of `TOON_TABLE`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RenderRegisters {
    /// `DISP3DCNT`, without its two status bits.
    pub control: DisplayControl,
    #[serde(with = "crate::packed::value")]
    bytes: [[u8; 16]; SIZE / 16],
}

impl Default for RenderRegisters {
    /// The power-on values.
    fn default() -> Self {
        let mut registers = Self { control: DisplayControl::empty(), bytes: Default::default() };
        registers.write_byte(register::CLEAR_COLOR + 3, 0x3F);
        registers.write_byte(register::CLEAR_DEPTH, 0xFF);
        registers.write_byte(register::CLEAR_DEPTH + 1, 0x7F);
        registers
    }
}

impl RenderRegisters {
    /// Writes the byte at a register offset. Does nothing outside `EDGE_COLOR` to `TOON_TABLE`.
    pub fn write_byte(&mut self, offset: u32, value: u8) {
        if let Some(byte) = self.bytes.as_flattened_mut().get_mut(offset.wrapping_sub(FIRST) as usize) {
            *byte = value;
        }
    }

    /// The byte at a register offset, or 0 outside `EDGE_COLOR` to `TOON_TABLE`.
    pub fn byte(&self, offset: u32) -> u8 {
        self.bytes.as_flattened().get(offset.wrapping_sub(FIRST) as usize).copied().unwrap_or(0)
    }

    fn halfword(&self, offset: u32) -> u16 {
        u16::from_le_bytes([self.byte(offset), self.byte(offset + 1)])
    }

    fn color_and_alpha(&self, offset: u32) -> Pixel {
        Rgb5(self.halfword(offset)).widen(self.byte(offset + 2) & 31)
    }

    /// The outline colour of polygon IDs `8 * group` to `8 * group + 7`.
    pub fn edge_color(&self, group: usize) -> Rgb5 {
        Rgb5(self.halfword(register::EDGE_COLOR + 2 * (group as u32 & 7)))
    }

    /// The alpha that a pixel must exceed: 0 with the test off.
    pub fn alpha_threshold(&self) -> u8 {
        if self.control.contains(DisplayControl::ALPHA_TEST) { self.byte(register::ALPHA_TEST_REF) & 31 } else { 0 }
    }

    /// The rear plane's colour.
    pub fn clear_color(&self) -> Pixel {
        self.color_and_alpha(register::CLEAR_COLOR)
    }

    /// Whether fog applies to the rear plane.
    pub fn clear_fog(&self) -> bool {
        bit(self.halfword(register::CLEAR_COLOR).into(), 15)
    }

    /// The rear plane's polygon ID.
    pub fn clear_id(&self) -> u8 {
        self.byte(register::CLEAR_COLOR + 3) & 63
    }

    /// The rear plane's 15-bit depth.
    pub fn clear_depth(&self) -> u16 {
        self.halfword(register::CLEAR_DEPTH) & 0x7FFF
    }

    /// The rear bitmap's x and y offsets.
    pub fn bitmap_offset(&self) -> [u8; 2] {
        self.halfword(register::CLRIMAGE_OFFSET).to_le_bytes()
    }

    /// The fog's colour.
    pub fn fog_color(&self) -> Pixel {
        self.color_and_alpha(register::FOG_COLOR)
    }

    /// The 15-bit depth at which fog starts.
    pub fn fog_offset(&self) -> u16 {
        self.halfword(register::FOG_OFFSET) & 0x7FFF
    }

    /// Entry 0 to 31 of the fog table: a density of 0 to 127.
    pub fn fog_density(&self, index: usize) -> u8 {
        self.byte(register::FOG_TABLE + (index as u32 & 31)) & 127
    }

    /// Entry 0 to 31 of the toon table.
    pub fn toon_color(&self, index: usize) -> Rgb5 {
        Rgb5(self.halfword(register::TOON_TABLE + 2 * (index as u32 & 31)))
    }
}
