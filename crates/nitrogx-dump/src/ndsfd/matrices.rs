//! Commands that load a file's matrices.

use nitrogx::{MatrixMode, Opcode};

use super::file::{Commands, Matrix, State};

impl Commands {
    pub(super) fn load(&mut self, mode: MatrixMode, matrix: Matrix) {
        self.push(Opcode::MTX_MODE, &[mode as u32]);
        self.push(Opcode::MTX_LOAD_4X4, &matrix);
    }

    /// The vector matrix can only be loaded together with the position matrix, so it goes first.
    fn load_pair(&mut self, position: Matrix, vector: Matrix) {
        self.load(MatrixMode::PositionAndVector, vector);
        self.load(MatrixMode::Position, position);
    }

    /// Fills the chosen slots of the position stack, through the current matrices.
    pub(super) fn store_slots(&mut self, state: &State, is_chosen: impl Fn(u32, [Matrix; 2]) -> bool) {
        for (slot, (position, vector)) in (0..).zip(state.position_stack.into_iter().zip(state.vector_stack)) {
            if is_chosen(slot, [position, vector]) {
                self.load_pair(position, vector);
                self.push(Opcode::MTX_STORE, &[slot]);
            }
        }
    }

    /// Loads the four current matrices, and then the mode.
    pub(super) fn load_current(&mut self, state: &State) {
        self.load(MatrixMode::Projection, state.projection);
        self.load_pair(state.position, state.vector);
        self.load(MatrixMode::Texture, state.texture);
        self.push(Opcode::MTX_MODE, &[state.matrix_mode]);
    }
}
