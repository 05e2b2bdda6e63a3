//! Numbers, to and from text.

use std::fmt;

/// The radix that a prefix gives, and the digits after it.
fn split_radix(text: &str) -> (u32, &str) {
    match text.as_bytes() {
        [b'0', b'x' | b'X', ..] => (16, &text[2..]),
        [b'0', b'b' | b'B', ..] => (2, &text[2..]),
        _ => (10, text),
    }
}

fn magnitude(text: &str) -> &str {
    text.strip_prefix(['-', '+']).unwrap_or(text)
}

/// Whether the text starts as a number does.
pub(super) fn is_numeric(text: &str) -> bool {
    magnitude(text).starts_with(|first: char| first.is_ascii_digit() || first == '.')
}

/// Whether a number is in hex or binary, and so gives a fixed-point field's raw bits.
pub(super) fn is_bits(text: &str) -> bool {
    split_radix(magnitude(text)).0 != 10
}

/// A whole number of up to 32 bits and a sign: decimal, `0x` hex or `0b` binary, with `_` between digits if wanted.
pub(super) fn integer(text: &str) -> Option<i64> {
    let (radix, digits) = split_radix(magnitude(text));
    let mut digits = digits.chars().filter(|&digit| digit != '_');
    let first = digits.next()?.to_digit(radix)?;
    let value = digits.try_fold(first, |value, digit| value.checked_mul(radix)?.checked_add(digit.to_digit(radix)?))?;
    Some(if text.starts_with('-') { -i64::from(value) } else { value.into() })
}

/// A decimal number, to the nearest step of a fixed point with `fraction` bits.
pub(super) fn real(text: &str, fraction: u32) -> Option<i64> {
    let value = text.parse::<f64>().ok().filter(|value| value.is_finite())?;
    Some((value * f64::from(1 << fraction)).round() as i64)
}

/// A fixed-point value and its bits of fraction. It is shown exactly if four decimal places can do that, and otherwise
/// rounded to four, which still tell each step of 1/4096 from the next.
pub(super) struct Real(pub(super) i32, pub(super) u32);

impl fmt::Display for Real {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(value, fraction) = *self;
        let mut rest = (u64::from(value.unsigned_abs()) * 10_000 + (1 << (fraction - 1))) >> fraction;
        let mut places = 4;
        while places > 1 && rest.is_multiple_of(10) {
            (rest, places) = (rest / 10, places - 1);
        }
        let (sign, unit) = (if value < 0 { "-" } else { "" }, 10_u64.pow(places as u32));
        write!(formatter, "{sign}{}.{:0places$}", rest / unit, rest % unit)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_fraction_survives_four_places() {
        for fraction in [4, 6, 9, 12] {
            for value in (-9000..9000).chain(i32::MIN..i32::MIN + 5000).chain(i32::MAX - 5000..=i32::MAX) {
                assert_eq!(real(&Real(value, fraction).to_string(), fraction), Some(value.into()));
            }
        }
    }
}
