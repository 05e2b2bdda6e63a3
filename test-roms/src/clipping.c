// Polygons that cross the view volume's six planes, each in a viewport of its own.
#include "flat.h"
#include "solid.h"

enum { WIDTH = 76, HEIGHT = 64, SOLID = OPAQUE | BOTH_SIDES };

// A diamond whose depth goes from `top` to `bottom`. The matrices are identity, so the volume is -1 to 1.
static void diamond(int radius, int top, int bottom, uint32_t attributes) {
    begin(QUADS, attributes);
    send(COLOR, RED);
    vertex(0, radius, top);
    send(COLOR, GREEN);
    vertex(-radius, 0, (top + bottom) / 2);
    send(COLOR, BLUE);
    vertex(0, -radius, bottom);
    send(COLOR, YELLOW);
    vertex(radius, 0, (top + bottom) / 2);
}

static void sides(void) { diamond(FIXED(1.4), 0, 0, SOLID); }
static void near_plane(void) { diamond(FIXED(0.9), FIXED(-2), 0, SOLID); }
static void far_clipped(void) { diamond(FIXED(0.9), 0, FIXED(1.4), SOLID | CLIP_AT_FAR_PLANE); }
static void far_hidden(void) { diamond(FIXED(0.9), 0, FIXED(1.4), SOLID); }

// Tilted so that every plane cuts off a corner.
static void six_planes(void) {
    rotate(Y_AXIS, 90);
    rotate(X_AXIS, 110);
    diamond(FIXED(2.2), 0, 0, SOLID | CLIP_AT_FAR_PLANE);
}

static void behind_the_eye(void) {
    use_camera(0, 20);
    translate(0, -ONE, 0);
    rotate(Y_AXIS, 60);
    draw_floor(6, WHITE, BLUE, SOLID);
}

void main(void) {
    static const struct {
        const char *name;
        void (*draw)(void);
    } CELLS[] = {{"FOUR SIDES", sides},     {"NEAR", near_plane},        {"SIX PLANES", six_planes},
                 {"FAR: CUT", far_clipped}, {"FAR: HIDDEN", far_hidden}, {"PAST THE EYE", behind_the_eye}};
    print_title("CLIPPING");
    for (int cell = 0; cell < COUNT(CELLS); cell++) {
        int x = 5 + cell % 3 * 85, y = 20 + cell / 3 * 86;
        use_pixels();
        print(x, y + HEIGHT + 4, WHITE, CELLS[cell].name);
        fill((Rectangle){x - 1, y - 1, WIDTH + 2, HEIGHT + 2}, TEXT_DEPTH, GREY, WIREFRAME);
        viewport(x, y, WIDTH, HEIGHT);
        send(MTX_MODE, PROJECTION);
        send(MTX_IDENTITY, 0);
        send(MTX_MODE, POSITION_AND_VECTOR);
        CELLS[cell].draw();
    }
    show_frame();
}
