//! Checks a dump's structure, record by record.

use super::{Cause, Error, Header, MAX_ARGUMENT, Parsed, Record};

/// Reads records from a dump that arrives in pieces, and checks all that can be checked without replaying them.
#[derive(Clone, Debug, Default)]
pub struct Reader {
    header: Option<Header>,
    offset: u64,
    blanks: u32,
    has_ended: bool,
}

impl Reader {
    /// The header, once it has been read.
    pub fn header(&self) -> Option<Header> {
        self.header
    }

    /// How many bytes have been read: where the next record starts.
    pub fn offset(&self) -> u64 {
        self.offset
    }

    /// Reads the next record, after the header if that has not been read, and takes it off `words`. An incomplete one
    /// stays there, for a call with more words behind it.
    ///
    /// # Errors
    /// If the dump is damaged.
    #[inline]
    pub fn read<'a>(&mut self, words: &mut &'a [u32]) -> Result<Parsed<'a>, Error> {
        let parsed = self.peek(words)?;
        if let Parsed::Record(record, size) = parsed {
            self.blanks = self.blanks.wrapping_add(matches!(record, Record::Vblank).into());
            self.has_ended = matches!(record, Record::End(_));
            self.skip(words, size);
        }
        Ok(parsed)
    }

    /// Like [`read`](Self::read), but leaves the record on `words`.
    #[inline]
    pub(super) fn peek<'a>(&mut self, words: &mut &'a [u32]) -> Result<Parsed<'a>, Error> {
        if self.header.is_none() {
            let Some(header) = words.first_chunk() else { return Ok(Parsed::Incomplete(3)) };
            self.header = Some(Header::parse(*header).map_err(|cause| self.error(cause))?);
            self.skip(words, header.len());
        }
        if self.has_ended && !words.is_empty() {
            return Err(self.error(Cause::AfterEnd));
        }
        let found = self.blanks & MAX_ARGUMENT;
        match Record::parse(words) {
            Ok(Parsed::Record(Record::Run(_), _)) if self.header == Some(Header { timed: false }) => {
                Err(Cause::RunInUntimedDump)
            }
            Ok(Parsed::Record(Record::End(stated), _)) if stated != found => Err(Cause::BlankCount { stated, found }),
            parsed => parsed,
        }
        .map_err(|cause| self.error(cause))
    }

    #[inline]
    pub(super) fn skip(&mut self, words: &mut &[u32], count: usize) {
        *words = &words[count..];
        self.offset += 4 * count as u64;
    }

    pub(super) fn error(&self, cause: Cause) -> Error {
        Error { offset: self.offset, cause }
    }

    /// Checks that the input may end here, with `rest` left unread.
    ///
    /// # Errors
    /// If the dump has not ended, or something follows it.
    pub fn finish(&self, rest: &[u8]) -> Result<(), Error> {
        let could_be_a_dump = !rest.is_empty() && rest.iter().zip(Header::MAGIC).all(|(byte, magic)| *byte == magic);
        match (self.has_ended, rest.is_empty()) {
            (true, true) => Ok(()),
            (true, false) => Err(self.error(Cause::AfterEnd)),
            _ if self.header.is_none() && !could_be_a_dump => Err(self.error(Cause::NotADump)),
            _ => Err(self.error(Cause::CutShort)),
        }
    }
}
