//! How long commands take. Each total is derived from the rules in `docs/hardware.md`, and checked to the
//! cycle by a timed dump.

use nitrogx::gxd::{Header, Record, Width};
use nitrogx::{MatrixMode, Opcode, PolygonAttributes, Primitive, register};
use nitrogx_scene::{Scene, Style};

use crate::support::status::{self, expect_flag};
use crate::support::{Draw, SOLID, replay};

const CULLED: Style = SOLID.without(PolygonAttributes::FRONT.union(PolygonAttributes::BACK));

/// A timed scene in which `prepare` has long finished.
fn idle_after(prepare: impl FnOnce(&mut Scene)) -> Scene {
    let mut scene = Scene::from_power_on(Header { timed: true });
    scene.viewport([0, 0], [255, 191]);
    prepare(&mut scene);
    scene.record(&Record::Run(10_000));
    scene
}

fn in_list(style: Style, primitive: Primitive) -> Scene {
    idle_after(|scene| scene.begin(style, primitive))
}

/// Sends commands with zeros for parameters, but each `VTX_XY` goes to the next corner of a zigzag.
fn send(scene: &mut Scene, opcodes: &[Opcode]) {
    let mut corners = (0..).map(|index: u32| (index / 2 * 100) | ((index % 2 * 100) << 16));
    for &opcode in opcodes {
        let parameter = if opcode == Opcode::VTX_XY { corners.next().unwrap() } else { 0 };
        scene.command(opcode, &vec![parameter; opcode.parameters()]);
    }
}

/// Checks that the command after `opcodes` starts exactly `cycles` from now. That one is a pop too many, which waits
/// for nothing and shows at once in `GXSTAT`.
#[track_caller]
fn assert_takes(mut scene: Scene, opcodes: &[Opcode], cycles: u32) {
    send(&mut scene, opcodes);
    scene.command(Opcode::MTX_POP, &[8]);
    scene.record(&Record::Run(cycles - 1));
    expect_flag(&mut scene, status::STACK_ERROR, false);
    scene.record(&Record::Run(1));
    expect_flag(&mut scene, status::STACK_ERROR, true);
    println!("{opcodes:?} should take {cycles} cycles");
    replay(scene);
}

/// `count` vertices, then `last`.
fn vertices_then(count: usize, last: &[Opcode]) -> Vec<Opcode> {
    [&vec![Opcode::VTX_XY; count], last].concat()
}

#[test]
fn matrix_commands_cost_by_mode() {
    let table = [
        (Opcode::MTX_MULT_4X4, [35, 65, 33]),
        (Opcode::MTX_MULT_4X3, [35, 65, 33]),
        (Opcode::MTX_MULT_3X3, [35, 65, 33]),
        (Opcode::MTX_TRANS, [35, 65, 33]),
        (Opcode::MTX_SCALE, [35, 35, 33]),
        (Opcode::MTX_STORE, [17, 17, 17]),
        (Opcode::MTX_RESTORE, [36, 36, 18]),
        (Opcode::MTX_IDENTITY, [19, 19, 1]),
        (Opcode::MTX_LOAD_4X4, [34, 34, 26]),
        (Opcode::MTX_LOAD_4X3, [30, 30, 19]),
    ];
    let modes = [MatrixMode::Position, MatrixMode::PositionAndVector, MatrixMode::Texture];
    for (opcode, costs) in table {
        for (mode, cycles) in modes.into_iter().zip(costs) {
            assert_takes(idle_after(|scene| scene.matrix_mode(mode)), &[opcode], cycles);
        }
    }
}

#[test]
fn single_commands_cost_what_the_table_says() {
    let table = [
        (Opcode::BOX_TEST, 257),
        (Opcode::POS_TEST, 7),
        (Opcode::VEC_TEST, 5),
        (Opcode::LIGHT_COLOR, 2),
        (Opcode::LIGHT_VECTOR, 6),
        (Opcode::SHININESS, 32),
        (Opcode::DIF_AMB, 4),
        (Opcode::COLOR, 1),
        (Opcode::VTX_10, 4),
        (Opcode::VTX_16, 5),
    ];
    for (opcode, cycles) in table {
        assert_takes(in_list(SOLID, Primitive::Triangles), &[opcode], cycles);
    }
}

#[test]
fn a_normal_costs_one_more_than_its_lights_and_holds_up_all_but_a_vertex() {
    let lit = |lights| in_list(SOLID.lights(lights), Primitive::Triangles);
    assert_takes(lit(0), &[Opcode::NORMAL, Opcode::VTX_XY], 2 + 4);
    assert_takes(lit(0b1011), &[Opcode::NORMAL, Opcode::VTX_XY], 4 + 4);
    assert_takes(lit(0b1011), &[Opcode::NORMAL, Opcode::TEXCOORD], 4 + 7 + 1);
}

#[test]
fn some_commands_wait_after_a_vertex_and_others_fill_that_wait() {
    let list = || in_list(SOLID, Primitive::Triangles);
    assert_takes(list(), &vertices_then(1, &[Opcode::TEXCOORD]), 4 + 1);
    assert_takes(list(), &vertices_then(1, &[Opcode::COLOR]), 4 + 2 + 1);
    assert_takes(list(), &vertices_then(1, &[Opcode::POLYGON_ATTR]), 4 + 4 + 1);
    // TEXCOORD runs from 4 to 5 and COLOR from 6 to 7, so POLYGON_ATTR still starts at 8.
    assert_takes(list(), &vertices_then(1, &[Opcode::TEXCOORD, Opcode::COLOR, Opcode::POLYGON_ATTR]), 8 + 1);
}

#[test]
fn a_new_list_waits_for_set_up() {
    // Set-up starts with the last vertex, at 8 or at 12, and BEGIN_VTXS takes 1 after it.
    assert_takes(in_list(SOLID, Primitive::Triangles), &vertices_then(3, &[Opcode::BEGIN_VTXS]), 8 + 27 + 1);
    assert_takes(in_list(SOLID, Primitive::Quads), &vertices_then(4, &[Opcode::BEGIN_VTXS]), 12 + 36 + 1);
    assert_takes(in_list(CULLED, Primitive::Triangles), &vertices_then(3, &[Opcode::BEGIN_VTXS]), 8 + 9 + 1);
}

#[test]
fn aiming_a_light_and_testing_a_box_wait_past_set_up() {
    let list = || in_list(SOLID, Primitive::Triangles);
    assert_takes(list(), &vertices_then(3, &[Opcode::LIGHT_VECTOR]), 8 + 27 + 8 + 6);
    assert_takes(list(), &vertices_then(3, &[Opcode::BOX_TEST]), 8 + 27 + 10 + 257);
}

#[test]
fn matrix_commands_run_beside_set_up() {
    // The vertices end at 12 and MTX_IDENTITY at 31, inside the set-up that ends at 35.
    let opcodes = vertices_then(3, &[Opcode::MTX_IDENTITY, Opcode::BEGIN_VTXS]);
    assert_takes(in_list(SOLID, Primitive::Triangles), &opcodes, 35 + 1);
}

#[test]
fn during_set_up_one_vertex_starts_in_each_nine_cycles() {
    // Vertices start at 0, 4 and 8, and then in the slots at 17, 26 and 35.
    for (count, start) in [(4, 17), (5, 26), (6, 35)] {
        assert_takes(in_list(SOLID, Primitive::Triangles), &vertices_then(count, &[]), start + 4);
    }
    // VTX_16 takes its extra cycle after the wait.
    assert_takes(in_list(SOLID, Primitive::Triangles), &vertices_then(3, &[Opcode::VTX_16]), 17 + 1 + 4);
}

#[test]
fn a_strip_waits_for_the_polygon_before() {
    // The third vertex starts at 8, and each later one when 27 cycles of set-up have ended.
    assert_takes(in_list(SOLID, Primitive::TriangleStrip), &vertices_then(5, &[]), 8 + 27 + 27 + 4);
    // The fourth starts at 12, the fifth 18 later, and the sixth in the next slot.
    assert_takes(in_list(SOLID, Primitive::QuadStrip), &vertices_then(6, &[]), 12 + 18 + 9 + 4);
}

#[test]
fn a_swap_waits_for_the_blank_and_then_325_cycles() {
    let mut scene = idle_after(|scene| send(scene, &[Opcode::SWAP_BUFFERS]));
    expect_flag(&mut scene, status::BUSY, true);
    scene.vblank();
    assert_takes(scene, &[], 325);
}

#[test]
fn a_test_is_busy_while_it_is_queued_or_running() {
    let mut scene = idle_after(|_| {});
    send(&mut scene, &[Opcode::MTX_IDENTITY, Opcode::BOX_TEST]);
    // The box test runs from 19 to 19 + 257.
    for (cycles, busy) in [(0, true), (19, true), (256, true), (1, false)] {
        scene.record(&Record::Run(cycles));
        expect_flag(&mut scene, status::TEST_BUSY, busy);
        expect_flag(&mut scene, status::BUSY, busy);
    }
    replay(scene);
}

#[test]
fn a_stack_is_busy_while_a_push_or_a_pop_is_queued_or_running() {
    let mut scene = idle_after(|_| {});
    send(&mut scene, &[Opcode::MTX_IDENTITY, Opcode::MTX_PUSH, Opcode::MTX_POP, Opcode::MTX_STORE]);
    // The pop ends at 19 + 17 + 36 = 72. A store does not count.
    for (cycles, busy) in [(0, true), (71, true), (1, false)] {
        scene.record(&Record::Run(cycles));
        expect_flag(&mut scene, status::STACK_BUSY, busy);
        expect_flag(&mut scene, status::BUSY, true);
    }
    replay(scene);
}

#[test]
fn a_polygon_is_counted_when_its_last_vertex_has_its_turn() {
    let mut scene = in_list(SOLID, Primitive::Triangles);
    send(&mut scene, &vertices_then(6, &[]));
    // The third vertex's turn comes at 8. The sixth's comes as the fifth ends, at 30, though it then waits until 35.
    for (cycles, polygons) in [(7, 0), (1, 1), (21, 1), (1, 2)] {
        scene.record(&Record::Run(cycles));
        scene.expect_stored(polygons, 3 * polygons);
    }
    replay(scene);
}

#[test]
fn the_fifo_count_leaves_out_the_pipe_and_stops_at_256() {
    let mut scene = idle_after(|scene| send(scene, &[Opcode::SWAP_BUFFERS]));
    // The upper half of GXSTAT: the count, 0x200 for under half full, 0x400 for empty and 0x800 for busy.
    for (more, expected) in [(4, 0xE00), (1, 0xA01), (126, 0xA7F), (1, 0x880), (128, 0x900), (5, 0x900)] {
        send(&mut scene, &vec![Opcode::COLOR; more]);
        scene.expect(Width::Halfword, register::GXSTAT + 2, expected);
    }
    scene.vblank();
    // 265 commands of one cycle each follow the swap's 325.
    scene.record(&Record::Run(325 + 264));
    scene.expect(Width::Halfword, register::GXSTAT + 2, 0xE00);
    scene.record(&Record::Run(1));
    scene.expect(Width::Halfword, register::GXSTAT + 2, 0x600);
    replay(scene);
}
