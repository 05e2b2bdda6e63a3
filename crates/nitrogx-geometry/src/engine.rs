//! The engine's state, and the swap.

use alloc::boxed::Box;

use fearless_simd::Simd;
use nitrogx_types::bits::bit;
use nitrogx_types::{PolygonList, VectorLevel, dispatch};
use serde::{Deserialize, Serialize};

use crate::bank::Stage;
use crate::clip::Clipper;
use crate::lighting::NormalQueue;
use crate::{Assembly, Collector, CurrentVertex, Lighting, Matrices, Results, sort};

bitflags::bitflags! {
    /// Things that a program did which would hang or break a console.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Hazards: u8 {
        /// `SWAP_BUFFERS` came between the vertices of one polygon.
        const SWAP_MID_POLYGON = 1 << 0;
        /// A matrix stack overflowed or underflowed.
        const STACK_ERROR = 1 << 1;
        /// A polygon did not fit polygon or vertex RAM.
        const RAM_OVERFLOW = 1 << 2;
    }
}

/// Deferred work and scratch space, none of which is saved.
#[derive(Clone, Debug, Default)]
pub(crate) struct Work {
    pub(crate) stage: Stage,
    pub(crate) clipper: Clipper,
    pub(crate) hazards: Hazards,
    pub(crate) normals: NormalQueue,
    sorting: sort::Scratch,
}

/// The geometry engine.
///
/// Call [`settle`](Self::settle) before serialising it, and [`is_valid`](Self::is_valid) after deserialising.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Geometry {
    pub(crate) matrices: Matrices,
    pub(crate) lighting: Lighting,
    pub(crate) vertex: CurrentVertex,
    pub(crate) assembly: Assembly,
    pub(crate) results: Results,
    pub(crate) bank: PolygonList,
    pub(crate) overflow: bool,
    pub(crate) collector: Collector,
    /// The parameter of a `SWAP_BUFFERS` that waits for the vertical blank.
    pub(crate) waiting_swap: Option<u32>,
    #[serde(skip)]
    pub(crate) work: Box<Work>,
}

impl Default for Geometry {
    /// The engine at power-on.
    fn default() -> Self {
        let (matrices, lighting, vertex, results, bank, collector, work) = Default::default();
        let assembly = Assembly::new();
        Self {
            matrices,
            lighting,
            vertex,
            assembly,
            results,
            bank,
            overflow: false,
            collector,
            waiting_swap: None,
            work,
        }
    }
}

impl Geometry {
    /// Gives every vertex that holds a ticket its colour.
    #[inline(always)]
    pub(crate) fn light_normals<S: Simd>(&mut self, simd: S) {
        if !self.work.normals.is_empty() {
            self.work.normals.light(simd, &self.matrices.vector, &self.lighting, self.assembly.attributes.lights());
            self.redeem_tickets();
        }
    }

    #[cold]
    #[inline(never)]
    fn redeem_tickets(&mut self) {
        let Work { stage, normals, .. } = &mut *self.work;
        normals.redeem(&mut self.vertex.shade.0);
        self.assembly.redeem(normals);
        stage.redeem(normals);
    }

    #[cold]
    #[inline(never)]
    pub(crate) fn flush<S: Simd>(&mut self, simd: S) {
        self.light_normals(simd);
        self.work.stage.flush(simd, &mut self.bank);
    }

    /// Finishes all deferred work, so that the engine's fields say everything about it.
    pub fn settle(&mut self, level: VectorLevel) {
        dispatch!(level, simd => self.flush(simd));
    }

    /// The vertical blank. If a `SWAP_BUFFERS` is waiting, replaces `list` with the sorted polygons, lets the engine go
    /// on with an empty bank, and answers true.
    pub fn swap(&mut self, level: VectorLevel, list: &mut PolygonList) -> bool {
        let Some(parameter) = self.waiting_swap.take() else { return false };
        self.settle(level);
        sort::sort(&mut self.bank, bit(parameter, 0), &mut self.work.sorting);
        core::mem::swap(&mut self.bank, list);
        self.bank.clear();
        self.bank.reserve_all();
        // The depth mode is for the polygons that follow, unlike the sorting mode.
        self.bank.w_buffering = bit(parameter, 1);
        true
    }
}

/// What the registers show, and what a debugger may want to.
impl Geometry {
    /// The matrices and their stacks.
    #[inline]
    pub fn matrices(&self) -> &Matrices {
        &self.matrices
    }

    /// The lights and the material.
    pub fn lighting(&self) -> &Lighting {
        &self.lighting
    }

    /// What the next vertex will take.
    pub fn vertex(&self) -> &CurrentVertex {
        &self.vertex
    }

    /// What the next polygon will take.
    #[inline]
    pub fn assembly(&self) -> &Assembly {
        &self.assembly
    }

    /// The results of the test commands.
    pub fn results(&self) -> &Results {
        &self.results
    }

    /// The polygons stored since the last swap, unsorted. Their vertices are only complete after
    /// [`settle`](Self::settle).
    pub fn bank(&self) -> &PolygonList {
        &self.bank
    }

    /// Whether a polygon has found no room: `DISP3DCNT` bit 13.
    pub fn has_overflowed(&self) -> bool {
        self.overflow
    }

    /// Whether a `SWAP_BUFFERS` has halted the engine.
    #[inline]
    pub fn is_waiting_for_blank(&self) -> bool {
        self.waiting_swap.is_some()
    }

    /// How many parameters are waiting for the rest of their command.
    #[inline]
    pub fn parameters_waiting(&self) -> usize {
        self.collector.count()
    }

    /// Whether a deserialised engine is safe to run.
    pub fn is_valid(&self) -> bool {
        self.assembly.is_valid() && self.bank.is_valid()
    }

    /// Clears `DISP3DCNT` bit 13.
    pub fn acknowledge_overflow(&mut self) {
        self.overflow = false;
    }

    /// Clears `GXSTAT` bit 15.
    pub fn acknowledge_stack_error(&mut self) {
        self.matrices.acknowledge_error();
    }

    /// Sets `DISP_1DOT_DEPTH`.
    pub fn set_one_dot_depth(&mut self, depth: u16) {
        self.assembly.one_dot_depth = depth;
    }

    /// The hazards since the last call.
    pub fn take_hazards(&mut self) -> Hazards {
        core::mem::take(&mut self.work.hazards)
    }
}
