//! Any sequence of calls runs without a panic, and no short cut changes what the guest or the host sees.
//!
//! Two `Gpu`s run in step. The quick one has the best vector level, bursts, dirty hints and the look-ahead, and is saved
//! and loaded on the way. The plain one has none of those.

#![no_main]

use libfuzzer_sys::arbitrary::{Result, Unstructured};
use nitrogx::debug::Trace;
use nitrogx::gxd::Memory;
use nitrogx::{Gpu, Opcode, Scale, Settings, Space, Stall, Timing, VectorLevel, Width, register};

/// So that one input stays quick.
const MOST_FRAMES: u32 = 3;
const MOST_WORDS: u32 = 6000;

struct Pair {
    quick: Gpu,
    plain: Gpu,
    memory: Memory,
    frames: u32,
    words: u32,
}

impl Pair {
    fn both<T: PartialEq + std::fmt::Debug>(&mut self, call: impl Fn(&mut Gpu) -> T) -> T {
        let (quick, plain) = (call(&mut self.quick), call(&mut self.plain));
        assert_eq!(quick, plain);
        quick
    }

    fn command(&mut self, opcode: Opcode, parameter: u32) {
        self.words += 1;
        self.both(|gpu| gpu.write32(opcode.port(), parameter));
    }

    /// Both stalls must end at the same moment, though they may name different times on the way.
    fn wait_out_stall(&mut self) {
        let stall = self.both(|gpu| {
            while let Some(Stall::Until(time)) = gpu.stall() {
                assert!(time > gpu.now());
                gpu.run_until(time);
            }
            gpu.stall()
        });
        // One may be sooner to find that its stall lasts until the blank.
        if stall == Some(Stall::UntilBlank) {
            let time = self.quick.now().max(self.plain.now());
            self.both(|gpu| gpu.run_until(time));
        }
        self.both(|gpu| (gpu.now(), gpu.dma_line(), gpu.interrupt_line()));
    }

    fn frame(&mut self) {
        self.frames += 1;
        self.both(Gpu::vblank);
        for gpu in [&mut self.quick, &mut self.plain] {
            gpu.start_frame(&self.memory.as_texture_memory());
        }
        assert!(self.quick.picture() == self.plain.picture());
        self.both(Gpu::line_budget);
    }

    fn step(&mut self, input: &mut Unstructured<'_>) -> Result<()> {
        let width = *input.choose(&[Width::Word, Width::Halfword, Width::Byte])?;
        let any_register = |input: &mut Unstructured<'_>| -> Result<u32> {
            let &(_, offset, size) = input.choose(register::ALL)?;
            Ok(offset + input.int_in_range(0..=size)?)
        };
        match input.int_in_range(0..=19)? {
            0..=4 => {
                let opcode = *input.choose(Opcode::ALL)?;
                for _ in 0..opcode.parameters().max(1) {
                    self.command(opcode, input.arbitrary()?);
                }
            }
            5..=9 => self.command(Opcode::VTX_10, input.arbitrary::<u32>()? & 0xE7F9_FE7F),
            10 => {
                let (offset, value) = (any_register(input)?, input.arbitrary()?);
                self.both(|gpu| gpu.write(width, offset, value));
            }
            11 => {
                let offset = if input.arbitrary()? { any_register(input)? } else { input.arbitrary()? };
                self.both(|gpu| gpu.read(width, offset));
            }
            12 => {
                let words: Vec<u32> =
                    (0..input.int_in_range(0..=24)?).map(|_| input.arbitrary()).collect::<Result<_>>()?;
                self.both(|gpu| gpu.write_fifo(&words));
            }
            // Enough to fill the FIFO, from a host that waits.
            13 => {
                let (opcode, mut parameter, step) =
                    (*input.choose(Opcode::ALL)?, input.arbitrary::<u32>()?, input.arbitrary()?);
                for _ in 0..input.int_in_range(0..=700)? {
                    parameter = parameter.wrapping_add(step);
                    self.command(opcode, parameter);
                    self.wait_out_stall();
                }
            }
            14 => {
                let time = self.quick.now() + (1_u64 << input.int_in_range(0..=40)?);
                self.both(|gpu| gpu.run_until(time));
                assert!(self.quick.next_event().is_none_or(|event| event > self.quick.now()));
            }
            15 => {
                let space = *input.choose(&[Space::Texture, Space::Palette])?;
                let (start, seed) = (input.int_in_range(0..=space.size() - 1)?, input.arbitrary::<u32>()?);
                let range = start..space.size().min(start + usize::from(input.arbitrary::<u16>()?));
                for (index, byte) in (1_u32..).zip(&mut self.memory.get_mut(space)[range.clone()]) {
                    *byte = (index.wrapping_mul(seed) >> 13) as u8;
                }
                self.quick.mark_dirty(space, range);
            }
            16 => {
                let state = self.quick.save_state();
                self.quick.load_state(&state).unwrap();
            }
            17 => {
                let scale = Scale::new(*input.choose(&[1, 1, 2, 2, 3, 4, 5, 6, 7, 8])?).unwrap();
                self.both(|gpu| gpu.set_scale(scale));
            }
            18 => self.command(Opcode::SWAP_BUFFERS, input.arbitrary::<u8>()?.into()),
            _ => self.frame(),
        }
        Ok(())
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&choice, bytes)) = bytes.split_first() else { return };
    let timing = if choice % 2 == 0 { Timing::Untimed } else { Timing::Timed };
    let levels: Vec<_> = VectorLevel::available().collect();
    let (vector_level, trace) = (levels[usize::from(choice / 2) % levels.len()], Trace::Totals);
    let quick = Gpu::new(Settings { timing, dirty_hints: true, ..Settings::default() });
    let plain = Gpu::new(Settings { timing, vector_level, trace, reuse_frames: false, ..Settings::default() });
    let mut pair = Pair { quick, plain, memory: Memory::default(), frames: 0, words: 0 };

    // A start from which most vertices draw something.
    pair.both(|gpu| gpu.write16(register::DISP3DCNT, u16::from(choice) | 1));
    for (opcode, parameter) in
        [(Opcode::VIEWPORT, 0xBFFF_0000), (Opcode::POLYGON_ATTR, 0x001F_30C0), (Opcode::BEGIN_VTXS, 2)]
    {
        pair.command(opcode, parameter);
    }
    let mut input = Unstructured::new(bytes);
    while !input.is_empty() && pair.frames < MOST_FRAMES && pair.words < MOST_WORDS && pair.step(&mut input).is_ok() {}
    pair.command(Opcode::SWAP_BUFFERS, 0);
    let time = pair.quick.now() + (1 << 24);
    pair.both(|gpu| gpu.run_until(time));
    pair.frame();
});
