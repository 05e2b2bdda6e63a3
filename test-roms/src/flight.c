// An aeroplane over endless fields, with rings to fly through. The pad steers, A speeds up and B slows down.
#include "flat.h"
#include "solid.h"

enum { SKY = RGB(17, 24, 31), SOLID = OPAQUE | FRONT | FOGGED | CLIP_AT_FAR_PLANE, LIT = SOLID | LIGHT_0 };
// The world repeats every WORLD units, and the fields every FIELD.
enum { WORLD = 64 * ONE, FIELD = 16 * ONE, LOWEST = ONE, HIGHEST = 7 * ONE, PLANE_ID = 8 };

static struct {
    int x, y, z, heading, bank, pitch;
} plane = {.y = FIXED(2.5)};
static DisplayList ring;

static void set_up(void) {
    build_torus(&ring);
    set_fog(SKY, 0x7700);
    EDGE_COLOR(0) = SKY;
    EDGE_COLOR(1) = NIGHT;
    DISP3DCNT = TEXTURING | BLENDING | ANTIALIASING | EDGE_MARKING | FOG | FOG_SHIFT(4);
}

static void steer(void) {
    plane.bank += (key_axis(KEY_RIGHT, KEY_LEFT) * 100 - plane.bank) / 8;
    plane.pitch += (key_axis(KEY_DOWN, KEY_UP) * 60 - plane.pitch) / 8;
    plane.bank -= (plane.bank > 0) - (plane.bank < 0);
    plane.pitch -= (plane.pitch > 0) - (plane.pitch < 0);
    plane.heading += plane.bank / 24;
    int speed = 3 + 2 * key_axis(KEY_B, KEY_A);
    plane.x = (plane.x - sine(plane.heading) * speed / 32) & (WORLD - 1);
    plane.z = (plane.z - cosine(plane.heading) * speed / 32) & (WORLD - 1);
    int y = plane.y + plane.pitch * 4;
    plane.y = y < LOWEST ? LOWEST : y > HIGHEST ? HIGHEST : y;
}

// The nearest copy of a coordinate, relative to the plane.
static int nearest(int offset) { return ((offset + WORLD / 2) & (WORLD - 1)) - WORLD / 2; }

static void draw_box(int y, int z, int half_width, int half_height, int half_length, uint32_t attributes) {
    push();
    translate(0, y, z);
    scale(half_width, half_height, half_length);
    draw_cube(attributes);
    pop();
}

static void draw_world(void) {
    push();
    translate(FIELD / 2 - plane.x % FIELD, -plane.y, FIELD / 2 - plane.z % FIELD);
    scale(FIELD / 4, ONE, FIELD / 4);
    draw_floor(10, RGB(12, 22, 7), RGB(19, 24, 9), SOLID);
    pop();
    for (int index = 0; index < 20; index++) {
        bool is_ring = index < 4;
        int x = is_ring ? 0 : (index * 23 + 5) * ONE, z = is_ring ? (index * 16 + 2) * ONE : index * 37 * ONE;
        push();
        translate(nearest(x - plane.x), -plane.y, nearest(z - plane.z));
        set_material(is_ring ? YELLOW : RGB(27, 20 + index % 4 * 2, 18));
        if (is_ring) {
            translate(0, FIXED(2.5), 0);
            rotate(X_AXIS, TURN / 4);
            scale(FIXED(2.4), ONE, FIXED(2.4));
            draw_list(&ring, LIT);
        } else {
            int half_height = (2 + index % 3) * ONE / 2;
            draw_box(half_height, 0, FIXED(0.7), half_height, FIXED(0.7), LIT);
        }
        pop();
    }
}

static void draw_shadow(void) {
    set_material(BLACK);
    for (int pass = 0; pass < 2; pass++) {
        uint32_t attributes = SHADOW | FOGGED | ALPHA(12) | (pass ? FRONT | ID(PLANE_ID) : BACK);
        draw_box(-plane.y, FIXED(-0.1), FIXED(0.8), FIXED(0.3), FIXED(0.2), attributes);
    }
}

static void draw_plane(void) {
    uint32_t attributes = LIT | ID(PLANE_ID);
    rotate(X_AXIS, plane.pitch);
    rotate(Z_AXIS, plane.bank);
    set_material(RED);
    draw_box(0, 0, FIXED(0.12), FIXED(0.12), FIXED(0.6), attributes);
    draw_box(FIXED(0.22), FIXED(0.5), FIXED(0.03), FIXED(0.14), FIXED(0.1), attributes);
    set_material(WHITE);
    draw_box(FIXED(0.06), FIXED(-0.15), FIXED(0.85), FIXED(0.03), FIXED(0.18), attributes);
    draw_box(FIXED(0.06), FIXED(0.5), FIXED(0.35), FIXED(0.03), FIXED(0.1), attributes);
}

void main(void) {
    set_up();
    for (;;) {
        steer();
        print_title("PAD: STEER   A: FASTER   B: SLOWER");
        use_camera(5 * ONE, 50);
        push();
        rotate(Y_AXIS, -plane.heading);
        set_sun();
        draw_world();
        pop();
        draw_shadow();
        draw_plane();
        show_frame();
    }
}
