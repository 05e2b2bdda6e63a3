//! The stencil that shadows use.
//!
//! The console has two stencil rows, for even and odd y, which last from row to row and from frame to frame. A mask
//! clears its row first, unless the span before it was a mask's too. Here every row has its own stencil, so that rows
//! can be drawn together. That is the same thing unless a row uses the stencil without having cleared it; the plan
//! finds such rows, and they are handed what the rows above them left.

use alloc::vec::Vec;
use core::ops::Range;

use nitrogx_types::WIDTH;
use serde::{Deserialize, Serialize};

use crate::Scale;
use crate::shape::Shape;
use crate::style::Landing;

/// A shadow may touch the top layer.
pub(crate) const TOP: i32 = 1;
/// A shadow may touch the second layer.
pub(crate) const SECOND: i32 = 2;

/// All that the rendering engine carries from one frame to the next.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stencil {
    /// For even and for odd rows.
    #[serde(with = "nitrogx_types::packed::value")]
    rows: [[u8; WIDTH]; 2],
    /// Whether the last span drawn was a mask's.
    pub(crate) after_mask: bool,
}

impl Default for Stencil {
    fn default() -> Self {
        Self { rows: [[0; _]; _], after_mask: false }
    }
}

/// The two stencil rows while a frame is drawn, at its scale.
#[derive(Debug, Default)]
pub(crate) struct Carried {
    pub(crate) rows: [Vec<u8>; 2],
    /// The row of the picture that each was last taken from.
    pub(crate) taken_from: [Option<usize>; 2],
}

impl Carried {
    pub(crate) fn start_frame(&mut self, stencil: &Stencil, scale: Scale) {
        self.taken_from = [None; 2];
        for (row, native) in self.rows.iter_mut().zip(&stencil.rows) {
            row.resize(scale.width(), 0);
            if scale == Scale::NATIVE {
                row.copy_from_slice(native);
            } else {
                row.chunks_mut(scale.factor()).zip(native).for_each(|(pixels, &bits)| pixels.fill(bits));
            }
        }
    }

    /// What a native frame leaves, given what each of its threads carried last.
    pub(crate) fn finish<'a>(all: impl Iterator<Item = &'a Self>, before: &Stencil, after_mask: bool) -> Stencil {
        let (mut stencil, mut lowest) = (Stencil { after_mask, ..before.clone() }, [None; 2]);
        for (carried, parity) in all.flat_map(|carried| [(carried, 0), (carried, 1)]) {
            if carried.taken_from[parity] > lowest[parity] {
                lowest[parity] = carried.taken_from[parity];
                stencil.rows[parity].copy_from_slice(&carried.rows[parity]);
            }
        }
        stencil
    }
}

/// How one row uses the stencil.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct RowUse {
    /// Whether the span before its first mask or shadow is a mask's.
    pub(crate) after_mask: bool,
    /// Whether it uses what an earlier row left.
    pub(crate) inherits: bool,
    /// Whether it has a mask, and so leaves something new.
    pub(crate) writes: bool,
}

/// How a frame uses the stencil.
#[derive(Debug, Default)]
pub(crate) struct StencilPlan {
    /// The first mask or shadow, or else the number of shapes.
    pub(crate) first_shape: usize,
    /// Empty if there is none.
    pub(crate) rows: Vec<RowUse>,
    pub(crate) ends_after_mask: bool,
}

/// A bit for each of `rows`, counted from row `first`. They must lie within 64 rows of it.
#[inline(always)]
fn row_bits(rows: &Range<i32>, first: i32) -> u64 {
    let count = (rows.end - rows.start).max(0) as u32;
    (!u64::MAX.unbounded_shl(count)).unbounded_shl((rows.start - first) as u32)
}

impl StencilPlan {
    pub(crate) fn prepare(&mut self, shapes: &[Shape], scale: Scale, after_mask: bool) {
        self.rows.clear();
        self.rows.reserve(scale.height());
        self.ends_after_mask = after_mask && shapes.is_empty();
        let is_shadow = |shape: &Shape| Landing::of(shape.paint).uses_stencil();
        let first_shape = shapes.iter().position(is_shadow).unwrap_or(shapes.len());
        self.first_shape = first_shape;
        if first_shape == shapes.len() {
            return;
        }
        self.ends_after_mask = after_mask;
        for first in (0..scale.height() as i32).step_by(64) {
            // A bit for each of 64 rows.
            let bits_of = |shape: &Shape| row_bits(&shape.rows_within(&(first..first + 64)), first);

            let (before, after) = shapes.split_at(first_shape);
            let mut drawn_first = 0;
            for shape in before {
                drawn_first |= bits_of(shape);
                if drawn_first == u64::MAX {
                    break;
                }
            }
            let [mut drawn, mut starts_with_mask, mut ends_with_mask, mut masked, mut early_shadow] =
                [drawn_first, 0, 0, 0, 0];
            for shape in after {
                let rows = bits_of(shape);
                if Landing::of(shape.paint) == Landing::Mask {
                    starts_with_mask |= rows & !drawn;
                    ends_with_mask |= rows;
                    masked |= rows;
                } else {
                    ends_with_mask &= !rows;
                    early_shadow |= if is_shadow(shape) { rows & !masked } else { 0 };
                }
                drawn |= rows;
            }
            for row in (0..64).map(|bit| 1 << bit) {
                let after_mask = self.ends_after_mask;
                let inherits = early_shadow & row != 0 || (after_mask && starts_with_mask & row != 0);
                self.rows.push(RowUse {
                    after_mask: after_mask && drawn_first & row == 0,
                    inherits,
                    writes: masked & row != 0,
                });
                self.ends_after_mask = if drawn & row == 0 { after_mask } else { ends_with_mask & row != 0 };
            }
        }
    }

    /// The end of the longest run from the start of `rows` in which no row needs what another leaves.
    pub(crate) fn independent_end(&self, rows: Range<usize>) -> usize {
        let mut is_written = [false; 2];
        let depends = |&y: &usize| {
            let depends = self.rows[y].inherits && is_written[y % 2];
            is_written[y % 2] |= self.rows[y].writes;
            depends
        };
        rows.clone().find(depends).unwrap_or(rows.end)
    }
}
