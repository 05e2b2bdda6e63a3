//! A timed host whose CPU runs ahead, and brings the 3D hardware up to date whenever it touches it.

mod console;

use console::{FRAMES, Screen};
use nitrogx::video::{LINE_CYCLES, LINES, RENDER_LINE, VBLANK_LINE};
use nitrogx::{Gpu, Settings, Stall, Timing, register};

#[derive(Default)]
struct Cpu {
    now: u64,
    stalled_cycles: u64,
}

impl Cpu {
    /// The guest writes a word a cycle, which is faster than the geometry engine takes them.
    fn run_until(&mut self, end: u64, gpu: &mut Gpu, writes: &mut impl Iterator<Item = u32>) {
        while self.now < end {
            gpu.run_until(self.now);
            match gpu.stall() {
                Some(Stall::Until(time)) => self.wait_until(time.min(end)),
                Some(Stall::UntilBlank) => self.wait_until(end),
                None => {
                    if let Some(word) = writes.next() {
                        gpu.write32(register::GXFIFO, word);
                    }
                    self.now += 1;
                }
            }
        }
    }

    fn wait_until(&mut self, time: u64) {
        self.stalled_cycles += time - self.now;
        self.now = time;
    }
}

fn main() {
    let mut gpu = Gpu::new(Settings { timing: Timing::Timed, ..Settings::default() });
    let (vram, mut screen, mut cpu) = (console::boot_guest(&mut gpu), Screen::default(), Cpu::default());

    for frame in 0..FRAMES {
        let mut writes = console::display_list(frame).into_iter();
        for line in 0..LINES {
            gpu.run_until(cpu.now);
            match line {
                ..VBLANK_LINE => screen.show(line, gpu.row(line as usize)),
                VBLANK_LINE => _ = gpu.vblank(),
                RENDER_LINE => gpu.start_frame(&vram.for_3d()),
                _ => {}
            }
            cpu.run_until(cpu.now + LINE_CYCLES, &mut gpu, &mut writes);
        }
    }
    screen.print();
    eprintln!("The FIFO held the CPU up for {} cycles.", cpu.stalled_cycles);
}
