//! Opens a dump of any format.

use std::fs::File;
use std::io::{self, BufReader, Cursor, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::compression::{self, Decompressor};
use crate::{BUFFER_SIZE, Error, Fault, Format, STANDARD_STREAM, gxt, ndsfd};

type Source = Box<dyn Read + Send>;

/// How much of a file has been read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    /// Bytes of the file as it is stored.
    pub read: u64,
    /// The file's size, which a pipe does not have.
    pub total: Option<u64>,
}

/// A dump of any [`Format`], as a stream of plain `.gxd` bytes.
///
/// The errors of [`Read`] hold an [`Error`], and come after all the good bytes.
pub struct Input {
    path: PathBuf,
    plain: Source,
    read: Arc<AtomicU64>,
    total: Option<u64>,
}

impl Input {
    /// Opens a file, or standard input for `-`. If the name does not give the format, the first bytes do.
    ///
    /// # Errors
    /// If the file cannot be read, or is a faulty `.ndsfd`, which is read whole.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        if path == Path::new(STANDARD_STREAM) {
            return Self::from_reader(path, io::stdin());
        }
        let file = File::open(path).map_err(|error| Error::reading(path, error))?;
        let total = file.metadata().ok().filter(std::fs::Metadata::is_file).map(|metadata| metadata.len());
        Ok(Self { total, ..Self::from_reader(path, file)? })
    }

    /// Reads the contents of a file called `name` from somewhere else, such as memory.
    ///
    /// # Errors
    /// As for [`open`](Self::open).
    pub fn from_reader(name: impl AsRef<Path>, reader: impl Read + Send + 'static) -> Result<Self, Error> {
        let path = name.as_ref();
        let read = Arc::new(AtomicU64::new(0));
        let stored = Box::new(Counted { reader, count: Arc::clone(&read) });
        let plain = decode(stored, Format::from_path(path)).map_err(|fault| Error::reading(path, fault))?;
        Ok(Self { path: path.into(), plain, read, total: None })
    }

    /// How far reading has got.
    pub fn progress(&self) -> Progress {
        Progress { read: self.read.load(Ordering::Relaxed), total: self.total }
    }

    /// Names this file as the one with a fault.
    pub fn error(&self, fault: impl Into<Fault>) -> Error {
        Error::reading(&self.path, fault)
    }
}

impl Read for Input {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.plain.read(buffer).map_err(|error| self.error(error).into())
    }
}

/// Undoes any compression, and settles the format.
fn expand(mut source: Source, named: Option<Format>) -> io::Result<(Source, Format)> {
    if named.map_or_else(
        || peek(&mut source).map(|head| head.starts_with(&compression::MAGIC)),
        |format| Ok(format.is_compressed()),
    )? {
        source = Box::new(Decompressor::new(BufReader::with_capacity(BUFFER_SIZE, source))?);
    }
    let format = named.map_or_else(|| peek(&mut source).map(|head| Format::from_head(&head)), Ok)?;
    Ok((source, format))
}

fn decode(source: Source, named: Option<Format>) -> Result<Source, Fault> {
    let (source, format) = expand(source, named)?;
    Ok(match format {
        Format::Gxd | Format::GxdZst => source,
        Format::Gxt | Format::GxtZst => Box::new(gxt::Reader::new(source)),
        Format::Ndsfd | Format::NdsfdPng => Box::new(Cursor::new(ndsfd::read(source, format)?)),
    })
}

/// The text of a file that is named as text.
pub(crate) fn open_text(path: &Path) -> io::Result<Option<Source>> {
    let format = Format::from_path(path).filter(|format| format.is_text());
    format.map(|format| Ok(expand(Box::new(File::open(path)?), Some(format))?.0)).transpose()
}

/// The first bytes of a stream, which stay in it.
fn peek(source: &mut Source) -> io::Result<Vec<u8>> {
    let mut head = Vec::new();
    source.take(12).read_to_end(&mut head)?;
    let rest = std::mem::replace(source, Box::new(io::empty()));
    *source = Box::new(Cursor::new(head.clone()).chain(rest));
    Ok(head)
}

struct Counted<R> {
    reader: R,
    count: Arc<AtomicU64>,
}

impl<R: Read> Read for Counted<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.reader.read(buffer).inspect(|&size| _ = self.count.fetch_add(size as u64, Ordering::Relaxed))
    }
}
