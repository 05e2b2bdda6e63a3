//! Gives a fault the name of its file.

use std::io;
use std::path::Path;

use nitrogx_dump::Error;

/// Turns a system error into one that names `file`.
pub(crate) fn at(file: &Path) -> impl Fn(io::Error) -> Error {
    |error| Error { file: file.into(), fault: error.into() }
}

/// The error for a file whose contents are wrong.
pub(crate) fn invalid(file: &Path, cause: impl Into<String>) -> Error {
    at(file)(io::Error::new(io::ErrorKind::InvalidData, cause.into()))
}
