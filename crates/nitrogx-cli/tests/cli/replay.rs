//! `nitrogx replay`.

use std::fs::{self, File};

use nitrogx_golden::Bitmap;

use crate::{FRAME_SIZE, Workspace, counting_frames, run};

/// Which frames of `count.gxt` these are.
fn frame_numbers(raw: &[u8]) -> Vec<u8> {
    assert!(raw.len().is_multiple_of(FRAME_SIZE));
    raw.chunks(FRAME_SIZE).map(|frame| frame[3] - 1).collect()
}

#[test]
fn a_range_of_frames_comes_from_standard_input() {
    let workspace = Workspace::new();
    for (range, frames) in [("2..4", [2, 3].as_slice()), ("18..", &[18, 19]), ("..1", &[0]), ("7", &[7])] {
        let mut command = workspace.command(&format!("replay - --raw - --frames {range}"));
        let run = run(command.stdin(File::open(workspace.path("count.gxt")).unwrap()));
        assert_eq!((run.status, frame_numbers(&run.stdout).as_slice(), run.stderr.as_str()), (0, frames, ""));
    }
}

#[test]
fn a_range_past_the_end_gives_what_there_is_and_an_error() {
    let run = Workspace::new().run("replay count.gxt --raw - --frames 19..21");
    assert_eq!((run.status, frame_numbers(&run.stdout)), (2, vec![19]));
    assert!(run.stderr.contains("count.gxt") && run.stderr.contains("frame 20"), "{}", run.stderr);
}

#[test]
fn output_does_not_depend_on_the_threads() {
    let workspace = Workspace::new();
    for threads in [1, 2, 5] {
        for out in [format!("{threads}.png"), threads.to_string()] {
            assert_eq!(workspace.run(&format!("replay count.gxt --threads {threads} --out {out}")).status, 0);
        }
        assert!(workspace.read(&format!("{threads}.png")) == workspace.read("1.png"));
        assert_eq!(fs::read_dir(workspace.path(&threads.to_string())).unwrap().count(), 20);
        assert_eq!(Bitmap::read(workspace.path(&format!("{threads}/0015.png"))).unwrap().pixels()[0], [255, 0, 0, 132]);
    }
}

#[test]
fn a_damaged_dump_gives_its_whole_frames_and_then_an_error() {
    let workspace = Workspace::new();
    workspace.write("bad.gxt", counting_frames(2) + "NONSENSE");
    let run = workspace.run("replay bad.gxt --raw frames --out pictures");
    assert_eq!((run.status, frame_numbers(&workspace.read("frames"))), (2, vec![0, 1]));
    assert!(run.stderr.starts_with("error: bad.gxt: ") && workspace.path("pictures/0001.png").exists());
    assert_eq!(workspace.run("replay bad.gxt --frames ..2").status, 0, "replay stops after the range");
}

#[test]
fn nothing_is_overwritten_by_mistake() {
    let workspace = Workspace::new();
    for name in ["bad.gxd", "old.png", "old.frames"] {
        workspace.write(name, "old");
    }
    for arguments in ["bad.gxd --out old.png --raw old.frames", "count.gxt --raw ./count.gxt"] {
        assert_eq!(workspace.run(&format!("replay {arguments}")).status, 2);
    }
    assert_eq!([workspace.read("old.png"), workspace.read("old.frames")], [b"old"; 2]);
    assert_eq!(workspace.read("count.gxt"), counting_frames(20).as_bytes());
}

#[test]
fn a_dump_in_the_output_folder_is_not_overwritten() {
    let workspace = Workspace::new();
    for (subcommand, name) in [("replay", "0000.png"), ("inspect", "polygons.txt")] {
        workspace.write(name, "vblank");
        let run = workspace.run(&format!("{subcommand} {name} --out ."));
        assert!(run.stderr.contains("its own input") && workspace.read(name) == b"vblank", "{}", run.stderr);
    }
}

#[test]
fn mismatched_reads_give_status_1_and_do_not_flood() {
    let workspace = Workspace::new();
    workspace.write("reads.gxt", "read32 RAM_COUNT 7\n".repeat(50) + "vblank");
    let run = workspace.run("replay reads.gxt --raw -");
    assert_eq!((run.status, run.stdout.len(), run.stderr.lines().count()), (1, FRAME_SIZE, 21));
    assert!(run.stderr.ends_with("and 30 more mismatched reads\n"));
}

#[test]
fn what_would_break_a_console_is_a_warning() {
    let workspace = Workspace::new();
    workspace.write("stack.gxt", "MTX_MODE position\nMTX_POP count=1\nvblank");
    let run = workspace.run("replay stack.gxt");
    assert!(run.status == 0 && run.stderr.starts_with("warning: a matrix stack"), "{}", run.stderr);
}

#[test]
fn a_closed_pipe_is_quiet_and_keeps_a_verdict() {
    let workspace = Workspace::new();
    for (arguments, status) in [("replay count.gxt --raw -", 0), ("completions bash", 0), ("check .", 1)] {
        let (_, closed) = std::io::pipe().unwrap();
        let run = run(workspace.command(arguments).stdout(closed));
        assert_eq!((run.status, run.stderr.as_str()), (status, ""), "{arguments}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    let run = Workspace::new().run("replay count.gxt --raw /dev/full");
    assert!(run.status == 2 && run.stderr.starts_with("error: /dev/full: No space"), "{}", run.stderr);
}

#[test]
fn one_output_never_replaces_another() {
    let workspace = Workspace::new();
    for (arguments, cause) in [
        ("replay count.gxt --out a.png --raw ./a.png", "the same file"),
        ("replay count.gxt --out -", "only --raw takes -"),
        ("check . --report a.xml --junit ./a.xml", "the same file"),
        ("check . --report count/0000.png", "a golden's name"),
    ] {
        let run = workspace.run(arguments);
        assert!(run.status == 2 && run.stderr.contains(cause), "{arguments}: {}", run.stderr);
    }
}

#[test]
fn a_closed_pipe_is_an_error_if_it_leaves_pictures_unwritten() {
    let (workspace, pipe) = (Workspace::new(), std::io::pipe().unwrap().1);
    let run = crate::run(workspace.command("replay count.gxt --raw - --out a.png").stdout(pipe));
    assert_eq!((run.status, workspace.path("a.png").exists()), (2, false), "{}", run.stderr);
}
