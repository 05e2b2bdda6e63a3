//! Matrices and the viewport.

use glam::{Mat4, Vec3};
use nitrogx::{HEIGHT, MatrixMode, ONE, Opcode, WIDTH};

use crate::Scene;

impl Scene {
    /// Sets the viewport by its bottom left and top right pixels. Its y counts up from the bottom row.
    pub fn viewport(&mut self, [left, bottom]: [u8; 2], [right, top]: [u8; 2]) {
        self.command(Opcode::VIEWPORT, &[u32::from_le_bytes([left, bottom, right, top])]);
    }

    /// Sets the projection. The hardware's depth range is OpenGL's, so use [`Mat4::perspective_rh_gl`] or
    /// [`Mat4::orthographic_rh_gl`].
    pub fn projection(&mut self, matrix: Mat4) {
        self.load(MatrixMode::Projection, matrix);
    }

    /// Sets the position and vector matrices, to [`Mat4::look_at_rh`] for example.
    pub fn camera(&mut self, matrix: Mat4) {
        self.load(MatrixMode::PositionAndVector, matrix);
    }

    /// Sets the texture matrix. As in the hardware, a translation counts in sixteenths of a texel.
    pub fn texture_matrix(&mut self, matrix: Mat4) {
        self.load(MatrixMode::Texture, matrix);
    }

    /// Sets the projection and the camera for 2D drawing with [`Vertex::pixel`](crate::Vertex::pixel).
    pub fn screen_space(&mut self) {
        self.projection(Mat4::orthographic_rh_gl(0.0, 1.0, HEIGHT as f32 / WIDTH as f32, 0.0, 1.0, -1.0));
        self.camera(Mat4::IDENTITY);
    }

    /// Draws an object: scaled by `size`, then rotated and moved by `placement`. Its normals only rotate.
    pub fn placed(&mut self, placement: Mat4, size: Vec3, draw: impl FnOnce(&mut Self)) {
        self.matrix_mode(MatrixMode::PositionAndVector);
        self.command(Opcode::MTX_PUSH, &[]);
        self.command(Opcode::MTX_MULT_4X4, &placement.to_cols_array().map(fixed));
        self.command(Opcode::MTX_SCALE, &size.to_array().map(fixed));
        draw(self);
        self.matrix_mode(MatrixMode::PositionAndVector);
        self.command(Opcode::MTX_POP, &[1]);
    }

    /// Chooses the matrix that raw matrix commands act on.
    pub fn matrix_mode(&mut self, mode: MatrixMode) {
        self.command(Opcode::MTX_MODE, &[mode as u32]);
    }

    fn load(&mut self, mode: MatrixMode, matrix: Mat4) {
        self.matrix_mode(mode);
        // The hardware's vectors are rows, so its rows are glam's columns.
        self.command(Opcode::MTX_LOAD_4X4, &matrix.to_cols_array().map(fixed));
    }
}

/// A matrix entry in 20.12 fixed point.
pub(crate) fn fixed(value: f32) -> u32 {
    libm::roundf(value * ONE as f32) as i32 as u32
}
