//! The `.gxt` text form. [`Input`](crate::Input) reads it and [`DumpOutput`](crate::DumpOutput) writes it; this module
//! has what a debugger needs besides.

mod arguments;
mod assembler;
mod block;
mod disassembler;
mod field;
mod layout;
mod lines;
mod number;
mod place;
mod print;
mod reader;

use std::path::Path;

pub(crate) use disassembler::Disassembler;
pub use lines::{Error, MAX_LINE_SIZE};
pub use print::format_command;
pub(crate) use reader::Reader;

/// For byte offsets in a plain dump, the lines of the `.gxt` or `.gxt.zst` file that give those bytes, counted from 1.
///
/// An offset may be that of a record, or of a word inside a burst. A command word belongs to the first command that it
/// packs. Every line is `None` for a file of another format, as is that of an offset past the end.
///
/// # Errors
/// If the file cannot be read as far as the last offset.
pub fn line_numbers(path: impl AsRef<Path>, offsets: &[u64]) -> Result<Vec<Option<u64>>, crate::Error> {
    let path = path.as_ref();
    let read = || match crate::input::open_text(path)? {
        Some(text) => Reader::new(text).lines_of(offsets),
        None => Ok(vec![None; offsets.len()]),
    };
    read().map_err(|fault| crate::Error::reading(path, fault))
}
