//! The rear plane, the depth test, and how pixels are written.

use insta::assert_snapshot;
use nitrogx::gxd::Width;
use nitrogx::{DisplayControl, PolygonAttributes, Primitive, register};
use nitrogx_scene::{Image, RearPlane, Scene, Style, Swap, Vertex};

use crate::support::{BLACK, BLUE, Draw, GREEN, PLAIN, RED, SOLID, WHITE, render, stage};

const AREA: [i32; 4] = [0, 0, 8, 8];
const FRONT: [[i32; 2]; 4] = [[0, 0], [0, 8], [8, 8], [8, 0]];
const BACK: [[i32; 2]; 4] = [[8, 0], [8, 8], [0, 8], [0, 0]];
const EQUAL: Style = SOLID.with(PolygonAttributes::DEPTH_EQUAL);

fn middle(scene: Scene) -> [u8; 4] {
    render(scene).at(4, 4)
}

/// Whether a polygon at z = 0, whose depth is `0x3FFF * 0x200`, shows on a rear plane of this 15-bit depth.
fn shows_on_rear_plane(style: Style, depth: u16) -> bool {
    let mut scene = stage(PLAIN);
    scene.rear_plane(RearPlane { depth, ..RearPlane::of(BLACK) });
    scene.rectangle(style, WHITE, AREA, 0.0);
    !render(scene).lit().is_empty()
}

#[test]
fn the_rear_planes_depth_has_its_low_nine_bits_set() {
    assert_eq!([0x3FFE, 0x3FFF].map(|depth| shows_on_rear_plane(SOLID, depth)), [false, true]);
}

#[test]
fn depth_equal_allows_0x200_either_way_with_z_buffering() {
    // The differences are -0x201, -1, 0x1FF and 0x3FF.
    let shows = [0x3FFD, 0x3FFE, 0x3FFF, 0x4000].map(|depth| shows_on_rear_plane(EQUAL, depth));
    assert_eq!(shows, [false, true, true, false]);
}

#[test]
fn depth_equal_allows_0xff_with_w_buffering() {
    let shows = |difference: f32| {
        let mut scene = stage(PLAIN);
        scene.swap(Swap { w_buffering: true, ..Swap::default() });
        scene.vblank();
        scene.use_z_as_w();
        for (style, color, w) in [(SOLID, RED, 1.0), (EQUAL, GREEN, 1.0 + difference / 4096.0)] {
            let corners = [[-w, w, w], [-w, -w, w], [w, -w, w], [w, w, w]];
            scene.draw(style, Primitive::Quads, corners.map(|corner| Vertex::at(corner).color(color)));
        }
        middle(scene) == [0, 63, 0, 31]
    };
    assert_eq!([-256.0, -255.0, 255.0, 256.0].map(shows), [false, true, true, false]);
}

#[test]
fn at_equal_depth_only_a_front_face_replaces_a_back_face() {
    let winner = |[first, second]: [[[i32; 2]; 4]; 2]| {
        let mut scene = stage(PLAIN);
        scene.polygon(SOLID, RED, &first, 0.0);
        scene.polygon(SOLID, GREEN, &second, 0.0);
        render(scene).sketch(1, 1)
    };
    assert_eq!([[FRONT, FRONT], [FRONT, BACK], [BACK, BACK], [BACK, FRONT]].map(winner), ["R", "R", "R", "G"]);
}

#[test]
fn polygons_that_cross_meet_where_their_depths_do() {
    let mut scene = stage(PLAIN);
    scene.rectangle(SOLID, RED, [0, 0, 8, 2], 0.0);
    let corners = [(0, 0, -0.5), (0, 2, -0.5), (8, 2, 0.5), (8, 0, 0.5)];
    scene.draw(SOLID, Primitive::Quads, corners.map(|(x, y, z)| Vertex::pixel(x, y, z).color(GREEN)));
    assert_eq!(render(scene).sketch(8, 1), "GGGGRRRR");
}

#[test]
fn blending_weighs_the_new_colour_by_alpha_plus_one() {
    let mut scene = stage(DisplayControl::BLENDING);
    scene.rear_plane(RearPlane { alpha: 5, ..RearPlane::of(BLUE) });
    scene.rectangle(SOLID.alpha(10), RED, AREA, 0.0);
    // (63 * 11) >> 5 and (63 * 21) >> 5, with the larger alpha.
    assert_eq!(middle(scene), [21, 0, 41, 10]);
}

#[test]
fn nothing_blends_with_a_pixel_of_alpha_zero() {
    let mut scene = stage(DisplayControl::BLENDING);
    scene.rear_plane(RearPlane { alpha: 0, ..RearPlane::of(BLUE) });
    scene.rectangle(SOLID.alpha(10), RED, AREA, 0.0);
    assert_eq!(middle(scene), [63, 0, 0, 10]);
}

#[test]
fn a_translucent_pixel_skips_one_of_the_same_id() {
    let mut scene = stage(DisplayControl::BLENDING);
    scene.rectangle(SOLID.alpha(15).id(1), RED, [0, 0, 2, 1], 0.0);
    scene.rectangle(SOLID.alpha(15).id(1), RED, [0, 0, 1, 1], -0.5);
    scene.rectangle(SOLID.alpha(15).id(2), RED, [1, 0, 2, 1], -0.5);
    assert_eq!(render(scene).reds(0..2, 0), [31, 47]);
}

#[test]
fn a_translucent_pixel_writes_depth_only_on_request() {
    let mut scene = stage(PLAIN);
    scene.rectangle(SOLID.alpha(15).id(1), RED, [0, 0, 1, 1], 0.0);
    scene.rectangle(SOLID.alpha(15).id(1).with(PolygonAttributes::TRANSLUCENT_DEPTH), RED, [1, 0, 2, 1], 0.0);
    scene.rectangle(SOLID.alpha(15).id(2), GREEN, [0, 0, 2, 1], 0.5);
    assert_eq!(render(scene).sketch(2, 1), "GR");
}

#[test]
fn an_opaque_texel_of_a_translucent_texture_writes_depth() {
    let mut scene = stage(DisplayControl::TEXTURING);
    let texture = scene.upload(&Image::translucent([8, 8], &[RED], |s, _| (0, if s == 0 { 30 } else { 31 })));
    scene.rectangle(SOLID.texture(texture).id(1), WHITE, [0, 0, 2, 1], 0.0);
    scene.rectangle(SOLID.alpha(15).id(2), GREEN, [0, 0, 2, 1], 0.5);
    assert_eq!(render(scene).sketch(2, 1), "GR");
}

#[test]
fn the_rear_bitmap_scrolls_wraps_and_has_depths() {
    let mut scene = stage(DisplayControl::REAR_BITMAP);
    scene.rear_bitmap(|x, y| RearPlane {
        depth: if x < 2 { 0 } else { 0x7FFF },
        ..RearPlane::of(if y < 128 { BLUE } else { RED })
    });
    scene.write(Width::Halfword, register::CLRIMAGE_OFFSET, u16::from_le_bytes([253, 254]).into());
    scene.rectangle(SOLID, WHITE, [1, 1, 7, 3], 0.0);
    assert_snapshot!(render(scene).sketch(8, 4), @"
    RRRRRRRR
    R##RR##R
    B##BB##B
    BBBBBBBB
    ");
}
