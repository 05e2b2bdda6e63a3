//! The drawing order.

use nitrogx_types::{Polygon, PolygonFlags, PolygonList};

/// Opaque polygons first, then translucent ones; each group by bottom row and then by top row, stably.
/// With `manual` set, translucent polygons keep the order in which they came.
pub(crate) fn sort(list: &mut PolygonList, manual: bool, scratch: &mut [u16; PolygonList::MAX_POLYGONS]) {
    let digits = |polygon: &Polygon| {
        let translucent = polygon.flags.contains(PolygonFlags::TRANSLUCENT);
        let [top, bottom] = if translucent && manual { [0, 0] } else { [polygon.top, polygon.bottom] };
        (usize::from(top), usize::from(bottom) + 256 * usize::from(translucent))
    };

    // A radix sort in two passes.
    let (mut by_top, mut by_bottom) = ([0; 256], [0; 512]);
    for (top, bottom) in list.polygons.iter().map(digits) {
        by_top[top] += 1;
        by_bottom[bottom] += 1;
    }
    counts_to_starts(&mut by_top);
    counts_to_starts(&mut by_bottom);
    for (index, (top, _)) in (0..).zip(list.polygons.iter().map(digits)) {
        scratch[advance(&mut by_top[top])] = index;
    }
    list.order.resize(list.polygons.len(), 0);
    for &index in &scratch[..list.polygons.len()] {
        let (_, bottom) = digits(&list.polygons[usize::from(index)]);
        list.order[advance(&mut by_bottom[bottom])] = index;
    }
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
