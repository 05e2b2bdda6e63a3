//! Jakly's `.ndsfd` frame dump, which a homebrew player draws on a console. [`Input`](crate::Input) reads it and
//! [`convert`](crate::convert) writes it.

mod banks;
mod export;
mod file;
mod history;
mod import;
mod matrices;
mod screenshot;
mod state;

use std::io::Read;

pub(crate) use export::Exporter;
pub use export::Refusal;
pub(crate) use file::MAGIC;
pub(crate) use screenshot::MAGIC as PNG_MAGIC;

use crate::{Fault, Format};

/// The most bytes that a file may have. One with every bank and all the commands that a console takes has 1.1 MiB.
pub const MAX_FILE_SIZE: u64 = 16 << 20;

/// A fault in an `.ndsfd` or `.ndsfd.png` file, and where it is.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("at byte {offset}: {cause}")]
pub struct Error {
    /// From the start of the file.
    pub offset: u64,
    /// What is wrong there.
    pub cause: String,
}

/// Reads a whole file, and gives plain `.gxd` bytes.
pub(crate) fn read(source: impl Read, format: Format) -> Result<Vec<u8>, Fault> {
    let mut bytes = Vec::new();
    if source.take(MAX_FILE_SIZE + 1).read_to_end(&mut bytes)? as u64 > MAX_FILE_SIZE {
        let cause = format!("the file is over the limit of {} MiB", MAX_FILE_SIZE >> 20);
        return Err(Error { offset: MAX_FILE_SIZE, cause }.into());
    }
    let (dump, offset) = if format == Format::NdsfdPng { screenshot::extract(&bytes)? } else { (&bytes[..], 0) };
    Ok(file::File::parse(dump, offset)?.to_dump())
}
