//! What can go wrong with a file.

use std::io;
use std::path::{Path, PathBuf};

use nitrogx::gxd;

use crate::{Format, STANDARD_STREAM, gxt, ndsfd};

/// A fault, and the file that has it. The message gives the file, the place and the cause.
#[derive(Debug, thiserror::Error)]
#[error("{}: {fault}", file.display())]
pub struct Error {
    /// The path as it was given, or `standard input` or `standard output`.
    pub file: PathBuf,
    /// What is wrong, and where.
    pub fault: Fault,
}

/// What is wrong with a file.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// The system could not read or write it.
    #[error("{0}")]
    Io(io::Error),
    /// A record is faulty.
    #[error("{0}")]
    Record(gxd::Error),
    /// A line of text is faulty.
    #[error("{0}")]
    Text(gxt::Error),
    /// A frame dump is faulty.
    #[error("{0}")]
    FrameDump(ndsfd::Error),
    /// The compressed stream is faulty.
    #[error("at byte {offset} of the uncompressed dump: {cause}")]
    Compression {
        /// How many bytes came out of it first.
        offset: u64,
        /// What is wrong with it.
        cause: String,
    },
    /// The dump ends before a frame that was asked for.
    #[error("there is no frame {frame}: the dump has {count}, counted from 0")]
    NoSuchFrame {
        /// The number asked for.
        frame: u64,
        /// How many frames there are.
        count: u64,
    },
    /// A frame cannot be written as a frame dump.
    #[error("frame {frame} cannot be written as .ndsfd: {reason}")]
    Refused {
        /// Its number.
        frame: u64,
        /// What the format lacks.
        reason: ndsfd::Refusal,
    },
    /// Several frames were meant for a frame dump.
    #[error("an .ndsfd file holds one frame; choose it with `nitrogx convert IN OUT --frames N`")]
    OneFrame,
    /// A dump cannot be made to end before the frame with this number.
    #[error("one stalled write gives both frame {0} and the one before, so the dump cannot end between them")]
    Inseparable(u64),
    /// An output's name does not say which format to write.
    #[error("a dump's name must end in one of {}", Format::ALL.map(Format::extension).join(", "))]
    Extension,
    /// An output is the same file as the input.
    #[error("the output would overwrite its own input")]
    SameFile,
}

impl Error {
    pub(crate) fn reading(path: &Path, fault: impl Into<Fault>) -> Self {
        Self::new(path, "standard input", fault.into())
    }

    pub(crate) fn writing(path: &Path, fault: impl Into<Fault>) -> Self {
        Self::new(path, "standard output", fault.into())
    }

    fn new(path: &Path, stream: &str, fault: Fault) -> Self {
        Self { file: if path == Path::new(STANDARD_STREAM) { stream.into() } else { path.into() }, fault }
    }

    /// Whether the output is a pipe whose reader has gone, which should end a program quietly.
    pub fn is_closed_pipe(&self) -> bool {
        self.fault.kind() == io::ErrorKind::BrokenPipe
    }
}

impl Fault {
    fn kind(&self) -> io::ErrorKind {
        if let Self::Io(error) = self { error.kind() } else { io::ErrorKind::InvalidData }
    }
}

impl From<gxd::Error> for Fault {
    fn from(error: gxd::Error) -> Self {
        Self::Record(error)
    }
}

impl From<gxt::Error> for Fault {
    fn from(error: gxt::Error) -> Self {
        Self::Text(error)
    }
}

impl From<ndsfd::Error> for Fault {
    fn from(error: ndsfd::Error) -> Self {
        Self::FrameDump(error)
    }
}

/// Gets back a fault that has passed through `Read` or `Write`.
impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        let named = |error: io::Error| error.downcast().map_or_else(Self::Io, |error: Error| error.fault);
        error.downcast().unwrap_or_else(named)
    }
}

impl From<Fault> for io::Error {
    fn from(fault: Fault) -> Self {
        Self::new(fault.kind(), fault)
    }
}

/// Keeps the message, and the kind of a system error.
impl From<Error> for io::Error {
    fn from(error: Error) -> Self {
        Self::new(error.fault.kind(), error)
    }
}
