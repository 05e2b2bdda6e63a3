//! What follows the name of a command or a register, to parameter words.

use std::ops::RangeInclusive;

use super::field::{Field, Kind};
use super::layout::Layout;
use super::lines::{Error, Token, Tokens};
use super::number;
use super::print::UNUSED;

const WORD: RangeInclusive<i64> = i32::MIN as i64..=u32::MAX as i64;

/// Takes a whole number within a range.
pub(super) fn integer(tokens: &mut Tokens<'_>, what: &str, range: RangeInclusive<i64>) -> Result<u32, Error> {
    let token = tokens.expect(what)?;
    let value = number::integer(token.text).filter(|value| range.contains(value));
    let cause = || format!("{what} must be a whole number from {} to {:#x}", range.start(), range.end());
    value.map(|value| value as u32).ok_or_else(|| tokens.error(token, cause()))
}

/// Takes 32 bits, signed or not.
pub(super) fn word(tokens: &mut Tokens<'_>) -> Result<u32, Error> {
    integer(tokens, "a word", WORD)
}

/// Fills `words`, which are zero, from the rest of the statement that starts with `name`.
pub(super) fn parse(tokens: &mut Tokens<'_>, name: Token<'_>, layout: Layout, words: &mut [u32]) -> Result<(), Error> {
    let numbers = bare_numbers(tokens.clone());
    match layout {
        Layout::Fields(fields) if numbers == 0 => return named(tokens, fields, words),
        Layout::Matrix(_) if numbers == words.len() => {
            for word in words {
                *word = value(tokens, &Field::ENTRY)?;
            }
        }
        Layout::Fields(fields) if numbers == in_order(fields).count() && fields.len() > 1 => {
            for field in in_order(fields) {
                words[field.word()] |= field.place(value(tokens, field)?);
            }
        }
        _ if numbers == words.len() => {
            for slot in words {
                *slot = word(tokens)?;
            }
        }
        _ => return Err(wrong_count(tokens, name, layout, words.len(), numbers)),
    }
    Ok(())
}

/// The fields that numbers without names fill: all of them, if none is a flag or a choice.
fn in_order(fields: &[Field]) -> impl Iterator<Item = &Field> {
    let numeric = !fields.iter().any(|field| matches!(field.kind, Kind::Flag | Kind::Choice(_)));
    fields.iter().filter(move |_| numeric)
}

fn bare_numbers(mut tokens: Tokens<'_>) -> usize {
    std::iter::from_fn(|| tokens.word()).take_while(|token| number::is_numeric(token.text)).count()
}

fn wrong_count(tokens: &mut Tokens<'_>, name: Token<'_>, layout: Layout, words: usize, found: usize) -> Error {
    if let Some(other) = tokens.nth(found).filter(|_| found < words) {
        return tokens.error(other, "expected a number");
    }
    let counted = |count: usize, noun: &str| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
    let wanted = match layout {
        Layout::Fields(fields) => format!("{} or the fields {}", counted(words, "raw word"), names(fields)),
        _ => counted(words, "number"),
    };
    tokens.error(name, format!("takes {wanted}, and has {}", counted(found, "number")))
}

fn names(fields: &[Field]) -> String {
    fields.iter().map(|field| field.name).collect::<Vec<_>>().join(", ")
}

fn value(tokens: &mut Tokens<'_>, field: &Field) -> Result<u32, Error> {
    let token = tokens.expect("a value")?;
    field.parse(token.text).map_err(|cause| tokens.error(token, cause))
}

/// `name=value` pairs, flags and choices, in any order. A field that is left out is zero.
fn named(tokens: &mut Tokens<'_>, fields: &[Field], words: &mut [u32]) -> Result<(), Error> {
    let last = words.len() - 1;
    let mut given = 0_u32;
    while let Some(name) = tokens.word() {
        let assigned = tokens.mark('=');
        let found = if assigned {
            fields.iter().position(|field| name.is(field.name)).map(|index| (index, None))
        } else {
            let keyword = |(index, field): (usize, &Field)| Some((index, Some(field.keyword(name.text)?)));
            fields.iter().enumerate().find_map(keyword).filter(|_| !number::is_numeric(name.text))
        };
        let (index, word, bits) = match found {
            Some((index, keyword)) => {
                let field = &fields[index];
                (index, field.word(), field.place(keyword.map_or_else(|| value(tokens, field), Ok)?))
            }
            None if assigned && name.is(UNUSED) => (fields.len(), last, unused(tokens, name, fields, last)?),
            None if assigned => return Err(tokens.error(name, format!("no such field; there are {}", names(fields)))),
            None => return Err(tokens.error(name, wanted_keyword(fields))),
        };
        if given & (1 << index) != 0 {
            return Err(tokens.error(name, "this field is given twice"));
        }
        given |= 1 << index;
        words[word] |= bits;
    }
    // A command's name alone is far more often a slip than a way to write zero.
    if given == 0 && !fields.iter().all(|field| matches!(field.kind, Kind::Flag)) {
        return Err(tokens.error_here(format!("expected the fields {}", names(fields))));
    }
    Ok(())
}

fn wanted_keyword(fields: &[Field]) -> String {
    match fields {
        [Field { kind: Kind::Choice(choices), .. }] => format!("expected one of {}", choices.join(", ")),
        _ => format!("expected a flag or name=value, of {}", names(fields)),
    }
}

fn unused(tokens: &mut Tokens<'_>, name: Token<'_>, fields: &[Field], last: usize) -> Result<u32, Error> {
    let bits = word(tokens)?;
    match fields.iter().find(|field| field.word() == last && field.place(u32::MAX) & bits != 0) {
        Some(field) => Err(tokens.error(name, format!("these bits include some of {}", field.name))),
        None => Ok(bits),
    }
}
