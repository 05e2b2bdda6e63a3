//! Runs commands.

use fearless_simd::Simd;
use nitrogx_types::bits::{bit, field, tens};
use nitrogx_types::{
    MatrixMode, Opcode, PolygonAttributes, Primitive, Rgb5, TexcoordSource, TextureParameters, VectorLevel, dispatch,
    kernel,
};

use crate::vertex::Point;
use crate::{Geometry, Hazards, Lighting, Matrices, Matrix, Outcome, Source, Viewport};

impl Geometry {
    /// Runs commands until the source stops or a `SWAP_BUFFERS` halts the engine, and gives back what is left of it.
    #[inline]
    pub fn run<T: Source>(&mut self, level: VectorLevel, source: T) -> T {
        if self.waiting_swap.is_some() { source } else { dispatch!(level, simd => self.run_with(simd, source)) }
    }

    #[inline(always)]
    fn run_with<S: Simd, T: Source>(&mut self, simd: S, source: T) -> T {
        kernel!(simd, {
            let mut source = source;
            while let Some(opcode) = source.opcode() {
                // Constants let a clock look the commonest commands' cycles up as it is compiled.
                let outcome = match opcode {
                    Opcode::COLOR => self.step(simd, Opcode::COLOR, &mut source),
                    Opcode::NORMAL => self.step(simd, Opcode::NORMAL, &mut source),
                    Opcode::TEXCOORD => self.step(simd, Opcode::TEXCOORD, &mut source),
                    _ => self.step(simd, opcode, &mut source),
                };
                if outcome == Outcome::Halted || (outcome == Outcome::Waiting && !T::GATHERS) {
                    break;
                }
            }
            source
        })
    }

    #[inline(always)]
    fn step<S: Simd>(&mut self, simd: S, opcode: Opcode, source: &mut impl Source) -> Outcome {
        let outcome = self.execute(simd, opcode, source).unwrap_or(Outcome::Waiting);
        source.finished(opcode, outcome, self);
        outcome
    }

    /// Gives `None` while the command lacks parameters.
    #[inline(always)]
    fn execute<S: Simd>(&mut self, simd: S, opcode: Opcode, source: &mut impl Source) -> Option<Outcome> {
        // The command table says how many parameters each arm takes.
        macro_rules! parameters {
            ($name:ident) => {
                source.take::<{ Opcode::$name.parameters() }>(&mut self.collector)?
            };
        }
        let point = 'vertex: {
            match opcode {
                Opcode::VTX_16 => break 'vertex Point::long(parameters!(VTX_16)),
                Opcode::VTX_10 => break 'vertex Point::short(parameters!(VTX_10)[0]),
                Opcode::VTX_XY => break 'vertex self.vertex.point.replacing([0, 1], parameters!(VTX_XY)[0]),
                Opcode::VTX_XZ => break 'vertex self.vertex.point.replacing([0, 2], parameters!(VTX_XZ)[0]),
                Opcode::VTX_YZ => break 'vertex self.vertex.point.replacing([1, 2], parameters!(VTX_YZ)[0]),
                Opcode::VTX_DIFF => break 'vertex self.vertex.point.moved_by(parameters!(VTX_DIFF)[0]),

                Opcode::COLOR => self.vertex.shade = Rgb5(parameters!(COLOR)[0] as u16).into(),
                Opcode::NORMAL => {
                    let [normal] = parameters!(NORMAL);
                    self.set_normal(simd, normal);
                }
                Opcode::TEXCOORD => {
                    let [texcoord] = parameters!(TEXCOORD);
                    self.vertex.set_texcoord(texcoord, self.assembly.texture.source(), &self.matrices.texture);
                }
                Opcode::POLYGON_ATTR => self.assembly.next_attributes = PolygonAttributes(parameters!(POLYGON_ATTR)[0]),
                Opcode::TEXIMAGE_PARAM => self.assembly.texture = TextureParameters(parameters!(TEXIMAGE_PARAM)[0]),
                Opcode::PLTT_BASE => self.assembly.palette = field(parameters!(PLTT_BASE)[0], 0, 13) as u16,
                Opcode::BEGIN_VTXS => {
                    let [primitive] = parameters!(BEGIN_VTXS);
                    self.begin(simd, primitive);
                }
                Opcode::VIEWPORT => self.assembly.set_viewport(Viewport::from_parameter(parameters!(VIEWPORT)[0])),
                Opcode::SWAP_BUFFERS => {
                    self.waiting_swap = Some(parameters!(SWAP_BUFFERS)[0]);
                    if self.assembly.is_mid_polygon() {
                        self.work.hazards |= Hazards::SWAP_MID_POLYGON;
                    }
                    return Some(Outcome::Halted);
                }
                Opcode::MTX_MODE => self.matrices.mode = MatrixMode::from_parameter(parameters!(MTX_MODE)[0]),

                // The rest are rare or long, and run out of line.
                _ => match opcode.parameters() {
                    0 => {
                        source.take::<0>(&mut self.collector)?;
                        if matches!(opcode, Opcode::MTX_PUSH | Opcode::MTX_IDENTITY) {
                            self.execute_single(simd, opcode, 0);
                        }
                    }
                    1 => source.take(&mut self.collector).map(|[word]| self.execute_single(simd, opcode, word))?,
                    2 => source.take(&mut self.collector).map(|words| self.test_position(simd, words))?,
                    3 => source.take(&mut self.collector).map(|words| self.execute_triple(simd, opcode, words))?,
                    9 => source.take::<9>(&mut self.collector).map(|words| self.use_matrix(simd, opcode, words))?,
                    12 => source.take::<12>(&mut self.collector).map(|words| self.use_matrix(simd, opcode, words))?,
                    16 => source.take::<16>(&mut self.collector).map(|words| self.use_matrix(simd, opcode, words))?,
                    _ => source.take(&mut self.collector).map(|table| self.lighting_mut(simd).shininess = table)?,
                },
            }
            return Some(Outcome::Ran);
        };
        Some(self.add_vertex(simd, point))
    }

    #[inline(always)]
    fn add_vertex<S: Simd>(&mut self, simd: S, point: Point) -> Outcome {
        self.vertex.point = point;
        let texcoord = match self.assembly.texture.source() {
            TexcoordSource::Vertex => self.vertex.texcoord_from_position(&self.matrices.texture),
            _ => self.vertex.texcoord,
        };
        let matrix = self.matrices.split_clip(simd);

        if self.assembly.add(matrix.transform(simd, point.coordinates()), self.vertex.shade, texcoord) {
            Outcome::Polygon(self.submit(simd))
        } else {
            Outcome::Ran
        }
    }

    #[inline(always)]
    fn set_normal<S: Simd>(&mut self, simd: S, normal: u32) {
        if self.assembly.texture.source() == TexcoordSource::Normal {
            self.vertex.texcoord = self.vertex.texcoord_from_normal(normal, &self.matrices.texture);
        }
        if self.work.normals.is_full() {
            self.light_normals(simd);
        }
        self.vertex.shade = self.work.normals.push(normal);
    }

    #[inline(always)]
    fn begin<S: Simd>(&mut self, simd: S, primitive: u32) {
        if self.assembly.attributes.lights() != self.assembly.next_attributes.lights() {
            self.light_normals(simd);
        }
        self.assembly.begin(Primitive::from_parameter(primitive));
    }

    /// The other commands of one parameter or none.
    #[cold]
    #[inline(never)]
    fn execute_single<S: Simd>(&mut self, simd: S, opcode: Opcode, parameter: u32) {
        let light = field(parameter, 30, 2) as usize;
        kernel!(simd, {
            match opcode {
                Opcode::MTX_IDENTITY => self.matrices_mut(simd).change(|matrix| *matrix = Matrix::IDENTITY),
                Opcode::DIF_AMB => {
                    self.lighting_mut(simd).diffuse_ambient = parameter;
                    if bit(parameter, 15) {
                        self.vertex.shade = Rgb5(parameter as u16).into();
                    }
                }
                Opcode::SPE_EMI => self.lighting_mut(simd).specular_emission = parameter,
                Opcode::LIGHT_COLOR => self.lighting_mut(simd).lights[light].color = Rgb5(parameter as u16),
                Opcode::LIGHT_VECTOR => {
                    let turned = self.matrices.vector.turn(tens(parameter));
                    self.lighting_mut(simd).lights[light].aim(turned);
                }
                Opcode::VEC_TEST => self.test_vector(parameter),
                _ => {
                    if self.matrices_mut(simd).use_stack(opcode, parameter) {
                        self.work.hazards |= Hazards::STACK_ERROR;
                    }
                }
            }
        });
    }

    /// The commands of three parameters.
    #[cold]
    #[inline(never)]
    fn execute_triple<S: Simd>(&mut self, simd: S, opcode: Opcode, parameters: [u32; 3]) {
        kernel!(simd, {
            match opcode {
                Opcode::MTX_SCALE => self.matrices.current().scale(parameters),
                Opcode::MTX_TRANS => self.matrices.change(
                    #[inline(always)]
                    |matrix| matrix.translate(parameters),
                ),
                _ => self.test_box(simd, parameters),
            }
        });
    }

    /// The commands that load or multiply by a matrix.
    #[cold]
    #[inline(never)]
    fn use_matrix<S: Simd, const N: usize>(&mut self, simd: S, opcode: Opcode, parameters: [u32; N]) {
        kernel!(simd, {
            let (given, loads) =
                (Matrix::padded(parameters), matches!(opcode, Opcode::MTX_LOAD_4X4 | Opcode::MTX_LOAD_4X3));
            self.matrices_mut(simd).change(
                #[inline(always)]
                |matrix| *matrix = if loads { given } else { given.times(matrix) },
            );
        });
    }

    /// The matrices, once no queued normal depends on them.
    #[inline(always)]
    fn matrices_mut<S: Simd>(&mut self, simd: S) -> &mut Matrices {
        self.work.normals.turn(simd, &self.matrices.vector);
        &mut self.matrices
    }

    /// The lights, once no queued normal depends on them.
    #[inline(always)]
    fn lighting_mut<S: Simd>(&mut self, simd: S) -> &mut Lighting {
        self.light_normals(simd);
        &mut self.lighting
    }
}
