//! What the CPU library leaves to its host: a BIOS, the ARM9's halt, and noticing instructions that it lacks.

use armv4t_emu::Memory;
use nitrogx::Width;

use super::Missing;
use super::bus::{Bus, DTCM_END};

/// The library has only the low vectors, so the BIOS starts at the interrupt's.
const BIOS_START: u32 = 0x18;
/// Calls the handler whose address is in the last word of DTCM, as the console's BIOS does.
const BIOS: [u32; 7] = [
    0xE92D_500F, // push {r0-r3, r12, lr}
    0xE59F_000C, // ldr r0, [pc, #12]
    0xE28F_E000, // add lr, pc, #0
    0xE510_F004, // ldr pc, [r0, #-4]
    0xE8BD_500F, // pop {r0-r3, r12, lr}
    0xE25E_F004, // subs pc, lr, #4
    DTCM_END,
];

/// The instructions whose bits under `mask` are `value`.
struct Pattern {
    mask: u32,
    value: u32,
}

impl Pattern {
    fn matches(&self, instruction: u32) -> bool {
        instruction & self.mask == self.value
    }
}

/// `mcr p15, 0, rN, c7, c0, 4`. The library ignores this and every other coprocessor write.
const WAIT_FOR_INTERRUPT: Pattern = Pattern { mask: 0xFFFF_0FFF, value: 0xEE07_0F90 };
/// The ARM9's own instructions, which the library would take for others.
const ARMV5: [Pattern; 6] = [
    Pattern { mask: 0xF000_0000, value: 0xF000_0000 }, // blx label, pld
    Pattern { mask: 0x0FF0_00F0, value: 0x0120_0030 }, // blx register
    Pattern { mask: 0x0FF0_00F0, value: 0x0160_0010 }, // clz
    Pattern { mask: 0x0F90_00F0, value: 0x0100_0050 }, // saturating arithmetic
    Pattern { mask: 0x0F90_0090, value: 0x0100_0080 }, // halfword multiplies
    Pattern { mask: 0x0E10_00D0, value: 0x0000_00D0 }, // ldrd, strd
];
const UNDEFINED: u32 = 0xE7F0_00F0;

pub(super) fn bios_word(address: u32) -> Option<u32> {
    BIOS.get(address.checked_sub(BIOS_START)? as usize / 4).copied()
}

impl Bus {
    fn fetch(&mut self, width: Width, address: u32) -> u32 {
        if let Some(instruction) = self.board.read_memory(width, address) {
            self.board.instruction = address;
            return instruction;
        }
        self.missing = Some(Missing::Code(address));
        0
    }
}

impl Memory for Bus {
    fn r8(&mut self, address: u32) -> u8 {
        self.read(Width::Byte, address) as u8
    }

    fn r16(&mut self, address: u32) -> u16 {
        self.read(Width::Halfword, address) as u16
    }

    fn r32(&mut self, address: u32) -> u32 {
        self.read(Width::Word, address)
    }

    fn w8(&mut self, address: u32, value: u8) {
        self.write(Width::Byte, address, value.into());
    }

    fn w16(&mut self, address: u32, value: u16) {
        self.write(Width::Halfword, address, value.into());
    }

    fn w32(&mut self, address: u32, value: u32) {
        self.write(Width::Word, address, value);
    }

    fn x16(&mut self, address: u32) -> u16 {
        self.fetch(Width::Halfword, address) as u16
    }

    fn x32(&mut self, address: u32) -> u32 {
        let instruction = self.fetch(Width::Word, address);
        self.board.is_halted = WAIT_FOR_INTERRUPT.matches(instruction);
        if ARMV5.iter().any(|pattern| pattern.matches(instruction)) { UNDEFINED } else { instruction }
    }
}
