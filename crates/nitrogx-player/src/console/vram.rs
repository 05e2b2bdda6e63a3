//! VRAM banks A to G: the ones that can hold textures and palettes.

use std::array::from_fn;
use std::ops::Range;

use nitrogx::TextureMemory;
use nitrogx::bits::{bit, field};

use super::ram::Ram;

const BANKS: usize = 7;
/// The offsets of `VRAMCNT`, a byte for each bank.
pub(super) const CONTROLS: Range<u32> = 0x240..0x240 + BANKS as u32;
/// Where each bank starts while the CPU has it, and where the last ends.
const BOUNDS: [u32; BANKS + 1] =
    [0x0680_0000, 0x0682_0000, 0x0684_0000, 0x0686_0000, 0x0688_0000, 0x0689_0000, 0x0689_4000, 0x0689_8000];

#[derive(Clone)]
pub(super) struct Vram {
    controls: [u8; BANKS],
    banks: [Ram; BANKS],
}

impl Vram {
    pub(super) fn new() -> Self {
        let sizes = from_fn(|bank| (BOUNDS[bank + 1] - BOUNDS[bank]) as usize);
        // One page each, so that a bank can be lent as one slice.
        Self { controls: [0; BANKS], banks: sizes.map(|size| Ram::new(size, size)) }
    }

    pub(super) fn write_controls(&mut self, offset: u32, bytes: &[u8]) {
        for (control, &byte) in self.controls[(offset - CONTROLS.start) as usize..].iter_mut().zip(bytes) {
            *control = byte;
        }
    }

    /// What the rendering engine sees.
    pub(super) fn texture_memory(&self) -> TextureMemory<'_> {
        TextureMemory::from_banks(self.controls, self.banks.each_ref().map(|bank| bank.at(0)))
    }

    /// What the CPU sees.
    pub(super) fn at(&self, address: u32) -> Option<&[u8]> {
        Some(self.banks[self.bank_at(address)?].at(address))
    }

    pub(super) fn at_mut(&mut self, address: u32) -> Option<&mut [u8]> {
        Some(self.banks[self.bank_at(address)?].at_mut(address))
    }

    /// The CPU has a bank that is enabled with MST 0.
    fn bank_at(&self, address: u32) -> Option<usize> {
        let bank = BOUNDS.windows(2).position(|bounds| (bounds[0]..bounds[1]).contains(&address))?;
        let control = self.controls[bank].into();
        (bit(control, 7) && field(control, 0, 3) == 0).then_some(bank)
    }
}
