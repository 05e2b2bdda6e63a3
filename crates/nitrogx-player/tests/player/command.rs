//! The program, as a user runs it with no display.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};
use std::thread::sleep;
use std::time::Duration;

use nitrogx::gxd::{Header, Record, Width, Writer};
use nitrogx_golden::{Bitmap, Tolerance, compare};
use nitrogx_player::{Keys, Rom};
use tempfile::{TempDir, tempdir};

use crate::{boot, rom_of, rom_path, rom_writing, run};

/// A folder that holds `flight.nds`.
fn folder() -> TempDir {
    let folder = tempdir().unwrap();
    fs::copy(rom_path("flight"), folder.path().join("flight.nds")).unwrap();
    folder
}

fn command(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_nitrogx-player"));
    command.current_dir(folder).args(arguments.split(' ')).env_remove("DISPLAY");
    command
}

fn player(folder: &Path, arguments: &str) -> Output {
    command(folder, arguments).output().unwrap()
}

#[track_caller]
fn assert_refused(folder: &Path, arguments: &str, cause: &str) {
    let output = player(folder, arguments);
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(message.starts_with("error: ") && message.contains(cause), "{message}");
    assert_eq!(output.status.code(), Some(2));
}

#[test]
fn a_run_writes_its_frames_and_a_recording_that_plays_the_same() {
    let folder = folder();
    let live = player(folder.path(), "flight.nds --frames 4 --hold Left,a --record run.gxd.zst --raw - --out frames");
    let replayed = player(folder.path(), "run.gxd.zst --frames 99 --raw -");
    assert!(live.status.success() && replayed.status.success());

    let last = run(&mut boot("flight"), Keys::LEFT | Keys::A, 4);
    assert_eq!(live.stdout.len(), 4 * last.as_bytes().len());
    assert!(live.stdout.ends_with(last.as_bytes()) && live.stdout == replayed.stdout);
    let png = Bitmap::read(folder.path().join("frames/0003.png")).unwrap();
    assert_eq!(compare(&png, &last, Tolerance::default()), Ok(()));
}

#[test]
fn a_dump_whose_read_differs_gives_status_1() {
    let folder = folder();
    let mut dump = Writer::new(Header::default());
    let (width, offset) = (Width::Word, nitrogx::register::RAM_COUNT);
    dump.record(&Record::Read { width, offset, expected: 1, mask: 1 });
    fs::write(folder.path().join("wrong.gxd"), dump.finish()).unwrap();
    assert_eq!(player(folder.path(), "wrong.gxd --frames 1").status.code(), Some(1));
}

#[test]
fn bad_roms_are_refused() {
    let folder = folder();
    let flight = fs::read(rom_path("flight")).unwrap();
    for (contents, cause) in [
        (Vec::new(), "bad.nds: not a ROM: it has 0 bytes"),
        (vec![b'x'; 1000], "bad.nds: not a ROM: the header"),
        (flight[..1000].to_vec(), "bad.nds: cut short"),
        ([flight, vec![0; Rom::MAX_SIZE]].concat(), "bad.nds: too large"),
        (rom_writing(&[(0x0400_0000, 0x0002_0000)]), "no 2D engine, sound or second CPU"),
        (rom_of(&[0xE321_F000]), "not a valid ARMv4T instruction"),
    ] {
        fs::write(folder.path().join("bad.nds"), contents).unwrap();
        assert_refused(folder.path(), "bad.nds --frames 1", cause);
    }
    assert_refused(folder.path(), "absent.nds --frames 1", "absent.nds: ");
}

#[test]
#[cfg(target_os = "linux")]
fn without_a_display_it_says_so() {
    assert_refused(folder().path(), "flight.nds", "there is no display");
}

#[test]
fn no_output_overwrites_the_rom() {
    let folder = folder();
    fs::hard_link(folder.path().join("flight.nds"), folder.path().join("link.gxd")).unwrap();
    for output in ["--record flight.nds", "--record link.gxd", "--raw ./flight.nds"] {
        assert_refused(folder.path(), &format!("flight.nds --frames 1 {output}"), "would overwrite its own input");
    }
    assert_eq!(fs::read(folder.path().join("flight.nds")).unwrap(), fs::read(rom_path("flight")).unwrap());
}

#[test]
fn a_kill_leaves_the_old_recording() {
    let folder = folder();
    let recording = folder.path().join("run.gxd");
    fs::write(&recording, "old").unwrap();
    let mut child = command(folder.path(), "flight.nds --frames 5000 --record run.gxd --out frames").spawn().unwrap();
    while !folder.path().join("frames/0005.png").exists() {
        assert_eq!(child.try_wait().unwrap(), None);
        sleep(Duration::from_millis(5));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(fs::read(recording).unwrap(), b"old");
}
