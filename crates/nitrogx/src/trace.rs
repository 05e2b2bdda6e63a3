//! What a debugger learns from watching the geometry engine.

use alloc::boxed::Box;
use alloc::collections::VecDeque;
use alloc::vec::Vec;
use core::mem;

use nitrogx_geometry::{Fate, Geometry, Hazards, Outcome};
use nitrogx_types::Opcode;

use crate::Gpu;
use crate::fifo::Entry;
use crate::machine::Machine;

/// The most steps that are kept between two calls of [`Gpu::take_steps`].
const MAX_STEPS: usize = 1 << 21;

/// How much a [`Gpu`] notes about its geometry engine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Trace {
    /// Nothing, at no cost.
    #[default]
    Off,
    /// The totals of a [`FrameReport`].
    Totals,
    /// Those, and every [`Step`].
    Steps,
}

/// What the geometry engine did between two vertical blanks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FrameReport {
    /// Whether the second blank found a `SWAP_BUFFERS` waiting.
    pub swapped: bool,
    /// What would have hung or broken a console.
    pub hazards: Hazards,
    /// The cycles that commands took, waits included, but not the swap's own 325. Counted only under a [`Trace`].
    pub geometry_cycles: u64,
    /// The polygons that were completed, whatever their fate. Counted only under a [`Trace`].
    pub polygons_submitted: u64,
    /// Those of them that found RAM full. Counted only under a [`Trace`].
    pub polygons_without_room: u64,
}

/// One thing that happened to the geometry engine.
#[derive(Clone, Debug)]
pub enum Step {
    /// It took a FIFO entry.
    Entry {
        /// The entry's command.
        opcode: Opcode,
        /// The entry's parameter.
        parameter: u32,
        /// The [`label`](Gpu::set_label) in force when it was written.
        label: u64,
        /// Whether the command ran, and was not still short of parameters.
        ran: bool,
        /// What became of the polygon that it completed.
        fate: Option<Fate>,
    },
    /// `DISP_1DOT_DEPTH` was written.
    OneDotDepth(u16),
    /// A vertical blank took the bank of polygons. This is the engine straight after.
    Swapped(Box<Geometry>),
    /// A save state or a reset replaced the engine by this one.
    Replaced(Box<Geometry>),
    /// Two million steps were waiting to be taken, and those that followed are lost.
    Overflowed,
}

#[derive(Debug, Default)]
pub(crate) struct Journal {
    keeps_steps: bool,
    steps: Vec<Step>,
    label: u64,
    /// The label of each entry that has not run.
    labels: VecDeque<u64>,
    current: FrameReport,
    last: FrameReport,
}

impl Journal {
    pub(crate) fn new(trace: Trace) -> Self {
        Self { keeps_steps: trace == Trace::Steps, ..Self::default() }
    }

    #[inline]
    fn push(&mut self, step: impl FnOnce() -> Step) {
        if self.keeps_steps && self.steps.len() <= MAX_STEPS {
            self.steps.push(if self.steps.len() == MAX_STEPS { Step::Overflowed } else { step() });
        }
    }

    pub(crate) fn restart(&mut self, machine: &Machine) {
        (self.current, self.last) = Default::default();
        self.labels.clear();
        self.note_arrivals(machine.fifo.len());
        self.push(|| Step::Replaced(Box::new(machine.geometry.clone())));
    }

    /// `waiting` entries have not run.
    #[inline]
    pub(crate) fn note_arrivals(&mut self, waiting: usize) {
        if self.keeps_steps {
            self.labels.resize(waiting, self.label);
        }
    }

    #[inline(never)]
    pub(crate) fn note_entry(&mut self, &Entry { opcode, parameter, .. }: &Entry, outcome: Outcome, cycles: i64) {
        let fate = if let Outcome::Polygon(fate) = outcome { Some(fate) } else { None };
        self.current.geometry_cycles = self.current.geometry_cycles.saturating_add(cycles as u64);
        self.current.polygons_submitted += u64::from(fate.is_some());
        self.current.polygons_without_room += u64::from(fate == Some(Fate::NoRoom));
        let label = self.labels.pop_front().unwrap_or(self.label);
        self.push(|| Step::Entry { opcode, parameter, label, ran: outcome != Outcome::Waiting, fate });
    }

    pub(crate) fn note_one_dot_depth(&mut self, depth: u16) {
        self.push(|| Step::OneDotDepth(depth));
    }

    pub(crate) fn note_blank(&mut self, swapped: Option<&Geometry>, hazards: Hazards) {
        self.last = FrameReport { swapped: swapped.is_some(), hazards, ..mem::take(&mut self.current) };
        if let Some(geometry) = swapped {
            self.push(|| Step::Swapped(Box::new(geometry.clone())));
        }
    }
}

impl Gpu {
    /// What the geometry engine did before the last vertical blank.
    pub fn frame_report(&self) -> FrameReport {
        self.journal.last
    }

    /// Labels the commands that are written from now on: with the guest's program counter, say, or a place in a dump.
    pub fn set_label(&mut self, label: u64) {
        self.journal.label = label;
    }

    /// Under [`Trace::Steps`], all that the geometry engine has done since the last call.
    pub fn take_steps(&mut self) -> Vec<Step> {
        self.catch_up();
        mem::take(&mut self.journal.steps)
    }
}
