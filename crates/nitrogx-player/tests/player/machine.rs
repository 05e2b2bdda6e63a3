//! The host itself: saved states, DMA, and what it refuses.

use nitrogx::{Pixel, Rgb5};
use nitrogx_player::{Console, Fault, Keys, Missing, Rom, RomError};

use crate::{boot, rom_of, rom_writing, run};

const CLEAR_COLOR: u32 = 0x0400_0350;
const DMA3: u32 = 0x0400_00D4;

fn console_of(file: &[u8]) -> Console {
    Console::new(&Rom::parse(file).unwrap())
}

fn fault_of(file: &[u8]) -> Fault {
    console_of(file).run_frame(Keys::empty()).unwrap_err()
}

#[test]
fn a_loaded_state_goes_on_as_the_first_run_did() {
    for name in ["flight", "fifo-dma", "textures"] {
        let mut console = boot(name);
        for frames in [0, 2, 6] {
            let picture = run(&mut console, Keys::LEFT, frames);
            let saved = console.save();
            let later = run(&mut console, Keys::LEFT, 7);
            run(&mut console, Keys::RIGHT, 3);
            console.load(&saved).unwrap();
            assert_eq!(*console.gpu().picture(), picture, "{name}");
            assert_eq!(run(&mut console, Keys::LEFT, 7), later, "{name}");
            console.load(&saved).unwrap();
        }
    }
}

#[test]
fn dma_runs_at_once_or_at_the_blank() {
    const RED: Pixel = Rgb5::new(31, 0, 0).widen(31);
    // The blank latches the colour before a transfer that waits for it can run.
    for (control, first_red_frame) in [(0x8400_0001, 0), (0x8000_0002, 0), (0x8C00_0001, 1)] {
        let source = 0x0210_0000;
        let writes = [(source, 0x001F_001F), (DMA3, source), (DMA3 + 4, CLEAR_COLOR), (DMA3 + 8, control)];
        let mut console = console_of(&rom_writing(&writes));
        let frame = (0..3).position(|_| run(&mut console, Keys::empty(), 1).row(0)[0] == RED);
        assert_eq!(frame, Some(first_red_frame), "{control:#x}");
    }
}

#[test]
fn missing_hardware_is_named() {
    for (address, value, missing) in [
        (0x0400_0000, 0x0001_0100, Missing::Engine2d),
        (0x0400_0000, 0x0001_1108, Missing::Engine2d),
        (0x0400_0000, 0x0002_0000, Missing::Engine2d),
        (0x0400_1000, 0x0001_0000, Missing::Engine2d),
        (0x0400_0188, 1, Missing::SecondCpu),
        (DMA3 + 8, 0xA800_0001, Missing::DmaMode(5)),
    ] {
        assert_eq!(fault_of(&rom_writing(&[(address, value)])), Fault { address: 0x0200_0008, missing });
    }
}

#[test]
fn code_that_cannot_run_is_named() {
    const IO_IN_R0: u32 = 0xE3A0_0301;
    for (instruction, missing) in [
        (0xE590_1100, Missing::Register(0x0400_0100)), // ldr r1, [r0, #0x100]
        (0xE590_1180, Missing::SecondCpu),             // ldr r1, [r0, #0x180]
        (0xEF05_0000, Missing::Code(8)),               // swi
        (0xE12F_FF10, Missing::Code(0x0400_0000)),     // bx r0
        (0xE16F_0F10, Missing::Instruction),           // clz r0, r0
        (0xE12F_FF30, Missing::Instruction),           // blx r0
        (0xE321_F000, Missing::Instruction),           // msr cpsr_c, #0: no such mode
    ] {
        assert_eq!(fault_of(&rom_of(&[IO_IN_R0, instruction])), Fault { address: 0x0200_0004, missing });
    }
}

#[test]
fn bad_headers_are_refused() {
    let with_field = |at: usize, value: u32| {
        let mut file = rom_writing(&[]);
        file[at..at + 4].copy_from_slice(&value.to_le_bytes());
        Rom::parse(&file).unwrap_err()
    };
    assert_eq!(with_field(0x20, u32::MAX), RomError::CutShort(0x1_0000_0003));
    assert_eq!(with_field(0x3C, 0x1000), RomError::NeedsArm7(0x1000));
    for (at, value) in [(0x24, 0x0200_0004), (0x28, 0), (0x28, u32::MAX), (0x2C, 0), (0x2C, u32::MAX)] {
        assert!(matches!(with_field(at, value), RomError::Misplaced { .. }), "{at:#x}");
    }
}
