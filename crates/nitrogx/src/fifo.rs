//! The FIFO of 256 entries, and the pipe of four in front of it.
//!
//! Entries are only logged as they arrive. They run, in order and each at its own time, once something could tell that
//! they have not; so a host that writes a word at a time still gets the speed of a batch.

use alloc::vec::Vec;

use nitrogx_geometry::{Collector, Geometry, Outcome, Source};
use nitrogx_types::{Opcode, VectorLevel};
use serde::{Deserialize, Serialize};

use crate::clock::Clock;
use crate::trace::Journal;

pub(crate) const FIFO_SIZE: usize = 256;
/// The DMA request, and one of the interrupt conditions, is "fewer entries than this".
pub(crate) const HALF_FULL: usize = FIFO_SIZE / 2;
const PIPE_SIZE: usize = 4;
/// The most entries that are kept for a host which writes on through a stall.
pub(crate) const MAX_BACKLOG: usize = 1 << 19;
/// Entries that have run are dropped once there are this many.
const COMPACTION: usize = 1024;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Entry {
    pub(crate) arrival: i64,
    pub(crate) parameter: u32,
    pub(crate) opcode: Opcode,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Fifo {
    entries: Vec<Entry>,
    /// The pipe refills two entries at a time, so it can hold three while the FIFO has more.
    pipe_is_short: bool,
    /// How many of `entries` have run.
    #[serde(skip)]
    head: usize,
    #[serde(skip)]
    scan: Scan,
}

/// How far the entries have been searched, and where the last of each kind ends.
#[derive(Clone, Copy, Debug, Default)]
struct Scan {
    end: usize,
    test_end: usize,
    stack_end: usize,
}

pub(crate) fn is_test(opcode: Opcode) -> bool {
    matches!(opcode, Opcode::BOX_TEST | Opcode::POS_TEST | Opcode::VEC_TEST)
}

pub(crate) fn is_push_or_pop(opcode: Opcode) -> bool {
    matches!(opcode, Opcode::MTX_PUSH | Opcode::MTX_POP)
}

impl Fifo {
    #[inline(always)]
    pub(crate) fn push(&mut self, arrival: i64, opcode: Opcode, parameter: u32) {
        self.entries.push(Entry { arrival, parameter, opcode });
    }

    /// The entries that have not run.
    #[inline(always)]
    pub(crate) fn waiting(&self) -> &[Entry] {
        &self.entries[self.head..]
    }

    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.entries.len() - self.head
    }

    /// The entries in the FIFO proper, with any that found it full.
    #[inline(always)]
    pub(crate) fn count(&self) -> usize {
        self.len().saturating_sub(PIPE_SIZE - usize::from(self.pipe_is_short))
    }

    /// Whether [`count`](Self::count) is sure to be at most `limit`, whichever entries turn out to have run.
    #[inline(always)]
    pub(crate) fn is_surely_within(&self, limit: usize) -> bool {
        self.len() < limit + PIPE_SIZE
    }

    /// How many entries must leave for [`count`](Self::count) to fall to `limit`.
    #[inline(always)]
    pub(crate) fn excess_over(&self, limit: usize) -> usize {
        let excess = self.len().saturating_sub(limit + PIPE_SIZE);
        excess + usize::from(self.pipe_is_short ^ (excess % 2 == 1))
    }

    /// Whether a test is waiting, and whether a push or a pop is.
    pub(crate) fn waiting_kinds(&mut self) -> (bool, bool) {
        for index in self.scan.end.max(self.head)..self.entries.len() {
            match self.entries[index].opcode {
                opcode if is_test(opcode) => self.scan.test_end = index + 1,
                opcode if is_push_or_pop(opcode) => self.scan.stack_end = index + 1,
                _ => {}
            }
        }
        self.scan.end = self.entries.len();
        (self.scan.test_end > self.head, self.scan.stack_end > self.head)
    }

    /// Runs entries, with no clock, until a swap halts the engine.
    pub(crate) fn run(&mut self, geometry: &mut Geometry, level: VectorLevel) {
        let left = geometry.run(level, Untimed(self.waiting())).0.len();
        self.leave(left);
    }

    /// Runs the entries whose turns start by `now`.
    #[inline(always)]
    pub(crate) fn run_until(
        &mut self,
        now: i64,
        clock: &mut Clock,
        geometry: &mut Geometry,
        level: VectorLevel,
        journal: impl Observer,
    ) {
        let mut source = Timed {
            entries: &self.entries[self.head..],
            now,
            turn: 0,
            clock,
            pipe_is_short: self.pipe_is_short,
            journal,
        };
        // A stalled host comes here for every word or two, and a reference is quicker to pass.
        geometry.run(level, &mut source);
        self.pipe_is_short = source.pipe_is_short;
        self.leave(source.entries.len());
    }

    /// Sets the pipe as it is after `count` entries that had all been waiting have left, one by one.
    pub(crate) fn refill_pipe(&mut self, was_short: bool, count: usize) {
        self.pipe_is_short = self.len() >= PIPE_SIZE && (was_short ^ (count % 2 == 1));
    }

    pub(crate) fn pipe_is_short(&self) -> bool {
        self.pipe_is_short
    }

    #[inline(always)]
    fn leave(&mut self, left: usize) {
        self.head = self.entries.len() - left;
        if left == 0 || self.head >= COMPACTION.max(left) {
            self.compact();
        }
    }

    /// Drops the entries that have run. Serialising needs this first.
    pub(crate) fn compact(&mut self) {
        self.entries.drain(..self.head);
        (self.head, self.scan) = (0, Scan::default());
        self.entries.reserve((2 * COMPACTION).saturating_sub(self.entries.len()));
    }

    /// Makes every entry one that came before time began.
    pub(crate) fn forget_arrivals(&mut self) {
        for entry in &mut self.entries {
            entry.arrival = 0;
        }
    }

    pub(crate) fn is_valid(&self, now: i64) -> bool {
        self.entries.len() <= MAX_BACKLOG + PIPE_SIZE
            && self.entries.iter().all(|entry| (0..=now).contains(&entry.arrival))
    }
}

struct Untimed<'a>(&'a [Entry]);

impl Source for Untimed<'_> {
    #[inline(always)]
    fn opcode(&mut self) -> Option<Opcode> {
        self.0.first().map(|entry| entry.opcode)
    }

    #[inline(always)]
    fn take<const N: usize>(&mut self, collector: &mut Collector) -> Option<[u32; N]> {
        collector.add(self.0.split_off_first()?.parameter)
    }
}

/// Hears of each entry that a clock counts. `()` does nothing, and costs nothing.
pub(crate) trait Observer {
    #[inline(always)]
    fn note(&mut self, _entry: &Entry, _outcome: Outcome, _cycles: i64) {}
}

impl Observer for () {}

impl Observer for &mut Journal {
    #[inline(always)]
    fn note(&mut self, entry: &Entry, outcome: Outcome, cycles: i64) {
        self.note_entry(entry, outcome, cycles);
    }
}

struct Timed<'a, O> {
    entries: &'a [Entry],
    now: i64,
    /// When the first entry's turn starts.
    turn: i64,
    clock: &'a mut Clock,
    pipe_is_short: bool,
    journal: O,
}

impl<O: Observer> Source for &mut Timed<'_, O> {
    #[inline(always)]
    fn opcode(&mut self) -> Option<Opcode> {
        let entry = self.entries.first()?;
        self.turn = self.clock.free.max(entry.arrival);
        (self.turn <= self.now).then_some(entry.opcode)
    }

    #[inline(always)]
    fn take<const N: usize>(&mut self, collector: &mut Collector) -> Option<[u32; N]> {
        collector.add(self.entries.first()?.parameter)
    }

    #[inline(always)]
    fn finished(&mut self, opcode: Opcode, outcome: Outcome, geometry: &Geometry) {
        let fifo_had_entries = self.entries.get(PIPE_SIZE).is_some_and(|later| later.arrival < self.turn);
        self.pipe_is_short = !self.pipe_is_short & fifo_had_entries;
        self.clock.count(self.turn, opcode, outcome, geometry);
        if let Some(entry) = self.entries.split_off_first() {
            self.journal.note(entry, outcome, self.clock.free - self.turn);
        }
    }
}
