//! How long geometry commands take, and how they overlap.
//!
//! Times are cycles of the 33.51 MHz bus. An entry's *turn* starts when the one before it has ended. It then waits for
//! whatever its command waits for, and takes its own cycles: one for each parameter but the last, which takes the rest.

use nitrogx_geometry::{Fate, Geometry, Outcome};
use nitrogx_types::Opcode;
use serde::{Deserialize, Serialize};

/// Times stop here, thousands of years on, so that sums of them cannot overflow.
pub(crate) const END_OF_TIME: i64 = 1 << 62;
const LONG_AGO: i64 = -64;

/// Polygon set-up runs beside later commands, in slots that each let one vertex start.
const SLOT: i64 = 9;
const VERTEX_CYCLES: i64 = 4;
/// Anything but a vertex waits this long after a `NORMAL`.
const NORMAL_WAIT: i64 = 7;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Clock {
    /// When the next entry's turn can start.
    pub(crate) free: i64,
    /// The last entry's command.
    pub(crate) running: Opcode,
    vertex_end: i64,
    /// When the next vertex can start.
    next_vertex: i64,
    setup_start: i64,
    setup_end: i64,
}

impl Default for Clock {
    fn default() -> Self {
        Self { free: 0, running: Opcode::NOP, vertex_end: LONG_AGO, next_vertex: 0, setup_start: 0, setup_end: 0 }
    }
}

impl Clock {
    /// Counts an entry whose turn starts at `turn`. `geometry` has already taken it.
    #[inline(always)]
    pub(crate) fn count(&mut self, turn: i64, opcode: Opcode, outcome: Outcome, geometry: &Geometry) {
        self.free = match outcome {
            Outcome::Waiting if opcode.is_vertex() => turn.max(self.next_vertex) + 1,
            Outcome::Waiting => self.after_waits(turn, opcode) + 1,
            _ if opcode.is_vertex() => self.vertex(turn.max(self.next_vertex), outcome, geometry),
            // Its cycles come after the blank.
            Outcome::Halted => turn,
            _ => self.after_waits(turn, opcode) + last_entry_cycles(opcode, geometry),
        };
        self.running = opcode;
    }

    /// When a command that is not a vertex can start.
    #[inline(always)]
    fn after_waits(&self, turn: i64, opcode: Opcode) -> i64 {
        let command = opcode.command();
        let after_normal = if self.running == Opcode::NORMAL { self.free + NORMAL_WAIT } else { turn };
        let start = turn.max(after_normal).max(self.vertex_end + i64::from(command.vertex_wait));
        match command.setup_wait {
            Some(wait) if start < self.setup_end => self.setup_end + i64::from(wait),
            _ => start,
        }
    }

    /// Answers when a vertex that starts at `start` ends.
    #[inline(always)]
    fn vertex(&mut self, start: i64, outcome: Outcome, geometry: &Geometry) -> i64 {
        if let Outcome::Polygon(fate) = outcome {
            let is_quad = fate == Fate::Stored(4);
            let slots = if matches!(fate, Fate::Stored(_)) { 3 + i64::from(is_quad) } else { 1 };
            (self.setup_start, self.setup_end) = (start, start + slots * SLOT);
            // A strip's next vertex waits for all of set-up, or for half of a quad's.
            let strip_wait = if is_quad { 2 } else { slots };
            self.next_vertex = start + SLOT * if geometry.assembly().primitive.is_strip() { strip_wait } else { 1 };
        } else {
            let slot = (start - self.setup_start).clamp(0, 4 * SLOT) as u8 / SLOT as u8;
            self.next_vertex = self.setup_end.min(self.setup_start + SLOT * (i64::from(slot) + 1));
        }
        self.vertex_end = start + VERTEX_CYCLES;
        self.vertex_end
    }

    /// The vertical blank at `now` has let a `SWAP_BUFFERS` go on.
    pub(crate) fn swap(&mut self, now: i64) {
        self.free = now + i64::from(Opcode::SWAP_BUFFERS.command().cycles[0]);
    }

    /// When the engine falls idle, if nothing more comes.
    pub(crate) fn idle(&self) -> i64 {
        self.free.max(self.setup_end)
    }

    pub(crate) fn is_valid(&self) -> bool {
        let times = [self.free, self.vertex_end, self.next_vertex, self.setup_start, self.setup_end];
        times.iter().all(|time| (LONG_AGO..END_OF_TIME + END_OF_TIME / 4).contains(time))
    }
}

#[inline(always)]
fn last_entry_cycles(opcode: Opcode, geometry: &Geometry) -> i64 {
    let command = opcode.command();
    let lights = if opcode == Opcode::NORMAL { geometry.assembly().attributes.lights().count_ones() } else { 0 };
    let cycles = command.cycles[geometry.matrices().mode as usize];
    i64::from(cycles) + i64::from(lights.saturating_sub(1)) - i64::from(command.parameters.saturating_sub(1))
}
