//! What a host does besides passing on accesses.

use nitrogx::register::{BG0HOFS, CLEAR_COLOR, CLEAR_DEPTH, DISP3DCNT, GXSTAT};

use super::*;

const RED: [u8; 4] = [63, 0, 0, 31];
const CENTRE: usize = 96 * NITROGX_WIDTH + 128;

#[test]
fn rows_follow_the_scale_and_native_rows_do_not() {
    let mut gpu = triangle(NitrogxSettings { threads: 2, ..Default::default() });
    let native = pixels(nitrogx_picture(Some(&mut gpu)), NATIVE_PIXELS);
    assert!(nitrogx_set_scale(Some(&mut gpu), 3));
    assert_eq!(nitrogx_scale(Some(&gpu)), 3);
    assert_eq!(pixels(nitrogx_row(Some(&mut gpu), 3 * 96), 3 * NITROGX_WIDTH)[3 * 128], RED);
    assert!(native_picture(&mut gpu) == native);
}

#[test]
fn a_row_widens_to_rgba8() {
    let (mut gpu, mut row) = (triangle(NitrogxSettings::default()), [[1_u8; 4]; NITROGX_WIDTH]);
    unsafe { nitrogx_to_rgba8(nitrogx_row(Some(&mut gpu), 96), row.len(), row.as_mut_ptr().cast()) };
    assert_eq!([row[128], row[255]], [[255, 0, 0, 255], [0; 4]]);
}

#[test]
fn vramcnt_maps_the_banks() {
    let (mut gpu, bank) = (new(NitrogxSettings::default()), [0x1F_u8, 0x80].repeat(64 << 10));
    nitrogx_write16(Some(&mut gpu), DISP3DCNT, nitrogx::DisplayControl::REAR_BITMAP.bits());
    // The rear bitmap's colours are in slot 2.
    for (vramcnt_d, expected) in [(0x93, RED), (0x8B, [0; 4])] {
        let mut banks = NitrogxBanks::default();
        (banks.banks[3], banks.vramcnt[3]) = (bank.as_ptr(), vramcnt_d);
        nitrogx_vblank(Some(&mut gpu));
        unsafe { nitrogx_start_frame_from_banks(Some(&mut gpu), Some(&banks)) };
        assert_eq!(native_picture(&mut gpu)[CENTRE], expected);
    }
}

#[test]
fn a_full_fifo_stalls_and_drops_the_lines() {
    let mut gpu = new(NitrogxSettings { timed: true, ..Default::default() });
    nitrogx_write8(Some(&mut gpu), GXSTAT + 3, 0x80); // interrupt when empty
    while nitrogx_stalled_until(Some(&mut gpu)) == 0 {
        nitrogx_write32(Some(&mut gpu), Opcode::MTX_IDENTITY.port(), 0);
    }
    assert!(!nitrogx_dma_line(Some(&mut gpu)) && !nitrogx_interrupt_line(Some(&mut gpu)));
    assert_eq!(nitrogx_stalled_until(Some(&mut gpu)), nitrogx_next_event(Some(&mut gpu)));
    assert_eq!(nitrogx_peek32(Some(&mut gpu), GXSTAT + 2) & 0x1FF, 256);

    while nitrogx_next_event(Some(&mut gpu)) != NITROGX_NEVER {
        let time = nitrogx_next_event(Some(&mut gpu));
        nitrogx_run_until(Some(&mut gpu), time);
    }
    assert!(nitrogx_dma_line(Some(&mut gpu)) && nitrogx_interrupt_line(Some(&mut gpu)));
    nitrogx_reset(Some(&mut gpu));
    assert_eq!(nitrogx_now(Some(&mut gpu)), 0);
}

#[test]
fn another_thread_draws_a_detached_frame() {
    let mut gpu = triangle(NitrogxSettings { scale: 2, ..Default::default() });
    let mut frame = nitrogx_detach_frame(Some(&mut gpu));
    let drawing = std::thread::spawn(move || {
        let native = pixels(nitrogx_frame_native_picture(frame.as_deref_mut()), NATIVE_PIXELS);
        (pixels(nitrogx_frame_picture(frame.as_deref_mut()), 4 * NATIVE_PIXELS), native, frame)
    });
    let (upscaled, native, frame) = drawing.join().unwrap();
    nitrogx_attach_frame(Some(&mut gpu), frame);
    assert_eq!(native[CENTRE], RED);
    assert!(pixels(nitrogx_picture(Some(&mut gpu)), 4 * NATIVE_PIXELS) == upscaled);
}

#[test]
fn polygons_and_registers_are_those_of_the_last_blank() {
    let mut gpu = new(NitrogxSettings::default());
    nitrogx_write16(Some(&mut gpu), DISP3DCNT, 0x10);
    nitrogx_write16(Some(&mut gpu), CLEAR_DEPTH, 0x1234);
    start_triangle(&mut gpu);
    nitrogx_write16(Some(&mut gpu), CLEAR_DEPTH, 0);
    nitrogx_write16(Some(&mut gpu), BG0HOFS, 5);
    let registers = [DISP3DCNT, CLEAR_DEPTH, BG0HOFS, GXSTAT].map(|offset| nitrogx_render_register(Some(&gpu), offset));
    assert_eq!(registers, [0x10, 0x1234, 5, 0]);

    let list = nitrogx_polygons(Some(&gpu));
    assert_eq!((list.count, list.vertex_count), (1, 3));
    let (polygon, apex) = unsafe { (*list.polygons.add((*list.order).into()), *list.vertices.add(2)) };
    assert_eq!((polygon.top, polygon.bottom, polygon.attributes), (48, 144, 0x001F_00C0));
    assert_eq!((apex.position.map(|fine| fine >> NITROGX_SUBPIXEL_BITS), apex.color), ([128, 48], 0x1F));
    assert!(!nitrogx_vblank(Some(&mut gpu)));
}

#[test]
fn a_state_brings_its_picture_and_a_damaged_one_changes_nothing() {
    let mut state = bytes(nitrogx_save_state(Some(&mut triangle(NitrogxSettings::default()))));
    let mut gpu = new(NitrogxSettings::default());
    assert!(load(&mut gpu, &state));
    assert_eq!(text(nitrogx_state_error(Some(&gpu))), "");

    state.pop();
    assert!(!load(&mut gpu, &state));
    assert!(text(nitrogx_state_error(Some(&gpu))).contains("cut short"));
    assert_eq!(native_picture(&mut gpu)[CENTRE], RED);
}

#[test]
fn a_recording_replays() {
    let mut gpu = new(NitrogxSettings::default());
    nitrogx_write32(Some(&mut gpu), CLEAR_COLOR, 0x001F_7C00);
    nitrogx_start_recording(Some(&mut gpu), true);
    assert!(nitrogx_is_recording(Some(&gpu)));
    start_triangle(&mut gpu);
    let mut dump = bytes(nitrogx_take_recording(Some(&mut gpu)));
    nitrogx_read32(Some(&mut gpu), GXSTAT);
    dump.extend(bytes(nitrogx_stop_recording(Some(&mut gpu))));

    let mut player = player(&dump);
    for _ in 0..2 {
        assert_eq!(nitrogx_player_next(Some(&mut player)), NitrogxEvent::Frame);
        assert!(pixels(nitrogx_player_picture(Some(&mut player)), NATIVE_PIXELS) == native_picture(&mut gpu));
        assert_eq!(nitrogx_player_next(Some(&mut player)), NitrogxEvent::End);
        nitrogx_player_rewind(Some(&mut player));
    }
}
