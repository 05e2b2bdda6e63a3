//! The C interface to nitrogx, which is also the WebAssembly one.
//!
//! cbindgen makes `include/nitrogx.h` from this crate, comments included. The rules that hold for every function are
//! at the top of that header, and `docs/embedding.md` is the guide.

// The header lists functions in the order of these lines.
mod boundary;
mod gpu;

mod bus;
mod time;

mod memory;

mod display;
mod polygons;
mod state;

mod logging;
mod player;
#[cfg(test)]
mod tests;

pub use bus::*;
pub use display::*;
pub use gpu::*;
pub use logging::*;
pub use memory::*;
pub use player::*;
pub use polygons::*;
pub use state::*;
pub use time::*;
