//! All of the hardware's state that is not part of a frame being drawn.

use nitrogx_geometry::Geometry;
use nitrogx_types::{PolygonList, RenderRegisters};
use serde::{Deserialize, Serialize};

use crate::clock::{Clock, END_OF_TIME};
use crate::fifo::Fifo;
use crate::unpack::Unpacker;

/// What the last vertical blank handed to the rendering engine.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Latch {
    pub(crate) registers: RenderRegisters,
    /// Empty once a frame has taken them.
    pub(crate) polygons: PolygonList,
    pub(crate) has_polygons: bool,
    /// Whether no frame has started since that blank.
    pub(crate) is_due: bool,
    /// Whether the guest has cleared `DISP3DCNT` bit 12 since that blank.
    pub(crate) underflow_is_acknowledged: bool,
}

/// `GXSTAT` bits 30 and 31.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum InterruptMode {
    #[default]
    Never,
    LessThanHalfFull,
    Empty,
    Reserved,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Machine {
    pub(crate) geometry: Geometry,
    pub(crate) unpacker: Unpacker,
    pub(crate) fifo: Fifo,
    pub(crate) clock: Clock,
    /// Always 0 without timing.
    pub(crate) now: i64,
    pub(crate) registers: RenderRegisters,
    pub(crate) latch: Latch,
    /// `BG0HOFS`.
    pub(crate) scroll: u16,
    pub(crate) interrupt_mode: InterruptMode,
    pub(crate) rendering_is_on: bool,
    pub(crate) geometry_is_on: bool,
}

impl Default for Machine {
    fn default() -> Self {
        let (geometry, unpacker, fifo, clock, now, registers, latch, scroll, interrupt_mode) = Default::default();
        let (rendering_is_on, geometry_is_on) = (true, true);
        Self {
            geometry,
            unpacker,
            fifo,
            clock,
            now,
            registers,
            latch,
            scroll,
            interrupt_mode,
            rendering_is_on,
            geometry_is_on,
        }
    }
}

impl Machine {
    /// Whether entries stay in the FIFO however much time passes.
    #[inline(always)]
    pub(crate) fn is_halted(&self) -> bool {
        !self.geometry_is_on || self.geometry.is_waiting_for_blank()
    }

    pub(crate) fn is_valid(&self) -> bool {
        (0..=END_OF_TIME).contains(&self.now)
            && self.clock.is_valid()
            && self.fifo.is_valid(self.now)
            && self.geometry.is_valid()
            && self.latch.polygons.is_valid()
    }
}
