//! Ways to reach the hardware: ports and packed words, every access width, power, and a full FIFO.

use nitrogx::gxd::{Record, Width};
use nitrogx::{DisplayControl, Opcode, register};

use super::Generator;

const WIDTHS: [Width; 3] = [Width::Byte, Width::Halfword, Width::Word];
/// `POWCNT1` with both engines on.
const POWERED: u32 = 0b1100;

impl Generator {
    pub(super) fn send(&mut self, opcode: Opcode, parameters: &[u32]) {
        if !self.through_ports || Opcode::from_port(opcode.port()).is_none() {
            return self.scene.command(opcode, parameters);
        }
        for &parameter in if parameters.is_empty() { &[0] } else { parameters } {
            self.scene.write(Width::Word, opcode.port(), parameter);
            if self.timed && self.chance(20) {
                self.wait(40);
                self.read();
            }
        }
    }

    /// Writes a word of registers, in pieces of any one width.
    pub(super) fn write_word(&mut self, offset: u32, value: u32) {
        let width = self.pick(&WIDTHS);
        for byte in (0..4).step_by(width.bytes() as usize) {
            self.scene.write(width, offset + byte, (value >> (8 * byte)) & width.mask());
        }
    }

    pub(super) fn read(&mut self) {
        let width = self.pick(&WIDTHS);
        let byte = match self.rng.u8(..10) {
            0..3 => register::GXSTAT + self.rng.u32(..4),
            3..5 => register::RAM_COUNT + self.rng.u32(..4),
            5 => register::DISP3DCNT + self.rng.u32(..4),
            6 => self.rng.u32(register::EDGE_COLOR..register::POS_RESULT),
            _ => self.rng.u32(register::POS_RESULT..register::VECMTX_RESULT + 36),
        };
        let offset = byte - byte % width.bytes();
        let underflow = u32::from(DisplayControl::UNDERFLOW.0);
        let estimated = if offset / 4 == register::DISP3DCNT / 4 { underflow >> (8 * (offset % 4)) } else { 0 };
        self.scene.record(&Record::Read { width, offset, expected: 0, mask: width.mask() & !estimated });
    }

    /// Does something that no game would.
    pub(super) fn misbehave(&mut self) {
        self.w_may_overflow = true;
        match self.rng.u8(..10) {
            0..4 => (0..self.rng.u8(1..12)).for_each(|_| self.any_command()),
            4..6 => self.odd_packet(),
            6 => self.cut_command_short(),
            7 => self.cut_power(),
            _ => self.stray_write(),
        }
        if self.chance(70) {
            self.viewport();
            self.camera();
        }
    }

    pub(super) fn any_command(&mut self) {
        let opcode = self.pick(Opcode::ALL);
        if opcode != Opcode::SWAP_BUFFERS || self.chance(20) {
            self.send_any_parameters(opcode);
        }
    }

    pub(super) fn send_any_parameters(&mut self, opcode: Opcode) {
        let parameters: Vec<u32> = (0..opcode.parameters()).map(|_| self.word()).collect();
        self.send(opcode, &parameters);
    }

    /// Sends commands that wait behind the swap, often more than the FIFO holds.
    pub(super) fn queue_behind_swap(&mut self) {
        for _ in 0..self.pick(&[1, 3, 20]) {
            self.through_ports = self.rng.bool();
            match self.rng.u8(..5) {
                0 => self.matrix_command(),
                1 => self.test_command(),
                _ => self.random_list(),
            }
            self.scene.expect(Width::Word, register::GXSTAT, 0);
        }
    }

    /// A packet with zero bytes and unknown opcodes, a word at a time through the mirrors of `GXFIFO`.
    fn odd_packet(&mut self) {
        let opcodes = [(); 4].map(|()| {
            let choices = [Opcode::NOP, Opcode(self.rng.u8(..)), self.pick(Opcode::ALL)];
            self.pick(&choices)
        });
        let mut words = vec![u32::from_le_bytes(opcodes.map(|opcode| opcode.0))];
        words.extend((0..opcodes.map(Opcode::parameters).iter().sum()).map(|_: usize| self.word()));
        for word in words {
            self.scene.write(Width::Word, register::GXFIFO + 4 * self.rng.u32(..16), word);
            self.read();
        }
    }

    /// Leaves a matrix's parameters unfinished, for a shorter command to take.
    fn cut_command_short(&mut self) {
        for _ in 0..self.rng.u8(1..16) {
            let word = self.signed(0x2000) as u32;
            self.scene.write(Width::Word, Opcode::MTX_MULT_4X4.port(), word);
            if self.chance(20) {
                self.send_any_parameters(Opcode::COLOR);
            }
        }
        let (taker, word) = (self.pick(&[Opcode::VTX_16, Opcode::POS_TEST]), self.word());
        self.scene.write(Width::Word, taker.port(), word);
    }

    fn cut_power(&mut self) {
        let power = self.rng.u32(..0x1_0000);
        self.write_word(register::POWCNT1, power);
        for _ in 0..self.rng.u8(..5) {
            match self.rng.u8(..5) {
                0 => self.vblank(),
                1 => self.render_registers(),
                2 => self.send_any_parameters(Opcode::SWAP_BUFFERS),
                3 => self.stray_write(),
                _ => self.random_list(),
            }
            self.read();
        }
        self.write_word(register::POWCNT1, POWERED);
    }

    fn stray_write(&mut self) {
        let value = self.word();
        match self.rng.u8(..5) {
            0 => self.write_word(register::GXSTAT, value),
            1 => self.write_word(register::DISP_1DOT_DEPTH, value),
            // The port of a command of at most one parameter, or of none.
            2 => self.scene.write(Width::Word, Opcode(self.rng.u8(0x35..0x50)).port(), value),
            // Narrow writes to the FIFO and the ports do nothing.
            _ => {
                let width = self.pick(&WIDTHS[..2]);
                let byte = self.rng.u32(register::RDLINES_COUNT..register::VECMTX_RESULT + 36);
                self.scene.write(width, byte - byte % width.bytes(), value & width.mask());
            }
        }
    }
}
