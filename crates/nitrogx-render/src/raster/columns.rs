//! Tables with one array for each field, so that a vector holds one field of many edges or spans.

use bytemuck::Zeroable;
use fearless_simd::prelude::*;
use fearless_simd::u8x16;
use nitrogx_types::lanes::{Ints, Lanes, MAX_LANES};

use super::MAX_ROWS;

/// One field's array. Any `u8` can index a whole vector of it, so no access needs a bounds check.
#[derive(Clone, Copy, Debug, Zeroable)]
#[repr(C, align(64))]
pub(super) struct Column(pub(super) [i32; 256 + MAX_LANES]);

/// Each span's edge, or each span's shape.
#[derive(Debug, Zeroable)]
pub(super) struct SpanMap([u8; 256 + MAX_ROWS]);

impl SpanMap {
    /// Gives one shape's worth of spans the same item. The next call writes over those that are not its own.
    #[inline(always)]
    pub(super) fn set_from(&mut self, span: u8, item: u8) {
        self.0[span.into()..][..MAX_ROWS].fill(item);
    }

    #[inline(always)]
    pub(super) fn picker<S: Simd>(&self, simd: S, first_span: u8) -> Picker<S> {
        Picker::new(simd, &self.0[first_span.into()..])
    }
}

/// Fetches, for each of a vector of spans, a field of its edge or its shape.
///
/// Consecutive spans have the same one or the next, so one load and one shuffle serve them all.
#[derive(Clone, Copy)]
pub(super) struct Picker<S: Simd> {
    /// The first few spans' items: all that the scalar level has lanes for.
    items: [u8; 4],
    lanes: Ints<S>,
}

impl<S: Simd> Picker<S> {
    #[inline(always)]
    fn new(simd: S, items: &[u8]) -> Self {
        const LANE_OF_BYTE: [i32; MAX_LANES] = {
            let (mut lanes, mut lane) = ([0; MAX_LANES], 0);
            while lane < MAX_LANES {
                lanes[lane] = lane as i32 * 0x0101_0101;
                lane += 1;
            }
            lanes
        };
        let block = S::u8s::block_splat(u8x16::from_slice(simd, &items[..MAX_LANES]));
        let (each, first) = (simd.load(&LANE_OF_BYTE, 0).to_bytes(), simd.int(0).to_bytes());
        let ahead = block.swizzle_dyn_within_blocks(each) - block.swizzle_dyn_within_blocks(first);
        Self { items: [items[0], items[1], items[2], items[3]], lanes: ahead.bitcast::<Ints<S>>() & 0x0F0F_0F0F }
    }

    #[inline(always)]
    pub(super) fn pick(self, simd: S, column: &Column) -> Ints<S> {
        if simd.is_scalar() {
            return Ints::<S>::from_fn(simd, |lane| column.0[usize::from(self.items[lane % 4])]);
        }
        simd.permute(simd.load(&column.0, self.items[0].into()), self.lanes)
    }
}

/// Declares a struct that is a table as `Name<Column>`, and a vector's worth of it as `Name<Ints<S>>`.
macro_rules! columns {
    ($(#[$doc:meta])* struct $name:ident { $($(#[$field_doc:meta])* $field:ident,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, bytemuck::Zeroable)]
        pub(super) struct $name<T> { $($(#[$field_doc])* pub(super) $field: T,)* }

        #[allow(dead_code, reason = "a table of edges is picked from, and one of spans is read by rows")]
        impl $name<$crate::raster::columns::Column> {
            #[inline(always)]
            pub(super) fn store<S: Simd>(&mut self, simd: S, at: u8, values: $name<Ints<S>>) {
                $(simd.store(&mut self.$field.0, at.into(), values.$field);)*
            }

            #[inline(always)]
            pub(super) fn load<S: Simd>(&self, simd: S, at: u8) -> $name<Ints<S>> {
                $name { $($field: simd.load(&self.$field.0, at.into()),)* }
            }

            #[inline(always)]
            pub(super) fn pick<S: Simd>(&self, simd: S, picker: $crate::raster::columns::Picker<S>) -> $name<Ints<S>> {
                $name { $($field: picker.pick(simd, &self.$field),)* }
            }

            /// The four spans from `at` on, as the four rows of a tile.
            #[inline(always)]
            pub(super) fn rows<S: Simd>(&self, simd: S, at: u8) -> $name<Ints<S>> {
                $name { $($field: simd.repeat(bytemuck::pod_read_unaligned(bytemuck::cast_slice(&self.$field.0[at.into()..][..4]))),)* }
            }
        }
    };
}

pub(super) use columns;
