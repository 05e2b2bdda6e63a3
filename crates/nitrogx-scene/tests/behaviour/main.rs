//! The behaviour of the core, seen through its public interface.
//!
//! With `NITROGX_MODEL` set to the path of a reference replayer, every untimed scene is also compared with that.

mod allocation;
mod builder;
mod geometry;
mod golden;
mod random;
mod raster;
mod reported_bugs;
mod states;
mod support;
mod texture_cache;
mod timing;
mod upscaling;
