//! Runs waiting entries ahead of their time, for a host that keeps the FIFO full.
//!
//! Such a host asks after every word whether it is stalled, and the answer depends on the fates of the polygons at the
//! FIFO's head. Running a word or two for each question is slow. So all that is waiting runs at once, each entry's turn
//! is noted, and the questions are answered from the notes. Any other question undoes what has not yet had its turn.

use alloc::vec::Vec;

use nitrogx_geometry::{Checkpoint, Outcome};
use nitrogx_types::VectorLevel;

use crate::clock::Clock;
use crate::fifo::{Entry, Observer, Position};
use crate::machine::Machine;

/// How many short runs in a row show that looking ahead will pay. It also bounds the work that undoing can waste.
const PATIENCE: u32 = 48;
/// A run is short if it leaves this many entries waiting.
const LEAST_WAITING: usize = 32;
const MOST_ENTRIES: usize = 512;

#[derive(Debug)]
pub(crate) struct Lookahead {
    /// The turns of the entries that have run ahead; empty if none has.
    turns: Vec<i64>,
    /// How many of those turns have come.
    passed: usize,
    short_runs: u32,
    /// What to go back to.
    start: (Checkpoint, Clock, Position),
}

impl Default for Lookahead {
    fn default() -> Self {
        Self { turns: Vec::with_capacity(MOST_ENTRIES), passed: 0, short_runs: 0, start: Default::default() }
    }
}

impl Observer for &mut Vec<i64> {
    #[inline(always)]
    fn note(&mut self, _: &Entry, _: Outcome, turn: i64, _: i64) {
        self.push(turn);
    }
}

impl Lookahead {
    /// Whether the geometry engine and the clock are ahead of the time.
    #[inline(always)]
    pub(crate) fn is_ahead(&self) -> bool {
        !self.turns.is_empty()
    }

    /// The turns that are known and still to come.
    #[inline(always)]
    pub(crate) fn turns(&self) -> &[i64] {
        &self.turns[self.passed..]
    }

    /// Lets the entries whose turns have come leave the FIFO. Once they all have, nothing is ahead any more.
    #[inline(always)]
    pub(crate) fn pass_time(&mut self, machine: &mut Machine) {
        let (mut position, mut passed) = (machine.fifo.position(), self.passed);
        while let Some(&turn) = self.turns.get(passed).filter(|&&turn| turn <= machine.now) {
            (position, passed) = (machine.fifo.after_leaving(position, turn), passed + 1);
        }
        machine.fifo.move_on_to(position);
        self.passed = passed;
        if passed == self.turns.len() {
            self.turns.clear();
            self.passed = 0;
        }
    }

    /// Hears of a run that only the FIFO's count called for, and looks ahead if there have been enough.
    #[inline]
    pub(crate) fn consider(&mut self, machine: &mut Machine, level: VectorLevel) {
        self.short_runs = if machine.fifo.len() < LEAST_WAITING { 0 } else { self.short_runs.saturating_add(1) };
        if self.short_runs >= PATIENCE && !machine.is_halted() {
            self.run(machine, level);
        }
    }

    #[inline(never)]
    fn run(&mut self, Machine { geometry, clock, fifo, .. }: &mut Machine, level: VectorLevel) {
        geometry.save_checkpoint(level, &mut self.start.0);
        (self.start.1, self.start.2) = (*clock, fifo.position());
        fifo.run_ahead(MOST_ENTRIES, clock, geometry, level, &mut self.turns);
    }

    /// Takes the machine back to where it was before it ran ahead.
    #[inline]
    pub(crate) fn undo(&mut self, machine: &mut Machine, level: VectorLevel) {
        if self.is_ahead() {
            machine.geometry.roll_back(level, &self.start.0);
            machine.clock = self.start.1;
            machine.fifo.return_to(self.start.2);
        }
        self.forget();
    }

    /// The machine has been replaced.
    #[inline]
    pub(crate) fn forget(&mut self) {
        self.turns.clear();
        (self.passed, self.short_runs) = (0, 0);
    }
}
