//! Frames as pictures: PNG files, golden-image checks and their reports, and a frame debugger.
//!
//! One call in a test replays every dump in a folder against the goldens beside it:
//!
//! ```no_run
//! nitrogx_golden::assert_goldens("tests/dumps");
//! ```
//!
//! [`Check`] has the options, [`compare`] takes a single picture, and an [`Inspector`] finds out why a pixel has its
//! colour. `docs/golden-workflow.md` walks through it all.

#![forbid(unsafe_code)]

mod animation;
mod bitmap;
mod check;
mod compare;
mod error;
mod inspect;
mod report;

pub use animation::Animation;
pub use bitmap::{Bitmap, Png, frame_file_name};
pub use check::{Check, Failure, Outcome, Shard, Status, Summary, assert_goldens};
pub use compare::{Difference, Mismatch, Sample, Tolerance, compare};
pub use inspect::Inspector;
pub use nitrogx_dump::Error;
