//! A command that ran, and its place in the dump.

use std::collections::HashMap;
use std::path::Path;

use nitrogx::Opcode;
use nitrogx_dump::{Error, gxt};

#[derive(Debug, PartialEq, Eq)]
pub(super) struct Command {
    pub(super) opcode: Opcode,
    pub(super) parameters: Vec<u32>,
    /// Where its first parameter is, in the uncompressed dump.
    pub(super) offset: u64,
}

/// The line of each command, if the dump is text.
pub(super) struct Lines(HashMap<u64, u64>);

impl Lines {
    pub(super) fn find<'a>(dump: &Path, commands: impl Iterator<Item = &'a Command>) -> Result<Self, Error> {
        let offsets: Vec<_> = commands.map(|command| command.offset).collect();
        let lines = offsets.iter().zip(gxt::line_numbers(dump, &offsets)?);
        Ok(Self(lines.filter_map(|(&offset, line)| Some((offset, line?))).collect()))
    }

    /// A command's place, and the command as `.gxt` writes it.
    pub(super) fn show(&self, Command { opcode, parameters, offset }: &Command) -> String {
        let place = self.0.get(offset).map_or_else(|| format!("byte {offset}"), |line| format!("line {line}"));
        format!("{place}: {}", gxt::format_command(*opcode, parameters))
    }
}
