//! Opening dumps, and compression.

use std::io::{Cursor, Read, Write};

use nitrogx::gxd::{Header, Record, Width, Writer};
use nitrogx::register;
use nitrogx_dump::{DumpOutput, Format, Input, Progress, dump_stem};

/// The bytes that come out of a file, and the error that follows them.
pub(crate) fn read(name: &str, stored: impl Into<Vec<u8>>) -> (Vec<u8>, Option<String>) {
    let mut plain = Vec::new();
    let error = match Input::from_reader(name, Cursor::new(stored.into())) {
        Ok(mut input) => input.read_to_end(&mut plain).err().map(|error| error.to_string()),
        Err(error) => Some(error.to_string()),
    };
    (plain, error)
}

fn dump(frames: u32) -> Vec<u8> {
    let mut writer = Writer::new(Header::default());
    for frame in 0..frames {
        writer.write(Width::Word, register::CLEAR_COLOR, frame);
        writer.record(&Record::Vblank);
    }
    writer.finish()
}

/// Compresses in blocks of 1000 bytes, and tells where each block ends.
fn compress_in_blocks(plain: &[u8]) -> (Vec<u8>, Vec<usize>) {
    let mut encoder = zstd::Encoder::new(Vec::new(), 3).unwrap();
    let write = |block| {
        encoder.write_all(block).unwrap();
        encoder.flush().unwrap();
        encoder.get_ref().len()
    };
    let ends = plain.chunks(1000).map(write).collect();
    (encoder.finish().unwrap(), ends)
}

#[test]
fn a_saved_dump_opens_in_any_letter_case_and_counts_its_stored_bytes() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["a.gxd", "b.gxd.zst", "C.GXD.Zst"] {
        let path = folder.path().join(name);
        DumpOutput::save(&path, &dump(30_000)).unwrap();
        let (mut input, mut plain) = (Input::open(&path).unwrap(), Vec::new());
        input.read_to_end(&mut plain).unwrap();
        assert!(plain == dump(30_000), "{name}");
        let size = path.metadata().unwrap().len();
        assert_eq!(input.progress(), Progress { read: size, total: Some(size) });
        assert_eq!(size < plain.len() as u64, name != "a.gxd");
    }
}

#[test]
fn a_stream_without_a_name_is_known_by_its_first_bytes() {
    assert_eq!(read("-", dump(3)), (dump(3), None));
    assert_eq!(read("-", compress_in_blocks(&dump(3)).0), (dump(3), None));
}

#[test]
fn joined_zstd_streams_read_as_one() {
    let plain = dump(500);
    let joined: Vec<u8> = plain.chunks(2500).flat_map(|part| compress_in_blocks(part).0).collect();
    assert_eq!(read("a.gxd.zst", joined), (plain, None));
}

#[test]
fn a_cut_short_stream_gives_its_whole_blocks_first() {
    let (stored, ends) = compress_in_blocks(&dump(500));
    let message = "a.gxd.zst: at byte 3000 of the uncompressed dump: the zstd stream is cut short";
    assert_eq!(read("a.gxd.zst", &stored[..ends[2] + 9]), (dump(500)[..3000].to_vec(), Some(message.into())));
}

#[test]
fn a_damaged_stream_gives_its_good_blocks_first() {
    let (mut stored, ends) = compress_in_blocks(&dump(500));
    stored[ends[3]] = 0xFF;
    let mut plain = vec![0; 1 << 16];
    let mut input = Input::from_reader("a.gxd.zst", Cursor::new(stored)).unwrap();
    input.read_exact(&mut plain[..3999]).unwrap();
    assert_eq!(input.read(&mut plain[3999..]).unwrap(), 1);
    assert_eq!(plain[..4000], dump(500)[..4000]);
    let error = input.read(&mut plain).unwrap_err().to_string();
    assert!(
        error.starts_with("a.gxd.zst: at byte 4000 of the uncompressed dump: the zstd stream is damaged"),
        "{error}"
    );
}

#[test]
fn a_window_over_the_limit_is_refused() {
    let window_of_1_gib = [0x28, 0xB5, 0x2F, 0xFD, 0, 20 << 3, 1, 0, 0];
    assert!(read("a.gxd.zst", window_of_1_gib).1.unwrap().ends_with("the zstd window is over the limit of 128 MiB"));
}

#[test]
fn a_missing_file_is_named() {
    assert!(Input::open("no/such.gxd").err().unwrap().to_string().starts_with("no/such.gxd: "));
}

#[test]
fn only_a_dump_has_a_stem() {
    for format in Format::ALL {
        assert_eq!(dump_stem(format!("x.gxd/a.b{}", format.extension())), Some("x.gxd/a.b".into()));
        for stem in ["", ".", ".."] {
            assert_eq!(dump_stem(format!("x/{stem}{}", format.extension())), None);
        }
    }
    assert_eq!(dump_stem("a.zst"), None);
}
