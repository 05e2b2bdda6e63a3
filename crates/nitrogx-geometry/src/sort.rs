//! The drawing order.

use alloc::vec::Vec;

use nitrogx_types::{PolygonFlags, PolygonList};

const INDEX_BITS: u32 = PolygonList::MAX_POLYGONS.ilog2();

#[derive(Clone, Debug, Default)]
pub(crate) struct Scratch([Vec<u32>; 2]);

/// Opaque polygons first, then translucent ones; each group by bottom row and then by top row, stably.
/// With `manual` set, translucent polygons keep the order in which they came.
pub(crate) fn sort(list: &mut PolygonList, manual: bool, Scratch([keyed, by_top]): &mut Scratch) {
    // A radix sort in two passes, of words that hold a polygon's index, its top row, and its group and bottom row.

    let (mut top_starts, mut bottom_starts) = ([0; 256], [0; 512]);
    let count = list.polygons.len();
    keyed.resize(PolygonList::MAX_POLYGONS, 0);
    by_top.resize(PolygonList::MAX_POLYGONS, 0);
    for ((polygon, word), index) in list.polygons.iter().zip(keyed.iter_mut()).zip(0..) {
        let translucent = polygon.flags.contains(PolygonFlags::TRANSLUCENT);
        let rows = if translucent & manual {
            0
        } else {
            (u32::from(polygon.top) << 24) | (u32::from(polygon.bottom) << INDEX_BITS)
        };
        *word = rows | (u32::from(translucent) << (INDEX_BITS + 8)) | index;
        top_starts[top(*word)] += 1;
        bottom_starts[bottom(*word)] += 1;
    }
    counts_to_starts(&mut top_starts);
    counts_to_starts(&mut bottom_starts);
    for &word in &keyed[..count] {
        by_top[advance(&mut top_starts[top(word)])] = word;
    }
    list.order.resize(count, 0);
    for &word in &by_top[..count] {
        list.order[advance(&mut bottom_starts[bottom(word)])] = (word % (1 << INDEX_BITS)) as u16;
    }
}

fn top(word: u32) -> usize {
    (word >> 24) as usize
}

fn bottom(word: u32) -> usize {
    (word >> INDEX_BITS) as usize % 512
}

fn counts_to_starts(counts: &mut [u16]) {
    let mut start = 0;
    for count in counts {
        start += core::mem::replace(count, start);
    }
}

fn advance(place: &mut u16) -> usize {
    *place += 1;
    usize::from(*place - 1)
}
