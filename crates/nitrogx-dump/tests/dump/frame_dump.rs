//! `.ndsfd` and `.ndsfd.png`.

use std::fs;

use nitrogx::debug::Matrix;
use nitrogx::{Pixel, Rgb5, Settings, Space, WIDTH};
use nitrogx_dump::ndsfd::{MAX_FILE_SIZE, Refusal};
use nitrogx_dump::{Fault, Replay};

use crate::input::read;
use crate::{Workshop, pictures};

const SET_UP: &str = "VIEWPORT 0 0 255 191\nPOLYGON_ATTR lights=1 front back alpha=31\nCOLOR 31 31 31\n";
const SWAP: &str = "SWAP_BUFFERS\nvblank\n";
const TRIANGLE: &str = "BEGIN_VTXS triangles\nVTX_16 -1 -1 0\nVTX_16 1 -1 0\nVTX_16 0 1 0\n";
/// Where the commands of [`laid_out`] start.
const COMMANDS: usize = 8 + 129 + 18 + 4224 + 256 + 34 + 128 + 36 + 7 + (128 << 10) + (16 << 10) + 8;

fn words(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

fn diagonal(scale: u32) -> Vec<u8> {
    words(&[scale, 0, 0, 0, 0, scale, 0, 0, 0, 0, scale, 0, 0, 0, 0, 4096])
}

/// A file as the format's table has it: a textured quad over the left half of a blue screen.
fn laid_out() -> Vec<u8> {
    let mut texels = vec![0; 128 << 10];
    texels[8 + 2] = 1;
    let mut palette = vec![0; 16 << 10];
    palette[16 + 2..][..2].copy_from_slice(&[0xFF, 0x03]);
    [
        b"NTRFD\0\0\0".to_vec(),
        vec![0x01, 0x00],                                               // DISP3DCNT: texturing
        [vec![0; 14], vec![0x21, 0x04]].concat(),                       // edge colours
        vec![5],                                                        // alpha reference
        words(&[0x011F_7C00, 0x0403_7FFF, 0x0006_0001]),                // clear colour, depth and offset; fog colour
        vec![0x34, 0x12],                                               // fog offset
        (1..=32).collect(),                                             // fog table
        [vec![0; 62], vec![0x42, 0x08]].concat(),                       // toon table
        vec![0x99, 0x00],                                               // 1-dot depth
        words(&[0x001F_00C0, 0x0201_0000, 0x001F, 0xBFFF_0000]), // active and pending attributes, colour, viewport
        diagonal(11),                                            // stacks: projection
        [vec![0; 64 * 3], diagonal(8192), vec![0; 64 * 28]].concat(), // position
        [vec![0; 64 * 31], diagonal(12)].concat(),               // vector
        diagonal(13),                                            // texture
        [4096, 14, 15, 16].map(diagonal).concat(),               // projection, position, vector and texture matrices
        words(&[1, 1, 0xF800_F800]),                             // matrix mode, quads, vertex XY
        vec![0x00, 0x01],                                        // vertex Z
        words(&[0x0000_0020, 0x1000_4001, 0x1001]),              // s = 2; 256 colours at 0x20008; palette at 0x10010
        words(&[0x0000_83E0, 0x1234_5678]),                      // DIF_AMB, which would set a green colour; SPE_EMI
        (0..128).collect(),                                      // shininess
        words(&[0, 0, 0x8000_0001, 0xC000_0000, 0, 0x4000_0007, 0, 0]), // light vectors and colours
        words(&[2]),                                             // the previous swap: W-buffering
        vec![0x81, 0x03, 0x8B, 0x87, 0, 0x93, 0],                // VRAMCNT: C in slot 1, F in palette slot 4
        texels,
        palette,
        words(&[8, 8]),
        vec![0x14, 0x28, 0x25, 0x25, 0x72, 0x25, 0xFF, 0x50],
        words(&[3, 0, 0xF800_0000, 0x0800_0000, 0x55, 0x0800_F800, 0x66, 0]),
    ]
    .concat()
}

/// As melonDS writes it, with a checksum of zero.
fn in_screenshot(dump: &[u8]) -> Vec<u8> {
    let chunk =
        |name: &[u8], contents: &[u8]| [&(contents.len() as u32).to_be_bytes(), name, contents, &[0; 4]].concat();
    [b"\x89PNG\r\n\x1a\n".to_vec(), chunk(b"IHDR", &[0; 13]), chunk(b"ndSf", dump), chunk(b"IEND", &[])].concat()
}

#[test]
fn a_file_laid_out_from_the_table_gives_its_frame() {
    for (name, stored) in [("a.ndsfd", laid_out()), ("a.ndsfd.png", in_screenshot(&laid_out()))] {
        assert_eq!(read("-", stored.clone()), read(name, stored.clone()));
        let [picture] = &pictures(&Workshop::new(name, stored).input)[..] else { panic!("not one frame") };
        assert_eq!(picture[96 * WIDTH + 64], Pixel::new(63, 0, 0, 31));
        assert_eq!(picture[96 * WIDTH + 192], Pixel::new(0, 0, 63, 31));
    }
}

#[test]
fn every_field_reaches_its_register() {
    let workshop = Workshop::new("a.ndsfd", laid_out());
    let mut replay = Replay::open(&workshop.input, Settings::default()).unwrap();
    replay.play_to(0).unwrap();
    assert_eq!(replay.player().memory().get(Space::Palette)[0x10012], 0xFF);
    assert!(replay.gpu().polygons().w_buffering);
    let registers = replay.gpu().render_registers();
    assert_eq!((registers.edge_color(7), registers.toon_color(31)), (Rgb5::new(1, 1, 1), Rgb5::new(2, 2, 2)));
    assert_eq!((registers.byte(0x340), registers.clear_id(), registers.bitmap_offset()), (5, 1, [3, 4]));
    assert_eq!((registers.fog_color().alpha, registers.fog_offset(), registers.fog_density(31)), (6, 0x1234, 32));
    let geometry = replay.gpu().geometry();
    let (matrices, lighting) = (geometry.matrices(), geometry.lighting());
    let kept = [matrices.projection_stack.slot, matrices.stack[31][1], matrices.texture_stack.slot, matrices.texture];
    assert_eq!(kept.map(|Matrix(rows)| rows[0][0]), [11, 12, 13, 16]);
    assert!(!matrices.error);
    assert_eq!((geometry.assembly().next_attributes.0, geometry.assembly().one_dot_depth), (0x0201_0000, 0x66));
    assert_eq!(geometry.vertex().coordinates()[2], 0x100);
    assert_eq!((lighting.specular_emission, lighting.shininess[31]), (0x1234_5678, 0x7F7E_7D7C));
    assert_eq!((lighting.lights[2].direction, lighting.lights[1].color), ([-1, 0, 0], Rgb5(7)));
}

#[test]
fn a_faulty_file_is_refused_with_place_and_cause() {
    let changed = |offset: usize, byte: u8| {
        let mut bytes = laid_out();
        bytes[offset] = byte;
        ("a.ndsfd", bytes)
    };
    let faulty = [
        changed(0, b'T'),
        changed(5, 1),
        changed(7, 2),
        changed(COMMANDS - 5, 0xFF),
        changed(COMMANDS - 1, 0xFF),
        changed(COMMANDS + 1, 0x05),
        changed(COMMANDS + 1, 0x50),
        changed(COMMANDS + 7, 0x20),
        ("a.ndsfd", laid_out()[..100].to_vec()),
        ("a.ndsfd", laid_out()[..9000].to_vec()),
        ("a.ndsfd", [laid_out(), vec![0]].concat()),
        ("a.ndsfd", vec![0; MAX_FILE_SIZE as usize + 1]),
        ("a.ndsfd.png", laid_out()),
        ("a.ndsfd.png", in_screenshot(b"NTRFD")),
        ("a.ndsfd.png", in_screenshot(&laid_out())[..33].to_vec()),
        ("a.ndsfd.png", in_screenshot(&laid_out())[..99].to_vec()),
    ];
    insta::assert_snapshot!(faulty.map(|(name, bytes)| read(name, bytes).1.unwrap()).join("\n"));
}

/// Writes the last frame of a dump as a file, and checks that both show something, and the same.
fn export_last(text: &str) -> Result<Vec<u8>, Refusal> {
    let workshop = Workshop::new("a.gxt", text);
    let whole = pictures(&workshop.input);
    let last = whole.len() - 1;
    match workshop.convert("b.ndsfd", Some(last as u64..whole.len() as u64)).map_err(|error| error.fault) {
        Ok(path) => {
            assert!(whole[last].iter().any(|&pixel| pixel != whole[last][0]), "the frame is blank");
            assert!(pictures(&path) == whole[last..]);
            Ok(fs::read(path).unwrap())
        }
        Err(Fault::Refused { reason, .. }) => Err(reason),
        Err(other) => panic!("{other}"),
    }
}

#[test]
fn a_plain_frame_is_written_as_the_table_has_it() {
    let tests = "END_VTXS\nVEC_TEST 0\nBOX_TEST 0 0 0\nDISP_1DOT_DEPTH 7\n";
    let memory = "texture 0x40000 { FF }\n";
    let file = export_last(&format!("{memory}{SET_UP}{SWAP}{TRIANGLE}{tests}{SWAP}")).unwrap();
    assert_eq!(file[8 + 129 + 2..][..16], words(&[0, 0x001F_00C1, 0x7FFF, 0xBFFF_0000]));
    let parameters = words(&[0, 0xF000_F000, 0, 0xF000_1000, 0, 0x1000_0000, 0, 7, 0]);
    assert_eq!(
        file[4833..],
        [&[0; 7], &words(&[6, 9])[..], &[0x40, 0x23, 0x23, 0x23, 0x72, 0x50], &parameters].concat()
    );
}

#[test]
fn state_that_the_format_lacks_goes_in_as_commands() {
    let texture = "DISP3DCNT texturing\ntexture 0 { 1F80 E083 00FC }\nTEXIMAGE_PARAM direct source=texcoord\n";
    for (before, after) in [
        ("MTX_MODE position\nMTX_PUSH\nMTX_SCALE .5 .5 .5\nMTX_PUSH\nMTX_TRANS 1 0 0", "MTX_POP 1"),
        ("MTX_MODE projection\nMTX_PUSH\nMTX_SCALE .5 .5 .5", "MTX_POP 1"),
        (
            "MTX_MODE 2\nMTX_MULT_3x3 1 0 0, 0 1 0, 0 0 1.5\nLIGHT_VECTOR z=-0.9\nMTX_IDENTITY\nLIGHT_COLOR g=31",
            "DIF_AMB diffuse_g=31\nBEGIN_VTXS triangles\nNORMAL z=0.5",
        ),
        (&format!("{texture}MTX_MODE texture\nMTX_SCALE 2 1 1\nTEXCOORD s=1\nMTX_IDENTITY"), ""),
        ("write32 MTX_SCALE 0x800\nSWAP_BUFFERS w_buffer\nvblank", "write32 MTX_SCALE 0x800\nwrite32 MTX_SCALE 0x800"),
    ] {
        export_last(&format!("{SET_UP}{before}\n{SWAP}{after}\n{TRIANGLE}{SWAP}")).expect(before);
    }
}

#[test]
fn a_frame_without_a_swap_has_the_old_commands_and_its_own_registers() {
    export_last(&format!("{SET_UP}{TRIANGLE}{SWAP}COLOR 0\n{TRIANGLE}CLEAR_COLOR r=9 alpha=31\nvblank")).unwrap();
}

#[test]
fn what_the_format_cannot_express_is_refused_by_name() {
    let shadow = |id: u8| format!("POLYGON_ATTR shadow front back alpha=15 id={id}\n{TRIANGLE}");
    let palette = "DISP3DCNT texturing\npalette 0x18000 { 1F00 }\nTEXIMAGE_PARAM palette16\nPLTT_BASE 0x1800\n";
    for (text, refusal) in [
        (format!("{SET_UP}BG0HOFS x=1\n{TRIANGLE}"), Refusal::Scroll),
        (
            format!(
                "{SET_UP}CLEAR_DEPTH 0\nCLEAR_COLOR id=0\n{}{SWAP}CLEAR_DEPTH 0x7FFF\n{}",
                shadow(0).replace("16 0 1", "16 1 1"),
                shadow(1)
            ),
            Refusal::InheritedStencil,
        ),
        (format!("{SET_UP}{TRIANGLE}VTX_XY 0 0\n{SWAP}VTX_XY 1 0\nVTX_XY 0 1\n"), Refusal::UnfinishedPolygon),
        (format!("{SET_UP}{palette}{TRIANGLE}"), Refusal::HighPalette),
        (format!("POLYGON_ATTR front back far_dots alpha=31\n{TRIANGLE}"), Refusal::NoViewport),
        (format!("{SET_UP}{TRIANGLE}{}", "COLOR 0\n".repeat(100_000)), Refusal::TooManyCommands),
    ] {
        assert_eq!(export_last(&format!("{text}{SWAP}")).err(), Some(refusal));
    }
}

#[test]
fn polygons_from_before_a_saved_state_are_refused() {
    let mut workshop = Workshop::new("a.gxt", format!("{SET_UP}{TRIANGLE}{SWAP}vblank\n{TRIANGLE}{SWAP}"));
    workshop.input = workshop.convert("cut.gxd", Some(1..3)).unwrap();
    let fault = workshop.convert("b.ndsfd", Some(0..1)).unwrap_err().fault;
    assert!(matches!(fault, Fault::Refused { frame: 0, reason: Refusal::BeforeState }));
    workshop.convert("b.ndsfd", Some(1..2)).unwrap();
    assert!(matches!(workshop.convert("b.ndsfd", None).unwrap_err().fault, Fault::OneFrame));
}

#[test]
fn a_screenshot_shows_its_frame() {
    let workshop = Workshop::new("a.ndsfd", laid_out());
    let path = workshop.convert("b.ndsfd.png", None).unwrap();
    let expected = pictures(&workshop.input);
    assert!(pictures(&path) == expected);
    let mut reader = png::Decoder::new(std::io::Cursor::new(fs::read(path).unwrap())).read_info().unwrap();
    let mut shown = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut shown).unwrap();
    assert!(shown.into_iter().eq(expected[0].iter().flat_map(|pixel| pixel.to_rgba8())));
}

#[test]
fn a_random_frame_is_written_rightly_or_refused_by_name() {
    let mut written = 0;
    for seed in 0..8 {
        let workshop = Workshop::new("a.gxd", nitrogx_scene::random::stream(seed));
        for (frame, picture) in (0..).zip(pictures(&workshop.input)) {
            match workshop.convert("b.ndsfd", Some(frame..frame + 1)).map_err(|error| error.fault) {
                Ok(path) => {
                    assert!(pictures(&path) == [picture], "seed {seed}, frame {frame}");
                    written += 1;
                }
                Err(Fault::Refused { reason, .. }) => {
                    assert_ne!(reason, Refusal::Differs, "seed {seed}, frame {frame}");
                }
                Err(other) => panic!("{other}"),
            }
        }
    }
    assert!(written >= 8, "only {written} frames were written");
}
