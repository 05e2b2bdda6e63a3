//! The vertical blank, the start of a frame, and its pixels.

use core::mem;
use core::ops::Range;

use nitrogx_render::{LineBudget, Picture, Scale, TextureMemory, Unchanged};
use nitrogx_types::{Pixel, Space};

use crate::clock::Clock;
use crate::machine::Machine;
use crate::{Frame, Gpu};

/// `BG0HOFS` has nine bits.
const SCROLL_PERIOD: u16 = 512;

impl Gpu {
    /// The vertical blank, at the start of line 192. It latches the rendering registers; if a `SWAP_BUFFERS` is waiting,
    /// it hands over the polygons and lets the geometry engine go on, and answers true.
    pub fn vblank(&mut self) -> bool {
        self.record_blank();
        self.catch_up();
        let is_timed = self.is_timed();
        let Machine { geometry, latch, clock, now, registers, geometry_is_on, rendering_is_on, .. } =
            &mut *self.machine;
        let swapped = *geometry_is_on && geometry.swap(self.settings.vector_level, &mut latch.polygons);
        if *rendering_is_on {
            latch.registers.clone_from(registers);
        } else {
            latch.polygons.clear();
        }
        (latch.has_polygons, latch.is_due, latch.underflow_is_acknowledged) =
            (latch.has_polygons || swapped, true, false);
        self.budget = self.budget.filter(|_| !swapped);
        if !is_timed {
            *clock = Clock::default();
        } else if swapped {
            clock.swap(*now);
        }

        let hazards = geometry.take_hazards();
        self.warnings.report(hazards);
        self.journal.note_blank(swapped.then_some(geometry), hazards);
        if swapped {
            self.resume();
        }
        swapped
    }

    /// The start of rendering, at about line 214: after the guest's texture uploads, and before line 0 is shown.
    ///
    /// This copies what the frame needs of `memory`, and does not draw it yet. Calling it again before the next blank
    /// starts the same frame over; not calling it leaves the last picture.
    pub fn start_frame(&mut self, memory: &TextureMemory<'_>) {
        if !self.settings.dirty_hints {
            self.unchanged = Unchanged::default();
        }
        let latch = &mut self.machine.latch;
        let was_due = mem::take(&mut latch.is_due);
        let stencil = was_due.then(|| self.frame.stencil_after());
        self.frame.change(|scene| {
            let mut changed = !self.settings.reuse_frames || scene.registers != latch.registers;
            scene.registers.clone_from(&latch.registers);
            if let Some(stencil) = stencil {
                changed |= scene.stencil != stencil;
                scene.stencil = stencil;
            }
            if mem::take(&mut latch.has_polygons) {
                mem::swap(&mut scene.polygons, &mut latch.polygons);
                latch.polygons.clear();
                changed = true;
            }
            scene.capture(memory, &mut self.unchanged) | changed
        });
        self.record_frame(memory, was_due);
    }

    /// With [`dirty_hints`](crate::Settings::dirty_hints) on, says that some bytes of texture or palette memory have
    /// changed since the last frame started.
    ///
    /// The guest can only write a bank while it is not mapped for 3D, and may have mapped it back by the next frame. So
    /// it is enough, and it is needed, to mark all of both memories on each write to `VRAMCNT`.
    pub fn mark_dirty(&mut self, space: Space, bytes: Range<usize>) {
        self.unchanged.remove(space, bytes);
    }

    /// Changes the size of the picture, from the next row asked for.
    pub fn set_scale(&mut self, scale: Scale) {
        (self.settings.scale, self.frame.scale) = (scale, scale);
    }

    /// A row of the current frame at the chosen scale, scrolled by `BG0HOFS`. Rows can be taken in any order; the first
    /// call draws the frame.
    ///
    /// # Panics
    /// If `y` is not under the scale's [`height`](Scale::height).
    pub fn row(&mut self, y: usize) -> &[Pixel] {
        scrolled_row(self.frame.picture(), y, self.machine.scroll, &mut self.scrolled_row)
    }

    /// Like [`row`](Self::row), but the console's own 256 pixels whatever the scale, as display capture needs.
    ///
    /// # Panics
    /// If `y` is not under 192.
    pub fn native_row(&mut self, y: usize) -> &[Pixel] {
        scrolled_row(self.frame.native_picture(), y, self.machine.scroll, &mut self.scrolled_row)
    }

    /// Every [`row`](Self::row) at once.
    pub fn picture(&mut self) -> &Picture {
        if self.machine.scroll.is_multiple_of(SCROLL_PERIOD) {
            return self.frame.picture();
        }
        let scrolled = self.scrolled_picture.get_or_insert_default();
        scrolled.scroll_from(self.frame.picture(), self.machine.scroll);
        scrolled
    }

    /// The current frame, for a debugger to [`inspect`](Frame::inspect).
    pub fn frame(&mut self) -> &mut Frame {
        &mut self.frame
    }

    /// The current frame, with the renderer's buffers, to draw on another thread.
    ///
    /// All else goes on working meanwhile. But [`attach_frame`](Self::attach_frame) before the next
    /// [`row`](Self::row) or [`start_frame`](Self::start_frame), or they have to make new buffers and draw it again.
    pub fn detach_frame(&mut self) -> Frame {
        self.frame.detach()
    }

    /// Takes back the buffers, and the picture if the frame is still current. Another `Gpu`'s frame is just dropped.
    pub fn attach_frame(&mut self, frame: Frame) {
        self.frame.attach(frame);
    }

    /// An estimate of how the console's row buffer would fare with the latched polygons: what `RDLINES_COUNT` and
    /// `DISP3DCNT` bit 12 show. It is worked out only when asked for.
    pub fn line_budget(&mut self) -> LineBudget {
        let budget = self.budget.unwrap_or_else(|| {
            let mut scratch = mem::take(&mut self.budget_scratch);
            let budget = LineBudget::estimate(self.settings.vector_level, self.polygons(), &mut scratch);
            self.budget_scratch = scratch;
            budget
        });
        *self.budget.insert(budget)
    }
}

fn scrolled_row<'a>(
    picture: &'a Picture,
    y: usize,
    scroll: u16,
    buffer: &'a mut alloc::vec::Vec<Pixel>,
) -> &'a [Pixel] {
    if scroll.is_multiple_of(SCROLL_PERIOD) {
        return picture.row(y);
    }
    buffer.resize(picture.width(), Pixel::default());
    picture.scroll_row(y, scroll, buffer);
    buffer
}
