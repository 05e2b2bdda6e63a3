//! The behaviour of the core, seen through its public interface.
//!
//! With `NITROGX_MODEL` set to the path of a reference replayer, every untimed scene is also compared with that.

mod allocation;
mod builder;
mod full_fifo;
mod geometry;
mod golden;
mod line_budget;
mod random;
mod raster;
mod reported_bugs;
mod states;
mod stored_states;
mod support;
mod texture_cache;
mod timing;
mod upscaling;
