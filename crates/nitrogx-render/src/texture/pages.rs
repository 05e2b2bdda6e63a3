//! Sets of small pages of memory.

use core::ops::Range;

use super::MEMORY_SIZE;

pub(super) const PAGE: usize = 256;
pub(super) const PAGE_COUNT: usize = MEMORY_SIZE / PAGE;
/// The memory that one word of a set stands for: one palette slot, the smallest thing that a host maps.
pub(super) const BLOCK: usize = 64 * PAGE;

/// A bit for each page. Ranges are of bytes, and count every page that they touch.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Pages([u64; PAGE_COUNT / 64]);

impl Default for Pages {
    fn default() -> Self {
        Self([0; _])
    }
}

/// The words that a range touches, and its bits in each.
#[inline]
fn words(range: Range<usize>) -> impl Iterator<Item = (usize, u64)> {
    let (first, last) = (range.start / PAGE, range.end.saturating_sub(1) / PAGE);
    let end = if range.is_empty() { 0 } else { last / 64 + 1 };
    (first / 64..end).map(move |word| {
        let from_first = u64::MAX << first.saturating_sub(64 * word);
        (word, from_first & (u64::MAX >> (64 * word + 63).saturating_sub(last)))
    })
}

impl Pages {
    pub(super) fn from_fn(has_page: impl Fn(usize) -> bool) -> Self {
        Self(core::array::from_fn(|word| {
            (0..64).fold(0, |bits, bit| bits | (u64::from(has_page(64 * word + bit)) << bit))
        }))
    }

    #[inline]
    pub(crate) fn insert(&mut self, range: Range<usize>) {
        words(range).for_each(|(word, bits)| self.0[word] |= bits);
    }

    pub(super) fn remove(&mut self, range: Range<usize>) {
        words(range).for_each(|(word, bits)| self.0[word] &= !bits);
    }

    pub(super) fn intersects(&self, range: Range<usize>) -> bool {
        words(range).any(|(word, bits)| self.0[word] & bits != 0)
    }

    /// Adds the other's pages, and gives those that are new.
    pub(super) fn absorb(&mut self, other: &Self) -> Self {
        Self(core::array::from_fn(|word| {
            let new = other.0[word] & !self.0[word];
            self.0[word] |= new;
            new
        }))
    }

    /// The runs of pages, none of which crosses a [`BLOCK`].
    pub(super) fn runs(&self) -> impl Iterator<Item = Range<usize>> {
        self.0.iter().enumerate().flat_map(|(word, &bits)| {
            let mut bits = bits;
            core::iter::from_fn(move || {
                let first = (bits != 0).then(|| bits.trailing_zeros())?;
                let end = first + (bits >> first).trailing_ones();
                bits &= u64::MAX.unbounded_shl(end);
                Some(word * BLOCK + first as usize * PAGE..word * BLOCK + end as usize * PAGE)
            })
        })
    }
}
