//! A timed host that leaps from event to event. Its guest sends geometry by DMA, and asks for an interrupt.

mod console;

use console::{FRAMES, Screen};
use nitrogx::video::{LINE_CYCLES, LINES, RENDER_LINE, VBLANK_LINE};
use nitrogx::{Gpu, Settings, Timing, register};

const DMA_BURST: usize = 112;
const INTERRUPT_WHEN_EMPTY: u32 = 2 << 30;

/// A DMA channel in geometry FIFO mode.
#[derive(Default)]
struct Dma {
    words: Vec<u32>,
    sent: usize,
    /// When its last burst lets go of the bus.
    busy_until: u64,
}

impl Dma {
    fn run(&mut self, gpu: &mut Gpu, now: u64) {
        if now >= self.busy_until && gpu.dma_line() {
            let rest = &self.words[self.sent..];
            let taken = gpu.write_fifo(&rest[..rest.len().min(DMA_BURST)]);
            self.sent += taken;
            self.busy_until = now + taken as u64;
        }
    }

    fn next_event(&self, now: u64) -> Option<u64> {
        (self.busy_until > now).then_some(self.busy_until)
    }
}

fn main() {
    let mut gpu = Gpu::new(Settings { timing: Timing::Timed, ..Settings::default() });
    let (vram, mut screen, mut dma) = (console::boot_guest(&mut gpu), Screen::default(), Dma::default());
    gpu.write32(register::GXSTAT, INTERRUPT_WHEN_EMPTY);

    let (mut lines_started, mut was_interrupting) = (0, true);
    while lines_started < FRAMES * LINES {
        // Any write can move the 3D hardware's next event, so it is asked for afresh.
        let line_start = lines_started * LINE_CYCLES;
        let now = [gpu.next_event(), dma.next_event(gpu.now())].into_iter().flatten().fold(line_start, u64::min);
        gpu.run_until(now);

        if now == line_start {
            let (frame, line) = (lines_started / LINES, lines_started % LINES);
            match line {
                ..VBLANK_LINE => screen.show(line, gpu.row(line as usize)),
                VBLANK_LINE => _ = gpu.vblank(),
                RENDER_LINE => gpu.start_frame(&vram.for_3d()),
                _ => {}
            }
            if line == 0 {
                dma = Dma { words: console::display_list(frame), ..Dma::default() };
            }
            lines_started += 1;
        }
        dma.run(&mut gpu, now);

        // An emulator sets bit 21 of IF for as long as the line is high.
        let is_interrupting = gpu.interrupt_line();
        if is_interrupting && !was_interrupting {
            eprintln!("The FIFO ran empty at cycle {now}.");
        }
        was_interrupting = is_interrupting;
    }
    screen.print();
}
