//! The four DMA channels: at once, at the blank, or whenever the geometry FIFO asks.

use nitrogx::Width;
use nitrogx::bits::{bit, field};

use super::Missing;
use super::bus::Bus;

/// The words sent for each request from the FIFO.
const BURST: u32 = 112;
const UNIT_CYCLES: u64 = 2;

const CONTROL: usize = 2;
const ENABLE: u32 = 1 << 31;
const COUNT_BITS: u32 = 21;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum State {
    #[default]
    Off,
    Running,
    WaitingForBlank,
    FeedingFifo,
}

#[derive(Clone, Default)]
pub(super) struct Channel {
    /// Source, target and control, as the guest reads them.
    pub(super) registers: [u32; 3],
    state: State,
    source: u32,
    target: u32,
    remaining: u32,
}

impl Channel {
    pub(super) fn write(&mut self, register: usize, merge: impl Fn(u32) -> u32) -> Result<(), Missing> {
        self.registers[register] = merge(self.registers[register]);
        if self.registers[CONTROL] & ENABLE == 0 {
            self.state = State::Off;
        } else if self.state == State::Off {
            [self.source, self.target, _] = self.registers;
            self.remaining = self.count();
            self.state = match self.mode() {
                0 => State::Running,
                1 => State::WaitingForBlank,
                7 => State::FeedingFifo,
                mode => return Err(Missing::DmaMode(mode)),
            };
        }
        Ok(())
    }

    pub(super) fn blank(&mut self) {
        if self.state == State::WaitingForBlank {
            self.state = State::Running;
        }
    }

    fn mode(&self) -> u32 {
        field(self.registers[CONTROL], 27, 3)
    }

    fn count(&self) -> u32 {
        match field(self.registers[CONTROL], 0, COUNT_BITS) {
            0 => 1 << COUNT_BITS,
            count => count,
        }
    }

    fn width(&self) -> Width {
        if bit(self.registers[CONTROL], 26) { Width::Word } else { Width::Halfword }
    }

    /// The source's and the target's addresses, this many units on.
    fn addresses(&self, units: u32) -> (u32, u32) {
        let bytes = units * self.width().bytes();
        let step = |address: u32, place| match field(self.registers[CONTROL], place, 2) {
            1 => address.wrapping_sub(bytes),
            2 => address,
            _ => address.wrapping_add(bytes),
        };
        (step(self.source, 23), step(self.target, 21))
    }

    /// Answers whether that ends the transfer with an interrupt.
    fn advance(&mut self, units: u32) -> bool {
        (self.source, self.target) = self.addresses(units);
        self.remaining -= units;
        if self.remaining > 0 {
            return false;
        }
        let [_, first_target, control] = self.registers;
        let (repeats, reloads_target) = (bit(control, 25) && self.mode() == 1, field(control, 21, 2) == 3);
        if repeats {
            (self.state, self.remaining) = (State::WaitingForBlank, self.count());
            self.target = if reloads_target { first_target } else { self.target };
        } else {
            (self.state, self.registers[CONTROL]) = (State::Off, control & !ENABLE);
        }
        bit(control, 30)
    }
}

/// Lets the first channel that is ready move something, and answers how many cycles that takes.
pub(super) fn run(bus: &mut Bus) -> Option<u64> {
    let index = bus.board.io.dma.iter().position(|channel| {
        channel.state == State::Running || (channel.state == State::FeedingFifo && bus.gpu.dma_line())
    })?;
    // A transfer can write to its own registers. Those writes are lost.
    let mut channel = bus.board.io.dma[index].clone();
    let units = if channel.state == State::FeedingFifo { send_burst(bus, &channel) } else { copy_unit(bus, &channel) };
    if channel.advance(units) {
        bus.board.io.request_dma_interrupt(index);
    }
    bus.board.io.dma[index] = channel;
    Some(u64::from(units) * UNIT_CYCLES)
}

/// The FIFO takes fewer words than it is offered only if they fill it, and the rest then wait for its next request.
fn send_burst(bus: &mut Bus, channel: &Channel) -> u32 {
    let mut burst = [0; BURST as usize];
    let words = &mut burst[..channel.remaining.min(BURST) as usize];
    for (unit, word) in (0..).zip(words.iter_mut()) {
        *word = bus.read(Width::Word, channel.addresses(unit).0);
    }
    bus.gpu.write_fifo(words) as u32
}

fn copy_unit(bus: &mut Bus, channel: &Channel) -> u32 {
    let unit = bus.read(channel.width(), channel.source);
    bus.write(channel.width(), channel.target, unit);
    1
}
