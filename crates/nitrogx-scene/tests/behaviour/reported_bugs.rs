//! Faults that other DS emulators shipped. Each broke a real game.

use nitrogx::bits::from_halves;
use nitrogx::gxd::{Space, Width};
use nitrogx::{DisplayControl, Gpu, MatrixMode, Opcode, PolygonAttributes, Primitive, Settings, Stall, register};
use nitrogx_scene::{Fog, RearPlane, Scene, Style, Vertex};

use crate::support::host::timed;
use crate::support::{BLACK, BLUE, Draw, Frame, GREEN, Host, RED, SOLID, WHITE, render, replay, status};

/// Identity matrices in mode 2, drawing in white on opaque black.
fn start() -> Scene {
    let mut scene = Scene::new();
    scene.matrix_mode(MatrixMode::PositionAndVector);
    scene.rear_plane(RearPlane { id: 63, ..RearPlane::of(BLACK) });
    scene.color(WHITE);
    scene
}

/// A square over the middle quarter of the screen, columns 64 to 191.
fn quad(scene: &mut Scene, style: Style, z: i16) {
    let corners = [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]];
    scene.draw(style, Primitive::Quads, corners.map(|[x, y]| Vertex::at([x, y, f32::from(z) / 4096.0])));
}

/// Eledees (NooDS issue 38) goes on writing behind a swap.
#[test]
fn the_261st_write_behind_a_swap_stalls_until_the_blank_and_none_is_lost() {
    for settings in [Settings::default(), timed()] {
        let mut gpu = Gpu::new(settings);
        gpu.write32(Opcode::SWAP_BUFFERS.port(), 0);
        // 87 translations by (1, 1, 1), so that a lost entry would show.
        for write in 1..=261 {
            gpu.write32(Opcode::MTX_TRANS.port(), 1);
            assert_eq!(gpu.stall(), (write == 261).then_some(Stall::UntilBlank), "write {write}");
        }
        gpu.vblank();
        assert_eq!(gpu.stall(), (settings.timing == timed().timing).then_some(Stall::Until(326)));
        gpu.run_until(10_000);
        assert_eq!((gpu.stall(), gpu.read32(register::CLIPMTX_RESULT + 48)), (None, 87));
    }
}

/// Spellbound (melonDS issue 325) refills the FIFO from its interrupt, 118 words at a time.
#[test]
fn the_fifo_interrupt_is_a_level() {
    let mut gpu = Gpu::new(timed());
    gpu.write32(register::GXSTAT, status::INTERRUPT_UNDER_HALF);
    let (mut bursts, mut quiet) = (0, 0);
    for time in (0..20_000).step_by(7) {
        gpu.run_until(time);
        let count = gpu.read16(register::GXSTAT + 2) % 512;
        assert_eq!((gpu.interrupt_line(), gpu.dma_line()), (count < 128, count < 128), "at {time}");
        if gpu.interrupt_line() {
            assert_eq!(gpu.write_fifo(&[Opcode::MTX_IDENTITY.0.into(); 118]), 118);
            bursts += 1;
        } else {
            quiet += 1;
        }
    }
    // 20,000 cycles run 1,053 commands of 19, and 132 to 249 more are waiting.
    assert_eq!((bursts, quiet), (11, 2858 - 11));
}

/// Bionicle Heroes (melonDS issue 231) overflows the position stack.
#[test]
fn pushes_past_slot_31_wrap_round() {
    let mut scene = start();
    for _ in 0..36 {
        scene.command(Opcode::MTX_TRANS, &[4096, 0, 0]);
        scene.command(Opcode::MTX_PUSH, &[]);
    }
    scene.expect(Width::Word, register::GXSTAT, 0x0600_8400);
    scene.command(Opcode::MTX_RESTORE, &[0]);
    scene.expect_words(register::CLIPMTX_RESULT + 48, &[33 * 4096]);
    replay(scene);
}

/// Nanostray (melonDS issue 57) tests boxes that reach past x = 8.
#[test]
fn a_boxs_far_corner_wraps_at_16_bits() {
    let mut scene = start();
    scene.begin(SOLID.with(PolygonAttributes::CLIP_FAR | PolygonAttributes::FAR_DOTS), Primitive::Triangles);
    for (width, inside) in [(0x2000, true), (0x0800, false)] {
        scene.command(Opcode::BOX_TEST, &[[0x7000, -0x800], [-0x800, width], [0x1000, 0x1000]].map(from_halves));
        status::expect_flag(&mut scene, status::BOX_INSIDE, inside);
    }
    replay(scene);
}

/// Puzzler World 2 (melonDS issue 274) draws on the far plane with the depth-equal test.
#[test]
fn depth_equal_passes_on_the_far_plane() {
    let is_drawn = |z| {
        let mut scene = start();
        quad(&mut scene, SOLID.with(PolygonAttributes::DEPTH_EQUAL), z);
        !render(scene).lit().is_empty()
    };
    assert_eq!([4096, 4095].map(is_drawn), [true, false]);
}

/// Pokemon Platinum (melonDS PR 1808) had fringes of unfogged colour.
#[test]
fn an_antialiased_edge_mixes_with_the_fogged_layer_under_it() {
    let mut scene = start();
    let fog = Fog { color: BLUE, alpha: 31, offset: 0, shift: 0, densities: [127; 32] };
    scene.display_with_fog(DisplayControl::ANTIALIASING, &fog);
    scene.color(GREEN);
    quad(&mut scene, SOLID.with(PolygonAttributes::FOG), 2048);
    scene.screen_space();
    scene.polygon(SOLID, RED, &[[100, 80], [120, 100], [120, 80]], 0.0);
    assert_eq!(render(scene).at(110, 90), [33, 0, 29, 31]);
}

/// Monster Trucks DS (DeSmuME issue 25) changes the rear bitmap's depths without a swap.
#[test]
fn a_frame_is_drawn_again_when_only_the_rear_bitmap_changes() {
    let mut scene = start();
    scene.display(DisplayControl::REAR_BITMAP);
    scene.rear_bitmap(|_, _| RearPlane::of(BLUE));
    quad(&mut scene, SOLID, 0);
    scene.end_frame();
    scene.memory(Space::Texture, 0x6_0000, &vec![0; 0x2_0000]);
    scene.vblank();
    let unhinted = Host::after(&scene.clone().finish(), Settings::default()).frames;
    assert_eq!(unhinted.iter().map(|frame| frame.at(128, 96)).collect::<Vec<_>>(), [[63, 63, 63, 31], [0, 0, 63, 31]]);
    assert_eq!(replay(scene), unhinted);
}

/// libnds's `gl2d/dual_screen` (melonDS issue 1143) plots pixels as triangles of one point.
#[test]
fn a_triangle_of_one_point_is_a_dot_up_to_the_one_dot_depth() {
    let dot = |depth: Option<u32>| {
        let mut scene = start();
        depth.inspect(|&depth| scene.write(Width::Halfword, register::DISP_1DOT_DEPTH, depth));
        scene.draw(SOLID, Primitive::Triangles, [Vertex::default(); 3]);
        render(scene).lit()
    };
    assert_eq!([None, Some(7), Some(8)].map(dot), [vec![[128, 96]], vec![], vec![[128, 96]]]);
}

/// Power Rangers Super Legends (melonDS issue 840) scrolls the 3D layer.
#[test]
fn the_x_scroll_has_nine_bits_and_shows_nothing_past_the_picture() {
    let columns = |scroll| {
        let mut scene = start();
        scene.write(Width::Halfword, register::BG0HOFS, scroll);
        quad(&mut scene, SOLID, 0);
        let lit = render(scene).lit();
        Some(lit.first()?[0]..=lit.last()?[0])
    };
    assert_eq!([0x010, 0x1F0, 0x100].map(columns), [Some(48..=175), Some(80..=207), None]);
}

/// Golden Sun reads `GXSTAT` a byte at a time.
#[test]
fn gxstat_reads_by_the_byte() {
    let mut scene = start();
    scene.command(Opcode::MTX_PUSH, &[]);
    scene.command(Opcode::SWAP_BUFFERS, &[0]);
    (0..9).for_each(|_| scene.command(Opcode::VEC_TEST, &[0]));
    scene.expect(Width::Word, register::GXSTAT, 0x0A05_0101);
    for (offset, byte) in (register::GXSTAT..).zip([0x01, 0x01, 0x05, 0x0A]) {
        scene.expect(Width::Byte, offset, byte);
    }
    replay(scene);
}

/// Rewinding (melonDS PR 1864 and issue 2707) loads a state in mid-frame, and repeats or skips frame calls.
#[test]
fn a_state_from_the_middle_of_a_frame_gives_the_same_picture() {
    let mut scene = start();
    quad(&mut scene, SOLID, 0);
    scene.end_frame();
    let Host { mut gpu, memory, frames, .. } = Host::after(&scene.finish(), Settings::default());
    gpu.row(100);
    let state = gpu.save_state();
    for (blanks, starts) in [(0, 0), (0, 2), (2, 0), (3, 1)] {
        gpu.write32(Opcode::SWAP_BUFFERS.port(), 0);
        gpu.vblank();
        gpu.start_frame(&memory.as_texture_memory());
        assert!(Frame::of(&mut gpu).lit().is_empty());
        gpu.load_state(&state).unwrap();
        (0..blanks).for_each(|_| _ = gpu.vblank());
        (0..starts).for_each(|_| gpu.start_frame(&memory.as_texture_memory()));
        assert_eq!(Frame::of(&mut gpu), frames[0], "{blanks} blanks and {starts} starts");
    }
}
