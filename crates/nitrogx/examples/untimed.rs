//! A host that counts no cycles: the least that gets a picture.

mod console;

use console::{FRAMES, Screen};
use nitrogx::video::{LINES, RENDER_LINE, VBLANK_LINE};
use nitrogx::{Gpu, register};

fn main() {
    let mut gpu = Gpu::default();
    let (vram, mut screen) = (console::boot_guest(&mut gpu), Screen::default());

    for frame in 0..FRAMES {
        let mut writes = console::display_list(frame).into_iter();
        for line in 0..LINES {
            match line {
                ..VBLANK_LINE => screen.show(line, gpu.row(line as usize)),
                VBLANK_LINE => _ = gpu.vblank(),
                RENDER_LINE => gpu.start_frame(&vram.for_3d()),
                _ => {}
            }
            // The guest's CPU. Without timing it stalls only if it gets a whole FIFO ahead of a swap.
            while gpu.stall().is_none()
                && let Some(word) = writes.next()
            {
                gpu.write32(register::GXFIFO, word);
            }
        }
    }
    screen.print();
}
