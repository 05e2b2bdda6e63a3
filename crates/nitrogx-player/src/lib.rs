//! A deliberately small Nintendo DS around [`nitrogx::Gpu`], and the worked example of a host that counts cycles.
//!
//! It has one ARMv4T CPU, RAM, the VRAM banks, DMA, interrupts, keys and scanline timing. It has no 2D engine, sound or
//! second CPU. Start reading at `console/mod.rs`, which keeps them in step with the 3D hardware.

#![forbid(unsafe_code)]

mod console;
mod rom;

pub use console::{Console, Fault, Keys, Missing, SavedConsole};
pub use rom::{Rom, RomError};
