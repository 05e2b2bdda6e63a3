//! What checking one dump found.

use std::fmt;
use std::ops::Range;
use std::path::PathBuf;

use nitrogx::gxd;
use nitrogx_dump::Error;
use serde::Serialize;

use crate::Mismatch;

/// How many of a dump's failures, and how many of its errors, are kept. The rest are counted.
const MAX_LISTED: usize = 100;

/// A verdict, best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    /// Nothing differs.
    Passed,
    /// Something differs.
    Failed,
    /// A file could not be read or written.
    Error,
}

/// Something that differs.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Failure {
    /// A frame is not like its picture.
    Picture {
        /// Its number, from 0.
        frame: u64,
        /// How it differs.
        #[serde(flatten)]
        mismatch: Mismatch,
    },
    /// A frame does not have its hash.
    Hash {
        /// Its number, from 0.
        frame: u64,
    },
    /// Frames have no goldens.
    MissingGolden {
        /// Their numbers.
        frames: Range<u64>,
    },
    /// The dump ends before frames that have goldens.
    MissingFrame {
        /// Their numbers.
        frames: Range<u64>,
    },
    /// A register read did not give what the dump expects.
    Read {
        /// The frame that was being built.
        frame: u64,
        /// Where the record starts, in the uncompressed dump.
        offset: u64,
        /// Its line, in a `.gxt` file.
        line: Option<u64>,
        /// The register's offset.
        register: u32,
        /// What the dump expects, in the bits that it checks.
        expected: u32,
        /// What was read, in those bits.
        actual: u32,
    },
}

/// What checking one dump found.
#[derive(Clone, Debug, Default)]
pub struct Outcome {
    /// The dump's path.
    pub dump: PathBuf,
    /// How many frames it gave.
    pub frames: u64,
    /// The first hundred things that differ.
    pub failures: Vec<Failure>,
    /// The first hundred faults of the dump or its goldens, each with its file.
    pub errors: Vec<String>,
    /// How many more failures and errors there were.
    pub unlisted: u64,
    /// How many goldens blessing wrote.
    pub written: u64,
    /// How many goldens blessing deleted.
    pub removed: u64,
}

impl Outcome {
    pub(super) fn new(dump: PathBuf) -> Self {
        Self { dump, ..Self::default() }
    }

    /// The verdict on this dump.
    pub fn status(&self) -> Status {
        match (self.errors.is_empty(), self.failures.is_empty()) {
            (true, true) => Status::Passed,
            (true, false) => Status::Failed,
            (false, _) => Status::Error,
        }
    }

    /// How many errors and failures are left after the first `shown` of each.
    pub(crate) fn beyond(&self, shown: usize) -> u64 {
        self.unlisted + (self.errors.len().saturating_sub(shown) + self.failures.len().saturating_sub(shown)) as u64
    }

    /// Adds a failure. Missing frames or goldens in a row become one.
    pub(super) fn note(&mut self, failure: Failure) {
        let has_room = self.failures.len() < MAX_LISTED;
        match (self.failures.last_mut(), &failure) {
            (Some(Failure::MissingGolden { frames: run }), Failure::MissingGolden { frames })
            | (Some(Failure::MissingFrame { frames: run }), Failure::MissingFrame { frames })
                if run.end == frames.start =>
            {
                run.end = frames.end;
            }
            _ if has_room => self.failures.push(failure),
            _ => self.unlisted += 1,
        }
    }

    pub(super) fn note_error(&mut self, error: &Error) {
        if self.errors.len() < MAX_LISTED {
            self.errors.push(error.to_string());
        } else {
            self.unlisted += 1;
        }
    }
}

impl Failure {
    /// The frame, if it is its pixels that are at fault.
    pub(crate) fn drawn_frame(&self) -> Option<u64> {
        match *self {
            Self::Picture { frame, mismatch: Mismatch::Pixels(_) } | Self::Hash { frame } => Some(frame),
            _ => None,
        }
    }

    pub(super) fn read(frame: u64, gxd::Mismatch { offset, register, expected, actual, .. }: gxd::Mismatch) -> Self {
        Self::Read { frame, offset, line: None, register, expected, actual }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |frames: &Range<u64>| match frames.end - frames.start {
            0 | 1 => format!("frame {}", frames.start),
            _ => format!("frames {} to {}", frames.start, frames.end - 1),
        };
        match self {
            Self::Picture { frame, mismatch } => write!(out, "frame {frame}: {mismatch}"),
            Self::Hash { frame } => write!(out, "frame {frame}: the hash differs"),
            Self::MissingGolden { frames } => write!(out, "{}: no golden (--bless writes it)", name(frames)),
            Self::MissingFrame { frames } => write!(out, "{}: in the goldens, but the dump ends first", name(frames)),
            Self::Read { frame, offset, line, register, expected, actual } => {
                let place = line.map_or_else(|| format!("byte {offset}"), |line| format!("line {line}"));
                write!(out, "frame {frame}: at {place}, register {register:#05x} reads {actual:#x}, not {expected:#x}")
            }
        }
    }
}
