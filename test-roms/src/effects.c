// The final pass: fog, edge marking and antialiasing. A, B and Start switch them.
#include "flat.h"
#include "solid.h"

enum { HAZE = RGB(18, 20, 26), SOLID = OPAQUE | FRONT | FOGGED };

static const struct {
    const char *label;
    uint16_t key, effect;
} SWITCHES[] = {{"A: FOG", KEY_A, FOG}, {"B: EDGES", KEY_B, EDGE_MARKING}, {"START: AA", KEY_START, ANTIALIASING}};

static void set_up(void) {
    set_fog(HAZE, 0x6000);
    // Each colour serves eight polygon IDs.
    EDGE_COLOR(0) = HAZE;
    EDGE_COLOR(1) = BLACK;
    EDGE_COLOR(2) = WHITE;
    DISP3DCNT = TEXTURING | BLENDING | FOG | FOG_SHIFT(2) | EDGE_MARKING | ANTIALIASING;
}

static void draw_avenue(void) {
    use_camera(5 * ONE, 40);
    set_sun();
    rotate(Y_AXIS, -30);
    translate(0, -ONE, -6 * ONE);
    push();
    scale(2 * ONE, ONE, 2 * ONE);
    draw_floor(6, RGB(24, 22, 14), RGB(12, 16, 8), SOLID);
    pop();
    for (int index = 0; index < 12; index++) {
        bool right = index % 2;
        push();
        translate(right ? FIXED(1.7) : FIXED(-1.7), FIXED(0.7), 6 * ONE - index / 2 * 3 * ONE);
        rotate(Y_AXIS, index * 50);
        scale(FIXED(0.5), FIXED(0.7), FIXED(0.5));
        set_material(right ? BLUE : RED);
        draw_cube(SOLID | LIGHT_0 | ID((right ? 16 : 8) + index / 2));
        pop();
    }
}

void main(void) {
    set_up();
    for (;;) {
        uint32_t pressed = keys_pressed();
        print_title("EFFECTS");
        for (int index = 0; index < COUNT(SWITCHES); index++) {
            if (pressed & SWITCHES[index].key)
                DISP3DCNT ^= SWITCHES[index].effect;
            print(70 + 60 * index, 3, DISP3DCNT & SWITCHES[index].effect ? BLACK : GREY, SWITCHES[index].label);
        }
        draw_avenue();
        show_frame();
    }
}
