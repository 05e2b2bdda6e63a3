//! An estimate of whether the console would draw a frame in time.
//!
//! The console draws into a buffer of 48 rows that the display empties. This follows Jakly's measurements, which are
//! work in progress. Times are in units of one pixel's.

use alloc::boxed::Box;

use fearless_simd::Simd;
use nitrogx_types::{HEIGHT, PolygonList, VectorLevel, dispatch};

use crate::raster::{Batch, Grid, MAX_ROWS};
use crate::shape::{Shape, is_on_screen, widest_span};

const ROW_COST: i32 = 4;
const SPAN_COST: i32 = 12;
const FREE_PIXELS: i32 = 4;
/// A polygon also costs this on the row under its last.
const BOTTOM_COST: i32 = 4;
const LEAST_PAIR_COST: i32 = 500;
const PAIR_OVERHEAD: i32 = 12;
const LINE_TIME: i32 = 1065;
const FIRST_READ: i32 = 52_440;
const BUFFER_ROWS: i32 = 48;

/// How the console's 48-row buffer would fare in one frame. It is an estimate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LineBudget {
    /// `RDLINES_COUNT`: the fewest rows that were buffered, less 2. An idle engine has 46.
    pub spare_rows: u8,
    /// `DISP3DCNT` bit 12: whether a row would have been cut short. This library draws it whole.
    pub underflows: bool,
}

fn span_cost(pixels: i32) -> i32 {
    SPAN_COST + (pixels - FREE_PIXELS).max(0)
}

impl LineBudget {
    const IDLE: Self = Self { spare_rows: BUFFER_ROWS as u8 - 2, underflows: false };

    /// Measures every span, unless a rough bound already shows that the buffer stays full.
    pub fn estimate(level: VectorLevel, list: &PolygonList, scratch: &mut BudgetScratch) -> Self {
        match Self::bound(list) {
            Self::IDLE => Self::IDLE,
            _ => Self::simulate(&dispatch!(level, simd => scratch.row_costs(simd, list))),
        }
    }

    /// What the budget would be if every span were as wide as its polygon. The truth is no worse.
    fn bound(list: &PolygonList) -> Self {
        let mut costs = [0; HEIGHT + 2];
        for polygon in list.polygons.iter().filter(|polygon| is_on_screen(polygon)) {
            let (shape, cost) = (Shape::of(polygon, 1), span_cost(widest_span(list.vertices_of(polygon)) as i32));
            costs[shape.first_row as usize] += cost;
            costs[shape.end_row as usize] += BOTTOM_COST - cost;
            costs[shape.end_row as usize + 1] -= BOTTOM_COST;
        }
        let mut cost = 0;
        Self::simulate(&core::array::from_fn(|y| {
            cost += costs[y];
            cost
        }))
    }

    fn simulate(costs: &[i32; HEIGHT]) -> Self {
        let read_time = |row: i32| FIRST_READ + LINE_TIME * row;
        let (mut budget, mut time) = (Self::IDLE, 0);
        for (y, [even, odd]) in (0..).step_by(2).zip(costs.as_chunks().0) {
            if y >= BUFFER_ROWS - 1 {
                time = read_time(y - (BUFFER_ROWS - 1)).max(time);
            }
            time += (ROW_COST + even.max(odd)).max(LEAST_PAIR_COST) + PAIR_OVERHEAD;
            if time > read_time(y - 1) - LINE_TIME {
                return Self { spare_rows: 0, underflows: true };
            }
            if time >= FIRST_READ {
                let buffered = y + 2 - (1 + (time - FIRST_READ) / LINE_TIME);
                budget.spare_rows = budget.spare_rows.min((buffered - 2) as u8);
            }
        }
        budget
    }
}

/// Buffers for [`LineBudget::estimate`], made when it first needs them.
#[derive(Debug, Default)]
pub struct BudgetScratch(Option<Box<Batch>>);

impl BudgetScratch {
    fn row_costs<S: Simd>(&mut self, simd: S, list: &PolygonList) -> [i32; HEIGHT] {
        let (batch, grid) = (self.0.get_or_insert_with(bytemuck::zeroed_box), Grid::console(1, list.w_buffering));
        let measure = |batch: &mut Batch, costs: &mut [i32; HEIGHT]| {
            batch.measure(simd, grid, |y, pixels| costs[y] += span_cost(pixels));
        };
        let mut costs = [0; HEIGHT];
        for polygon in list.polygons.iter().filter(|polygon| is_on_screen(polygon)) {
            let shape = Shape::of(polygon, 1);
            if let Some(cost) = costs.get_mut(usize::from(polygon.bottom)).filter(|_| polygon.bottom > polygon.top) {
                *cost += BOTTOM_COST;
            }
            for top in (shape.first_row.into()..shape.end_row.into()).step_by(MAX_ROWS) {
                let rows = shape.rows_within(&(top..top + MAX_ROWS as i32));
                if !batch.has_room(&rows) {
                    measure(batch, &mut costs);
                }
                batch.add(&shape, &list.vertices, grid, &rows);
            }
        }
        measure(batch, &mut costs);
        costs
    }
}
