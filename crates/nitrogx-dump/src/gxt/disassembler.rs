//! Records to text.

use std::fmt::{self, Write};
use std::io;

use nitrogx::debug::Unpacker;
use nitrogx::gxd::{Header, Record, Width};
use nitrogx::{Gpu, Opcode, register};

use super::print;

const BYTES_PER_LINE: usize = 32;
/// How much text gathers before it is passed on.
const BUFFER_SIZE: usize = 32 << 10;

/// The opcodes of a command word, in order, without the zeros at its end.
fn opcodes(word: u32) -> impl ExactSizeIterator<Item = Opcode> {
    word.to_le_bytes().into_iter().take(4 - word.leading_zeros() as usize / 8).map(Opcode)
}

/// Writes a dump as text that assembles to the same records.
pub(crate) struct Disassembler<W> {
    pub(crate) sink: W,
    text: String,
    started: bool,
    /// Why the sink took no more.
    failure: Option<io::Error>,
    /// The writes so far to the port of a command that takes several.
    held: (Opcode, Vec<u32>),
    unpacker: Unpacker,
    /// The parameters so far of a command that is split between records.
    split: Vec<u32>,
    blanks: u64,
}

impl<W: io::Write> Disassembler<W> {
    pub(crate) fn new(sink: W) -> Self {
        Self {
            sink,
            text: String::new(),
            started: false,
            failure: None,
            held: Default::default(),
            unpacker: Unpacker::default(),
            split: Vec::new(),
            blanks: 0,
        }
    }

    pub(crate) fn record(&mut self, header: Header, record: &Record<'_>) -> io::Result<()> {
        if !std::mem::replace(&mut self.started, true) {
            self.text.push_str(if header.timed { "gxt 1 timed\n\n" } else { "gxt 1\n\n" });
        }
        self.print(record).map_err(|error| self.failure.take().unwrap_or_else(|| io::Error::other(error)))
    }

    fn print(&mut self, record: &Record<'_>) -> fmt::Result {
        if let Record::Write { width, offset, value } = *record
            && let Some(opcode) = print::port(width, offset).filter(|opcode| opcode.parameters() > 1)
        {
            return self.hold(opcode, value);
        }
        self.release()?;
        print::record(&mut self.text, record)?;
        match *record {
            Record::Write { width: Width::Word, offset: register::GXFIFO..register::FIRST_PORT, value } => {
                self.explain(value)?;
            }
            Record::Burst(words) => self.burst(words)?,
            Record::Memory { bytes, .. } | Record::Extension { bytes, .. } => self.bytes(bytes)?,
            Record::State(bytes) => {
                // A state can be saved between a command word and its parameters.
                let mut gpu = Gpu::default();
                self.unpacker = gpu.load_state(bytes).map(|()| gpu.unpacker()).unwrap_or_default();
                self.split.clear();
                self.bytes(bytes)?;
            }
            Record::Vblank => {
                writeln!(self.text, "  # blank {}", self.blanks)?;
                self.blanks += 1;
            }
            Record::End(_) => {
                self.text.push('\n');
                return self.pass_on();
            }
            _ => {}
        }
        self.end_line()
    }

    fn end_line(&mut self) -> fmt::Result {
        self.text.push('\n');
        if self.text.len() < BUFFER_SIZE { Ok(()) } else { self.pass_on() }
    }

    fn pass_on(&mut self) -> fmt::Result {
        self.failure = self.sink.write_all(self.text.as_bytes()).err();
        self.text.clear();
        if self.failure.is_none() { Ok(()) } else { Err(fmt::Error) }
    }

    /// Keeps a write to a port until the command is whole, and can go on one line.
    fn hold(&mut self, opcode: Opcode, value: u32) -> fmt::Result {
        if opcode != self.held.0 {
            self.release()?;
            self.held.0 = opcode;
        }
        self.held.1.push(value);
        if self.held.1.len() < opcode.parameters() {
            return Ok(());
        }
        print::command(&mut self.text, opcode, &self.held.1)?;
        self.held.1.clear();
        self.end_line()
    }

    /// Prints the writes of a command that something else has interrupted.
    fn release(&mut self) -> fmt::Result {
        let offset = self.held.0.port();
        for value in self.held.1.drain(..) {
            print::record(&mut self.text, &Record::Write { width: Width::Word, offset, value })?;
            self.text.push('\n');
        }
        Ok(())
    }

    fn burst(&mut self, mut words: &[u32]) -> fmt::Result {
        self.text.push_str(" {\n");
        while let [word, rest @ ..] = words {
            let count = opcodes(*word).map(Opcode::parameters).sum();
            if let Some((parameters, rest)) =
                rest.split_at_checked(count).filter(|_| self.unpacker.expected().is_none())
            {
                self.group(*word, parameters, rest.is_empty())?;
                words = rest;
            } else {
                write!(self.text, "  word {word:#010x}")?;
                self.explain(*word)?;
                words = rest;
            }
            self.end_line()?;
        }
        self.text.write_char('}')
    }

    /// The commands of one command word. `|` closes a word that has room for more.
    fn group(&mut self, word: u32, mut parameters: &[u32], last: bool) -> fmt::Result {
        let packed = &word.to_le_bytes()[..opcodes(word).len().max(1)];
        for (index, &byte) in packed.iter().enumerate() {
            let (own, rest) = parameters.split_at(Opcode(byte).parameters());
            self.text.push_str(if index == 0 { "  " } else { "\n  " });
            print::command(&mut self.text, Opcode(byte), own)?;
            parameters = rest;
        }
        if packed.len() < 4 && !last { self.text.write_str(" |") } else { Ok(()) }
    }

    /// A comment on a word whose commands are not all in one record.
    fn explain(&mut self, word: u32) -> fmt::Result {
        self.text.push_str("  # ");
        let expected = self.unpacker.expected();
        self.unpacker.write(word, |_, _| {});
        let Some((opcode, index)) = expected else {
            self.text.push_str(if word == 0 { "NOP" } else { "packs" });
            return opcodes(word).try_for_each(|opcode| write!(self.text, " {opcode:?}"));
        };
        self.split.truncate(index);
        self.split.push(word);
        match opcode.parameters() {
            count if self.split.len() < count => write!(self.text, "{opcode:?}, {} of {count}", index + 1),
            _ => print::command(&mut self.text, opcode, &self.split),
        }
    }

    fn bytes(&mut self, bytes: &[u8]) -> fmt::Result {
        self.text.push_str(" {\n");
        for line in bytes.chunks(BYTES_PER_LINE) {
            self.text.push(' ');
            for group in line.chunks(4) {
                let value = group.iter().fold(0, |value, &byte| (value << 8) | u32::from(byte));
                write!(self.text, " {value:0digits$x}", digits = 2 * group.len())?;
            }
            self.end_line()?;
        }
        self.text.write_char('}')
    }
}
