//! The layout of an `.ndsfd` file.

use bytemuck::{Pod, Zeroable};
use nitrogx::gxd::Width;
use nitrogx::{Opcode, register};

use super::Error;
use super::banks::{BANKS, Banks};

/// The first bytes of a file.
pub(crate) const MAGIC: [u8; 5] = *b"NTRFD";

/// The command that stands for a write to `DISP_1DOT_DEPTH`, as the console's player has it.
pub(super) const ONE_DOT_DEPTH: Opcode = Opcode(0x72);
/// The same, as melonDS has it.
const MELONDS_ONE_DOT_DEPTH: Opcode = Opcode(0xFF);

/// The latched registers but `DISP3DCNT`, in the file's order: offset, width, and how many in a row.
pub(super) const REGISTERS: [(u32, Width, u32); 8] = [
    (register::EDGE_COLOR, Width::Halfword, 8),
    (register::ALPHA_TEST_REF, Width::Byte, 1),
    (register::CLEAR_COLOR, Width::Word, 1),
    (register::CLEAR_DEPTH, Width::Halfword, 2),
    (register::FOG_COLOR, Width::Word, 1),
    (register::FOG_OFFSET, Width::Halfword, 1),
    (register::FOG_TABLE, Width::Byte, 32),
    (register::TOON_TABLE, Width::Halfword, 32),
];

/// As the parameters of `MTX_LOAD_4x4`.
pub(super) type Matrix = [u32; 16];

/// What follows the header: the latched registers, then the geometry engine's state as command parameters.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, packed)]
pub(super) struct State {
    pub(super) display_control: u16,
    pub(super) registers: [u8; 127],
    pub(super) one_dot_depth: u16,
    pub(super) active_attributes: u32,
    pub(super) pending_attributes: u32,
    pub(super) color: u32,
    pub(super) viewport: u32,
    pub(super) projection_stack: Matrix,
    pub(super) position_stack: [Matrix; 32],
    pub(super) vector_stack: [Matrix; 32],
    pub(super) texture_stack: Matrix,
    pub(super) projection: Matrix,
    pub(super) position: Matrix,
    pub(super) vector: Matrix,
    pub(super) texture: Matrix,
    pub(super) matrix_mode: u32,
    pub(super) primitive: u32,
    pub(super) vertex_xy: u32,
    pub(super) vertex_z: u16,
    pub(super) texcoord: u32,
    pub(super) texture_parameters: u32,
    pub(super) palette_base: u32,
    pub(super) diffuse_ambient: u32,
    pub(super) specular_emission: u32,
    pub(super) shininess: [u32; 32],
    pub(super) light_vectors: [u32; 4],
    pub(super) light_colors: [u32; 4],
    pub(super) previous_swap: u32,
}

/// Unpacked commands.
#[derive(Default)]
pub(super) struct Commands {
    opcodes: Vec<Opcode>,
    parameters: Vec<u32>,
}

impl Commands {
    pub(super) fn push(&mut self, opcode: Opcode, parameters: &[u32]) {
        // The bus writes this register a byte at a time, and only the last value counts.
        if opcode == ONE_DOT_DEPTH && self.opcodes.pop_if(|last| *last == ONE_DOT_DEPTH).is_some() {
            self.parameters.pop();
        }
        self.opcodes.push(opcode);
        self.parameters.extend(parameters);
    }

    pub(super) fn append(&mut self, other: &Self) {
        self.opcodes.extend(&other.opcodes);
        self.parameters.extend(&other.parameters);
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (Opcode, &[u32])> {
        let mut rest = self.parameters.as_slice();
        self.opcodes.iter().map_while(move |&opcode| Some((opcode, rest.split_off(..opcode.parameters())?)))
    }

    /// Their size in a file.
    pub(super) fn size(&self) -> usize {
        self.opcodes.len() + 4 * self.parameters.len()
    }
}

/// One frame.
pub(super) struct File {
    pub(super) state: Box<State>,
    pub(super) banks: Banks,
    pub(super) commands: Commands,
}

/// What is left of a file.
struct Parts<'a> {
    rest: &'a [u8],
    offset: u64,
}

impl<'a> Parts<'a> {
    fn error(&self, cause: impl Into<String>) -> Error {
        Error { offset: self.offset, cause: cause.into() }
    }

    fn take(&mut self, size: usize, part: &str) -> Result<&'a [u8], Error> {
        let taken =
            self.rest.split_off(..size).ok_or_else(|| self.error(format!("the file is cut short in {part}")))?;
        self.offset += size as u64;
        Ok(taken)
    }

    fn value<T: Pod>(&mut self, part: &str) -> Result<T, Error> {
        self.take(size_of::<T>(), part).map(bytemuck::pod_read_unaligned)
    }

    /// Takes a field of the header that must be zero.
    fn zero<T: Pod + Into<u32>>(&mut self, name: &str) -> Result<(), Error> {
        let offset = self.offset;
        match self.value::<T>("the header")?.into() {
            0 => Ok(()),
            other => {
                Err(Error { offset, cause: format!("the file has {name} {other}, and this release reads {name} 0") })
            }
        }
    }

    fn commands(&mut self) -> Result<Commands, Error> {
        let [count, parameter_count]: [u32; 2] = self.value("the counts of commands and parameters")?;
        let start = self.offset;
        let opcodes = self.take(count as usize, "the commands")?.iter().map(|&byte| Opcode(byte));
        let opcodes: Vec<_> =
            opcodes.map(|opcode| if opcode == MELONDS_ONE_DOT_DEPTH { ONE_DOT_DEPTH } else { opcode }).collect();
        let fault = |index: usize, cause| Err(Error { offset: start + index as u64, cause });
        if let Some(index) = opcodes.iter().position(|opcode| opcode.command().name.is_empty()) {
            return fault(index, format!("{:?} is not a command", opcodes[index]));
        }
        match opcodes.iter().position(|&opcode| opcode == Opcode::SWAP_BUFFERS) {
            Some(index) if index + 1 == opcodes.len() => {}
            Some(index) => return fault(index, "SWAP_BUFFERS is not the last command".into()),
            None => return fault(opcodes.len(), "the commands do not end with SWAP_BUFFERS".into()),
        }
        let needed: usize = opcodes.iter().map(|opcode| opcode.parameters()).sum();
        if needed != parameter_count as usize {
            return Err(
                self.error(format!("the commands take {needed} parameters, and the file counts {parameter_count}"))
            );
        }
        Ok(Commands { opcodes, parameters: bytemuck::pod_collect_to_vec(self.take(4 * needed, "the parameters")?) })
    }
}

impl File {
    /// Reads bytes that start at `offset` in their file.
    pub(super) fn parse(bytes: &[u8], offset: u64) -> Result<Self, Error> {
        let mut parts = Parts { rest: bytes, offset };
        if !bytes.starts_with(&MAGIC) {
            return Err(parts.error("this is not an .ndsfd frame dump"));
        }
        parts.take(MAGIC.len(), "the header")?;
        parts.zero::<u16>("version")?;
        parts.zero::<u8>("compression")?;
        let state = Box::new(parts.value("the state")?);
        let mut banks = Banks { control: parts.value("VRAMCNT")?, ..Banks::default() };
        for (index, bank) in BANKS.iter().enumerate() {
            if bank.is_stored(banks.control[index]) {
                banks.contents[index] = parts.take(bank.size, &format!("bank {}", bank.name))?.to_vec();
            }
        }
        let commands = parts.commands()?;
        if parts.rest.is_empty() {
            Ok(Self { state, banks, commands })
        } else {
            Err(parts.error("there is data after the parameters"))
        }
    }

    pub(super) fn encode(&self) -> Vec<u8> {
        let Commands { opcodes, parameters } = &self.commands;
        let version_and_compression = [0; 3];
        let mut bytes =
            [&MAGIC[..], &version_and_compression, bytemuck::bytes_of(&*self.state), &self.banks.control].concat();
        bytes.extend(self.banks.contents.iter().flatten());
        bytes.extend(bytemuck::bytes_of(&[opcodes.len() as u32, parameters.len() as u32]));
        bytes.extend(opcodes.iter().map(|opcode| opcode.0));
        bytes.extend(bytemuck::cast_slice(parameters));
        bytes
    }
}
