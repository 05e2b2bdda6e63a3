//! Time, stalls, and the DMA and interrupt lines.

use nitrogx_geometry::Outcome;
use nitrogx_types::Opcode;

use crate::Gpu;
use crate::clock::END_OF_TIME;
use crate::fifo::{FIFO_SIZE, HALF_FULL};
use crate::machine::{InterruptMode, Machine};
use crate::trace::Trace;

/// How long the guest's CPU must wait, after a write that found the FIFO full.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stall {
    /// Until this time. With more than one write too many it can be early, so ask again then; the answer may also
    /// have become `UntilBlank`.
    Until(u64),
    /// Until the next [`Gpu::vblank`], since the engine is waiting to swap.
    UntilBlank,
}

impl Gpu {
    /// Lets time pass, in cycles of the 33.51 MHz bus since power-on. Accesses then happen at that time.
    ///
    /// It costs next to nothing, so call it before every access. It does nothing without timing, or for a time that has
    /// passed.
    #[inline]
    pub fn run_until(&mut self, time: u64) {
        if self.is_timed() {
            self.machine.now = self.machine.now.max(time.min(END_OF_TIME as u64) as i64);
        }
    }

    /// The time that has been reached.
    #[inline]
    pub fn now(&self) -> u64 {
        self.machine.now as u64
    }

    /// Whether a write has found the FIFO full, and for how long. It is kept, as are half a million more.
    #[inline]
    pub fn stall(&mut self) -> Option<Stall> {
        if self.machine.fifo.is_surely_within(FIFO_SIZE) { None } else { self.find_stall() }
    }

    #[inline(never)]
    fn find_stall(&mut self) -> Option<Stall> {
        self.update_count();
        let is_stalled = self.machine.fifo.count() > FIFO_SIZE && self.machine.geometry_is_on;
        is_stalled.then(|| self.time_of_room(FIFO_SIZE).map_or(Stall::UntilBlank, Stall::Until))
    }

    /// The level of the geometry FIFO's DMA request: the FIFO is less than half full.
    #[inline]
    pub fn dma_line(&mut self) -> bool {
        self.fifo_is_within(HALF_FULL - 1)
    }

    /// The level of the geometry FIFO's interrupt. It is a level: the guest's `IF` bit cannot be cleared while it holds.
    #[inline]
    pub fn interrupt_line(&mut self) -> bool {
        match self.machine.interrupt_mode {
            InterruptMode::LessThanHalfFull => self.dma_line(),
            InterruptMode::Empty => self.fifo_is_within(0),
            InterruptMode::Never | InterruptMode::Reserved => false,
        }
    }

    /// When to look again: the next time that a stall could end, a line could rise, or the engine could fall idle.
    ///
    /// It is always later than [`now`](Self::now), and never later than the change. It can be earlier, because a
    /// polygon's cost is not known until it runs. `None` means that nothing changes before the next write or blank.
    pub fn next_event(&mut self) -> Option<u64> {
        self.update_count();
        let Machine { fifo, clock, now, .. } = &*self.machine;
        if let Some(&limit) = [FIFO_SIZE, HALF_FULL - 1, 0].iter().find(|&&limit| fifo.count() > limit) {
            return self.time_of_room(limit);
        }
        // `GXSTAT`'s busy bits can fall as each of the last few entries ends.
        if let Some(&turn) = self.lookahead.turns().first() {
            return Some(turn as u64);
        }
        let change = if clock.free > *now { clock.free } else { clock.idle() };
        (self.is_timed() && !self.machine.is_halted() && change > *now).then_some(change as u64)
    }

    #[inline(always)]
    pub(crate) fn fifo_is_within(&mut self, limit: usize) -> bool {
        self.machine.fifo.is_surely_within(limit) || self.count_now() <= limit
    }

    #[inline(never)]
    fn count_now(&mut self) -> usize {
        self.update_count();
        self.machine.fifo.count()
    }

    /// Brings the FIFO's count up to date. The geometry engine may be left ahead of the time.
    #[inline(always)]
    fn update_count(&mut self) {
        self.lookahead.pass_time(&mut self.machine);
        if !self.lookahead.is_ahead() && self.is_due() {
            self.run_for_count();
        }
    }

    #[inline(never)]
    fn run_for_count(&mut self) {
        self.run_entries();
        if self.is_timed() && self.settings.trace == Trace::Off {
            // Nothing can be dropped from under a look-ahead, so room is made first.
            self.machine.fifo.compact_early();
            self.lookahead.consider(&mut self.machine, self.settings.vector_level);
        }
    }

    /// Gets ready for the entries of one more word.
    #[inline]
    pub(crate) fn make_room(&mut self) {
        if !self.machine.fifo.has_room() {
            self.catch_up();
            self.machine.fifo.make_room();
        }
    }

    /// The earliest that the FIFO's count can fall to `limit`. It is exact if at most two entries must leave.
    #[inline(always)]
    fn time_of_room(&self, limit: usize) -> Option<u64> {
        let Machine { fifo, clock, geometry, .. } = &*self.machine;
        if let known @ [.., last] = self.lookahead.turns() {
            let beyond = if self.machine.is_halted() { last } else { &clock.free };
            return Some(*known.get(fifo.excess_over(limit) - 1).unwrap_or(beyond) as u64);
        }
        let next = fifo.waiting().first().filter(|_| !self.machine.is_halted())?;
        let Some(further) = fifo.excess_over(limit).checked_sub(2) else { return Some(clock.free as u64) };
        // What an entry does changes only the waits of later ones, so the next entry's own time is known.
        if next.opcode == Opcode::SWAP_BUFFERS {
            return Some(clock.free as u64);
        }
        let is_complete = geometry.parameters_waiting() + 1 >= next.opcode.parameters();
        let mut ahead = *clock;
        ahead.count(clock.free, next.opcode, if is_complete { Outcome::Ran } else { Outcome::Waiting }, geometry);
        Some(ahead.free as u64 + further as u64)
    }

    /// Runs every entry whose turn has come, and no other.
    #[inline]
    pub(crate) fn catch_up(&mut self) {
        self.lookahead.undo(&mut self.machine, self.settings.vector_level);
        if self.is_due() {
            self.run_entries();
        }
    }

    #[inline(always)]
    fn is_due(&self) -> bool {
        let machine = &*self.machine;
        (machine.clock.free <= machine.now || !self.is_timed()) && machine.fifo.len() > 0 && !machine.is_halted()
    }

    #[inline(never)]
    fn run_entries(&mut self) {
        let (level, is_timed) = (self.settings.vector_level, self.is_timed());
        let Machine { fifo, clock, geometry, now, .. } = &mut *self.machine;
        match (self.settings.trace, is_timed) {
            (Trace::Off, false) => fifo.run(geometry, level),
            (Trace::Off, true) => fifo.run_until(*now, clock, geometry, level, ()),
            // Without timing, a trace still counts cycles, as if each command were there when its turn came.
            _ => fifo.run_until(if is_timed { *now } else { i64::MAX }, clock, geometry, level, &mut *self.journal),
        }
        if !is_timed {
            fifo.fill_pipe();
        }
    }

    /// The engine goes on after a halt.
    pub(crate) fn resume(&mut self) {
        let start = self.machine.fifo.position();
        self.machine.clock.free = self.machine.clock.free.max(self.machine.now);
        self.catch_up();
        if !self.is_timed() {
            self.machine.fifo.refill_pipe(start);
        }
    }
}
