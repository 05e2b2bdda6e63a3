//! Bytes that arrive in pieces, as aligned words.

use std::io::{self, Read};

use crate::BUFFER_SIZE;

/// Holds what has been read and not yet used. It grows only for a record that does not fit.
#[derive(Default)]
pub(crate) struct Words {
    storage: Vec<u32>,
    /// The first word in use.
    start: usize,
    /// The first byte not in use.
    end: usize,
}

impl Words {
    /// Reads once, and tells how many bytes came.
    pub(crate) fn fill(&mut self, source: &mut impl Read) -> io::Result<usize> {
        if self.start != 0 {
            self.storage.copy_within(self.start..self.end.div_ceil(4), 0);
            (self.start, self.end) = (0, self.end - 4 * self.start);
        }
        self.storage.resize(self.storage.len().max((self.end + BUFFER_SIZE) / 4), 0);
        loop {
            match source.read(&mut bytemuck::cast_slice_mut(&mut self.storage)[self.end..]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                size => return size.inspect(|size| self.end += size),
            }
        }
    }

    /// The whole words.
    pub(crate) fn get(&self) -> &[u32] {
        &self.storage[self.start..self.end / 4]
    }

    pub(crate) fn consume(&mut self, words: usize) {
        self.start += words;
    }

    /// The whole words, and any part of one after them.
    pub(crate) fn bytes(&self) -> &[u8] {
        &bytemuck::cast_slice(&self.storage)[4 * self.start..self.end]
    }
}
