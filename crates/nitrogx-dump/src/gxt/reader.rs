//! A `.gxt` file as a stream of plain `.gxd` bytes.

use std::io::{self, BufReader, Cursor, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::assembler::Assembler;
use super::lines::Lines;
use crate::Fault;

/// Assembles text as it is read.
pub(crate) struct Reader<R> {
    lines: Lines<BufReader<DecodeReaderBytes<R, Vec<u8>>>>,
    assembler: Assembler,
    ready: Cursor<Vec<u8>>,
    /// How many bytes came before those that are ready.
    offset: u64,
    finished: bool,
}

impl<R: Read> Reader<R> {
    pub(crate) fn new(source: R) -> Self {
        let text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source);
        let lines = Lines::new(BufReader::with_capacity(crate::BUFFER_SIZE, text));
        Self { lines, assembler: Assembler::default(), ready: Cursor::default(), offset: 0, finished: false }
    }

    /// Assembles one more line in place of the ready bytes, and gives its number.
    fn advance(&mut self) -> Result<Option<u64>, Fault> {
        let tokens = self.lines.next()?;
        let line = tokens.as_ref().map(|tokens| tokens.line);
        match tokens {
            Some(tokens) => self.assembler.line(tokens)?,
            None => self.assembler.finish().map_err(|cause| self.lines.error(cause))?,
        }
        self.finished = line.is_none();
        self.offset += self.ready.get_ref().len() as u64;
        self.ready = Cursor::new(self.assembler.take());
        Ok(line)
    }

    /// The line that gives each of these bytes of the plain dump.
    pub(super) fn lines_of(mut self, offsets: &[u64]) -> Result<Vec<Option<u64>>, Fault> {
        let mut wanted: Vec<usize> = (0..offsets.len()).collect();
        wanted.sort_by_key(|&index| std::cmp::Reverse(offsets[index]));
        let mut lines = vec![None; offsets.len()];
        while !wanted.is_empty()
            && let Some(line) = self.advance()?
        {
            let reached = self.offset + (self.ready.get_ref().len() + self.assembler.open_size()) as u64;
            while let Some(index) = wanted.pop_if(|index| offsets[*index] < reached) {
                lines[index] = Some(line);
            }
        }
        Ok(lines)
    }
}

impl<R: Read> Read for Reader<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.ready.position() == self.ready.get_ref().len() as u64 && !self.finished {
            self.advance()?;
        }
        self.ready.read(buffer)
    }
}
