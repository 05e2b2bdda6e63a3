//! The hardware's state as a file holds it, and commands for the state that it cannot hold.

use bytemuck::cast;
use nitrogx::debug::{Geometry, Light, Matrix, Viewport};
use nitrogx::{HEIGHT, MatrixMode, ONE, Opcode, RenderRegisters, TexcoordSource, bits};

use super::file::{Commands, REGISTERS, State};
use super::history::Pass;
use super::import::{W_BUFFERING, for_light};

/// The bit of `DIF_AMB` that sets the vertex colour. The console's player sends `DIF_AMB` after `COLOR`.
const SET_COLOR: u32 = 1 << 15;

impl State {
    pub(super) fn new(registers: &RenderRegisters, pass: &Pass) -> Self {
        let start = &pass.start;
        let (matrices, lighting, vertex, assembly) =
            (start.matrices(), start.lighting(), start.vertex(), start.assembly());
        let mut offsets = REGISTERS.into_iter().flat_map(|(first, width, count)| first..first + width.bytes() * count);
        let [x, y, z] = vertex.coordinates();
        let for_lights = |parameter: fn(&Light) -> u32| {
            [0, 1, 2, 3].map(|index| for_light(index, parameter(&lighting.lights[index as usize])))
        };
        Self {
            display_control: registers.control.0,
            registers: std::array::from_fn(|_| offsets.next().map_or(0, |offset| registers.byte(offset))),
            one_dot_depth: assembly.one_dot_depth,
            active_attributes: assembly.attributes.0,
            pending_attributes: assembly.next_attributes.0,
            color: vertex.color().0.into(),
            viewport: viewport_parameter(assembly.viewport),
            projection_stack: cast(matrices.projection_stack.slot),
            position_stack: matrices.stack.map(|[position, _]| cast(position)),
            vector_stack: matrices.stack.map(|[_, vector]| cast(vector)),
            texture_stack: cast(matrices.texture_stack.slot),
            projection: cast(matrices.projection),
            position: cast(matrices.position),
            vector: cast(matrices.vector),
            texture: cast(matrices.texture),
            matrix_mode: matrices.mode as u32,
            primitive: assembly.primitive as u32,
            vertex_xy: bits::from_halves([x, y]),
            vertex_z: z as u16,
            texcoord: vertex.raw_texcoord,
            texture_parameters: assembly.texture.0,
            palette_base: assembly.palette.into(),
            diffuse_ambient: lighting.diffuse_ambient & !SET_COLOR,
            specular_emission: lighting.specular_emission,
            shininess: lighting.shininess,
            light_vectors: for_lights(light_parameter),
            light_colors: for_lights(|light| light.color.0.into()),
            previous_swap: pass.previous_swap | (u32::from(start.bank().w_buffering) * W_BUFFERING),
        }
    }
}

/// No parameter gives the power-on viewport, whose width is 0.
fn viewport_parameter(Viewport { left, width, top, height }: Viewport) -> u32 {
    let y2 = (HEIGHT as u16 - 1).wrapping_sub(top);
    let corners = [left, y2.wrapping_sub(height).wrapping_add(1), left.wrapping_add(width).wrapping_sub(1), y2];
    u32::from_le_bytes(corners.map(|corner| corner as u8))
}

/// The vector that `LIGHT_VECTOR` gave a light, after the vector matrix. It has 11 bits, and a parameter only 10.
fn light_vector(light: &Light) -> [i32; 3] {
    light.direction.map(|toward| -i32::from(toward))
}

fn light_parameter(light: &Light) -> u32 {
    light_vector(light).iter().rev().fold(0, |word, &component| (word << 10) | bits::field(component as u32, 0, 10))
}

impl Pass {
    /// Whether a vertex comes before the first such command, and so depends on the state that it would set.
    pub(super) fn has_vertex_before(&self, command: Opcode) -> bool {
        let mut opcodes = self.commands.iter().map(|(opcode, _)| opcode);
        opcodes.find(|&opcode| opcode.is_vertex() || opcode == command).is_some_and(Opcode::is_vertex)
    }

    /// Commands that take the engine from `state` to the start of the pass.
    pub(super) fn leading_commands(&self, state: &State) -> Commands {
        let mut commands = Commands::default();
        self.fill_stacks(&mut commands, state);
        aim_long_lights(&mut commands, &self.start);
        set_texcoord(&mut commands, &self.start);
        // Each of those has used the current matrices.
        if commands.size() != 0 {
            commands.load_current(state);
        }
        // The console's player sets the last vertex by sending a whole polygon, which a strip would carry on from.
        if self.has_vertex_before(Opcode::BEGIN_VTXS) {
            commands.begin(state);
        }
        commands
    }

    fn fill_stacks(&self, commands: &mut Commands, state: &State) {
        let matrices = self.start.matrices();
        let restores = self.commands.iter().filter(|&(opcode, _)| opcode == Opcode::MTX_RESTORE);
        let restored = restores.fold(0, |slots, (_, parameters)| slots | (1 << (parameters[0] % 32)));
        // The console's player stores every slot of the file in slot 0.
        commands.store_slots(state, |slot, _| slot < matrices.pointer.into() || bits::bit(restored, slot));
        if matrices.pointer != 0 {
            commands.push(Opcode::MTX_MODE, &[MatrixMode::Position as u32]);
            commands.push(Opcode::MTX_POP, &[u32::from(matrices.pointer).wrapping_neg() % 64]);
        }
        for (mode, stack) in
            [(MatrixMode::Projection, &matrices.projection_stack), (MatrixMode::Texture, &matrices.texture_stack)]
        {
            if stack.full {
                commands.load(mode, cast(stack.slot));
                commands.push(Opcode::MTX_PUSH, &[]);
            }
        }
    }
}

/// A parameter of (1, 0, 0), in its own units, picks the vector matrix's first row.
fn aim_long_lights(commands: &mut Commands, start: &Geometry) {
    for (index, light) in (0..).zip(&start.lighting().lights) {
        let [x, y, z] = light_vector(light);
        if bits::tens(light_parameter(light)) != [x, y, z] {
            commands.load(MatrixMode::PositionAndVector, with_row(0, [x, y, z]));
            commands.push(Opcode::LIGHT_VECTOR, &[for_light(index, 1)]);
        }
    }
}

/// A texture matrix that has only a translation gives the same result for any raw coordinate.
fn set_texcoord(commands: &mut Commands, start: &Geometry) {
    let vertex = start.vertex();
    if vertex.texcoord != vertex.raw_texcoord {
        let [s, t] = bits::halves(vertex.texcoord).map(i32::from);
        commands.load(MatrixMode::Texture, with_row(3, [s, t, 0]));
        commands.push(Opcode::TEXIMAGE_PARAM, &[(TexcoordSource::Texcoord as u32) << 30]);
        commands.push(Opcode::TEXCOORD, &[vertex.raw_texcoord]);
        commands.push(Opcode::TEXIMAGE_PARAM, &[start.assembly().texture.0]);
    }
}

/// A matrix of zeros, but for some whole numbers in one row.
fn with_row(row: usize, [x, y, z]: [i32; 3]) -> super::file::Matrix {
    let mut matrix = Matrix::default();
    matrix.0[row] = [x * ONE, y * ONE, z * ONE, 0];
    cast(matrix)
}
