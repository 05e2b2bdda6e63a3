//! Splits plain bytes into records, and checks them without running them.

use nitrogx::gxd::{self, Cause, Header, Parsed, Record};

use crate::Fault;
use crate::words::Words;

#[derive(Default)]
pub(crate) struct Records {
    words: Words,
    header: Option<Header>,
    offset: u64,
    blanks: u32,
    ended: bool,
}

impl Records {
    pub(crate) fn push(
        &mut self,
        mut bytes: &[u8],
        mut each: impl FnMut(Header, &Record<'_>) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        while self.words.fill(&mut bytes)? != 0 {
            loop {
                let offset = self.offset;
                let fault = |cause| gxd::Error { offset, cause };
                let size = match (self.header, self.words.get()) {
                    (None, &[a, b, c, ..]) => {
                        self.header = Some(Header::parse([a, b, c]).map_err(fault)?);
                        3
                    }
                    (None, _) => break,
                    (Some(header), words) => {
                        let Parsed::Record(record, size) = Record::parse(words).map_err(fault)? else { break };
                        self.blanks += u32::from(record == Record::Vblank);
                        self.ended = matches!(record, Record::End(_));
                        each(header, &record)?;
                        size
                    }
                };
                self.words.consume(size);
                self.offset += 4 * size as u64;
            }
        }
        Ok(())
    }

    pub(crate) fn finish(&self) -> Result<(), gxd::Error> {
        if self.ended && self.words.is_empty() {
            Ok(())
        } else {
            Err(gxd::Error { offset: self.offset, cause: Cause::CutShort })
        }
    }
}
