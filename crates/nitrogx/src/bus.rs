//! The guest's reads and writes.

use nitrogx_geometry::Source;
use nitrogx_types::bits::bit;
use nitrogx_types::register::{
    BG0HOFS, CLIPMTX_RESULT, DISP_1DOT_DEPTH, DISP3DCNT, GXFIFO, GXSTAT, LAST_PORT, POS_RESULT, POWCNT1, RAM_COUNT,
    RDLINES_COUNT, VEC_RESULT, VECMTX_RESULT,
};
use nitrogx_types::{DisplayControl, Opcode, RenderRegisters};

use crate::Gpu;
use crate::fifo::{FIFO_SIZE, HALF_FULL, MAX_BACKLOG, MOST_PER_WORD, is_push_or_pop, is_test};
use crate::gxd::{Record, Width};
use crate::machine::{InterruptMode, Machine};
use crate::unpack::Burst;

const STATUS_BITS: DisplayControl = DisplayControl::UNDERFLOW.union(DisplayControl::RAM_OVERFLOW);

fn with_byte(halfword: u16, offset: u32, byte: u8) -> u16 {
    let mut bytes = halfword.to_le_bytes();
    bytes[offset as usize % 2] = byte;
    u16::from_le_bytes(bytes)
}

/// An `offset` is the ARM9 address less `0x0400_0000`. One that is not a 3D register's reads 0 and ignores writes.
impl Gpu {
    /// An 8-bit write.
    pub fn write8(&mut self, offset: u32, value: u8) {
        self.write(Width::Byte, offset, value.into());
    }

    /// A 16-bit write.
    pub fn write16(&mut self, offset: u32, value: u16) {
        self.write(Width::Halfword, offset, value.into());
    }

    /// A 32-bit write. After one to `GXFIFO` or a command port, ask [`stall`](Self::stall).
    #[inline]
    pub fn write32(&mut self, offset: u32, value: u32) {
        if (GXFIFO..=LAST_PORT).contains(&offset) && self.is_unobserved && self.machine.fifo.has_room() {
            self.machine.queue(offset, value);
        } else {
            self.write_any(Width::Word, offset, value);
        }
    }

    /// A write of any width.
    #[inline]
    pub fn write(&mut self, width: Width, offset: u32, value: u32) {
        if width == Width::Word { self.write32(offset, value) } else { self.write_any(width, offset, value) }
    }

    /// Writes words to `GXFIFO`, as DMA does, and answers how many went in. It stops at a [`stall`](Self::stall).
    ///
    /// This is the fast road: without timing, commands run straight from the slice.
    pub fn write_fifo(&mut self, words: &[u32]) -> usize {
        let mut rest = words;
        while !rest.is_empty() && (self.fifo_is_within(FIFO_SIZE) || !self.machine.geometry_is_on) {
            if self.machine.unpacker.is_idle()
                && self.can_bypass_fifo()
                && self.machine.geometry.parameters_waiting() == 0
            {
                self.make_room();
                let Machine { geometry, unpacker, fifo, .. } = &mut *self.machine;
                let burst = geometry.run(self.settings.vector_level, Burst { opcodes: 0, words: rest });
                unpacker.expect(burst.opcodes, |opcode, parameter| fifo.push(0, opcode, parameter));
                rest = burst.words;
            }
            if let Some(&word) = rest.split_off_first() {
                self.write32(GXFIFO, word);
            }
        }
        words.len() - rest.len()
    }

    /// Whether commands can run from where they lie, since the FIFO is empty and would stay so.
    #[inline]
    fn can_bypass_fifo(&mut self) -> bool {
        self.is_unobserved && !self.is_timed() && {
            self.catch_up();
            !self.machine.is_halted()
        }
    }

    /// Runs as many entries as can bypass the FIFO, and gives back the rest.
    pub(crate) fn run_entries_from<T: Source>(&mut self, source: T) -> T {
        if self.can_bypass_fifo() { self.machine.geometry.run(self.settings.vector_level, source) } else { source }
    }

    #[cold]
    #[inline(never)]
    fn write_any(&mut self, width: Width, offset: u32, value: u32) {
        self.record(&Record::Write { width, offset, value });
        match offset {
            GXFIFO..0x700 if !self.machine.geometry_is_on => {}
            0x010..=0x011 | RDLINES_COUNT..GXFIFO if !self.machine.rendering_is_on => {}
            // Narrower writes to these do nothing.
            GXFIFO..=LAST_PORT if width == Width::Word => self.write_command(offset, value),
            _ => {
                for (index, byte) in (0..width.bytes()).zip(value.to_le_bytes()) {
                    self.write_byte(offset.saturating_add(index), byte);
                }
            }
        }
    }

    fn write_command(&mut self, offset: u32, value: u32) {
        if !self.fifo_is_within(MAX_BACKLOG - MOST_PER_WORD) {
            if !core::mem::replace(&mut self.has_lost_commands, true) {
                log::error!(
                    "{MAX_BACKLOG} commands are waiting because the host ignores a stall; further ones are lost"
                );
            }
            return;
        }
        self.make_room();
        self.machine.queue(offset, value);
        self.journal.note_arrivals(self.machine.fifo.len());
        self.record_any_stall();
    }

    fn write_byte(&mut self, offset: u32, byte: u8) {
        let value = u32::from(byte);
        match offset {
            BG0HOFS | 0x011 => self.machine.scroll = with_byte(self.machine.scroll, offset, byte),
            DISP3DCNT | 0x061 => self.write_control(offset, byte),
            POWCNT1 => self.set_power(bit(value, 2), bit(value, 3)),
            // `GXSTAT` bit 15.
            0x601 if bit(value, 7) => {
                self.catch_up();
                self.machine.geometry.acknowledge_stack_error();
            }
            // `GXSTAT` bits 30 and 31.
            0x603 => {
                use InterruptMode::{Empty, LessThanHalfFull, Never, Reserved};
                self.machine.interrupt_mode = [Never, LessThanHalfFull, Empty, Reserved][usize::from(byte >> 6)];
            }
            DISP_1DOT_DEPTH | 0x611 => {
                self.catch_up();
                let depth = with_byte(self.machine.geometry.assembly().one_dot_depth, offset, byte);
                self.machine.geometry.set_one_dot_depth(depth);
                self.journal.note_one_dot_depth(depth);
            }
            _ => self.machine.registers.write_byte(offset, byte),
        }
    }

    fn write_control(&mut self, offset: u32, byte: u8) {
        let control = &mut self.machine.registers.control;
        let written = DisplayControl::from_bits_truncate(with_byte(control.0, offset, byte));
        *control = written - STATUS_BITS;
        self.machine.latch.underflow_is_acknowledged |= written.contains(DisplayControl::UNDERFLOW);
        if written.contains(DisplayControl::RAM_OVERFLOW) {
            self.catch_up();
            self.machine.geometry.acknowledge_overflow();
        }
    }

    /// Turning the rendering engine off returns the latched frame to its power-on state.
    fn set_power(&mut self, rendering: bool, geometry: bool) {
        self.catch_up();
        let resumes = geometry && !self.machine.geometry_is_on;
        (self.machine.rendering_is_on, self.machine.geometry_is_on) = (rendering, geometry);
        if !rendering {
            let latch = &mut self.machine.latch;
            latch.polygons.clear();
            (latch.registers, latch.has_polygons, self.budget) = (RenderRegisters::default(), true, None);
        }
        self.update_observers();
        if resumes {
            self.resume();
        }
    }

    /// An 8-bit read.
    pub fn read8(&mut self, offset: u32) -> u8 {
        self.read(Width::Byte, offset) as u8
    }

    /// A 16-bit read.
    pub fn read16(&mut self, offset: u32) -> u16 {
        self.read(Width::Halfword, offset) as u16
    }

    /// A 32-bit read.
    pub fn read32(&mut self, offset: u32) -> u32 {
        self.read(Width::Word, offset)
    }

    /// A read of any width.
    pub fn read(&mut self, width: Width, offset: u32) -> u32 {
        self.read_bits(width, offset, u32::MAX)
    }

    /// A debugger's 32-bit read, which leaves no trace: not even in a recording.
    pub fn peek32(&mut self, offset: u32) -> u32 {
        self.read_word(offset & !3, u32::MAX) >> (8 * (offset % 4))
    }

    /// Only the bits in `mask` are worked out.
    pub(crate) fn read_bits(&mut self, width: Width, offset: u32, mask: u32) -> u32 {
        let (aligned, shift, mask) = (offset & !3, 8 * (offset % 4), mask & width.mask());
        let value = (self.read_word(aligned, mask << shift) >> shift) & mask;
        // A recording leaves out the two estimates, so that it still replays cleanly once they improve.
        let estimated = match aligned {
            DISP3DCNT => DisplayControl::UNDERFLOW.0.into(),
            RDLINES_COUNT => u32::MAX,
            _ => 0,
        };
        let mask = mask & !(estimated >> shift);
        self.record(&Record::Read { width, offset, expected: value & mask, mask });
        value
    }

    fn read_word(&mut self, offset: u32, mask: u32) -> u32 {
        self.catch_up();
        let geometry = &self.machine.geometry;
        let (results, index) = (geometry.results(), |first: u32| (offset - first) as usize / 4);
        match offset {
            DISP3DCNT => self.read_control(DisplayControl(mask as u16)).0.into(),
            RDLINES_COUNT => self.line_budget().spare_rows.into(),
            GXSTAT => self.read_status(),
            RAM_COUNT => geometry.bank().polygons.len() as u32 | (u32::from(geometry.bank().vertex_ram) << 16),
            POS_RESULT..VEC_RESULT => results.position[index(POS_RESULT)] as u32,
            VEC_RESULT => u32::from(results.vector[0]) | (u32::from(results.vector[1]) << 16),
            0x634 => results.vector[2].into(),
            CLIPMTX_RESULT..VECMTX_RESULT => geometry.matrices().clip().0.as_flattened()[index(CLIPMTX_RESULT)] as u32,
            VECMTX_RESULT..0x6A4 => {
                geometry.matrices().vector.0[index(VECMTX_RESULT) / 3][index(VECMTX_RESULT) % 3] as u32
            }
            _ => 0,
        }
    }

    fn read_control(&mut self, wanted: DisplayControl) -> DisplayControl {
        let mut control = self.machine.registers.control;
        control.set(DisplayControl::RAM_OVERFLOW, self.machine.geometry.has_overflowed());
        if wanted.contains(DisplayControl::UNDERFLOW) && !self.machine.latch.underflow_is_acknowledged {
            control.set(DisplayControl::UNDERFLOW, self.line_budget().underflows);
        }
        control
    }

    fn read_status(&mut self) -> u32 {
        let is_timed = self.is_timed();
        let Machine { geometry, fifo, clock, now, interrupt_mode, .. } = &mut *self.machine;
        let ((has_test, has_stack), is_running) = (fifo.waiting_kinds(), is_timed && *now < clock.free);
        let (matrices, count) = (geometry.matrices(), fifo.count().min(FIFO_SIZE));
        let is_busy = geometry.is_waiting_for_blank() || fifo.len() > 0 || (is_timed && *now < clock.idle());
        let fields = [
            (0, u32::from(has_test || (is_running && is_test(clock.running)))),
            (1, geometry.results().box_in_view.into()),
            (8, u32::from(matrices.pointer % 32)),
            (13, matrices.projection_stack.full.into()),
            (14, u32::from(has_stack || (is_running && is_push_or_pop(clock.running)))),
            (15, matrices.error.into()),
            (16, count as u32),
            (25, u32::from(count < HALF_FULL)),
            (26, u32::from(count == 0)),
            (27, is_busy.into()),
            (30, *interrupt_mode as u32),
        ];
        fields.iter().fold(0, |status, (place, value)| status | (value << place))
    }
}

impl Machine {
    /// A word for `GXFIFO` or a command port.
    #[inline(always)]
    fn queue(&mut self, offset: u32, value: u32) {
        match Opcode::from_port(offset) {
            Some(opcode) => self.fifo.push(self.now, opcode, value),
            None => self.unpacker.write(value, |opcode, parameter| self.fifo.push(self.now, opcode, parameter)),
        }
    }
}
