// Every primitive and every vertex command, then lines, dots, wireframes and translucency.
#include "flat.h"

enum { DEPTH = 10, SOLID = OPAQUE | BOTH_SIDES };

// Draws points given as x, y, x, y, ... in changing colours.
static void draw(Primitive primitive, uint32_t attributes, const uint8_t *points, int length) {
    static const uint16_t COLORS[] = {RED, GREEN, BLUE, YELLOW};
    begin(primitive, attributes);
    for (int index = 0; index < length / 2; index++) {
        send(COLOR, COLORS[index % COUNT(COLORS)]);
        vertex(points[2 * index], points[2 * index + 1], DEPTH);
    }
}

#define DRAW(primitive, attributes, ...)                                                                               \
    do {                                                                                                               \
        static const uint8_t POINTS[] = {__VA_ARGS__};                                                                 \
        draw(primitive, attributes, POINTS, COUNT(POINTS));                                                            \
    } while (0)

static void triangles(void) { DRAW(TRIANGLES, SOLID, 0, 40, 36, 40, 12, 0, 30, 0, 50, 40, 72, 6); }
static void quads(void) { DRAW(QUADS, SOLID, 0, 0, 0, 40, 30, 40, 30, 0, 54, 0, 36, 20, 54, 40, 72, 20); }
static void triangle_strip(void) { DRAW(TRIANGLE_STRIP, SOLID, 0, 0, 10, 40, 24, 8, 36, 32, 50, 0, 60, 40, 72, 8); }
static void quad_strip(void) { DRAW(QUAD_STRIP, SOLID, 0, 0, 0, 28, 24, 12, 24, 40, 48, 0, 48, 28, 72, 12, 72, 40); }
static void odd_quads(void) { DRAW(QUADS, SOLID, 0, 0, 30, 40, 0, 40, 30, 0, 38, 0, 50, 20, 38, 40, 72, 20); }
static void wireframe(void) { DRAW(TRIANGLE_STRIP, WIREFRAME | BOTH_SIDES, 0, 0, 10, 40, 30, 4, 50, 40, 72, 8); }

static void lines_and_dots(void) {
    DRAW(TRIANGLES, SOLID, 0, 0, 50, 0, 50, 0, 0, 4, 50, 20, 50, 20, 0, 8, 32, 40, 32, 40, 0, 12, 0, 40, 0, 40);
    DRAW(TRIANGLES, SOLID | KEEP_DOTS, 60, 10, 60, 10, 60, 10, 64, 20, 64, 20, 64, 20, 68, 30, 68, 30, 68, 30);
}

static void translucent(void) {
    fill((Rectangle){0, 14, 72, 12}, DEPTH + 1, WHITE, OPAQUE);
    fill((Rectangle){6, 0, 36, 32}, DEPTH, RED, ALPHA(16) | ID(1));
    fill((Rectangle){30, 8, 36, 32}, DEPTH, BLUE, ALPHA(16) | ID(2));
}

// A house. VTX_10 counts in steps of 64, so everything is drawn 64 times too large and scaled down.
static void vertex_commands(void) {
    enum { UNIT = 64 };
    scale(ONE / UNIT, ONE / UNIT, ONE / UNIT);
    send(COLOR, YELLOW);
    begin(QUADS, SOLID);
    send(VTX_10, pack_10(20, 18, DEPTH));
    send(VTX_YZ, pack_16(40 * UNIT, DEPTH * UNIT));
    send(VTX_XZ, pack_16(52 * UNIT, DEPTH * UNIT));
    send(VTX_XY, pack_16(52 * UNIT, 18 * UNIT));
    send(COLOR, RED);
    begin(TRIANGLES, SOLID);
    send(VTX_DIFF, pack_10(6 * UNIT, 0, 0));
    vertex(36 * UNIT, 0, DEPTH * UNIT);
    send(VTX_10, pack_10(14, 18, DEPTH));
}

void main(void) {
    static const struct {
        const char *name;
        void (*draw)(void);
    } CELLS[] = {{"TRIANGLES", triangles},         {"QUADS", quads},
                 {"TRI STRIP", triangle_strip},    {"QUAD STRIP", quad_strip},
                 {"TWIST, DENT", odd_quads},       {"WIREFRAME", wireframe},
                 {"LINES, DOTS", lines_and_dots},  {"TRANSLUCENT", translucent},
                 {"VTX COMMANDS", vertex_commands}};
    print_title("PRIMITIVES");
    for (int cell = 0; cell < COUNT(CELLS); cell++) {
        push();
        translate(6 + cell % 3 * 85, 18 + cell / 3 * 58, 0);
        print(0, 44, WHITE, CELLS[cell].name);
        CELLS[cell].draw();
        pop();
    }
    show_frame();
}
