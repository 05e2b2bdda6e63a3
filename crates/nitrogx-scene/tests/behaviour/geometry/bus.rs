//! Getting commands in, register widths, and power.

use nitrogx::gxd::{Header, Record, Width};
use nitrogx::{DisplayControl, MatrixMode, Opcode, register};
use nitrogx_scene::{RearPlane, Scene};

use crate::support::{BLUE, Draw, PLAIN, SOLID, WHITE, render, replay, stage};

/// `GXSTAT` with an empty FIFO and nothing else to report.
const IDLE: u32 = 0x0600_0000;
const TRANSLATION: u32 = register::CLIPMTX_RESULT + 48;

#[test]
fn at_power_on_the_matrices_are_the_identity_and_the_frame_is_clear() {
    let mut scene = Scene::from_power_on(Header::default());
    scene.expect(Width::Word, register::GXSTAT, IDLE);
    scene.expect_words(register::VECMTX_RESULT, &[4096, 0, 0, 0, 4096, 0, 0, 0, 4096]);
    scene.expect_words(TRANSLATION, &[0, 0, 0, 4096]);
    scene.expect(Width::Byte, register::RDLINES_COUNT, 46);
    assert_eq!(render(scene).at(0, 0), [0; 4]);
}

#[test]
fn a_packed_word_skips_zero_bytes_and_unknown_opcodes() {
    let mut scene = Scene::new();
    let opcodes = u32::from_le_bytes([0, 0xEE, Opcode::MTX_TRANS.0, 0]);
    scene.record(&Record::Burst(&[0, opcodes, 1, 2, 3]));
    scene.expect_words(TRANSLATION, &[1, 2, 3]);
    replay(scene);
}

#[test]
fn a_last_command_without_parameters_needs_no_further_word() {
    let mut scene = Scene::new();
    let opcodes = u32::from_le_bytes([Opcode::MTX_MODE.0, Opcode::MTX_PUSH.0, Opcode::MTX_PUSH.0, Opcode::MTX_PUSH.0]);
    scene.record(&Record::Burst(&[opcodes, MatrixMode::Position as u32]));
    scene.expect(Width::Word, register::GXSTAT, IDLE | (3 << 8));
    replay(scene);
}

#[test]
fn narrow_writes_to_a_port_or_the_fifo_do_nothing() {
    let mut scene = Scene::new();
    for width in [Width::Byte, Width::Halfword] {
        scene.write(width, Opcode::MTX_PUSH.port(), 0);
        scene.write(width, register::GXFIFO, Opcode::MTX_PUSH.0.into());
        scene.expect(Width::Word, register::GXSTAT, IDLE);
    }
    replay(scene);
}

#[test]
fn commands_share_one_parameter_counter() {
    let mut scene = Scene::new();
    let (load, color, translate) = (Opcode::MTX_LOAD_4X4, Opcode::COLOR, Opcode::MTX_TRANS);
    for (opcode, parameter) in [(load, 1), (load, 2), (color, 9), (load, 3), (load, 4), (translate, 5)] {
        scene.write(Width::Word, opcode.port(), parameter);
    }
    scene.expect_words(TRANSLATION, &[1, 2, 3]);
    replay(scene);
}

#[test]
fn registers_take_every_width_and_write_only_ones_read_zero() {
    let mut scene = stage(DisplayControl::FOG);
    scene.write(Width::Byte, register::DISP3DCNT + 1, 0x03);
    scene.expect(Width::Halfword, register::DISP3DCNT, 0x0380);
    scene.write(Width::Byte, register::CLEAR_COLOR, 5);
    scene.write(Width::Halfword, register::CLEAR_COLOR + 2, 9);
    scene.expect(Width::Word, register::CLEAR_COLOR, 0);
    assert_eq!(render(scene).at(0, 0), [11, 0, 0, 9]);
}

#[test]
fn an_unpowered_geometry_engine_drops_commands_and_holds_a_swap() {
    let mut scene = stage(PLAIN);
    scene.rectangle(SOLID, WHITE, [0, 0, 1, 1], 0.0);
    scene.command(Opcode::SWAP_BUFFERS, &[0]);
    scene.write(Width::Halfword, register::POWCNT1, 0b0100);
    scene.rectangle(SOLID, WHITE, [0, 0, 9, 9], 0.0);
    scene.vblank();
    scene.write(Width::Halfword, register::POWCNT1, 0b1100);
    scene.vblank();
    scene.expect_stored(0, 0);
    assert_eq!(replay(scene).iter().map(|frame| frame.lit().len()).collect::<Vec<_>>(), [0, 1]);
}

#[test]
fn an_unpowered_rendering_engine_forgets_its_frame_and_drops_writes() {
    let mut scene = stage(PLAIN);
    scene.rectangle(SOLID, WHITE, [0, 0, 1, 1], 0.0);
    scene.end_frame();
    scene.write(Width::Halfword, register::POWCNT1, 0b1000);
    scene.rear_plane(RearPlane::of(BLUE));
    scene.rectangle(SOLID, WHITE, [0, 0, 1, 1], 0.0);
    scene.end_frame();
    scene.write(Width::Halfword, register::POWCNT1, 0b1100);
    scene.vblank();
    let corners: Vec<_> = replay(scene).iter().map(|frame| frame.at(0, 0)).collect();
    assert_eq!(corners, [[63, 63, 63, 31], [0, 0, 0, 0], [0, 0, 0, 31]]);
}
