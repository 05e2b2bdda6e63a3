//! A file, as a dump of one frame.

use nitrogx::gxd::{Header, Record, Width, Writer};
use nitrogx::{Gpu, MatrixMode, Opcode, Space, TextureMemory, bits, register};

use super::banks::{PALETTE_SLOT, is_blank};
use super::file::{Commands, File, ONE_DOT_DEPTH, REGISTERS, State};

/// The bit of `SWAP_BUFFERS` that chooses W-buffering for the polygons that follow.
pub(super) const W_BUFFERING: u32 = 1 << 1;
/// The bit of `GXSTAT` that clears a stack error.
const STACK_ERROR: u32 = 1 << 15;

impl File {
    /// Plain `.gxd` bytes.
    pub(super) fn to_dump(&self) -> Vec<u8> {
        let mut dump = Writer::new(Header::default());
        if self.state.previous_swap & W_BUFFERING != 0 {
            dump.record(&Record::State(&w_buffering_state()));
        }
        write_memory(&mut dump, &self.banks.as_texture_memory());
        write_registers(&mut dump, &self.state);
        write_commands(&mut dump, &set_up(&self.state));
        // Filling the stack's last slot is an error, which the frame itself has not made.
        dump.write(Width::Word, register::GXSTAT, STACK_ERROR);
        write_commands(&mut dump, &self.commands);
        dump.record(&Record::Vblank);
        dump.finish()
    }
}

/// Power-on, but for the depth mode. Only a swap sets that, and in a dump its blank would give an extra frame.
fn w_buffering_state() -> Vec<u8> {
    let mut gpu = Gpu::default();
    gpu.write32(Opcode::SWAP_BUFFERS.port(), W_BUFFERING);
    gpu.vblank();
    gpu.start_frame(&TextureMemory::default());
    gpu.save_state()
}

fn write_memory(dump: &mut Writer, memory: &TextureMemory<'_>) {
    let mut scratch = vec![0; PALETTE_SLOT];
    for space in [Space::Texture, Space::Palette] {
        for start in (0..space.size()).step_by(PALETTE_SLOT) {
            let bytes = memory.read(space, start..start + PALETTE_SLOT, &mut scratch);
            if !is_blank(bytes) {
                dump.record(&Record::Memory { space, offset: start as u32, bytes });
            }
        }
    }
}

fn write_registers(dump: &mut Writer, state: &State) {
    dump.write(Width::Halfword, register::DISP3DCNT, state.display_control.into());
    let mut bytes = state.registers.into_iter();
    for (start, width, count) in REGISTERS {
        for index in 0..count {
            let value = (0..width.bytes()).zip(&mut bytes).map(|(place, byte)| u32::from(byte) << (8 * place)).sum();
            dump.write(width, start + index * width.bytes(), value);
        }
    }
}

fn write_commands(dump: &mut Writer, commands: &Commands) {
    for (opcode, parameters) in commands.iter() {
        match opcode {
            Opcode::NOP => {}
            ONE_DOT_DEPTH => dump.write(Width::Word, register::DISP_1DOT_DEPTH, parameters[0]),
            _ => dump.command(opcode, parameters),
        }
    }
}

/// Takes the geometry engine from power-on to the file's state.
fn set_up(state: &State) -> Commands {
    let mut commands = Commands::default();
    // Light vectors and the texture coordinate go in as they are while the matrices and the source are at power-on.
    for (light, (vector, color)) in (0..).zip(state.light_vectors.into_iter().zip(state.light_colors)) {
        commands.push(Opcode::LIGHT_VECTOR, &[for_light(light, vector)]);
        commands.push(Opcode::LIGHT_COLOR, &[for_light(light, color)]);
    }
    commands.push(Opcode::SHININESS, &{ state.shininess });
    commands.push(Opcode::POS_TEST, &[state.vertex_xy, state.vertex_z.into()]);
    for (opcode, parameter) in [
        (ONE_DOT_DEPTH, state.one_dot_depth.into()),
        (Opcode::VIEWPORT, state.viewport),
        (Opcode::TEXCOORD, state.texcoord),
        (Opcode::TEXIMAGE_PARAM, state.texture_parameters),
        (Opcode::PLTT_BASE, state.palette_base),
        (Opcode::DIF_AMB, state.diffuse_ambient),
        (Opcode::SPE_EMI, state.specular_emission),
        // After `DIF_AMB`, which can set the colour too.
        (Opcode::COLOR, state.color),
    ] {
        commands.push(opcode, &[parameter]);
    }
    commands.begin(state);
    commands.store_slots(state, |_, matrices| !is_blank(bytemuck::bytes_of(&matrices)));
    for (mode, slot) in [(MatrixMode::Projection, state.projection_stack), (MatrixMode::Texture, state.texture_stack)] {
        commands.load(mode, slot);
        commands.push(Opcode::MTX_STORE, &[0]);
    }
    commands.load_current(state);
    commands
}

/// A parameter of `LIGHT_VECTOR` or `LIGHT_COLOR`, for this light whichever it names.
pub(super) fn for_light(light: u32, parameter: u32) -> u32 {
    bits::field(parameter, 0, 30) | (light << 30)
}

impl Commands {
    /// Starts a list with the file's primitive and its two sets of attributes.
    pub(super) fn begin(&mut self, state: &State) {
        self.push(Opcode::POLYGON_ATTR, &[state.active_attributes]);
        self.push(Opcode::BEGIN_VTXS, &[state.primitive]);
        self.push(Opcode::POLYGON_ATTR, &[state.pending_attributes]);
    }
}
