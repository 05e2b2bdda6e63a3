//! The 3D hardware that a host embeds.

use alloc::boxed::Box;

use nitrogx_geometry::Geometry;
use nitrogx_render::{BudgetScratch, LineBudget, Unchanged};
use nitrogx_types::PolygonList;

use crate::frame::Frame;
use crate::lookahead::Lookahead;
use crate::machine::Machine;
use crate::recorder::Recorder;
use crate::trace::{Journal, Trace};
use crate::warnings::Warnings;
use crate::{Picture, Pixel, Settings, Timing};

/// The DS's 3D hardware.
///
/// A host does four things with it:
///
/// 1. passes on the guest's accesses to the 3D registers ([`write32`](Self::write32), [`read32`](Self::read32), and so
///    on), and holds the CPU back while [`stall`](Self::stall) says so;
/// 2. calls [`vblank`](Self::vblank) at the start of line 192;
/// 3. calls [`start_frame`](Self::start_frame) with its texture memory at about line 214;
/// 4. takes each [`row`](Self::row) for its 2D engine.
///
/// A host that counts cycles also calls [`run_until`](Self::run_until), and polls [`dma_line`](Self::dma_line) and
/// [`interrupt_line`](Self::interrupt_line).
///
/// Work is put off until something could tell, which is why even the methods that only look take `&mut self`. No
/// sequence of calls or values panics or hangs, except for a row number beyond the picture.
#[derive(Debug)]
pub struct Gpu {
    pub(crate) settings: Settings,
    pub(crate) machine: Box<Machine>,
    pub(crate) lookahead: Box<Lookahead>,
    /// Whether a command can go straight into the FIFO: the engine is on, and nothing is watching.
    pub(crate) is_unobserved: bool,
    /// Whether a command has been lost to [`MAX_BACKLOG`](crate::fifo::MAX_BACKLOG).
    pub(crate) has_lost_commands: bool,
    /// The frame that was last started.
    pub(crate) frame: Frame,
    pub(crate) unchanged: Unchanged,
    /// For scrolled output.
    pub(crate) scrolled_row: alloc::vec::Vec<Pixel>,
    pub(crate) scrolled_picture: Option<Picture>,
    pub(crate) budget: Option<LineBudget>,
    pub(crate) budget_scratch: BudgetScratch,
    pub(crate) recorder: Option<Box<Recorder>>,
    pub(crate) journal: Box<Journal>,
    pub(crate) warnings: Warnings,
}

impl Default for Gpu {
    fn default() -> Self {
        Self::new(Settings::default())
    }
}

impl Gpu {
    /// The hardware at power-on, with both engines powered.
    pub fn new(settings: Settings) -> Self {
        Self {
            settings,
            machine: Box::default(),
            lookahead: Box::default(),
            is_unobserved: settings.trace == Trace::Off,
            has_lost_commands: false,
            frame: Frame::new(&settings),
            unchanged: Unchanged::default(),
            scrolled_row: alloc::vec::Vec::new(),
            scrolled_picture: None,
            budget: None,
            budget_scratch: BudgetScratch::default(),
            recorder: None,
            journal: Box::new(Journal::new(settings.trace)),
            warnings: Warnings::default(),
        }
    }

    /// Returns to power-on, with time at 0 and an empty texture cache. The settings and the buffers stay.
    pub fn reset(&mut self) {
        *self.machine = Machine::default();
        self.frame.reset();
        self.warnings = Warnings::default();
        self.after_jump();
    }

    /// Brings all that is derived from the state into line with a new one.
    pub(crate) fn after_jump(&mut self) {
        (self.unchanged, self.budget, self.has_lost_commands) = (Unchanged::default(), None, false);
        self.lookahead.forget();
        self.update_observers();
        self.journal.restart(&self.machine);
        self.record_state();
    }

    pub(crate) fn update_observers(&mut self) {
        self.is_unobserved =
            self.machine.geometry_is_on && self.recorder.is_none() && self.settings.trace == Trace::Off;
    }

    /// The settings in force.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    #[inline(always)]
    pub(crate) fn is_timed(&self) -> bool {
        self.settings.timing == Timing::Timed
    }

    /// The sorted polygons that the last vertical blank latched. A host with a renderer of its own draws these, under
    /// [`render_registers`](Self::render_registers), and need never start a frame.
    pub fn polygons(&self) -> &PolygonList {
        let latch = &self.machine.latch;
        if latch.has_polygons { &latch.polygons } else { &self.frame.scene().polygons }
    }

    /// The registers that the last vertical blank latched.
    pub fn render_registers(&self) -> &nitrogx_types::RenderRegisters {
        &self.machine.latch.registers
    }

    /// `BG0HOFS`.
    pub fn scroll(&self) -> u16 {
        self.machine.scroll
    }

    /// How far `GXFIFO` has got through a command word, for a debugger.
    pub fn unpacker(&self) -> crate::debug::Unpacker {
        self.machine.unpacker
    }

    /// The geometry engine as it is now, for a debugger.
    pub fn geometry(&mut self) -> &Geometry {
        self.catch_up();
        self.machine.geometry.settle(self.settings.vector_level);
        &self.machine.geometry
    }
}
