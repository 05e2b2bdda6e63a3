//! The rest of a console, as far as the examples need one: video memory, a guest and a screen.

#![allow(dead_code, reason = "each example uses a part")]

use nitrogx::{DisplayControl, Gpu, HEIGHT, ONE, Opcode, Pixel, TextureMemory, register};

/// What the guest sends in one frame is shown in the next.
pub(crate) const FRAMES: u64 = 3;

/// Banks A to G, and their `VRAMCNT` bytes.
pub(crate) struct Vram {
    banks: [Vec<u8>; 7],
    control: [u8; 7],
}

impl Vram {
    pub(crate) fn for_3d(&self) -> TextureMemory<'_> {
        TextureMemory::from_banks(self.control, self.banks.each_ref().map(Vec::as_slice))
    }
}

/// The guest's start-up: it turns textures on, and puts a checkerboard in texture slot 0.
pub(crate) fn boot_guest(gpu: &mut Gpu) -> Vram {
    gpu.write16(register::DISP3DCNT, DisplayControl::TEXTURING.bits());
    let mut banks = [128, 128, 128, 128, 64, 16, 16].map(|kibibytes| vec![0; kibibytes << 10]);
    for (texel, bytes) in banks[0].as_chunks_mut().0.iter_mut().take(64).enumerate() {
        *bytes = if (texel % 8 < 4) == (texel < 32) { 0xFFFF_u16 } else { 0xA108 }.to_le_bytes();
    }
    Vram { banks, control: [0x83, 0, 0, 0, 0, 0, 0] }
}

/// The guest's words for `GXFIFO` in one frame: a turning board of 144 quads, which is several FIFOs full.
pub(crate) fn display_list(frame: u64) -> Vec<u32> {
    let mut words = Vec::new();
    let mut send = |opcode: Opcode, parameters: &[i32]| {
        words.push(opcode.0.into());
        words.extend(parameters.iter().map(|&parameter| parameter as u32));
    };
    let pair = |low: i32, high: i32| (high << 16) | i32::from(low as u16);
    let [sin, cos] = <[f64; 2]>::from((0.2 * frame as f64).sin_cos()).map(|value| (value * f64::from(ONE)) as i32);

    send(Opcode::VIEWPORT, &[pair(0, 0xBFFF)]);
    send(Opcode::MTX_LOAD_4X3, &[cos * 3 / 4, sin, 0, -sin * 3 / 4, cos, 0, 0, 0, ONE, 0, 0, 0]);
    send(Opcode::POLYGON_ATTR, &[0x001F_00C0]); // solid, both sides
    send(Opcode::TEXIMAGE_PARAM, &[0x1C03_0000]); // direct colour, 8 x 8, repeated
    send(Opcode::COLOR, &[0x7FFF]);
    send(Opcode::BEGIN_VTXS, &[1]); // quads
    for quad in 0..144 {
        for (right, up) in [(0, 0), (1, 0), (1, 1), (0, 1)] {
            let (x, y) = (quad % 12 - 6 + right, quad / 12 - 6 + up);
            send(Opcode::TEXCOORD, &[pair(x * 32, y * 32)]);
            send(Opcode::VTX_XY, &[pair(x * ONE / 8, y * ONE / 8)]);
        }
    }
    send(Opcode::SWAP_BUFFERS, &[0]);
    words
}

/// Stands in for the 2D engine, and shows every eighth row as text.
#[derive(Default)]
pub(crate) struct Screen([String; HEIGHT / 8]);

impl Screen {
    pub(crate) fn show(&mut self, line: u64, row: &[Pixel]) {
        let letter = |pixel: &Pixel| match (pixel.alpha, pixel.green) {
            (0, _) => ' ',
            (_, ..32) => '.',
            _ => '#',
        };
        if line.is_multiple_of(8) {
            self.0[line as usize / 8] = row.iter().step_by(4).map(letter).collect();
        }
    }

    pub(crate) fn print(&self) {
        println!("{}", self.0.join("\n"));
    }
}
