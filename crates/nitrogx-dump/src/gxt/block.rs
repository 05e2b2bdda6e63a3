//! What stands between braces: the commands of a burst, or bytes.

use nitrogx::Opcode;
use nitrogx::gxd::{MAX_ARGUMENT, MAX_BLOB_SIZE, Record, Space};

use super::arguments;
use super::layout::Layout;
use super::lines::{Error, Token, Tokens};

/// The most parameters that a command has.
const MAX_PARAMETERS: usize = 32;

/// A command as a statement gives it.
pub(super) struct Command {
    pub(super) opcode: Opcode,
    words: [u32; MAX_PARAMETERS],
}

impl Command {
    /// Takes the rest of a statement, if `name` starts a command.
    pub(super) fn parse(name: Token<'_>, tokens: &mut Tokens<'_>) -> Result<Option<Self>, Error> {
        let opcode = match Opcode::from_name(name.text) {
            Some(opcode) => opcode,
            None if name.is("opcode") => Opcode(arguments::integer(tokens, "an opcode", 0..=u8::MAX.into())? as u8),
            None => return Ok(None),
        };
        let mut words = [0; MAX_PARAMETERS];
        arguments::parse(tokens, name, Layout::of_command(opcode), &mut words[..opcode.parameters()])?;
        Ok(Some(Self { opcode, words }))
    }

    pub(super) fn parameters(&self) -> &[u32] {
        &self.words[..self.opcode.parameters()]
    }
}

/// Packs commands four to a word.
#[derive(Default)]
pub(super) struct Burst {
    words: Vec<u32>,
    /// The command word that has room, and how many opcodes it has.
    open: Option<(usize, u32)>,
}

impl Burst {
    fn take(&mut self, name: Token<'_>, tokens: &mut Tokens<'_>) -> Result<(), Error> {
        if name.is("|") {
            self.open = None;
        } else if name.is("word") {
            self.open = None;
            self.words.push(arguments::word(tokens)?);
        } else {
            let unknown = "expected a command, `word`, or the `}` that ends the fifo block";
            let command = Command::parse(name, tokens)?.ok_or_else(|| tokens.error(name, unknown))?;
            let (index, count) = self.open.unwrap_or((self.words.len(), 0));
            if count == 0 {
                self.words.push(0);
            }
            self.words[index] |= u32::from(command.opcode.0) << (8 * count);
            self.open = Some((index, count + 1)).filter(|_| count < 3);
            self.words.extend(command.parameters());
        }
        if self.words.len() > MAX_ARGUMENT as usize {
            return Err(tokens.error(name, format!("the burst is over the limit of {MAX_ARGUMENT} words")));
        }
        Ok(())
    }
}

/// Which record some bytes belong to.
#[derive(Clone, Copy)]
pub(super) enum Holder {
    Memory(Space, u32),
    State,
    Extension(u8, u32),
}

/// A record whose closing brace is still to come.
pub(super) enum Block {
    Burst(Burst),
    Bytes(Holder, Vec<u8>),
}

impl Block {
    /// Takes what starts with `token`.
    pub(super) fn take(&mut self, token: Token<'_>, tokens: &mut Tokens<'_>) -> Result<(), Error> {
        let (holder, bytes) = match self {
            Self::Burst(burst) => return burst.take(token, tokens),
            Self::Bytes(holder, bytes) => (*holder, bytes),
        };
        for pair in token.text.as_bytes().chunks(2) {
            let digit = |index| pair.get(index).and_then(|&digit| char::from(digit).to_digit(16));
            let byte = digit(0).zip(digit(1)).map(|(high, low)| (16 * high + low) as u8);
            bytes.push(byte.ok_or_else(|| tokens.error(token, "expected bytes as pairs of hex digits, or `}`"))?);
        }
        match holder {
            Holder::Memory(space, offset) if offset as usize + bytes.len() > space.size() => {
                Err(tokens.error(token, format!("this is past the end of {space} memory")))
            }
            _ if bytes.len() > MAX_BLOB_SIZE as usize => {
                Err(tokens.error(token, format!("the record is over the limit of {MAX_BLOB_SIZE} bytes")))
            }
            _ => Ok(()),
        }
    }

    /// The record so far.
    pub(super) fn record(&self) -> Record<'_> {
        match *self {
            Self::Burst(ref burst) => Record::Burst(&burst.words),
            Self::Bytes(Holder::Memory(space, offset), ref bytes) => Record::Memory { space, offset, bytes },
            Self::Bytes(Holder::State, ref bytes) => Record::State(bytes),
            Self::Bytes(Holder::Extension(op, argument), ref bytes) => Record::Extension { op, argument, bytes },
        }
    }

    /// How many bytes of the record the text so far accounts for.
    pub(super) fn size(&self) -> usize {
        match self {
            Self::Burst(burst) => 4 + 4 * burst.words.len(),
            Self::Bytes(_, bytes) => 8 + bytes.len(),
        }
    }
}
