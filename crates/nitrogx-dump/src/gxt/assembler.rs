//! Statements to records.

use nitrogx::Opcode;
use nitrogx::gxd::{Header, MAX_ARGUMENT, Record, Space, Width, Writer};

use super::arguments::{self, integer};
use super::block::{Block, Burst, Command, Holder};
use super::layout::Layout;
use super::lines::{Error, Token, Tokens};
use super::place::Place;

const WIDTHS: [(&str, Width); 3] = [("8", Width::Byte), ("16", Width::Halfword), ("32", Width::Word)];

/// Takes a file's lines in order, and builds plain `.gxd` bytes.
#[derive(Default)]
pub(super) struct Assembler {
    /// From the first statement to `end`.
    writer: Option<Writer>,
    /// What the `gxt` line says. A file that has one must have an `end` too.
    header: Option<Header>,
    /// The open block, and the line that opened it.
    block: Option<(Block, u64)>,
    /// From `end` on, the last bytes.
    tail: Option<Vec<u8>>,
}

impl Assembler {
    pub(super) fn line(&mut self, mut tokens: Tokens<'_>) -> Result<(), Error> {
        while let Some(token) = tokens.next() {
            match &mut self.block {
                Some((block, _)) if !token.is("}") => block.take(token, &mut tokens)?,
                _ if self.tail.is_some() => return Err(tokens.error(token, "nothing may follow `end`")),
                _ => {
                    self.statement(token, &mut tokens)?;
                    if self.block.is_none()
                        && let Some(extra) = tokens.next()
                    {
                        return Err(tokens.error(extra, "expected the end of the line"));
                    }
                }
            }
        }
        Ok(())
    }

    /// Ends the file, or says why it cannot end here.
    pub(super) fn finish(&mut self) -> Result<(), String> {
        match (&self.block, self.header) {
            _ if self.tail.is_some() => Ok(()),
            (Some((_, line)), _) => Err(format!("the block that opens on line {line} has no `}}`")),
            (None, Some(_)) => Err("the dump is cut short: it has a `gxt` line and no `end`".into()),
            (None, None) if self.writer.is_none() => Err("the file has no statements".into()),
            (None, None) => {
                self.end();
                Ok(())
            }
        }
    }

    /// Takes the bytes of the whole records so far.
    pub(super) fn take(&mut self) -> Vec<u8> {
        self.writer.as_mut().map(Writer::take).or(self.tail.as_mut().map(std::mem::take)).unwrap_or_default()
    }

    /// How many bytes the open block has so far.
    pub(super) fn open_size(&self) -> usize {
        self.block.as_ref().map_or(0, |(block, _)| block.size())
    }

    fn writer(&mut self) -> &mut Writer {
        self.writer.get_or_insert_with(|| Writer::new(self.header.unwrap_or_default()))
    }

    fn end(&mut self) {
        self.writer();
        self.tail = self.writer.take().map(Writer::finish);
    }

    fn statement(&mut self, name: Token<'_>, tokens: &mut Tokens<'_>) -> Result<(), Error> {
        if name.is("gxt") {
            self.header_line(name, tokens)?;
        } else if let Some((block, _)) = self.block.take() {
            self.writer().record(&block.record());
        } else if let Some(command) = Command::parse(name, tokens)? {
            if Opcode::from_port(command.opcode.port()).is_none() {
                return Err(tokens.error(name, "this has no port, so it must be in a fifo block"));
            }
            self.writer().command(command.opcode, command.parameters());
        } else if let Some(block) = open_block(name, tokens)? {
            self.writer();
            self.block = Some((block, tokens.line));
        } else if name.is("end") {
            self.end();
        } else if name.is("run") && !self.header.is_some_and(|header| header.timed) {
            return Err(tokens.error(name, "time passes only in a dump that starts with `gxt 1 timed`"));
        } else {
            let record = one_line_record(name, tokens)?;
            self.writer().record(&record);
        }
        Ok(())
    }

    fn header_line(&mut self, name: Token<'_>, tokens: &mut Tokens<'_>) -> Result<(), Error> {
        if self.writer.is_some() {
            return Err(tokens.error(name, "this must be the first statement"));
        }
        let version = tokens.expect("a version, 1")?;
        if !version.is("1") {
            return Err(tokens.error(version, "this release reads version 1"));
        }
        let timed = tokens.word();
        if let Some(other) = timed.filter(|word| !word.is("timed")) {
            return Err(tokens.error(other, "expected `timed` or the end of the line"));
        }
        self.header = Some(Header { timed: timed.is_some() });
        self.writer();
        Ok(())
    }
}

/// Takes a statement up to its brace, if it is one that opens a block.
fn open_block(name: Token<'_>, tokens: &mut Tokens<'_>) -> Result<Option<Block>, Error> {
    let space = [("texture", Space::Texture), ("palette", Space::Palette)].into_iter().find(|(word, _)| name.is(word));
    let bytes = |holder| Block::Bytes(holder, Vec::new());
    let block = if let Some((_, space)) = space {
        bytes(Holder::Memory(space, integer(tokens, "an address", 0..=space.size() as i64)?))
    } else if name.is("fifo") {
        Block::Burst(Burst::default())
    } else if name.is("state") {
        bytes(Holder::State)
    } else if name.is("extension") {
        let op = integer(tokens, "a record type", 0x60..=0x7F)? as u8;
        bytes(Holder::Extension(op, integer(tokens, "an argument", 0..=MAX_ARGUMENT.into())?))
    } else {
        return Ok(None);
    };
    if tokens.mark('{') { Ok(Some(block)) } else { Err(tokens.error_here("expected `{`".into())) }
}

fn one_line_record(name: Token<'_>, tokens: &mut Tokens<'_>) -> Result<Record<'static>, Error> {
    if name.is("vblank") {
        Ok(Record::Vblank)
    } else if name.is("run") {
        Ok(Record::Run(integer(tokens, "a number of cycles", 0..=MAX_ARGUMENT.into())?))
    } else if let Some(width) = access(name, "write") {
        let (token, place) = place(tokens)?;
        Ok(Record::Write { width, offset: place.0, value: written(tokens, token, place, width)? })
    } else if let Some(width) = access(name, "read") {
        read(tokens, width)
    } else {
        natural_write(name, tokens)
    }
}

/// The width of `write16`, `read8` and the like.
fn access(name: Token<'_>, verb: &str) -> Option<Width> {
    let (_, size) = name.text.split_at_checked(verb.len()).filter(|(start, _)| start.eq_ignore_ascii_case(verb))?;
    WIDTHS.iter().find(|(bits, _)| *bits == size).map(|&(_, width)| width)
}

fn place<'a>(tokens: &mut Tokens<'a>) -> Result<(Token<'a>, Place), Error> {
    let token = tokens.expect("a register")?;
    Ok((token, Place::parse(token.text).map_err(|cause| tokens.error(token, cause))?))
}

fn written(tokens: &mut Tokens<'_>, name: Token<'_>, place: Place, width: Width) -> Result<u32, Error> {
    let mut value = [0];
    arguments::parse(tokens, name, Layout::of_write(place, width), &mut value)?;
    Ok(value[0])
}

fn read(tokens: &mut Tokens<'_>, width: Width) -> Result<Record<'static>, Error> {
    let (offset, expected) = (place(tokens)?.1.0, arguments::word(tokens)?);
    let mask = match tokens.word() {
        Some(name) if name.is("mask") && tokens.mark('=') => arguments::word(tokens)?,
        Some(other) => return Err(tokens.error(other, "expected `mask=` or the end of the line")),
        None => width.mask(),
    };
    Ok(Record::Read { width, offset, expected, mask })
}

/// A statement that starts with a register's name, and writes it at its own width.
fn natural_write(name: Token<'_>, tokens: &mut Tokens<'_>) -> Result<Record<'static>, Error> {
    let place =
        Place::named(name.text).unwrap_or_else(|| Err("no command, register or statement has this name".into()));
    let place = place.map_err(|cause| tokens.error(name, cause))?;
    let width = place.width().ok_or_else(|| tokens.error(name, "put write8, write16 or write32 in front of this"))?;
    let value = written(tokens, name, place, width)?;
    // A negative number fits if only copies of its sign are cut off.
    if value > width.mask() && !value > width.mask() / 2 {
        return Err(tokens.error(name, format!("{value:#x} does not fit its {} bits", 8 * width.bytes())));
    }
    Ok(Record::Write { width, offset: place.0, value: value & width.mask() })
}
