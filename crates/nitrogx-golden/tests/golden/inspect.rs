//! The frame debugger.

use std::fs;

use nitrogx::Settings;
use nitrogx::gxd::{Header, Record, Writer};
use nitrogx_dump::Replay;
use nitrogx_golden::{Bitmap, Inspector};

use crate::Folder;

const LAYERS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/golden/layers.gxt");

fn layers(frame: u64) -> Inspector {
    Inspector::open(LAYERS, frame, Settings::default()).unwrap()
}

#[test]
fn a_pixels_history_names_each_command_and_test() {
    insta::assert_snapshot!(layers(0).pixel_history([128, 96]));
}

#[test]
fn the_list_tells_why_polygons_were_dropped() {
    insta::assert_snapshot!(layers(0).polygon_list());
}

#[test]
fn a_frame_with_no_swap_keeps_its_commands_and_scrolls() {
    let (first, second) = (layers(0).pixel_history([128, 96]), layers(1).pixel_history([28, 96]));
    let (title, history) = second.split_once("\n\n").unwrap();
    assert!(title.contains("kept from frame 0") && title.ends_with("drawn at 128,96 under BG0HOFS 100"));
    assert!(first.ends_with(history));
    assert!(layers(1).pixel_history([156, 96]).contains("is transparent"));
}

#[test]
fn only_the_chosen_polygons_are_drawn() {
    let mut inspector = layers(0);
    inspector.draw_only(1..2).unwrap();
    let history = inspector.pixel_history([128, 96]);
    assert!(history.matches("\npolygon ").count() == 1 && history.ends_with("result rgba(0, 63, 0, 31)\n"));
    assert!(inspector.draw_only(5..9).unwrap_err().to_string().ends_with("there is no polygon 5: frame 0 has 5"));
}

#[test]
fn the_folder_has_the_displayed_frame_and_its_texture() {
    let folder = Folder::with(&[]);
    insta::assert_snapshot!(layers(1).write_folder(folder.path("out")).unwrap());
    let read = |name| Bitmap::read(folder.path("out").join(name)).unwrap();
    let mut replay = Replay::open(LAYERS, Settings::default()).unwrap();
    replay.play_to(1).unwrap();
    assert!(read("color.png") == Bitmap::from(replay.gpu().picture()));
    assert_eq!(read("overdraw.png").pixels()[96 * 256 + 28], [255; 4]);
    assert_eq!(read("textures/00000-8x8-direct.png").pixels()[7..9], [[255, 0, 0, 255], [0; 4]]);
    assert_eq!(fs::read_to_string(folder.path("out/polygons.txt")).unwrap(), layers(1).polygon_list());
}

#[test]
fn polygons_from_a_saved_state_have_no_commands() {
    let mut replay = Replay::open(LAYERS, Settings::default()).unwrap();
    replay.play_to(0).unwrap();
    let (folder, mut dump) = (Folder::with(&[]), Writer::new(Header::default()));
    replay.player().write_resumption(&mut dump);
    dump.record(&Record::Vblank);
    folder.write("a.gxd", dump.finish());
    let history = Inspector::open(folder.path("a.gxd"), 0, Settings::default()).unwrap().pixel_history([128, 96]);
    assert_eq!(history.matches("commands unknown").count(), 5);
}

#[test]
fn a_short_command_inside_a_longer_one_keeps_its_own_parameter() {
    let folder = Folder::with(&[]);
    let lines = [
        "write32 VIEWPORT 0xBFFF0000\nwrite32 POLYGON_ATTR 0x001F00C0\nwrite32 BEGIN_VTXS 0",
        "VTX_XY -0.5 -0.5\nVTX_XY 0.5 -0.5",
        "write32 VTX_16 0x08000000\nCOLOR 31 0 0\nwrite32 VTX_16 0",
        "write32 SWAP_BUFFERS 0\nvblank",
    ];
    folder.write("a.gxt", lines.join("\n"));
    let history = Inspector::open(folder.path("a.gxt"), 0, Settings::default()).unwrap().pixel_history([128, 96]);
    assert!(history.contains("line 6: VTX_16 x=0") && history.contains("line 7: COLOR r=31"), "{history}");
}
