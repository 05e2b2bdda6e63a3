//! The vector helpers of both engines. A vector has 4, 8 or 16 lanes of 32 bits, as the level allows.

use fearless_simd::i32x4;
use fearless_simd::prelude::*;

/// Lanes of `i32`. Arithmetic on them wraps.
pub type Ints<S> = <S as Simd>::i32s;
/// Lanes of `f32`.
pub type Floats<S> = <S as Simd>::f32s;
/// Lanes of `bool`.
pub type Mask<S> = <S as Simd>::mask32s;
/// The same bits as [`Ints`], as two `i16` in each lane.
pub type Halves<S> = <S as Simd>::i16s;

/// The most lanes that any level has.
pub const MAX_LANES: usize = 16;

/// Runs a block with the instructions of level `$simd` enabled. All that the block calls must be inlined into it.
#[doc(hidden)]
#[macro_export]
macro_rules! kernel {
    ($simd:expr, $body:block) => {
        $simd.vectorize(
            #[inline(always)]
            move || $body,
        )
    };
}

/// Each lane's number.
pub const LANE_NUMBERS: [i32; MAX_LANES] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];

/// What a level's token can do, beyond what `fearless_simd` gives it.
pub trait Lanes: Simd {
    /// How many lanes a vector has.
    const LANES: usize = Ints::<Self>::LEN;

    #[inline(always)]
    fn int(self, value: i32) -> Ints<Self> {
        Ints::<Self>::splat(self, value)
    }

    #[inline(always)]
    fn float(self, value: f32) -> Floats<Self> {
        Floats::<Self>::splat(self, value)
    }

    #[inline(always)]
    fn mask(self, value: bool) -> Mask<Self> {
        Mask::<Self>::splat(self, value)
    }

    #[inline(always)]
    fn load(self, values: &[i32], at: usize) -> Ints<Self> {
        Ints::<Self>::from_slice(self, &values[at..at + Self::LANES])
    }

    #[inline(always)]
    fn store(self, values: &mut [i32], at: usize, vector: Ints<Self>) {
        vector.store_slice(&mut values[at..at + Self::LANES]);
    }

    /// Sixteen bytes, repeated across a vector.
    #[inline(always)]
    fn repeat(self, block: [i32; 4]) -> Ints<Self> {
        Ints::<Self>::block_splat(i32x4::load_array(self, block))
    }

    /// Loads one group of four words for each lane, and gives one vector for each word of the group.
    #[inline(always)]
    fn load_groups(self, words: &[i32]) -> [Ints<Self>; 4] {
        let words = &words[..4 * Self::LANES];
        let (a, b) = (self.load(words, 0), self.load(words, Self::LANES));
        self.ungroup([a, b, self.load(words, 2 * Self::LANES), self.load(words, 3 * Self::LANES)])
    }

    /// [`load_groups`](Self::load_groups) on words that are already in vectors.
    #[inline(always)]
    fn ungroup(self, [a, b, c, d]: [Ints<Self>; 4]) -> [Ints<Self>; 4] {
        let ((even_low, odd_low), (even_high, odd_high)) = (a.deinterleave(b), c.deinterleave(d));
        let ((first, third), (second, fourth)) = (even_low.deinterleave(even_high), odd_low.deinterleave(odd_high));
        [first, second, third, fourth]
    }

    /// The inverse of [`ungroup`](Self::ungroup).
    #[inline(always)]
    fn group(self, [first, second, third, fourth]: [Ints<Self>; 4]) -> [Ints<Self>; 4] {
        let ((even_low, even_high), (odd_low, odd_high)) = (first.interleave(third), second.interleave(fourth));
        let ((a, b), (c, d)) = (even_low.interleave(odd_low), even_high.interleave(odd_high));
        [a, b, c, d]
    }

    /// The inverse of [`load_groups`](Self::load_groups).
    #[inline(always)]
    fn store_groups(self, words: &mut [i32], vectors: [Ints<Self>; 4]) {
        let words = &mut words[..4 * Self::LANES];
        for (index, vector) in self.group(vectors).into_iter().enumerate() {
            self.store(words, index * Self::LANES, vector);
        }
    }

    #[inline(always)]
    fn to_float(self, value: Ints<Self>) -> Floats<Self> {
        value.to_float()
    }

    /// Rounds toward zero. Processors disagree on lanes outside the range of `i32`.
    #[inline(always)]
    fn truncate(self, value: Floats<Self>) -> Ints<Self> {
        value.to_int()
    }

    #[inline(always)]
    fn halves(self, value: Ints<Self>) -> Halves<Self> {
        value.bitcast()
    }

    #[inline(always)]
    fn join(self, halves: Halves<Self>) -> Ints<Self> {
        halves.bitcast()
    }

    /// Packs the low 16 bits of two values into each lane.
    #[inline(always)]
    fn pair(self, low: Ints<Self>, high: Ints<Self>) -> Ints<Self> {
        (low & 0xFFFF) | (high << 16)
    }

    /// `a.low * b.low + a.high * b.high`, on two [`pair`](Self::pair)s of signed numbers.
    #[inline(always)]
    fn dot(self, a: Ints<Self>, b: Ints<Self>) -> Ints<Self> {
        self.halves(a).pairwise_dot_product(self.halves(b))
    }

    /// Shifts zeros in from the left.
    #[inline(always)]
    fn shift_down(self, value: Ints<Self>, places: u32) -> Ints<Self> {
        (value.cast_unsigned() >> places).cast_signed()
    }

    /// Sign-extends the low `bits`.
    #[inline(always)]
    fn signed(self, value: Ints<Self>, bits: u32) -> Ints<Self> {
        (value << (32 - bits)) >> (32 - bits)
    }

    /// Whether any of `bits` is set.
    #[inline(always)]
    fn has(self, value: Ints<Self>, bits: i32) -> Mask<Self> {
        (value & bits).simd_ne(0)
    }

    /// `value` where `mask` is set, and 0 elsewhere.
    #[inline(always)]
    fn when(self, mask: Mask<Self>, value: Ints<Self>) -> Ints<Self> {
        mask.select(value, self.int(0))
    }

    /// The float whose bits a lane holds.
    #[inline(always)]
    fn as_float(self, bits: Ints<Self>) -> Floats<Self> {
        bits.bitcast()
    }

    /// The inverse of [`as_float`](Self::as_float).
    #[inline(always)]
    fn as_bits(self, value: Floats<Self>) -> Ints<Self> {
        value.bitcast()
    }

    /// `numerator / divisor`, exact for a numerator from 0 to 2^24: one rounding cannot then reach the next integer.
    #[inline(always)]
    fn divide_short(self, numerator: Ints<Self>, divisor: Floats<Self>) -> Ints<Self> {
        self.truncate(self.to_float(numerator) / divisor)
    }

    /// [`divide_short`](Self::divide_short) for a numerator from -2^24, rounded down.
    #[inline(always)]
    fn divide_floor(self, numerator: Ints<Self>, divisor: Floats<Self>) -> Ints<Self> {
        let sign = numerator >> 31;
        self.divide_short(numerator ^ sign, divisor) ^ sign
    }

    /// `(numerator << shift) / divisor`, exact for a numerator from 0, a divisor from 1 to 2^30, and a quotient under
    /// 2^19. The shifted numerator need not fit 32 bits.
    ///
    /// The bias outweighs the four roundings, so the estimate is right or one too high, and the sign of the
    /// remainder tells which.
    #[inline(always)]
    fn divide(self, numerator: Ints<Self>, shift: u32, divisor: Ints<Self>) -> Ints<Self> {
        const BIAS: f32 = 1.0 + 1.0 / (1 << 21) as f32;
        let scaled = self.to_float(numerator) * (BIAS * (1 << shift) as f32);
        let estimate = self.truncate(scaled / self.to_float(divisor));
        estimate + (((numerator << shift) - estimate * divisor) >> 31)
    }

    /// The low 32 bits of `(numerator << shift) / divisor`, exact for any unsigned numerator, a divisor from 1 to 2^25,
    /// a shift up to 7, and an unshifted quotient up to 2^31.
    ///
    /// A low estimate leaves a remainder that is small enough for [`divide`](Self::divide).
    #[inline(always)]
    fn divide_wide(self, numerator: Ints<Self>, shift: u32, divisor: Ints<Self>) -> Ints<Self> {
        const BIAS: f32 = 1.0 - 1.0 / (1 << 21) as f32;
        let low = self.to_float(self.shift_down(numerator, 1)) * (2.0 * BIAS);
        let estimate = self.truncate(low / self.to_float(divisor));
        (estimate << shift) + self.divide(numerator - estimate * divisor, shift, divisor)
    }

    /// Whether the level has no vector instructions, so that a shuffle costs a load for each byte.
    #[inline(always)]
    fn is_scalar(self) -> bool {
        self.level().is_fallback()
    }

    /// Gives each lane the lane of `values` whose number is in all four of its bytes in `lanes`.
    #[inline(always)]
    fn permute(self, values: Ints<Self>, lanes: Ints<Self>) -> Ints<Self> {
        // AVX2 moves whole lanes with one instruction, and bytes with four.
        #[cfg(target_arch = "x86_64")]
        if let fearless_simd::Level::Avx2(avx2) = self.level() {
            use fearless_simd::{Avx2, i32x8};
            fearless_simd::kernel!(
                #[inline(always)]
                fn permute(avx2: Avx2, values: i32x8<Avx2>, lanes: i32x8<Avx2>) -> i32x8<Avx2> {
                    core::arch::x86_64::_mm256_permutevar8x32_epi32(values.into(), lanes.into()).simd_into(avx2)
                }
            );
            let (values, lanes) =
                (i32x8::from_slice(avx2, values.as_slice()), i32x8::from_slice(avx2, lanes.as_slice()));
            return Ints::<Self>::from_slice(self, permute(avx2, values, lanes).as_slice());
        }
        values.swizzle_dyn(((lanes << 2) + 0x0302_0100).to_bytes())
    }

    /// Replaces each lane by that entry of `table`, whose length is 16 times a power of two. A lane beyond the table
    /// gets some entry.
    #[inline(always)]
    fn look_up<const N: usize>(self, table: &[u8; N], index: Ints<Self>) -> Ints<Self> {
        if self.is_scalar() {
            return Ints::<Self>::from_fn(self, |lane| table[index[lane] as usize % N].into());
        }
        let (within, mut entry) = ((index & 15).to_bytes(), index);
        for (number, part) in (0..).zip(table.as_chunks::<16>().0) {
            let found = self.repeat(bytemuck::cast(*part)).swizzle_dyn_within_blocks(within);
            entry = if number == 0 { found } else { index.simd_ge(16 * number).select(found, entry) };
        }
        entry & 0xFF
    }
}

impl<S: Simd> Lanes for S {}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{VectorLevel, dispatch};

    /// Every divisor to 600, then ever larger steps to `limit`.
    fn divisors(limit: u64) -> impl Iterator<Item = u64> {
        core::iter::successors(Some(1), |divisor| Some(divisor + 1 + divisor / 600)).take_while(move |&d| d <= limit)
    }

    /// Numerators on either side of each multiple of the divisor, where rounding goes wrong first.
    fn numerators(divisor: u64, shift: u32, largest_quotient: u64) -> impl Iterator<Item = u64> {
        let quotients = (0..32).flat_map(move |bits| [largest_quotient >> bits, (largest_quotient >> bits) * 5 / 7]);
        quotients.flat_map(move |quotient| {
            let exact = (quotient * divisor) >> shift;
            [exact.saturating_sub(1), exact, exact + 1]
        })
    }

    #[test]
    fn divide_is_exact_in_its_range() {
        for level in VectorLevel::available() {
            for (shift, divisor) in divisors(1 << 30).enumerate().map(|(n, divisor)| (n as u32 % 20, divisor)) {
                for numerator in numerators(divisor, shift, (1 << 19) - 1) {
                    let want = (numerator << shift) / divisor;
                    if numerator < 1 << 31 && want < 1 << 19 {
                        let (n, d) = (numerator as i32, divisor as i32);
                        let got = dispatch!(level, simd => simd.divide(simd.int(n), shift, simd.int(d))[0]);
                        assert_eq!(got, want as i32, "({numerator} << {shift}) / {divisor} at {level}");
                    }
                }
            }
        }
    }

    #[test]
    fn divide_floor_is_exact_in_its_range() {
        for level in VectorLevel::available() {
            for divisor in 1..=8192 {
                for size in numerators(divisor, 0, (1 << 24) / divisor).filter(|&size| size <= 1 << 24) {
                    for (n, d) in [(size as i32, divisor as i32), (-(size as i32), divisor as i32)] {
                        let got = dispatch!(level, simd => simd.divide_floor(simd.int(n), simd.float(d as f32))[0]);
                        assert_eq!(got, n.div_euclid(d), "{n} / {d} at {level}");
                    }
                }
            }
        }
    }

    #[test]
    fn divide_wide_is_exact_in_its_range() {
        for level in VectorLevel::available() {
            for divisor in divisors(1 << 25) {
                for numerator in numerators(divisor, 0, u64::from(u32::MAX) / divisor.max(2) + 1) {
                    if numerator < 1 << 32 && numerator / divisor <= 1 << 31 {
                        let (n, d) = (numerator as i32, divisor as i32);
                        let got = dispatch!(level, simd => simd.divide_wide(simd.int(n), 7, simd.int(d))[0]);
                        assert_eq!(got, ((numerator << 7) / divisor) as i32, "{numerator} / {divisor} at {level}");
                    }
                }
            }
        }
    }
}
