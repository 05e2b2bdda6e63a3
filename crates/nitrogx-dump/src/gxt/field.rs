//! One field of a parameter, to and from text.

use std::fmt::{self, Write};

use nitrogx::bits;

use super::number::{self, Real};

/// How a field's bits are written.
#[derive(Clone, Copy)]
pub(super) enum Kind {
    /// One bit, which is set if the name is there.
    Flag,
    Unsigned,
    Signed,
    Binary,
    /// In hex, and multiplied by this many bytes.
    Address(u32),
    /// Signed, with this many bits of fraction.
    Fixed(u32),
    /// A component of a unit vector: 1.9 fixed point, where `1.0` stands for the largest value.
    Direction,
    /// A name for each value.
    Choice(&'static [&'static str]),
}

const DIRECTION_FRACTION: u32 = 9;

/// Some bits of one word of a parameter.
#[derive(Clone, Copy)]
pub(super) struct Field {
    pub(super) name: &'static str,
    /// Counted through all the words.
    pub(super) low: u32,
    pub(super) count: u32,
    pub(super) kind: Kind,
}

impl Field {
    /// An entry of a matrix.
    pub(super) const ENTRY: Self = Self { name: "an entry", low: 0, count: 32, kind: Kind::Fixed(12) };

    /// Which word holds the field.
    pub(super) fn word(&self) -> usize {
        (self.low / 32) as usize
    }

    pub(super) fn get(&self, words: &[u32]) -> u32 {
        bits::field(words[self.word()], self.low % 32, self.count)
    }

    /// The field's bits within its word, with this value.
    pub(super) fn place(&self, value: u32) -> u32 {
        bits::field(value, 0, self.count) << (self.low % 32)
    }

    pub(super) fn print(&self, out: &mut impl Write, value: u32) -> fmt::Result {
        let signed = bits::signed_field(value, 0, self.count);
        match self.kind {
            Kind::Flag | Kind::Unsigned => write!(out, "{value}"),
            Kind::Signed => write!(out, "{signed}"),
            Kind::Binary => write!(out, "{value:#06b}"),
            Kind::Address(unit) => write!(out, "{:#x}", value * unit),
            Kind::Fixed(fraction) => write!(out, "{}", Real(signed, fraction)),
            Kind::Direction => write!(out, "{}", Real(signed, DIRECTION_FRACTION)),
            Kind::Choice(names) => out.write_str(names[value as usize]),
        }
    }

    /// The value that a word stands for on its own: a flag's name, or one of a field's choices.
    pub(super) fn keyword(&self, word: &str) -> Option<u32> {
        match self.kind {
            Kind::Flag => self.name.eq_ignore_ascii_case(word).then_some(1),
            Kind::Choice(names) => (0..).zip(names).find(|(_, name)| name.eq_ignore_ascii_case(word)).map(|(at, _)| at),
            _ => None,
        }
    }

    /// Reads a value, or says what it should have been.
    pub(super) fn parse(&self, text: &str) -> Result<u32, String> {
        self.value(text).ok_or_else(|| format!("{} must be {}", self.name, self.range()))
    }

    fn value(&self, text: &str) -> Option<u32> {
        let half = 1_i64 << (self.count - 1);
        let unsigned = |value: i64| (0..2 * half).contains(&value).then_some(value as u32);
        let signed = |value: i64| (-half..half).contains(&value).then_some(value as u32);
        match self.kind {
            Kind::Flag | Kind::Unsigned | Kind::Binary => unsigned(number::integer(text)?),
            Kind::Address(unit) => {
                let address = number::integer(text).filter(|address| address % i64::from(unit) == 0)?;
                unsigned(address / i64::from(unit))
            }
            Kind::Signed | Kind::Fixed(_) | Kind::Direction if number::is_bits(text) => {
                number::integer(text).and_then(|value| signed(value).or(unsigned(value)))
            }
            Kind::Signed => signed(number::integer(text)?),
            Kind::Fixed(fraction) => signed(number::real(text, fraction)?),
            Kind::Direction => {
                number::real(text, DIRECTION_FRACTION).and_then(|value| signed(value - i64::from(value == half)))
            }
            Kind::Choice(names) => match (number::integer(text), number::integer(names[0])) {
                (Some(size), Some(_)) => self.keyword(&size.to_string()),
                (Some(index), None) => unsigned(index),
                (None, _) => self.keyword(text),
            },
        }
    }

    fn range(&self) -> String {
        let half = 1 << (self.count - 1);
        let (least, most, note) = match self.kind {
            Kind::Choice(names) => return format!("one of {}", names.join(", ")),
            Kind::Flag | Kind::Unsigned | Kind::Binary | Kind::Address(1) => (0, u32::MAX, String::new()),
            Kind::Address(unit) => (0, u32::MAX, format!(", and a multiple of {unit}")),
            Kind::Signed => (half, half - 1, String::new()),
            Kind::Fixed(_) | Kind::Direction => (half, half - 1, format!(", or {} raw bits in hex", self.count)),
        };
        let [least, most] = [least, most].map(|value| {
            let mut text = String::new();
            _ = self.print(&mut text, bits::field(value, 0, self.count));
            text
        });
        format!("from {least} to {most}{note}")
    }
}
