//! The packed format of `GXFIFO`: a word of up to four opcodes, low byte first, and then their parameters.

use nitrogx_geometry::{Collector, Source};
use nitrogx_types::Opcode;
use serde::{Deserialize, Serialize};

/// Turns words into FIFO entries, one word at a time.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Unpacker {
    /// The opcodes still to come.
    opcodes: u32,
    /// How many parameters the first has had.
    received: u8,
}

impl Unpacker {
    /// Whether the next word is one of opcodes.
    #[inline(always)]
    pub(crate) fn is_idle(self) -> bool {
        self.opcodes == 0
    }

    /// The command that the next word is a parameter of, and how many it has had.
    pub fn expected(self) -> Option<(Opcode, usize)> {
        (!self.is_idle()).then_some((Opcode(self.opcodes as u8), self.received.into()))
    }

    /// Takes a word, and gives `push` each entry that comes of it.
    #[inline(always)]
    pub fn write(&mut self, word: u32, mut push: impl FnMut(Opcode, u32)) {
        let mut opcodes = word;
        if !self.is_idle() {
            let opcode = Opcode(self.opcodes as u8);
            push(opcode, word);
            self.received = self.received.wrapping_add(1);
            if usize::from(self.received) < opcode.parameters() {
                return;
            }
            opcodes = self.opcodes >> 8;
        } else if word == 0 {
            push(Opcode::NOP, 0);
        }
        self.expect(opcodes, push);
    }

    /// Goes on with these opcodes. One without parameters is queued as soon as it is next, and a zero is skipped.
    #[inline(always)]
    pub(crate) fn expect(&mut self, mut opcodes: u32, mut push: impl FnMut(Opcode, u32)) {
        while opcodes != 0 && Opcode(opcodes as u8).parameters() == 0 {
            if opcodes as u8 != 0 {
                push(Opcode(opcodes as u8), 0);
            }
            opcodes >>= 8;
        }
        *self = Self { opcodes, received: 0 };
    }
}

/// Whole packed commands, run where they lie. Without a clock nothing can tell that they skipped the FIFO.
pub(crate) struct Burst<'a> {
    /// The opcodes and the words that have not run.
    pub(crate) opcodes: u32,
    pub(crate) words: &'a [u32],
}

impl Source for Burst<'_> {
    const GATHERS: bool = false;

    #[inline(always)]
    fn opcode(&mut self) -> Option<Opcode> {
        if self.opcodes == 0 {
            self.opcodes = *self.words.split_off_first()?;
        }
        Some(Opcode(self.opcodes as u8))
    }

    #[inline(always)]
    fn take<const N: usize>(&mut self, _: &mut Collector) -> Option<[u32; N]> {
        let (parameters, words) = self.words.split_first_chunk()?;
        (self.opcodes, self.words) = (self.opcodes >> 8, words);
        Some(*parameters)
    }
}
