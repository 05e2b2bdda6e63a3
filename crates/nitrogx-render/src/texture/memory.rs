//! The host's video memory, as the rendering engine sees it.

use core::fmt;
use core::ops::Range;

use nitrogx_types::Space;
use nitrogx_types::bits::{bit, field};

use super::{PALETTE_SLOT, PALETTE_START, TEXTURE_SLOT, start_of};

const MAPPINGS: usize = 10;

/// Texture and palette memory, borrowed from the host while a frame starts.
///
/// Unmapped memory reads 0, and so does the rest of a slot after a slice that is too short. The default has nothing
/// mapped.
#[derive(Clone, Copy, Default)]
pub struct TextureMemory<'a> {
    /// Where each piece starts, and its bytes.
    mappings: [(usize, &'a [u8]); MAPPINGS],
}

impl fmt::Debug for TextureMemory<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_list().entries(self.mappings.map(|(start, bytes)| start..start + bytes.len())).finish()
    }
}

fn mapping(start: usize, size: usize, bytes: &[u8]) -> (usize, &[u8]) {
    (start, &bytes[..size.min(bytes.len())])
}

impl<'a> TextureMemory<'a> {
    /// From the four texture slots of 128 KiB and the six palette slots of 16 KiB.
    pub fn from_slots(texture: [Option<&'a [u8]>; 4], palette: [Option<&'a [u8]>; 6]) -> Self {
        let mappings = core::array::from_fn(|slot| match slot.checked_sub(texture.len()) {
            None => mapping(slot * TEXTURE_SLOT, TEXTURE_SLOT, texture[slot].unwrap_or_default()),
            Some(slot) => mapping(PALETTE_START + slot * PALETTE_SLOT, PALETTE_SLOT, palette[slot].unwrap_or_default()),
        });
        Self { mappings }
    }

    /// From VRAM banks A to G and their `VRAMCNT` bytes. A bank counts if it is enabled with MST 3.
    ///
    /// Banks that share a slot are combined by OR, as on the console.
    pub fn from_banks(vramcnt: [u8; 7], banks: [&'a [u8]; 7]) -> Self {
        let mut memory = Self::default();
        for (bank, (control, bytes)) in vramcnt.map(u32::from).into_iter().zip(banks).enumerate() {
            // Banks A and B have no third MST bit.
            if bit(control, 7) && field(control, 0, if bank < 2 { 2 } else { 3 }) == 3 {
                let offset = field(control, 3, 2) as usize;
                memory.mappings[bank] = match bank {
                    0..4 => mapping(offset * TEXTURE_SLOT, TEXTURE_SLOT, bytes),
                    4 => mapping(PALETTE_START, 4 * PALETTE_SLOT, bytes),
                    _ => mapping(PALETTE_START + [0, 1, 4, 5][offset] * PALETTE_SLOT, PALETTE_SLOT, bytes),
                };
            }
        }
        memory
    }

    /// From one slice for each whole address space: 512 KiB of texels and 128 KiB of palettes.
    pub fn from_flat(texture: &'a [u8], palette: &'a [u8]) -> Self {
        let mut memory = Self::default();
        memory.mappings[0] = mapping(0, Space::Texture.size(), texture);
        memory.mappings[1] = mapping(PALETTE_START, Space::Palette.size(), palette);
        memory
    }

    /// Some bytes of one memory: the host's own if one slice holds them, else put together in `scratch`.
    ///
    /// # Panics
    /// If `scratch` is shorter than the range.
    pub fn read<'b>(&'b self, space: Space, range: Range<usize>, scratch: &'b mut [u8]) -> &'b [u8] {
        let range = start_of(space) + range.start..start_of(space) + range.end;
        let parts = || {
            self.mappings.iter().filter_map(|&(start, bytes)| {
                let (first, end) = (range.start.max(start), range.end.min(start + bytes.len()));
                (first < end).then(|| (first - range.start, &bytes[first - start..end - start]))
            })
        };
        let mut found = parts();
        match (found.next(), found.next()) {
            (Some((_, bytes)), None) if bytes.len() == range.len() => bytes,
            _ => {
                let scratch = &mut scratch[..range.len()];
                scratch.fill(0);
                for (at, bytes) in parts() {
                    scratch[at..].iter_mut().zip(bytes).for_each(|(sum, byte)| *sum |= byte);
                }
                scratch
            }
        }
    }

    /// Changes when the host maps other memory.
    pub(super) fn layout(&self) -> Layout {
        self.mappings.map(|(start, bytes)| [start, bytes.as_ptr().addr(), bytes.len()])
    }
}

pub(super) type Layout = [[usize; 3]; MAPPINGS];
