//! Replaying files, converting them, and cutting out frames.

use std::fmt::Write;
use std::fs;
use std::io::Cursor;

use nitrogx::Settings;
use nitrogx_dump::{Event, Fault, Input, Replay};

use crate::text::assemble;
use crate::{Workshop, pictures};

/// One burst of three frames, each long enough to stall behind the swap before it, and then a blank.
fn stalling_burst() -> String {
    let mut text = String::from("VIEWPORT 0 0 255 191\nPOLYGON_ATTR front back alpha=31\nfifo {\nSWAP_BUFFERS\n");
    for frame in 1..=3 {
        for step in 0..50 {
            let x = f64::from(step) / 64.0;
            writeln!(
                text,
                "BEGIN_VTXS triangles\nCOLOR {} 0 0\nVTX_16 {x} 0 0\nVTX_16 {x} 1 0\nVTX_16 1 1 0",
                10 * frame
            )
            .unwrap();
        }
        text += "SWAP_BUFFERS\n";
    }
    text + "}\nread32 RAM_COUNT 0x00960032\nvblank"
}

fn assert_every_cut_replays_alike(workshop: &Workshop) {
    let whole = pictures(&workshop.input);
    for start in 0..whole.len() {
        for end in [start + 1, whole.len()] {
            let cut = workshop.convert("cut.gxd", Some(start as u64..end as u64)).unwrap();
            assert!(pictures(&cut) == whole[start..end], "frames {start}..{end}");
        }
    }
}

#[test]
fn a_damaged_dump_gives_its_frames_and_mismatches_and_then_one_error() {
    let mut plain = assemble("vblank\nread32 RAM_COUNT 1\nvblank\nCOLOR 0");
    plain.truncate(plain.len() - 6);
    let input = Input::from_reader("a.gxd", Cursor::new(plain)).unwrap();
    let events: Vec<_> = Replay::new(input, Settings::default()).collect();
    let [Ok(Event::Frame(0)), Ok(Event::Mismatch(mismatch)), Ok(Event::Frame(1)), Err(error)] = &events[..] else {
        panic!("{events:?}");
    };
    assert_eq!(mismatch.offset, 16);
    assert_eq!(error.to_string(), "a.gxd: at byte 32: the dump is cut short: it has no end record");
}

#[test]
fn a_dump_survives_each_format_of_records() {
    let plain = nitrogx_scene::random::stream(1);
    let mut workshop = Workshop::new("a.gxd", &plain);
    for name in ["b.gxt", "c.GXT.zst", "d.gxd.zst", "e.gxd"] {
        workshop.input = workshop.convert(name, None).unwrap();
    }
    assert!(fs::read(workshop.input).unwrap() == plain);
}

#[test]
fn a_failure_names_the_input_and_leaves_the_output() {
    let workshop = Workshop::new("a.gxd", &assemble("vblank")[..16]);
    let output = workshop.folder.path().join("b.gxt");
    fs::write(&output, "old").unwrap();
    assert_eq!(workshop.convert("b.gxt", None).unwrap_err().file, workshop.input);
    assert!(matches!(workshop.convert("a.gxd", None).unwrap_err().fault, Fault::SameFile));
    assert_eq!(fs::read(output).unwrap(), b"old");
    assert_eq!(fs::read_dir(workshop.folder.path()).unwrap().count(), 2);
}

#[test]
fn the_whole_frames_of_a_damaged_dump_can_be_cut_out() {
    let workshop = Workshop::new("a.gxd", &assemble("vblank\nvblank")[..20]);
    assert_eq!(pictures(&workshop.convert("b.gxd", Some(0..2)).unwrap()).len(), 2);
}

#[test]
fn a_cut_of_a_random_stream_replays_alike() {
    for seed in 0..6 {
        assert_every_cut_replays_alike(&Workshop::new("a.gxd", nitrogx_scene::random::stream(seed)));
    }
}

#[test]
fn a_cut_can_start_and_end_inside_a_burst() {
    let workshop = Workshop::new("a.gxt", stalling_burst());
    assert_eq!(pictures(&workshop.input).len(), 4);
    assert_every_cut_replays_alike(&workshop);
    for start in 1..4 {
        let cut = workshop.convert("cut.gxt", Some(start..4)).unwrap();
        assert!(Replay::open(&cut, Settings::default()).unwrap().all(|event| matches!(event, Ok(Event::Frame(_)))));
        // The text goes on from the saved state's place in its command word.
        assert!(!fs::read_to_string(cut).unwrap().contains("opcode"));
    }
}

#[test]
fn a_cut_of_a_timed_dump_keeps_its_clock() {
    let busy = |bit: u32| format!("read32 GXSTAT {} mask=0x08000000\n", bit << 27);
    let text =
        format!("gxt 1 timed\nrun 9\nSWAP_BUFFERS\nrun 9\nvblank\nrun 324\n{}run 1\n{}vblank\nend", busy(1), busy(0));
    let workshop = Workshop::new("a.gxt", text);
    let cut = workshop.convert("b.gxd", Some(1..2)).unwrap();
    let events: Result<Vec<_>, _> = Replay::open(cut, Settings::default()).unwrap().collect();
    assert_eq!(events.unwrap(), [Event::Frame(0)]);
}

#[test]
fn a_cut_needs_every_frame_that_it_names() {
    let workshop = Workshop::new("a.gxt", "vblank\nvblank");
    assert_eq!(pictures(&workshop.convert("b.gxd", Some(1..u64::MAX)).unwrap()).len(), 1);
    assert!(matches!(workshop.convert("c.gxd", Some(1..3)).unwrap_err().fault, Fault::NoSuchFrame { frame: 2, .. }));
    for (start, name) in [(2, "c.gxd"), (3, "c.gxd"), (2, "c.ndsfd")] {
        let error = workshop.convert(name, Some(start..start + 1)).unwrap_err().to_string();
        assert!(error.ends_with(&format!("there is no frame {start}: the dump has 2, counted from 0")), "{error}");
    }
}

#[test]
fn a_cut_cannot_end_between_two_frames_of_one_stalled_write() {
    let text = format!("SWAP_BUFFERS\nSWAP_BUFFERS\n{}fifo {{ word 0x15151515 }}", "MTX_IDENTITY\n".repeat(259));
    let workshop = Workshop::new("a.gxt", text);
    assert_eq!(pictures(&workshop.convert("b.gxd", Some(1..2)).unwrap()).len(), 1);
    assert!(matches!(workshop.convert("b.gxd", Some(0..1)).unwrap_err().fault, Fault::Inseparable(1)));
}
