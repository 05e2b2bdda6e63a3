//! The memory map. An access is 1, 2 or 4 bytes, and is aligned by dropping the address's low bits.

use std::ops::Range;

use nitrogx::{Gpu, register};

use super::Missing;
use super::cpu::bios_word;
use super::io::Io;
use super::ram::Ram;
use super::vram::{self, Vram};
use crate::Rom;

/// The ROMs ask CP15 to put the data TCM here. There is no CP15, so it is always here.
const DTCM: u32 = 0x0080_0000;
pub(super) const DTCM_END: u32 = DTCM + (16 << 10);
const MAIN_RAM: u32 = 0x0200_0000;
const MAIN_RAM_END: u32 = 0x0300_0000;
pub(super) const IO: u32 = 0x0400_0000;
const IO_END: u32 = 0x0500_0000;

/// The 3D hardware hears writes to `POWCNT1`, but the register is the host's.
const POWER: Range<u32> = register::POWCNT1..register::POWCNT1 + 4;

const PAGE_SIZE: usize = 16 << 10;

/// Everything but the CPU and the 3D hardware.
#[derive(Clone)]
pub(super) struct Board {
    main_ram: Ram,
    dtcm: Ram,
    pub(super) vram: Vram,
    pub(super) io: Io,
    /// Ticks since power-on.
    pub(super) now: u64,
    pub(super) is_halted: bool,
    /// The address of the last instruction.
    pub(super) instruction: u32,
}

impl Board {
    pub(super) fn new(rom: &Rom<'_>) -> Self {
        let mut main_ram = Ram::new(4 << 20, PAGE_SIZE);
        for (address, &byte) in (rom.address..).zip(rom.code) {
            main_ram.at_mut(address)[0] = byte;
        }
        let dtcm = Ram::new((DTCM_END - DTCM) as usize, PAGE_SIZE);
        Self { main_ram, dtcm, vram: Vram::new(), io: Io::default(), now: 0, is_halted: false, instruction: rom.entry }
    }

    /// `None` where there is no memory.
    pub(super) fn read_memory<const SIZE: usize>(&self, address: u32) -> Option<u32> {
        let address = align::<SIZE>(address);
        let bytes = match address {
            ..DTCM => return bios_word(address),
            DTCM..DTCM_END => self.dtcm.at(address),
            MAIN_RAM..MAIN_RAM_END => self.main_ram.at(address),
            _ => self.vram.at(address)?,
        };
        let mut word = [0; 4];
        word[..SIZE].copy_from_slice(&bytes[..SIZE]);
        Some(u32::from_le_bytes(word))
    }

    fn write_memory<const SIZE: usize>(&mut self, address: u32, value: u32) {
        let bytes = match address {
            DTCM..DTCM_END => Some(self.dtcm.at_mut(address)),
            MAIN_RAM..MAIN_RAM_END => Some(self.main_ram.at_mut(address)),
            // VRAM ignores single bytes.
            _ => self.vram.at_mut(address).filter(|_| SIZE > 1),
        };
        if let Some(bytes) = bytes {
            bytes[..SIZE].copy_from_slice(&value.to_le_bytes()[..SIZE]);
        }
    }
}

/// What the CPU and DMA read and write.
pub(super) struct Bus {
    pub(super) board: Board,
    pub(super) gpu: Gpu,
    /// An access cannot fail, so this stops the machine after the instruction.
    pub(super) missing: Option<Missing>,
}

impl Bus {
    pub(super) fn read<const SIZE: usize>(&mut self, address: u32) -> u32 {
        let offset = align::<SIZE>(address).wrapping_sub(IO);
        if !(IO..IO_END).contains(&address) {
            self.board.read_memory::<SIZE>(address).unwrap_or(0)
        } else if register::is_3d(offset) && !POWER.contains(&offset) {
            match SIZE {
                1 => self.gpu.read8(offset).into(),
                2 => self.gpu.read16(offset).into(),
                _ => self.gpu.read32(offset),
            }
        } else {
            self.board.io.read(offset).unwrap_or_else(|missing| {
                self.missing = Some(missing);
                0
            })
        }
    }

    pub(super) fn write<const SIZE: usize>(&mut self, address: u32, value: u32) {
        let address = align::<SIZE>(address);
        let offset = address.wrapping_sub(IO);
        if !(IO..IO_END).contains(&address) {
            return self.board.write_memory::<SIZE>(address, value);
        }
        if register::is_3d(offset) {
            match SIZE {
                1 => self.gpu.write8(offset, value as u8),
                2 => self.gpu.write16(offset, value as u16),
                _ => self.gpu.write32(offset, value),
            }
        }
        if vram::CONTROLS.contains(&offset) {
            self.board.vram.write_controls(offset, &value.to_le_bytes()[..SIZE]);
        } else if let Err(missing) = self.board.io.write::<SIZE>(offset, value) {
            self.missing = Some(missing);
        }
    }
}

fn align<const SIZE: usize>(address: u32) -> u32 {
    address - address % SIZE as u32
}
