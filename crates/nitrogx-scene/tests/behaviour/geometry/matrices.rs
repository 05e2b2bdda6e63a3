//! Matrices, their stacks, and the three tests.

use nitrogx::bits::from_halves;
use nitrogx::gxd::Width;
use nitrogx::{MatrixMode, Opcode, PolygonAttributes, Primitive, register};
use nitrogx_scene::{Mat4, Scene, Vec3};

use crate::support::{Draw, SOLID, replay, status};

const TRANSLATION: u32 = register::CLIPMTX_RESULT + 48;
const PROJECTION_LEVEL: u32 = 1 << 5;
const ERROR: u32 = 1 << 7;

fn in_mode(mode: MatrixMode) -> Scene {
    let mut scene = Scene::new();
    scene.matrix_mode(mode);
    scene
}

/// Expects the byte of `GXSTAT` that has the stacks' levels and the error flag.
fn expect_stacks(scene: &mut Scene, expected: u32) {
    scene.expect(Width::Byte, register::GXSTAT + 1, expected);
}

fn box_test(scene: &mut Scene, origin: [i16; 3], size: [i16; 3], inside: bool) {
    let words = [[origin[0], origin[1]], [origin[2], size[0]], [size[1], size[2]]];
    scene.command(Opcode::BOX_TEST, &words.map(from_halves));
    status::expect_flag(scene, status::BOX_INSIDE, inside);
}

#[test]
fn a_product_is_summed_before_it_is_shifted() {
    let mut scene = in_mode(MatrixMode::Position);
    scene.command(Opcode::MTX_LOAD_4X3, &[1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0]);
    scene.command(Opcode::MTX_MULT_3X3, &[2048, 2048, 0, u32::MAX, 0, 0, 0, 0, 0]);
    // (2048 + 2048) >> 12, where shifting each product gives 0; and -1 >> 12 rounds down.
    scene.expect_words(register::CLIPMTX_RESULT, &[1, 0, 0, 0, -1]);
    replay(scene);
}

#[test]
fn an_entry_wraps_at_32_bits() {
    let mut scene = in_mode(MatrixMode::Position);
    scene.command(Opcode::MTX_SCALE, &[0x4000_0001, 0, 0]);
    scene.command(Opcode::MTX_SCALE, &[4 * 4096, 0, 0]);
    scene.expect_words(register::CLIPMTX_RESULT, &[4]);
    replay(scene);
}

#[test]
fn the_clip_matrix_is_position_times_projection() {
    let mut scene = Scene::new();
    scene.projection(Mat4::from_scale(Vec3::splat(2.0)));
    scene.camera(Mat4::from_translation(Vec3::X));
    scene.expect_words(TRANSLATION, &[8192, 0, 0, 4096]);
    replay(scene);
}

#[test]
fn scaling_spares_the_vector_matrix_and_multiplying_does_not() {
    let mut scene = in_mode(MatrixMode::PositionAndVector);
    scene.command(Opcode::MTX_SCALE, &[8192; 3]);
    scene.command(Opcode::MTX_MULT_3X3, &[3 * 4096, 0, 0, 0, 0, 0, 0, 0, 0]);
    scene.expect_words(register::CLIPMTX_RESULT, &[6 * 4096]);
    scene.expect_words(register::VECMTX_RESULT, &[3 * 4096]);
    replay(scene);
}

#[test]
fn a_second_projection_push_is_an_error_and_still_happens() {
    let mut scene = in_mode(MatrixMode::Projection);
    scene.command(Opcode::MTX_PUSH, &[]);
    expect_stacks(&mut scene, PROJECTION_LEVEL);
    scene.command(Opcode::MTX_TRANS, &[7, 0, 0]);
    scene.command(Opcode::MTX_PUSH, &[]);
    expect_stacks(&mut scene, ERROR);
    scene.command(Opcode::MTX_IDENTITY, &[]);
    scene.command(Opcode::MTX_RESTORE, &[13]);
    scene.expect_words(TRANSLATION, &[7]);
    replay(scene);
}

#[test]
fn a_pop_takes_a_signed_count_and_unwritten_slots_are_zero() {
    let mut scene = in_mode(MatrixMode::Position);
    scene.command(Opcode::MTX_POP, &[-3i32 as u32]);
    expect_stacks(&mut scene, 3);
    scene.expect_words(TRANSLATION, &[0; 4]);
    scene.command(Opcode::MTX_POP, &[4]);
    expect_stacks(&mut scene, ERROR | 31);
    replay(scene);
}

#[test]
fn slot_31_is_an_error_and_still_works() {
    let mut scene = in_mode(MatrixMode::Position);
    scene.command(Opcode::MTX_TRANS, &[7, 0, 0]);
    scene.command(Opcode::MTX_STORE, &[31]);
    expect_stacks(&mut scene, ERROR);
    scene.command(Opcode::MTX_IDENTITY, &[]);
    scene.command(Opcode::MTX_RESTORE, &[31]);
    scene.expect_words(TRANSLATION, &[7]);
    replay(scene);
}

#[test]
fn acknowledging_an_error_resets_the_projection_pointer_and_not_the_position_pointer() {
    let mut scene = in_mode(MatrixMode::Position);
    scene.command(Opcode::MTX_PUSH, &[]);
    scene.matrix_mode(MatrixMode::Projection);
    scene.command(Opcode::MTX_POP, &[1]);
    expect_stacks(&mut scene, ERROR | PROJECTION_LEVEL | 1);
    scene.write(Width::Byte, register::GXSTAT + 1, ERROR);
    expect_stacks(&mut scene, 1);
    replay(scene);
}

#[test]
fn the_position_test_gives_clip_coordinates() {
    let mut scene = Scene::new();
    scene.camera(Mat4::from_translation(Vec3::Y));
    scene.command(Opcode::POS_TEST, &[from_halves([-5, 6]), 7]);
    scene.expect_words(register::POS_RESULT, &[-5, 4102, 7, 4096]);
    replay(scene);
}

#[test]
fn the_vector_test_spreads_bit_12_as_a_sign() {
    let mut scene = Scene::new();
    scene.camera(Mat4::from_scale(Vec3::new(3.0, 1.0, 1.0)));
    // (0.5, 0.5, 0): 1.5 is 0x1800, and 0.5 is 0x800.
    scene.command(Opcode::VEC_TEST, &[256 | (256 << 10)]);
    scene.expect_words(register::VEC_RESULT, &[0x0800_F800, 0]);
    replay(scene);
}

#[test]
fn the_box_test_misses_a_box_that_surrounds_the_view() {
    let mut scene = Scene::new();
    scene.begin(SOLID.with(PolygonAttributes::CLIP_FAR), Primitive::Triangles);
    box_test(&mut scene, [-8192; 3], [8192; 3], true);
    box_test(&mut scene, [-8192; 3], [16384; 3], false);
    replay(scene);
}

#[test]
fn the_box_test_follows_the_far_plane_rule() {
    let mut scene = Scene::new();
    for (style, inside) in [(SOLID, false), (SOLID.with(PolygonAttributes::CLIP_FAR), true)] {
        scene.begin(style, Primitive::Triangles);
        box_test(&mut scene, [0, 0, -8192], [100, 100, 16384], inside);
    }
    replay(scene);
}
