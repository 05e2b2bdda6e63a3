//! The four matrices and their stacks.

use fearless_simd::Simd;
use nitrogx_types::{MatrixMode, Opcode, kernel};
use serde::{Deserialize, Serialize};

use crate::matrix::{Matrix, SplitMatrix};

/// The projection or the texture matrix's stack.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct ShortStack {
    /// The one slot.
    pub slot: Matrix,
    /// The 1-bit pointer.
    pub full: bool,
}

impl ShortStack {
    /// Answers whether the command is an error. It takes effect either way.
    #[inline(always)]
    fn execute(&mut self, opcode: Opcode, current: &mut Matrix) -> bool {
        let error = opcode == if self.full { Opcode::MTX_PUSH } else { Opcode::MTX_POP };
        self.full ^= matches!(opcode, Opcode::MTX_PUSH | Opcode::MTX_POP);
        match opcode {
            Opcode::MTX_PUSH | Opcode::MTX_STORE => self.slot = *current,
            _ => *current = self.slot,
        }
        error
    }
}

/// The current matrices and their stacks.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Matrices {
    /// Which matrix commands act on.
    pub mode: MatrixMode,
    /// From view space to clip space.
    pub projection: Matrix,
    /// From model space to view space.
    pub position: Matrix,
    /// Turns normals and lights.
    pub vector: Matrix,
    /// Transforms texture coordinates.
    pub texture: Matrix,
    /// The projection matrix's stack.
    pub projection_stack: ShortStack,
    /// The texture matrix's stack.
    pub texture_stack: ShortStack,
    /// Position and vector matrices. The last slot is outside the stack proper: using it is an error, but works.
    #[serde(with = "nitrogx_types::packed::value")]
    pub stack: [[Matrix; 2]; 32],
    /// The 6-bit pointer into `stack`.
    pub pointer: u8,
    /// Whether a stack has overflowed or underflowed: `GXSTAT` bit 15.
    pub error: bool,
    /// `position * projection`, worked out when a vertex needs it.
    #[serde(skip)]
    clip: SplitMatrix,
    #[serde(skip)]
    clip_is_current: bool,
}

impl Default for Matrices {
    fn default() -> Self {
        Self {
            mode: MatrixMode::Projection,
            projection: Matrix::IDENTITY,
            position: Matrix::IDENTITY,
            vector: Matrix::IDENTITY,
            texture: Matrix::IDENTITY,
            projection_stack: ShortStack::default(),
            texture_stack: ShortStack::default(),
            stack: Default::default(),
            pointer: 0,
            error: false,
            clip: SplitMatrix::default(),
            clip_is_current: false,
        }
    }
}

impl Matrices {
    /// From model space to clip space.
    #[inline(always)]
    pub fn clip(&self) -> Matrix {
        self.position.times(&self.projection)
    }

    #[inline(always)]
    pub(crate) fn split_clip<S: Simd>(&mut self, simd: S) -> &SplitMatrix {
        if !self.clip_is_current {
            self.update_clip(simd);
        }
        &self.clip
    }

    /// Whether the clip matrix that the last vertex took gives every point the same w.
    #[inline(always)]
    pub(crate) fn is_orthographic(&self) -> bool {
        self.clip.orthographic
    }

    #[cold]
    #[inline(never)]
    fn update_clip<S: Simd>(&mut self, simd: S) {
        kernel!(simd, {
            self.clip = SplitMatrix::new(simd, &self.clip());
            self.clip_is_current = true;
        });
    }

    /// Clears the error flag, and with it the two short stacks' pointers but not the long one's.
    pub(crate) fn acknowledge_error(&mut self) {
        (self.error, self.projection_stack.full, self.texture_stack.full) = (false, false, false);
    }

    /// The current matrix, to change; in mode 2, the position matrix alone.
    #[inline(always)]
    pub(crate) fn current(&mut self) -> &mut Matrix {
        self.clip_is_current &= self.mode == MatrixMode::Texture;
        match self.mode {
            MatrixMode::Projection => &mut self.projection,
            MatrixMode::Position | MatrixMode::PositionAndVector => &mut self.position,
            MatrixMode::Texture => &mut self.texture,
        }
    }

    /// Changes the current matrix; in mode 2, both of them.
    #[inline(always)]
    pub(crate) fn change(&mut self, change: impl Fn(&mut Matrix)) {
        change(self.current());
        if self.mode == MatrixMode::PositionAndVector {
            change(&mut self.vector);
        }
    }

    /// Pushes, pops, stores or restores. Answers whether that is an error; it takes effect either way.
    #[inline(always)]
    pub(crate) fn use_stack(&mut self, opcode: Opcode, parameter: u32) -> bool {
        self.clip_is_current &= matches!(opcode, Opcode::MTX_PUSH | Opcode::MTX_STORE);
        let error = match self.mode {
            MatrixMode::Projection => self.projection_stack.execute(opcode, &mut self.projection),
            MatrixMode::Texture => self.texture_stack.execute(opcode, &mut self.texture),
            MatrixMode::Position | MatrixMode::PositionAndVector => self.use_long_stack(opcode, parameter as u8),
        };
        self.error |= error;
        error
    }

    #[inline(always)]
    fn use_long_stack(&mut self, opcode: Opcode, parameter: u8) -> bool {
        let index = match opcode {
            Opcode::MTX_PUSH => {
                let index = self.pointer;
                self.pointer = index.wrapping_add(1) % 64;
                index
            }
            Opcode::MTX_POP => {
                self.pointer = self.pointer.wrapping_sub(parameter) % 64;
                self.pointer
            }
            _ => parameter % 32,
        };
        let slot = &mut self.stack[usize::from(index % 32)];
        match opcode {
            Opcode::MTX_PUSH | Opcode::MTX_STORE => *slot = [self.position, self.vector],
            _ => [self.position, self.vector] = *slot,
        }
        index > 30
    }
}
