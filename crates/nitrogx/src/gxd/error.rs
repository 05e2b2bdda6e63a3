//! What can be wrong with a dump.

use nitrogx_types::Space;

use super::MAX_BLOB_SIZE;
use crate::StateError;
use crate::fifo::MAX_BACKLOG;

/// A fault in a dump, and where it is.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("at byte {offset}: {cause}")]
pub struct Error {
    /// Where the faulty record starts, in the uncompressed dump.
    pub offset: u64,
    /// What is wrong with it.
    pub cause: Cause,
}

/// What is wrong with a dump.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum Cause {
    #[error("this is not a GX dump")]
    NotADump,
    #[error("the dump has version {0}, and this release reads version 1")]
    Version(u16),
    #[error("the header has unknown flags {0:#06x}")]
    Flags(u16),
    #[error("unknown record type {0:#04x}")]
    UnknownRecord(u8),
    #[error("{0:#05x} is not the offset of a 3D register")]
    Register(u32),
    #[error("{length} bytes at {offset:#x} do not fit {space} memory")]
    OutsideMemory { space: Space, offset: u32, length: u32 },
    #[error("a record of {0} bytes is over the limit of {MAX_BLOB_SIZE}")]
    TooLarge(u32),
    #[error("a vertical-blank record has the argument {0:#x}, not 0")]
    BlankArgument(u32),
    #[error("an untimed dump has a run record")]
    RunInUntimedDump,
    #[error("the end record counts {stated} vertical blanks, and the dump has {found}")]
    BlankCount { stated: u32, found: u32 },
    #[error("there is data after the end record")]
    AfterEnd,
    #[error("the dump is cut short: it has no end record")]
    CutShort,
    #[error("{0}")]
    State(StateError),
    #[error("more than {MAX_BACKLOG} commands are waiting, with no run or vertical-blank record to let them run")]
    Backlog,
}
