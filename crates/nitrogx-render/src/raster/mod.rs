//! The rasteriser: shapes in, pixels in the planes out.
//!
//! Work moves in batches from one tight loop to the next, so that each loop fills its vectors and seldom branches:
//!
//! 1. `edges` walks each shape's two sides, and prepares the edges, one to a lane.
//! 2. `spans` applies the fill rules and interpolates down the edges, one span to a lane.
//! 3. `strips` takes the spans four rows at a time, and lists their tiles.
//! 4. `queue` drops the tiles that cannot pass the depth test, interpolates across the rest, and fetches their texels.
//! 5. `shade` colours them, and `land` tests, blends and stores them, in order.

mod columns;
mod console;
mod edges;
mod land;
mod queue;
mod shade;
mod smooth;
mod spans;
mod strips;

use alloc::boxed::Box;
use core::ops::Range;

use fearless_simd::prelude::*;
use nitrogx_types::lanes::{Ints, Mask};
use nitrogx_types::{DisplayControl, Vertex, WIDTH, kernel};

use self::columns::Picker;
use self::console::Console;
use self::edges::{Corners, Run, Side, Slope};
pub(crate) use self::land::Landed;
use self::queue::Queue;
use self::smooth::Smooth;
pub(crate) use self::spans::Batch;
use self::spans::Extent;
use self::strips::{Head, TileList};
use crate::band::Job;
use crate::inspect::Inspection;
use crate::planes::Planes;
use crate::shape::{Shape, ShapeFlags};

/// The most rows of one shape that go into a batch.
pub(crate) const MAX_ROWS: usize = 64;

/// The coordinates that a batch's shapes are in.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Grid {
    /// The fraction bits in a vertex's position.
    subpixel_bits: u32,
    /// How many of the picture's pixels one unit spans.
    enlargement: i32,
    /// `2^16 / enlargement`, rounded up.
    reciprocal: i32,
    /// The screen's width in units.
    width: i32,
    w_buffering: bool,
}

impl Grid {
    /// For shapes that are drawn as the console draws them, in a picture of `scale` times the size.
    pub(crate) fn console(scale: usize, w_buffering: bool) -> Self {
        let (enlargement, reciprocal) = (scale as i32, 0x1_0000_usize.div_ceil(scale) as i32);
        Self { subpixel_bits: Vertex::SUBPIXEL_BITS, enlargement, reciprocal, width: WIDTH as i32, w_buffering }
    }

    fn smooth(scale: usize, w_buffering: bool) -> Self {
        Self { subpixel_bits: 0, width: (WIDTH * scale) as i32, ..Self::console(1, w_buffering) }
    }

    /// From units to the picture's pixels.
    #[inline(always)]
    fn enlarge<V: core::ops::Mul<i32, Output = V>>(self, units: V) -> V {
        if self.enlargement == 1 { units } else { units * self.enlargement }
    }

    /// From the picture's pixels to units. Exact up to 8192.
    #[inline(always)]
    fn shrink<V: core::ops::Mul<i32, Output = V> + core::ops::Shr<u32, Output = V>>(self, pixels: V) -> V {
        if self.enlargement == 1 { pixels } else { (pixels * self.reciprocal) >> 16 }
    }
}

/// The values at one end of a span, in the interpolation's own formats.
#[derive(Clone, Copy)]
struct Values<S: Simd> {
    x: Ints<S>,
    w: Ints<S>,
    depth: Ints<S>,
    s: Ints<S>,
    t: Ints<S>,
    red: Ints<S>,
    green: Ints<S>,
    blue: Ints<S>,
}

impl<S: Simd> Values<S> {
    #[inline(always)]
    fn choose(mask: Mask<S>, if_true: Self, if_false: Self) -> Self {
        macro_rules! each {
            ($($field:ident),*) => { Self { $($field: mask.select(if_true.$field, if_false.$field)),* } };
        }
        each!(x, w, depth, s, t, red, green, blue)
    }
}

/// How values get from a polygon's vertices to its pixels. All else about rasterising is the same at any scale.
trait Interpolation {
    const IS_SMOOTH: bool;

    /// The same grid, with what this interpolation implies spelt out for the compiler.
    #[inline(always)]
    fn narrow(grid: Grid) -> Grid {
        if Self::IS_SMOOTH {
            Grid { subpixel_bits: 0, enlargement: 1, ..grid }
        } else {
            Grid { subpixel_bits: Vertex::SUBPIXEL_BITS, ..grid }
        }
    }

    fn prepare_edges<S: Simd>(
        simd: S,
        side: &mut Side,
        at: u8,
        ends: [Corners<S>; 2],
        slope: &Slope<Ints<S>>,
        grid: Grid,
    );
    fn down_edge<S: Simd>(
        simd: S,
        side: &Side,
        picker: Picker<S>,
        run: &Run<S>,
        is_left: bool,
        grid: Grid,
    ) -> Values<S>;
    fn prepare_spans<S: Simd>(
        simd: S,
        batch: &mut Batch,
        at: u8,
        ends: [Values<S>; 2],
        extent: &Extent<Ints<S>>,
        tie_bits: Ints<S>,
        grid: Grid,
    );
    /// Whether a span's values go linearly from end to end, and not in perspective.
    fn is_linear<S: Simd>(simd: S, ends: [Values<S>; 2]) -> Mask<S>;
    /// A tile's depth keys, and how its pixels weigh the two ends of their spans.
    fn across_span<S: Simd>(simd: S, batch: &Batch, head: Head, x: Ints<S>, w_buffering: bool) -> (Ints<S>, Ints<S>);
    /// s and t in whole texels, as a pair.
    fn texel<S: Simd>(simd: S, batch: &Batch, head: Head, weights: Ints<S>) -> Ints<S>;
    /// The vertex colour's 6-bit channels, each plus one: red and blue as a pair, and green.
    fn color<S: Simd>(simd: S, batch: &Batch, head: Head, weights: Ints<S>) -> [Ints<S>; 2];
    /// The same, for a tile with no [`GRADIENT`](crate::style::TileFlags::GRADIENT).
    fn flat_color<S: Simd>(simd: S, batch: &Batch, head: Head) -> [Ints<S>; 2];
}

/// Where shapes are being drawn.
pub(crate) struct Target<'a> {
    pub(crate) job: &'a Job<'a>,
    pub(crate) planes: &'a mut Planes,
    /// At most [`MAX_ROWS`] rows of the picture.
    pub(crate) rows: Range<i32>,
    /// For each of those rows, whether the last span drawn was a mask's. `None` ahead of the first shadow.
    pub(crate) after_mask: Option<u64>,
    pub(crate) inspection: Option<&'a mut Inspection>,
}

#[derive(Debug)]
pub(crate) struct Rasterizer {
    batch: Box<Batch>,
    tiles: Box<TileList>,
    queue: Box<Queue>,
}

impl Default for Rasterizer {
    fn default() -> Self {
        Self { batch: bytemuck::zeroed_box(), tiles: bytemuck::zeroed_box(), queue: bytemuck::zeroed_box() }
    }
}

impl Rasterizer {
    /// Draws some shapes, in order.
    pub(crate) fn draw<S: Simd>(&mut self, simd: S, target: &mut Target<'_>, mut shapes: &[Shape]) {
        while let Some(shape) = shapes.first() {
            shapes = if shape.flags.contains(ShapeFlags::SMOOTH) {
                self.draw_batch::<S, Smooth>(simd, target, shapes)
            } else {
                self.draw_batch::<S, Console>(simd, target, shapes)
            };
        }
    }

    /// Draws as many shapes as make one batch, and gives back the rest.
    fn draw_batch<'a, S: Simd, I: Interpolation>(
        &mut self,
        simd: S,
        target: &mut Target<'_>,
        shapes: &'a [Shape],
    ) -> &'a [Shape] {
        let Job { plan, scene, .. } = target.job;
        let (scale, w_buffering) = (plan.scale.factor(), scene.polygons.w_buffering);
        let (grid, vertices, reach) = if I::IS_SMOOTH {
            // Thick edges are found from the spans above and below.
            (Grid::smooth(scale, w_buffering), &plan.upscaler.vertices, target.job.edge_thickness() - 1)
        } else {
            (Grid::console(scale, w_buffering), &scene.polygons.vertices, 0)
        };
        let taken = fill::<S, I>(simd, &mut self.batch, shapes, vertices, grid, target.rows.clone(), reach);
        if !self.batch.spans().is_empty() {
            if plan.is_layered {
                self.draw_spans::<S, I, true>(simd, target, grid);
            } else {
                self.draw_spans::<S, I, false>(simd, target, grid);
            }
            self.batch.clear();
        }
        &shapes[taken..]
    }

    fn draw_spans<S: Simd, I: Interpolation, const LAYERED: bool>(
        &mut self,
        simd: S,
        target: &mut Target<'_>,
        grid: Grid,
    ) {
        let has_coverage =
            target.job.scene.registers.control.contains(DisplayControl::ANTIALIASING) || target.job.is_inspected;
        self.batch.set_up::<S, I, LAYERED>(simd, grid, has_coverage);
        if I::IS_SMOOTH && target.job.edge_thickness() > 1 {
            self.batch.find_interiors(simd, target.job.edge_thickness() - 1);
        }
        self.tiles.draw::<S, I, LAYERED>(simd, &self.batch, &mut self.queue, target, grid);
    }
}

/// Adds the shapes that have `rows`, and `reach` rows more on each side, until the batch is full or a shape takes the
/// other interpolation. Answers how many it has dealt with.
#[inline(never)]
fn fill<S: Simd, I: Interpolation>(
    simd: S,
    batch: &mut Batch,
    shapes: &[Shape],
    vertices: &[Vertex],
    grid: Grid,
    rows: Range<i32>,
    reach: i32,
) -> usize {
    kernel!(simd, {
        let (grid, widened) =
            (I::narrow(grid), if I::IS_SMOOTH { rows.start - reach..rows.end + reach } else { rows.clone() });
        let mut rest = shapes.iter();
        while let Some(shape) =
            rest.find(|shape| i32::from(shape.end_row) > rows.start && i32::from(shape.first_row) < rows.end)
        {
            let rows = shape.rows_within(&widened);
            if shape.flags.contains(ShapeFlags::SMOOTH) != I::IS_SMOOTH || !batch.has_room(&rows) {
                return shapes.len() - rest.len() - 1;
            }
            batch.add(shape, vertices, grid, &rows);
        }
        shapes.len()
    })
}
