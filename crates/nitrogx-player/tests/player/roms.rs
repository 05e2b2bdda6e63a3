//! What each test ROM shows.

use std::io::Cursor;
use std::{env, fs};

use nitrogx::{Picture, Pixel, Rgb5, Settings};
use nitrogx_dump::{Event, Input, Replay};
use nitrogx_golden::{Bitmap, Tolerance, compare};
use nitrogx_player::{Console, Keys};

use crate::{SETTLED, boot, roms_folder, run};

const PASSED: Pixel = Rgb5::new(0, 16, 0).widen(31);
const FAILED: Pixel = Rgb5::new(24, 0, 0).widen(31);

fn assert_golden(name: &str, picture: &Picture) {
    let path = roms_folder().join(format!("golden/{name}.png"));
    if env::var_os("NITROGX_BLESS").is_some() {
        Bitmap::from(picture).to_png().save(&path).unwrap();
    }
    assert_eq!(compare(&Bitmap::read(path).unwrap(), picture, Tolerance::default()), Ok(()), "{name}");
}

/// The frame matches the golden, and the recording gives every frame again with every read as it was.
fn check_rom(name: &str) {
    let mut console = boot(name);
    console.gpu().start_recording(true);
    let frames: Vec<_> = (0..SETTLED).map(|_| run(&mut console, Keys::empty(), 1)).collect();
    assert_golden(name, &frames[SETTLED - 1]);

    let recording = Input::from_reader("recording.gxd", Cursor::new(console.gpu().stop_recording())).unwrap();
    let mut replay = Replay::new(recording, Settings::default());
    for (number, frame) in (0..).zip(&frames) {
        assert_eq!(replay.next().unwrap().unwrap(), Event::Frame(number));
        assert_eq!(replay.gpu().picture(), frame, "frame {number}");
    }
    assert!(replay.next().is_none());
}

macro_rules! roms {
    ($($test:ident)*) => {
        $(#[test]
        fn $test() {
            check_rom(&stringify!($test).replace('_', "-"));
        })*
        const TESTED: &[&str] = &[$(stringify!($test)),*];
    };
}

roms! {
    clipping effects fifo_dma fifo_interrupt flight lighting open_questions picking primitives ram_limits shadows
    swap_stall textures
}

#[test]
fn every_source_is_tested() {
    for source in fs::read_dir(roms_folder().join("src")).unwrap() {
        let name = source.unwrap().path().file_stem().unwrap().to_str().unwrap().replace('-', "_");
        assert!(TESTED.contains(&name.as_str()), "{name}");
    }
}

fn verdict(console: &mut Console) -> Pixel {
    run(console, Keys::empty(), SETTLED).row(1)[1]
}

#[test]
fn roms_that_check_registers_show_pass() {
    for name in ["fifo-dma", "fifo-interrupt", "picking", "ram-limits", "swap-stall"] {
        assert_eq!(verdict(&mut boot(name)), PASSED, "{name}");
    }
}

#[test]
fn a_wrong_result_shows_fail() {
    let mut console = boot("ram-limits");
    // Stray polygons leave less room than the ROM counts on.
    run(&mut console, Keys::empty(), 1);
    for _ in 0..12 {
        console.gpu().write32(nitrogx::Opcode::VTX_XY.port(), 0);
    }
    assert_eq!(verdict(&mut console), FAILED);
}

#[test]
fn buttons_steer() {
    for (name, keys, frames) in [
        ("flight", Keys::LEFT | Keys::UP | Keys::A, 40),
        ("picking", Keys::LEFT, 36),
        ("lighting", Keys::A, SETTLED),
        ("effects", Keys::A | Keys::B | Keys::START, SETTLED),
    ] {
        assert_golden(&format!("{name}-steered"), &run(&mut boot(name), keys, frames));
    }
}

#[test]
fn open_questions_has_three_more_pages() {
    let mut console = boot("open-questions");
    let mut press = |keys| {
        run(&mut console, keys, 4);
        run(&mut console, Keys::empty(), 4)
    };
    assert_golden("open-questions-2", &press(Keys::A));
    assert_golden("open-questions-3", &press(Keys::A));
    for keys in [Keys::A, Keys::LEFT, Keys::UP] {
        press(keys);
    }
    assert_golden("open-questions-4", &press(Keys::RIGHT));
}

#[test]
fn a_texture_changes_without_a_swap() {
    let mut console = boot("textures");
    assert_ne!(run(&mut console, Keys::empty(), SETTLED), run(&mut console, Keys::empty(), 2));
}
