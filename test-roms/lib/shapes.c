// Cubes, floors, and surfaces of revolution as display lists.
#include "solid.h"

void draw_cube(uint32_t attributes) {
    // Each face's normal, then its corners anticlockwise. Bits 0, 1 and 2 of a corner choose its x, y and z.
    static const struct {
        int8_t x, y, z;
        uint8_t corners[4];
    } FACES[] = {{1, 0, 0, {1, 3, 7, 5}},  {-1, 0, 0, {0, 4, 6, 2}}, {0, 1, 0, {2, 6, 7, 3}},
                 {0, -1, 0, {0, 1, 5, 4}}, {0, 0, 1, {4, 5, 7, 6}},  {0, 0, -1, {0, 2, 3, 1}}};
    begin(QUADS, attributes);
    for (int face = 0; face < COUNT(FACES); face++) {
        send(NORMAL, pack_direction(FACES[face].x * ONE, FACES[face].y * ONE, FACES[face].z * ONE));
        for (int index = 0; index < 4; index++) {
            int corner = FACES[face].corners[index];
            vertex(corner & 1 ? ONE : -ONE, corner & 2 ? ONE : -ONE, corner & 4 ? ONE : -ONE);
        }
    }
}

void draw_floor(int reach, uint16_t light, uint16_t dark, uint32_t attributes) {
    // A vertex only reaches 8, so these count in sixteenths.
    enum { STEP = ONE / 16 };
    push();
    scale(16 * ONE, ONE, 16 * ONE);
    begin(QUADS, attributes);
    for (int z = -reach; z < reach; z++) {
        for (int x = -reach; x < reach; x++) {
            send(COLOR, (x + z) & 1 ? light : dark);
            vertex(x * STEP, 0, z * STEP);
            send(VTX_XZ, pack_16(x * STEP, (z + 1) * STEP));
            send(VTX_XZ, pack_16((x + 1) * STEP, (z + 1) * STEP));
            send(VTX_XZ, pack_16((x + 1) * STEP, z * STEP));
        }
    }
    pop();
}

static void append(DisplayList *list, uint32_t word) { list->words[list->length++] = word; }

// Sweeps `arc` of a circle of radius `tube`, from its top, about the y axis. Each band is one quad strip.
static void build_revolution(DisplayList *list, int tube, int arc) {
    list->length = 0;
    for (int band = 0; band < MESH_BANDS; band++) {
        append(list, BEGIN_VTXS);
        append(list, QUAD_STRIP);
        for (int segment = 0; segment <= MESH_SEGMENTS; segment++) {
            int x = sine(segment * TURN / MESH_SEGMENTS), z = cosine(segment * TURN / MESH_SEGMENTS);
            append(list, NORMAL | VTX_16 << 8 | NORMAL << 16 | VTX_16 << 24);
            for (int side = band; side <= band + 1; side++) {
                int out = sine(side * arc / MESH_BANDS), up = cosine(side * arc / MESH_BANDS);
                int radius = ONE - tube + tube * out / ONE;
                append(list, pack_direction(x * out / ONE, up, z * out / ONE));
                append(list, pack_16(x * radius / ONE, tube * up / ONE));
                append(list, pack_16(z * radius / ONE, 0));
            }
        }
    }
}

void build_sphere(DisplayList *list) { build_revolution(list, ONE, TURN / 2); }
void build_torus(DisplayList *list) { build_revolution(list, FIXED(0.32), TURN); }

void draw_list(const DisplayList *list, uint32_t attributes) {
    send(POLYGON_ATTR, attributes);
    for (int index = 0; index < list->length; index++)
        GXFIFO = list->words[index];
}
