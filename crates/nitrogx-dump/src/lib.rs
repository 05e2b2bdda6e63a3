//! Dumps as files. `docs/formats.md` describes each format.
//!
//! Whatever a file's [`Format`], an [`Input`] gives it as plain `.gxd` bytes, and a [`DumpOutput`] takes them. Both
//! stream, and no [`Output`] replaces a file until it is complete. A [`Replay`] gives a file's frames.

#![forbid(unsafe_code)]

mod compression;
mod convert;
mod cut;
mod dump_output;
mod error;
mod format;
pub mod gxt;
mod input;
pub mod ndsfd;
mod output;
mod records;
mod replay;
mod words;

pub use convert::convert;
pub use cut::OPEN_END;
pub use dump_output::DumpOutput;
pub use error::{Error, Fault};
pub use format::{Format, dump_stem};
pub use input::{Input, Progress};
pub use output::{Output, ensure_distinct, outputs_collide};
pub use replay::{Event, Replay};

/// The path that means standard input or standard output.
const STANDARD_STREAM: &str = "-";
/// How many bytes are read or written at a time.
const BUFFER_SIZE: usize = 64 << 10;
