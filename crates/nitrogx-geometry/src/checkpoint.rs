//! Undoing commands that were run ahead of their time.

use nitrogx_types::VectorLevel;

use crate::{Assembly, Collector, CurrentVertex, Geometry, Hazards, Lighting, Matrices, Results};

/// The engine as it was at some point since the last swap. Commands only add to the bank, so its size is enough.
#[derive(Debug, Default)]
pub struct Checkpoint {
    matrices: Matrices,
    rest: (Lighting, CurrentVertex, Assembly, Results, Collector),
    flags: (bool, Hazards),
    bank: (usize, usize, u16),
}

impl Geometry {
    /// Notes the state of an engine that is not waiting to swap.
    pub fn save_checkpoint(&mut self, level: VectorLevel, checkpoint: &mut Checkpoint) {
        self.settle(level);
        let Self { matrices, lighting, vertex, assembly, results, bank, overflow, collector, waiting_swap: _, work } =
            self;
        checkpoint.matrices.clone_from(matrices);
        checkpoint.rest = (lighting.clone(), vertex.clone(), assembly.clone(), results.clone(), collector.clone());
        checkpoint.flags = (*overflow, work.hazards);
        checkpoint.bank = (bank.polygons.len(), bank.vertices.len(), bank.vertex_ram);
    }

    /// Undoes every command since the checkpoint. There must have been no [`swap`](Self::swap).
    pub fn roll_back(&mut self, level: VectorLevel, checkpoint: &Checkpoint) {
        self.settle(level);
        self.matrices.clone_from(&checkpoint.matrices);
        (self.lighting, self.vertex, self.assembly, self.results, self.collector) = checkpoint.rest.clone();
        (self.overflow, self.work.hazards) = checkpoint.flags;
        let (polygons, vertices, vertex_ram) = checkpoint.bank;
        self.bank.polygons.truncate(polygons);
        self.bank.vertices.truncate(vertices);
        (self.bank.vertex_ram, self.waiting_swap) = (vertex_ram, None);
    }
}
