//! Shadow masks, shadows and the two stencil rows.

use insta::assert_snapshot;
use nitrogx::gxd::Width;
use nitrogx::{DisplayControl, PolygonMode, register};
use nitrogx_scene::{Scene, Style};

use crate::support::{BLUE, Draw, PLAIN, RED, SOLID, WHITE, render, stage};

const MASK: Style = SOLID.mode(PolygonMode::Shadow).alpha(15);
const SHADOW: Style = MASK.id(5);
const FLOOR: [i32; 4] = [0, 0, 8, 4];
const BEHIND: f32 = 0.5;
const IN_FRONT: f32 = -0.5;

/// A white floor at z = 0. With blending off, a shadow shows in its own colour.
fn floor(control: DisplayControl) -> Scene {
    let mut scene = stage(control);
    scene.rectangle(SOLID.id(1), WHITE, FLOOR, 0.0);
    scene
}

#[test]
fn a_shadow_falls_where_its_mask_was_hidden() {
    let mut scene = floor(PLAIN);
    scene.rectangle(MASK, RED, [1, 0, 3, 4], BEHIND);
    scene.rectangle(MASK, RED, [3, 0, 5, 4], IN_FRONT);
    scene.rectangle(MASK, RED, [5, 0, 7, 4], BEHIND);
    scene.rectangle(SHADOW, BLUE, FLOOR, IN_FRONT);
    assert_eq!(render(scene).sketch(8, 1), "#BB##BB#");
}

#[test]
fn a_shadow_spares_the_polygons_of_its_own_id() {
    let mut scene = floor(PLAIN);
    scene.rectangle(SOLID.id(5), RED, [2, 0, 4, 4], -0.1);
    scene.rectangle(MASK, RED, FLOOR, BEHIND);
    scene.rectangle(SHADOW, BLUE, FLOOR, IN_FRONT);
    assert_eq!(render(scene).sketch(8, 1), "BBRRBBBB");
}

#[test]
fn a_mask_after_a_shadow_clears_the_stencil_row() {
    let mut scene = floor(PLAIN);
    for (columns, id, color) in [(0..2, 5, BLUE), (4..6, 6, RED)] {
        scene.rectangle(MASK, RED, [columns.start, 0, columns.end, 4], BEHIND);
        scene.rectangle(SHADOW.id(id), color, FLOOR, IN_FRONT);
    }
    assert_eq!(render(scene).sketch(8, 1), "BB##RR##");
}

#[test]
fn a_row_without_a_mask_inherits_the_stencil_from_two_rows_above() {
    let mut scene = floor(PLAIN);
    scene.rectangle(MASK, RED, [2, 0, 5, 1], BEHIND);
    scene.rectangle(SHADOW, BLUE, FLOOR, IN_FRONT);
    assert_snapshot!(render(scene).sketch(8, 4), @"
    ##BBB###
    ########
    ##BBB###
    ########
    ");
}

#[test]
fn the_stencil_lasts_into_the_next_frame() {
    let mut scene = floor(PLAIN);
    scene.rectangle(MASK, RED, [2, 3, 5, 4], BEHIND);
    scene.end_frame();
    scene.rectangle(SOLID.id(1), WHITE, FLOOR, 0.0);
    scene.rectangle(SHADOW, BLUE, FLOOR, IN_FRONT);
    assert_snapshot!(render(scene).sketch(8, 4), @"
    ########
    ##BBB###
    ########
    ##BBB###
    ");
}

#[test]
fn a_mask_that_fails_the_alpha_test_marks_nothing() {
    let mut scene = floor(DisplayControl::ALPHA_TEST);
    scene.write(Width::Byte, register::ALPHA_TEST_REF, 10);
    scene.rectangle(MASK.alpha(10), RED, [0, 0, 4, 4], BEHIND);
    scene.rectangle(MASK.alpha(11), RED, [4, 0, 8, 4], BEHIND);
    scene.rectangle(SHADOW, BLUE, FLOOR, IN_FRONT);
    assert_eq!(render(scene).sketch(8, 1), "####BBBB");
}

#[test]
fn a_shadow_reaches_the_layer_under_an_antialiased_edge() {
    let mut scene = floor(DisplayControl::ANTIALIASING);
    scene.polygon(SOLID.id(2), RED, &[[0, 0], [4, 4], [4, 0]], -0.8);
    scene.rectangle(MASK, RED, FLOOR, BEHIND);
    scene.rectangle(SHADOW, BLUE, FLOOR, IN_FRONT);
    // The diagonal has coverage 16, over blue and not white: (63 * 17) >> 5 and (63 * 15) >> 5.
    assert_eq!(render(scene).at(1, 1), [33, 0, 29, 31]);
}
