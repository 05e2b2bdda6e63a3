//! `nitrogx convert` and `nitrogx info`.

use std::fs;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

const SET_UP: &str = "VIEWPORT 0 0 255 191\nPOLYGON_ATTR front back alpha=31\nCOLOR 31 0 0\nBEGIN_VTXS triangles\n";
const TRIANGLE: &str = "VTX_XY -1 -1\nVTX_XY 1 -1\nVTX_XY 0 1\n";
const SWAP: &str = "SWAP_BUFFERS\nvblank\n";

/// A folder that holds `a.gxt`.
fn folder(text: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.gxt"), text).unwrap();
    folder
}

/// The exit status, standard output and standard error.
fn run(folder: &TempDir, arguments: &str) -> (i32, Vec<u8>, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_nitrogx"));
    let output = command.args(arguments.split(' ')).current_dir(folder).output().unwrap();
    (output.status.code().unwrap(), output.stdout, String::from_utf8(output.stderr).unwrap())
}

fn frames(json: &[u8]) -> Vec<Value> {
    serde_json::from_slice::<Value>(json).unwrap()["frames"].as_array().unwrap().clone()
}

#[test]
fn a_converted_frame_replays_alike() {
    let folder = folder(&format!("{SET_UP}{SWAP}{TRIANGLE}{SWAP}{SWAP}"));
    let expected = run(&folder, "replay a.gxt --frames 1..2 --raw -");
    assert!(expected.1.contains(&63));
    for name in ["b.gxd", "b.gxd.zst", "b.gxt", "b.ndsfd", "b.ndsfd.png"] {
        assert_eq!(run(&folder, &format!("convert a.gxt {name} --frames 1..2")), (0, Vec::new(), String::new()));
        assert!(run(&folder, &format!("replay {name} --raw -")) == expected, "{name}");
    }
}

#[test]
fn a_refused_conversion_says_why_and_writes_nothing() {
    let folder = folder("BG0HOFS x=1\nvblank\nvblank");
    for (arguments, cause) in [
        ("a.gxt ./a.gxt", "would overwrite its own input"),
        ("a.gxt b.txt", "must end in one of .gxd"),
        ("a.gxt b.ndsfd", "holds one frame"),
        ("a.gxt b.ndsfd --frames 1", "a.gxt: frame 1 cannot be written as .ndsfd: it has X scroll"),
        ("a.gxt b.gxd --frames 1..3", "there is no frame 2"),
    ] {
        let (status, _, message) = run(&folder, &format!("convert {arguments}"));
        assert!(status == 2 && message.contains(cause), "{message}");
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn info_tells_what_would_go_wrong_on_a_console() {
    let (busy, full) = ("BOX_TEST 0 0 0\n".repeat(1100), TRIANGLE.repeat(2050));
    let text = format!("{SET_UP}{TRIANGLE}{SWAP}{busy}vblank\n{busy}{SWAP}{full}{SWAP}MTX_POP 1\nVTX_XY 0 0\n{SWAP}");
    let folder = folder(&text);
    let frames = frames(&run(&folder, "info a.gxt --json").1);
    let column = |key: &str| frames.iter().map(|frame| frame[key].to_string()).collect::<Vec<_>>().join(" ");
    assert_eq!(column("polygons"), "1 1 0 2048 0");
    assert_eq!(column("vertices"), "3 3 0 6144 0");
    assert_eq!(column("polygons_without_room"), "0 0 0 2 0");
    assert_eq!(frames[1]["geometry_cycles"], 1100 * 257);
    for (key, frame) in
        [("geometry_late", 2), ("ram_overflow", 3), ("rendering_late", 3), ("stack_error", 4), ("swap_mid_polygon", 4)]
    {
        assert_eq!(frames.iter().position(|line| line[key] == true), Some(frame), "{key}");
    }
    let table = String::from_utf8(run(&folder, "info a.gxt").1).unwrap();
    assert_eq!(table.lines().nth(2), Some("     1         1         3    282700    50%          46  no swap"));
    assert_eq!(table.lines().count(), 1 + frames.len());
}

#[test]
fn info_on_a_damaged_dump_is_still_json() {
    let (status, json, message) = run(&folder("vblank\nnonsense"), "info a.gxt --json");
    assert_eq!((status, frames(&json).len()), (2, 1));
    assert!(message.starts_with("error: a.gxt: line 2, column 1: "), "{message}");
}
