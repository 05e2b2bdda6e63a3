//! PNG files, as we write them and as other tools do.

use std::fs::{self, File};
use std::io::BufReader;

use nitrogx::Settings;
use nitrogx_dump::Replay;
use nitrogx_golden::{Animation, Bitmap, Status};
use png::{BitDepth, ColorType};

use crate::{Folder, red_frames};

/// A PNG whose every row repeats these bytes.
fn flat_png(size: [u32; 2], color: ColorType, depth: BitDepth, bytes: &[u8], palette: Option<[u8; 4]>) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, size[0], size[1]);
    encoder.set_color(color);
    encoder.set_depth(depth);
    if let Some([red, green, blue, alpha]) = palette {
        encoder.set_palette(vec![red, green, blue]);
        encoder.set_trns(vec![alpha]);
    }
    let length = (size[0] * size[1]) as usize * color.samples() * depth as usize / 8;
    encoder.write_header().unwrap().write_image_data(&bytes.repeat(length / bytes.len())).unwrap();
    file
}

#[test]
fn a_golden_in_any_encoding_compares_by_its_pixels() {
    // A colour of 16 is 33 at six bits and 134 at eight; an alpha of 16 is 132.
    let encodings: [(_, _, &[u8], _); 6] = [
        (ColorType::Rgba, BitDepth::Sixteen, &[134, 134, 134, 134, 134, 134, 132, 132], None),
        (ColorType::Indexed, BitDepth::One, &[0], Some([134, 134, 134, 132])),
        (ColorType::GrayscaleAlpha, BitDepth::Eight, &[134, 132], None),
        (ColorType::Grayscale, BitDepth::Eight, &[134], None),
        (ColorType::Rgb, BitDepth::Eight, &[132, 133, 135], None),
        (ColorType::Rgb, BitDepth::Sixteen, &[134], None),
    ];
    for (color, depth, bytes, palette) in encodings {
        let folder = Folder::with(&[]);
        folder.write("a/0000.png", flat_png([256, 192], color, depth, bytes, palette));
        let passes = |blue, alpha| {
            folder.write("a.gxt", format!("CLEAR_COLOR r=16 g=16 b={blue} alpha={alpha}\nvblank"));
            folder.check().status() == Status::Passed
        };
        let ignores_alpha = matches!(color, ColorType::Grayscale | ColorType::Rgb);
        assert_eq!(
            [passes(16, 16), passes(17, 16), passes(16, 17)],
            [true, false, ignores_alpha],
            "{color:?} {depth:?}"
        );
    }
}

#[test]
fn an_oversized_golden_is_refused() {
    let folder = Folder::with(&[]);
    folder.write("wide.png", flat_png([2056, 1], ColorType::Grayscale, BitDepth::One, &[0], None));
    let error = Bitmap::read(folder.path("wide.png")).unwrap_err();
    assert_eq!(folder.relative(&error), "wide.png: 2056x1 is over the limit of 2048x1536");
}

#[test]
fn an_animation_decodes_to_its_frames() {
    let folder = Folder::with(&[("a.gxt", &red_frames(&[1, 2, 3]))]);
    let mut replay = Replay::open(folder.path("a.gxt"), Settings::default()).unwrap();
    let (mut animation, mut frames) = (Animation::create(folder.path("a.png")).unwrap(), Vec::new());
    while replay.next_frame().unwrap().is_some() {
        animation.push(&Bitmap::from(replay.gpu().picture()).to_png()).unwrap();
        frames.push(replay.gpu().picture().to_rgba8());
    }
    animation.finish().unwrap();

    let mut reader = png::Decoder::new(BufReader::new(File::open(folder.path("a.png")).unwrap())).read_info().unwrap();
    assert_eq!(reader.info().animation_control.unwrap().num_frames, 3);
    for frame in frames {
        let mut decoded = vec![0; frame.len()];
        reader.next_frame(&mut decoded).unwrap();
        let control = reader.info().frame_control.unwrap();
        assert!(decoded == frame && (control.delay_num, control.delay_den) == (1, 60));
    }
}

#[test]
fn an_animation_with_no_frames_leaves_the_old_file() {
    let folder = Folder::with(&[("a.png", "old")]);
    assert!(Animation::create(folder.path("a.png")).unwrap().finish().is_err());
    assert_eq!(fs::read(folder.path("a.png")).unwrap(), b"old");
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 1);
}
