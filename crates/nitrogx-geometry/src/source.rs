//! Where commands come from.

use nitrogx_types::Opcode;
use serde::{Deserialize, Serialize};

use crate::{Fate, Geometry};

/// What one step of [`Geometry::run`] did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The command still lacks parameters.
    Waiting,
    /// The command ran.
    Ran,
    /// The command was a vertex that completed a polygon.
    Polygon(Fate),
    /// The command was `SWAP_BUFFERS`, which halts the engine.
    Halted,
}

/// A stream of commands. The engine pulls from it, so that a packed list runs in place and a clock can stop it.
pub trait Source {
    /// Whether [`take`](Self::take) moves on even when it gives nothing. If not, the engine stops there.
    const GATHERS: bool = true;

    /// The next opcode, or `None` to stop. It stays next until [`take`](Self::take) is called.
    fn opcode(&mut self) -> Option<Opcode>;

    /// Moves on, and gives the command's `N` parameters if they have all come.
    fn take<const N: usize>(&mut self, collector: &mut Collector) -> Option<[u32; N]>;

    /// Hears what the step did.
    #[inline(always)]
    fn finished(&mut self, _opcode: Opcode, _outcome: Outcome, _geometry: &Geometry) {}
}

/// FIFO entries: one for each parameter of a command, or one if it has none.
impl Source for &[(Opcode, u32)] {
    #[inline(always)]
    fn opcode(&mut self) -> Option<Opcode> {
        self.first().map(|&(opcode, _)| opcode)
    }

    #[inline(always)]
    fn take<const N: usize>(&mut self, collector: &mut Collector) -> Option<[u32; N]> {
        collector.add(self.split_off_first()?.1)
    }
}

/// Gathers parameters from FIFO entries.
///
/// All commands of two or more parameters share its one counter, so a command that is cut short lends its parameters
/// to the next.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Collector {
    parameters: [u32; 32],
    count: u8,
}

impl Collector {
    /// Takes one entry of a command of `N` parameters, and gives the earliest `N` once there are enough.
    #[inline(always)]
    pub fn add<const N: usize>(&mut self, parameter: u32) -> Option<[u32; N]> {
        if N < 2 {
            return Some([parameter; N]);
        }
        let at = usize::from(self.count) % self.parameters.len();
        self.parameters[at] = parameter;
        let complete = at + 1 >= N;
        self.count = if complete { 0 } else { at as u8 + 1 };
        // Reading the newest back together with the others would stall the processor.
        let gathered = |index: usize| if index == N - 1 && at == index { parameter } else { self.parameters[index] };
        complete.then(|| core::array::from_fn(gathered))
    }

    /// How many parameters are waiting for the rest of their command.
    #[inline(always)]
    pub(crate) fn count(&self) -> usize {
        self.count.into()
    }
}
