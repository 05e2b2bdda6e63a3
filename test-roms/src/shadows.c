// Two shadow volumes that fall on a floor and a step, but not on the cubes that cast them.
#include "flat.h"
#include "solid.h"

enum { LIT = OPAQUE | FRONT | LIGHT_0 };

// The volume is the cube itself, stretched down through the floor.
static void draw_caster(int id, uint16_t color, int angle) {
    push();
    rotate(Y_AXIS, angle);
    translate(FIXED(1.6), FIXED(2), 0);
    rotate(Y_AXIS, 2 * angle);
    scale(FIXED(0.6), FIXED(0.3), FIXED(0.6));
    set_material(color);
    draw_cube(LIT | ID(id));

    translate(0, -4 * ONE, 0);
    scale(ONE, 4 * ONE, ONE);
    set_material(BLACK);
    draw_cube(SHADOW | BACK | ALPHA(16) | ID(0));
    draw_cube(SHADOW | FRONT | ALPHA(16) | ID(id));
    pop();
}

void main(void) {
    for (int angle = 0;; angle += 2) {
        print_title("SHADOWS");
        use_camera(7 * ONE, 100);
        set_sun();
        draw_floor(3, RGB(28, 28, 26), RGB(20, 22, 24), OPAQUE | FRONT | ID(1));
        push();
        translate(FIXED(1.8), FIXED(0.25), FIXED(0.8));
        scale(FIXED(0.9), FIXED(0.25), FIXED(0.9));
        set_material(GREEN);
        draw_cube(LIT | ID(2));
        pop();
        draw_caster(3, RED, angle);
        draw_caster(4, BLUE, angle + TURN / 2);
        show_frame();
    }
}
