//! Follows the geometry engine's steps, to tell which commands made each polygon.

use std::collections::VecDeque;
use std::mem;
use std::sync::Arc;

use nitrogx::debug::{Fate, Step};
use nitrogx::{Gpu, Opcode, PolygonAttributes, Primitive, TextureFormat, TextureParameters, bits};

use super::command::Command;

/// How many of a bank's dropped polygons are kept. The rest are counted.
const MAX_DROPPED: usize = 1 << 16;
const MAX_CORNERS: usize = 4;
/// The bit of `DIF_AMB` that also sets the vertex colour.
const SETS_COLOR: u32 = 15;

type Last = Option<Arc<Command>>;

/// A polygon as the guest sent it.
pub(super) struct Origin {
    pub(super) fate: Fate,
    /// The vertex that completed it.
    pub(super) last_vertex: Arc<Command>,
    /// Its vertices and the state that they took, in any order, and perhaps more than once.
    commands: Vec<Arc<Command>>,
}

impl Origin {
    /// The commands that made it, in the dump's order.
    pub(super) fn commands(&self) -> Vec<&Command> {
        let mut commands: Vec<&Command> = self.commands.iter().map(Arc::as_ref).collect();
        commands.sort_by_key(|command| command.offset);
        commands.dedup();
        commands
    }
}

/// The polygons that were sent between two swaps.
#[derive(Default)]
pub(super) struct Bank {
    /// One for each polygon in RAM. `None` if it came with a saved state.
    pub(super) stored: Vec<Option<Origin>>,
    pub(super) dropped: Vec<Origin>,
    pub(super) dropped_unlisted: u64,
    /// The first frame to show them.
    pub(super) swapped_at: u64,
}

impl Bank {
    pub(super) fn commands(&self) -> impl Iterator<Item = &Command> {
        self.stored.iter().flatten().chain(&self.dropped).flat_map(|origin| origin.commands.iter().map(Arc::as_ref))
    }

    fn add(&mut self, origin: Origin) {
        match origin.fate {
            Fate::Stored(_) => self.stored.push(Some(origin)),
            _ if self.dropped.len() < MAX_DROPPED => self.dropped.push(origin),
            _ => self.dropped_unlisted += 1,
        }
    }
}

/// The last command to set each part of the engine's state.
#[derive(Default)]
struct State {
    viewport: Last,
    matrix: Last,
    next_attributes: Last,
    attributes: Last,
    begin: Last,
    texture: Last,
    palette: Last,
    texcoord: Last,
    materials: [Last; 2],
    /// Each light's vector and colour.
    lights: [[Last; 2]; 4],
    /// A `COLOR`, or a `NORMAL` with the materials and lights that it used.
    color: Vec<Arc<Command>>,
    /// The last few vertices, each with its colour's and its texture coordinate's commands.
    corners: VecDeque<Vec<Arc<Command>>>,
}

fn parameter(last: &Last) -> u32 {
    last.as_ref().and_then(|command| command.parameters.last().copied()).unwrap_or(0)
}

impl State {
    fn run(&mut self, command: &Arc<Command>) {
        let last = Some(command.clone());
        let light = bits::field(parameter(&last), 30, 2) as usize;
        match command.opcode {
            Opcode::VIEWPORT => self.viewport = last,
            Opcode::POLYGON_ATTR => self.next_attributes = last,
            Opcode::TEXIMAGE_PARAM => self.texture = last,
            Opcode::PLTT_BASE => self.palette = last,
            Opcode::TEXCOORD => self.texcoord = last,
            Opcode::LIGHT_VECTOR => self.lights[light][0] = last,
            Opcode::LIGHT_COLOR => self.lights[light][1] = last,
            Opcode::SPE_EMI => self.materials[1] = last,
            Opcode::DIF_AMB => {
                if bits::bit(parameter(&last), SETS_COLOR) {
                    self.color = vec![command.clone()];
                }
                self.materials[0] = last;
            }
            Opcode::COLOR => self.color = vec![command.clone()],
            Opcode::NORMAL => self.color = self.lighting().chain(last).collect(),
            Opcode::BEGIN_VTXS => {
                (self.begin, self.attributes) = (last, self.next_attributes.clone());
                self.corners.clear();
            }
            opcode if opcode.is_vertex() => self.add_corner(command),
            Opcode(code)
                if code == Opcode::MTX_POP.0 || (Opcode::MTX_RESTORE.0..=Opcode::MTX_TRANS.0).contains(&code) =>
            {
                self.matrix = last;
            }
            _ => {}
        }
    }

    fn lighting(&self) -> impl Iterator<Item = Arc<Command>> {
        let enabled = PolygonAttributes(parameter(&self.attributes)).lights();
        let lights = (0..).zip(&self.lights).filter(move |&(light, _)| bits::bit(enabled, light));
        lights.flat_map(|(_, commands)| commands).chain(&self.materials).flatten().cloned()
    }

    fn add_corner(&mut self, vertex: &Arc<Command>) {
        if self.corners.len() == MAX_CORNERS {
            self.corners.pop_front();
        }
        let inputs = self.color.iter().chain(&self.texcoord).chain(&self.matrix);
        self.corners.push_back(inputs.chain([vertex]).cloned().collect());
    }

    /// The commands behind the polygon that the last vertex completed.
    fn polygon(&self) -> Vec<Arc<Command>> {
        let corners = self.corners.iter().rev().take(Primitive::from_parameter(parameter(&self.begin)).corners());
        let shared = [&self.viewport, &self.attributes, &self.begin, &self.texture, &self.palette];
        let format = TextureParameters(parameter(&self.texture)).format();
        let matters = |command: &&Arc<Command>| match command.opcode {
            Opcode::TEXCOORD => format != TextureFormat::None,
            Opcode::PLTT_BASE => !matches!(format, TextureFormat::None | TextureFormat::Direct),
            _ => true,
        };
        shared.into_iter().flatten().chain(corners.flatten()).filter(matters).cloned().collect()
    }
}

/// Both banks' origins. A bank is `None` when steps were lost, or a saved state replaced it.
pub(super) struct Origins {
    state: State,
    /// The parameters of the command that has not run yet, and where the first is.
    waiting: (Vec<u32>, u64),
    filling: Option<Bank>,
    shown: Option<Bank>,
}

impl Default for Origins {
    fn default() -> Self {
        Self { state: State::default(), waiting: Default::default(), filling: Some(Bank::default()), shown: None }
    }
}

impl Origins {
    /// Takes in all that led to a frame.
    pub(super) fn follow_frame(&mut self, frame: u64, gpu: &mut Gpu) {
        for step in gpu.take_steps() {
            match step {
                // Only commands of several parameters gather them. A shorter one runs, and leaves theirs alone.
                Step::Entry { opcode, parameter, label, fate, .. } if opcode.parameters() < 2 => {
                    self.run(opcode, (vec![parameter; opcode.parameters()], label), fate);
                }
                Step::Entry { opcode, parameter, label, ran, fate } => {
                    self.collect(parameter, label);
                    if ran {
                        let gathered = mem::take(&mut self.waiting);
                        self.run(opcode, gathered, fate);
                    }
                }
                Step::Swapped(_) => {
                    self.shown = self.filling.replace(Bank::default()).map(|bank| Bank { swapped_at: frame, ..bank });
                }
                Step::Replaced(geometry) => {
                    let stored = geometry.bank().polygons.iter().map(|_| None).collect();
                    *self = Self { filling: Some(Bank { stored, ..Bank::default() }), ..Self::default() };
                }
                Step::Overflowed => *self = Self { filling: None, ..Self::default() },
                Step::OneDotDepth(_) => {}
            }
        }
    }

    fn collect(&mut self, parameter: u32, label: u64) {
        let (parameters, offset) = &mut self.waiting;
        if parameters.is_empty() {
            *offset = label;
        }
        parameters.push(parameter);
    }

    fn run(&mut self, opcode: Opcode, (parameters, offset): (Vec<u32>, u64), fate: Option<Fate>) {
        let command = Arc::new(Command { opcode, parameters, offset });
        self.state.run(&command);
        if let (Some(fate), Some(bank)) = (fate, &mut self.filling) {
            bank.add(Origin { fate, last_vertex: command, commands: self.state.polygon() });
        }
    }

    /// The origins of the last frame, which has `count` polygons. With the rendering engine off it has lost them.
    pub(super) fn into_shown(self, count: usize) -> Option<Bank> {
        self.shown.filter(|bank| bank.stored.len() == count)
    }
}
