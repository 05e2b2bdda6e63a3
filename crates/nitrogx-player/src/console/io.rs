//! The registers that are not the 3D hardware's: display status, interrupts, keys and DMA.

use nitrogx::Width;
use nitrogx::bits::{bit, field};
use nitrogx::register::POWCNT1;
use nitrogx::video::{LINES, VBLANK_LINE};

use super::Missing;
use super::bus::IO;
use super::dma::Channel;

const DISPCNT: u32 = 0x000;
/// With `VCOUNT` in its upper half.
const DISPSTAT: u32 = 0x004;
const DMA: u32 = 0x0B0;
const DMA_END: u32 = 0x0E0;
const KEYINPUT: u32 = 0x130;
const IPCSYNC: u32 = 0x180;
const IPCFIFOSEND: u32 = 0x188;
const IME: u32 = 0x208;
const IE: u32 = 0x210;
const IF: u32 = 0x214;
const SECOND_DISPCNT: u32 = 0x1000;
const IPCFIFORECV: u32 = 0x10_0000;

const BLANK_INTERRUPT: u32 = 1 << 0;
const LINE_INTERRUPT: u32 = 1 << 2;
const FIRST_DMA_INTERRUPT: u32 = 1 << 8;
const FIFO_INTERRUPT: u32 = 1 << 21;

bitflags::bitflags! {
    /// The buttons that the ARM9 can read.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Keys: u32 {
        #[doc = "A"] const A = 1 << 0;
        #[doc = "B"] const B = 1 << 1;
        #[doc = "Select"] const SELECT = 1 << 2;
        #[doc = "Start"] const START = 1 << 3;
        #[doc = "Right"] const RIGHT = 1 << 4;
        #[doc = "Left"] const LEFT = 1 << 5;
        #[doc = "Up"] const UP = 1 << 6;
        #[doc = "Down"] const DOWN = 1 << 7;
        #[doc = "R"] const R = 1 << 8;
        #[doc = "L"] const L = 1 << 9;
    }
}

#[derive(Clone, Default)]
pub(super) struct Io {
    pub(super) line: u64,
    pub(super) keys: Keys,
    pub(super) dma: [Channel; 4],
    display_control: u32,
    /// The bits of `DISPSTAT` that the guest writes.
    display_status: u32,
    power: u32,
    master_enable: u32,
    enabled: u32,
    requested: u32,
}

impl Io {
    pub(super) fn start_line(&mut self, line: u64) {
        self.line = line;
        if line == VBLANK_LINE && bit(self.display_status, 3) {
            self.requested |= BLANK_INTERRUPT;
        }
        if self.is_chosen_line() && bit(self.display_status, 5) {
            self.requested |= LINE_INTERRUPT;
        }
    }

    fn is_chosen_line(&self) -> bool {
        self.line == u64::from(field(self.display_status, 8, 8) | (field(self.display_status, 7, 1) << 8))
    }

    pub(super) fn request_dma_interrupt(&mut self, channel: usize) {
        self.requested |= FIRST_DMA_INTERRUPT << channel;
    }

    /// Whether the CPU is to be interrupted. The FIFO's line is a level, so it undoes the guest's acknowledgement.
    pub(super) fn poll_interrupts(&mut self, fifo_line: bool) -> bool {
        if fifo_line {
            self.requested |= FIFO_INTERRUPT;
        }
        bit(self.master_enable, 0) && self.enabled & self.requested != 0
    }

    /// The register's bytes from `offset` on.
    pub(super) fn read(&self, offset: u32) -> Result<u32, Missing> {
        let word = match offset - offset % 4 {
            DISPCNT => self.display_control,
            DISPSTAT => {
                let is_blank = (VBLANK_LINE..LINES - 1).contains(&self.line);
                let flags = u32::from(is_blank) | (u32::from(self.is_chosen_line()) << 2);
                self.display_status | flags | ((self.line as u32) << 16)
            }
            DMA..DMA_END => self.dma[dma_channel(offset)].registers[dma_register(offset)],
            KEYINPUT => self.keys.complement().bits(),
            IME => self.master_enable,
            IE => self.enabled,
            IF => self.requested,
            POWCNT1 => self.power,
            IPCSYNC..=IPCFIFOSEND | IPCFIFORECV => return Err(Missing::SecondCpu),
            _ => return Err(Missing::Register(IO + offset)),
        };
        Ok(word >> (8 * (offset % 4)))
    }

    /// Other registers ignore writes, since start-up code often clears them all.
    pub(super) fn write(&mut self, width: Width, offset: u32, value: u32) -> Result<(), Missing> {
        const DISPSTAT_WRITABLE: u32 = 0xFFB8;
        let shift = 8 * (offset % 4);
        let (value, mask) = (value << shift, width.mask() << shift);
        let merge = |old: u32| (old & !mask) | (value & mask);
        match offset - offset % 4 {
            DISPCNT => self.display_control = only_3d(merge(self.display_control))?,
            SECOND_DISPCNT if display_mode(merge(0)) != 0 => return Err(Missing::Engine2d),
            DISPSTAT => self.display_status = merge(self.display_status) & DISPSTAT_WRITABLE,
            DMA..DMA_END => self.dma[dma_channel(offset)].write(dma_register(offset), merge)?,
            IPCFIFOSEND => return Err(Missing::SecondCpu),
            IME => self.master_enable = merge(self.master_enable),
            IE => self.enabled = merge(self.enabled),
            IF => self.requested &= !merge(0),
            POWCNT1 => self.power = merge(self.power),
            _ => {}
        }
        Ok(())
    }
}

fn dma_channel(offset: u32) -> usize {
    (offset - DMA) as usize / 12
}

fn dma_register(offset: u32) -> usize {
    (offset - DMA) as usize / 4 % 3
}

/// 0 is off, 1 the layers, and the others bitmaps.
fn display_mode(control: u32) -> u32 {
    field(control, 16, 2)
}

/// Refuses a `DISPCNT` that shows anything but the 3D picture in BG0.
fn only_3d(control: u32) -> Result<u32, Missing> {
    let (bg0_is_3d, shows_bg0, other_layers) = (bit(control, 3), bit(control, 8), field(control, 9, 4));
    let needs_2d = display_mode(control) > 1 || other_layers != 0 || (shows_bg0 && !bg0_is_3d);
    if needs_2d { Err(Missing::Engine2d) } else { Ok(control) }
}
