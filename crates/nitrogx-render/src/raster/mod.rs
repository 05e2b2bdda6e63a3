//! The rasteriser: shapes in, pixels in the planes out.
//!
//! Work moves in batches from one tight loop to the next, so that each loop fills its vectors and seldom branches:
//!
//! 1. `edges` walks each shape's two sides, and prepares the edges, one to a lane.
//! 2. `spans` applies the fill rules and interpolates down the edges, one span to a lane.
//! 3. `tiles` walks the spans four rows at a time, and queues the tiles that may pass the depth test.
//! 4. `queue` fetches their texels, `shade` colours them, and `land` tests, blends and stores them, in order.

mod columns;
mod console;
mod edges;
mod land;
mod queue;
mod shade;
mod smooth;
mod spans;
mod tiles;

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
use self::tiles::Walker;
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

/// What a tile's pixels are to be coloured from.
struct Shades<S: Simd> {
    /// s and t in whole texels, as a pair.
    texel: Ints<S>,
    /// The vertex colour's 6-bit channels, each plus one. Red and blue are a pair.
    red_blue: Ints<S>,
    green: Ints<S>,
}

/// How a strip's spans weigh their two ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Weights {
    Perspective,
    Linear,
    /// Each row has its own.
    Mixed,
}

/// How values get from a polygon's vertices to its pixels. All else about rasterising is the same at any scale.
trait Interpolation {
    const IS_SMOOTH: bool;
    /// What four spans need, for the tiles along them.
    type Rows<S: Simd>;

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
        grid: Grid,
    );
    fn rows<S: Simd>(simd: S, batch: &Batch, at: u8) -> Self::Rows<S>;
    /// `is_row` says which of the four spans are the polygon's.
    fn weights<S: Simd>(rows: &Self::Rows<S>, is_row: Mask<S>) -> Weights;
    fn depth<S: Simd>(simd: S, rows: &Self::Rows<S>, x: Ints<S>, w_buffering: bool) -> Ints<S>;
    fn shades<S: Simd>(simd: S, rows: &Self::Rows<S>, x: Ints<S>, weights: Weights) -> Shades<S>;
}

/// Where shapes are being drawn.
pub(crate) struct Target<'a> {
    pub(crate) job: &'a Job<'a>,
    pub(crate) planes: &'a mut Planes,
    /// At most [`MAX_ROWS`] rows of the picture.
    pub(crate) rows: Range<i32>,
    /// For each of those rows, whether the last span drawn was a mask's.
    pub(crate) after_mask: u64,
    pub(crate) inspection: Option<&'a mut Inspection>,
}

#[derive(Debug)]
pub(crate) struct Rasterizer {
    batch: Box<Batch>,
    queue: Box<Queue>,
}

impl Default for Rasterizer {
    fn default() -> Self {
        Self { batch: bytemuck::zeroed_box(), queue: Box::default() }
    }
}

impl Rasterizer {
    /// Draws some of the plan's shapes.
    ///
    /// Those that give the same picture in any order go last first. They are sorted down the screen, so that is mostly
    /// nearest first, and the depth test then rejects more.
    #[inline(never)]
    pub(crate) fn draw<S: Simd>(&mut self, simd: S, target: &mut Target<'_>, shapes: Range<usize>) {
        kernel!(simd, {
            let Job { plan, scene, .. } = target.job;
            let (scale, w_buffering) = (plan.scale.factor(), scene.polygons.w_buffering);
            let grids = [Grid::console(scale, w_buffering), Grid::smooth(scale, w_buffering)];
            let vertices = [&scene.polygons.vertices[..], &plan.upscaler.vertices[..]];
            let (drawn, unordered) = (target.rows.clone(), plan.unordered.clamp(shapes.start, shapes.end));
            // Thick edges are found from the spans above and below.
            let reach = target.job.edge_thickness() - 1;
            let mut is_smooth = false;
            for turn in shapes.clone() {
                let index = if turn < unordered { shapes.start + unordered - 1 - turn } else { turn };
                let shape: &Shape = &plan.shapes[index];
                let mut rows = shape.rows_within(&drawn);
                if rows.is_empty() {
                    continue;
                }
                let needs_smooth = shape.flags.contains(ShapeFlags::SMOOTH);
                if needs_smooth {
                    rows = shape.rows_within(&(drawn.start - reach..drawn.end + reach));
                }
                if needs_smooth != is_smooth || !self.batch.has_room(&rows) {
                    self.draw_batch(simd, target, grids[usize::from(is_smooth)], is_smooth);
                    is_smooth = needs_smooth;
                }
                let kind = usize::from(is_smooth);
                self.batch.add(index, shape, shape.vertices(vertices[kind]), grids[kind], &rows);
            }
            self.draw_batch(simd, target, grids[usize::from(is_smooth)], is_smooth);
            self.queue.flush(simd, target.job, &mut target.planes.view(), &mut target.inspection);
        });
    }

    #[inline(never)]
    fn draw_batch<S: Simd>(&mut self, simd: S, target: &mut Target<'_>, grid: Grid, is_smooth: bool) {
        if self.batch.pieces().is_empty() {
            return;
        }
        match (is_smooth, target.job.plan.is_layered) {
            (false, false) => self.draw_spans::<S, Console, false>(simd, target, grid),
            (false, true) => self.draw_spans::<S, Console, true>(simd, target, grid),
            (true, false) => self.draw_spans::<S, Smooth, false>(simd, target, grid),
            (true, true) => self.draw_spans::<S, Smooth, true>(simd, target, grid),
        }
        self.batch.clear();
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
        Walker::walk::<I, LAYERED>(simd, &self.batch, &mut self.queue, target, grid);
    }
}
