//! Writes a dump in any format.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::{Error, Fault, Format, Output, STANDARD_STREAM, compression};

/// An [`Output`] that takes plain `.gxd` bytes, in pieces of any size, and stores them in the [`Format`] that its name
/// gives. `-`, a pipe or a device gets them as they are.
pub struct DumpOutput {
    path: PathBuf,
    sink: Sink,
}

enum Sink {
    Plain(Output),
    Compressed(zstd::Encoder<'static, Output>),
}

impl DumpOutput {
    /// Starts a file.
    ///
    /// # Errors
    /// If the name is not a dump's, or the file cannot be written.
    pub fn create(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let is_stream = path == Path::new(STANDARD_STREAM) || (path.exists() && !path.is_file());
        let format = Format::from_path(path).or(is_stream.then_some(Format::Gxd));
        let format = format.ok_or_else(|| Error::writing(path, Fault::Extension))?;
        let output = Output::create(path)?;
        let sink = match format {
            Format::Gxd => Sink::Plain(output),
            Format::GxdZst => {
                Sink::Compressed(compression::compress(output).map_err(|error| Error::writing(path, error))?)
            }
        };
        Ok(Self { path: path.into(), sink })
    }

    /// Writes a whole dump.
    ///
    /// # Errors
    /// As for [`create`](Self::create) and [`finish`](Self::finish).
    pub fn save(path: impl AsRef<Path>, dump: &[u8]) -> Result<(), Error> {
        let mut output = Self::create(path)?;
        output.write_all(dump).map_err(|error| Error::writing(&output.path, error))?;
        output.finish()
    }

    /// Puts the file in place.
    ///
    /// # Errors
    /// If it cannot be written. An existing file is then as it was.
    pub fn finish(self) -> Result<(), Error> {
        match self.sink {
            Sink::Plain(output) => output.finish(),
            Sink::Compressed(encoder) => encoder.finish().map_err(|error| Error::writing(&self.path, error))?.finish(),
        }
    }

    fn writer(&mut self) -> &mut dyn Write {
        match &mut self.sink {
            Sink::Plain(output) => output,
            Sink::Compressed(encoder) => encoder,
        }
    }
}

impl Write for DumpOutput {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer().flush()
    }
}
