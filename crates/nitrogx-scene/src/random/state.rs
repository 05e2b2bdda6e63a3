//! Random state: memory, rendering registers, matrices and lights.

use glam::{Mat4, Vec3, Vec4};
use nitrogx::gxd::{Space, Width};
use nitrogx::{DisplayControl, MatrixMode, ONE, Opcode, TextureParameters, register};

use super::Generator;

impl Generator {
    pub(super) fn fill_memory(&mut self) {
        for space in [Space::Texture, Space::Palette] {
            self.write_memory(space, 0, space.size() as u32);
        }
    }

    /// Changes a little or a lot, often under a texture that is in use.
    pub(super) fn change_memory(&mut self) {
        let space = self.pick(&[Space::Texture, Space::Palette]);
        let used = self.textures.get(self.rng.u8(..12) as usize);
        let offset = match (used, space) {
            (Some(&(texture, _)), Space::Texture) => TextureParameters(texture).address() as u32 + self.rng.u32(..64),
            (Some(&(_, palette)), Space::Palette) => (palette << self.rng.u32(3..=4)) + self.rng.u32(..8),
            (None, _) => self.rng.u32(..),
        };
        let (size, length) = (space.size() as u32, self.pick(&[1, 2, 64, 4096, 100_000]));
        self.write_memory(space, offset % size, length.min(size - offset % size));
    }

    fn write_memory(&mut self, space: Space, offset: u32, length: u32) {
        let mut bytes = vec![0; length as usize];
        if self.chance(95) {
            self.rng.fill(&mut bytes);
        }
        self.scene.memory(space, offset, &bytes);
    }

    pub(super) fn render_registers(&mut self) {
        for offset in (register::EDGE_COLOR..register::TOON_TABLE + 64).step_by(4) {
            let value = self.rng.u32(..);
            self.write_word(offset, value);
        }
        let mut control = DisplayControl(self.rng.u16(..));
        let chances = [
            (DisplayControl::TEXTURING, 85),
            (DisplayControl::BLENDING, 75),
            (DisplayControl::ALPHA_TEST, 25),
            (DisplayControl::FOG, 35),
            (DisplayControl::REAR_BITMAP, 15),
        ];
        for (switch, percent) in chances {
            control.set(switch, self.chance(percent));
        }
        self.write_word(register::DISP3DCNT, control.0.into());
        if self.chance(85) {
            self.scene.write(Width::Halfword, register::CLEAR_DEPTH, 0x7FFF);
        }
        // W-buffered depths are small, so fog needs a small offset to reach them.
        let fog_offset = self.rng.u32(..0x8000) >> self.pick(&[0, 2, 8, 15]);
        self.write_word(register::FOG_OFFSET, fog_offset);
        let scroll = if self.chance(10) { self.rng.u32(..0x1_0000) } else { 0 };
        self.scene.write(Width::Halfword, register::BG0HOFS, scroll);
        let one_dot_depth = self.pick(&[0, 7, 8, 20, 0x7FFF]);
        self.write_word(register::DISP_1DOT_DEPTH, one_dot_depth);
    }

    pub(super) fn viewport(&mut self) {
        if self.wild() {
            self.send_any_parameters(Opcode::VIEWPORT);
        } else if self.chance(15) {
            let bottom_left = [self.rng.u8(..100), self.rng.u8(..80)];
            self.scene.viewport(bottom_left, [self.rng.u8(150..), self.rng.u8(110..200)]);
        } else {
            self.scene.viewport([0, 0], [255, 191]);
        }
    }

    /// Sets matrices under which most of the cube from -1 to 1 is in view.
    pub(super) fn camera(&mut self) {
        let (projection, camera) = match self.rng.u8(..4) {
            0 => (Mat4::IDENTITY, Mat4::IDENTITY),
            // w grows with z, gently or through zero.
            1 => {
                let z_axis = Vec4::new(0.0, 0.0, 1.0, self.pick(&[0.01, 0.3, 0.9, 2.0]));
                (Mat4 { z_axis, ..Mat4::IDENTITY }, Mat4::IDENTITY)
            }
            _ => {
                let eye = Vec3::new(self.fraction(), self.fraction(), self.pick(&[0.8, 1.5, 2.0, -2.0]));
                let (near, far) = (self.pick(&[0.02, 0.3, 1.0]), self.pick(&[2.5, 5.0, 100.0]));
                (Mat4::perspective_rh_gl(1.0, 4.0 / 3.0, near, far), Mat4::look_at_rh(eye, Vec3::ZERO, Vec3::Y))
            }
        };
        // Scaling all four coordinates keeps the picture, and moves w through every size.
        let scale = self.pick(&[1.0, 1.0, 1.0, 1.0, 0.004, 0.06, 0.97, 7.9, 16.0, 300.0, 4000.0]);
        self.w_may_overflow = scale > 100.0;
        self.scene.projection(projection * scale);
        let texture_matrix = [(); 16].map(|()| self.fraction() * self.pick(&[0.5, 2.0, 300.0]));
        self.scene.texture_matrix(Mat4::from_cols_array(&texture_matrix));
        self.scene.camera(camera);
    }

    pub(super) fn lights(&mut self) {
        for _ in 0..self.rng.u8(2..12) {
            let opcode = self.pick(&[Opcode::LIGHT_VECTOR, Opcode::LIGHT_COLOR, Opcode::DIF_AMB, Opcode::SPE_EMI]);
            let parameter = self.rng.u32(..);
            self.send(opcode, &[parameter]);
        }
        if self.chance(30) {
            self.send_any_parameters(Opcode::SHININESS);
        }
    }

    /// Works a stack, or nudges a matrix.
    pub(super) fn matrix_command(&mut self) {
        let mode = MatrixMode::from_parameter(self.rng.u32(..));
        self.scene.matrix_mode(mode);
        let (opcode, columns) = self.pick(&[
            (Opcode::MTX_LOAD_4X3, 3),
            (Opcode::MTX_MULT_4X4, 4),
            (Opcode::MTX_MULT_4X3, 3),
            (Opcode::MTX_MULT_3X3, 3),
            (Opcode::MTX_SCALE, 0),
        ]);
        let identity = |index: usize| if index.is_multiple_of(columns + 1) { ONE } else { 0 };
        let entries: Vec<u32> = (0..opcode.parameters()).map(|at| (identity(at) + self.signed(600)) as u32).collect();
        let (offset, slot) = ([(); 3].map(|()| self.signed(1000) as u32), self.rng.u32(..));
        let pushes = self.pick(&[0, 1, 1, 2, 33]);
        (0..pushes).for_each(|_| self.send(Opcode::MTX_PUSH, &[]));
        self.send(Opcode::MTX_STORE, &[slot]);
        self.send(opcode, &entries);
        self.send(Opcode::MTX_TRANS, &offset);
        self.read();
        match self.rng.u8(..4) {
            0 => self.send(Opcode::MTX_RESTORE, &[slot]),
            1 if pushes > 0 => self.send(Opcode::MTX_POP, &[pushes]),
            2 if self.chance(30) => self.write_word(register::GXSTAT, slot),
            _ => {}
        }
    }

    pub(super) fn test_command(&mut self) {
        let (opcode, result) = self.pick(&[
            (Opcode::BOX_TEST, register::GXSTAT),
            (Opcode::POS_TEST, register::POS_RESULT),
            (Opcode::VEC_TEST, register::VEC_RESULT),
        ]);
        self.send_any_parameters(opcode);
        self.scene.expect(Width::Word, result, 0);
    }

    /// A number from -1 to 1.
    fn fraction(&mut self) -> f32 {
        self.signed(ONE) as f32 / ONE as f32
    }
}
