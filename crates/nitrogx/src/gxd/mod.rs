//! The `.gxd` dump format as plain bytes: everything that a program did to the 3D hardware, in order.
//!
//! `docs/formats.md` has the layout. Files, compression and the other formats are in the `nitrogx-dump` crate.

mod error;
mod player;
mod reader;
mod record;
mod writer;

pub use error::{Cause, Error};
pub use nitrogx_types::Space;
pub use player::{Event, Memory, Mismatch, Player};
pub use reader::Reader;
pub use record::{Header, MAX_ARGUMENT, MAX_BLOB_SIZE, Parsed, Record, Width};
pub use writer::Writer;
