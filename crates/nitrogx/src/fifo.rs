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
/// Entries run once about this many have been logged, even if nothing has looked.
const BATCH: usize = 1024;
/// A word of opcodes, or a last parameter and the three commands without any that follow it.
pub(crate) const MOST_PER_WORD: usize = 4;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Entry {
    pub(crate) arrival: i64,
    pub(crate) parameter: u32,
    pub(crate) opcode: Opcode,
}

/// Which entry is next, and the state of the pipe.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Position {
    head: usize,
    /// The pipe refills two entries at a time, so it can hold three while the FIFO has more.
    pipe_is_short: bool,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(from = "Saved", into = "Saved")]
pub(crate) struct Fifo {
    /// Those from the head up to `tail` are waiting.
    entries: Vec<Entry>,
    position: Position,
    tail: usize,
    scan: Scan,
}

#[derive(Serialize, Deserialize)]
struct Saved {
    waiting: Vec<Entry>,
    pipe_is_short: bool,
}

impl From<Fifo> for Saved {
    fn from(fifo: Fifo) -> Self {
        Self { waiting: fifo.waiting().to_vec(), pipe_is_short: fifo.position.pipe_is_short }
    }
}

impl From<Saved> for Fifo {
    fn from(Saved { waiting, pipe_is_short }: Saved) -> Self {
        Self {
            tail: waiting.len(),
            entries: waiting,
            position: Position { head: 0, pipe_is_short },
            scan: Scan::default(),
        }
    }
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
    /// Whether the entries of one more word fit.
    #[inline(always)]
    pub(crate) fn has_room(&self) -> bool {
        self.tail + MOST_PER_WORD <= self.entries.len()
    }

    /// Drops the entries that have run, and grows if that is not enough.
    pub(crate) fn make_room(&mut self) {
        self.entries.copy_within(self.position.head..self.tail, 0);
        (self.tail, self.position.head, self.scan) = (self.len(), 0, Scan::default());
        let size = (2 * self.tail).clamp(BATCH, MAX_BACKLOG + 2 * MOST_PER_WORD);
        self.entries.resize(size, Entry::default());
    }

    /// Makes room well before it runs out.
    #[inline]
    pub(crate) fn compact_early(&mut self) {
        if 4 * self.position.head > self.entries.len() {
            self.make_room();
        }
    }

    /// There must be [room](Self::has_room).
    #[inline(always)]
    pub(crate) fn push(&mut self, arrival: i64, opcode: Opcode, parameter: u32) {
        self.entries[self.tail] = Entry { arrival, parameter, opcode };
        self.tail += 1;
    }

    /// The entries that have not run.
    #[inline(always)]
    pub(crate) fn waiting(&self) -> &[Entry] {
        &self.entries[self.position.head..self.tail]
    }

    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.tail - self.position.head
    }

    /// The entries in the FIFO proper, with any that found it full.
    #[inline(always)]
    pub(crate) fn count(&self) -> usize {
        self.len().saturating_sub(PIPE_SIZE - usize::from(self.position.pipe_is_short))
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
        excess + usize::from(self.position.pipe_is_short ^ (excess % 2 == 1))
    }

    /// Whether a test is waiting, and whether a push or a pop is.
    pub(crate) fn waiting_kinds(&mut self) -> (bool, bool) {
        for index in self.scan.end.max(self.position.head)..self.tail {
            match self.entries[index].opcode {
                opcode if is_test(opcode) => self.scan.test_end = index + 1,
                opcode if is_push_or_pop(opcode) => self.scan.stack_end = index + 1,
                _ => {}
            }
        }
        self.scan.end = self.tail;
        (self.scan.test_end > self.position.head, self.scan.stack_end > self.position.head)
    }

    /// Runs entries, with no clock, until a swap halts the engine.
    pub(crate) fn run(&mut self, geometry: &mut Geometry, level: VectorLevel) {
        self.position.head = self.tail - geometry.run(level, Untimed(self.waiting())).0.len();
    }

    /// Runs the entries whose turns start by `now`.
    #[inline(always)]
    pub(crate) fn run_until(
        &mut self,
        now: i64,
        clock: &mut Clock,
        geometry: &mut Geometry,
        level: VectorLevel,
        observer: impl Observer,
    ) {
        let (entries, pipe_is_short) = (self.waiting(), self.position.pipe_is_short);
        let rest = geometry.run(level, Timed { entries, now, turn: 0, clock: *clock, pipe_is_short, observer });
        (*clock, self.position) =
            (rest.clock, Position { head: self.tail - rest.entries.len(), pipe_is_short: rest.pipe_is_short });
    }

    /// Runs up to `count` entries whatever the time, and leaves them waiting for their turns.
    pub(crate) fn run_ahead(
        &self,
        count: usize,
        clock: &mut Clock,
        geometry: &mut Geometry,
        level: VectorLevel,
        observer: impl Observer,
    ) {
        let entries = &self.waiting()[..count.min(self.len())];
        *clock = geometry
            .run(level, Timed { entries, now: i64::MAX, turn: 0, clock: *clock, pipe_is_short: false, observer })
            .clock;
    }

    /// The position once the next entry, which has run ahead, has had its turn.
    #[inline(always)]
    pub(crate) fn after_leaving(&self, Position { head, pipe_is_short }: Position, turn: i64) -> Position {
        let behind_pipe = self.entries[..self.tail].get(head + PIPE_SIZE);
        Position { head: head + 1, pipe_is_short: leaves_pipe_short(behind_pipe, turn, pipe_is_short) }
    }

    #[inline(always)]
    pub(crate) fn move_on_to(&mut self, position: Position) {
        self.position = position;
    }

    #[inline(always)]
    pub(crate) fn position(&self) -> Position {
        self.position
    }

    /// Goes back to a position since the last [`make_room`](Self::make_room).
    pub(crate) fn return_to(&mut self, position: Position) {
        (self.position, self.scan) = (position, Scan::default());
    }

    /// Without a clock: sets the pipe as it is once the entries since `start`, which had all been waiting, have left.
    pub(crate) fn refill_pipe(&mut self, start: Position) {
        let count = self.position.head - start.head;
        self.position.pipe_is_short = self.len() >= PIPE_SIZE && (start.pipe_is_short ^ (count % 2 == 1));
    }

    /// Without a clock: each entry so far ran as it came, so none has waited for the pipe.
    pub(crate) fn fill_pipe(&mut self) {
        self.position.pipe_is_short = false;
    }

    /// Makes every entry one that came as time began.
    pub(crate) fn forget_arrivals(&mut self) {
        for entry in &mut self.entries {
            entry.arrival = 0;
        }
    }

    pub(crate) fn is_valid(&self, now: i64) -> bool {
        self.len() <= MAX_BACKLOG + MOST_PER_WORD
            && self.waiting().iter().all(|entry| (0..=now).contains(&entry.arrival))
    }
}

/// Whether the pipe holds only three once an entry has left it at `turn`. `fifth` is four places behind that one.
#[inline(always)]
fn leaves_pipe_short(fifth: Option<&Entry>, turn: i64, was_short: bool) -> bool {
    !was_short & fifth.is_some_and(|in_fifo| in_fifo.arrival < turn)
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
    fn note(&mut self, _entry: &Entry, _outcome: Outcome, _turn: i64, _end: i64) {}
}

impl Observer for () {}

impl Observer for &mut Journal {
    #[inline(always)]
    fn note(&mut self, entry: &Entry, outcome: Outcome, turn: i64, end: i64) {
        self.note_entry(entry, outcome, end - turn);
    }
}

struct Timed<'a, O> {
    entries: &'a [Entry],
    now: i64,
    /// When the first entry's turn starts.
    turn: i64,
    clock: Clock,
    pipe_is_short: bool,
    observer: O,
}

impl<O: Observer> Source for Timed<'_, O> {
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
        self.pipe_is_short = leaves_pipe_short(self.entries.get(PIPE_SIZE), self.turn, self.pipe_is_short);
        self.clock.count(self.turn, opcode, outcome, geometry);
        if let Some(entry) = self.entries.split_off_first() {
            self.observer.note(entry, outcome, self.turn, self.clock.free);
        }
    }
}
