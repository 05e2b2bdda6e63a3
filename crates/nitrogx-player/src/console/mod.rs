//! The machine, and the loop that keeps its CPU, its DMA and the 3D hardware in step.

mod bus;
mod cpu;
mod dma;
mod fault;
mod io;
mod ram;
mod vram;

use std::panic::{AssertUnwindSafe, catch_unwind};

use armv4t_emu::{Cpu, Exception, Mode, reg};
use nitrogx::video::{LINE_CYCLES, LINES, RENDER_LINE, VBLANK_LINE};
use nitrogx::{Gpu, Settings, Stall, Timing};

use crate::Rom;
use bus::{Board, Bus};
pub use fault::{Fault, Missing};
pub use io::Keys;

/// Time is counted in cycles of the 33.51 MHz bus. The CPU library counts none, so every instruction costs this many.
const INSTRUCTION_CYCLES: u64 = 2;

/// A DS with a ROM in it.
pub struct Console {
    cpu: Cpu,
    bus: Bus,
}

/// A [`Console`] between two frames. It shares the memory that has not been written since.
pub struct SavedConsole {
    cpu: Cpu,
    board: Board,
    gpu: Vec<u8>,
}

impl Console {
    /// Switches on, at the ROM's entry point.
    pub fn new(rom: &Rom<'_>) -> Self {
        let gpu = Gpu::new(Settings { timing: Timing::Timed, ..Settings::default() });
        let mut cpu = Cpu::new();
        cpu.reg_set(Mode::User, reg::PC, rom.entry);
        Self { cpu, bus: Bus { board: Board::new(rom), gpu, missing: None } }
    }

    /// The 3D hardware, for its picture, its scale and its recorder.
    pub fn gpu(&mut self) -> &mut Gpu {
        &mut self.bus.gpu
    }

    /// Runs, with these keys held, until the next frame has started.
    ///
    /// # Errors
    /// If the ROM needs something that the player lacks.
    pub fn run_frame(&mut self, keys: Keys) -> Result<(), Fault> {
        self.bus.board.io.keys = keys;
        // The CPU library panics at some instructions whose result the architecture leaves open.
        let result = catch_unwind(AssertUnwindSafe(|| self.run_lines())).unwrap_or(Err(Missing::Instruction));
        result.map_err(|missing| Fault { address: self.bus.board.instruction, missing })
    }

    fn run_lines(&mut self) -> Result<(), Missing> {
        loop {
            let line_end = (self.bus.board.now / LINE_CYCLES + 1) * LINE_CYCLES;
            while self.bus.board.now < line_end {
                let done = self.step()?;
                self.bus.board.now = done.unwrap_or(line_end).min(line_end);
                self.bus.gpu.run_until(self.bus.board.now);
            }

            let Bus { board, gpu, .. } = &mut self.bus;
            board.io.start_line((board.io.line + 1) % LINES);
            match board.io.line {
                VBLANK_LINE => {
                    gpu.vblank();
                    board.io.dma.iter_mut().for_each(dma::Channel::blank);
                }
                // Textures that were uploaded during the blank are in place by now.
                RENDER_LINE => {
                    gpu.start_frame(&board.vram.texture_memory());
                    return Ok(());
                }
                _ => {}
            }
        }
    }

    /// Does the next thing that the machine would, and answers when that ends. `None` is "not on this line".
    fn step(&mut self) -> Result<Option<u64>, Missing> {
        let now = self.bus.board.now;
        // A write to a full FIFO has gone in, but it holds the bus: neither DMA nor the CPU runs.
        match self.bus.gpu.stall() {
            Some(Stall::Until(time)) => return Ok(Some(time)),
            Some(Stall::UntilBlank) => return Ok(None),
            None => {}
        }
        if let Some(cycles) = dma::run(&mut self.bus) {
            return Ok(Some(now + cycles));
        }

        let Bus { board, gpu, .. } = &mut self.bus;
        if board.io.poll_interrupts(gpu.interrupt_line()) {
            board.is_halted = false;
            self.cpu.exception(Exception::Interrupt);
        }
        if board.is_halted {
            // Sleep until the DMA or the interrupt line could rise.
            return Ok(gpu.next_event());
        }
        let is_defined = self.cpu.step(&mut self.bus);
        match self.bus.missing.take() {
            Some(missing) => Err(missing),
            None if is_defined => Ok(Some(now + INSTRUCTION_CYCLES)),
            None => Err(Missing::Instruction),
        }
    }

    /// The whole machine as it is now. This is cheap enough to do in every frame.
    pub fn save(&mut self) -> SavedConsole {
        SavedConsole { cpu: self.cpu, board: self.bus.board.clone(), gpu: self.bus.gpu.save_state() }
    }

    /// Goes back to a saved moment, picture and all.
    ///
    /// # Errors
    /// If the 3D hardware refuses its part. Nothing has then changed.
    pub fn load(&mut self, saved: &SavedConsole) -> Result<(), nitrogx::StateError> {
        self.bus.gpu.load_state(&saved.gpu)?;
        (self.cpu, self.bus.board) = (saved.cpu, saved.board.clone());
        Ok(())
    }
}
