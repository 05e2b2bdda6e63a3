//! The ways of driving the core that are timed.

use std::hint::black_box;
use std::time::{Duration, Instant};

use anyhow::Result;
use nitrogx::gxd::{Memory, Parsed, Player, Reader, Record};
use nitrogx::{Gpu, Settings, Stall, Timing, Width, register, video};

use crate::Workload;

/// Microseconds per frame.
#[derive(Clone, Copy, Debug)]
pub struct Time {
    /// Drawing.
    pub render: f64,
    /// Drawing, and all else.
    pub total: f64,
}

/// Who drives the core.
#[derive(Clone, Copy, Debug)]
pub enum Host {
    /// The dump player: untimed, with whole bursts and dirty hints.
    Player,
    /// An emulator that counts cycles. It makes one call for each word, this many cycles after the last, waits out
    /// every stall, and gives no dirty hints.
    Timed(u64),
}

#[derive(Default)]
struct Pass {
    frames: u32,
    render: Duration,
}

impl Pass {
    fn draw(&mut self, gpu: &mut Gpu) {
        let started = Instant::now();
        black_box(gpu.picture());
        self.render += started.elapsed();
        self.frames += 1;
    }
}

impl Host {
    /// The best of as many passes as start within `duration`. Each is from power-on, with an empty texture cache, and
    /// draws every frame afresh.
    ///
    /// # Errors
    /// If the dump is damaged.
    pub fn time(self, workload: &Workload, settings: Settings, duration: Duration) -> Result<Time> {
        let settings = Settings { reuse_frames: false, ..settings };
        match self {
            Self::Player => best_pass(Player::new(settings), duration, Player::rewind, |player, pass| {
                workload.play(player, |gpu| pass.draw(gpu))
            }),
            Self::Timed(pace) => {
                let emulator = Emulator::new(settings, pace);
                best_pass(emulator, duration, Emulator::reset, |emulator, pass| {
                    emulator.play(workload, |gpu| pass.draw(gpu))
                })
            }
        }
    }

    /// Plays a workload once, and visits the hardware as each frame starts.
    ///
    /// # Errors
    /// If the dump is damaged.
    pub fn for_each_frame(self, workload: &Workload, settings: Settings, visit: impl FnMut(&mut Gpu)) -> Result<()> {
        match self {
            Self::Player => workload.for_each_frame(settings, visit),
            Self::Timed(pace) => Emulator::new(settings, pace).play(workload, visit),
        }
    }
}

fn best_pass<T>(
    mut host: T,
    duration: Duration,
    reset: fn(&mut T),
    play: impl Fn(&mut T, &mut Pass) -> Result<()>,
) -> Result<Time> {
    let (first_started, mut best) = (Instant::now(), Time { render: 0.0, total: f64::INFINITY });
    while best.total.is_infinite() || first_started.elapsed() < duration {
        reset(&mut host);
        let (mut pass, started) = (Pass::default(), Instant::now());
        play(&mut host, &mut pass)?;
        let [render, total] =
            [pass.render, started.elapsed()].map(|time| time.as_secs_f64() * 1e6 / f64::from(pass.frames.max(1)));
        if total < best.total {
            best = Time { render, total };
        }
    }
    Ok(best)
}

struct Emulator {
    gpu: Gpu,
    memory: Memory,
    now: u64,
    pace: u64,
}

impl Emulator {
    fn new(settings: Settings, pace: u64) -> Self {
        Self { gpu: Gpu::new(Settings { timing: Timing::Timed, ..settings }), memory: Memory::default(), now: 0, pace }
    }

    fn reset(&mut self) {
        self.gpu.reset();
        self.now = 0;
        for space in [nitrogx::Space::Texture, nitrogx::Space::Palette] {
            self.memory.get_mut(space).fill(0);
        }
    }

    fn play(&mut self, workload: &Workload, mut visit: impl FnMut(&mut Gpu)) -> Result<()> {
        let (mut reader, mut words) = (Reader::default(), &workload.words[..]);
        while let Parsed::Record(record, _) = reader.read(&mut words)? {
            match record {
                Record::Write { width, offset, value } => self.write(width, offset, value, &mut visit),
                Record::Burst(words) => {
                    for &word in words {
                        self.write(Width::Word, register::GXFIFO, word, &mut visit);
                    }
                }
                Record::Read { width, offset, .. } => _ = black_box(self.gpu.read(width, offset)),
                Record::Memory { space, offset, bytes } => {
                    self.memory.get_mut(space)[offset as usize..][..bytes.len()].copy_from_slice(bytes);
                }
                Record::Vblank => self.blank(&mut visit),
                _ => {}
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn write(&mut self, width: Width, offset: u32, value: u32, visit: &mut impl FnMut(&mut Gpu)) {
        self.now += self.pace;
        self.gpu.run_until(self.now);
        self.gpu.write(width, offset, value);
        while let Some(stall) = self.gpu.stall() {
            match stall {
                Stall::Until(time) => self.now = time,
                Stall::UntilBlank => self.blank(visit),
            }
            self.gpu.run_until(self.now);
        }
    }

    /// A frame's time passes first, so that all that the dump has sent has run.
    #[cold]
    fn blank(&mut self, visit: &mut impl FnMut(&mut Gpu)) {
        self.now += video::FRAME_CYCLES;
        self.gpu.run_until(self.now);
        self.gpu.vblank();
        self.gpu.start_frame(&self.memory.as_texture_memory());
        visit(&mut self.gpu);
    }
}
