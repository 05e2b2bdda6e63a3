//! From vertices to a stored polygon: assembly, culling, clipping, the viewport and RAM.

use insta::assert_snapshot;
use nitrogx::gxd::Width;
use nitrogx::{DisplayControl, Opcode, PolygonAttributes, Primitive, register};
use nitrogx_scene::{Mat4, Scene, Vertex};

use crate::support::{BLACK, Draw, PLAIN, RED, SOLID, WHITE, render, replay, stage};

/// The vertices of a strip that runs to the right and faces the viewer.
fn strip(count: i32) -> impl Iterator<Item = Vertex> {
    (0..count).map(|index| Vertex::pixel(1 + index / 2 % 50 * 4, 1 + index % 2 * 4, 0.0))
}

fn expect_overflow(scene: &mut Scene, overflow: bool) {
    let expected = if overflow { DisplayControl::RAM_OVERFLOW } else { PLAIN };
    scene.expect(Width::Halfword, register::DISP3DCNT, expected.0.into());
}

#[test]
fn a_new_list_drops_an_unfinished_polygon_and_ending_a_list_does_nothing() {
    let mut scene = stage(PLAIN);
    scene.draw(SOLID, Primitive::Triangles, strip(2));
    scene.draw(SOLID, Primitive::Triangles, strip(2));
    scene.command(Opcode::END_VTXS, &[]);
    scene.expect_stored(0, 0);
    scene.vertex(Vertex::pixel(9, 9, 0.0));
    scene.expect_stored(1, 3);
    replay(scene);
}

#[test]
fn strips_share_vertices_and_keep_their_facing() {
    for (primitive, polygons) in [(Primitive::TriangleStrip, 6), (Primitive::QuadStrip, 3)] {
        let mut scene = stage(PLAIN);
        scene.draw(SOLID.without(PolygonAttributes::FRONT), primitive, strip(8));
        scene.expect_stored(0, 0);
        scene.draw(SOLID.without(PolygonAttributes::BACK), primitive, strip(8));
        scene.expect_stored(polygons, 8);
        assert_eq!(render(scene).lit().len(), 12 * 4);
    }
}

#[test]
fn a_strip_shares_nothing_with_a_polygon_that_was_culled() {
    let mut scene = stage(PLAIN);
    let folded = [1, 5, 3, 9].into_iter().flat_map(|x| [Vertex::pixel(x, 1, 0.0), Vertex::pixel(x, 5, 0.0)]);
    scene.draw(SOLID.without(PolygonAttributes::BACK), Primitive::QuadStrip, folded);
    scene.expect_stored(2, 8);
    replay(scene);
}

#[test]
fn a_shared_vertex_keeps_its_place_when_the_viewport_changes() {
    let mut scene = stage(PLAIN);
    scene.draw(SOLID, Primitive::QuadStrip, strip(4));
    scene.viewport([10, 0], [9, 191]);
    strip(6).skip(4).for_each(|vertex| scene.vertex(vertex));
    // The new viewport has no width, so the last two vertices are in column 10.
    assert_eq!(render(scene).sketch(12, 2), "............\n.#########..");
}

#[test]
fn a_polygon_seen_edge_on_is_never_culled() {
    let mut scene = stage(PLAIN);
    let neither_side = SOLID.without(PolygonAttributes::FRONT | PolygonAttributes::BACK);
    scene.polygon(neither_side, WHITE, &[[1, 1], [1, 3], [1, 5]], 0.0);
    assert_eq!(render(scene).lit().len(), 4);
}

#[test]
fn clipping_a_corner_adds_a_vertex() {
    let mut scene = stage(PLAIN);
    scene.polygon(SOLID, WHITE, &[[-3, 3], [3, 6], [3, 0]], 0.0);
    scene.expect_stored(1, 4);
    scene.polygon(SOLID, WHITE, &[[-9, 3], [-3, 6], [-3, 0]], 0.0);
    scene.expect_stored(1, 4);
    assert_snapshot!(render(scene).sketch(5, 7), @"
    ###..
    ###..
    ###..
    ###..
    ..#..
    .....
    .....
    ");
}

#[test]
fn six_planes_can_leave_ten_vertices() {
    let mut scene = Scene::new();
    let corners = [[-1.5, 0.0], [0.0, -1.5], [1.5, 0.0], [0.0, 1.5]].map(|[x, y]: [f32; 2]| [x, y, x + 0.25 * y]);
    scene.draw(SOLID.with(PolygonAttributes::CLIP_FAR), Primitive::Quads, corners.map(Vertex::at));
    scene.expect_stored(1, 10);
    replay(scene);
}

#[test]
fn clipping_rounds_colours_up_to_five_bits() {
    let mut scene = stage(PLAIN);
    let corners = [(-8, 0, BLACK), (-8, 2, BLACK), (8, 2, RED), (8, 0, RED)];
    scene.draw(SOLID, Primitive::Quads, corners.map(|(x, y, color)| Vertex::pixel(x, y, 0.0).color(color)));
    // Half way from 0x00FFF to 0x1FFFF is 0x107FF, whose five bits are 16.
    assert_eq!(render(scene).at(0, 0)[0], 33);
}

#[test]
fn crossing_the_far_plane_drops_a_polygon_unless_it_asks_to_be_clipped() {
    let mut scene = stage(PLAIN);
    let corners = [Vertex::pixel(0, 0, 0.0), Vertex::pixel(0, 8, 0.0), Vertex::pixel(8, 8, 2.0)];
    scene.draw(SOLID, Primitive::Triangles, corners);
    scene.expect_stored(0, 0);
    scene.draw(SOLID.with(PolygonAttributes::CLIP_FAR), Primitive::Triangles, corners);
    scene.expect_stored(1, 4);
    replay(scene);
}

#[test]
fn polygon_ram_holds_2048() {
    let mut scene = stage(PLAIN);
    scene.draw(SOLID, Primitive::TriangleStrip, strip(2050));
    expect_overflow(&mut scene, false);
    scene.vertex(Vertex::pixel(9, 9, 0.0));
    expect_overflow(&mut scene, true);
    scene.expect_stored(2048, 2050);
    scene.display(DisplayControl::RAM_OVERFLOW);
    expect_overflow(&mut scene, false);
    replay(scene);
}

#[test]
fn vertex_ram_needs_room_for_shared_vertices_too() {
    let mut scene = stage(PLAIN);
    scene.draw(SOLID, Primitive::Quads, strip(6136));
    // The third quad would fill the last two slots, but counts as four.
    scene.draw(SOLID, Primitive::QuadStrip, strip(8));
    scene.expect_stored(1534 + 2, 6142);
    expect_overflow(&mut scene, true);
    replay(scene);
}

#[test]
fn the_viewport_counts_rows_from_the_bottom() {
    let mut scene = stage(PLAIN);
    scene.viewport([2, 189], [4, 190]);
    scene.rectangle(SOLID, WHITE, [0, 0, 256, 192], 0.0);
    assert_eq!(render(scene).sketch(6, 4), "......\n..###.\n..###.\n......");
}

#[test]
fn a_polygon_below_row_192_is_stored_and_not_drawn() {
    let mut scene = stage(PLAIN);
    scene.viewport([0, 255], [255, 191]);
    scene.rectangle(SOLID, WHITE, [0, 0, 256, 192], 0.0);
    scene.expect_stored(1, 4);
    assert!(render(scene).lit().is_empty());
}

#[test]
fn a_polygon_with_a_w_of_zero_is_stored_and_not_drawn() {
    let mut scene = stage(PLAIN);
    scene.use_z_as_w();
    scene.draw(SOLID, Primitive::Triangles, [[0.0, 0.0, 0.0], [0.5, 0.0, 1.0], [0.0, -0.5, 1.0]].map(Vertex::at));
    scene.expect_stored(1, 3);
    assert!(render(scene).lit().is_empty());
}

#[test]
fn a_far_dot_is_kept_if_its_polygon_asks() {
    let mut scene = stage(PLAIN);
    scene.projection(Mat4::IDENTITY);
    scene.write(Width::Halfword, register::DISP_1DOT_DEPTH, 0);
    scene.draw(SOLID, Primitive::Triangles, [Vertex::default(); 3]);
    scene.expect_stored(0, 0);
    scene.draw(SOLID.with(PolygonAttributes::FAR_DOTS), Primitive::Triangles, [Vertex::default(); 3]);
    assert_eq!(render(scene).lit(), [[128, 96]]);
}
