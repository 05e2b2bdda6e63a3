//! Dump files, through the public interface.

mod input;
mod output;
mod text;
