//! Builds a dump in memory.

use alloc::vec::Vec;

use nitrogx_types::Opcode;

use super::{Header, Record, Width};

/// Builds a dump, and counts its vertical blanks for the end record.
///
/// ```
/// use nitrogx::gxd::{Header, Record, Width, Writer};
/// use nitrogx::{Opcode, register};
///
/// let mut dump = Writer::new(Header::default());
/// dump.write(Width::Word, register::CLEAR_COLOR, 0x001F_7C00);
/// dump.command(Opcode::SWAP_BUFFERS, &[0]);
/// dump.record(&Record::Vblank);
/// assert_eq!(dump.finish().len(), 36);
/// ```
#[derive(Clone, Debug)]
pub struct Writer {
    bytes: Vec<u8>,
    blanks: u32,
}

impl Writer {
    /// Starts a dump.
    pub fn new(header: Header) -> Self {
        let mut bytes = Vec::new();
        header.encode(&mut bytes);
        Self { bytes, blanks: 0 }
    }

    /// Appends any record but the end, which [`finish`](Self::finish) writes.
    pub fn record(&mut self, record: &Record<'_>) {
        self.blanks = self.blanks.wrapping_add(matches!(record, Record::Vblank).into());
        record.encode(&mut self.bytes);
    }

    /// Appends a register write.
    pub fn write(&mut self, width: Width, offset: u32, value: u32) {
        self.record(&Record::Write { width, offset, value });
    }

    /// Appends a command, as writes to its port.
    pub fn command(&mut self, opcode: Opcode, parameters: &[u32]) {
        for &parameter in if parameters.is_empty() { &[0] } else { parameters } {
            self.write(Width::Word, opcode.port(), parameter);
        }
    }

    /// Takes the bytes written so far, to stream a long dump.
    pub fn take(&mut self) -> Vec<u8> {
        core::mem::take(&mut self.bytes)
    }

    /// Ends the dump, and gives the bytes that have not been taken.
    pub fn finish(mut self) -> Vec<u8> {
        Record::End(self.blanks).encode(&mut self.bytes);
        self.bytes
    }
}
