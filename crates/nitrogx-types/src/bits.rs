//! Fields of a register or a command parameter.

/// The `count` bits of `word` from bit `low` up.
#[inline]
pub const fn field(word: u32, low: u32, count: u32) -> u32 {
    (word >> low) & (u32::MAX >> (32 - count))
}

/// [`field`], sign-extended.
#[inline]
pub const fn signed_field(word: u32, low: u32, count: u32) -> i32 {
    ((word << (32 - low - count)) as i32) >> (32 - count)
}

/// Whether bit `index` of `word` is set.
#[inline]
pub const fn bit(word: u32, index: u32) -> bool {
    (word >> index) & 1 != 0
}

/// The two signed 16-bit halves of a parameter, low first.
#[inline]
pub const fn halves(word: u32) -> [i16; 2] {
    [word as i16, (word >> 16) as i16]
}

/// The inverse of [`halves`].
#[inline]
pub const fn from_halves([low, high]: [i16; 2]) -> u32 {
    (low as u16 as u32) | ((high as u16 as u32) << 16)
}

/// The three signed 10-bit components of a parameter, low first.
#[inline]
pub const fn tens(word: u32) -> [i32; 3] {
    [signed_field(word, 0, 10), signed_field(word, 10, 10), signed_field(word, 20, 10)]
}
