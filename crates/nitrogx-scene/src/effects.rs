//! The rendering engine's registers, and shadow volumes.

use nitrogx::gxd::{Space, Width};
use nitrogx::{DisplayControl, PolygonAttributes, PolygonMode, Rgb5, register};

use crate::style::replace_field;
use crate::{Scene, Style};

/// Where the rear bitmap's colours and depths are in texture memory.
const BITMAP_ADDRESSES: [u32; 2] = [0x4_0000, 0x6_0000];

/// What a frame starts as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RearPlane {
    /// Its colour.
    pub color: Rgb5,
    /// 0 to 31.
    pub alpha: u8,
    /// Its polygon ID, 0 to 63.
    pub id: u8,
    /// Whether fog applies to it.
    pub fog: bool,
    /// Its 15-bit depth.
    pub depth: u16,
}

impl RearPlane {
    /// Opaque, unfogged and as far away as can be, with ID 0.
    pub const fn of(color: Rgb5) -> Self {
        Self { color, alpha: 31, id: 0, fog: false, depth: 0x7FFF }
    }
}

/// Fog, for polygons with [`PolygonAttributes::FOG`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fog {
    /// Its colour.
    pub color: Rgb5,
    /// 0 to 31.
    pub alpha: u8,
    /// The 15-bit depth at which the table starts.
    pub offset: u16,
    /// 0 to 15: each entry spans `0x400 >> shift` units of depth.
    pub shift: u8,
    /// 0 to 127 each.
    pub densities: [u8; 32],
}

impl Scene {
    /// Sets the rendering engine's switches.
    pub fn display(&mut self, control: DisplayControl) {
        self.write(Width::Halfword, register::DISP3DCNT, control.0.into());
    }

    /// Sets the fog, and the switches `control` with fog on: the fog's shift shares their register.
    ///
    /// # Panics
    /// If the shift is over 15.
    pub fn display_with_fog(&mut self, control: DisplayControl, fog: &Fog) {
        let control = replace_field((control | DisplayControl::FOG).0.into(), 8, 4, fog.shift.into());
        self.display(DisplayControl(control as u16));
        self.write(Width::Word, register::FOG_COLOR, u32::from(fog.color.0) | (u32::from(fog.alpha) << 16));
        self.write(Width::Halfword, register::FOG_OFFSET, fog.offset.into());
        for (offset, density) in (register::FOG_TABLE..).zip(fog.densities) {
            self.write(Width::Byte, offset, density.into());
        }
    }

    /// Sets the rear plane.
    pub fn rear_plane(&mut self, plane: RearPlane) {
        let [low, high] = with_flag(plane.color.0, plane.fog);
        self.write(Width::Word, register::CLEAR_COLOR, u32::from_le_bytes([low, high, plane.alpha, plane.id]));
        self.write(Width::Halfword, register::CLEAR_DEPTH, plane.depth.into());
    }

    /// Uploads the 256x256 bitmap that [`DisplayControl::REAR_BITMAP`] shows, over texture slots 2 and 3. Any alpha but
    /// 0 is opaque, and the ID stays the rear plane's.
    pub fn rear_bitmap(&mut self, pixel: impl Fn(u8, u8) -> RearPlane) {
        let pixels = (0..=u16::MAX).map(u16::to_le_bytes).map(|[x, y]| pixel(x, y));
        let (colors, depths): (Vec<_>, Vec<_>) =
            pixels.map(|pixel| (with_flag(pixel.color.0, pixel.alpha != 0), with_flag(pixel.depth, pixel.fog))).unzip();
        for (address, halfwords) in BITMAP_ADDRESSES.into_iter().zip([colors, depths]) {
            self.memory(Space::Texture, address, halfwords.as_flattened());
        }
    }

    /// Sets the toon table: a colour for each level, 0 to 31, of a vertex colour's red.
    pub fn toon_table(&mut self, color: impl Fn(u8) -> Rgb5) {
        self.color_table(register::TOON_TABLE, (0..32).map(color));
    }

    /// Sets up to eight outline colours, each for eight polygon IDs.
    pub fn edge_colors(&mut self, colors: &[Rgb5]) {
        self.color_table(register::EDGE_COLOR, colors.iter().copied().take(8));
    }

    /// Casts a shadow on whatever lies inside a closed volume, but for polygons with the style's own ID.
    ///
    /// `volume` is called twice, for the mask and then for the shadow, and draws with the style that it is given.
    /// `style` needs an alpha of 1 to 30 and an ID other than 0.
    pub fn shadow(&mut self, style: Style, color: Rgb5, volume: impl Fn(&mut Self, Style)) {
        let style = style.mode(PolygonMode::Shadow);
        self.color(color);
        volume(self, style.id(0).without(PolygonAttributes::FRONT));
        volume(self, style.without(PolygonAttributes::BACK));
    }

    fn color_table(&mut self, first: u32, colors: impl Iterator<Item = Rgb5>) {
        for (offset, color) in (first..).step_by(2).zip(colors) {
            self.write(Width::Halfword, offset, color.0.into());
        }
    }
}

/// The bytes of a 15-bit value with a flag above it.
pub(crate) fn with_flag(value: u16, flag: bool) -> [u8; 2] {
    (replace_field(value.into(), 15, 1, flag.into()) as u16).to_le_bytes()
}
