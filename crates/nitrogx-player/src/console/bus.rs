//! The memory map. An access is aligned by dropping the address's low bits.

use std::ops::Range;

use nitrogx::{Gpu, Width, register};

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
    /// Cycles since power-on.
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
    pub(super) fn read_memory(&self, width: Width, address: u32) -> Option<u32> {
        let address = align(width, address);
        let bytes = match address {
            ..DTCM => return bios_word(address),
            DTCM..DTCM_END => self.dtcm.at(address),
            MAIN_RAM..MAIN_RAM_END => self.main_ram.at(address),
            _ => self.vram.at(address)?,
        };
        Some(match width {
            Width::Byte => bytes[0].into(),
            Width::Halfword => u16::from_le_bytes(*bytes.first_chunk()?).into(),
            Width::Word => u32::from_le_bytes(*bytes.first_chunk()?),
        })
    }

    fn write_memory(&mut self, width: Width, address: u32, value: u32) {
        let bytes = match address {
            DTCM..DTCM_END => Some(self.dtcm.at_mut(address)),
            MAIN_RAM..MAIN_RAM_END => Some(self.main_ram.at_mut(address)),
            // VRAM ignores single bytes.
            _ => self.vram.at_mut(address).filter(|_| width != Width::Byte),
        };
        if let Some(bytes) = bytes {
            let size = width.bytes() as usize;
            bytes[..size].copy_from_slice(&value.to_le_bytes()[..size]);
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
    pub(super) fn read(&mut self, width: Width, address: u32) -> u32 {
        let offset = align(width, address).wrapping_sub(IO);
        if !(IO..IO_END).contains(&address) {
            self.board.read_memory(width, address).unwrap_or(0)
        } else if register::is_3d(offset) && !POWER.contains(&offset) {
            self.gpu.read(width, offset)
        } else {
            self.board.io.read(offset).unwrap_or_else(|missing| {
                self.missing = Some(missing);
                0
            })
        }
    }

    pub(super) fn write(&mut self, width: Width, address: u32, value: u32) {
        let address = align(width, address);
        let offset = address.wrapping_sub(IO);
        if !(IO..IO_END).contains(&address) {
            return self.board.write_memory(width, address, value);
        }
        if register::is_3d(offset) {
            self.gpu.write(width, offset, value);
        }
        if vram::CONTROLS.contains(&offset) {
            self.board.vram.write_controls(offset, &value.to_le_bytes()[..width.bytes() as usize]);
        } else if let Err(missing) = self.board.io.write(width, offset, value) {
            self.missing = Some(missing);
        }
    }
}

fn align(width: Width, address: u32) -> u32 {
    address - address % width.bytes()
}
