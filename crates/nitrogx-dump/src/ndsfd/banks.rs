//! VRAM banks A to G, to and from texture and palette memory.

use nitrogx::debug::Snapshot;
use nitrogx::{Space, TextureMemory};

/// The sizes of a bank that holds texels, and of a palette slot.
const TEXTURE_SLOT: usize = 128 << 10;
pub(super) const PALETTE_SLOT: usize = 16 << 10;
/// Where a [`Snapshot`] has the palettes.
const PALETTES: usize = Space::Texture.size();
/// `VRAMCNT` for a bank that is enabled with MST 3.
const FOR_3D: u8 = 0x83;

pub(super) struct Bank {
    pub(super) name: char,
    pub(super) size: usize,
    /// The enable bit and MST. Banks A and B have no third MST bit.
    mode_bits: u8,
    /// The OFS field that a written file gives it, and the address in a [`Snapshot`] that it then has.
    place: (u8, usize),
}

pub(super) const BANKS: [Bank; 7] = [
    Bank { name: 'A', size: TEXTURE_SLOT, mode_bits: 0x83, place: (0, 0) },
    Bank { name: 'B', size: TEXTURE_SLOT, mode_bits: 0x83, place: (1, TEXTURE_SLOT) },
    Bank { name: 'C', size: TEXTURE_SLOT, mode_bits: 0x87, place: (2, 2 * TEXTURE_SLOT) },
    Bank { name: 'D', size: TEXTURE_SLOT, mode_bits: 0x87, place: (3, 3 * TEXTURE_SLOT) },
    Bank { name: 'E', size: 4 * PALETTE_SLOT, mode_bits: 0x87, place: (0, PALETTES) },
    Bank { name: 'F', size: PALETTE_SLOT, mode_bits: 0x87, place: (2, PALETTES + 4 * PALETTE_SLOT) },
    Bank { name: 'G', size: PALETTE_SLOT, mode_bits: 0x87, place: (3, PALETTES + 5 * PALETTE_SLOT) },
];

impl Bank {
    /// Whether a file holds the bank's contents, under this `VRAMCNT`.
    pub(super) fn is_stored(&self, control: u8) -> bool {
        control & self.mode_bits == FOR_3D
    }
}

/// Each bank's `VRAMCNT` and contents, which are empty unless it is stored.
#[derive(Default)]
pub(super) struct Banks {
    pub(super) control: [u8; 7],
    pub(super) contents: [Vec<u8>; 7],
}

pub(super) fn is_blank(bytes: &[u8]) -> bool {
    bytes.iter().all(|&byte| byte == 0)
}

impl Banks {
    /// Maps only the banks that a frame needs, since unmapped memory reads 0. Also answers whether they hold all of it.
    pub(super) fn holding(snapshot: &Snapshot) -> (Self, bool) {
        let mut memory = vec![0; PALETTES + Space::Palette.size()];
        for (address, bytes) in snapshot.runs() {
            memory[address..][..bytes.len()].copy_from_slice(bytes);
        }
        let mut banks = Self::default();
        for (index, &Bank { size, place: (offset, address), .. }) in BANKS.iter().enumerate() {
            let contents = &mut memory[address..][..size];
            if !is_blank(contents) {
                (banks.control[index], banks.contents[index]) = (FOR_3D | (offset << 3), contents.to_vec());
                contents.fill(0);
            }
        }
        (banks, is_blank(&memory))
    }

    pub(super) fn as_texture_memory(&self) -> TextureMemory<'_> {
        TextureMemory::from_banks(self.control, self.contents.each_ref().map(Vec::as_slice))
    }
}
