//! Draws whole frames.

use core::ops::Range;

use nitrogx_types::{VectorLevel, dispatch};

use crate::band::{Job, Worker};
use crate::inspect::Inspection;
use crate::plan::Plan;
use crate::stencil::Carried;
use crate::{Picture, Scale, Scene, Stencil};

/// The rendering engine's buffers and its texture cache.
///
/// The cache follows one [`Snapshot`](crate::Snapshot), and the clones that descend from it, through its changes. Call
/// [`forget_textures`](Self::forget_textures) before drawing from another.
#[derive(Debug)]
pub struct Renderer {
    level: VectorLevel,
    plan: Plan,
    worker: Worker,
    #[cfg(feature = "threads")]
    helpers: crate::threads::Helpers,
}

impl Renderer {
    /// A renderer that draws on the calling thread and, with the `threads` feature, on `threads - 1` more.
    pub fn new(
        level: VectorLevel,
        #[cfg_attr(not(feature = "threads"), expect(unused_variables))] threads: usize,
    ) -> Self {
        Self {
            level,
            plan: Plan::default(),
            worker: Worker::default(),
            #[cfg(feature = "threads")]
            helpers: crate::threads::Helpers::new(threads.saturating_sub(1)),
        }
    }

    /// Empties the texture cache, and keeps its memory.
    pub fn forget_textures(&mut self) {
        self.plan.cache.clear();
    }

    /// Draws a frame. At the native scale, gives the stencil that it leaves for the next.
    pub fn draw(&mut self, scene: &Scene, scale: Scale, picture: &mut Picture) -> Option<Stencil> {
        self.plan.prepare(self.level, scene, scale, None);
        let (job, out) = (Job::new(scene, &self.plan, false), picture.resize(scale));
        self.worker.carried.start_frame(&scene.stencil, scale);
        let stencil = |carried: &mut dyn Iterator<Item = &Carried>| {
            (scale == Scale::NATIVE).then(|| Carried::finish(carried, &scene.stencil, job.plan.stencil.ends_after_mask))
        };

        #[cfg(feature = "threads")]
        if self.helpers.can_share(&job) {
            self.helpers.draw(self.level, &job, &mut self.worker, out);
            return stencil(&mut self.helpers.carried().chain([&self.worker.carried]));
        }
        dispatch!(self.level, simd => self.worker.draw(simd, &job, 0, out, None));
        stencil(&mut core::iter::once(&self.worker.carried))
    }

    /// Draws a native frame through the same kernels, and notes what they do.
    ///
    /// Only the polygons at these `places` in the drawing order are drawn. The `watched` pixel gets its full history.
    pub fn inspect(&mut self, scene: &Scene, places: Range<usize>, watched: Option<[usize; 2]>) -> Inspection {
        self.plan.prepare(self.level, scene, Scale::NATIVE, Some(&places));
        self.worker.carried.start_frame(&scene.stencil, Scale::NATIVE);
        let (job, mut inspection, mut picture) =
            (Job::new(scene, &self.plan, true), Inspection::new(watched), Picture::default());
        dispatch!(self.level, simd => self.worker.draw(simd, &job, 0, picture.resize(Scale::NATIVE), Some(&mut inspection)));
        inspection.picture = picture;
        inspection
    }
}
