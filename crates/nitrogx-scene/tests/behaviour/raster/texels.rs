//! Texture formats, wrapping and addressing.

use insta::assert_snapshot;
use nitrogx::gxd::{Space, Width};
use nitrogx::{DisplayControl, Rgb5, TextureParameters, Wrap, register};
use nitrogx_scene::{Block, BlockMode, Image, Scene, Texture};

use crate::support::{BLUE, Draw, Frame, GREEN, RED, SOLID, WHITE, render, stage};

const COLORS: [Rgb5; 4] = [WHITE, RED, GREEN, BLUE];

/// Draws the texture that `prepare` gives, one texel to a pixel, on transparent black.
fn show(prepare: impl FnOnce(&mut Scene) -> Texture) -> Frame {
    let mut scene = stage(DisplayControl::TEXTURING);
    scene.write(Width::Word, register::CLEAR_COLOR, 0);
    let texture = prepare(&mut scene);
    scene.rectangle(SOLID.texture(texture), WHITE, [0, 0, 32, 32], 0.0);
    render(scene)
}

fn alphas(frame: &Frame) -> [u8; 8] {
    std::array::from_fn(|x| frame.at(x, 0)[3])
}

/// A compressed texture whose rows are the codes 0 to 3, over reds of 10, 21, 5 and 1.
fn compressed(mode: BlockMode) -> Image {
    let palette = [0, 0, 10, 21, 5, 1].map(|red| Rgb5::new(red, 0, 0));
    Image::compressed([8, 8], &palette, |_, _| Block { codes: [[0, 1, 2, 3]; 4], pair: 1, mode })
}

/// The texture, moved to another address.
fn moved(texture: Texture, address: u32) -> Texture {
    let others = texture.parameters.0 - texture.parameters.address() as u32 / 8;
    Texture { parameters: TextureParameters(others + address / 8), ..texture }
}

#[test]
fn each_paletted_format_reads_its_low_bits_first() {
    for size in [4, 16, 256] {
        let palette: Vec<Rgb5> = COLORS.into_iter().cycle().take(size).collect();
        let image = Image::paletted([8, 8], &palette, |s, t| (size as u32 - 4 + (s + t) % 4) as u8);
        assert_eq!(show(|scene| scene.upload(&image)).sketch(8, 2), "#RGB#RGB\nRGB#RGB#", "{size} colours");
    }
}

#[test]
fn index_zero_is_transparent_on_request() {
    let image = Image::paletted([8, 8], &COLORS, |s, _| s as u8 % 4);
    assert_eq!(show(|scene| scene.upload(&image).transparent_zero()).sketch(8, 1), ".RGB.RGB");
}

#[test]
fn a_direct_texel_is_opaque_or_absent() {
    let image = Image::direct([8, 8], |s, _| COLORS.get(s as usize).copied());
    assert_eq!(show(|scene| scene.upload(&image)).sketch(8, 1), "#RGB....");
}

#[test]
fn three_bits_of_alpha_become_four_times_plus_half() {
    let image = Image::translucent([8, 8], &[WHITE; 32], |s, _| (31, 4 * s as u8));
    assert_eq!(alphas(&show(|scene| scene.upload(&image))), [0, 4, 9, 13, 18, 22, 27, 31]);
}

#[test]
fn five_bits_of_alpha_are_used_as_they_are() {
    let image = Image::translucent([8, 8], &[WHITE; 8], |s, _| (7, 24 + s as u8));
    assert_eq!(alphas(&show(|scene| scene.upload(&image))), [24, 25, 26, 27, 28, 29, 30, 31]);
}

#[test]
fn compressed_blocks_without_mixtures_widen_as_usual() {
    assert_eq!(show(|scene| scene.upload(&compressed(BlockMode::FourColors))).reds(0..4, 0), [21, 43, 11, 3]);
    let three = show(|scene| scene.upload(&compressed(BlockMode::ThreeColors)));
    assert_eq!((three.reds(0..3, 0), three.at(3, 0)), (vec![21, 43, 11], [0; 4]));
}

#[test]
fn compressed_blocks_with_mixtures_skip_the_plus_one() {
    // (5 * 10 + 3 * 21) >> 2 and (3 * 10 + 5 * 21) >> 2
    assert_eq!(show(|scene| scene.upload(&compressed(BlockMode::Mixtures))).reds(0..4, 0), [20, 42, 28, 33]);
    let mean = show(|scene| scene.upload(&compressed(BlockMode::Mean)));
    assert_eq!((mean.reds(0..3, 0), mean.at(3, 0)), (vec![20, 42, 31], [0; 4]));
}

#[test]
fn compressed_codes_in_slot_1_read_as_zero() {
    let frame = show(|scene| moved(scene.upload(&compressed(BlockMode::FourColors)), 0x2_0000));
    assert_eq!(frame.reds(0..8, 0), [21; 8]);
}

#[test]
fn compressed_blocks_in_slot_2_have_their_palette_words_in_the_upper_half_of_slot_1() {
    let frame = show(|scene| {
        scene.memory(Space::Texture, 0x4_0000, &[0b11_10_01_00]);
        // Four colours, from pair 0.
        scene.memory(Space::Texture, 0x3_0000, &0x8000u16.to_le_bytes());
        moved(scene.upload(&compressed(BlockMode::Mean)), 0x4_0000)
    });
    assert_eq!(frame.reds(0..4, 0), [0, 0, 21, 43]);
}

#[test]
fn coordinates_clamp_repeat_or_mirror() {
    let image = Image::paletted([8, 8], &COLORS, |s, t| (s.max(t) / 2) as u8);
    let wrapped = |wrap| show(|scene| scene.upload(&image).wrap(wrap, Wrap::Clamp)).sketch(24, 1);
    assert_snapshot!([Wrap::Clamp, Wrap::Repeat, Wrap::Mirror].map(wrapped).join("\n"), @"
    ##RRGGBBBBBBBBBBBBBBBBBB
    ##RRGGBB##RRGGBB##RRGGBB
    ##RRGGBBBBGGRR####RRGGBB
    ");
    let mirrored_down = show(|scene| scene.upload(&image).wrap(Wrap::Clamp, Wrap::Mirror));
    assert_eq!(mirrored_down.sketch(1, 18).replace('\n', ""), "##RRGGBBBBGGRR####");
}

#[test]
fn texture_addresses_wrap_at_512_kib() {
    let frame = show(|scene| {
        scene.memory(Space::Texture, 0x7_FFF8, &[1; 8]);
        scene.memory(Space::Texture, 0, &[2; 8]);
        moved(scene.upload(&Image::paletted([8, 8], &COLORS.repeat(8), |_, _| 0)), 0x7_FFF8)
    });
    assert_eq!(frame.sketch(2, 3), "RR\nGG\n##");
}

#[test]
fn palette_addresses_wrap_at_128_kib() {
    let image = Image::paletted([8, 8], &COLORS.repeat(4), |s, _| 8 + s as u8);
    // The last 16 bytes hold entries 0 to 7, so entry 8 is at address 0.
    assert_eq!(show(|scene| Texture { palette_base: 0x1FFF, ..scene.upload(&image) }).sketch(4, 1), "#RGB");
}
