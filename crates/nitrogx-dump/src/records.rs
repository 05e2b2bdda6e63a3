//! Splits plain bytes into records, and checks them without running them.

use nitrogx::gxd::{self, Header, Parsed, Reader, Record};

use crate::Fault;
use crate::words::Words;

#[derive(Default)]
pub(crate) struct Records {
    words: Words,
    reader: Reader,
}

impl Records {
    /// Takes some more bytes, and passes on each record that they complete.
    pub(crate) fn push(
        &mut self,
        mut bytes: &[u8],
        mut each: impl FnMut(Header, &Record<'_>) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        while self.words.fill(&mut bytes)? != 0 {
            let mut rest = self.words.get();
            while let Parsed::Record(record, _) = self.reader.read(&mut rest)? {
                each(self.reader.header().unwrap_or_default(), &record)?;
            }
            self.words.consume(self.words.get().len() - rest.len());
        }
        Ok(())
    }

    pub(crate) fn finish(&self) -> Result<(), gxd::Error> {
        self.reader.finish(self.words.bytes())
    }
}
