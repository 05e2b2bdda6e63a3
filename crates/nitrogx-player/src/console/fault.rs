//! What stops a ROM.

/// A ROM has asked for something that the player lacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "the code at {address:#010x} {missing}. The player has no 2D engine, sound or second CPU: it runs only bare-metal \
     ARMv4T programs that draw in 3D"
)]
pub struct Fault {
    /// Where the last instruction was.
    pub address: u32,
    /// What it needed.
    pub missing: Missing,
}

/// Something that a console has and the player does not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum Missing {
    #[error("turns on a layer or a display mode of the 2D engine")]
    Engine2d,
    #[error("talks to the second CPU")]
    SecondCpu,
    #[error("is not a valid ARMv4T instruction")]
    Instruction,
    #[error("calls the BIOS, or jumps out of RAM, to {0:#010x}")]
    Code(u32),
    #[error("reads {0:#010x}, a register that is not emulated")]
    Register(u32),
    #[error("starts DMA in mode {0}, which is not emulated")]
    DmaMode(u32),
}
