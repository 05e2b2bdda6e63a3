//! Follows the words written to `GXFIFO`.

use nitrogx::Opcode;

/// The opcodes of a command word, in order, without the zeros at its end.
pub(crate) fn opcodes(word: u32) -> impl ExactSizeIterator<Item = Opcode> + Clone {
    word.to_le_bytes().into_iter().take(4 - word.leading_zeros() as usize / 8).map(Opcode)
}

/// What a word is for.
#[derive(Clone, Copy)]
pub(crate) enum Role {
    /// It packs up to four opcodes.
    Commands,
    /// It is this command's parameter, counted from 0.
    Parameter(Opcode, usize),
}

/// The commands of the last command word that still lack parameters.
#[derive(Default)]
pub(crate) struct Unpacker {
    opcodes: u32,
    received: usize,
}

impl Unpacker {
    /// Whether the next word is a command word.
    pub(crate) fn is_idle(&self) -> bool {
        self.opcodes == 0
    }

    /// Takes the next word.
    pub(crate) fn push(&mut self, word: u32) -> Role {
        let role = if self.is_idle() { Role::Commands } else { Role::Parameter(self.current(), self.received) };
        match role {
            Role::Commands => self.opcodes = word,
            Role::Parameter(..) => self.received += 1,
        }
        while !self.is_idle() && self.received == self.current().parameters() {
            (self.opcodes, self.received) = (self.opcodes >> 8, 0);
        }
        role
    }

    fn current(&self) -> Opcode {
        Opcode(self.opcodes as u8)
    }
}
