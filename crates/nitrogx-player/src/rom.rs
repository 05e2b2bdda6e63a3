//! Reads a `.nds` file's header.

use std::ops::Range;

/// Where a header may put a program.
const LOADABLE: Range<u64> = 0x0200_0000..0x023B_FE00;
const HEADER_SIZE: usize = 0x160;
const ARM9_FIELDS: usize = 0x20;
const ARM7_FIELDS: usize = 0x30;
/// An ARM7 binary up to this size is taken to do nothing.
const LARGEST_ARM7_STUB: u32 = 256;

/// Why a file cannot be run.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum RomError {
    /// It has no whole header.
    #[error("not a ROM: it has {0} bytes, and a ROM's header alone has {HEADER_SIZE}")]
    TooShort(usize),
    /// It is past [`Rom::MAX_SIZE`].
    #[error("too large: the player runs ROMs of up to {} MiB", Rom::MAX_SIZE >> 20)]
    TooLarge,
    /// The header's ARM9 fields point outside main RAM, or its entry point outside the program.
    #[error(
        "not a ROM: the header (at byte {ARM9_FIELDS:#x}) puts {size:#x} bytes of ARM9 code at {address:#010x} and \
         starts at {entry:#010x}, but both must be in main RAM, and the start in the code"
    )]
    #[expect(missing_docs, reason = "the message names the fields")]
    Misplaced { address: u32, size: u32, entry: u32 },
    /// The file ends inside the ARM9 program.
    #[error("cut short: the ARM9 code ends at byte {0:#x}, past the end of the file")]
    CutShort(u64),
    /// There is a real program for the second CPU.
    #[error(
        "this ROM has {0} bytes of ARM7 code, so it needs the second CPU. The player has no second CPU, sound or 2D \
         engine: it runs only bare-metal ARMv4T programs that draw in 3D"
    )]
    NeedsArm7(u32),
}

/// A ROM's ARM9 program.
#[derive(Debug)]
pub struct Rom<'a> {
    pub(crate) code: &'a [u8],
    pub(crate) address: u32,
    pub(crate) entry: u32,
}

impl<'a> Rom<'a> {
    /// The largest file that is taken. There is no cartridge bus, so no more than main RAM's 4 MiB can be of use.
    pub const MAX_SIZE: usize = 8 << 20;

    /// Finds the program in a file.
    ///
    /// # Errors
    /// If the file is not a ROM, or needs a second CPU.
    pub fn parse(file: &'a [u8]) -> Result<Self, RomError> {
        if file.len() > Self::MAX_SIZE {
            return Err(RomError::TooLarge);
        }
        let header = file.get(..HEADER_SIZE).ok_or(RomError::TooShort(file.len()))?;
        let fields = |at: usize| bytemuck::pod_read_unaligned::<[u32; 4]>(&header[at..][..16]);
        let span = |start: u32, size: u32| u64::from(start)..u64::from(start) + u64::from(size);

        let [offset, entry, address, size] = fields(ARM9_FIELDS);
        let in_memory = span(address, size);
        if in_memory.start < LOADABLE.start || in_memory.end > LOADABLE.end || !in_memory.contains(&entry.into()) {
            return Err(RomError::Misplaced { address, size, entry });
        }
        let code = file.get(offset as usize..).and_then(|rest| rest.get(..size as usize));
        let code = code.ok_or(RomError::CutShort(span(offset, size).end))?;
        match fields(ARM7_FIELDS) {
            [.., arm7_size] if arm7_size > LARGEST_ARM7_STUB => Err(RomError::NeedsArm7(arm7_size)),
            _ => Ok(Self { code, address, entry }),
        }
    }
}
