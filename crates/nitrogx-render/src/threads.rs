//! Shares a frame's rows among threads.

use alloc::vec::Vec;
use std::sync::Mutex;

use nitrogx_types::{VectorLevel, dispatch};
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::band::{Job, Worker};
use crate::planes::STRIP;
use crate::stencil::Carried;

/// More threads than this would only have a strip or two each.
const MAX_HELPERS: usize = 15;

/// The threads that draw beside the caller's, and their buffers.
#[derive(Debug)]
pub(crate) struct Helpers {
    /// `None` if there are to be no helpers, or the system refuses them.
    pool: Option<ThreadPool>,
    workers: Vec<Worker>,
}

impl Helpers {
    pub(crate) fn new(count: usize) -> Self {
        let count = count.min(MAX_HELPERS);
        let builder = ThreadPoolBuilder::new().num_threads(count).thread_name(|_| "nitrogx".into());
        let pool = (count > 0).then(|| builder.build().ok()).flatten();
        Self { workers: pool.iter().flat_map(|_| 0..count).map(|_| Worker::default()).collect(), pool }
    }

    /// Rows that inherit a stencil must be drawn in order.
    pub(crate) fn can_share(&self, job: &Job<'_>) -> bool {
        self.pool.is_some() && !job.plan.stencil.rows.iter().any(|row| row.inherits)
    }

    /// Each thread takes the next free share of rows until none is left. The shares shrink, so all end together.
    pub(crate) fn draw(&mut self, level: VectorLevel, job: &Job<'_>, own: &mut Worker, out: &mut [i32]) {
        let Some(pool) = &self.pool else { return };
        let (strip_size, threads) = (STRIP * job.plan.scale.width(), self.workers.len() + 1);
        // Under edge marking a share also draws the rows around it, so it had better not be small.
        let least = 2 + 4 * job.final_pass.reach();
        let unclaimed = Mutex::new((0, out));
        let claim = || {
            let (next, rest) = &mut *unclaimed.lock().ok()?;
            let left = rest.len() / strip_size;
            let strips = (left * 2 / (3 * threads)).max(least).min(left);
            *next += strips;
            rest.split_off_mut(..strips * strip_size).filter(|_| strips > 0).map(|share| (*next - strips, share))
        };
        let work = |worker: &mut Worker| {
            worker.carried.start_frame(&job.scene.stencil, job.plan.scale);
            while let Some((first, share)) = claim() {
                dispatch!(level, simd => worker.draw(simd, job, first, share, None));
            }
        };
        pool.in_place_scope(|scope| {
            for worker in &mut self.workers {
                scope.spawn(|_| work(worker));
            }
            work(own);
        });
    }

    pub(crate) fn carried(&self) -> impl Iterator<Item = &Carried> {
        self.workers.iter().map(|worker| &worker.carried)
    }
}
