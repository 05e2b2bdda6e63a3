//! No texel is ever stale, whatever changes and whether or not the host says so.

use nitrogx::gxd::{Memory, Space};
use nitrogx::{DisplayControl, Gpu, Rgb5, Settings, TextureMemory, TextureParameters};
use nitrogx_scene::{Block, BlockMode, Image, Scene, Texture};

use crate::support::{BLUE, Draw, Frame, GREEN, Host, RED, SOLID, WHITE, replay, stage};

/// A `VRAMCNT` byte that gives a bank to the 3D engine, in slot 0.
const MAPPED: u8 = 0x83;
const NEXT_SLOT: u8 = 1 << 3;

/// A host that has drawn one frame, with a texture over 64 x 64 pixels.
fn showing(dirty_hints: bool, prepare: impl FnOnce(&mut Scene) -> Texture) -> Host {
    let mut scene = stage(DisplayControl::TEXTURING);
    let texture = prepare(&mut scene);
    scene.rectangle(SOLID.texture(texture), WHITE, [0, 0, 64, 64], 0.0);
    scene.end_frame();
    Host::after(&scene.finish(), Settings { dirty_hints, ..Settings::default() })
}

fn next_frame(gpu: &mut Gpu, memory: &TextureMemory<'_>) -> Frame {
    gpu.vblank();
    gpu.start_frame(memory);
    Frame::of(gpu)
}

/// What hardware with nothing cached draws from the same polygons and this memory.
fn drawn_afresh(gpu: &mut Gpu, memory: &Memory) -> Frame {
    let mut fresh = Gpu::default();
    fresh.load_state(&gpu.save_state()).unwrap();
    next_frame(&mut fresh, &memory.as_texture_memory())
}

/// An image of each format that shows its last colour within 8 x 8 texels, and how many colours it has.
fn images(size: [u32; 2]) -> Vec<(Image, usize)> {
    let palette: Vec<Rgb5> = (0..256).map(|index| Rgb5(0x4210 + index)).collect();
    let index = |count: usize| move |s, t| if [s + 1, t + 1] == [8, 8] { (count - 1) as u8 } else { 0 };
    let block = |_, _| Block { codes: [[0, 1, 2, 3]; 4], pair: 126, mode: BlockMode::FourColors };
    let mut images = vec![(Image::compressed(size, &palette, block), 256), (Image::direct(size, |_, _| Some(RED)), 0)];
    images.extend([4, 16, 256].map(|count| (Image::paletted(size, &palette[..count], index(count)), count)));
    images.extend(
        [8, 32].map(|count| (Image::translucent(size, &palette[..count], |s, t| (index(count)(s, t), 31)), count)),
    );
    images
}

#[test]
fn one_changed_byte_of_texels_palette_words_or_colours_shows_in_the_next_frame() {
    // Small textures are decoded whole, and large ones in part.
    for (size, dirty_hints) in [([8, 8], false), ([8, 8], true), ([512, 256], false), ([512, 256], true)] {
        for (image, colors) in images(size) {
            let mut address = 0;
            let mut host = showing(dirty_hints, |scene| {
                let texture = scene.upload(&image);
                address = texture.parameters.address();
                texture
            });
            let mut places = vec![(Space::Texture, address)];
            places.extend((address == 0).then_some((Space::Texture, 0x2_0000)));
            places.extend((colors > 0).then(|| (Space::Palette, 2 * colors - 2)));
            for (space, place) in places {
                let before = Frame::of(&mut host.gpu);
                host.memory.get_mut(space)[place] ^= 1;
                if dirty_hints {
                    host.gpu.mark_dirty(space, place..place + 1);
                }
                let after = next_frame(&mut host.gpu, &host.memory.as_texture_memory());
                assert_ne!(after, before, "{space} {place:#x}, {colors} colours, {size:?}, hints {dirty_hints}");
                assert_eq!(after, drawn_afresh(&mut host.gpu, &host.memory));
            }
        }
    }
}

#[test]
fn a_change_while_a_texture_is_out_of_use_shows_when_it_returns() {
    let mut scene = stage(DisplayControl::TEXTURING);
    let texture = scene.upload(&Image::paletted([8, 8], &[RED], |_, _| 0));
    for frame in 0..5 {
        if frame == 2 {
            scene.memory(Space::Palette, 0, &GREEN.0.to_le_bytes());
        }
        scene.rectangle(if frame % 4 == 0 { SOLID.texture(texture) } else { SOLID }, WHITE, [0, 0, 64, 64], 0.0);
        scene.end_frame();
    }
    let unhinted = Host::after(&scene.clone().finish(), Settings::default()).frames;
    assert_eq!(unhinted.iter().map(|frame| frame.sketch(1, 1)).collect::<String>(), "R###G");
    assert_eq!(replay(scene), unhinted);
}

#[test]
fn a_frame_keeps_the_memory_that_it_started_with() {
    let mut host = showing(false, |scene| scene.upload(&Image::paletted([8, 8], &[RED], |_, _| 0)));
    host.memory.get_mut(Space::Palette)[..2].copy_from_slice(&GREEN.0.to_le_bytes());
    host.gpu.vblank();
    host.gpu.start_frame(&host.memory.as_texture_memory());
    let mut detached = host.gpu.detach_frame();
    assert_eq!(next_frame(&mut host.gpu, &TextureMemory::default()).sketch(1, 1), ".");
    assert_eq!(detached.picture().row(0)[0], GREEN.widen(31));
}

#[test]
fn remapping_banks_needs_no_hint() {
    // Banks A and B are full of indices 1 and 2. E and F hold palettes.
    let (a, b) = (vec![0b01_01_01_01; 128 << 10], vec![0b10_10_10_10; 128 << 10]);
    let palette =
        |colors: [Rgb5; 4], size: usize| colors.map(|color| color.0.to_le_bytes()).as_flattened().repeat(size / 8);
    let (e, f) = (palette([WHITE, RED, GREEN, BLUE], 64 << 10), palette([RED, BLUE, WHITE, GREEN], 16 << 10));
    let steps = [
        ([MAPPED, 0, MAPPED, 0], "R"),
        ([MAPPED + NEXT_SLOT, MAPPED, MAPPED, 0], "G"),
        ([MAPPED, MAPPED, MAPPED, 0], "B"),
        ([0, 0, MAPPED, 0], "#"),
        ([MAPPED, 0, 0, MAPPED], "B"),
        ([MAPPED, 0, 0, MAPPED + NEXT_SLOT], "."),
        ([MAPPED, 0, MAPPED, 0], "R"),
    ];
    for dirty_hints in [false, true] {
        // Four colours, 8 x 8, at address 0.
        let mut gpu = showing(dirty_hints, |_| Texture { parameters: TextureParameters(2 << 26), palette_base: 0 }).gpu;
        for ([in_a, in_b, in_e, in_f], expected) in steps {
            let memory = TextureMemory::from_banks([in_a, in_b, 0, 0, in_e, in_f, 0], [&a, &b, &[], &[], &e, &f, &[]]);
            assert_eq!(next_frame(&mut gpu, &memory).sketch(1, 1), expected, "{memory:?}, hints {dirty_hints}");
        }
    }
}

#[test]
fn more_textures_than_the_cache_holds_are_all_right() {
    let mut scene = stage(DisplayControl::TEXTURING);
    let texture = scene.upload(&Image::paletted([64, 32], &[RED], |_, _| 0));
    let colors: Vec<u8> = (0..0x1_0000).flat_map(|entry: u32| (entry as u16 / 4).to_le_bytes()).collect();
    scene.memory(Space::Palette, 0, &colors);
    // 3,000 palettes over three frames, and then the first ones again. Each sprite shows only its first column.
    let base = |frame: u32, column: u32, row: u32| frame % 3 * 1000 + row * 200 + column;
    let cells = || (0..5).flat_map(|row| (0..200).map(move |column| (column, row)));
    for frame in 0..4 {
        for (column, row) in cells() {
            let style = SOLID.texture(Texture { palette_base: base(frame, column, row), ..texture });
            scene.sprite(style, [column as i32, 32 * row as i32], [32, 32], -(column as f32) / 256.0);
        }
        scene.end_frame();
    }
    for (index, frame) in (0..).zip(replay(scene)) {
        for (column, row) in cells() {
            let expected = Rgb5(base(index, column, row) as u16).widen(31).to_bits().to_le_bytes();
            assert_eq!(frame.at(column as usize, 32 * row as usize), expected, "frame {index}");
        }
    }
}
