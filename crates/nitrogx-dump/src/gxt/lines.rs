//! Text to statements and tokens.

use std::io::{self, BufRead};

use crate::Fault;

/// The most bytes that a line of text may have, with the lines that continue it.
pub const MAX_LINE_SIZE: usize = 2 << 20;

/// The longest piece of a user's text that a message quotes, in characters.
const MAX_QUOTE: usize = 40;

/// A fault in a `.gxt` file, and where it is.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {cause}")]
pub struct Error {
    /// Counted from 1.
    pub line: u64,
    /// Counted from 1, in characters.
    pub column: usize,
    /// What is wrong there.
    pub cause: String,
}

/// Reads a line at a time, without its comment. A line that ends in a comma goes on in the next.
pub(super) struct Lines<R> {
    source: R,
    text: Vec<u8>,
    count: u64,
    after_return: bool,
}

impl<R: BufRead> Lines<R> {
    pub(super) fn new(source: R) -> Self {
        Self { source, text: Vec::new(), count: 0, after_return: false }
    }

    /// A fault at the end of the file.
    pub(super) fn error(&self, cause: String) -> Error {
        Error { line: self.count + 1, column: 1, cause }
    }

    pub(super) fn next(&mut self) -> Result<Option<Tokens<'_>>, Fault> {
        self.text.clear();
        let line = self.count + 1;
        let mut continued = true;
        while continued {
            let start = self.text.len();
            if !self.append_line()? {
                break;
            }
            self.text.truncate(start + comment_start(&self.text[start..]));
            continued = self.text[start..].trim_ascii_end().last().map_or(start != 0, |&last| last == b',');
            self.text.push(b'\n');
        }
        match self.text.utf8_chunks().next().map(|chunk| (Tokens::new(chunk.valid(), line), chunk.invalid())) {
            Some((tokens, [_, ..])) => Err(tokens.error_at(tokens.text.len(), "this is not UTF-8 text".into()).into()),
            chunk => Ok(chunk.map(|(tokens, _)| tokens)),
        }
    }

    /// Appends a line that ends in LF, CRLF or CR, if there is one.
    fn append_line(&mut self) -> Result<bool, Fault> {
        let start = self.text.len();
        loop {
            let buffer = match self.source.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Ok([]) if self.text.len() == start => return Ok(false),
                buffer => buffer?,
            };
            if std::mem::take(&mut self.after_return) && buffer.starts_with(b"\n") {
                self.source.consume(1);
                continue;
            }
            let end = memchr::memchr2(b'\n', b'\r', buffer);
            let (size, ended) = (end.unwrap_or(buffer.len()), end.is_some() || buffer.is_empty());
            self.text.extend_from_slice(&buffer[..size]);
            self.after_return = buffer.get(size) == Some(&b'\r');
            self.source.consume(size + usize::from(end.is_some()));
            if self.text.len() > MAX_LINE_SIZE {
                return Err(self.error(format!("the line is over the limit of {} MiB", MAX_LINE_SIZE >> 20)).into());
            } else if ended {
                self.count += 1;
                return Ok(true);
            }
        }
    }
}

fn comment_start(line: &[u8]) -> usize {
    let mut marks = memchr::memchr3_iter(b'#', b';', b'/', line);
    marks.find(|&at| line[at] != b'/' || line[at..].starts_with(b"//")).unwrap_or(line.len())
}

/// A word or a mark, and its byte offset in the line.
#[derive(Clone, Copy)]
pub(super) struct Token<'a> {
    pub(super) text: &'a str,
    start: usize,
}

impl Token<'_> {
    pub(super) fn is(&self, word: &str) -> bool {
        self.text.eq_ignore_ascii_case(word)
    }
}

fn is_mark(character: char) -> bool {
    matches!(character, '{' | '}' | '|' | '=')
}

fn is_space(character: char) -> bool {
    character.is_whitespace() || character == ','
}

/// The tokens of one line.
#[derive(Clone)]
pub(super) struct Tokens<'a> {
    text: &'a str,
    position: usize,
    /// The line's number, from 1.
    pub(super) line: u64,
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        let rest = self.text[self.position..].trim_start_matches(is_space);
        let size = match rest.chars().next()? {
            first if is_mark(first) => 1,
            _ => rest.find(|next| is_space(next) || is_mark(next)).unwrap_or(rest.len()),
        };
        let start = self.text.len() - rest.len();
        self.position = start + size;
        Some(Token { text: &rest[..size], start })
    }
}

impl<'a> Tokens<'a> {
    fn new(text: &'a str, line: u64) -> Self {
        Self { text, position: 0, line }
    }

    /// Takes the next token, if it is a word and not a mark.
    pub(super) fn word(&mut self) -> Option<Token<'a>> {
        let position = self.position;
        let word = self.next().filter(|token| !token.text.starts_with(is_mark));
        if word.is_none() {
            self.position = position;
        }
        word
    }

    /// Takes a word, and names what was wanted if there is none.
    pub(super) fn expect(&mut self, wanted: &str) -> Result<Token<'a>, Error> {
        self.word().ok_or_else(|| self.error_here(format!("expected {wanted}")))
    }

    /// Takes a mark, if it is next.
    pub(super) fn mark(&mut self, mark: char) -> bool {
        let rest = self.text[self.position..].trim_start_matches(is_space).strip_prefix(mark);
        rest.inspect(|rest| self.position = self.text.len() - rest.len()).is_some()
    }

    /// A fault just after the last token taken.
    pub(super) fn error_here(&self, cause: String) -> Error {
        self.error_at(self.position, cause)
    }

    /// A fault in a token, which the message quotes.
    pub(super) fn error(&self, token: Token<'_>, cause: impl std::fmt::Display) -> Error {
        let quote: String = token.text.chars().take(MAX_QUOTE).collect();
        let more = if quote.len() < token.text.len() { "..." } else { "" };
        self.error_at(token.start, format!("`{}{more}`: {cause}", quote.escape_debug()))
    }

    fn error_at(&self, offset: usize, cause: String) -> Error {
        let before = &self.text[..offset];
        let column = before.chars().rev().take_while(|&character| character != '\n').count() + 1;
        Error { line: self.line + before.matches('\n').count() as u64, column, cause }
    }
}
