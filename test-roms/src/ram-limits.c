// Fills polygon RAM and vertex RAM, and checks the counters and the overflow flag.
#include "flat.h"

enum { POLYGON_LIMIT = 2048, VERTEX_LIMIT = 6144 };

// Sends the corners of one small square, over and over.
static void send_vertices(Primitive primitive, int count) {
    begin(primitive, OPAQUE | BOTH_SIDES | KEEP_DOTS);
    send(COLOR, NIGHT);
    vertex(0, 0, 10);
    for (int index = 1; index < count; index++)
        send(VTX_XY, pack_16(index & 2, (index + 1) & 2));
    wait_until_idle();
}

static bool overflowed(void) { return DISP3DCNT & RAM_OVERFLOW; }
static void acknowledge(void) { DISP3DCNT |= RAM_OVERFLOW; }

static void check_polygon_ram(void) {
    send_vertices(TRIANGLE_STRIP, POLYGON_LIMIT + 2);
    check("2048 POLYGONS FIT", POLYGON_COUNT, POLYGON_LIMIT);
    check("A STRIP SHARES VERTICES", VERTEX_COUNT, POLYGON_LIMIT + 2);
    check("NO OVERFLOW YET", overflowed(), false);
    send_vertices(TRIANGLES, 3);
    check("THE 2049TH IS DROPPED", POLYGON_COUNT, POLYGON_LIMIT);
    check("AND SETS THE FLAG", overflowed(), true);
    acknowledge();
    check("WRITING 1 CLEARS IT", overflowed(), false);
    show_frame();
    check("A SWAP EMPTIES THE RAM", POLYGON_COUNT + VERTEX_COUNT, 0);
}

static void check_vertex_ram(void) {
    send_vertices(QUADS, VERTEX_LIMIT);
    check("6144 VERTICES FIT", VERTEX_COUNT, VERTEX_LIMIT);
    check("NO OVERFLOW YET", overflowed(), false);
    send_vertices(TRIANGLES, 3);
    check("THREE MORE ARE DROPPED", POLYGON_COUNT, VERTEX_LIMIT / 4);
    check("AND SET THE FLAG", overflowed(), true);
    acknowledge();
    show_frame();
}

// More tiles than there is room for: the frame stays partly empty.
static void draw_tiles(void) {
    enum { COLUMNS = 60, ROWS = 30, LEFT = 8, TOP = 124 };
    fill((Rectangle){LEFT - 2, TOP - 2, 4 * COLUMNS + 3, 2 * ROWS + 4}, 10, GREY, WIREFRAME);
    for (int row = 0; row < ROWS; row++)
        for (int column = 0; column < COLUMNS; column++)
            fill((Rectangle){LEFT + 4 * column, TOP + 2 * row, 3, 2}, 10, RGB(column / 2, 31 - row, 24), OPAQUE);
}

void main(void) {
    use_pixels();
    check_polygon_ram();
    check_vertex_ram();
    print_checks("RAM LIMITS");
    draw_tiles();
    show_frame();
}
