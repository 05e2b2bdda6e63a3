//! Edge marking, fog and antialiasing.

use insta::assert_snapshot;
use nitrogx::{DisplayControl, PolygonAttributes};
use nitrogx_scene::{Fog, RearPlane, Scene, Style};

use crate::support::{BLACK, BLUE, Draw, Frame, GREEN, PLAIN, RED, SOLID, WHITE, render, stage};

const FOGGED: Style = SOLID.with(PolygonAttributes::FOG);

fn outlined() -> Scene {
    let mut scene = stage(DisplayControl::EDGE_MARKING);
    scene.edge_colors(&[RED, GREEN]);
    scene
}

/// Red fog of alpha 0, whose density is 4 more at each entry and 127 at the last.
fn fog(offset: u16, shift: u8) -> Fog {
    let densities = std::array::from_fn(|entry| if entry == 31 { 127 } else { 4 * entry as u8 + 4 });
    Fog { color: RED, alpha: 0, offset, shift, densities }
}

/// The pixel of a black polygon at z = 0, whose 15-bit depth is `0x3FFF`.
fn in_fog(control: DisplayControl, fog: &Fog) -> [u8; 4] {
    let mut scene = stage(PLAIN);
    scene.display_with_fog(control, fog);
    scene.rectangle(FOGGED, BLACK, [0, 0, 8, 8], 0.0);
    render(scene).at(4, 4)
}

fn antialiased(corners: &[[i32; 2]]) -> Frame {
    let mut scene = stage(DisplayControl::ANTIALIASING);
    scene.polygon(SOLID, RED, corners, 0.0);
    render(scene)
}

#[test]
fn an_edge_is_marked_against_a_farther_pixel_of_another_id() {
    let mut scene = outlined();
    scene.rectangle(SOLID.id(1), WHITE, [1, 1, 9, 6], 0.0);
    scene.rectangle(SOLID.id(8), BLUE, [6, 2, 12, 5], -0.5);
    assert_snapshot!(render(scene).sketch(13, 7), @"
    .............
    .RRRRRRRR....
    .R####GGGGGG.
    .R####GBBBBG.
    .R####GGGGGG.
    .RRRRRRRR....
    .............
    ");
}

#[test]
fn no_edge_is_marked_within_one_id_or_at_one_depth() {
    let mut scene = outlined();
    scene.rectangle(SOLID.id(1), WHITE, [1, 1, 4, 4], -0.5);
    scene.rectangle(SOLID.id(1), WHITE, [4, 1, 7, 4], 0.0);
    scene.rectangle(SOLID.id(2), BLUE, [7, 1, 10, 4], 0.0);
    assert_snapshot!(render(scene).sketch(11, 5), @"
    ...........
    .RRRRRRRRR.
    .R#####BBR.
    .RRRRRRRRR.
    ...........
    ");
}

#[test]
fn beyond_the_screen_lies_the_rear_planes_id() {
    let corner = |id| {
        let mut scene = outlined();
        scene.rectangle(SOLID.id(id), WHITE, [0, 0, 256, 192], 0.0);
        render(scene).sketch(3, 2)
    };
    assert_eq!([0, 1].map(corner), ["###\n###", "RRR\nR##"]);
}

#[test]
fn a_translucent_polygon_has_no_outline_and_hides_none() {
    let mut scene = outlined();
    scene.rectangle(SOLID.id(1), WHITE, [1, 1, 5, 4], 0.0);
    scene.rectangle(SOLID.id(8).alpha(15), BLUE, [3, 0, 8, 5], -0.5);
    assert_snapshot!(render(scene).sketch(9, 5), @"
    ...BBBBB.
    .RRRRBBB.
    .R#BRBBB.
    .RRRRBBB.
    ...BBBBB.
    ");
}

#[test]
fn an_unmarked_bottom_edge_gives_way_to_a_top_edge_under_it() {
    let mut scene = outlined();
    scene.rectangle(SOLID, WHITE, [1, 0, 6, 3], -0.5);
    scene.rectangle(SOLID, BLUE, [1, 2, 6, 5], 0.0);
    assert_snapshot!(render(scene).sketch(7, 5), @"
    .#####.
    .#####.
    .#BBB#.
    .BBBBB.
    .BBBBB.
    ");
}

#[test]
fn a_marked_edge_is_antialiased_with_coverage_16() {
    let mut scene = outlined();
    scene.display(DisplayControl::EDGE_MARKING | DisplayControl::ANTIALIASING);
    scene.rectangle(SOLID.id(1), WHITE, [1, 1, 5, 5], 0.0);
    // (63 * 17) >> 5
    assert_eq!(render(scene).at(1, 2), [33, 0, 0, 31]);
}

#[test]
fn fog_has_its_first_density_up_to_one_step_past_the_offset() {
    // (63 * 4) >> 7 and (31 * 124) >> 7
    assert_eq!(in_fog(PLAIN, &fog(0x7000, 0)), [1, 0, 0, 30]);
    assert_eq!(in_fog(PLAIN, &fog(0x3FFF - 0x400, 0)), [1, 0, 0, 30]);
}

#[test]
fn fog_interpolates_between_entries() {
    // 8.5 steps is half way from entry 7 to entry 8, so the density is 34: (63 * 34) >> 7 and (31 * 94) >> 7.
    assert_eq!(in_fog(PLAIN, &fog(0x3FFF - 0x2200, 0)), [16, 0, 0, 22]);
    assert_eq!(in_fog(PLAIN, &fog(0x3FFF - 0x880, 2)), [16, 0, 0, 22]);
}

#[test]
fn a_fog_density_of_127_counts_as_128() {
    assert_eq!(in_fog(PLAIN, &fog(0, 4)), [63, 0, 0, 0]);
}

#[test]
fn a_large_fog_shift_wraps_at_32_bits() {
    // (0x400 * 0x200 >> 2) << 15 is 2^32, so this is the first entry and not the last.
    assert_eq!(in_fog(PLAIN, &fog(0x3FFF - 0x400, 15)), [1, 0, 0, 30]);
}

#[test]
fn alpha_only_fog_keeps_the_colour() {
    assert_eq!(in_fog(DisplayControl::FOG_ALPHA_ONLY, &fog(0, 4)), [0, 0, 0, 0]);
}

#[test]
fn a_translucent_pixel_is_fogged_only_if_what_it_covers_was() {
    let mut scene = stage(PLAIN);
    scene.display_with_fog(PLAIN, &fog(0, 4));
    scene.rectangle(FOGGED, WHITE, [0, 0, 2, 1], 0.5);
    scene.rectangle(FOGGED.alpha(15), BLUE, [1, 0, 3, 1], 0.0);
    scene.rectangle(SOLID.alpha(15), BLUE, [0, 0, 1, 1], 0.0);
    assert_eq!(render(scene).sketch(3, 1), "BRB");
}

#[test]
fn vertical_and_horizontal_edges_have_full_coverage() {
    assert_eq!(antialiased(&[[1, 1], [1, 3], [3, 3], [3, 1]]).sketch(4, 4), "....\n.RR.\n.RR.\n....");
}

#[test]
fn diagonal_edges_have_coverage_15_or_16() {
    let frame = antialiased(&[[4, 0], [0, 4], [4, 8], [8, 4]]);
    // (63 * 16) >> 5 above the widest row, and (63 * 17) >> 5 below.
    assert_eq!(frame.reds(1..7, 2), [31, 63, 63, 63, 63, 31]);
    assert_eq!(frame.reds(1..7, 5), [33, 63, 63, 63, 63, 33]);
}

#[test]
fn coverage_ramps_along_an_x_major_run() {
    // k = 2^17, so v = 128 and each pixel adds 256: c = 4, 12, 20 and 28, and red = (63 * (c + 1)) >> 5.
    assert_eq!(antialiased(&[[0, 0], [8, 2], [8, 0]]).reds(0..4, 0), [9, 25, 41, 57]);
}

#[test]
fn coverage_ramps_down_a_steep_edge() {
    let frame = antialiased(&[[0, 0], [2, 8], [9, 0]]);
    // step = 2^16, so c = (128 r + 64) >> 4 = 4, 12 and 20, then 31 as the edge leaves the pixel; A has 31 - c.
    assert_eq!([0, 1, 2, 3].map(|row| frame.at(0, row)[0]), [55, 39, 23, 0]);
}

#[test]
fn an_edge_over_nothing_keeps_its_colour_and_loses_alpha() {
    let mut scene = stage(DisplayControl::ANTIALIASING);
    scene.rear_plane(RearPlane { alpha: 0, ..RearPlane::of(BLUE) });
    scene.polygon(SOLID, RED, &[[0, 0], [4, 4], [4, 0]], 0.0);
    assert_eq!(render(scene).at(1, 1), [63, 0, 0, 16]);
}

#[test]
fn a_polygon_drawn_later_slips_under_an_edge() {
    let mut scene = stage(DisplayControl::ANTIALIASING);
    scene.polygon(SOLID, RED, &[[0, 0], [4, 4], [4, 0]], 0.0);
    scene.rectangle(SOLID, GREEN, [0, 0, 8, 8], 0.5);
    assert_eq!(render(scene).at(1, 1), [33, 29, 0, 31]);
}

#[test]
fn a_translucent_pixel_tints_both_layers_of_an_edge() {
    let mut scene = stage(DisplayControl::ANTIALIASING | DisplayControl::BLENDING);
    scene.polygon(SOLID, RED, &[[0, 0], [4, 4], [4, 0]], 0.0);
    scene.rectangle(SOLID.alpha(15), GREEN, [0, 0, 8, 8], -0.5);
    // The layers become (31, 31, 0) and (0, 31, 0), and mix 17 to 15.
    assert_eq!(render(scene).at(1, 1), [16, 31, 0, 31]);
}
