// Picking: the box test finds the cubes under a cursor, and the position test the nearest. The pad moves the cursor.
#include "flat.h"
#include "solid.h"

enum { NOTHING = -1, VIEW_TOP = 96, VIEW_LEFT = 64, VIEW_WIDTH = 128, VIEW_HEIGHT = 96 };

static const struct {
    int x, z;
    uint16_t color;
} CUBES[] = {{FIXED(0.9), FIXED(-3), BLUE}, {0, 0, RED}, {FIXED(-2.8), FIXED(-1), GREEN}, {FIXED(3), FIXED(-1), GREY}};

static void wait_for_test(void) {
    while (GXSTAT & STATUS_TEST_BUSY) {
    }
}

// Whether any of the cube from -1 to 1 is in view.
static bool box_test(void) {
    begin(QUADS, CLIP_AT_FAR_PLANE | KEEP_DOTS);
    send(END_VTXS, 0);
    send_three(BOX_TEST, pack_16(-ONE, -ONE), pack_16(-ONE, 2 * ONE), pack_16(2 * ONE, 2 * ONE));
    wait_for_test();
    return GXSTAT & STATUS_BOX_INSIDE;
}

static void position_test(int x, int y, int z) {
    send(POS_TEST, pack_16(x, y));
    send(POS_TEST, pack_16(z, 0));
    wait_for_test();
}

static void look(void) { use_camera(6 * ONE, 60); }

static void place(int cube) {
    push();
    translate(CUBES[cube].x, 0, CUBES[cube].z);
    scale(FIXED(0.8), FIXED(0.8), FIXED(0.8));
}

// The nearest cube at a pixel, counted from the middle of the view. The projection zooms in on that one pixel.
static int pick(int x, int y) {
    look();
    send(MTX_MODE, PROJECTION);
    send(MTX_IDENTITY, 0);
    translate(-2 * x * ONE, 2 * y * ONE, 0);
    scale(VIEW_WIDTH * ONE, VIEW_HEIGHT * ONE, ONE);
    multiply_by_perspective();
    send(MTX_MODE, POSITION_AND_VECTOR);

    int nearest = NOTHING, least_w = INT32_MAX;
    for (int cube = 0; cube < COUNT(CUBES); cube++) {
        place(cube);
        position_test(0, 0, 0);
        int w = POS_RESULT(3);
        if (box_test() && w < least_w) {
            nearest = cube;
            least_w = w;
        }
        pop();
    }
    return nearest;
}

static void check_tests(void) {
    use_camera(6 * ONE, 0);
    check("BOX IN VIEW", box_test(), true);
    position_test(ONE, 0, 2 * ONE);
    check("POSITION TEST X AND W", POS_RESULT(0) == FIXED(1.299) && POS_RESULT(3) == 4 * ONE, true);
    translate(20 * ONE, 0, 0);
    check("BOX OUT OF VIEW", box_test(), false);
    rotate(Z_AXIS, TURN / 4);
    send(VEC_TEST, pack_10(256, 0, 0));
    wait_for_test();
    check("VECTOR TEST TURNS X TO Y", VEC_RESULT(1), ONE / 2);
    check("PICKS THE NEARER OF TWO", pick(8, -10), 1);
    check("PICKS THE ONE BEHIND", pick(12, -17), 0);
    check("PICKS NOTHING IN THE SKY", pick(0, -44), NOTHING);
}

static int clamp(int value, int limit) { return value < -limit ? -limit : value > limit ? limit : value; }

void main(void) {
    check_tests();
    for (int x = 0, y = 0;;) {
        x = clamp(x + key_axis(KEY_LEFT, KEY_RIGHT), VIEW_WIDTH / 2);
        y = clamp(y + key_axis(KEY_UP, KEY_DOWN), VIEW_HEIGHT / 2 - 4);
        int picked = pick(x, y);
        print_checks("PICKING   PAD: CURSOR");
        print(VIEW_LEFT + VIEW_WIDTH / 2 + x - 2, VIEW_TOP + VIEW_HEIGHT / 2 + y - 3, WHITE, "+");
        viewport(VIEW_LEFT, VIEW_TOP, VIEW_WIDTH, VIEW_HEIGHT);
        look();
        set_sun();
        for (int cube = 0; cube < COUNT(CUBES); cube++) {
            place(cube);
            set_material(cube == picked ? RGB(28, 18, 0) : CUBES[cube].color);
            draw_cube(OPAQUE | FRONT | LIGHT_0);
            pop();
        }
        show_frame();
    }
}
