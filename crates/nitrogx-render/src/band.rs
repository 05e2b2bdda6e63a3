//! Draws some rows of a frame, a band at a time, so that the planes stay in the cache.

use core::ops::Range;

use fearless_simd::Simd;
use nitrogx_types::{DisplayControl, kernel};

use crate::color::ColorTable;
use crate::final_pass::FinalPass;
use crate::inspect::Inspection;
use crate::plan::Plan;
use crate::planes::{Columns, Planes, STRIP, Words};
use crate::raster::{MAX_ROWS, Rasterizer, Target};
use crate::stencil::Carried;
use crate::{Scene, rear_plane};

/// All that drawing a frame reads.
pub(crate) struct Job<'a> {
    pub(crate) scene: &'a Scene,
    pub(crate) plan: &'a Plan,
    pub(crate) toon_table: ColorTable<32>,
    pub(crate) final_pass: FinalPass,
    pub(crate) is_inspected: bool,
}

impl<'a> Job<'a> {
    pub(crate) fn new(scene: &'a Scene, plan: &'a Plan, is_inspected: bool) -> Self {
        let toon_table = ColorTable::new(|index| scene.registers.toon_color(index));
        Self { scene, plan, toon_table, final_pass: FinalPass::new(&scene.registers, plan.scale), is_inspected }
    }

    /// How many pixels deep a smooth shape's edge flags go: an outline is one native pixel thick.
    #[inline(always)]
    pub(crate) fn edge_thickness(&self) -> i32 {
        if self.scene.registers.control.contains(DisplayControl::EDGE_MARKING) {
            self.plan.scale.factor() as i32
        } else {
            1
        }
    }

    /// Wider rows make for fewer, and leave room in a batch for the spans that thick edges need.
    fn band_strips(&self) -> usize {
        [MAX_ROWS, 48, 32, 32, 16, 16, 16, 16][self.plan.scale.factor() - 1] / STRIP
    }
}

/// One thread's buffers.
#[derive(Debug, Default)]
pub(crate) struct Worker {
    planes: Planes,
    rasterizer: Rasterizer,
    bitmap_rows: Words,
    pub(crate) carried: Carried,
}

impl Worker {
    /// Draws whole strips of the picture into `out`, starting with strip `first`.
    pub(crate) fn draw<S: Simd>(
        &mut self,
        simd: S,
        job: &Job<'_>,
        first: usize,
        out: &mut [i32],
        mut inspection: Option<&mut Inspection>,
    ) {
        let (scale, reach) = (job.plan.scale, job.final_pass.reach());
        let strip_size = STRIP * scale.width();
        let wanted = first..first + out.len() / strip_size;
        let drawn = wanted.start.saturating_sub(reach)..(wanted.end + reach).min(scale.height() / STRIP);
        self.planes.start_frame(scale.width(), job.band_strips() + 2 * reach, rear_plane::plain(&job.scene.registers));

        let (mut finished, mut retired) = (wanted.start, drawn.start);
        for top in drawn.clone().step_by(job.band_strips()) {
            let band = top..drawn.end.min(top + job.band_strips());
            self.draw_band(simd, job, &band, inspection.as_deref_mut());
            // Edge marking looks at the rows below, so it lags behind.
            while finished < wanted.end && (finished + reach < band.end || band.end == drawn.end) {
                if let Some(inspection) = &mut inspection {
                    inspection.note_strip(&job.final_pass, &mut self.planes, finished);
                }
                job.final_pass.finish_strip(
                    simd,
                    &mut self.planes,
                    finished,
                    &mut out[(finished - first) * strip_size..][..strip_size],
                );
                finished += 1;
                self.retire(simd, &mut retired, finished.saturating_sub(reach));
            }
        }
        self.retire(simd, &mut retired, drawn.end);
    }

    #[inline(never)]
    fn retire<S: Simd>(&mut self, simd: S, retired: &mut usize, end: usize) {
        kernel!(simd, {
            while *retired < end {
                self.planes.retire(simd, *retired);
                *retired += 1;
            }
        });
    }

    fn draw_band<S: Simd>(
        &mut self,
        simd: S,
        job: &Job<'_>,
        strips: &Range<usize>,
        mut inspection: Option<&mut Inspection>,
    ) {
        let Job { scene, plan, .. } = job;
        if scene.registers.control.contains(DisplayControl::REAR_BITMAP) {
            for strip in strips.clone() {
                rear_plane::load_bitmap(simd, scene, plan.scale, strip, &mut self.planes, &mut self.bitmap_rows);
            }
        }
        if let Some(inspection) = &mut inspection {
            inspection.start_band(&self.planes, strips);
        }
        let rows = strips.start * STRIP..strips.end * STRIP;
        let mut draw = |worker: &mut Self, rows: &Range<usize>, shapes: Range<usize>, after_mask: Option<u64>| {
            let (rows, inspection) = (rows.start as i32..rows.end as i32, inspection.as_deref_mut());
            worker.rasterizer.draw(
                simd,
                &mut Target { job, planes: &mut worker.planes, rows, after_mask, inspection },
                &plan.shapes[shapes],
            );
        };

        // The shapes before the first shadow know nothing of the stencil.
        draw(self, &rows, 0..plan.stencil.first_shape, None);
        let mut top = rows.start;
        while top < rows.end && plan.stencil.first_shape < plan.shapes.len() {
            let run = top..plan.stencil.independent_end(top..rows.end);
            let uses = || run.clone().zip(&plan.stencil.rows[run.clone()]);
            uses().filter(|(_, row)| row.inherits).for_each(|(y, _)| self.inherit_stencil(y));
            let after_mask =
                uses().fold(0, |bits, (y, row)| bits | (u64::from(row.after_mask) << (y - top / STRIP * STRIP)));
            draw(self, &run, plan.stencil.first_shape..plan.shapes.len(), Some(after_mask));
            for parity in 0..2 {
                if let Some((y, _)) = uses().rfind(|(y, row)| row.writes && y % 2 == parity) {
                    self.bequeath_stencil(y);
                }
            }
            top = run.end;
        }
    }

    fn inherit_stencil(&mut self, y: usize) {
        let carried = &self.carried.rows[y % 2];
        self.planes.stencil_row(y).zip(carried).for_each(|(bits, &carried)| *bits = carried.into());
        let slot = self.planes.slot_of(y / STRIP);
        self.planes.slots[slot].stenciled = Columns::all(carried.len());
    }

    fn bequeath_stencil(&mut self, y: usize) {
        self.planes
            .stencil_row(y)
            .zip(&mut self.carried.rows[y % 2])
            .for_each(|(bits, carried)| *carried = *bits as u8);
        self.carried.taken_from[y % 2] = Some(y);
    }
}
