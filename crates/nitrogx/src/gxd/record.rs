//! The header and the records, to and from words.

use alloc::vec::Vec;

use nitrogx_types::{Space, register};

use super::Cause;

/// The most bytes that a saved state or an extension record may hold.
pub const MAX_BLOB_SIZE: u32 = 16 << 20;

/// The largest argument that a record's tag holds, such as a burst's length.
pub const MAX_ARGUMENT: u32 = 0xFF_FFFF;

/// The record types.
pub(super) mod op {
    pub(crate) const WRITE_8: u8 = 0x01;
    pub(crate) const WRITE_32: u8 = 0x03;
    pub(crate) const BURST: u8 = 0x04;
    pub(crate) const READ_8: u8 = 0x05;
    pub(crate) const READ_32: u8 = 0x07;
    pub(crate) const TEXTURE: u8 = 0x08;
    pub(crate) const PALETTE: u8 = 0x09;
    pub(crate) const RUN: u8 = 0x0A;
    pub(crate) const VBLANK: u8 = 0x0B;
    pub(crate) const STATE: u8 = 0x40;
    pub(crate) const FIRST_EXTENSION: u8 = 0x60;
    pub(crate) const LAST_EXTENSION: u8 = 0x7F;
    pub(crate) const END: u8 = 0xFF;
}

/// A record's first word.
pub(super) const fn tag(op: u8, argument: u32) -> u32 {
    ((op as u32) << 24) | (argument & MAX_ARGUMENT)
}

/// The first three words of a dump.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Header {
    /// Whether time passes only in [`Record::Run`], as for a host that counts cycles.
    pub timed: bool,
}

impl Header {
    /// The first eight bytes of every dump.
    pub const MAGIC: [u8; 8] = *b"\x89GXD\r\n\x1a\n";
    const VERSION: u16 = 1;

    /// Reads a header.
    ///
    /// # Errors
    /// If the words are not those of a version 1 dump.
    pub fn parse(words: [u32; 3]) -> Result<Self, Cause> {
        let (version, flags) = (words[2] as u16, (words[2] >> 16) as u16);
        if bytemuck::cast_slice::<_, u8>(&words[..2]) != Self::MAGIC {
            Err(Cause::NotADump)
        } else if version != Self::VERSION {
            Err(Cause::Version(version))
        } else if flags > 1 {
            Err(Cause::Flags(flags))
        } else {
            Ok(Self { timed: flags == 1 })
        }
    }

    /// Appends the header's bytes.
    pub fn encode(self, out: &mut Vec<u8>) {
        out.extend(Self::MAGIC);
        out.extend(Self::VERSION.to_le_bytes());
        out.extend(u16::from(self.timed).to_le_bytes());
    }
}

/// The size of a bus access.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Width {
    /// 8 bits.
    Byte,
    /// 16 bits.
    Halfword,
    /// 32 bits.
    Word,
}

impl Width {
    const ALL: [Self; 3] = [Self::Byte, Self::Halfword, Self::Word];

    /// 1, 2 or 4.
    #[inline]
    pub const fn bytes(self) -> u32 {
        1 << self as u32
    }

    /// The bits that an access carries.
    #[inline]
    pub const fn mask(self) -> u32 {
        u32::MAX >> (32 - 8 * self.bytes())
    }
}

/// One record of a dump.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Record<'a> {
    /// A register write.
    Write {
        /// The size of the access.
        width: Width,
        /// The ARM9 address less `0x0400_0000`.
        offset: u32,
        /// What is written.
        value: u32,
    },
    /// Words written to `GXFIFO`, fewer than 2^24.
    Burst(&'a [u32]),
    /// A register read, and what it should give.
    Read {
        /// The size of the access.
        width: Width,
        /// The ARM9 address less `0x0400_0000`.
        offset: u32,
        /// What the read should give.
        expected: u32,
        /// The bits to check.
        mask: u32,
    },
    /// New contents for a part of memory.
    Memory {
        /// Which memory.
        space: Space,
        /// The first byte's address.
        offset: u32,
        /// The new contents.
        bytes: &'a [u8],
    },
    /// Time passes: fewer than 2^24 cycles of the 33.51 MHz bus.
    Run(u32),
    /// A vertical blank, which gives a frame.
    Vblank,
    /// A save state that replaces the hardware's state.
    State(&'a [u8]),
    /// A record that replay skips.
    Extension {
        /// `0x60` to `0x7F`.
        op: u8,
        /// The tag's low 24 bits.
        argument: u32,
        /// The contents.
        bytes: &'a [u8],
    },
    /// The last record, with the number of [`Vblank`](Self::Vblank) records modulo 2^24.
    End(u32),
}

/// What the start of some words holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Parsed<'a> {
    /// A record, and how many words it fills.
    Record(Record<'a>, usize),
    /// Only part of a record, which fills at least this many words.
    Incomplete(usize),
}

impl<'a> Record<'a> {
    /// Reads the record at the start of `words`.
    ///
    /// # Errors
    /// If no dump may hold such a record. An oversized one is refused from its first two words.
    pub fn parse(words: &'a [u32]) -> Result<Parsed<'a>, Cause> {
        let Some(&tag) = words.first() else { return Ok(Parsed::Incomplete(1)) };
        let (op, argument) = ((tag >> 24) as u8, tag & MAX_ARGUMENT);
        let length = words.get(1).copied().unwrap_or(0);
        let space = if op == op::TEXTURE { Space::Texture } else { Space::Palette };
        let size = match op {
            op::WRITE_8..=op::WRITE_32 | op::READ_8..=op::READ_32 if !register::is_3d(argument) => {
                return Err(Cause::Register(argument));
            }
            op::TEXTURE | op::PALETTE if u64::from(argument) + u64::from(length) > space.size() as u64 => {
                return Err(Cause::OutsideMemory { space, offset: argument, length });
            }
            op::VBLANK if argument != 0 => return Err(Cause::BlankArgument(argument)),
            op::WRITE_8..=op::WRITE_32 => 2,
            op::BURST => 1 + argument as usize,
            op::READ_8..=op::READ_32 => 3,
            op::RUN | op::VBLANK | op::END => 1,
            op::TEXTURE | op::PALETTE | op::STATE | op::FIRST_EXTENSION..=op::LAST_EXTENSION => {
                if length > MAX_BLOB_SIZE {
                    return Err(Cause::TooLarge(length));
                }
                2 + length.div_ceil(4) as usize
            }
            _ => return Err(Cause::UnknownRecord(op)),
        };
        let Some(body) = words.get(1..size) else { return Ok(Parsed::Incomplete(size)) };
        let bytes = || &bytemuck::cast_slice(&body[1..])[..length as usize];
        let width = |first: u8| Width::ALL[usize::from(op - first)];
        let offset = argument;
        let record = match op {
            op::WRITE_8..=op::WRITE_32 => Self::Write { width: width(op::WRITE_8), offset, value: body[0] },
            op::BURST => Self::Burst(body),
            op::READ_8..=op::READ_32 => {
                Self::Read { width: width(op::READ_8), offset, expected: body[0], mask: body[1] }
            }
            op::TEXTURE | op::PALETTE => Self::Memory { space, offset, bytes: bytes() },
            op::RUN => Self::Run(argument),
            op::VBLANK => Self::Vblank,
            op::STATE => Self::State(bytes()),
            op::END => Self::End(argument),
            _ => Self::Extension { op, argument, bytes: bytes() },
        };
        Ok(Parsed::Record(record, size))
    }

    /// Appends the record's bytes.
    pub fn encode(&self, out: &mut Vec<u8>) {
        let mut put = |op: u8, argument: u32, words: &[u32], bytes: &[u8]| {
            out.extend(tag(op, argument).to_le_bytes());
            out.extend_from_slice(bytemuck::cast_slice(words));
            out.extend_from_slice(bytes);
            out.extend_from_slice(&[0; 3][..bytes.len().wrapping_neg() % 4]);
        };
        match *self {
            Self::Write { width, offset, value } => put(op::WRITE_8 + width as u8, offset, &[value], &[]),
            Self::Burst(words) => put(op::BURST, words.len() as u32, words, &[]),
            Self::Read { width, offset, expected, mask } => {
                put(op::READ_8 + width as u8, offset, &[expected, mask], &[]);
            }
            Self::Memory { space, offset, bytes } => {
                put(op::TEXTURE + space as u8, offset, &[bytes.len() as u32], bytes);
            }
            Self::Run(cycles) => put(op::RUN, cycles, &[], &[]),
            Self::Vblank => put(op::VBLANK, 0, &[], &[]),
            Self::State(bytes) => put(op::STATE, 0, &[bytes.len() as u32], bytes),
            Self::Extension { op, argument, bytes } => put(op, argument, &[bytes.len() as u32], bytes),
            Self::End(blanks) => put(op::END, blanks, &[], &[]),
        }
    }
}
