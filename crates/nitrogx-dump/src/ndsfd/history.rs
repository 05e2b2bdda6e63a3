//! Finds the commands that made a frame's polygons.

use std::mem;

use nitrogx::Opcode;
use nitrogx::debug::{Fate, Geometry, Step};

use super::Refusal;
use super::file::{Commands, ONE_DOT_DEPTH};

/// The console's player refuses this many bytes of commands and parameters.
pub(super) const TOO_MANY_BYTES: usize = 500_000;

/// What filled one bank of polygons.
#[derive(Default)]
pub(super) struct Pass {
    /// The engine before the first command.
    pub(super) start: Box<Geometry>,
    /// The parameter of the swap before it, if the dump has that.
    pub(super) previous_swap: u32,
    pub(super) commands: Commands,
    /// The parameter of its own swap, once that has come.
    swap: Option<u32>,
    pub(super) stored_polygons: bool,
    pub(super) refusal: Option<Refusal>,
}

impl Pass {
    /// A pass that only swaps.
    pub(super) fn empty() -> Self {
        let mut pass = Self::default();
        pass.push(Opcode::SWAP_BUFFERS, &[0]);
        pass
    }

    fn refused(refusal: Refusal) -> Self {
        Self { refusal: Some(refusal), ..Self::default() }
    }

    fn push(&mut self, opcode: Opcode, parameters: &[u32]) {
        if self.commands.size() >= TOO_MANY_BYTES {
            self.refusal = Some(Refusal::TooManyCommands);
        } else if self.swap.is_none() {
            self.commands.push(opcode, parameters);
        }
        if opcode == Opcode::SWAP_BUFFERS {
            self.swap = Some(parameters[0]);
        }
    }
}

/// Follows the geometry engine's steps from power-on.
pub(super) struct History {
    /// The pass whose polygons the last swap handed over.
    pub(super) shown: Pass,
    current: Pass,
    /// Parameters that wait for the rest of their command.
    gathered: Vec<u32>,
}

impl History {
    pub(super) fn new() -> Self {
        Self { shown: Pass::empty(), current: Pass::default(), gathered: Vec::new() }
    }

    pub(super) fn follow(&mut self, step: Step) {
        match step {
            Step::Entry { opcode, parameter, ran, fate, .. } => {
                self.current.stored_polygons |= matches!(fate, Some(Fate::Stored(_)));
                self.entry(opcode, parameter, ran);
            }
            Step::OneDotDepth(depth) => self.current.push(ONE_DOT_DEPTH, &[depth.into()]),
            Step::Swapped(start) => {
                let next = Pass { start, previous_swap: self.current.swap.unwrap_or(0), ..Pass::default() };
                self.shown = mem::replace(&mut self.current, next);
            }
            Step::Replaced(start) => {
                let has_begun = !start.bank().polygons.is_empty() || start.is_waiting_for_blank();
                // A command that the state has some parameters of counts only if it runs.
                self.gathered.clear();
                self.current = Pass { start, refusal: has_begun.then_some(Refusal::BeforeState), ..Pass::default() };
                self.shown = Pass::refused(Refusal::BeforeState);
            }
            Step::Overflowed => {
                self.current = Pass::refused(Refusal::TooManyCommands);
                self.shown = Pass::refused(Refusal::TooManyCommands);
            }
        }
    }

    fn entry(&mut self, opcode: Opcode, parameter: u32, ran: bool) {
        let is_left_out = opcode.command().name.is_empty()
            || matches!(opcode, Opcode::NOP | Opcode::END_VTXS | Opcode::BOX_TEST | Opcode::VEC_TEST);
        let count = opcode.parameters();
        // Commands of several parameters share one counter, and each runs on the earliest that it finds.
        let gathers = count > 1;
        if gathers {
            self.gathered.push(parameter);
        }
        if ran && !is_left_out {
            match if gathers { &self.gathered[..] } else { std::slice::from_ref(&parameter) }.get(..count) {
                Some(parameters) => self.current.push(opcode, parameters),
                None => self.current.refusal = Some(Refusal::BeforeState),
            }
        }
        if ran && gathers {
            self.gathered.clear();
        }
    }
}
