//! Names for register offsets, and for the widths of accesses.

use std::fmt;

use nitrogx::gxd::Width;
use nitrogx::{Opcode, register};

use super::number;

/// The ARM9 address of offset 0.
const IO_BASE: u32 = 0x0400_0000;

/// A register offset, written as `NAME`, `TABLE[index]`, `NAME+bytes` or a number.
#[derive(Clone, Copy)]
pub(super) struct Place(pub(super) u32);

/// A register, a table of registers, or a command's port.
#[derive(Clone, Copy)]
struct Register {
    name: &'static str,
    start: u32,
    size: u32,
}

impl Register {
    fn all() -> impl Iterator<Item = Self> {
        let ports = Opcode::ALL.iter().filter(|&&opcode| opcode != Opcode::NOP);
        let ports = ports.map(|opcode| (opcode.command().name, opcode.port(), 4));
        register::ALL.iter().copied().chain(ports).map(|(name, start, size)| Self { name, start, size })
    }

    fn holding(offset: u32) -> Option<Self> {
        Self::all().find(|register| offset.wrapping_sub(register.start) < register.size)
    }

    /// The width of the register, or of one entry of the table.
    fn width(self) -> Width {
        match (self.start, self.size) {
            (register::FOG_TABLE, _) | (_, 1) => Width::Byte,
            (register::EDGE_COLOR | register::TOON_TABLE | register::VEC_RESULT, _) | (_, 2) => Width::Halfword,
            _ => Width::Word,
        }
    }
}

impl Place {
    /// Reads a place by name, or gives `None` if no register has that name.
    pub(super) fn named(text: &str) -> Option<Result<Self, String>> {
        let (name, suffix) = text.split_at(text.find(['[', '+']).unwrap_or(text.len()));
        let register = Register::all().find(|register| register.name.eq_ignore_ascii_case(name))?;
        let entry = register.width().bytes();
        let bytes = match suffix.strip_prefix('[') {
            Some(index) => index.strip_suffix(']').and_then(number::integer).map(|index| index * i64::from(entry)),
            None if suffix.is_empty() => Some(0),
            None => number::integer(suffix),
        };
        let bytes = bytes.filter(|bytes| (0..register.size.into()).contains(bytes));
        Some(bytes.map(|bytes| Self(register.start + bytes as u32)).ok_or_else(|| {
            format!("{} takes [0] to [{}], or +0 to +{}", register.name, register.size / entry - 1, register.size - 1)
        }))
    }

    /// Reads a place by name, offset or address.
    pub(super) fn parse(text: &str) -> Result<Self, String> {
        let numbered = || {
            let address = u32::try_from(number::integer(text)?).ok()?;
            Some(address.checked_sub(IO_BASE).unwrap_or(address)).filter(|&offset| register::is_3d(offset))
        };
        Self::named(text).unwrap_or_else(|| numbered().map(Self).ok_or_else(|| "this is not a 3D register".into()))
    }

    /// The width of the register, or of the table's entry, that starts here.
    pub(super) fn width(self) -> Option<Width> {
        Register::holding(self.0).map(Register::width).filter(|width| self.0.is_multiple_of(width.bytes()))
    }
}

impl fmt::Display for Place {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(Register { name, start, size }) = Register::holding(self.0) else {
            return write!(formatter, "{:#05x}", self.0);
        };
        match (self.width().map(Width::bytes), self.0 - start) {
            (Some(entry), 0) if entry == size || start == register::GXFIFO => formatter.write_str(name),
            (Some(entry), bytes) => write!(formatter, "{name}[{}]", bytes / entry),
            (None, bytes) => write!(formatter, "{name}+{bytes}"),
        }
    }
}
