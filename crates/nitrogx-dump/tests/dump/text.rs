//! The `.gxt` text form.

use std::fs;

use nitrogx::gxd::{Header, Record, Space, Width, Writer};
use nitrogx::{Opcode, register};
use nitrogx_dump::{DumpOutput, gxt};
use proptest::prelude::*;

use crate::input::read;

/// Every statement, as the disassembler writes it.
const EVERYTHING: &str = include_str!("everything.gxt");

pub(crate) fn assemble(text: &str) -> Vec<u8> {
    let (plain, error) = read("a.gxt", text);
    assert_eq!(error, None);
    plain
}

pub(crate) fn disassemble(plain: &[u8]) -> String {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.gxt");
    DumpOutput::save(&path, plain).unwrap();
    fs::read_to_string(path).unwrap()
}

fn dump(records: &[Record<'_>]) -> Vec<u8> {
    let mut writer = Writer::new(Header::default());
    for record in records {
        writer.record(record);
    }
    writer.finish()
}

#[test]
fn every_statement_is_written_as_it_was_read() {
    assert_eq!(disassemble(&assemble(EVERYTHING)), EVERYTHING.replace("\r\n", "\n"));
}

#[test]
fn fields_are_where_the_hardware_has_them() {
    let commands: &[(&str, &[u32])] = &[
        ("VTX_16 x=1 y=-0.5 z=0x1234", &[0xF800_1000, 0x1234]),
        ("VTX_16 1 -.5 7.9998", &[0xF800_1000, 0x7FFF]),
        ("VTX_16 0xF800_1000 4660", &[0xF800_1000, 0x1234]),
        ("VTX_10 z=-1 x = 1", &[0x3C00_0040]),
        ("VTX_DIFF y=-0.125", &[0x0008_0000]),
        ("NORMAL 0 -1 1", &[0x1FF8_0000]),
        ("TEXCOORD s=64 t=0.0625", &[0x0001_0400]),
        ("COLOR 31, 0, 1", &[0x041F]),
        ("COLOR 32767", &[0x7FFF]),
        ("MTX_POP count=-1", &[0x3F]),
        ("MTX_MODE position_vector", &[2]),
        ("MTX_MODE mode=3", &[3]),
        ("MTX_MULT_3x3 1 0 0, # first row\n\n 0 0x800 0,\n 0 0 -2", &[4096, 0, 0, 0, 2048, 0, 0, 0, 0xFFFF_E000]),
        ("POLYGON_ATTR lights=0b0101 toon front fog alpha=31 id=63", &[0x3F1F_80A5]),
        ("TEXIMAGE_PARAM address=0x20000 repeat_t width=0x40 height=8 direct source=normal", &[0x9C32_4000]),
        ("DIF_AMB diffuse_g=1 set_color ambient_b=31", &[0x7C00_8020]),
        ("LIGHT_COLOR light=3 b=31 unused=0x8000", &[0xC000_FC00]),
        ("VIEWPORT 0 0 255 191", &[0xBFFF_0000]),
        ("BOX_TEST z=1 width=2 depth=3", &[0, 0x2000_1000, 0x3000_0000]),
        ("SWAP_BUFFERS w_buffer", &[2]),
    ];
    for &(text, parameters) in commands {
        let mut writer = Writer::new(Header::default());
        writer.command(Opcode::from_name(text.split(' ').next().unwrap()).unwrap(), parameters);
        assert_eq!(assemble(text), writer.finish(), "{text}");
    }
}

#[test]
fn a_register_is_written_at_its_own_width_unless_one_is_given() {
    for (text, width, offset, value) in [
        ("DISP3DCNT texturing fog fog_shift=2", Width::Halfword, 0x060, 0x0281),
        ("CLEAR_COLOR b=31 alpha=31 id=1", Width::Word, 0x350, 0x011F_7C00),
        ("TOON_TABLE[3] 0 31 0", Width::Halfword, 0x386, 0x03E0),
        ("FOG_TABLE[31] 127", Width::Byte, 0x37F, 127),
        ("BG0HOFS -2", Width::Halfword, 0x010, 0xFFFE),
        ("write8 GXSTAT+1 0x80", Width::Byte, 0x601, 0x80),
        ("write32 0x04000354 1", Width::Word, 0x354, 1),
    ] {
        assert_eq!(assemble(text), dump(&[Record::Write { width, offset, value }]), "{text}");
    }
}

#[test]
fn a_burst_packs_four_commands_to_a_word() {
    let text = "fifo {\nMTX_PUSH\nCOLOR 1\nNOP\nVTX_XY 2\nCOLOR 3 |\nword 9\nMTX_POP 4 }";
    assert_eq!(assemble(text), dump(&[Record::Burst(&[0x2500_2011, 1, 2, 0x20, 3, 9, 0x12, 4])]));
}

#[test]
fn the_way_that_a_file_was_saved_does_not_matter() {
    let clean = disassemble(&assemble(EVERYTHING));
    let utf16 = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let variants: [Vec<u8>; 9] = [
        clean.to_lowercase().into(),
        clean.to_uppercase().into(),
        format!("\u{feff}{}", clean.replace('\n', "\r\n")).into(),
        clean.replace('\n', "\r").into(),
        clean.replace(' ', "\t \u{a0}").into(),
        clean.replace('\n', " // note\n\n \n; note\n").into(),
        clean.trim_end().into(),
        [b"# caf\xE9\n", clean.as_bytes()].concat(),
        utf16,
    ];
    for (index, variant) in variants.into_iter().enumerate() {
        for name in ["a.gxt", "-"] {
            assert_eq!(read(name, variant.clone()), (assemble(&clean), None), "variant {index} as {name}");
        }
    }
}

#[test]
fn an_error_gives_line_column_and_cause() {
    let faulty = [
        "",
        "vblank\r\n\r\n\tVTX_17 1",
        "VTX_16 x=8",
        "VTX_16 x=nan",
        "VTX_16 x=1 x=1",
        "VTX_16 w=1",
        "VTX_16 1",
        "VTX_16",
        "COLOR r=",
        "COLOR r=0,5",
        "COLOR 0x1FFFFFFFF",
        "COLOR unused=1",
        "MTX_MULT_3x3 1 0 0,\n 0 one 0,\n 0 0 1",
        "MTX_PUSH 1",
        "BEGIN_VTXS lines",
        "TEXIMAGE_PARAM address=4",
        "TEXIMAGE_PARAM width=3",
        "NOP",
        "TOON_TABLE[32] 0",
        "CLEAR_DEPTH 0x10000",
        "write32 0x208 1",
        "read32 GXSTAT 0 1",
        "run 5",
        "vblank vblank",
        "fifo {\n vblank",
        "fifo {\n COLOR 1",
        "texture 0 { 123 }",
        "palette 0x1FFFF { 0000 }",
        "gxt 2",
        "vblank\ngxt 1",
        "gxt 1\nvblank\n",
        "end\nvblank",
        "\u{1b}[31m",
    ];
    let messages = faulty.map(|text| format!("{text:?}\n    {}", read("a.gxt", text).1.expect(text)));
    insta::assert_snapshot!(messages.join("\n"));
}

#[test]
fn the_records_before_a_fault_come_out() {
    let (plain, error) = read("a.gxt", b"vblank\nCOLOR \xFF".as_slice());
    assert_eq!(plain, dump(&[Record::Vblank])[..16]);
    assert_eq!(error.unwrap(), "a.gxt: line 2, column 7: this is not UTF-8 text");
}

#[test]
fn a_line_over_the_limit_is_refused() {
    for text in ["0".repeat(gxt::MAX_LINE_SIZE + 1), format!("COLOR 0,{}", "\n".repeat(gxt::MAX_LINE_SIZE + 1))] {
        assert!(read("a.gxt", text).1.unwrap().ends_with("the line is over the limit of 2 MiB"));
    }
}

#[test]
fn a_byte_offset_leads_to_its_line() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.gxt");
    fs::write(&path, "# one\nVTX_16 0 0 0\nfifo {\n COLOR 1\n\n VTX_XY 2\n}\nvblank\n").unwrap();
    let lines = gxt::line_numbers(&path, &[44, 12, 20, 28, 32, 36, 40, 400]).unwrap();
    assert_eq!(lines, [Some(8), Some(2), Some(2), Some(3), Some(4), Some(4), Some(6), None]);
    assert_eq!(gxt::line_numbers("a.gxd", &[12]).unwrap(), [None]);
}

/// Any word, or one that packs commands and zeros.
fn any_word() -> impl Strategy<Value = u32> {
    let opcode = prop_oneof![Just(0), prop::sample::select(Opcode::ALL).prop_map(|opcode| opcode.0)];
    prop_oneof![any::<u32>(), [opcode.clone(), opcode.clone(), opcode.clone(), opcode].prop_map(u32::from_le_bytes)]
}

/// Appends records of a kind, made from the words.
fn append(writer: &mut Writer, kind: u8, choice: usize, words: &[u32]) {
    let offsets: Vec<u32> = (0..0x700).filter(|&offset| register::is_3d(offset)).collect();
    let named = register::ALL[choice % register::ALL.len()].1;
    let offset = if kind.is_multiple_of(2) { offsets[choice % offsets.len()] } else { named };
    let width = [Width::Byte, Width::Halfword, Width::Word][choice / 7 % 3];
    let bytes = &bytemuck::cast_slice(words)[choice % 5..];
    match kind {
        0 | 1 => writer.write(width, offset, words[0] >> (choice % 32)),
        2 | 3 => writer.record(&Record::Read { width, offset, expected: words[0], mask: words[1] }),
        4 => writer.record(&Record::Memory { space: Space::Palette, offset, bytes }),
        5 => writer.record(&Record::Extension { op: 0x60 + kind, argument: offset, bytes }),
        6 => writer.record(&Record::Vblank),
        7..10 => writer.command(Opcode::ALL[choice % Opcode::ALL.len()], words),
        _ => writer.record(&Record::Burst(&words[choice % 3..])),
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn any_dump_survives_the_text_form(
        parts in prop::collection::vec((0..14_u8, any::<usize>(), prop::collection::vec(any_word(), 2..40)), 0..30),
    ) {
        let mut writer = Writer::new(Header::default());
        for (kind, choice, words) in &parts {
            append(&mut writer, *kind, *choice, words);
        }
        let plain = writer.finish();
        prop_assert_eq!(assemble(&disassemble(&plain)), plain);
    }
}
