// The 3D engines' registers and commands. Names are GBATEK's.
#pragma once
#include "nds.h"

#define DISP3DCNT IO16(0x060)
#define EDGE_COLOR(index) IO16(0x330 + 2 * (index))
#define ALPHA_TEST_REF IO16(0x340)
#define CLEAR_COLOR IO32(0x350)
#define CLEAR_DEPTH IO16(0x354)
#define FOG_COLOR IO32(0x358)
#define FOG_OFFSET IO16(0x35C)
#define FOG_TABLE(index) IO8(0x360 + (index))
#define TOON_TABLE(index) IO16(0x380 + 2 * (index))
#define GXFIFO IO32(0x400)
#define GXSTAT IO32(0x600)
#define RAM_COUNT IO32(0x604)
#define POLYGON_COUNT ((int)(RAM_COUNT & 0xFFFF))
#define VERTEX_COUNT ((int)(RAM_COUNT >> 16))
#define POS_RESULT(index) ((int32_t)IO32(0x620 + 4 * (index)))
#define VEC_RESULT(index) ((int16_t)IO16(0x630 + 2 * (index)))
#define CLIPMTX_RESULT(index) ((int32_t)IO32(0x640 + 4 * (index)))

// clang-format off
typedef enum {
    MTX_MODE = 0x10, MTX_PUSH, MTX_POP, MTX_STORE, MTX_RESTORE, MTX_IDENTITY, MTX_LOAD_4x4, MTX_LOAD_4x3,
    MTX_MULT_4x4, MTX_MULT_4x3, MTX_MULT_3x3, MTX_SCALE, MTX_TRANS,
    COLOR = 0x20, NORMAL, TEXCOORD, VTX_16, VTX_10, VTX_XY, VTX_XZ, VTX_YZ, VTX_DIFF,
    POLYGON_ATTR, TEXIMAGE_PARAM, PLTT_BASE,
    DIF_AMB = 0x30, SPE_EMI, LIGHT_VECTOR, LIGHT_COLOR, SHININESS,
    BEGIN_VTXS = 0x40, END_VTXS,
    SWAP_BUFFERS = 0x50,
    VIEWPORT = 0x60,
    BOX_TEST = 0x70, POS_TEST, VEC_TEST,
} Command;

enum { // DISP3DCNT
    TEXTURING = 1 << 0, HIGHLIGHT_SHADING = 1 << 1, ALPHA_TEST = 1 << 2, BLENDING = 1 << 3, ANTIALIASING = 1 << 4,
    EDGE_MARKING = 1 << 5, FOG = 1 << 7, LINE_UNDERFLOW = 1 << 12, RAM_OVERFLOW = 1 << 13,
};
enum { // POLYGON_ATTR
    LIGHT_0 = 1 << 0, ALL_LIGHTS = 15, DECAL = 1 << 4, TOON = 2 << 4, SHADOW = 3 << 4,
    BACK = 1 << 6, FRONT = 1 << 7, BOTH_SIDES = BACK | FRONT, CLIP_AT_FAR_PLANE = 1 << 12, KEEP_DOTS = 1 << 13,
    FOGGED = 1 << 15, WIREFRAME = 0, OPAQUE = 31 << 16,
};
enum { // TEXIMAGE_PARAM
    REPEAT = 3 << 16, MIRROR = 15 << 16, FORMAT_A3I5 = 1 << 26, FORMAT_4_COLORS = 2 << 26, FORMAT_16_COLORS = 3 << 26,
    FORMAT_256_COLORS = 4 << 26, FORMAT_COMPRESSED = 5 << 26, FORMAT_A5I3 = 6 << 26, FORMAT_DIRECT = 7 << 26,
    COLOR_0_CLEAR = 1 << 29,
};
// clang-format on
enum { PROJECTION, POSITION, POSITION_AND_VECTOR, TEXTURE };
typedef enum { TRIANGLES, QUADS, TRIANGLE_STRIP, QUAD_STRIP } Primitive;
enum { AUTOMATIC_SORT, MANUAL_SORT };
enum { SIZE_8, SIZE_16, SIZE_32, SIZE_64, SIZE_128 };

#define FOG_SHIFT(shift) ((shift) << 8)
#define ALPHA(alpha) ((alpha) << 16)
#define ID(id) ((id) << 24)
#define TEXTURE_AT(address, width, height) ((address) >> 3 | (width) << 20 | (height) << 23)
#define SOLID_TEXEL (1 << 15)

#define STATUS_TEST_BUSY (1u << 0)
#define STATUS_BOX_INSIDE (1u << 1)
#define STATUS_STACK_ERROR (1u << 15)
#define STATUS_BUSY (1u << 27)
#define INTERRUPT_UNDER_HALF (1u << 30)
#define INTERRUPT_WHEN_EMPTY (2u << 30)

// Numbers have 12 fraction bits.
#define ONE 4096
#define FIXED(constant) ((int)((constant) * ONE))

#define RGB(red, green, blue) ((red) | (green) << 5 | (blue) << 10)
enum {
    BLACK = RGB(0, 0, 0),
    NIGHT = RGB(2, 3, 6),
    GREY = RGB(14, 14, 16),
    WHITE = RGB(31, 31, 31),
    RED = RGB(31, 5, 5),
    GREEN = RGB(5, 27, 8),
    BLUE = RGB(4, 12, 31),
    YELLOW = RGB(31, 28, 2),
};

// Sends one parameter to a command's port.
static inline void send(Command command, uint32_t parameter) { IO32(0x400 + 4 * command) = parameter; }

static inline void send_three(Command command, int x, int y, int z) {
    send(command, x);
    send(command, y);
    send(command, z);
}

static inline uint32_t pack_16(int low, int high) { return (uint16_t)low | (uint32_t)high << 16; }
static inline uint32_t pack_10(int x, int y, int z) { return (x & 1023) | (y & 1023) << 10 | (z & 1023) << 20; }

// A unit vector has nine fraction bits and cannot reach 1.
static inline uint32_t pack_direction(int x, int y, int z) {
    return pack_10(x * 511 / ONE, y * 511 / ONE, z * 511 / ONE);
}

static inline void begin(Primitive primitive, uint32_t attributes) {
    send(POLYGON_ATTR, attributes);
    send(BEGIN_VTXS, primitive);
}

static inline void vertex(int x, int y, int z) {
    send(VTX_16, pack_16(x, y));
    send(VTX_16, pack_16(z, 0));
}

// A quarter of the way into the texel, so that rounding cannot pick its neighbour.
static inline void texel(int s, int t) { send(TEXCOORD, pack_16(s * 16 + 4, t * 16 + 4)); }

static inline void push(void) { send(MTX_PUSH, 0); }
static inline void pop(void) { send(MTX_POP, 1); }
static inline void translate(int x, int y, int z) { send_three(MTX_TRANS, x, y, z); }
static inline void scale(int x, int y, int z) { send_three(MTX_SCALE, x, y, z); }

// In screen pixels, from the top left.
static inline void viewport(int x, int y, int width, int height) {
    uint32_t top = SCREEN_HEIGHT - 1 - y;
    send(VIEWPORT, x | (top + 1 - height) << 8 | (x + width - 1) << 16 | top << 24);
}

static inline int fifo_entries(void) { return GXSTAT >> 16 & 511; }

static inline void wait_until_idle(void) {
    while (GXSTAT & STATUS_BUSY) {
    }
}

// Ends the frame and sleeps until it has gone to the rendering engine.
static inline void show_frame(void) {
    send(SWAP_BUFFERS, MANUAL_SORT);
    wait_for_blank();
    wait_until_idle();
}
