//! One command or one record, as a line of text.

use std::fmt::{self, Write};

use nitrogx::Opcode;
use nitrogx::gxd::{Record, Width};

use super::field::{Field, Kind};
use super::layout::Layout;
use super::place::Place;

/// The name that holds the bits of a parameter's last word that are in no field.
pub(super) const UNUSED: &str = "unused";

/// A command as `.gxt` writes it. With the wrong number of parameters, they are shown as plain words.
///
/// ```
/// use nitrogx::Opcode;
///
/// assert_eq!(nitrogx_dump::gxt::format_command(Opcode::VTX_XY, &[0xF800_1000]), "VTX_XY x=1.0 y=-0.5");
/// ```
pub fn format_command(opcode: Opcode, parameters: &[u32]) -> String {
    let mut text = String::new();
    _ = command(&mut text, opcode, parameters);
    text
}

pub(super) fn command(out: &mut String, opcode: Opcode, parameters: &[u32]) -> fmt::Result {
    match opcode.command().name {
        "" => write!(out, "opcode {:#04x}", opcode.0)?,
        name => out.push_str(name),
    }
    let whole = parameters.len() == opcode.parameters();
    arguments(out, if whole { Layout::of_command(opcode) } else { Layout::Words }, parameters, Width::Word)
}

/// The command whose port takes a write, if the write reaches one.
pub(super) fn port(width: Width, offset: u32) -> Option<Opcode> {
    Opcode::from_port(offset).filter(|opcode| width == Width::Word && opcode.port() == offset)
}

pub(super) fn record(out: &mut String, record: &Record<'_>) -> fmt::Result {
    match *record {
        Record::Write { width, offset, value } => register_write(out, width, offset, value),
        Record::Read { width, offset, expected, mask } => {
            write!(out, "read{} {}", 8 * width.bytes(), Place(offset))?;
            arguments(out, Layout::Words, &[expected], width)?;
            if mask == width.mask() { Ok(()) } else { write!(out, " mask={mask:#x}") }
        }
        Record::Burst(_) => out.write_str("fifo"),
        Record::Memory { space, offset, .. } => write!(out, "{space} {offset:#07x}"),
        Record::Run(cycles) => write!(out, "run {cycles}"),
        Record::Vblank => out.write_str("vblank"),
        Record::State(_) => out.write_str("state"),
        Record::Extension { op, argument, .. } => write!(out, "extension {op:#04x} {argument:#x}"),
        Record::End(_) => out.write_str("end"),
    }
}

fn register_write(out: &mut String, width: Width, offset: u32, value: u32) -> fmt::Result {
    let place = Place(offset);
    match port(width, offset) {
        Some(opcode) if opcode.parameters() == 1 => return command(out, opcode, &[value]),
        Some(opcode) if opcode.parameters() == 0 && value == 0 => return command(out, opcode, &[]),
        _ => {}
    }
    if place.width() != Some(width) || value > width.mask() || Opcode::from_port(offset).is_some() {
        write!(out, "write{} ", 8 * width.bytes())?;
    }
    write!(out, "{place}")?;
    arguments(out, Layout::of_write(place, width), &[value], width)
}

fn arguments(out: &mut String, layout: Layout, words: &[u32], width: Width) -> fmt::Result {
    match layout {
        Layout::Words => {
            let digits = 2 * width.bytes() as usize;
            words.iter().try_for_each(|word| write!(out, " 0x{word:0digits$x}"))
        }
        Layout::Matrix(columns) => words.iter().enumerate().try_for_each(|(index, &word)| {
            out.push_str(if index != 0 && index % columns == 0 { ", " } else { " " });
            Field::ENTRY.print(out, word)
        }),
        Layout::Fields(fields) => named_fields(out, fields, words),
    }
}

fn named_fields(out: &mut String, fields: &[Field], words: &[u32]) -> fmt::Result {
    let last = words.len() - 1;
    let mut unused = words[last];
    for field in fields {
        let value = field.get(words);
        if field.word() == last {
            unused ^= field.place(value);
        }
        match field.kind {
            Kind::Flag if value == 0 => continue,
            Kind::Flag => {
                out.extend([" ", field.name]);
                continue;
            }
            Kind::Choice(_) if fields.len() == 1 => out.push(' '),
            _ => out.extend([" ", field.name, "="]),
        }
        field.print(out, value)?;
    }
    if unused == 0 { Ok(()) } else { write!(out, " {UNUSED}={unused:#x}") }
}
