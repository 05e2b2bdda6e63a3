//! The swap: sorting, the depth mode, and latching.

use nitrogx::{Primitive, Rgb5};
use nitrogx_scene::{Image, Mat4, RearPlane, Scene, Style, Swap, Vertex};

use crate::support::{BLUE, Draw, Frame, GREEN, PLAIN, RED, SOLID, WHITE, render, replay, stage};

/// Which of a red and then a green rectangle, by their top and bottom rows, is drawn first. At one depth and with one
/// ID, that is the one that shows.
fn first_drawn(styles: [Style; 2], rows: [[i32; 2]; 2], manual_sort: bool) -> Rgb5 {
    let mut scene = stage(PLAIN);
    for ((style, [top, bottom]), color) in styles.into_iter().zip(rows).zip([RED, GREEN]) {
        scene.rectangle(style, color, [0, top, 4, bottom], 0.0);
    }
    scene.swap(Swap { manual_sort, ..Swap::default() });
    scene.vblank();
    if replay(scene)[0].at(1, 3)[0] == 63 { RED } else { GREEN }
}

fn corners(scene: Scene) -> Vec<String> {
    replay(scene).iter().map(|frame: &Frame| frame.sketch(2, 1)).collect()
}

#[test]
fn polygons_sort_by_bottom_row_then_top_row_then_order() {
    assert_eq!(first_drawn([SOLID; 2], [[0, 6], [2, 5]], true), GREEN);
    assert_eq!(first_drawn([SOLID; 2], [[2, 5], [1, 5]], true), GREEN);
    assert_eq!(first_drawn([SOLID; 2], [[1, 5], [1, 5]], true), RED);
}

#[test]
fn translucent_polygons_keep_their_order_on_request() {
    assert_eq!(first_drawn([SOLID.alpha(15); 2], [[0, 6], [2, 5]], false), GREEN);
    assert_eq!(first_drawn([SOLID.alpha(15); 2], [[0, 6], [2, 5]], true), RED);
}

#[test]
fn a_format_with_alpha_sorts_last_even_with_texturing_off() {
    let texture = Scene::new().upload(&Image::translucent([8, 8], &[WHITE], |_, _| (0, 31)));
    assert_eq!(first_drawn([SOLID.texture(texture), SOLID], [[2, 5], [0, 6]], false), GREEN);
}

#[test]
fn the_depth_mode_comes_from_the_swap_before() {
    let mut scene = stage(PLAIN);
    for w_buffering in [true, false, false] {
        // Red is nearer by z, and green by w.
        for (color, z, w) in [(RED, -0.5, 2.0), (GREEN, 0.5, 1.0)] {
            scene.projection(Mat4::IDENTITY * w);
            let screen = [[-1.0, 1.0, z], [-1.0, -1.0, z], [1.0, -1.0, z], [1.0, 1.0, z]];
            scene.draw(SOLID, Primitive::Quads, screen.map(|corner| Vertex::at(corner).color(color)));
        }
        scene.swap(Swap { w_buffering, ..Swap::default() });
        scene.vblank();
    }
    assert_eq!(corners(scene), ["RR", "GG", "RR"]);
}

#[test]
fn a_blank_without_a_swap_keeps_the_polygons_and_latches_the_registers() {
    let mut scene = stage(PLAIN);
    scene.rectangle(SOLID, WHITE, [0, 0, 1, 1], 0.0);
    scene.end_frame();
    scene.rectangle(SOLID, RED, [0, 0, 2, 1], 0.0);
    scene.rear_plane(RearPlane::of(BLUE));
    scene.vblank();
    scene.end_frame();
    assert_eq!(corners(scene), ["#.", "#B", "RR"]);
}

#[test]
fn commands_behind_a_swap_wait_for_the_blank() {
    let mut scene = stage(PLAIN);
    scene.swap(Swap::default());
    scene.rectangle(SOLID, WHITE, [0, 0, 1, 1], 0.0);
    scene.expect_stored(0, 0);
    scene.vblank();
    scene.expect_stored(1, 4);
    scene.end_frame();
    assert_eq!(corners(scene), ["..", "#."]);
}

#[test]
fn an_unfinished_polygon_carries_on_after_a_swap() {
    let mut scene = stage(PLAIN);
    scene.draw(SOLID, Primitive::Quads, [Vertex::pixel(0, 0, 0.0), Vertex::pixel(0, 1, 0.0)]);
    scene.end_frame();
    scene.vertex(Vertex::pixel(2, 1, 0.0));
    scene.vertex(Vertex::pixel(2, 0, 0.0));
    assert_eq!(render(scene).sketch(3, 1), "##.");
}
