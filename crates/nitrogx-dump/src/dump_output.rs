//! Writes a dump in any format.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::gxt::Disassembler;
use crate::records::Records;
use crate::{Error, Fault, Format, Output, STANDARD_STREAM, compression};

/// An [`Output`] that takes plain `.gxd` bytes, in pieces of any size, and stores them in the [`Format`] that its name
/// gives. `-`, a pipe or a device gets them as they are. It refuses bytes that are not a whole, valid dump.
pub struct DumpOutput {
    path: PathBuf,
    records: Records,
    encoder: Encoder,
}

enum Encoder {
    Binary(Storage),
    Text(Disassembler<Storage>),
}

enum Storage {
    Plain(Output),
    Compressed(zstd::Encoder<'static, Output>),
}

impl DumpOutput {
    /// Starts a file.
    ///
    /// # Errors
    /// If the name is not a dump's, or the file cannot be written. Only [`convert`](crate::convert) writes `.ndsfd`.
    pub fn create(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let is_stream = path == Path::new(STANDARD_STREAM) || (path.exists() && !path.is_file());
        let format = Format::from_path(path).or(is_stream.then_some(Format::Gxd));
        let format = format.ok_or_else(|| Error::writing(path, Fault::Extension))?;
        if format.is_one_frame() {
            return Err(Error::writing(path, Fault::OneFrame));
        }
        let storage = Storage::new(Output::create(path)?, format).map_err(|error| Error::writing(path, error))?;
        let encoder =
            if format.is_text() { Encoder::Text(Disassembler::new(storage)) } else { Encoder::Binary(storage) };
        Ok(Self { path: path.into(), records: Records::default(), encoder })
    }

    /// Writes a whole dump.
    ///
    /// # Errors
    /// As for [`create`](Self::create) and [`finish`](Self::finish).
    pub fn save(path: impl AsRef<Path>, dump: &[u8]) -> Result<(), Error> {
        let mut output = Self::create(path)?;
        output.push(dump)?;
        output.finish()
    }

    /// Puts the file in place.
    ///
    /// # Errors
    /// If the dump has not ended, or the file cannot be written. An existing file is then as it was.
    pub fn finish(self) -> Result<(), Error> {
        self.records.finish().map_err(|error| Error::writing(&self.path, error))?;
        match self.encoder {
            Encoder::Binary(storage) => storage.finish(),
            Encoder::Text(disassembler) => disassembler.sink.finish(),
        }
        .map_err(|error| Error::writing(&self.path, error))
    }

    pub(crate) fn push(&mut self, bytes: &[u8]) -> Result<(), Error> {
        match &mut self.encoder {
            Encoder::Binary(storage) => {
                self.records.push(bytes, |_, _| Ok(())).and_then(|()| Ok(storage.write_all(bytes)?))
            }
            Encoder::Text(disassembler) => {
                self.records.push(bytes, |header, record| Ok(disassembler.record(header, record)?))
            }
        }
        .map_err(|fault| Error::writing(&self.path, fault))
    }
}

impl Write for DumpOutput {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.push(bytes)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        match &mut self.encoder {
            Encoder::Binary(storage) => storage.flush(),
            Encoder::Text(disassembler) => disassembler.sink.flush(),
        }
    }
}

impl Storage {
    fn new(output: Output, format: Format) -> io::Result<Self> {
        Ok(if format.is_compressed() { Self::Compressed(compression::compress(output)?) } else { Self::Plain(output) })
    }

    fn writer(&mut self) -> &mut dyn Write {
        match self {
            Self::Plain(output) => output,
            Self::Compressed(encoder) => encoder,
        }
    }

    fn finish(self) -> io::Result<()> {
        match self {
            Self::Plain(output) => Ok(output.finish()?),
            Self::Compressed(encoder) => Ok(encoder.finish()?.finish()?),
        }
    }
}

impl Write for Storage {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer().flush()
    }
}
