//! A frame that has started, and is drawn when somebody wants its pixels.

use alloc::boxed::Box;
use alloc::sync::Arc;
use core::ops::Range;

use nitrogx_render::{Inspection, Picture, Renderer, Scale, Scene, Stencil};
use nitrogx_types::{RenderRegisters, VectorLevel};

use crate::Settings;

/// The renderer and its pictures, each with the number of the scene that it shows.
#[derive(Debug)]
struct Canvas {
    renderer: Renderer,
    native: (Option<u64>, Picture),
    upscaled: Option<(Option<u64>, Picture)>,
    /// What drawing the native picture left.
    stencil: Stencil,
}

/// A frame that owns all that it needs, so that another thread can draw it while the guest goes on.
///
/// Its pictures are not scrolled: see [`Picture::scroll_row`] and [`Gpu::scroll`](crate::Gpu::scroll).
///
/// ```
/// # use nitrogx::{Gpu, TextureMemory};
/// let mut gpu = Gpu::default();
/// gpu.vblank();
/// gpu.start_frame(&TextureMemory::default());
///
/// let mut frame = gpu.detach_frame();
/// let drawing = std::thread::spawn(move || {
///     frame.picture();
///     frame
/// });
/// // ... the guest writes the next frame's geometry ...
/// gpu.attach_frame(drawing.join().unwrap());
/// assert_eq!(gpu.row(0).len(), 256); // already drawn
/// ```
#[derive(Debug)]
pub struct Frame {
    scene: Arc<Scene>,
    /// Changes whenever the scene does.
    number: u64,
    pub(crate) scale: Scale,
    level: VectorLevel,
    threads: usize,
    /// Made when it is first needed.
    canvas: Option<Box<Canvas>>,
    /// Shared by the frames of one `Gpu`, whose numbers and texture caches mean nothing to another.
    family: Arc<()>,
}

impl Frame {
    pub(crate) fn new(settings: &Settings) -> Self {
        let Settings { scale, vector_level: level, threads, .. } = *settings;
        Self { scene: Arc::default(), number: 0, scale, level, threads, canvas: None, family: Arc::default() }
    }

    /// The picture at the chosen scale, drawn now if it has not been.
    pub fn picture(&mut self) -> &Picture {
        if self.scale == Scale::NATIVE {
            return self.native_picture();
        }
        let (number, scale) = (Some(self.number), self.scale);
        let (canvas, scene) = self.canvas();
        let (shown, picture) = canvas.upscaled.get_or_insert_default();
        if (*shown, picture.scale()) != (number, scale) {
            canvas.renderer.draw(scene, scale, picture);
            *shown = number;
        }
        picture
    }

    /// The console's own picture, whatever the scale, drawn now if it has not been.
    pub fn native_picture(&mut self) -> &Picture {
        let number = Some(self.number);
        let (canvas, scene) = self.canvas();
        let (shown, picture) = &mut canvas.native;
        if *shown != number {
            canvas.stencil = canvas.renderer.draw(scene, Scale::NATIVE, picture).unwrap_or_default();
            *shown = number;
        }
        picture
    }

    /// All that the frame is drawn from.
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// Draws the native picture through the same kernels as ever, and notes what they do.
    ///
    /// Only the polygons at these `places` in the drawing order are drawn. The `watched` pixel, x and y, gets its full
    /// history.
    pub fn inspect(&mut self, places: Range<usize>, watched: Option<[usize; 2]>) -> Inspection {
        let (canvas, scene) = self.canvas();
        canvas.renderer.inspect(scene, places, watched)
    }

    fn canvas(&mut self) -> (&mut Canvas, &Scene) {
        let canvas = self.canvas.get_or_insert_with(|| {
            let renderer = Renderer::new(self.level, self.threads);
            Box::new(Canvas { renderer, native: Default::default(), upscaled: None, stencil: Stencil::default() })
        });
        (canvas, &self.scene)
    }

    /// What this frame leaves for the next. A frame with shadows has to be drawn to tell.
    pub(crate) fn stencil_after(&mut self) -> Stencil {
        self.scene.stencil_without_drawing().unwrap_or_else(|| {
            self.native_picture();
            self.canvas().0.stencil.clone()
        })
    }

    /// Changes the scene, copying it first if a detached frame still has it. `change` answers whether it did anything.
    pub(crate) fn change(&mut self, change: impl FnOnce(&mut Scene) -> bool) {
        self.number += u64::from(change(Arc::make_mut(&mut self.scene)));
    }

    pub(crate) fn reset(&mut self) {
        self.change(|scene| {
            scene.polygons.clear();
            scene.memory.clear();
            (scene.registers, scene.stencil) = (RenderRegisters::default(), Stencil::default());
            true
        });
        if let Some(canvas) = &mut self.canvas {
            canvas.renderer.forget_textures();
        }
    }

    pub(crate) fn detach(&mut self) -> Self {
        Self { scene: self.scene.clone(), canvas: self.canvas.take(), family: self.family.clone(), ..*self }
    }

    pub(crate) fn attach(&mut self, frame: Self) {
        if Arc::ptr_eq(&self.family, &frame.family) && frame.canvas.is_some() {
            self.canvas = frame.canvas;
        }
    }
}
